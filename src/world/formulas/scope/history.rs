//! The calls that are not the language's own, most of which read the past or an instant.

use super::state::{Builder, Checked, Reach, Scope, Tally, Thing};
use crate::formula::{Dimension, FUNCTIONS, Node, Register, Shape, Term, check, fault};
use crate::observe::{Effect, Happening, Input, TallyKind};
use crate::scene::{Kind, nearest};

/// Each call's name, what its arguments are called, and how many of them it needs.
pub const CALLS: [(&str, &[&str], usize); 26] = [
    ("force", &["on", "source"], 2),
    ("torque", &["on", "source", "point"], 2),
    ("power", &["on", "source"], 2),
    ("work", &["on", "source"], 2),
    ("angularMomentum", &["thing", "point"], 1),
    ("inertia", &["thing", "axis", "point"], 2),
    ("tension", &["string", "n"], 2),
    ("point", &["body", "place"], 2),
    ("totals", &[], 0),
    ("thing", &["id"], 1),
    ("kind", &["kind", "from"], 1),
    ("at", &["moment", "x"], 2),
    ("before", &["moment", "x"], 2),
    ("greatest", &["x"], 1),
    ("least", &["x"], 1),
    ("integral", &["x"], 1),
    ("period", &["x"], 1),
    ("count", &["moment"], 1),
    ("quaternion", &["body"], 1),
    ("impact", &["thing", "other"], 1),
    ("contact", &["thing", "other"], 1),
    ("separation", &["thing", "other"], 2),
    ("slip", &["thing", "other"], 2),
    ("stick", &["thing", "other"], 2),
    ("enter", &["thing", "sensor"], 1),
    ("leave", &["thing", "sensor"], 1),
];

impl Scope<'_> {
    pub(super) fn call(&mut self, builder: &mut Builder, node: &Node, name: &str) -> Checked {
        match name {
            "force" => self.effect(builder, node, Effect::Force),
            "torque" => self.effect(builder, node, Effect::Torque),
            "power" => self.effect(builder, node, Effect::Power),
            "angularMomentum" => self.angular_momentum(builder, node),
            "inertia" => self.inertia(builder, node),
            "tension" => self.tension(builder, node),
            "kind" => {
                fault!(node.at, "this is no value by itself; it is a source, as in force(ball, {})", self.quote(node))
            }
            "point" | "thing" | "totals" => fault!(
                node.at,
                "this is no value by itself; read something of it, as in {}.{}",
                self.quote(node),
                if name == "totals" { "energy" } else { "velocity" }
            ),
            "work" => {
                let power = self.effect(builder, node, Effect::Power)?;
                Ok(Term { dimension: Dimension::ENERGY, ..self.tally(builder, node, TallyKind::Integral, power, None) })
            }
            "at" | "before" => self.of_an_instant(builder, node, name),
            "greatest" => self.over_the_run(builder, node, TallyKind::Greatest),
            "least" => self.over_the_run(builder, node, TallyKind::Least),
            "integral" => self.over_the_run(builder, node, TallyKind::Integral),
            "period" => self.over_the_run(builder, node, TallyKind::Period),
            "count" => self.count(builder, node),
            "quaternion" => self.quaternion(builder, node, None),
            "impact" => self.happening(builder, node, Happening::Impact),
            "separation" => self.happening(builder, node, Happening::Separation),
            "contact" => self.happening(builder, node, Happening::Contact),
            "enter" => self.happening(builder, node, Happening::Enter),
            "leave" => self.happening(builder, node, Happening::Leave),
            "slip" => self.happening(builder, node, Happening::Slip),
            "stick" => self.happening(builder, node, Happening::Stick),
            _ if self.parameters.values.contains_key(name) || name == "t" || name == "pi" => {
                fault!(node.at, "a product is always written; put * after {name}")
            }
            "log" => fault!(node.at, "unknown function \"log\"; write ln(x), or ln(x) / ln(10) for base ten"),
            _ => {
                let guess = nearest(name, FUNCTIONS.iter().map(|known| known.0).chain(CALLS.map(|known| known.0)))
                    .unwrap_or_default();
                fault!(node.at, "unknown function \"{name}\"; did you mean \"{guess}\"?")
            }
        }
    }

    /// The value of a tally of `argument`, of the same sort as that.
    fn tally(
        &mut self,
        builder: &mut Builder,
        node: &Node,
        kind: TallyKind,
        argument: Term,
        time: Option<Register>,
    ) -> Term {
        let text = self.quote(node);
        let key = if text.contains(['\'', '‘']) { text.into() } else { text.replace(", ", ",") };
        let place = self.tallies.iter().position(|known| known.key == key).unwrap_or_else(|| {
            let (size, argument) = (argument.shape.size(), argument.numbers().iter().copied().chain(time).collect());
            self.tallies.push(Tally { key, kind, argument, size });
            self.tallies.len() - 1
        });
        let parts = [0, 1, 2]
            .map(|axis| builder.input(Input::Tally(place, if argument.shape == Shape::Vector { axis } else { 0 })));
        Term { parts, ..argument }
    }

    /// An argument of a tally, which is read at every instant and so cannot itself be of one.
    fn lasting(&mut self, builder: &mut Builder, node: &Node) -> Checked {
        let (reach, own) = (std::mem::replace(&mut self.reach, Reach::All), self.own.take());
        let term = check(self, builder, node);
        (self.reach, self.own) = (reach, own);
        term
    }

    fn of_an_instant(&mut self, builder: &mut Builder, node: &Node, name: &str) -> Checked {
        self.need(Reach::All, node)?;
        node.takes(2..=2)?;
        let (when, argument) = (&node.operands[0], self.lasting(builder, &node.operands[1])?);
        let is_known = |name| {
            self.parameters.values.contains_key(name)
                || self.world.stated.script.measures.iter().any(|each| each.name == name)
        };
        let (kind, time) = match (self.moment(when), when.name()) {
            (Some(moment), _) => (if name == "at" { TallyKind::At(moment) } else { TallyKind::Before(moment) }, None),
            (None, typed) if name == "before" || typed.is_some_and(|typed| !is_known(typed)) => {
                let known = self.world.stated.script.moments.iter().filter_map(|moment| moment.name.as_deref());
                let guess = nearest(self.quote(when), known)
                    .map(|guess| format!("; did you mean \"{guess}\"?"))
                    .unwrap_or_default();
                fault!(when.at, "unknown name \"{}\": no moment is called that{guess}", self.quote(when))
            }
            (None, _) => {
                let time = self
                    .lasting(builder, when)?
                    .shaped(Shape::Number, &when.at)?
                    .measuring(Dimension::TIME, &when.at)?;
                (TallyKind::AtTime, Some(time.parts[0]))
            }
        };
        Ok(self.tally(builder, node, kind, argument, time))
    }

    fn count(&mut self, builder: &mut Builder, node: &Node) -> Checked {
        self.need(Reach::All, node)?;
        node.takes(1..=1)?;
        let when = &node.operands[0];
        let Some(moment) = self.moment(when) else { fault!(when.at, "no moment is called {}", self.quote(when)) };
        Ok(Term::number(builder.input(Input::Count(moment)), Dimension::NONE))
    }

    fn over_the_run(&mut self, builder: &mut Builder, node: &Node, kind: TallyKind) -> Checked {
        self.need(Reach::All, node)?;
        node.takes(1..=1)?;
        let argument = self.lasting(builder, &node.operands[0])?;
        if !(kind == TallyKind::Integral && argument.shape == Shape::Vector) {
            argument.shaped(Shape::Number, &node.operands[0].at)?;
        }
        let term = self.tally(builder, node, kind, argument, None);
        Ok(match kind {
            TallyKind::Period => Term::number(term.parts[0], Dimension::TIME),
            TallyKind::Integral => Term { dimension: term.dimension * Dimension::TIME, ..term },
            _ => term,
        })
    }

    fn name_the_same(&self, a: &Node, b: &Node) -> bool {
        a.name().unwrap_or(self.quote(a)) == b.name().unwrap_or(self.quote(b))
    }

    fn happening(&mut self, builder: &mut Builder, node: &Node, happening: Happening) -> Checked {
        self.need(Reach::Instant, node)?;
        node.takes(if happening.is_read_from_forces() { 2 } else { 1 }..=2)?;
        let things: Vec<Thing> = node.operands.iter().map(|operand| self.thing(operand)).collect::<Checked<_>>()?;
        let is_mover = |thing: &Thing| matches!(thing.kind, Kind::Particle | Kind::Body);
        let has_link = things.iter().any(|thing| thing.kind >= Kind::Spring);
        let lacks = |kind: fn(&Thing) -> bool| has_link || (things.len() == 2 && !things.iter().any(kind));
        match happening {
            Happening::Enter | Happening::Leave if lacks(|thing| thing.kind == Kind::Body) => {
                fault!(
                    node.at,
                    "this happens between a body that is a sensor, and a particle, a body, a plane or a surface"
                )
            }
            Happening::Contact if lacks(is_mover) => {
                fault!(node.at, "this happens between a particle or a body, and another, a plane or a surface")
            }
            _ => {}
        }
        if things.iter().any(|thing| matches!(thing.kind, Kind::Spring | Kind::Force))
            || (things.len() == 2 && !things.iter().any(is_mover))
        {
            fault!(
                node.at,
                "this happens between a particle or a body, and another, a plane, a surface, a rope, a string or a wire"
            );
        }
        if node.operands.len() == 2 && self.name_the_same(&node.operands[0], &node.operands[1]) {
            fault!(node.at, "the same thing is on both sides; expected something else for it to touch");
        }
        Ok(Term::condition(builder.input(Input::Happens(
            happening,
            things[0].id(),
            things.get(1).map(|other| other.id()),
        ))))
    }
}

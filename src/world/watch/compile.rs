//! Reads a world's moments and measures, and lists the switches of its live formulas.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use super::watched::{Watch, Watched};
use crate::formula::{Builder, Shape, Unit};
use crate::model::live::{Formula, Owner, Reading, Subject};
use crate::model::{Id, NONE};
use crate::observe::{Happening, Input, TallyKind};
use crate::scene::{Result, Value, limits, refuse};
use crate::world::World;
use crate::world::formulas::{Reach, Scope, Tally, Wanted};

/// The most live formulas whose switches are timed, counting one that reads `self` once for each mover. Timing a switch
/// costs several steps of the whole world, so beyond this the integrator's own error control has to find them.
const MOST_TIMED: usize = 256;

impl World {
    /// What has to be read as the world steps. It is worked out again after an edit.
    pub(in crate::world) fn watch(&mut self) -> Result<Arc<Watch>> {
        if let Some(watch) = &self.watching.watch {
            return Ok(watch.clone());
        }
        let watch = Arc::new(self.compile_watch()?);
        let mut old = std::mem::take(&mut self.progress.notes);
        for tally in &watch.tallies {
            let mut notes = old.remove(&tally.key).unwrap_or_default();
            notes.fit(tally.kind, tally.size);
            self.progress.notes.insert(tally.key.clone(), notes);
        }
        self.model.live.held.retain(|&key, _| watch.programs.iter().any(|program| program.0 == Watched::Live(key)));
        self.watching.rates.clear();
        self.await_contacts(&watch);
        Ok(self.watching.watch.insert(watch).clone())
    }

    /// Has the solver follow the contacts that moments wait for. Of two things, it follows those of one that moves.
    fn await_contacts(&mut self, watch: &Watch) {
        let movers = &self.model.movers;
        let moves = |&id: &Id| movers.index_of(id).is_some_and(|mover| !movers.fixed[mover]);
        let awaited = watch.inputs.iter().filter_map(|input| match *input {
            Input::Happens(Happening::Contact, a, b) => Some(b.filter(|b| moves(b) && !moves(&a)).unwrap_or(a)),
            _ => None,
        });
        let awaited: BTreeSet<Id> = awaited.collect();
        if awaited != self.model.filters.awaited {
            self.model.filters.awaited = awaited;
            self.solver.notice_awaited();
        }
    }

    fn compile_watch(&self) -> Result<Watch> {
        let (script, mut scope, builder) = (&self.stated.script, self.scope(), &mut Builder::default());
        let (mut watch, mut users) = (Watch::default(), BTreeMap::new());
        let mut note = |scope: &mut Scope, path: String| {
            std::mem::take(&mut scope.things).into_iter().for_each(|id| _ = users.entry(id).or_insert(path.clone()));
        };
        for (index, measure) in script.measures.iter().enumerate() {
            if let Some(unit) = measure.unit.as_deref().filter(|unit| Unit::parse(unit).is_none()) {
                refuse!(
                    &format!("measures[{index}].unit"),
                    "{} is not a unit; expected one like m, km/h or kg*m^2",
                    Value::from(unit).brief()
                );
            }
            scope.compile_measure(builder, index).map_err(|error| error.under(&format!("measures[{index}].value")))?;
            note(&mut scope, format!("measures[{index}]"));
        }
        for (index, moment) in script.moments.iter().enumerate() {
            let path = format!("moments[{index}]");
            scope.reach = Reach::Instant;
            let condition =
                scope.compile(builder, &moment.when, Wanted { shape: Some(Shape::Condition), dimension: None });
            let program = builder.finish(condition.map_err(|error| error.under("when").under(&path))?.numbers());
            let program = watch.adopt(program, |input| input);
            watch.programs.push((Watched::Moment(index), program));
            scope.reach = Reach::All;
            if moment.actions.len() > limits::MOMENTS {
                refuse!(
                    &format!("{path}.do"),
                    "{} actions are more than the limit of {}",
                    moment.actions.len(),
                    limits::MOMENTS
                );
            }
            for (place, action) in moment.actions.iter().enumerate() {
                self.check_action(&mut scope, builder, action)
                    .map_err(|error| error.at(place).under("do").under(&path))?;
            }
            note(&mut scope, path);
        }
        // A world does not run its `solve`, and only sees that it is left whole.
        for text in script.solve.iter().flat_map(|solve| &solve.until).take(limits::UNKNOWNS) {
            let mut scope = self.scope();
            scope.compile(&mut Builder::default(), text, Wanted::default()).ok();
            note(&mut scope, "solve".into());
        }
        // One that has ceased to make sense, as when a thing that it names has gone, is passed over.
        scope.awaits_things = true;
        for text in &self.progress.followed {
            scope.compile(builder, text, Wanted::default()).ok();
        }
        self.watch_switches(&mut watch);
        watch.take_tallies(builder, scope.tallies);
        let is_sticky = self.model.materials.any_sticky();
        if is_sticky {
            self.check_sticking()?;
        }
        Ok(Watch { users, is_sticky, work: watch.estimate_work(), ..watch })
    }

    /// The ids of the movers that a live formula of this owner is worked out for.
    fn movers_under(&self, owner: Owner) -> Vec<Id> {
        let movers = &self.model.movers;
        match (owner, self.model.own_mover(owner)) {
            (Owner::Pair(ids), _) => ids.into_iter().filter(|&id| movers.index_of(id).is_some()).collect(),
            (_, NONE) => (0..movers.len())
                .filter(|&mover| !movers.fixed[mover])
                .map(|mover| movers.id[mover])
                .take(MOST_TIMED + 1)
                .collect(),
            (_, mover) => vec![movers.id[mover as usize]],
        }
    }

    fn watch_switches(&self, watch: &mut Watch) {
        let (mut places, mut found) = (BTreeMap::new(), Vec::<(&Formula, BTreeSet<Id>)>::new());
        for (&(_, owner), formula) in &self.model.live.formulas {
            let place = places.entry(formula.serial).or_insert_with(|| {
                let switches = formula.program.switches_on(Reading::is_own);
                found.extend((!switches.is_empty()).then(|| (&**formula, BTreeSet::new())));
                switches.contains(&true).then(|| found.len() - 1)
            });
            place.iter().for_each(|&place| found[place].1.extend(self.movers_under(owner)));
        }
        let is_few = found.iter().map(|(_, movers)| movers.len().max(1)).sum::<usize>() <= MOST_TIMED;
        for (formula, movers) in found.into_iter().take(MOST_TIMED) {
            // Nothing has the id 0, so under it each switch that depends on `self` has no value, and is left free.
            for own in if is_few && !movers.is_empty() { movers } else { [0].into() } {
                let program = watch.adopt(formula.program.switches_alone(), |reading| match reading {
                    Reading::Mover(Subject::Own, what, axis) => Input::of_mover(own, what, axis),
                    reading => Input::State(reading),
                });
                watch.programs.push((Watched::Live((formula.serial, own)), program));
            }
        }
    }
}

impl Watch {
    /// Takes the tallies, and completes the list of inputs.
    fn take_tallies(&mut self, builder: &Builder<Input>, tallies: Vec<Tally>) {
        self.place(Input::TIME);
        for Tally { kind, argument, size, .. } in &tallies {
            let followed = if *kind == TallyKind::AtTime {
                &argument[*size..]
            } else if kind.runs() {
                argument
            } else {
                &[][..]
            };
            builder.finish(followed).inputs.into_iter().for_each(|input| _ = self.place(input));
        }
        for input in self.inputs.clone() {
            match input {
                Input::Happens(happening, a, Some(b)) if happening.is_read_from_forces() => {
                    _ = self.place(Input::Touch([a, b]))
                }
                _ => {}
            }
        }
        self.followed = self.inputs.len();
        self.things = self.inputs.iter().flat_map(Input::things).flatten().collect();
        for Tally { key, kind, argument, size } in tallies {
            let argument = builder.finish(&argument);
            if kind == TallyKind::Integral {
                argument.inputs.iter().flat_map(Input::companions).for_each(|input| _ = self.place(input));
            }
            let argument = self.adopt(argument, |input| input);
            self.tallies.push(Tally { key, kind, argument, size });
        }
    }
}

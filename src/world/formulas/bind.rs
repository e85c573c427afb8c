//! From the formulas of a definition to its numbers and to the model's live formulas, and back.
//!
//! The constant ones are worked out before the definition is checked. The live ones are read once everything that they
//! may name is known.

use std::sync::{Arc, Weak};

use super::scope::{Reach, Scope, Thing, Wanted};
use super::slots::{LIVE_FIELDS, reach_of, slot_of};
use super::stated::Bound;
use crate::formula::{Builder, Register, Shape, Unit};
use crate::model::live::{Formula, LinkReading, MoverReading, Owner, Reading, Slot};
use crate::observe::Input;
use crate::scene::{Error, Formulas, Numbers, Record, Result, Shown, Value, beyond, limits, refuse};
use crate::world::World;

/// The fields that say where something starts. A formula for one says nothing once the thing has moved on.
const STARTS: [&str; 13] = [
    "position",
    "velocity",
    "orientation",
    "angularVelocity",
    "point",
    "normal",
    "pivot",
    "axis",
    "axisA",
    "twist",
    "angle",
    "offset",
    "along",
];

/// What a formula for these numbers must give. A joint that `slides` has the second of a field's two units.
pub fn wanted_for(numbers: &Numbers, slides: bool) -> Wanted {
    let units = numbers.field.map_or("", |field| field.unit);
    let unit = units.split_once(" or ").map_or(units, |(turning, sliding)| if slides { sliding } else { turning });
    let dimension = Unit::parse(unit).filter(|_| !unit.is_empty()).map(|unit| unit.dimension);
    Wanted { shape: Some(if numbers.values.len() == 3 { Shape::Vector } else { Shape::Number }), dimension }
}

pub fn numbers_at<'a>(record: &'a mut dyn Record, path: &str) -> Result<Numbers<'a>> {
    record
        .numbers(path)
        .ok_or_else(|| Error::new(path, format_args!("this is not a number that a formula can stand for")))
}

/// The rate of an input. Accelerations are not known, and what depends on them is mended as the step goes.
fn rate_of(builder: &mut Builder<Input>, input: &Input) -> Option<Register> {
    let rate = match *input {
        Input::State(Reading::Time) => return Some(builder.constant(1.0)),
        Input::State(Reading::Mover(subject, MoverReading::Position | MoverReading::CenterOfMass, axis)) => {
            Reading::Mover(subject, MoverReading::Velocity, axis)
        }
        Input::State(Reading::Link(id, LinkReading::Coordinate)) => Reading::Link(id, LinkReading::Rate),
        _ => return None,
    };
    Some(builder.input(Input::State(rate)))
}

impl World {
    /// Puts the values of a definition's constant formulas in its fields, and lists them with its live ones.
    pub(in crate::world) fn work_in(&self, record: &mut dyn Record, slides: bool) -> Result<Vec<Bound>> {
        let Some(Formulas(formulas)) = record.formulas().filter(|own| !own.is_empty()).cloned() else {
            return Ok(Vec::new());
        };
        let mut bound = Vec::new();
        if formulas.len() > limits::FORMULAS {
            refuse!(
                "",
                "{} formulas in one definition are more than the limit of {}",
                formulas.len(),
                limits::FORMULAS
            );
        }
        for (path, text) in formulas {
            let (mut scope, builder) = (Scope::new(self, Reach::Constant), &mut Builder::default());
            let numbers = numbers_at(record, &path)?;
            let own_path =
                beyond(&path, "materialPairs").and_then(|rest| rest.split_once('.')).map_or(&path[..], |parts| parts.1);
            let slot = match (scope.compile(builder, &text, wanted_for(&numbers, slides)), slot_of(own_path)) {
                (Ok(term), _) => {
                    for (number, &part) in numbers.values.iter_mut().zip(term.numbers()) {
                        *number = builder.value(part).unwrap_or(f64::NAN);
                        if !number.is_finite() {
                            refuse!(
                                &path,
                                "{} comes to {}, which is not a finite number",
                                Value::from(&text[..]).brief(),
                                Shown(*number)
                            );
                        }
                    }
                    None
                }
                (Err(_), Some((_, slot))) if scope.needed > Reach::Constant => Some(slot),
                (Err(error), _) => return Err(error.under(&path)),
            };
            bound.push(Bound { path, text, slot, value: Default::default(), since: self.time() });
        }
        // Until it is worked out, a live number needs only to pass the definition's checks.
        for slot in [Slot::Mass, Slot::Restitution, Slot::KineticFriction, Slot::StaticFriction] {
            for Bound { path, .. } in bound.iter().filter(|bound| bound.slot == Some(slot)) {
                let kinetic = record
                    .to_value(true)
                    .at_mut(&path.replace("static", "kinetic"))
                    .map_or(0.0, |value| value.as_number());
                let number = &mut numbers_at(record, path)?.values[0];
                *number = match slot {
                    Slot::Mass if *number > 0.0 => *number,
                    Slot::Mass => 1.0,
                    Slot::StaticFriction => kinetic,
                    _ => 0.0,
                };
            }
        }
        Ok(bound)
    }

    /// The live formulas of a definition whose `self` is `own`, which has this name and may not be in the world yet.
    /// Every part of a `motion` has one, even if it is constant.
    pub(in crate::world) fn compile_live(
        &mut self,
        record: &mut dyn Record,
        bound: &[Bound],
        (own, name): (Thing, Option<(&str, Thing)>),
        slides: bool,
    ) -> Result<Vec<(Slot, Arc<Formula>)>> {
        let (mut found, mut motion) = (
            Vec::new(),
            record.fields().iter().position(|field| field.key == "motion").map(|at| record.slot(at).write()),
        );
        for (field, slot) in LIVE_FIELDS {
            let is_given = beyond(field, "motion")
                .is_some_and(|key| motion.as_mut().and_then(|motion| motion.at_mut(key)).is_some());
            let live = || {
                bound
                    .iter()
                    .filter(|each| each.slot == Some(slot))
                    .filter_map(|each| Some((beyond(&each.path, field)?, each)))
            };
            if !is_given && live().next().is_none() {
                continue;
            }
            let numbers = numbers_at(record, field)?;
            let (wanted, bounds) =
                (wanted_for(&numbers, slides), numbers.field.map(|field| field.range.bounds()).unwrap_or_default());
            let is_whole = live().any(|each| each.0.is_empty());
            let constant = |(axis, value): (usize, &f64)| {
                (!is_whole && live().all(|each| each.0 != format!("[{axis}]"))).then_some(*value)
            };
            let constants: Vec<_> = numbers.values.iter().enumerate().map(constant).collect();
            let texts: Vec<_> = live().map(|(part, each)| (part, &each.text)).collect();
            let key = (slot, format!("{:?}", (&texts, &constants, own.id(), own.kind >= crate::scene::Kind::Spring)));
            if let Some(formula) = self.stated.shared.get(&key).and_then(Weak::upgrade) {
                found.push((slot, formula));
                continue;
            }
            let (mut scope, builder) = (Scope::new(self, reach_of(slot)), &mut Builder::default());
            scope.own = Some(own);
            scope.absent.extend(name.map(|(name, thing)| (name.into(), thing)));
            let mut outputs: Vec<_> = constants.iter().map(|value| builder.constant(value.unwrap_or(0.0))).collect();
            for (part, Bound { path, text, .. }) in live() {
                let axis = ["[0]", "[1]", "[2]"].iter().position(|&index| index == part);
                let wanted = Wanted { shape: axis.map(|_| Shape::Number).or(wanted.shape), ..wanted };
                let term = scope.compile(builder, text, wanted).map_err(|error| error.under(path))?;
                outputs[axis.unwrap_or(0)..][..term.shape.size()].copy_from_slice(term.numbers());
            }
            for _ in 0..slot.derivatives() {
                outputs.extend(builder.derivatives(&outputs[outputs.len() - constants.len()..], rate_of));
            }
            // Nothing else is within its reach.
            let program = builder
                .finish(&outputs)
                .map(|input| if let Input::State(reading) = input { reading } else { Reading::Time });
            let names = scope.things.into_iter().collect();
            self.stated.serials += 1;
            let formula = Arc::new(Formula { program, serial: self.stated.serials, bounds, names });
            if self.stated.shared.len() > 2 * self.model.live.formulas.len() + LIVE_FIELDS.len() {
                self.stated.shared.retain(|_, formula| formula.strong_count() > 0);
            }
            self.stated.shared.insert(key, Arc::downgrade(&formula));
            found.push((slot, formula));
        }
        Ok(found)
    }

    /// Replaces all of an owner's formulas with these live ones. [`Self::keep_bound`] is to follow.
    pub(in crate::world) fn keep_live(&mut self, owner: Owner, live: Vec<(Slot, Arc<Formula>)>) {
        self.drop_formulas(owner);
        self.model.live.formulas.extend(live.into_iter().map(|(slot, formula)| ((slot, owner), formula)));
    }

    /// Keeps the texts of an owner's formulas. `reported` is its definition, as the world has taken it.
    pub(in crate::world) fn keep_bound(&mut self, owner: Owner, mut bound: Vec<Bound>, reported: &mut dyn Record) {
        for each in bound.iter_mut().filter(|each| each.slot.is_none()) {
            each.value = reported.numbers(&each.path).map(|numbers| numbers.values[..].into()).unwrap_or_default();
        }
        self.stated.bound.extend((!bound.is_empty()).then_some((owner, bound)));
    }

    pub(in crate::world) fn drop_formulas(&mut self, owner: Owner) {
        self.stated.bound.remove(&owner);
        if !self.model.live.is_empty() {
            LIVE_FIELDS.iter().for_each(|&(_, slot)| _ = self.model.live.formulas.remove(&(slot, owner)));
            self.model.live.steady_inertia.retain(|&id| Owner::Thing(id) != owner);
        }
    }

    /// Gives an owner's definition the formulas that still stand, and the present values of the live ones. The paths
    /// start with `prefix`. An owner that `moves` has left its start behind once time has passed.
    pub(in crate::world) fn show_formulas(&self, owner: Owner, record: &mut dyn Record, prefix: &str, moves: bool) {
        for Bound { path, text, slot, value, since } in self.stated.bound.get(&owner).into_iter().flatten() {
            let whole_path = crate::scene::joined(prefix, path);
            let stands = match slot.and(slot_of(path)) {
                Some((field, slot)) => {
                    let fault = self.model.live.fault.get();
                    let (present, numbers) =
                        (self.model.present(slot, owner), record.numbers(&crate::scene::joined(prefix, field)));
                    self.model.live.fault.set(fault);
                    if let (Some(present), Some(Numbers { values, .. })) = (present, numbers) {
                        values.copy_from_slice(&present[..values.len()]);
                    }
                    true
                }
                None => {
                    let is_left_behind =
                        moves && *since != self.time() && STARTS.iter().any(|start| beyond(path, start).is_some());
                    !is_left_behind && record.numbers(&whole_path).is_some_and(|numbers| numbers.values == &value[..])
                }
            };
            if let Some(formulas) = record.formulas_mut().filter(|_| stands) {
                formulas.0.push((whole_path, text.clone()));
            }
        }
    }
}

//! Which numbers are live, and their formulas.

use std::cell::Cell;
use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use super::reading::Reading;
use crate::formula::{Outputs, Program};
use crate::kinematics::Id;

/// A number or a vector that may be live.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[allow(missing_docs)]
pub enum Slot {
    Mass,
    Gravity,
    Wind,
    Stiffness,
    Damping,
    /// Or a torsion spring's rest angle.
    RestLength,
    /// A rod's, a rope's or a string's. Its outputs are the length and its first two derivatives.
    Length,
    /// A motor's. Its outputs are the target and its first two derivatives.
    Target,
    /// A motor's. Its outputs are the speed and its derivative.
    Speed,
    /// A mover's own, or that of an applied force.
    Force,
    Torque,
    LinearDrag,
    QuadraticDrag,
    LinearAngularDrag,
    QuadraticAngularDrag,
    Restitution,
    StaticFriction,
    KineticFriction,
    /// This and the rest are of a `motion`. Their outputs are the vector, and then each derivative up to the acceleration.
    Position,
    Velocity,
    Acceleration,
    AngularVelocity,
    AngularAcceleration,
}

impl Slot {
    /// Whether it is part of a `motion`.
    pub fn drives(self) -> bool {
        self >= Self::Position
    }

    /// Whether it is part of a material.
    pub fn is_material(self) -> bool {
        matches!(self, Self::Restitution | Self::StaticFriction | Self::KineticFriction)
    }

    /// How many derivatives follow its value among its formula's outputs.
    pub fn derivatives(self) -> usize {
        match self {
            Self::Length | Self::Target | Self::Position => 2,
            Self::Speed | Self::Velocity | Self::AngularVelocity => 1,
            _ => 0,
        }
    }
}

/// What states a number.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Owner {
    /// The settings.
    World,
    /// One of the `materialPairs`, by its ids, the lower first.
    Pair([Id; 2]),
    /// One thing.
    Thing(Id),
}

/// A live formula. Things that state the same text share one.
#[derive(Debug)]
pub struct Formula {
    pub program: Program<Reading>,
    /// No other formula of its world has this.
    pub serial: u32,
    /// The lowest and the highest that its first output may be.
    pub bounds: (f64, f64),
    /// The things that its text names.
    pub names: Vec<Id>,
}

#[derive(Clone, Default)]
pub struct Live {
    pub formulas: BTreeMap<(Slot, Owner), Arc<Formula>>,
    /// The value that each switch of a formula is held at, by the formula's serial and the id of the mover that it is
    /// for, or 0 if it is for any. A switch that has no entry, or NaN, is as its guard says.
    pub held: BTreeMap<(u32, Id), Vec<f64>>,
    /// The bodies with a live mass whose inertia was stated, and so does not change with it.
    pub steady_inertia: BTreeSet<Id>,
    /// The first formula to give something that is not a number within its bounds. A trial state may do so harmlessly.
    pub fault: Cell<Option<(Slot, Owner)>>,
    /// How many operations have been worked out since the step began.
    pub operations: Cell<u64>,
}

impl Live {
    pub fn is_empty(&self) -> bool {
        self.formulas.is_empty()
    }

    pub fn get(&self, slot: Slot, owner: Owner) -> Option<&Arc<Formula>> {
        self.formulas.get(&(slot, owner))
    }

    /// Whether an owner has a formula in any of these slots.
    #[inline(always)]
    pub fn has_any(&self, slots: &[Slot], owner: Owner) -> bool {
        !self.is_empty() && slots.iter().any(|&slot| self.get(slot, owner).is_some())
    }

    /// Whether a formula has had no value since the fault was last cleared.
    pub fn has_failed(&self) -> bool {
        self.fault.get().is_some()
    }

    /// Works out something that no result depends on, so that a formula may have no value there.
    pub fn harmlessly<T>(&self, work_out: impl FnOnce() -> T) -> T {
        let (fault, result) = (self.fault.get(), work_out());
        self.fault.set(fault);
        result
    }

    /// Each formula in one slot, with its owner.
    pub fn all(&self, slot: Slot) -> impl Iterator<Item = (Owner, &Arc<Formula>)> {
        let range = self.formulas.range((slot, Owner::World)..=(slot, Owner::Thing(Id::MAX)));
        range.map(|(key, formula)| (key.1, formula))
    }

    /// The values that a formula's switches are held at, for the mover with the id `own`.
    pub fn held_for(&self, formula: &Formula, own: Id) -> &[f64] {
        [own, 0].iter().find_map(|&own| self.held.get(&(formula.serial, own))).map_or(&[], Vec::as_slice)
    }

    /// The outputs of the formula in a slot, if there is one. They are NaN if it has no value within its bounds.
    pub fn run(&self, slot: Slot, owner: Owner, own: Id, read: impl Fn(&Reading) -> f64) -> Option<Outputs> {
        let formula = self.get(slot, owner)?;
        let (Formula { program, bounds: (low, high), .. }, held) = (&**formula, self.held_for(formula, own));
        self.operations.set(self.operations.get() + program.cost() as u64);
        let is_sound =
            |outputs: &Outputs| (low..=high).contains(&&outputs[0]) && outputs.iter().all(|each| each.is_finite());
        let mut outputs = program.run_with(
            |place| read(&program.inputs[place]),
            |place, switch, guard| {
                held.get(place).copied().filter(|held| !held.is_nan()).unwrap_or(switch.of(guard, 0.0))
            },
        );
        // A branch that is held past its switch may have no value there, as with if(x > 0, sqrt(x), 0).
        if !(is_sound(&outputs) || held.is_empty()) {
            outputs = program.run(&read);
        }
        if !is_sound(&outputs) {
            self.fault.set(self.fault.get().or(Some((slot, owner))));
            outputs.fill(f64::NAN);
        }
        Some(outputs)
    }
}

//! Advances a [`Model`] through time.
#![allow(unused_variables, dead_code, clippy::ptr_arg)]

mod report;

pub use report::*;

use crate::dynamics::Model;

/// What was done to a model between steps.
#[derive(Clone, Copy, Debug)]
pub enum Change<'a> {
    /// The mover at this index was added, or anything about it changed.
    Mover(usize),
    /// A spring, joint or push on these movers was added, changed or removed.
    Link([u32; 2]),
    /// The settings, the planes or the material rules changed.
    Surroundings,
    /// Movers were removed; this is what [`Model::remove_movers`] returned.
    Removed(&'a [u32]),
}

/// Steps a model, and holds what is carried from one step to the next.
#[derive(Default)]
pub struct Solver {
    /// The energy that has left and entered so far.
    pub ledger: Ledger,
}

impl Solver {
    /// Must follow every change to the model that the solver did not make itself. A new solver needs none.
    pub fn notice(&mut self, model: &Model, change: Change) {}

    /// Advances the model, and its time, by `dt` > 0 seconds.
    pub fn step(&mut self, model: &mut Model, dt: f64) -> Result<(), StepError> {
        model.time += dt;
        Ok(())
    }

    /// The forces on a mover in the present state.
    pub fn free_body(&self, model: &Model, mover: usize) -> FreeBody {
        FreeBody::default()
    }

    /// Energy and momentum in the present state.
    pub fn totals(&self, model: &Model) -> Totals {
        Totals::default()
    }

    /// The events since the last call.
    pub fn take_events(&mut self) -> Events {
        Events::default()
    }

    /// What the last step did.
    pub fn stats(&self) -> Stats {
        Stats::default()
    }

    /// The spring, if any, that will blow up at the present settings.
    pub fn stiff_spring(&self, model: &Model) -> Option<StiffSpring> {
        None
    }

    /// Whether a mover is asleep.
    pub fn is_asleep(&self, mover: usize) -> bool {
        false
    }

    /// Appends the caches that a world needs to continue bit for bit.
    pub fn save(&self, model: &Model, bytes: &mut Vec<u8>) {}

    /// The solver that [`Self::save`] wrote for this model, or `None` if the bytes are from another release.
    pub fn load(model: &Model, bytes: &[u8]) -> Option<Self> {
        Some(Self::default())
    }
}

//! Takes back a step that failed, caches and all, so that what follows is as if it had never been tried.
//!
//! Copying the contacts before every step would slow them all for the sake of a rare one. But steps repeat bit for bit,
//! so it is enough to copy them now and then, as a checkpoint, and to note the length of each step since. To take a
//! step back, the solver returns to the checkpoint and takes the good steps again.

use super::checkpoint::{Checkpoint, Readings};
use super::{Solver, StepError};
use crate::laws::{self, Features};
use crate::model::Model;

/// The most steps between checkpoints. More would make a failure slower, and fewer would make every step slower.
const STEPS_BETWEEN: usize = 16;

/// The most [effort](Solver::effort) between checkpoints, so that dear steps are not taken twice. About 0.2 s.
const EFFORT_BETWEEN: u64 = 10_000_000;

/// A checkpoint adds half to a world's memory. So a world with more movers than this has none while it only repeats the
/// step that last succeeded, unless it [may run away](may_run_away) and has contacts or joints to remember. If such a
/// step fails, its state is taken back exactly, and its caches start again.
const ALWAYS_KEPT: usize = 500;

/// Whether anything can make a motion grow without bound. Steady forces, drag and contacts cannot.
fn may_run_away(features: Features) -> bool {
    let unsteady = laws::select(|law| !law.nature().is_steady) - laws::DRAG;
    features.intersects(Features::JOINTED | Features::DRIVEN | unsteady)
}

/// What it takes to undo the next step.
#[derive(Default)]
pub struct Undo {
    checkpoint: Option<Checkpoint>,
    /// The length of each step that has succeeded since, in seconds, and their effort.
    steps: Vec<f64>,
    effort: u64,
    /// Whether the model has changed since in a way that steps would not repeat.
    pub is_outdated: bool,
    /// As of the start of the step.
    readings: Readings,
    /// The length of the last step, or zero if it failed or is not known.
    last_dt: f64,
}

impl Solver {
    /// Advances the model, and its time, by `dt` > 0 seconds. After an error both it and the solver are as they were.
    pub fn step(&mut self, model: &mut Model, dt: f64) -> Result<(), StepError> {
        let mut undo = std::mem::take(&mut self.undo);
        self.prepare(&mut undo, model, dt);
        let (totals, mark) = ((self.ledger, self.stats, self.effort, self.steps), self.events.mark());
        let outcome = self.try_step(model, dt, model.time + dt);
        if outcome.is_err() {
            self.take_back(&undo, model);
            (self.ledger, self.stats, self.effort, self.steps) = totals;
            self.events.rewind(mark);
            return outcome;
        }
        if undo.checkpoint.is_some() {
            undo.steps.push(dt);
            undo.effort += self.effort;
        }
        self.undo = Undo { last_dt: dt, ..undo };
        outcome
    }

    fn prepare(&self, undo: &mut Undo, model: &Model, dt: f64) {
        undo.readings.keep(model);
        let is_due = match &undo.checkpoint {
            // An edit cannot be taken again, as a step can.
            Some(_) => {
                !self.current || undo.is_outdated || undo.steps.len() == STEPS_BETWEEN || undo.effort > EFFORT_BETWEEN
            }
            None => {
                let (has_no_caches, repeats) = (self.status.is_empty(), self.current && dt == undo.last_dt);
                let has_forces_to_keep = !(self.is_untouchable(model) && model.joints.is_empty());
                model.movers.len() <= ALWAYS_KEPT
                    || !model.live.is_empty()
                    || (may_run_away(self.topology.all) && has_forces_to_keep)
                    || !(has_no_caches || repeats)
            }
        };
        if is_due {
            undo.checkpoint.get_or_insert_default().keep(self, model);
            undo.steps.clear();
            undo.steps.reserve(STEPS_BETWEEN);
            (undo.effort, undo.is_outdated) = (0, false);
        }
    }

    fn take_back(&mut self, undo: &Undo, model: &mut Model) {
        let events = std::mem::take(&mut self.events);
        *self = self.blank();
        match &undo.checkpoint {
            Some(checkpoint) => {
                let replayed = checkpoint.restore(self.blank(), model).and_then(|mut solver| {
                    undo.steps
                        .iter()
                        .try_for_each(|&dt| solver.try_step(model, dt, model.time + dt))
                        .ok()
                        .map(|()| solver)
                });
                debug_assert!(replayed.is_some() && model.time == undo.readings.time, "steps repeat bit for bit");
                *self = replayed.unwrap_or_else(|| self.blank());
            }
            None => undo.readings.put_back(model, |movers| (0..movers.len()).for_each(|mover| movers.rewind(mover))),
        }
        self.events = events;
    }
}

//! What a step does for the live formulas and the given motions of a world as a whole.
//!
//! The tiers count the work of a live law on the movers. Whatever its potential gains besides is supplied too, and is
//! counted here, since dU/dt = −F · v + ∂U/∂t.

use super::Solver;
use super::report::{Culprit, StepError};
use crate::collision::NearPair;
use crate::laws::{self, Features, Instant};
use crate::model::Model;
use crate::topology::Topology;

/// Fails if a formula has had no value in a state that counts.
pub fn check_formulas(model: &Model) -> Result<(), StepError> {
    model.live.fault.get().map_or(Ok(()), |(slot, owner)| Err(StepError::Formula(Culprit(slot, owner))))
}

/// The energy that some laws store in these movers.
fn potential(model: &Model, topology: &Topology, laws: Features, movers: &[u32]) -> f64 {
    let (state, mut sum) = (&|mover| model.movers.kinematics(mover), 0.0);
    let now = Instant { system: topology.system(model), time: model.time, state };
    laws::each(topology.all & laws, |_, law| sum += law.potential(&now, movers));
    sum
}

/// All the energy that can jump when a formula does.
fn live_energy(model: &Model, topology: &Topology) -> f64 {
    let mut sum = potential(model, topology, laws::LIVE, &topology.live);
    let has_live_mass = |&mover: &u32| {
        topology.features[mover as usize] & (Features::LIVE_MASS | Features::FIXED) == Features::LIVE_MASS
    };
    for mover in (0..model.movers.len() as u32).filter(has_live_mass) {
        sum += model.movers.kinetic_energy(mover as usize) + potential(model, topology, laws::GRAVITY, &[mover]);
    }
    sum
}

impl Solver {
    /// Takes the passes of a step, with what is given planned before them and brought up to date after.
    pub(super) fn follow_formulas(&mut self, model: &mut Model, dt: f64, end: f64) -> Result<(), StepError> {
        model.live.fault.set(None);
        model.live.operations.set(0);
        for drive in &mut model.drives {
            if !drive.plan(&model.live, dt, model.settings.tolerance) && !model.live.has_failed() {
                return Err(StepError::TooFast(drive.id));
            }
        }
        check_formulas(model)?;
        let stored = potential(model, &self.topology, laws::LIVE, &self.topology.live);
        self.take_passes(model, dt).or_else(|failure| check_formulas(model).and(Err(failure)))?;
        model.time = end;
        model.refresh();
        self.ledger.work += potential(model, &self.topology, laws::LIVE, &self.topology.live) - stored;
        self.effort += model.live.operations.get();
        check_formulas(model)
    }

    /// Brings the model's plain numbers up to date after its formulas have jumped. What that adds is work.
    pub(super) fn follow_jump(&mut self, model: &mut Model) {
        let mut rebuilt = Topology::default();
        if !self.current {
            rebuilt.rebuild(model);
        }
        let topology = if self.current { &self.topology } else { &rebuilt };
        let before = live_energy(model, topology);
        model.refresh();
        self.ledger.work += live_energy(model, topology) - before;
    }

    /// Keeps awake whatever is near something driven, or has a live material or mass, since each may set it going.
    pub(super) fn keep_live_things_awake(&mut self, model: &Model) {
        if !(model.live.is_empty() && model.drives.is_empty()) {
            let live_masses =
                self.status.iter_mut().zip(&self.topology.features).filter(|each| each.1.contains(Features::LIVE_MASS));
            live_masses.for_each(|(status, _)| status.wake_alone());
            let stirs = |near: &&NearPair| {
                let ids = [near.a, near.b].map(|side| self.collision.id_of(model, side));
                model.live.is_between(ids) || (model.drive(ids[1]).is_some() && !model.is_parked(ids[1]))
            };
            for near in self.collision.near.iter().filter(stirs) {
                self.status[self.collision.movers(near)[0] as usize].wake_alone();
            }
        }
    }
}

//! How hard a motor can brake what it drives.

use glam::DVec3;

use super::island::Source;
use super::problem::Meter;
use super::{Exact, Input, statics};
use crate::constraints::RowKind;

/// The work that finding that may take: about a step of a small machine.
const BUDGET: u64 = 200_000;

impl Exact {
    /// Takes an island as it is now. A member that has a `guide` has that in place of its smooth forces.
    pub fn take_for_braking(&mut self, input: Input, guide: &dyn Fn(u32) -> Option<(DVec3, DVec3)>) {
        let settings = &input.model.settings;
        self.island.load(input, guide, settings.timestep / f64::from(settings.substeps), BUDGET);
    }

    /// Whether that island has the model's joint with this index.
    pub fn has_joint(&self, index: usize) -> bool {
        self.island.joints.iter().any(|joint| joint.index as usize == index)
    }

    /// How fast that joint would slow down, on its way in the direction of `effort`, if its motor gave the opposite.
    pub fn braking(&mut self, index: usize, effort: f64) -> f64 {
        let Self { island, problem, .. } = self;
        let is_own =
            |source| matches!(source, Source::Joint { joint, .. } if island.joints[joint].index as usize == index);
        let found = island.constraints.iter().position(|each| each.kind().is_motor() && is_own(each.source));
        let Some(at) = found else { return 0.0 };
        // A motor that is far too fast brakes with all that it has.
        let kept = island.constraints[at].clone();
        let motor = &mut island.constraints[at];
        (motor.start.row.kind, motor.rate) = (RowKind::Motor { max_effort: effort.abs() }, f64::MAX.copysign(effort));
        island.meter = Meter::new(BUDGET);
        statics::solve(island, problem);
        island.constraints[at] = kept;
        let block = problem.blocks.iter().find(|block| block.constraint == at);
        block.map_or(0.0, |block| -block.rate.x * effort.signum())
    }
}

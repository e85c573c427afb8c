//! An island as it is now: its members, what may touch, its joints, and the constraints that hold.

mod beads;
mod constraint;
mod flush;
mod friction;
mod light;
mod load;
mod members;
mod meshes;
mod pair;
mod rolling;
mod seams;
mod sheets;
mod survey;

pub use constraint::{Constraint, IslandJoint, Reading, Source, Tried, measure};
pub use load::Input;
pub use members::{Frame, Members};
pub use pair::{ContactPair, Force, Tracked};
pub use rolling::{Kick, couple_of};

use super::problem::Meter;
use crate::solver::precision::Precision;

/// An island hurries once it has used its budget divided by this, so that what is left is enough to finish.
const HURRY_DIVISOR: u64 = 4;

/// A speed is none if it is within this many times the rounding error of the solve that gave it.
const JITTER_MARGIN: f64 = 100.0;

#[derive(Default)]
pub struct Island {
    pub members: Members,
    pub pairs: Vec<ContactPair>,
    /// One for each pair that has a surface, and perhaps more.
    pub meetings: Vec<crate::geometry::Meeting>,
    pub meshes: meshes::MeshScratch,
    pub joints: Vec<IslandJoint>,
    pub constraints: Vec<Constraint>,
    pub precision: Precision,
    /// The length of a substep, in seconds.
    pub h: f64,
    /// The rounding error of the last velocities that were solved for, in m/s.
    pub jitter: f64,
    pub meter: Meter,
    /// Whether a member was in the crowd tier in the last step, and still trembles from it.
    pub from_crowd: bool,
    /// Whether mending its drift has proved too hard in this step.
    pub is_wedged: bool,
    /// Whether anything in it is live or driven, so that its forces change of themselves.
    pub is_live: bool,
    /// Whether its step is shorter than a usual substep, as when the world closes in on a moment.
    pub is_brief: bool,
    /// Whether its members have only features that the direct solve for joints handles.
    pub uses_kernels: bool,
    /// Whether any pair has rolling resistance.
    pub resists_rolling: bool,
    /// The greatest mass of a member.
    heaviest: f64,
    joint_indices: Vec<u32>,
    spreading: friction::Spreading,
}

impl Island {
    /// An island in a hurry drops bounces shorter than two substeps, and does not time changes of friction or of support.
    pub fn is_hurried(&self) -> bool {
        self.from_crowd || self.meter.used() > self.meter.limit / HURRY_DIVISOR
    }

    /// Whether a force may be creeping up on its limit, so that none of it may shift from one kick to the other.
    pub fn is_delicate(&self) -> bool {
        self.is_live || self.is_brief
    }

    /// Whether it has nothing that a move could meet or has to keep to.
    pub fn is_bare(&self) -> bool {
        self.pairs.is_empty() && self.joints.is_empty() && self.members.loads.one_way.is_empty()
    }

    /// The speed that counts as none.
    pub fn still(&self) -> f64 {
        self.precision.still + JITTER_MARGIN * self.jitter
    }

    /// The constraints that take part in a move.
    pub fn active(&self) -> impl Iterator<Item = &Constraint> {
        self.constraints.iter().filter(|constraint| constraint.active)
    }

    /// Whether something driven, or a joint's formula, can work on the members through a constraint.
    pub fn is_driving(&self, constraint: &Constraint) -> bool {
        constraint.nodes.iter().any(|&node| node > self.members.world())
            || matches!(constraint.source, Source::Joint { joint, .. } if self.joints[joint].is_live)
    }

    /// The points of a pair that bore a load in the move that was last tried.
    pub fn loaded_points(&self, pair: usize) -> impl Iterator<Item = &Constraint> {
        self.active().filter(move |point| point.pair() == Some(pair) && point.trial.impulse.normal > 0.0)
    }

    /// Drops what is known of the distance between each pair, after something has moved them.
    pub fn forget_manifolds(&mut self) {
        self.pairs.iter_mut().for_each(|pair| (pair.fresh, pair.clearance.0) = (false, f64::NEG_INFINITY));
    }
}

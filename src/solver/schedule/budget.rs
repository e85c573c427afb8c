//! How much work an island may take in the exact tier, and whether it is worth trying there.
//!
//! Work is counted in operations and never in time, so runs repeat. An island's budget depends on that island and on
//! what moves right beside it, so far things change nothing.

use crate::extremes::Extremes;
use crate::laws::angular_drag;
use crate::model::Model;
use crate::solver::elimination::Elimination;
use crate::solver::span::Span;

/// Up to this many things that move close together are being watched closely, and have this much work in a step at the
/// default settings: most of a frame.
const FEW: (f64, f64) = (3.0, 1_600_000.0);

/// More have less, as one over the cube of their number, down to this. Several islands side by side share this much, and
/// one that comes back from the crowd tier has no more. Nor have loose things that were lately there, since their motion
/// is already rough. An attempt that fails must not be a stutter.
const LEAST: f64 = 220_000.0;

/// An island with more neighbours than this is part of a throng, such as a falling pile, and its budget falls as the
/// square of their number. Hundreds of such islands could not all be exact in real time, and they soon merge.
const THRONG: f64 = 16.0;

/// An island in a throng comes back from the crowd tier only when it is calm: slower than this share of the speed that
/// gravity gives in a step. Until then it is about to be struck again.
pub const CALM: f64 = 0.1;

/// When more parts than this are awake on one mesh, they are one island of the crowd tier, however far apart they are. Each
/// edge that one crosses is an event, and this many take about a frame.
pub const MOST_ON_A_MESH: usize = 64;

/// A neighbour is within this many radii.
pub const NEIGHBOURHOOD: f64 = 5.0;

/// It has this much more for each joint, which is about what one takes in a step while it rests on something.
const PER_JOINT: u64 = 12_000;

/// A machine loses more in the crowd tier than a heap does, so it has this much more again for each joint, up to a most.
/// It is told from a heap of figures by having no more contact points than joints, and nothing else moving close by.
const MACHINE: (u64, u64) = (250_000, 3_000_000);

/// Motors that drive one load, as a car's do, make a few very hard steps as they reach their speeds or their wheels grip.
/// So a driven machine has this much more for each, up to a most, and may have this many contact points for each joint.
/// One that has overrun even that does not get it back until it has been exact again.
const DRIVEN: (u64, u64, usize) = (4_000_000, 16_000_000, 3);

/// The least work that a member and a contact point take in a step.
const LEAST_PER_MEMBER: u64 = 600;
const LEAST_PER_POINT: u64 = 1500;

/// Whether an island that took this many impacts in a step of the crowd tier is sure to overrun in the exact one, where
/// each costs at least a solve of the whole island. Each of its near `pairs` counts as one point.
pub fn is_too_violent(members: usize, pairs: usize, impacts: u32) -> bool {
    least_work(members, pairs) as f64 * f64::from(impacts) > LEAST
}

fn least_work(members: usize, points: usize) -> u64 {
    LEAST_PER_MEMBER * members as u64 + LEAST_PER_POINT * points as u64
}

/// Joints make a mesh where every mover is left with more neighbours than this during elimination. In a ladder it is 2.
const MESH_NEIGHBOURS: usize = 3;

/// The most movers of an island that may be in such a mesh. Factoring it costs the cube of its width.
const LARGEST_MESH: usize = 32;

/// The most joints. A chain's moves get shorter as it gets longer, so a step of more would take many seconds.
const MOST_JOINTS: usize = 2000;

/// A contact lends a move its last force, which has no time to settle once drag on rotation stops a spin this many times
/// over in a step. Ever shorter moves then gain nothing, so they are charged, and what rolls is left to the crowd tier.
const STIFF_SPIN: f64 = 100.0;

/// Whether a mover has such drag.
pub fn has_stiff_spin(model: &Model, mover: u32) -> bool {
    angular_drag::fastest_decay(model, mover as usize) * model.settings.timestep > STIFF_SPIN
}

/// What an island's cost follows from.
#[derive(Default)]
pub struct Census {
    pub members: usize,
    /// Things of other islands that are awake and close by.
    pub neighbours: usize,
    pub joints: usize,
    pub motors: usize,
    /// Those of them that seek a position.
    pub servos: usize,
    /// Whether a joint holds it to something fixed.
    pub is_anchored: bool,
    pub in_mesh: usize,
    pub points: usize,
    /// Whether a member was in the crowd tier in the last step.
    pub from_crowd: bool,
    /// Whether one has been there lately.
    pub is_rough: bool,
    /// Whether one is faster than [`CALM`].
    pub is_stirred: bool,
}

impl Census {
    /// Counts these locks as joints, as far as they may be part of a machine. A heap of locked things is still a heap.
    pub fn count_locks(&mut self, locks: usize) {
        /// Beyond one for each joint.
        const MOST: usize = 8;
        self.joints += locks.min(self.joints + MOST);
    }

    /// For a step at the default settings, with `more` added to the island's own.
    fn usual_budget(&self, more: u64) -> f64 {
        let (members, neighbours) = (self.members.max(1) as f64, self.neighbours as f64);
        let (all, thinned) = (members + neighbours, (THRONG / neighbours).smaller(1.0));
        let pool = if self.from_crowd || (self.is_rough && self.joints == 0) {
            LEAST
        } else {
            (FEW.1 * (FEW.0 / all).powi(3)).clamp(LEAST, FEW.1)
        };
        let (pool, share) = if all <= FEW.0.larger(members) {
            (pool, 1.0)
        } else {
            (LEAST, (members / all).sqrt() * thinned * thinned)
        };
        share * (pool + more as f64) + thinned * (PER_JOINT * self.joints as u64) as f64
    }

    pub fn budget(&self, model: &Model, span: Span) -> u64 {
        let steps = (span.dt / model.settings.timestep).larger(f64::from(span.substeps) / 4.0).smaller(1e6);
        (steps * self.usual_budget(self.for_machine())) as u64
    }

    /// Whether it roams over the ground with servos, as a steered car or a walking robot does.
    ///
    /// Its wheels or feet never quite agree on where it is going, so one or another is always starting or ceasing to slip.
    /// Timing all of that takes up to seconds a step, while someone is at the controls. So it has no more than a heap has.
    fn is_vehicle(&self) -> bool {
        self.servos > 0 && self.points > 0 && !self.is_anchored
    }

    /// Whether the moves that its joints and smooth forces call for are free.
    pub fn waives(&self) -> bool {
        self.in_mesh == 0 && !self.is_vehicle()
    }

    /// What it has besides, if it is a machine.
    fn for_machine(&self) -> u64 {
        let points_a_joint = if self.motors > 0 { DRIVEN.2 } else { 1 };
        if self.points > points_a_joint * self.joints || self.neighbours + self.in_mesh > 0 || self.is_vehicle() {
            return 0;
        }
        let for_motors = if self.from_crowd { 0 } else { DRIVEN.1.min(DRIVEN.0 * self.motors as u64) };
        MACHINE.1.min(MACHINE.0 * self.joints as u64) + for_motors
    }

    /// Whether it has to stay in the crowd tier because it is about to be struck again. See [`CALM`].
    pub fn is_in_throng(&self) -> bool {
        self.from_crowd && self.is_stirred && self.neighbours as f64 > THRONG
    }

    pub fn is_affordable(&self) -> bool {
        let least = least_work(self.members, self.points);
        self.joints <= MOST_JOINTS
            && self.in_mesh <= LARGEST_MESH
            && !self.is_in_throng()
            && (self.points == 0 || least as f64 <= self.usual_budget(0))
    }
}

/// Whether each mover is in a mesh of joints. A string counts as a chain of its stops.
pub fn find_meshes(model: &Model) -> Vec<bool> {
    if model.joints.is_empty() {
        return Vec::new();
    }
    let pairs = model.joints.iter().flat_map(|joint| {
        let moving = joint.ends.iter().map(|end| end.mover).filter(|&mover| model.movers.moves(mover));
        moving.clone().zip(moving.skip(1)).map(<[u32; 2]>::from)
    });
    let mut elimination = Elimination::default();
    elimination.run(model.movers.len(), pairs, MESH_NEIGHBOURS);
    elimination.ranks.iter().map(|&rank| rank == u32::MAX).collect()
}

//! The constraints of an island, measured in a given state and turned into blocks for the solver.

use glam::{DVec2, DVec3};
use smallvec::SmallVec;

use super::members::Frame;
use super::pair::{ContactPair, Force, Tracked};
use crate::constraints::{Joint, Row, RowKind, Rows};
use crate::extremes::Extremes;
use crate::geometry::Touch;
use crate::laws::System;
use crate::model::{Id, Kinematics};
use crate::solver::exact::problem::{Block, BlockSide, Problem, Six};
use crate::solver::loads::Loads;
use crate::solver::outcome::JointForces;

/// A row that an impulse moves by less than this share of what its size suggests cannot move at all, as with a
/// dumbbell's spin about its own axis.
const IMMOBILE: f64 = 1e-20;

/// A joint whose ends name nodes.
pub struct IslandJoint {
    /// Among the model's joints.
    pub index: u32,
    /// The id of the mover at each end, or zero for the world.
    pub ids: SmallVec<[Id; 2]>,
    pub joint: Joint,
    /// When that was last tracked.
    pub tracked_at: f64,
    /// For a wire that has friction, μs and μk.
    pub friction: Option<[f64; 2]>,
    /// As for a pair.
    pub live_friction: Option<[[f64; 2]; 3]>,
    pub forces: JointForces,
    /// The slots of its rows that act one way.
    pub stops: SmallVec<[usize; 2]>,
    pub drive: Drive,
    /// Whether its length or its motor's speed is live.
    pub is_live: bool,
    /// A live motor's speed at the start, the middle and the end of the move that is being tried.
    pub speeds: Option<[f64; 3]>,
}

/// What has been done for a motor with no stated strength, before the present move.
#[derive(Default)]
pub struct Drive {
    /// Whether it is known if it stalls.
    pub is_tried: bool,
    pub is_started: bool,
    /// The speed that it is meant to have, if it has stalled.
    pub stalled: Option<f64>,
    /// Whether it has looked for a dead point. If it drives a linkage, the impulse that starts that from rest, and the
    /// share by which the links' speeds change in a second.
    pub has_looked: bool,
    pub impulse: f64,
    pub growth: f64,
    /// If it drives a linkage, its speed as a turn, in rad/s.
    pub driving: Option<f64>,
    /// Whether the links turn many times faster than it does.
    pub is_geared: bool,
}

impl IslandJoint {
    /// Has its motor hold its place.
    pub fn stall(&mut self) {
        self.drive.stalled = self.joint.motor.as_mut().map(|motor| std::mem::take(&mut motor.speed));
    }

    /// Lets its motor try again.
    pub fn release(&mut self) {
        if let (Some(speed), Some(motor)) = (std::mem::take(&mut self.drive).stalled, &mut self.joint.motor) {
            motor.speed = speed;
        }
    }

    pub fn nodes(&self) -> impl Iterator<Item = usize> {
        self.joint.ends.iter().map(|end| end.mover as usize)
    }

    /// Its rows at a time, among these loads, with the nodes in these frames.
    pub fn rows(&self, setting: (System, &Loads, f64), frames: &[Frame]) -> Rows {
        self.rows_with(setting, |node| frames[node as usize].at)
    }

    /// The same, in place of what `rows` held, given also the states of its `ends`.
    pub fn write_rows(&self, setting: (System, &Loads, f64), frames: &[Frame], ends: &[Kinematics], rows: &mut Rows) {
        if self.is_live {
            *rows = self.rows(setting, frames);
        } else {
            self.joint.write_rows(setting.2 - self.tracked_at, ends, rows);
        }
    }

    /// The same, given the state of each node.
    pub fn rows_with(&self, (system, loads, time): (System, &Loads, f64), state: impl Fn(u32) -> Kinematics) -> Rows {
        let mut rows = self.joint.rows_with(time - self.tracked_at, &state);
        if self.is_live && self.drive.stalled.is_none() {
            loads.in_circumstances(system, time, state, |now| now.update_rows(&self.joint, &mut rows));
        }
        rows
    }
}

#[derive(Clone, Copy)]
#[expect(clippy::large_enum_variant, reason = "a step must not allocate")]
pub enum Source {
    /// One of a joint's rows.
    Joint { joint: usize, slot: usize },
    /// The point of a pair's manifold that has this id.
    Contact { pair: usize, id: u32, feature: Tracked },
}

/// A constraint in one state.
#[derive(Clone, Default)]
pub struct Reading {
    pub row: Row,
    /// For a contact point, from each side's centre of mass.
    pub arms: [DVec3; 2],
}

impl Reading {
    pub fn of_row(row: Row) -> Self {
        Self { row, arms: Default::default() }
    }

    pub fn of_point(Touch { gap, normal, position }: Touch, [a, b]: [&Frame; 2]) -> Self {
        let arms = [position - a.at.position, position - b.at.position];
        Self { row: Row { kind: RowKind::Stop, ..Row::at_arms(gap, normal, arms) }, arms }
    }

    /// The direction of its force on side A.
    pub fn normal(&self) -> DVec3 {
        self.row.jacobian[0].linear
    }

    /// Metres for each unit of the gap, taking an angle at the island's `size`.
    pub fn lever(&self, size: f64) -> f64 {
        if self.row.is_angular() { size } else { 1.0 }
    }

    /// A vector's components across the normal.
    pub fn across(&self, vector: DVec3) -> DVec2 {
        let (first, second) = self.normal().any_orthonormal_pair();
        DVec2::new(first.dot(vector), second.dot(vector))
    }

    /// The world vector whose components across the normal are `y` and `z`.
    pub fn tangent(&self, components: DVec3) -> DVec3 {
        let (first, second) = self.normal().any_orthonormal_pair();
        first * components.y + second * components.z
    }

    /// The velocity of A's surface over B's.
    pub fn slip(&self, a: &Kinematics, b: &Kinematics) -> DVec3 {
        (a.velocity_at(self.arms[0]) - b.velocity_at(self.arms[1])).reject_from_normalized(self.normal())
    }

    /// The force or the impulse that a block found, if it was posed from this reading.
    pub fn force(&self, block: &Block) -> Force {
        let friction = if block.has_friction { self.tangent(block.impulse) } else { DVec3::ZERO };
        Force { normal: block.impulse.x, friction }
    }
}

/// A joint's row, or a contact point that touches.
#[derive(Clone)]
pub struct Constraint {
    pub source: Source,
    /// One for each part of its Jacobian.
    pub nodes: SmallVec<[usize; 2]>,
    pub has_friction: bool,
    /// The radius that a contact point rolls on, if its rolling is resisted, and otherwise zero.
    pub rolling_radius: f64,
    /// Whether it takes part in moves. A point that is flying off does not.
    pub active: bool,
    /// Whether it is a point on a floor whose job a surface does.
    pub is_covered: bool,
    /// Whether it is a motor that has stalled at a dead point, and holds like a joint.
    pub is_locked: bool,
    /// In the present state, with Ċ and the velocity of sliding.
    pub start: Reading,
    pub rate: f64,
    pub slip: DVec3,
    /// An approach slower than this is no impact.
    pub resting: f64,
    /// What it last carried.
    pub force: Force,
    pub trial: Tried,
}

/// What one constraint did over the move that is being tried.
#[derive(Clone, Default)]
pub struct Tried {
    pub end: Reading,
    /// The mean force that the stages found.
    pub staged_force: f64,
    /// The impulse of the correction.
    pub impulse: Force,
    /// The parts of that which were in the first kick.
    pub first_normal: f64,
    pub first_friction: DVec3,
    /// The rate and the slip at the end.
    pub rate: f64,
    pub slip: DVec3,
    /// In the position solve: its linear target, the part of that which closes the gap, and the allowance for curvature.
    pub target: DVec3,
    pub closing: f64,
    pub bend: DVec3,
}

impl Constraint {
    pub fn new(source: Source, nodes: SmallVec<[usize; 2]>, start: Reading, force: Force) -> Self {
        let (rate, slip, resting, trial) = (0.0, DVec3::ZERO, 0.0, Tried::default());
        Self {
            source,
            nodes,
            has_friction: false,
            rolling_radius: 0.0,
            active: true,
            is_covered: false,
            is_locked: false,
            start,
            rate,
            slip,
            resting,
            force,
            trial,
        }
    }

    pub fn kind(&self) -> RowKind {
        self.start.row.kind
    }

    /// Whether the integrator's stages solve for it, so that the correction has only to tidy up.
    pub fn is_staged(&self) -> bool {
        self.is_locked || matches!(self.kind(), RowKind::Equality | RowKind::Tether)
    }

    pub fn pair(&self) -> Option<usize> {
        match self.source {
            Source::Contact { pair, .. } => Some(pair),
            Source::Joint { .. } => None,
        }
    }

    pub fn lever(&self, size: f64) -> f64 {
        self.start.lever(size)
    }

    /// Its force over the move of `h` seconds that was last tried.
    pub fn mean_force(&self, h: f64) -> Force {
        Force {
            normal: self.trial.staged_force + self.trial.impulse.normal / h,
            friction: self.trial.impulse.friction / h,
        }
    }

    /// The bounds on its impulse over `seconds`. What the stages already pulled with may be given back.
    pub fn bounds(&self, seconds: f64) -> (f64, f64) {
        match self.kind() {
            RowKind::Motor { max_effort } if max_effort.is_finite() => (-max_effort * seconds, max_effort * seconds),
            RowKind::Motor { .. } | RowKind::Equality => (f64::NEG_INFINITY, f64::INFINITY),
            // Those follow from the solve.
            RowKind::Friction => (0.0, 0.0),
            RowKind::Stop | RowKind::Tether => (-self.trial.staged_force * seconds, f64::INFINITY),
        }
    }

    /// J v along its block's rows, for one of its readings and these velocities of its nodes.
    pub fn along(&self, reading: &Reading, state: impl Fn(usize) -> Kinematics) -> DVec3 {
        let at: SmallVec<[_; 2]> = self.nodes.iter().map(|&node| state(node)).collect();
        let sliding = || reading.across(at[0].velocity_at(reading.arms[0]) - at[1].velocity_at(reading.arms[1]));
        let across = if self.has_friction { sliding() } else { DVec2::ZERO };
        DVec3::new(reading.row.along(&at), across.x, across.y)
    }

    /// Ċ and the velocity of sliding, for one of its readings.
    pub fn rate_and_slip(&self, reading: &Reading, frames: &[Frame]) -> (f64, DVec3) {
        let slip = || reading.slip(&frames[self.nodes[0]].at, &frames[self.nodes[1]].at);
        let rate = reading.row.rate(self.nodes.iter().map(|&node| &frames[node].at));
        (rate, if self.has_friction { slip() } else { DVec3::ZERO })
    }

    /// The sum of the inverse masses that it acts on.
    pub fn mobility(&self, frames: &[Frame]) -> f64 {
        let pushed = self
            .nodes
            .iter()
            .zip(&self.start.row.jacobian)
            .filter(|(_, wrench)| self.nodes.len() == 2 || !wrench.is_zero());
        pushed.map(|(&node, _)| frames[node].inverse_mass()).sum()
    }
}

impl Problem {
    /// Adds the block of the constraint with this index and these nodes, with no target and no impulse yet.
    pub fn pose(
        &mut self,
        (constraint, nodes): (usize, &[usize]),
        reading: &Reading,
        frames: &[Frame],
        has_friction: bool,
        (low, high): (f64, f64),
    ) -> &mut Block {
        let block = self.blocks.push_mut(Block { constraint, has_friction, low, high, ..Block::default() });
        block.is_joint = reading.row.kind != RowKind::Stop;
        let mut expected = 0.0;
        for (side, (&node, wrench)) in nodes.iter().zip(&reading.row.jacobian).enumerate() {
            let frame = &frames[node];
            if !frame.is_member() || (nodes.len() > 2 && wrench.is_zero()) {
                continue;
            }
            block.mobility += frame.inverse_mass();
            self.heaviest = self.heaviest.larger(1.0 / frame.inverse_mass());
            expected += wrench.angular.length_squared() * frame.largest_inverse_moment;
            let mut rows = [frame.scale(wrench), Six::default(), Six::default()];
            if has_friction {
                let tangents: [DVec3; 2] = reading.normal().any_orthonormal_pair().into();
                [rows[1], rows[2]] =
                    tangents.map(|along| frame.scale(&Row::at_arms(0.0, along, reading.arms).jacobian[side]));
            }
            match block.sides.iter_mut().find(|known| known.node == node) {
                Some(known) => known.rows[0].add_scaled(1.0, &rows[0]),
                None => block.sides.push(BlockSide { node, rows }),
            }
        }
        block.weight =
            [block.weight_of(0), if has_friction { block.weight_of(1).larger(block.weight_of(2)) } else { 1.0 }];
        if block.weight[0] <= IMMOBILE * expected {
            (block.weight[0], block.low, block.high) = (1.0, 0.0, 0.0);
        }
        block
    }
}

/// Measures the active constraints in another state, into their [`Tried::end`].
pub fn measure(
    constraints: &mut [Constraint],
    pairs: &[ContactPair],
    joints: &[IslandJoint],
    setting: (System, &Loads, f64),
    frames: &[Frame],
) {
    let same_owner = |one: &Constraint, next: &Constraint| match (&one.source, &next.source) {
        (Source::Joint { joint, .. }, Source::Joint { joint: other, .. }) => joint == other,
        _ => one.pair() == next.pair(),
    };
    for group in constraints.chunk_by_mut(same_owner).filter(|group| group.iter().any(|constraint| constraint.active)) {
        match group[0].source {
            Source::Joint { joint, .. } => {
                let mut rows = joints[joint].rows(setting, frames);
                for Constraint { source, trial, .. } in group {
                    let Source::Joint { slot, .. } = *source else { continue };
                    trial.end.row = std::mem::take(&mut rows[slot]);
                }
            }
            Source::Contact { pair, .. } => {
                let [a, b] = &pairs[pair].sides;
                let frames = [&frames[a.node], &frames[b.node]];
                let (a, b) = (&a.pose(&frames[0].pose), &b.pose(&frames[1].pose));
                for Constraint { source, trial, .. } in group.iter_mut().filter(|constraint| constraint.active) {
                    let Source::Contact { feature, .. } = source else { continue };
                    trial.end = Reading::of_point(pairs[pair].touch(feature, a, b), frames);
                }
            }
        }
    }
}

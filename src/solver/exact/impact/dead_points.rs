//! The dead points of a linkage that is driven by a motor with no stated strength.
//!
//! At a dead point the motor's coordinate q has an extreme, as a piston's has when its crank and rod line up. With the
//! links an angle s short of that, q = q* − ½ κ s². A steady q̇ then needs ω = −ṡ = q̇ / κ s, which grows without bound,
//! at the rate α = ω² / s. So the links' speeds and accelerations give the angle that is left, s = ω² / α, and the time,
//! ω / 2α. Both come from the joints alone, whatever the masses.
//!
//! Moves shorten with that time, so that none jumps past the dead point, and the motor stalls just short of it. At the
//! point itself the joints' rows are dependent, and nothing would say which way the links go when the motor reverses.

use smallvec::SmallVec;

use super::Impact;
use super::motors::joint_of;
use crate::constraints::{RowKind, Rows};
use crate::extremes::Extremes;
use crate::model::{Kinematics, State};
use crate::solver::exact::island::{Constraint, Force, Island, Source};
use crate::solver::exact::problem::Problem;

/// A motor stalls with its links this many radians from a dead point. It is then about ½ s² = 1e-6 of a link from the
/// end of its travel. The joints' equations lose digits as 1 / s², so a smaller angle would loosen them.
const LAST_ANGLE: f64 = 1.5e-3;

/// A heavy crank on light links loses those digits sooner. Within this many radians, the motor also stalls once the
/// equations' condition number is this large, beyond which Newton's softened steps barely converge.
const FIRST_ANGLE: f64 = 0.1;
/// See [`FIRST_ANGLE`].
const WORST_CONDITION: f64 = 3e7;

/// The links must also be turning this many times faster than the motor. A parallelogram that is slightly out of true
/// swerves as sharply where it lies flat, but at an ordinary speed, and goes on.
const LEAST_GEARING: f64 = 10.0;

/// The links' speeds change by at most this share in a move, which is then a quarter of the time that is left.
const LARGEST_CHANGE: f64 = 0.125;

/// The links' speeds and accelerations are found to this share of what drives them.
const TOLERANCE: f64 = 1e-9;

/// A solve that leaves more than this share of the motor's speed shows that the joints allow no such motion.
const LARGEST_RESIDUAL: f64 = 1e-3;

impl Impact<'_> {
    /// Finds how near each such motor is to a dead point, once before each move, and stalls those that have arrived.
    pub fn look_for_dead_points(&mut self) {
        for index in 0..self.island.constraints.len() {
            let (island, problem) = (&mut *self.island, &mut *self.problem);
            let motor = &island.constraints[index];
            let Some(joint) = joint_of(motor).filter(|_| motor.start.row.speed != 0.0) else { continue };
            if std::mem::replace(&mut island.joints[joint].drive.has_looked, true) || !closes_loop(island, joint) {
                continue;
            }
            // This is part of the price of the joints, and no cascade.
            island.meter.discount(1, u64::MAX);
            let outlook = Outlook::of(island, problem, index);
            island.meter.discount(u64::MAX, 1);
            let Some(Outlook { impulse, spin, angle, driving, condition, approaches }) = outlook else { continue };
            let drive = &mut island.joints[joint].drive;
            (drive.driving, drive.is_geared) = (Some(driving), spin / driving >= LEAST_GEARING);
            if approaches
                && drive.is_geared
                && (angle <= LAST_ANGLE || angle <= FIRST_ANGLE && condition >= WORST_CONDITION)
            {
                self.stall_at_dead_point(index, joint);
            } else {
                (drive.impulse, drive.growth) = (impulse, spin / angle.larger(LAST_ANGLE / LEAST_GEARING));
            }
        }
    }

    /// The motor takes back the motion that it gave, from links that it drew by ropes too.
    fn stall_at_dead_point(&mut self, index: usize, joint: usize) {
        let motor = &self.island.constraints[index];
        let share_of_speed = 1.0 + motor.rate / motor.start.row.speed;
        if share_of_speed > 0.5 && start_from_rest(self.island, self.problem, index).is_some() {
            let dissipated = self.record.tally.ledger.dissipated;
            self.kick_members(-share_of_speed);
            let ledger = &mut self.record.tally.ledger;
            ledger.work -= std::mem::replace(&mut ledger.dissipated, dissipated) - dissipated;
            // The forces that flung the links round are no guess at those that hold them.
            self.island.constraints.iter_mut().for_each(|constraint| constraint.force = Force::default());
            self.island.joints.iter_mut().for_each(|joint| joint.forces.along.fill(0.0));
        }
        self.island.joints[joint].stall();
        // Its force is now out of all proportion. Merely lent to a prediction, that would make the links ring.
        let motor = &mut self.island.constraints[index];
        (motor.start.row.speed, motor.is_locked) = (0.0, true);
        self.island.classify();
    }
}

/// The longest move that follows the links as they speed up toward a dead point, or slow down away from one.
pub fn longest_move(island: &Island) -> f64 {
    LARGEST_CHANGE / island.joints.iter().fold(0.0, |sum, joint| sum + joint.drive.growth)
}

/// Whether a motor is close to a dead point. The joints' impulses are then so large that they do work on the rounding
/// in their rates. That is an error in the motor's work, and no heat.
pub fn is_near(island: &Island) -> bool {
    island.joints.iter().any(|joint| joint.drive.is_geared)
}

/// Whether every motor is well clear of a dead point in some state: nothing turns half as fast as it must to be near one.
pub fn is_far(island: &Island, state: &State) -> bool {
    let slowest = island.joints.iter().filter_map(|joint| joint.drive.driving).reduce(f64::smaller);
    slowest.is_none_or(|driving| {
        !is_near(island) && fastest_turning(island, |node| state.kinematics(node)) < 0.5 * LEAST_GEARING * driving
    })
}

/// Whether the other joints connect this one's ends, directly or through the world. An open chain has no dead point.
fn closes_loop(island: &Island, joint: usize) -> bool {
    let world = island.members.world();
    let mut parents: SmallVec<[usize; 128]> = (0..=world).collect();
    let roots = |parents: &mut [usize], joint: usize| {
        island.joints[joint].joint.two_ends().map(|end| {
            let mut node = world.min(end.mover as usize);
            while parents[node] != node {
                parents[node] = parents[parents[node]];
                node = parents[node];
            }
            node
        })
    };
    for other in (0..island.joints.len()).filter(|&other| other != joint) {
        let [a, b] = roots(&mut parents, other);
        parents[a] = b;
    }
    let [a, b] = roots(&mut parents, joint);
    a == b
}

/// What one motor does to the linkage at its speed, with the others held and no other force.
struct Outlook {
    /// The impulse that starts it from rest.
    impulse: f64,
    /// The links' ω, in rad/s, and ω² / α, in radians.
    spin: f64,
    angle: f64,
    /// The motor's speed as a turn, in rad/s.
    driving: f64,
    /// The condition number of the joints' equations, along this motion.
    condition: f64,
    /// Whether they are speeding up.
    approaches: bool,
}

impl Outlook {
    /// Solves J v = q̇ for the velocities, and then J a + curvature = 0. Gives `None` if the joints let nothing move.
    fn of(island: &Island, problem: &mut Problem, motor: usize) -> Option<Self> {
        let Island { members, constraints, joints, meter, .. } = island;
        let (row, impulse) = (&constraints[motor].start.row, start_from_rest(island, problem, motor)?);
        let turning = turning_of(island, problem);
        // Each impulse alone would give an energy of ½ w λ². Together they nearly cancel, and give ½ λ q̇.
        let alone = problem.blocks.iter().map(|block| block.weight[0] * block.impulse.x * block.impulse.x);
        let condition = alone.fold(0.0, f64::larger) / (impulse * row.speed.abs());

        // The kinetic energy grows at v · M a = λ · J a = −λ · curvature, since M v = Jᵀ λ.
        let (mut power, mut largest, mut known, mut rows) = (0.0, 0f64, usize::MAX, Rows::new());
        for index in 0..problem.blocks.len() {
            let Source::Joint { joint, slot } = constraints[problem.blocks[index].constraint].source else { continue };
            if std::mem::replace(&mut known, joint) != joint {
                rows = joints[joint].joint.rows_with(0.0, |node| solved(island, problem, node));
            }
            let (block, curvature) = (&mut problem.blocks[index], rows[slot].curvature);
            power -= block.impulse.x * curvature;
            largest = largest.larger(curvature.abs());
            (block.target.x, block.impulse.x) = (curvature, 0.0);
        }
        meter.charge(10, problem.blocks.len());
        problem.solve(TOLERANCE * largest, meter);

        // A slider's speed counts as a turn at the length of the whole island.
        let here = members.state.position[0];
        let reach = members.state.position.iter().map(|at| at.distance(here)).fold(island.precision.size, f64::larger);
        let driving = row.speed.abs() / if row.is_angular() { 1.0 } else { reach };
        let spin = turning.larger(driving);
        let angle = spin * spin / turning_of(island, problem);
        Some(Self { impulse, spin, angle, driving, condition, approaches: power > 0.0 })
    }
}

/// Solves for the velocities that a motor gives its linkage. Returns its impulse, unless the joints let nothing move.
fn start_from_rest(island: &Island, problem: &mut Problem, motor: usize) -> Option<f64> {
    let binds = |each: &Constraint| each.is_staged() || joint_of(each).is_some();
    let (speed, mut own) = (island.constraints[motor].start.row.speed, 0);
    problem.clear(island.members.world());
    for (index, each) in island.constraints.iter().enumerate().filter(|(_, each)| binds(each)) {
        let bounds = (if each.kind() == RowKind::Tether { 0.0 } else { f64::NEG_INFINITY }, f64::INFINITY);
        own = if index == motor { problem.blocks.len() } else { own };
        problem.pose((index, &each.nodes), &each.start, &island.members.frames, false, bounds);
    }
    island.meter.charge(12, problem.blocks.len());
    problem.blocks[own].target.x = -speed;
    problem.solve(TOLERANCE * speed.abs(), &island.meter);
    let holds = problem.blocks.iter().all(|block| block.residual.x.abs() <= LARGEST_RESIDUAL * speed.abs());
    holds.then(|| problem.blocks[own].impulse.x.abs())
}

/// A node where it is now, with the velocities that were solved for.
fn solved(island: &Island, problem: &Problem, node: u32) -> Kinematics {
    let frame = &island.members.frames[node as usize];
    let (velocity, angular_velocity) = problem.z.get(node as usize).map(|z| frame.unscale(z)).unwrap_or_default();
    Kinematics { velocity, angular_velocity, ..frame.at }
}

/// The fastest turning of any body, rod or rope in the solution: an ω for velocities, and an α for accelerations.
fn turning_of(island: &Island, problem: &Problem) -> f64 {
    fastest_turning(island, |node| solved(island, problem, node))
}

/// The same, given the state of each node.
fn fastest_turning(island: &Island, state: impl Fn(u32) -> Kinematics) -> f64 {
    let bodies = (0..island.members.world() as u32).map(|node| state(node).angular_velocity.length());
    let lines = island.joints.iter().map(|joint| &joint.joint).filter(|joint| joint.length > 0.0).map(|joint| {
        let [a, b] = joint.two_ends().map(|end| {
            let at = state(end.mover);
            at.velocity_at(end.point(&at) - at.position)
        });
        a.distance(b) / joint.length
    });
    bodies.chain(lines).fold(0.0, f64::larger)
}

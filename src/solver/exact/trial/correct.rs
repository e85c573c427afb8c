//! The second half of a move: RATTLE's two solves, one for the positions and one for the velocities.
//!
//! The prediction is read as kick, drift, kick. The first solve adds the impulse that makes the drift end on every
//! constraint; the second adds the one that leaves the velocities along them.

use glam::{DVec3, Vec3Swizzles};

use super::{Request, Trial};
use crate::constraints::RowKind;
use crate::extremes::Extremes;
use crate::laws::friction;
use crate::model::Kinematics;
use crate::solver::exact::island::{Constraint, Island, Kick, Source};
use crate::solver::exact::problem::Problem;
use crate::solver::exact::statics::curvature;
use crate::solver::precision::DRIFT;

/// The position solve ends when every gap is within this share of the touching distance of where it should be.
const POSITION_TOLERANCE: f64 = 0.1;

/// Both solves leave rates within this share of the speed that counts as none.
const SPEED_TOLERANCE: f64 = 0.1;

/// Each position solve cuts the error by about the angle that a move turns through, so a sound move needs few.
const MOST_POSITION_SOLVES: u32 = 16;

/// The position solve gives up when its error is this many times the least so far.
const DIVERGING: f64 = 4.0;

/// A slip this many times larger than its change over the move keeps its direction through the first kick. That makes
/// friction second order; a smaller slip may stop or turn, and is solved for.
const STEADY_SLIP: f64 = 4.0;

/// The allowance for curvature to start from. In a very short move the gaps are too small to show any, and the second
/// kick would have to do the work of both. That would set off a coin that its turntable only just holds.
///
/// A row that holds a rate has no gap to show it in any move. Without it, a slider's motor on a turning arm would creep.
fn first_bend(island: &Island, constraint: &Constraint, h: f64) -> DVec3 {
    let curvature = match constraint.source {
        // How a live motor's speed changes is part of its row's curvature, and is already in its mean speed.
        Source::Joint { joint, slot } if constraint.kind().is_motor() && island.joints[joint].is_live => {
            let plain = island.joints[joint].joint.rows_with(0.0, |node| island.members.frames[node as usize].at);
            DVec3::X * plain[slot].curvature
        }
        _ => curvature(island, constraint),
    };
    let bend = curvature * (0.5 * h);
    if constraint.pair().is_some_and(|pair| island.pairs[pair].slid) { DVec3::X * bend.x } else { bend }
}

impl Trial {
    /// Says whether it converged.
    ///
    /// Things that friction wedges against each other leave no room to mend drift in, and forces would grow until
    /// something slipped. So if mending it is hard, the drift is left as it is for the rest of the step.
    pub(super) fn correct_positions(&mut self, island: &mut Island, problem: &mut Problem, request: Request) -> bool {
        self.pose_position_problem(island, problem, request);
        let mends = |each: &Constraint| each.trial.closing.abs() > SPEED_TOLERANCE * island.precision.still;
        let may_be_wedged = island.active().any(|each| each.has_friction) && island.active().any(mends);
        problem.is_impatient = may_be_wedged && !island.is_wedged;
        let converged = self.solve_for_positions(island, problem, request);
        if converged || !problem.is_impatient {
            return converged;
        }
        island.is_wedged = true;
        self.correct_positions(island, problem, request)
    }

    fn solve_for_positions(&mut self, island: &mut Island, problem: &mut Problem, request: Request) -> bool {
        // What this solve leaves, the second kick must make up, and that could tip it over a limit.
        let rounding = if island.is_delicate() { 0.0 } else { island.precision.noise / island.h };
        let floor = rounding.larger(SPEED_TOLERANCE * island.precision.still);
        let tolerance = POSITION_TOLERANCE * island.precision.touch + 4.0 * island.precision.noise;
        let (h, mut least_miss) = (request.h, f64::INFINITY);
        for solve in 0..MOST_POSITION_SOLVES {
            let bend = problem
                .blocks
                .iter()
                .map(|block| island.constraints[block.constraint].trial.bend.yz().abs().max_element());
            let still = island.still() + bend.fold(0.0, f64::larger);
            let solved = if solve == 0 {
                island.solve_at_start(problem, floor, still)
            } else {
                island.solve_again(problem, floor, still)
            };
            for node in 0..island.members.world() {
                let (gain, angular_gain) =
                    island.members.frames[node].kick(&island.members.loads, node, &problem.z[node]);
                self.motion.gain[node] = self.predicted.gain[node] + gain;
                self.motion.shift[node] = self.predicted.shift[node] + gain * h;
                if node < island.members.loads.inertias.len() {
                    self.motion.angular_gain[node] = self.predicted.angular_gain[node] + angular_gain;
                    self.motion.turn[node] =
                        self.predicted.turn[node] + island.members.frames[node].unscale(&problem.z[node]).1 * h;
                }
            }
            self.reach_end(island, request);
            let miss = self.allow_for_curvature(island, problem, h);
            if miss <= tolerance || !solved || island.meter.is_spent() {
                return solved;
            }
            if miss > DIVERGING * least_miss {
                return false;
            }
            least_miss = least_miss.smaller(miss);
            if solve == 0 {
                // A point that runs round a rim seems to slip until its curved path is allowed for, by as much as
                // friction can hold however short the move is. So what gave way in the first solve gets another chance.
                island.pairs.iter_mut().for_each(|pair| pair.slips = pair.slid);
            }
        }
        least_miss <= DRIFT * island.precision.touch
    }

    fn pose_position_problem(&mut self, island: &mut Island, problem: &mut Problem, request: Request) {
        let (h, by_kicks) = (request.h, island.moves_by_kicks());
        problem.clear(island.members.world());
        let (share, touch, still) = (island.members.method.fall * h, island.precision.touch, island.still());
        problem.staged_seconds = share;
        island.pairs.iter_mut().for_each(|pair| pair.slips = pair.slid);
        // A stalled motor leaves no room to mend drift in.
        let mends = !island.is_wedged && island.joints.iter().all(|joint| joint.drive.stalled.is_none());
        // A short move then mends drift at the acceleration that a whole one would have, and not at its speed.
        let is_delicate = island.is_delicate();
        let mending = if is_delicate && h < island.h { island.h * island.h / h } else { island.h.larger(h) };
        let mean = |island: &Island, node: usize| {
            let Some(shift) = self.predicted.shift.get(node) else { return self.given_mean(island, node) };
            let angular_velocity = self.predicted.turn.get(node).map_or(DVec3::ZERO, |turn| turn / h);
            Kinematics { velocity: shift / h, angular_velocity, ..Kinematics::default() }
        };
        for index in 0..island.constraints.len() {
            let constraint = &island.constraints[index];
            if !constraint.active {
                continue;
            }
            let (start, bounds) = (&constraint.start, constraint.bounds(share));
            let distance = start.row.gap * constraint.lever(island.precision.size);
            let closing = match constraint.kind() {
                RowKind::Motor { .. } | RowKind::Friction => 0.0,
                RowKind::Stop | RowKind::Tether if distance > touch => start.row.gap / h,
                _ if mends && distance.abs() <= DRIFT * touch => start.row.gap / mending,
                _ => 0.0,
            };
            let block = problem.pose(
                (index, &constraint.nodes),
                start,
                &island.members.frames,
                constraint.has_friction,
                bounds,
            );
            let speeds = match constraint.source {
                Source::Joint { joint, .. } if constraint.kind().is_motor() => island.joints[joint].speeds,
                _ => None,
            };
            let speed = speeds.map_or(start.row.speed, |[first, middle, last]| (first + 4.0 * middle + last) / 6.0);
            block.target = constraint.along(start, |node| mean(island, node)) + DVec3::X * (closing - speed);
            if by_kicks || !constraint.is_staged() {
                block.impulse.x = constraint.force.normal * share;
            }
            if let Some(pair) = constraint.pair().filter(|_| constraint.has_friction) {
                let (friction, slip) = (start.across(constraint.force.friction) * share, start.across(constraint.slip));
                (block.impulse.y, block.impulse.z) = (friction.x, friction.y);
                let rubbing = friction::limit(island.pairs[pair].surface.kinetic_friction, constraint.force.normal)
                    * block.weight[1]
                    * h;
                let change = if request.held_sliding { 0.0 } else { block.target.yz().distance(slip) + rubbing };
                block.heading = (slip.length() > STEADY_SLIP * change + still).then(|| slip.normalize());
            }
            block.heading = block.heading.or(constraint.bead_heading().filter(|_| request.held_sliding));
            let bends = is_delicate || constraint.kind().holds_rate();
            let bend = if bends { first_bend(island, constraint, h) } else { DVec3::ZERO };
            let trial = &mut island.constraints[index].trial;
            (trial.target, trial.closing, trial.bend) = (block.target, closing, bend);
            if bends {
                block.target += bend;
            }
        }
        let kick = Kick::First { h, seconds: share, held: request.held_sliding };
        island.pose_couples(problem, kick, |node| mean(island, node).angular_velocity);
        island.meter.charge(12, problem.blocks.len());
    }

    /// Compares the true gaps after the drift with the linear ones that were solved for, and moves the difference into
    /// the targets. Returns the largest difference that matters, in metres.
    fn allow_for_curvature(&self, island: &mut Island, problem: &mut Problem, h: f64) -> f64 {
        let mut worst = 0f64;
        let given =
            |node: usize| Some(self.driven.get(node.checked_sub(island.members.world() + 1)?)?.angular_velocity * h);
        let turn = |node: usize| self.motion.turn.get(node).copied().or_else(|| given(node)).unwrap_or_default();
        for block in &mut problem.blocks {
            let constraint = &mut island.constraints[block.constraint];
            if constraint.kind().holds_rate() {
                continue;
            }
            let (start, trial) = (&constraint.start, &constraint.trial);
            let mut miss = DVec3::X * (trial.end.row.gap - start.row.gap - h * (block.rate.x - trial.closing));
            if constraint.pair().is_some_and(|pair| constraint.has_friction && !island.pairs[pair].slid) {
                // Slip is measured with the lever arm averaged over the drift.
                // The chord of a turn θ is 2 tan ½θ times that arm, and the θ³ / 12 in it would creep on a turntable.
                let extra = |side: usize| {
                    let (node, arm) = (constraint.nodes[side], start.arms[side]);
                    let chord =
                        given(node).map_or(DVec3::ZERO, |turn| turn.cross(arm) * (turn.length_squared() / 12.0));
                    turn(node).cross(0.5 * (trial.end.arms[side] - arm)) + chord
                };
                let across = start.across(extra(0) - extra(1)) - trial.bend.yz() * h;
                (miss.y, miss.z) = (across.x, across.y);
            }
            let idle = constraint.kind().is_one_way()
                && block.impulse.x <= block.low
                && trial.end.row.gap >= start.row.gap.smaller(0.0);
            if !idle && block.low < block.high {
                worst = worst.larger(miss.abs().max_element() * constraint.lever(island.precision.size));
            }
            constraint.trial.bend += miss / h;
            block.target = constraint.trial.target + constraint.trial.bend;
        }
        worst
    }

    /// Says whether it converged.
    pub(super) fn correct_velocities(&mut self, island: &mut Island, problem: &mut Problem, request: Request) -> bool {
        for block in &problem.blocks {
            let Constraint { start, trial, .. } = &mut island.constraints[block.constraint];
            trial.impulse = start.force(block);
            (trial.first_normal, trial.first_friction) = (trial.impulse.normal, trial.impulse.friction);
        }
        island.take_couples(problem, |point| &point.start);
        self.pose_velocity_problem(island, problem, request);
        let solved = island.solve_at_end(problem, &self.end_frames, SPEED_TOLERANCE * island.precision.still);
        island.take_couples(problem, |point| &point.trial.end);
        island.jitter = problem.rounding;
        for node in 0..island.members.world() {
            let (gain, angular_gain) = self.end_frames[node].kick(&island.members.loads, node, &problem.z[node]);
            self.end.kick(node, island.members.loads.inertias.get(node), gain, angular_gain);
            self.end_frames[node].at = self.end.kinematics(node as u32);
        }
        for block in &problem.blocks {
            let trial = &mut island.constraints[block.constraint].trial;
            trial.impulse.add(1.0, trial.end.force(block));
        }
        for constraint in island.constraints.iter_mut().filter(|constraint| constraint.active) {
            (constraint.trial.rate, constraint.trial.slip) =
                constraint.rate_and_slip(&constraint.trial.end, &self.end_frames);
        }
        solved
    }

    fn pose_velocity_problem(&mut self, island: &mut Island, problem: &mut Problem, request: Request) {
        let (h, by_kicks) = (request.h, island.moves_by_kicks());
        problem.clear(island.members.world());
        let (fall, still) = (island.members.method.fall, island.still());
        problem.staged_seconds = (1.0 - fall) * h;
        for (index, constraint) in island.constraints.iter().enumerate().filter(|(_, constraint)| constraint.active) {
            let (end, first) = (&constraint.trial.end, constraint.trial.impulse);
            let touches = end.row.gap * constraint.lever(island.precision.size) <= island.precision.touch;
            if constraint.kind().is_one_way() && !touches && first.normal + constraint.trial.staged_force * h <= 0.0 {
                continue;
            }
            let mut bounds = constraint.bounds((1.0 - fall) * h);
            if constraint.is_staged() && constraint.kind().is_one_way() {
                bounds.0 = -(constraint.trial.staged_force * h + first.normal);
            }
            let block =
                problem.pose((index, &constraint.nodes), end, &self.end_frames, constraint.has_friction, bounds);
            block.target = constraint.along(end, |node| self.end_frames[node].at) - DVec3::X * end.row.speed;
            // The two kicks are alike, unless the method puts all of the fall in one of them.
            let (guess, share) = if fall == 0.0 { (constraint.force, h) } else { (first, (1.0 - fall) / fall) };
            if by_kicks || !constraint.is_staged() {
                block.impulse.x = guess.normal * share;
            }
            if constraint.has_friction {
                let friction = end.across(guess.friction) * share;
                (block.impulse.y, block.impulse.z) = (friction.x, friction.y);
                let held = request.held_sliding && constraint.slip.length() > still;
                block.heading = held.then(|| end.across(constraint.slip).normalize_or_zero());
            }
            block.heading = block.heading.or(constraint.bead_heading().filter(|_| request.held_sliding));
        }
        let kick = Kick::Second { frames: &self.end_frames, seconds: (1.0 - fall) * h, held: request.held_sliding };
        island.pose_couples(problem, kick, |node| self.end_frames[node].at.angular_velocity);
        island.meter.charge(16, problem.blocks.len());
    }
}

//! The first half of a move: the integrator's motion along the constrained path.
//!
//! Joint forces are solved for at every stage, which keeps the integrator's order. Contacts and motors lend their last
//! forces, so that springs and dampers see the true motion; the direct effect of those is then taken out again.

use glam::DVec3;
use smallvec::SmallVec;

use super::{Request, Trial};
use crate::extremes::Extremes;
use crate::integrate::auto::{self, Attempt};
use crate::laws::System;
use crate::model::{Id, Inertia, Rates, State};
use crate::solver::exact::island::{Constraint, Frame, Island, IslandJoint, Members, Reading, Source};
use crate::solver::exact::linkage::{self, Linkage};
use crate::solver::exact::problem::{Meter, Problem};
use crate::solver::loads::Loads;

/// The stages need joint forces only to this share of the largest acceleration, since the correction follows. Under error
/// control, the second share of the tolerance will do.
const STAGE_TOLERANCE: (f64, f64) = (1e-11, 0.03);

/// The work that error control adds to each evaluation of the forces, whatever the size of the island.
pub const CONTROL_COST: u64 = 25;

/// The share of the largest acceleration that a stage may leave unbalanced, under this tolerance.
pub fn stage_slack(tolerance: f64) -> f64 {
    STAGE_TOLERANCE.0.larger(STAGE_TOLERANCE.1 * tolerance)
}

/// What a stage needs to solve for the joints.
struct Stage<'a> {
    system: System<'a>,
    driven: &'a [Id],
    joints: &'a [IslandJoint],
    constraints: &'a mut [Constraint],
    frames: &'a [Frame],
    problem: &'a mut Problem,
    meter: &'a Meter,
    time: f64,
    /// Its share of the move's mean force.
    weight: f64,
    /// The share of the largest acceleration that may be left unbalanced.
    slack: f64,
    /// The island's size, in metres.
    size: f64,
}

impl Stage<'_> {
    /// Adds the forces that keep each joint's C̈ = J a + curvature at zero.
    fn add_joint_forces(self, loads: &Loads, state: &State, rates: &mut Rates) {
        let Self { system, driven, joints, constraints, frames, problem, meter, time, weight, slack, size } = self;
        problem.clear(loads.members.len());
        let mut known = None::<(usize, _, SmallVec<[_; 2]>)>;
        let mut largest = rates.acceleration.iter().map(|each| each.abs().max_element()).fold(0.0, f64::larger);
        for (index, constraint) in constraints.iter().enumerate().filter(|(_, each)| each.active && each.is_staged()) {
            let Source::Joint { joint, slot } = constraint.source else { continue };
            let (_, rows, accelerations) = match &mut known {
                Some(known) if known.0 == joint => known,
                _ => {
                    let each = constraint.nodes.iter().map(|&node| match node.checked_sub(loads.members.len() + 1) {
                        Some(place) => Members::dressed(system.model.given_at(driven[place], time)),
                        None => Members::accelerations(loads, state, rates, node),
                    });
                    known.insert((joint, joints[joint].rows((system, loads, time), frames), each.collect()))
                }
            };
            let reading = &Reading::of_row(std::mem::take(&mut rows[slot]));
            let block = problem.pose((index, &constraint.nodes), reading, frames, false, constraint.bounds(0.0));
            block.target.x = reading.row.along(&*accelerations) + reading.row.curvature;
            block.impulse.x = constraint.trial.impulse.normal;
            largest = largest.larger(block.target.x.abs());
        }
        meter.charge(10, frames.len() + problem.blocks.len());
        // What a light part would do alone is no measure of the motion.
        problem.solve(slack * largest / problem.lightness(), meter);
        for block in &problem.blocks {
            let trial = &mut constraints[block.constraint].trial;
            trial.impulse.normal = block.impulse.x;
            trial.staged_force += weight * block.impulse.x;
            let lever = constraints[block.constraint].lever(size);
            // Redundant joints disagree at a stage that is off their path. What they leave over is error, and not noise.
            let left = (block.residual.x.abs() + problem.rounding).smaller(slack * largest);
            rates.noise = rates.noise.larger(left * lever);
        }
        Frame::accelerate(frames, loads, &problem.z, rates);
    }

    /// The same, by a direct solve for the rows that `linkage` holds. Says whether they all held.
    fn add_linkage_forces(&mut self, linkage: &mut Linkage, loads: &Loads, state: &State, rates: &mut Rates) -> bool {
        let Self { system, driven, joints, frames, meter, time, .. } = *self;
        let given: SmallVec<[_; 2]> =
            driven.iter().map(|&id| Members::dressed(system.model.given_at(id, time))).collect();
        let stage = linkage::Stage { system, loads, time, state, joints, frames, given: &given, meter };
        let Some(noise) = linkage.find_forces(&stage, rates, self.slack) else { return false };
        for held in &linkage.held {
            let (trial, force) = (&mut self.constraints[held.constraint].trial, linkage.impulses[held.place]);
            trial.impulse.normal = force;
            trial.staged_force += self.weight * force;
        }
        rates.noise = rates.noise.larger(noise);
        Frame::accelerate(frames, loads, &linkage.z, rates);
        true
    }
}

impl Trial {
    /// Whether the prediction depends on the forces that contacts last carried.
    pub fn carries(island: &Island) -> bool {
        (island.members.loads.varies() || !island.joints.is_empty())
            && island.active().any(|each| !each.is_staged())
            && !island.moves_by_kicks()
    }

    /// Finds [`Self::predicted`].
    pub(super) fn predict(
        &mut self,
        island: &mut Island,
        problem: &mut Problem,
        Request { system, h, scheme, .. }: Request,
    ) {
        let (carries, any_staged) =
            (Self::carries(island), island.active().any(Constraint::is_staged) && !island.moves_by_kicks());
        if carries {
            self.sum_carried_forces(island);
        }
        for constraint in &mut island.constraints {
            // Between stages the impulse holds the last stage's force, as the next one's first guess.
            (constraint.trial.staged_force, constraint.trial.impulse.normal) = (0.0, constraint.force.normal);
        }
        // Near a dead point the rows all but repeat each other, and need Newton's method.
        let mut is_direct = any_staged
            && !island.joints.iter().any(|joint| joint.drive.is_geared || joint.drive.stalled.is_some())
            && self.linkage.hold(island, Constraint::is_staged);
        let size = island.precision.size;
        let (began, Self { stepper, adaptive, predicted, end_frames: frames, carried, linkage, .. }) =
            (island.members.time(), &mut *self);
        let Island { members: Members { loads, state, method, driven, .. }, joints, constraints, meter, .. } = island;
        let fastest = |(body, inertia): (usize, &Inertia)| {
            inertia.fastest_rate(state.spin[body].angular_momentum, loads.steady_torque[body])
        };
        let tolerance = system.model.settings.error_control().filter(|&tolerance| {
            loads.varies()
                || carries
                || any_staged
                || !loads.inertias.iter().enumerate().map(fastest).all(|rate| auto::rk4_suffices(rate, h, tolerance))
        });
        let slack = stage_slack(tolerance.unwrap_or(0.0));
        let evaluate = &mut |loads: &mut Loads, ahead, weight, state: &State, rates: &mut Rates| {
            let time = began + ahead;
            loads.evaluate(system, time, state, rates);
            if carries {
                rates.acceleration.iter_mut().zip(&carried.acceleration).for_each(|(sum, part)| *sum += part);
                rates.torque.iter_mut().zip(&carried.torque).for_each(|(sum, part)| *sum += part);
            }
            if any_staged {
                Frame::fill(frames, loads, state, (system, driven, time));
                let mut stage =
                    Stage { system, driven, joints, constraints, frames, problem, meter, time, weight, slack, size };
                is_direct = is_direct && stage.add_linkage_forces(linkage, loads, state, rates);
                if !is_direct {
                    stage.add_joint_forces(loads, state, rates);
                }
            }
        };
        let (error, evaluations) = match tolerance {
            Some(tolerance) => (
                adaptive.predict(Attempt { h, scheme, tolerance }, loads, state, predicted, evaluate),
                adaptive.evaluations,
            ),
            None => {
                stepper.predict(method, loads, state, h, predicted, evaluate);
                (0.0, method.stages.len() as u64)
            }
        };
        meter.charge(evaluations * (loads.cost(system.model) + tolerance.map_or(0, |_| CONTROL_COST)), 1);
        self.error = error;
        if carries {
            self.take_out_carried_forces(&island.members, h);
        }
    }

    fn sum_carried_forces(&mut self, island: &Island) {
        let (Rates { acceleration, torque, .. }, frames) = (&mut self.carried, &island.members.frames);
        for list in [&mut *acceleration, &mut *torque] {
            list.clear();
            list.resize(frames.len(), DVec3::ZERO);
        }
        for Constraint { nodes, start, force, .. } in island.active().filter(|constraint| !constraint.is_staged()) {
            for (&node, wrench) in nodes.iter().zip(&start.row.jacobian) {
                acceleration[node] += wrench.linear * force.normal * frames[node].inverse_mass();
                torque[node] += wrench.angular * force.normal;
            }
            for ((&node, arm), friction) in nodes.iter().zip(start.arms).zip([force.friction, -force.friction]) {
                acceleration[node] += friction * frames[node].inverse_mass();
                torque[node] += arm.cross(friction);
            }
        }
        for pair in island.pairs.iter().filter(|pair| pair.couple != DVec3::ZERO) {
            pair.nodes().into_iter().zip([pair.couple, -pair.couple]).for_each(|(node, couple)| torque[node] += couple);
        }
        torque.iter_mut().zip(frames).filter(|_| island.is_live).for_each(|(torque, frame)| *torque /= frame.shares[1]);
    }

    /// A steady acceleration a adds a h to the velocity, and f a h² to the position.
    fn take_out_carried_forces(&mut self, Members { loads, state, method, .. }: &Members, h: f64) {
        let fall = method.fall * h * h;
        for (node, acceleration) in self.carried.acceleration.iter().enumerate().take(loads.members.len()) {
            self.predicted.shift[node] -= acceleration * fall;
            self.predicted.gain[node] -= acceleration * h;
        }
        for (node, (inertia, torque)) in loads.inertias.iter().zip(&self.carried.torque).enumerate() {
            self.predicted.turn[node] -= inertia.angular_velocity(state.spin[node].orientation, *torque) * fall;
            self.predicted.angular_gain[node] -= torque * h;
        }
    }
}

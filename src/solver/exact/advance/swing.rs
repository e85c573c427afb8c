//! The kernel for an island in which only joints act, and all of them hold: a chain, an arm or a linkage that swings free.
//!
//! Its motion is a smooth differential equation, so there are no contacts to list and no active set to find. A move is
//! the integrator's, with the joints' forces from [`Linkage`] at each stage. Its last stage lies at its end, and serves
//! twice more: as the first stage of the next move, and with its factors, to project the end back onto the joints,
//!
//! ```text
//! Δq = −M⁻¹ Jᵀ A⁻¹ C        Δv = −M⁻¹ Jᵀ A⁻¹ Ċ        A = J M⁻¹ Jᵀ
//! ```
//!
//! Each move is searched for events as any other is. One that has an event, or in which a rope would push or a motor
//! fall short, is dropped, and the general path takes it.

use super::{Advance, DEAREST_MOVE};
use crate::constraints::{Row, RowKind};
use crate::extremes::Extremes;
use crate::integrate::auto::{Attempt, ROUNDING, Scheme};
use crate::integrate::first_move;
use crate::laws;
use crate::model::{Rates, State};
use crate::solver::exact::impact::dead_points;
use crate::solver::exact::island::{Constraint, Frame, Island, Members, Source};
use crate::solver::exact::linkage::Stage;
use crate::solver::exact::trial::{CONTROL_COST, Trial, stage_slack};
use crate::solver::loads::Loads;
use crate::solver::precision::DRIFT;

/// A joint whose rate is within this many times the speed that counts as none has only drifted. A greater one is a jerk,
/// whose loss of energy the general path counts.
const DRIFTING: f64 = 1e4;

/// After this many moves the island is surveyed again, which renews the bound on their length.
const MOST_MOVES: u32 = 256;

/// A projection ends with every gap within this share of the touching distance, and every rate within this share of the
/// speed that counts as none.
const PROJECTED: f64 = 0.1;

/// Each projection cuts the error by about the angle that the first mends, so a sound move needs two at most.
const MOST_PROJECTIONS: u32 = 4;

/// The work of a member's share in the bookkeeping of a move.
const MOVE_COST: u64 = 20;

/// The rates in one state, and the force of each row there.
#[derive(Default)]
struct Slope {
    rates: Rates,
    forces: Vec<f64>,
}

/// What the kernel keeps from one move to the next.
#[derive(Default)]
pub struct Swing {
    /// At the start of the move, if that is known, and at its last stage.
    first: Slope,
    knows_first: bool,
    last: Slope,
    /// Each row's mean force in the move that is being tried, and in the last that was taken.
    mean: Vec<f64>,
    carried: Vec<f64>,
    /// Each motor's place among the rows, the coordinate that it has reached, and its speed.
    motors: Vec<(usize, f64, f64)>,
}

fn copy_rates(to: &mut Rates, from: &Rates) {
    to.acceleration.clone_from(&from.acceleration);
    to.torque.clone_from(&from.torque);
    (to.dissipation, to.noise) = (from.dissipation, from.noise);
}

/// Whether the kernel handles a constraint as it is now. It names each kind of row, so that a new one is never skipped.
fn handles(island: &Island, constraint: &Constraint) -> bool {
    let Source::Joint { joint, .. } = constraint.source else { return false };
    let (lever, drive) = (constraint.lever(island.precision.size), &island.joints[joint].drive);
    let (gap, rate) = (constraint.start.row.gap.abs() * lever, constraint.rate.abs() * lever);
    constraint.active
        && rate <= DRIFTING * island.still()
        && match constraint.kind() {
            RowKind::Equality | RowKind::Tether => gap <= DRIFT * island.precision.touch,
            RowKind::Motor { .. } => drive.stalled.is_none(),
            RowKind::Stop | RowKind::Friction => false,
        }
}

impl Advance<'_> {
    /// Takes as much as it can of the `left` seconds. Returns the time taken, and the work that counts toward a motion
    /// being too fast to follow.
    pub(super) fn swing(&mut self, left: f64) -> Option<(f64, u64)> {
        let (island, tolerance) = (&*self.island, self.system.model.settings.error_control()?);
        if let Some(wait) = self.pace.swing_wait.checked_sub(1) {
            self.pace.swing_wait = wait;
            return None;
        }
        let suits = !island.is_live
            && island.constraints.iter().all(|constraint| handles(island, constraint))
            && dead_points::is_far(island, &island.members.state)
            && self.trial.linkage.hold(island, |_| true);
        if !suits {
            return None;
        }
        let (before, discount) = (island.meter.total(), if self.pace.waives { u64::MAX } else { 1 });
        self.island.meter.discount(1, discount);
        self.begin_swing();
        let (mut rest, mut moves, mut last, longest) = (left, 0, 0.0, self.longest_swinging_move());
        let is_watched = self.can_meet_event();
        while rest > 0.0 && moves < MOST_MOVES && !self.island.meter.is_spent() {
            let Some(h) = self.try_swinging_move(rest, longest, tolerance).filter(|&h| !is_watched || self.is_clear(h))
            else {
                // Whatever stopped it may well do so again, and each try costs about a third of a general move.
                (self.pace.swing_wait, self.pace.swing_patience) =
                    (self.pace.swing_patience, 2 * self.pace.swing_patience);
                self.island.forget_manifolds();
                break;
            };
            self.accept_swinging_move(h, is_watched);
            (rest, moves, last) = (rest - h, moves + 1, h);
            if is_watched && self.has_arrived() {
                break;
            }
        }
        if moves > 0 {
            self.end_swing(last);
        }
        if moves > 0 && rest > 0.0 || !self.island.pairs.is_empty() {
            self.island.survey(self.system);
        }
        self.island.meter.discount(discount, 1);
        let work = (self.island.meter.total() - before).min(DEAREST_MOVE * u64::from(moves));
        Some((if rest > 0.0 { left - rest } else { left }, work))
    }

    fn begin_swing(&mut self) {
        let (swing, Trial { linkage, end_frames, .. }) = (&mut *self.swing, &mut *self.trial);
        end_frames.clone_from(&self.island.members.frames);
        swing.knows_first = false;
        swing.motors.clear();
        for held in &linkage.held {
            let row = &self.island.constraints[held.constraint].start.row;
            swing.motors.extend(row.kind.is_motor().then_some((held.place, row.gap, row.speed)));
        }
    }

    /// Whether the search has anything to look for: a pair, a spring that acts one way, a limit or a slack rope.
    fn can_meet_event(&self) -> bool {
        let stops: usize = self.island.joints.iter().map(|joint| joint.stops.len()).sum();
        !(self.island.pairs.is_empty() && self.island.members.loads.one_way.is_empty()) || stops > self.count_taut()
    }

    /// Whether a pair, a limit or a slack rope is now so close that a survey would list it. The search leaves those out.
    fn has_arrived(&self) -> bool {
        let (Island { members, joints, pairs, precision, .. }, near) =
            (&*self.island, self.island.gathering_distance());
        let closed = joints.iter().filter(|joint| !joint.stops.is_empty()).map(|joint| {
            let rows = joint.rows((self.system, &members.loads, members.time()), &members.frames);
            let lever = |row: &Row| if row.is_angular() { precision.size } else { 1.0 };
            joint.stops.iter().filter(|&&slot| rows[slot].gap * lever(&rows[slot]) <= near).count()
        });
        pairs.iter().any(|pair| pair.clearance.0 <= near) || closed.sum::<usize>() > self.count_taut()
    }

    /// The rows that act one way and hold.
    fn count_taut(&self) -> usize {
        self.island.active().filter(|each| each.kind().is_one_way()).count()
    }

    /// Whether the move of `h` seconds that was last tried has no event.
    fn is_clear(&mut self, h: f64) -> bool {
        let Trial { end_frames, end, .. } = &mut *self.trial;
        Frame::follow(end_frames, &self.island.members.loads, end);
        self.search(h).first_event().is_none()
    }

    /// Tries the longest move that is within the tolerance, of those that `left` divides into. Returns its length, if the
    /// joints held throughout.
    fn try_swinging_move(&mut self, left: f64, longest: f64, tolerance: f64) -> Option<f64> {
        let Members { loads, state, .. } = &self.island.members;
        let left = loads.time_before_crossing(self.system.model, state, left);
        let longest = longest.smaller(self.longest_turning_move());
        // Forces that vary may be stiff, and a spring may swing too far in a long move for the search to follow.
        let has_springs = loads.features.intersects(laws::SPRING | laws::TORSION);
        let may_be_long = !loads.varies() || !(self.pace.pacer.may_be_implicit() || has_springs);
        loop {
            let (h, scheme) = if may_be_long {
                self.pace.pacer.propose_explicit(left, longest)
            } else {
                let (accurate, scheme) = self.pace.pacer.propose(longest.smaller(left));
                (first_move(left, longest.smaller(accurate)), scheme)
            };
            let (error, holds) = self.integrate(Attempt { h, scheme, tolerance });
            if self.pace.pacer.accepts(h, scheme, error) {
                let is_sound = holds && self.project(h, scheme, h == left);
                return (is_sound && dead_points::is_far(self.island, &self.trial.end)).then_some(h);
            }
            // A move that is too long can fail by that alone. One that fails from its start would at any length.
            if !self.swing.knows_first || self.island.meter.is_spent() || self.pace.pacer.is_stuck(left) {
                return None;
            }
        }
    }

    /// Finds the motion of a move. Returns its error, and whether the joints held at every stage.
    fn integrate(&mut self, attempt: Attempt) -> (f64, bool) {
        let (system, began, slack) = (self.system, self.island.members.time(), stage_slack(attempt.tolerance));
        let (swing, Trial { linkage, adaptive, motion, end_frames: frames, .. }) = (&mut *self.swing, &mut *self.trial);
        let Island { members: Members { loads, state, .. }, joints, meter, .. } = &mut *self.island;
        let (stages, mut count, mut holds) = (attempt.scheme.explicit_stages(), 0, true);
        swing.mean.clear();
        swing.mean.resize(linkage.targets.len(), 0.0);
        let evaluate = &mut |loads: &mut Loads, ahead: f64, weight: f64, state: &State, rates: &mut Rates| {
            let (time, is_first) = (began + ahead, count == 0);
            count += 1;
            let forces = if is_first && swing.knows_first && stages.is_some() {
                copy_rates(rates, &swing.first.rates);
                &swing.first.forces
            } else {
                loads.evaluate(system, time, state, rates);
                Frame::follow(frames, loads, state);
                let stage = Stage { system, loads, time, state, joints, frames, given: &[], meter };
                let noise = linkage.find_forces(&stage, rates, slack);
                Frame::accelerate(frames, loads, &linkage.z, rates);
                (holds, rates.noise) = (holds && noise.is_some(), noise.unwrap_or(0.0));
                meter.charge(loads.cost(system.model) + CONTROL_COST, 1);
                if is_first || Some(count) == stages {
                    let slope = if is_first { &mut swing.first } else { &mut swing.last };
                    copy_rates(&mut slope.rates, rates);
                    slope.forces.clone_from(&linkage.impulses);
                    swing.knows_first |= is_first && holds;
                }
                &linkage.impulses
            };
            swing.mean.iter_mut().zip(forces).for_each(|(mean, force)| *mean += weight * force);
        };
        let error = adaptive.predict(attempt, loads, state, motion, evaluate);
        (error, holds)
    }

    /// Finds the end of the move that was last integrated, on the joints. Says whether it could.
    ///
    /// Mending a gap leaves one of the order of its square, and changes the rates by about as much as the move's own error
    /// did. So the rows are measured again only if the gap was large, or the move `is_last` in the step.
    fn project(&mut self, h: f64, scheme: Scheme, is_last: bool) -> bool {
        let (swing, Trial { linkage, motion, end, end_frames: frames, .. }) = (&mut *self.swing, &mut *self.trial);
        let Island { members: members @ Members { loads, .. }, joints, meter, precision, .. } = &*self.island;
        let (close, slow) = (PROJECTED * precision.touch + 4.0 * precision.noise, PROJECTED * precision.still);
        end.copy_from(&members.state);
        motion.apply(&loads.inertias, end);
        // An implicit move's last stage is not at its end.
        let is_explicit = scheme.explicit_stages().is_some();
        swing.knows_first = is_explicit;
        for round in 0..MOST_PROJECTIONS {
            if round > 0 || !is_explicit {
                Frame::follow(frames, loads, end);
                linkage.measure(joints, (self.system, loads, members.time() + h), frames, &[], meter);
            }
            for &(place, reached, speed) in &swing.motors {
                // Its coordinate counts whole turns, and is rounded as coarsely as it is large.
                let gap = linkage.gaps[place] - (reached + speed * h);
                linkage.gaps[place] = if gap.abs() > ROUNDING * reached.abs() { gap } else { 0.0 };
            }
            let (gap, members) = (linkage.largest(&linkage.gaps), frames[..members.world()].iter().enumerate());
            meter.charge(MOVE_COST, members.len());
            if gap > close || round == 0 && !linkage.has_loop() {
                linkage.targets.clone_from(&linkage.gaps);
                linkage.solve(close, meter);
                members.clone().for_each(|(node, frame)| {
                    end.displace(node, loads.inertias.get(node), frame.unscale(&linkage.z[node]))
                });
                // Rows that repeat each other do so only on the joints. Beside them they would brake a loop.
                let is_small = gap * gap <= close * precision.size && is_explicit;
                if linkage.has_loop() || !is_small || is_last && gap > close {
                    continue;
                }
            }
            let rounding = linkage.aim_at_rates(frames, end);
            swing.motors.iter().for_each(|&(place, _, speed)| linkage.targets[place] -= speed);
            let is_solved = linkage.solve(slow + rounding, meter);
            for (node, frame) in members {
                let (gain, angular_gain) = frame.kick(loads, node, &linkage.z[node]);
                end.kick(node, loads.inertias.get(node), gain, angular_gain);
            }
            return is_solved;
        }
        false
    }

    /// Makes the end of the move the present.
    fn accept_swinging_move(&mut self, h: f64, is_watched: bool) {
        let (Trial { motion, end, .. }, members) = (&*self.trial, &self.island.members);
        let ledger = &mut self.record.tally.ledger;
        ledger.dissipated += motion.dissipated;
        ledger.work += members.loads.work(self.system, members.time(), [&members.state, end], &motion.turn, h);
        for (place, reached, speed) in &mut self.swing.motors {
            ledger.work += self.swing.mean[*place] * *speed * h;
            *reached += *speed * h;
        }
        self.pass_time(h);
        let (time, margins) = (self.island.members.time(), (self.island.precision.touch, self.island.still()));
        let Island { members: Members { loads, state, frames, .. }, joints, .. } = &mut *self.island;
        std::mem::swap(state, &mut self.trial.end);
        std::mem::swap(&mut self.swing.first, &mut self.swing.last);
        std::mem::swap(&mut self.swing.mean, &mut self.swing.carried);
        for joint in joints {
            joint.joint.track(h, |node| state.kinematics(node));
            joint.tracked_at = time;
        }
        loads.count_turns(self.system, time, state);
        if is_watched {
            std::mem::swap(frames, &mut self.trial.end_frames);
            loads.hold_springs(self.system, time, state, margins);
        }
    }

    /// Keeps the forces of the last move, which took `h` seconds.
    fn end_swing(&mut self, h: f64) {
        for held in &self.trial.linkage.held {
            let trial = &mut self.island.constraints[held.constraint].trial;
            (trial.staged_force, trial.impulse) = (self.swing.carried[held.place], Default::default());
        }
        self.keep_forces(h);
        self.report_friction(h, None);
        self.island.joints.iter_mut().for_each(|joint| joint.release());
        (self.record.tally.constrained, self.pace.stopping) = (true, None);
    }
}

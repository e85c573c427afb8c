//! Takes a move: its state, its forces and its energy.

use super::Advance;
use crate::laws::gravity;
use crate::solver::exact::impact::dead_points;
use crate::solver::exact::island::{Constraint, Frame, Island, Source};
use crate::solver::exact::trial::Trial;
use crate::solver::precision::INSTANT;

/// A move that failed may still add this share of the kinetic energy from nowhere. More is the start of a blow-up.
const FAILED_GAIN: f64 = 1e-4;

/// A linkage counts as near a dead point in a move that is over this share of the longest that can follow it.
const NEAR_DEAD_POINT: f64 = 0.02;

/// The work of friction at one point, over a move that ends in the frames `end`.
///
/// A point that slides round a circle is rubbed in another direction at each kick. So each kick works against the mean
/// slip at the place where it acted.
fn friction_work(island: &Island, point: &Constraint, end: &[Frame]) -> f64 {
    let (trial, nodes) = (&point.trial, &point.nodes);
    if !point.pair().is_some_and(|pair| point.has_friction && island.pairs[pair].slips) {
        return 0.5 * trial.impulse.friction.dot(point.slip + trial.slip);
    }
    let [first, second] = [(&point.start, end), (&trial.end, &island.members.frames[..])]
        .map(|(reading, frames)| reading.slip(&frames[nodes[0]].at, &frames[nodes[1]].at));
    let last_friction = trial.impulse.friction - trial.first_friction;
    0.5 * (trial.first_friction.dot(point.slip + first) + last_friction.dot(second + trial.slip))
}

/// What that leaves out when the forces change within the move of `h` seconds.
///
/// Friction that changes steadily, with the kicks p₀ and p₁, does (p₀ + p₁) · ū + (p₁ − p₀) · (u₁ − u₀) / 2 on a slip
/// whose mean is ū. Under steady forces ū is (u₀ + u₁) / 2 and the kicks are alike.
fn changing_friction_work(island: &Island, point: &Constraint, trial: &Trial, h: f64) -> f64 {
    if !point.pair().is_some_and(|pair| point.has_friction && island.pairs[pair].slips) {
        return 0.0;
    }
    let [a, b] = [point.nodes[0], point.nodes[1]];
    let mean = point.start.slip(&trial.motion_mean(island, a, h), &trial.motion_mean(island, b, h));
    let last = point.start.slip(&trial.end_frames[a].at, &trial.end_frames[b].at);
    let (both, first) = (point.trial.impulse.friction, point.trial.first_friction);
    both.dot(mean - 0.5 * (point.slip + last)) + 0.5 * (both - 2.0 * first).dot(last - point.slip)
}

impl Advance<'_> {
    /// Makes the end of the move the present.
    pub(super) fn accept(&mut self, h: f64, stopping: Option<[usize; 2]>) {
        let (before, counted) = (self.record.tally.ledger, self.count_energy(h));
        let is_driven = self.island.is_live && self.island.active().any(|each| self.island.is_driving(each));
        if is_driven {
            // What drives it supplies whatever it gains and loses. That is truer than the work of two kicks.
            let (gained, ledger) = (self.energy_gained(h), &mut self.record.tally.ledger);
            ledger.work = before.work + gained + (ledger.dissipated - before.dissipated);
        }
        let nears_dead_point = h > NEAR_DEAD_POINT * dead_points::longest_move(self.island);
        // Near a dead point a motor lends the links a million times their usual energy, and takes it back as it stalls.
        // The trapezium rule's error in that would swamp its net work, so that is found as ΔK less all other work.
        let accounted = (!is_driven && (dead_points::is_near(self.island) || nears_dead_point))
            .then(|| self.island.members.kinetic_energy() + counted + 0.5 * self.smooth_work());
        if h > INSTANT * self.island.h {
            self.keep_forces(h);
            self.report_friction(h, stopping);
            self.report_beads(h, stopping);
        } else if nears_dead_point {
            self.keep_forces(h);
        }
        self.pass_time(h);
        for joint in &mut self.island.joints {
            joint.joint.track(h, |node| self.trial.end_frames[node as usize].at);
            joint.tracked_at = self.island.members.began + self.island.members.elapsed;
            joint.release();
        }
        let before_failure = self.trial.failed.then(|| self.island.members.kinetic_energy());
        std::mem::swap(&mut self.island.members.state, &mut self.trial.end);
        if let Some(before) = before_failure {
            self.record.tally.unconverged = true;
            self.pace.runs_away |= !is_driven
                && !(self.island.members.kinetic_energy() - before).le(&(FAILED_GAIN * before + self.most_work()));
        }
        self.island.survey(self.system);
        if let Some(accounted) = accounted {
            self.record.tally.ledger.work +=
                self.island.members.kinetic_energy() - accounted - 0.5 * self.smooth_work();
        }
    }

    /// Notes the way that the members took in the move that was last tried, and puts the clock on by its `h` seconds.
    pub(super) fn pass_time(&mut self, h: f64) {
        if self.system.model.filters.needs_paths() {
            self.record.trace(&self.island.members, &self.trial.end, h);
        }
        self.island.members.elapsed += h;
        self.record.follow(&self.trial.motion, &self.trial.end, self.island.members.elapsed);
        for pair in &mut self.island.pairs {
            pair.clearance = pair.next_clearance;
        }
    }

    /// What the move of `h` seconds that was last tried adds to the energy, less what the members' guides give.
    fn energy_gained(&self, h: f64) -> f64 {
        let (members, end, model) = (&self.island.members, &self.trial.end, self.system.model);
        let energy = |time, state| {
            members.kinetic_energy_of(state, |_| [1.0; 2]) + members.loads.stored_energy(self.system, time, state)
        };
        let falls = members.loads.mass.iter().zip(&self.trial.motion.shift).map(|(mass, shift)| mass * shift);
        energy(members.time() + h, end)
            - energy(members.time(), &members.state)
            - gravity::acceleration(model).dot(falls.sum())
            - members.loads.guided_work(model, &members.state, end, &self.trial.motion.turn)
    }

    /// The work that the present smooth forces would do over the move that was last tried.
    fn smooth_work(&self) -> f64 {
        let (members, motion) = (&self.island.members, &self.trial.motion);
        let pushes = members.loads.mass.iter().zip(&members.rates.acceleration).zip(&motion.shift);
        let turns = members.rates.torque.iter().zip(&motion.turn).map(|(torque, turn)| torque.dot(*turn));
        pushes.map(|((mass, acceleration), shift)| mass * acceleration.dot(*shift)).chain(turns).sum()
    }

    /// A bound on the work of the smooth forces and the motors in the move that was last tried.
    fn most_work(&self) -> f64 {
        let pushes = self
            .island
            .members
            .loads
            .mass
            .iter()
            .zip(&self.island.members.rates.acceleration)
            .zip(&self.trial.motion.shift);
        let turns = self
            .island
            .members
            .rates
            .torque
            .iter()
            .zip(&self.trial.motion.turn)
            .map(|(torque, turn)| torque.dot(*turn).abs());
        let motors = self.island.constraints.iter().filter(|constraint| constraint.kind().is_motor());
        let driven =
            motors.map(|motor| (motor.trial.impulse.normal * (motor.trial.rate + motor.trial.end.row.speed)).abs());
        pushes
            .map(|((mass, acceleration), shift)| mass * acceleration.dot(*shift).abs())
            .chain(turns)
            .chain(driven)
            .sum()
    }

    /// Each impulse does work at the mean of the velocities before and after: ½ m (v₁² − v₀²) = m Δv · (v₀ + v₁) / 2.
    /// What a prescribed rate accounts for was supplied. Returns the net work of the constraints.
    fn count_energy(&mut self, h: f64) -> f64 {
        let ledger = &mut self.record.tally.ledger;
        ledger.dissipated += self.trial.motion.dissipated;
        let (members, turn) = (&self.island.members, &self.trial.motion.turn);
        ledger.work += members.loads.work(self.system, members.time(), [&members.state, &self.trial.end], turn, h);
        let (before, is_geared) = (ledger.work - ledger.dissipated, dead_points::is_near(self.island));
        ledger.dissipated -= self.island.work_of_couples(&self.trial.end_frames);
        for constraint in self.island.active() {
            let trial = &constraint.trial;
            let along = 0.5 * trial.impulse.normal * (constraint.rate + trial.rate);
            let speed = 0.5 * (constraint.start.row.speed + trial.end.row.speed);
            ledger.work += (trial.impulse.normal + trial.staged_force * h) * speed;
            if constraint.kind().is_motor() || is_geared && constraint.is_staged() {
                ledger.work += along;
            } else {
                ledger.dissipated -= along + friction_work(self.island, constraint, &self.trial.end_frames);
                if self.island.is_live {
                    ledger.dissipated -= changing_friction_work(self.island, constraint, self.trial, h);
                }
            }
            self.record.tally.constrained = true;
        }
        ledger.work - ledger.dissipated - before
    }

    pub(super) fn keep_forces(&mut self, h: f64) {
        self.island.pairs.iter_mut().for_each(|pair| pair.held.clear());
        self.island.pairs.iter_mut().for_each(|pair| pair.couple = pair.couple_impulse / h);
        self.island.joints.iter_mut().for_each(|joint| joint.forces.along.fill(0.0));
        for constraint in self.island.constraints.iter().filter(|constraint| constraint.active) {
            let force = constraint.mean_force(h);
            match constraint.source {
                Source::Joint { joint, slot } => self.island.joints[joint].forces.along[slot] = force.normal,
                Source::Contact { pair, id, .. } if force.normal > 0.0 => {
                    self.island.pairs[pair].held.push((id, force))
                }
                Source::Contact { .. } => {}
            }
        }
    }
}

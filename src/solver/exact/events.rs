//! Shortens a move until it ends at the first event, and then takes it.
//!
//! The events are a gap closing, a slip ending, and static friction giving way.

use glam::DVec3;

use super::Exact;
use super::constraint::{Constraint, Force, Kind, Source};
use super::problem::Meter;
use super::search::{Hit, Watch};
use crate::geometry::Convex;
use crate::solver::precision::SHORTEST_FLIGHT;
use crate::solver::report::{Event, EventKind};

/// A move shorter than this share of a substep says little about forces, so it leaves the last ones in place.
const INSTANT: f64 = 1e-3;

/// Changes of friction are timed in islands of up to this many movers, and up to this often in a substep. Otherwise
/// they happen within the solve, to first order.
const TIMED_FRICTION: (usize, u32) = (8, 12);

/// A move is tried again if contact forces change by this share of the largest acceleration and the prediction used them.
const STALE_FORCES: f64 = 0.05;

/// A contact point on a cylinder moves at most this share of its radius in a move.
const LARGEST_SWERVE: f64 = 0.07;

/// No move is halved below this share of a substep for that, or for a solve that failed.
const SHORTEST_SOUND: f64 = 1.0 / 64.0;

/// After a move was halved, each may be this many times as long as the last.
const SOUND_GROWTH: f64 = 1.1;

/// A move that failed may still add this share of the kinetic energy from nowhere.
const FAILED_GAIN: f64 = 1e-4;

/// The most that the work of a move is divided by, in an island with joints.
const LARGEST_DISCOUNT: u64 = 16;

const MOST_SEARCHES: u32 = 12;

impl Exact {
    /// Moves for `left` seconds or until the next event, and returns the time taken.
    pub(super) fn move_to_next_event(&mut self, left: f64) -> f64 {
        // Splitting for joints is the price of the scene itself, not a sign of a cascade, so most of it is not charged.
        let before = self.meter;
        self.meter.limit = before.limit.saturating_mul(if self.ties.is_empty() { 1 } else { LARGEST_DISCOUNT });
        let (mut h, splits) = self.try_stable_move(left.min(self.sound));
        let discount = if self.ties.is_empty() { 1 } else { (2 * splits).min(LARGEST_DISCOUNT) };
        self.meter = Meter { used: before.used + (self.meter.used - before.used) / discount, ..before };
        h = self.shorten_until_sound(h);
        let mut stopping = None;
        if self.loads.members.len() <= TIMED_FRICTION.0 && self.friction_events < TIMED_FRICTION.1 && !self.is_hurried()
        {
            h = self.wait_for_breakaway(h);
            (h, stopping) = self.wait_for_stop(h);
        }
        for _ in 0..MOST_SEARCHES {
            let Some(hit) = self.search(h) else { break };
            if hit.rebound && hit.share * h < 0.5 * SHORTEST_FLIGHT * self.h && self.settle(&hit) {
                self.try_move(h, None);
            } else {
                (h, stopping) = (self.land(&hit, h), None);
            }
            let sound = self.shorten_until_sound(h);
            (h, stopping) = (sound, stopping.filter(|_| sound == h));
            self.pairs.iter_mut().for_each(|pair| (pair.fresh, pair.next_clearance.0) = (false, f64::NEG_INFINITY));
            if self.meter.is_spent() {
                break;
            }
        }
        self.accept(h, stopping);
        self.sound *= SOUND_GROWTH;
        h
    }

    /// Tries the first of as many equal moves as `left` must be split into. Returns its length, and how many of them
    /// make a substep.
    fn try_stable_move(&mut self, left: f64) -> (f64, u64) {
        let split = |longest: f64| left / (left / longest).ceil().max(1.0);
        let mut longest = self.longest_stable_move(|constraint| constraint.force.normal);
        let mut h = split(longest);
        self.try_move(h, None);
        let now = self.longest_stable_move(|constraint| constraint.trial.staged_force);
        if h > 1.25 * now {
            (longest, h) = (now, split(now));
            self.try_move(h, None);
        }
        if h > INSTANT * self.h && self.carries() && self.forces_changed(h) {
            for constraint in self.constraints.iter_mut().filter(|constraint| constraint.active) {
                constraint.force = constraint.mean_force(h);
            }
            self.try_move(h, None);
        }
        (h, (self.h / longest).ceil().max(1.0) as u64)
    }

    /// Halves a move whose solve failed, or in which a loaded point runs far round its body, as on a wobbling coin.
    fn shorten_until_sound(&mut self, mut h: f64) -> f64 {
        while h > SHORTEST_SOUND * self.h && !self.meter.is_spent() && (self.failed || self.swerves()) {
            h *= 0.5;
            self.sound = h;
            self.try_move(h, None);
        }
        h
    }

    fn swerves(&self) -> bool {
        let loaded = self.constraints.iter().filter(|point| point.active && point.trial.impulse.normal > 0.0);
        loaded.filter_map(|point| Some((point, &self.pairs[point.pair()?]))).any(|(point, pair)| {
            (0..2).any(|side| {
                let run = point.trial.end.arms[side] - point.start.arms[side];
                matches!(pair.sides[side].convex, Convex::Cylinder { radius, .. }
                    if point.nodes[side] != self.world() && run.length() > LARGEST_SWERVE * radius)
            })
        })
    }

    fn forces_changed(&self, h: f64) -> bool {
        self.constraints.iter().filter(|constraint| constraint.active && !constraint.staged).any(|constraint| {
            let (old, new) = (constraint.force, constraint.mean_force(h));
            let mobility: f64 = constraint.nodes.iter().map(|&node| self.frames[node].inverse_mass()).sum();
            ((new.normal - old.normal).abs() + new.friction.distance(old.friction)) * mobility
                > STALE_FORCES * self.largest_acceleration
        })
    }

    /// Counts a bounce too short to follow as lasting contact. Says whether that changed anything.
    fn settle(&mut self, hit: &Hit) -> bool {
        let mut changed = false;
        for constraint in self.constraints.iter_mut().filter(|constraint| !constraint.active && constraint.rate > 0.0) {
            constraint.active = match (constraint.source, hit.watch) {
                (Source::Touch { pair, .. }, Some(Watch::Point { pair: watched, .. })) => pair == watched,
                (Source::Joint { tie, .. }, Some(Watch::Stop { tie: watched, .. })) => tie == watched,
                _ => false,
            };
            changed |= constraint.active;
        }
        changed
    }

    /// Tries the move up to a hit, and closes in on it by Newton's method, since the path only estimates the move.
    fn land(&mut self, hit: &Hit, longest: f64) -> f64 {
        let mut h = hit.share * longest;
        self.try_move(h, None);
        for watch in hit.watch.iter().cycle().take(4) {
            let (gap, rate) = self.read_at_end(watch);
            let better = h - (gap - hit.floor) / rate;
            if (gap - hit.floor).abs() <= 0.25 * self.precision.touch
                || !(rate < 0.0 && 0.0 < better && better < longest)
            {
                break;
            }
            h = better;
            self.try_move(h, None);
        }
        h
    }

    fn points_of(&self, pair: usize) -> impl Iterator<Item = &Constraint> {
        self.constraints.iter().filter(move |constraint| constraint.active && constraint.pair() == Some(pair))
    }

    fn breaks_away(&self) -> bool {
        let gives_way =
            |pair: &&super::Pair| pair.surface.static_friction > pair.surface.kinetic_friction && !pair.held.is_empty();
        self.pairs.iter().filter(gives_way).any(|pair| pair.slips && !pair.slid)
    }

    /// If static friction gives way later in the move than at once, stops short of that. Later moves close in on it.
    fn wait_for_breakaway(&mut self, h: f64) -> f64 {
        /// A move's friction is its mean over the second kick, three quarters of the way through.
        const SAFE_SHARE: f64 = 0.7;
        let instant = 2.0 * INSTANT * self.h;
        if h <= 2.0 * instant || !self.breaks_away() {
            return h;
        }
        self.friction_events += 1;
        self.try_move(instant, None);
        let mut span = h;
        if !self.breaks_away() {
            loop {
                span *= 0.5;
                self.try_move(span, None);
                if span <= instant || !self.breaks_away() {
                    break;
                }
            }
            span = instant.max(SAFE_SHARE * span);
        }
        self.try_move(span, None);
        span
    }

    /// A pair's slip at the start of the move, and how much of it is left at the end, summed over its loaded points.
    fn slip_along(&self, pair: usize) -> (f64, f64) {
        let loaded = self.points_of(pair).filter(|point| point.trial.impulse.normal > 0.0);
        loaded.fold((0.0, 0.0), |(start, end), point| {
            (start + point.slip.length(), end + point.trial.slip.dot(point.slip.normalize_or_zero()))
        })
    }

    /// If a slip ends within the move, ends the move there, so that static friction gets its turn. Returns that pair.
    fn wait_for_stop(&mut self, mut h: f64) -> (f64, Option<usize>) {
        let mut stopping = None;
        for pair in 0..self.pairs.len() {
            let ((start, end), still) = (self.slip_along(pair), self.still());
            if !self.pairs[pair].slid || start <= 100.0 * still || end > 4.0 * still {
                continue;
            }
            self.friction_events += 1;
            // Held sliding, the slip passes smoothly through zero, and the secant method finds where.
            let (mut last, mut time) = ((0.0, start), h);
            for attempt in 0..5 {
                self.try_move(time, Some(pair));
                let (start, left) = self.slip_along(pair);
                last.1 = if attempt == 0 { start } else { last.1 };
                let next = time - left * (time - last.0) / (left - last.1);
                if left.abs() <= 0.1 * still || !(0.0 < next && next <= h) {
                    break;
                }
                (last, time) = ((time, left), next);
            }
            if time < h {
                (h, stopping) = (time, Some(pair));
            }
            self.try_move(h, None);
        }
        (h, stopping)
    }

    /// Makes the end of the move the present.
    fn accept(&mut self, h: f64, stopping: Option<usize>) {
        self.count_energy(h);
        if h > INSTANT * self.h {
            self.keep_forces(h);
            self.report_friction(h, stopping);
        }
        self.elapsed += h;
        for (node, leash) in self.leashes.iter_mut().enumerate() {
            leash.see(self.end.position[node], self.elapsed);
        }
        for (node, turn) in self.motion.turn.iter().enumerate() {
            self.leashes[node].swing += turn.length() * self.spin_radii[node];
        }
        for pair in &mut self.pairs {
            pair.clearance = pair.next_clearance;
        }
        for tie in &mut self.ties {
            let [a, b] = tie.nodes().map(|node| &self.end_frames[node].at);
            tie.joint.track_angle(a, b);
        }
        let before = self.kinetic_energy();
        std::mem::swap(&mut self.state, &mut self.end);
        if self.failed {
            self.tally.unconverged = true;
            self.runs_away |= !(self.kinetic_energy() - before).le(&(FAILED_GAIN * before + self.most_work()));
        }
        self.survey();
    }

    /// A bound on the work of the smooth forces and the motors in the move that was last tried.
    fn most_work(&self) -> f64 {
        let pushes = self.loads.mass.iter().zip(&self.rates.acceleration).zip(&self.motion.shift);
        let turns = self.rates.torque.iter().zip(&self.motion.turn).map(|(torque, turn)| torque.dot(*turn).abs());
        let motors = self.constraints.iter().filter(|constraint| constraint.kind() == Kind::Motor);
        let driven = motors.map(|motor| (motor.trial.impulse.normal * motor.trial.rate).abs());
        pushes
            .map(|((mass, acceleration), shift)| mass * acceleration.dot(*shift).abs())
            .chain(turns)
            .chain(driven)
            .sum()
    }

    /// Each impulse does work at the mean of the velocities before and after.
    fn count_energy(&mut self, h: f64) {
        let ledger = &mut self.tally.ledger;
        ledger.dissipated += self.motion.dissipated;
        ledger.work += self.loads.work(&self.state, &self.end, &self.motion.turn, h);
        for constraint in self.constraints.iter().filter(|constraint| constraint.active) {
            let trial = &constraint.trial;
            let along = 0.5 * trial.impulse.normal * (constraint.rate + trial.rate);
            match constraint.kind() {
                Kind::Motor => ledger.work += along,
                _ => ledger.dissipated -= along + 0.5 * trial.impulse.friction.dot(constraint.slip + trial.slip),
            }
            self.tally.constrained = true;
        }
    }

    fn keep_forces(&mut self, h: f64) {
        self.pairs.iter_mut().for_each(|pair| pair.held.clear());
        self.ties.iter_mut().for_each(|tie| tie.forces.along = Default::default());
        for constraint in self.constraints.iter().filter(|constraint| constraint.active) {
            let force = constraint.mean_force(h);
            match constraint.source {
                Source::Joint { tie, slot } => self.ties[tie].forces.along[slot] = force.normal,
                Source::Touch { pair, id, .. } if force.normal > 0.0 => self.pairs[pair].held.push((id, force)),
                Source::Touch { .. } => {}
            }
        }
    }

    /// Reports slips that began or ended. One that has just been stopped waits to see whether static friction holds.
    fn report_friction(&mut self, h: f64, stopping: Option<usize>) {
        let (still, creep) = (4.0 * self.still(), 4.0 * INSTANT * self.h * self.largest_acceleration);
        for index in (0..self.pairs.len()).filter(|&index| Some(index) != stopping) {
            let loaded = || self.points_of(index).filter(|point| point.rough && point.trial.impulse.normal > 0.0);
            let (pair, slides) =
                (&self.pairs[index], loaded().any(|point| point.trial.slip.length_squared() > still * still));
            // A pair that was set sliding, or landed so, did not give way.
            let slid_already = loaded().any(|point| point.slip.length() > still + creep);
            let changed = loaded().next().filter(|_| slides != pair.reported_sliding && !(slides && slid_already));
            if let Some(point) = changed {
                let event = Event {
                    kind: if slides { EventKind::Slip } else { EventKind::Stick },
                    time: self.began + self.elapsed + if pair.slid && !slides { h } else { 0.0 },
                    a: pair.ids[0],
                    b: pair.ids[1],
                    point: self.frames[point.nodes[0]].at.position + point.start.arms[0],
                    normal: point.start.normal(),
                    impulse: DVec3::ZERO,
                };
                self.events.push(event);
            }
            self.pairs[index].reported_sliding = slides;
        }
    }
}

impl Constraint {
    /// Its force over the move of `h` seconds that was last tried.
    fn mean_force(&self, h: f64) -> Force {
        Force {
            normal: self.trial.staged_force + self.trial.impulse.normal / h,
            friction: self.trial.impulse.friction / h,
        }
    }
}

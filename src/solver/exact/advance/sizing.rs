//! Chooses how long a move can be and still be stable and accurate.

use smallvec::{SmallVec, smallvec};

use super::Advance;
use crate::constraints::RowKind;
use crate::extremes::Extremes;
use crate::integrate::first_move;
use crate::model::State;
use crate::solver::exact::impact::dead_points;
use crate::solver::exact::island::{Constraint, Members, Source};
use crate::solver::exact::trial::{Request, Trial};
use crate::solver::precision::{DRIFT, INSTANT};

/// A constrained body turns at most this many radians in a move, so that its lever arms stay nearly true.
const LARGEST_TURN: f64 = 0.25;

/// A rod or a rope turns at most this many radians in a move. RK4 then loses 1e-7 of the speed in each.
const LARGEST_SWING: f64 = 0.15;

/// The largest h ω under error control, a little inside where its explicit moves turn unstable.
const CONTROLLED_PHASE: f64 = 2.5;

/// The most moves that a substep is split into for the sake of stability.
const MOST_SPLITS: f64 = 128.0;

/// Contacts that turn are held to this many times the tolerance. At second order, each further digit takes three times
/// the work.
const CONTACT_SLACK: f64 = 50.0;

/// A shift of under this share of the island's size says nothing of the curvature of its path.
const FELT_SHIFT: f64 = 1e-6;

/// They are followed that closely until the island has used its budget divided by this, well short of having to hurry.
const CURVING_DIVISOR: u64 = 6;

/// A move is tried again if contact forces change by this share of the largest acceleration and the prediction used them.
const STALE_FORCES: f64 = 0.05;

/// A contact point on a cylinder moves at most this share of its radius in a move.
const LARGEST_SWERVE: f64 = 0.07;

/// The share of the kinetic energy that a move's first kick may have, which is about the error in its energy.
const KICK_SHARE: f64 = 5e-5;

/// No move is halved below this share of a substep for its kick, or for a solve that failed.
const SHORTEST_SOUND: f64 = 1.0 / 64.0;

/// Nor below this for a rim. The point on a disc that falls nearly flat runs half way round in an instant.
const SHORTEST_SWERVE: f64 = 1e-5;

/// A move spans at most this many of the stretches between the knots of a given motion: about a tenth of a radian of a shake.
const GIVEN_STRETCHES: f64 = 4.0;

/// Whether the integrator follows all that a constraint does: it is solved at each stage, or is a limit with no load.
fn is_followed(constraint: &Constraint) -> bool {
    constraint.is_staged() || (is_limit(constraint) && constraint.force.normal == 0.0)
}

fn is_limit(constraint: &Constraint) -> bool {
    constraint.kind() == RowKind::Stop && constraint.pair().is_none()
}

impl Advance<'_> {
    /// Tries the longest move that is stable and within the tolerance, of those that `left` divides into. Returns its
    /// length, and about how many such moves make two substeps. Its error is over 1 only if the work has run out.
    pub(super) fn try_accurate_move(&mut self, left: f64) -> (f64, u64) {
        if self.stays_at_rest(left) {
            return (left, 1);
        }
        // The integrator does not see the error in contacts, in motors or in the work of applied forces.
        let mut stable = self.longest_stable_move(|constraint| constraint.force.normal);
        stable = stable.smaller(self.longest_given_move());
        let loads = &self.island.members.loads;
        let is_seen = !self.island.is_live
            && self.island.active().all(is_followed)
            && !(loads.does_work() && loads.has_general_laws());
        let unseen = left.smaller(self.island.h).smaller(self.pace.curving);
        let mut most = dead_points::longest_move(self.island).smaller(if is_seen { left } else { unseen });
        let mut checked = false;
        let (mut h, longest) = loop {
            let (accurate, scheme) = self.pace.pacer.propose(most.smaller(stable));
            let h = first_move(left, most.smaller(stable).smaller(accurate));
            self.pace.scheme = scheme;
            let request = Request { system: self.system, h, held_sliding: false, scheme, is_on_trial: true };
            self.trial.take(self.island, self.problem, request);
            if self.pace.pacer.accepts(h, scheme, self.trial.error) {
                if h > unseen && most > unseen && self.presses_a_limit() {
                    most = unseen;
                    continue;
                }
                let now = self.longest_stable_move(|constraint| constraint.trial.staged_force);
                if h <= 1.25 * now || std::mem::replace(&mut checked, true) {
                    break (h, stable.smaller(accurate));
                }
                stable = now.smaller(self.longest_given_move());
            } else if self.island.meter.is_spent() || self.pace.pacer.is_stuck(left) {
                return (h, 1);
            }
        };
        self.pace.curving = self.longest_curving_move(h);
        if h > 1.5 * self.pace.curving {
            h = first_move(left, self.pace.curving);
            self.try_move(h, false);
        }
        if h > INSTANT * self.island.h && Trial::carries(self.island) && self.forces_changed(h) {
            for constraint in self.island.constraints.iter_mut().filter(|constraint| constraint.active) {
                constraint.force = constraint.mean_force(h);
            }
            self.try_move(h, false);
        }
        self.trial.error = 0.0;
        (h, (2.0 * self.island.h / longest).ceil().larger(1.0) as u64)
    }

    /// The longest move that follows what is driven. A named method keeps its substeps.
    fn longest_given_move(&self) -> f64 {
        let (model, members) = (self.system.model, &self.island.members);
        let drives = members
            .driven
            .iter()
            .filter_map(|&id| model.drive(id))
            .filter(|_| model.settings.error_control().is_some());
        let stretch = drives.map(|drive| drive.stretch_at(members.time())).fold(f64::INFINITY, f64::smaller);
        (GIVEN_STRETCHES * stretch).larger(SHORTEST_SWERVE * self.island.h)
    }

    /// Whether the force of a pair that bore a load falls to nothing within the move that was last tried.
    ///
    /// A force that goes steadily from N₀ to N₁ gives the kicks (2 N₀ + N₁) h / 6 and (N₀ + 2 N₁) h / 6. So N₁ is
    /// positive just if the first kick is less than two thirds of both.
    fn lets_go(&self) -> bool {
        let pairs = self.island.constraints.chunk_by(|one, next| one.pair() == next.pair());
        pairs.filter_map(|points| Some((&self.island.pairs[points[0].pair()?], points))).any(|(pair, points)| {
            let sum = |part: fn(&Constraint) -> f64| points.iter().filter(|point| point.active).map(part).sum::<f64>();
            pair.may_be_loaded(self.island.members.elapsed == 0.0)
                && points.iter().any(|point| point.active)
                && 3.0 * sum(|point| point.trial.first_normal) >= 2.0 * sum(|point| point.trial.impulse.normal)
        })
    }

    /// Whether the move of `h` seconds that was last tried is too long for the live or driven things that act by kicks.
    fn misses_a_change(&self, h: f64) -> bool {
        self.island.is_live
            && self.system.model.settings.error_control().is_some()
            && !self.island.is_hurried()
            && h > SHORTEST_SOUND * self.island.h.smaller(self.longest_given_move())
            && (self.trial.is_coarse || self.lets_go())
    }

    /// Whether a joint's limit had to push in the move that was last tried.
    fn presses_a_limit(&self) -> bool {
        self.island.active().any(|each| is_limit(each) && each.trial.impulse.normal > 0.0)
    }

    /// Whether the island is at rest under steady forces, and a move of `h` seconds leaves it so. That has no error.
    fn stays_at_rest(&mut self, h: f64) -> bool {
        let (members, size) = (&self.island.members, self.island.precision.size);
        let is_still = |state: &State, still: f64| {
            state.velocity.iter().all(|velocity| velocity.length() <= still)
                && state.angular_velocity.iter().all(|omega| omega.length() * size <= still)
        };
        if !self.island.is_live && self.island.has_light_joint() {
            let (system, scheme) = (self.system, self.pace.scheme);
            let request = Request { system, h, held_sliding: false, scheme, is_on_trial: false };
            return is_still(&members.state, self.island.precision.still)
                && self.trial.rest(self.island, self.problem, request);
        }
        let is_steady = !members.loads.varies() && !self.island.is_live;
        let is_long = h > self.island.h && self.system.model.settings.error_control().is_some();
        if !(is_steady && is_long && !self.is_smooth() && is_still(&members.state, self.island.still())) {
            return false;
        }
        self.try_move(h, false);
        !self.trial.failed && self.trial.error <= 1.0 && is_still(&self.trial.end, self.island.still())
    }

    /// The longest move that follows the turning of the loaded contacts, judging by one of `h` seconds.
    ///
    /// A contact acts by two kicks, which is the trapezium rule. If its normal or its lever arm turns by ρ in a move,
    /// that is out by about ρ² / 12. On a path of curvature κ = ρ / Δx, an acceleration a adds a κ h² / 12, even from rest.
    /// The same bound times the moment when something leaves a curved surface.
    fn longest_curving_move(&self, h: f64) -> f64 {
        let (meter, members) = (&self.island.meter, &self.island.members);
        let tolerance = self.system.model.settings.error_control();
        let Some(tolerance) =
            tolerance.filter(|_| !self.island.is_hurried() && meter.used() < meter.limit / CURVING_DIVISOR)
        else {
            return f64::INFINITY;
        };
        let mut squared = 0f64;
        let is_loaded =
            |point: &&Constraint| point.pair().is_some() && point.force.normal + point.trial.impulse.normal > 0.0;
        let holds_a_speed = |row: &Constraint| row.kind().holds_rate() && !row.start.row.is_angular();
        for point in self.island.active().filter(|point| is_loaded(point) || holds_a_speed(point)) {
            let (start, end) = (&point.start, &point.trial.end);
            let mut turn = start.normal().distance(end.normal());
            for side in
                (0..2).filter(|&side| point.pair().is_some() && point.nodes[side] < members.loads.inertias.len())
            {
                turn = turn.larger(start.arms[side].distance(end.arms[side]) / start.arms[side].length());
            }
            if point.nodes[1] > members.world() {
                turn = turn.larger(members.frames[point.nodes[1]].at.angular_velocity.length() * h);
            }
            let shifts = point.nodes.iter().filter_map(|&node| self.trial.motion.shift.get(node));
            let shift = shifts.map(|shift| shift.length()).sum::<f64>().larger(FELT_SHIFT * self.island.precision.size);
            squared = squared.larger(turn * (turn + members.largest_acceleration * h * h / shift));
        }
        h * (12.0 * CONTACT_SLACK * tolerance / squared).sqrt().larger(SHORTEST_SOUND)
    }

    /// The longest move that stays stable, given each constraint's force.
    ///
    /// A force F at an arm r twists its body back by F r for each radian, and a line of length l pulls an end sideways
    /// by F / l for each metre. So a loaded joint makes things vibrate at ω² ≈ Σ |F| (r / I + 2 / m l), and a move must
    /// have h ω ≤ 1. Where error control sees every force, it finds that limit itself. The bound then only spares it
    /// trials, and leaves out the first term, which is far too large for a thin body. It leaves out light parts too, whose
    /// vibration an implicit move can pass over.
    fn longest_stable_move(&self, force: fn(&Constraint) -> f64) -> f64 {
        if self.island.active().next().is_none() {
            return f64::INFINITY;
        }
        let is_controlled =
            self.system.model.settings.error_control().is_some() && self.island.active().all(is_followed);
        self.bound_on_moves(force, is_controlled)
    }

    /// The longest move for the kernel, whose error control sees every joint, but not the work of applied forces.
    pub(super) fn longest_swinging_move(&self) -> f64 {
        let loads = &self.island.members.loads;
        let seen = if loads.does_work() && loads.has_general_laws() { self.island.h } else { f64::INFINITY };
        self.bound_on_moves(|constraint| constraint.force.normal, true).smaller(seen)
    }

    /// The longest move in which no body turns too far, at its present ω.
    pub(super) fn longest_turning_move(&self) -> f64 {
        let spins = self.island.members.state.angular_velocity.iter().map(|omega| omega.length_squared());
        (LARGEST_TURN / spins.fold(0.0, f64::larger).sqrt()).larger(self.island.h / MOST_SPLITS)
    }

    /// See [`Self::longest_stable_move`].
    fn bound_on_moves(&self, force: fn(&Constraint) -> f64, is_controlled: bool) -> f64 {
        let Members { frames, state, .. } = &self.island.members;
        let phase = if is_controlled { CONTROLLED_PHASE } else { 1.0 };
        let (mut squared, mut swing): (SmallVec<[f64; 128]>, _) = (smallvec![0.0; frames.len()], 0f64);
        for constraint in self.island.active().filter(|each| each.is_staged() && !each.start.row.is_angular()) {
            let Source::Joint { joint, .. } = constraint.source else { continue };
            let joint = &self.island.joints[joint].joint;
            let inverse_length = if joint.length > 0.0 { 1.0 / joint.length } else { 0.0 };
            for (end, &node) in joint.ends.iter().zip(&constraint.nodes) {
                let turning =
                    if is_controlled { 0.0 } else { end.anchor.length() * frames[node].largest_inverse_moment };
                let pulling = if is_controlled && self.island.is_light(node) || self.island.is_pinned(node) {
                    0.0
                } else {
                    2.0 * frames[node].inverse_mass() * inverse_length
                };
                squared[node] += force(constraint).abs() * (turning + pulling);
            }
            swing = swing.larger(constraint.start.row.curvature.abs() * inverse_length);
        }
        let driven =
            self.island.active().flat_map(|each| &each.nodes).filter(|&&node| node > self.island.members.world());
        let spins = state
            .angular_velocity
            .iter()
            .chain(driven.map(|&node| &frames[node].at.angular_velocity))
            .map(|omega| omega.length_squared() / (LARGEST_TURN * LARGEST_TURN));
        let fastest = squared
            .into_iter()
            .map(|squared| squared / (phase * phase))
            .chain(spins)
            .fold(swing / (LARGEST_SWING * LARGEST_SWING), f64::larger)
            .sqrt();
        (1.0 / fastest).larger(self.island.h / MOST_SPLITS)
    }

    /// Halves a move until its solves converge and it follows the contacts closely.
    pub(super) fn shorten_until_sound(&mut self, mut h: f64) -> f64 {
        while !self.island.meter.is_spent() {
            let is_unsound = self.trial.failed || self.kicks_too_hard(h);
            let swerves = self.swerves();
            if !(self.misses_a_change(h)
                || is_unsound && h > SHORTEST_SOUND * self.island.h
                || swerves && h > SHORTEST_SWERVE * self.island.h)
            {
                self.trial.failed |= swerves;
                break;
            }
            h *= 0.5;
            self.pace.sound = Some(h);
            self.try_move(h, false);
        }
        h
    }

    /// A move's error in energy is about that of its first kick. Beyond what the smooth forces call for, that kick is
    /// centripetal, and a shorter move makes it smaller. With joints it also balances their forces, and says nothing.
    fn kicks_too_hard(&self, h: f64) -> bool {
        if !self.island.joints.is_empty() || self.island.is_hurried() {
            return false;
        }
        let mass: f64 = self.island.members.loads.mass.iter().sum();
        let pushing = mass * self.island.members.largest_acceleration * self.island.members.largest_acceleration;
        let each = self.island.members.loads.inertias.iter().zip(&self.island.members.rates.torque);
        let turning: f64 = each.map(|(inertia, torque)| inertia.largest_inverse * torque.length_squared()).sum();
        let slack = mass * (DRIFT * self.island.precision.touch / self.island.h).powi(2);
        let allowed = (pushing + turning) * h * h + slack;
        self.trial.kick_energy > allowed
            && self.trial.kick_energy > allowed + KICK_SHARE * self.island.members.kinetic_energy()
    }

    /// Whether a loaded point runs far round a rim, as on a wobbling coin.
    fn swerves(&self) -> bool {
        let loaded = self.island.constraints.iter().filter(|point| point.active && point.trial.impulse.normal > 0.0);
        loaded.filter_map(|point| Some((point, &self.island.pairs[point.pair()?]))).any(|(point, pair)| {
            (0..2).any(|side| {
                let run = point.trial.end.arms[side] - point.start.arms[side];
                point.nodes[side] != self.island.members.world()
                    && pair.sides[side].convex.rim_radius().is_some_and(|radius| run.length() > LARGEST_SWERVE * radius)
            })
        })
    }

    fn forces_changed(&self, h: f64) -> bool {
        self.island.constraints.iter().filter(|constraint| constraint.active && !constraint.is_staged()).any(
            |constraint| {
                let (old, new) = (constraint.force, constraint.mean_force(h));
                let mobility = constraint.mobility(&self.island.members.frames);
                ((new.normal - old.normal).abs() + new.friction.distance(old.friction)) * mobility
                    > STALE_FORCES * self.island.members.largest_acceleration
            },
        )
    }
}

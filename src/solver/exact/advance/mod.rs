//! Shortens a move until it ends at the first event, and then takes it.
//!
//! The events are a gap closing, a support ending at an edge, a slip ending, static friction giving way, and a
//! spring that acts one way starting or ceasing to.

mod accept;
mod beads;
mod sizing;
mod slips;
mod swing;

pub use swing::Swing;

use super::impact::{self, Impact};
use super::island::{Island, Source};
use super::problem::Problem;
use super::record::Record;
use super::search::{Hit, Path, Search, Watch};
use super::trial::{Request, Trial};
use crate::extremes::Extremes;
use crate::integrate::auto::{Pacer, Scheme};
use crate::laws::System;
use crate::solver::precision::SHORTEST_FLIGHT;
use crate::solver::span::is_hopeless;

/// After a move was halved, each may be this many times as long as the last.
const SOUND_GROWTH: f64 = 1.25;

/// The most that the work of a move is divided by while something is in contact.
const LARGEST_DISCOUNT: u64 = 8;

/// Elastic impacts lose no speed, so a series of them ends, though it may take thousands as when two blocks count π.
/// Among up to this many things, the work that leads up to each is divided by this.
const ELASTIC: (usize, u64) = (3, 64);

/// Changes of friction and of support are timed up to this often in a substep, and this many more for each pair. Each
/// costs several tries of a move.
const TIMED_CHANGES: (u32, u32) = (12, 1);

/// The most work that one move counts for, in judging whether a motion is too fast to follow. One with
/// hundreds of joints is dear however slowly they swing.
const DEAREST_MOVE: u64 = 100_000;

/// A move is shortened for an event at most this often. Each shorter move may show an earlier one.
const MOST_SEARCHES: u32 = 12;

/// What one move passes on to the next.
pub struct Pace {
    pacer: Pacer,
    /// See [`super::Budget::waives`].
    waives: bool,
    /// That of the move that is being tried.
    scheme: Scheme,
    /// The longest move that follows the turning of the contacts.
    curving: f64,
    /// The longest move worth trying, after one had to be halved.
    sound: Option<f64>,
    /// How many more changes of friction and of support may be timed in this substep.
    changes_left: u32,
    /// The nodes of a pair whose slip the last move was meant to end.
    stopping: Option<[usize; 2]>,
    /// Whether a move whose solves fell short has added energy.
    runs_away: bool,
    /// General moves to take before the kernel is tried again, and how many it will be after it next gives way.
    swing_wait: u32,
    swing_patience: u32,
}

impl Pace {
    pub fn new(island: &Island, waives: bool) -> Self {
        Self {
            pacer: Pacer::new(&island.members.loads),
            waives,
            scheme: Scheme::Explicit,
            curving: f64::INFINITY,
            sound: None,
            changes_left: 0,
            stopping: None,
            runs_away: false,
            swing_wait: 0,
            swing_patience: 1,
        }
    }
}

/// An island on its way through a step.
pub struct Advance<'a> {
    pub system: System<'a>,
    pub island: &'a mut Island,
    pub problem: &'a mut Problem,
    pub trial: &'a mut Trial,
    pub swing: &'a mut Swing,
    pub paths: &'a mut Vec<Path>,
    pub record: &'a mut Record,
    pub pace: Pace,
}

impl Advance<'_> {
    /// Goes on for `left` seconds, and says whether it got through within the budget.
    pub fn run(&mut self, mut left: f64) -> bool {
        let (whole, mut next_substep, mut hardest, mut smooth_work) = (left, left, 0f64, 0);
        let (mut used_at_impact, mut left_at_impact) = (self.island.meter.used(), left);
        while !(self.island.meter.is_spent() || self.pace.runs_away || self.system.model.live.has_failed()) {
            if left <= 0.0 {
                return true;
            }
            if self.system.model.settings.error_control().is_some() && is_hopeless(smooth_work, 1.0 - left / whole) {
                self.record.is_too_fast = true;
                return false;
            }
            if left <= next_substep {
                self.pace.changes_left = TIMED_CHANGES.0 + TIMED_CHANGES.1 * self.island.pairs.len() as u32;
                (next_substep, hardest) = (left - self.island.h, 0.0);
                self.island.pairs.iter_mut().for_each(|pair| pair.strikes = 0);
            }
            Impact { island: self.island, problem: self.problem, record: self.record }.look_for_dead_points();
            let Some(struck) = impact::hardest_approach(self.island) else {
                if let Some((taken, work)) = self.swing(left) {
                    (left, smooth_work) = (left - taken, smooth_work + work);
                    continue;
                }
                let (before, is_smooth) = (self.island.meter.total(), self.is_smooth());
                left -= self.move_to_next_event(left);
                smooth_work += if is_smooth { (self.island.meter.total() - before).min(DEAREST_MOVE) } else { 0 };
                continue;
            };
            let is_elastic = self.island.constraints[struck]
                .pair()
                .is_some_and(|pair| self.island.pairs[pair].surface.restitution == 1.0);
            let has_moved = std::mem::replace(&mut left_at_impact, left) > left;
            let divisor =
                if is_elastic && has_moved && self.island.members.world() <= ELASTIC.0 { ELASTIC.1 } else { 1 };
            self.island.meter.rebate(&mut used_at_impact, divisor);
            hardest = hardest.larger(-self.island.constraints[struck].rate);
            Impact { island: self.island, problem: self.problem, record: self.record }.resolve(
                self.system,
                struck,
                hardest,
            );
        }
        false
    }

    /// Whether nothing is in contact.
    fn is_smooth(&self) -> bool {
        self.island.active().all(|constraint| constraint.pair().is_none())
    }

    fn try_move(&mut self, h: f64, held_sliding: bool) {
        let request = Request { system: self.system, h, held_sliding, scheme: self.pace.scheme, is_on_trial: false };
        self.trial.take(self.island, self.problem, request);
    }

    /// A search along the move of `span` seconds that was last tried.
    fn search(&mut self, span: f64) -> Search<'_> {
        Search {
            system: self.system,
            island: self.island,
            trial: self.trial,
            span,
            paths: self.paths,
            changes_left: &mut self.pace.changes_left,
        }
    }

    /// Moves for `left` seconds or until the next event, and returns the time taken.
    fn move_to_next_event(&mut self, left: f64) -> f64 {
        let is_smooth = self.is_smooth();
        let is_linked = !self.island.joints.is_empty() || self.island.members.loads.varies() || self.island.is_live;
        let most = if !self.pace.waives {
            1
        } else if is_smooth {
            u64::MAX
        } else if is_linked {
            LARGEST_DISCOUNT
        } else {
            1
        };
        self.island.meter.discount(1, most);
        let left = self.island.members.loads.time_before_crossing(self.system.model, &self.island.members.state, left);
        let (mut h, splits) = self.try_accurate_move(self.pace.sound.map_or(left, |sound| left.smaller(sound)));
        // Moves that are short because their solves fail are not the price of the scene.
        let discount = if self.trial.failed || self.pace.sound.is_some_and(|sound| sound < 2.0 * h) {
            1
        } else if is_smooth && is_linked {
            most
        } else {
            splits.min(most)
        };
        self.island.meter.discount(discount, 1);
        if self.island.meter.is_spent() || self.trial.error > 1.0 {
            (self.pace.runs_away, self.record.is_too_fast) =
                (true, self.island.meter.used() <= self.island.meter.limit);
            return 0.0;
        }
        h = self.shorten_until_sound(h);
        let mut stopping = None;
        if self.pace.changes_left > 0 && !self.island.is_hurried() {
            h = self.wait_for_breakaway(h);
            (h, stopping) = self.wait_for_stop(h);
            (h, stopping) = self.wait_for_beads(h).unwrap_or((h, stopping));
        }
        for _ in 0..MOST_SEARCHES {
            let found = self.search(h).first_event();
            self.island.meter.discount(if found.is_some() { 1 } else { discount }, 1);
            let Some(hit) = found else { break };
            if hit.rebound && hit.share * h < 0.5 * SHORTEST_FLIGHT * self.island.h && self.settle(&hit) {
                self.try_move(h, false);
            } else {
                (h, stopping) = (self.land(&hit, h), None);
            }
            let sound = self.shorten_until_sound(h);
            (h, stopping) = (sound, stopping.filter(|_| sound == h));
            self.island
                .pairs
                .iter_mut()
                .for_each(|pair| (pair.fresh, pair.next_clearance.0) = (false, f64::NEG_INFINITY));
            if self.island.meter.is_spent() {
                break;
            }
        }
        if self.system.model.live.has_failed() {
            return 0.0;
        }
        self.island.meter.discount(1, discount);
        self.accept(h, stopping);
        self.pace.stopping = stopping;
        self.island.meter.discount(discount, 1);
        self.pace.sound = self.pace.sound.map(|sound| sound * SOUND_GROWTH);
        h
    }

    /// Counts a bounce too short to follow as lasting contact. Says whether that changed anything.
    fn settle(&mut self, hit: &Hit) -> bool {
        let mut changed = false;
        for constraint in
            self.island.constraints.iter_mut().filter(|constraint| !constraint.active && constraint.rate > 0.0)
        {
            constraint.active = match (constraint.source, hit.watch) {
                (Source::Contact { pair, .. }, Some(Watch::Point { pair: watched, .. })) => pair == watched,
                (Source::Joint { joint, .. }, Some(Watch::Stop { joint: watched, .. })) => joint == watched,
                _ => false,
            };
            changed |= constraint.active;
        }
        changed
    }

    /// Tries the move up to a hit, and closes in on it by Newton's method, since the path only estimates the move.
    fn land(&mut self, hit: &Hit, longest: f64) -> f64 {
        let mut h = hit.share * longest;
        self.try_move(h, false);
        for watch in hit.watch.iter().cycle().take(4) {
            let (gap, rate) = self.search(h).read_at_end(watch);
            let better = h - (gap - hit.floor) / rate;
            if (gap - hit.floor).abs() <= 0.25 * self.island.precision.touch
                || !(rate < 0.0 && 0.0 < better && better < longest)
            {
                break;
            }
            h = better;
            self.try_move(h, false);
        }
        h
    }
}

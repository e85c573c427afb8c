//! One watched step.

use super::guards::Guards;
use super::judge::GOLDEN_SHARE;
use super::settle::Settled;
use super::underway::Underway;
use super::watched::{Sample, Watch};
use crate::extremes::Extremes;
use crate::model::Id;
use crate::scene::Result;
use crate::solver::{Bookmark, Event, Shortcut};
use crate::world::World;

/// A guard is taken not to have crossed and come back if it stayed this many times further from doing so than it
/// changed, or than it could have at the fastest rate since the last step in panels. Only panels see a fast swing whose
/// ends happen to be alike.
const SAFE_CLEARANCE: f64 = 2.0;

/// The kind and the sides of each notice that a moment waits for, in an order that does not depend on their times.
fn awaited_notices(watch: &Watch, events: &[Event]) -> Vec<(u8, Id, Id)> {
    let awaited = events.iter().filter(|event| event.kind.is_notice() && watch.concerns(event));
    let mut list: Vec<_> = awaited.map(|event| (event.kind as u8, event.a, event.b)).collect();
    list.sort_unstable();
    list
}

impl World {
    /// Advances by `dt` seconds, to the time `end`, unless a moment stops the run first. After an error the world is as
    /// it was.
    pub(in crate::world) fn step_watching(&mut self, dt: f64, end: f64) -> Result<()> {
        let (mut bookmarks, progress) = (self.watching.bookmarks.take().unwrap_or_default(), self.progress.clone());
        let mut step = Underway { start: self.time(), end, ..Underway::default() };
        if self.watching.revision != self.solver.revision {
            self.watching.rates.clear();
        }
        self.solver.begin_pieces();
        self.solver.bookmark(&self.model, &mut bookmarks[0]);
        let outcome = self.take_watched_step(&mut step, dt, &mut bookmarks);
        if outcome.is_ok() {
            if step.was_coarse {
                self.solver.note(Shortcut::CoarseTiming);
            }
            step.moments.sort_by(|one, other| one.time.total_cmp(&other.time));
            self.solver.end_pieces(&mut self.model, &bookmarks[0], (&step.events, step.moments), step.work);
        } else {
            step.before_changes.into_iter().for_each(|contents| self.put_back(*contents));
            self.solver.return_to(&mut self.model, &bookmarks[0]);
            self.progress = progress;
        }
        if step.changes > 0 || outcome.is_err() {
            self.watching.rates.clear();
        }
        (self.watching.bookmarks, self.watching.revision) = (Some(bookmarks), self.solver.revision);
        outcome
    }

    fn take_watched_step(
        &mut self,
        step: &mut Underway,
        dt: f64,
        [first, second, panel]: &mut [Bookmark; 3],
    ) -> Result<()> {
        let settled = self.settle(step, None, &[])?;
        if self.progress.stopped || dt <= 0.0 {
            return Ok(());
        }
        let (changes, events, time) = (step.changes, step.events.len(), self.time());
        if changes > 0 {
            self.solver.bookmark(&self.model, second);
        }
        let start = if changes == 0 { &*first } else { &*second };
        let is_unknown = !settled.guards.list.is_empty() && (changes > 0 || self.watching.rates.is_empty());
        let must_scout =
            is_unknown || settled.watch.tallies.iter().any(|tally| tally.kind.runs()) || settled.awaited <= step.end;
        if !must_scout {
            if self.take_piece(step, dt, step.end).is_ok() && self.was_quiet(&settled, step, time) {
                return self.settle_late(step, &settled.watch, events, [false; 2]);
            }
            self.solver.return_to(&mut self.model, start);
            step.events.truncate(events);
        }
        self.scout(step, panel)?;
        if step.changes > changes {
            return Ok(());
        }
        // Looking changes nothing: the world takes the step that it would have taken.
        let saw_any =
            step.events[events..].iter().any(|event| !event.kind.is_notice() && settled.watch.concerns(event));
        let scouted = step.events.split_off(events);
        let notices = awaited_notices(&settled.watch, &scouted);
        if !notices.is_empty() {
            self.solver.bookmark(&self.model, panel);
        }
        self.solver.return_to(&mut self.model, start);
        self.take_piece(step, dt, step.end)?;
        // Pieces take a crowd along a slightly other path. If something enters on that one alone, it would be counted again.
        if !notices.is_empty() && notices != awaited_notices(&settled.watch, &step.events[events..]) {
            self.solver.return_to(&mut self.model, panel);
            step.events.splice(events.., scouted);
            return Ok(());
        }
        self.settle_late(step, &settled.watch, events, [!saw_any, notices.is_empty()])
    }

    /// Whether an event has to be timed.
    pub(super) fn is_concerned(&self, watch: &Watch, event: &Event) -> bool {
        watch.concerns(event) || (watch.is_sticky && self.sticks_at_once(event))
    }

    /// Settles for what no panel has timed, among the events from this place on: those that stick, and perhaps `all`
    /// of those that are not notices, and all that are.
    fn settle_late(&mut self, step: &mut Underway, watch: &Watch, from: usize, all: [bool; 2]) -> Result<()> {
        let is_due = |event: &&Event| {
            (all[usize::from(event.kind.is_notice())] && watch.concerns(event))
                || (watch.is_sticky && self.sticks(event))
        };
        let unseen: Vec<_> = step.events[from..].iter().filter(is_due).copied().collect();
        if unseen.is_empty() { Ok(()) } else { self.settle(step, None, &unseen).map(drop) }
    }

    /// Whether it is plain from its two ends that nothing happened in the step that began at `time`.
    fn was_quiet(&mut self, Settled { watch, guards, sample, .. }: &Settled, step: &Underway, time: f64) -> bool {
        let is_clear = guards.list.is_empty() || self.kept_clear(watch, guards, sample, time);
        is_clear && !step.events.iter().any(|event| self.is_concerned(watch, event))
    }

    fn kept_clear(&mut self, watch: &Watch, guards: &Guards, first: &Sample, time: f64) -> bool {
        let (last, dt) = (guards.read(watch, &self.sample(watch, false)), self.time() - time);
        let inner = guards.read_at(watch, first, time + GOLDEN_SHARE * dt);
        let rates = &mut self.watching.rates;
        rates.resize(last.len(), f64::INFINITY);
        let mut is_clear = true;
        for (((guard, last), inner), rate) in guards.list.iter().zip(last).zip(inner).zip(rates) {
            let inner = if guard.is_timed { inner } else { last };
            let change = (last - guard.value).abs().larger((inner - guard.value).abs()).larger(0.0);
            let clearance = [guard.value, inner, last]
                .map(|value| guard.clearance(value))
                .into_iter()
                .fold(f64::INFINITY, f64::smaller);
            is_clear &= !guard.has_crossed(last) && clearance >= SAFE_CLEARANCE * change.larger(*rate * dt);
            *rate = rate.larger(change / dt);
        }
        is_clear
    }
}

//! A step that its caller takes in pieces, any of which it may take back.

use super::Solver;
use super::checkpoint::Checkpoint;
use super::report::{Event, Ledger, MomentEvent, Shortcut, Stats, StepError};
use crate::model::Model;

/// A place in a step that can be returned to, as long as the model has the same things and formulas.
#[derive(Default)]
pub struct Bookmark {
    checkpoint: Checkpoint,
    totals: (Ledger, Stats, u64, Stats),
}

impl Solver {
    pub(crate) fn begin_pieces(&mut self) {
        self.pieces = Stats::default();
    }

    pub(crate) fn bookmark(&self, model: &Model, bookmark: &mut Bookmark) {
        bookmark.checkpoint.keep(self, model);
        bookmark.totals = (self.ledger, self.stats, self.effort, self.pieces);
    }

    pub(crate) fn return_to(&mut self, model: &mut Model, bookmark: &Bookmark) {
        let events = std::mem::take(&mut self.events);
        let restored = bookmark.checkpoint.restore(self.blank(), model);
        debug_assert!(restored.is_some(), "the model has the same things");
        *self = Self { events, ..restored.unwrap_or_else(|| self.blank()) };
        (self.ledger, self.stats, self.effort, self.pieces) = bookmark.totals;
    }

    /// Advances by `dt` seconds to the time `end`, and adds what happens to `events`. After an error the model and the
    /// caches may hold anything, until they return to a bookmark.
    pub(crate) fn take_piece(
        &mut self,
        model: &mut Model,
        dt: f64,
        end: f64,
        events: &mut Vec<Event>,
    ) -> Result<(), StepError> {
        std::mem::swap(&mut self.events, &mut self.piece_events);
        self.sensing.is_piece = true;
        let outcome = self.try_step(model, dt, end);
        self.sensing.is_piece = false;
        std::mem::swap(&mut self.events, &mut self.piece_events);
        let taken = self.piece_events.take();
        events.extend(taken.events);
        self.pieces.impacts += self.stats.impacts;
        for (sum, count) in self.pieces.shortcuts.iter_mut().zip(self.stats.shortcuts) {
            *sum = count.max(*sum);
        }
        outcome
    }

    /// Notes a shortcut that the caller took between the pieces.
    pub(crate) fn note(&mut self, shortcut: Shortcut) {
        self.pieces.note(shortcut);
    }

    /// Must follow a change in the values that the model's switches are held at.
    pub(crate) fn notice_flip(&mut self, model: &mut Model) {
        self.revision += 1;
        self.follow_jump(model);
    }

    /// Makes the pieces since `start` count as one step, with these events and this effort.
    pub(crate) fn end_pieces(
        &mut self,
        model: &mut Model,
        start: &Bookmark,
        (events, moments): (&[Event], Vec<MomentEvent>),
        effort: f64,
    ) {
        start.checkpoint.make_previous(&mut model.movers);
        events.iter().for_each(|event| self.events.push(event));
        moments.into_iter().for_each(|moment| self.events.push_moment(moment));
        (self.stats.impacts, self.stats.shortcuts) = (self.pieces.impacts, self.pieces.shortcuts);
        (self.effort, self.undo.is_outdated) = (effort as u64, true);
    }
}

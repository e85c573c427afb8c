//! A step that is under way, in pieces.

use std::collections::BTreeMap;

use super::watched::{Sample, Watch};
use crate::extremes::Extremes;
use crate::model::NONE;
use crate::observe::{Input, Scales};
use crate::scene::Result;
use crate::solver::{Event, MomentEvent};
use crate::world::World;

/// Two times are one instant within this share of the timestep.
const INSTANT: f64 = 1e-12;

/// A switch that flips to and fro, and the two values that it flips between.
#[derive(Clone, Copy, Default)]
pub struct Chatter {
    /// When it last flipped, and how often it has done so in quick succession.
    pub last: f64,
    pub flips: u32,
    pub range: [f64; 2],
    pub is_sliding: bool,
}

#[derive(Default)]
pub struct Underway {
    /// The times that it began at and is to end at.
    pub start: f64,
    pub end: f64,
    /// What has happened so far, for the log.
    pub events: Vec<Event>,
    pub moments: Vec<MomentEvent>,
    /// The world before the first action or flip, if there has been one.
    pub before_changes: Option<Box<World>>,
    /// How many actions and flips there have been.
    pub changes: u32,
    /// How often moments that have actions have come, counting those of one instant once.
    pub comings: usize,
    /// By the place of its guard.
    pub chatter: BTreeMap<usize, Chatter>,
    /// All the work so far, with that of the pieces that were taken back.
    pub work: f64,
    /// Whether that work ran out, so that some of the step was not timed exactly.
    pub was_coarse: bool,
}

impl World {
    /// The shortest time that is told from none, in seconds.
    pub(super) fn instant(&self) -> f64 {
        (INSTANT * self.model.settings.timestep).larger(8.0 * f64::EPSILON * self.time())
    }

    /// Advances by `dt` seconds, which ends at the time `goal` but for rounding.
    pub(super) fn take_piece(&mut self, step: &mut Underway, dt: f64, goal: f64) -> Result<()> {
        let (time, taken) = (step.start, self.solver.take_piece(&mut self.model, dt, goal, &mut step.events));
        let looking = self.watching.watch.as_ref().map_or(0.0, |watch| watch.work);
        step.work += self.step_work() + self.solver.effort() as f64 + looking;
        taken.map_err(|failure| self.explain(failure, time))
    }

    /// To be called before an action or a flip.
    pub(super) fn prepare_for_change(&self, step: &mut Underway) {
        step.changes += 1;
        step.before_changes.get_or_insert_with(|| Box::new(self.contents()));
    }

    /// Reads the followed inputs, or all of them.
    pub(super) fn sample(&self, watch: &Watch, is_whole: bool) -> Sample {
        let read = |(place, input): (usize, &Input)| match *input {
            Input::Tally(tally, axis) => {
                let tally = &watch.tallies[tally];
                self.progress.notes.get(&tally.key).map_or(f64::NAN, |notes| notes.value(tally.kind, axis.into()))
            }
            Input::HasCome(moment) => (self.progress.count(&self.stated.script.key(moment)) > 0).into(),
            Input::Count(moment) => self.progress.count(&self.stated.script.key(moment)).into(),
            _ if is_whole || place < watch.followed => self.gauge().read(input),
            _ => f64::NAN,
        };
        watch.inputs.iter().enumerate().map(read).collect()
    }

    /// The movers that are watched: those that are named or linked by what is, or all of them if totals are.
    pub(super) fn watched_movers(&self, watch: &Watch) -> Vec<usize> {
        let movers = &self.model.movers;
        if watch.inputs[..watch.followed].iter().any(|input| matches!(input, Input::Total(..))) {
            return (0..movers.len()).collect();
        }
        let struck = watch
            .inputs
            .iter()
            .filter_map(|input| if let Input::Happens(_, a, b) = *input { Some([Some(a), b]) } else { None });
        let ids = watch.things.iter().copied().chain(struck.flatten().flatten());
        let linked = |id| self.gauge().ends(id)?.iter().find(|end| end.mover != NONE).map(|end| end.mover as usize);
        ids.filter_map(|id| movers.index_of(id).or_else(|| linked(id))).collect()
    }

    pub(super) fn scales(&self, watch: &Watch) -> Scales {
        Scales::of(&self.model, self.watched_movers(watch).into_iter())
    }
}

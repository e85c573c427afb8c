//! Goes through a step in panels, and settles at the end of each.

use super::judge::{Grain, Panel, Verdict};
use super::settle::{Before, Settled};
use super::underway::Underway;
use super::watched::Sample;
use crate::extremes::Extremes;
use crate::observe::NODES;
use crate::scene::Result;
use crate::solver::Bookmark;
use crate::world::World;

/// After this many panels in a step, or this much work, about a second's, the rest is taken in even parts.
const MOST_PANELS: u32 = 20_000;
const MOST_WORK: f64 = 1e8;

/// The length of those parts, as a share of the timestep. An impact in a crowd is timed no closer.
const COARSE: f64 = 1.0 / 32.0;

/// A panel that fails is halved this often in a step, in case a moment comes before whatever goes wrong.
const MOST_FAILURES: u32 = 24;

/// After a panel had to be halved, each may be this many times as long as the last.
const GROWTH: f64 = 3.0;

/// A panel of up to this many instants is one.
const INSTANTS: f64 = 4.0;

/// A long panel may see an impact at its start that an instant is just too short to reach. So after this many instants in
/// a row in which nothing happens, each is twice as long as the last, up to this many times.
const IDLE_INSTANTS: (u32, u32) = (2, 20);

impl World {
    /// Goes on to the end of the step, or until a moment stops the run.
    pub(super) fn scout(&mut self, step: &mut Underway, bookmark: &mut Bookmark) -> Result<()> {
        let timestep = self.model.settings.timestep;
        let mut settled = self.settle(step, None, &[])?;
        let (mut stride, mut stops, mut failures, mut is_marked) = (f64::INFINITY, [f64::INFINITY; 2], 0, false);
        let mut first = self.sample(&settled.watch, true);
        self.watching.rates = vec![0.0; settled.guards.list.len()];
        let mut idle = 0u32;
        for panels in 0.. {
            let stretch = f64::from(1 << idle.saturating_sub(IDLE_INSTANTS.0).min(IDLE_INSTANTS.1));
            let (now, instant, events) = (self.time(), stretch * self.instant(), step.events.len());
            if now >= step.end || self.progress.stopped {
                break;
            }
            let is_coarse = panels > MOST_PANELS || step.work > MOST_WORK;
            let longest = if is_coarse {
                COARSE * timestep.larger(step.end - now)
            } else {
                stride.smaller(self.longest_slide(step))
            };
            let ahead = stops.into_iter().filter(|&stop| stop > now && !is_coarse).chain([settled.awaited, step.end]);
            let goal = ahead.fold(now + longest.larger(instant), f64::smaller);
            if !std::mem::replace(&mut is_marked, true) {
                self.solver.bookmark(&self.model, bookmark);
            }
            self.slide(step, &mut settled, bookmark, goal);
            let is_instant = goal - now <= INSTANTS * instant;
            let taken = if is_instant {
                self.take_piece(step, goal - now, goal).map(|()| None)
            } else {
                self.take_panel(step, &settled, &first, goal).map(Some)
            };
            let in_crowd = self.watched_movers(&settled.watch).into_iter().any(|mover| self.solver.is_in_crowd(mover));
            let grain = Grain { instant, timestep, least: if in_crowd { COARSE * timestep } else { 0.0 } };
            let mut panel = match taken {
                Err(error) if is_instant || is_coarse || failures == MOST_FAILURES => return Err(error),
                taken => taken.inspect_err(|_| failures += 1),
            };
            let struck = step.events[events..]
                .iter()
                .find(|event| settled.watch.is_told(event) && self.is_concerned(&settled.watch, event));
            let verdict = match &mut panel {
                Ok(Some(panel)) => panel.judge(&settled, &self.progress, struck.map(|impact| impact.time), grain),
                Ok(None) => Verdict::Stands,
                Err(_) => Verdict::Halve,
            };
            match verdict {
                Verdict::Halve if !is_coarse => stride = 0.5 * (goal - now),
                Verdict::Cut(between) if !is_coarse => stops = between,
                _ => {
                    step.was_coarse |= is_coarse;
                    if let Ok(Some(panel)) = panel {
                        let rates = self.watching.rates.iter_mut().zip(&panel.rates);
                        rates.for_each(|(fastest, &rate)| *fastest = fastest.larger(rate));
                        panel.record(&settled.watch, &mut self.progress);
                    }
                    let impacts: Vec<_> =
                        step.events[events..].iter().filter(|event| settled.watch.is_told(event)).copied().collect();
                    idle = if is_instant && impacts.is_empty() { idle + 1 } else { 0 };
                    let before = Before { watch: settled.watch, sample: first, is_instant, seconds: goal - now };
                    settled = self.settle(step, Some(before), &impacts)?;
                    (first, is_marked) = (settled.sample.clone(), false);
                    stride = stride.larger(GROWTH * (goal - now));
                    continue;
                }
            }
            self.solver.return_to(&mut self.model, bookmark);
            step.events.truncate(events);
        }
        Ok(())
    }

    /// Steps to `goal`, and samples the world at each of the [`NODES`] after the `first`. With nothing to read, that is one piece.
    fn take_panel(&mut self, step: &mut Underway, settled: &Settled, first: &Sample, goal: f64) -> Result<Panel> {
        let from = self.time();
        let times = NODES.map(|s| if s == 1.0 { goal } else { from + 0.5 * (s + 1.0) * (goal - from) });
        let mut samples = [(); 5].map(|()| Sample::new());
        samples[0].clone_from(first);
        for (sample, time) in samples.iter_mut().zip(times).skip(1) {
            if time == goal || settled.watch.has_readings() {
                self.take_piece(step, time - self.time(), time)?;
            }
            *sample = self.sample(&settled.watch, false);
        }
        Ok(Panel { times, samples, notes: Vec::new(), rates: Vec::new() })
    }
}

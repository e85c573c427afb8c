//! A run: from the start until a moment stops it, or its `duration` is over.

use super::World;
use crate::scene::{Result, Shown, limits, refuse};

/// A step that would end within this share of its length of the `duration` ends there.
const SAME_END: f64 = 1e-6;

impl World {
    /// Whether an action has stopped the run, or its `duration` is over. Steps then do nothing.
    pub fn has_ended(&self) -> bool {
        self.progress.stopped || self.stated.script.duration.is_some_and(|duration| self.time() >= duration)
    }

    /// Lets a run that an action has stopped go on.
    pub fn resume(&mut self) {
        if std::mem::take(&mut self.progress.stopped) {
            self.past = None;
        }
    }

    /// Advances by `dt` > 0 seconds, or to the end of the run if that comes first.
    pub(super) fn take_step(&mut self, dt: f64) -> Result<()> {
        if self.progress.stopped {
            return Ok(());
        }
        self.index.note_step();
        self.noting_step(dt, |world| {
            let (time, duration) = (world.time(), world.stated.script.duration);
            let last = duration.filter(|&duration| time + dt * (1.0 + SAME_END) >= duration);
            let (dt, end) = last.map_or((dt, time + dt), |duration| (duration - time, duration));
            let has_questions = !(world.stated.script.is_empty() && world.progress.followed.is_empty());
            let is_plain = world.model.live.is_empty() && !has_questions && !world.model.materials.any_sticky();
            world.heading_for_targets(dt, end, |world| {
                if is_plain || (last.is_none() && world.watch()?.is_idle()) {
                    return world.solver.step(&mut world.model, dt).map_err(|failure| world.explain(failure, time));
                }
                world.step_watching(dt, end)
            })
        })?;
        self.work_done += self.step_work() + self.solver.effort() as f64;
        Ok(())
    }

    /// The work of all its steps so far, in substeps of one particle.
    pub(crate) fn work_done(&self) -> f64 {
        self.work_done
    }

    /// Takes a step, and refuses it once the `work` that is left has run out.
    pub(super) fn step_within(&mut self, dt: f64, work: &mut f64) -> Result<()> {
        if *work < 0.0 {
            refuse!(
                "",
                "the run has reached only t = {} s within the limit on its work; shorten the duration, lengthen the \
                 timestep, or see that the moment which stops it comes",
                Shown(self.time())
            );
        }
        let before = self.work_done;
        self.take_step(dt)?;
        *work -= self.work_done - before;
        Ok(())
    }

    /// Steps to the end of the run, and stops exactly there.
    ///
    /// After an error, such as that of taking more than some seconds of work, the world is at its last good step.
    pub fn run(&mut self) -> Result<()> {
        self.run_within(&mut { limits::RUN_WORK }, u64::MAX)
    }

    /// The same, out of the `work` that is left, and in no more than `steps` steps.
    pub(crate) fn run_within(&mut self, work: &mut f64, steps: u64) -> Result<()> {
        self.check_run()?;
        for _ in 0..steps {
            self.step_within(self.model.settings.timestep, work)?;
            if self.has_ended() {
                break;
            }
        }
        Ok(())
    }

    /// Refuses a run that plainly has no end, or would take too long.
    pub(crate) fn check_run(&self) -> Result<()> {
        let script = &self.stated.script;
        let can_stop = script.moments.iter().flat_map(|moment| &moment.actions).any(|action| action.stop);
        let steps = script.duration.map(|duration| (duration - self.time()) / self.model.settings.timestep);
        match steps {
            _ if can_stop => {}
            None => refuse!("duration", "this run has no end; state a duration, or a moment that stops it"),
            Some(steps) if steps * self.step_work() > limits::RUN_WORK => {
                refuse!(
                    "duration",
                    "{} steps are more than the limit on a run's work; shorten it, or lengthen the timestep",
                    Shown(steps.ceil())
                )
            }
            Some(_) => {}
        }
        Ok(())
    }
}

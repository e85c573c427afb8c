//! Stepping, and turning real time into whole steps.

use super::World;
use crate::extremes::Extremes;
use crate::scene::{Error, Kind, Range, Result, Shown, refuse};
use crate::solver::{Culprit, StepError};

/// The most real seconds that one `advance` counts. A hidden tab comes back with minutes.
const LONGEST_FRAME: f64 = 0.25;

/// A remainder this close to a whole step, in steps, is one: 144 frames of 1/144 s make 60 steps, not 59.
const STEP_ROUNDING: f64 = 1e-9;

/// The most work in one `advance`, in substeps times things, beyond its first step. A quarter of a second of 300,000
/// particles fits; a `timeScale` of a billion slows down and leaves the page alive.
const FRAME_WORK: f64 = 2e7;

/// What a substep costs with nothing in it, in things.
const EMPTY_SUBSTEP_WORK: f64 = 100.0;

/// What one mover costs against one plane or one attracting mass, in things.
const PAIR_WORK: f64 = 0.125;

/// A step of more work than this takes several seconds, and would freeze a page. `step` still takes it.
const FREEZING_WORK: f64 = 2e8;

/// The link between real time and steps.
pub(super) struct Clock {
    pub time_scale: f64,
    /// Real time not yet simulated, in steps.
    pub remainder: f64,
    /// Whether the last `advance` left out steps that were due.
    pub fell_behind: bool,
}

impl Default for Clock {
    fn default() -> Self {
        Self { time_scale: 1.0, remainder: 0.0, fell_behind: false }
    }
}

impl World {
    /// Switches the solver's fast paths on or off, so that a test can hold them to the general path.
    #[doc(hidden)]
    pub fn use_kernels(&mut self, on: bool) {
        self.solver.use_kernels(on);
    }

    /// Advances by one `timestep`. After an error the world is as it was.
    pub fn step(&mut self) -> Result<()> {
        self.step_by(self.model.settings.timestep)
    }

    /// Advances by exactly `dt` seconds, unless the run ends first. Zero changes nothing.
    pub fn step_by(&mut self, dt: f64) -> Result<()> {
        if dt == 0.0 {
            return Ok(());
        }
        Range::Positive.check(dt).map_err(|error| error.under("dt"))?;
        self.take_step(dt)
    }

    /// Takes as many whole steps as `elapsed` real seconds call for, and returns the fraction of a step left over,
    /// or 1 once the run has ended.
    ///
    /// The steps are the same at any frame rate. At most a quarter of a second counts, and a negative time counts as
    /// none, since a page's first animation frame may be stamped before its start. A scene whose one step would
    /// take many seconds is refused, even with an `elapsed` of zero.
    pub fn advance(&mut self, elapsed: f64) -> Result<f64> {
        if !elapsed.is_finite() {
            refuse!("elapsed", "{} is not a finite number", Shown(elapsed));
        }
        let settings = self.model.settings;
        let due = self.clock.remainder + elapsed.clamp(0.0, LONGEST_FRAME) * self.clock.time_scale / settings.timestep;
        let steps = (due + STEP_ROUNDING).floor();
        let work = self.step_work();
        if work > FREEZING_WORK {
            refuse!(
                "",
                "one step of this scene would take many seconds, so it cannot run in real time; \
                 use fewer substeps or things, or for many attracting masses set gravitation.theta"
            );
        }
        self.time_targets(due * settings.timestep);
        let (mut taken, mut spent) = (0.0, 0.0);
        while taken < steps && spent < FRAME_WORK && !self.progress.stopped {
            self.step()?;
            (taken, spent) = (taken + 1.0, spent + work + self.solver.effort() as f64);
        }
        self.clock.fell_behind = taken < steps && !self.has_ended();
        self.clock.remainder = due - steps;
        Ok(if self.has_ended() { 1.0 } else { self.clock.remainder.larger(0.0) })
    }

    /// A rough cost of one step, in substeps times things. It depends on the scene alone, so that runs repeat.
    pub(super) fn step_work(&self) -> f64 {
        let (settings, movers) = (self.model.settings, self.model.movers.len() as f64);
        let things: usize = Kind::ALL.iter().map(|&kind| self.count(kind)).sum();
        let all_pairs = settings.gravitation.is_some_and(|gravitation| gravitation.theta == 0.0);
        let partners = self.model.planes.len() as f64 + if all_pairs { movers } else { 0.0 };
        f64::from(settings.substeps) * (EMPTY_SUBSTEP_WORK + things as f64 + PAIR_WORK * movers * partners)
    }

    /// The error for a step that failed, which leaves the world at `time`.
    pub(super) fn explain(&self, failure: StepError, time: f64) -> Error {
        let mut cause = match failure {
            StepError::Formula(Culprit(slot, owner)) => {
                format!("within the next step, {}", self.describe_fault(slot, owner))
            }
            StepError::NotFinite(id) => format!("the motion of {} would no longer be finite", self.label(id)),
            StepError::TooFast(id) => format!(
                "{} moves too fast to follow through one step; shorten the timestep, or if point masses collide give them a radius or some softening",
                self.label(id)
            ),
            StepError::TooBuried => "too many boxes, cylinders or hulls lie inside each other; spread them out".into(),
            StepError::TooCrowded { limit } => {
                format!("more than {limit} pairs of things are close enough to touch; spread them out")
            }
        };
        if let StepError::NotFinite(id) | StepError::TooFast(id) = failure {
            cause.extend(
                self.formulas_on(id)
                    .map(|(slot, owner)| format!("; it is under {}", self.describe_formula(slot, owner))),
            );
        }
        let advice = self.stiffness().first().map(|warning| format!(" {}", warning.message)).unwrap_or_default();
        Error::new("", format_args!("the world stopped at t = {} s: {cause}.{advice}", Shown(time)))
    }
}

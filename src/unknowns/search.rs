//! A search that is taken one trial at a time.

use std::pin::Pin;
use std::rc::Rc;
use std::task::{Context, Poll, Waker};

use super::goal::Goal;
use super::trials::{Miss, Trials};
use super::{Solution, line, newton};
use crate::World;
use crate::extremes::Extremes;
use crate::scene::{Error, Result, Scene, Shown, Table, limits, refuse};

/// What building a world costs for each thing in it, and besides those, in the units of a run's work.
const BUILDING_WORK: (f64, f64) = (500.0, 20_000.0);

/// With no `duration`, a trial may never end, as a level throw never lands. So it gives no result once it has taken this
/// share of the work that was left.
const ENDLESS: f64 = 0.125;

/// That is kept between these multiples of the longest trial that did end.
const LONGER: (f64, f64) = (4.0, 1000.0);

/// A world is that of a trial if its unknowns are within this share of their ranges of the trial's values.
const SAME_VALUE: f64 = 1e-9;

/// How many solutions a [`Search`] looks for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Seek {
    /// One, as [`solve`](super::solve) does.
    First,
    /// All that it can find, as [`solve_all`](super::solve_all) does.
    All,
}

/// [`solve`](super::solve) for a caller that builds and runs each trial itself, and so can show progress or give up.
///
/// ```
/// use kinelab::{Scene, Search, Seek, World};
///
/// let mut scene = Scene::from_json(r#"{
///     "parameters": { "v": 1 }, "duration": 2,
///     "particles": [{ "name": "ball", "velocity": [0, 0, "v"] }],
///     "solve": { "vary": { "v": [0, 50] }, "until": ["ball.position.z == 0"] }
/// }"#)?;
/// let mut search = Search::new(&scene, Seek::First)?;
/// while let Some(values) = search.next_trial() {
///     values.0.iter().for_each(|(name, value)| scene.settings.parameters.set(name, *value));
///     let mut world = World::new(&scene)?;
///     while !search.run(&mut world, 10)? {}
///     search.tell(&world)?;
/// }
/// assert!((search.solutions()?[0].get("v").unwrap() - 9.8).abs() < 1e-8);
/// # Ok::<(), kinelab::Error>(())
/// ```
pub struct Search {
    goal: Goal,
    method: Pin<Box<dyn Future<Output = Vec<Vec<f64>>>>>,
    /// The values of the trial that is waited on, and what was found once there is none.
    values: Vec<f64>,
    outcome: Option<Result<Vec<Vec<f64>>>>,
    /// The work that is left, that of building a trial, and what the present trial has been charged for its steps.
    work: f64,
    building_work: f64,
    charged: f64,
    /// Whether each run has a `duration`, and the most work that any took to end.
    is_timed: bool,
    longest: Option<f64>,
}

/// The solutions, in the order of the first unknown's range.
async fn find(trials: Rc<Trials>, wants_all: bool) -> Vec<Vec<f64>> {
    let each_alone = |values: Vec<f64>| values.into_iter().map(|value| vec![value]).collect();
    let mut found: Vec<Vec<f64>> = match (trials.unknowns.len(), trials.is_inequality) {
        (_, true) => each_alone(line::thresholds(&trials, wants_all).await),
        (1, _) => each_alone(line::roots(&trials, wants_all).await),
        _ => newton::roots(&trials, wants_all).await,
    };
    let share = |values: &Vec<f64>| trials.unknowns[0].share_of(values[0]);
    found.sort_by(|a, b| share(a).total_cmp(&share(b)));
    found.truncate(if wants_all { usize::MAX } else { 1 });
    found
}

impl Search {
    /// Starts the search that a scene's `solve` asks for.
    pub fn new(scene: &Scene, seek: Seek) -> Result<Self> {
        let goal = Goal::new(scene)?;
        let mut search = Self {
            method: Box::pin(find(goal.trials.clone(), seek == Seek::All)),
            goal,
            values: Vec::new(),
            outcome: None,
            work: limits::SOLVE_WORK,
            building_work: BUILDING_WORK.0 * scene.len() as f64 + BUILDING_WORK.1,
            charged: 0.0,
            is_timed: scene.settings.duration.is_some(),
            longest: None,
        };
        search.proceed();
        Ok(search)
    }

    /// The SI value of each unknown in the trial that is wanted, until that is told. `None` once the search is over.
    pub fn next_trial(&self) -> Option<Table<f64>> {
        self.outcome.is_none().then(|| self.named(&self.values))
    }

    /// Takes the trial's world up to `steps` steps further, and says whether its run has ended.
    ///
    /// Unlike plain steps, these are refused once the trial's share of the work has run out, so a run with no end is cut short.
    /// And from its start the world follows what the conditions read of the past, so it need not be run twice.
    pub fn run(&mut self, world: &mut World, steps: u64) -> Result<bool> {
        self.check(world)?;
        if world.work_done() == 0.0 {
            world.keep_notes_for(self.goal.questions())?;
        }
        self.charge(world);
        let outcome = world.run_within(&mut self.work.smaller(self.patience() - self.charged), steps);
        self.charge(world);
        outcome.map(|()| world.has_ended())
    }

    /// Reads the trial's result from a world that has its values, and has run to its end.
    pub fn tell(&mut self, world: &World) -> Result<()> {
        self.check(world)?;
        if !world.has_ended() {
            refuse!("world", "its run has reached only t = {} s; run it to its end", Shown(world.time()));
        }
        self.charge(world);
        self.longest = Some(self.charged.larger(self.longest.unwrap_or(self.building_work)));
        match self.goal.measure(&self.values, world) {
            Ok(misses) => self.answer(misses, None),
            Err(error) => self.fail(error.cause())?,
        }
        Ok(())
    }

    /// Says why the trial could not be built or run. The search goes on without it.
    pub fn fail(&mut self, cause: &str) -> Result<()> {
        self.check_not_over()?;
        let misses = self.goal.fail(&self.values, cause);
        self.answer(misses, Some(cause));
        Ok(())
    }

    /// An estimate from 0 to 1 that never falls. A search for one solution may end at any point of it.
    pub fn progress(&self) -> f64 {
        let spent = 1.0 - self.work / limits::SOLVE_WORK;
        if self.outcome.is_some() { 1.0 } else { self.goal.trials.progress.get().larger(spent).smaller(1.0) }
    }

    /// What the search found, once it is over. An error says why there is no solution.
    pub fn solutions(&self) -> Result<Vec<Solution>> {
        match &self.outcome {
            None => refuse!("", "the search is not over; it waits for the result of a trial"),
            Some(Err(error)) => Err(error.clone()),
            Some(Ok(found)) if found.is_empty() => Err(self.goal.no_solution()),
            Some(Ok(found)) => Ok(found.iter().map(|values| self.named(values)).collect()),
        }
    }

    /// Whether the whole search was made, and its trials gave results of which none was a solution.
    pub(super) fn has_found_none(&self) -> bool {
        matches!(&self.outcome, Some(Ok(found)) if found.is_empty()) && self.goal.has_any_result()
    }

    fn named(&self, values: &[f64]) -> Table<f64> {
        Table(self.goal.trials.unknowns.iter().map(|unknown| unknown.name.clone()).zip(values.to_vec()).collect())
    }

    fn check_not_over(&self) -> Result<()> {
        if self.outcome.is_some() {
            refuse!("", "the search is over, and wants no more trials");
        }
        Ok(())
    }

    /// Refuses a world that is not the present trial's.
    fn check(&self, world: &World) -> Result<()> {
        self.check_not_over()?;
        for (unknown, &wanted) in self.goal.trials.unknowns.iter().zip(&self.values) {
            let allowed = SAME_VALUE * unknown.range[0].abs().larger(unknown.range[1].abs());
            if !world.parameter_value(&unknown.name).is_some_and(|value| (value - wanted).abs() <= allowed) {
                refuse!("world", "this is not the trial's world, in which {} is {}", unknown.name, Shown(wanted));
            }
        }
        Ok(())
    }

    /// The most work that a trial may take. See [`ENDLESS`].
    fn patience(&self) -> f64 {
        match self.longest {
            _ if self.is_timed => f64::INFINITY,
            None => ENDLESS * limits::SOLVE_WORK,
            Some(longest) => (ENDLESS * (self.work + self.charged)).clamp(LONGER.0 * longest, LONGER.1 * longest),
        }
    }

    fn charge(&mut self, world: &World) {
        self.work -= (world.work_done() - self.charged).larger(0.0);
        self.charged = world.work_done();
    }

    /// Hands the method a trial's result, and ends the search if that wants more than there is work left for.
    fn answer(&mut self, misses: Vec<Miss>, failure: Option<&str>) {
        let last = self.values.clone();
        self.goal.trials.answer.set(Some(misses));
        let was_cut_short = self.work < 0.0 && failure.is_some();
        self.proceed();
        if was_cut_short || (self.work < 0.0 && self.outcome.is_none()) {
            let (last, why) = (self.goal.spelt(&last), failure.map(|cause| format!(": {cause}")).unwrap_or_default());
            let advice = "narrow the ranges, or shorten the run";
            self.outcome = Some(Err(Error::new(
                "solve",
                format_args!(
                    "no solution was found within the limit on its work; {advice}. The last trial was with {last}{why}"
                ),
            )));
        }
    }

    /// Runs the method up to its next trial, or to its end.
    fn proceed(&mut self) {
        match self.method.as_mut().poll(&mut Context::from_waker(Waker::noop())) {
            Poll::Ready(found) => self.outcome = Some(Ok(found)),
            Poll::Pending => {
                (self.values, self.charged) = (self.goal.trials.asked.take(), 0.0);
                self.work -= self.building_work;
            }
        }
    }
}

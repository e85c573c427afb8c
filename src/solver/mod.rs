//! Advances a [`Model`] through time, with effort that scales with each island.
//!
//! | in | what |
//! |---|---|
//! | `schedule` | the pipeline of a step, islands, the choice of tier, and sleep |
//! | `exact` | the tier for small islands |
//! | `crowd` | the tier for large or violent islands |
//! | `kernels` | fast paths for particles |
//! | `groups` | large groups that springs or gravitation couple |
//! | `loads` | the sum of the smooth forces, for all of the above |
//! | `formulas` | what live formulas and given motions need before and after a step |
//! | `sensing`, `leg` | sensors, and the beginnings and ends of contacts, from the ways that things took |
//! | `undo`, `pieces` | taking back a step that fails, or part of one |

mod checkpoint;
mod crowd;
mod elimination;
mod events;
pub(crate) mod exact;
mod formulas;
mod groups;
mod kernels;
mod leg;
mod loads;
mod outcome;
mod persist;
mod pieces;
mod precision;
mod rationing;
mod report;
mod schedule;
mod sensing;
mod span;
mod undo;

pub(crate) use outcome::JointForces;
pub(crate) use pieces::Bookmark;
pub use report::*;
use schedule::sleep::Status;
use schedule::{dispatch, free, islands, servos, sleep};
use span::Span;

use crate::laws::Features;
use crate::model::{Joint, Model, NONE};
use crate::{collision, topology};

/// Steps between sortings of a crowd's contacts. Their order decays slowly, so this makes the cost negligible.
const TIDY_EVERY: u32 = 16;

/// What was done to a model between steps.
#[derive(Clone, Debug)]
pub enum Change<'a> {
    /// The mover at this index was added, or anything about it changed.
    Mover(usize),
    /// A spring, joint or applied force on these movers was added, changed or removed.
    Link(smallvec::SmallVec<[u32; 2]>),
    /// The settings, the planes, the surfaces or the material rules changed.
    Surroundings,
    /// Movers were removed; this is what [`Model::remove_movers`] returned.
    Removed(&'a [u32]),
    /// Something that acts on nothing, such as a fixed sensor, was added or changed.
    Inert,
    /// Such a mover was removed from this index.
    InertRemoved(usize),
}

/// Steps a model, and holds what is carried from one step to the next.
#[derive(Default)]
pub struct Solver {
    /// The energy that has left and entered so far.
    pub ledger: Ledger,
    events: events::EventLog,
    stats: Stats,
    /// The events of one piece of a step, and the impacts and shortcuts of all so far.
    piece_events: events::EventLog,
    pieces: Stats,

    /// Whether all that is derived from the model is up to date. Any edit clears it.
    pub(crate) current: bool,
    /// Counts steps and edits, so that what was worked out from the model can tell that it is out of date.
    pub(crate) revision: u64,
    steps: u32,
    effort: u64,
    /// One for each mover that has been stepped.
    status: Vec<Status>,
    /// One for each joint, as of the last step.
    pub(crate) joint_forces: Vec<JointForces>,
    pub(crate) topology: topology::Topology,
    groups: groups::LargeGroups,
    pub(crate) collision: collision::Collision,
    sensing: sensing::Sensing,
    undo: undo::Undo,

    // Scratch space, kept so that a steady step does not allocate.
    islands: islands::Islands,
    dispatch: dispatch::Dispatch,
    exact: exact::Exact,
    crowd: crowd::Crowd,
    free_bodies: free::FreeBodies,
    declined: Vec<u32>,
    dragged: Option<Box<kernels::dragged::Batch>>,
    field: kernels::field::Field,
    servos: servos::Servos,
    sleep: sleep::Sleep,
    order: Vec<(u64, u32)>,
}

impl Solver {
    /// Must follow every change to the model that the solver did not make itself. A new solver needs none.
    pub fn notice(&mut self, model: &Model, change: Change) {
        self.current = false;
        self.revision += 1;
        self.sensing.notice_edit();
        match change {
            // A mover that was fixed, or is now, may have been holding up anything.
            Change::Mover(mover)
                if !model.movers.fixed[mover] && !self.status.get(mover).is_some_and(Status::is_fixed) =>
            {
                sleep::wake(&mut self.status, mover as u32);
            }
            Change::Link(movers) => movers.into_iter().for_each(|mover| sleep::wake(&mut self.status, mover)),
            Change::Mover(_) | Change::Surroundings => self.status.iter_mut().for_each(Status::wake_alone),
            Change::Removed(new_index) => {
                let mut kept = new_index.iter();
                self.status.retain(|_| kept.next() != Some(&NONE));
                self.status.iter_mut().for_each(Status::wake_alone);
                self.groups.support.clear();
            }
            Change::InertRemoved(mover) if mover < self.status.len() => {
                self.status.remove(mover);
                let is_later = |status: &&mut Status| status.is_asleep() && status.next_sleeper as usize > mover;
                self.status.iter_mut().filter(is_later).for_each(|status| status.next_sleeper -= 1);
                self.groups.support.clear();
            }
            Change::Inert | Change::InertRemoved(_) => {}
        }
    }

    /// Will do in place of [`Self::notice`] after a driven mover is given other rates, or is nudged by rounding.
    pub(crate) fn notice_steering(&mut self) {
        self.revision += 1;
        self.undo.is_outdated = true;
    }

    /// The same, after the numbers of a joint's motor have changed.
    pub(crate) fn notice_retuning(&mut self, joint: &Joint) {
        joint.ends.iter().for_each(|end| sleep::wake(&mut self.status, end.mover));
        self.notice_steering();
    }

    /// One step of `dt` seconds, to the time `end`. After an error the model and the caches may hold anything.
    fn try_step(&mut self, model: &mut Model, dt: f64, end: f64) -> Result<(), StepError> {
        self.revision += 1;
        self.catch_up_with_edits(model);
        let mark = self.events.mark();
        (self.stats, self.effort) = (Stats::default(), 0);
        model.movers.remember_all();
        self.sensing.trail.begin_step();
        self.follow_formulas(model, dt, end)?;
        self.events.sort_since(mark, &mut self.order);
        self.steps = self.steps.wrapping_add(1);
        self.let_things_sleep(model, dt);
        self.count_tiers(model);
        if self.steps.is_multiple_of(TIDY_EVERY) && self.stats.crowd > 0 {
            self.collision.tidy(&mut self.order);
        }
        Ok(())
    }

    fn catch_up_with_edits(&mut self, model: &Model) {
        if std::mem::replace(&mut self.current, true) {
            return;
        }
        let added = model.movers.len() - self.status.len();
        self.status.reserve_exact(added);
        self.status.resize(model.movers.len(), Status::NEW);
        self.status.iter_mut().zip(&model.movers.fixed).for_each(|(status, &fixed)| status.set_fixed(fixed));
        self.topology.rebuild(model);
        self.groups.rebuild(model, &self.topology);
        self.dispatch.forget();
        self.field.forget();
        self.collision.rebuild(model, &self.topology);
        let known = std::mem::take(&mut self.joint_forces);
        self.joint_forces.extend(model.joints.iter().map(|joint| {
            let found = known.binary_search_by_key(&joint.id, |forces| forces.id);
            let mut forces = JointForces { id: joint.id, ..found.map(|at| known[at].clone()).unwrap_or_default() };
            forces.along.resize(joint.rows_with(0.0, |_| Default::default()).len(), 0.0);
            forces
        }));
    }

    /// Whether nothing in the world can ever touch anything.
    fn is_untouchable(&self, model: &Model) -> bool {
        model.planes.is_empty() && self.collision.colliders.is_empty()
    }

    /// One pass covers the whole step, unless a large group needs its contacts resolved after each of its substeps.
    fn take_passes(&mut self, model: &mut Model, dt: f64) -> Result<(), StepError> {
        let is_still = self.status.iter().all(|status| status.is_asleep() || status.is_fixed());
        if is_still && model.drives.iter().all(|drive| model.is_parked(drive.id)) && self.collision.is_placed() {
            self.sense_stillness(model, dt);
            return Ok(());
        }
        let passes = if self.topology.large_groups.is_empty() || self.is_untouchable(model) {
            1
        } else {
            model.settings.substeps
        };
        let span = Span { dt: dt / f64::from(passes), substeps: model.settings.substeps / passes };
        for _ in 0..passes {
            (self.stats.islands, self.stats.contacts) = (0, 0);
            self.pass(model, span)?;
            model.time += span.dt;
            self.effort += std::mem::take(&mut self.groups.effort);
            if let Some(mover) = self.groups.too_fast.take().or(self.dispatch.too_fast.take()) {
                return Err(StepError::TooFast(model.movers.id[mover as usize]));
            }
            if let Some(mover) = model.movers.first_not_finite() {
                return Err(StepError::NotFinite(model.movers.id[mover]));
            }
        }
        Ok(())
    }

    fn let_things_sleep(&mut self, model: &mut Model, dt: f64) {
        let is_due = model.settings.sleep && self.steps.is_multiple_of(sleep::LOOK_EVERY);
        if is_due && self.sleep.look(model, &self.topology, &mut self.status, dt) {
            self.keep_live_things_awake(model);
            self.sleep.settle(model, &mut self.status, &self.topology, &self.collision);
        }
    }

    fn count_tiers(&mut self, model: &Model) {
        let [mut sleeping, mut free, mut exact, mut crowd] = [0; 4];
        for status in &mut self.status {
            if status.is_plain() {
                free += 1;
                continue;
            }
            status.count_step();
            let awake = !status.is_asleep();
            sleeping += u32::from(!awake);
            free += u32::from(awake & status.is_in(Tier::Free));
            exact += u32::from(awake & status.is_in(Tier::Exact));
            crowd += u32::from(awake & status.is_in(Tier::Crowd));
        }
        let stats = &mut self.stats;
        (stats.sleeping, stats.free, stats.exact, stats.crowd) = (sleeping, free, exact, crowd);
        if model.settings.gravitation.is_some_and(|law| law.theta > 0.0) {
            stats.note(Shortcut::BarnesHut);
        }
    }

    /// Must follow a change in whose contacts the model's moments wait for.
    pub(crate) fn notice_awaited(&mut self) {
        self.sensing.notice_edit();
        self.undo.is_outdated = true;
    }

    /// The events since the last call.
    pub fn take_events(&mut self) -> Events {
        self.events.take()
    }

    /// What the last step did.
    pub fn stats(&self) -> Stats {
        self.stats
    }

    /// The work that the last step spent on contacts and joints, in about the cost of one particle's substep.
    pub fn effort(&self) -> u64 {
        self.effort
    }

    /// Switches the fast paths on or off. Off, everything takes the general path, and the results must agree.
    pub fn use_kernels(&mut self, on: bool) {
        self.topology.imposed.set(Features::UNKNOWN, !on);
        self.current = false;
    }

    /// Whether a mover was last advanced in the crowd tier.
    pub fn is_in_crowd(&self, mover: usize) -> bool {
        self.status.get(mover).is_some_and(|status| status.is_in(Tier::Crowd))
    }

    /// Whether a mover is asleep.
    pub fn is_asleep(&self, mover: usize) -> bool {
        self.status.get(mover).is_some_and(Status::is_asleep)
    }
}

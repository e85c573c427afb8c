//! Finds what enters and leaves sensors, and when contacts begin and end.
//!
//! It only looks on, after each pass, at the paths that the tiers have taken. So it changes no bit of any motion.
//!
//! | in | what |
//! |---|---|
//! | `trail` | each thing's path through the pass |
//! | `probe` | the gap between two parts in one state |
//! | `crossing` | the times at which that gap passes through zero |
//! | `sensors`, `contacts` | which pairs to look at, what is known of them, and their events |

mod contacts;
mod crossing;
mod probe;
mod sensors;
mod trail;

use super::Solver;
use super::events::Mark;
use super::exact::{Budget, Input};
use super::report::Event;
use super::schedule::sleep::Status;
use super::span::Span;
use crate::bytes::{put, take};
use crate::laws::{self, Features};
use crate::model::Model;
use crate::topology::Topology;

/// The work allowed for following one free particle again.
const RETRACING_BUDGET: u64 = 10_000_000;

#[derive(Default)]
pub struct Sensing {
    pub trail: trail::Trail,
    sensors: sensors::Sensors,
    contacts: contacts::Contacts,
    /// Whether the model is as it was after the last look.
    is_current: bool,
    /// Whether the step is one of the pieces that its caller takes to find a moment.
    pub is_piece: bool,
    /// How far the log of events had got when the pass began.
    mark: Mark,
    found: Vec<Event>,
}

/// A pass that has just been taken.
#[derive(Clone, Copy)]
struct Pass<'a> {
    /// Its movers are as at the end, and its time is that of the start.
    model: &'a Model,
    topology: &'a Topology,
    status: &'a [Status],
    trail: &'a trail::Trail,
    dt: f64,
    /// Whether the model was edited just before.
    follows_edit: bool,
    is_piece: bool,
}

impl Pass<'_> {
    /// Whether a mover is fixed, and not driven.
    fn stands(&self, mover: usize) -> bool {
        self.topology.features[mover] & (Features::FIXED | Features::DRIVEN) == Features::FIXED
    }

    /// Whether a mover may have moved.
    fn stirs(&self, mover: usize) -> bool {
        !(self.stands(mover) || self.status[mover].is_asleep())
    }
}

impl Sensing {
    /// Must follow any change to the model that a pass did not make.
    pub fn notice_edit(&mut self) {
        self.is_current = false;
    }

    fn is_idle(&self, model: &Model) -> bool {
        !model.filters.needs_paths() && self.sensors.inside.is_empty() && self.contacts.touching.is_empty()
    }

    pub fn save(&self, bytes: &mut Vec<u8>) {
        put(bytes, &self.sensors.inside);
        put(bytes, &self.contacts.touching);
    }

    pub fn load(&mut self, bytes: &mut &[u8]) -> Option<()> {
        (self.sensors.inside, self.contacts.touching) = (take(bytes)?, take(bytes)?);
        self.is_current = false;
        Some(())
    }
}

impl Solver {
    /// To be called before a pass moves anything.
    pub(super) fn begin_sensing(&mut self, model: &Model) {
        if !self.sensing.is_idle(model) {
            self.sensing.trail.begin_pass(model);
            self.sensing.mark = self.events.mark();
        }
    }

    /// Looks at a step in which nothing moves. Only an edit can have changed anything.
    pub(super) fn sense_stillness(&mut self, model: &mut Model, dt: f64) {
        if !self.sensing.is_current {
            self.begin_sensing(model);
            self.sense(model, Span { dt, substeps: 1 }, false);
        }
    }

    /// Logs the events of the pass that has just been taken. Only if it `has_pairs` is the list of near pairs its own.
    pub(super) fn sense(&mut self, model: &mut Model, span: Span, has_pairs: bool) {
        if self.sensing.is_idle(model) || model.live.has_failed() || self.dispatch.too_fast.is_some() {
            return;
        }
        let mut sensing = std::mem::take(&mut self.sensing);
        let (follows_edit, is_piece) = (!std::mem::replace(&mut sensing.is_current, true), sensing.is_piece);
        sensing.trail.sort();
        let (topology, status, dt) = (&self.topology, &self.status[..], span.dt);
        sensing.sensors.find_pairs(Pass { model, topology, status, trail: &sensing.trail, dt, follows_edit, is_piece });
        self.retrace(model, span, &mut sensing.trail, sensing.sensors.doubtful_movers());

        let (topology, status) = (&self.topology, &self.status[..]);
        let pass = Pass { model, topology, status, trail: &sensing.trail, dt, follows_edit, is_piece };
        let near = if has_pairs { &self.collision.near[..] } else { &[] };
        sensing.contacts.follow(pass, (&self.collision, near), self.events.since(sensing.mark), &mut sensing.found);
        sensing.sensors.follow_pairs(pass, &mut sensing.found);
        // A run that is taken up from a saved scene has already had the events of what is so at its start.
        let is_resumed = self.steps == 0 && model.time > 0.0 && sensing.trail.is_first_pass();
        for event in sensing.found.drain(..).filter(|event| !(is_resumed && event.time == model.time)) {
            self.events.push(&event);
        }
        self.sensing = sensing;
    }

    /// The batches that advance free particles leave no legs, and under drag or a formula one cubic would not do. So each
    /// such particle among `movers` is taken through the pass again by the exact tier, only for its path.
    fn retrace(&mut self, model: &mut Model, span: Span, trail: &mut trail::Trail, movers: impl Iterator<Item = u32>) {
        let (mut last, operations) = (None, model.live.operations.get());
        for mover in movers.filter(|&mover| last.replace(mover) != Some(mover)) {
            let (at, features) = (mover as usize, self.topology.features[mover as usize]);
            let is_placed = features.intersects(Features::FIXED | Features::LARGE_GROUP | Features::BONDED);
            let is_free = !(is_placed || self.status[at].is_asleep() || self.is_in_crowd(at) || trail.has_legs(mover));
            if !(is_free && features.intersects(laws::DRAG | laws::LIVE)) {
                continue;
            }
            let (start, end) = (trail.start(model, at), model.movers.kinematics(mover));
            let (spin, outcome) = (model.movers.spin(at), &mut self.dispatch.outcome);
            model.movers.set_state(at, start.position, start.velocity, trail.first_spin(model, at));
            let (topology, collision, joint_forces) = (&self.topology, &self.collision, &self.joint_forces);
            let input = Input { model, topology, collision, joint_forces, members: &[mover], near: &[] };
            let (budget, known) = (Budget { work: RETRACING_BUDGET, waives: true }, outcome.legs.len());
            self.exact.advance(input, &|_| None, false, span, budget, outcome);
            outcome.legs[known..].last_mut().into_iter().for_each(|leg| leg.ends[1] = end);
            trail.extend(&outcome.legs[known..]);
            outcome.legs.truncate(known);
            model.movers.set_state(at, end.position, end.velocity, spin);
            model.live.fault.set(None);
        }
        model.live.operations.set(operations);
        trail.sort();
    }
}

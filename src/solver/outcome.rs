//! What solving an island gives. It is kept apart from the model until it is known that the island did not grow.

use glam::DVec3;

use super::collision::Grip;
use super::joint_rows::JointForces;
use super::report::{Event, Events, Ledger};
use crate::dynamics::Spin;

/// The most events kept until they are taken. Later ones are only counted.
const EVENT_LIMIT: usize = 10_000;

/// Events in order of time, up to a limit.
#[derive(Default)]
pub struct EventLog {
    events: Vec<Event>,
    dropped: u64,
}

impl EventLog {
    pub fn push(&mut self, event: Event) {
        if self.has_room() {
            self.events.push(event);
        }
    }

    /// Whether another event can be kept. If not, it is counted as dropped.
    pub fn has_room(&mut self) -> bool {
        self.dropped += u64::from(self.events.len() >= EVENT_LIMIT);
        self.events.len() < EVENT_LIMIT
    }

    /// The present extent of the log, for [`Self::sort_since`] and [`Self::rewind`].
    pub fn mark(&self) -> (usize, u64) {
        (self.events.len(), self.dropped)
    }

    pub fn rewind(&mut self, (kept, dropped): (usize, u64)) {
        self.events.truncate(kept);
        self.dropped = dropped;
    }

    /// Sorts by time. Events at one instant stay in the order in which they were resolved.
    pub fn sort_since(&mut self, (kept, _): (usize, u64), order: &mut Vec<(u64, u32)>) {
        if self.events[kept..].is_sorted_by(|a, b| a.time <= b.time) {
            return;
        }
        let end = self.events.len();
        order.clear();
        // Times are not negative, so their bits sort as they do.
        order.extend((kept..end).map(|index| (self.events[index].time.to_bits(), index as u32)));
        order.sort_unstable();
        for &(_, index) in order.iter() {
            self.events.push(self.events[index as usize]);
        }
        self.events.drain(kept..end);
    }

    pub fn take(&mut self) -> Events {
        let events = Events { events: self.events.clone(), dropped: self.dropped };
        self.rewind((0, 0));
        events
    }
}

/// Measures how far a mover strays from the straight line that its first velocity would take it along.
#[derive(Clone, Copy, Default)]
pub struct Leash {
    origin: DVec3,
    velocity: DVec3,
    farthest_squared: f64,
    /// How far turning has moved its surface, at most.
    pub swing: f64,
}

impl Leash {
    pub fn new(origin: DVec3, velocity: DVec3) -> Self {
        Self { origin, velocity, farthest_squared: 0.0, swing: 0.0 }
    }

    pub fn see(&mut self, position: DVec3, time: f64) {
        self.farthest_squared =
            self.farthest_squared.max(position.distance_squared(self.origin + self.velocity * time));
    }

    pub fn stray(&self) -> f64 {
        self.farthest_squared.sqrt() + self.swing
    }
}

/// One mover's state at the end of a step.
#[derive(Clone, Copy)]
pub struct Arrival {
    pub mover: u32,
    pub position: DVec3,
    pub velocity: DVec3,
    pub spin: Spin,
    /// See [`Leash`].
    pub stray: f64,
}

/// The sums over one island's step.
#[derive(Clone, Copy, Default)]
pub struct Tally {
    pub ledger: Ledger,
    pub impacts: u32,
    /// Pairs in lasting contact at the end.
    pub contacts: u32,
    /// Whether any contact or joint acted.
    pub constrained: bool,
    pub hurried: bool,
    pub unconverged: bool,
    pub overlap_removed: bool,
}

/// The results of any number of islands, one after another.
#[derive(Default)]
pub struct Outcome {
    pub arrivals: Vec<Arrival>,
    /// With the index of the contact.
    pub grips: Vec<(u32, Grip)>,
    /// With the index of the joint.
    pub joints: Vec<(u32, JointForces)>,
    pub events: Vec<Event>,
}

impl Outcome {
    /// The present length of each list.
    pub fn mark(&self) -> [usize; 4] {
        [self.arrivals.len(), self.grips.len(), self.joints.len(), self.events.len()]
    }

    pub fn rewind(&mut self, [arrivals, grips, joints, events]: [usize; 4]) {
        self.arrivals.truncate(arrivals);
        self.grips.truncate(grips);
        self.joints.truncate(joints);
        self.events.truncate(events);
    }
}

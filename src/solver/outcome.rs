//! What solving an island gives. It is kept apart from the model until it is known that the island did not grow.

use glam::DVec3;
use smallvec::SmallVec;

use super::leg::Leg;
use super::report::{Event, Ledger};
use crate::collision::ContactForces;
use crate::constraints::Tracked;
use crate::extremes::Extremes;
use crate::model::{Id, Spin};

/// What a joint last carried: λ for each of its rows, in newtons or newton metres.
#[derive(Clone, Debug, Default)]
pub struct JointForces {
    pub id: Id,
    pub along: SmallVec<[f64; 8]>,
    /// Whether it is a wire whose bead slides against friction.
    pub slides: bool,
}

/// Measures how far a mover strays from the straight line that its first velocity would take it along.
#[derive(Clone, Copy, Default)]
pub struct Deviation {
    origin: DVec3,
    velocity: DVec3,
    farthest_squared: f64,
    /// How far turning has moved its surface, at most.
    pub swing: f64,
}

impl Deviation {
    pub fn new(origin: DVec3, velocity: DVec3) -> Self {
        Self { origin, velocity, farthest_squared: 0.0, swing: 0.0 }
    }

    pub fn see(&mut self, position: DVec3, time: f64) {
        self.farthest_squared =
            self.farthest_squared.larger(position.distance_squared(self.origin + self.velocity * time));
    }

    pub fn stray(&self) -> f64 {
        self.farthest_squared.sqrt() + self.swing
    }
}

/// One mover's state at the end of a step.
#[derive(Clone, Copy)]
pub struct EndState {
    pub mover: u32,
    pub position: DVec3,
    pub velocity: DVec3,
    pub spin: Spin,
    /// See [`Deviation`].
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
    pub end_states: Vec<EndState>,
    /// With the index of the contact.
    pub contacts: Vec<(u32, ContactForces)>,
    /// Each joint's index, forces and [`tracked`](crate::constraints::Joint::tracked).
    pub joints: Vec<(u32, JointForces, Tracked)>,
    pub events: Vec<Event>,
    /// Only if the model [needs paths](crate::model::CollisionFilters::needs_paths).
    pub legs: Vec<Leg>,
}

/// The length of each list of an [`Outcome`] at some time.
#[derive(Clone, Copy, Default)]
pub struct Mark {
    pub end_states: usize,
    pub contacts: usize,
    pub joints: usize,
    pub events: usize,
    pub legs: usize,
}

impl Outcome {
    pub fn mark(&self) -> Mark {
        let Self { end_states, contacts, joints, events, legs } = self;
        Mark {
            end_states: end_states.len(),
            contacts: contacts.len(),
            joints: joints.len(),
            events: events.len(),
            legs: legs.len(),
        }
    }

    pub fn rewind(&mut self, Mark { end_states, contacts, joints, events, legs }: Mark) {
        self.end_states.truncate(end_states);
        self.contacts.truncate(contacts);
        self.joints.truncate(joints);
        self.events.truncate(events);
        self.legs.truncate(legs);
    }
}

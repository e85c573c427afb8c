//! Follows one island's contacts part of the way through a step, while everything else stays as at its start.

use super::collider::Seen;
use super::{Collision, NearPair, sweep_of, wedges};
use crate::extremes::Extremes;
use crate::model::{Model, NONE};

/// Where the parts of that island were at the start of the step.
#[derive(Default)]
pub struct Places {
    parts: Vec<u32>,
    /// The place and the slack of each of the `parts` once they have been moved, and otherwise empty.
    starts: Vec<(Seen, f64)>,
}

impl Collision {
    /// Names the movers that are about to be advanced.
    pub fn hold_places(&mut self, movers: &[u32]) {
        self.places.parts.clear();
        for &mover in movers {
            self.places.parts.extend(self.parts(mover));
        }
    }

    /// Moves their parts to where they are now, and makes their `near` pairs' contacts good for the next `dt` seconds
    /// under this strength of `gravity`.
    pub fn catch_up(&mut self, model: &Model, near: &mut Vec<NearPair>, dt: f64, gravity: f64) {
        wedges::unlist_spares(near);
        // Room for every part at once, since memory that a list has outgrown is seldom used again.
        self.places.starts.reserve_exact(self.colliders.len() - self.places.starts.len());
        for (at, &part) in self.places.parts.iter().enumerate() {
            let (collider, sweep) = (&mut self.colliders[part as usize], &mut self.sweeps[part as usize]);
            if at == self.places.starts.len() {
                self.places.starts.push((collider.seen, sweep.slack));
            }
            *sweep = collider.place(model, dt, gravity, true);
            // A blow may turn its motion into any direction, or hand it to a neighbour.
            let room = sweep.travel.length().larger(sweep.thickness).smaller(self.places.starts[at].1);
            (sweep.slack, sweep.radius) = (sweep.slack + room, sweep.radius + room);
        }
        for near in near.iter_mut().filter(|near| near.contact != NONE) {
            if self.sweep_of(near.b).is_mesh {
                self.meshes.due.push([near.a, near.b, near.contact]);
            } else if self.sweeps_meet(near.a, near.b) {
                self.update_contact(near.a, near.b, near.contact);
                near.points = self.contacts[near.contact].count.into();
            } else {
                self.contacts.release(near.contact);
                (self.contacts[near.contact].drift, near.points) = (f32::INFINITY, 0);
            }
        }
        if !self.meshes.due.is_empty() {
            self.update_mesh_contacts(false);
            for near in near.iter_mut().filter(|near| near.contact != NONE && self.sweep_of(near.b).is_mesh) {
                near.points = self.contacts[near.contact].count.into();
            }
        }
        self.list_spares(near);
    }

    /// Puts their parts back, since the pairs that were not near have yet to follow them. Each sweep is left with the
    /// move that was really made, for the islands that come after.
    pub fn restore_places(&mut self, model: &Model, near: &[NearPair]) {
        if !self.places.starts.is_empty() {
            self.follow_back(near);
        }
        for (at, &part) in self.places.parts.iter().enumerate() {
            let (collider, sweep) = (&mut self.colliders[part as usize], &mut self.sweeps[part as usize]);
            if let Some(&(seen, slack)) = self.places.starts.get(at) {
                collider.put(seen);
                (sweep.center, sweep.slack, sweep.radius) = (collider.pose.position, slack, collider.radius + slack);
            }
            sweep.travel = model.movers.position[collider.mover as usize] - collider.seen.position;
        }
        self.places.starts.clear();
    }

    /// Takes the `near` contacts back with their parts, so that the next step's whole move brings them to where they
    /// are. To make them afresh instead would keep a resting heap trembling between two choices of points.
    fn follow_back(&mut self, near: &[NearPair]) {
        for (&part, (start, _)) in self.places.parts.iter().zip(&self.places.starts) {
            let (now, sweep) = (&self.colliders[part as usize].seen, &mut self.sweeps[part as usize]);
            (sweep.shift, sweep.turn) = start.since(now);
        }
        for near in near.iter().filter(|near| near.contact != NONE) {
            let [a, b] = [near.a, near.b].map(|side| sweep_of(&self.sweeps, side));
            self.contacts.follow(near.contact, a.shift - b.shift, [a.turn, b.turn], 0.0);
        }
    }
}

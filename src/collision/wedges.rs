//! Pairs that touch in a hollow, as a ring does that is cocked on a pole.
//!
//! A contact has one normal, and the points in a hollow face many ways. So such a pair's own contact takes one group of
//! points whose normals are alike, and each other group gets a **spare** contact. Only the crowd tier uses those, since
//! the exact tier gives every point a normal of its own.

use arrayvec::ArrayVec;
use glam::DVec3;

use super::normals::{MOST_GROUPS, Normals, choose_normals, most_alike};
use super::{Collision, NearPair, pressure, solid};
use crate::geometry::{ContactPoint, Manifold, Query};
use crate::model::NONE;

/// Points share a contact if their normals are within this many radians, so that a pair which lies nearly flat needs one.
const SAME_NORMAL: f64 = 0.045;

/// Stands in a near pair's `deferred` if its contact is a spare.
const SPARE: u32 = NONE - 1;

pub(super) type Spares = ArrayVec<u32, { MOST_GROUPS - 1 }>;

/// The spares of each contact that has any, in order of that contact's index.
#[derive(Default)]
pub struct SpareTable(Vec<(u32, Spares)>);

impl SpareTable {
    pub(super) fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub(super) fn of(&self, contact: u32) -> &[u32] {
        self.0.binary_search_by_key(&contact, |entry| entry.0).map_or(&[], |at| &self.0[at].1)
    }

    /// Gives a contact other spares, and returns those that it had.
    pub(super) fn replace(&mut self, contact: u32, spares: Spares) -> Spares {
        match (self.0.binary_search_by_key(&contact, |entry| entry.0), spares.is_empty()) {
            (Ok(at), true) => self.0.remove(at).1,
            (Ok(at), false) => std::mem::replace(&mut self.0[at].1, spares),
            (Err(_), true) => spares,
            (Err(at), false) => {
                self.0.insert(at, (contact, spares));
                Spares::new()
            }
        }
    }

    /// Adds the spares to a new `order` of the pairs' own contacts, and takes the indices that it gives.
    pub(super) fn reorder(&mut self, order: &mut Vec<u32>) {
        if self.is_empty() {
            return;
        }
        let mut old = std::mem::take(self);
        for index in 0..order.len() {
            let mut spares = old.replace(order[index], Spares::new());
            for spare in &mut spares {
                order.push(std::mem::replace(spare, order.len() as u32));
            }
            self.replace(index as u32, spares);
        }
    }
}

impl Collision {
    /// Shares the manifold of a pair with a hollow among its contact and as many spares as it needs.
    pub(super) fn share_manifold(&mut self, [a, b]: [u32; 2], slot: u32, centers: [DVec3; 2], query: &Query) {
        let Self { colliders, planes, manifold, contacts, .. } = self;
        let (sides, mut normals) = ([a, b].map(|side| solid(colliders, planes, side)), Normals::new());
        let mut left = choose_normals(manifold.points.iter().copied(), query.tolerance, SAME_NORMAL, MOST_GROUPS);
        let slots = contacts.with_spares(slot, left.len().saturating_sub(1));
        // A point keeps its force only while it stays in one contact.
        for &slot in &slots {
            let likeness = |&at: &usize| left[at].dot(contacts[slot].normal.as_dvec3());
            let nearest = (0..left.len()).max_by(|one, other| likeness(one).total_cmp(&likeness(other)));
            normals.push(nearest.map_or(manifold.normal, |at| left.remove(at)));
        }
        for (group, &slot) in slots.iter().enumerate() {
            let is_own = |point: &&ContactPoint| most_alike(&normals, point.normal) == Some(group);
            let points = manifold.points.iter().filter(is_own).copied().collect();
            let mut own = Manifold { normal: normals[group], separation: manifold.separation, points };
            contacts[slot].set_mean_radius(pressure::mean_radius(&own, sides));
            own.keep_four();
            contacts.rolling.adopt(slot, &own, sides);
            contacts.adopt(slot, &own, centers, query.margin, query.tolerance);
        }
        // Spares do not follow their sides, and are made afresh each time.
        if slots.len() > 1 {
            contacts[slot].drift = f32::INFINITY;
        }
    }

    /// Appends a near pair for each spare of these pairs.
    pub fn list_spares(&self, near: &mut Vec<NearPair>) {
        for at in 0..if self.contacts.spares.is_empty() { 0 } else { near.len() } {
            let pair = near[at];
            let spares = self.contacts.spares.of(pair.contact).iter().filter(|_| pair.points > 0);
            let listed = |&contact: &u32| NearPair { contact, points: self.contacts[contact].count.into(), ..pair };
            near.extend(spares.map(|spare| NearPair { deferred: SPARE, ..listed(spare) }));
        }
    }
}

/// Takes away what [`Collision::list_spares`] appended.
pub(super) fn unlist_spares(near: &mut Vec<NearPair>) {
    while near.pop_if(|last| last.deferred == SPARE).is_some() {}
}

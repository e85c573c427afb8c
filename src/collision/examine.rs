//! Brings each pair's contact up to date, and lists those that may touch.

use std::ops::Range;

use glam::DVec3;

use super::{Collision, Contact, NearPair, Overload, Rolling, SOFT_TOUCH, may_touch, pressure, solid, sweep_of};
use crate::collision::broad_phase::{Pair, REGION};
use crate::geometry::{Convex, Query, collide};
use crate::model::live::Circumstances;
use crate::model::{Model, NONE, Surface};
use crate::storage::push_sparingly;
use crate::topology::Topology;

/// A manifold is kept until its sides have moved this share of the thinner one's thickness.
pub(super) const REUSE_DISTANCE: f64 = 0.04;

/// Pairs are sifted this many at a time, so that their sweeps and contacts are still in the cache when they are examined.
const SIFTED: usize = 64;

/// An overlap of more than this share of the thinner side's thickness is deep.
const DEEP: f64 = 0.25;

/// The most work in the deep overlaps of a step, in corners of hulls, and how much more for each part.
const MOST_BURIED: (usize, usize) = (100_000, 200);

/// A pair of the broad phase that has a contact, or may need one.
#[derive(Clone, Copy, Default)]
struct Sifted {
    index: usize,
    /// Whether its sweeps meet.
    meets: bool,
}

/// One side's share of the work of a deep overlap.
fn burial_cost(convex: &Convex) -> usize {
    match convex {
        Convex::Hull(hull) => 10 + hull.vertices().len(),
        Convex::Cylinder { .. } | Convex::Cone { .. } | Convex::Ring { .. } => 24,
        Convex::Cuboid { .. } => 1,
        _ => 0,
    }
}

impl Collision {
    /// Lists the near pairs that have a side awake. `wake` is told of sleepers that they reach, and returns whether a
    /// mover is awake now.
    pub fn find_near(
        &mut self,
        model: &Model,
        topology: &Topology,
        wake: &mut dyn FnMut(u32, bool) -> bool,
    ) -> Result<(), Overload> {
        self.near.clear();
        self.meshes.loads.clear();
        self.burial_budget = MOST_BURIED.0 + MOST_BURIED.1 * self.colliders.len();
        if self.examine_pairs(model, topology, &[], wake) {
            self.find_near_of_woken(model, topology, wake);
        }
        if self.burial_budget == 0 { Err(Overload::TooBuried) } else { Ok(()) }
    }

    /// Adds the near pairs of the movers that have woken since pairs were last listed.
    pub fn find_near_of_woken(&mut self, model: &Model, topology: &Topology, wake: &mut dyn FnMut(u32, bool) -> bool) {
        loop {
            let was_awake: Vec<bool> = self.sweeps.iter().map(|sweep| sweep.awake).collect();
            for sweep in self.sweeps.iter_mut().filter(|sweep| sweep.mover != NONE) {
                sweep.awake = wake(sweep.mover, false);
            }
            if !self.examine_pairs(model, topology, &was_awake, wake) {
                return;
            }
        }
    }

    /// Examines the pairs that have a side awake and none that is `done`. Says whether that woke anything.
    fn examine_pairs(
        &mut self,
        model: &Model,
        topology: &Topology,
        done: &[bool],
        wake: &mut dyn FnMut(u32, bool) -> bool,
    ) -> bool {
        let (first_new, count) = (self.near.len(), self.broad_phase.pairs.len());
        let mut sifted = [Sifted::default(); SIFTED];
        for start in (0..count).step_by(SIFTED) {
            let kept = self.sift_pairs(start..count.min(start + SIFTED), done, &mut sifted);
            sifted[..kept].iter().for_each(|&pair| self.examine(model, topology, pair));
        }
        self.update_mesh_contacts(true);
        let mut woke = false;
        for side in self.near[first_new..].iter().flat_map(|near| [near.a, near.b]) {
            if let Some(sweep) = self.sweeps.get(side as usize).filter(|sweep| !sweep.awake && sweep.mover != NONE) {
                woke |= wake(sweep.mover, true);
            }
        }
        woke
    }

    /// Sifts those of some pairs that are due, and returns how many it kept. Which they are cannot be predicted, so it
    /// does not branch on that.
    #[inline(never)]
    fn sift_pairs(&self, range: Range<usize>, done: &[bool], sifted: &mut [Sifted; SIFTED]) -> usize {
        let (mut kept, is_done) = (0, |collider: u32| done.get(collider as usize) == Some(&true));
        for (index, &Pair { a, b, tag }) in range.clone().zip(&self.broad_phase.pairs[range]) {
            // A driven plane is always awake, so its pairs are all examined at the first go.
            let is_due = if self.is_driven_plane(b) {
                done.is_empty()
            } else {
                (self.sweep_of(a).awake | self.sweep_of(b).awake) && (done.is_empty() || !(is_done(a) || is_done(b)))
            };
            if is_due {
                let meets = self.sweeps_meet(a, b);
                sifted[kept % SIFTED] = Sifted { index, meets };
                kept += usize::from(meets | (tag != NONE));
            }
        }
        kept
    }

    /// Brings a pair's contact up to date, and lists the pair if it may touch.
    fn examine(&mut self, model: &Model, topology: &Topology, Sifted { index, meets }: Sifted) {
        let Pair { a, b, tag: mut slot } = self.broad_phase.pairs[index];
        let Some([a, b]) = (if meets { self.order(model, topology, a, b) } else { None }) else {
            self.contacts.remove(std::mem::replace(&mut self.broad_phase.pairs[index].tag, NONE));
            return;
        };
        if slot == NONE {
            // Most balls that meet only bounce, which needs no contact.
            if self.sweep_of(a).is_ball && self.sweep_of(b).is_ball {
                return push_sparingly(
                    &mut self.near,
                    NearPair { deferred: index as u32, ..NearPair::without_contact(a, b) },
                );
            }
            slot = self.add_contact(index);
        }
        if self.contacts[slot].margin == 0.0 {
            self.renew(model, a, b, slot);
        }
        if self.sweep_of(b).is_mesh {
            return self.meshes.due.push([a, b, slot]);
        }
        let (may_touch, points) = (self.update_contact(a, b, slot), self.contacts[slot].count.into());
        if may_touch {
            push_sparingly(&mut self.near, NearPair { a, b, contact: slot, points, deferred: NONE });
        } else if points > 0 {
            self.contacts.release(slot);
        }
    }

    /// Has a contact follow its sides' last moves, or makes it afresh. Says whether they may touch within their sweeps.
    #[inline(always)]
    pub(super) fn update_contact(&mut self, a: u32, b: u32, slot: u32) -> bool {
        if b >= REGION {
            self.remake_with_sheet(a, b, slot);
            return true;
        }
        if self.is_driven_plane(b) {
            return self.update_contact_with_driven_plane(a, b, slot);
        }
        let (first, second) = (sweep_of(&self.sweeps, a), sweep_of(&self.sweeps, b));
        let (shift, travel, slack) =
            (first.shift - second.shift, first.travel - second.travel, first.slack + second.slack);
        let (needed, allowance) = (slack + travel.length(), REUSE_DISTANCE * first.thinner(second));
        let reach = shift.length() + first.swing + second.swing;
        let mut contact = self.contacts.follow(slot, shift, [first.turn, second.turn], reach);
        let far = contact.count == 0 && contact.drift.is_finite() && f64::from(contact.separation) > needed;
        let fresh = f64::from(contact.drift) < allowance && needed < f64::from(contact.margin) + allowance;
        if !(far || fresh || self.burial_budget == 0) {
            self.remake(a, b, slot);
            contact = &self.contacts[slot];
        }
        let at_risk = || sweep_of(&self.sweeps, a).at_risk(sweep_of(&self.sweeps, b), contact.normal.as_dvec3());
        !far && may_touch(contact.separation.into(), at_risk(), travel, slack)
    }

    /// Gives a near pair its contact, if that was deferred.
    #[inline(always)]
    pub fn ensure_contact(&mut self, model: &Model, near: &mut NearPair) {
        if near.deferred != NONE {
            self.add_deferred_contact(model, near);
        }
    }

    fn add_deferred_contact(&mut self, model: &Model, near: &mut NearPair) {
        let Some(pair) = self.broad_phase.pairs.get(near.deferred as usize) else { return };
        near.contact = pair.tag;
        if near.contact == NONE {
            near.contact = self.add_contact(near.deferred as usize);
            self.renew(model, near.a, near.b, near.contact);
            self.remake(near.a, near.b, near.contact);
        }
        (near.points, near.deferred) = (self.contacts[near.contact].count.into(), NONE);
    }

    /// Ensures a contact for the near pairs of the movers that are `chosen`.
    pub fn ensure_contacts(&mut self, model: &Model, chosen: impl Fn(&u32) -> bool) {
        for index in 0..self.near.len() {
            let mut near = self.near[index];
            if near.deferred != NONE && chosen(&self.sweep_of(near.a).mover) {
                self.ensure_contact(model, &mut near);
                self.near[index] = near;
            }
        }
    }

    /// Gives these pairs' contacts the values that their live materials will have at `time`, if all keep their velocities.
    pub fn update_surfaces(&mut self, model: &Model, near: &[NearPair], time: f64) {
        if !model.live.has_materials() {
            return;
        }
        let then = Circumstances { model, time, state: &|mover| model.fixed_at(mover, time) };
        for near in near.iter().filter(|near| near.contact != NONE) {
            let (contact, mut surface) = (&mut self.contacts[near.contact], Surface::default());
            if !model.live.is_between(contact.ids) {
                continue;
            }
            let mut update = || then.update_surface(contact.ids, &mut surface);
            if contact.separation <= contact.touching {
                update()
            } else {
                model.live.harmlessly(update)
            }
            contact.restitution = surface.restitution as f32;
            contact.friction = [surface.static_friction as f32, surface.kinetic_friction as f32];
        }
    }

    fn add_contact(&mut self, pair: usize) -> u32 {
        let slot = self.contacts.insert(&Contact::default(), &[]);
        self.broad_phase.pairs[pair].tag = slot;
        slot
    }

    /// Gives a contact a new manifold.
    pub(super) fn remake(&mut self, a: u32, b: u32, slot: u32) {
        let (first, second) = (self.sweep_of(a), &self.sweep_beside(a, b));
        let (travel, thickness) = (first.travel - second.travel, first.thinner(second));
        let margin = first.slack + second.slack + travel.length() + REUSE_DISTANCE * thickness;
        let query = &Query { margin, tolerance: SOFT_TOUCH * thickness, travel };
        let is_driven = self.is_driven_plane(b);
        let Self { colliders, planes, manifold, contacts, .. } = self;
        let (first, contact) = (&colliders[a as usize], &mut contacts[slot]);
        let (second, pose) = solid(colliders, planes, b);
        collide(&first.convex, &first.pose, second, pose, query, &mut contact.hint, manifold);
        if manifold.separation * SOFT_TOUCH < -DEEP * query.tolerance {
            self.burial_budget = self.burial_budget.saturating_sub(burial_cost(&first.convex) + burial_cost(second));
        }
        let center = first.seen.position;
        let centers = [
            center,
            colliders
                .get(b as usize)
                .map_or(if is_driven { pose.position } else { center }, |second| second.seen.position),
        ];
        if first.convex.is_hollow() || second.is_hollow() {
            return self.share_manifold([a, b], slot, centers, query);
        }
        contact.set_mean_radius(pressure::mean_radius(manifold, [(&first.convex, &first.pose), (second, pose)]));
        manifold.keep_four();
        contacts.rolling.adopt(slot, manifold, [(&first.convex, &first.pose), (second, pose)]);
        let is_ball = |convex: &Convex| matches!(convex, Convex::Sphere { .. });
        if centers[0] == centers[1] && is_ball(&first.convex) && is_ball(second) {
            manifold.normal = (scattered(a) - scattered(b)).normalize_or(DVec3::Z);
        }
        contacts.adopt(slot, manifold, centers, query.margin, query.tolerance);
    }

    /// Gives a new or stale contact its names and its surface.
    fn renew(&mut self, model: &Model, a: u32, b: u32, slot: u32) {
        let (ids, surface) = self.surface(model, a, b);
        let masses = self.movers(&NearPair::without_contact(a, b)).map(|mover| model.movers.mass[mover as usize]);
        let rolling = &mut self.contacts.rolling;
        rolling.set(slot, Rolling { coefficient: surface.rolling_resistance as f32, ..rolling.get(slot) });
        let contact = &mut self.contacts[slot];
        (contact.ids, contact.drift, contact.margin) = (ids, f32::INFINITY, f32::MIN_POSITIVE);
        contact.restitution = surface.restitution as f32;
        contact.set_has_tangent_loss(surface.tangent_loss > 0.0);
        contact.set_masses(masses);
        contact.friction = [surface.static_friction as f32, surface.kinetic_friction as f32];
    }
}

/// A point of Roberts's evenly spread sequence. Balls at one place part as if they were at these, and not in one line.
fn scattered(index: u32) -> DVec3 {
    (DVec3::new(0.819_172_513_4, 0.671_043_606_7, 0.549_700_477_9) * f64::from(index)).fract()
}

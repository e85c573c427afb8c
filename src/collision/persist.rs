//! Carries contacts across edits to the model, and into and out of snapshots.

use bytemuck::{Pod, Zeroable};
use glam::DVec3;

use super::collider::{Name, Seen};
use super::sheets::{CHANNELS, SheetMark, surface_of};
use super::wedges::Spares;
use super::{Collider, Collision, Contact, Sweep};
use crate::bytes::{append, put, put_count, take, take_one};
use crate::collision::broad_phase::{Aabb, BroadPhase, Filter, HALF_SPACE, Pair, REGION};
use crate::geometry::Convex;
use crate::model::{Model, NONE};
use crate::topology::Topology;

/// A plane as the broad phase knows it.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct PlaneMark {
    point: DVec3,
    normal: DVec3,
    id: u64,
}

/// A collider as a snapshot holds it.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Saved {
    name: Name,
    seen: Seen,
    bounds: Aabb,
}

/// A contact's index, with the id and part of each side.
pub struct CarriedContact {
    key: [u32; 4],
    contact: u32,
}

impl Collision {
    fn key(&self, pair: &Pair) -> [u32; 4] {
        let [a, b] = [pair.a, pair.b].map(|side| match side.checked_sub(HALF_SPACE) {
            Some(_) if let Some(index) = surface_of(side) => [self.sheet_marks[index].id as u32, side % CHANNELS],
            Some(plane) => [self.plane_marks[plane as usize].id as u32, 0],
            None => [self.colliders[side as usize].name.id, self.colliders[side as usize].name.part],
        });
        [a[0], a[1], b[0], b[1]]
    }

    /// Catches up with edits to the model. Contacts keep their forces and have their geometry made afresh.
    pub fn rebuild(&mut self, model: &Model, topology: &Topology) {
        let colliders = Collider::list(model, topology);
        // A driven plane may go anywhere. With no normal, every box reaches it.
        let mark = |plane: &crate::model::Plane| match model.drive(plane.id) {
            Some(_) => PlaneMark { point: DVec3::ZERO, normal: DVec3::ZERO, id: plane.id.into() },
            None => PlaneMark { point: plane.point, normal: plane.normal, id: plane.id.into() },
        };
        let marks: Vec<_> = model.planes.iter().map(mark).collect();
        let sheet_marks = SheetMark::list(model);
        let same = bytemuck::cast_slice::<_, u8>(&marks) == bytemuck::cast_slice::<_, u8>(&self.plane_marks)
            && bytemuck::cast_slice::<_, u8>(&sheet_marks) == bytemuck::cast_slice::<_, u8>(&self.sheet_marks)
            && model.filters.digest() == self.groups_digest
            && colliders.len() == self.colliders.len()
            && colliders.iter().zip(&self.colliders).all(|(new, old)| new.name == old.name);
        let (restarts, mut carried_over) = (!same && self.restart.is_none(), Vec::new());
        for pair in self.broad_phase.pairs.iter().filter(|pair| pair.tag != NONE) {
            self.contacts[pair.tag].margin = 0.0;
            if restarts {
                carried_over.push(CarriedContact { key: self.key(pair), contact: pair.tag });
            }
        }
        if restarts {
            self.restart = Some(carried_over);
        }
        (self.plane_marks, self.sheet_marks) = (marks, sheet_marks);
        self.groups_digest = model.filters.digest();
        self.take_colliders(model, colliders);
    }

    fn take_colliders(&mut self, model: &Model, colliders: Vec<Collider>) {
        self.sweeps.resize(colliders.len(), Sweep::STILL);
        self.lists_points = Collider::has_live_surroundings(model)
            || colliders.iter().any(|collider| collider.name.filter.class == Filter::BODY);
        self.owners = colliders.iter().map(|collider| collider.mover).collect();
        self.colliders = colliders;
        self.give_groups(model);
        self.planes = model.planes.iter().map(|plane| plane.pose()).collect();
        self.sheets.take(model);
        self.plane_sweeps = vec![None; if model.has_driven_planes() { model.planes.len() } else { 0 }];
    }

    /// Tells the broad phase each collider's groups, so that a cloud of things that ignore each other makes no pairs.
    pub(super) fn give_groups(&mut self, model: &Model) {
        let colliders = if self.groups_digest == 0 { &[] } else { &self.colliders[..] };
        self.broad_phase.groups = colliders.iter().map(|part| model.filters.get(part.name.id).cloned()).collect();
    }

    /// A broad phase that has the planes, the surfaces and nothing else.
    pub(super) fn empty_broad_phase(&self) -> BroadPhase {
        let regions = self.sheet_marks.iter().flat_map(|mark| [mark.bounds; CHANNELS as usize]).collect();
        BroadPhase::new(self.plane_marks.iter().map(|mark| (mark.point, mark.normal)).collect(), regions)
    }

    /// Gives the pairs of a new broad phase the contacts that they had in the last.
    pub(super) fn carry_over(&mut self, carried_over: &mut [CarriedContact]) {
        let sides = |key: &[u32; 4]| u64::from(key[0]) << 32 | u64::from(key[2]);
        let mut order: Vec<(u64, u32)> = carried_over.iter().map(|carried| sides(&carried.key)).zip(0..).collect();
        order.sort_unstable();
        for index in 0..self.broad_phase.pairs.len() {
            let key = self.key(&self.broad_phase.pairs[index]);
            let same_sides = order[order.partition_point(|entry| entry.0 < sides(&key))..]
                .iter()
                .take_while(|entry| entry.0 == sides(&key));
            if let Some(at) = same_sides.map(|entry| entry.1 as usize).find(|&at| carried_over[at].key == key) {
                self.broad_phase.pairs[index].tag = std::mem::replace(&mut carried_over[at].contact, NONE);
            }
        }
        carried_over.iter().for_each(|unclaimed| self.contacts.remove(unclaimed.contact));
    }

    /// Nearly all of the bytes that [`Self::save`] takes.
    pub fn saved_size(&self) -> usize {
        let contact = |index: u32| size_of::<Contact>() + 8 + size_of_val(self.contacts.points(&self.contacts[index]));
        let contacts: usize = self.held().map(contact).sum();
        self.colliders.len() * size_of::<Saved>() + size_of_val(&self.broad_phase.pairs[..]) + contacts
    }

    /// Appends everything that the next step depends on. Only for use between steps.
    pub fn save(&self, bytes: &mut Vec<u8>) {
        put_count(bytes, self.colliders.len());
        for (index, collider) in (0..).zip(&self.colliders) {
            append(bytes, &Saved { name: collider.name, seen: collider.seen, bounds: *self.broad_phase.bounds(index) });
        }
        put(bytes, &[self.groups_digest]);
        put(bytes, &self.plane_marks);
        put(bytes, &self.sheet_marks);
        put(bytes, &self.lanes.0);
        put_count(bytes, self.broad_phase.pairs.len());
        for pair in &self.broad_phase.pairs {
            append(bytes, &Pair { tag: if pair.tag == NONE { NONE } else { 0 }, ..*pair });
        }
        for index in self.held() {
            put(bytes, &[self.contacts[index].as_saved(self.contacts.spares.of(index).len())]);
            put(bytes, self.contacts.points(&self.contacts[index]));
        }
        if self.held().any(|index| self.contacts.rolling.get(index).coefficient > 0.0) {
            put_count(bytes, self.held().count());
            self.held().for_each(|index| append(bytes, &self.contacts.rolling.get(index)));
        }
    }

    /// Adds one saved contact. Returns its index, and how many spares follow it.
    fn load_contact(&mut self, bytes: &mut &[u8]) -> Option<(u32, u32)> {
        let (contact, points): (Contact, Vec<_>) = (take_one(bytes)?, take(bytes).filter(|points| points.len() <= 4)?);
        Some((self.contacts.insert(&contact, &points), contact.saved_spares()))
    }

    /// Fills a new `Collision` with what [`Self::save`] wrote. A model that was edited after its last step has no
    /// `topology` yet, and [`Self::rebuild`] must follow.
    pub fn load(&mut self, model: &Model, topology: Option<&Topology>, bytes: &mut &[u8]) -> Option<()> {
        let saved: Vec<Saved> = take(bytes)?;
        self.groups_digest = take_one(bytes)?;
        let plane_marks: Vec<PlaneMark> = take(bytes)?;
        (self.sheet_marks, self.lanes.0) = (take(bytes)?, take(bytes)?);
        let (mut pairs, surfaces): (Vec<Pair>, _) = (take(bytes)?, self.sheet_marks.len());
        let known = |side: u32| match side {
            REGION.. => surface_of(side) < Some(surfaces),
            HALF_SPACE.. => ((side - HALF_SPACE) as usize) < plane_marks.len(),
            _ => (side as usize) < saved.len(),
        };
        let mut held = Vec::new();
        for pair in &mut pairs {
            if !(pair.a < pair.b.min(HALF_SPACE) && known(pair.a) && known(pair.b)) {
                return None;
            }
            if pair.tag != NONE {
                let (count, mut spares);
                ((pair.tag, count), spares) = (self.load_contact(bytes)?, Spares::new());
                for _ in 0..count {
                    spares.try_push(self.load_contact(bytes)?.0).ok()?;
                }
                held.push(pair.tag);
                held.extend(&spares);
                self.contacts.spares.replace(pair.tag, spares);
            }
        }
        // A world with no rolling resistance leaves this out.
        if !bytes.is_empty() {
            held.into_iter().zip(take(bytes)?).for_each(|(index, rolling)| self.contacts.rolling.set(index, rolling));
        }
        let mut colliders = topology.map_or_else(Vec::new, |topology| Collider::list(model, topology));
        self.plane_marks = plane_marks;
        self.broad_phase = self.empty_broad_phase();
        for (index, saved) in saved.iter().enumerate() {
            if topology.is_none() {
                colliders.push(Collider::new(saved.name, 0, Convex::HalfSpace, None));
            }
            colliders.get_mut(index).filter(|collider| collider.name == saved.name)?.seen = saved.seen;
            self.broad_phase.add(saved.bounds, saved.name.filter);
        }
        let scenery = [self.plane_marks.len(), surfaces];
        if colliders.len() != saved.len()
            || (topology.is_some() && scenery != [model.planes.len(), model.surfaces.len()])
        {
            return None;
        }
        self.take_colliders(model, colliders);
        self.broad_phase.start(Some(pairs));
        Some(())
    }
}

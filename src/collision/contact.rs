//! What is remembered about two parts that are close together.

use std::mem::offset_of;
use std::ops::{Index, IndexMut};

use arrayvec::ArrayVec;
use bytemuck::{Pod, Zeroable};
use glam::{DVec3, Vec3};
use wide::f32x4;

use super::normals::MOST_GROUPS;
use super::rolling::{Rolling, RollingTable};
use super::wedges::{SpareTable, Spares};
use crate::geometry::{AxisHint, Manifold};
use crate::model::{Id, NONE};
use crate::storage::Slots;

/// Masses within 2 to this power of a kilogram, 1e±24, keep their forces in newtons. Single precision reaches 1e±38.
const ORDINARY_MASS: i64 = 80;

/// Forces that differ by this share of a contact's load are the same, but for several roundings to single precision.
const SAME_FORCE: f32 = 1e-6;

/// The layout of an `f64`.
const MANTISSA_BITS: u32 = f64::MANTISSA_DIGITS - 1;
const EXPONENT_BIAS: i64 = f64::MAX_EXP as i64 - 1;

/// The friction at a contact, on side A.
#[derive(Clone, Copy, Debug, Default, Pod, Zeroable)]
#[repr(C)]
pub struct FrictionForce {
    /// The whole force of friction.
    pub friction: Vec3,
    /// Friction's torque about the normal.
    pub twist: f32,
    /// Nonzero while the surfaces slide.
    pub sliding: u32,
}

impl FrictionForce {
    /// Whether it is as at a contact that has come apart.
    #[inline(always)]
    pub fn is_none(&self) -> bool {
        (self.friction.abs().element_sum() + self.twist.abs() == 0.0) & (self.sliding == 0)
    }
}

/// The forces that the exact tier found at a contact. Either tier starts from the other's, so a change gives no jolt.
#[derive(Clone, Copy, Debug, Default)]
pub struct ContactForces {
    /// Each point's id in its manifold.
    pub id: [u32; 4],
    /// The normal force at each point.
    pub normal: [f32; 4],
    pub traction: FrictionForce,
    /// The couple of rolling resistance.
    pub couple: Vec3,
    /// Where side A last touched side B, if that is a surface that crosses itself.
    pub lane: Option<f64>,
}

/// One point of a [`Contact`].
#[derive(Clone, Copy, Debug, Default, Pod, Zeroable)]
#[repr(C)]
pub struct ContactPoint {
    /// From A's centre of mass.
    pub arm: Vec3,
    pub gap: f32,
    /// The normal force.
    pub force: f32,
    /// The part of it that a soft contact carries without yielding.
    pub preload: f32,
    /// Its id in the manifold.
    pub id: u32,
}

/// Four numbers that lie side by side in a record, in one load.
#[inline(always)]
fn lanes_at(record: &impl Pod, offset: usize) -> f32x4 {
    bytemuck::pod_read_unaligned(&bytemuck::bytes_of(record)[offset..offset + size_of::<f32x4>()])
}

impl ContactPoint {
    #[inline(always)]
    pub fn arm_and_gap(&self) -> f32x4 {
        lanes_at(self, offset_of!(Self, arm))
    }

    /// Its gap, force and preload, and a lane that means nothing.
    #[inline(always)]
    pub fn force_lanes(&self) -> f32x4 {
        lanes_at(self, offset_of!(Self, gap))
    }
}

/// A manifold in single precision, which the crowd tier solves and keeps while its sides have barely moved.
///
/// It fills two cache lines, and following it from step to step needs only the first.
#[derive(Clone, Copy, Debug, Default, Pod, Zeroable)]
#[repr(C, align(64))]
pub struct Contact {
    /// Pushes A away from B.
    pub normal: Vec3,
    /// A lower bound on the distance.
    pub separation: f32,
    /// How far the sides may have moved relative to each other since the manifold was made; infinite if it is stale.
    pub drift: f32,
    /// The manifold has the points that were within this distance. Zero until the surface's values below are filled in.
    pub margin: f32,
    /// How many points it has.
    pub count: u8,
    /// See [`Self::mean_radius`], in 255ths.
    mean_radius: u8,
    has_tangent_loss: u8,
    /// [`Self::force_unit`] is 4 to this power.
    force_exponent: i8,
    /// From B's centre of mass to A's. Unused if B stands still.
    pub offset: Vec3,
    /// Most contacts have at most one point, which is kept here. Any other has all of its points in a patch.
    point: ContactPoint,
    patch: u32,
    pub traction: FrictionForce,
    pub restitution: f32,
    /// μs and μk.
    pub friction: [f32; 2],
    /// The crowd tier's touching distance for this pair.
    pub touching: f32,
    /// The ids of sides A and B.
    pub ids: [Id; 2],
    pub hint: AxisHint,
}

impl Contact {
    /// Its normal and its separation.
    #[inline(always)]
    pub fn normal_lanes(&self) -> f32x4 {
        lanes_at(self, offset_of!(Self, normal))
    }

    /// Its offset, and a lane that means nothing.
    #[inline(always)]
    pub fn offset_lanes(&self) -> f32x4 {
        lanes_at(self, offset_of!(Self, offset))
    }

    /// Friction's force and its torque.
    #[inline(always)]
    pub fn traction_lanes(&self) -> f32x4 {
        lanes_at(self, offset_of!(Self, traction))
    }

    /// Its restitution, μs, μk and touching distance.
    #[inline(always)]
    pub fn surface_lanes(&self) -> f32x4 {
        lanes_at(self, offset_of!(Self, restitution))
    }

    /// The newtons that one of its stored forces stands for: 1, unless its sides are too heavy or too light for that.
    pub fn force_unit(&self) -> f64 {
        f64::from_bits(((EXPONENT_BIAS + 2 * i64::from(self.force_exponent)) as u64) << MANTISSA_BITS)
    }

    /// Chooses that unit for sides of these masses, in kilograms.
    pub(super) fn set_masses(&mut self, [a, b]: [f64; 2]) {
        let exponent = ((a * b).sqrt().to_bits() >> MANTISSA_BITS) as i64 - EXPONENT_BIAS;
        self.force_exponent = if exponent.abs() > ORDINARY_MASS { (exponent / 2) as i8 } else { 0 };
    }

    /// The mean distance of its pressure from its middle, as a share of its points' distance.
    pub fn mean_radius(&self) -> f32 {
        f32::from(self.mean_radius) / f32::from(u8::MAX)
    }

    pub(super) fn set_mean_radius(&mut self, share: f64) {
        self.mean_radius = (share * f64::from(u8::MAX) + 0.5) as u8;
    }

    /// Whether an impact removes a share of the sliding.
    pub fn has_tangent_loss(&self) -> bool {
        self.has_tangent_loss != 0
    }

    pub(super) fn set_has_tangent_loss(&mut self, has: bool) {
        self.has_tangent_loss = has.into();
    }

    /// Follows a small motion of the sides, each a shift and a rotation vector, which moves no surface beyond `reach`.
    #[inline(always)]
    fn follow(&mut self, patches: &mut Patches, shift: Vec3, [turn_a, turn_b]: [Vec3; 2], reach: f32) {
        self.drift += reach;
        if self.count == 0 {
            self.separation -= reach;
            return;
        }
        // n · (θ × r) = r · (n × θ)
        let (lever_a, lever_b) = (self.normal.cross(turn_a), self.normal.cross(turn_b));
        let (common, lever) = (self.normal.dot(shift) - self.offset.dot(lever_b), lever_a - lever_b);
        let mut separation = f32::INFINITY;
        for ContactPoint { arm, gap, .. } in self.points_mut(patches) {
            *gap += common + arm.dot(lever);
            if *gap < separation {
                separation = *gap;
            }
        }
        self.separation = separation;
    }

    fn points_mut<'a>(&'a mut self, patches: &'a mut Patches) -> &'a mut [ContactPoint] {
        match self.count as usize {
            count @ ..2 => &mut std::slice::from_mut(&mut self.point)[..count],
            count => &mut patches.items[self.patch as usize][..count],
        }
    }

    /// Gives it `count` points, which have yet to be written.
    fn resize<'a>(&'a mut self, patches: &'a mut Patches, count: usize) -> &'a mut [ContactPoint] {
        match (self.count > 1, count > 1) {
            (false, true) => self.patch = patches.claim(),
            (true, false) => patches.vacate(self.patch),
            _ => {}
        }
        self.count = count as u8;
        self.points_mut(patches)
    }

    /// As a snapshot holds it: with no points, and with the number of its spares in place of where they are kept.
    pub(super) fn as_saved(&self, spares: usize) -> Self {
        Self { point: ContactPoint::default(), patch: spares as u32, ..*self }
    }

    pub(super) fn saved_spares(&self) -> u32 {
        self.patch
    }
}

type Patches = Slots<[ContactPoint; 4]>;

/// Contacts whose indices stay put as others come and go.
#[derive(Default)]
pub struct Contacts {
    slots: Slots<Contact>,
    patches: Patches,
    pub rolling: RollingTable,
    pub(super) spares: SpareTable,
}

impl Index<u32> for Contacts {
    type Output = Contact;

    fn index(&self, index: u32) -> &Contact {
        &self.slots.items[index as usize]
    }
}

impl IndexMut<u32> for Contacts {
    fn index_mut(&mut self, index: u32) -> &mut Contact {
        &mut self.slots.items[index as usize]
    }
}

impl Contacts {
    /// Adds a contact with up to four points.
    pub fn insert(&mut self, contact: &Contact, points: &[ContactPoint]) -> u32 {
        let index = self.slots.claim();
        self.rolling.set(index, Rolling::default());
        let slot = &mut self.slots.items[index as usize];
        *slot = *contact;
        slot.count = 0;
        slot.resize(&mut self.patches, points.len()).copy_from_slice(points);
        index
    }

    pub fn remove(&mut self, index: u32) {
        if index != NONE {
            self.slots.items[index as usize].resize(&mut self.patches, 0);
            self.slots.vacate(index);
            if !self.spares.is_empty() {
                self.spares.replace(index, Spares::new()).into_iter().for_each(|spare| self.remove(spare));
            }
        }
    }

    /// Gives a contact this many spares, which have its names and its surface. Returns it, followed by them.
    pub(super) fn with_spares(&mut self, index: u32, count: usize) -> ArrayVec<u32, MOST_GROUPS> {
        let mut spares = self.spares.replace(index, Spares::new());
        spares.drain(count.min(spares.len())..).for_each(|spare| self.remove(spare));
        while spares.len() < count {
            spares.push(self.insert(&Contact::default(), &[]));
        }
        for &spare in &spares {
            let Contact { normal, count, point, patch, traction, .. } = self[spare];
            self[spare] = Contact { normal, count, point, patch, traction, ..self[index] };
            let coefficient = self.rolling.get(index).coefficient;
            self.rolling.set(spare, Rolling { coefficient, ..self.rolling.get(spare) });
        }
        self.spares.replace(index, spares.clone());
        std::iter::once(index).chain(spares).collect()
    }

    fn release_spares(&mut self, index: u32) {
        for at in 0..self.spares.of(index).len() {
            self.release(self.spares.of(index)[at]);
        }
    }

    #[inline(always)]
    pub fn points<'a>(&'a self, contact: &'a Contact) -> &'a [ContactPoint] {
        match contact.count as usize {
            count @ ..2 => &std::slice::from_ref(&contact.point)[..count],
            count => &self.patches.items[contact.patch as usize][..count],
        }
    }

    /// Whether no point of a contact has a force.
    pub fn is_unloaded(&self, contact: &Contact) -> bool {
        self.points(contact).iter().fold(0.0, |sum, point| sum + point.force + point.preload) == 0.0
    }

    pub fn points_mut(&mut self, index: u32) -> &mut [ContactPoint] {
        self.slots.items[index as usize].points_mut(&mut self.patches)
    }

    /// See [`Contact::follow`].
    #[inline(always)]
    pub fn follow(&mut self, index: u32, shift: Vec3, turns: [Vec3; 2], reach: f32) -> &Contact {
        let contact = &mut self.slots.items[index as usize];
        contact.follow(&mut self.patches, shift, turns, reach);
        contact
    }

    /// Gives a contact a manifold of up to four points. They keep their forces by id, and the load of lost points goes
    /// to those that touch.
    pub fn adopt(&mut self, index: u32, manifold: &Manifold, centers: [DVec3; 2], margin: f64, touching: f64) {
        let contact = &mut self.slots.items[index as usize];
        (contact.normal, contact.separation) = (manifold.normal.as_vec3(), manifold.separation as f32);
        (contact.drift, contact.margin, contact.touching) = (0.0, margin as f32, touching as f32);
        contact.offset = (centers[0] - centers[1]).as_vec3();
        if manifold.points.is_empty() {
            contact.traction = FrictionForce::default();
        }
        let mut held = [(0, 0.0, 0.0); 4];
        let held = &mut held[..contact.count as usize];
        for (held, point) in held.iter_mut().zip(contact.points_mut(&mut self.patches)) {
            *held = (point.id, point.force, point.preload);
        }
        let points = contact.resize(&mut self.patches, manifold.points.len());
        let (mut receivers, mut lost) = (0.0, 0.0);
        for (point, new) in points.iter_mut().zip(&manifold.points) {
            let was = held.iter_mut().find(|held| held.0 == new.id && held.1 > 0.0);
            let (_, force, preload) = was.map(std::mem::take).unwrap_or_default();
            let arm = (new.position - centers[0]).as_vec3();
            *point = ContactPoint { arm, gap: new.gap as f32, force, preload, id: new.id };
            receivers += f32::from(new.gap <= touching);
        }
        held.iter().for_each(|held| lost += held.1);
        if lost > 0.0 {
            for (point, new) in points.iter_mut().zip(&manifold.points) {
                point.force += if new.gap <= touching { lost / receivers } else { 0.0 };
            }
        }
    }

    /// Takes the forces that the exact tier found. Its points are not the manifold's, which is therefore made afresh.
    pub fn take_forces(&mut self, index: u32, forces: &ContactForces) {
        let Some(last) = forces.normal.iter().rposition(|&force| force != 0.0) else { return self.release(index) };
        self.release_spares(index);
        let contact = &mut self.slots.items[index as usize];
        let unit = contact.force_unit();
        // A force beyond single precision is dropped, which costs only a first guess.
        let stored = |newtons: f32| Some((f64::from(newtons) / unit) as f32).filter(|x| x.is_finite()).unwrap_or(0.0);
        let FrictionForce { friction, twist, sliding } = forces.traction;
        contact.traction = FrictionForce { friction: friction.map(stored), twist: stored(twist), sliding };
        self.rolling.set_couple(index, forces.couple.map(stored));
        contact.drift = f32::INFINITY;
        for (at, point) in contact.resize(&mut self.patches, last + 1).iter_mut().enumerate() {
            let force = stored(forces.normal[at]);
            *point = ContactPoint { force, preload: force, id: forces.id[at], ..ContactPoint::default() };
        }
    }

    /// Whether a contact has these forces already, to within [`SAME_FORCE`].
    pub fn has_forces(&self, index: u32, forces: &ContactForces) -> bool {
        let (contact, rolling) = (&self[index], self.rolling.get(index));
        let (own, new, points) = (&contact.traction, &forces.traction, self.points(contact));
        let load: f32 = forces.normal.iter().sum();
        let is_small = |difference: f32| difference.abs() <= SAME_FORCE * load;
        let at = |id: u32| forces.id.iter().zip(forces.normal).map(|(&own, force)| f32::from(own == id) * force).sum();
        let is_at = |point: &ContactPoint, force: f32| is_small(point.force - force) && is_small(point.preload - force);
        points.iter().all(|point| is_at(point, at(point.id)))
            && is_small(points.iter().map(|point| point.force).sum::<f32>() - load)
            && is_small(own.friction.distance(new.friction))
            && rolling.couple.distance(forces.couple) <= SAME_FORCE * load * rolling.arm
            && (own.twist, own.sliding, contact.force_exponent, forces.lane) == (new.twist, new.sliding, 0, None)
    }

    /// Drops the forces of a contact that has come apart.
    pub fn release(&mut self, index: u32) {
        self.release_spares(index);
        self[index].traction = FrictionForce::default();
        self.rolling.set_couple(index, Vec3::ZERO);
        for point in self.points_mut(index) {
            (point.force, point.preload) = (0.0, 0.0);
        }
    }

    /// As [`Slots::reorder`]. The patches follow their contacts.
    pub fn reorder(&mut self, order: &mut Vec<u32>) {
        self.spares.reorder(order);
        self.rolling.reorder(order);
        self.slots.reorder(order);
        for index in 0..self.slots.items.len() {
            let contact = &mut self.slots.items[index];
            if contact.count > 1 {
                order.push(std::mem::replace(&mut contact.patch, order.len() as u32));
            }
        }
        self.patches.reorder(order);
    }
}

//! What is remembered about two parts that are close together.

use bytemuck::{Pod, Zeroable};
use glam::{DVec3, Vec3};

use crate::dynamics::{Id, NONE};
use crate::geometry::{AxisHint, Manifold};

/// The forces at a contact, on side A. Either tier starts from them, so moving between tiers gives no jolt.
#[derive(Clone, Copy, Debug, Default, Pod, Zeroable)]
#[repr(C)]
pub struct Grip {
    /// Each point's id in its manifold.
    pub id: [u32; 4],
    /// The normal force at each point.
    pub normal: [f32; 4],
    /// The part of it that a soft contact carries without yielding.
    pub preload: [f32; 4],
    /// The whole force of friction.
    pub friction: Vec3,
    /// Friction's torque about the normal.
    pub twist: f32,
    /// Nonzero while the surfaces slide.
    pub sliding: u32,
}

impl Grip {
    /// Drops the forces of a contact that has come apart.
    pub fn release(&mut self) {
        *self = Self { id: self.id, ..Self::default() };
    }
}

/// One point of a [`Contact`].
#[derive(Clone, Copy, Debug, Default, Pod, Zeroable)]
#[repr(C)]
pub struct ContactPoint {
    /// From A's centre of mass.
    pub arm: Vec3,
    pub gap: f32,
}

/// A manifold in single precision, which the crowd tier solves and keeps while its sides have barely moved.
#[derive(Clone, Copy, Debug, Default, Pod, Zeroable)]
#[repr(C)]
pub struct Contact {
    /// The ids of sides A and B. Zero in a slot that is not in use.
    pub ids: [Id; 2],
    pub hint: AxisHint,
    /// Pushes A away from B.
    pub normal: Vec3,
    /// A lower bound on the distance.
    pub separation: f32,
    /// How far the sides may have moved relative to each other since the manifold was made; infinite if it is stale.
    pub drift: f32,
    /// The manifold has the points that were within this distance. Zero until the surface's values below are filled in.
    pub margin: f32,
    pub count: u32,
    /// From B's centre of mass to A's. Unused if B is fixed.
    pub offset: Vec3,
    pub restitution: f32,
    /// μs and μk.
    pub friction: [f32; 2],
    /// The crowd tier's touching distance for this pair.
    pub touching: f32,
    pub points: [ContactPoint; 4],
    pub grip: Grip,
}

impl Contact {
    /// Takes a new manifold. Points keep their forces by id, and the load of lost points goes to those that touch.
    pub fn adopt(&mut self, manifold: &Manifold, [center_a, center_b]: [DVec3; 2], margin: f64, touching: f64) {
        let Grip { id: old_ids, normal: old_forces, preload: old_preloads, .. } = self.grip;
        (self.normal, self.separation) = (manifold.normal.as_vec3(), manifold.separation as f32);
        (self.drift, self.margin, self.count) = (0.0, margin as f32, manifold.points.len() as u32);
        self.touching = touching as f32;
        self.offset = (center_a - center_b).as_vec3();
        (self.grip.id, self.grip.normal, self.grip.preload) = Default::default();
        let mut lost = old_forces;
        for (index, point) in manifold.points.iter().enumerate() {
            self.points[index] = ContactPoint { arm: (point.position - center_a).as_vec3(), gap: point.gap as f32 };
            self.grip.id[index] = point.id;
            if let Some(was) = (0..4).find(|&was| old_ids[was] == point.id && lost[was] > 0.0) {
                (self.grip.normal[index], self.grip.preload[index]) = (old_forces[was], old_preloads[was]);
                lost[was] = 0.0;
            }
        }
        let lost: f32 = lost.iter().sum();
        if lost > 0.0 {
            let heirs = manifold.points.iter().enumerate().filter(|(_, point)| point.gap <= touching);
            let share = lost / heirs.clone().count() as f32;
            heirs.for_each(|(index, _)| self.grip.normal[index] += share);
        }
        if self.count == 0 {
            self.grip = Grip::default();
        }
    }

    /// Takes the forces that the exact tier found. Its points are not the manifold's, which is therefore made afresh.
    pub fn take_grip(&mut self, grip: Grip) {
        if grip.normal != [0.0; 4] {
            self.drift = f32::INFINITY;
            self.grip = grip;
        } else {
            self.grip.release();
        }
    }

    /// Follows a small motion of the sides, each a shift and a rotation vector, which moves no surface beyond `reach`.
    #[inline(always)]
    pub fn follow(&mut self, shift: Vec3, [turn_a, turn_b]: [Vec3; 2], reach: f32) {
        self.drift += reach;
        if self.count == 0 {
            self.separation -= reach;
            return;
        }
        // n · (θ × r) = r · (n × θ)
        let (lever_a, lever_b) = (self.normal.cross(turn_a), self.normal.cross(turn_b));
        let (common, lever) = (self.normal.dot(shift) - self.offset.dot(lever_b), lever_a - lever_b);
        self.separation = f32::INFINITY;
        for ContactPoint { arm, gap } in self.points.iter_mut().take(self.count as usize) {
            *gap += common + arm.dot(lever);
            if *gap < self.separation {
                self.separation = *gap;
            }
        }
    }
}

/// Contacts whose indices stay put as others come and go.
#[derive(Default)]
pub struct Contacts {
    pub slots: Vec<Contact>,
    pub vacant: Vec<u32>,
}

impl Contacts {
    pub fn insert(&mut self, contact: Contact) -> u32 {
        if let Some(index) = self.vacant.pop() {
            self.slots[index as usize] = contact;
            return index;
        }
        self.slots.push(contact);
        self.slots.len() as u32 - 1
    }

    pub fn remove(&mut self, index: u32) {
        if index != NONE {
            self.slots[index as usize].ids = [0; 2];
            self.vacant.push(index);
        }
    }
}

//! Members that have a lock. They need no rows, so a heap of them costs what a free one does.
//!
//! A locked turn is taken out of a member's inertia, so no impulse can give it. A locked direction is taken out of its
//! velocity after each sweep. That is the rigid solve of a row whose impulse need not be kept.

use glam::{DMat3, DVec3, Mat3, Vec3};

use super::Crowd;
use super::bodies::{BodyState, Lanes, pack, unpack};
use crate::collision::{Collision, NearPair};
use crate::constraints::across;
use crate::model::Model;

/// A member cannot give way to a contact if its lock leaves it less than this share of its mobility there.
const JAMMED: f64 = 1e-4;

#[derive(Default)]
pub struct Locks {
    /// The place of each member that has a locked direction, and what projects its velocity onto the free ones.
    held: Vec<(usize, Mat3)>,
    /// The places of those that can turn about one axis at most, in order.
    on_axles: Vec<usize>,
}

impl Locks {
    /// Whether every member is free to travel.
    pub fn are_all_free(&self) -> bool {
        self.held.is_empty()
    }

    /// Whether a member cannot wobble.
    pub fn is_on_axle(&self, index: usize) -> bool {
        self.on_axles.binary_search(&index).is_ok()
    }

    /// Takes out the velocities along locked directions.
    pub fn hold(&self, states: &mut [BodyState]) {
        for (index, free) in &self.held {
            states[*index].velocity = project(free, states[*index].velocity);
        }
    }

    /// The same for the shifts.
    pub fn hold_shifts(&self, states: &mut [BodyState]) {
        for (index, free) in &self.held {
            states[*index].shift = project(free, states[*index].shift);
        }
    }
}

fn project(free: &Mat3, vector: Lanes) -> Lanes {
    pack(*free * unpack(vector))
}

impl Crowd {
    /// Whether the member at `index` is locked so that it can neither slide nor turn out of a contact. Against something driven,
    /// the impulses of that would grow without bound, so the two pass through each other as two fixed things do.
    pub(super) fn is_jammed(&self, model: &Model, collision: &Collision, near: &NearPair, index: usize) -> bool {
        let (contact, masses) = (&collision.contacts[near.contact], &self.masses[index]);
        let Some(lock) = model.lock(self.members[index - 1] as usize) else { return false };
        let points = collision.contacts.points(contact).iter();
        let nearest = points.filter(|point| point.gap <= contact.separation + contact.touching);
        let levers = nearest.map(|point| (masses.root().transpose() * point.arm.cross(contact.normal)).as_dvec3());
        let turn = levers.clone().sum::<DVec3>().normalize_or_zero();
        across(&lock.translation, contact.normal.as_dvec3()).length_squared() < JAMMED
            && levers.into_iter().any(|lever| lever.dot(turn) < (JAMMED / masses.mass).sqrt())
    }

    /// Locks the members, once they have their masses, velocities and kicks.
    pub(super) fn prepare_locks(&mut self, model: &Model) {
        let locks = &mut self.rows.locks;
        locks.held.clear();
        locks.on_axles.clear();
        for (index, &mover) in (1..).zip(&self.members) {
            let Some(lock) = model.lock(mover as usize) else { continue };
            let masses = &mut self.masses[index];
            if let Some(rigid) = model.movers.rigid[mover as usize].as_ref().filter(|_| !lock.rotation.is_empty()) {
                let free = DMat3::from_quat(rigid.spin.orientation) * rigid.inertia.inverse_root * masses.unit.sqrt();
                let root = lock.locked_root(free);
                masses.axes = [root.x_axis, root.y_axis, root.z_axis].map(|axis| pack(axis.as_vec3()));
                self.states[index].spin =
                    pack((root.transpose() * rigid.spin.angular_momentum / masses.unit).as_vec3());
                locks.on_axles.extend((lock.rotation.len() > 1).then_some(index));
            }
            if !lock.translation.is_empty() {
                let [x, y, z] = Vec3::AXES.map(|axis| across(&lock.translation, axis.as_dvec3()).as_vec3());
                let free = Mat3::from_cols(x, y, z);
                masses.inverse_mass *= f32::from(lock.translation.len() < 3);
                self.kicks[index][0] = project(&free, self.kicks[index][0]);
                locks.held.push((index, free));
            }
        }
    }
}

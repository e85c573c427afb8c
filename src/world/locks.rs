//! A mover that has a `lock`, or whose scene keeps to planes, gets an implicit joint.

use glam::DVec3;

use super::World;
use crate::constraints::{Lock, spanning};
use crate::model::{Id, unit_vector};
use crate::scene::{Axis, LockDef};

impl World {
    /// Keeps what a mover's definition says. [`Self::fit_lock`] is to follow.
    pub(super) fn state_lock(&mut self, id: Id, lock: &LockDef) {
        if *lock == LockDef::default() {
            self.stated.locks.remove(&id);
        } else {
            self.stated.locks.insert(id, lock.clone());
        }
    }

    /// Locks a mover where it is now, as far as it or the settings ask for that.
    pub(super) fn fit_lock(&mut self, mover: usize) {
        let (normal, id) = (self.model.settings.planar.map(unit_vector), self.model.movers.id[mover]);
        let own = self.stated.locks.get(&id);
        if self.model.movers.fixed[mover] || (own.is_none() && normal.is_none()) {
            return self.model.lock_joint(mover).into_iter().for_each(|index| _ = self.model.joints.remove(index));
        }
        let LockDef { translation, rotation } = own.cloned().unwrap_or_default();
        let along = |axis: Axis| DVec3::AXES[axis as usize];
        let in_plane = normal.into_iter().flat_map(|normal| <[DVec3; 2]>::from(normal.any_orthonormal_pair()));
        let lock = Lock {
            translation: spanning(translation.into_iter().map(along).chain(normal)),
            rotation: spanning(rotation.into_iter().map(along).chain(in_plane).filter(|_| self.rigid(mover).is_some())),
            is_own: own.is_some(),
        };
        self.store_joint(lock.into_joint(id, mover as u32, self.model.movers.kinematics(mover as u32)));
        self.stop_locked(mover);
    }

    /// Takes from a mover whatever motion its lock rules out.
    pub(super) fn stop_locked(&mut self, mover: usize) {
        self.model.lock_joint(mover).into_iter().for_each(|joint| self.model.stop_locked(joint));
    }

    /// To be called when the `planar` setting has changed.
    pub(super) fn fit_all_locks(&mut self) {
        self.model.joints.truncate(self.model.stated_joints().len());
        (0..self.model.movers.len()).for_each(|mover| self.fit_lock(mover));
    }
}

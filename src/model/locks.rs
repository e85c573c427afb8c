//! Movers that have a lock.

use glam::{DMat3, DVec3};

use super::{Joint, Model, Rigid};
use crate::constraints::{Lock, across};

impl Rigid {
    /// The ω that an angular momentum gives it under a lock, or the α that a torque does.
    pub(crate) fn locked_response(&self, lock: &Lock, vector: DVec3) -> DVec3 {
        let root = lock.locked_root(DMat3::from_quat(self.spin.orientation) * self.inertia.inverse_root);
        root * (root.transpose() * vector)
    }
}

impl Model {
    /// The index of a mover's implicit joint, if it has one.
    pub(crate) fn lock_joint(&self, mover: usize) -> Option<usize> {
        let id = self.joints.last().filter(|last| last.is_implicit()).map(|_| self.movers.id[mover])?;
        self.joints.binary_search_by_key(&(Joint::FIRST_IMPLICIT_ID + id), |joint| joint.id).ok()
    }

    /// What a mover cannot do, by its own `lock` or the `planar` setting.
    pub(crate) fn lock(&self, mover: usize) -> Option<&Lock> {
        self.joints[self.lock_joint(mover)?].lock()
    }

    /// Takes from a mover the motion that the implicit joint with this index rules out, as a plastic impact would.
    pub(crate) fn stop_locked(&mut self, joint: usize) {
        let (Some(lock), mover) = (self.joints[joint].lock(), self.joints[joint].ends[0].mover as usize) else {
            return;
        };
        self.movers.velocity[mover] = across(&lock.translation, self.movers.velocity[mover]);
        if let Some(rigid) = self.movers.rigid[mover].as_mut().filter(|_| !lock.rotation.is_empty()) {
            let omega = rigid.locked_response(lock, rigid.spin.angular_momentum);
            rigid.spin.angular_momentum = rigid.inertia.angular_momentum(rigid.spin.orientation, omega);
        }
    }

    /// The same, after putting it back where the lock allows. A step leaves it off by its rounding.
    pub(crate) fn settle_locked(&mut self, index: usize) {
        let (joint, movers) = (&mut self.joints[index], &mut self.movers);
        let (Some(lock), mover) = (joint.lock(), joint.ends[0].mover as usize) else { return };
        let (position, orientation) = joint.locked_pose(lock, movers.position[mover], movers.spin(mover).orientation);
        movers.position[mover] = position;
        movers.rigid[mover].iter_mut().for_each(|rigid| rigid.spin.orientation = orientation);
        joint.track(0.0, |mover| movers.kinematics(mover));
        self.stop_locked(index);
    }
}

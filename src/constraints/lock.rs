//! Keeps one mover from travelling along some of the world's directions, and from turning about some.
//!
//! It is an implicit joint to the world, for a mover's own `lock` and for the scene's `planar` setting together. With two
//! turns locked the mover is on a hinge's axis, and with three it is welded. One alone, ω · e = 0, rules out no pose: turns
//! about the other two axes add up to any. So that row measures from the pose in which it was last tracked.

use std::sync::Arc;

use glam::{DMat3, DQuat, DVec3};

use super::equations::TwoEnds;
use super::fitting::{Directions, Lock};
use super::{Fitting, Joint, JointKind, JointType, Placement, Row, Rows};
use crate::kinematics::{Id, Kinematics, NONE, rotation_vector};

/// A direction is among some others if less than this share of it lies across them.
const DEPENDENT: f64 = 1e-9;

static TYPE: JointType = JointType { placement: Placement::Normal, has_pivot: false, track: None, rows };

/// For a lock on one turn.
static TRACKED_TYPE: JointType =
    JointType { track: Some(|_, _, ends| ends[0].orientation.to_array()[..].into()), ..TYPE };

fn rows(joint: &Joint, ahead: f64, states: &[Kinematics], rows: &mut Rows) {
    let Some(lock) = joint.lock() else { return };
    let ends = TwoEnds::new(joint, states);
    lock.translation.iter().for_each(|&direction| rows.push(ends.along_world(direction)));
    if let [axis] = lock.rotation[..] {
        // C = ∫ ω · e dt. By Magnus's series, a turn θ that took h and ends at ω has ∫ ω dt = θ − h ω × θ / 6.
        let turn = rotation_vector(states[0].orientation * DQuat::from_slice(&joint.tracked).conjugate());
        rows.push(Row::about((turn - states[0].angular_velocity.cross(turn) * (ahead / 6.0)).dot(axis), axis));
    } else if !lock.rotation.is_empty() {
        let axes = &ends.axes();
        ends.aligned(axes, rows);
        rows.extend((lock.rotation.len() == 3).then(|| ends.untwisted(axes)));
    }
}

/// What is left of a vector without its parts along these directions.
pub fn across(directions: &[DVec3], vector: DVec3) -> DVec3 {
    directions.iter().fold(vector, |left, &direction| left.reject_from_normalized(direction))
}

/// Directions that span the same as some vectors, by Gram and Schmidt.
pub fn spanning(vectors: impl IntoIterator<Item = DVec3>) -> Directions {
    let mut directions = Directions::new();
    for vector in vectors {
        // The second pass takes out the rounding of the first.
        let (direction, length) = across(&directions, across(&directions, vector)).normalize_and_length();
        directions.extend((length > DEPENDENT * vector.length()).then_some(direction));
    }
    directions
}

impl Lock {
    /// The one axis that it can turn about, if two are locked.
    pub fn free_axis(&self) -> Option<DVec3> {
        if let [first, second] = self.rotation[..] { Some(first.cross(second)) } else { None }
    }

    /// Given S with S Sᵀ = I⁻¹ in world axes, the same for the locked body.
    ///
    /// With ω = S z the energy is ½ |z|², and ω · e = 0 says that z is across Sᵀ e. A torque that does no work projects z there.
    pub fn locked_root(&self, root: DMat3) -> DMat3 {
        let size = root.to_cols_array().iter().map(|part| part * part).sum::<f64>().sqrt();
        // A thin rod has nothing to lock about its own axis.
        let scaled = self.rotation.iter().map(|&axis| root.transpose() * axis);
        let held = spanning(scaled.filter(|scaled| scaled.length() > DEPENDENT * size));
        let [x, y, z] = DVec3::AXES.map(|axis| across(&self.rotation, root * across(&held, axis)));
        DMat3::from_cols(x, y, z)
    }

    /// Its joint, for the mover with this id and index, which is now in the state `at`.
    pub fn into_joint(self, id: Id, mover: u32, at: Kinematics) -> Joint {
        let (movers, axis) = ([(mover, at), (NONE, Kinematics::default())], self.free_axis().unwrap_or(DVec3::Z));
        let rules = if self.rotation.len() == 1 { &TRACKED_TYPE } else { &TYPE };
        let placed = Joint::at_pivot(Joint::FIRST_IMPLICIT_ID + id, JointKind::Planar, movers, at.position, axis, 0.0);
        let mut joint = Joint { rules, fitting: Fitting::Lock(Arc::new(self)), ..placed };
        joint.track(0.0, |_| at);
        joint
    }
}

impl Joint {
    /// What it locks, if it is implicit.
    pub fn lock(&self) -> Option<&Lock> {
        if let Fitting::Lock(lock) = &self.fitting { Some(lock) } else { None }
    }

    /// The nearest pose to this one that its lock allows.
    pub fn locked_pose(&self, lock: &Lock, position: DVec3, orientation: DQuat) -> (DVec3, DQuat) {
        let (anchor, start) = (self.ends[1].anchor, self.frames[1] * self.frames[0].conjugate());
        let strayed = lock.translation.iter().map(|&direction| direction * (position - anchor).dot(direction));
        let orientation = match lock.free_axis() {
            Some(axis) => {
                let turn = orientation * start.conjugate();
                DQuat::from_vec4((axis * turn.xyz().dot(axis)).extend(turn.w).normalize()) * start
            }
            None if lock.rotation.len() == 3 => start,
            None => orientation,
        };
        (position - strayed.sum::<DVec3>(), orientation)
    }
}

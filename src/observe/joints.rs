//! The forces of a joint, and what can be read of them.

use glam::DVec3;

use super::gauge::Gauge;
use crate::constraints::{Row, RowKind, across};
use crate::model::{Id, Joint, JointKind, Model};
use crate::solver::{ForceEntry, ForceKind, JointForces};

/// The kind of a joint's forces, friction aside.
pub fn kind_of(joint: &Joint) -> ForceKind {
    match joint.kind {
        JointKind::String => ForceKind::String,
        JointKind::Gear => ForceKind::Gear,
        JointKind::Wire => ForceKind::Wire,
        JointKind::Planar if joint.lock().is_some_and(|lock| lock.is_own) => ForceKind::Lock,
        JointKind::Planar => ForceKind::Planar,
        _ => ForceKind::Joint,
    }
}

/// What a joint does to one of its movers, given what its rows carry: Σ λ J. A rough wire's friction is an entry of its own.
pub fn forces_on(model: &Model, joint: &Joint, carried: &JointForces, mover: u32) -> impl Iterator<Item = ForceEntry> {
    let state = |mover| model.movers.kinematics(mover);
    let (rows, end) = (joint.rows_with(0.0, state), joint.ends.iter().position(|end| end.mover == mover).unwrap_or(0));
    let entry = |kind, is_friction: bool| {
        let (point, source) = (joint.point_of_action(end, state), Some(joint.id).filter(|_| !joint.is_implicit()));
        let mut entry = ForceEntry { kind, force: DVec3::ZERO, torque: DVec3::ZERO, point, source };
        let counts = |(row, _): &(&Row, _)| (row.kind == RowKind::Friction) == is_friction;
        for (row, &size) in rows.iter().zip(&carried.along).filter(counts) {
            entry.force += row.jacobian[end].linear * size;
            entry.torque += row.jacobian[end].angular * size;
        }
        entry
    };
    let is_rough = model
        .wire_surface(joint)
        .is_some_and(|(ids, surface)| surface.static_friction > 0.0 || model.live.is_between(ids));
    let friction = if carried.slides { ForceKind::KineticFriction } else { ForceKind::StaticFriction };
    [Some(entry(kind_of(joint), false)), is_rough.then(|| entry(friction, true))].into_iter().flatten()
}

/// What a mover's lock does, beside this other force and torque: whatever keeps them from moving it along or about its axes.
pub fn lock_force(model: &Model, mover: usize, (force, torque): (DVec3, DVec3)) -> Option<ForceEntry> {
    let (joint, at) = (&model.joints[model.lock_joint(mover)?], model.movers.kinematics(mover as u32));
    let lock = joint.lock()?;
    let torque = model.movers.rigid[mover].as_ref().map_or(DVec3::ZERO, |rigid| {
        // I α + ω × L = τ.
        let unbalanced = torque - at.angular_velocity.cross(rigid.spin.angular_momentum);
        let alpha = rigid.locked_response(lock, unbalanced);
        let needed = rigid.inertia.angular_momentum(at.orientation, alpha) - unbalanced;
        needed - across(&lock.rotation, needed)
    });
    let force = across(&lock.translation, force) - force;
    Some(ForceEntry { kind: kind_of(joint), force, torque, point: at.position, source: None })
}

impl Gauge<'_> {
    /// The tension in each stretch of a string, in newtons.
    pub fn tensions(&self, string: &Joint) -> Vec<f64> {
        let carried = self.observer.carried(self.model, self.solver, string).unwrap_or_default();
        string.sections().map(|section| carried.along.get(section).copied().unwrap_or(0.0)).collect()
    }

    /// The force of a joint on its mover A, and its couple about the place where it is said to be.
    pub fn load(&self, id: Id) -> Option<[DVec3; 2]> {
        let joint = self.model.joint(id)?;
        let carried = self.observer.carried(self.model, self.solver, joint).unwrap_or_default();
        let ForceEntry { force, torque, point, .. } =
            forces_on(self.model, joint, &carried, joint.ends[0].mover).next()?;
        Some([force, torque + (self.model.movers.kinematics(joint.ends[0].mover).position - point).cross(force)])
    }
}

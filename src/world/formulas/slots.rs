//! The fields that may be live.

use super::scope::Reach;
use crate::model::live::Slot;
use crate::scene::beyond;

/// Each field's path in its definition. A pair states its material's fields itself.
pub const LIVE_FIELDS: [(&str, Slot); 29] = [
    ("mass", Slot::Mass),
    ("gravity", Slot::Gravity),
    ("wind", Slot::Wind),
    ("stiffness", Slot::Stiffness),
    ("damping", Slot::Damping),
    ("restLength", Slot::RestLength),
    ("spring.stiffness", Slot::Stiffness),
    ("spring.damping", Slot::Damping),
    ("spring.restAngle", Slot::RestLength),
    ("length", Slot::Length),
    ("motor.target", Slot::Target),
    ("motor.speed", Slot::Speed),
    ("force", Slot::Force),
    ("torque", Slot::Torque),
    ("drag.linear", Slot::LinearDrag),
    ("drag.quadratic", Slot::QuadraticDrag),
    ("angularDrag.linear", Slot::LinearAngularDrag),
    ("angularDrag.quadratic", Slot::QuadraticAngularDrag),
    ("material.restitution", Slot::Restitution),
    ("material.staticFriction", Slot::StaticFriction),
    ("material.kineticFriction", Slot::KineticFriction),
    ("restitution", Slot::Restitution),
    ("staticFriction", Slot::StaticFriction),
    ("kineticFriction", Slot::KineticFriction),
    ("motion.position", Slot::Position),
    ("motion.velocity", Slot::Velocity),
    ("motion.acceleration", Slot::Acceleration),
    ("motion.angularVelocity", Slot::AngularVelocity),
    ("motion.angularAcceleration", Slot::AngularAcceleration),
];

/// The field that a path leads into and its slot, if that may be live.
pub fn slot_of(path: &str) -> Option<(&'static str, Slot)> {
    LIVE_FIELDS.into_iter().find(|field| beyond(path, field.0).is_some())
}

/// How much a live formula in a slot may read.
pub fn reach_of(slot: Slot) -> Reach {
    match slot {
        Slot::Mass => Reach::Motion,
        _ if slot.drives() => Reach::Time,
        _ => Reach::State,
    }
}

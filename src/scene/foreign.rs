//! What other engines call our keys and words, so that an error can name ours in place of the nearest spelling.
//!
//! The names are those of Rapier, cannon-es, Jolt, Box2D, Matter.js, Bullet and Unity.

use super::spelling::same_word;

/// Their names, and ours for the same thing. Of ours, the first that starts with a key of the object is meant.
const NAMES: &[(&[&str], &[&str])] = &[
    (&["friction", "dynamicFriction", "mu"], &["kineticFriction", "material.kineticFriction"]),
    (&["frictionStatic", "staticFriction"], &["staticFriction", "material.staticFriction"]),
    (&["kineticFriction"], &["material.kineticFriction"]),
    (&["restitution", "bounciness", "bounce", "elasticity"], &["restitution", "material.restitution"]),
    (&["rollingFriction", "rollingResistance"], &["rollingResistance", "material.rollingResistance"]),
    (&["kinematic", "isKinematic", "motionType"], &["motion"]),
    (&["static", "isStatic", "isFixed", "dynamic", "bodyType", "type"], &["fixed", "shape.type"]),
    (&["isSensor", "isTrigger", "trigger", "ghost", "collisionResponse"], &["sensor"]),
    (&["collisionGroups", "collisionFilterGroup", "collisionFilter", "category", "layer"], &["groups"]),
    (&["collisionFilterMask", "collisionMask", "mask"], &["collidesWith"]),
    (&["lockRotations", "enabledRotations", "fixedRotation", "angularFactor", "freezeRotation"], &["lock.rotation"]),
    (&["lockTranslations", "enabledTranslations", "linearFactor"], &["lock.translation"]),
    (&["targetPos", "targetPosition", "targetAngle"], &["target", "motor.target"]),
    (&["translation", "location", "origin"], &["position", "point"]),
    (&["rotation", "quaternion", "angle"], &["orientation"]),
    (&["linvel", "linearVelocity"], &["velocity"]),
    (&["angvel"], &["angularVelocity"]),
    (&["linearDamping", "frictionAir"], &["drag.linear"]),
    (&["angularDamping"], &["angularDrag.linear"]),
    (&["collider", "colliders", "geometry", "shapes"], &["shape"]),
    (&["halfExtents", "extents", "dimensions"], &["size"]),
    (&["halfHeight", "height"], &["length"]),
    (&["vertices", "positions"], &["points"]),
    (&["indices", "index", "faces"], &["triangles"]),
    (&["bodyA", "body1"], &["a"]),
    (&["bodyB", "body2", "connectedBody"], &["b"]),
    (&["collideConnected", "contactsEnabled"], &["collide"]),
    (&["maxForce", "maxTorque", "maxMotorForce", "maxMotorTorque"], &["maxEffort", "motor.maxEffort"]),
    (&["targetVel", "targetVelocity", "motorSpeed"], &["speed", "motor.speed"]),
    (&["allowSleep", "canSleep", "enableSleeping"], &["sleep"]),
    (&["dt", "fixedTimeStep"], &["timestep"]),
    (&["maxToi", "far"], &["maxDistance"]),
    (&["rigidBodies"], &["bodies"]),
    (&["constraints"], &["joints"]),
    (&["ball"], &["sphere"]),
    (&["cuboid", "cube"], &["box"]),
    (&["convex", "convexHull", "convexMesh", "convexPolyhedron"], &["hull"]),
    (&["trimesh", "triangleMesh"], &["mesh"]),
    (&["terrain", "heightmap"], &["heightfield"]),
    (&["revolute"], &["hinge"]),
    (&["prismatic"], &["slider"]),
    (&["spherical", "point", "pointToPoint", "coneTwist", "swingTwist"], &["ball"]),
    (&["fixed", "lock"], &["weld"]),
    (&["distance"], &["rod"]),
    (&["pulley"], &["string"]),
];

/// Our key or word for another engine's, if it is one of those `known` here or lies under one.
pub(super) fn ours(typed: &str, known: &[&str]) -> Option<&'static str> {
    let entries = NAMES.iter().filter(|(theirs, _)| theirs.iter().any(|name| same_word(name, typed)));
    let mut paths = entries.flat_map(|(_, ours)| ours.iter().copied());
    paths.find(|path| path.split('.').next().is_some_and(|key| known.contains(&key)))
}

//! Distances from `parry3d-f64`. Its tolerances are absolute, so it is asked at unit scale, near the origin.

use glam::{DQuat, DVec3};
use kinelab::geometry::{Convex, Pose};
use parry3d_f64::math::{Pose as ParryPose, Rotation, Vector};
use parry3d_f64::query::contact;
use parry3d_f64::shape::SharedShape;

use crate::cases::Case;

pub fn vector(v: DVec3) -> Vector {
    Vector::from_array(v.to_array())
}

pub fn placed(convex: &Convex, pose: &Pose, scale: f64) -> (SharedShape, ParryPose) {
    let (mut position, mut orientation) = (pose.position, DQuat::from_mat3(&pose.rotation));
    let shape = match *convex {
        Convex::Sphere { radius } => SharedShape::ball(radius / scale),
        Convex::Cuboid { half } => SharedShape::cuboid(half.x / scale, half.y / scale, half.z / scale),
        Convex::Capsule { radius, half_length } => SharedShape::capsule_z(half_length / scale, radius / scale),
        Convex::Cylinder { radius, half_length } => {
            orientation *= DQuat::from_rotation_x(std::f64::consts::FRAC_PI_2);
            SharedShape::cylinder(half_length / scale, radius / scale)
        }
        Convex::Cone { radius, height } => {
            // Parry's is along y, about the middle of its height.
            orientation *= DQuat::from_rotation_x(std::f64::consts::FRAC_PI_2);
            position = pose.to_world(DVec3::Z * (height / 4.0));
            SharedShape::cone(height / 2.0 / scale, radius / scale)
        }
        Convex::Rod { half_length } => {
            SharedShape::segment(-Vector::Z * (half_length / scale), Vector::Z * (half_length / scale))
        }
        Convex::Ring { .. } | Convex::Shell { .. } => panic!("parry has no hollow shapes"),
        Convex::Hull(ref hull) => {
            SharedShape::convex_hull(&hull.vertices().iter().map(|&v| vector(v / scale)).collect::<Vec<_>>()).unwrap()
        }
        Convex::Mesh(_) => panic!("a mesh is asked about a triangle at a time"),
        Convex::HalfSpace => SharedShape::halfspace(Vector::Z),
    };
    (shape, ParryPose::from_parts(vector(position / scale), Rotation::from_array(orientation.to_array())))
}

/// The signed distance in units of the scale, and the world normal from B to A.
pub fn signed_distance(case: &Case) -> Option<(f64, DVec3)> {
    let (a, pose_a) = placed(&case.a, &case.pose_b.relative(&case.pose_a), case.scale);
    let (b, pose_b) = placed(&case.b, &Pose::IDENTITY, case.scale);
    let found = contact(&pose_b, &*b, &pose_a, &*a, 100.0).unwrap()?;
    Some((found.dist, case.pose_b.rotation * DVec3::from_array(found.normal1.to_array()).try_normalize()?))
}

/// How far a world point is outside a shape, from its defining inequalities. Negative inside.
pub fn height_above(convex: &Convex, pose: &Pose, point: DVec3) -> f64 {
    let p = pose.to_local(point);
    match *convex {
        Convex::Sphere { radius } => p.length() - radius,
        Convex::Cuboid { half } => (p.abs() - half).max_element(),
        Convex::Capsule { radius, half_length } => p.distance(DVec3::Z * p.z.clamp(-half_length, half_length)) - radius,
        Convex::Cylinder { radius, half_length } => (p.truncate().length() - radius).max(p.z.abs() - half_length),
        Convex::Hull(ref hull) => {
            let heights = hull.faces().map(|face| face.normal.dot(p - hull.vertices()[face.vertices[0] as usize]));
            heights.fold(f64::MIN, f64::max)
        }
        Convex::Cone { radius, height } => {
            let side = (p.truncate().length() * height + (p.z - 0.75 * height) * radius) / radius.hypot(height);
            side.max(-p.z - 0.25 * height)
        }
        Convex::Rod { half_length } => p.distance(DVec3::Z * p.z.clamp(-half_length, half_length)),
        Convex::Ring { radius, inner_radius, half_length } => {
            (p.truncate().length() - radius).max(inner_radius - p.truncate().length()).max(p.z.abs() - half_length)
        }
        Convex::Shell { radius, inner_radius } => (p.length() - radius).max(inner_radius - p.length()),
        Convex::Mesh(_) => panic!("a mesh has no inside"),
        Convex::HalfSpace => p.z,
    }
}

//! Any shape against a half-space.

use glam::DVec3;

use crate::geometry::cone::Cone;
use crate::geometry::manifold::{Site, contact_id, interleaved};
use crate::geometry::{ContactPoint, Convex, Manifold, Pose, Query};

/// The unit radials of the four points that a cylinder stands on.
pub(super) const RIM_POINTS: [DVec3; 4] = [DVec3::X, DVec3::Y, DVec3::NEG_X, DVec3::NEG_Y];

/// A cap faces a plane when the cosine between their normals is above this: within 45°.
pub(super) const FACING: f64 = std::f64::consts::FRAC_1_SQRT_2;

/// The unit radial of a cylinder's lowest rim point, or none if its cap is level within `tolerance`.
pub(super) fn lowest_radial(up: DVec3, radius: f64, tolerance: f64) -> Option<DVec3> {
    let (radial, sine) = (-up).with_z(0.0).normalize_and_length();
    // The lowest of four fixed points is at most (1 − cos 45°) r sin θ above the lowest of all.
    (sine * radius > tolerance || up.z.abs() < FACING).then_some(radial)
}

pub(super) fn collide(a: &Convex, pose: &Pose, plane: &Pose, query: &Query, out: &mut Manifold) {
    let normal = plane.rotation.z_axis;
    let height = normal.dot(pose.position - plane.position);
    let id = |site: Site, number: u32| contact_id(site, Site::Plane, number);
    if let Convex::Sphere { radius } = *a {
        let gap = height - radius;
        if out.begin(normal, gap, query) {
            out.push(pose.position - normal * (radius + gap / 2.0), gap, id(Site::Point, 0));
        }
        return;
    }
    let (up, convex_radius) = (pose.unrotate(normal), a.convex_radius());
    let gap_of = |core: DVec3| height + up.dot(core) - convex_radius;
    if !out.begin(normal, gap_of(a.core_support(-up)), query) {
        return;
    }
    let contact = |core: DVec3, id: u32| {
        let gap = gap_of(core);
        ContactPoint { position: pose.to_world(core) - normal * (convex_radius + gap / 2.0), normal, gap, id }
    };
    match *a {
        Convex::Cuboid { half } => {
            // Only the face that looks most nearly down counts: the top of a thin slab is no contact.
            let axis = up.abs().max_position();
            for corner in (0..8).filter(|corner| (corner >> axis & 1 == 1) == (-up[axis] > 0.0)) {
                let sign = |bit: u32| if corner & bit == 0 { -1.0 } else { 1.0 };
                let core = half * DVec3::new(sign(1), sign(2), sign(4));
                if gap_of(core) <= query.margin {
                    out.points.push(contact(core, id(Site::Point, corner)));
                }
            }
        }
        Convex::Capsule { half_length, .. } => {
            for (end, z) in [(0, -half_length), (1, half_length)] {
                out.offer(contact(DVec3::Z * z, id(Site::Point, end)), query);
            }
        }
        Convex::Cylinder { radius, half_length } => {
            let bottom = -half_length.copysign(up.z);
            let end = |z: f64| u32::from(z > 0.0);
            let standing = up.z.abs() >= FACING;
            if let Some(radial) = lowest_radial(up, radius, query.tolerance) {
                for z in [-half_length, half_length].into_iter().filter(|&z| z == bottom || !standing) {
                    out.offer(contact((radial * radius).with_z(z), id(Site::Rim, end(z))), query);
                }
            }
            for (number, radial) in (0..).zip(RIM_POINTS).filter(|_| standing) {
                out.offer(contact((radial * radius).with_z(bottom), id(Site::Point, number * 2 + end(bottom))), query);
            }
        }
        Convex::Cone { radius, height } => {
            let cone = Cone { radius, height };
            if let Some(radial) = lowest_radial(up, radius, query.tolerance) {
                out.offer(contact(cone.rim(radial), id(Site::Rim, 0)), query);
            }
            if up.z < FACING {
                return out.offer(contact(cone.tip(), id(Site::Point, RIM_POINTS.len() as u32)), query);
            }
            for (number, radial) in (0..).zip(RIM_POINTS) {
                out.offer(contact(cone.rim(radial), id(Site::Point, number)), query);
            }
        }
        Convex::Hull(ref hull) => {
            let polytope = hull.polytope();
            let corners = polytope.facets[polytope.face_toward(-up)].corners(polytope.loops);
            for corner in interleaved(corners.len()).map(|index| corners[index]) {
                out.offer(contact(polytope.vertex(corner), id(Site::Point, corner)), query);
            }
        }
        // The thin and the hollow come here as plain solids.
        Convex::Sphere { .. }
        | Convex::HalfSpace
        | Convex::Mesh(_)
        | Convex::Rod { .. }
        | Convex::Ring { .. }
        | Convex::Shell { .. } => {}
    }
}

//! The narrow phase: one routine for each kind of pair.

pub(super) mod azimuth;
mod box_box;
mod capsule_box;
mod corner;
mod epa;
mod face;
mod footprint;
mod general;
mod gjk;
mod half_space;
mod hollow;
mod proxy;
mod segments;
mod sphere;

use glam::DVec3;

use self::box_box::Cuboid;
pub use self::corner::faces_at;
pub use self::footprint::footprint;
use self::segments::Segment;
use super::cone::Cone;
use super::{AxisHint, Convex, Manifold, Pose, Query};

/// The routines take the shape of lower rank as A.
fn rank(convex: &Convex) -> u8 {
    match convex {
        Convex::Sphere { .. } => 0,
        Convex::Capsule { .. } => 1,
        Convex::Cylinder { .. } => 2,
        Convex::Cone { .. } => 3,
        Convex::Cuboid { .. } => 4,
        Convex::Hull(_) => 5,
        Convex::HalfSpace => 6,
        Convex::Rod { .. } => 7,
        Convex::Ring { .. } => 8,
        Convex::Shell { .. } => 9,
        Convex::Mesh(_) => 10,
    }
}

/// Finds how two solids meet, and overwrites `out` with it. It never allocates.
///
/// `hint` belongs to the pair and saves work while they stay apart; any value is safe. A mesh gives the manifold of
/// its nearest triangle.
pub fn collide(
    a: &Convex,
    pose_a: &Pose,
    b: &Convex,
    pose_b: &Pose,
    query: &Query,
    hint: &mut AxisHint,
    out: &mut Manifold,
) {
    if rank(a) > rank(b) {
        collide(b, pose_b, a, pose_a, &Query { travel: -query.travel, ..*query }, hint, out);
        return out.flip();
    }
    out.points.clear();
    match (a, b) {
        // Neither of these can move into the other.
        (Convex::HalfSpace | Convex::Mesh(_), Convex::Mesh(_)) => (out.normal, out.separation) = (DVec3::Z, f64::MAX),
        (_, Convex::Mesh(mesh)) => {
            let query = Query { travel: pose_b.unrotate(query.travel), ..*query };
            mesh.collide(a, &pose_b.relative(pose_a), &query, out);
            out.place(pose_b);
        }
        (_, Convex::HalfSpace) => half_space::collide(a, pose_a, pose_b, query, out),
        (&Convex::Sphere { radius }, &Convex::Sphere { radius: other }) => {
            sphere::sphere(pose_a.position, radius, pose_b.position, other, query, out);
        }
        (&Convex::Sphere { radius }, &Convex::Capsule { radius: tube, half_length }) => {
            sphere::capsule(pose_a.position, radius, [tube, half_length], pose_b, query, out);
        }
        (&Convex::Sphere { radius }, &Convex::Cylinder { radius: tube, half_length }) => {
            sphere::cylinder(pose_a.position, radius, [tube, half_length], pose_b, query, out);
        }
        (_, Convex::Rod { .. }) => collide(&a.against(b), pose_a, &b.against(a), pose_b, query, hint, out),
        (_, Convex::Ring { .. } | Convex::Shell { .. }) => {
            hollow::collide([(&a.against(b), pose_a), (&b.against(a), pose_b)], query, hint, out)
        }
        (&Convex::Sphere { radius }, &Convex::Cone { radius: base, height }) => {
            sphere::cone(pose_a.position, radius, Cone { radius: base, height }, pose_b, query, out);
        }
        (&Convex::Sphere { radius }, &Convex::Cuboid { half }) => {
            sphere::cuboid(pose_a.position, radius, half, pose_b, query, out);
        }
        (&Convex::Cuboid { half }, &Convex::Cuboid { half: other }) => {
            box_box::collide(Cuboid { half, pose: pose_a }, Cuboid { half: other, pose: pose_b }, query, hint, out);
        }
        (&Convex::Capsule { radius, half_length }, &Convex::Capsule { radius: other, half_length: other_half }) => {
            let (center, direction) = (pose_a.position - pose_b.position, pose_a.rotation.z_axis);
            let first = Segment { radius, ..Segment::edge(center, direction, half_length) };
            let second = Segment { radius: other, ..Segment::edge(DVec3::ZERO, pose_b.rotation.z_axis, other_half) };
            segments::capsules(&first, &second, query, out);
            out.points.iter_mut().for_each(|point| point.position += pose_b.position);
        }
        (&Convex::Capsule { radius, half_length }, &Convex::Cuboid { half }) => {
            let (center, direction) = (pose_b.to_local(pose_a.position), pose_b.unrotate(pose_a.rotation.z_axis));
            let capsule = Segment { radius, ..Segment::edge(center, direction, half_length) };
            capsule_box::collide(&capsule, half, &Query { travel: pose_b.unrotate(query.travel), ..*query }, out);
            out.place(pose_b);
        }
        _ => {
            let query = Query { travel: pose_b.unrotate(query.travel), ..*query };
            general::collide(a, &pose_b.relative(pose_a), b, &query, hint, out);
            out.place(pose_b);
        }
    }
    debug_assert!(!out.points.iter().any(|point| point.gap > query.margin), "points are within the margin");
}

//! Rays and contacts on seeded meshes, against parry's answers for each triangle by itself.

use glam::{DQuat, DVec3};
use kinelab::geometry::{AxisHint, Convex, Manifold, Mesh, MeshMeeting, MeshQuery, Pose, Query, Shape, collide};
use parry3d_f64::math::Pose as ParryPose;
use parry3d_f64::query::{Ray, RayCast, contact};
use parry3d_f64::shape::Triangle;

use crate::cases::{Faults, Random, shape};
use crate::oracle::{height_above, placed, vector};

/// Parry's own error between round shapes and triangles, as a share of the scale.
const PARRY: f64 = 2e-6;

/// Rough ground of 5 by 5 cells, about four times `scale` across. Its triangles are wound either way, and some are
/// unwelded. The second result is those triangles at unit scale.
fn ground(scale: f64, random: &mut Random) -> (Mesh, Vec<Triangle>) {
    let (roughness, is_welded) = (random.pick(&[0.0, 0.02, 0.2, 0.7]), random.pick(&[true, false]));
    let mut point = |at: u32| {
        let place = DVec3::new(f64::from(at % 6) - 2.5, f64::from(at / 6) - 2.5, 0.0);
        0.8 * (place + random.vector() * DVec3::new(0.2, 0.2, roughness))
    };
    let mut points: Vec<DVec3> = (0..36).map(&mut point).collect();
    let mut triangles = Vec::new();
    for at in (0..30).filter(|at| at % 6 < 5) {
        for [a, b, c] in [[at, at + 1, at + 7], [at, at + 7, at + 6]] {
            triangles.push(random.pick(&[[a, b, c], [a, c, b]]));
        }
    }
    if !is_welded {
        points = triangles.as_flattened().iter().map(|&at| points[at as usize]).collect();
        triangles = (0..triangles.len() as u32).map(|at| [3 * at, 3 * at + 1, 3 * at + 2]).collect();
    }
    let each = triangles.iter().map(|corners| corners.map(|at| vector(points[at as usize])));
    let oracle = each.map(|[a, b, c]| Triangle::new(a, b, c)).collect();
    (Mesh::new(points.iter().map(|point| point * scale).collect(), triangles), oracle)
}

/// The least signed distance of a solid from any triangle, in units of the scale, and the normal there.
fn nearest(triangles: &[Triangle], convex: &Convex, pose: &Pose, scale: f64) -> (f64, DVec3) {
    let (solid, place) = placed(convex, pose, scale);
    let each = triangles.iter().filter_map(|one| contact(&ParryPose::IDENTITY, one, &place, &*solid, 100.0).unwrap());
    let found = each.min_by(|one, other| one.dist.total_cmp(&other.dist)).unwrap();
    (found.dist, DVec3::from_array(found.normal1.to_array()))
}

fn count() -> u64 {
    std::env::var("GEOMETRY_CASES").map_or(1000, |text| text.parse().unwrap())
}

#[test]
fn a_ray_stops_at_the_nearest_triangle() {
    let (mut faults, mut hits) = (Faults::default(), 0);
    for seed in 0..count() {
        let mut random = Random(seed);
        let scale = random.pick(&[1e-3, 1.0, 1e3]);
        let ((mesh, triangles), origin) = (ground(scale, &mut random), random.vector() * 3.0);
        let direction = (random.vector() * 1.5 - origin).normalize();
        let ray = Ray::new(vector(origin), vector(direction));
        let expected = triangles.iter().filter_map(|one| one.cast_local_ray(&ray, 100.0, false)).fold(100.0, f64::min);
        let found = mesh.raycast(origin * scale, direction, 100.0 * scale);
        hits += u64::from(found.is_some());
        faults.label = format!("seed {seed}");
        faults.limit("distance", (found.map_or(100.0, |hit| hit.distance / scale) - expected).abs(), 1e-10);
    }
    faults.assert_none();
    assert!(hits > count() / 4);
}

/// Each solid is dropped until it is a chosen gap from the ground, by parry's measure.
#[test]
fn the_deepest_contact_is_that_of_the_nearest_triangle_and_no_point_is_false() {
    let (mut faults, mut meeting, mut landed) = (Faults::default(), MeshMeeting::default(), 0);
    for kind in ["sphere", "capsule", "cylinder", "cone", "box", "hull"] {
        for seed in 0..count() / 10 {
            (faults.pair, faults.label) = (kind.into(), format!("seed {seed}"));
            let mut random = Random(seed);
            let scale = random.pick(&[1e-3, 1.0, 1e3]);
            let ((mesh, triangles), convex) = (ground(scale, &mut random), shape(kind, scale, false, &mut random));
            let (side, wanted) = (random.pick(&[1.0, -1.0]), random.pick(&[1e-4, -1e-4]));
            let turns = [random.rotation(), DQuat::from_rotation_z(random.range(0.0, 7.0))];
            let mut pose = Pose::new((random.vector() * 2.0).with_z(3.0 * side) * scale, random.pick(&turns));
            let mut gap = nearest(&triangles, &convex, &pose, scale).0;
            for _ in 0..40 {
                if (wanted + 1e-5..10.0).contains(&gap) {
                    pose.position.z -= side * (gap - wanted) * scale;
                    gap = nearest(&triangles, &convex, &pose, scale).0;
                }
            }
            let frame = random.frame(10.0 * scale);
            let (world_pose, tolerance) = (frame.compose(&pose), 1e-10 * scale);
            let query = MeshQuery { margin: 0.01 * scale, tolerance, ..MeshQuery::default() };
            mesh.meet(&frame, &convex, &world_pose, &query, &mut meeting);
            let least = meeting.points.iter().map(|point| point.contact.gap / scale).fold(0.01, f64::min);
            if gap < 1e-3 {
                landed += 1;
                faults.limit("deepest gap", (least - gap).abs(), PARRY);
            }
            for point in &meeting.points {
                let (contact, feature) = (point.contact, point.feature(&convex, &world_pose, &mesh, &frame));
                let [own, other] = [0.5, -0.5].map(|share| contact.position + contact.normal * (share * contact.gap));
                let ball = Pose::at(frame.to_local(other));
                let to_ground = nearest(&triangles, &Convex::Sphere { radius: scale }, &ball, scale).0 + 1.0;
                // A corner that has sunk into a valley is beyond the edges of its faces by about its depth.
                faults.limit("on the ground", to_ground, PARRY + 2.0 * (-gap).max(0.0));
                // The ball at the higher end of a tilted capsule has its lowest point within the tube.
                let height = height_above(&convex, &world_pose, own) / scale;
                faults.limit("on the solid", if kind == "capsule" { height } else { height.abs() }, PARRY);
                faults.limit("feature", (feature.at(&world_pose, &frame).gap - contact.gap).abs() / scale, 1e-9);
            }
            let (whole, mut found) = (&Shape::mesh(mesh).parts[0].convex, Manifold::default());
            let query = Query { margin: 100.0 * scale, tolerance, travel: DVec3::ZERO };
            collide(&convex, &world_pose, whole, &frame, &query, &mut AxisHint::default(), &mut found);
            faults.limit("separation", (found.separation / scale - gap).abs(), PARRY);
        }
    }
    faults.assert_none();
    assert!(landed > count() / 2);
}

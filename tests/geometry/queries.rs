//! A world's rays, sweeps and overlaps against `parry3d-f64`.

use glam::DVec3;
use kinelab::geometry::{Convex, Pose};
use kinelab::scene::{Capsule, Cone, Cuboid, Cylinder, Hull, Rod};
use kinelab::{BodyDef, DQuat, OverlapDef, PlaneDef, QueryFilter, RaycastDef, ShapeDef, ShapecastDef, World};
use parry3d_f64::query::Ray;

use crate::cases::{Case, Faults, KINDS, Random, shape};
use crate::oracle::{height_above, placed, signed_distance, vector};

/// A solid as a scene states it, with the place and the orientation of its origin.
fn stated(convex: &Convex, pose: &Pose) -> (ShapeDef, DVec3, DQuat) {
    let (shape, origin) = match *convex {
        Convex::Sphere { radius } => (ShapeDef::sphere(radius), 0.0),
        Convex::Cuboid { half } => (ShapeDef::Box(Cuboid { size: 2.0 * half }), 0.0),
        Convex::Capsule { radius, half_length } => {
            (ShapeDef::Capsule(Capsule { radius, length: 2.0 * half_length }), 0.0)
        }
        Convex::Cylinder { radius, half_length } => {
            (ShapeDef::Cylinder(Cylinder { radius, length: 2.0 * half_length }), 0.0)
        }
        Convex::Cone { radius, height } => (ShapeDef::Cone(Cone { radius, height }), -0.25 * height),
        Convex::Rod { half_length } => (ShapeDef::Rod(Rod { length: 2.0 * half_length }), 0.0),
        Convex::Hull(ref hull) => (ShapeDef::Hull(Hull { points: hull.vertices().to_vec() }), 0.0),
        _ => panic!("parry has no such shape"),
    };
    (shape, pose.to_world(DVec3::Z * origin), DQuat::from_mat3(&pose.rotation))
}

fn world_of(convex: &Convex, pose: &Pose) -> World {
    let mut world = World::default();
    if matches!(convex, Convex::HalfSpace) {
        world.add(PlaneDef { point: pose.position, normal: pose.rotation.z_axis, ..PlaneDef::default() }).unwrap();
    } else {
        let (shape, position, orientation) = stated(convex, pose);
        world.add(BodyDef { shape, position, orientation, mass: Some(1.0), ..BodyDef::default() }).unwrap();
    }
    world
}

/// Checks seeded cases of each pair of these kinds, with a direction in which A roughly heads for B.
fn for_each(kinds: [&[&str]; 2], share: u64, check: impl Fn(&Case, DVec3, &mut Faults)) {
    let count = std::env::var("GEOMETRY_CASES").map_or(1000, |text| text.parse::<u64>().unwrap()) / share;
    let (mut faults, mut random) = (Faults::default(), Random(20));
    for (a, b) in
        kinds[0].iter().flat_map(|a| kinds[1].iter().map(move |b| (*a, *b))).filter(|pair| *pair != ("rod", "rod"))
    {
        faults.pair = format!("{a} at {b}");
        for index in 0..count {
            let scale = random.pick(&[1e-3, 1.0, 1e3]);
            let ([a, b], pose_b) =
                ([a, b].map(|kind| shape(kind, scale, false, &mut random)), random.frame(10.0 * scale));
            let pose_a = pose_b.compose(&random.frame(3.0 * scale));
            let direction = (pose_b.position + random.vector() * scale - pose_a.position).normalize();
            faults.label = format!("case {index}");
            check(&Case { scale, ..Case::new(&a, pose_a, &b, pose_b) }, direction, &mut faults);
        }
    }
    faults.assert_none();
}

#[test]
fn rays_hit_where_parrys_do() {
    for_each([&["point"], &KINDS[1..8]], 2, |case, direction, faults| {
        let (world, origin) = (world_of(&case.b, &case.pose_b), case.pose_a.position);
        let (shape, pose) = placed(&case.b, &Pose::IDENTITY, case.scale);
        let ray = Ray::new(vector(case.pose_b.to_local(origin) / case.scale), vector(case.pose_b.unrotate(direction)));
        let expected = shape.cast_ray_and_get_normal(&pose, &ray, 1e9, true);
        let hit = world.raycast(&RaycastDef::new(origin, 3.0 * direction), &QueryFilter::default()).unwrap();
        faults.limit("whether it hits", f64::from(hit.is_some() != expected.is_some()), 0.0);
        let inside = world.overlaps(&OverlapDef::point(origin), &QueryFilter::default()).unwrap();
        faults.limit("inside", f64::from(inside.is_empty() == shape.contains_point(&pose, ray.origin)), 0.0);
        let Some((hit, expected)) = hit.zip(expected) else { return };
        // Parry reaches round shapes other than a ball by iteration.
        faults.limit("distance", (hit.distance / case.scale - expected.time_of_impact).abs(), 1e-5);
        if hit.distance > 0.0 {
            let normal = case.pose_b.rotation * DVec3::from_array(expected.normal.to_array());
            faults.limit("normal", hit.normal.distance(normal), 1e-2);
            faults.limit("on it", height_above(&case.b, &case.pose_b, hit.point).abs() / case.scale, 1e-12);
        }
    });
}

#[test]
fn sweeps_stop_where_parry_finds_the_first_touch() {
    let solids = Vec::from_iter(KINDS[1..].iter().copied().filter(|&kind| kind != "half-space"));
    for_each([&solids, &KINDS[1..]], 20, |case, direction, faults| {
        let (world, (shape, position, orientation)) = (world_of(&case.b, &case.pose_b), stated(&case.a, &case.pose_a));
        let gap_after = |distance: f64| {
            let pose_a = Pose { position: case.pose_a.position + direction * distance, ..case.pose_a };
            signed_distance(&Case { pose_a, ..case.clone() })
        };
        let place = OverlapDef::shape(shape.clone(), position, orientation);
        let is_overlap = !world.overlaps(&place, &QueryFilter::default()).unwrap().is_empty();
        let query = ShapecastDef { shape, position, orientation, direction, max_distance: 8.0 * case.scale };
        let hit = world.shapecast(&query, &QueryFilter::default()).unwrap();
        let Some((start, _)) = gap_after(0.0) else { return };
        faults.limit("overlap", f64::from(is_overlap != (start <= 0.0)), 0.0);
        faults.limit("hit at once", f64::from(is_overlap != hit.is_some_and(|hit| hit.distance == 0.0)), 0.0);
        let Some(hit) = hit else {
            let gaps = (1..=40).filter_map(|step| gap_after(0.2 * f64::from(step) * case.scale));
            return faults.limit("overlap on a clear way", gaps.fold(0.0, |most, (gap, _)| most.max(-gap)), 1e-6);
        };
        // The gap is convex, so a touch at which it is closing is the first.
        let (back, closing) = (1e-4_f64.min(hit.distance / case.scale), -hit.normal.dot(direction));
        if let Some((gap, _)) = gap_after(hit.distance - back * case.scale).filter(|_| !is_overlap) {
            faults.limit("closing", -closing, 0.0);
            faults.limit("gap just before", (gap - back * closing).abs(), 1e-6);
            faults.limit("on it", height_above(&case.b, &case.pose_b, hit.point).abs() / case.scale, 1e-8);
        }
    });
}

//! Manifolds of shapes at rest, which must hold them up and must not flicker.

use std::f64::consts::{FRAC_PI_2, FRAC_PI_4};

use glam::{DQuat, DVec3};
use kinelab::geometry::{Convex, Manifold, Pose, Query};

use crate::cases::{Case, Random, hull, prism};

const CUBE: Convex = Convex::Cuboid { half: DVec3::splat(0.5) };
const DRUM: Convex = Convex::Cylinder { radius: 0.5, half_length: 0.5 };
const PILL: Convex = Convex::Capsule { radius: 0.5, half_length: 0.4 };
const BALL: Convex = Convex::Sphere { radius: 0.5 };

fn cube_hull() -> Convex {
    hull(&prism(4, 0.5f64.sqrt(), 0.5).iter().map(|&p| DQuat::from_rotation_z(FRAC_PI_4) * p).collect::<Vec<_>>())
}

fn ids(manifold: &Manifold) -> Vec<u32> {
    let mut ids: Vec<u32> = manifold.points.iter().map(|point| point.id).collect();
    ids.sort_unstable();
    ids
}

/// Rests `top` on `base`, whose top is at z = 0.5, in many frames with noise well below the tolerance. The normal
/// must be up, and the points the same `count` every time.
fn assert_rests(top: &Convex, pose: Pose, base: &Convex, base_pose: Pose, count: usize) {
    let mut random = Random(1);
    for (tolerance, noise) in [(1e-10, 1e-13), (0.0025, 1e-5)] {
        let query = Query { margin: 0.02, tolerance, travel: DVec3::ZERO };
        for swapped in [false, true] {
            let mut first = None;
            for _ in 0..100 {
                let frame = random.frame(10.0);
                let [upper, lower] = [pose, base_pose].map(|pose| random.nudge(&frame.compose(&pose), noise, noise));
                let case =
                    if swapped { Case::new(base, lower, top, upper) } else { Case::new(top, upper, base, lower) };
                let manifold = case.collide(&query);
                let up = frame.rotation.z_axis * if swapped { -1.0 } else { 1.0 };
                let context = || format!("{top:?} on {base:?} at {pose:?}, {query:?}: {manifold:#?}");
                assert!(manifold.normal.distance(up) < 20.0 * noise, "{}", context());
                assert_eq!(manifold.points.len(), count, "{}", context());
                assert!(manifold.points.iter().all(|point| point.gap.abs() < 20.0 * noise), "{}", context());
                assert_eq!(&ids(&manifold), first.get_or_insert_with(|| ids(&manifold)), "{}", context());
            }
        }
    }
}

fn above(x: f64, y: f64, orientation: DQuat) -> Pose {
    Pose::new(DVec3::new(x, y, 1.0), orientation)
}

#[test]
fn stacked_blocks_keep_the_corners_of_their_overlap() {
    for (top, base) in [(CUBE, CUBE), (cube_hull(), CUBE), (cube_hull(), cube_hull())] {
        for (x, y) in [(0.0, 0.0), (0.3, 0.0), (0.3, -0.2)] {
            assert_rests(&top, above(x, y, DQuat::IDENTITY), &base, Pose::IDENTITY, 4);
        }
        assert_rests(&top, above(0.0, 0.0, DQuat::from_rotation_z(0.6)), &base, Pose::IDENTITY, 8);
        let on_edge = Pose::new(DVec3::Z * (0.5 + 0.5f64.sqrt()), DQuat::from_rotation_x(FRAC_PI_4));
        assert_rests(&top, on_edge, &base, Pose::IDENTITY, 2);
    }
}

#[test]
fn round_shapes_rest_on_every_flat_face() {
    let lying = DQuat::from_rotation_x(FRAC_PI_2);
    let wide = Convex::Cylinder { radius: 2.0, half_length: 0.5 };
    let slab = Convex::Cuboid { half: DVec3::new(2.0, 2.0, 0.5) };
    let ground = (Convex::HalfSpace, Pose::at(DVec3::Z * 0.5));
    for (base, pose) in
        [ground, (slab, Pose::IDENTITY), (wide, Pose::IDENTITY), (hull(&prism(7, 2.0, 0.5)), Pose::IDENTITY)]
    {
        assert_rests(&BALL, above(0.1, 0.2, lying), &base, pose, 1);
        assert_rests(&PILL, above(0.1, 0.2, lying), &base, pose, 2);
        assert_rests(&DRUM, above(0.1, 0.2, lying), &base, pose, 2);
        assert_rests(&DRUM, above(0.1, 0.2, DQuat::IDENTITY), &base, pose, 4);
        assert_rests(&CUBE, above(0.1, 0.2, DQuat::IDENTITY), &base, pose, 4);
    }
}

#[test]
fn cylinders_stack_cap_on_cap_and_side_on_side() {
    assert_rests(&DRUM, above(0.0, 0.0, DQuat::IDENTITY), &DRUM, Pose::IDENTITY, 4);
    // One rim point of each, and the two places where the rims cross.
    assert_rests(&DRUM, above(0.3, 0.0, DQuat::IDENTITY), &DRUM, Pose::IDENTITY, 4);
    let lying = DQuat::from_rotation_x(FRAC_PI_2);
    for (top, base) in [(DRUM, DRUM), (PILL, DRUM), (PILL, PILL)] {
        for y in [0.0, 0.3] {
            assert_rests(&top, above(0.0, y, lying), &base, Pose::new(DVec3::ZERO, lying), 2);
        }
        assert_rests(&top, above(0.1, 0.1, DQuat::from_rotation_y(FRAC_PI_2)), &base, Pose::new(DVec3::ZERO, lying), 1);
    }
}

#[test]
fn a_rod_lying_along_a_ridge_has_two_points() {
    let ridge = Pose::new(DVec3::Z * (0.5 - 0.5f64.sqrt()), DQuat::from_rotation_y(FRAC_PI_4));
    for (rod, base) in [(PILL, CUBE), (DRUM, CUBE), (PILL, cube_hull()), (DRUM, cube_hull())] {
        assert_rests(&rod, above(0.0, 0.3, DQuat::from_rotation_x(FRAC_PI_2)), &base, ridge, 2);
    }
}

#[test]
fn nothing_trips_on_the_seam_between_level_tiles() {
    let mut random = Random(2);
    let (upright, lying) = (DQuat::IDENTITY, DQuat::from_rotation_x(FRAC_PI_2));
    let yawed = DQuat::from_rotation_z(0.4);
    let sliders = [
        (CUBE, upright),
        (CUBE, yawed),
        (cube_hull(), yawed),
        (DRUM, upright),
        (DRUM, lying),
        (PILL, lying),
        (BALL, upright),
    ];
    for ((slider, orientation), tile) in sliders.iter().flat_map(|slider| [(slider, CUBE), (slider, cube_hull())]) {
        for (tolerance, sunk) in [(1e-10, 0.0), (1e-10, 5e-11), (0.0025, 0.001)] {
            for step in 0..=150 {
                let frame = random.frame(3.0);
                let pose = Pose::new(DVec3::new(-1.25 + 0.005 * f64::from(step), 0.1, 1.0 - sunk), *orientation);
                let query = Query { margin: 0.1, tolerance, travel: frame.rotation.x_axis * 0.05 };
                let case = Case::new(slider, frame.compose(&pose), &tile, frame);
                let manifold = case.collide(&query);
                if pose.position.x > -0.5 - 1e-9 {
                    assert!(manifold.normal.distance(frame.rotation.z_axis) < 1e-9 && !manifold.points.is_empty());
                }
                for point in &manifold.points {
                    let ahead = point.gap + manifold.normal.dot(query.travel);
                    assert!(ahead >= -sunk - tolerance, "{slider:?} trips at {pose:?}, {query:?}: {manifold:?}");
                }
            }
        }
    }
}

#[test]
fn a_box_that_slides_into_a_step_meets_its_side() {
    let case = Case::new(&CUBE, Pose::at(DVec3::new(-1.0, 0.0, 0.99)), &CUBE, Pose::IDENTITY);
    let manifold = case.collide(&Query { travel: DVec3::X * 0.05, ..case.exact(0.1) });
    assert_eq!((manifold.normal, manifold.points.len()), (DVec3::NEG_X, 4));
}

#[test]
fn four_points_keep_the_deepest_and_a_square_of_an_octagon() {
    let twisted = DQuat::from_rotation_z(FRAC_PI_4);
    let case = Case::new(&CUBE, above(0.0, 0.0, DQuat::from_rotation_x(1e-4) * twisted), &CUBE, Pose::IDENTITY);
    let mut manifold = case.collide(&Query { tolerance: 0.0025, ..case.exact(0.02) });
    let least = |manifold: &Manifold| manifold.points.iter().map(|point| point.gap).fold(f64::INFINITY, f64::min);
    let before = least(&manifold);
    assert_eq!(manifold.points.len(), 8);
    manifold.keep_four();
    let [a, b, c, d] = manifold.points.iter().map(|point| point.position).collect::<Vec<_>>()[..] else { panic!() };
    // The octagon's circumradius is ½ / cos 22.5°, and a square in that circle has area 2 R².
    let square = 0.5 / (FRAC_PI_4 / 2.0).cos().powi(2);
    assert!(((c - a).cross(d - b).length() / 2.0 - square).abs() < 1e-3);
    assert!((least(&manifold) - before).abs() < 1e-12);
}

#[test]
fn shapes_in_the_same_place_get_a_unit_normal_and_a_point() {
    let flat = Convex::Capsule { radius: 0.5, half_length: 0.0 };
    let wire = Convex::Capsule { radius: 0.0, half_length: 0.5 };
    let shapes = [Convex::Sphere { radius: 0.0 }, BALL, PILL, flat, wire, DRUM, CUBE, cube_hull()];
    for (a, b) in shapes.iter().flat_map(|a| shapes.iter().map(move |b| (a, b))) {
        let case = Case::new(a, Pose::IDENTITY, b, Pose::IDENTITY);
        let manifold = case.collide(&Query::default());
        assert!(manifold.normal.is_normalized() && !manifold.points.is_empty(), "{case:?}: {manifold:?}");
        assert!((case.separation_along(manifold.normal) - manifold.separation).abs() < 1e-12, "{case:?}: {manifold:?}");
        for index in 0..manifold.points.len() {
            let touch = manifold.feature(index, a, &case.pose_a, b, &case.pose_b).at(&case.pose_a, &case.pose_b);
            assert!(touch.gap.is_finite() && touch.position.is_finite() && touch.normal.is_normalized(), "{case:?}");
        }
    }
}

#[test]
fn small_shapes_rest_on_ground_a_kilometre_wide() {
    let lying = DQuat::from_rotation_x(FRAC_PI_2);
    let slab = Convex::Cuboid { half: DVec3::new(500.0, 500.0, 0.5) };
    let mut random = Random(10);
    for ground in [slab, Convex::Cylinder { radius: 500.0, half_length: 0.5 }, hull(&prism(5, 500.0, 0.5))] {
        let (radius, half_length) = (0.001, 0.001);
        let (drum, pill) = (Convex::Cylinder { radius, half_length }, Convex::Capsule { radius, half_length });
        let (cube, nut) = (Convex::Cuboid { half: DVec3::splat(radius) }, hull(&prism(6, radius, half_length)));
        let upright = DQuat::IDENTITY;
        for (shape, turn, count) in
            [(&drum, lying, 2), (&drum, upright, 4), (&pill, lying, 2), (&cube, lying, 4), (&nut, upright, 6)]
        {
            for _ in 0..50 {
                let spin = DQuat::from_rotation_z(random.range(0.0, 6.0));
                let pose = Pose::new((random.vector() * 200.0).with_z(radius), spin * turn);
                let case = Case::new(shape, pose, &ground, Pose::at(DVec3::Z * -0.5));
                let manifold = case.collide(&Query { margin: 1e-4, tolerance: 1e-13, travel: DVec3::ZERO });
                assert!(
                    manifold.normal.distance(DVec3::Z) < 1e-14 && manifold.points.len() == count,
                    "{case:?} {manifold:?}"
                );
                assert!(manifold.points.iter().all(|point| point.gap.abs() < 1e-15), "{case:?} {manifold:?}");
            }
        }
    }
}

#[test]
fn a_face_of_a_hundred_sides_stands_on_points_all_around_it() {
    let disc = hull(&prism(100, 0.5, 0.5));
    for (base, pose) in [(Convex::HalfSpace, Pose::at(DVec3::Z * 0.5)), (disc.clone(), Pose::IDENTITY)] {
        let case = Case::new(&disc, above(0.0, 0.0, DQuat::from_rotation_z(0.01)), &base, pose);
        let manifold = case.collide(&case.exact(0.02));
        for degrees in 0..360 {
            let out = DQuat::from_rotation_z(f64::from(degrees).to_radians()) * DVec3::X;
            let reach = manifold.points.iter().map(|point| point.position.dot(out)).fold(0.0, f64::max);
            // At least as steady as an inscribed square.
            assert!(reach >= 0.5 * FRAC_PI_4.cos(), "{reach} toward {degrees} degrees");
        }
    }
}

#[test]
fn poses_that_are_not_finite_cause_no_panic() {
    let shapes = [BALL, PILL, DRUM, CUBE, cube_hull(), Convex::HalfSpace];
    for (a, b) in shapes.iter().flat_map(|a| shapes.iter().map(move |b| (a, b))) {
        for bad in [f64::NAN, f64::INFINITY, 1e300] {
            for pose in [Pose::at(DVec3::X * bad), Pose { rotation: glam::DMat3::IDENTITY * bad, ..Pose::IDENTITY }] {
                let manifold = Case::new(a, pose, b, Pose::IDENTITY).collide(&Query::default());
                assert!(manifold.points.iter().all(|point| point.gap <= 0.0 || point.gap.is_nan()));
            }
        }
    }
}

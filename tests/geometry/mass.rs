//! Mass properties and bounds, against formulas.

use std::f64::consts::PI;

use glam::{DMat3, DQuat, DVec3};
use kinelab::geometry::{Pose, Shape, principal_axes};

use crate::cases::{Random, for_every_pair, prism};

#[track_caller]
fn assert_mass(shape: &Shape, volume: f64, center: DVec3, tensor: DMat3, tolerance: f64) {
    assert!((shape.volume - volume).abs() <= tolerance * volume, "{} is not {volume}", shape.volume);
    assert!(shape.center_of_mass.abs_diff_eq(center, tolerance), "{} is not {center}", shape.center_of_mass);
    assert!(shape.unit_inertia.abs_diff_eq(tensor, tolerance), "{} is not {tensor}", shape.unit_inertia);
}

fn diagonal(x: f64, y: f64, z: f64) -> DMat3 {
    DMat3::from_diagonal(DVec3::new(x, y, z))
}

#[test]
fn simple_solids_have_the_textbook_moments() {
    assert_mass(&Shape::sphere(3.0), 36.0 * PI, DVec3::ZERO, diagonal(3.6, 3.6, 3.6), 1e-14);
    assert_mass(&Shape::cuboid(DVec3::new(1.0, 2.0, 3.0)), 6.0, DVec3::ZERO, diagonal(13.0, 10.0, 5.0) / 12.0, 1e-14);
    assert_mass(&Shape::cylinder(2.0, 6.0), 24.0 * PI, DVec3::ZERO, diagonal(4.0, 4.0, 2.0), 1e-14);
}

#[test]
fn a_capsule_is_the_sum_of_its_slices() {
    let (radius, length, slices) = (0.7, 1.3, 200_000);
    let thickness = (length + 2.0 * radius) / f64::from(slices);
    let (mut volume, mut across, mut along) = (0.0, 0.0, 0.0);
    for slice in 0..slices {
        let z: f64 = (f64::from(slice) + 0.5) * thickness - length / 2.0 - radius;
        let r2 = radius * radius - (z.abs() - length / 2.0).max(0.0).powi(2);
        let disc = PI * r2 * thickness;
        (volume, across, along) = (volume + disc, across + disc * (r2 / 4.0 + z * z), along + disc * r2 / 2.0);
    }
    assert_mass(&Shape::capsule(radius, length), volume, DVec3::ZERO, diagonal(across, across, along) / volume, 1e-9);
}

#[test]
fn hulls_have_the_moments_of_a_pyramid_and_a_hexagonal_prism() {
    let frame = Random(8).frame(20.0);
    let placed =
        |points: &[DVec3]| Shape::hull(&points.iter().map(|&p| frame.to_world(p)).collect::<Vec<_>>()).unwrap();
    let turned = |tensor: DMat3| frame.rotation * tensor * frame.rotation.transpose();
    // Base side a = √2 and height h = 4: I = a² / 20 + 3h² / 80 across, and a² / 10 along.
    let pyramid = placed(&[DVec3::X, DVec3::Y, DVec3::NEG_X, DVec3::NEG_Y, DVec3::Z * 4.0]);
    assert_mass(&pyramid, 8.0 / 3.0, frame.to_world(DVec3::Z), turned(diagonal(0.7, 0.7, 0.2)), 1e-13);
    assert!((pyramid.radius - 3.0).abs() < 1e-13);
    let across = 5.0 / 24.0 + 1.0 / 3.0;
    let tensor = turned(diagonal(across, across, 5.0 / 12.0));
    assert_mass(&placed(&prism(6, 1.0, 1.0)), 27f64.sqrt(), frame.position, tensor, 1e-13);
}

#[test]
fn a_box_cut_into_nested_and_turned_parts_weighs_like_the_whole() {
    let slice = |x: f64| Shape::cuboid(DVec3::new(x, 2.0, 3.0));
    let pair = Shape::compound(vec![(slice(1.0), Pose::at(DVec3::X * 0.5)), (slice(2.0), Pose::at(DVec3::X * 2.0))]);
    let turned = Pose::new(DVec3::X * 3.5, DQuat::from_rotation_z(PI / 2.0));
    let whole = Shape::compound(vec![(pair, Pose::IDENTITY), (Shape::cuboid(DVec3::new(2.0, 1.0, 3.0)), turned)]);
    assert_mass(&whole, 24.0, DVec3::X * 2.0, diagonal(13.0, 25.0, 20.0) / 12.0, 1e-14);
    let (low, high) = whole.extent(&Pose::IDENTITY);
    assert!(high.abs_diff_eq(DVec3::new(2.0, 1.0, 1.5), 1e-14) && low.abs_diff_eq(-high, 1e-14));
    assert_eq!((whole.parts.len(), whole.thickness), (3, 0.5));
}

#[test]
fn a_dumbbell_has_its_reduced_mass_times_length_squared_and_no_moment_along_itself() {
    let dumbbell = Shape::points(&[(DVec3::new(0.0, 0.1, 0.7), 1.0, 0.0), (DVec3::new(4.0, 0.1, 0.7), 3.0, 0.0)]);
    assert_mass(&dumbbell, 0.0, DVec3::new(3.0, 0.1, 0.7), diagonal(0.0, 3.0, 3.0), 1e-15);
    assert_eq!(dumbbell.unit_inertia.x_axis, DVec3::ZERO);
}

#[test]
fn principal_axes_rebuild_the_tensor() {
    assert_eq!(principal_axes(diagonal(3.0, 1.0, 2.0)), (DVec3::new(3.0, 1.0, 2.0), DMat3::IDENTITY));
    assert_eq!(principal_axes(DMat3::ZERO), (DVec3::ZERO, DMat3::IDENTITY));
    let mut random = Random(9);
    for _ in 0..500 {
        let (turn, scale) = (random.frame(0.0).rotation, random.pick(&[1e-9, 1.0, 1e9]));
        let [x, y, z] = [0; 3].map(|_| random.pick(&[0.0, 1.0, 1.0 + 1e-9, 2.5]));
        let tensor = turn * diagonal(x, y, z) * turn.transpose() * scale;
        let (moments, axes) = principal_axes(tensor);
        assert!(
            (axes.determinant() - 1.0).abs() < 1e-14 && (axes * axes.transpose()).abs_diff_eq(DMat3::IDENTITY, 1e-14)
        );
        assert!((axes * DMat3::from_diagonal(moments) * axes.transpose()).abs_diff_eq(tensor, 1e-14 * scale));
    }
}

#[test]
fn extents_and_radii_bound_the_support_points() {
    for_every_pair(|case, faults| {
        let (low, high) = case.a.extent(&case.pose_a);
        for axis in DVec3::AXES {
            let support = |direction: DVec3| case.a.support(case.pose_a.unrotate(direction));
            let miss =
                |corner: DVec3, direction: DVec3| direction.dot(corner - case.pose_a.to_world(support(direction)));
            faults.limit("extent", miss(high, axis).abs().max(miss(low, -axis).abs()) / case.scale, 1e-13);
            faults.limit("radius", (support(axis).length() - case.a.bounding_radius()) / case.scale, 1e-15);
            faults.limit("thickness", (case.a.thickness() - support(axis).length()) / case.scale, 1e-15);
        }
    });
}

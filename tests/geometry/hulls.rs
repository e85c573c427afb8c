//! Hulls of untidy point clouds.

use glam::DVec3;
use kinelab::geometry::{Hull, ShapeError};

use crate::cases::{Random, prism};

fn counts(hull: &Hull) -> [usize; 3] {
    [hull.vertices().len(), hull.edges().len(), hull.faces().len()]
}

fn assert_encloses(hull: &Hull, points: &[DVec3], slack: f64) {
    for face in hull.faces() {
        let corner = |i: usize| hull.vertices()[face.vertices[i % face.vertices.len()] as usize];
        assert!(points.iter().all(|&point| face.normal.dot(point - corner(0)) < slack));
        for i in 0..face.vertices.len() {
            assert!(face.normal.dot(corner(i) - corner(0)).abs() < slack);
            assert!((corner(i + 1) - corner(i)).cross(corner(i + 2) - corner(i + 1)).dot(face.normal) > 0.0);
        }
    }
}

#[test]
fn a_lattice_with_repeats_is_a_cube_in_any_frame_and_at_any_size() {
    let mut random = Random(3);
    for scale in [1e-3, 1.0, 1e3].repeat(30) {
        let frame = random.frame(100.0 * scale);
        let lattice = |i: u32| DVec3::from_array([i % 4, i / 4 % 4, i / 16 % 4].map(f64::from));
        let stride = random.pick(&[1, 7, 27, 45]);
        let points: Vec<DVec3> = (5..133).map(|i| frame.to_world(lattice(i * stride) * scale)).collect();
        let hull = Hull::new(&points).unwrap();
        assert_eq!(counts(&hull), [8, 12, 6]);
        assert_encloses(&hull, &points, 1e-10 * scale);
    }
}

#[test]
fn a_prism_has_one_face_for_each_cap() {
    let frame = Random(4).frame(1.0);
    let points: Vec<DVec3> = prism(200, 1.0, 0.3).iter().map(|&point| frame.to_world(point)).collect();
    assert_eq!(counts(&Hull::new(&points).unwrap()), [400, 600, 202]);
}

#[test]
fn thousands_of_points_on_a_sphere_are_all_vertices_and_obey_eulers_formula() {
    let mut random = Random(5);
    let points: Vec<DVec3> = (0..2000).map(|_| random.vector().normalize()).collect();
    let hull = Hull::new(&points).unwrap();
    let [vertices, edges, faces] = counts(&hull);
    assert_eq!((vertices, vertices + faces - edges), (2000, 2));
    assert_encloses(&hull, &points, 1e-10);
}

#[test]
fn a_cube_with_noise_of_any_size_is_still_enclosed() {
    let mut random = Random(6);
    for noise in [1e-13, 1e-12, 1e-11, 1e-10, 1e-9, 1e-7, 1e-3].repeat(20) {
        let lattice = |i: u32| DVec3::from_array([i % 3, i / 3 % 3, i / 9].map(f64::from));
        let points: Vec<DVec3> = (0..27).map(|i| lattice(i) + random.vector() * noise).collect();
        assert_encloses(&Hull::new(&points).unwrap(), &points, 1e-9);
    }
}

#[test]
fn points_with_no_volume_give_an_error_that_names_the_cause() {
    let frame = Random(7).frame(5.0);
    let error =
        |points: &[DVec3]| Hull::new(&points.iter().map(|&p| frame.to_world(p)).collect::<Vec<_>>()).unwrap_err();
    assert_eq!(error(&DVec3::AXES), ShapeError::TooFewPoints(3));
    assert_eq!(error(&[DVec3::ONE; 5]), ShapeError::Coincident);
    assert_eq!(error(&[0.0, 1.0, 2.0, 5.0].map(DVec3::splat)), ShapeError::Collinear);
    assert_eq!(error(&prism(6, 1.0, 0.0)), ShapeError::Coplanar);
    assert_eq!(error(&[DVec3::X, DVec3::Y, DVec3::NAN, DVec3::Z]), ShapeError::NotFinite(2));
    assert_eq!(error(&prism(5000, 1.0, 1.0)), ShapeError::TooManyPoints(10_000));
    assert!(ShapeError::Coplanar.to_string().contains("one plane"));
}

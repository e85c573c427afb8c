//! Once a scene has settled into its routine, a step allocates nothing.

use kinelab::solver::Tier;
use serde_json::{Value, json};

use crate::{run, world};

/// Long enough for every buffer to reach the size that the scene needs.
const WARM_UP: usize = 120;

fn assert_steady(scene: &Value, tier: Tier) {
    let mut world = world(scene);
    run(&mut world, WARM_UP);
    let before = world.state_hash();
    let counted = allocation_counter::measure(|| run(&mut world, 60));
    assert_eq!(counted.count_total, 0, "{} bytes allocated", counted.bytes_total);
    assert_ne!(world.state_hash(), before);
    assert_eq!(world.stats().solver.tier(), tier);
    assert_eq!(world.stats().solver.sleeping, 0);
}

/// Particles half a metre apart on a vertical square.
fn lattice(side: u32, fields: impl Fn(u32) -> Value) -> Vec<Value> {
    let particle = |i| {
        let mut particle = fields(i);
        particle["id"] = json!(i + 1);
        particle["position"] = json!([0.5 * f64::from(i % side), 0.0, -0.5 * f64::from(i / side)]);
        particle
    };
    (0..side * side).map(particle).collect()
}

fn bricks(rows: u32) -> Value {
    let brick = |row: u32, place: u32| {
        let position = [1.05 * (f64::from(place) + f64::from(row) / 2.0), 0.0, 0.15 + 0.3 * f64::from(row)];
        json!({ "shape": { "type": "box", "size": [1.0, 1.0, 0.3] }, "position": position })
    };
    let bodies: Vec<_> = (0..rows).flat_map(|row| (0..rows - row).map(move |place| brick(row, place))).collect();
    json!({ "sleep": false, "material": { "kineticFriction": 0.5 }, "planes": [{}], "bodies": bodies })
}

#[test]
fn the_counter_sees_an_allocation() {
    assert!(allocation_counter::measure(|| drop(world(&bricks(2)))).count_total > 0);
}

#[test]
fn free_particles_allocate_nothing() {
    let particles = lattice(15, |i| json!({ "velocity": [0, i % 7, 3], "drag": { "quadratic": 0.02 } }));
    assert_steady(&json!({ "particles": particles }), Tier::Free);
}

#[test]
fn cloth_allocates_nothing() {
    let particles = lattice(10, |i| json!({ "velocity": [0, i / 10 % 2, 0], "mass": 0.1, "fixed": i < 10 }));
    let ends = (11..=100).map(|id| (id, id - 10)).chain((1..100).filter(|id| id % 10 != 0).map(|id| (id, id + 1)));
    let springs: Vec<_> = ends.map(|(a, b)| json!({ "a": a, "b": b, "stiffness": 300, "damping": 0.1 })).collect();
    assert_steady(&json!({ "particles": particles, "springs": springs }), Tier::Free);
}

#[test]
fn a_chain_allocates_nothing() {
    let particles: Vec<_> =
        (1..=30).map(|i| json!({ "position": [0.01 * f64::from(i), 0.0, -0.05 * f64::from(i)] })).collect();
    let joints: Vec<_> =
        (1..=30).map(|id| json!({ "type": "rod", "a": id, "b": (id > 1).then_some(id - 1) })).collect();
    assert_steady(&json!({ "particles": particles, "joints": joints }), Tier::Exact);
}

#[test]
fn gravitation_allocates_nothing() {
    for theta in [0.0, 0.5] {
        let gravitation = json!({ "G": 0.001, "softening": 0.3, "theta": theta });
        let particles = lattice(12, |_| json!({}));
        assert_steady(&json!({ "gravitation": gravitation, "substeps": 1, "particles": particles }), Tier::Free);
    }
}

#[test]
fn a_resting_exact_island_allocates_nothing() {
    assert_steady(&bricks(2), Tier::Exact);
}

#[test]
fn a_pendulum_and_a_rolling_cylinder_allocate_nothing() {
    let scene = json!({
        "material": { "kineticFriction": 0.5 },
        "planes": [{}],
        "particles": [{ "name": "bob", "position": [1, 5, 3] }],
        "bodies": [{
            "shape": { "type": "cylinder", "radius": 0.5, "length": 1 },
            "position": [0, 0, 0.5], "orientation": [1, 0, 0, 1], "velocity": [2, 0, 0],
        }],
        "joints": [{ "type": "rod", "a": "bob", "anchorB": [0, 5, 3] }],
    });
    assert_steady(&scene, Tier::Exact);
}

#[test]
fn a_crowd_allocates_nothing() {
    assert_steady(&bricks(10), Tier::Crowd);
}

//! Every fast path gives what the general path gives, on seeded random scenes.

use fastrand::Rng;
use kinelab::{Kind, World};
use serde_json::{Value, json};

use crate::{run, world};

const SEEDS: u64 = 25;

/// In metres, m/s and joules. Both paths take the same steps, so only rounding parts them.
const SMOOTH: f64 = 1e-10;

/// Each path finds the time of an impact to its own tolerance, and later impacts magnify the difference.
const WITH_IMPACTS: f64 = 1e-6;

/// Each path chooses its own moves, and the work is a sum of hundreds of joules over dozens of particles.
const OWN_MOVES: f64 = 1e-5;

fn between(rng: &mut Rng, low: f64, high: f64) -> f64 {
    low + (high - low) * rng.f64()
}

fn vector(rng: &mut Rng, size: f64) -> [f64; 3] {
    [(); 3].map(|()| between(rng, -size, size))
}

/// A particle that has each of drag and a force of its own half of the time.
fn particle(rng: &mut Rng, id: u32, position: [f64; 3]) -> Value {
    let mut particle =
        json!({ "id": id, "position": position, "velocity": vector(rng, 3.0), "mass": between(rng, 0.5, 3.0) });
    if rng.bool() {
        particle["drag"] = json!({ "linear": between(rng, 0.0, 0.5), "quadratic": between(rng, 0.0, 0.1) });
    }
    if rng.bool() {
        particle["force"] = json!(vector(rng, 2.0));
    }
    particle
}

fn scattered(rng: &mut Rng, count: u32, size: f64) -> Vec<Value> {
    let mut at = |id| {
        let position = vector(rng, size);
        particle(rng, id, position)
    };
    (1..=count).map(&mut at).collect()
}

fn any_method(rng: &mut Rng) -> &'static str {
    ["euler", "semi-implicit", "verlet", "midpoint", "rk4"][rng.usize(..5)]
}

/// Compares the two paths on each seed's scene, and returns the impacts that they went through.
fn assert_paths_agree(steps: usize, tolerance: f64, scene: impl Fn(&mut Rng) -> Value) -> usize {
    let (mut impacts, mut differed) = (0, false);
    for seed in 0..SEEDS {
        let scene = scene(&mut Rng::with_seed(seed));
        let [mut fast, mut general] = [true, false].map(|on| {
            let mut world = world(&scene);
            world.use_kernels(on);
            run(&mut world, steps);
            world
        });
        let readings = |world: &World| {
            let ids = world.ids(Kind::Particle).chain(world.ids(Kind::Body));
            let states = ids.flat_map(|id| [world.position(id).unwrap(), world.velocity(id).unwrap()]);
            states.flat_map(|v| v.to_array()).chain([world.totals().work]).collect::<Vec<_>>()
        };
        for (index, (a, b)) in readings(&fast).into_iter().zip(readings(&general)).enumerate() {
            assert!((a - b).abs() <= tolerance, "seed {seed}, reading {index}: {a} against {b} in {scene}");
        }
        // The kernel for drag takes the loss as a balance, and the general path as an integral.
        let (a, b) = (fast.totals().dissipated, general.totals().dissipated);
        assert!((a - b).abs() <= WITH_IMPACTS * (1.0 + b.abs()), "seed {seed}: lost {a} against {b} in {scene}");
        differed |= fast.state_hash() != general.state_hash();
        impacts += fast.take_events().events.len().min(general.take_events().events.len());
    }
    assert!(differed, "the switch changed no bit, so the same code ran twice");
    impacts
}

fn fix(particle: &mut Value) {
    (particle["fixed"], particle["velocity"]) = (json!(true), json!([0, 0, 0]));
}

#[test]
fn in_flight() {
    assert_paths_agree(30, SMOOTH, |rng| {
        let count = rng.u32(1..150);
        json!({ "integrator": any_method(rng), "gravity": vector(rng, 10.0), "particles": scattered(rng, count, 5.0) })
    });
}

#[test]
fn on_springs_in_small_groups_and_large() {
    assert_paths_agree(30, SMOOTH, |rng| {
        let (count, with_body) = (rng.u32(2..40), rng.bool());
        let mut springs: Vec<_> =
            (1..=count).map(|id| json!({ "a": id, "b": (id > 1).then(|| rng.u32(1..id)) })).collect();
        springs.extend(with_body.then(|| json!({ "a": "box", "b": 1, "anchorA": vector(rng, 0.1) })));
        for spring in &mut springs {
            spring["stiffness"] = json!(between(rng, 5.0, 50.0));
            spring["damping"] = json!(if rng.bool() { between(rng, 0.0, 1.0) } else { 0.0 });
            let is_full = rng.bool();
            spring["dampingMode"] = json!(if is_full { "full" } else { "axial" });
            spring["acts"] = json!(if is_full || rng.bool() {
                "both"
            } else if rng.bool() {
                "push"
            } else {
                "pull"
            });
        }
        let body =
            json!({ "name": "box", "shape": { "type": "box", "size": [0.5, 0.6, 0.7] }, "position": [20, 0, 0] });
        let mut particles = scattered(rng, count, 5.0);
        fix(&mut particles[count as usize - 1]);
        json!({ "integrator": any_method(rng), "particles": particles, "springs": springs, "bodies": Vec::from_iter(with_body.then_some(body)) })
    });
}

#[test]
fn under_gravitation() {
    assert_paths_agree(20, SMOOTH, |rng| {
        let count = rng.u32(2..30);
        let mut particles = scattered(rng, count, 5.0);
        if rng.bool() {
            fix(&mut particles[0]);
        }
        json!({ "integrator": any_method(rng), "gravitation": { "G": 1, "softening": 0.5 }, "particles": particles })
    });
}

#[test]
fn bouncing_on_a_floor() {
    let impacts = assert_paths_agree(45, WITH_IMPACTS, |rng| {
        let mut at = |id| {
            let height = between(rng, 0.5, 1.5);
            particle(rng, id, [0.0, 0.0, height])
        };
        let particles: Vec<_> = (1..=8).map(&mut at).collect();
        let material = json!({
            "restitution": between(rng, 0.6, 1.0), "kineticFriction": between(rng, 0.0, 0.5), "tangentLoss": between(rng, 0.0, 0.3),
        });
        json!({ "integrator": if rng.bool() { "rk4" } else { "auto" }, "material": material, "planes": [{}], "particles": particles })
    });
    assert!(impacts > 4 * SEEDS as usize);
}

#[test]
fn sliding_to_a_stop_on_a_slope() {
    let events = assert_paths_agree(90, WITH_IMPACTS, |rng| {
        let (sin, cos) = between(rng, 0.0, 0.6).sin_cos();
        let (speed, kinetic) = (between(rng, -3.0, 3.0), between(rng, 0.2, 0.6));
        json!({
            "material": { "kineticFriction": kinetic, "staticFriction": kinetic + between(rng, 0.0, 0.2) },
            "planes": [{ "normal": [-sin, 0.0, cos] }],
            "particles": [{ "velocity": [speed * cos, 0.0, speed * sin] }],
        })
    });
    assert!(events > 5);
}

#[test]
fn in_a_gas() {
    let impacts = assert_paths_agree(30, WITH_IMPACTS, |rng| {
        let mut ball = |at: u32| {
            let position = [f64::from(at & 1), f64::from(at >> 1 & 1), f64::from(at >> 2) + 0.5];
            json!({ "position": position, "velocity": vector(rng, 2.0), "radius": 0.4, "mass": between(rng, 0.5, 2.0) })
        };
        let particles: Vec<_> = (0..8).map(&mut ball).collect();
        let material = json!({ "restitution": between(rng, 0.8, 1.0), "kineticFriction": between(rng, 0.0, 0.3) });
        json!({ "gravity": [0.0, 0.0, between(rng, -1.0, 0.0)], "material": material, "planes": [{}], "particles": particles })
    });
    assert!(impacts > 2 * SEEDS as usize);
}

#[test]
fn in_a_live_field() {
    const FORCES: [&str; 4] = [
        "-3 * self.position + cross([0, 0, 2], self.velocity) * cos(4 * t)",
        "[2 * sin(3 * self.position.y), 0.5 * self.kinetic * exp(-2 * t), -1 * self.mass]",
        "-300 * self.position * (1 + 0.1 * sin(9 * t))",
        "[if(t < 0.21, 1, -2), -4 * abs(self.position.y), 1 * lamp.position.x]",
    ];
    let impacts = assert_paths_agree(20, OWN_MOVES, |rng| {
        let count = rng.u32(1..80);
        let mut particles = scattered(rng, count, 0.5);
        for particle in &mut particles {
            if let Some(force) = FORCES.get(rng.usize(..5)) {
                particle["force"] = json!(force);
            }
        }
        particles[0]["radius"] = json!(0.1);
        particles.push(json!({ "name": "lamp", "motion": { "velocity": ["3 * cos(5 * t)", 0, 0] } }));
        let gravity = if rng.bool() { json!([0, 0, -5]) } else { json!("[0, 1 * t, -5 + 1 * self.position.z]") };
        let wind = if rng.bool() { json!(vector(rng, 3.0)) } else { json!("[2 * self.position.y, 3 * sin(2 * t), 0]") };
        let floor = json!({ "point": [0, 0, -0.7], "material": { "restitution": 0.8 } });
        json!({ "tolerance": 1e-9, "gravity": gravity, "wind": wind, "particles": particles, "planes": [floor] })
    });
    assert!(impacts > SEEDS as usize);
}

/// Small bodies, each held to an earlier one or to the world by any kind of joint, and particles on rods and ropes.
fn tree(rng: &mut Rng) -> Value {
    let (count, mut bodies, mut particles, mut joints) = (rng.u32(1..8), Vec::new(), Vec::new(), Vec::new());
    let floats = rng.bool();
    for id in 1..=count {
        let [x, y, _] = vector(rng, 0.5);
        let (position, size) = ([x, y, -f64::from(id)], [(); 3].map(|()| between(rng, 0.1, 0.3)));
        let mut body = particle(rng, id, position);
        body["shape"] = json!({ "type": "box", "size": size });
        bodies.push(body);
        let kind = ["hinge", "ball", "slider", "weld", "rod"][rng.usize(..5)];
        let parent = rng.u32(u32::from(floats && id > 1)..id);
        let mut joint = json!({ "type": kind, "a": id, "b": (parent > 0).then_some(parent) });
        match kind {
            "rod" => joint["anchorA"] = json!(vector(rng, 0.05)),
            "hinge" | "ball" => joint["pivot"] = json!([x + 0.1, y, 0.3 - f64::from(id)]),
            _ => {}
        }
        if matches!(kind, "hinge" | "slider") {
            joint["axis"] = json!(vector(rng, 1.0));
            joint["limits"] = json!(rng.bool().then_some([-0.3, 0.4]));
        }
        joints.extend((id > 1 || !floats).then_some(joint));
    }
    for id in count + 1..=count + rng.u32(1..5) {
        let [x, y, _] = vector(rng, 0.5);
        particles.push(particle(rng, id, [x, y, -f64::from(id)]));
        joints.push(json!({ "type": if rng.bool() { "rod" } else { "rope" }, "a": id, "b": id - 1 }));
    }
    // A rope that goes slack is followed to a low order. With one substep, both paths give that the same length of move.
    json!({ "tolerance": 1e-9, "timestep": 0.005, "substeps": 1, "bodies": bodies, "particles": particles, "joints": joints })
}

#[test]
fn in_a_tree_of_joints() {
    let impacts = assert_paths_agree(60, OWN_MOVES, tree);
    assert!(impacts > 5);
}

#[test]
fn in_a_loop_of_joints() {
    assert_paths_agree(30, WITH_IMPACTS, |rng| {
        // A flat ring of hinges has three rows too many, and one of ball joints has none.
        let (count, is_flat) = (rng.u32(3..7), rng.bool());
        let corners: Vec<_> = (0..=count).map(|at| [f64::from(at), 0.0, between(rng, -0.5, 0.5)]).collect();
        let bar = |ends: &[[f64; 3]]| {
            let position = [0, 1, 2].map(|k| 0.5 * (ends[0][k] + ends[1][k]));
            json!({ "shape": { "type": "box", "size": [0.5, 0.1, 0.2] }, "position": position })
        };
        let joint = |(at, pivot): (u32, &[f64; 3])| {
            let (a, b) = (count.min(at + 1), (0 < at && at < count).then_some(at));
            let mut joint = json!({ "type": if is_flat { "hinge" } else { "ball" }, "a": a, "b": b, "pivot": pivot });
            if is_flat {
                joint["axis"] = json!([0, 1, 0]);
            }
            joint
        };
        let bodies: Vec<_> = corners.windows(2).map(bar).collect();
        let joints: Vec<_> = (0..).zip(&corners).map(joint).collect();
        json!({ "tolerance": 1e-9, "gravity": vector(rng, 5.0), "bodies": bodies, "joints": joints })
    });
}

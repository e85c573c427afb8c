//! An impact between any two shapes conserves momentum and angular momentum, and never adds energy.

use fastrand::Rng;
use kinelab::DVec3;
use kinelab::solver::{EventKind, Totals};
use serde_json::{Value, json};

use crate::{run, world};

const KINDS: [&str; 8] = ["particle", "sphere", "box", "capsule", "cylinder", "hull", "compound", "points"];

const SEEDS_PER_PAIR: u64 = 24;

/// Relative to the momenta involved. Equal and opposite impulses leave only rounding.
const MOMENTUM_TOLERANCE: f64 = 1e-9;

/// Relative, for energy and angular momentum: the limit of the closed-form impact cases.
const TOLERANCE: f64 = 1e-6;

/// After the impact things tumble fast, and those that did not bounce rub. That has the error of the step.
const AFTERMATH_TOLERANCE: f64 = 1e-4;

/// Seconds to either side of an impact.
const INSTANT: f64 = 1e-6;

fn between(rng: &mut Rng, low: f64, high: f64) -> f64 {
    low + (high - low) * rng.f64()
}

fn vector(rng: &mut Rng, size: f64) -> DVec3 {
    DVec3::from_array([(); 3].map(|()| between(rng, -size, size)))
}

/// A shape that covers the ball of 0.15 m about its origin, and reaches no more than 0.9 m from it.
fn shape(rng: &mut Rng, kind: &str) -> Value {
    let [a, b, c] = [(); 3].map(|()| between(rng, 0.15, 0.4));
    match kind {
        "sphere" => json!({ "type": kind, "radius": a }),
        "box" => json!({ "type": kind, "size": [2.0 * a, 2.0 * b, 2.0 * c] }),
        "capsule" | "cylinder" => json!({ "type": kind, "radius": a, "length": 2.0 * b }),
        "hull" => {
            let tips = DVec3::AXES.into_iter().flat_map(|axis| [axis, -axis]);
            let points: Vec<_> = tips.map(|tip| (0.45 * tip + vector(rng, 0.08)).to_array()).collect();
            json!({ "type": kind, "points": points })
        }
        "compound" => json!({ "type": kind, "parts": [
            { "shape": shape(rng, "box") },
            { "shape": shape(rng, "sphere"), "position": vector(rng, 0.25).to_array() },
        ] }),
        _ => json!({ "type": kind, "points": [
            { "mass": 1.0, "radius": a },
            { "mass": b, "radius": 0.15, "position": [0.4, 0.0, 0.0] },
            { "mass": c, "radius": 0.15, "position": [0.0, 0.3, 0.2] },
        ] }),
    }
}

fn mover(rng: &mut Rng, kind: &str, position: DVec3, velocity: DVec3) -> Value {
    let mut mover = json!({ "position": position.to_array(), "velocity": velocity.to_array() });
    if kind != "points" {
        mover["mass"] = json!(between(rng, -2.0, 2.0).exp());
    }
    if kind == "particle" {
        mover["radius"] = json!(between(rng, 0.15, 0.4));
    } else {
        mover["shape"] = shape(rng, kind);
        mover["orientation"] = json!([(); 4].map(|()| between(rng, -1.0, 1.0)));
        mover["angularVelocity"] = json!(vector(rng, 2.0).to_array());
    }
    mover
}

/// Two things 2 m apart, aimed to meet within half a second.
fn encounter(rng: &mut Rng, kinds: [&str; 2], restitution: f64, friction: f64) -> Value {
    let line = vector(rng, 1.0).normalize();
    let mut scene = json!({
        "gravity": [0, 0, 0],
        "material": { "restitution": restitution, "kineticFriction": friction },
        "particles": [],
        "bodies": [],
    });
    for (kind, side) in kinds.into_iter().zip([1.0, -1.0]) {
        let (position, speed) = (side * line + vector(rng, 0.04), between(rng, 2.0, 5.0));
        let list = if kind == "particle" { "particles" } else { "bodies" };
        scene[list].as_array_mut().unwrap().push(mover(rng, kind, position, -side * speed * line));
    }
    scene
}

/// What one stretch of time changed: momentum, angular momentum and energy.
fn changes(before: &Totals, after: &Totals) -> [f64; 3] {
    let turning = after.angular_momentum.distance(before.angular_momentum);
    [after.momentum.distance(before.momentum), turning, after.energy - before.energy]
}

/// What is wrong with the encounter of this seed.
fn faults(kinds: [&str; 2], seed: u64) -> Vec<String> {
    let rng = &mut Rng::with_seed(seed);
    let restitution = [1.0, rng.f64(), 0.0][seed as usize % 3];
    let friction = [0.0, between(rng, 0.1, 1.2)][seed as usize % 2];
    let scene = encounter(rng, kinds, restitution, friction);
    let mut whole = world(&scene);
    let start = whole.totals();
    let mut gain = 0.0_f64;
    for _ in 0..40 {
        let energy = whole.totals().energy;
        run(&mut whole, 1);
        gain = gain.max(whole.totals().energy - energy);
    }
    let impacts: Vec<_> =
        whole.take_events().events.into_iter().filter(|event| event.kind == EventKind::Impact).collect();
    let Some(first) = impacts.first() else { return vec!["no impact".into()] };
    let scale = impacts.iter().map(|event| event.impulse.length()).sum::<f64>() + start.momentum.length();

    // The first impact by itself, without any rubbing that follows it.
    let mut brief = world(&scene);
    while brief.time() < first.time - INSTANT {
        brief.step_by((first.time - INSTANT - brief.time()).clamp(1e-12, 1.0 / 60.0)).unwrap();
    }
    let before = brief.totals();
    brief.step_by(2.0 * INSTANT).unwrap();
    assert!(!brief.take_events().events.is_empty(), "seed {seed} has no impact at {}", first.time);

    let ([momentum, turning, energy], in_all) = (changes(&before, &brief.totals()), changes(&start, &whole.totals()));
    let is_elastic = restitution == 1.0 && friction == 0.0;
    let mut errors = vec![
        ("momentum", momentum.max(in_all[0]) / scale, MOMENTUM_TOLERANCE),
        ("energy gained in the impact", energy / start.energy, TOLERANCE),
        ("energy gained in all", in_all[2] / start.energy, TOLERANCE),
        ("energy gained in a step", gain / start.energy, AFTERMATH_TOLERANCE),
    ];
    if is_elastic {
        errors.push(("elastic energy lost in the impact", -energy / start.energy, TOLERANCE));
        errors.push(("elastic energy lost in all", -in_all[2] / start.energy, AFTERMATH_TOLERANCE));
    }
    // A particle never rotates, so the torque of friction on its surface has nowhere to go.
    if friction == 0.0 || !kinds.contains(&"particle") {
        errors.push(("angular momentum in the impact", turning / scale, TOLERANCE));
        errors.push(("angular momentum in all", in_all[1] / scale, AFTERMATH_TOLERANCE));
    }
    errors.retain(|(_, error, limit)| error.is_nan() || error > limit);
    if !errors.is_empty() {
        println!("The scene of seed {seed}: {scene}");
    }
    errors
        .iter()
        .map(|(what, error, _)| format!("{what} {error:.1e} (e = {restitution:.2}, μ = {friction:.2})"))
        .collect()
}

#[test]
fn an_impact_between_any_two_shapes_conserves_momenta_and_adds_no_energy() {
    let pairs = KINDS.iter().enumerate().flat_map(|(i, &a)| KINDS[i..].iter().map(move |&b| [a, b]));
    let mut report = Vec::new();
    for (pair, kinds) in (0..).zip(pairs) {
        for seed in pair * SEEDS_PER_PAIR..(pair + 1) * SEEDS_PER_PAIR {
            report.extend(faults(kinds, seed).into_iter().map(|fault| format!("{kinds:?}, seed {seed}: {fault}")));
        }
    }
    assert!(report.is_empty(), "{} faults:\n{}", report.len(), report.join("\n"));
}

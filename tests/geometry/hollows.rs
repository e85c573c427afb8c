//! Things in and around rings and shells. Parry has no hollow shapes, so it is given a ring one flat section at a time.

use std::f64::consts::TAU;

use glam::{DMat3, DQuat, DVec3};
use kinelab::geometry::{Convex, Pose};

use crate::cases::{Case, Faults, Random, shape};
use crate::oracle::{height_above, signed_distance};

const GUESTS: [&str; 7] = ["point", "sphere", "capsule", "cylinder", "box", "hull", "cone"];

/// The least of a function of an angle: from 72 samples, and then by ternary search about each that is lowest locally.
fn least_round(value: impl Fn(f64) -> f64) -> f64 {
    let step = TAU / 72.0;
    let samples: Vec<_> = (-1..=72).map(|index| value(f64::from(index) * step)).collect();
    let refined =
        (0..).zip(samples.windows(3)).filter(|(_, three)| three[1] <= three[0].min(three[2])).map(|(index, _)| {
            let (mut low, mut high) = (f64::from(index - 1) * step, f64::from(index + 1) * step);
            // Parry's distances err upwards and unevenly, so the best is the least seen, and need not be the last.
            let mut least = f64::INFINITY;
            for _ in 0..35 {
                let (early, late) = ((2.0 * low + high) / 3.0, (low + 2.0 * high) / 3.0);
                let (at_early, at_late) = (value(early), value(late));
                least = least.min(at_early).min(at_late);
                if at_early < at_late { high = late } else { low = early }
            }
            least
        });
    refined.fold(f64::INFINITY, f64::min)
}

/// The distance from A to a ring B, or the deepest overlap with one of its sections.
fn distance_to_ring(case: &Case) -> f64 {
    let Convex::Ring { radius, inner_radius, half_length } = case.b else { panic!("not a ring") };
    let section = Convex::Cuboid { half: DVec3::new(((radius - inner_radius) / 2.0).max(1e-9), 1e-9, half_length) };
    least_round(|angle| {
        let turn = DQuat::from_rotation_z(angle);
        let pose = case.pose_b.compose(&Pose::new(turn * DVec3::X * ((radius + inner_radius) / 2.0), turn));
        signed_distance(&Case::new(&case.a, case.pose_a, &section, pose)).map_or(0.0, |found| found.0)
    })
}

/// Checks seeded guests at and about a thick and a thin host, in both orders. Those that are clear are also brought to
/// rest on it.
fn for_every_guest(count: u64, guests: &[&str], host: impl Fn(f64, f64) -> Convex, check: impl Fn(&Case, &mut Faults)) {
    let (mut faults, mut unseen) = (Faults::default(), 0);
    for (kind, seed) in guests.iter().flat_map(|kind| (0..count).map(move |seed| (*kind, seed))) {
        let mut random = Random(seed);
        // A thin wall has a skin against a point or another ring, which the oracles leave out.
        let inner = if matches!(kind, "point" | "ring") { 0.8 } else { random.pick(&[0.5, 0.8, 1.0]) };
        let (host, size, frame) =
            (host(inner, random.range(0.05, 0.6)), random.pick(&[0.2, 0.5, 1.2]), random.frame(3.0));
        let guest = match kind {
            "ring" => Convex::Ring { radius: size, inner_radius: 0.8 * size, half_length: 0.1 * size },
            _ => shape(kind, size, false, &mut random),
        };
        let tilts = [random.rotation(), DQuat::IDENTITY, DQuat::from_scaled_axis(random.vector() * 0.05)];
        let pose = Pose::new(random.vector() * random.pick(&[0.2, 0.7, 1.3]), random.pick(&tilts));
        let mut case = Case::new(&guest, frame.compose(&pose), &host, frame);
        (faults.pair, faults.label) = (kind.into(), format!("seed {seed}"));
        check(&case, &mut faults);
        let found = case.collide(&case.exact(100.0));
        if found.separation > 0.0 {
            let first = case.clone();
            case.pose_a.position -= found.normal * found.separation;
            faults.label += ", resting";
            let gap = case.collide(&case.exact(100.0)).separation.abs();
            // An overlap that goes far into a ring's wall may have no way out by one piece, and then goes unseen.
            if gap > 1e-9 && kind != "ring" && matches!(host, Convex::Ring { .. }) && distance_to_ring(&first) < -0.1 {
                unseen += 1;
                continue;
            }
            faults.limit("rests", gap, 1e-9);
            check(&case, &mut faults);
        }
    }
    faults.limit("deep overlaps unseen", f64::from(unseen), 1.0);
    faults.assert_none();
}

fn ring(inner_radius: f64, half_length: f64) -> Convex {
    Convex::Ring { radius: 1.0, inner_radius, half_length }
}

fn shell(inner_radius: f64, _: f64) -> Convex {
    Convex::Shell { radius: 1.0, inner_radius }
}

#[test]
fn the_distance_to_a_ring_is_the_least_that_parry_finds_to_any_of_its_sections() {
    for_every_guest(120, &GUESTS, ring, |case, faults| {
        let (ours, theirs) = (case.collide(&case.exact(100.0)).separation, distance_to_ring(case));
        // Parry's iterations stop early on round shapes.
        faults.limit("distance", (ours.max(0.0) - theirs.max(0.0)).abs(), 1e-5);
        let swapped = Case::new(&case.b, case.pose_b, &case.a, case.pose_a);
        faults.limit("order", (swapped.collide(&case.exact(100.0)).separation - ours).abs(), 1e-12);
    });
}

#[test]
fn the_gap_inside_a_shell_is_its_radius_less_the_reach_of_the_farthest_point() {
    for_every_guest(300, &GUESTS, shell, |case, faults| {
        let Convex::Shell { inner_radius, .. } = case.b else { return };
        // The farthest point is the support point along its own direction.
        let offset =
            |toward: DVec3| case.pose_a.to_world(case.a.support(case.pose_a.unrotate(toward))) - case.pose_b.position;
        let mut random = Random(1);
        let reach =
            (0..200).map(|_| (0..60).fold(random.vector(), |toward, _| offset(toward)).length()).fold(0.0, f64::max);
        let outside = signed_distance(&Case::new(&case.a, case.pose_a, &Convex::Sphere { radius: 1.0 }, case.pose_b));
        let expected = (inner_radius - reach).max(outside.map_or(0.0, |found| found.0));
        faults.limit(
            "distance",
            (case.collide(&case.exact(100.0)).separation.max(0.0) - expected.max(0.0)).abs(),
            1e-5,
        );
    });
}

#[test]
fn points_in_a_hollow_lie_on_both_surfaces_and_their_features_follow_the_gap() {
    for host in [ring, shell] {
        for_every_guest(1000, &[&GUESTS[..], &["ring"]].concat(), host, |case, faults| {
            let manifold = case.collide(&case.exact(1e-3));
            for (index, point) in manifold.points.iter().enumerate().filter(|_| manifold.separation > -1e-3) {
                let half = point.normal * (point.gap / 2.0);
                faults.limit("on the guest", height_above(&case.a, &case.pose_a, point.position + half), 1e-9);
                faults.limit("on the host", height_above(&case.b, &case.pose_b, point.position - half).abs(), 1e-9);
                let feature = manifold.feature(index, &case.a, &case.pose_a, &case.b, &case.pose_b);
                let (mut random, now) = (Random(7), feature.at(&case.pose_a, &case.pose_b));
                faults.limit("gap", (now.gap - point.gap).abs(), 1e-11);
                faults.limit("normal", now.normal.distance(point.normal), 1e-6);
                let (velocity, spin) = (random.vector(), random.vector());
                let at = |t: f64| {
                    let rotation = DMat3::from_quat(DQuat::from_scaled_axis(spin * t)) * case.pose_a.rotation;
                    feature.at(&Pose { position: case.pose_a.position + velocity * t, rotation }, &case.pose_b)
                };
                let speed = now.normal.dot(velocity + spin.cross(now.position - case.pose_a.position));
                // Where two rims only graze, the gap has a kink or a corner of tiny radius.
                if at(1e-7).normal.distance(at(-1e-7).normal).max(at(1e-7).position.distance(at(-1e-7).position))
                    <= 1e-3
                {
                    faults.limit("gap rate", ((at(1e-7).gap - at(-1e-7).gap) / 2e-7 - speed).abs(), 1e-6);
                }
            }
        });
    }
}

#[test]
fn rods_meet_each_other_and_points_at_their_skins() {
    let (rod, beside) = (Convex::Rod { half_length: 1.0 }, DVec3::new(0.3, 0.0, 0.2));
    let across = Pose::new(beside, DQuat::from_rotation_x(1.0));
    for (other, pose, skins) in [(&rod, across, 0.02), (&Convex::Sphere { radius: 0.0 }, Pose::at(beside), 0.01)] {
        let case = Case::new(other, pose, &rod, Pose::IDENTITY);
        assert!((case.collide(&case.exact(1.0)).separation - (0.3 - skins)).abs() < 1e-15);
    }
}

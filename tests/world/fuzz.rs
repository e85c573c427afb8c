//! Seeded fuzzing of the readers and of call sequences. `KINELAB_FUZZ=100` runs a hundred times as many cases.

use kinelab::scene::Value;
use kinelab::{DVec3, Kind};

use super::*;

/// SplitMix64, by Steele, Lea and Flood.
pub struct Random(pub u64);

impl Random {
    pub fn next(&mut self) -> u64 {
        self.0 = self.0.wrapping_add(0x9e37_79b9_7f4a_7c15);
        let z = (self.0 ^ (self.0 >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        let z = (z ^ (z >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
        z ^ (z >> 31)
    }

    pub fn below(&mut self, count: usize) -> usize {
        (self.next() % count as u64) as usize
    }

    fn pick<T: Clone>(&mut self, choices: &[T]) -> T {
        choices[self.below(choices.len())].clone()
    }

    fn number(&mut self) -> f64 {
        let extreme = [0.0, -0.0, 1e-300, 1e-50, 1e-20, 1e-9, 1e9, 1e20, -1e20, 1e50, 1e300, f64::NAN, f64::INFINITY];
        if self.below(4) == 0 { self.pick(&extreme) } else { self.below(24) as f64 / 4.0 - 1.0 }
    }

    fn vector(&mut self) -> DVec3 {
        DVec3::new(self.number(), self.number(), self.number())
    }
}

/// Runs `case` for each seed, and names the seed if it panics.
fn for_seeds(quick: u64, case: fn(&mut Random)) {
    let scale = std::env::var("KINELAB_FUZZ").map_or(1, |scale| scale.parse().unwrap());
    for seed in 0..quick * scale {
        assert!(std::panic::catch_unwind(|| case(&mut Random(seed))).is_ok(), "seed {seed}");
    }
}

/// Whatever was accepted can be queried, stepped, saved and opened again.
fn exercise(world: &mut World) {
    for id in Vec::from_iter(Kind::ALL.into_iter().flat_map(|kind| world.ids(kind))) {
        world.get(id).unwrap();
    }
    if world.settings().substeps < 20 {
        let _ = world.step();
    }
    assert!(world.poses(1.0).all(|(position, orientation)| position.is_finite() && orientation.is_finite()));
    assert_eq!(World::from_snapshot(&world.snapshot()).unwrap().state_hash(), world.state_hash());
}

#[test]
fn mangled_text_is_refused_or_gives_a_sound_world() {
    for_seeds(2000, |random| {
        let mut bytes = EVERYTHING.as_bytes().to_vec();
        for _ in 0..=random.below(3) {
            let at = random.below(bytes.len());
            let end = (at + random.pick(&[0, 1, 1, 9, 80])).min(bytes.len());
            let pieces =
                ["", "{", "}", "[", "]", "\"", ",", ":", "\\", "\\ud800", "/*", "//", "-", "e9", "null", "“", "\0"];
            let piece = if random.below(5) == 0 { vec![random.next() as u8] } else { random.pick(&pieces).into() };
            bytes.splice(at..end, piece);
        }
        if let Ok(mut world) = World::from_bytes(&bytes) {
            exercise(&mut world);
        }
    });
}

#[test]
fn extreme_numbers_are_refused_or_give_a_sound_world() {
    for_seeds(400, |random| {
        let mut words = Vec::from_iter(EVERYTHING.split_inclusive([' ', '[', ']', ',']).map(String::from));
        for _ in 0..40 {
            let at = random.below(words.len());
            let (word, end) = words[at].split_at(words[at].floor_char_boundary(words[at].len() - 1));
            if word.parse::<f64>().is_ok() {
                words[at] = format!("{:e}{end}", random.number());
            }
        }
        if let Ok(mut world) = World::from_json(&words.concat()) {
            exercise(&mut world);
        }
    });
}

/// Writes the checksum that the snapshot format defines, so that damage gets past it to the reader.
fn reseal(bytes: &mut [u8]) {
    const ODD: u64 = 0x9e37_79b9_7f4a_7c15;
    let (words, rest) = bytes[20..].as_chunks();
    let words = words.iter().map(|&word| u64::from_le_bytes(word)).chain(rest.iter().map(|&byte| byte.into()));
    let sum = words.chain([bytes.len() as u64 - 20]).fold(ODD, |sum, word| {
        let mixed = (sum ^ word).wrapping_mul(ODD);
        mixed ^ (mixed >> 29)
    });
    bytes[12..20].copy_from_slice(&sum.to_le_bytes());
}

#[test]
fn a_forged_snapshot_never_panics() {
    for_seeds(8, |random| {
        let mut world = world(EVERYTHING);
        run(&mut world, random.below(80));
        let mut sound = world.snapshot();
        reseal(&mut sound);
        assert!(World::from_snapshot(&sound).is_ok());
        for _ in 0..150 {
            let mut bytes = sound.clone();
            let at = 20 + random.below(bytes.len() - 28);
            match random.below(4) {
                0 => bytes.truncate(at),
                1 => bytes[at..at + 8].copy_from_slice(&random.number().to_le_bytes()),
                _ => bytes[at] = random.next() as u8,
            }
            reseal(&mut bytes);
            if let Ok(mut world) = World::from_snapshot(&bytes) {
                let _ = (world.totals(), world.forces("door"), world.step(), world.snapshot());
            }
        }
    });
}

fn random_fields(random: &mut Random) -> Value {
    let list = |numbers: &[f64]| Value::List(numbers.iter().copied().map(Value::Number).collect());
    let (key, value) = match random.below(7) {
        0 | 1 => (
            random.pick(&["position", "velocity", "angularVelocity", "anchorA", "pivot", "axis", "normal", "point"]),
            list(&random.vector().to_array()),
        ),
        2 => (
            random.pick(&["mass", "density", "radius", "stiffness", "length", "angle"]),
            Value::Number(random.number()),
        ),
        3 => (random.pick(&["a", "b", "on"]), Value::Number(random.below(70) as f64)),
        4 => (random.pick(&["name", "type"]), random.pick(&["rod", "rope", "ball", "hinge", "slider", "weld"]).into()),
        5 => (
            random.pick(&["fixed", "collide", "b", "name"]),
            random.pick(&[Value::Bool(true), Value::Bool(false), Value::Null]),
        ),
        _ => (
            "shape",
            Value::Object(vec![("type".into(), "box".into()), ("size".into(), list(&random.vector().to_array()))]),
        ),
    };
    Value::Object(vec![(key.into(), value)])
}

fn random_call(world: &mut World, random: &mut Random) -> kinelab::Result<()> {
    let ids = Vec::from_iter(Kind::ALL.into_iter().flat_map(|kind| world.ids(kind)).chain([999]));
    let id = random.pick(&ids);
    match random.below(16) {
        0 => world.remove(id),
        1 => world.set_force(id, random.vector()),
        2 => world.apply_impulse(id, random.vector(), Some(random.vector())),
        3 | 4 => world.step(),
        5 => world.restore(&world.snapshot()),
        6 | 7 => {
            let mut copy = world.definition(id)?;
            copy.merge(&Value::Object(vec![("id".into(), Value::Null), ("name".into(), Value::Null)]))?;
            world.add(copy).map(drop)
        }
        _ => {
            let mut definition = world.definition(id)?;
            definition.merge(&random_fields(random))?;
            world.set(id, definition)
        }
    }
}

#[test]
fn random_calls_succeed_or_change_nothing() {
    for_seeds(30, |random| {
        let mut world = world(EVERYTHING);
        for _ in 0..120 {
            let before = (world.to_json(), world.state_hash());
            if let Err(error) = random_call(&mut world, random) {
                let after = world.to_json();
                assert_eq!(before.0.lines().zip(after.lines()).find(|(old, new)| old != new), None, "{error}");
                assert!((after, world.state_hash()) == before, "{error}");
            }
        }
        exercise(&mut world);
    });
}

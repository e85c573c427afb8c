//! The whole state as bytes. Numbers are little-endian, and a section is a 64-bit length and then its bytes.
//!
//! | part | contents |
//! |---|---|
//! | header | `KINELAB\0`, the layout's version (32 bits), a checksum of all that follows (64 bits) |
//! | portable | time, dissipated, work and `advance`'s remainder as f64; the highest id as u32; the scene's JSON |
//! | exact | the release as a section of text, the raw state, and the solver's caches |
//!
//! Every later release reads the portable part. The exact part is read only by the release that wrote it.

use bytemuck::Pod;

use super::World;
use crate::digest::checksum;
use crate::model::Id;
use crate::scene::{self, Error, Result, Value, limits, refuse};
use crate::solver::{Ledger, Solver};

const MAGIC: &[u8] = b"KINELAB\0";
/// Of the layout above. The scene inside states its own version.
const VERSION: u32 = 1;
const HEADER_BYTES: usize = MAGIC.len() + 4 + 8;
const RELEASE: &str = env!("CARGO_PKG_VERSION");

/// How far a saved quaternion's squared length may be from 1. Rounding leaves it within 1e-14.
const UNIT_SLACK: f64 = 1e-6;

fn put<T: Pod>(bytes: &mut Vec<u8>, value: T) {
    bytes.extend_from_slice(bytemuck::bytes_of(&value));
}

fn put_section(bytes: &mut Vec<u8>, section: &[u8]) {
    put(bytes, section.len() as u64);
    bytes.extend_from_slice(section);
}

fn take<T: Pod>(bytes: &mut &[u8]) -> Option<T> {
    bytes.split_off(..size_of::<T>()).map(bytemuck::pod_read_unaligned)
}

fn take_section<'a>(bytes: &mut &'a [u8]) -> Option<&'a [u8]> {
    let length = usize::try_from(take::<u64>(bytes)?).ok()?;
    bytes.split_off(..length)
}

/// Brings the numbers of a runaway object within what a scene may state. The exact part has their true values.
fn clamped(mut value: Value) -> Value {
    fn clamp(value: &mut Value) {
        match value {
            Value::Number(number) => *number = number.clamp(-limits::LARGEST, limits::LARGEST),
            Value::List(items) => items.iter_mut().for_each(clamp),
            Value::Object(members) => members.iter_mut().for_each(|(_, member)| clamp(member)),
            _ => {}
        }
    }
    clamp(&mut value);
    value
}

/// Appends the numbers that a scene would round: centres of mass, angular momenta and joint frames. Then come the
/// bodies' stated values, which decide the last digit of what is reported, and how each driven thing is turned.
fn put_raw_state(bytes: &mut Vec<u8>, World { model, bodies, .. }: &World) {
    let movers = &model.movers;
    for column in [&movers.position, &movers.velocity, &movers.previous_position, &movers.previous_velocity] {
        bytes.extend_from_slice(bytemuck::cast_slice(column));
    }
    for rigid in movers.rigid.iter().flatten() {
        put(bytes, [rigid.spin, rigid.previous]);
    }
    for joint in &model.joints {
        joint.ends.iter().for_each(|end| put(bytes, end.anchor));
        joint.frames.iter().for_each(|&frame| put(bytes, frame));
        joint.tracked.iter().chain(&joint.offsets).for_each(|&number| put(bytes, number));
        joint.motor.iter().filter(|motor| motor.servo.is_some()).for_each(|motor| put(bytes, motor.speed));
    }
    for (_, body) in bodies.rows() {
        put(bytes, [body.position, body.angular_velocity]);
    }
    for drive in &model.drives {
        put(bytes, drive.knots[0].1.orientation);
    }
}

/// Reads what [`put_raw_state`] wrote for this world. `None` if it is short, not finite or not a rotation.
fn take_raw_state(mut bytes: &[u8], World { model, bodies, .. }: &mut World) -> Option<()> {
    let bytes = &mut bytes;
    if !bytes.as_chunks().0.iter().all(|&number| f64::from_le_bytes(number).is_finite()) {
        return None;
    }
    let is_unit = |rotation: glam::DQuat| ((rotation.length_squared() - 1.0).abs() < UNIT_SLACK).then_some(());
    let movers = &mut model.movers;
    for column in
        [&mut movers.position, &mut movers.velocity, &mut movers.previous_position, &mut movers.previous_velocity]
    {
        let column: &mut [u8] = bytemuck::cast_slice_mut(column);
        column.copy_from_slice(bytes.split_off(..column.len())?);
    }
    for rigid in movers.rigid.iter_mut().flatten() {
        [rigid.spin, rigid.previous] = take(bytes)?;
        is_unit(rigid.spin.orientation).and(is_unit(rigid.previous.orientation))?;
    }
    for joint in &mut model.joints {
        for end in &mut joint.ends {
            end.anchor = take(bytes)?;
        }
        for frame in &mut joint.frames {
            *frame = take(bytes)?;
            is_unit(*frame)?;
        }
        let chosen_speed = joint.motor.iter_mut().filter(|motor| motor.servo.is_some()).map(|motor| &mut motor.speed);
        for number in joint.tracked.iter_mut().chain(&mut joint.offsets).chain(chosen_speed) {
            *number = take(bytes)?;
        }
    }
    // A snapshot may leave these out.
    if !bytes.is_empty() {
        for body in bodies.values_mut() {
            [body.position, body.angular_velocity] = take(bytes)?;
        }
    }
    for drive in &mut model.drives {
        drive.knots[0].1.orientation = take(bytes)?;
        is_unit(drive.knots[0].1.orientation)?;
    }
    model.refresh();
    bytes.is_empty().then_some(())
}

fn damaged() -> Error {
    Error::new("snapshot", format_args!("it is damaged or cut short"))
}

impl World {
    /// The whole state. In this release a world restored from it continues bit for bit; later releases open it too.
    pub fn snapshot(&self) -> Vec<u8> {
        let mut text = String::new();
        scene::write_text(&mut text, &scene::write_settings(&self.saved_settings()), |kind| {
            self.saved(kind).map(clamped)
        });
        let mut raw = Vec::new();
        put_raw_state(&mut raw, self);

        let mut bytes = Vec::from(MAGIC);
        put(&mut bytes, VERSION);
        put(&mut bytes, 0_u64);
        let Ledger { dissipated, work } = self.solver.ledger;
        put(&mut bytes, [self.time(), dissipated, work, self.clock.remainder]);
        put(&mut bytes, self.last_id);
        for section in [text.into_bytes(), RELEASE.into(), raw] {
            put_section(&mut bytes, &section);
        }
        self.solver.save(&mut bytes);
        let sum = checksum(&bytes[HEADER_BYTES..]);
        bytes[HEADER_BYTES - 8..HEADER_BYTES].copy_from_slice(&sum.to_le_bytes());
        bytes
    }

    /// Replaces the whole state with a snapshot's, from this world or any other.
    pub fn restore(&mut self, snapshot: &[u8]) -> Result<()> {
        *self = Self::from_snapshot(snapshot)?;
        Ok(())
    }

    /// The world that a snapshot holds.
    pub fn from_snapshot(snapshot: &[u8]) -> Result<Self> {
        let Some(mut bytes) = snapshot.strip_prefix(MAGIC) else {
            refuse!("snapshot", "these {} bytes are not a kinelab snapshot, or its start is damaged", snapshot.len());
        };
        let bytes = &mut bytes;
        let version: u32 = take(bytes).ok_or_else(damaged)?;
        if version > VERSION {
            refuse!(
                "snapshot",
                "version {version} is newer than this release, which reads version {VERSION}; update kinelab"
            );
        }
        if version != VERSION || take(bytes) != Some(checksum(bytes)) {
            return Err(damaged());
        }
        let (numbers, last_id, text) = Self::take_portable(bytes).ok_or_else(damaged)?;
        let [time, dissipated, work, remainder] = numbers;
        let mut world = Self::from_text(text).map_err(|error| error.under("snapshot"))?;
        (world.model.time, world.clock.remainder, world.last_id) = (time, remainder, last_id.max(world.last_id));
        // A scene whose motions have no formulas starts at time zero.
        world.model.drives.iter_mut().for_each(|drive| drive.knots[0].0 = time);
        if take_section(bytes) == Some(RELEASE.as_bytes()) {
            take_section(bytes).and_then(|raw| take_raw_state(raw, &mut world)).ok_or_else(damaged)?;
            world.solver = Solver::load(&world.model, bytes).unwrap_or_default();
        }
        world.solver.ledger = Ledger { dissipated, work };
        Ok(world)
    }

    fn take_portable<'a>(bytes: &mut &'a [u8]) -> Option<([f64; 4], Id, &'a str)> {
        let (numbers @ [time, .., remainder], last_id): ([f64; 4], Id) = (take(bytes)?, take(bytes)?);
        let sound = (0.0..f64::INFINITY).contains(&time) && remainder.abs() < 1.0 && last_id <= limits::ID;
        Some((numbers, last_id, str::from_utf8(take_section(bytes).filter(|_| sound)?).ok()?))
    }
}

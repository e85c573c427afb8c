//! Reading one quantity of every mover into a typed array. What a caller gets is a copy, never a view of wasm memory.

use wasm_bindgen::prelude::*;

use super::world::JsWorld;
use super::{input, output};
use crate::World;
use crate::scene::{Range, Result, refuse};

/// The numbers gathered for each copy across to JavaScript. A multiple of 3 and of 4 that fits the fastest cache.
const BATCH: usize = 3072;

#[derive(Clone, Copy, PartialEq)]
enum Quantity {
    Id,
    Position,
    Velocity,
    Orientation,
}

/// The caller's array if it will do, or a new one if there is none.
fn target(out: JsValue, ids: bool, length: usize) -> Result<JsValue> {
    if out.is_null_or_undefined() {
        return Ok(output::new_array(ids, length));
    }
    match input::room_in(&out, ids) {
        ..0.0 => {
            Err(input::wrong_type("out", &out, if ids { "a Uint32Array" } else { "a Float64Array or a Float32Array" }))
        }
        room if room < length as f64 => {
            refuse!("out", "its length {} is too short; expected at least {length}", room as usize)
        }
        _ => Ok(out),
    }
}

fn fill(world: &World, quantity: Quantity, out: JsValue, fraction: f64) -> Result<JsValue> {
    let movers = &world.model().movers;
    let width = [1, 3, 3, 4][quantity as usize];
    let out = target(out, quantity == Quantity::Id, width * movers.len())?;
    // Four numbers are written for each mover, and the next one's overwrite those beyond its width.
    let (mut batch, mut filled, mut offset) = (vec![0.0; BATCH.min(width * movers.len()) + 4], 0, 0);
    for (index, (position, orientation)) in world.poses(fraction).enumerate() {
        let numbers = match quantity {
            Quantity::Id => [movers.id[index].into(); 4],
            Quantity::Position => position.extend(0.0).to_array(),
            Quantity::Velocity => movers.velocity[index].extend(0.0).to_array(),
            Quantity::Orientation => orientation.to_array(),
        };
        batch[filled..][..4].copy_from_slice(&numbers);
        filled += width;
        if filled == BATCH || index + 1 == movers.len() {
            let fault = input::copy_into(&out, &batch[..filled], offset);
            if !fault.is_empty() {
                refuse!("out", "{fault}");
            }
            (offset, filled) = (offset + filled, 0);
        }
    }
    Ok(out)
}

impl JsWorld {
    fn read_all(&self, quantity: Quantity, out: JsValue, fraction: &JsValue) -> Result<JsValue> {
        let fraction = input::number("fraction", fraction, Some(1.0))?;
        Range::Fraction.check(fraction).map_err(|error| error.under("fraction"))?;
        fill(&*self.world()?, quantity, out, fraction)
    }
}

#[wasm_bindgen(js_class = World)]
impl JsWorld {
    #[wasm_bindgen(skip_typescript)]
    pub fn ids(&self, out: JsValue) -> Result<JsValue> {
        self.read_all(Quantity::Id, out, &JsValue::UNDEFINED)
    }

    #[wasm_bindgen(skip_typescript)]
    pub fn positions(&self, out: JsValue, fraction: &JsValue) -> Result<JsValue> {
        self.read_all(Quantity::Position, out, fraction)
    }

    #[wasm_bindgen(skip_typescript)]
    pub fn velocities(&self, out: JsValue) -> Result<JsValue> {
        self.read_all(Quantity::Velocity, out, &JsValue::UNDEFINED)
    }

    #[wasm_bindgen(skip_typescript)]
    pub fn orientations(&self, out: JsValue, fraction: &JsValue) -> Result<JsValue> {
        self.read_all(Quantity::Orientation, out, fraction)
    }
}

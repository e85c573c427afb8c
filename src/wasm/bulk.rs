//! Reading one quantity of every mover into a typed array. What a caller gets is a copy, never a view of wasm memory.

use arrayvec::ArrayVec;
use js_sys::{Float64Array, Uint32Array};
use wasm_bindgen::prelude::*;

use super::input;
use super::world::JsWorld;
use crate::World;
use crate::scene::{Range, Result, refuse};

/// The numbers gathered for each copy across to JavaScript. A multiple of 3 and of 4 that fits the fastest cache.
const BATCH: usize = 3072;

#[wasm_bindgen]
extern "C" {
    type TypedArray;
    #[wasm_bindgen(method, catch)]
    fn set(this: &TypedArray, numbers: &[f64], offset: usize) -> std::result::Result<(), JsValue>;
}

#[derive(Clone, Copy, PartialEq)]
enum Quantity {
    Id,
    Position,
    Velocity,
    Orientation,
}

/// The caller's array if it will do, or a new one if there is none.
fn target(out: JsValue, quantity: Quantity, length: usize) -> Result<TypedArray> {
    let ids = quantity == Quantity::Id;
    if out.is_null_or_undefined() {
        let length = length as u32;
        return Ok(if ids {
            Uint32Array::new_with_length(length).unchecked_into()
        } else {
            Float64Array::new_with_length(length).unchecked_into()
        });
    }
    match (&*input::class_of(&out), input::list_length(&out)?) {
        (class, Some(room))
            if if ids { class == "Uint32Array" } else { matches!(class, "Float64Array" | "Float32Array") } =>
        {
            if room < length {
                refuse!("out", "its length {room} is too short; expected at least {length}");
            }
            Ok(out.unchecked_into())
        }
        _ => input::wrong_type("out", &out, if ids { "a Uint32Array" } else { "a Float64Array or a Float32Array" }),
    }
}

fn fill(world: &World, quantity: Quantity, out: JsValue, fraction: f64) -> Result<JsValue> {
    let movers = &world.model().movers;
    let width = [1, 3, 3, 4][quantity as usize];
    let out = target(out, quantity, width * movers.len())?;
    let (mut batch, mut offset) = (ArrayVec::<f64, BATCH>::new(), 0);
    for (index, (position, orientation)) in world.poses(fraction).enumerate() {
        match quantity {
            Quantity::Id => batch.push(movers.id[index].into()),
            Quantity::Position => batch.extend(position.to_array()),
            Quantity::Velocity => batch.extend(movers.velocity[index].to_array()),
            Quantity::Orientation => batch.extend(orientation.to_array()),
        }
        if batch.is_full() || index + 1 == movers.len() {
            out.set(&batch, offset).map_err(|thrown| input::threw(thrown).under("out"))?;
            offset += batch.len();
            batch.clear();
        }
    }
    Ok(out.into())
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

//! From a caller's JavaScript values to [`Value`]s, by way of the tape that `js/input.js` writes.

use js_sys::Uint8Array;
use wasm_bindgen::prelude::*;

use crate::scene::{self, Datum, Packed, Result, Value, limits, refuse};

#[wasm_bindgen(module = "/src/wasm/js/input.js")]
extern "C" {
    #[wasm_bindgen(js_name = copyValue)]
    fn copy_value(value: &JsValue, values: usize, levels: usize) -> Vec<u8>;

    pub(super) type SceneLists;
    #[wasm_bindgen(constructor)]
    pub(super) fn new(keys: &str, values: usize, levels: usize) -> SceneLists;
    #[wasm_bindgen(method)]
    pub(super) fn open(this: &SceneLists, scene: &JsValue) -> Vec<u8>;
    #[wasm_bindgen(method)]
    pub(super) fn id(this: &SceneLists, kind: usize, index: usize) -> f64;
    #[wasm_bindgen(method)]
    pub(super) fn thing(this: &SceneLists, kind: usize, index: usize) -> Vec<u8>;

    #[wasm_bindgen(js_name = bytesOf)]
    pub(super) fn bytes_of(value: &JsValue) -> Option<Uint8Array>;
    #[wasm_bindgen(js_name = roomIn)]
    pub(super) fn room_in(array: &JsValue, ids: bool) -> f64;
    #[wasm_bindgen(js_name = copyInto)]
    pub(super) fn copy_into(array: &JsValue, numbers: &[f64], at: usize) -> String;
}

// The tags of the tape's entries, as in `js/input.js`. Any other entry is a fault, with its message.
const NUMBER: u8 = 0;
const TEXT: u8 = 1;
const LIST: u8 = 2;
const OBJECT: u8 = 3;
const END: u8 = 4;
const NULL: u8 = 5;
const FALSE: u8 = 6;
const TRUE: u8 = 7;
const FOREIGN: u8 = 8;
const PACKED: u8 = 10;

/// Takes the text that follows a tag.
fn take_text<'a>(tape: &mut &'a [u8]) -> &'a str {
    let length = take_bytes(tape).map_or(0, u32::from_le_bytes);
    tape.split_off(..length as usize).and_then(|bytes| str::from_utf8(bytes).ok()).unwrap_or_default()
}

fn take_bytes<const N: usize>(tape: &mut &[u8]) -> Option<[u8; N]> {
    tape.split_off(..N)?.try_into().ok()
}

/// Takes the next value off a tape, whose depth JavaScript has limited.
pub(super) fn take_value(tape: &mut &[u8]) -> Result<Value> {
    Ok(match tape.split_off_first().copied() {
        Some(NUMBER) => Value::Number(take_bytes(tape).map_or(f64::NAN, f64::from_le_bytes)),
        Some(TEXT) => take_text(tape).into(),
        Some(LIST) => {
            let mut items = Vec::new();
            while tape.first() != Some(&END) {
                items.push(take_value(tape).map_err(|error| error.at(items.len()))?);
            }
            tape.split_off_first();
            Value::List(items)
        }
        Some(OBJECT) => {
            let mut members = Vec::new();
            loop {
                let key = match tape.split_off_first().copied() {
                    Some(END) => break Value::Object(members),
                    Some(TEXT) => take_text(tape),
                    _ => refuse!("", "{}", take_text(tape)),
                };
                members.push((key.to_owned().into(), take_value(tape).map_err(|error| error.under(key))?));
            }
        }
        Some(PACKED) => {
            let [width, count] = [(); 2].map(|()| take_bytes(tape).map_or(0, u32::from_le_bytes) as usize);
            let numbers = tape.split_off(..8 * count).unwrap_or_default().as_chunks().0;
            Value::Packed(Packed::rows(numbers.iter().copied().map(f64::from_le_bytes).collect(), width))
        }
        Some(NULL) => Value::Null,
        Some(tag @ (FALSE | TRUE)) => Value::Bool(tag == TRUE),
        Some(FOREIGN) => Value::Foreign(take_text(tape).into()),
        _ => refuse!("", "{}", take_text(tape)),
    })
}

/// An argument as plain data. An error has the path `name`.
pub(super) fn value(name: &str, argument: &JsValue) -> Result<Value> {
    take_value(&mut &copy_value(argument, limits::VALUES, limits::NESTING)[..]).map_err(|error| error.under(name))
}

/// An argument of one of the format's types.
pub(super) fn datum<T: Datum + Default>(name: &str, argument: &JsValue) -> Result<T> {
    scene::read(&value(name, argument)?).map_err(|error| error.under(name))
}

/// The error for an argument that is not `expected`.
pub(super) fn wrong_type(name: &str, argument: &JsValue, expected: &str) -> scene::Error {
    let shown = value(name, argument).map_or_else(|_| "this object".into(), |value| value.brief());
    scene::Error::new(name, format_args!("{shown} is not {expected}"))
}

/// An argument that is a string.
pub(super) fn text(name: &str, argument: &JsValue) -> Result<String> {
    argument.as_string().ok_or_else(|| wrong_type(name, argument, "a string"))
}

/// A numeric argument, which is `default` if it is left out.
pub(super) fn number(name: &str, argument: &JsValue, default: Option<f64>) -> Result<f64> {
    let number = argument.as_f64().or(default.filter(|_| argument.is_undefined()));
    number.ok_or_else(|| wrong_type(name, argument, "a number"))
}

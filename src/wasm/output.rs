//! From [`Value`]s to new JavaScript objects, which `js/output.js` makes.

use std::borrow::Cow;

use js_sys::Array;
use wasm_bindgen::prelude::*;

use crate::scene::Value;

#[wasm_bindgen(module = "/src/wasm/js/output.js")]
extern "C" {
    fn build(entries: &[f64], shares: bool) -> JsValue;
    pub(super) fn put(object: &JsValue, key: &str, value: &JsValue);
    // Only one import may have no argument to convert: wasm-bindgen repeats a key for a second, and bundlers warn.
    #[wasm_bindgen(js_name = setDropped)]
    pub(super) fn set_dropped(events: &JsValue, count: u32);
    #[wasm_bindgen(js_name = newArray)]
    pub(super) fn new_array(ids: bool, length: usize) -> JsValue;
    #[wasm_bindgen(js_name = newError)]
    pub(super) fn new_error(message: &str, path: &str) -> JsValue;
    #[wasm_bindgen(js_name = replaceFree)]
    pub(super) fn replace_free(instance: &JsValue);
}

const NUMBER: f64 = 0.0;
const TEXT: f64 = 1.0;
const CONSTANT: f64 = 2.0;
const LIST: f64 = 3.0;
const OBJECT: f64 = 4.0;
const FLAG: f64 = 5.0;
const NULL: f64 = 6.0;
const PACKED: f64 = 7.0;

fn describe_text(tag: f64, text: &str, entries: &mut Vec<f64>) {
    entries.extend_from_slice(&[tag, text.as_ptr().expose_provenance() as f64, text.len() as f64]);
}

fn describe(value: &Value, entries: &mut Vec<f64>) {
    entries.extend_from_slice(&match value {
        Value::Null | Value::Foreign(_) => [NULL, 0.0],
        &Value::Bool(flag) => [FLAG, flag.into()],
        &Value::Number(number) => [NUMBER, number],
        Value::Text(text) => return describe_text(TEXT, text, entries),
        Value::List(items) => [LIST, items.len() as f64],
        Value::Packed(packed) => {
            let (numbers, width) = (packed.numbers(), packed.width().unwrap_or(0));
            let address = numbers.as_ptr().expose_provenance() as f64;
            return entries.extend([PACKED, address, numbers.len() as f64, width as f64, packed.serial().into()]);
        }
        Value::Object(members) => [OBJECT, members.len() as f64],
    });
    match value {
        Value::List(items) => items.iter().for_each(|item| describe(item, entries)),
        Value::Object(members) => {
            for (key, member) in members {
                describe_text(if matches!(key, Cow::Borrowed(_)) { CONSTANT } else { TEXT }, key, entries);
                describe(member, entries);
            }
        }
        _ => {}
    }
}

fn make(value: &Value, shares: bool) -> JsValue {
    let mut entries = Vec::with_capacity(256);
    describe(value, &mut entries);
    build(&entries, shares)
}

pub(super) fn to_js(value: Value) -> JsValue {
    make(&value, false)
}

/// The same, but a packed list is one frozen array however often it is asked for.
pub(super) fn to_shared_js(value: Value) -> JsValue {
    make(&value, true)
}

pub(super) fn list(items: &mut dyn Iterator<Item = Value>) -> JsValue {
    let list = Array::new();
    items.for_each(|item| _ = list.push(&to_js(item)));
    list.into()
}

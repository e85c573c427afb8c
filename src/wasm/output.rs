//! From [`Value`]s to new JavaScript objects.

use std::borrow::Cow;
use std::cell::RefCell;

use js_sys::{Array, Object};
use wasm_bindgen::prelude::*;

use crate::scene::Value;

/// Slots for the JavaScript strings of keys. A prime, and several times the number of keys in use.
const KEY_SLOTS: usize = 1021;

#[wasm_bindgen]
extern "C" {
    /// An object that was made here, so that writing to it runs nobody's code.
    type Fresh;
    #[wasm_bindgen(method, indexing_setter)]
    fn put(this: &Fresh, key: &JsValue, value: &JsValue);
    /// Several times quicker than `Array.of`.
    #[wasm_bindgen(js_name = Array)]
    fn triple(x: f64, y: f64, z: f64) -> JsValue;
}

thread_local! {
    /// Each key's string, found by the address of its text, so that it is decoded once.
    static KEYS: RefCell<Vec<(&'static str, JsValue)>> = RefCell::new(vec![("", "".into()); KEY_SLOTS]);
}

/// Sets a member of an object that was made here.
#[inline(never)]
pub(super) fn put(object: &JsValue, key: &'static str, value: &JsValue) {
    KEYS.with_borrow_mut(|keys| {
        let slot = &mut keys[key.as_ptr().addr() % KEY_SLOTS];
        if !std::ptr::eq(slot.0, key) {
            *slot = (key, key.into());
        }
        object.unchecked_ref::<Fresh>().put(&slot.1, value);
    });
}

pub(super) fn list(items: &mut dyn Iterator<Item = Value>) -> JsValue {
    let list = Array::new();
    items.for_each(|item| _ = list.push(&to_js(&item)));
    list.into()
}

pub(super) fn to_js(value: &Value) -> JsValue {
    match value {
        Value::Null | Value::Foreign(_) => JsValue::NULL,
        &Value::Bool(flag) => flag.into(),
        &Value::Number(number) => number.into(),
        Value::Text(text) => text.as_str().into(),
        Value::List(items) => match items[..] {
            [Value::Number(x), Value::Number(y), Value::Number(z)] => triple(x, y, z),
            _ => items.iter().map(to_js).collect::<Array>().into(),
        },
        Value::Object(members) => {
            let object = Object::new();
            for (key, member) in members {
                match key {
                    // Assigning this key would replace the prototype.
                    _ if key == "__proto__" => define(&object, key, to_js(member), true),
                    Cow::Borrowed(key) => put(&object, key, &to_js(member)),
                    Cow::Owned(key) => object.unchecked_ref::<Fresh>().put(&key.into(), &to_js(member)),
                }
            }
            object.into()
        }
    }
}

/// Adds a member without assigning to it.
pub(super) fn define(object: &Object, key: &str, value: JsValue, enumerable: bool) {
    let descriptor = Object::new();
    put(&descriptor, "value", &value);
    for (flag, on) in [("enumerable", enumerable), ("writable", true), ("configurable", true)] {
        put(&descriptor, flag, &on.into());
    }
    Object::define_property(object, &key.into(), &descriptor);
}

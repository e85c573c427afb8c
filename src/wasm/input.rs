//! From a caller's JavaScript values to [`Value`]s.

use std::cell::RefCell;

use wasm_bindgen::prelude::*;

use crate::scene::{self, Datum, Error, Key, Result, Value, limits, refuse};

/// The most keys whose Rust strings are kept for good, and the most bytes in each.
const CACHED_KEYS: usize = 512;
const CACHED_KEY_BYTES: usize = 24;

/// The characters of a string that cost as much as one value.
const CHARACTERS_PER_VALUE: usize = 16;

/// Up to this many characters, fetching them one by one is quicker than having JavaScript write to wasm memory.
const SHORT_TEXT: u32 = 16;

/// The length of a quaternion.
const SHORT_LIST: usize = 4;

#[wasm_bindgen]
extern "C" {
    /// A caller's object. Reading it may run a getter or a proxy's trap.
    pub(super) type Untrusted;
    #[wasm_bindgen(method, catch, indexing_getter)]
    fn member(this: &Untrusted, key: &JsValue) -> std::result::Result<JsValue, JsValue>;
    #[wasm_bindgen(method, catch, indexing_getter)]
    fn element(this: &Untrusted, index: u32) -> std::result::Result<JsValue, JsValue>;
    #[wasm_bindgen(method, catch, getter, js_name = length)]
    fn length(this: &Untrusted) -> std::result::Result<JsValue, JsValue>;
    #[wasm_bindgen(catch, js_namespace = Object, js_name = keys)]
    fn own_keys(object: &JsValue) -> std::result::Result<js_sys::Array, JsValue>;
    #[wasm_bindgen(catch, js_namespace = Array, js_name = isArray)]
    fn is_array(value: &JsValue) -> std::result::Result<bool, JsValue>;
    #[wasm_bindgen(catch, js_namespace = ["Object", "prototype", "toString"], js_name = call)]
    fn class_tag(value: &JsValue) -> std::result::Result<String, JsValue>;
    #[wasm_bindgen(catch, js_name = String)]
    fn as_text(value: &JsValue) -> std::result::Result<String, JsValue>;

    /// Several times quicker than `as_f64`, which hands its answer back through wasm memory.
    #[wasm_bindgen(js_namespace = Number, js_name = isFinite)]
    fn is_finite(value: &JsValue) -> bool;

    #[wasm_bindgen(thread_local_v2, js_namespace = Number, js_name = isFinite)]
    static IS_FINITE: JsValue;
    #[wasm_bindgen(catch, js_namespace = ["Array", "prototype", "every"], js_name = call)]
    fn every(list: &JsValue, test: &JsValue) -> std::result::Result<bool, JsValue>;

    #[wasm_bindgen(js_name = Float64Array)]
    type Scratch;
    #[wasm_bindgen(constructor, js_class = Float64Array)]
    fn new(length: usize) -> Scratch;
    #[wasm_bindgen(method, catch, js_class = Float64Array)]
    fn set(this: &Scratch, list: &JsValue) -> std::result::Result<(), JsValue>;
    #[wasm_bindgen(method, indexing_getter)]
    fn number(this: &Scratch, index: usize) -> f64;

    #[wasm_bindgen(js_name = Map)]
    type KeyNumbers;
    #[wasm_bindgen(constructor, js_class = Map)]
    fn new() -> KeyNumbers;
    /// Zero for a key that is not there.
    #[wasm_bindgen(method, js_class = Map)]
    fn get(this: &KeyNumbers, key: &JsValue) -> u32;
    #[wasm_bindgen(method, js_class = Map)]
    fn set(this: &KeyNumbers, key: &JsValue, number: u32);
}

thread_local! {
    /// The keys met so far. Looking one up costs far less than copying its text across again.
    static KEYS: (KeyNumbers, RefCell<Vec<&'static str>>) = (KeyNumbers::new(), RefCell::default());
    static SCRATCH: Scratch = Scratch::new(SHORT_LIST);
}

/// A short list of finite numbers, such as a vector, with half the calls into JavaScript of an item at a time.
fn read_vector(list: &JsValue, length: usize) -> Option<Value> {
    if length > SHORT_LIST || !IS_FINITE.with(|test| every(list, test)).ok()? {
        return None;
    }
    SCRATCH.with(|scratch| {
        scratch.set(list).ok()?;
        Some(Value::List((0..length).map(|index| Value::Number(scratch.number(index))).collect()))
    })
}

fn read_key(key: &JsValue) -> Key {
    KEYS.with(|(numbers, texts)| {
        let mut texts = texts.borrow_mut();
        if let Some(&text) = texts.get((numbers.get(key) as usize).wrapping_sub(1)) {
            return text.into();
        }
        let text = key.as_string().unwrap_or_default();
        if texts.len() == CACHED_KEYS || text.len() > CACHED_KEY_BYTES {
            return text.into();
        }
        let text: &str = text.leak();
        texts.push(text);
        numbers.set(key, texts.len() as u32);
        text.into()
    })
}

#[cold]
pub(super) fn threw(thrown: JsValue) -> Error {
    Error::new("", format_args!("reading it threw {}", as_text(&thrown).unwrap_or_default()))
}

/// The built-in class of an object, such as `Uint8Array`. Unlike `instanceof`, it holds across frames.
#[inline(never)]
pub(super) fn class_of(value: &JsValue) -> String {
    let tag = class_tag(value).unwrap_or_default();
    tag.get("[object ".len()..tag.len().saturating_sub(1)).unwrap_or_default().into()
}

/// The length of an array or a typed array, or `None` for anything else.
pub(super) fn list_length(value: &JsValue) -> Result<Option<usize>> {
    if !is_array(value).map_err(threw)? && !js_sys::ArrayBuffer::is_view(value) {
        return Ok(None);
    }
    let length = value.unchecked_ref::<Untrusted>().length().map_err(threw)?;
    Ok(is_finite(&length).then(|| length.unchecked_into_f64() as usize))
}

pub(super) fn element(list: &JsValue, index: usize) -> Result<JsValue> {
    list.unchecked_ref::<Untrusted>().element(index as u32).map_err(threw)
}

pub(super) fn member(object: &JsValue, key: &JsValue) -> Result<JsValue> {
    object.unchecked_ref::<Untrusted>().member(key).map_err(threw)
}

/// Calls `visit` with each of an object's own members that is not `undefined`.
///
/// Returns `false` for a promise, a map or the like, whose contents are not in its keys.
pub(super) fn each_member(object: &JsValue, visit: &mut dyn FnMut(&Key, JsValue) -> Result<()>) -> Result<bool> {
    let keys = own_keys(object).map_err(threw)?;
    let count = keys.length();
    for index in 0..count {
        let name = keys.get(index);
        let key = read_key(&name);
        let visited =
            member(object, &name).and_then(|value| if value.is_undefined() { Ok(()) } else { visit(&key, value) });
        visited.map_err(|error| error.under(&key))?;
    }
    Ok(count > 0 || class_of(object) == "Object")
}

/// Copies JavaScript values, up to a budget. That also ends a cycle, or a small object that unfolds into a huge one.
pub(super) struct Reader {
    /// How many more values may be read.
    pub budget: usize,
}

impl Reader {
    pub fn new() -> Self {
        Self { budget: limits::VALUES }
    }

    fn spend(&mut self, values: usize) -> Result<()> {
        let Some(budget) = self.budget.checked_sub(values) else {
            refuse!("", "more than {} values in one object", limits::VALUES);
        };
        self.budget = budget;
        Ok(())
    }

    /// Reads a value that lies inside `depth` lists and objects.
    pub fn read(&mut self, value: &JsValue, depth: usize) -> Result<Value> {
        if is_finite(value) {
            return Ok(Value::Number(value.unchecked_into_f64()));
        }
        if value.is_object() {
            return self.read_container(value, depth);
        }
        Ok(if value.is_string() {
            Value::Text(self.read_text(value.unchecked_ref())?)
        } else if let Some(number) = value.as_f64() {
            Value::Number(number)
        } else if let Some(flag) = value.as_bool() {
            Value::Bool(flag)
        } else if value.is_null() {
            Value::Null
        } else if value.is_undefined() {
            Value::Foreign("undefined")
        } else {
            Value::Foreign(if value.is_function() { "a function" } else { "a BigInt or a symbol" })
        })
    }

    fn read_text(&mut self, text: &js_sys::JsString) -> Result<String> {
        let length = text.length();
        self.spend(length as usize / CHARACTERS_PER_VALUE)?;
        if length <= SHORT_TEXT {
            let mut ascii = String::with_capacity(length as usize);
            ascii.extend((0..length).map_while(|index| {
                u8::try_from(text.char_code_at(index) as u32).ok().filter(u8::is_ascii).map(char::from)
            }));
            if ascii.len() == length as usize {
                return Ok(ascii);
            }
        }
        Ok(text.as_string().unwrap_or_default())
    }

    fn read_container(&mut self, value: &JsValue, depth: usize) -> Result<Value> {
        if depth >= limits::NESTING {
            refuse!("", "nested more than {} deep; does it contain itself?", limits::NESTING);
        }
        if let Some(length) = list_length(value)? {
            self.spend(length)?;
            if let Some(vector) = read_vector(value, length) {
                return Ok(vector);
            }
            let mut items = Vec::with_capacity(length);
            for index in 0..length {
                let item = element(value, index).and_then(|item| self.read(&item, depth + 1));
                items.push(item.map_err(|error| error.at(index))?);
            }
            return Ok(Value::List(items));
        }
        let mut members = Vec::new();
        let plain = each_member(value, &mut |key, member| {
            self.spend(1)?;
            members.push((key.clone(), self.read(&member, depth + 1)?));
            Ok(())
        })?;
        Ok(if plain { Value::Object(members) } else { Value::Foreign("a promise, map, date or the like") })
    }
}

/// An argument as plain data. An error has the path `name`.
#[inline(never)]
pub(super) fn value(name: &str, argument: &JsValue) -> Result<Value> {
    Reader::new().read(argument, 0).map_err(|error| error.under(name))
}

/// An argument of one of the format's types.
#[inline(never)]
pub(super) fn datum<T: Datum + Default>(name: &str, argument: &JsValue) -> Result<T> {
    scene::read(&value(name, argument)?).map_err(|error| error.under(name))
}

/// The error for an argument that is not `expected`.
pub(super) fn wrong_type<T>(name: &str, argument: &JsValue, expected: &str) -> Result<T> {
    let shown = value(name, argument).map_or_else(|_| "this object".into(), |value| value.brief());
    refuse!(name, "{shown} is not {expected}")
}

/// A numeric argument, which is `default` if it is left out.
#[inline(never)]
pub(super) fn number(name: &str, argument: &JsValue, default: Option<f64>) -> Result<f64> {
    match argument.as_f64().or(default.filter(|_| argument.is_undefined())) {
        Some(number) => Ok(number),
        None => wrong_type(name, argument, "a number"),
    }
}

//! A world from whatever a caller gives as a scene: an object, its text, or a file's bytes.

use std::cell::Cell;

use wasm_bindgen::prelude::*;

use super::input::{self, Reader};
use crate::World;
use crate::dynamics::Id;
use crate::scene::{self, Definition, Kind, Result, SettingsDef, Source, Value, limits, refuse};

/// The most values in a scene object: as many as the longest text could hold.
const SCENE_VALUES: usize = limits::TEXT_BYTES / 2;

/// The most bytes in a snapshot. Twice this must still fit in a 32-bit memory.
pub(super) const SNAPSHOT_BYTES: usize = 1 << 30;

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(js_name = Uint8Array)]
    type Bytes;
    #[wasm_bindgen(constructor, catch, js_class = Uint8Array)]
    fn new(source: &JsValue) -> std::result::Result<Bytes, JsValue>;
}

/// A `Uint8Array` or an `ArrayBuffer` as a plain array of our own, or `None` for anything else.
pub(super) fn as_bytes(value: &JsValue) -> Option<js_sys::Uint8Array> {
    matches!(&*input::class_of(value), "Uint8Array" | "ArrayBuffer")
        .then(|| Bytes::new(value).ok())?
        .map(JsCast::unchecked_into)
}

/// A scene object. Its lists stay in JavaScript, and are read one thing at a time.
struct SceneObject {
    top: Value,
    lists: [(JsValue, usize); 6],
    id_key: JsValue,
    budget: Cell<usize>,
}

impl SceneObject {
    fn open(scene: &JsValue) -> Result<Self> {
        let (mut members, mut lists, mut reader) = (Vec::new(), <[(JsValue, usize); 6]>::default(), Reader::new());
        let plain = scene.is_object()
            && input::list_length(scene)?.is_none()
            && input::each_member(scene, &mut |key, value| {
                match Kind::LISTS.iter().position(|list| list == key) {
                    None => members.push((key.clone(), reader.read(&value, 1)?)),
                    Some(kind) => match input::list_length(&value)? {
                        Some(length) => lists[kind] = (value, length),
                        None => return input::wrong_type("", &value, "a list"),
                    },
                }
                Ok(())
            })?;
        if !plain {
            return input::wrong_type("scene", scene, "a scene object, its JSON text or a file's bytes");
        }
        Ok(Self { top: Value::Object(members), lists, id_key: "id".into(), budget: SCENE_VALUES.into() })
    }
}

impl Source for SceneObject {
    fn settings(&self) -> Result<SettingsDef> {
        scene::read_settings(&self.top)
    }

    fn count(&self, kind: Kind) -> usize {
        self.lists[kind as usize].1
    }

    fn stated_id(&self, kind: Kind, index: usize) -> Option<Id> {
        let thing = input::element(&self.lists[kind as usize].0, index).ok().filter(JsValue::is_object)?;
        input::datum("id", &input::member(&thing, &self.id_key).ok().filter(|id| !id.is_undefined())?).ok()
    }

    fn definition(&self, kind: Kind, index: usize) -> Result<Definition> {
        let mut reader = Reader::new();
        let value = reader.read(&input::element(&self.lists[kind as usize].0, index)?, 2)?;
        let Some(budget) = self.budget.get().checked_sub(limits::VALUES - reader.budget) else {
            refuse!("", "the scene has more than the limit of {SCENE_VALUES} values");
        };
        self.budget.set(budget);
        Definition::from_value(kind, &value)
    }
}

pub(super) fn build(scene: &JsValue) -> Result<World> {
    if scene.is_undefined() {
        Ok(World::default())
    } else if scene.is_string() {
        scene::check_size(scene.unchecked_ref::<js_sys::JsString>().length() as usize)?;
        World::from_json(&scene.as_string().unwrap_or_default())
    } else if let Some(bytes) = as_bytes(scene) {
        scene::check_size(bytes.length() as usize)?;
        World::from_bytes(&bytes.to_vec())
    } else {
        World::build(&SceneObject::open(scene)?)
    }
}

//! A world from whatever a caller gives as a scene: an object, its text, or a file's bytes.

use std::cell::Cell;

use wasm_bindgen::prelude::*;

use super::input::{self, SceneLists, take_value};
use crate::World;
use crate::model::Id;
use crate::scene::{self, Definition, Kind, Result, Scene, SceneText, SettingsDef, Source, Value, limits, refuse};

/// The most values in a scene object: as many as the longest text could hold.
const SCENE_VALUES: usize = limits::TEXT_BYTES / 2;

/// A scene object. Its lists stay in JavaScript, and are copied a thing at a time.
struct SceneObject {
    top: Value,
    lists: SceneLists,
    counts: [usize; Kind::ALL.len()],
    /// How many values its things have held so far.
    values: Cell<f64>,
}

impl SceneObject {
    fn open(scene: &JsValue) -> Result<Self> {
        let lists = SceneLists::new(&Kind::LISTS.join(","), limits::VALUES, limits::NESTING);
        let (mut top, mut counts) = (take_value(&mut &lists.open(scene)[..])?, [0; Kind::ALL.len()]);
        if !matches!(top, Value::Object(_)) {
            refuse!("scene", "{} is not a scene object, its JSON text or a file's bytes", top.brief());
        }
        for (key, count) in Kind::LISTS.iter().zip(&mut counts) {
            match top.remove(key) {
                None => {}
                Some(Value::List(length)) => *count = length.first().map_or(0.0, Value::as_number) as usize,
                Some(other) => refuse!(key, "{} is not a list", other.brief()),
            }
        }
        Ok(Self { top, lists, counts, values: Cell::new(0.0) })
    }
}

impl Source for SceneObject {
    fn settings(&self) -> Result<SettingsDef> {
        scene::read_settings(&self.top)
    }

    fn count(&self, kind: Kind) -> usize {
        self.counts[kind as usize]
    }

    fn stated_id(&self, kind: Kind, index: usize) -> Option<Id> {
        let id = self.lists.id(kind as usize, index);
        Some(id as Id).filter(|&whole| f64::from(whole) == id)
    }

    fn definition(&self, kind: Kind, index: usize) -> Result<Definition> {
        let tape = &mut &self.lists.thing(kind as usize, index)[..];
        let thing = take_value(tape)?;
        self.values.set(self.values.get() + take_value(tape)?.as_number());
        if self.values.get() > SCENE_VALUES as f64 {
            refuse!("", "the scene has more than the limit of {SCENE_VALUES} values");
        }
        Definition::in_scene(&self.top, kind, &thing)
    }
}

/// Lends `read` whatever a caller gave as a scene. For a text, an error gets its line and column.
fn with_source<T>(scene: &JsValue, read: impl FnOnce(&dyn Source) -> Result<T>) -> Result<T> {
    if scene.is_undefined() {
        read(&Scene::default())
    } else if let Some(text) = scene.dyn_ref::<js_sys::JsString>() {
        // Each character is at least a byte, so a text that is far too long is never copied.
        scene::check_size(text.length() as usize)?;
        let text = String::from(text);
        scene::check_size(text.len())?;
        SceneText::lend(&text, read)
    } else if let Some(bytes) = input::bytes_of(scene) {
        scene::check_size(bytes.length() as usize)?;
        SceneText::lend(&scene::decode(&bytes.to_vec())?, read)
    } else {
        read(&SceneObject::open(scene)?)
    }
}

pub(super) fn build(scene: &JsValue) -> Result<World> {
    with_source(scene, World::build)
}

pub(super) fn with_scene<T>(scene: &JsValue, read: impl FnOnce(&Scene) -> Result<T>) -> Result<T> {
    with_source(scene, |source| read(&Scene::read(source)?))
}

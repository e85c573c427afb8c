//! The `Search` class. `types/world.d.ts` documents it.

use std::cell::{RefCell, RefMut};

use wasm_bindgen::prelude::*;

use super::output::{self, to_js};
use super::world::JsWorld;
use super::{input, source};
use crate::scene::{Datum, Error, Result, Shown, Value, refuse};
use crate::{Search, Seek};

/// A search for a scene's unknowns. Call `free()` when it is no longer needed.
#[wasm_bindgen(js_name = Search, skip_typescript)]
pub struct JsSearch {
    slot: RefCell<Option<Box<Search>>>,
}

fn freed() -> Error {
    Error::new("", format_args!("this search was freed, and cannot be used any more"))
}

fn seek(options: &JsValue) -> Result<Seek> {
    if options.is_undefined() {
        return Ok(Seek::First);
    }
    match input::value("options", options)? {
        Value::Object(members) => match &members[..] {
            [] => Ok(Seek::First),
            [(key, Value::Bool(all))] if key == "all" => Ok(if *all { Seek::All } else { Seek::First }),
            _ => refuse!("options", "expected {{ all: true }} or {{ all: false }}"),
        },
        other => refuse!("options", "{} is not an object", other.brief()),
    }
}

impl JsSearch {
    fn search(&self) -> Result<RefMut<'_, Search>> {
        RefMut::filter_map(self.slot.try_borrow_mut().map_err(|_| freed())?, Option::as_deref_mut).map_err(|_| freed())
    }

    /// As [`JsWorld::install_free`].
    pub(super) fn install_free() {
        output::replace_free(&Self { slot: None.into() }.into());
    }
}

#[wasm_bindgen(js_class = Search)]
impl JsSearch {
    #[wasm_bindgen(constructor, skip_typescript)]
    pub fn new(scene: &JsValue, options: &JsValue) -> Result<JsSearch> {
        let seek = seek(options)?;
        Ok(Self { slot: Some(Box::new(source::with_scene(scene, |scene| Search::new(scene, seek))?)).into() })
    }

    #[wasm_bindgen(getter, skip_typescript)]
    pub fn progress(&self) -> Result<f64> {
        Ok(self.search()?.progress())
    }

    #[wasm_bindgen(skip_typescript)]
    pub fn next(&self) -> Result<JsValue> {
        Ok(self.search()?.next_trial().map_or(JsValue::UNDEFINED, |values| to_js(values.write())))
    }

    #[wasm_bindgen(skip_typescript)]
    pub fn run(&self, world: &JsWorld, steps: &JsValue) -> Result<bool> {
        let steps = input::number("steps", steps, Some(f64::INFINITY))?;
        if steps.is_nan() || steps < 1.0 {
            refuse!("steps", "{} is not 1 or more", Shown(steps));
        }
        self.search()?.run(&mut *world.world_mut()?, steps as u64)
    }

    #[wasm_bindgen(skip_typescript)]
    pub fn tell(&self, world: &JsWorld) -> Result<()> {
        self.search()?.tell(&*world.world()?)
    }

    #[wasm_bindgen(skip_typescript)]
    pub fn fail(&self, message: &JsValue) -> Result<()> {
        let message = input::text("message", message)?;
        self.search()?.fail(&message)
    }

    #[wasm_bindgen(skip_typescript)]
    pub fn solutions(&self) -> Result<JsValue> {
        Ok(output::list(&mut self.search()?.solutions()?.iter().map(Datum::write)))
    }

    #[wasm_bindgen(skip_typescript)]
    pub fn release(&self) -> Result<()> {
        self.slot.try_borrow_mut().map_err(|_| freed())?.take();
        Ok(())
    }
}

//! The JavaScript binding: the only code that knows JavaScript.
//!
//! Two rules keep a page alive. No exception ever passes through Rust's frames, so a caller's values are only touched
//! in `js/`, which catches what they throw. And a call reads all of its arguments before it borrows the world,
//! so a getter that calls back in finds it free.

mod ballistics;
mod bulk;
mod curve;
mod input;
mod language;
mod output;
mod painter;
mod problems;
mod queries;
mod reports;
mod search;
mod source;
mod world;

use wasm_bindgen::prelude::*;

use crate::scene::{Datum, Error};

#[wasm_bindgen(typescript_custom_section)]
const SCENE_TYPES: &str = include_str!("types/scene.d.ts");

#[wasm_bindgen(typescript_custom_section)]
const WORLD_TYPES: &str = include_str!("types/world.d.ts");

#[wasm_bindgen(start, private)]
fn start() {
    console_error_panic_hook::set_once();
    world::JsWorld::install_free();
    search::JsSearch::install_free();
}

/// An `Error` with a `path` property as well, and for a fault in a formula a `place`.
impl From<Error> for JsValue {
    fn from(error: Error) -> Self {
        let thrown = output::new_error(&error.to_string(), error.path());
        if let Some(place) = error.place() {
            output::put(&thrown, "place", &output::to_js(place.map(|end| end as f64).write()));
        }
        thrown
    }
}

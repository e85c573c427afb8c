//! The projectile formulas, for JavaScript.

use wasm_bindgen::prelude::*;

use super::input::{datum, number};
use super::output::to_js;
use super::reports::object;
use crate::ballistics::{self, Flight, STANDARD_G};
use crate::scene::{Datum, Result};

#[wasm_bindgen(skip_typescript)]
pub fn flight(launch: &JsValue) -> Result<JsValue> {
    let Flight { apex_time, apex_z, flight_time, landing, range } = &ballistics::flight(&datum("", launch)?)?;
    Ok(to_js(object! {
        "apexTime": apex_time,
        "apexZ": apex_z,
        "flightTime": flight_time,
        "landing": landing,
        "range": range,
    }))
}

#[wasm_bindgen(js_name = angleForHeight, skip_typescript)]
pub fn angle_for_height(speed: &JsValue, height: &JsValue, g: &JsValue) -> Result<f64> {
    let (speed, height) = (number("speed", speed, None)?, number("height", height, None)?);
    ballistics::angle_for_height(speed, height, number("g", g, Some(STANDARD_G))?)
}

#[wasm_bindgen(js_name = anglesForRange, skip_typescript)]
pub fn angles_for_range(speed: &JsValue, range: &JsValue, g: &JsValue, rise: &JsValue) -> Result<JsValue> {
    let (speed, range) = (number("speed", speed, None)?, number("range", range, None)?);
    let (g, rise) = (number("g", g, Some(STANDARD_G))?, number("rise", rise, Some(0.0))?);
    Ok(to_js(ballistics::angles_for_range(speed, range, g, rise)?.write()))
}

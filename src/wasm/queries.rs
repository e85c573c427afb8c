//! `raycast`, `shapecast` and `overlaps`.

use std::cell::OnceCell;

use glam::DVec3;
use js_sys::Array;
use wasm_bindgen::prelude::*;

use super::world::JsWorld;
use super::{input, output};
use crate::scene::{self, Datum, Formulas, Record, Ref, Result, Value, record};
use crate::{Hit, Id, OverlapDef, QueryFilter, RaycastDef, ShapecastDef, World};

#[wasm_bindgen(module = "/src/wasm/js/queries.js")]
extern "C" {
    #[wasm_bindgen(js_name = readRay)]
    fn read_ray(query: &JsValue, out: &mut [f64]) -> u32;
    #[wasm_bindgen(js_name = filterOf)]
    fn filter_of(query: &JsValue) -> JsValue;
    fn ask(test: &JsValue, id: Id) -> JsValue;
    #[wasm_bindgen(js_name = newHit)]
    #[allow(clippy::too_many_arguments, reason = "plain numbers cross to JavaScript for nothing")]
    fn new_hit(id: Id, distance: f64, x: f64, y: f64, z: f64, nx: f64, ny: f64, nz: f64) -> JsValue;
}

// What `readRay` found, as in `js/queries.js`. Anything else is a usual ray with a filter that has yet to be read.
const UNUSUAL: u32 = 0;
const PLAIN: u32 = 1;

/// The answer, or what is to be thrown: an error of ours, or whatever a caller's filter threw.
type Answer<T> = std::result::Result<T, JsValue>;

record! {
    /// A filter as an object.
    pub struct FilterDef {
        /// See [`QueryFilter`].
        exclude: Option<Vec<Ref>> = None => "exclude", Any, Usual;
        /// See [`QueryFilter`].
        groups: Option<Vec<String>> = None => "groups", Any, Usual;
        /// See [`QueryFilter`].
        sensors: bool = false => "sensors", Any, Usual;
    }
}

/// All of a query but its filter.
fn read<T: Record + Default>(query: &JsValue) -> Result<T> {
    let (mut definition, mut formulas) = (T::default(), Formulas::default());
    <dyn Record>::fill(&mut definition, &input::value("", query)?, &["filter"], &mut formulas)?;
    scene::refuse_formulas(&formulas).map(|()| definition)
}

/// A filter that is no function. One ref or one group stands for a list of one.
fn read_filter(filter: &JsValue) -> Result<FilterDef> {
    if filter.is_null_or_undefined() {
        return Ok(FilterDef::default());
    }
    let Value::Object(mut members) = input::value("filter", filter)? else {
        return Err(input::wrong_type("filter", filter, "a function or an object"));
    };
    for (key, member) in &mut members {
        if key != "sensors" && matches!(member, Value::Text(_) | Value::Number(_)) {
            *member = Value::List(vec![member.clone()]);
        }
    }
    scene::read(&Value::Object(members)).map_err(|error| error.under("filter"))
}

fn hit_to_js(hit: Option<Hit>) -> JsValue {
    hit.map_or(JsValue::UNDEFINED, |Hit { id, point, normal, distance }| {
        new_hit(id, distance, point.x, point.y, point.z, normal.x, normal.y, normal.z)
    })
}

impl JsWorld {
    /// Runs a query with its filter. A function may read the world meanwhile. Once it has thrown, it is asked no more.
    fn filtered<T>(&self, query: &JsValue, run: &dyn Fn(&World, &QueryFilter) -> Result<T>) -> Answer<T> {
        let filter = filter_of(query);
        if !filter.is_function() {
            let FilterDef { exclude, groups, sensors } = read_filter(&filter)?;
            let (exclude, groups) = (exclude.as_deref().unwrap_or_default(), groups.as_deref());
            return Ok(run(&*self.world()?, &QueryFilter { exclude, groups, sensors, test: None })?);
        }
        let thrown = OnceCell::new();
        let test = |id| {
            let answer = if thrown.get().is_none() { ask(&filter, id) } else { JsValue::TRUE };
            answer.as_bool().unwrap_or_else(|| thrown.set(answer.unchecked_into::<Array>().get(0)).is_ok())
        };
        let found = run(&*self.world()?, &QueryFilter { test: Some(&test), ..QueryFilter::default() })?;
        thrown.into_inner().map_or(Ok(found), Err)
    }
}

#[wasm_bindgen(js_class = World)]
impl JsWorld {
    #[wasm_bindgen(skip_typescript)]
    pub fn raycast(&self, query: &JsValue) -> Answer<JsValue> {
        let mut numbers = [0.0; 9];
        let (kind, [.., max_distance, solid, excluded]) = (read_ray(query, &mut numbers), numbers);
        let (origin, direction) = (DVec3::from_slice(&numbers), DVec3::from_slice(&numbers[3..]));
        let ray = match kind {
            UNUSUAL => read(query)?,
            _ => RaycastDef { origin, direction, max_distance, solid: solid != 0.0 },
        };
        if kind != PLAIN {
            return self.filtered(query, &|world, filter| world.raycast(&ray, filter).map(hit_to_js));
        }
        let exclude = &[Ref::Id(excluded as Id)][..usize::from(excluded != 0.0)];
        Ok(hit_to_js(self.world()?.raycast(&ray, &QueryFilter { exclude, ..QueryFilter::default() })?))
    }

    #[wasm_bindgen(skip_typescript)]
    pub fn shapecast(&self, query: &JsValue) -> Answer<JsValue> {
        let sweep: ShapecastDef = read(query)?;
        self.filtered(query, &|world, filter| world.shapecast(&sweep, filter).map(hit_to_js))
    }

    #[wasm_bindgen(skip_typescript)]
    pub fn overlaps(&self, query: &JsValue) -> Answer<JsValue> {
        let place: OverlapDef = read(query)?;
        self.filtered(query, &|world, filter| Ok(output::to_js(world.overlaps(&place, filter)?.write())))
    }
}

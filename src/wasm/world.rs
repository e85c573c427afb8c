//! The `World` class. `types/world.d.ts` documents it.

use std::cell::{self, RefCell, RefMut};

use js_sys::Uint8Array;
use wasm_bindgen::prelude::*;

use super::output::{self, to_js};
use super::{input, reports, source};
use crate::World;
use crate::model::Id;
use crate::scene::{self, Datum, Definition, Error, Kind, Record, Ref, Result, refuse};

/// The most bytes in a snapshot. Twice this must still fit in a 32-bit memory.
const SNAPSHOT_BYTES: usize = 1 << 30;

/// A physics world. Call `free()` when it is no longer needed.
#[wasm_bindgen(js_name = World, skip_typescript)]
pub struct JsWorld {
    /// Boxed, so that little is left to the garbage collector once the world is freed.
    slot: RefCell<Option<Box<World>>>,
}

fn freed() -> Error {
    Error::new("", format_args!("this world was freed, and cannot be used any more"))
}

fn busy() -> Error {
    Error::new("", format_args!("this world is in the middle of another call"))
}

fn reference(thing: &JsValue) -> Result<Ref> {
    input::datum("ref", thing)
}

impl JsWorld {
    /// The world, unless it was freed.
    pub(super) fn world(&self) -> Result<cell::Ref<'_, World>> {
        cell::Ref::filter_map(self.slot.try_borrow().map_err(|_| busy())?, Option::as_deref).map_err(|_| freed())
    }

    pub(super) fn world_mut(&self) -> Result<RefMut<'_, World>> {
        RefMut::filter_map(self.slot.try_borrow_mut().map_err(|_| busy())?, Option::as_deref_mut).map_err(|_| freed())
    }

    fn add(&self, kind: Kind, definition: &JsValue) -> Result<Id> {
        let absent = definition.is_undefined();
        let value = if absent {
            reports::object! {}
        } else {
            input::value(kind.word(), definition)?
        };
        let definition = Definition::from_value(kind, &value).map_err(|error| error.under(kind.word()))?;
        self.world_mut()?.add(definition)
    }

    /// Puts [`Self::release`] in the place of the generated `free`. After that one, every call would throw from
    /// inside wasm, which loses a little of the stack that all worlds share.
    pub(super) fn install_free() {
        output::replace_free(&Self { slot: None.into() }.into());
    }
}

#[wasm_bindgen(js_class = World)]
impl JsWorld {
    #[wasm_bindgen(constructor, skip_typescript)]
    pub fn new(scene: &JsValue) -> Result<JsWorld> {
        Ok(Self { slot: Some(Box::new(source::build(scene)?)).into() })
    }

    #[wasm_bindgen(getter, skip_typescript)]
    pub fn time(&self) -> Result<f64> {
        Ok(self.world()?.time())
    }

    #[wasm_bindgen(js_name = addPlane, skip_typescript)]
    pub fn add_plane(&self, definition: &JsValue) -> Result<Id> {
        self.add(Kind::Plane, definition)
    }

    #[wasm_bindgen(js_name = addParticle, skip_typescript)]
    pub fn add_particle(&self, definition: &JsValue) -> Result<Id> {
        self.add(Kind::Particle, definition)
    }

    #[wasm_bindgen(js_name = addBody, skip_typescript)]
    pub fn add_body(&self, definition: &JsValue) -> Result<Id> {
        self.add(Kind::Body, definition)
    }

    #[wasm_bindgen(js_name = addSurface, skip_typescript)]
    pub fn add_surface(&self, definition: &JsValue) -> Result<Id> {
        self.add(Kind::Surface, definition)
    }

    #[wasm_bindgen(js_name = addSpring, skip_typescript)]
    pub fn add_spring(&self, definition: &JsValue) -> Result<Id> {
        self.add(Kind::Spring, definition)
    }

    #[wasm_bindgen(js_name = addJoint, skip_typescript)]
    pub fn add_joint(&self, definition: &JsValue) -> Result<Id> {
        self.add(Kind::Joint, definition)
    }

    #[wasm_bindgen(js_name = addForce, skip_typescript)]
    pub fn add_force(&self, definition: &JsValue) -> Result<Id> {
        self.add(Kind::Force, definition)
    }

    #[wasm_bindgen(skip_typescript)]
    pub fn remove(&self, thing: &JsValue) -> Result<()> {
        let thing = reference(thing)?;
        self.world_mut()?.remove(thing)
    }

    #[wasm_bindgen(skip_typescript)]
    pub fn find(&self, name: &JsValue) -> Result<Option<Id>> {
        let text = input::text("name", name)?;
        Ok(self.world()?.find(&text))
    }

    #[wasm_bindgen(skip_typescript)]
    pub fn get(&self, thing: &JsValue) -> Result<JsValue> {
        let thing = reference(thing)?;
        Ok(output::to_shared_js(reports::description(&self.world()?.get(thing)?)))
    }

    #[wasm_bindgen(skip_typescript)]
    pub fn set(&self, thing: &JsValue, fields: &JsValue) -> Result<()> {
        let (thing, fields) = (reference(thing)?, input::value("fields", fields)?);
        let mut world = self.world_mut()?;
        let mut definition = world.definition(thing.clone())?;
        definition.merge(&fields).map_err(|error| error.under(definition.kind().word()))?;
        world.set(thing, definition)
    }

    #[wasm_bindgen(skip_typescript)]
    pub fn settings(&self) -> Result<JsValue> {
        Ok(to_js(<dyn Record>::described(&self.world()?.settings())))
    }

    #[wasm_bindgen(skip_typescript)]
    pub fn configure(&self, fields: &JsValue) -> Result<()> {
        let fields = input::value("", fields)?;
        if let Some(kind) = Kind::ALL.iter().find(|kind| fields.get(kind.list()).is_some()) {
            refuse!(kind.list(), "this is not a setting; add, set or remove each {}", kind.word());
        }
        let mut world = self.world_mut()?;
        let mut settings = world.settings();
        settings.merge(&fields, &[])?;
        world.configure(&settings)
    }

    #[wasm_bindgen(skip_typescript)]
    pub fn step(&self, dt: &JsValue) -> Result<()> {
        let timestep = self.world()?.model().settings.timestep;
        let dt = input::number("dt", dt, Some(timestep))?;
        self.world_mut()?.step_by(dt)
    }

    #[wasm_bindgen(skip_typescript)]
    pub fn advance(&self, elapsed: &JsValue) -> Result<f64> {
        let elapsed = input::number("elapsed", elapsed, None)?;
        self.world_mut()?.advance(elapsed)
    }

    #[wasm_bindgen(js_name = setForce, skip_typescript)]
    pub fn set_force(&self, thing: &JsValue, force: &JsValue) -> Result<()> {
        let (thing, force) = (reference(thing)?, input::datum("force", force)?);
        self.world_mut()?.set_force(thing, force)
    }

    #[wasm_bindgen(js_name = applyImpulse, skip_typescript)]
    pub fn apply_impulse(&self, thing: &JsValue, impulse: &JsValue, point: &JsValue) -> Result<()> {
        let (thing, impulse) = (reference(thing)?, input::datum("impulse", impulse)?);
        let point = if point.is_undefined() { None } else { input::datum("point", point)? };
        self.world_mut()?.apply_impulse(thing, impulse, point)
    }

    #[wasm_bindgen(js_name = moveTo, skip_typescript)]
    pub fn move_to(&self, thing: &JsValue, target: &JsValue) -> Result<()> {
        let (thing, target) = (reference(thing)?, input::datum("target", target)?);
        self.world_mut()?.move_to(thing, &target)
    }

    #[wasm_bindgen(js_name = moveAt, skip_typescript)]
    pub fn move_at(&self, thing: &JsValue, rates: &JsValue) -> Result<()> {
        let (thing, rates) = (reference(thing)?, input::datum("rates", rates)?);
        self.world_mut()?.move_at(thing, &rates)
    }

    #[wasm_bindgen(js_name = velocityAt, skip_typescript)]
    pub fn velocity_at(&self, thing: &JsValue, point: &JsValue) -> Result<JsValue> {
        let (thing, point) = (reference(thing)?, input::datum("point", point)?);
        Ok(to_js(self.world()?.velocity_at(thing, point)?.write()))
    }

    #[wasm_bindgen(skip_typescript)]
    pub fn forces(&self, thing: &JsValue) -> Result<JsValue> {
        let thing = reference(thing)?;
        Ok(output::list(&mut self.world()?.forces(thing)?.iter().map(reports::force)))
    }

    #[wasm_bindgen(skip_typescript)]
    pub fn totals(&self) -> Result<JsValue> {
        Ok(to_js(reports::totals(&self.world()?.totals())))
    }

    #[wasm_bindgen(js_name = takeEvents, skip_typescript)]
    pub fn take_events(&self, limit: &JsValue) -> Result<JsValue> {
        let limit = input::number("limit", limit, Some(f64::INFINITY))?;
        if limit.is_nan() || limit < 0.0 {
            scene::refuse!("limit", "{} is not zero or a positive number", scene::Shown(limit));
        }
        let taken = self.world_mut()?.take_events();
        let (mut others, mut moments) = (taken.events.iter().peekable(), taken.moments.iter().peekable());
        let all = std::iter::from_fn(|| {
            match others.next_if(|event| moments.peek().is_none_or(|moment| event.time <= moment.time)) {
                Some(event) => Some(reports::event(event)),
                None => moments.next().map(reports::moment),
            }
        });
        let events = output::list(&mut all.take(limit as usize));
        let dropped = taken.dropped + (taken.events.len() + taken.moments.len()).saturating_sub(limit as usize) as u64;
        output::set_dropped(&events, dropped.try_into().unwrap_or(u32::MAX));
        Ok(events)
    }

    #[wasm_bindgen(skip_typescript)]
    pub fn counts(&self) -> Result<JsValue> {
        Ok(to_js(reports::counts(&self.world()?.counts())))
    }

    #[wasm_bindgen(skip_typescript)]
    pub fn approximations(&self) -> Result<JsValue> {
        Ok(to_js(reports::approximations(&self.world()?.approximations())))
    }

    #[wasm_bindgen(skip_typescript)]
    pub fn stats(&self) -> Result<JsValue> {
        Ok(to_js(reports::summary(&self.world()?.stats())))
    }

    #[wasm_bindgen(js_name = toScene, skip_typescript)]
    pub fn to_scene(&self) -> Result<JsValue> {
        let world = self.world()?;
        let scene = to_js(scene::write_settings(&world.saved_settings()));
        for kind in Kind::ALL.into_iter().filter(|&kind| kind.is_always_listed() || world.count(kind) > 0) {
            output::put(&scene, kind.list(), &output::list(&mut world.saved(kind)));
        }
        Ok(scene)
    }

    #[wasm_bindgen(skip_typescript)]
    pub fn snapshot(&self) -> Result<Uint8Array> {
        Ok(self.world()?.snapshot()[..].into())
    }

    #[wasm_bindgen(skip_typescript)]
    pub fn restore(&self, snapshot: &JsValue) -> Result<()> {
        let Some(bytes) = input::bytes_of(snapshot) else {
            return Err(input::wrong_type("snapshot", snapshot, "a Uint8Array or an ArrayBuffer"));
        };
        if bytes.length() as usize > SNAPSHOT_BYTES {
            refuse!("snapshot", "{} bytes are more than the limit of {} MB", bytes.length(), SNAPSHOT_BYTES >> 20);
        }
        self.world_mut()?.restore(&bytes.to_vec())
    }

    #[wasm_bindgen(js_name = stateHash, skip_typescript)]
    pub fn state_hash(&self) -> Result<String> {
        Ok(format!("{:016x}", self.world()?.state_hash()))
    }

    #[wasm_bindgen(skip_typescript)]
    pub fn release(&self) -> Result<()> {
        self.slot.try_borrow_mut().map_err(|_| busy())?.take();
        Ok(())
    }
}

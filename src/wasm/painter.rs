//! Draws a world on a canvas's 2D context.

use std::cell::{RefCell, RefMut};

use glam::Vec3A;
use wasm_bindgen::Clamped;
use wasm_bindgen::prelude::*;
use web_sys::{CanvasRenderingContext2d as Context, ImageData};

use crate::draw::canvas::Canvas;
use crate::draw::color::{Color, Colors};
use crate::draw::objects::{RenderState, is_crowd};
use crate::draw::picking::Picker;
use crate::draw::raster::Raster;
use crate::draw::solids::Renderer;
use crate::draw::view::View;
use crate::draw::{paint, terrain};
use crate::model::Model;
use crate::scene;
use crate::wasm::world::JsWorld;

/// The most pixels in an image: a screen of 8K.
const MOST_PIXELS: f32 = 7680.0 * 4320.0;

/// Every painter on a page draws through the same image, so twenty widgets need the memory of one.
fn shared(view: &View) -> RefMut<'static, Renderer> {
    thread_local!(static SHARED: &'static RefCell<Renderer> = Box::leak(Box::new(RefCell::new(Renderer::default()))));
    let mut renderer = SHARED.with(|&shared| shared).borrow_mut();
    renderer.view = *view;
    renderer
}

/// Draws worlds on a canvas, for `<kinelab-sim>`. A `fraction` says how far to draw through the last step, from 0 to 1.
#[wasm_bindgen]
pub struct Painter {
    view: View,
    colors: Colors,
    /// An image of its own, whose ground is the backdrop.
    own: Renderer,
}

#[wasm_bindgen]
impl Painter {
    /// A painter that needs a view and colours before it draws anything.
    #[wasm_bindgen(constructor)]
    pub fn new() -> Self {
        Self { view: View::default(), colors: Colors::default(), own: Renderer::default() }
    }

    /// Takes 17 numbers: the target; unit vectors right and up; CSS pixels a metre; one over the eye's distance in
    /// metres (0 for no perspective); the target's place and the canvas's size in CSS pixels; the pixel ratio; and
    /// the grid's spacing in metres.
    #[wasm_bindgen(js_name = setView)]
    pub fn set_view(&mut self, numbers: &[f64]) -> Result<(), JsError> {
        let numbers = numbers.as_array().filter(|numbers| numbers.iter().all(|n| n.is_finite()));
        let view = View::new(numbers.unwrap_or(&[0.0; 17]));
        let fits = view.size.x >= 1.0 && view.size.y >= 1.0 && view.size.x * view.size.y <= MOST_PIXELS;
        if !(fits && view.zoom > 0.0 && view.ratio > 0.0 && view.grid_step > 0.0) {
            return Err(JsError::new("a view is 17 finite numbers, for a canvas of at most 8K"));
        }
        self.view = view;
        Ok(())
    }

    /// Takes colours as an `ImageData` holds them. `palette` has sky, grid, terrain, its edge, shadow, fixed bodies,
    /// links, the selection, particles and five for bodies. `chosen` has pairs of an id and its colour, sorted by id;
    /// a transparent colour hides the thing.
    #[wasm_bindgen(js_name = setColors)]
    pub fn set_colors(&mut self, palette: &[u32], chosen: &[u32]) -> Result<(), JsError> {
        let palette = bytemuck::try_pod_read_unaligned(bytemuck::cast_slice(palette));
        let palette = palette.map_err(|_| JsError::new("a palette is 14 colours"))?;
        self.colors = Colors { palette, chosen: chosen.as_chunks().0.to_vec() };
        Ok(())
    }

    /// Draws the planes, the shadows on them and perhaps the grid, in device pixels.
    #[wasm_bindgen(js_name = drawTerrain)]
    pub fn draw_terrain(&self, world: &JsWorld, context: &Context, fraction: f64, grid: bool) -> scene::Result<()> {
        terrain::draw(context, &self.state(world.world()?.model(), fraction), &self.view, grid);
        Ok(())
    }

    /// Whether there are so many particles and bodies that each is drawn plainly. The terrain then has no shadows, and
    /// can be kept.
    #[wasm_bindgen(js_name = isCrowd)]
    pub fn is_crowd(world: &JsWorld) -> scene::Result<bool> {
        Ok(is_crowd(world.world()?.model()))
    }

    /// Takes a picture of the terrain that is as large as the view, for `drawOnBackdrop`.
    #[wasm_bindgen(js_name = setBackdrop)]
    pub fn set_backdrop(&mut self, pixels: Vec<u32>) {
        self.own.view = self.view;
        self.own.begin();
        self.own.raster.ground = bytemuck::cast_vec(pixels);
        self.own.raster.include_all();
    }

    /// Draws the particles, bodies, springs and joints on the backdrop, and replaces what has changed since the last
    /// call on a canvas, or with `whole` all of it. `selected` is an id to highlight, or 0.
    #[wasm_bindgen(js_name = drawOnBackdrop)]
    pub fn draw_on_backdrop(
        &mut self,
        world: &JsWorld,
        context: &Context,
        fraction: f64,
        selected: u32,
        whole: bool,
    ) -> Result<(), JsValue> {
        let world = world.world()?;
        let Self { own, colors, .. } = self;
        let (columns, rows) = (own.raster.columns.clone(), own.raster.rows.clone());
        paint(&RenderState { model: world.model(), colors, fraction }, own, selected);
        let drawn = (own.raster.columns.clone(), own.raster.rows.clone());
        own.raster.include(&columns, &rows);
        if whole {
            own.raster.include_all();
        }
        let outcome = put(&own.raster, context);
        (own.raster.columns, own.raster.rows) = drawn;
        outcome.map(drop)
    }

    /// Replaces a rectangle of a canvas with the same things on a clear ground, and returns it as
    /// `[x, y, width, height]` in device pixels, or nothing.
    #[wasm_bindgen(js_name = drawObjects)]
    pub fn draw_objects(
        &self,
        world: &JsWorld,
        context: &Context,
        fraction: f64,
        selected: u32,
    ) -> Result<Option<Vec<f64>>, JsValue> {
        let renderer = &mut *shared(&self.view);
        paint(&self.state(world.world()?.model(), fraction), renderer, selected);
        put(&renderer.raster, context)
    }

    /// `[id, x, y, z]` of the particle or body at a point in CSS pixels, and of the place on it; or nothing. A small
    /// thing counts if it is within `slop` pixels.
    pub fn pick(&self, world: &JsWorld, x: f64, y: f64, slop: f64, fraction: f64) -> scene::Result<Option<Vec<f64>>> {
        let world = world.world()?;
        let (state, ratio) = (self.state(world.model(), fraction), self.view.ratio);
        let pixel = Vec3A::new(x as f32, y as f32, 0.0) * ratio;
        let hit = Picker::new(&state, &shared(&self.view), pixel).mover(slop as f32 * ratio);
        Ok(hit.map(|(id, point)| vec![id.into(), point.x, point.y, point.z]))
    }

    /// The same for a surface.
    #[wasm_bindgen(js_name = pickSurface)]
    pub fn pick_surface(&self, world: &JsWorld, x: f64, y: f64, slop: f64) -> scene::Result<Option<Vec<f64>>> {
        let (world, ratio) = (world.world()?, self.view.ratio);
        let pixel = Vec3A::new(x as f32, y as f32, 0.0) * ratio;
        let hit = Picker::new(&self.state(world.model(), 1.0), &shared(&self.view), pixel).surface(slop as f32 * ratio);
        Ok(hit.map(|(id, point)| vec![id.into(), point.x, point.y, point.z]))
    }

    /// A number that changes when a surface does, to tell whether a picture of the terrain can be kept.
    #[wasm_bindgen(js_name = surfacesDigest)]
    pub fn surfaces_digest(&self, world: &JsWorld) -> scene::Result<u32> {
        let mut digest = crate::digest::Digest::default();
        for crate::model::SweptSurface { id, sheet, .. } in &world.world()?.model().surfaces {
            digest.add(u64::from(*id) << 1 | sheet.sweep() as u64);
            digest.add_numbers(bytemuck::cast_slice(&[sheet.pose().position]));
            digest.add_numbers(bytemuck::cast_slice(&[sheet.pose().rotation]));
            digest.add_numbers(bytemuck::cast_slice(sheet.outline()));
        }
        Ok((digest.0 >> 32) as u32 ^ digest.0 as u32)
    }

    /// `[x, y, z, qx, qy, qz, qw]`: where a particle's or a body's centre of mass is drawn, and how it is turned.
    pub fn pose(&self, world: &JsWorld, id: u32, fraction: f64) -> scene::Result<Option<Vec<f64>>> {
        let world = world.world()?;
        let state = self.state(world.model(), fraction);
        let Some(index) = state.model.movers.index_of(id) else { return Ok(None) };
        let (at, turn) = (state.position(index), state.orientation(index as u32));
        Ok(Some(vec![at.x, at.y, at.z, turn.x, turn.y, turn.z, turn.w]))
    }

    /// The ids of the particles and bodies that can move.
    #[wasm_bindgen(js_name = freeIds)]
    pub fn free_ids(&self, world: &JsWorld) -> scene::Result<Vec<u32>> {
        let world = world.world()?;
        let movers = &world.model().movers;
        Ok(movers.id.iter().zip(&movers.fixed).filter(|(_, fixed)| !**fixed).map(|(&id, _)| id).collect())
    }

    /// A point and the normal of each plane, six numbers to a plane.
    pub fn planes(&self, world: &JsWorld) -> scene::Result<Vec<f64>> {
        Ok(world
            .world()?
            .model()
            .planes
            .iter()
            .flat_map(|plane| [plane.point, plane.normal])
            .flat_map(|v| v.to_array())
            .collect())
    }

    /// The low and high corners of a box around the particles, bodies, links and surfaces, if there are any.
    pub fn bounds(&self, world: &JsWorld) -> scene::Result<Option<Vec<f64>>> {
        Ok(self.state(world.world()?.model(), 1.0).bounds().map(|corners| bytemuck::cast_slice(&corners).to_vec()))
    }
}

impl Painter {
    fn state<'a>(&'a self, model: &'a Model, fraction: f64) -> RenderState<'a> {
        RenderState { model, colors: &self.colors, fraction }
    }
}

/// Replaces the rectangle of a canvas that a raster has drawn on, and returns it.
fn put(raster @ Raster { columns, rows, .. }: &Raster, context: &Context) -> Result<Option<Vec<f64>>, JsValue> {
    if rows.is_empty() {
        return Ok(None);
    }
    let bytes = bytemuck::cast_slice(&raster.pixels[..rows.end * raster.stride]);
    let image = ImageData::new_with_u8_clamped_array(Clamped(bytes), raster.stride as u32)?;
    let [x, y, width, height] = [columns.start as f64, rows.start as f64, columns.len() as f64, rows.len() as f64];
    context.put_image_data_with_dirty_x_and_dirty_y_and_dirty_width_and_dirty_height(
        &image, 0.0, 0.0, x, y, width, height,
    )?;
    Ok(Some(vec![x, y, width, height]))
}

impl Canvas for Context {
    fn begin_path(&self) {
        Context::begin_path(self);
    }

    fn move_to(&self, point: Vec3A) {
        Context::move_to(self, point.x.into(), point.y.into());
    }

    fn line_to(&self, point: Vec3A) {
        Context::line_to(self, point.x.into(), point.y.into());
    }

    fn close_path(&self) {
        Context::close_path(self);
    }

    fn rect(&self, corner: Vec3A, size: Vec3A) {
        Context::rect(self, corner.x.into(), corner.y.into(), size.x.into(), size.y.into());
    }

    fn fill(&self, color: Color) {
        self.set_fill_style_str(&color.css());
        Context::fill(self);
    }

    fn stroke(&self, color: Color, width: f32, alpha: f64) {
        self.set_stroke_style_str(&color.css());
        self.set_line_width(width.into());
        self.set_global_alpha(alpha);
        Context::stroke(self);
        self.set_global_alpha(1.0);
    }
}

//! What the page calls.

use std::cell::RefCell;

use glam::{DVec2, DVec3};
use wasm_bindgen::Clamped;
use wasm_bindgen::prelude::*;
use web_sys::{CanvasRenderingContext2d as Context, ImageData};

use super::color::Colors;
use super::objects::Moment;
use super::solids::Brush;
use super::view::View;
use super::{links, shadows, terrain};
use crate::dynamics::Model;
use crate::geometry::Pose;
use crate::scene;
use crate::wasm::world::JsWorld;

/// The most pixels in an image: a screen of 8K.
const MOST_PIXELS: f64 = 7680.0 * 4320.0;

thread_local! {
    /// Every painter on a page draws through the same image, so twenty widgets need the memory of one.
    static SCRATCH: RefCell<(Brush, Vec<u64>)> = RefCell::default();
}

/// Draws worlds on a canvas, for `<kinelab-sim>`. A `fraction` says how far to draw through the last step, from 0 to 1.
#[wasm_bindgen]
#[derive(Default)]
pub struct Painter {
    view: View,
    colors: Colors,
}

#[wasm_bindgen]
impl Painter {
    /// A painter that needs a view and colours before it draws anything.
    #[wasm_bindgen(constructor)]
    pub fn new() -> Self {
        Self::default()
    }

    /// Takes 17 numbers: the target; unit vectors right and up; CSS pixels a metre; one over the eye's distance in
    /// metres (0 for no perspective); the target's place and the canvas's size in CSS pixels; the pixel ratio; and
    /// the grid's spacing in metres.
    #[wasm_bindgen(js_name = setView)]
    pub fn set_view(&mut self, numbers: &[f64]) -> Result<(), JsError> {
        let view = numbers.try_into().ok().filter(|_| numbers.iter().all(|number| number.is_finite())).map(View::new);
        let fits = |view: &View| view.size.min_element() >= 1.0 && view.size.element_product() <= MOST_PIXELS;
        let view = view.filter(|view| fits(view) && view.zoom > 0.0 && view.grid_step > 0.0);
        self.view = view.ok_or_else(|| JsError::new("a view is 17 finite numbers, for a canvas of at most 8K"))?;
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
        terrain::draw(context, &self.moment(world.world()?.model(), fraction), &self.view, grid);
        Ok(())
    }

    /// Whether there are so many things that each is drawn plainly. The terrain then has no shadows, and can be kept.
    #[wasm_bindgen(js_name = isCrowd)]
    pub fn is_crowd(&self, world: &JsWorld) -> scene::Result<bool> {
        Ok(self.moment(world.world()?.model(), 1.0).is_crowd())
    }

    /// Draws particles, bodies, springs and joints, in device pixels. They pass through `scratch`, whose canvas must
    /// be at least as large as the view. `selected` is an id to highlight, or 0.
    #[wasm_bindgen(js_name = drawObjects)]
    pub fn draw_objects(
        &self,
        world: &JsWorld,
        context: &Context,
        scratch: &Context,
        fraction: f64,
        selected: u32,
    ) -> Result<(), JsValue> {
        let world = world.world()?;
        let moment = self.moment(world.model(), fraction);
        SCRATCH.with_borrow_mut(|(brush, order)| {
            brush.begin(self.view);
            shadows::spot(&moment, brush);
            moment.draw_movers(brush, selected, order);
            links::draw(&moment, brush);

            let raster = &brush.raster;
            let (Some([columns, rows]), Some(canvas)) = (raster.extent(), scratch.canvas()) else { return Ok(()) };
            let bytes = bytemuck::cast_slice(&raster.pixels[rows.start * raster.width..rows.end * raster.width]);
            let image = ImageData::new_with_u8_clamped_array(Clamped(bytes), raster.width as u32)?;
            let [x, y, width, height] = [columns.start, rows.start, columns.len(), rows.len()].map(|n| n as f64);
            scratch.put_image_data_with_dirty_x_and_dirty_y_and_dirty_width_and_dirty_height(
                &image, 0.0, 0.0, x, 0.0, width, height,
            )?;
            context.draw_image_with_html_canvas_element_and_sw_and_sh_and_dx_and_dy_and_dw_and_dh(
                &canvas, x, 0.0, width, height, x, y, width, height,
            )
        })
    }

    /// `[id, x, y, z]` of the particle or body at a point in CSS pixels, and of the place on it; or nothing. A small
    /// thing counts if it is within `slop` pixels.
    pub fn pick(&self, world: &JsWorld, x: f64, y: f64, slop: f64, fraction: f64) -> scene::Result<Option<Vec<f64>>> {
        let world = world.world()?;
        let (moment, ratio) = (self.moment(world.model(), fraction), self.view.ratio);
        let pixel = DVec2::new(x, y) * ratio;
        let hit = SCRATCH.with_borrow_mut(|(brush, _)| moment.pick(brush, &self.view, pixel, slop * ratio));
        Ok(hit.map(|(index, point)| vec![moment.model.movers.id[index].into(), point.x, point.y, point.z]))
    }

    /// `[x, y, z, qx, qy, qz, qw]`: where a particle's or a body's centre of mass is drawn, and how it is turned.
    pub fn pose(&self, world: &JsWorld, id: u32, fraction: f64) -> scene::Result<Option<Vec<f64>>> {
        let world = world.world()?;
        let moment = self.moment(world.model(), fraction);
        let Some(index) = moment.model.movers.index_of(id) else { return Ok(None) };
        Ok(Some([&moment.position(index).to_array()[..], &moment.orientation(index as u32).to_array()].concat()))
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
        let world = world.world()?;
        let vectors = world.model().planes.iter().flat_map(|plane| [plane.point, plane.normal]);
        Ok(vectors.flat_map(|vector| vector.to_array()).collect())
    }

    /// The low and high corners of a box around the particles, bodies and links, if there are any.
    pub fn bounds(&self, world: &JsWorld) -> scene::Result<Option<Vec<f64>>> {
        let world = world.world()?;
        let moment = self.moment(world.model(), 1.0);
        let Model { movers, springs, joints, .. } = moment.model;
        let solids = (0..movers.len()).map(|index| match &movers.rigid[index] {
            Some(rigid) => rigid.shape.extent(&Pose::new(movers.position[index], rigid.spin.orientation)),
            None => (movers.position[index] - movers.radius[index], movers.position[index] + movers.radius[index]),
        });
        let ends = springs.iter().map(|spring| &spring.ends[1]).chain(joints.iter().map(|joint| &joint.ends[1]));
        let boxes = solids.chain(ends.map(|end| moment.point(end)).map(|point| (point, point)));
        let whole: Option<(DVec3, DVec3)> = boxes.reduce(|all, one| (all.0.min(one.0), all.1.max(one.1)));
        Ok(whole.map(|(low, high)| [low.to_array(), high.to_array()].concat()))
    }
}

impl Painter {
    fn moment<'a>(&'a self, model: &'a Model, fraction: f64) -> Moment<'a> {
        Moment { model, colors: &self.colors, fraction }
    }
}

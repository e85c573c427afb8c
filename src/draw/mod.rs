//! Draws a world.
//!
//! Planes, the grid and shadows lie behind everything else, so they are batched canvas paths. Objects and links go
//! through a small rasteriser with a depth buffer, and come out as one image. No order of whole paths
//! can show an axle through a wheel or a spring entering a ball, and a pile of paths is slow.

mod blend;
pub mod canvas;
pub mod color;
mod flat;
mod gears;
mod impostor;
mod links;
mod meshes;
pub mod objects;
pub mod picking;
mod polygon;
pub mod raster;
mod sensors;
mod shadows;
pub mod solids;
mod strings;
mod strokes;
pub mod surfaces;
pub mod terrain;
mod turned;
pub mod view;

use objects::RenderState;
use solids::Renderer;

/// Rasterises the surfaces, the movers, a crowd's shadows, the links and the sensors. `selected` is an id to highlight, or 0.
pub fn paint(state: &RenderState, renderer: &mut Renderer, selected: u32) {
    renderer.begin();
    surfaces::draw(state, renderer, selected);
    state.draw_movers(renderer, 0..state.model.movers.len(), selected);
    shadows::spot(state, renderer);
    links::draw(state, renderer);
    sensors::draw(state, renderer, selected);
}

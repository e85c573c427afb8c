//! Sensors, which are seen through. Each is drawn into an image of its own, and that is laid thinly over the rest.

use std::mem::swap;

use super::objects::RenderState;
use super::solids::Renderer;
use crate::model::Id;

/// The share of what is behind it that a sensor hides.
const OPACITY: f32 = 0.3;

/// Draws them all, from far to near, after everything solid.
pub fn draw(state: &RenderState, renderer: &mut Renderer, selected: Id) {
    let movers = state.model.filters.sensor_ids().filter_map(|id| state.model.movers.index_of(id));
    let mut places: Vec<_> = movers.map(|index| (renderer.view.locate(&state.position(index)), index)).collect();
    places.sort_by(|one, other| other.0.z.total_cmp(&one.0.z));
    for (center, index) in places {
        swap(&mut renderer.raster, &mut renderer.veil);
        renderer.begin();
        state.draw_solids(renderer, index, center, selected);
        swap(&mut renderer.raster, &mut renderer.veil);
        renderer.raster.lay_over(&renderer.veil, OPACITY);
    }
    renderer.finish_outlines();
}

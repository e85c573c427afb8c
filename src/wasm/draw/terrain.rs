//! Planes and the grid, as canvas paths.
//!
//! Each plane is solid behind its normal, so together they leave one convex free space. The side view shows a cut
//! through it. The 3D view shows its far faces, like a doll's house with the near walls taken off.

use glam::{DVec2, DVec3};
use web_sys::CanvasRenderingContext2d as Context;

use super::objects::Moment;
use super::polygon::{HalfSpace, trace};
use super::raster::brightness;
use super::shadows;
use super::view::View;
use crate::dynamics::Plane;

/// Paths reach this many pixels beyond the screen, so that the screen's own edge is never stroked.
const MARGIN: f64 = 16.0;

/// Endless planes are drawn out to this many screen widths, which is as good as the horizon.
const HORIZON: f64 = 200.0;

/// The 3D grid fades out in this many overlaid discs.
const GRID_DISCS: usize = 5;

/// A bound on the lines each side of the grid's middle, whatever spacing is asked for.
const MOST_GRID_LINES: f64 = 200.0;

/// A plane whose normal has less than this across the screen is a front or back wall, which a cut does not meet.
const FACE_ON: f64 = 0.05;

/// A plane's free side, in view space.
fn free_side(view: &View, plane: &Plane) -> HalfSpace {
    HalfSpace { normal: view.rotation * plane.normal, offset: plane.height_of(view.target) * view.zoom }
}

/// Draws the planes, with shadows in 3D, and perhaps the grid.
pub fn draw(context: &Context, moment: &Moment, view: &View, grid: bool) {
    let is_shown = |plane: &&Plane| moment.colors.of(plane.id, moment.colors.palette.terrain).is_some();
    let planes: Vec<Plane> = moment.model.planes.iter().filter(is_shown).copied().collect();
    if view.has_perspective() {
        draw_room(context, moment, view, &planes, grid);
    } else {
        draw_cut(context, moment, view, &planes, grid);
    }
}

/// As `rem_euclid`, without the code of an exact remainder.
fn remainder(value: f64, step: f64) -> f64 {
    value - step * (value / step).floor()
}

fn stroke(context: &Context, style: &str, width: f64) {
    context.set_stroke_style_str(style);
    context.set_line_width(width);
    context.stroke();
}

fn draw_cut(context: &Context, moment: &Moment, view: &View, planes: &[Plane], grid: bool) {
    let palette = &moment.colors.palette;
    if grid {
        let (spacing, width) = (view.grid_step * view.zoom, view.ratio.round().max(1.0));
        let origin = view.project(view.locate(DVec3::ZERO));
        context.begin_path();
        for axis in 0..2 {
            let first = remainder(origin[axis], spacing);
            for line in 0..=(view.size[axis] / spacing).min(2.0 * MOST_GRID_LINES) as usize {
                let (mut corner, mut size) = (DVec2::ZERO, view.size);
                (corner[axis], size[axis]) = ((first + line as f64 * spacing - width / 2.0).round(), width);
                context.rect(corner.x, corner.y, size.x, size.y);
            }
        }
        context.set_fill_style_str(&palette.grid.css());
        context.fill();
    }
    let (low, high) = (-view.center - MARGIN, view.size - view.center + MARGIN);
    let screen = [low, DVec2::new(high.x, low.y), high, DVec2::new(low.x, high.y)].map(|corner| corner.extend(0.0));
    let mut free = screen.to_vec();
    for plane in planes {
        let side = free_side(view, plane);
        if side.normal.truncate().length() < FACE_ON {
            continue;
        }
        let mut solid = screen.to_vec();
        HalfSpace { normal: -side.normal, offset: -side.offset }.clip(&mut solid);
        side.clip(&mut free);
        context.begin_path();
        trace(context, solid.iter().map(|&corner| view.project(corner)));
        context.set_fill_style_str(&moment.colors.of(plane.id, palette.terrain).unwrap_or_default().css());
        context.fill();
    }
    context.begin_path();
    trace(context, free.iter().map(|&corner| view.project(corner)));
    stroke(context, &palette.terrain_edge.css(), 1.5 * view.ratio);
}

fn draw_room(context: &Context, moment: &Moment, view: &View, planes: &[Plane], grid: bool) {
    let palette = &moment.colors.palette;
    if planes.is_empty() && grid {
        let level = Plane { id: 0, point: DVec3::ZERO, normal: DVec3::Z, material: 0 };
        draw_grid(context, view, &level, &view.frustum(MARGIN), &palette.grid.css());
    }
    for plane in planes {
        let side = free_side(view, plane);
        let foot = -side.normal * side.offset;
        if view.sight(foot).dot(side.normal) >= 0.0 {
            continue;
        }
        // The others give a hundredth of a pixel, so that two planes in one place do not cut each other away.
        let others = planes.iter().filter(|other| other.id != plane.id).map(|other| free_side(view, other));
        let others = others.map(|other| HalfSpace { offset: other.offset + 0.01, ..other });
        let bounds: Vec<HalfSpace> = view.frustum(MARGIN).into_iter().chain(others).collect();
        let [u, v] = grid_axes(plane).map(|axis| view.rotation * axis * HORIZON * view.size.max_element());
        let mut face = vec![foot + u + v, foot - u + v, foot - u - v, foot + u - v];
        bounds.iter().for_each(|bound| bound.clip(&mut face));

        let usual = palette.terrain.mix(palette.sky, if plane.normal == DVec3::Z { 0.65 } else { 0.3 });
        let light = 1.0 + 0.15 * (brightness(side.normal.as_vec3()) - 1.05);
        context.begin_path();
        trace(context, face.iter().map(|&corner| view.project(corner)));
        context.set_fill_style_str(&moment.colors.of(plane.id, usual).unwrap_or_default().lit(light).css());
        context.fill();
        context.set_global_alpha(0.4);
        stroke(context, &palette.terrain_edge.css(), view.ratio);
        context.set_global_alpha(1.0);
        if grid {
            draw_grid(context, view, plane, &bounds, &palette.grid.css());
        }
        shadows::draw(context, moment, view, plane, &bounds);
    }
}

/// Two directions in a plane, one of them level.
fn grid_axes(plane: &Plane) -> [DVec3; 2] {
    let level = plane.normal.cross(DVec3::Z).normalize_or(DVec3::X);
    [level, plane.normal.cross(level)]
}

fn draw_grid(context: &Context, view: &View, plane: &Plane, bounds: &[HalfSpace], style: &str) {
    let [u, v] = grid_axes(plane);
    let middle = view.target - plane.normal * plane.height_of(view.target);
    let widest = (1.15 * view.size.max_element() / view.zoom).min(MOST_GRID_LINES * view.grid_step);
    context.set_global_alpha(1.3 / GRID_DISCS as f64);
    for disc in 0..GRID_DISCS {
        let radius = widest * (1.0 - 0.6 * disc as f64 / GRID_DISCS as f64);
        context.begin_path();
        for (across, along) in [(u, v), (v, u)] {
            let first = remainder(radius - middle.dot(across), view.grid_step) - radius;
            for line in 0..=(2.0 * radius / view.grid_step) as usize {
                let offset = first + line as f64 * view.grid_step;
                let reach = (radius * radius - offset * offset).max(0.0).sqrt();
                let ends = [-reach, reach].map(|end| view.locate(middle + across * offset + along * end));
                if let Some(ends) = bounds.iter().try_fold(ends, |ends, bound| bound.clip_segment(ends)) {
                    let [from, to] = ends.map(|end| view.project(end));
                    context.move_to(from.x, from.y);
                    context.line_to(to.x, to.y);
                }
            }
        }
        stroke(context, style, view.ratio);
    }
    context.set_global_alpha(1.0);
}

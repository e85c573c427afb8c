//! Surfaces. The side view shows a cut through each, as it does for planes. The 3D view shows them whole, but for the near
//! wall of a bowl, which would hide what is in it.

use glam::{DVec2, DVec3, Vec3A};

use super::canvas::Pen;
use super::color::{Color, Palette};
use super::flat;
use super::impostor::brightness;
use super::objects::RenderState;
use super::polygon::{direction, set};
use super::solids::Renderer;
use super::view::View;
use crate::geometry::{Sheet, Sweep};
use crate::model::{Id, sin_cos};

/// A cut has a band this many CSS pixels thick behind its line, which shows the side that is not free.
const BAND: f32 = 7.0;

/// A surface is cut if its own y, or for a revolved one its axis, is within this sine (3°) of how the cut needs it.
const SQUARE_ON: f32 = 0.05;

/// A revolved surface is drawn in this many sectors, with a line down every so many.
const SECTORS: (usize, usize) = (96, 8);

/// The most strips along a curve that are drawn, if it is extruded and if it is revolved. More would slow a frame.
const MOST_STRIPS: [usize; 2] = [8000, 200];

/// A line is drawn this many of its widths in front of its surface, which would hide half of it.
const LIFT: f32 = 3.0;

/// Two strips meet at a corner if their normals are further apart than this, in radians.
const CORNER: f64 = 0.2;

/// One copy of a surface's curve, in view space.
#[derive(Clone, Copy)]
struct Rib<'a> {
    sheet: &'a Sheet,
    view: &'a View,
    /// Its own x, and its offset along its own y.
    radial: DVec2,
    aside: f64,
}

impl<'a> Rib<'a> {
    /// How many strips go across a surface.
    fn count(sheet: &Sheet) -> usize {
        if sheet.sweep() == Sweep::Extrude { 1 } else { SECTORS.0 }
    }

    /// That at the start of one of those strips.
    fn of(sheet: &'a Sheet, view: &'a View, strip: usize) -> Self {
        if sheet.sweep() == Sweep::Extrude {
            return Self {
                sheet,
                view,
                radial: DVec2::X,
                aside: sheet.shown_half_width() * (2.0 * strip as f64 - 1.0),
            };
        }
        let (sin, cos) = sin_cos(std::f64::consts::TAU * (strip % SECTORS.0) as f64 / SECTORS.0 as f64);
        Self { sheet, view, radial: DVec2::new(cos, sin), aside: 0.0 }
    }

    /// Those that lie in the screen, if the view is from the side and the surface stands square to it.
    fn cut(sheet: &'a Sheet, view: &'a View) -> impl Iterator<Item = Self> + Clone {
        let away = [0, 1, 2].map(|axis| view.turn(&sheet.pose().rotation.col(axis)).z);
        let (radial, count) = match sheet.sweep() {
            _ if view.has_perspective() || away[2].abs() > SQUARE_ON => (DVec2::X, 0),
            Sweep::Extrude => (DVec2::X, usize::from(away[0].abs() <= SQUARE_ON)),
            Sweep::Revolve => (DVec2::new(away[1].into(), (-away[0]).into()).normalize(), 2),
        };
        [radial, -radial].into_iter().take(count).map(move |radial| Self { sheet, view, radial, aside: 0.0 })
    }

    fn point(&self, [at, _]: [DVec2; 2]) -> Vec3A {
        self.view.locate(&self.sheet.pose().to_world((self.radial * at.x).extend(at.y) + DVec3::Y * self.aside))
    }

    fn normal(&self, [_, normal]: [DVec2; 2]) -> Vec3A {
        self.view.turn(&(self.sheet.pose().rotation * (self.radial * normal.x).extend(normal.y)))
    }
}

/// The two ends of each strip along a surface's curve, each a point and a normal.
fn strips(sheet: &Sheet) -> impl Iterator<Item = [[DVec2; 2]; 2]> {
    let outline = sheet.outline();
    let stride = outline.len().div_ceil(MOST_STRIPS[usize::from(sheet.sweep() == Sweep::Revolve)]);
    (0..outline.len() - 1).step_by(stride).map(move |at| [outline[at], outline[(at + stride).min(outline.len() - 1)]])
}

/// The colour of a surface's edges.
fn edge_color(palette: &Palette, color: Color) -> Color {
    if color == palette.terrain { palette.terrain_edge } else { color.lit(0.6) }
}

/// Draws what lies behind everything else: each cut, and the pale shape of a revolved surface.
pub fn draw_cuts(pen: &mut Pen, state: &RenderState) {
    let (view, palette) = (pen.view, &state.colors.palette);
    pen.bounds = view.frustum.to_vec();
    for surface in &state.model.surfaces {
        let (sheet, Some(color)) = (&*surface.sheet, state.colors.of(surface.id, palette.terrain)) else { continue };
        let ribs = Rib::cut(sheet, view);
        if sheet.sweep() == Sweep::Revolve {
            pen.canvas.begin_path();
            if let [Some(one), Some(other)] = [ribs.clone().next(), ribs.clone().nth(1)] {
                strips(sheet).for_each(|[from, to]| {
                    pen.patch([one.point(from), one.point(to), other.point(to), other.point(from)])
                });
            }
            pen.canvas.fill(color.mix(palette.sky, 0.65));
        }
        for rib in ribs {
            pen.canvas.begin_path();
            let back = |end| rib.point(end) - rib.normal(end) * (BAND * view.ratio);
            strips(sheet).for_each(|[from, to]| pen.patch([rib.point(from), rib.point(to), back(to), back(from)]));
            pen.canvas.fill(color);
        }
    }
    // The lines go over all the bands, so that none is broken where a loop crosses itself.
    for surface in &state.model.surfaces {
        let Some(color) = state.colors.of(surface.id, palette.terrain) else { continue };
        for rib in Rib::cut(&surface.sheet, view) {
            pen.canvas.begin_path();
            let mut reached = None;
            for ends in strips(rib.sheet) {
                let Some([from, to]) = view.project_segment(ends.map(|end| rib.point(end)), &pen.bounds) else {
                    continue;
                };
                if reached.replace(to) != Some(from) {
                    pen.canvas.move_to(from);
                }
                pen.canvas.line_to(to);
            }
            pen.stroke(edge_color(palette, color), 1.5, 1.0);
        }
    }
}

impl Pen<'_> {
    /// Adds four corners to the path. All go round the same way, so that where two overlap they do not cancel.
    fn patch(&mut self, corners: [Vec3A; 4]) {
        set(&mut self.corners, &corners);
        if (corners[2] - corners[0]).cross(corners[3] - corners[1]).z < 0.0 {
            self.corners.reverse();
        }
        self.trace();
    }
}

/// A line on a surface, of a width in CSS pixels.
fn line(renderer: &mut Renderer, ends: [Vec3A; 2], width: f32, color: Color) {
    let [from, to] = ends.map(|end| end - renderer.view.sight(end) * (LIFT * width * renderer.view.ratio));
    renderer.line(from, to, width, color);
}

/// Rasterises the faces of one surface that is not cut.
fn draw_faces(renderer: &mut Renderer, sheet: &Sheet, color: Color, corners: &mut Vec<Vec3A>) {
    let view = &{ renderer.view };
    for across in 0..Rib::count(sheet) {
        let [one, other] = [across, across + 1].map(|strip| Rib::of(sheet, view, strip));
        for [from, to] in strips(sheet) {
            let quad = [one.point(from), one.point(to), other.point(to), other.point(from)];
            let normal = direction(one.normal(from) + other.normal(to));
            let is_front = view.faces_eye(quad[0].midpoint(quad[2]), normal);
            if is_front || sheet.sweep() == Sweep::Extrude {
                set(corners, &quad);
                view.project_polygon(corners, &view.frustum[..1]);
                let light = if is_front { brightness(normal) } else { 0.85 * brightness(-normal) };
                flat::polygon(&mut renderer.raster, corners, color.lit(light));
            }
        }
    }
}

/// Its edges and corners, and the lines down a revolved one that show its shape.
fn draw_edges(renderer: &mut Renderer, sheet: &Sheet, (edge, width): (Color, f32), faint: Color) {
    let (view, outline, is_round) = (&{ renderer.view }, sheet.outline(), sheet.sweep() == Sweep::Revolve);
    for strip in (0..Rib::count(sheet) + usize::from(!is_round)).step_by(if is_round { SECTORS.1 } else { 1 }) {
        let (rib, (color, width)) = (Rib::of(sheet, view, strip), if is_round { (faint, 1.0) } else { (edge, width) });
        strips(sheet).for_each(|ends| line(renderer, ends.map(|end| rib.point(end)), width, color));
    }
    let corners =
        outline.array_windows().filter(|[before, after]| before[1].distance(after[1]) > CORNER).map(|pair| &pair[1]);
    let ends = [outline.first(), outline.last()].into_iter().flatten().filter(|_| !sheet.is_closed());
    for &at in ends.chain(corners.take(MOST_STRIPS[1])) {
        for across in 0..Rib::count(sheet) {
            line(renderer, [across, across + 1].map(|strip| Rib::of(sheet, view, strip).point(at)), width, edge);
        }
    }
}

/// Rasterises each surface that is not cut, and the line of a cut one that is `selected`.
pub fn draw(state: &RenderState, renderer: &mut Renderer, selected: Id) {
    let (view, palette, mut corners) = (&{ renderer.view }, &state.colors.palette, Vec::new());
    for surface in &state.model.surfaces {
        let (sheet, Some(color)) = (&*surface.sheet, state.colors.of(surface.id, palette.terrain)) else { continue };
        let mut cut = Rib::cut(sheet, view).peekable();
        if cut.peek().is_none() {
            let edge =
                if surface.id == selected { (palette.selection, 2.5) } else { (edge_color(palette, color), 1.2) };
            draw_faces(renderer, sheet, color, &mut corners);
            draw_edges(renderer, sheet, edge, color.mix(edge.0, 0.35));
        }
        for rib in cut.filter(|_| surface.id == selected) {
            strips(sheet).for_each(|ends| line(renderer, ends.map(|end| rib.point(end)), 3.0, palette.selection));
        }
    }
}

/// If a surface is shown as a cut: how many pixels one is from the band of that, and the nearest world point of its line.
pub fn nearest_on_cut(sheet: &Sheet, view: &View, pixel: Vec3A) -> Option<(f32, DVec3)> {
    let lines = Rib::cut(sheet, view)
        .flat_map(|rib| strips(sheet).map(move |ends| ends.map(|end| view.project(rib.point(end)))));
    let places = lines.map(|[from, to]| {
        let (along, offset) = ((to - from).with_z(0.0), (pixel - from).with_z(0.0));
        let nearest = from.lerp(to, (offset.dot(along) / along.length_squared()).clamp(0.0, 1.0));
        (nearest.with_z(0.0).distance(pixel), nearest)
    });
    let (distance, nearest) =
        places.reduce(|best, next| if next.0 < best.0 || best.0.is_nan() { next } else { best })?;
    Some((distance - 0.5 * BAND * view.ratio, view.unproject(nearest)))
}

//! Each convex solid, shaded, outlined and marked so that its spin shows. Everything here is in view space.

use glam::{Affine3A, Mat3A, Vec3A};

use super::color::Color;
use super::flat;
use super::impostor::{Impostor, MARKING, Shading, brightness};
use super::polygon::{direction, set, set_parallelogram, spoke};
use super::raster::{Raster, Sprite};
use super::view::View;
use crate::geometry::{Cone, Convex};

/// How far an outline is drawn in front of its face, in line widths, so that the face does not hide half of it.
const OUTLINE_LIFT: f32 = 2.5;

/// How far a marking is in front of its face, in pixels: more than the rounding of a depth, and too little to see.
const MARKING_LIFT: f32 = 0.05;

/// The brightness of the cut wall of a shell that has no outline.
const CUT_WALL: f32 = 0.66;

/// A thin rod is drawn with at least this radius, in CSS pixels.
pub(super) const THINNEST_ROD: f32 = 2.5;

/// So many movers are projected before any is drawn, so that a wrong guess at what is hidden stalls no arithmetic.
pub const BATCH: usize = 32;

/// The colour of a line, and its width in pixels.
type Stroke = (Color, f32);

/// How one object looks.
pub struct Style {
    pub color: Color,
    /// Its edges, if they are drawn.
    pub outline: Option<Stroke>,
    /// Whether it has a marking.
    pub marked: bool,
}

impl Style {
    /// How many strips make a quarter of a circle look round. With n, a strip is r (π / 4n)² / 2 inside the circle, so
    /// n = 2 √r keeps that to a thirteenth of a pixel, and n = 0.9 √r to two fifths.
    pub(super) fn strips_in_a_quarter(&self, pixels: f32) -> usize {
        ((pixels.sqrt() * if self.outline.is_some() { 2.0 } else { 0.9 }) as usize).clamp(2, 32)
    }
}

/// Draws solids into a raster.
#[derive(Default)]
pub struct Renderer {
    pub view: View,
    pub raster: Raster,
    /// Room to draw something that is seen through. It takes no memory until then.
    pub veil: Raster,
    /// Room to project movers in, with their centres.
    pub sprites: [(Sprite, Vec3A); BATCH],
    /// The centres and the indices of those that are larger than sprites.
    pub waiting: Vec<(Vec3A, usize)>,
    corners: Vec<Vec3A>,
    /// Lines that wait until every face is drawn, so that they blend with what is really behind them.
    outlines: Vec<Impostor>,
}

impl Renderer {
    /// Starts a blank image of its view.
    pub fn begin(&mut self) {
        self.raster.begin(self.view.size);
    }

    /// Draws the outlines of every solid.
    pub fn finish_outlines(&mut self) {
        for outline in &self.outlines {
            outline.draw(&mut self.raster);
        }
        self.outlines.clear();
    }

    /// Whether all of a ball is off the screen, or behind what is drawn already.
    pub fn hides(&self, center: Vec3A, radius: f32) -> bool {
        let (front, back) = (center - Vec3A::Z * radius, center + Vec3A::Z * radius);
        if !self.view.is_ahead(front) {
            return !self.view.may_show(center, radius);
        }
        let (near, far) = (self.view.project(front), self.view.project(back));
        let reach = Vec3A::new(1.0, 1.0, 0.0) * (radius * self.view.magnification(front));
        self.raster.hides(near.min(far) - reach, near.max(far) + reach)
    }

    fn stroke(&self, from: Vec3A, to: Vec3A, (color, width): Stroke, lift: f32) -> Option<Impostor> {
        let [from, to] = self.view.project_segment([from, to], &self.view.frustum)?;
        let lift = Vec3A::Z * lift;
        Some(Impostor { ends: [from - lift, to - lift], radii: [width / 2.0; 2], color, shading: Shading::default() })
    }

    /// A line of a width in CSS pixels.
    pub fn line(&mut self, from: Vec3A, to: Vec3A, width: f32, color: Color) {
        if let Some(line) = self.stroke(from, to, (color, width * self.view.ratio), 0.0) {
            line.draw(&mut self.raster);
        }
    }

    pub(super) fn outline(&mut self, from: Vec3A, to: Vec3A, stroke: Option<Stroke>, lift: f32) {
        if let Some(line) = stroke.and_then(|stroke| self.stroke(from, to, stroke, OUTLINE_LIFT * stroke.1 + lift)) {
            self.outlines.push(line);
        }
    }

    /// A sphere with no marking.
    pub fn ball(&mut self, center: Vec3A, radius: f32, style: &Style) {
        self.capsule([center; 2], radius, style, None);
    }

    /// `marking` is its own axes, and whether the pattern alternates across its equator.
    fn capsule(&mut self, ends: [Vec3A; 2], radius: f32, style: &Style, marking: Option<(Mat3A, bool)>) {
        let Some(ends) = self.view.project_segment(ends, &self.view.frustum[..1]) else { return };
        let [one, other] = ends.map(|end| self.view.magnification_at_depth(end.z));
        let shading = Shading { bulge: 0.5 * (one + other), rim: style.outline, marking, is_hollow: false };
        Impostor { ends, radii: [radius * one, radius * other], color: style.color, shading }.draw(&mut self.raster);
    }

    /// A shell is cut open toward the eye, so that it looks hollow and shows what is inside. Its rim is the cut wall.
    fn shell(&mut self, radii: [f64; 2], frame: &Affine3A, style: &Style) {
        let Some(ends) = self.view.project_segment([frame.translation; 2], &self.view.frustum[..1]) else { return };
        let bulge = self.view.magnification_at_depth(ends[0].z);
        let [radius, inner_radius] = radii.map(|metres| self.view.length(metres) * bulge);
        let cut = style.outline.map_or(style.color.lit(CUT_WALL), |(color, _)| color);
        let (rim, marking) =
            (Some((cut, self.wall(radius, inner_radius))), style.marked.then_some((frame.matrix3, true)));
        let shading = Shading { bulge, rim, marking, is_hollow: true };
        Impostor { ends, radii: [radius; 2], color: style.color, shading }.draw(&mut self.raster);
    }

    /// One solid, whose own lengths are in metres.
    pub fn solid(&mut self, convex: &Convex, frame: &Affine3A, style: &Style) {
        let (axes, center) = (&frame.matrix3, frame.translation);
        let (radius, half_length) = match *convex {
            Convex::Sphere { radius } => (radius, 0.0),
            Convex::Capsule { radius, half_length } | Convex::Cylinder { radius, half_length } => (radius, half_length),
            Convex::Cuboid { half } => return self.cuboid((half * self.view.zoom).as_vec3a(), frame, style),
            Convex::Cone { radius, height } => return self.cone(Cone { radius, height }, frame, style),
            Convex::Ring { radius, inner_radius, half_length } => {
                return self.ring([radius, inner_radius, half_length], frame, style);
            }
            Convex::Shell { radius, inner_radius } => return self.shell([radius, inner_radius], frame, style),
            Convex::Rod { half_length } => {
                let radius = self.view.length(convex.skin()).max(THINNEST_ROD * self.view.ratio);
                let arm = axes.z_axis * (self.view.length(half_length) - radius).max(0.0);
                return self.capsule([center - arm, center + arm], radius, style, None);
            }
            Convex::Hull(ref hull) => {
                for face in hull.faces() {
                    self.corners.clear();
                    for &index in face.vertices {
                        let corner = hull.vertices()[index as usize] * self.view.zoom;
                        self.corners.push(frame.transform_point3a(corner.as_vec3a()));
                    }
                    self.face(*axes * face.normal.as_vec3a(), style);
                }
                return;
            }
            Convex::Mesh(ref mesh) => return self.mesh(mesh, frame, style),
            Convex::HalfSpace => return,
        };
        let (radius, arm) = (self.view.length(radius), axes.z_axis * self.view.length(half_length));
        let ends = [center - arm, center + arm];
        if matches!(convex, Convex::Cylinder { .. }) {
            self.cylinder(ends, radius, axes, style);
        } else {
            let marking = style.marked.then_some((*axes, matches!(convex, Convex::Sphere { .. })));
            self.capsule(ends, radius, style, marking);
        }
    }

    /// Fills the polygon in `corners`, and uses them up.
    fn fill(&mut self, color: Color) {
        self.view.project_polygon(&mut self.corners, &self.view.frustum[..1]);
        flat::polygon(&mut self.raster, &self.corners, color);
    }

    /// The flat face in `corners`, with its first corner marked.
    fn face(&mut self, normal: Vec3A, style: &Style) {
        let [first, second, .., last] = self.corners[..] else { return };
        if !self.view.faces_eye(first, normal) {
            return;
        }
        if style.outline.is_some() {
            let mut from = last;
            for index in 0..self.corners.len() {
                self.outline(from, self.corners[index], style.outline, 0.0);
                from = self.corners[index];
            }
        }
        let light = brightness(normal);
        self.fill(style.color.lit(light));
        if style.marked && style.outline.is_some() {
            let reach = 0.4 * first.distance(second).min(first.distance(last));
            let tip = first - self.view.sight(first) * MARKING_LIFT;
            let (one, other) = (tip + direction(second - first) * reach, tip + direction(last - first) * reach);
            let color = style.color.mix(Color::WHITE, MARKING).lit(light);
            set(&mut self.corners, &[tip, one, other]);
            self.fill(color);
            // This only smooths the marking's edge, so it stops short of the face's outline.
            let short = direction(other - one) * reach.min(2.0);
            self.outline(one + short, other - short, Some((color, 1.0)), -1.0);
        }
    }

    fn cuboid(&mut self, half: Vec3A, frame: &Affine3A, style: &Style) {
        let Mat3A { x_axis, y_axis, z_axis } = frame.matrix3;
        let (axes, arms) = ([x_axis, y_axis, z_axis], [x_axis * half.x, y_axis * half.y, z_axis * half.z]);
        for axis in 0..3 {
            // Of two opposite faces, only the nearer can be seen.
            let side = -self.view.sight(frame.translation).dot(axes[axis]).signum();
            let middle = frame.translation + arms[axis] * side;
            set_parallelogram(&mut self.corners, middle, arms[(axis + 1) % 3], arms[(axis + 2) % 3]);
            self.face(axes[axis] * side, style);
        }
    }

    /// In strips narrow enough to look round.
    fn cylinder(&mut self, [low, high]: [Vec3A; 2], radius: f32, axes: &Mat3A, style: &Style) {
        let center = low.midpoint(high);
        let pixels = radius * self.view.magnification(center).abs();
        let per_quarter = style.strips_in_a_quarter(pixels);
        // Only the nearer cap can be seen.
        let is_upright = self.view.faces_eye(center, axes.z_axis);
        let (top, bottom, up) = if is_upright { (high, low, axes.z_axis) } else { (low, high, -axes.z_axis) };
        let shows_cap = self.view.faces_eye(top, up);
        let mut from = axes.x_axis * radius;
        for strip in 0..4 * per_quarter {
            let to = spoke(axes.x_axis, axes.y_axis, strip + 1, 4 * per_quarter) * radius;
            let is_marked = style.marked && (strip / per_quarter).is_multiple_of(2);
            let color = style.color.mix(Color::WHITE, if is_marked { MARKING } else { 0.0 });
            let starts_marking = style.marked && style.outline.is_some() && strip.is_multiple_of(per_quarter);
            let normal = direction(from + to);
            let shows_strip = self.view.faces_eye(center + from, normal);
            if shows_strip {
                let corners = [top + from, bottom + from, bottom + to, top + to];
                self.strip(&corners, normal, color, starts_marking);
                self.outline(bottom + from, bottom + to, style.outline, 0.0);
            }
            if shows_cap {
                self.strip(&[top, top + from, top + to], up, color, starts_marking);
            }
            if shows_strip || shows_cap {
                self.outline(top + from, top + to, style.outline, 0.0);
            }
            from = to;
        }
        if let Some((_, width)) = style.outline {
            // One line width in from its edge, a round surface has already come √(2 r w) nearer.
            let lift = (2.0 * pixels * width).sqrt();
            let arm = direction(up.cross(self.view.sight(center))) * radius;
            self.outline(low + arm, high + arm, style.outline, lift);
            self.outline(low - arm, high - arm, style.outline, lift);
        }
    }

    /// A piece of something round, whose first edge may be smoothed.
    pub(super) fn strip(&mut self, corners: &[Vec3A], normal: Vec3A, color: Color, is_smoothed: bool) {
        let color = color.lit(brightness(normal));
        self.outline(corners[0], corners[1], is_smoothed.then_some((color, 1.0)), 0.0);
        set(&mut self.corners, corners);
        self.fill(color);
    }
}

#[cfg(test)]
mod tests {
    use std::f32::consts::PI;

    use glam::DVec3;

    use super::*;
    use crate::draw::raster::BLANK;

    const PLAIN: Style = Style { color: Color::WHITE, outline: None, marked: false };

    /// A parallel view of 100 by 100 pixels, at one pixel a metre, with the origin in its middle.
    fn renderer() -> Renderer {
        let view = View::new(&[0., 0., 0., 1., 0., 0., 0., 0., 1., 1., 0., 50., 50., 100., 100., 1., 1.]);
        let mut renderer = Renderer { view, ..Default::default() };
        renderer.begin();
        renderer
    }

    /// The pixels covered, each counted by its opacity.
    fn area(renderer: &Renderer) -> f32 {
        renderer.raster.pixels.iter().map(|pixel| (pixel.0 >> 24) as f32 / 255.0).sum()
    }

    #[test]
    fn a_ball_covers_pi_r_squared_and_bulges_as_a_sphere() {
        let mut renderer = renderer();
        renderer.ball(Vec3A::new(0.5, 0.5, 0.0), 25.0, &PLAIN);
        // An edge blurred over one pixel adds π / 12.
        assert!((area(&renderer) - PI * 625.0).abs() < 2.0, "{}", area(&renderer));
        // 15² + 20² = 25²
        assert_eq!([50, 65, 80].map(|x| renderer.raster.depth(x, 50)), [-25.0, -20.0, BLANK]);
    }

    #[test]
    fn a_box_covers_its_front_face_and_hides_a_ball_behind_it() {
        let mut renderer = renderer();
        renderer.solid(&Convex::Cuboid { half: DVec3::new(20.0, 10.0, 5.0) }, &Affine3A::IDENTITY, &PLAIN);
        let alone = renderer.raster.pixels.clone();
        assert_eq!((area(&renderer), renderer.raster.depth(50, 50)), (40.0 * 20.0, -5.0));
        renderer.ball(Vec3A::Z * 10.0, 8.0, &PLAIN);
        assert!(renderer.raster.pixels == alone);
    }
}

//! Each convex solid, shaded, outlined and marked so that its spin shows. Everything here is in view space.

use glam::{DMat3, DVec2, DVec3};

use super::color::Color;
use super::polygon::circle;
use super::raster::{Ball, MARKING, Raster, brightness};
use super::view::View;
use crate::geometry::{Convex, Pose};

/// How far an outline is drawn in front of its face, in line widths, so that the face does not hide half of it.
const OUTLINE_LIFT: f64 = 2.5;

/// How far a marking is in front of its face, in pixels.
const MARKING_LIFT: f64 = 0.05;

/// How one object looks.
#[derive(Clone, Copy)]
pub struct Finish {
    pub color: Color,
    /// The colour and the width in pixels of its edges, if they are drawn.
    pub outline: Option<(Color, f64)>,
    /// Whether it has a marking.
    pub marked: bool,
}

/// A line that waits until every face is drawn, so that it blends with what is really behind it.
struct Outline {
    ends: [DVec3; 2],
    width: f64,
    color: Color,
}

/// Draws solids into a raster.
#[derive(Default)]
pub struct Brush {
    pub view: View,
    pub raster: Raster,
    corners: Vec<DVec3>,
    outlines: Vec<Outline>,
}

impl Brush {
    /// Starts a blank image.
    pub fn begin(&mut self, view: View) {
        self.view = view;
        self.outlines.clear();
        self.raster.begin(view.size.x as usize, view.size.y as usize);
    }

    /// Draws the outlines of every solid so far.
    pub fn finish_outlines(&mut self) {
        for Outline { ends, width, color } in self.outlines.drain(..) {
            self.raster.line(ends, width, color);
        }
    }

    /// Whether what is drawn already hides all of a ball.
    pub fn hides(&self, center: DVec3, radius: f64) -> bool {
        let front = center - DVec3::Z * radius;
        let (near, far) = (self.view.project(front), self.view.project(center + DVec3::Z * radius));
        let reach = radius * self.view.magnification(front) + 0.5 * (near - far).truncate().abs().max_element();
        self.view.near().height_of(front) > 0.0 && self.raster.hides(near.midpoint(far).with_z(near.z), reach)
    }

    /// The screen ends of the part of a segment that is in front of the eye.
    fn on_screen(&self, ends: [DVec3; 2]) -> Option<[DVec3; 2]> {
        Some(self.view.near().clip_segment(ends)?.map(|end| self.view.project(end)))
    }

    /// A line of a width in CSS pixels.
    pub fn line(&mut self, ends: [DVec3; 2], width: f64, color: Color) {
        if let Some(ends) = self.on_screen(ends) {
            self.raster.line(ends, width * self.view.ratio, color);
        }
    }

    /// A sphere. `marking` is its own axes, and whether the pattern alternates across its equator.
    pub fn ball(&mut self, center: DVec3, radius: f64, finish: Finish, marking: Option<(DMat3, bool)>) {
        if self.view.near().height_of(center) < 0.0 {
            return;
        }
        let magnification = self.view.magnification(center);
        self.raster.ball(&Ball {
            center: self.view.project(center),
            radius: radius * magnification,
            bulge: radius * magnification * magnification,
            color: finish.color,
            rim: finish.outline.map_or((finish.color.lit(0.7), 0.0), |(color, width)| (color, width as f32)),
            marking: marking.filter(|_| finish.marked).map(|(axes, checked)| (axes.transpose().as_mat3(), checked)),
        });
    }

    /// One solid, whose own lengths are in metres.
    pub fn solid(&mut self, convex: &Convex, pose: &Pose, finish: Finish) {
        let zoom = self.view.zoom;
        match *convex {
            Convex::Sphere { radius } => self.ball(pose.position, radius * zoom, finish, Some((pose.rotation, true))),
            Convex::Cuboid { half } => self.cuboid(half * zoom, pose, finish),
            Convex::Cylinder { radius, half_length } => {
                self.tube(radius * zoom, half_length * zoom, true, pose, finish)
            }
            Convex::Capsule { radius, half_length } => {
                // A ball's outline lies inside it and a tube's straddles its edge, so the tube is that much thinner.
                let inset = finish.outline.map_or(0.0, |(_, width)| width / 2.0);
                self.tube((radius * zoom - inset).max(0.0), half_length * zoom, false, pose, finish);
                for end in [-half_length, half_length] {
                    // Set back along the line of sight, the half that is inside the tube does not show through it.
                    let center = pose.to_world(DVec3::Z * end * zoom);
                    let center = center + self.view.sight(center) * 2.0 * inset;
                    self.ball(center, radius * zoom, finish, Some((pose.rotation, false)));
                }
            }
            Convex::Hull(ref hull) => {
                for face in hull.faces() {
                    let corner = |&index: &u32| pose.to_world(hull.vertices()[index as usize] * zoom);
                    self.corners.clear();
                    self.corners.extend(face.vertices.iter().map(corner));
                    self.face(pose.rotation * face.normal, finish);
                }
            }
            Convex::HalfSpace => {}
        }
    }

    fn faces_eye(&self, point: DVec3, normal: DVec3) -> bool {
        // A face seen exactly edge-on must not flicker with rounding.
        self.view.sight(point).dot(normal) < -1e-9
    }

    fn outline(&mut self, ends: [DVec3; 2], outline: Option<(Color, f64)>, lift: f64) {
        if let (Some((color, width)), Some(ends)) = (outline, self.on_screen(ends)) {
            self.outlines.push(Outline {
                ends: ends.map(|end| end - DVec3::Z * (OUTLINE_LIFT * width + lift)),
                width,
                color,
            });
        }
    }

    /// Fills the polygon in `corners`, and uses them up.
    fn fill(&mut self, color: Color, lift: f64) {
        self.view.near().clip(&mut self.corners);
        for corner in &mut self.corners {
            *corner = self.view.project(*corner) - DVec3::Z * lift;
        }
        self.raster.polygon(&self.corners, color);
        self.corners.clear();
    }

    fn fill_with(&mut self, corners: &[DVec3], color: Color, lift: f64) {
        self.corners.clear();
        self.corners.extend_from_slice(corners);
        self.fill(color, lift);
    }

    /// The flat face in `corners`, with its first corner marked.
    fn face(&mut self, normal: DVec3, finish: Finish) {
        let [first, second, .., last] = self.corners[..] else { return };
        if !self.faces_eye(first, normal) {
            return;
        }
        let light = brightness(normal.as_vec3());
        if finish.outline.is_none() {
            return self.fill(finish.color.lit(light), 0.0);
        }
        for index in 0..self.corners.len() {
            self.outline([self.corners[index], self.corners[(index + 1) % self.corners.len()]], finish.outline, 0.0);
        }
        self.fill(finish.color.lit(light), 0.0);
        if finish.marked {
            let reach = 0.4 * first.distance(second).min(first.distance(last));
            let [one, other] = [second, last].map(|toward| first.move_towards(toward, reach));
            let color = finish.color.mix(Color::WHITE, MARKING).lit(light);
            self.fill_with(&[first, one, other], color, MARKING_LIFT);
            // This only smooths the marking's edge, so it stops short of the face's outline.
            let ends = [one.move_towards(other, 2.0), other.move_towards(one, 2.0)];
            self.outline(ends, Some((color, 1.0)), -1.0);
        }
    }

    fn cuboid(&mut self, half: DVec3, pose: &Pose, finish: Finish) {
        let arms = [0, 1, 2].map(|axis| pose.rotation.col(axis) * half[axis]);
        for axis in 0..3 {
            let (u, v) = (arms[(axis + 1) % 3], arms[(axis + 2) % 3]);
            for side in [-1.0, 1.0] {
                let (middle, normal) = (pose.position + arms[axis] * side, pose.rotation.col(axis) * side);
                if self.faces_eye(middle, normal) {
                    self.corners.clear();
                    self.corners.extend([middle + u + v, middle - u + v, middle - u - v, middle + u - v]);
                    self.face(normal, finish);
                }
            }
        }
    }

    /// A cylinder, or without `caps` the middle of a capsule, in strips narrow enough to look round.
    fn tube(&mut self, radius: f64, half_length: f64, caps: bool, pose: &Pose, finish: Finish) {
        let pixels = radius * self.view.magnification(pose.position).abs();
        let per_quarter = ((pixels.sqrt() * if finish.outline.is_some() { 2.0 } else { 0.9 }) as usize).clamp(2, 32);
        let axis = pose.rotation.z_axis;
        let ends = [-1.0, 1.0].map(|side| (pose.position + axis * side * half_length, axis * side));
        let caps_shown = ends.map(|(center, normal)| caps && self.faces_eye(center, normal));
        let arm = |spoke: DVec2| pose.rotation * spoke.extend(0.0) * radius;
        let spokes = circle(4 * per_quarter).skip(1).chain([DVec2::X]).map(arm);
        let [(low, _), (high, _)] = ends;
        let mut from = arm(DVec2::X);
        for (strip, to) in spokes.enumerate() {
            let normal = (from + to).normalize_or_zero();
            let shown = self.faces_eye(pose.position + from, normal);
            let marked = finish.marked && (strip / per_quarter).is_multiple_of(2);
            let color = if marked { finish.color.mix(Color::WHITE, MARKING) } else { finish.color };
            let starts_marking = finish.marked && finish.outline.is_some() && strip.is_multiple_of(per_quarter);
            if shown {
                let color = color.lit(brightness(normal.as_vec3()));
                self.fill_with(&[low + from, low + to, high + to, high + from], color, 0.0);
                self.outline([low + from, high + from], starts_marking.then_some((color, 1.0)), 0.0);
            }
            for ((center, normal), cap_shown) in ends.into_iter().zip(caps_shown) {
                if cap_shown {
                    let color = color.lit(brightness(normal.as_vec3()));
                    self.fill_with(&[center, center + from, center + to], color, 0.0);
                    self.outline([center, center + from], starts_marking.then_some((color, 1.0)), 0.0);
                }
                if cap_shown || (caps && shown) {
                    self.outline([center + from, center + to], finish.outline, 0.0);
                }
            }
            from = to;
        }
        if let (Some(side), Some((_, width))) =
            (axis.cross(self.view.sight(pose.position)).try_normalize(), finish.outline)
        {
            // One line width in from its edge, a round surface has already come √(2 r w) nearer.
            let lift = (2.0 * pixels * width).sqrt();
            for arm in [side * radius, -side * radius] {
                self.outline([low + arm, high + arm], finish.outline, lift);
            }
        }
    }
}

//! What is under a pointer. It casts the rays of `World::raycast`, at things as they are drawn: between two steps, and
//! thickened where they would be too thin to see.

use glam::{DMat3, DVec3, Vec3A};

use super::objects::RenderState;
use super::solids::{Renderer, THINNEST_ROD};
use super::surfaces;
use crate::extremes::Extremes;
use crate::geometry::{Convex, Pose, Ray, Sheet, Sweep};
use crate::model::Id;

/// A thing is small, and may be missed by the slop, if its radius is under this many times that.
const SMALL: f32 = 1.5;

/// The frame that joins loose balls is picked within this many CSS pixels.
const FRAME_RADIUS: f32 = 2.0;

/// The most hidden faces of one surface that are looked through.
const MOST_HIDDEN: usize = 64;

/// The line of sight through one pixel.
pub struct Picker<'a> {
    state: &'a RenderState<'a>,
    renderer: &'a Renderer,
    pixel: Vec3A,
    /// Depths are metres along this ray, which starts beside the camera's target. They may be negative.
    sight: Ray,
    /// The least depth that is drawn.
    nearest: f64,
}

impl<'a> Picker<'a> {
    pub fn new(state: &'a RenderState<'a>, renderer: &'a Renderer, pixel: Vec3A) -> Self {
        let (sight, nearest) = renderer.view.line_of_sight(pixel);
        Self { state, renderer, pixel, sight, nearest }
    }

    /// A length in view space, in metres.
    fn metres(&self, length: f32) -> f64 {
        f64::from(length) / self.renderer.view.zoom
    }

    fn depth_of(&self, point: DVec3) -> f64 {
        (point - self.sight.origin).dot(self.sight.direction)
    }

    fn ray_from(&self, depth: f64) -> Ray {
        Ray { origin: self.sight.at(depth), ..self.sight }
    }

    /// The depth at which a solid is seen. One that the eye is in is not. A shell is drawn cut open.
    fn depth_on(&self, convex: &Convex, pose: &Pose) -> Option<f64> {
        let (convex, back, is_open) = match *convex {
            Convex::Shell { radius, .. } => (&Convex::Sphere { radius }, 0.0, true),
            _ => (convex, 2.0 * convex.bounding_radius(), false),
        };
        let start = (self.depth_of(pose.position) - back).larger(self.nearest);
        let strike = convex.cast_ray(pose, &self.ray_from(start), f64::INFINITY, !is_open)?;
        (strike.distance > 0.0).then_some(start + strike.distance)
    }

    /// The solid that is drawn for one.
    fn as_drawn(&self, convex: &Convex, least: f64) -> Convex {
        let view = &self.renderer.view;
        match *convex {
            _ if convex.bounding_radius() < least => Convex::Sphere { radius: least },
            Convex::Rod { half_length } => {
                Convex::Capsule { radius: convex.skin().larger(self.metres(THINNEST_ROD * view.ratio)), half_length }
            }
            Convex::Ring { radius, inner_radius, half_length } => {
                let wall = self.metres(self.renderer.wall(view.length(radius), view.length(inner_radius)));
                Convex::Ring { radius, inner_radius: radius - wall, half_length }
            }
            _ => convex.clone(),
        }
    }

    fn depth_on_mover(&self, index: usize, least: f64) -> Option<f64> {
        let (center, is_loose, mut best) = (self.state.position(index), self.state.is_loose(index), f64::INFINITY);
        let mut consider =
            |convex: &Convex, pose: &Pose| best = self.depth_on(convex, pose).map_or(best, |at| at.smaller(best));
        self.state.each_solid(index, |convex, pose| {
            consider(&self.as_drawn(convex, least), pose);
            if let Some(axis) = (pose.position - center).try_normalize().filter(|_| is_loose) {
                let ((x, y), radius) =
                    (axis.any_orthonormal_pair(), self.metres(FRAME_RADIUS * self.renderer.view.ratio));
                let arm = Pose { position: center.midpoint(pose.position), rotation: DMat3::from_cols(x, y, axis) };
                consider(&Convex::Capsule { radius, half_length: 0.5 * center.distance(pose.position) }, &arm);
            }
        });
        best.is_finite().then_some(best)
    }

    /// The mover that the pixel shows and the world point there; or else the nearest small one within `slop` pixels.
    ///
    /// What can move is picked through a sensor. What cannot is picked only where it is in front.
    pub fn mover(&self, slop: f32) -> Option<(Id, DVec3)> {
        let model = self.state.model;
        let solid = self.nearest_mover(slop, false);
        let is_fixed = |id: Id| model.movers.index_of(id).is_some_and(|index| model.movers.fixed[index]);
        if model.filters.sensors() == 0 || solid.is_some_and(|(id, _)| !is_fixed(id)) {
            return solid;
        }
        let both = self.nearest_mover(slop, true).into_iter().chain(solid);
        both.min_by(|one, other| self.depth_of(one.1).total_cmp(&self.depth_of(other.1)))
    }

    /// Among the sensors, or among all the others.
    fn nearest_mover(&self, slop: f32, of_sensors: bool) -> Option<(Id, DVec3)> {
        let (state, view, movers) = (self.state, &self.renderer.view, &self.state.model.movers);
        let least = self.metres(state.least_radius(view));
        let (mut found, mut depth, mut least_gap) = (None, f64::INFINITY, slop);
        for (index, &id) in
            movers.id.iter().enumerate().filter(|(_, id)| state.model.filters.is_sensor(**id) == of_sensors)
        {
            let (position, reach) = (state.position(index), movers.radius[index] + 2.0 * least);
            let is_in_line = position.distance_squared(self.sight.at(self.depth_of(position))) <= reach * reach;
            let seen = (is_in_line && state.shows(id)).then(|| self.depth_on_mover(index, least)).flatten();
            if let Some(seen) = seen.filter(|&seen| seen < depth) {
                (found, depth) = (Some((id, self.sight.at(seen))), seen);
            } else if depth == f64::INFINITY {
                let center = view.locate(&position);
                let radius = view.length(movers.radius[index]) * view.magnification(center);
                let gap = view.project(center).with_z(0.0).distance(self.pixel) - radius;
                if gap < least_gap && radius < SMALL * slop && view.is_ahead(center) && state.shows(id) {
                    (found, least_gap) = (Some((id, position)), gap);
                }
            }
        }
        found
    }

    /// The depth at which a surface is seen: within the strip that is shown, or on the free side of a revolved one.
    fn depth_on_sheet(&self, sheet: &Sheet) -> Option<f64> {
        let (low, high) = sheet.extent();
        let mut depth = (self.depth_of(low.midpoint(high)) - low.distance(high)).larger(self.nearest);
        for _ in 0..MOST_HIDDEN {
            let strike = sheet.crossing(&self.ray_from(depth), f64::INFINITY)?;
            depth += strike.distance;
            if match sheet.sweep() {
                Sweep::Extrude => sheet.pose().to_local(strike.point).y.abs() <= sheet.shown_half_width(),
                Sweep::Revolve => strike.normal.dot(self.sight.direction) < 0.0,
            } {
                return Some(depth);
            }
        }
        None
    }

    /// The surface that the pixel shows, or else whose cut is within `slop` pixels of it, and the world point there.
    pub fn surface(&self, slop: f32) -> Option<(Id, DVec3)> {
        let (mut found, mut depth, mut least_gap) = (None, f64::INFINITY, slop);
        for surface in self.state.model.surfaces.iter().filter(|surface| self.state.shows(surface.id)) {
            match surfaces::nearest_on_cut(&surface.sheet, &self.renderer.view, self.pixel) {
                Some((gap, point)) if gap < least_gap && depth == f64::INFINITY => {
                    (found, least_gap) = (Some((surface.id, point)), gap);
                }
                Some(_) => {}
                None => {
                    if let Some(seen) = self.depth_on_sheet(&surface.sheet).filter(|&seen| seen < depth) {
                        (found, depth) = (Some((surface.id, self.sight.at(seen))), seen);
                    }
                }
            }
        }
        found
    }
}

//! Shadows fall straight down, so that each one shows where its object is over the floor.

use glam::{Affine3A, DVec3, Vec3A};

use super::canvas::Pen;
use super::flat;
use super::objects::{RenderState, is_crowd};
use super::polygon::{HalfSpace, direction};
use super::solids::Renderer;
use super::view::View;
use crate::geometry::{Convex, Pose};
use crate::model::Plane;

/// A plane takes shadows when the z of its normal is at least this (a slope of 73°). On a wall they would be streaks.
const LEAST_RISE: f64 = 0.3;

/// How far a shadow's polygon may be inside its true outline, in pixels. Less takes more corners.
const FLATNESS: f32 = 0.15;

/// How often each half of an outline may be split in two, which bounds the corners of a large round one.
const MOST_SPLITS: u32 = 6;

/// With more movers than this, shadows would cost as much as the movers and read as noise.
const MOST_SHADOWS: usize = 12_000;

/// Scenery casts none, since a beam's shadow would hide those of everything that hangs from it.
fn casts_shadow(state: &RenderState, index: usize) -> bool {
    let id = state.model.movers.id[index];
    !state.model.movers.fixed[index] && state.shows(id) && !state.model.filters.is_sensor(id)
}

/// A plane that takes shadows, in view space.
struct Floor {
    side: HalfSpace,
    up: Vec3A,
}

impl Floor {
    fn new(view: &View, plane: &Plane) -> Self {
        Self { side: view.free_side(plane), up: view.turn(&DVec3::Z) }
    }

    /// Its point that is straight below a point: going down by t takes t (n · up) off the height.
    fn below(&self, point: Vec3A) -> Vec3A {
        point - self.up * (self.side.height_of(point) / self.side.normal.dot(self.up))
    }
}

/// The shadow of one solid.
struct Shadow<'a> {
    convex: &'a Convex,
    frame: Affine3A,
    floor: &'a Floor,
    zoom: f64,
    /// Pixels by which it is widened, so that a thin one can be seen.
    spread: f32,
}

impl Shadow<'_> {
    /// Its farthest point along a level unit vector.
    fn support(&self, outward: Vec3A) -> Vec3A {
        let local = self.convex.support((self.frame.matrix3.transpose() * outward).as_dvec3()) * self.zoom;
        self.floor.below(self.frame.transform_point3a(local.as_vec3a()) + outward * self.spread)
    }

    /// Adds the corners after `from`, up to `to`. The point farthest outside that chord is one of them (quickhull).
    fn outline(&self, from: Vec3A, to: Vec3A, splits: u32, corners: &mut Vec<Vec3A>) {
        let outward = direction((to - from).cross(self.floor.up));
        let corner = self.support(outward);
        if splits > 0 && (corner - from).dot(outward) > FLATNESS {
            self.outline(from, corner, splits - 1, corners);
            self.outline(corner, to, splits - 1, corners);
        } else {
            corners.push(to);
        }
    }

    /// Adds all its corners, starting from a level unit vector.
    fn whole_outline(&self, east: Vec3A, corners: &mut Vec<Vec3A>) {
        let (one, other) = (self.support(east), self.support(-east));
        self.outline(one, other, MOST_SPLITS, corners);
        self.outline(other, one, MOST_SPLITS, corners);
    }
}

/// A disc through which light falls, if a solid is a ring that lets any through. A tilt θ narrows its hole by l tan θ.
fn hole_in(convex: &Convex, pose: &Pose) -> Option<Convex> {
    let Convex::Ring { inner_radius, half_length, .. } = *convex else { return None };
    let axis = pose.rotation.z_axis;
    let radius = inner_radius - half_length * axis.truncate().length() / axis.z.abs();
    (radius > 0.0).then_some(Convex::Cylinder { radius, half_length: 0.0 })
}

/// Every mover's shadow on one plane, as one path so that overlaps are no darker. A crowd has [`spot`] instead.
pub fn draw(pen: &mut Pen, state: &RenderState, plane: &Plane) {
    if is_crowd(state.model) || plane.normal.z < LEAST_RISE {
        return;
    }
    let view = pen.view;
    let (floor, east) = (&Floor::new(view, plane), view.turn(&DVec3::X));
    pen.canvas.begin_path();
    let mut cast = |convex: &Convex, pose: &Pose| {
        let spread = match *convex {
            Convex::Sphere { radius } | Convex::Capsule { radius, .. } | Convex::Cylinder { radius, .. } => {
                (state.least_radius(view) - view.length(radius)).max(0.0)
            }
            Convex::Rod { .. } => view.ratio,
            _ => 0.0,
        };
        let shadow = Shadow { convex, frame: view.place(pose), floor, zoom: view.zoom, spread };
        shadow.whole_outline(east, &mut pen.corners);
        pen.trace();
        if let Some(hole) = &hole_in(convex, pose) {
            // An outline that goes the other way round takes its area out of the path.
            Shadow { convex: hole, spread: -view.ratio, ..shadow }.whole_outline(east, &mut pen.corners);
            pen.corners.reverse();
            pen.trace();
        }
    };
    for index in 0..state.model.movers.len() {
        if casts_shadow(state, index) {
            state.each_solid(index, &mut cast);
        }
    }
    pen.canvas.fill(state.colors.palette.shadow);
}

/// A crowd's shadows: an ellipse for each free mover on the first floor, wherever the movers leave it bare.
pub fn spot(state: &RenderState, Renderer { view, raster, .. }: &mut Renderer) {
    let movers = &state.model.movers;
    let Some(plane) = state.model.planes.iter().find(|plane| plane.normal.z >= LEAST_RISE) else { return };
    if !is_crowd(state.model) || !view.has_perspective() || movers.len() > MOST_SHADOWS {
        return;
    }
    let floor = Floor::new(view, plane);
    for index in 0..movers.len() {
        let center = floor.below(view.locate(&state.position(index)));
        let squash = -direction(view.sight(center)).dot(floor.side.normal);
        if squash > 0.0 && view.is_ahead(center) && casts_shadow(state, index) {
            let size = movers.rigid[index]
                .as_ref()
                .map_or(movers.radius[index], |rigid| 0.5 * (rigid.shape.radius + rigid.shape.thickness));
            let radii = Vec3A::new(1.0, squash, 0.0) * (view.length(size) * view.magnification(center));
            flat::spot(raster, view.project(center), radii.max(Vec3A::splat(0.5)), state.colors.palette.shadow);
        }
    }
}

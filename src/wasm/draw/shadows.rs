//! Shadows fall straight down, so that each one shows where its object is over the floor.

use glam::{DVec2, DVec3};
use web_sys::CanvasRenderingContext2d as Context;

use super::objects::Moment;
use super::polygon::{HalfSpace, circle, trace, wrap};
use super::solids::Brush;
use super::view::View;
use crate::dynamics::Plane;
use crate::geometry::{Convex, Pose};

/// A plane takes shadows when its normal rises at least this much.
const LEAST_RISE: f64 = 0.3;

/// Corners of the polygon that stands for a circle.
const CIRCLE_CORNERS: usize = 24;

/// With more movers than this, shadows would cost as much as the movers and read as noise.
const MOST_SHADOWS: usize = 12_000;

/// Scenery casts none, since a beam's shadow would hide those of everything that hangs from it.
fn casts_shadow(moment: &Moment, index: usize) -> bool {
    !moment.model.movers.fixed[index] && moment.color(index).is_some()
}

/// The point of a plane that is straight below a point.
fn below(plane: &Plane, point: DVec3) -> DVec3 {
    point - DVec3::Z * (plane.height_of(point) / plane.normal.z)
}

/// World points whose outline, seen from above, is the solid's. Nothing is smaller than `least` metres.
fn silhouette(convex: &Convex, pose: &Pose, least: f64, points: &mut Vec<DVec3>) {
    let spokes = |radius: f64| circle(CIRCLE_CORNERS).map(move |spoke| spoke.extend(0.0) * radius.max(least));
    match *convex {
        Convex::Sphere { radius } => points.extend(spokes(radius).map(|spoke| pose.position + spoke)),
        Convex::Capsule { radius, half_length } | Convex::Cylinder { radius, half_length } => {
            let has_rims = matches!(convex, Convex::Cylinder { .. });
            for end in [-half_length, half_length].map(|z| pose.to_world(DVec3::Z * z)) {
                points.extend(spokes(radius).map(|spoke| end + if has_rims { pose.rotation * spoke } else { spoke }));
            }
        }
        Convex::Cuboid { half } => points.extend((0..8).map(|corner| {
            let signs = [1, 2, 4].map(|bit| if corner & bit == 0 { -1.0 } else { 1.0 });
            pose.to_world(half * DVec3::from(signs))
        })),
        Convex::Hull(ref hull) => points.extend(hull.vertices().iter().map(|&vertex| pose.to_world(vertex))),
        Convex::HalfSpace => {}
    }
}

/// Every mover's shadow on one plane, as one path so that overlaps are no darker. A crowd has [`spot`] instead.
pub fn draw(context: &Context, moment: &Moment, view: &View, plane: &Plane, bounds: &[HalfSpace]) {
    if moment.is_crowd() || plane.normal.z < LEAST_RISE {
        return;
    }
    let movers = &moment.model.movers;
    let (mut points, mut outline) = (Vec::new(), Vec::new());
    let mut cast = |convex: &Convex, pose: &Pose| {
        points.clear();
        silhouette(convex, pose, moment.least_radius(view) / view.zoom, &mut points);
        wrap(&points, &mut outline);
        outline.iter_mut().for_each(|corner| *corner = view.locate(below(plane, *corner)));
        bounds.iter().for_each(|bound| bound.clip(&mut outline));
        trace(context, outline.iter().map(|&corner| view.project(corner)));
    };
    context.begin_path();
    for index in (0..movers.len()).filter(|&index| casts_shadow(moment, index)) {
        let pose = Pose::new(moment.position(index), moment.orientation(index as u32));
        match &movers.rigid[index] {
            Some(rigid) => rigid.shape.parts.iter().for_each(|part| cast(&part.convex, &pose.compose(&part.pose))),
            None => cast(&Convex::Sphere { radius: movers.radius[index] }, &pose),
        }
    }
    context.set_fill_style_str(&moment.colors.palette.shadow.css());
    context.fill();
}

/// A crowd's shadows: an ellipse for each free mover on the first floor, behind everything else in the image.
pub fn spot(moment: &Moment, brush: &mut Brush) {
    let (movers, view) = (&moment.model.movers, brush.view);
    let Some(floor) = moment.model.planes.iter().find(|plane| plane.normal.z >= LEAST_RISE) else { return };
    if !moment.is_crowd() || !view.has_perspective() || movers.len() > MOST_SHADOWS {
        return;
    }
    for index in (0..movers.len()).filter(|&index| casts_shadow(moment, index)) {
        let center = view.locate(below(floor, moment.position(index)));
        let squash = -view.sight(center).normalize().dot(view.rotation * floor.normal);
        if squash > 0.0 && view.near().height_of(center) > 0.0 {
            let size = movers.rigid[index]
                .as_ref()
                .map_or(movers.radius[index], |rigid| 0.5 * (rigid.shape.radius + rigid.shape.thickness));
            let radius = size * view.zoom * view.magnification(center);
            let radii = DVec2::new(radius, radius * squash).max(DVec2::splat(0.5));
            brush.raster.spot(view.project(center).with_z(f32::MAX.into()), radii, moment.colors.palette.shadow);
        }
    }
}

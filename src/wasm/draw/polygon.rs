//! Convex polygons: cutting them, wrapping them around points, and adding them to a canvas path.

use glam::{DVec2, DVec3, Vec3Swizzles};
use web_sys::CanvasRenderingContext2d as Context;

/// The points x with normal · x + offset ≥ 0.
#[derive(Clone, Copy)]
pub struct HalfSpace {
    pub normal: DVec3,
    pub offset: f64,
}

impl HalfSpace {
    /// Positive inside.
    pub fn height_of(&self, point: DVec3) -> f64 {
        self.normal.dot(point) + self.offset
    }

    /// Cuts away the part of a convex polygon that is outside (Sutherland and Hodgman).
    pub fn clip(&self, polygon: &mut Vec<DVec3>) {
        if polygon.iter().all(|&corner| self.height_of(corner) >= 0.0) {
            return;
        }
        let count = polygon.len();
        for index in 0..count {
            let (from, to) = (polygon[index], polygon[(index + 1) % count]);
            let (here, there) = (self.height_of(from), self.height_of(to));
            if here >= 0.0 {
                polygon.push(from);
            }
            if (here >= 0.0) != (there >= 0.0) {
                polygon.push(from.lerp(to, here / (here - there)));
            }
        }
        polygon.drain(..count);
    }

    /// The part of a segment that is inside.
    pub fn clip_segment(&self, [from, to]: [DVec3; 2]) -> Option<[DVec3; 2]> {
        let (here, there) = (self.height_of(from), self.height_of(to));
        let crossing = || from.lerp(to, here / (here - there));
        match (here >= 0.0, there >= 0.0) {
            (true, true) => Some([from, to]),
            (true, false) => Some([from, crossing()]),
            (false, true) => Some([crossing(), to]),
            (false, false) => None,
        }
    }
}

/// `count` unit vectors, evenly spaced around a circle from +x.
pub fn circle(count: usize) -> impl Iterator<Item = DVec2> {
    let (sin, cos) = libm::sincos(std::f64::consts::TAU / count as f64);
    let turn = DVec2::new(cos, sin);
    std::iter::successors(Some(DVec2::X), move |&spoke| Some(turn.rotate(spoke))).take(count)
}

/// Writes the convex outline of the points' x and y, always with the same winding (gift wrapping).
pub fn wrap(points: &[DVec3], outline: &mut Vec<DVec3>) {
    outline.clear();
    let Some(&start) = points.iter().min_by(|a, b| a.x.total_cmp(&b.x).then(a.y.total_cmp(&b.y))) else { return };
    let mut corner = start;
    while outline.len() < points.len() {
        outline.push(corner);
        let from = corner.xy();
        for &point in points {
            let (best, other) = (corner.xy() - from, point.xy() - from);
            let turn = best.perp_dot(other);
            if turn < 0.0 || (turn == 0.0 && other.length_squared() > best.length_squared()) {
                corner = point;
            }
        }
        if corner.xy() == start.xy() {
            break;
        }
    }
}

/// Adds a closed outline of screen points to the current path.
pub fn trace(context: &Context, corners: impl IntoIterator<Item = DVec3>) {
    let mut corners = corners.into_iter();
    let Some(first) = corners.next() else { return };
    context.move_to(first.x, first.y);
    corners.for_each(|corner| context.line_to(corner.x, corner.y));
    context.close_path();
}

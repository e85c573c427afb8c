//! Two rounded segments: capsules, the sides of cylinders, and edges.

use glam::DVec3;

use crate::geometry::manifold::{Site, contact_id};
use crate::geometry::primitive::{PARALLEL, ROUNDING};
use crate::geometry::{ContactPoint, Manifold, Query};

/// Segments whose angle has a smaller sine than this (8°) lie along each other, and get a point at each end.
const ALONGSIDE: f64 = 0.14;

/// Everything within `radius` of a segment.
#[derive(Clone, Copy)]
pub(super) struct Segment {
    pub center: DVec3,
    pub direction: DVec3,
    pub half_length: f64,
    pub radius: f64,
    /// What an end is: a point, or a cylinder's rim.
    pub end: Site,
}

impl Segment {
    pub fn edge(center: DVec3, direction: DVec3, half_length: f64) -> Self {
        Self { center, direction, half_length, radius: 0.0, end: Site::Point }
    }

    pub fn at(&self, along: f64) -> DVec3 {
        self.center + self.direction * along
    }

    fn clamp(&self, along: f64) -> f64 {
        along.max(-self.half_length).min(self.half_length)
    }

    fn nearest(&self, point: DVec3) -> f64 {
        self.clamp(self.direction.dot(point - self.center))
    }

    fn site(&self, along: f64) -> Site {
        if along.abs() < self.half_length { Site::Line } else { self.end }
    }
}

/// The contact between the places `s` along A and `t` along B. `side` serves where they coincide.
fn between(a: &Segment, s: f64, b: &Segment, t: f64, side: DVec3, id: u32) -> ContactPoint {
    let offset = a.at(s) - b.at(t);
    let distance = offset.length();
    let normal = if distance > ROUNDING * (a.half_length + b.half_length) { offset / distance } else { side };
    let gap = distance - a.radius - b.radius;
    ContactPoint { position: a.at(s) - normal * (a.radius + gap / 2.0), normal, gap, id }
}

/// The closest points of two segments, with `side` as the normal if they meet.
pub(super) fn closest(a: &Segment, b: &Segment, side: DVec3, number: u32) -> ContactPoint {
    let across = a.direction.cross(b.direction);
    let sine_squared = across.length_squared();
    let crossing = across.dot(b.direction.cross(a.center - b.center)) / sine_squared;
    let mut s = if sine_squared > ROUNDING * ROUNDING { a.clamp(crossing) } else { a.nearest(b.center) };
    let t = b.nearest(a.at(s));
    if t.abs() >= b.half_length {
        s = a.nearest(b.at(t));
    }
    between(a, s, b, t, side, contact_id(a.site(s), b.site(t), number))
}

/// Adds a point at each end of the stretch over which two nearly parallel segments run side by side.
///
/// If both are as deep as the manifold's one point, they replace it: where parallel lines are closest is arbitrary.
pub(super) fn add_ends(a: &Segment, b: &Segment, query: &Query, out: &mut Manifold) {
    if a.direction.cross(b.direction).length_squared() > ALONGSIDE * ALONGSIDE {
        return;
    }
    let cosine = a.direction.dot(b.direction);
    let mut ends = [ContactPoint::default(); 2];
    for (number, sign) in [(0, -1.0), (1, 1.0)] {
        let (own, other) = (sign * a.half_length, sign * b.half_length.copysign(cosine));
        let under_own = b.direction.dot(a.at(own) - b.center);
        let (s, t, sites) = if under_own.abs() <= b.half_length + query.tolerance {
            (own, under_own, (a.end, Site::Line))
        } else {
            (a.direction.dot(b.at(other) - a.center), other, (Site::Line, b.end))
        };
        if s.abs() > a.half_length + query.tolerance {
            return;
        }
        let mut end = between(a, s, b, t, out.normal, contact_id(sites.0, sites.1, 1 << 27 | number));
        if end.normal.dot(out.normal) < 0.0 {
            // The cores have passed through each other.
            let gap = -end.gap - 2.0 * (a.radius + b.radius);
            end = ContactPoint {
                position: a.at(s) + end.normal * (a.radius + gap / 2.0),
                normal: -end.normal,
                gap,
                ..end
            };
        }
        ends[number as usize] = end;
    }
    let level = |end: &ContactPoint| {
        (end.gap - out.separation).abs() <= query.tolerance && end.normal.dot(out.normal) >= super::NEARLY_FLAT
    };
    if ends.iter().all(level) && ends.iter().all(|end| end.gap <= query.margin) {
        out.points.clear();
        ends.into_iter().for_each(|end| out.offer(end, query));
    } else {
        out.offer_landing(&ends, query);
    }
}

/// Two capsules, in any one frame.
pub(super) fn capsules(a: &Segment, b: &Segment, query: &Query, out: &mut Manifold) {
    let across = a.direction.cross(b.direction);
    let side = if across.length() > PARALLEL { across.normalize() } else { a.direction.any_orthonormal_vector() };
    let point = closest(a, b, side, 0);
    if out.begin(point.normal, point.gap, query) {
        out.points.push(point);
        add_ends(a, b, query, out);
    }
}

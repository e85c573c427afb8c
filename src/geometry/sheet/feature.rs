//! A contact between a shape and a sheet that can be followed as the shape moves.

use glam::DVec3;

use super::Sheet;
use super::element::{Element, outside_face, radial};
use super::site::{Azimuth, Place, Site};
use crate::extremes::Extremes;
use crate::geometry::primitive::{Primitive, touch};
use crate::geometry::{Convex, Pose, Touch};

/// An edge or a rim is level with the face where the sine of the angle between them is below this, which is rounding.
const LEVEL: f64 = 1e-14;

/// The most steps of each search. A sound one takes a few.
const MOST_STEPS: usize = 40;

/// A search for the lowest point goes at most this far in a step, in lengths of a segment or about half radians.
const LONGEST_STEP: f64 = 0.25;

/// A search round a rim goes no further than this tangent of half the angle: 152° each way.
const FARTHEST_ROUND: f64 = 4.0;

/// The nearest place on a curved edge has been found once it moves by less than this share of the sheet's grain.
const SETTLED: f64 = 1e-12;

/// An element of a shape, and a site of a sheet.
///
/// It keeps to that site, and to the stretch between two jumps of curvature, as if they went on for ever. So its gap is
/// smooth, and [`Self::beyond`] says when it stops being true.
#[derive(Clone, Copy, Debug)]
pub struct SheetFeature {
    /// In the shape's frame.
    pub(super) element: Element,
    pub(super) site: Site,
    /// Roughly, the point of a segment as a share of it, the direction from a circle's centre, and the normal. The last
    /// two are in the sheet's frame, since a round shape may roll far under them.
    pub(super) share: f64,
    pub(super) toward: DVec3,
    pub(super) normal: DVec3,
}

/// A feature at one pose, in the sheet's frame.
#[derive(Clone, Copy)]
pub struct Reading {
    pub gap: f64,
    pub normal: DVec3,
    /// On the element, before its rounding, and on the sheet.
    pub core: DVec3,
    pub place: Place,
    /// How many metres either has gone past where it ends, leaving aside the outline of a flat face.
    pub beyond: f64,
}

impl Reading {
    /// That of a ball about `core`, whose nearest place on a site is known.
    pub(super) fn of_ball(core: DVec3, radius: f64, site: &Site, place: Place) -> Self {
        let offset = core - place.point;
        let normal = if site.is_face() { place.front } else { offset.normalize_or(place.front) };
        let beyond = if site.is_face() { place.beyond } else { place.beyond.larger(place.intrusion(offset)) };
        Self { gap: offset.dot(normal) - radius, normal, core, place, beyond }
    }

    pub(super) fn in_world(&self, sheet: &Sheet, rounding: f64) -> Touch {
        let position = sheet.pose.to_world(self.core - self.normal * (rounding + 0.5 * self.gap));
        Touch { gap: self.gap, normal: sheet.pose.rotation * self.normal, position }
    }
}

/// Goes downhill from `start` within some bounds, to where a `slope` rises through zero. It strides out until the sign
/// changes, and then closes in by false position with the Illinois rule. The last call is at the place returned.
fn descend(start: f64, [low, high]: [f64; 2], mut slope: impl FnMut(f64) -> f64) -> f64 {
    let (mut behind, mut here) = (None, (start, slope(start)));
    let mut stride = here.1.abs();
    for _ in 0..2 * MOST_STEPS {
        let next = match behind {
            Some((at, value)) => here.0 + (at - here.0) * (here.1 / (here.1 - value)),
            None => (here.0 - stride.smaller(LONGEST_STEP).copysign(here.1)).larger(low).smaller(high),
        };
        if here.1.abs() <= LEVEL || next == here.0 || !next.is_finite() {
            break;
        }
        let next = (next, slope(next));
        behind = if next.1 * here.1 < 0.0 { Some(here) } else { behind.map(|(at, value)| (at, 0.5 * value)) };
        (here, stride) = (next, 4.0 * stride);
    }
    here.0
}

/// Goes downhill round an axis from the direction `toward`. The `slope` is asked for at a unit radial.
fn descend_round(axis: DVec3, toward: DVec3, mut slope: impl FnMut(DVec3) -> f64) {
    let first = toward.reject_from_normalized(axis).normalize_or(axis.any_orthonormal_vector());
    let second = axis.cross(first);
    // With t the tangent of half the angle, the cosine is (1 − t²) / (1 + t²) and the sine 2t / (1 + t²).
    descend(0.0, [-FARTHEST_ROUND, FARTHEST_ROUND], |t| {
        slope((first * (1.0 - t * t) + second * (2.0 * t)) / (1.0 + t * t))
    });
}

impl SheetFeature {
    /// The gap, the normal and the position, with the shape at a pose near that where the feature was made.
    pub fn at(&self, sheet: &Sheet, pose: &Pose) -> Touch {
        self.read(sheet, &sheet.pose.relative(pose)).in_world(sheet, self.element.rounding())
    }

    /// How many metres it has gone past the end of its element or of its site. It is negative while it is true.
    pub fn beyond(&self, sheet: &Sheet, convex: &Convex, pose: &Pose) -> f64 {
        let pose = sheet.pose.relative(pose);
        self.whole_beyond(&self.read(sheet, &pose), convex, &pose)
    }

    pub(super) fn whole_beyond(&self, reading: &Reading, convex: &Convex, pose: &Pose) -> f64 {
        let Element::Face { normal, .. } = self.element else { return reading.beyond };
        reading.beyond.larger(outside_face(convex, normal, pose.to_local(reading.core)))
    }

    /// With the shape at a pose in the sheet's frame.
    pub(super) fn read(&self, sheet: &Sheet, pose: &Pose) -> Reading {
        self.read_placed(sheet, self.element.placed(pose))
    }

    /// With an element that is in the sheet's frame in place of its own.
    fn read_placed(&self, sheet: &Sheet, element: Element) -> Reading {
        let ball =
            |at: DVec3, radius: f64| Reading::of_ball(at, radius, &self.site, self.site.nearest(sheet, at, false));
        match element {
            Element::Point { at, radius } => ball(at, radius),
            Element::Face { at, normal } => {
                let place = self.site.summit(sheet, -normal);
                let gap = normal.dot(place.point - at);
                Reading { gap, normal: -normal, core: place.point - normal * gap, place, beyond: place.beyond }
            }
            // The wall is nearest to where the site stands farthest from the axis.
            Element::Bore { from, to, radius } => {
                let ((axis, length), center) = ((to - from).normalize_and_length(), from.midpoint(to));
                let mut last = (self.site.summit(sheet, self.toward), self.toward);
                descend_round(axis, self.toward, |radial| {
                    last = (self.site.summit(sheet, radial), radial);
                    (center - last.0.point).dot(axis.cross(radial)) / radius
                });
                let ((place, normal), offset) = (last, last.0.point - center);
                let (gap, past) = (radius - offset.dot(normal), offset.dot(axis).abs() - 0.5 * length);
                Reading { gap, normal, core: place.point + normal * gap, place, beyond: place.beyond.larger(past) }
            }
            Element::Flank { base, tip, radius } => self.read_flank(sheet, [base, tip], radius),
            // The height above the face changes along a curve at the rate n · t, so it is least where that is zero.
            Element::Segment { from, to, radius } if self.site.is_face() => {
                let ((along, length), mut lowest) = ((to - from).normalize_and_length(), None);
                let share = descend(self.share, [0.0, 1.0], |share| {
                    lowest.insert(ball(from.lerp(to, share), radius)).normal.dot(along)
                });
                let lowest = lowest.unwrap_or_else(|| ball(from, radius));
                let inside = share.smaller(1.0 - share);
                let past = if inside > 0.0 { -inside } else { lowest.normal.dot(along).abs() };
                Reading { beyond: lowest.beyond.larger(past * length), ..lowest }
            }
            Element::Circle { center, axis, radius } if self.site.is_face() => {
                let mut lowest = None;
                descend_round(axis, self.toward, |radial| {
                    lowest.insert(ball(center + radial * radius, 0.0)).normal.dot(axis.cross(radial))
                });
                lowest.unwrap_or_else(|| ball(center, 0.0))
            }
            Element::Segment { from, to, radius } => {
                let (along, length) = (to - from).normalize_and_length();
                let found = self.across(sheet, Primitive::line(from.lerp(to, self.share), along, radius));
                let past = (found.core - from.midpoint(to)).dot(along).abs() - 0.5 * length;
                Reading { beyond: found.beyond.larger(past), ..found }
            }
            Element::Circle { center, axis, radius } => {
                self.across(sheet, Primitive::circle(center, axis, radius, self.toward))
            }
        }
    }

    /// A cone's side touches along one of its straight lines: the one whose own gap is least.
    fn read_flank(&self, sheet: &Sheet, [base, tip]: [DVec3; 2], radius: f64) -> Reading {
        let ((axis, height), flank) = ((tip - base).normalize_and_length(), Element::Flank { base, tip, radius });
        let inward = |radial: DVec3| -(radial * height + axis * radius).normalize();
        if self.site.is_corner() {
            let place = self.site.nearest(sheet, tip, false);
            let normal = inward(radial(axis, place.point - tip));
            let gap = normal.dot(tip - place.point);
            let core = place.point + normal * gap;
            let past = (core - base.midpoint(tip)).dot(axis).abs() - 0.5 * height;
            return Reading { gap, normal, core, place, beyond: place.beyond.larger(past) };
        }
        let line = |radial: DVec3| Self { normal: inward(radial), ..*self }.read_placed(sheet, flank.generator(radial));
        let mut lowest = None;
        descend_round(axis, self.toward, |radial| lowest.insert(line(radial)).normal.dot(axis.cross(radial)));
        lowest.unwrap_or_else(|| line(radial(axis, self.toward)))
    }

    /// Where a line or a circle passes an edge or a corner. A curved edge is replaced by its tangent, again and again.
    fn across(&self, sheet: &Sheet, own: Primitive) -> Reading {
        let (origin, mut place) = (own.point, self.site.nearest(sheet, own.point, false));
        let is_straight = self.site.vertex.is_some() && matches!(self.site.azimuth, Azimuth::Fixed(_));
        // A tube's axis may be further from a circle than its radius, and tangents would then lead away.
        let radius = place.point.truncate().length();
        let is_circle = self.site.vertex.is_some() && !is_straight && own.convex_radius > 0.0;
        let (mut found, mut unsettled) = (Touch::default(), f64::NEG_INFINITY);
        for _ in 0..MOST_STEPS {
            let other = if self.site.is_corner() {
                Primitive::point(place.point - origin, 0.0)
            } else if is_circle {
                Primitive::circle(DVec3::Z * place.point.z - origin, DVec3::Z, radius, place.point)
            } else {
                Primitive::line(place.point - origin, place.tangent, 0.0)
            };
            found = touch(Primitive { point: DVec3::ZERO, ..own }, other, self.normal);
            let before = place.point;
            place = self.site.nearest(sheet, origin + found.position - found.normal * (0.5 * found.gap), false);
            unsettled = place.point.distance(before);
            if is_straight || is_circle || unsettled <= SETTLED * sheet.grain {
                unsettled = f64::NEG_INFINITY;
                break;
            }
        }
        let Touch { gap, normal, position } = found;
        let core = origin + position + normal * (own.convex_radius + 0.5 * gap);
        let beyond = place.beyond.larger(place.intrusion(normal * own.convex_radius)).larger(unsettled);
        Reading { gap, normal, core, place, beyond }
    }
}

//! A ray against a sheet.
//!
//! In the plane of the profile a ray is a line if the sheet is extruded, and a hyperbola if it is revolved. Its height h(t)
//! over an arc departs from a straight line by no more than the two curves bend. So a range of t is dropped if h is further
//! than that from zero at both ends, and is otherwise halved until the bend is rounding.

use glam::{DVec2, DVec3, Vec3Swizzles};

use super::arc::Arc;
use super::{Sheet, Sweep};
use crate::extremes::Extremes;
use crate::geometry::cast::{Ray, Strike};
use crate::geometry::primitive::ROUNDING;

/// A range of the ray is halved until so few arcs are near it, and then tried against each.
const FEW_ARCS: usize = 6;

/// More arcs than that may pass through one place, so halving stops at this share of the sheet's size.
const SHORTEST: f64 = 1e-5;

/// The most halvings against one arc. Each quarters the bend, except beside the axis, where it halves it.
const MOST_HALVINGS: u32 = 60;

/// A ray in the frame of a sheet.
struct Search<'a> {
    sheet: &'a Sheet,
    ray: Ray,
    /// As [`Ray::slack`].
    slack: f64,
}

impl Search<'_> {
    fn flat(&self, distance: f64) -> DVec2 {
        self.sheet.flatten(self.ray.at(distance))
    }

    /// The first crossing within a range, and the profile's normal there.
    fn first(&self, [from, to]: [f64; 2]) -> Option<(f64, DVec2)> {
        let (middle, reach) = (from.midpoint(to), 0.5 * (to - from) * self.sheet.flat_speed(self.ray.direction));
        let (profile, mut count) = (&self.sheet.profile, 0);
        let is_crowded = profile.any_near(self.flat(middle), reach + self.slack, |_, _| {
            count += 1;
            count > FEW_ARCS
        });
        if is_crowded && reach > (SHORTEST * self.sheet.size).larger(self.slack) {
            return self.first([from, middle]).or_else(|| self.first([middle, to]));
        }
        let mut best = None;
        profile.any_near(self.flat(middle), reach + self.slack, |_, arc| {
            let found = self.crossing(arc, [from, to], MOST_HALVINGS);
            if found.is_some_and(|found| best.is_none_or(|best: (f64, DVec2)| found.0 < best.0)) {
                best = found;
            }
            false
        });
        best
    }

    fn crossing(&self, arc: &Arc, [from, to]: [f64; 2], halvings: u32) -> Option<(f64, DVec2)> {
        let middle = from.midpoint(to);
        let [start, end] = [from, to].map(|distance| self.flat(distance));
        // The distance from the axis is convex, so it is nowhere further from its chord than twice what it is midway.
        let bow = match self.sheet.sweep {
            Sweep::Extrude => 0.0,
            Sweep::Revolve => (start.x + end.x - 2.0 * self.flat(middle).x).larger(0.0),
        };
        let ([before, after], bend) = arc.heights([start, end], bow, self.slack)?;
        if before * after > 0.0 && before.abs().smaller(after.abs()) > bend + self.slack {
            return None;
        }
        if bend > self.slack / 16.0 && halvings > 0 {
            let half = |range| self.crossing(arc, range, halvings - 1);
            return half([from, middle]).or_else(|| half([middle, to]));
        }
        // A ray that lies in the sheet does not cross it.
        if before * after > 0.0 || (before - after).abs() <= ROUNDING * (to - from) {
            return None;
        }
        let distance = from + (to - from) * (before / (before - after));
        let normal = arc.normal_under(self.flat(distance), self.slack)?;
        // Nor does one that starts on it, to within rounding, cross it there.
        let is_start = [0.0, 0.5 * distance].into_iter().all(|distance| {
            arc.heights([self.flat(distance); 2], 0.0, self.slack)
                .is_some_and(|(heights, _)| heights[0].abs() <= self.slack)
        });
        (distance > self.slack && !is_start).then_some((distance, normal))
    }
}

impl Sheet {
    /// How fast a point that moves along a local unit direction can move in the plane of the curve.
    fn flat_speed(&self, direction: DVec3) -> f64 {
        if self.sweep == Sweep::Extrude { direction.xz().length() } else { 1.0 }
    }

    /// The distances between which a world ray is within `margin` of a box around it. Along an endless one, where nothing
    /// changes, both are zero.
    pub(crate) fn range_of(&self, ray: &Ray, margin: f64) -> Option<[f64; 2]> {
        let (Ray { origin, direction }, [low, high]) = (ray.within(&self.pose), self.profile.bounds());
        let (low, high) = match self.sweep {
            Sweep::Extrude => (DVec3::new(low.x, -self.half_width, low.y), DVec3::new(high.x, self.half_width, high.y)),
            Sweep::Revolve => (DVec3::new(-high.x, -high.x, low.y), DVec3::new(high.x, high.x, high.y)),
        };
        let (mut from, mut to) = (0.0, f64::INFINITY);
        for axis in 0..3 {
            let [low, high] = [low[axis] - margin - origin[axis], high[axis] + margin - origin[axis]];
            if direction[axis].abs() > ROUNDING {
                let [one, other] = [low / direction[axis], high / direction[axis]];
                (from, to) = (from.larger(one.smaller(other)), to.smaller(one.larger(other)));
            } else if low > 0.0 || high < 0.0 {
                return None;
            }
        }
        (from <= to).then_some([from, if to.is_finite() { to } else { from }])
    }

    /// How far a ball of this radius may go along a world ray, and see the sheet shift by no more than `room`. Along an
    /// extruded one that may be far, since only its sides come nearer.
    pub(crate) fn way_within(&self, ray: &Ray, radius: f64, room: f64) -> f64 {
        let ray = ray.within(&self.pose);
        let to_side = (self.half_width - ray.origin.y.abs()).abs() - radius;
        (room / self.flat_speed(ray.direction)).smaller(to_side.larger(room))
    }

    /// Where a world ray first crosses it, from either side, within `limit` metres.
    pub(crate) fn cast_ray(&self, ray: &Ray, limit: f64) -> Option<Strike> {
        let strike = self.crossing(ray, limit)?;
        Some(Strike { normal: strike.normal * -strike.normal.dot(ray.direction).signum(), ..strike })
    }

    /// The same, with the normal of its free side.
    pub(crate) fn crossing(&self, ray: &Ray, limit: f64) -> Option<Strike> {
        let slack = ray.slack(self.pose.position, self.size);
        let range = self.range_of(ray, 2.0 * slack).filter(|range| range[0] <= limit)?;
        let search = Search { sheet: self, ray: ray.within(&self.pose), slack };
        let (distance, normal) = search.first(range).filter(|found| found.0 <= limit)?;
        let outward = match (self.sweep, search.ray.at(distance).xy()) {
            (Sweep::Extrude, _) => DVec2::X,
            (_, radial) if radial.length() > slack => radial.normalize(),
            _ => DVec2::ZERO,
        };
        let normal = self.pose.rotation * (outward * normal.x).extend(normal.y).normalize_or(DVec3::Z);
        Some(ray.strike(distance, normal))
    }
}

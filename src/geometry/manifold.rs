//! What a collision query asks, and what it answers.

use arrayvec::ArrayVec;
use bytemuck::{Pod, Zeroable};
use glam::DVec3;

use super::primitive::ROUNDING;
use super::{Convex, Pose};
use crate::extremes::Extremes;

/// One separation must beat another by this fraction of the tolerance to count as greater, so that rounding
/// never swaps the faces of a resting pair.
const CLEARLY_GREATER: f64 = 0.1;

/// A later point must beat an earlier one by this factor to be kept in its place, so that symmetric manifolds
/// reduce the same way at every step.
const HYSTERESIS: f64 = 1.001;

/// Gaps within this fraction of a manifold's width are equally deep, so that rounding does not choose among them.
const EQUALLY_DEEP: f64 = 1e-12;

/// An edge contact whose normal has at least this cosine with a face's is about to fall flat (within 8°), so the
/// corners that will land are reported too.
pub(super) const NEARLY_FLAT: f64 = 0.99;

/// A landing point within this fraction of the manifold's width of its first point adds no support.
const SAME_PLACE: f64 = 0.05;

/// How closely to look at a pair. Lengths are in metres.
#[derive(Clone, Copy, Debug, Default)]
pub struct Query {
    /// Points whose gap is at most this are reported.
    pub margin: f64,
    /// The touching distance: separations within it tie, and faces are clipped with it as slack.
    pub tolerance: f64,
    /// A's expected displacement relative to B. It picks the face that carries A over a seam.
    pub travel: DVec3,
}

/// A direction that pushes A from B, with how far apart they are along it now and after the query's travel.
#[derive(Clone, Copy)]
pub(super) struct Clearance {
    pub now: f64,
    pub later: f64,
}

impl Query {
    /// The same query, with a tolerance that rounding at this size cannot exceed.
    pub(super) fn above_rounding(&self, size: f64) -> Self {
        Self { tolerance: self.tolerance.larger(ROUNDING * size), ..*self }
    }

    pub(super) fn clearance(&self, separation: f64, axis: DVec3) -> Clearance {
        Clearance { now: separation, later: separation + self.travel.dot(axis) }
    }

    /// Whether a face is near enough to the `best` separation of any axis, or to touching, to be chosen.
    pub(super) fn admits(&self, face: f64, best: f64) -> bool {
        face >= best.smaller(0.0) - self.tolerance
    }

    /// Whether one admitted face is better than an earlier one: it stays clearer, or else it is clearer now.
    pub(super) fn outranks(&self, face: Clearance, earlier: Clearance) -> bool {
        let lead = face.later - earlier.later;
        lead > self.tolerance || (lead >= -self.tolerance && face.now > earlier.now + CLEARLY_GREATER * self.tolerance)
    }

    /// The numbered face that outranks the others.
    pub(super) fn best_face(&self, faces: impl Iterator<Item = (usize, Clearance)>) -> Option<(usize, Clearance)> {
        faces.reduce(|earlier, face| if self.outranks(face.1, earlier.1) { face } else { earlier })
    }

    /// Whether a face is to be used in place of the `best` axis, which is no face's.
    pub(super) fn prefers_face(&self, face: Clearance, best: Clearance) -> bool {
        face.now >= best.now - self.tolerance || self.skims(face, best)
    }

    /// Whether A passes clear over a face, where the `best` axis would have it run into that face's edge.
    pub(super) fn skims(&self, face: Clearance, best: Clearance) -> bool {
        self.admits(face.now, best.now) && face.later > best.later + self.tolerance && best.later < 0.0
    }
}

/// The axis that last separated a pair, to be tried first. The default is none.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Pod, Zeroable)]
#[repr(transparent)]
pub struct AxisHint(pub(super) [u32; 3]);

/// The kind of primitive that a contact point lies on, in one of the two shapes.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Site {
    /// A point fixed in the shape's core.
    Point,
    /// The axis of a capsule, a cylinder or a hole, the side of a cone, or an edge of a polytope.
    Line,
    /// The plane through the point, across its normal.
    Plane,
    /// The circle through the point about a cylinder's axis.
    Rim,
}

/// A contact id: the two sites in the top four bits, over a number that the pair's routine chooses.
pub(super) const fn contact_id(a: Site, b: Site, number: u32) -> u32 {
    (a as u32) << 30 | (b as u32) << 28 | number & 0x0fff_ffff
}

/// Where two surfaces are closest, or overlap.
#[derive(Clone, Copy, Debug, Default)]
pub struct ContactPoint {
    /// In the world, midway between the surfaces.
    pub position: DVec3,
    /// The direction along which `gap` is measured. It is the manifold's normal, except at the extra points of
    /// a pair that is nearly, but not quite, lying flat, and within a hollow.
    pub normal: DVec3,
    /// The distance between the surfaces, negative in overlap.
    pub gap: f64,
    /// The same from step to step while the same parts of the shapes meet.
    pub id: u32,
}

impl ContactPoint {
    pub(super) fn sites(&self) -> [Site; 2] {
        [30, 28].map(|shift| [Site::Point, Site::Line, Site::Plane, Site::Rim][(self.id >> shift & 3) as usize])
    }
}

/// How two convex shapes meet.
#[derive(Clone, Debug, Default)]
pub struct Manifold {
    /// The unit direction that pushes A away from B.
    pub normal: DVec3,
    /// The signed distance along `normal`. Beyond the margin it is only a lower bound on the distance.
    pub separation: f64,
    /// The points whose gap is within the margin.
    pub points: ArrayVec<ContactPoint, 8>,
}

impl Manifold {
    /// Reduces the points to the deepest and the three that span the most area with it, keeping their order.
    pub fn keep_four(&mut self) {
        if self.points.len() <= 4 {
            return;
        }
        let points = &self.points;
        let first = deepest(points);
        let arm = |index: usize| points[index].position - points[first].position;
        let area = |u: DVec3, v: DVec3| u.cross(v).dot(self.normal);
        let mut kept = std::array::from_fn(|index| index == first);
        let second = arm(keep_best(&mut kept, points.len(), |i| arm(i).length_squared()));
        let third = arm(keep_best(&mut kept, points.len(), |i| area(second, arm(i)).abs()));
        let (b, c) = if area(second, third) < 0.0 { (third, second) } else { (second, third) };
        // The fourth adds the largest triangle outside a side of the anticlockwise triangle 0, b, c.
        let added = |p: DVec3| area(p, b).larger(area(p - b, c - b)).larger(area(c, p));
        keep_best(&mut kept, points.len(), |i| added(arm(i)));
        self.points = points.iter().zip(kept).filter_map(|(&point, is_kept)| is_kept.then_some(point)).collect();
    }

    /// Whether a point is one of the four that are fixed on a tilted cylinder's rim, with the lowest point of that rim
    /// passing by, and no other within `distance`. It then adds no support, and would only drag on the rolling.
    pub(crate) fn is_overrun(&self, index: usize, distance: f64, shapes: [&Convex; 2]) -> bool {
        let (point, near) = (&self.points[index], || self.points.iter().filter(|point| point.gap <= distance));
        (0..2).any(|side| {
            let Some(radius) = shapes[side].rim_radius() else { return false };
            let passes = |rim: &ContactPoint| {
                rim.sites()[side] == Site::Rim && rim.position.distance(point.position) < SAME_PLACE * radius
            };
            point.sites()[side] == Site::Point && near().count() == 2 && near().any(passes)
        })
    }

    /// Takes as many of some points as fit, to be served by one normal.
    pub(crate) fn fill(&mut self, normal: DVec3, points: impl Iterator<Item = ContactPoint>) {
        (self.normal, self.separation) = (normal, f64::INFINITY);
        for point in points {
            self.separation = self.separation.smaller(point.gap);
            if self.points.try_push(point).is_err() {
                self.replace_most_crowded(point);
            }
        }
    }

    /// Sets the axis, and says whether the pair is near enough to have points.
    pub(super) fn begin(&mut self, normal: DVec3, separation: f64, query: &Query) -> bool {
        (self.normal, self.separation) = (normal, separation);
        separation <= query.margin
    }

    /// Whether some point's gap is at most `gap`.
    pub(super) fn reaches(&self, gap: f64) -> bool {
        self.points.iter().any(|point| point.gap <= gap)
    }

    /// Adds the only point, along the manifold's normal.
    pub(super) fn push(&mut self, position: DVec3, gap: f64, id: u32) {
        debug_assert!(self.points.is_empty());
        self.points.push(ContactPoint { position, normal: self.normal, gap, id });
    }

    /// Adds a point unless it is beyond the margin or repeats another. When full, the least useful point goes.
    pub(super) fn offer(&mut self, point: ContactPoint, query: &Query) {
        if point.gap > query.margin {
            return;
        }
        let repeats = |other: &&mut ContactPoint| other.position.distance(point.position) <= 2.0 * query.tolerance;
        if let Some(other) = self.points.iter_mut().find(repeats) {
            if point.gap < other.gap - CLEARLY_GREATER * query.tolerance {
                *other = point;
            }
        } else if self.points.try_push(point).is_err() {
            self.replace_most_crowded(point);
        }
    }

    /// Adds the points that a nearly flat pair will land on, leaving out any that stand for its first point.
    pub(super) fn offer_landing(&mut self, points: &[ContactPoint], query: &Query) {
        let Some(&first) = self.points.first() else { return };
        let reach = |point: &ContactPoint| self.normal.cross(point.position - first.position).length();
        // Gaps along different normals put the same contact in slightly different places.
        let same_place =
            first.gap.abs() + query.tolerance + SAME_PLACE * points.iter().map(reach).fold(0.0, f64::larger);
        let (normal, floor) = (self.normal, self.separation - query.tolerance);
        for point in points.iter().filter(|point| point.gap >= floor && point.normal.dot(normal) >= NEARLY_FLAT) {
            if normal.cross(point.position - first.position).length() > same_place {
                self.offer(*point, query);
            }
        }
    }

    /// Of the points and one more, drops the one whose two nearest neighbours are nearest, but never the deepest.
    fn replace_most_crowded(&mut self, point: ContactPoint) {
        let mut all = [point; 9];
        all[..8].copy_from_slice(&self.points);
        let deepest = deepest(&all);
        let mut crowded = (8, f64::INFINITY);
        for index in (0..all.len()).rev().filter(|&index| index != deepest) {
            let (mut nearest, mut next) = (f64::INFINITY, f64::INFINITY);
            for other in (0..all.len()).filter(|&other| other != index) {
                let distance = all[index].position.distance_squared(all[other].position);
                (nearest, next) = (nearest.smaller(distance), next.smaller(nearest.larger(distance)));
            }
            if nearest * next * HYSTERESIS < crowded.1 {
                crowded = (index, nearest * next);
            }
        }
        if let Some(slot) = self.points.get_mut(crowded.0) {
            *slot = point;
        }
    }

    /// Exchanges the roles of A and B.
    pub(super) fn flip(&mut self) {
        self.normal = -self.normal;
        for point in &mut self.points {
            let [a, b] = point.sites();
            (point.normal, point.id) = (-point.normal, contact_id(b, a, point.id));
        }
    }

    /// Moves a manifold that was found in the frame `pose` into the world.
    pub(super) fn place(&mut self, pose: &Pose) {
        self.normal = pose.rotation * self.normal;
        for point in &mut self.points {
            (point.position, point.normal) = (pose.to_world(point.position), pose.rotation * point.normal);
        }
    }
}

/// The indices of a face's corners, in laps of at most eight. A manifold that fills up then starts well spread.
pub(super) fn interleaved(count: usize) -> impl Iterator<Item = usize> {
    (0..count.div_ceil(8) * 8).filter_map(move |turn| {
        let (lap, sector) = (turn / 8, turn % 8);
        let index = (sector * count).div_ceil(8) + lap;
        (index < ((sector + 1) * count).div_ceil(8)).then_some(index)
    })
}

/// Marks the point with the best score among those not yet kept, and returns it.
fn keep_best(kept: &mut [bool; 8], count: usize, score: impl Fn(usize) -> f64) -> usize {
    let scored = (0..count).filter(|&index| !kept[index]).map(|index| (index, score(index)));
    let (index, _) =
        scored.fold(
            (0, f64::NEG_INFINITY),
            |best, next| {
                if next.1 > best.1.larger(best.1 * HYSTERESIS) { next } else { best }
            },
        );
    kept[index] = true;
    index
}

/// The first of the points that are deepest, to rounding.
fn deepest(points: &[ContactPoint]) -> usize {
    let (mut least, mut width) = (f64::INFINITY, 0f64);
    for point in points {
        least = least.smaller(point.gap);
        width = width.larger((point.position - points[0].position).abs().max_element());
    }
    points.iter().position(|point| point.gap <= least + EQUALLY_DEEP * width).unwrap_or(0)
}

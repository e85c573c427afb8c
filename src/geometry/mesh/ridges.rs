//! The points of a solid on the ridges of a mesh, and on the peaks where they end.

use glam::DVec3;

use super::Triangle;
use super::meeting::{Element, Finder, Ridge, point_id};
use super::triangle::{nearest_on, segment};
use super::wings::{FLAT, OPEN};
use crate::extremes::Extremes;
use crate::geometry::manifold::Site;
use crate::geometry::polytope::Polytope;
use crate::geometry::{AxisHint, ContactPoint, Convex, Manifold, Pose, Query, collide};

/// A flat or straight part that is within this many radians of lying on a ridge has its point there already, so that it
/// does not rock from one support to the next. A round part has none until it is the nearest, or it would trip on it.
const LEAN: f64 = 0.14;

/// The error in the normal of a round part, in radians.
const UPRIGHT: f64 = 1e-9;

/// Edges that meet at a smaller sine than this do not cross: their ends are what touch.
const PARALLEL: f64 = 1e-5;

/// A ridge that overlaps an edge by d, where the faces are at an angle 2α, gets at least this share of d sin α inside.
const DEPTH_SHARE: f64 = 0.25;

/// How far a point is outside the plane of a facet.
fn height(polytope: &Polytope, facet: usize, point: DVec3) -> f64 {
    let facet = &polytope.facets[facet];
    facet.normal.dot(point - polytope.vertex(polytope.loops[facet.first as usize]))
}

/// Whether some point of a segment is over `depth` behind every face of a polytope.
fn goes_into(polytope: &Polytope, ends: [DVec3; 2], depth: f64) -> bool {
    let (mut enters, mut leaves) = (0f64, 1f64);
    for facet in 0..polytope.facets.len() {
        let [from, to] = ends.map(|end| height(polytope, facet, end) + depth);
        match (from > 0.0, to > 0.0) {
            (true, true) => return false,
            (true, false) => enters = enters.larger(from / (from - to)),
            (false, true) => leaves = leaves.smaller(from / (from - to)),
            (false, false) => {}
        }
    }
    enters <= leaves
}

impl Finder<'_> {
    pub(super) fn meet_ridges(&mut self) {
        self.list_ridges();
        let (convex, ridges) = (self.convex, std::mem::take(&mut self.found.ridges));
        match (convex, convex.polytope()) {
            (_, Some(polytope)) => self.meet_polytope(&polytope, &ridges),
            (&Convex::Sphere { radius }, _) => ridges.iter().for_each(|ridge| self.meet_ball(radius, ridge)),
            _ => ridges.iter().for_each(|ridge| self.meet_round(ridge)),
        }
        self.found.ridges = ridges;
    }

    fn ends(&self, ridge: &Ridge) -> [DVec3; 2] {
        [self.mesh.points[ridge.ends[0] as usize], self.mesh.points[ridge.ends[1] as usize]]
    }

    fn list_ridges(&mut self) {
        let (mesh, center, reach, found) = (self.mesh, self.pose.position, self.reach, &mut *self.found);
        for (at, face) in (0..).zip(&found.nearby).filter(|(_, face)| face.is_wanted) {
            let (corners, wings) = (mesh.corners[face.index as usize], mesh.wings[face.index as usize]);
            for (edge, ends) in face.triangle.edges().into_iter().enumerate() {
                let stands_out = match wings[edge] {
                    FLAT => false,
                    OPEN => true,
                    wing => face.normal.dot(mesh.points[wing as usize] - ends[0]) < 0.0,
                };
                if stands_out && nearest_on(ends, center).distance_squared(center) <= reach * reach {
                    let [from, to, far] = [corners[edge], corners[(edge + 1) % 3], corners[(edge + 2) % 3]];
                    found.ridges.push(Ridge {
                        ends: [from.min(to), from.max(to)],
                        wings: [far, wings[edge]],
                        nearby: at,
                    });
                }
            }
        }
        found.ridges.sort_unstable_by_key(|ridge| (ridge.ends, ridge.nearby));
        found.ridges.dedup_by_key(|ridge| ridge.ends);
    }

    /// Whether a place is within reach, and no triangle through it rises along `normal` by more than the sine `lean`.
    fn is_exposed(&self, place: DVec3, normal: DVec3, lean: f64) -> bool {
        let rises = |&corner: &DVec3| {
            let rise = (corner - place).dot(normal) - self.crack;
            rise > 0.0 && rise * rise > lean * lean * corner.distance_squared(place)
        };
        let hides = |triangle: &Triangle| {
            triangle.0.iter().any(rises)
                && (triangle.0.contains(&place) || triangle.nearest(place).distance(place) <= self.crack)
        };
        place.cmpge(self.bounds[0]).all() && place.cmple(self.bounds[1]).all() && !self.any_around(place, hides)
    }

    /// The same for a place on a ridge. An open one may be no ridge at all, if a triangle of another size carries on from it.
    fn stands_clear(&self, ridge: &Ridge, place: DVec3, normal: DVec3, lean: f64) -> bool {
        let [from, to] = self.ends(ridge);
        let across = |wing: u32| (self.mesh.points[wing as usize] - from).reject_from(to - from);
        let rises = |&wing: &u32| wing != OPEN && across(wing).dot(normal) > lean * across(wing).length() + self.crack;
        let is_flat = || {
            let own = self.found.nearby[ridge.nearby as usize].normal;
            let beyond = place - across(ridge.wings[0]).normalize() * (3.0 * self.crack);
            self.any_around(beyond, |triangle| {
                triangle.normal().cross(own).length() <= UPRIGHT
                    && triangle.nearest(beyond).distance(beyond) <= self.crack
            })
        };
        // Within the ridge, its own two triangles settle most cases at once.
        (!ridge.wings.iter().any(rises) || self.peak_at(ridge, place, self.crack).is_some())
            && self.is_exposed(place, normal, lean)
            && !(ridge.wings[1] == OPEN && is_flat())
    }

    /// Whether a round solid is rolling over a ridge on to the face behind it, which is level with what it is on.
    fn rolls_on(&self, ridge: &Ridge, normal: DVec3, gap: f64) -> bool {
        let face = &self.found.nearby[ridge.nearby as usize];
        gap > self.query.tolerance && self.skims(normal, face.triangle.0[0], face.normal)
    }

    /// Reports a point on a ridge, or on the end of it that is its `peak`.
    fn offer_on(&mut self, ends: [u32; 2], peak: Option<u32>, (site, number): (Site, u32), touch: (DVec3, DVec3, f64)) {
        let id = match peak {
            Some(peak) => point_id([site, Site::Point], [number, peak, peak]),
            None => point_id([site, Site::Line], [number, ends[0], ends[1]]),
        };
        let (place, normal, gap) = touch;
        self.offer(ContactPoint { position: place + normal * (0.5 * gap), normal, gap, id }, Element::Ridge(ends));
    }

    /// The end of a ridge that is within `distance` of a place, if either is.
    fn peak_at(&self, ridge: &Ridge, place: DVec3, distance: f64) -> Option<u32> {
        ridge
            .ends
            .into_iter()
            .find(|&end| self.mesh.points[end as usize].distance_squared(place) <= distance * distance)
    }

    fn meet_ball(&mut self, radius: f64, ridge: &Ridge) {
        let place = nearest_on(self.ends(ridge), self.pose.position);
        let (normal, distance) = (self.pose.position - place).normalize_and_length();
        let gap = distance - radius;
        if distance > self.rounding
            && self.wants(gap, normal)
            && self.stands_clear(ridge, place, normal, UPRIGHT + self.rounding / distance)
            && !self.rolls_on(ridge, normal, gap)
        {
            self.offer_on(ridge.ends, self.peak_at(ridge, place, 0.0), (Site::Point, 0), (place, normal, gap));
        }
    }

    /// A capsule, a cylinder, a cone or a ring meets a ridge as it would a rod.
    fn meet_round(&mut self, ridge: &Ridge) {
        let ((rod, pose), mut found) = (segment(self.ends(ridge)), Manifold::default());
        let margin = self.query.margin + self.query.ahead.length();
        let query = Query { margin, tolerance: self.query.tolerance, travel: self.query.travel };
        collide(self.convex, &self.pose, &rod, &pose, &query, &mut AxisHint::default(), &mut found);
        for (number, point @ &ContactPoint { position, normal, gap, .. }) in (0..).zip(&found.points) {
            let (place, site) = (nearest_on(self.ends(ridge), position - normal * (0.5 * gap)), point.sites()[0]);
            let peak = self.peak_at(ridge, place, self.crack);
            // Two points on one ridge are the ends of a line of contact, and only one of them can be the nearest.
            let is_line = found.points.len() > 1;
            let lean = if site == Site::Plane || (site == Site::Line && !is_line) || (is_line && peak.is_some()) {
                LEAN
            } else {
                UPRIGHT + self.rounding / self.radius
            };
            let across = normal.reject_from_normalized(pose.rotation.z_axis).normalize_or(normal);
            let tested = if is_line && peak.is_none() { across } else { normal };
            if self.wants(gap, normal)
                && self.stands_clear(ridge, place, tested, lean)
                && !self.rolls_on(ridge, normal, gap)
            {
                // The pair's own id says how the point is followed.
                let id = point_id(point.sites(), [point.id ^ number, ridge.ends[0], ridge.ends[1]]);
                self.offer(ContactPoint { id, ..*point }, Element::Ridge(ridge.ends));
            }
        }
    }

    /// A box or a hull meets a ridge with its edges, and a peak with its faces. Both are worked out in its own frame.
    fn meet_polytope(&mut self, polytope: &Polytope, ridges: &[Ridge]) {
        if ridges.is_empty() {
            return;
        }
        let ((low, high), ahead) = (self.convex.extent(&Pose::IDENTITY), self.pose.unrotate(self.query.ahead));
        let (low, high) =
            (low + ahead.min(DVec3::ZERO) - self.query.margin, high + ahead.max(DVec3::ZERO) + self.query.margin);
        let mut peaks = std::mem::take(&mut self.found.peaks);
        peaks.clear();
        for (at, ridge) in (0..).zip(ridges) {
            let [from, to] = self.ends(ridge);
            let ends @ [from, to] = [self.pose.to_local(from), self.pose.to_local(to)];
            if from.min(to).cmpgt(high).any() || from.max(to).cmplt(low).any() {
                continue;
            }
            (0..polytope.edges.len()).for_each(|edge| self.meet_edge(polytope, edge, ridge, ends));
            for (index, end) in ridge.ends.into_iter().zip(ends) {
                peaks.extend((end.cmpge(low).all() && end.cmple(high).all()).then_some([index, at]));
            }
        }
        peaks.sort_unstable();
        for same in peaks.chunk_by(|one, next| one[0] == next[0]) {
            self.meet_peak(polytope, same[0][0], &ridges[same[0][1] as usize]);
        }
        self.found.peaks = peaks;
    }

    /// The lines p + t d and u + s e are nearest where their offset is along c = d × e. With r = u − p, that is at
    /// t = (r × e) · c / c² and s = (r × d) · c / c².
    fn meet_edge(&mut self, polytope: &Polytope, edge: usize, ridge: &Ridge, [p, end]: [DVec3; 2]) {
        let (u, w) = (polytope.vertex(polytope.edges[edge][0]), polytope.vertex(polytope.edges[edge][1]));
        let (d, e, r) = (end - p, w - u, u - p);
        let c = d.cross(e);
        let (squared, s) = (c.length_squared(), r.cross(d).dot(c));
        if s <= 0.0 || s >= squared || squared <= PARALLEL * PARALLEL * d.length_squared() * e.length_squared() {
            return;
        }
        let (s, t) = (s / squared, r.cross(e).dot(c) / squared);
        let past = (t - 0.5).abs() - 0.5;
        if past > 0.0 && past * past * d.length_squared() > self.crack * self.crack {
            return;
        }
        let sides = polytope.edge_facets[edge].map(|facet| polytope.facets[facet as usize].normal);
        let bisector = (sides[0] + sides[1]).normalize();
        let (own, place) = (c / squared.sqrt().copysign(-c.dot(bisector)), p + d * t);
        let (gap, normal, tolerance, length) = (r.dot(own), self.pose.rotation * own, self.query.tolerance, e.length());
        let (cosine, sine) = (sides[0].dot(bisector), 0.5 * sides[0].distance(sides[1]));
        // The edge has to face the ridge, and the solid's centre to be in front of it.
        if !self.wants(gap, normal) || -own.dot(bisector) < cosine - LEAN * (sine + 0.5 * LEAN) || place.dot(own) >= 0.0
        {
            return;
        }
        // An overlap is along this normal only if there is no much shorter way out: past the edge's end, or through a face.
        let through = |side: DVec3| side.dot(u - place).larger(0.0) + side.dot(d).abs() / d.length() * length;
        let is_shortest = s.smaller(1.0 - s) * length > tolerance + (-gap).larger(0.0)
            && (gap >= -tolerance
                || (-gap <= 2.0 * through(sides[0]).smaller(through(sides[1]))
                    && goes_into(polytope, [p, end], -DEPTH_SHARE * gap * cosine - tolerance)));
        let [from, to] = self.ends(ridge);
        let place = from.lerp(to, t.clamp(0.0, 1.0));
        if is_shortest && self.stands_clear(ridge, place, normal, LEAN) {
            self.offer_on(ridge.ends, None, (Site::Line, edge as u32), (place, normal, gap));
        }
    }

    fn meet_peak(&mut self, polytope: &Polytope, peak: u32, ridge: &Ridge) {
        let place = self.mesh.points[peak as usize];
        let (local, facets) = (self.pose.to_local(place), 0..polytope.facets.len());
        let higher = |best: (usize, f64), next: (usize, f64)| if next.1 > best.1 { next } else { best };
        let (facet, gap) =
            facets.clone().map(|facet| (facet, height(polytope, facet, local))).fold((0, f64::MIN), higher);
        let outward = polytope.facets[facet].normal;
        let (foot, normal) = (local - outward * gap, self.pose.rotation * -outward);
        if self.wants(gap, normal)
            && facets.filter(|&other| other != facet).all(|other| height(polytope, other, foot) < -self.query.tolerance)
            && self.stands_clear(ridge, place, normal, LEAN)
        {
            self.offer_on(ridge.ends, Some(peak), (Site::Plane, facet as u32), (place, normal, gap));
        }
    }
}

//! The points of a solid that are over the faces of a mesh. Each face acts as its plane does, within its outline.

use glam::DVec3;

use super::meeting::{Element, Finder, Nearby, plane, point_id};
use super::wings::{FLAT, OPEN};
use crate::extremes::Extremes;
use crate::geometry::manifold::{Site, contact_id};
use crate::geometry::{AxisHint, ContactPoint, Convex, Manifold, Query, collide};

/// Ids tell faces apart by their normals, to one part in this many. So a point keeps its id across a flat stretch.
const NORMAL_STEPS: f64 = 500.0;

/// A point that is deep behind a face went in by it, or by one whose normal has at least this cosine with its own.
const SAME_WAY_IN: f64 = 0.7;

/// Beside a ring, the ground is the same face if it is this share of the ring's radius above or below that face's plane.
const LEVEL: f64 = 0.5;

/// A face's outline.
struct Outline {
    /// For each edge: its unit normal in the face's plane, pointing out, and that normal's product with its points.
    sides: [(DVec3, f64); 3],
}

impl Outline {
    fn new(&Nearby { triangle, normal, is_front, .. }: &Nearby) -> Self {
        let side = |[from, to]: [DVec3; 2]| {
            let outward = (to - from).cross(if is_front { normal } else { -normal }).normalize();
            (outward, outward.dot(from))
        };
        let [first, second, third] = triangle.edges();
        Self { sides: [side(first), side(second), side(third)] }
    }

    /// How far a point is outside each edge.
    fn beyond(&self, point: DVec3) -> DVec3 {
        let [(x, a), (y, b), (z, c)] = self.sides;
        DVec3::new(x.dot(point) - a, y.dot(point) - b, z.dot(point) - c)
    }
}

impl Finder<'_> {
    pub(super) fn meet_faces(&mut self) {
        self.found.corners.clear();
        if let Some(polytope) = self.convex.polytope() {
            let each = (0..polytope.vertices.len() as u32).map(|index| self.pose.to_world(polytope.vertex(index)));
            self.found.corners.extend(each);
        }
        for at in 0..self.found.nearby.len() {
            if self.found.nearby[at].is_wanted {
                self.meet_face(&{ self.found.nearby[at] });
            }
        }
    }

    fn meet_face(&mut self, face: &Nearby) {
        let (normal, origin, center, outline) =
            (face.normal, face.triangle.0[0], self.pose.position, Outline::new(face));
        if matches!(self.convex, Convex::Sphere { .. }) {
            return self.offer_over(face, &outline, center, face.gap, (Site::Point, 0));
        }
        let middle = normal.dot(center - origin);
        for index in 0..self.found.corners.len() {
            let corner = self.found.corners[index];
            let gap = normal.dot(corner - origin);
            // The top of a thin slab is no contact.
            if gap < middle && self.wants(gap, normal) {
                self.offer_over(face, &outline, corner, gap, (Site::Point, index as u32));
            }
        }
        if self.found.corners.is_empty() {
            let margin = self.query.margin - self.query.ahead.dot(normal).smaller(0.0);
            let query = Query { margin, tolerance: self.query.tolerance, travel: DVec3::ZERO };
            let (solid, floor, mut lowest) = (self.convex.outside(), plane(origin, normal), Manifold::default());
            collide(&solid, &self.pose, &Convex::HalfSpace, &floor, &query, &mut AxisHint::default(), &mut lowest);
            for point in &lowest.points {
                let core = point.position + normal * (self.convex.convex_radius() + 0.5 * point.gap);
                self.offer_over(face, &outline, core, point.gap, (point.sites()[0], point.id));
            }
        }
    }

    /// Reports a point of the solid's core, with its site and its number, if it is over a face.
    fn offer_over(&mut self, face: &Nearby, outline: &Outline, core: DVec3, gap: f64, (site, number): (Site, u32)) {
        let (normal, radius, tolerance) = (face.normal, self.convex.convex_radius(), self.query.tolerance);
        let approach = -self.query.ahead.dot(normal);
        // What crosses into a valley lands on a face that it is not yet over.
        let lands = || outline.beyond(core + self.query.ahead * (gap / approach)).max_element() <= 0.0;
        if !(self.is_over(face, outline, core, gap) || (tolerance < gap && gap < approach && lands()))
            || (gap + radius < -tolerance && !self.went_in_by(normal, core, -gap - radius))
        {
            return;
        }
        // The offset keeps the round numbers of a scene clear of the steps.
        let [x, y, z] = ((normal + 1.001_234) * NORMAL_STEPS).to_array().map(|steps| steps as u32);
        // Ids are in the order of the solid's own points, as they are on a plane.
        let id = contact_id(site, Site::Plane, number << 20 | point_id([site; 2], [number, x << 10 | y, z]) & 0xf_ffff);
        let contact = ContactPoint { position: core - normal * (radius + 0.5 * gap), normal, gap, id };
        self.offer(contact, Element::Face(face.index, face.is_front));
    }

    /// Whether a point of the solid's core is within a face's outline.
    ///
    /// A corner that has sunk into a valley is behind neither of its faces, so there the outline grows with its depth. At
    /// a ridge it does not, since the ridge takes over. A ball's centre is always in front, and needs no such room.
    fn is_over(&self, face: &Nearby, outline: &Outline, core: DVec3, gap: f64) -> bool {
        let (radius, tolerance, beyond) = (self.convex.convex_radius(), self.query.tolerance, outline.beyond(core));
        let play = if radius > 0.0 { 0.0 } else { tolerance };
        let widest = self.crack + play + 2.0 * (-gap - radius).larger(0.0);
        let is_within = |edge: usize| match self.mesh.wings[face.index as usize][edge] {
            OPEN => true,
            FLAT => beyond[edge] <= self.rounding,
            _ if radius > 0.0 && beyond[edge] <= 0.0 => true,
            wing => {
                let (from, outward) = (face.triangle.0[edge], outline.sides[edge].0);
                let arm = self.mesh.points[wing as usize] - from;
                let (drop, is_at_edge) = (-arm.dot(face.normal), beyond[edge] >= -play);
                // Along the other triangle's normal, on the same side of the mesh.
                let other = face.normal * arm.dot(outward) + outward * drop;
                if drop <= 0.0 {
                    // From on top of a table, its far side is a valley's, and is hidden by the top.
                    other.dot(self.pose.position - from) >= 0.0 || !(is_at_edge || self.is_screened(face.normal, core))
                } else {
                    !is_at_edge
                        || (beyond[edge] <= self.rounding + gap.larger(0.0).smaller(play)
                            && (radius > 0.0 || !self.skims(face.normal, from, other.normalize())))
                }
            }
        };
        beyond.max_element() <= widest && (0..3).all(is_within)
    }

    /// Whether the solid passes clear over a plane through `point`, as it heads into a face that has this `normal`. It
    /// then slides on to a table from a floor that is level with it, and does not strike the table's side.
    pub(super) fn skims(&self, normal: DVec3, point: DVec3, plane_normal: DVec3) -> bool {
        let (travel, tolerance) = (self.query.travel, self.query.tolerance);
        travel.dot(normal) < travel.dot(plane_normal).smaller(0.0) - self.rounding
            && travel.dot(plane_normal) >= -tolerance
            && self.gap_from(point, plane_normal) >= -tolerance
    }

    /// Whether the first triangle on the way from one place to another faces much as `normal` does, if there is one.
    fn first_is_like(&self, normal: DVec3, from: DVec3, to: DVec3) -> Option<bool> {
        self.mesh.raycast(from, to - from, 1.0).map(|hit| hit.normal.dot(normal) >= SAME_WAY_IN)
    }

    /// Whether a point has sunk through some other part of the mesh than the face that has this `normal`.
    fn is_screened(&self, normal: DVec3, point: DVec3) -> bool {
        self.first_is_like(normal, self.pose.position, point) == Some(false)
    }

    /// Whether a point that is `depth` behind a face got there through it, and not round its edge: the line to it from
    /// the solid's centre goes through the mesh, at much the same slope, and at least that far beyond it.
    ///
    /// A ring's centre is empty, and may have a peg in it. So there the face has to reach out to one side of the ring.
    fn went_in_by(&self, normal: DVec3, point: DVec3, depth: f64) -> bool {
        let Convex::Ring { radius, .. } = *self.convex else {
            let (center, line) = (self.pose.position, point - self.pose.position);
            return self.mesh.raycast(center, line, 1.0).is_some_and(|hit| {
                hit.normal.dot(normal) >= SAME_WAY_IN
                    && depth <= (1.0 - hit.distance) * line.length() + self.query.tolerance
            });
        };
        let aside = self.pose.rotation.z_axis.cross(point - self.pose.position).normalize_or_zero() * radius;
        let is_under = |side: DVec3| {
            self.first_is_like(normal, side + normal * (depth + LEVEL * radius), side - normal * (LEVEL * radius))
        };
        [point + aside, point - aside].into_iter().any(|side| is_under(side) == Some(true))
    }
}

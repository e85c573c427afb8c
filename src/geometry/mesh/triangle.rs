//! One triangle against a point, a ray or a solid.

use glam::{DMat3, DVec3};

use crate::geometry::manifold::{Site, contact_id};
use crate::geometry::{AxisHint, Convex, Manifold, Pose, Query, collide};

/// A ray that passes this share of the lengths involved outside an edge still hits, so that rounding opens no crack.
const CRACK: f64 = 1e-14;

/// Three corners, which are not in a line.
#[derive(Clone, Copy, Debug)]
pub struct Triangle(pub [DVec3; 3]);

/// The segment between two points, as a solid.
pub(super) fn segment([from, to]: [DVec3; 2]) -> (Convex, Pose) {
    let (axis, length) = (to - from).normalize_and_length();
    let (x, y) = axis.any_orthonormal_pair();
    let pose = Pose { position: from.midpoint(to), rotation: DMat3::from_cols(x, y, axis) };
    (Convex::Capsule { radius: 0.0, half_length: 0.5 * length }, pose)
}

/// The point of a segment that is nearest to `point`. An end is given exactly.
pub(super) fn nearest_on([from, to]: [DVec3; 2], point: DVec3) -> DVec3 {
    let (along, squared) = ((point - from).dot(to - from), from.distance_squared(to));
    if along <= 0.0 {
        from
    } else if along >= squared {
        to
    } else {
        from + (to - from) * (along / squared)
    }
}

impl Triangle {
    /// The unit normal from which its corners go anticlockwise.
    pub fn normal(&self) -> DVec3 {
        let [a, b, c] = self.0;
        let across = (b - a).cross(c - a);
        // Dividing, where glam multiplies by the reciprocal, gives a level triangle exactly the z axis.
        across / across.length()
    }

    /// The ends of the edge from corner i to corner i + 1, for each i.
    pub(super) fn edges(&self) -> [[DVec3; 2]; 3] {
        let [a, b, c] = self.0;
        [[a, b], [b, c], [c, a]]
    }

    /// Whether a point is straight over or under it.
    fn covers(&self, point: DVec3) -> bool {
        let [a, b, c] = self.0;
        let across = (b - a).cross(c - a);
        self.edges().iter().all(|&[from, to]| (to - from).cross(point - from).dot(across) >= 0.0)
    }

    /// Its point that is nearest to `point`.
    pub fn nearest(&self, point: DVec3) -> DVec3 {
        if self.covers(point) {
            let normal = self.normal();
            return point - normal * normal.dot(point - self.0[0]);
        }
        self.nearest_on_edges(point)
    }

    /// The unit direction from it to a point, and the distance.
    pub(crate) fn away(&self, point: DVec3) -> (DVec3, f64) {
        if !self.covers(point) {
            return (point - self.nearest_on_edges(point)).normalize_and_length();
        }
        let normal = self.normal();
        let height = normal.dot(point - self.0[0]);
        (normal * 1f64.copysign(height), height.abs())
    }

    fn nearest_on_edges(&self, point: DVec3) -> DVec3 {
        let [first, second, third] = self.edges().map(|edge| nearest_on(edge, point));
        let nearer = |one: DVec3, other: DVec3| {
            if other.distance_squared(point) < one.distance_squared(point) { other } else { one }
        };
        nearer(nearer(first, second), third)
    }

    /// After how many lengths of its `direction` a ray passes through it, if it does.
    pub fn crossing(&self, origin: DVec3, direction: DVec3) -> Option<f64> {
        let [a, b, c] = self.0;
        let across = (b - a).cross(c - a);
        let approach = direction.dot(across);
        let distance = (a - origin).dot(across) / approach;
        // The volume that the ray spans with an edge has the sign of the side that it passes on.
        let is_within = |&[from, to]: &[DVec3; 2]| {
            let (edge, arm) = (to - from, from - origin);
            let rounding = CRACK * edge.abs().element_sum() * arm.abs().element_sum() * direction.abs().element_sum();
            arm.cross(edge).dot(direction) * approach.signum() >= -rounding
        };
        ((0.0..f64::INFINITY).contains(&distance) && self.edges().iter().all(is_within)).then_some(distance)
    }

    /// Finds the nearest or deepest place of a solid, which is side A, and overwrites `out` with that. As with any
    /// manifold, a separation beyond the query's margin is only a lower bound.
    ///
    /// The nearest place is on an edge, unless the solid's lowest point is over the face.
    pub fn collide(&self, convex: &Convex, pose: &Pose, query: &Query, out: &mut Manifold) {
        let mut normal = self.normal();
        normal *= 1f64.copysign(normal.dot(pose.position - self.0[0]));
        let lowest = pose.to_world(convex.support(pose.unrotate(-normal)));
        let (gap, height) = (normal.dot(lowest - self.0[0]), normal.dot(pose.position - self.0[0]));
        out.points.clear();
        if !out.begin(normal, gap, query) {
            return;
        }
        // Where the plane cuts the solid, this is a point of the cut.
        let foot = if gap < 0.0 { lowest.lerp(pose.position, gap / (gap - height)) } else { lowest };
        let on_face = |out: &mut Manifold| {
            out.points.clear();
            out.begin(normal, gap, query);
            out.push(lowest - normal * (0.5 * gap), gap, contact_id(Site::Point, Site::Plane, 0));
        };
        let is_over = self.covers(foot) && !(gap < 0.0 && convex.is_hollow());
        if is_over && (gap >= 0.0 || self.covers(lowest)) {
            return on_face(out);
        }
        let mut found = Manifold::default();
        out.separation = f64::INFINITY;
        for (edge, edge_pose) in self.edges().map(segment) {
            collide(convex, pose, &edge, &edge_pose, query, &mut AxisHint::default(), &mut found);
            if found.separation < out.separation {
                out.clone_from(&found);
            }
        }
        // The cut of a hollow solid may go round the triangle, and its outside is what has to be over the face.
        let pierces = || {
            let aside =
                (lowest - pose.position).reject_from_normalized(normal).normalize_or(normal.any_orthonormal_vector());
            let outer = pose.to_world(convex.support(pose.unrotate(aside)));
            gap < 0.0 && self.covers(foot) && self.covers(outer)
        };
        if out.separation < gap || (out.separation > 0.0 && (is_over || pierces())) {
            on_face(out);
        }
    }
}

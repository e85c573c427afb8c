//! Two boxes, by the separating-axis test: six face normals and nine cross products of edges.
//!
//! A box with half sides hᵢ along axes eᵢ reaches Σ hᵢ |eᵢ · n| along a unit axis n. So two boxes whose centres are d
//! apart are separated along it by |d · n| less both reaches, and the axis with the most is the contact normal.

use arrayvec::ArrayVec;
use glam::{DMat3, DVec3};

use super::segments::{self, Segment};
use crate::extremes::Extremes;
use crate::geometry::argmax::argmax;
use crate::geometry::manifold::{NEARLY_FLAT, Site, contact_id};
use crate::geometry::primitive::across;
use crate::geometry::{AxisHint, ContactPoint, Manifold, Pose, Query};

/// Edges whose angle has a smaller sine than this give no axis: a face's is as good, to this fraction of the size.
const PARALLEL_EDGES: f64 = 1e-12;

/// Below this sine, the quick test of an edge axis is too noisy to rule it out.
const SKEW_EDGES: f64 = 1e-3;

/// Axes 0 to 2 are B's faces, 3 to 5 are A's, and 6 + 3i + j is A's edge i across B's edge j.
const FACE_AXES: usize = 6;
const AXES: usize = 15;

/// The other two axes, in right-handed order.
const NEXT: [usize; 3] = [1, 2, 0];
const PREVIOUS: [usize; 3] = [2, 0, 1];

/// A box in the world.
#[derive(Clone, Copy)]
pub(super) struct Cuboid<'a> {
    pub half: DVec3,
    pub pose: &'a Pose,
}

impl Cuboid<'_> {
    fn axes(&self) -> [DVec3; 3] {
        let DMat3 { x_axis, y_axis, z_axis } = self.pose.rotation;
        [x_axis, y_axis, z_axis]
    }

    fn reach(&self, direction: DVec3) -> f64 {
        self.pose.unrotate(direction).abs().dot(self.half)
    }
}

/// An axis's unit direction from B to A, or none for parallel edges.
fn direction(a: Cuboid, b: Cuboid, axis: usize) -> Option<DVec3> {
    let line = match axis {
        0..3 => b.axes()[axis],
        3..FACE_AXES => a.axes()[axis - 3],
        FACE_AXES..AXES => {
            let across = across(a.axes()[(axis - FACE_AXES) / 3], b.axes()[(axis - FACE_AXES) % 3]);
            let sine = across.length();
            (sine > PARALLEL_EDGES).then(|| across / sine)?
        }
        _ => return None,
    };
    Some(if line.dot(a.pose.position - b.pose.position) < 0.0 { -line } else { line })
}

pub(super) fn collide(a: Cuboid, b: Cuboid, query: &Query, hint: &mut AxisHint, out: &mut Manifold) {
    let offset = a.pose.position - b.pose.position;
    if let Some(normal) = direction(a, b, (hint.0[0] as usize).wrapping_sub(1))
        && !out.begin(normal, offset.dot(normal) - a.reach(normal) - b.reach(normal), query)
    {
        return;
    }
    *hint = AxisHint::default();
    // A's axes and centre in B's frame.
    let axes = a.axes().map(|axis| b.pose.unrotate(axis));
    let spans = axes.map(DVec3::abs);
    let (in_b, in_a) = (b.pose.unrotate(offset), a.pose.unrotate(offset));
    let of_b = in_b.abs() - b.half - (spans[0] * a.half.x + spans[1] * a.half.y + spans[2] * a.half.z);
    let of_a = in_a.abs() - a.half - DVec3::from_array(spans.map(|span| span.dot(b.half)));
    let faces = [of_b.x, of_b.y, of_b.z, of_a.x, of_a.y, of_a.z];
    let best = argmax(faces.into_iter().enumerate()).unwrap_or((0, faces[0]));
    let best_face = best.0;
    let edges = if best.1 <= query.margin { best_edge_axis(a.half, b.half, &axes, in_b, best.1) } else { None };
    let (best_axis, separation, normal) = match edges {
        Some((axis, separation, local)) => (axis, separation, b.pose.rotation * local),
        None => (best_face, best.1, direction(a, b, best_face).unwrap_or(DVec3::Z)),
    };
    if !out.begin(normal, separation, query) {
        hint.0[0] = best_axis as u32 + 1;
        return;
    }

    let query = &query.above_rounding((a.half + b.half).max_element());
    let face_normal = |axis: usize| direction(a, b, axis).unwrap_or(normal);
    let admitted = (0..FACE_AXES).filter(|&axis| query.admits(faces[axis], separation));
    let chosen = query.best_face(admitted.map(|axis| (axis, query.clearance(faces[axis], face_normal(axis)))));
    let best = query.clearance(separation, normal);
    if let Some((axis, face)) = chosen.filter(|&(_, face)| best_axis < FACE_AXES || query.prefers_face(face, best)) {
        out.begin(face_normal(axis), face.now, query);
        clip_faces(a, b, axis, out.normal, query, &mut out.points);
        // A face that only tied with a pair of edges may miss the place where those edges cross.
        let found = out.reaches(separation + query.tolerance);
        if found || best_axis < FACE_AXES || query.skims(face, best) {
            return;
        }
        out.points.clear();
        out.begin(normal, separation, query);
    }
    cross_edges(a, b, best_axis - FACE_AXES, query, out);
    if face_normal(best_face).dot(normal) >= NEARLY_FLAT {
        let mut corners = ArrayVec::new();
        clip_faces(a, b, best_face, face_normal(best_face), query, &mut corners);
        out.offer_landing(&corners, query);
    }
}

/// The best of the nine edge axes, if it beats `best`: its number, separation and direction in B's frame.
/// Each of A's `axes` meets all three of B's at once.
fn best_edge_axis(a: DVec3, b: DVec3, axes: &[DVec3; 3], center: DVec3, mut best: f64) -> Option<(usize, f64, DVec3)> {
    let mut found = None;
    let (next, previous) = (|v: DVec3| DVec3::new(v.y, v.z, v.x), |v: DVec3| DVec3::new(v.z, v.x, v.y));
    for (i, &edge) in axes.iter().enumerate() {
        let reach_a = axes[NEXT[i]].abs() * a[PREVIOUS[i]] + axes[PREVIOUS[i]].abs() * a[NEXT[i]];
        let reach_b = next(edge).abs() * previous(b) + previous(edge).abs() * next(b);
        let scaled = (center.cross(edge).abs() - reach_a - reach_b).to_array();
        let sines_squared = (next(edge * edge) + previous(edge * edge)).to_array();
        for j in 0..3 {
            // Comparing signed squares saves the root and the division for all but the winners.
            let promising = scaled[j] * scaled[j].abs() > best * best.abs() * sines_squared[j];
            if (promising || sines_squared[j] < SKEW_EDGES * SKEW_EDGES)
                && sines_squared[j] > PARALLEL_EDGES * PARALLEL_EDGES
            {
                // Measured again along the unit axis: dividing by a small sine would magnify the rounding.
                let axis = edge.cross(DVec3::AXES[j]) / sines_squared[j].sqrt();
                let along_a = DVec3::from_array(axes.map(|own| own.dot(axis)));
                let separation = center.dot(axis).abs() - along_a.abs().dot(a) - axis.abs().dot(b);
                if separation > best {
                    best = separation;
                    found = Some((FACE_AXES + 3 * i + j, separation, axis * 1f64.copysign(center.dot(axis))));
                }
            }
        }
    }
    found
}

/// The point where the two edges that face each other along the manifold's normal cross.
fn cross_edges(a: Cuboid, b: Cuboid, pair: usize, query: &Query, out: &mut Manifold) {
    let (i, j, normal) = (pair / 3, pair % 3, out.normal);
    let middle = |cuboid: Cuboid, along: usize, toward: DVec3| {
        let mut local = cuboid.half.copysign(cuboid.pose.unrotate(toward));
        local[along] = 0.0;
        (cuboid.pose.rotation * local, local.cmpgt(DVec3::ZERO).bitmask())
    };
    let ((on_a, corner_a), (on_b, corner_b)) = (middle(a, i, -normal), middle(b, j, normal));
    let (edge_a, edge_b) = (a.axes()[i], b.axes()[j]);
    let offset = a.pose.position - b.pose.position + on_a - on_b;
    let across = across(edge_a, edge_b);
    let along = across.dot(edge_b.cross(offset)) / across.length_squared();
    // Boxes that are apart may have their best axis across edges that end before they cross.
    let past_b = (edge_b.dot(offset + edge_a * along).abs() - b.half[j]).larger(0.0);
    let within = along.abs() <= a.half[i] && past_b == 0.0;
    let number = (pair as u32) << 6 | corner_a << 3 | corner_b;
    if within || out.separation <= 0.0 {
        let along = along.larger(-a.half[i]).smaller(a.half[i]);
        let position = a.pose.position + (on_a + edge_a * along - normal * (out.separation / 2.0));
        out.push(position, out.separation, contact_id(Site::Line, Site::Line, number));
    } else {
        let lines = [Segment::edge(offset, edge_a, a.half[i]), Segment::edge(DVec3::ZERO, edge_b, b.half[j])];
        let mut point = segments::closest(&lines[0], &lines[1], normal, number);
        point.position += b.pose.position + on_b;
        out.offer(point, query);
    }
}

/// A corner of the clipped face, in the reference face's axes: x and y across it, z the gap.
#[derive(Clone, Copy)]
struct Corner {
    at: DVec3,
    id: u32,
    /// The line that leads on to the next corner: 4 to 7 are the reference face's sides, and more an incident edge.
    line: u32,
}

/// Clips the face of one box against the reference face of the other, by Sutherland and Hodgman's method.
fn clip_faces(a: Cuboid, b: Cuboid, axis: usize, normal: DVec3, query: &Query, out: &mut ArrayVec<ContactPoint, 8>) {
    let (reference, incident, up, k) = if axis < 3 { (b, a, normal, axis) } else { (a, b, -normal, axis - 3) };
    let frame = Pose {
        position: reference.pose.position,
        rotation: DMat3::from_cols(reference.axes()[NEXT[k]], reference.axes()[PREVIOUS[k]], up),
    };
    let (limits, top) = ([reference.half[NEXT[k]], reference.half[PREVIOUS[k]]], reference.half[k]);
    let tilt = incident.pose.unrotate(up);
    let m = tilt.abs().max_position();
    let arm = |axis: usize| frame.unrotate(incident.axes()[axis]) * incident.half[axis];
    let center = frame.to_local(incident.pose.position) - arm(m) * 1f64.copysign(tilt[m]) - DVec3::Z * top;
    let (u, v) = (arm(NEXT[m]), arm(PREVIOUS[m]));

    let (mut corners, mut spare) = (&mut ArrayVec::<Corner, 8>::new(), &mut ArrayVec::new());
    // Ids name the box's own vertices and edges, so a box on its edge keeps them whichever face is the lower.
    let (on_face, on_u, on_v) = (u32::from(tilt[m] < 0.0) << m, 1 << NEXT[m], 1 << PREVIOUS[m]);
    let outline = [(u + v, on_u | on_v, on_u), (v - u, on_v, on_v), (-u - v, 0, on_u), (u - v, on_u, on_v)];
    for (arm, vertex, along) in outline {
        corners.push(Corner { at: center + arm, id: on_face | vertex, line: along << 3 | (on_face | vertex) & !along });
    }
    let spread = u.abs() + v.abs();
    for (side, (across, sign)) in (4..).zip([(0, 1.0), (0, -1.0), (1, 1.0), (1, -1.0)]) {
        if sign * center[across] + spread[across] - limits[across] > query.tolerance {
            let outward = DVec3::AXES[across] * sign;
            clip(corners, spare, outward, limits[across], side, query.tolerance);
            (corners, spare) = (spare, corners);
        }
    }

    let faces = (axis as u32) << 10 | u32::from(up.dot(reference.axes()[k]) > 0.0) << 9;
    let (site_a, site_b) = if axis < 3 { (Site::Point, Site::Plane) } else { (Site::Plane, Site::Point) };
    for &Corner { at, id, .. } in corners.iter().filter(|corner| corner.at.z <= query.margin) {
        let position = frame.to_world(at.with_z(top + at.z / 2.0));
        out.push(ContactPoint { position, normal, gap: at.z, id: contact_id(site_a, site_b, faces | id) });
    }
}

/// Cuts off what is beyond one side. A corner within `slack` of the side stays as it is and spawns no other.
fn clip(before: &[Corner], corners: &mut ArrayVec<Corner, 8>, outward: DVec3, limit: f64, side: u32, slack: f64) {
    corners.clear();
    let beyond = |corner: &Corner| corner.at.dot(outward) - limit;
    for (index, from) in before.iter().enumerate() {
        let to = before.get(index + 1).unwrap_or(&before[0]);
        let (start, end) = (beyond(from), beyond(to));
        let leaves = end > slack;
        if start <= slack && !corners.is_full() {
            corners.push(Corner { line: if leaves && start >= -slack { side } else { from.line }, ..*from });
        }
        if start.smaller(end) < -slack && start.larger(end) > slack && !corners.is_full() {
            let at = from.at + (to.at - from.at) * (start / (start - end));
            corners.push(Corner { at, id: from.line * 8 + side, line: if leaves { side } else { from.line } });
        }
    }
}

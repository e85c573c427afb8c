//! The pairs of a part and a mesh. Each of their points has a normal of its own, and they have no separating axis.

use arrayvec::ArrayVec;
use glam::DVec3;

use super::Island;
use super::pair::{ContactPair, Tracked};
use crate::extremes::Extremes;
use crate::geometry::{ContactPoint, Convex, MeshMeeting, MeshPoint, MeshQuery, Pose};
use crate::solver::precision::{DRIFT, TOUCHING_SHARE};

/// The work of a query, of each triangle that is near, and of each ridge: for a ball, a box or a hull, and for the rest.
const MEETING_COST: (usize, usize, [usize; 2]) = (40, 10, [12, 120]);

/// Whatever may touch a mesh is at least this many touching distances thick, which is several times any drift.
const THINNEST: f64 = 8.0 * DRIFT;

/// As many as a manifold has.
const MOST_POINTS: usize = 8;

/// The last meeting with a mesh, and the points behind each such pair's manifold.
#[derive(Default)]
pub struct MeshScratch {
    pub meeting: MeshMeeting,
    /// By the index of the pair.
    kept: Vec<ArrayVec<MeshPoint, MOST_POINTS>>,
}

/// The points within `distance`, in order of their ids. Of too many it takes the deepest, and then each time the one
/// that is farthest from those, in place and in the way that it faces.
fn choose(points: &[MeshPoint], distance: f64, size: f64) -> ArrayVec<MeshPoint, MOST_POINTS> {
    let near = || points.iter().filter(|point| point.contact.gap <= distance);
    let mut kept: ArrayVec<MeshPoint, MOST_POINTS> = near().take(MOST_POINTS).copied().collect();
    if near().count() > MOST_POINTS {
        let apart = |one: &ContactPoint, other: &ContactPoint| {
            one.position.distance(other.position) + size * one.normal.distance(other.normal)
        };
        kept.clear();
        while !kept.is_full() {
            let room = |point: &MeshPoint| {
                let each = kept.iter().map(|other| apart(&point.contact, &other.contact));
                each.reduce(f64::smaller).unwrap_or(-point.contact.gap)
            };
            let each = near().map(|point| (*point, room(point)));
            let best = each.reduce(|best, next| if next.1 > best.1 { next } else { best });
            kept.extend(best.map(|best| best.0));
        }
    }
    kept.sort_unstable_by_key(|point| (point.contact.id, point.contact.gap.to_bits()));
    kept
}

impl ContactPair {
    /// Whether its side B is a mesh. Side A is then the solid that it is to that mesh.
    pub fn is_on_mesh(&self) -> bool {
        self.sides[1].convex.mesh().is_some()
    }
}

impl Island {
    /// The largest size of the island whose touching distance is well within all that may touch a mesh. A point has only
    /// its skin to say which side it is on.
    pub(super) fn largest_size_on_meshes(&self) -> f64 {
        let on_meshes = self.pairs.iter().filter(|pair| pair.is_on_mesh());
        on_meshes.map(|pair| pair.thickness / (THINNEST * TOUCHING_SHARE)).fold(f64::INFINITY, f64::smaller)
    }

    /// Makes the meeting of a pair whose sides are at these poses.
    pub fn meet_mesh(&mut self, index: usize, [pose, mesh_pose]: &[Pose; 2], margin: f64) {
        let pair = &self.pairs[index];
        let (convex, Some(mesh)) = (&pair.sides[0].convex, pair.sides[1].convex.mesh()) else { return };
        let travel = self.query(margin, pair.nodes().map(|node| &self.members.frames[node])).travel;
        let query = MeshQuery { margin, ahead: DVec3::ZERO, tolerance: self.precision.touch, travel };
        mesh.meet(mesh_pose, convex, pose, &query, &mut self.meshes.meeting);
        let [triangles, ridges] = self.meshes.meeting.work();
        let (is_round, corners) = match convex {
            Convex::Hull(hull) => (false, hull.vertices().len()),
            _ => (!matches!(convex, Convex::Sphere { .. } | Convex::Cuboid { .. }), 0),
        };
        let each = MEETING_COST.1 * triangles + MEETING_COST.2[usize::from(is_round)] * ridges;
        self.meter.charge(1, MEETING_COST.0 + each + corners * (triangles + ridges));
    }

    /// Gives a pair's manifold the points of the last meeting that are within `distance`.
    pub fn keep_meeting(&mut self, index: usize, distance: f64) {
        let (pair, MeshScratch { meeting, kept }) = (&mut self.pairs[index], &mut self.meshes);
        kept.resize_with(kept.len().max(index + 1), ArrayVec::new);
        kept[index] = choose(&meeting.points, distance, pair.sides[0].convex.bounding_radius());
        let manifold = &mut pair.manifold;
        manifold.points = kept[index].iter().map(|point| point.contact).collect();
        let deepest = manifold.points.iter().reduce(|best, next| if next.gap < best.gap { next } else { best });
        (manifold.normal, manifold.separation) =
            deepest.map_or((DVec3::Z, distance.next_up()), |at| (at.normal, at.gap));
    }

    /// Brings up to date the manifold of a pair in the present state, out to `distance`.
    pub(super) fn measure_mesh(&mut self, index: usize, distance: f64) {
        if !self.pairs[index].fresh {
            self.meet_mesh(index, &self.poses_of(&self.pairs[index]), distance);
            self.keep_meeting(index, distance);
        }
    }

    /// The feature behind a point of a pair's manifold, if the pair has a mesh.
    pub(super) fn mesh_feature(&self, index: usize, at: usize, poses: &[Pose; 2]) -> Option<Tracked> {
        let [part, ground] = &self.pairs[index].sides;
        let mesh = ground.convex.mesh()?;
        Some(Tracked::Convex(self.meshes.kept[index][at].feature(&part.convex, &poses[0], mesh, &poses[1])))
    }

    /// Whether a pair has a mesh, and touches only the middle of its faces.
    pub(super) fn is_on_faces(&self, index: usize) -> bool {
        self.pairs[index].is_on_mesh() && self.meshes.kept[index].iter().all(MeshPoint::is_on_face)
    }
}

//! A solid against the one triangle of a mesh that is nearest to it.

use glam::DVec3;

use super::Mesh;
use crate::extremes::Extremes;
use crate::geometry::{Convex, Manifold, Pose, Query};

impl Mesh {
    /// The manifold of a solid, whose pose is in the mesh's frame, with the triangle that is nearest to it or deepest in
    /// it. Its normal separates the solid from that triangle alone.
    pub(in crate::geometry) fn collide(&self, convex: &Convex, pose: &Pose, query: &Query, out: &mut Manifold) {
        let (radius, mut found) = (convex.bounding_radius(), Manifold::default());
        let (own_low, own_high) = convex.extent(pose);
        let at_least = |low: DVec3, high: DVec3| {
            let between_boxes = (low - own_high).max(own_low - high).max(DVec3::ZERO).length() - convex.skin();
            let from_ball = pose.position.distance(pose.position.max(low).min(high)) - radius;
            if between_boxes > 0.0 { between_boxes.larger(from_ball) } else { from_ball }
        };
        (out.normal, out.separation) = (DVec3::Z, f64::MAX);
        out.points.clear();
        self.tree.least(f64::MAX, at_least, |index, least| {
            self.triangle(index).collide(convex, pose, query, &mut found);
            if found.separation < least {
                out.clone_from(&found);
            }
            Some(found.separation)
        });
    }
}

//! A sheet as a query sees it: the same from both sides.

use super::arc::{Arc, Knot};
use super::profile::Profile;
use super::{Meeting, ROUNDING, Sheet, SheetQuery};
use crate::geometry::cast::Ray;
use crate::geometry::{ContactPoint, Convex, Pose, Touch};

/// An overlap of less than this share of a solid's radius is too shallow to be told from a touch on the other side.
const SHALLOW: f64 = 1e-6;

impl Sheet {
    /// Itself and its back, each as a free side. Their corners are not sealed, since the seals would stand out of the other.
    fn sides(&self) -> &[Self; 2] {
        self.sides.get_or_init(|| {
            let back = self.profile.arcs.iter().rev().map(Arc::reversed).collect();
            let mut profiles = [self.profile.clone(), Profile::of_arcs(back, self.is_closed)];
            if self.sweep == super::Sweep::Revolve {
                profiles[1].seal_poles();
            }
            for tip in profiles.iter_mut().flat_map(|profile| &mut profile.arcs).flat_map(|arc| &mut arc.tips) {
                if let Knot::Valley(sealed) = &mut tip.knot {
                    *sealed = ROUNDING * self.size;
                }
            }
            Box::new(profiles.map(|profile| Self { profile, outline: Vec::new(), ..self.clone() }))
        })
    }

    /// Visits the gaps of up to `margin` between either side and a solid at a world pose, at most 16, each with whether it
    /// is sure.
    ///
    /// All that is in front of one side is behind the other. So an overlap that is deeper than `graze` is sure only if the
    /// sheet does pass through the solid: its own end of the gap is inside, or it parts the other end from the centre. One
    /// that is too shallow to tell so is visited if the centre is not behind.
    pub(crate) fn each_gap(
        &self,
        convex: &Convex,
        pose: &Pose,
        [margin, graze]: [f64; 2],
        mut visit: impl FnMut(Touch, bool),
    ) {
        let (query, mut meeting) =
            (SheetQuery { margin, tolerance: graze, stride: 0.0, lane: None }, Meeting::default());
        let (filled, shallow) = (convex.outside(), SHALLOW * convex.bounding_radius() + 4.0 * graze);
        for side in self.sides() {
            side.meet(convex, pose, &query, &mut meeting);
            for point in meeting.points.iter().filter(|point| point.is_real) {
                let ContactPoint { gap, normal, position, .. } = point.contact;
                let (on_sheet, arm) =
                    (position - normal * (0.5 * gap), position + normal * (0.5 * gap) - pose.position);
                let is_cut = || {
                    let (direction, length) = arm.normalize_and_length();
                    self.cast_ray(&Ray { origin: pose.position, direction }, length - 0.5 * shallow).is_some()
                };
                let is_sure = gap >= -graze || filled.height_of(pose.to_local(on_sheet)) < -graze || is_cut();
                if is_sure || (gap >= -shallow && arm.dot(normal) <= shallow) {
                    visit(Touch { gap, normal, position }, is_sure);
                }
            }
        }
    }
}

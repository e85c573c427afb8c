//! Planes that move. Each is paired with every part, and its contacts are made afresh in each step.

use std::borrow::Cow;

use glam::DVec3;

use super::{Collision, Sweep, may_touch};
use crate::collision::broad_phase::HALF_SPACE;
use crate::model::Model;
use crate::model::live::Excursion;

/// How far a plane's point travels in a step at its present velocity, and how far the plane may depart from that.
#[derive(Clone, Copy, Default)]
pub struct PlaneSweep {
    travel: DVec3,
    excursion: Excursion,
}

impl Collision {
    /// Puts the driven planes where they are now, with their motion over the next `dt` seconds.
    pub(super) fn place_planes(&mut self, model: &Model, dt: f64) {
        for ((plane, pose), sweep) in model.planes.iter().zip(&mut self.planes).zip(&mut self.plane_sweeps) {
            if let Some(drive) = model.drive(plane.id) {
                let travel = drive.at(&model.live, model.time).at.velocity * dt;
                let excursion = drive.excursion(&model.live, DVec3::ZERO, model.time, dt);
                (*pose, *sweep) = (plane.pose(), Some(PlaneSweep { travel, excursion }));
            }
        }
    }

    /// Whether a side is a plane that is driven.
    #[inline(always)]
    pub fn is_driven_plane(&self, side: u32) -> bool {
        side >= HALF_SPACE && matches!(self.plane_sweeps.get((side - HALF_SPACE) as usize), Some(Some(_)))
    }

    /// The sweep of side `b` where it is near collider `a`. A plane that tilts moves further the further it is from its point.
    #[inline(always)]
    pub(super) fn sweep_beside(&self, a: u32, b: u32) -> Cow<'_, Sweep> {
        let plane = b.wrapping_sub(HALF_SPACE) as usize;
        let Some(&Some(PlaneSweep { travel, excursion })) = self.plane_sweeps.get(plane) else {
            return Cow::Borrowed(self.sweep_of(b));
        };
        let part = &self.sweeps[a as usize];
        let reach = part.center.distance(self.planes[plane].position) + part.radius + part.travel.distance(travel);
        let slack = excursion.stray + excursion.tilt * (reach + excursion.stray);
        Cow::Owned(Sweep { travel, slack, radius: slack, ..Sweep::STILL })
    }

    #[cold]
    pub(super) fn reaches_driven_plane(&self, a: u32, b: u32) -> bool {
        let (part, plane) = (&self.sweeps[a as usize], self.sweep_beside(a, b));
        Sweep { travel: part.travel - plane.travel, radius: part.radius + plane.slack, ..*part }
            .reaches(self.solid(b).1)
    }

    /// As [`Self::update_contact`].
    #[cold]
    pub(super) fn update_contact_with_driven_plane(&mut self, a: u32, b: u32, slot: u32) -> bool {
        self.remake(a, b, slot);
        let (part, plane, contact) = (&self.sweeps[a as usize], self.sweep_beside(a, b), &self.contacts[slot]);
        may_touch(
            contact.separation.into(),
            contact.normal.as_dvec3(),
            part.travel - plane.travel,
            part.slack + plane.slack,
        )
    }
}

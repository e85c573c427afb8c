//! Stops a fast mover from passing through things. A blow can send it to a neighbour that it has no contact with.

use glam::DVec3;

use crate::dynamics::{Model, NONE};
use crate::geometry::broad_phase::{Aabb, HALF_SPACE};
use crate::geometry::{AxisHint, Convex, Manifold, Pose, Query, collide};
use crate::lanes::Lane;
use crate::solver::collision::{Collider, Collision};

/// The share of its thickness by which a part's core may end up inside something. Its contact then pushes it back out.
const ALLOWED_DEPTH: f64 = 0.1;

/// A move shorter than this share of the thickness is left to the contacts.
const SHORT_MOVE: f64 = 0.25;

/// A move that closes by less than this share of its length is along the surface.
const GLANCING: f64 = 1e-6;

/// A point has no thickness, and may go this share of its move inside.
const POINT_DEPTH: f64 = 1e-3;

const MOST_PROBES: u32 = 24;

/// What a mover is guarded against.
pub struct Guard<'a> {
    pub model: &'a Model,
    pub collision: &'a Collision,
    /// How far a mover of the crowd goes in this step, if it is one.
    pub shift_of: &'a dyn Fn(u32) -> Option<DVec3>,
}

impl Guard<'_> {
    /// As much of `shift` as a mover can take.
    pub fn safe_shift(&self, mover: u32, mut shift: DVec3, found: &mut Vec<u32>) -> DVec3 {
        let (movers, at) = (&self.model.movers, mover as usize);
        let thickness = movers.rigid[at].as_ref().map_or(movers.radius[at], |rigid| rigid.shape.thickness);
        let (whole, is_fast) = (shift, shift.length_squared() > (SHORT_MOVE * thickness).powi(2));
        if !is_fast && self.model.planes.is_empty() {
            return shift;
        }
        for part in self.collision.parts(mover) {
            if is_fast {
                self.hold_back(part, whole, &mut shift, found);
            }
            shift = self.out_of_planes(part, shift);
        }
        shift
    }

    /// However hard a part is pressed, its core stays out of the planes.
    #[inline(always)]
    fn out_of_planes(&self, part: u32, mut shift: DVec3) -> DVec3 {
        let Collider { thickness, pose, .. } = &self.collision.colliders[part as usize];
        for plane in &self.model.planes {
            let room = (plane.height_of(pose.position) - (1.0 - ALLOWED_DEPTH) * thickness).at_least(0.0);
            let excess = room + shift.dot(plane.normal);
            if excess < 0.0 {
                shift -= plane.normal * excess;
            }
        }
        shift
    }

    /// Keeps a part's core, the ball that fits inside it, out of what is around. No spin can carry that through a wall.
    fn hold_back(&self, part: u32, whole: DVec3, shift: &mut DVec3, found: &mut Vec<u32>) {
        let Collider { thickness, pose: Pose { position: center, .. }, .. } = self.collision.colliders[part as usize];
        let bounds = Aabb { low: center, high: center }.padded(thickness).swept(whole);
        self.collision.neighbours(part, &bounds, found);
        let core = Core { center, radius: thickness };
        let sweep_of = |other: u32| self.collision.sweeps.get(other as usize).filter(|sweep| sweep.mover != NONE);
        for &other in found.iter() {
            let Some(sweep) = sweep_of(other) else { continue };
            // Of two movers, the faster gives way.
            let carried = self.out_of_planes(other, (self.shift_of)(sweep.mover).unwrap_or(sweep.travel));
            let relative = *shift - carried;
            if whole.length_squared() < carried.length_squared() || relative.length() <= SHORT_MOVE * thickness {
                continue;
            }
            let depth = ALLOWED_DEPTH * thickness.max(sweep.thickness);
            let share = core.safe_share(self.collision.solid(other), relative, depth);
            *shift -= relative * (1.0 - share);
        }
        // What is fixed has the last word.
        for &other in found.iter().filter(|&&other| other < HALF_SPACE && sweep_of(other).is_none()) {
            let depth = if thickness > 0.0 { ALLOWED_DEPTH * thickness } else { POINT_DEPTH * whole.length() };
            *shift *= core.safe_share(self.collision.solid(other), *shift, depth);
        }
    }
}

struct Core {
    center: DVec3,
    radius: f64,
}

impl Core {
    /// The share of `shift` that takes it no more than `depth` into a solid, by conservative advancement.
    fn safe_share(&self, (solid, pose): (&Convex, &Pose), shift: DVec3, depth: f64) -> f64 {
        let (ball, mut manifold, mut at) = (Convex::Sphere { radius: self.radius }, Manifold::default(), 0.0);
        for _ in 0..MOST_PROBES {
            let moved = Pose::at(self.center + shift * at);
            collide(&ball, &moved, solid, pose, &Query::default(), &mut AxisHint::default(), &mut manifold);
            let (closing, room) = (-shift.dot(manifold.normal), (manifold.separation + depth).max(0.0));
            if closing * (1.0 - at) <= room + GLANCING * shift.length() {
                return 1.0;
            }
            at += room / closing;
            if manifold.separation <= 0.0 {
                break;
            }
        }
        at
    }
}

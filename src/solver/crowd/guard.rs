//! Stops a mover that a blow has sent far beyond its slack from passing through anything fixed.

use glam::DVec3;

use crate::dynamics::{Model, NONE};
use crate::geometry::broad_phase::Aabb;
use crate::geometry::{AxisHint, Convex, Manifold, Pose, Query, collide};
use crate::solver::collision::Collision;

/// The share of its thickness by which a part's core may end up inside something. Its contact then pushes it back out.
const ALLOWED_DEPTH: f64 = 0.1;

/// A move shorter than this share of the thickness is left to the contacts.
const SHORT_MOVE: f64 = 0.25;

/// A move that closes by less than this share of its length is along the surface.
const GLANCING: f64 = 1e-6;

/// A point has no thickness, and may go this share of its move inside.
const POINT_DEPTH: f64 = 1e-3;

const MOST_PROBES: u32 = 24;

/// As much of `shift` as a mover can take.
pub fn safe_shift(model: &Model, collision: &Collision, mover: u32, shift: DVec3, found: &mut Vec<u32>) -> DVec3 {
    let mut shift = shift * safe_share(model, collision, mover, shift, found);
    // A point has no depth to give to a soft contact.
    if model.movers.radius[mover as usize] == 0.0 {
        for plane in &model.planes {
            let height = plane.height_of(model.movers.position[mover as usize]).max(0.0);
            shift -= plane.normal * (height + shift.dot(plane.normal)).min(0.0);
        }
    }
    shift
}

/// The share of `shift` that a mover can take, found by conservative advancement.
///
/// It follows the ball that fits inside each part, which no spin can carry through a wall.
fn safe_share(model: &Model, collision: &Collision, mover: u32, shift: DVec3, found: &mut Vec<u32>) -> f64 {
    let mut share = 1.0;
    let thickness = model.movers.rigid[mover as usize]
        .as_ref()
        .map_or(model.movers.radius[mover as usize], |rigid| rigid.shape.thickness);
    if shift.length() <= SHORT_MOVE * thickness {
        return share;
    }
    for part in collision.parts(mover) {
        let collider = &collision.colliders[part as usize];
        let (core, center) = (Convex::Sphere { radius: collider.thickness }, collider.pose.position);
        let depth =
            if collider.thickness > 0.0 { ALLOWED_DEPTH * collider.thickness } else { POINT_DEPTH * shift.length() };
        let bounds = Aabb { low: center, high: center }.padded(collider.thickness).swept(shift);
        collision.neighbours(part, &bounds, found);
        for &other in
            found.iter().filter(|&&other| collision.sweeps.get(other as usize).is_none_or(|sweep| sweep.mover == NONE))
        {
            let ((solid, pose), mut manifold, mut at) = (collision.solid(other), Manifold::default(), 0.0);
            for probe in 1..=MOST_PROBES {
                let moved = Pose::at(center + shift * at);
                collide(&core, &moved, solid, pose, &Query::default(), &mut AxisHint::default(), &mut manifold);
                let (closing, room) = (-shift.dot(manifold.normal), (manifold.separation + depth).max(0.0));
                if closing * (share - at) <= room + GLANCING * shift.length() {
                    break;
                }
                at += room / closing;
                if manifold.separation <= 0.0 || probe == MOST_PROBES {
                    share = at;
                    break;
                }
            }
        }
    }
    share
}

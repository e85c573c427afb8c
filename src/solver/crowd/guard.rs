//! Stops a mover that a blow has sent far beyond its slack from passing through anything fixed.

use glam::DVec3;

use crate::dynamics::{Model, NONE};
use crate::geometry::broad_phase::Aabb;
use crate::geometry::{AxisHint, Manifold, Pose, Query, collide};
use crate::solver::collision::Collision;

/// The share of its thickness by which a part may end up inside something. Its contact then pushes it back out.
const ALLOWED_DEPTH: f64 = 0.5;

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

/// The share of `shift` that a mover can take, found by conservative advancement with its orientation held.
fn safe_share(model: &Model, collision: &Collision, mover: u32, shift: DVec3, found: &mut Vec<u32>) -> f64 {
    let mut share = 1.0;
    let thickness = model.movers.rigid[mover as usize]
        .as_ref()
        .map_or(model.movers.radius[mover as usize], |rigid| rigid.shape.thickness);
    if shift.length() <= ALLOWED_DEPTH * thickness {
        return share;
    }
    for part in collision.parts(mover) {
        let collider = &collision.colliders[part as usize];
        let (low, high) = collider.convex.extent(&collider.pose);
        let depth = (ALLOWED_DEPTH * collider.thickness).max(POINT_DEPTH * shift.length());
        collision.neighbours(part, &Aabb { low, high }.swept(shift), found);
        for &other in
            found.iter().filter(|&&other| collision.sweeps.get(other as usize).is_none_or(|sweep| sweep.mover == NONE))
        {
            let ((solid, pose), mut manifold, mut at) = (collision.solid(other), Manifold::default(), 0.0);
            for _ in 0..MOST_PROBES {
                let moved = Pose { position: collider.pose.position + shift * at, ..collider.pose };
                collide(
                    &collider.convex,
                    &moved,
                    solid,
                    pose,
                    &Query::default(),
                    &mut AxisHint::default(),
                    &mut manifold,
                );
                let closing = -shift.dot(manifold.normal);
                let room = manifold.separation.max(0.0) + depth;
                if closing * (share - at) <= room {
                    break;
                }
                if manifold.separation <= 0.0 {
                    share = if at == 0.0 { room / closing } else { at };
                    break;
                }
                at += room / closing;
            }
        }
    }
    share
}

//! Stops a mover that a blow has sent far beyond its slack from passing through anything fixed.

use glam::DVec3;

use crate::dynamics::{Model, NONE, rotation_by};
use crate::geometry::broad_phase::Aabb;
use crate::geometry::{AxisHint, Manifold, Pose, Query, collide};
use crate::solver::collision::Collision;

/// The share of its thickness by which a part may end up inside something. Its contact then pushes it back out.
const ALLOWED_DEPTH: f64 = 0.5;

/// A point has no thickness, and may go this share of its move inside.
const POINT_DEPTH: f64 = 1e-3;

const MOST_PROBES: u32 = 24;

/// As much of `shift` as a mover can take while it makes the rotation `turn`.
pub fn safe_shift(
    model: &Model,
    collision: &Collision,
    mover: u32,
    [shift, turn]: [DVec3; 2],
    found: &mut Vec<u32>,
) -> DVec3 {
    let mut shift = shift * safe_share(model, collision, mover, [shift, turn], found);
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
fn safe_share(
    model: &Model,
    collision: &Collision,
    mover: u32,
    [shift, turn]: [DVec3; 2],
    found: &mut Vec<u32>,
) -> f64 {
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
        let center = collider.seen.position;
        let about_center = Pose { position: collider.pose.position - center, ..collider.pose };
        let depth = (ALLOWED_DEPTH * collider.thickness).max(POINT_DEPTH * shift.length());
        collision.neighbours(part, &Aabb { low, high }.swept(shift), found);
        for &other in
            found.iter().filter(|&&other| collision.sweeps.get(other as usize).is_none_or(|sweep| sweep.mover == NONE))
        {
            let ((solid, pose), mut manifold, mut at) = (collision.solid(other), Manifold::default(), 0.0);
            let mut floor = 0.0;
            for probe in 1..=MOST_PROBES {
                let moved = Pose::new(center + shift * at, rotation_by(turn * at)).compose(&about_center);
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
                if at == 0.0 {
                    floor = manifold.separation.min(0.0) - depth;
                }
                let room = manifold.separation - floor;
                if closing <= 0.0 || closing * (share - at) <= room {
                    break;
                }
                if room <= 0.5 * depth || probe == MOST_PROBES {
                    share = at;
                    break;
                }
                at += room / closing;
            }
        }
    }
    share
}

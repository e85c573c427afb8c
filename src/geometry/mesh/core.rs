//! A ball that moves in a straight line near a mesh, for the crowd tier's guard.

use glam::DVec3;

use super::{Mesh, Triangle};
use crate::extremes::Extremes;
use crate::geometry::Pose;

/// A ball may come this share nearer than it is allowed to, so that rounding does not stop one that slides at that height.
const PLAY: f64 = 1e-3;

/// Probes toward one triangle. Only a graze needs more, and it stops short.
const MOST_PROBES: u32 = 24;

/// Where a move would bring a point too near to a mesh.
#[derive(Clone, Copy)]
pub struct MeshBreach {
    /// Away from the mesh.
    pub normal: DVec3,
    /// How much too far it would go along that normal, in metres.
    pub excess: f64,
    /// The share of the move that is safe.
    pub share: f64,
}

/// The same for one triangle, by conservative advancement.
fn approach(triangle: &Triangle, start: DVec3, shift: DVec3, clearance: f64) -> Option<MeshBreach> {
    let (mut share, mut probes) = (0.0, 0);
    loop {
        let point = start + shift * share;
        let (normal, distance) = triangle.away(point);
        let (closing, room) = (-shift.dot(normal), (distance - clearance).larger(0.0));
        let excess = closing * (1.0 - share) - room;
        if !excess.gt(&(PLAY * clearance)) {
            return None;
        }
        (share, probes) = (share + room / closing, probes + 1);
        if room <= PLAY * clearance || probes == MOST_PROBES {
            return Some(MeshBreach { normal, excess, share });
        }
    }
}

impl Mesh {
    /// The first place where a point that moves by `shift` comes nearer to it than `clearance`, or than it starts if
    /// that is less. It is at `pose`, and all is in the world.
    pub(crate) fn breach(&self, pose: &Pose, start: DVec3, shift: DVec3, clearance: f64) -> Option<MeshBreach> {
        let (start, shift, clearance) =
            (pose.to_local(start), pose.unrotate(shift), clearance.larger(0.5 * self.skin(pose)));
        let distance = self.distance(start, clearance + shift.length());
        if distance >= clearance + shift.length() {
            return None;
        }
        let clearance = clearance.smaller(distance);
        let first = |triangle: &Triangle, _| approach(triangle, start, shift, clearance).map(|breach| breach.share);
        let (index, _) = self.first_on_ray(start, shift, DVec3::splat(clearance), 1.0, first)?;
        let breach = approach(&self.triangle(index), start, shift, clearance)?;
        Some(MeshBreach { normal: pose.rotation * breach.normal, ..breach })
    }
}

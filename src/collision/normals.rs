//! Sorts points that face many ways into groups, each of which one contact's normal can serve.

use arrayvec::ArrayVec;
use glam::DVec3;

use crate::extremes::Extremes;
use crate::geometry::ContactPoint;

/// The most groups of one pair.
pub(super) const MOST_GROUPS: usize = 4;

/// When the groups run out, a point joins the one that is most like it, unless their normals have a smaller cosine.
const ALIKE: f64 = 0.8;

/// A point this many touching distances away has half the claim to a group that one has which touches.
const HALF_CLAIM: f64 = 4.0;

pub(super) type Normals = ArrayVec<DVec3, MOST_GROUPS>;

/// The normals of up to `most` groups: the deepest point's, and then each time the one that is worst served. Those within
/// `same` radians of one need no other.
pub(super) fn choose_normals(
    points: impl Iterator<Item = ContactPoint> + Clone,
    touching: f64,
    same: f64,
    most: usize,
) -> Normals {
    let mut normals = Normals::new();
    while normals.len() < most {
        let mut best = (None, 0.0);
        for ContactPoint { normal, gap, .. } in points.clone() {
            let apart = normals.iter().map(|other| other.distance_squared(normal)).fold(4.0, f64::smaller).sqrt();
            let claim = apart / (HALF_CLAIM * touching + gap.larger(-touching));
            if apart > same && claim > best.1 {
                best = (Some(normal), claim);
            }
        }
        let Some(normal) = best.0 else { break };
        normals.push(normal);
    }
    normals
}

/// The place of the normal that is most like this one, if any is [`ALIKE`].
pub(super) fn most_alike(normals: &[DVec3], normal: DVec3) -> Option<usize> {
    let each = normals.iter().map(|other| other.dot(normal)).enumerate();
    each.fold((None, ALIKE), |best, (at, cosine)| if cosine > best.1 { (Some(at), cosine) } else { best }).0
}

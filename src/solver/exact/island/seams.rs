//! Keeps a point out of the seam between two things that touch, such as a crate and the floor under it.
//!
//! A point at an edge is level with several faces, and one pair cannot tell which of them holds it. All of its pairs
//! together can: a seam leaves it no room, so they take the faces that leave it the most.
//!
//! One face from each pair bounds a cone of free space. Where two things meet only along an edge, there are cones on both
//! sides of it, with no way between them. So the point may take only a cone that overlaps the one that it is in.

use arrayvec::ArrayVec;
use glam::DVec3;

use super::Island;
use super::pair::ContactPair;
use crate::extremes::Extremes;
use crate::geometry::{Convex, faces_at};
use crate::solver::precision::DRIFT;

/// The most pairs of one point that choose together: eight cubes meet at a corner.
const MOST_PAIRS: usize = 8;

/// A later choice must leave this many times the room, so that a joint goes to the earlier faces.
const CLEARLY_MORE: f64 = 1.05;

/// Rounds of Gilbert's method, enough to tell a seam's zero from any real opening.
const ROOM_ITERATIONS: usize = 16;

/// A cone is open if the sine of its half-angle is more than this.
const OPEN: f64 = 1e-6;

/// A point at a closed edge is kept this share of the touching distance to its own side. That is clear of rounding, so
/// its position alone tells the next step which side that is.
const STANDOFF: f64 = 0.25;

/// The normal of each face, and the point's gap along it.
type Faces = ArrayVec<(DVec3, f64), 4>;
type Choice = ArrayVec<DVec3, MOST_PAIRS>;

/// The axis of the widest cone that fits in front of all these faces, times the sine of its half-angle. That is the point
/// of the hull of their normals that is nearest the origin, which Gilbert's method approaches from outside.
fn widest_cone(normals: &[DVec3], mut nearest: DVec3) -> DVec3 {
    for _ in 0..ROOM_ITERATIONS {
        for &normal in normals {
            let step = normal - nearest;
            nearest += step * (-nearest.dot(step) / step.length_squared()).larger(0.0).smaller(1.0);
        }
    }
    nearest
}

/// Whether some direction leads away from all the faces of both choices.
fn overlap(one: &[DVec3], other: &[DVec3]) -> bool {
    let all: ArrayVec<DVec3, { 2 * MOST_PAIRS }> = one.iter().chain(other).copied().collect();
    let axis = widest_cone(&all, all[0]);
    all.iter().all(|normal| normal.dot(axis) > OPEN * OPEN.larger(axis.length()))
}

/// Extends `chosen` in every way that is `allowed` and could beat `best`, and returns how many it measured.
fn choose(
    options: &[Faces],
    allowed: &dyn Fn(&[DVec3]) -> bool,
    chosen: &mut Choice,
    best: &mut (f64, Choice),
) -> usize {
    let Some(faces) = options.get(chosen.len()) else { return 0 };
    let mut measured = faces.len();
    for &(face, _) in faces {
        chosen.push(face);
        let room = widest_cone(chosen, face).length();
        if room > CLEARLY_MORE * best.0 {
            if chosen.len() == options.len() && allowed(chosen) {
                *best = (room, chosen.clone());
            }
            measured += choose(options, allowed, chosen, best);
        }
        chosen.pop();
    }
    measured
}

/// The shift along a cone's axis that puts a point further in front of each `chosen` face than of any that looks another
/// way, by `lead` metres.
fn standoff(options: &[Faces], chosen: &[DVec3], lead: f64) -> DVec3 {
    let (axis, mut distance) = (widest_cone(chosen, chosen[0]).normalize_or_zero(), 0f64);
    for (faces, &own) in options.iter().zip(chosen) {
        let own_gap = faces.iter().find(|face| face.0 == own).map_or(0.0, |face| face.1);
        for &(normal, gap) in faces.iter().filter(|face| (own - face.0).dot(axis) > 0.5) {
            distance = distance.larger((lead + gap - own_gap) / (own - normal).dot(axis));
        }
    }
    axis * distance
}

impl Island {
    /// The face that a point is in front of, given the one that it last had, and the direction in which it moves.
    ///
    /// A point that has just arrived may be a little past the edge, and belongs to the side that it came from. Between
    /// steps, its position tells.
    fn present_face(&self, faces: &Faces, last: Option<DVec3>, heading: DVec3) -> DVec3 {
        let ahead = if self.members.elapsed > 0.0 { -4.0 * DRIFT * self.precision.touch } else { self.precision.noise };
        let score =
            |&(normal, gap): &(DVec3, f64)| last.map_or(gap + ahead * normal.dot(heading), |last| normal.dot(last));
        faces.iter().fold(faces[0], |best, face| if score(face) > score(&best) { *face } else { best }).0
    }

    /// For a point within `distance` of its pair's other side: which side it is, and its node and its place there.
    fn touching_point(&self, pair: &ContactPair, distance: f64) -> Option<(usize, (usize, DVec3))> {
        let index =
            pair.point_side(self.precision.touch).filter(|_| pair.clearance.0 <= distance && !pair.is_on_mesh())?;
        let side = &pair.sides[index];
        Some((index, (side.node, side.local.map_or(DVec3::ZERO, |local| local.position))))
    }

    fn shift_node(&mut self, node: usize, shift: DVec3) {
        let frame = &mut self.members.frames[node];
        for position in [&mut self.members.state.position[node], &mut frame.at.position, &mut frame.pose.position] {
            *position += shift;
        }
    }

    /// Sets `face` for the pairs of each point that touches several things at an edge, and says whether there are any.
    pub fn choose_faces(&mut self, distance: f64) -> bool {
        let mut found = false;
        self.pairs.iter_mut().for_each(|pair| pair.last_face = pair.face.take());
        for first in 0..self.pairs.len() {
            let pair = &self.pairs[first];
            if pair.face.is_some() || matches!(pair.sides[1].convex, Convex::HalfSpace) {
                continue;
            }
            let Some((_, point)) = self.touching_point(pair, distance) else { continue };
            let (mut members, mut options) = (ArrayVec::<_, MOST_PAIRS>::new(), ArrayVec::<Faces, MOST_PAIRS>::new());
            let (mut has_edge, mut present) = (false, Choice::new());
            for (index, pair) in self.pairs.iter().enumerate() {
                let Some((side, other)) = self.touching_point(pair, distance) else { continue };
                let sign = 1.0 - 2.0 * side as f64;
                if other != point || members.try_push((index, sign)).is_err() {
                    continue;
                }
                let (poses, own) = (self.poses_of(pair), pair.clearance.1 * sign);
                let depth = DRIFT * self.precision.touch;
                let mut faces = faces_at(&pair.sides[1 - side].convex, &poses[1 - side], poses[side].position, depth);
                if faces.is_empty() {
                    faces.push((own, 0.0));
                }
                // First come the faces that the point is leaving, and the one that it has.
                let [a, b] = pair.nodes().map(|node| self.members.frames[node].at.velocity);
                let liking = (a - b) * (sign * self.h) + own * depth;
                for at in 1..faces.len() {
                    has_edge = true;
                    for earlier in 0..at {
                        if faces[at].0.dot(liking) > faces[earlier].0.dot(liking) {
                            faces.swap(earlier, at);
                        }
                    }
                }
                let (last, heading) = (pair.last_face.map(|face| face * sign), (a - b).normalize_or_zero() * sign);
                present.push(self.present_face(&faces, last, heading));
                options.push(faces);
            }
            if has_edge && members.len() > 1 {
                let roomiest = |allowed: &dyn Fn(&[DVec3]) -> bool| {
                    let mut best = (0.0, Choice::new());
                    self.meter.charge(ROOM_ITERATIONS as u64, choose(&options, allowed, &mut Choice::new(), &mut best));
                    best.1
                };
                let is_free = overlap(&present, &[]);
                let chosen = roomiest(&|cone| !is_free || cone == &present[..] || overlap(cone, &present));
                let is_beyond = |cone: &[DVec3]| overlap(cone, &[]) && !overlap(cone, &chosen);
                if !chosen.is_empty() && point.0 < self.members.world() && !roomiest(&is_beyond).is_empty() {
                    self.shift_node(point.0, standoff(&options, &chosen, STANDOFF * self.precision.touch));
                }
                for (&(index, sign), &face) in members.iter().zip(&chosen) {
                    let pair = &mut self.pairs[index];
                    (pair.face, pair.fresh, found) = (Some(face * sign), false, true);
                }
            }
        }
        found
    }
}

//! A sheet as a sweep sees it, which is the same from both sides: its nearest places to a point, and boxes around ever
//! shorter stretches of its profile.

use glam::{DVec2, DVec3, Vec3Swizzles};

use super::arc::Knot;
use super::{Sheet, Sweep};

/// A rectangle in the plane of a profile.
#[derive(Clone, Copy)]
pub struct Section {
    pub middle: DVec2,
    /// Of unit length, along its first side.
    pub axis: DVec2,
    /// Half of each side.
    pub half: DVec2,
    /// How far any of it may be from what it holds.
    pub excess: f64,
}

/// Some arcs of a profile, or part of one.
#[derive(Clone, Copy)]
pub struct Stretch {
    /// Their node in the profile's tree.
    node: usize,
    /// The first, and the one after the last.
    arcs: [usize; 2],
    /// The range of u on a lone arc.
    within: [f64; 2],
}

impl Sheet {
    /// Half of its width along its own y. It is infinite for one that is endless or revolved.
    pub(crate) fn half_width(&self) -> f64 {
        self.half_width
    }

    pub(crate) fn whole_stretch(&self) -> Stretch {
        Stretch { node: 0, arcs: [0, self.profile.arcs.len()], within: [-1.0, 1.0] }
    }

    pub(crate) fn halves(
        &self,
        stretch @ Stretch { node, arcs: [start, end], within: [from, to] }: Stretch,
    ) -> [Stretch; 2] {
        if end - start == 1 {
            return [[from, from.midpoint(to)], [from.midpoint(to), to]].map(|within| Stretch { within, ..stretch });
        }
        let middle = start.midpoint(end);
        [(node + 1, [start, middle]), (node + 2 * (middle - start), [middle, end])].map(|(node, arcs)| Stretch {
            node,
            arcs,
            ..stretch
        })
    }

    /// The rectangle around a stretch. On one arc, its excess falls as the square of its length.
    pub(crate) fn section(&self, Stretch { node, arcs: [start, end], within }: Stretch) -> Section {
        if end - start > 1 {
            let [low, high] = self.profile.box_of(node);
            return Section {
                middle: low.midpoint(high),
                axis: DVec2::X,
                half: 0.5 * (high - low),
                excess: low.distance(high),
            };
        }
        let (arc, span) = (&self.profile.arcs[start], within[1] - within[0]);
        let ([from, to], sag) = (within.map(|u| arc.at(u).point), arc.most_bend() * span * span / 8.0);
        let (axis, length) = (to - from).normalize_and_length();
        Section { middle: from.midpoint(to), axis, half: DVec2::new(0.5 * length, sag), excess: 2.0 * sag }
    }

    /// Visits the world points of it that are locally nearest to a world point, at least those within `reach`, and its
    /// corners and ends there.
    pub(crate) fn each_nearest_point(&self, point: DVec3, reach: f64, mut visit: impl FnMut(DVec3)) {
        let point = self.pose.to_local(point);
        let (flat, (outward, aside)) = match self.sweep {
            Sweep::Extrude => (self.flatten(point), (DVec2::X, point.y.clamp(-self.half_width, self.half_width))),
            Sweep::Revolve => (self.flatten(point), (point.xy().normalize_or(DVec2::X), 0.0)),
        };
        self.profile.any_near(flat, reach, |_, arc| {
            let is_beside = arc.tips[0].lead(flat) >= 0.0 && arc.tips[1].lead(flat) <= 0.0;
            let corners = arc.tips.iter().filter(|tip| !matches!(tip.knot, Knot::Smooth | Knot::Joint));
            for at in corners.map(|tip| tip.point).chain(is_beside.then(|| arc.foot_of(flat).point)) {
                visit(self.pose.to_world((outward * at.x + DVec2::Y * aside).extend(at.y)));
            }
            false
        });
    }
}

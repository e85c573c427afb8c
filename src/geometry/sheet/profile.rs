//! The plane curve that a sheet is swept from, and its nearest places to a point.

use std::ops::Range;

use glam::DVec2;

use super::arc::{Arc, Foot, Knot, Tip};
use crate::extremes::Extremes;
use crate::geometry::Curve;

/// Two arcs meet at a corner if their directions differ by more than this, in radians.
const KINK: f64 = 1e-9;

/// Their curvature jumps if it differs by more than this over the profile's size. Less is the error of the pieces.
const JUMP: f64 = 1e-4;

/// A valley's sides go on behind each other for this share of the size, times its angle if that is under a radian.
const SEALED: f64 = 1e-3;

/// A locally nearest place to a point.
pub enum Nearest {
    /// On the arc with this index, or on its continuation.
    Along(usize, Foot),
    /// The sharp start (0) or end (1) of that arc.
    Vertex(usize, usize),
}

#[derive(Clone, Debug)]
pub struct Profile {
    pub arcs: Vec<Arc>,
    /// A tree of boxes, each before its two halves: the low and the high corner around a range of arcs.
    boxes: Vec<[DVec2; 2]>,
}

fn halves(Range { start, end }: Range<usize>) -> [Range<usize>; 2] {
    [start..start.midpoint(end), start.midpoint(end)..end]
}

impl Profile {
    /// From a curve that lies in the x–z plane.
    pub fn new(curve: &Curve) -> Self {
        let mut profile = Self { arcs: curve.pieces.iter().map(Arc::new).collect(), boxes: Vec::new() };
        profile.add_boxes(0..profile.arcs.len());
        let (size, count, mut turned) = (profile.size(), profile.arcs.len(), 0.0);
        for index in 0..count - usize::from(!curve.is_closed()) {
            let next = (index + 1) % count;
            let (before, after) = (&profile.arcs[index], &profile.arcs[next]);
            let ([first, mut from], mut to) = (before.tips, after.tips[0]);
            let kink = from.tangent.distance(to.tangent);
            to.knot = match (before.at(1.0).curvature - after.at(-1.0).curvature).abs() * size {
                _ if kink > KINK && from.tangent.perp_dot(to.tangent) < 0.0 => Knot::Ridge,
                _ if kink > KINK => Knot::Valley(SEALED * size * kink.smaller(1.0)),
                jump if jump > JUMP => Knot::Joint,
                _ => Knot::Smooth,
            };
            from.knot = to.knot;
            turned += first.tangent.distance(from.tangent) + f64::from(to.knot != Knot::Smooth);
            (profile.arcs[index].tips[1], profile.arcs[next].tips[0]) = (if kink > KINK { from } else { to }, to);
            profile.arcs[next].stretch = turned as u32;
        }
        profile
    }

    /// Makes an end that lies on the axis of revolution no edge, unless it is a tip that stands out.
    pub fn seal_poles(&mut self) {
        let (size, last) = (self.size(), self.arcs.len() - 1);
        for (index, end) in [(0, 0), (last, 1)] {
            let tip = &mut self.arcs[index].tips[end];
            if tip.knot == Knot::End && tip.point.x <= KINK * size && tip.tangent.perp().x <= KINK {
                tip.knot = Knot::Valley(SEALED * size);
            }
        }
    }

    fn add_boxes(&mut self, range: Range<usize>) -> [DVec2; 2] {
        let (node, arc) = (self.boxes.len(), &self.arcs[range.start]);
        let reach = arc.axis.abs() * arc.half + arc.axis.perp().abs() * arc.sag;
        self.boxes.push([arc.middle - reach, arc.middle + reach]);
        if range.len() > 1 {
            let [first, second] = halves(range).map(|half| self.add_boxes(half));
            self.boxes[node] = [first[0].min(second[0]), first[1].max(second[1])];
        }
        self.boxes[node]
    }

    /// The low and the high corner of a box around it.
    pub fn bounds(&self) -> [DVec2; 2] {
        self.boxes[0]
    }

    /// The same for one node of its tree.
    pub fn box_of(&self, node: usize) -> [DVec2; 2] {
        self.boxes[node]
    }

    /// The diagonal of the box around it.
    pub fn size(&self) -> f64 {
        self.boxes[0][0].distance(self.boxes[0][1])
    }

    /// Whether any arc that may come within `reach` of a point passes a test. They are tried in order.
    pub fn any_near(&self, point: DVec2, reach: f64, mut test: impl FnMut(usize, &Arc) -> bool) -> bool {
        // The tree is at most as deep as an index has bits.
        let (mut waiting, mut count) = ([(0u32, 0u32, self.arcs.len() as u32); 32], 1);
        while count > 0 {
            count -= 1;
            let (node, start, end) = waiting[count];
            let [low, high] = self.boxes[node as usize];
            if (low - point).max(point - high).max(DVec2::ZERO).length_squared() > reach * reach {
                continue;
            }
            if end - start > 1 {
                let middle = start.midpoint(end);
                waiting[count] = (node + 2 * (middle - start), middle, end);
                waiting[count + 1] = (node + 1, start, middle);
                count += 2;
            } else if self.arcs[start as usize].may_reach(point, reach)
                && test(start as usize, &self.arcs[start as usize])
            {
                return true;
            }
        }
        false
    }

    /// The arc after one (`end` 1) or before it (0), round and round.
    pub fn neighbour(&self, index: usize, end: usize) -> usize {
        (index + if end == 0 { self.arcs.len() - 1 } else { 1 }) % self.arcs.len()
    }

    /// Visits the locally nearest places to a point, at least those within `reach`. An arc counts for `overhang` metres
    /// past an end or a corner.
    pub fn each_nearest(&self, point: DVec2, reach: f64, overhang: f64, mut visit: impl FnMut(Nearest)) {
        self.any_near(point, reach + overhang, |index, arc| {
            let [after_start, after_end] = arc.tips.map(|tip| tip.lead(point));
            let [before, after] = arc.tips.map(|tip| match tip.knot {
                Knot::Smooth | Knot::Joint => 0.0,
                Knot::Valley(sealed) => sealed + overhang,
                Knot::Ridge | Knot::End => overhang,
            });
            if after_start >= -before && after_end < after {
                visit(Nearest::Along(index, arc.foot_of(point)));
            }
            if arc.tips[0].knot == Knot::End && after_start < 0.0 {
                visit(Nearest::Vertex(index, 0));
            }
            let is_before_next = || self.arcs[self.neighbour(index, 1)].tips[0].lead(point) < 0.0;
            if after_end >= 0.0
                && (arc.tips[1].knot == Knot::End || (arc.tips[1].knot == Knot::Ridge && is_before_next()))
            {
                visit(Nearest::Vertex(index, 1));
            }
            false
        });
    }

    /// Goes from arc to arc, forward while `ahead` of its end is positive or else back while that of its start is negative,
    /// over the knots that it `passes`.
    fn walk(&self, mut index: usize, passes: impl Fn(Knot) -> bool, ahead: impl Fn(&Tip) -> f64) -> usize {
        let leaves = |index: usize, end: usize| {
            let tip = &self.arcs[index].tips[end];
            passes(tip.knot) && (ahead(tip) >= 0.0) == (end == 1)
        };
        let end = usize::from(leaves(index, 1));
        for _ in 0..self.arcs.len() {
            if !leaves(index, end) {
                break;
            }
            index = self.neighbour(index, end);
        }
        index
    }

    /// The arc on which a point has its foot, starting from one near by and going over no corner. It goes over a jump of
    /// curvature only if it is `unbroken`.
    pub fn arc_under(&self, index: usize, point: DVec2, unbroken: bool) -> usize {
        self.walk(index, |knot| knot == Knot::Smooth || (unbroken && knot == Knot::Joint), |tip| tip.lead(point))
    }

    /// The place near an arc that lies farthest along a direction.
    pub fn summit(&self, index: usize, direction: DVec2) -> Foot {
        self.arcs[self.walk(index, |knot| knot == Knot::Smooth, |tip| tip.tangent.dot(direction))].summit(direction)
    }

    /// The arc that a parameter is in.
    pub fn arc_at(&self, parameter: f64) -> usize {
        self.arcs.partition_point(|arc| arc.parameter(-1.0) <= parameter).saturating_sub(1)
    }
}

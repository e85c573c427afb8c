//! A bounding volume hierarchy over triangles.
//!
//! The triangles are sorted along a Morton curve, and each range is split where its highest differing bit changes
//! (Lauterbach's linear BVH). That costs one sort, and neighbours in space end up neighbours in memory.

use std::ops::Range;

use arrayvec::ArrayVec;
use glam::{DVec3, Vec3, Vec3A};

/// The most triangles in a leaf. Fewer would cost more boxes than they save triangles.
const LEAF: usize = 4;

/// Bits of each coordinate in a Morton code.
const BITS: u32 = 21;

/// Each level uses up a bit of the codes, or halves a range of equal ones.
const DEEPEST: usize = 3 * BITS as usize + u32::BITS as usize;

/// Nodes are in depth-first order, so a node's first child follows it.
#[derive(Clone, Copy, Debug, Default)]
struct Node {
    low: Vec3,
    /// The index of its first triangle.
    first: u32,
    high: Vec3,
    /// The node after all of its descendants.
    skip: u32,
}

#[derive(Clone, Debug)]
pub struct Tree {
    /// One more follows the last, which only says where the triangles end.
    nodes: Vec<Node>,
}

/// Puts two zeros after each of the low [`BITS`] bits.
fn spread(number: f64) -> u64 {
    let masks = [
        0x001f_0000_0000_ffff,
        0x001f_0000_ff00_00ff,
        0x100f_00f0_0f00_f00f,
        0x10c3_0c30_c30c_30c3,
        0x1249_2492_4924_9249,
    ];
    [32, 16, 8, 4, 2].into_iter().zip(masks).fold(number as u64, |bits, (shift, mask)| (bits | bits << shift) & mask)
}

/// A box in single precision that holds one in double.
fn widened(low: DVec3, high: DVec3) -> (Vec3, Vec3) {
    let (low, high) = (low.as_vec3(), high.as_vec3());
    let rounding = |corner: Vec3| corner.abs() * f32::EPSILON + f32::MIN_POSITIVE;
    (low - rounding(low), high + rounding(high))
}

impl Tree {
    /// The tree of some triangles within `bounds`, which it puts in its own order.
    pub fn new(points: &[DVec3], corners: &mut Vec<[u32; 3]>, [low, high]: [DVec3; 2]) -> Self {
        let scale = f64::from((1 << BITS) - 1) / (high - low).max_element();
        let code = |indices: &[u32; 3]| {
            let [a, b, c] = indices.map(|index| points[index as usize]);
            let cell = (a.min(b).min(c).midpoint(a.max(b).max(c)) - low) * scale;
            spread(cell.x) << 2 | spread(cell.y) << 1 | spread(cell.z)
        };
        let mut order: Vec<(u64, u32)> = corners.iter().map(code).zip(0..).collect();
        order.sort_unstable();
        *corners = order.iter().map(|&(_, index)| corners[index as usize]).collect();
        let mut tree = Self { nodes: Vec::with_capacity(corners.len()) };
        if !corners.is_empty() {
            tree.grow(&order, 0..corners.len(), &|range| {
                let each = corners[range].as_flattened().iter().map(|&index| points[index as usize]);
                let (low, high) = each.fold((high, low), |(low, high), point| (low.min(point), high.max(point)));
                widened(low, high)
            });
        }
        tree.nodes.push(Node { first: corners.len() as u32, ..Node::default() });
        tree.nodes.shrink_to_fit();
        tree
    }

    /// Appends the nodes of a range of triangles, and returns its box.
    fn grow(
        &mut self,
        order: &[(u64, u32)],
        range: Range<usize>,
        bounds: &dyn Fn(Range<usize>) -> (Vec3, Vec3),
    ) -> (Vec3, Vec3) {
        let (at, Range { start, end }) = (self.nodes.len(), range.clone());
        self.nodes.push(Node::default());
        let (low, high) = if range.len() <= LEAF {
            bounds(range)
        } else {
            let middle = start
                + match (order[start].0 ^ order[end - 1].0).checked_ilog2() {
                    Some(bit) => order[range].partition_point(|(code, _)| code >> bit & 1 == 0),
                    None => range.len() / 2,
                };
            let (one, other) = (self.grow(order, start..middle, bounds), self.grow(order, middle..end, bounds));
            (one.0.min(other.0), one.1.max(other.1))
        };
        self.nodes[at] = Node { low, first: start as u32, high, skip: self.nodes.len() as u32 };
        (low, high)
    }

    /// The triangles of a node, if it is a leaf.
    fn leaf(&self, at: usize) -> Option<Range<usize>> {
        let node = &self.nodes[at];
        (node.skip as usize == at + 1).then(|| node.first as usize..self.nodes[at + 1].first as usize)
    }

    /// Visits the triangles of each leaf whose box overlaps this one, in order.
    pub fn each_in_box(&self, low: DVec3, high: DVec3, visit: impl FnMut(usize)) {
        let (low, high) = widened(low.max(DVec3::splat(f32::MIN.into())), high.min(DVec3::splat(f32::MAX.into())));
        let (low, high) = (Vec3A::from(low), Vec3A::from(high));
        self.each_where(|from, to| (Vec3A::from(from).cmple(high) & Vec3A::from(to).cmpge(low)).all(), visit);
    }

    /// The same for each leaf whose box passes a test, as do all the boxes above it.
    pub fn each_where(&self, test: impl Fn(Vec3, Vec3) -> bool, mut visit: impl FnMut(usize)) {
        let mut at = 0;
        while at + 1 < self.nodes.len() {
            let node = &self.nodes[at];
            if test(node.low, node.high) {
                self.leaf(at).into_iter().flatten().for_each(&mut visit);
                at += 1;
            } else {
                at = node.skip as usize;
            }
        }
    }

    /// The triangle with the least `value`, if that is at most `limit`, by branch and bound. `at_least` bounds the
    /// values in a box, and is infinite if there are none. `value` is told the least so far.
    pub fn least(
        &self,
        mut limit: f64,
        at_least: impl Fn(DVec3, DVec3) -> f64,
        mut value: impl FnMut(usize, f64) -> Option<f64>,
    ) -> Option<(usize, f64)> {
        let bound = |at: usize| (at, at_least(self.nodes[at].low.as_dvec3(), self.nodes[at].high.as_dvec3()));
        let (mut waiting, mut best) = (ArrayVec::<(usize, f64), { DEEPEST + 2 }>::new(), None);
        waiting.extend((self.nodes.len() > 1).then(|| bound(0)));
        while let Some((at, least)) = waiting.pop() {
            if least > limit || least == f64::INFINITY {
                continue;
            }
            let Some(triangles) = self.leaf(at) else {
                let (one, other) = (bound(at + 1), bound(self.nodes[at + 1].skip as usize));
                waiting.extend(if one.1 <= other.1 { [other, one] } else { [one, other] });
                continue;
            };
            for index in triangles {
                if let Some(found) =
                    value(index, limit).filter(|&found| found < limit || (found == limit && best.is_none()))
                {
                    (best, limit) = (Some((index, found)), found);
                }
            }
        }
        best
    }
}

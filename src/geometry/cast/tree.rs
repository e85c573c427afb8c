//! A bounding volume hierarchy over numbered boxes that move, come and go.
//!
//! Each node holds four boxes, which a ray is tested against at once. A box that moves stays in its node, and those above it
//! are refitted. That is cheap, and slowly spoils the tree. So searches count their work, and [`BoxTree::is_worn`] says when
//! enough has been done to pay for a new one.

use std::cell::Cell;

use glam::DVec3;
use smallvec::SmallVec;
use wide::f64x4;

use super::ray::Ray;
use crate::extremes::Extremes;

/// The low and the high corner.
type Corners = (DVec3, DVec3);

/// Meets nothing, and adds nothing to a union.
const NOWHERE: Corners = (DVec3::INFINITY, DVec3::NEG_INFINITY);

/// Marks a child that is an item, and not a node.
const ITEM: u32 = 1 << 31;

/// A child that is not there.
const VACANT: u32 = u32::MAX;

/// A tree that has changed is built anew after this many visits to nodes for each item: several times the cost of building.
const VISITS_PER_ITEM: usize = 32;

/// Stands in for 1 / 0, so that a ray which lies in the side of a box gives no NaN.
const NEVER: f64 = 1e200;

#[derive(Clone)]
struct Node {
    /// The low and the high sides, along each axis, of each child.
    sides: [[[f64; 4]; 3]; 2],
    children: [u32; 4],
    /// Its own slot, which is 4 times its parent's index plus its lane there. A parent comes before its children.
    slot: u32,
}

impl Node {
    fn new(slot: u32) -> Self {
        Self { sides: [[[f64::INFINITY; 4]; 3], [[f64::NEG_INFINITY; 4]; 3]], children: [VACANT; 4], slot }
    }

    fn corners(&self, lane: usize) -> Corners {
        self.sides.map(|side| DVec3::from(side.map(|axis| axis[lane]))).into()
    }

    fn union(&self) -> Corners {
        let [low, high] = &self.sides;
        let (least, most) = (|a: f64, b: f64| if a < b { a } else { b }, |a: f64, b: f64| if a > b { a } else { b });
        (
            low.map(|[a, b, c, d]| least(least(a, b), least(c, d))).into(),
            high.map(|[a, b, c, d]| most(most(a, b), most(c, d))).into(),
        )
    }
}

/// Its items are numbered from zero.
#[derive(Clone)]
pub struct BoxTree {
    nodes: Vec<Node>,
    /// The slot of each item.
    slots: Vec<u32>,
    /// For each node, whether a child has moved since the last refit.
    is_stale: Vec<bool>,
    has_changed: bool,
    visits: Cell<usize>,
}

impl BoxTree {
    pub fn new(boxes: &[Corners]) -> Self {
        let (nodes, slots) = (Vec::with_capacity(boxes.len() / 3 + 1), vec![0; boxes.len()]);
        let mut tree = Self { nodes, slots, is_stale: Vec::new(), has_changed: false, visits: Cell::new(0) };
        tree.build(&mut Vec::from_iter(boxes.iter().copied().zip(0..)), 0);
        tree
    }

    /// Makes a node of some items, each with its box. Its children are full trees but for the last, so that few lanes
    /// are vacant.
    fn build(&mut self, items: &mut [(Corners, u32)], slot: u32) -> u32 {
        let (node, mut share) = (self.add_node(slot), 1);
        while 4 * share < items.len() {
            share *= 4;
        }
        if share > 1 {
            split(items, 2 * share);
            items.chunks_mut(2 * share).for_each(|half| split(half, share));
        }
        for (part, slot) in items.chunks_mut(share).zip(4 * node..) {
            if let [(corners, item)] = *part {
                self.attach(slot, ITEM | item, corners);
            } else {
                let child = self.build(part, slot);
                self.attach(slot, child, self.nodes[child as usize].union());
            }
        }
        node
    }

    fn add_node(&mut self, slot: u32) -> u32 {
        self.nodes.push(Node::new(slot));
        self.is_stale.push(false);
        self.nodes.len() as u32 - 1
    }

    fn attach(&mut self, slot: u32, child: u32, corners: Corners) {
        self.nodes[slot as usize / 4].children[slot as usize % 4] = child;
        if child & ITEM != 0 && child != VACANT {
            self.slots[(child ^ ITEM) as usize] = slot;
        }
        self.write(slot, corners);
    }

    #[inline(always)]
    fn write(&mut self, slot: u32, (low, high): Corners) {
        let (sides, lane) = (&mut self.nodes[slot as usize / 4].sides, slot as usize % 4);
        for axis in 0..3 {
            (sides[0][axis][lane], sides[1][axis][lane]) = (low[axis], high[axis]);
        }
    }

    /// Refits all that is above a slot.
    fn climb(&mut self, mut slot: u32) {
        self.has_changed = true;
        while slot >= 4 {
            let node = &self.nodes[slot as usize / 4];
            slot = node.slot;
            self.write(slot, node.union());
            *self.visits.get_mut() += 1;
        }
    }

    /// Moves one item.
    pub fn set(&mut self, item: usize, corners: Corners) {
        self.write(self.slots[item], corners);
        self.climb(self.slots[item]);
    }

    /// Moves one of many items. [`Self::refit`] is to follow the last.
    #[inline(always)]
    pub fn shift(&mut self, item: usize, corners: Corners) {
        self.write(self.slots[item], corners);
        self.is_stale[self.slots[item] as usize / 4] = true;
    }

    pub fn refit(&mut self) {
        for index in (1..self.nodes.len()).rev() {
            if std::mem::take(&mut self.is_stale[index]) {
                let (slot, corners) = (self.nodes[index].slot, self.nodes[index].union());
                self.write(slot, corners);
                (self.is_stale[slot as usize / 4], self.has_changed) = (true, true);
            }
        }
    }

    /// Adds an item after the last, beside those whose boxes it enlarges least.
    pub fn push(&mut self, corners @ (low, high): Corners) {
        let (item, mut index) = (ITEM | self.slots.len() as u32, 0);
        self.slots.push(0);
        let slot = loop {
            let node = &self.nodes[index as usize];
            if let Some(lane) = node.children.iter().position(|&child| child == VACANT) {
                break 4 * index + lane as u32;
            }
            let growth = |lane: usize| {
                let old = node.corners(lane);
                (old.1.max(high) - old.0.min(low) - (old.1 - old.0).max(DVec3::ZERO)).element_sum()
            };
            let lane = (1..4).fold(0, |best, lane| if growth(lane) < growth(best) { lane } else { best });
            let (slot, child, old) = (4 * index + lane as u32, node.children[lane], node.corners(lane));
            index = child;
            if child & ITEM != 0 {
                index = self.add_node(slot);
                self.attach(slot, index, old);
                self.attach(4 * index, child, old);
            }
        };
        self.attach(slot, item, corners);
        self.climb(slot);
        self.rebalance(slot / 4);
    }

    /// Items that are added in a row would make a chain. So if a node is deeper than a binary tree would be, the lowest branch
    /// above it that is too tall for its items is built anew (a scapegoat, after Galperin and Rivest). Its old nodes lie unused.
    fn rebalance(&mut self, node: u32) {
        let is_tall = |height: usize, items: usize| height > items.max(1).ilog2() as usize + 1;
        let above = |&node: &u32| Some(self.nodes[node as usize].slot / 4).filter(|&parent| parent != 0);
        let path: SmallVec<[u32; 32]> = std::iter::successors((node != 0).then_some(node), above).collect();
        if !is_tall(path.len(), self.slots.len()) {
            return;
        }
        let (mut items, mut below) = (Vec::new(), VACANT);
        for (height, &branch) in path.iter().enumerate() {
            let mut waiting =
                Vec::from_iter(self.nodes[branch as usize].children.into_iter().filter(|&child| child != below));
            while let Some(child) = waiting.pop() {
                match child {
                    VACANT => {}
                    ITEM.. => items.push(child ^ ITEM),
                    _ => waiting.extend(self.nodes[child as usize].children),
                }
            }
            if is_tall(height + 1, items.len()) {
                let slot = self.nodes[branch as usize].slot;
                let mut entries = Vec::from_iter(items.into_iter().map(|item| (self.corners_of(item), item)));
                let child = self.build(&mut entries, slot);
                return self.attach(slot, child, self.nodes[child as usize].union());
            }
            below = branch;
        }
    }

    fn corners_of(&self, item: u32) -> Corners {
        let slot = self.slots[item as usize] as usize;
        self.nodes[slot / 4].corners(slot % 4)
    }

    /// Takes an item out. Those after it move down by one.
    pub fn remove(&mut self, item: usize) {
        let slot = self.slots.remove(item);
        for &later in &self.slots[item..] {
            self.nodes[later as usize / 4].children[later as usize % 4] -= 1;
        }
        self.attach(slot, VACANT, NOWHERE);
        self.climb(slot);
    }

    /// Whether it has changed, and has been used enough since to be worth building anew.
    pub fn is_worn(&self) -> bool {
        self.has_changed && self.visits.get() > VISITS_PER_ITEM * self.slots.len()
    }

    pub fn rebuild(&mut self) {
        *self = Self::new(&Vec::from_iter((0..self.slots.len() as u32).map(|item| self.corners_of(item))));
    }

    /// Visits the items that a box with these `half` sides meets as its centre goes along a ray for `limit` metres, roughly
    /// in order. Each visit gives the limit from then on.
    pub fn cast(&self, ray: &Ray, half: DVec3, mut limit: f64, visit: &mut dyn FnMut(usize) -> f64) {
        let half = half + 2.0 * ray.slack(DVec3::ZERO, half.max_element());
        let axes: [_; 3] = std::array::from_fn(|axis| {
            let (origin, inverse) = (ray.origin[axis], (1.0 / ray.direction[axis]).clamp(-NEVER, NEVER));
            let lead = half[axis].copysign(inverse);
            (usize::from(inverse < 0.0), [origin + lead, origin - lead, inverse].map(f64x4::splat))
        });
        let (mut waiting, mut visits) = (SmallVec::<[(f64, u32); 64]>::new(), 0);
        waiting.push((0.0, 0));
        while let Some((distance, child)) = waiting.pop() {
            if distance > limit {
                continue;
            } else if child & ITEM != 0 {
                limit = limit.smaller(visit((child ^ ITEM) as usize));
                continue;
            }
            let (node, mut entry, mut exit) = (&self.nodes[child as usize], f64x4::ZERO, f64x4::splat(limit));
            for (axis, &(near, [front, back, inverse])) in axes.iter().enumerate() {
                entry = entry.fast_max((f64x4::from_array(node.sides[near & 1][axis]) - front) * inverse);
                exit = exit.fast_min((f64x4::from_array(node.sides[!near & 1][axis]) - back) * inverse);
            }
            let (mut met, entry, first) = (entry.simd_le(exit).to_bitmask(), entry.to_array(), waiting.len());
            while met != 0 {
                let lane = met.trailing_zeros() as usize % 4;
                met &= met - 1;
                waiting.push((entry[lane], node.children[lane]));
                // The nearest goes on top.
                let added = &mut waiting[first..];
                for at in (1..added.len()).rev() {
                    if added[at - 1].0 < added[at].0 {
                        added.swap(at - 1, at);
                    }
                }
            }
            visits += 1;
        }
        self.visits.set(self.visits.get().saturating_add(visits).min(usize::MAX / 2));
    }
}

/// Puts first the `count` items that are lowest along the axis on which their centres are most spread out.
fn split(items: &mut [(Corners, u32)], count: usize) {
    if count < items.len() {
        let centers = items.iter().map(|((low, high), _)| *low + *high);
        let (low, high) = centers.fold(NOWHERE, |(low, high), center| (low.min(center), high.max(center)));
        let axis = (high - low).max_position();
        let along = |((low, high), _): &(Corners, u32)| low[axis] + high[axis];
        items.select_nth_unstable_by(count, |one, other| along(one).total_cmp(&along(other)));
    }
}

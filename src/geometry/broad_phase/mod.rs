//! Keeps the list of pairs whose boxes overlap.
//!
//! Each box is roomier than what it holds and changes only when outgrown, so most steps search for few of them. A pair
//! is listed exactly while its boxes overlap; so it is new when the old boxes did not, and no look-up table is needed.

mod grid;

use bytemuck::{Pod, Zeroable};
use glam::DVec3;
use grid::Grid;

use crate::storage::push_sparingly;

/// Marks side B of a [`Pair`] as the index of a half-space.
pub const HALF_SPACE: u32 = 1 << 31;

/// A box along the world's axes.
#[derive(Clone, Copy, Debug, Default, Pod, Zeroable)]
#[repr(C)]
pub struct Aabb {
    pub low: DVec3,
    pub high: DVec3,
}

impl Aabb {
    /// Overlaps nothing.
    pub const EMPTY: Self = Self { low: DVec3::INFINITY, high: DVec3::NEG_INFINITY };

    #[inline(always)]
    pub fn overlaps(&self, other: &Self) -> bool {
        let [a, b] = [self, other];
        (a.low.x <= b.high.x)
            & (a.low.y <= b.high.y)
            & (a.low.z <= b.high.z)
            & (b.low.x <= a.high.x)
            & (b.low.y <= a.high.y)
            & (b.low.z <= a.high.z)
    }

    #[inline(always)]
    pub fn holds(&self, inner: &Self) -> bool {
        self.low.cmple(inner.low).all() && inner.high.cmple(self.high).all()
    }

    #[inline(always)]
    pub fn longest_side(&self) -> f64 {
        (self.high - self.low).max_element()
    }

    pub fn union(&self, other: &Self) -> Self {
        Self { low: self.low.min(other.low), high: self.high.max(other.high) }
    }

    #[inline(always)]
    pub fn padded(&self, by: f64) -> Self {
        Self { low: self.low - by, high: self.high + by }
    }

    /// Everything that the box passes through on a straight move.
    #[inline(always)]
    pub fn swept(&self, travel: DVec3) -> Self {
        Self { low: self.low + travel.min(DVec3::ZERO), high: self.high + travel.max(DVec3::ZERO) }
    }

    #[inline(always)]
    fn reaches(&self, &(point, normal): &(DVec3, DVec3)) -> bool {
        let lowest = DVec3::select(normal.cmpge(DVec3::ZERO), self.low, self.high);
        self.low.x <= self.high.x && (lowest - point).dot(normal) <= 0.0
    }
}

/// What an entry may pair with.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Pod, Zeroable)]
#[repr(C)]
pub struct Filter {
    /// Entries of one family never pair. [`Filter::FIXED`] is also every half-space's.
    pub family: u32,
    /// [`Filter::BODY`], [`Filter::BALL`] or [`Filter::POINT`].
    pub class: u32,
}

impl Filter {
    pub const FIXED: u32 = u32::MAX;
    /// Meets everything.
    pub const BODY: u32 = 0;
    /// Meets bodies and balls.
    pub const BALL: u32 = 1;
    /// Meets only bodies.
    pub const POINT: u32 = 2;

    fn meets(&self, other: &Self) -> bool {
        self.family != other.family && self.class + other.class <= 2
    }
}

/// Two entries, `a` < `b`, whose boxes overlap.
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub struct Pair {
    pub a: u32,
    pub b: u32,
    /// The caller's own. It starts as `u32::MAX`.
    pub tag: u32,
}

/// More pairs than the caller allowed.
pub struct TooManyPairs;

#[derive(Default)]
pub struct BroadPhase {
    /// In an order that depends only on the history of the boxes.
    pub pairs: Vec<Pair>,
    filters: Vec<Filter>,
    half_spaces: Vec<(DVec3, DVec3)>,
    grid: Grid,
    /// Entries whose boxes have changed since the pairs were updated, with the boxes that they had.
    changed: Vec<(u32, Aabb)>,
    /// Each entry's place in `changed`, or `u32::MAX`.
    change_of: Vec<u32>,
    found: Vec<u32>,
    /// Boxes replaced since the grid was last fitted to their sizes.
    wear: usize,
}

impl BroadPhase {
    /// Starts again with these entries and half-spaces, each a point and a normal.
    ///
    /// With `pairs`, they are taken as up to date. Without, the next [`Self::update`] finds them all.
    pub fn reset(&mut self, entries: &[(Aabb, Filter)], half_spaces: Vec<(DVec3, DVec3)>, pairs: Option<Vec<Pair>>) {
        self.filters = entries.iter().map(|entry| entry.1).collect();
        self.half_spaces = half_spaces;
        self.grid.rebuild(entries.iter().map(|(bounds, filter)| (*bounds, u8::from(filter.class == Filter::POINT))));
        let all = 0..entries.len() as u32;
        self.changed =
            if pairs.is_some() { Vec::new() } else { all.clone().map(|index| (index, Aabb::EMPTY)).collect() };
        self.change_of = if pairs.is_some() { vec![u32::MAX; entries.len()] } else { all.collect() };
        self.pairs = pairs.unwrap_or_default();
    }

    pub fn bounds(&self, entry: u32) -> &Aabb {
        self.grid.bounds(entry)
    }

    /// Gives an entry a new box. The pairs follow at the next [`Self::update`].
    pub fn set_bounds(&mut self, entry: u32, bounds: Aabb) {
        if self.change_of[entry as usize] == u32::MAX {
            self.change_of[entry as usize] = self.changed.len() as u32;
            self.changed.push((entry, *self.grid.bounds(entry)));
        }
        self.grid.replace(entry, bounds);
        self.wear += 1;
    }

    /// Lists the entries and half-spaces that `bounds` reaches and `entry` may pair with, in order.
    pub fn neighbours(&self, entry: u32, bounds: &Aabb, found: &mut Vec<u32>) {
        self.list(entry, bounds, found, |_| true);
    }

    fn list(&self, entry: u32, bounds: &Aabb, found: &mut Vec<u32>, wanted: impl Fn(u32) -> bool) {
        let filter = self.filters[entry as usize];
        found.clear();
        self.grid.search(bounds, u8::from(filter.class == Filter::BODY), |other| {
            if filter.meets(&self.filters[other as usize]) && wanted(other) {
                found.push(other);
            }
        });
        found.sort_unstable();
        if filter.family != Filter::FIXED {
            let reached = (HALF_SPACE..).zip(&self.half_spaces).filter(|(_, half_space)| bounds.reaches(half_space));
            found.extend(reached.map(|(index, _)| index).filter(|&index| wanted(index)));
        }
    }

    #[inline(always)]
    fn overlap(&self, bounds: &Aabb, other: u32) -> bool {
        match other.checked_sub(HALF_SPACE) {
            Some(index) => bounds.reaches(&self.half_spaces[index as usize]),
            None => bounds.overlaps(self.grid.bounds(other)),
        }
    }

    /// Drops the pairs that have parted, telling `dropped` their tags, then adds the new ones.
    pub fn update(&mut self, limit: usize, mut dropped: impl FnMut(u32)) -> Result<(), TooManyPairs> {
        /// The grid is fitted again once each box has been replaced about this often.
        const WEAR_LIMIT: usize = 16;
        if self.changed.is_empty() {
            return Ok(());
        }
        let mut pairs = std::mem::take(&mut self.pairs);
        let has_changed = |entry: u32| self.change_of.get(entry as usize).is_some_and(|&place| place != u32::MAX);
        pairs.retain(|pair| {
            let stays = !(has_changed(pair.a) | has_changed(pair.b)) || self.overlap(self.grid.bounds(pair.a), pair.b);
            if !stays {
                dropped(pair.tag);
            }
            stays
        });
        self.pairs = pairs;
        if self.wear > WEAR_LIMIT * self.filters.len() {
            self.grid.refit();
            self.wear = 0;
        }
        self.add_pairs(limit)
    }

    /// Adds the new pairs. That is all the update needed when boxes have only grown.
    pub fn add_pairs(&mut self, limit: usize) -> Result<(), TooManyPairs> {
        let mut found = std::mem::take(&mut self.found);
        for &(entry, old) in &self.changed {
            self.list(entry, self.grid.bounds(entry), &mut found, |other| {
                match self.change_of.get(other as usize).and_then(|&place| self.changed.get(place as usize)) {
                    Some((_, others_old)) => entry < other && !old.overlaps(others_old),
                    None => !self.overlap(&old, other),
                }
            });
            for &other in &found {
                push_sparingly(&mut self.pairs, Pair { a: entry.min(other), b: entry.max(other), tag: u32::MAX });
            }
            if self.pairs.len() > limit {
                return Err(TooManyPairs);
            }
        }
        self.found = found;
        for (entry, _) in self.changed.drain(..) {
            self.change_of[entry as usize] = u32::MAX;
        }
        Ok(())
    }
}

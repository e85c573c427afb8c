//! Keeps the list of pairs whose boxes overlap.
//!
//! Each box is fat: larger than what it holds, and changed only when outgrown, so most steps search for few. A pair
//! is listed exactly while its boxes overlap; so it is new when the old boxes did not, and no look-up table is needed.

mod aabb;
mod grid;
mod partners;

use std::sync::Arc;

use bytemuck::{Pod, Zeroable};
use glam::DVec3;

pub use self::aabb::Aabb;
pub use self::grid::Grid;
pub use self::partners::Partners;
use crate::model::CollisionFilter;
use crate::storage::push_sparingly;

/// Marks side B of a [`Pair`] as the index of a half-space.
pub const HALF_SPACE: u32 = 1 << 31;

/// Marks it as the index of a region, which is a fixed box that may be endless. All of these are above any half-space.
pub const REGION: u32 = HALF_SPACE | 1 << 30;

/// Replacements for each box, on average, between refits of the grid. A refit costs about one replacement of every
/// box, so this adds a sixteenth; more would leave the cells the wrong size for longer.
const REFIT_INTERVAL: usize = 16;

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
        self.family != other.family && self.class + other.class <= Self::POINT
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
    /// Each entry's collision groups, which apply between entries. Empty if nothing has any.
    pub groups: Vec<Option<Arc<CollisionFilter>>>,
    /// How many pairs each entry is in.
    pair_counts: Vec<i32>,
    half_spaces: Vec<(DVec3, DVec3)>,
    regions: Vec<Aabb>,
    grid: Grid,
    /// Entries whose boxes have changed since the pairs were updated, with the boxes that they had.
    changed: Vec<(u32, Aabb)>,
    /// Each entry's place in `changed`, or `u32::MAX`.
    change_of: Vec<u32>,
    found: Vec<u32>,
    /// Boxes replaced since the grid was last fitted to their sizes.
    replacements: usize,
}

fn count(pair_counts: &mut [i32], pair: &Pair, change: i32) {
    for side in [pair.a, pair.b] {
        if let Some(count) = pair_counts.get_mut(side as usize) {
            *count += change;
            debug_assert!(*count >= 0, "a pair is dropped only once");
        }
    }
}

impl BroadPhase {
    /// Starts again with no entries, and with these half-spaces, each a point and a normal, and these regions.
    pub fn new(half_spaces: Vec<(DVec3, DVec3)>, regions: Vec<Aabb>) -> Self {
        Self { half_spaces, regions, ..Self::default() }
    }

    /// Adds an entry. [`Self::start`] must follow the last.
    pub fn add(&mut self, bounds: Aabb, filter: Filter) {
        self.grid.add(bounds, u8::from(filter.class == Filter::POINT));
        self.filters.push(filter);
        self.pair_counts.push(0);
        self.change_of.push(u32::MAX);
    }

    /// With `pairs`, they are taken as up to date. Without, the next [`Self::update`] finds them all.
    pub fn start(&mut self, pairs: Option<Vec<Pair>>) {
        self.grid.link_all();
        match pairs {
            Some(pairs) => self.pairs = pairs,
            None => (0..self.filters.len() as u32).for_each(|entry| self.note_change(entry, Aabb::EMPTY)),
        }
        self.pairs.iter().for_each(|pair| count(&mut self.pair_counts, pair, 1));
    }

    fn note_change(&mut self, entry: u32, old: Aabb) {
        if self.change_of[entry as usize] == u32::MAX {
            self.change_of[entry as usize] = self.changed.len() as u32;
            push_sparingly(&mut self.changed, (entry, old));
        }
    }

    pub fn bounds(&self, entry: u32) -> &Aabb {
        self.grid.bounds(entry)
    }

    /// Gives an entry a new box. The pairs follow at the next [`Self::update`].
    pub fn set_bounds(&mut self, entry: u32, bounds: Aabb) {
        self.note_change(entry, *self.grid.bounds(entry));
        self.grid.replace(entry, bounds);
        self.replacements += 1;
    }

    /// Lists the entries and half-spaces that `bounds` reaches and `entry` may pair with, in order.
    pub fn neighbours(&self, entry: u32, bounds: &Aabb, found: &mut Vec<u32>) {
        self.neighbours_in_any_order(entry, bounds, found);
        found.sort_unstable();
    }

    /// The same, in an order that depends on everything else in the world.
    pub fn neighbours_in_any_order(&self, entry: u32, bounds: &Aabb, found: &mut Vec<u32>) {
        found.clear();
        let alone = self.changed.is_empty() && self.pair_counts[entry as usize] == 0;
        if !(alone && self.bounds(entry).holds(bounds)) {
            self.list(entry, bounds, None, found);
        }
    }

    /// As [`Self::neighbours_in_any_order`]. Given the `old` box of an entry that has changed, it lists only its new partners.
    fn list(&self, entry: u32, bounds: &Aabb, old: Option<&Aabb>, found: &mut Vec<u32>) {
        let filter = self.filters[entry as usize];
        self.grid.search(bounds, u8::from(filter.class == Filter::BODY), found);
        for (index, half_space) in (HALF_SPACE..).zip(&self.half_spaces) {
            if filter.family != Filter::FIXED && bounds.reaches(half_space) {
                found.push(index);
            }
        }
        for (index, region) in (REGION..).zip(&self.regions) {
            if filter.family != Filter::FIXED && bounds.overlaps(region) {
                found.push(index);
            }
        }
        found.retain(|&other| {
            let meets = self.filters.get(other as usize).is_none_or(|other| filter.meets(other));
            meets && old.is_none_or(|old| self.is_new(entry, old, other))
        });
        if let Some(own) = self.groups.get(entry as usize) {
            let meets = |other: &Option<Arc<_>>| CollisionFilter::meet(own.as_deref(), other.as_deref());
            found.retain(|&other| self.groups.get(other as usize).is_none_or(meets));
        }
    }

    /// Whether a pair is for `entry` to add, now that it has left its `old` box. If both changed, the first adds it.
    fn is_new(&self, entry: u32, old: &Aabb, other: u32) -> bool {
        match self.change_of.get(other as usize).and_then(|&place| self.changed.get(place as usize)) {
            Some((_, others_old)) => entry < other && !old.overlaps(others_old),
            None => !self.overlap(old, other),
        }
    }

    #[inline(always)]
    fn overlap(&self, bounds: &Aabb, other: u32) -> bool {
        match other.checked_sub(HALF_SPACE) {
            Some(_) if other >= REGION => {
                bounds.low.x <= bounds.high.x && bounds.overlaps(&self.regions[(other - REGION) as usize])
            }
            Some(index) => bounds.reaches(&self.half_spaces[index as usize]),
            None => bounds.overlaps(self.grid.bounds(other)),
        }
    }

    /// Drops the pairs that have parted, telling `dropped` their tags, then adds the new ones.
    pub fn update(&mut self, limit: usize, mut dropped: impl FnMut(u32)) -> Result<(), TooManyPairs> {
        if self.changed.is_empty() {
            return Ok(());
        }
        let has_changed = |entry: u32| self.change_of.get(entry as usize).is_some_and(|&place| place != u32::MAX);
        let mut pairs = std::mem::take(&mut self.pairs);
        let mut pair_counts = std::mem::take(&mut self.pair_counts);
        pairs.retain(|pair| {
            let stays = !(has_changed(pair.a) | has_changed(pair.b)) || self.overlap(self.grid.bounds(pair.a), pair.b);
            if !stays {
                count(&mut pair_counts, pair, -1);
                dropped(pair.tag);
            }
            stays
        });
        (self.pairs, self.pair_counts) = (pairs, pair_counts);
        if self.replacements > REFIT_INTERVAL * self.filters.len() {
            self.grid.refit();
            self.replacements = 0;
        }
        self.add_pairs(limit)
    }

    /// Gives back the room that the first update took, when every box was new.
    pub fn release_room(&mut self) {
        self.changed.shrink_to_fit();
    }

    /// Adds the new pairs. That is all the update needed when boxes have only grown.
    pub fn add_pairs(&mut self, limit: usize) -> Result<(), TooManyPairs> {
        let mut found = std::mem::take(&mut self.found);
        for (entry, old) in &self.changed {
            self.list(*entry, self.grid.bounds(*entry), Some(old), &mut found);
            found.sort_unstable();
            for &other in &found {
                let pair = Pair { a: other.min(*entry), b: other.max(*entry), tag: u32::MAX };
                debug_assert!(pair.a < pair.b, "nothing pairs with itself");
                count(&mut self.pair_counts, &pair, 1);
                push_sparingly(&mut self.pairs, pair);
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

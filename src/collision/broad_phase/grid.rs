//! A hierarchical spatial hash, with one level for each size of box.
//!
//! A box lives in the one cell that holds its low corner, at the level for boxes of about its size. So moving
//! a box takes constant time, and a search looks at about 27 cells on each level in use.

use glam::DVec3;

use super::aabb::Aabb;
use crate::storage::push_sparingly;

/// Ends the list of entries in a bucket.
const END: u32 = u32::MAX;

/// A search gathers this many buckets that are in use before it follows them. Whether a bucket is in use cannot be
/// predicted, so a branch on each would stall the fetch of the next.
const CHAINS: usize = 32;

/// The bits of a key from this one up choose its bucket, since the high bits of a product are the best mixed.
const BUCKET_SHIFT: u32 = 36;

/// Boxes down to this share of the usual size stay on its level, since each level in use adds to every search.
const SHARED_LEVEL_DOWN_TO: f64 = 0.25;

/// A cell's side, as a share of the largest box on its level. Smaller cells mean fewer boxes to test, and more cells.
const CELL_SHARE: f64 = 2.0 / 3.0;

/// Levels run from 2⁻ⁿ to 2ⁿ times the usual size. A box beyond them is still found, more slowly.
const LEVELS_EACH_WAY: i32 = 60;
const _: () = assert!(2 * (2 * LEVELS_EACH_WAY + 1) <= 256, "the levels of both layers are numbered in a byte");

/// The usual size over the geometric mean of the boxes' sizes, so that boxes a little above the mean share its level.
const HEADROOM: f64 = 1.5;

/// A box's place in its bucket. The box is kept apart, so that a search passes other cells' entries within the cache.
#[derive(Clone, Copy)]
struct Entry {
    /// The level's index in the low byte, and a hash of the cell above it.
    key: u64,
    next: u32,
    previous: u32,
}

impl Entry {
    fn level(&self) -> usize {
        usize::from(self.key as u8)
    }
}

struct Level {
    exponent: i32,
    layer: u8,
    inverse_cell: f64,
    /// The longest side along each axis of any box put on this level since it was last empty.
    longest: DVec3,
    /// The box around the low corners of those. A search need not look beyond it.
    corners: Aabb,
    count: u32,
}

#[derive(Default)]
pub struct Grid {
    entries: Vec<Entry>,
    boxes: Vec<Aabb>,
    buckets: Vec<u32>,
    levels: Vec<Level>,
    usual_size: f64,
}

fn key_of(level: usize, [x, y, z]: [i64; 3]) -> u64 {
    // Cells in a row along x take buckets in a row.
    let hash = (x as u64)
        .wrapping_mul(1 << BUCKET_SHIFT | 1 << 8)
        .wrapping_add((y as u64).wrapping_mul(0xc2b2_ae3d_27d4_eb4f))
        .wrapping_add((z as u64).wrapping_mul(0x1656_67b1_9e37_79f9))
        .wrapping_add((level as u64).wrapping_mul(0x27d4_eb2f_1656_67c5));
    hash & !0xff | level as u64
}

fn cell_of(point: DVec3, inverse_cell: f64) -> [i64; 3] {
    // Far enough inside i64 that a range of cells cannot overflow.
    const FARTHEST: i64 = 1 << 60;
    let cell = |x: f64| ((x * inverse_cell).floor() as i64).clamp(-FARTHEST, FARTHEST);
    [cell(point.x), cell(point.y), cell(point.z)]
}

impl Grid {
    /// Adds a box on layer 0 or 1. [`Self::link_all`] must follow the last.
    pub fn add(&mut self, bounds: Aabb, layer: u8) {
        debug_assert!(layer <= 1);
        push_sparingly(&mut self.entries, Entry { key: layer.into(), next: END, previous: END });
        push_sparingly(&mut self.boxes, bounds);
    }

    /// Chooses the cells anew for the boxes' present sizes.
    pub fn refit(&mut self) {
        for entry in &mut self.entries {
            entry.key = self.levels[entry.level()].layer.into();
        }
        self.link_all();
    }

    /// Links every entry, whose `key` holds its layer.
    pub fn link_all(&mut self) {
        self.buckets.clear();
        self.buckets.resize((2 * self.entries.len()).next_power_of_two(), END);
        self.levels.clear();
        // The geometric mean ignores a few very large boxes. A float's bits are near enough to its logarithm.
        let sides = self.boxes.iter().map(Aabb::longest_side).filter(|side| side.is_normal());
        let (count, sum) = sides.fold((0, 0), |(count, sum), side| (count + 1, sum + (side.to_bits() >> 32)));
        self.usual_size = sum.checked_div(count).map_or(1.0, |mean| HEADROOM * f64::from_bits(mean << 32));
        for index in 0..self.entries.len() {
            self.link(index, self.entries[index].key as u8);
        }
    }

    pub fn bounds(&self, index: u32) -> &Aabb {
        &self.boxes[index as usize]
    }

    /// Gives an entry a new box.
    pub fn replace(&mut self, index: u32, bounds: Aabb) {
        let entry @ Entry { key, next, previous } = self.entries[index as usize];
        let bucket = self.bucket(key);
        match self.entries.get_mut(previous as usize) {
            Some(entry) => entry.next = next,
            None => self.buckets[bucket] = next,
        }
        if let Some(entry) = self.entries.get_mut(next as usize) {
            entry.previous = previous;
        }
        let level = &mut self.levels[entry.level()];
        level.count -= 1;
        if level.count == 0 {
            (level.longest, level.corners) = (DVec3::ZERO, Aabb::EMPTY);
        }
        let layer = level.layer;
        self.boxes[index as usize] = bounds;
        self.link(index as usize, layer);
    }

    fn bucket(&self, key: u64) -> usize {
        debug_assert!(self.buckets.len().is_power_of_two());
        (key >> BUCKET_SHIFT) as usize & (self.buckets.len() - 1)
    }

    fn link(&mut self, index: usize, layer: u8) {
        let bounds = self.boxes[index];
        let share = bounds.longest_side() / self.usual_size;
        // The power of two next above the share.
        let above = (share.to_bits() >> 52 & 0x7ff) as i32 - 1022;
        let exponent = if (SHARED_LEVEL_DOWN_TO..=1.0).contains(&share) { 0 } else { above };
        let exponent = exponent.clamp(-LEVELS_EACH_WAY, LEVELS_EACH_WAY);
        let known = self.levels.iter().position(|level| level.exponent == exponent && level.layer == layer);
        let at = known.unwrap_or_else(|| {
            let inverse_cell = 1.0 / (CELL_SHARE * self.usual_size * f64::from_bits(((1023 + exponent) as u64) << 52));
            self.levels.push(Level {
                exponent,
                layer,
                inverse_cell,
                longest: DVec3::ZERO,
                corners: Aabb::EMPTY,
                count: 0,
            });
            self.levels.len() - 1
        });
        let level = &mut self.levels[at];
        level.count += 1;
        level.longest = level.longest.max(bounds.high - bounds.low);
        level.corners = level.corners.union(&Aabb { low: bounds.low, high: bounds.low });
        let key = key_of(at, cell_of(bounds.low, level.inverse_cell));
        let bucket = self.bucket(key);
        let next = std::mem::replace(&mut self.buckets[bucket], index as u32);
        self.entries[index] = Entry { key, next, previous: END };
        if let Some(entry) = self.entries.get_mut(next as usize) {
            entry.previous = index as u32;
        }
    }

    /// Adds the entries of the first `count` cells, each given as its key and the first entry in its bucket. It takes one
    /// entry of each in turn, since the end of a bucket cannot be predicted either.
    fn follow(&self, chains: &mut [(u64, u32); CHAINS], mut count: usize, found: &mut Vec<u32>) {
        while count > 0 {
            for at in 0..std::mem::take(&mut count) {
                let (key, index) = chains[at % CHAINS];
                let entry = &self.entries[index as usize];
                chains[count % CHAINS] = (key, entry.next);
                count += usize::from(entry.next != END);
                found.push(index);
                found.truncate(found.len() - usize::from(entry.key != key));
            }
        }
    }

    /// Lists in `found` every entry on layers up to `top_layer` whose box overlaps `query`, once, in any order.
    pub fn search(&self, query: &Aabb, top_layer: u8, found: &mut Vec<u32>) {
        found.clear();
        let (mut chains, mut count) = ([(0, 0); CHAINS], 0);
        for (at, level) in
            self.levels.iter().enumerate().filter(|(_, level)| level.count > 0 && level.layer <= top_layer)
        {
            // A little beyond the longest side, so that rounding cannot hide a box that only just reaches the query.
            let low = (query.low - 1.001 * level.longest).max(level.corners.low);
            let high = query.high.min(level.corners.high);
            if low.cmpgt(high).any() {
                continue;
            }
            let (low, high) = (cell_of(low, level.inverse_cell), cell_of(high, level.inverse_cell));
            let cells: f64 = (0..3).map(|axis| (high[axis] - low[axis] + 1).max(1) as f64).product();
            if cells > self.entries.len() as f64 {
                // It is quicker to scan the entries than to visit so many cells.
                found.extend((0..).zip(&self.entries).filter(|(_, entry)| entry.level() == at).map(|(i, _)| i));
                continue;
            }
            for z in low[2]..high[2] + 1 {
                for y in low[1]..high[1] + 1 {
                    for x in low[0]..high[0] + 1 {
                        let key = key_of(at, [x, y, z]);
                        let first = self.buckets[self.bucket(key)];
                        chains[count % CHAINS] = (key, first);
                        count += usize::from(first != END);
                        if count == CHAINS {
                            self.follow(&mut chains, count, found);
                            count = 0;
                        }
                    }
                }
            }
        }
        self.follow(&mut chains, count, found);
        // With no branch on the answer, the boxes are fetched from memory side by side.
        let mut kept = 0;
        for at in 0..found.len() {
            let index = found[at];
            found[kept] = index;
            kept += usize::from(self.boxes[index as usize].overlaps(query));
        }
        found.truncate(kept);
    }
}

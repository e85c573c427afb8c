//! Packs constraints four to a batch, so that no two lanes of a batch move the same mover.
//!
//! On one thread that is all the graph colouring that SIMD needs. Constraints stay nearly in their own order, which
//! keeps the memory that a sweep touches together.

use super::bodies::LANES;
use crate::storage::push_sparingly;

/// Constraints of different sizes, such as manifolds of one, two or four points, never share a batch.
const SIZES: usize = 4;

/// Each size has a class for each set of [`Traits`].
const CLASSES: usize = SIZES * (Traits::all().bits() as usize + 1);

/// Batches of each class that may be part full at once: one for each bit of a byte.
const OPEN: usize = u8::BITS as usize;

bitflags::bitflags! {
    /// What makes a batch cheaper to solve, if all of its lanes have it. So like constraints are put together.
    #[derive(Clone, Copy, Default)]
    pub struct Traits: u8 {
        /// Its second side stands still.
        const ANCHORED = 1;
        /// It carried nothing in the last round, and most likely will not in this one.
        const IDLE = 2;
    }
}

/// A constraint, and its two movers.
#[derive(Clone, Copy, Default)]
pub struct Entry {
    pub index: u32,
    pub movers: [u32; 2],
}

#[derive(Clone, Copy, Default)]
pub struct Batch {
    pub entries: [Entry; LANES],
    pub filled: usize,
    /// All of its lanes have at least these.
    pub traits: Traits,
}

impl Batch {
    /// One side's movers. An empty lane has mover 0, which is fixed.
    pub fn side(&self, side: usize) -> [u32; LANES] {
        self.entries.map(|entry| entry.movers[side])
    }

    /// Each lane's constraint; an empty lane repeats the first.
    #[inline(always)]
    pub fn indices(&self) -> [usize; LANES] {
        [0, 1, 2, 3].map(|lane| self.entries[if lane < self.filled { lane } else { 0 }].index as usize)
    }
}

#[derive(Default)]
pub struct Batcher {
    pub batches: Vec<Batch>,
    open: [[Batch; OPEN]; CLASSES],
    /// For each class, one bit for each open batch that is not empty.
    begun: [u8; CLASSES],
    /// The same for each mover, with the batches that have it.
    taken: Vec<[u8; CLASSES]>,
}

impl Batcher {
    pub fn begin(&mut self, movers: usize) {
        self.batches.clear();
        self.taken.resize(movers, [0; CLASSES]);
    }

    /// Adds a constraint whose `size` is below [`SIZES`].
    #[inline(always)]
    pub fn add(&mut self, size: usize, traits: Traits, entry: Entry) {
        let class = (size + SIZES * usize::from(traits.bits())) % CLASSES;
        let [a, b] = [entry.movers[0] as usize, entry.movers[1] as usize];
        let first_free = (self.taken[a][class] | self.taken[b][class]).trailing_ones() as usize;
        let slot = first_free % OPEN;
        if first_free == OPEN {
            self.close(class, slot);
        }
        let batch = &mut self.open[class][slot];
        batch.entries[batch.filled % LANES] = entry;
        (batch.filled, batch.traits) = (batch.filled + 1, traits);
        self.begun[class] |= 1 << slot;
        self.taken[a][class] |= 1 << slot;
        self.taken[b][class] |= 1 << slot;
        self.taken[0][class] = 0;
        if batch.filled == LANES {
            self.close(class, slot);
        }
    }

    #[inline(always)]
    fn take(&mut self, class: usize, slot: usize) -> Batch {
        let batch = std::mem::take(&mut self.open[class][slot]);
        self.begun[class] &= !(1 << slot);
        for entry in &batch.entries {
            self.taken[entry.movers[0] as usize][class] &= !(1 << slot);
            self.taken[entry.movers[1] as usize][class] &= !(1 << slot);
        }
        batch
    }

    fn close(&mut self, class: usize, slot: usize) {
        let batch = self.take(class, slot);
        push_sparingly(&mut self.batches, batch);
    }

    /// Closes the batches that are part full. An empty lane costs more than a trait saves, so first they give those up.
    pub fn end(&mut self) {
        for class in (SIZES..CLASSES).chain(0..SIZES) {
            while self.begun[class] != 0 {
                let slot = self.begun[class].trailing_zeros() as usize;
                if class < SIZES {
                    self.close(class, slot);
                } else {
                    let Batch { entries, filled, .. } = self.take(class, slot);
                    entries[..filled].iter().for_each(|&entry| self.add(class % SIZES, Traits::empty(), entry));
                }
            }
        }
    }
}

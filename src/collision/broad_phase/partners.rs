//! Each entry's pairs, as a quicker way to its neighbours than a search of the grid.

use super::{Aabb, BroadPhase};
use crate::storage::clear_for;

/// A search takes about as long as listing this many pairs. They are listed once the searches have taken as long as that will.
const PAIRS_A_SEARCH: usize = 100;

/// Among more pairs than this, few enough entries ask that the list would not repay its memory.
const MOST_PAIRS: usize = 4000;

#[derive(Default)]
pub struct Partners {
    /// Where each entry's partners start in `others`, or nothing if they have yet to be listed.
    starts: Vec<u32>,
    others: Vec<u32>,
    searches: usize,
}

impl Partners {
    /// Must follow any change to the broad phase.
    pub fn forget(&mut self) {
        self.starts.clear();
        self.searches = 0;
    }

    /// As [`BroadPhase::neighbours`].
    pub fn neighbours(&mut self, broad_phase: &BroadPhase, entry: u32, bounds: &Aabb, found: &mut Vec<u32>) {
        // Only what reaches the entry's own box is paired with it.
        let may_serve = broad_phase.changed.is_empty() && broad_phase.bounds(entry).holds(bounds);
        self.searches += usize::from(may_serve);
        if !may_serve || broad_phase.pairs.len() > MOST_PAIRS.min(self.searches * PAIRS_A_SEARCH) {
            return broad_phase.neighbours(entry, bounds, found);
        }
        if self.starts.is_empty() {
            self.list(broad_phase);
        }
        let own = self.starts[entry as usize] as usize..self.starts[entry as usize + 1] as usize;
        found.clear();
        found.extend(self.others[own].iter().filter(|&&other| broad_phase.overlap(bounds, other)));
        found.sort_unstable();
    }

    /// A counting sort, in which each entry's run fills from its end.
    fn list(&mut self, BroadPhase { pairs, pair_counts, .. }: &BroadPhase) {
        let mut total = 0;
        self.starts.extend(pair_counts.iter().chain([&0]).map(|&count| {
            total += count as u32;
            total
        }));
        clear_for(&mut self.others, total as usize);
        self.others.resize(total as usize, 0);
        let starts = &mut self.starts[..pair_counts.len()];
        for pair in pairs {
            for (own, other) in [(pair.a, pair.b), (pair.b, pair.a)] {
                if let Some(start) = starts.get_mut(own as usize) {
                    *start -= 1;
                    self.others[*start as usize] = other;
                }
            }
        }
    }
}

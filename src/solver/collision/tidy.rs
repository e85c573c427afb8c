//! Keeps a crowd's contacts in order in memory.

use super::{Collision, Contacts};
use crate::dynamics::NONE;
use crate::geometry::broad_phase::Pair;

/// Fewer pairs than this fit in the processor's cache in any order.
const FEWEST_TO_TIDY: usize = 2000;

impl Collision {
    /// Puts the pairs in order, and their contacts in the same order, so that a step reads memory from end to end.
    #[inline(never)]
    pub fn tidy(&mut self, order: &mut Vec<(u64, u32)>) {
        let (pairs, Contacts { slots, vacant }) = (&mut self.broad_phase.pairs, &mut self.contacts);
        if pairs.len() < FEWEST_TO_TIDY || self.restart.is_some() {
            return;
        }
        order.clear();
        order.extend(pairs.iter().map(|pair| (u64::from(pair.a) << 32 | u64::from(pair.b), pair.tag)));
        order.sort_unstable();
        let owners = &mut self.found;
        owners.clear();
        owners.resize(slots.len(), NONE);
        for ((index, pair), &(key, tag)) in (0..).zip(pairs.iter_mut()).zip(order.iter()) {
            *pair = Pair { a: (key >> 32) as u32, b: key as u32, tag };
            if let Some(owner) = owners.get_mut(tag as usize) {
                *owner = index;
            }
        }
        let mut next = 0;
        for index in 0..pairs.len() {
            let tag = pairs[index].tag;
            if tag == NONE {
                continue;
            }
            slots.swap(next, tag as usize);
            owners.swap(next, tag as usize);
            if let Some(evicted) = pairs.get_mut(owners[tag as usize] as usize) {
                evicted.tag = tag;
            }
            pairs[index].tag = next as u32;
            next += 1;
        }
        slots.truncate(next);
        vacant.clear();
    }
}

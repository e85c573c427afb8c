//! Groups the movers that may touch in this step, or are bonded.
//!
//! Islands can still merge while they are being solved, so each is a linked list and joining two is cheap.

use crate::model::NONE;
use crate::storage::push_sparingly;

/// A list threaded through an array of "next" indices.
#[derive(Clone, Copy)]
struct Chain {
    first: u32,
    last: u32,
}

impl Chain {
    const EMPTY: Self = Self { first: NONE, last: NONE };

    fn append(&mut self, other: Self, next: &mut [u32]) {
        if other.first == NONE {
            return;
        }
        match next.get_mut(self.last as usize) {
            Some(link) => *link = other.first,
            None => self.first = other.first,
        }
        self.last = other.last;
    }

    fn iter(self, next: &[u32]) -> impl Iterator<Item = u32> {
        let present = |index: u32| (index != NONE).then_some(index);
        std::iter::successors(present(self.first), move |&index| present(next[index as usize]))
    }
}

/// How far an island has got.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Progress {
    /// It has yet to be solved, or has grown since.
    Waiting,
    /// Solved exactly, by the run with this index.
    Solved(u32),
    /// Left to the crowd tier.
    Crowd,
    /// It has become part of another.
    Merged,
}

#[derive(Clone, Copy)]
pub struct Island {
    pub size: u32,
    pub progress: Progress,
    /// The work that it has taken in this step, with that of the islands that became part of it.
    pub spent: u64,
    members: Chain,
    near: Chain,
}

impl Island {
    pub fn first_member(&self) -> u32 {
        self.members.first
    }
}

#[derive(Default)]
pub struct Islands {
    pub list: Vec<Island>,
    /// Each mover's island, or [`NONE`]. It grows only as far as the last mover that has had one.
    island_of: Vec<u32>,
    next_member: Vec<u32>,
    next_near: Vec<u32>,
}

impl Islands {
    pub fn clear(&mut self) {
        for island in self.list.drain(..) {
            for mover in island.members.iter(&self.next_member) {
                self.island_of[mover as usize] = NONE;
            }
        }
        self.next_near.clear();
    }

    /// Each mover's island, or [`NONE`]. Movers beyond its end are in none.
    pub fn membership(&self) -> &[u32] {
        &self.island_of
    }

    /// The island that a mover is in.
    pub fn of(&self, mover: u32) -> Option<u32> {
        self.island_of.get(mover as usize).copied().filter(|&island| island != NONE)
    }

    fn find_or_make(&mut self, mover: u32) -> u32 {
        self.of(mover).unwrap_or_else(|| {
            if self.island_of.len() <= mover as usize {
                self.island_of.resize(mover as usize + 1, NONE);
                self.next_member.resize(mover as usize + 1, NONE);
            }
            let members = Chain { first: mover, last: mover };
            self.next_member[mover as usize] = NONE;
            self.island_of[mover as usize] = self.list.len() as u32;
            let island = Island { size: 1, spent: 0, progress: Progress::Waiting, members, near: Chain::EMPTY };
            push_sparingly(&mut self.list, island);
            self.list.len() as u32 - 1
        })
    }

    /// Puts two movers in one island and returns it. It must then be solved again, unless it is the crowd's.
    #[inline(always)]
    pub fn join(&mut self, [a, b]: [u32; 2]) -> u32 {
        let is_waiting = |&island: &u32| self.list[island as usize].progress == Progress::Waiting;
        self.of(a).filter(|&island| self.of(b) == Some(island)).filter(is_waiting).unwrap_or_else(|| self.merge([a, b]))
    }

    fn merge(&mut self, [a, b]: [u32; 2]) -> u32 {
        let (mut kept, mut gone) = (self.find_or_make(a), self.find_or_make(b));
        if self.list[kept as usize].size < self.list[gone as usize].size {
            std::mem::swap(&mut kept, &mut gone);
        }
        let crowd = [kept, gone].iter().any(|&island| self.list[island as usize].progress == Progress::Crowd);
        if kept != gone {
            let emptied =
                Island { size: 0, spent: 0, progress: Progress::Merged, members: Chain::EMPTY, near: Chain::EMPTY };
            let old = std::mem::replace(&mut self.list[gone as usize], emptied);
            for mover in old.members.iter(&self.next_member) {
                self.island_of[mover as usize] = kept;
            }
            let island = &mut self.list[kept as usize];
            island.size += old.size;
            island.spent += old.spent;
            island.members.append(old.members, &mut self.next_member);
            island.near.append(old.near, &mut self.next_near);
        }
        self.list[kept as usize].progress = if crowd { Progress::Crowd } else { Progress::Waiting };
        kept
    }

    /// As [`Self::join`], and gives the island the next near pair. Pairs are numbered from 0 as they come.
    pub fn join_by_near_pair(&mut self, movers: [u32; 2]) -> u32 {
        let (island, index) = (self.join(movers), self.next_near.len() as u32);
        push_sparingly(&mut self.next_near, NONE);
        self.list[island as usize].near.append(Chain { first: index, last: index }, &mut self.next_near);
        island
    }

    pub fn only_member(&self, island: u32) -> Option<u32> {
        let island = &self.list[island as usize];
        (island.size == 1).then_some(island.first_member())
    }

    pub fn members(&self, island: u32) -> impl Iterator<Item = u32> {
        self.list[island as usize].members.iter(&self.next_member)
    }

    pub fn near_pairs(&self, island: u32) -> impl Iterator<Item = u32> {
        self.list[island as usize].near.iter(&self.next_near)
    }
}

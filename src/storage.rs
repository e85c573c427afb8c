//! Lists that waste little memory as they grow.
//!
//! Wasm memory never shrinks, so a `Vec` that doubles costs its spare half and every block that it has outgrown.

use std::ops::{Index, IndexMut, Range};

/// Items in a page. More would waste room in a small world, and fewer would break up a sweep through memory.
const PAGE: usize = 64;

/// A list that grows by pages, and never moves or frees a page.
#[derive(Default)]
pub struct Paged<T> {
    pages: Vec<Box<[T; PAGE]>>,
    len: usize,
}

impl<T: Default> Paged<T> {
    pub fn push(&mut self, item: T) {
        let index = self.push_run(1).start;
        self[index] = item;
    }

    /// Appends a few items that lie side by side and have yet to be written. It may skip the end of a page.
    pub fn push_run(&mut self, count: usize) -> Range<usize> {
        let start = if self.len % PAGE + count > PAGE { self.len.next_multiple_of(PAGE) } else { self.len };
        if start / PAGE == self.pages.len() {
            self.add_pages();
        }
        self.len = start + count;
        start..self.len
    }

    /// A long list takes several at once. They then tend to lie side by side, where the processor can read ahead.
    #[cold]
    fn add_pages(&mut self) {
        for _ in 0..1 + self.pages.len() / 32 {
            self.pages.push(Box::new(std::array::from_fn(|_| T::default())));
        }
    }
}

impl<T> Paged<T> {
    pub fn len(&self) -> usize {
        self.len
    }

    pub fn truncate(&mut self, len: usize) {
        self.len = self.len.min(len);
    }

    pub fn clear(&mut self) {
        self.len = 0;
    }

    pub fn iter(&self) -> Iter<'_, T> {
        Iter { list: self, next: 0 }
    }

    /// Rearranges the items from `first` on, so that the i-th is the one that was at `sources[i]`. That list must
    /// name each of them once, and is used up.
    pub fn permute(&mut self, first: usize, sources: &mut [u32])
    where
        T: Copy,
    {
        for start in first..self.len {
            if sources[start - first] as usize == start {
                continue;
            }
            let (held, mut at) = (self[start], start);
            loop {
                let from = std::mem::replace(&mut sources[at - first], at as u32) as usize;
                if from == start {
                    break;
                }
                (self[at], at) = (self[from], from);
            }
            self[at] = held;
        }
    }
}

impl<T> Index<usize> for Paged<T> {
    type Output = T;

    fn index(&self, index: usize) -> &T {
        &self.pages[index / PAGE][index % PAGE]
    }
}

impl<T> IndexMut<usize> for Paged<T> {
    fn index_mut(&mut self, index: usize) -> &mut T {
        &mut self.pages[index / PAGE][index % PAGE]
    }
}

/// A run from [`Paged::push_run`].
impl<T> Index<Range<usize>> for Paged<T> {
    type Output = [T];

    fn index(&self, Range { start, end }: Range<usize>) -> &[T] {
        &self.pages[start / PAGE][start % PAGE..][..end - start]
    }
}

impl<T> IndexMut<Range<usize>> for Paged<T> {
    fn index_mut(&mut self, Range { start, end }: Range<usize>) -> &mut [T] {
        &mut self.pages[start / PAGE][start % PAGE..][..end - start]
    }
}

pub struct Iter<'a, T> {
    list: &'a Paged<T>,
    next: usize,
}

impl<'a, T> Iterator for Iter<'a, T> {
    type Item = &'a T;

    fn next(&mut self) -> Option<&'a T> {
        if self.next >= self.list.len {
            return None;
        }
        self.next += 1;
        Some(&self.list[self.next - 1])
    }
}

impl<'a, T> IntoIterator for &'a Paged<T> {
    type Item = &'a T;
    type IntoIter = Iter<'a, T>;

    fn into_iter(self) -> Iter<'a, T> {
        self.iter()
    }
}

/// Items whose indices stay put as others come and go.
#[derive(Default)]
pub struct Slots<T> {
    pub items: Paged<T>,
    vacant: Vec<u32>,
}

impl<T: Copy + Default> Slots<T> {
    /// Finds a place for an item that has yet to be written.
    pub fn claim(&mut self) -> u32 {
        self.vacant.pop().unwrap_or_else(|| self.items.push_run(1).start as u32)
    }

    pub fn vacate(&mut self, index: u32) {
        self.vacant.push(index);
    }

    /// Closes the gaps, so that item i is the one that was at `order[i]`. That must list every item, and is emptied.
    pub fn reorder(&mut self, order: &mut Vec<u32>) {
        let count = order.len();
        order.append(&mut self.vacant);
        self.items.permute(0, order);
        self.items.truncate(count);
        order.clear();
    }
}

/// Appends to a long list that must stay in one piece. It grows by an eighth, where `Vec::push` would double it.
pub fn push_sparingly<T>(list: &mut Vec<T>, item: T) {
    if list.len() == list.capacity() {
        list.reserve_exact(list.len() / 8 + PAGE);
    }
    list.push(item);
}

/// Empties a list that is about to be filled with `count` items. If it must grow, its old room is given up first, so
/// that it can be used again.
pub fn clear_for<T>(list: &mut Vec<T>, count: usize) {
    list.clear();
    if list.capacity() < count {
        let spare = if list.capacity() == 0 { 0 } else { count / 8 };
        *list = Vec::new();
        list.reserve_exact(count + spare);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn runs_keep_their_items_together_across_pages() {
        let mut list = Paged::<usize>::default();
        let runs: Vec<_> = (0..200).map(|run| list.push_run(1 + run % 4)).collect();
        for (run, range) in runs.iter().enumerate() {
            list[range.clone()].fill(run);
        }
        for (run, range) in runs.into_iter().enumerate() {
            assert_eq!(list[range], vec![run; 1 + run % 4]);
        }
    }

    #[test]
    fn reordering_keeps_the_listed_items_and_closes_the_gaps() {
        let mut slots = Slots::<u32>::default();
        for value in 0..300 {
            let index = slots.claim();
            slots.items[index as usize] = value;
        }
        (0..300).step_by(3).for_each(|index| slots.vacate(index));
        let mut order: Vec<u32> = (0..300).filter(|index| index % 3 != 0).collect();
        fastrand::Rng::with_seed(1).shuffle(&mut order);
        slots.reorder(&mut order.clone());
        assert_eq!(slots.items.iter().copied().collect::<Vec<_>>(), order);
        assert_eq!(slots.claim(), 200);
    }
}

//! Extra data for some of a world's things.

use crate::model::Id;
use crate::storage::push_sparingly;

/// Rows sorted by id. New ids are the highest, so adding is a push.
#[derive(Clone)]
pub(super) struct Table<T>(Vec<(Id, T)>);

impl<T> Default for Table<T> {
    fn default() -> Self {
        Self(Vec::new())
    }
}

impl<T> Table<T> {
    fn search(&self, id: Id) -> Result<usize, usize> {
        self.0.binary_search_by_key(&id, |row| row.0)
    }

    pub fn len(&self) -> usize {
        self.0.len()
    }

    pub fn get(&self, id: Id) -> Option<&T> {
        self.search(id).ok().map(|index| &self.0[index].1)
    }

    pub fn rows(&self) -> &[(Id, T)] {
        &self.0
    }

    pub fn values_mut(&mut self) -> impl Iterator<Item = &mut T> {
        self.0.iter_mut().map(|row| &mut row.1)
    }

    pub fn reserve(&mut self, count: usize) {
        self.0.reserve_exact(count);
    }

    /// Adds, replaces or (with `None`) removes a row.
    pub fn set(&mut self, id: Id, row: Option<T>) {
        match (self.search(id), row) {
            (Ok(index), Some(row)) => self.0[index].1 = row,
            (Ok(index), None) => _ = self.0.remove(index),
            (Err(index), Some(row)) => {
                push_sparingly(&mut self.0, (id, row));
                self.0[index..].rotate_right(1);
            }
            (Err(_), None) => {}
        }
    }
}

/// Overwrites the item at `index`, or with none appends it.
pub(super) fn store<T>(list: &mut Vec<T>, index: Option<usize>, item: T) {
    match index {
        Some(index) => list[index] = item,
        None => list.push(item),
    }
}

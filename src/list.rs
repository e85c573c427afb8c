//! A `Vec` that is cheap to index.
//!
//! Each `vec[i]` carries its own call to report its file and line, which costs about 15 bytes of download. Every index
//! into a [`List`] fails through one call with no arguments. A debug build still says where.

use std::ops::{Deref, DerefMut, Index, IndexMut};

pub struct List<T>(Vec<T>);

#[cold]
#[inline(never)]
#[cfg_attr(debug_assertions, track_caller)]
fn out_of_range() -> ! {
    panic!("index out of range")
}

/// `&slice[index]`, as a [`List`] does it.
#[inline(always)]
#[cfg_attr(debug_assertions, track_caller)]
pub fn at<T>(slice: &[T], index: usize) -> &T {
    let Some(item) = slice.get(index) else { out_of_range() };
    item
}

/// `&mut slice[index]`, as a [`List`] does it.
#[inline(always)]
#[cfg_attr(debug_assertions, track_caller)]
pub fn at_mut<T>(slice: &mut [T], index: usize) -> &mut T {
    let Some(item) = slice.get_mut(index) else { out_of_range() };
    item
}

impl<T> Default for List<T> {
    fn default() -> Self {
        Self(Vec::new())
    }
}

impl<T> Index<usize> for List<T> {
    type Output = T;

    #[inline(always)]
    fn index(&self, index: usize) -> &T {
        at(&self.0, index)
    }
}

impl<T> IndexMut<usize> for List<T> {
    #[inline(always)]
    fn index_mut(&mut self, index: usize) -> &mut T {
        at_mut(&mut self.0, index)
    }
}

impl<T> Deref for List<T> {
    type Target = Vec<T>;

    #[inline(always)]
    fn deref(&self) -> &Vec<T> {
        &self.0
    }
}

impl<T> DerefMut for List<T> {
    #[inline(always)]
    fn deref_mut(&mut self) -> &mut Vec<T> {
        &mut self.0
    }
}

impl<'a, T> IntoIterator for &'a List<T> {
    type Item = &'a T;
    type IntoIter = std::slice::Iter<'a, T>;

    #[inline(always)]
    fn into_iter(self) -> Self::IntoIter {
        self.0.iter()
    }
}

impl<'a, T> IntoIterator for &'a mut List<T> {
    type Item = &'a mut T;
    type IntoIter = std::slice::IterMut<'a, T>;

    #[inline(always)]
    fn into_iter(self) -> Self::IntoIter {
        self.0.iter_mut()
    }
}

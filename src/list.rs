//! A `Vec` that is cheap to index.
//!
//! Each `vec[i]` carries its own call to report its file and line, which costs about 15 bytes of download. Every index
//! into a [`List`] fails through one call with no arguments. A debug build still says where.

use std::ops::{Deref, DerefMut, Index, IndexMut};
use std::slice::SliceIndex;

/// A `Vec` whose failed index does not say where it was. It dereferences to the `Vec`.
#[derive(Debug, PartialEq)]
pub struct List<T>(Vec<T>);

#[cold]
#[inline(never)]
#[cfg_attr(debug_assertions, track_caller)]
pub fn out_of_range() -> ! {
    panic!("index out of range")
}

/// `&slice[index]`, as a [`List`] does it.
#[inline(always)]
#[cfg_attr(debug_assertions, track_caller)]
pub fn at<T, I: SliceIndex<[T]>>(slice: &[T], index: I) -> &I::Output {
    let Some(item) = slice.get(index) else { out_of_range() };
    item
}

/// `&mut slice[index]`, as a [`List`] does it.
#[inline(always)]
#[cfg_attr(debug_assertions, track_caller)]
pub fn at_mut<T, I: SliceIndex<[T]>>(slice: &mut [T], index: I) -> &mut I::Output {
    let Some(item) = slice.get_mut(index) else { out_of_range() };
    item
}

impl<T> Default for List<T> {
    #[inline(always)]
    fn default() -> Self {
        Self(Vec::new())
    }
}

impl<T: Clone> Clone for List<T> {
    fn clone(&self) -> Self {
        Self(self.0.clone())
    }

    #[inline(always)]
    fn clone_from(&mut self, other: &Self) {
        self.0.clone_from(&other.0);
    }
}

impl<T> From<Vec<T>> for List<T> {
    fn from(items: Vec<T>) -> Self {
        Self(items)
    }
}

impl<T, I: SliceIndex<[T]>> Index<I> for List<T> {
    type Output = I::Output;

    #[inline(always)]
    fn index(&self, index: I) -> &I::Output {
        at(&self.0, index)
    }
}

impl<T, I: SliceIndex<[T]>> IndexMut<I> for List<T> {
    #[inline(always)]
    fn index_mut(&mut self, index: I) -> &mut I::Output {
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

//! Writes and reads the solver's caches as plain bytes.

use bytemuck::Pod;

/// Appends a list with its length.
pub fn put<T: Pod>(bytes: &mut Vec<u8>, list: &[T]) {
    put_count(bytes, list.len());
    extend(bytes, bytemuck::cast_slice(list));
}

/// Starts a list, whose items must follow by [`append`].
pub fn put_count(bytes: &mut Vec<u8>, count: usize) {
    extend(bytes, &(count as u32).to_le_bytes());
}

pub fn append<T: Pod>(bytes: &mut Vec<u8>, item: &T) {
    extend(bytes, bytemuck::bytes_of(item));
}

/// A checkpoint is kept for as long as its world, so it grows by an eighth and does not double.
fn extend(bytes: &mut Vec<u8>, more: &[u8]) {
    if bytes.spare_capacity_mut().len() < more.len() {
        bytes.reserve_exact(more.len() + bytes.len() / 8);
    }
    bytes.extend_from_slice(more);
}

/// Takes the next list that [`put`] wrote, or `None` if the bytes end first.
pub fn take<T: Pod>(bytes: &mut &[u8]) -> Option<Vec<T>> {
    let items = take_bytes(bytes, size_of::<T>())?.chunks_exact(size_of::<T>());
    Some(items.map(bytemuck::pod_read_unaligned).collect())
}

/// Takes a list of exactly one value.
pub fn take_one<T: Pod>(bytes: &mut &[u8]) -> Option<T> {
    bytemuck::try_pod_read_unaligned(take_bytes(bytes, size_of::<T>())?).ok()
}

/// Takes the bytes of the next list, whose items have this `size`.
fn take_bytes<'a>(bytes: &mut &'a [u8], size: usize) -> Option<&'a [u8]> {
    let (count, rest) = bytes.split_first_chunk::<4>()?;
    *bytes = rest;
    bytes.split_off(..(u32::from_le_bytes(*count) as usize).checked_mul(size)?)
}

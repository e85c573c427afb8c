//! Writes and reads the solver's caches as plain bytes.

use bytemuck::Pod;

/// Appends a list with its length.
pub fn put<T: Pod>(bytes: &mut Vec<u8>, list: &[T]) {
    bytes.extend((list.len() as u32).to_le_bytes());
    bytes.extend(bytemuck::cast_slice::<_, u8>(list));
}

/// Takes the next list that [`put`] wrote, or `None` if the bytes end first.
pub fn take<T: Pod>(bytes: &mut &[u8]) -> Option<Vec<T>> {
    let (count, rest) = bytes.split_first_chunk::<4>()?;
    let (list, rest) = rest.split_at_checked((u32::from_le_bytes(*count) as usize).checked_mul(size_of::<T>())?)?;
    *bytes = rest;
    Some(bytemuck::pod_collect_to_vec(list))
}

/// Takes a list of exactly one value.
pub fn take_one<T: Pod>(bytes: &mut &[u8]) -> Option<T> {
    take(bytes).and_then(|list| <[T; 1]>::try_from(list).ok()).map(|[value]| value)
}

//! Sorting in little code. The standard library's sort adds over a kilobyte to the download for each type of item.

/// A list this short is not worth splitting.
const SHORT: usize = 16;

/// Puts a list in rising order.
#[inline(never)]
pub fn sort<T: Copy + Ord>(list: &mut [T]) {
    if list.windows(2).any(|pair| pair[1] < pair[0]) {
        quicksort(list, 2 * list.len().ilog2());
    }
}

/// A list that is still long after `splits` has had bad pivots, and Shell's method finishes it.
#[inline(never)]
fn quicksort<T: Copy + Ord>(mut list: &mut [T], mut splits: u32) {
    while list.len() > SHORT && splits > 0 {
        splits -= 1;
        list.swap(0, list.len() / 2);
        let pivot = list[0];
        // Every item is moved whether or not it is lower, since a branch on that could not be predicted.
        let mut lower = 1;
        for index in 1..list.len() {
            let item = list[index];
            (list[index], list[lower]) = (list[lower], item);
            lower += usize::from(item < pivot);
        }
        list.swap(0, lower - 1);
        let (low, high) = list.split_at_mut(lower);
        quicksort(&mut low[..lower - 1], splits);
        list = high;
    }
    let mut gap = list.len();
    while gap > 1 {
        gap = if gap > SHORT { (gap / 3) | 1 } else { 1 };
        for index in gap..list.len() {
            let (item, mut at) = (list[index], index);
            while at >= gap && item < list[at - gap] {
                list[at] = list[at - gap];
                at -= gap;
            }
            list[at] = item;
        }
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn it_agrees_with_the_standard_sort() {
        let mut random = fastrand::Rng::with_seed(1);
        for len in (0..70).chain([1000, 50_000]) {
            let patterns: [&mut dyn FnMut(u32) -> u32; 5] =
                [&mut |_| random.u32(..), &mut |i| i * 7 % 3, &mut |i| len - i, &mut |i| i.min(len - i), &mut |i| {
                    i % 97
                }];
            for pattern in patterns {
                let mut list: Vec<_> = (0..len).map(pattern).collect();
                let mut expected = list.clone();
                expected.sort_unstable();
                super::sort(&mut list);
                assert_eq!(list, expected);
            }
        }
    }
}

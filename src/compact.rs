//! Stand-ins for standard methods that compile to long WebAssembly. `clippy.toml` bars the originals.

/// The greater or lesser of two numbers. As with `max` and `min`, NaN gives way to the other.
///
/// Of +0 and −0 the standard methods may return either, by platform. These return `other`.
pub trait Extremes {
    fn larger(self, other: Self) -> Self;
    fn smaller(self, other: Self) -> Self;
}

macro_rules! extremes {
    ($($float:ty),*) => {$(
        impl Extremes for $float {
            #[inline(always)]
            fn larger(self, other: Self) -> Self {
                if (self > other) | other.is_nan() { self } else { other }
            }
            #[inline(always)]
            fn smaller(self, other: Self) -> Self {
                if (self < other) | other.is_nan() { self } else { other }
            }
        }
    )*};
}
extremes!(f32, f64);

/// An array's `map`, without the copies of each item that it makes.
pub trait Each<T, const N: usize> {
    fn each<U>(self, value: impl FnMut(T) -> U) -> [U; N];
}

macro_rules! each {
    ($($count:literal: $($item:ident)+;)*) => {$(
        impl<T> Each<T, $count> for [T; $count] {
            #[inline(always)]
            fn each<U>(self, mut value: impl FnMut(T) -> U) -> [U; $count] {
                let [$($item),+] = self;
                [$(value($item)),+]
            }
        }
    )*};
}
each! { 2: a b; 3: a b c; 4: a b c d; 6: a b c d e f; 8: a b c d e f g h; }

/// `a == b`, four bytes at a time. On wasm the standard comparison is a call to a loop over single bytes.
#[inline(always)]
pub fn same_bytes(a: &[u8], b: &[u8]) -> bool {
    #[inline(never)]
    fn same_words(mut a: &[u8], mut b: &[u8]) -> bool {
        let (Some(last), Some(other)) = (a.last_chunk::<4>(), b.last_chunk::<4>()) else { return a == b };
        while let (Some((x, rest_a)), Some((y, rest_b))) = (a.split_first_chunk::<4>(), b.split_first_chunk::<4>()) {
            if x != y {
                return false;
            }
            (a, b) = (rest_a, rest_b);
        }
        last == other
    }
    a.len() == b.len() && same_words(a, b)
}

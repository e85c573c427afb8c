//! Three linear and three angular components, worked on two at a time.

use std::ops::{Deref, DerefMut, Mul};

use bytemuck::{Pod, Zeroable, cast, cast_mut, cast_ref, cast_slice, pod_read_unaligned};
use wide::f64x2;

/// It dereferences to its six numbers.
#[derive(Clone, Copy, Default, Pod, Zeroable)]
#[repr(transparent)]
pub struct Six([f64x2; 3]);

impl Six {
    pub fn dot(&self, other: &Self) -> f64 {
        let (a, b) = (&self.0, &other.0);
        let [even, odd] = (a[0] * b[0] + a[1] * b[1] + a[2] * b[2]).to_array();
        even + odd
    }

    /// The sum of the dot products at the two ends of a row.
    pub fn dot_both([a, b]: &[Self; 2], [c, d]: &[Self; 2]) -> f64 {
        let (a, b, c, d) = (&a.0, &b.0, &c.0, &d.0);
        let [even, odd] =
            ((a[0] * c[0] + a[1] * c[1] + a[2] * c[2]) + (b[0] * d[0] + b[1] * d[1] + b[2] * d[2])).to_array();
        even + odd
    }

    /// Its components after the one at `index`, with zeros for the others.
    pub fn after(&self, index: usize) -> Self {
        const WINDOW: [u64; 11] = [0, 0, 0, 0, 0, 0, !0, !0, !0, !0, !0];
        let mask: [f64x2; 3] = pod_read_unaligned(cast_slice(&WINDOW[5 - index..11 - index]));
        Self([self.0[0] & mask[0], self.0[1] & mask[1], self.0[2] & mask[2]])
    }

    /// Adds `factor` times `other`.
    pub fn add_scaled(&mut self, factor: f64, other: &Self) {
        let (a, b) = (self.0, (*other * factor).0);
        self.0 = [a[0] + b[0], a[1] + b[1], a[2] + b[2]];
    }
}

impl Mul<f64> for Six {
    type Output = Self;

    fn mul(self, factor: f64) -> Self {
        Self([self.0[0] * factor, self.0[1] * factor, self.0[2] * factor])
    }
}

impl From<[f64; 6]> for Six {
    fn from(numbers: [f64; 6]) -> Self {
        cast(numbers)
    }
}

impl Deref for Six {
    type Target = [f64; 6];

    fn deref(&self) -> &[f64; 6] {
        cast_ref(self)
    }
}

impl DerefMut for Six {
    fn deref_mut(&mut self) -> &mut [f64; 6] {
        cast_mut(self)
    }
}

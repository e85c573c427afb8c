//! Classical Runge–Kutta: slopes at the start, twice at the middle and at the end, weighted 1 : 2 : 2 : 1.

use std::ops::{Add, Mul};

use super::{Method, Stage};
use crate::lanes::Lane;

pub const METHOD: Method = Method {
    stages: &[
        Stage::slope(1.0 / 6.0, 0.5),
        Stage::slope(1.0 / 3.0, 0.5),
        Stage::slope(1.0 / 3.0, 1.0),
        Stage::slope(1.0 / 6.0, 0.0),
    ],
    order: 4,
    fall: 0.5,
    stable_up_to: 2.0 * std::f64::consts::SQRT_2,
};

/// One step of [`METHOD`] for a particle whose `acceleration` depends on its velocity alone, and is `first` at the start.
///
/// Each trial velocity is v plus a multiple of a slope, so the change in position is v h + (a₁ + a₂ + a₃) h² / 6. That
/// takes far fewer operations than the table.
#[inline(always)]
pub fn advance_point<T: Lane, V: Copy + Add<Output = V> + Mul<T, Output = V>>(
    position: &mut V,
    velocity: &mut V,
    h: f64,
    first: V,
    acceleration: impl Fn(V) -> V,
) {
    let (start, half, whole, sixth) = (*velocity, T::of(0.5 * h), T::of(h), T::of(h / 6.0));
    let second = acceleration(start + first * half);
    let third = acceleration(start + second * half);
    let mean = start + (first + second + third) * sixth;
    *position = *position + mean * whole;
    *velocity = mean + (second + third + acceleration(start + third * whole)) * sixth;
}

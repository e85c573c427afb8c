//! One step for a particle whose acceleration depends on its velocity alone, kept in registers.

use super::Method;
use crate::lanes::{Lane, V3};

/// Advances `position` and `velocity` by `h` seconds.
///
/// `rates` gives the acceleration at a velocity, and a power whose integral over the step is returned.
#[inline(always)]
pub fn advance_point<T: Lane>(
    method: &Method,
    position: &mut V3<T>,
    velocity: &mut V3<T>,
    h: f64,
    mut rates: impl FnMut(V3<T>) -> (V3<T>, T),
) -> T {
    let (start, mut trial, mut energy) = (*velocity, *velocity, T::default());
    for stage in method.stages {
        let (acceleration, power) = rates(trial);
        if stage.kick != 0.0 {
            trial += acceleration * T::of(stage.kick * h);
        }
        *position += trial * T::of(stage.drift * h);
        *velocity += acceleration * T::of(stage.weight * h);
        energy = energy + power * T::of(stage.weight * h);
        trial = start + acceleration * T::of(stage.reach * h);
    }
    energy
}

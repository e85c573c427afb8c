//! One step for a particle whose acceleration depends on its velocity alone.

use std::ops::{Add, Mul};

use glam::DVec3;

use super::{Method, Stage};
use crate::lanes::Lane;

/// A particle part of the way through a step.
#[derive(Clone, Copy, Default)]
pub struct Point<V, T> {
    pub position: V,
    pub velocity: V,
    /// The velocity at the start of the step, and the one at which the next stage finds the rates.
    pub start: V,
    pub trial: V,
    /// The integral of a power.
    pub energy: T,
}

impl<T: Lane, V: Copy + Add<Output = V> + Mul<T, Output = V>> Point<V, T> {
    /// Carries out a stage, given the acceleration and the power at the trial velocity. `stage` is from
    /// [`Stage::times`]. After the `last`, the next step can begin.
    #[inline(always)]
    pub fn take(&mut self, [kick, drift, weight, reach]: [T; 4], (kicks, last): (bool, bool), rates: (V, T)) {
        let (acceleration, power) = rates;
        let moving = if kicks { self.trial + acceleration * kick } else { self.trial };
        self.position = self.position + moving * drift;
        let velocity = self.velocity + acceleration * weight;
        (self.velocity, self.energy) = (velocity, self.energy + power * weight);
        if last {
            self.start = velocity;
        }
        self.trial = if last { velocity } else { self.start + acceleration * reach };
    }
}

impl Stage {
    /// Its kick, drift, weight and reach, in seconds of a step of `h`.
    #[inline(always)]
    pub fn times<T: Lane>(&self, h: f64) -> [T; 4] {
        [T::of(self.kick * h), T::of(self.drift * h), T::of(self.weight * h), T::of(self.reach * h)]
    }
}

/// Advances `position` and `velocity` by `h` seconds.
///
/// `rates` gives the acceleration at a velocity, and a power whose integral over the step is returned.
#[inline(always)]
pub fn advance_point(
    method: &Method,
    position: &mut DVec3,
    velocity: &mut DVec3,
    h: f64,
    mut rates: impl FnMut(DVec3) -> (DVec3, f64),
) -> f64 {
    let mut point = Point { position: *position, velocity: *velocity, start: *velocity, trial: *velocity, energy: 0.0 };
    for stage in method.stages {
        point.take(stage.times(h), (stage.kick != 0.0, false), rates(point.trial));
    }
    (*position, *velocity) = (point.position, point.velocity);
    point.energy
}

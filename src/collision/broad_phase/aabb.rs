//! Axis-aligned bounding boxes.

use bytemuck::{Pod, Zeroable};
use glam::DVec3;

use crate::lanes::level;

/// A box along the world's axes.
#[derive(Clone, Copy, Debug, Default, Pod, Zeroable)]
#[repr(C)]
pub struct Aabb {
    pub low: DVec3,
    pub high: DVec3,
}

impl Aabb {
    /// Overlaps nothing.
    pub const EMPTY: Self = Self { low: DVec3::INFINITY, high: DVec3::NEG_INFINITY };

    #[inline(always)]
    pub fn overlaps(&self, other: &Self) -> bool {
        let across = level(&self.low).simd_le(level(&other.high)) & level(&other.low).simd_le(level(&self.high));
        across.all() & (self.low.z <= other.high.z) & (other.low.z <= self.high.z)
    }

    pub fn holds(&self, inner: &Self) -> bool {
        self.low.cmple(inner.low).all() && inner.high.cmple(self.high).all()
    }

    pub fn longest_side(&self) -> f64 {
        (self.high - self.low).max_element()
    }

    pub fn union(&self, other: &Self) -> Self {
        Self { low: self.low.min(other.low), high: self.high.max(other.high) }
    }

    pub fn padded(&self, by: f64) -> Self {
        Self { low: self.low - by, high: self.high + by }
    }

    /// Everything that the box passes through on a straight move.
    pub fn swept(&self, travel: DVec3) -> Self {
        Self { low: self.low + travel.min(DVec3::ZERO), high: self.high + travel.max(DVec3::ZERO) }
    }

    /// Whether any of it is in the half-space behind a point and a normal.
    pub(super) fn reaches(&self, &(point, normal): &(DVec3, DVec3)) -> bool {
        let lowest = DVec3::select(normal.cmpge(DVec3::ZERO), self.low, self.high);
        self.low.x <= self.high.x && (lowest - point).dot(normal) <= 0.0
    }
}

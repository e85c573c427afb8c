//! A ray, and where it strikes.

use glam::DVec3;

use crate::geometry::Pose;
use crate::geometry::primitive::ROUNDING;

/// The points `origin` + t `direction`, for t ≥ 0 in metres.
#[derive(Clone, Copy, Debug)]
pub struct Ray {
    pub origin: DVec3,
    /// Of unit length.
    pub direction: DVec3,
}

/// Where a ray or a moving solid meets something.
#[derive(Clone, Copy, Debug)]
pub struct Strike {
    /// How far it has gone, in metres.
    pub distance: f64,
    pub point: DVec3,
    /// Of unit length, from what is struck toward what strikes.
    pub normal: DVec3,
}

impl Ray {
    pub fn at(&self, distance: f64) -> DVec3 {
        self.origin + self.direction * distance
    }

    /// The same ray in the frame that has this pose.
    pub fn within(&self, pose: &Pose) -> Self {
        Self { origin: pose.to_local(self.origin), direction: pose.unrotate(self.direction) }
    }

    /// How far rounding may have put it from where it was aimed, at something of this size and place, in metres.
    pub fn slack(&self, position: DVec3, size: f64) -> f64 {
        ROUNDING * ((self.origin.abs() + position.abs()).max_element() + size)
    }

    pub fn strike(&self, distance: f64, normal: DVec3) -> Strike {
        Strike { distance, point: self.at(distance), normal }
    }
}

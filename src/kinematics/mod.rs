//! Where things are and how they move, in the terms that both the model and its joints are stated in.

mod rotation;

use glam::{DQuat, DVec3};
pub use rotation::{rotation_between, rotation_by, rotation_vector, sin_cos, unit_quaternion, unit_vector};

use crate::geometry::Pose;

/// Names one thing in a world for good. Positive, and never reused.
pub type Id = u32;

/// Stands in for an index where there is none: a particle's rigid part, or the mover at a link's world end.
pub const NONE: u32 = u32::MAX;

/// Where something is and how it moves. The default is the world itself.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Kinematics {
    /// Its centre of mass.
    pub position: DVec3,
    /// Takes its axes to the world's.
    pub orientation: DQuat,
    /// The velocity of its centre of mass.
    pub velocity: DVec3,
    /// ω, in world axes.
    pub angular_velocity: DVec3,
}

impl Kinematics {
    /// v + ω × r, the velocity of the point at `arm` from the centre of mass.
    pub fn velocity_at(&self, arm: DVec3) -> DVec3 {
        self.velocity + self.angular_velocity.cross(arm)
    }

    /// Its state after some seconds, if it keeps its v and ω.
    pub fn after(&self, seconds: f64) -> Self {
        let orientation = rotation_by(self.angular_velocity * seconds) * self.orientation;
        Self { position: self.position + self.velocity * seconds, orientation, ..*self }
    }

    /// Its position and rotation matrix.
    pub fn pose(&self) -> Pose {
        Pose::new(self.position, self.orientation)
    }
}

/// Where a spring or a joint is attached.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct End {
    /// From the mover's centre of mass, in its own axes. For the world, a point in it.
    pub anchor: DVec3,
    /// The mover's index, or [`NONE`] for the world.
    pub mover: u32,
}

impl End {
    /// An end at `anchor` on `mover`.
    pub fn new(mover: u32, anchor: DVec3) -> Self {
        Self { anchor, mover }
    }

    /// The end that is now at the world point `point`, on a mover in the state `at`.
    pub fn at_point(mover: u32, at: &Kinematics, point: DVec3) -> Self {
        Self::new(mover, at.orientation.conjugate() * (point - at.position))
    }

    /// From the centre of mass to the anchor, in world axes.
    pub fn arm(&self, at: &Kinematics) -> DVec3 {
        at.orientation * self.anchor
    }

    /// The anchor as a world point.
    pub fn point(&self, at: &Kinematics) -> DVec3 {
        at.position + self.arm(at)
    }
}

//! A motion that a thing is given.

use glam::{DQuat, DVec3};

use super::{Result, record, refuse};

record! {
    /// Drives a thing, whatever pushes back. It has at most one of the first three, and one of the next two, as
    /// formulas of `t`. With none, it keeps its velocity or its angular velocity. A body turns about its origin.
    pub struct MotionDef where MotionDef::check_choice {
        /// In metres.
        position: Option<DVec3> = None => "position", Any, Usual, "m";
        /// In m/s.
        velocity: Option<DVec3> = None => "velocity", Any, Usual, "m/s";
        /// In m/s².
        acceleration: Option<DVec3> = None => "acceleration", Any, Usual, "m/s^2";
        /// In world axes, in rad/s.
        angular_velocity: Option<DVec3> = None => "angularVelocity", Any, Usual, "rad/s";
        /// In world axes, in rad/s².
        angular_acceleration: Option<DVec3> = None => "angularAcceleration", Any, Usual, "rad/s^2";
        /// Where a particle or a body is heading, in place of a formula.
        target: Option<TargetDef> = None => "target", Any, Usual;
    }
}

record! {
    /// A pose that a driven thing goes to at a steady velocity, and stops at.
    pub struct TargetDef {
        /// In metres.
        position: Option<DVec3> = None => "position", Any, Usual, "m";
        /// A body's, which it turns to by the shortest way. It is normalised.
        orientation: Option<DQuat> = None => "orientation", Direction, Usual, "1";
        /// The seconds until it arrives. By default, those of the next `step` or `advance`.
        duration: Option<f64> = None => "duration", Positive, Usual, "s";
    }
}

record! {
    /// How fast a driven thing is to go.
    pub struct RatesDef {
        /// Of a particle, or of a body's origin, in m/s.
        velocity: Option<DVec3> = None => "velocity", Any, Usual, "m/s";
        /// A body's, in world axes, in rad/s.
        angular_velocity: Option<DVec3> = None => "angularVelocity", Any, Usual, "rad/s";
    }
}

impl MotionDef {
    fn check_choice(&self) -> Result<()> {
        let travels = [self.position, self.velocity, self.acceleration].iter().flatten().count();
        if travels > 1 {
            refuse!("", "each of position, velocity and acceleration follows from the others; state only one");
        }
        if self.angular_velocity.and(self.angular_acceleration).is_some() {
            refuse!("", "angularAcceleration follows from angularVelocity; state only one");
        }
        let TargetDef { position, orientation, .. } = self.target.clone().unwrap_or_default();
        let spins = self.angular_velocity.or(self.angular_acceleration).is_some();
        if (position.is_some() && travels > 0) || (orientation.is_some() && spins) {
            refuse!("target", "the rest of this motion already says where it goes; state only one");
        }
        Ok(())
    }

    /// Whether it says how the thing turns.
    pub(super) fn turns(&self) -> bool {
        self.angular_velocity.or(self.angular_acceleration).is_some()
            || self.target.as_ref().is_some_and(|target| target.orientation.is_some())
    }

    /// Drops its target's `position`, its `orientation` or both. A target with neither goes too.
    pub(crate) fn drop_target(&mut self, position: bool, orientation: bool) {
        self.target.take_if(|target| {
            target.position.take_if(|_| position);
            target.orientation.take_if(|_| orientation);
            target.position.is_none() && target.orientation.is_none()
        });
    }
}

/// Refuses a rate on a thing that `stands_still`.
pub(super) fn check_still(stands_still: bool, key: &str, rate: DVec3) -> Result<()> {
    if stands_still && rate != DVec3::ZERO {
        refuse!(key, "a fixed thing never moves; to drive it, put this under motion");
    }
    Ok(())
}

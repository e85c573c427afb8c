//! A motion that a thing is given.

use glam::{DQuat, DVec3};

use super::{BodyDef, Definition, Formulas, ParticleDef, Result, record, refuse};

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

fn stop(rate: &mut DVec3, key: &str, formulas: &mut Formulas) {
    *rate = DVec3::ZERO;
    formulas.clear(key);
}

/// Makes a new position or orientation, or a new rate, of a thing take the place of its `old` target.
fn yield_target(motion: &mut Option<MotionDef>, old: &Option<MotionDef>, placed: [bool; 2], sped: [bool; 2]) {
    if let Some(motion) = motion.as_mut().filter(|new| old.as_ref().is_some_and(|old| old.target == new.target)) {
        motion.drop_target(placed[0] || sped[0], placed[1] || sped[1]);
    }
}

impl Definition {
    /// Settles how a mover goes on, as this takes the place of its `old` definition. One that becomes fixed loses the rates
    /// that it had. One that is heading for a target and is put somewhere else stops there, and one that is given a rate keeps that.
    pub(crate) fn settle_motion(&mut self, old: &Self) {
        let heading = |motion: &Option<MotionDef>, old: &Option<MotionDef>| {
            let [new, old] = [motion, old].map(|motion| motion.as_ref().and_then(|motion| motion.target.clone()));
            new.filter(|new| Some(new) == old.as_ref()).unwrap_or_default()
        };
        match (self, old) {
            (Self::Particle(new), Self::Particle(old)) => {
                let (placed, sped) = (new.position != old.position, new.velocity != old.velocity);
                let halts = placed && heading(&new.motion, &old.motion).position.is_some();
                if !sped && (halts || (new.stands_still() && !old.stands_still())) {
                    stop(&mut new.velocity, "velocity", &mut new.formulas);
                }
                yield_target(&mut new.motion, &old.motion, [placed, false], [sped, false]);
            }
            (Self::Body(new), Self::Body(old)) => {
                let placed = [new.position != old.position, new.orientation != old.orientation];
                let sped = [new.velocity != old.velocity, new.angular_velocity != old.angular_velocity];
                let (target, is_fixed) = (heading(&new.motion, &old.motion), new.stands_still() && !old.stands_still());
                if !sped[0] && (is_fixed || (placed[0] && target.position.is_some())) {
                    stop(&mut new.velocity, "velocity", &mut new.formulas);
                }
                if !sped[1] && (is_fixed || (placed[1] && target.orientation.is_some())) {
                    stop(&mut new.angular_velocity, "angularVelocity", &mut new.formulas);
                }
                yield_target(&mut new.motion, &old.motion, placed, sped);
            }
            _ => {}
        }
    }

    /// Takes away the rates of a mover that is fixed.
    pub(super) fn stop_if_fixed(&mut self) {
        match self {
            Self::Particle(particle) if particle.stands_still() => {
                stop(&mut particle.velocity, "velocity", &mut particle.formulas);
            }
            Self::Body(body) if body.stands_still() => {
                stop(&mut body.velocity, "velocity", &mut body.formulas);
                stop(&mut body.angular_velocity, "angularVelocity", &mut body.formulas);
            }
            _ => {}
        }
    }
}

impl ParticleDef {
    pub(super) fn stands_still(&self) -> bool {
        self.fixed && self.motion.is_none()
    }
}

impl BodyDef {
    pub(super) fn stands_still(&self) -> bool {
        self.fixed && self.motion.is_none()
    }
}

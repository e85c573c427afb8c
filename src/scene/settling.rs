//! What becomes of a mover's rates and its target when it is edited.

use glam::DVec3;

use super::{Definition, Formulas, MotionDef};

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

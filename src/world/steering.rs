//! Things that are moved from code: to a pose, or at a velocity.
//!
//! Such a thing has a `motion` with no formulas, so it keeps whatever v and ω it is given. Before each step, one with a
//! target gets those that take it there in the time that is left: v = Δx / T, and ω = θ / T for the shortest turn θ.

use glam::{DQuat, DVec3};

use super::World;
use super::lookup::Place;
use crate::extremes::Extremes;
use crate::kinematics::rotation_vector;
use crate::model::{Id, Kinematics, unit_quaternion};
use crate::scene::{Datum, Definition, Kind, MotionDef, Range, RatesDef, Ref, Result, TargetDef, refuse};

/// A target that is due within this share of a step of the step's end is due then. Durations are sums of rounded steps.
const SAME_END: f64 = 1e-6;

/// A thing on its way through a step.
struct Heading {
    id: Id,
    target: TargetDef,
    /// As it was before it was aimed.
    before: Kinematics,
}

impl World {
    /// Takes a fixed or driven particle or body to a pose, at a steady velocity, and holds it there. It pushes and
    /// carries what it touches on the way.
    ///
    /// With no `duration`, it arrives as the next [`Self::step`] ends, or the real time of the next [`Self::advance`].
    /// What the target leaves out goes on as it was.
    pub fn move_to(&mut self, mover: impl Into<Ref>, target: &TargetDef) -> Result<()> {
        target.check(Range::Any).map_err(|error| error.under("target"))?;
        let id = self.take_control(&mover.into(), target.position.is_some(), target.orientation.is_some())?;
        if let Some((motion, _)) = self.stated.motions.get_mut(&id) {
            let old = motion.target.take().unwrap_or_default();
            let (position, orientation) = (target.position.or(old.position), target.orientation.or(old.orientation));
            motion.target = Some(TargetDef { position, orientation, duration: target.duration });
        }
        self.solver.notice_steering();
        Ok(())
    }

    /// Gives a fixed or driven particle or body a velocity or an angular velocity, which it keeps whatever pushes back.
    pub fn move_at(&mut self, mover: impl Into<Ref>, rates: &RatesDef) -> Result<()> {
        rates.check(Range::Any).map_err(|error| error.under("rates"))?;
        let RatesDef { velocity, angular_velocity } = *rates;
        let id = self.take_control(&mover.into(), velocity.is_some(), angular_velocity.is_some())?;
        if let Some((motion, _)) = self.stated.motions.get_mut(&id) {
            motion.drop_target(velocity.is_some(), angular_velocity.is_some());
        }
        self.steer(id, |at| {
            at.velocity = velocity.unwrap_or(at.velocity);
            at.angular_velocity = angular_velocity.unwrap_or(at.angular_velocity);
        });
        Ok(())
    }

    /// Gives a mover a motion that has no formula for how it `travels` or `turns`. It is no edit if it has one already.
    fn take_control(&mut self, mover: &Ref, travels: bool, turns: bool) -> Result<Id> {
        let index = self.locate_mover("ref", mover)?;
        let (id, is_body) = (self.model.movers.id[index], self.rigid(index).is_some());
        if !self.model.movers.fixed[index] {
            refuse!(
                "ref",
                "{} is moved by forces; to move it from code, make it fixed or give it an empty motion",
                self.label(id)
            );
        }
        if turns && !is_body {
            refuse!("ref", "{} is a particle, and never rotates", self.label(id));
        }
        let has_formula = |drive: &crate::model::live::Drive| {
            (travels && drive.travel.is_some()) || (turns && drive.turning.is_some())
        };
        if self.model.drive(id).is_none_or(has_formula) {
            let place = Place { id, kind: if is_body { Kind::Body } else { Kind::Particle }, index };
            let mut definition = self.definition_at(place);
            definition.free_motion(travels, turns);
            self.replace(place, definition)?;
        }
        Ok(id)
    }

    /// Changes the present state of a driven thing's origin.
    fn steer(&mut self, id: Id, change: impl FnOnce(&mut Kinematics)) {
        let model = &mut self.model;
        if let Ok(index) = model.drives.binary_search_by_key(&id, |drive| drive.id) {
            change(&mut model.drives[index].knots[0].1);
            model.place_driven(id, model.time);
            self.solver.notice_steering();
        }
    }

    /// Makes the targets that have no duration due in `seconds`.
    pub(super) fn time_targets(&mut self, seconds: f64) {
        let targets = self.stated.motions.values_mut().filter_map(|(motion, _)| motion.target.as_mut());
        for target in targets.filter(|target| target.duration.is_none() && seconds > self.model.settings.timestep) {
            target.duration = Some(seconds);
            self.solver.notice_steering();
        }
    }

    /// Takes a `step` of `dt` seconds, to the time `end`, with each thing that has a target heading for it.
    pub(super) fn heading_for_targets(
        &mut self,
        dt: f64,
        end: f64,
        step: impl FnOnce(&mut Self) -> Result<()>,
    ) -> Result<()> {
        let (start, mut headings) = (self.time(), Vec::new());
        for (&id, (motion, _)) in self.stated.motions.iter().filter(|_| dt > 0.0) {
            let known = motion.target.clone().zip(self.model.drive(id));
            headings.extend(known.map(|(target, drive)| Heading { id, target, before: drive.knots[0].1 }));
        }
        for Heading { id, target, .. } in &headings {
            let seconds = target.duration.filter(|&left| left > dt * (1.0 + SAME_END)).unwrap_or(dt);
            self.steer(*id, |at| aim(at, target, seconds));
        }
        let outcome = step(self);
        for heading in &headings {
            match outcome {
                Ok(()) => self.count_down(heading, dt, if self.time() < end { self.time() - start } else { dt }),
                Err(_) => self.steer(heading.id, |at| *at = heading.before),
            }
        }
        outcome
    }

    /// Follows a step that was meant to take `dt` seconds, and `took` these.
    fn count_down(&mut self, Heading { id, target, before }: &Heading, dt: f64, took: f64) {
        // A moment may have given it something else to do.
        let motion = self.stated.motions.get_mut(id).map(|stated| &mut stated.0);
        let Some(motion) = motion.filter(|motion| motion.target.as_ref() == Some(target)) else { return };
        let left = target.duration.unwrap_or(dt).larger(dt) - took;
        let duration = (left > SAME_END * dt).then_some(left);
        motion.target = Some(TargetDef { duration, ..*target });
        // It keeps its velocity as it arrives, and its target until the next step has stopped it.
        let orientation = target.orientation.map(unit_quaternion);
        motion.drop_target(target.position == Some(before.position), orientation == Some(before.orientation));
        if duration.is_none() {
            self.steer(*id, |at| {
                at.position = target.position.unwrap_or(at.position);
                at.orientation = orientation.unwrap_or(at.orientation);
            });
        }
    }
}

/// Gives a thing the v and the ω that take it to a target in some seconds.
fn aim(at: &mut Kinematics, target: &TargetDef, seconds: f64) {
    let turn = |to: DQuat| {
        if to == at.orientation { DVec3::ZERO } else { rotation_vector(to * at.orientation.conjugate()) }
    };
    at.angular_velocity = target.orientation.map_or(at.angular_velocity, |to| turn(unit_quaternion(to)) / seconds);
    at.velocity = target.position.map_or(at.velocity, |to| (to - at.position) / seconds);
}

impl Definition {
    /// Gives a mover a motion, with no formula for how it `travels` or `turns`.
    fn free_motion(&mut self, travels: bool, turns: bool) {
        let (motion, formulas) = match self {
            Self::Particle(particle) => (particle.motion.get_or_insert_default(), &mut particle.formulas),
            Self::Body(body) => (body.motion.get_or_insert_default(), &mut body.formulas),
            _ => return,
        };
        let MotionDef { position, velocity, acceleration, angular_velocity, angular_acceleration, .. } = motion;
        for (is_freed, path, part) in [
            (travels, "motion.position", position),
            (travels, "motion.velocity", velocity),
            (travels, "motion.acceleration", acceleration),
            (turns, "motion.angularVelocity", angular_velocity),
            (turns, "motion.angularAcceleration", angular_acceleration),
        ] {
            if is_freed {
                *part = None;
                formulas.clear(path);
            }
        }
    }
}

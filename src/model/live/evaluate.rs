//! Live numbers and readings at a time and in a state, which inside a step are the integrator's and not the model's.

use glam::{DMat3, DVec3};

use super::drive::{Drive, Driven};
use super::formulas::{Owner, Slot};
use super::reading::{LinkReading, MoverReading, Reading, Subject};
use crate::formula::Outputs;
use crate::kinematics::{End, Id, Kinematics, NONE};
use crate::model::contents::Model;

/// A model at one time and in one state.
#[derive(Clone, Copy)]
pub struct Circumstances<'a> {
    pub model: &'a Model,
    /// In seconds.
    pub time: f64,
    /// The state of the mover with this index, or of the world for [`NONE`].
    pub state: &'a dyn Fn(u32) -> Kinematics,
}

impl Circumstances<'_> {
    /// The outputs of a slot's formula, if it is live. `own` is the index of the mover that it is for, or [`NONE`].
    pub fn live(&self, slot: Slot, owner: Owner, own: u32) -> Option<Outputs> {
        let id = self.model.movers.id.get(own as usize).copied().unwrap_or(0);
        self.model.live.run(slot, owner, id, |reading| self.read(reading, own))
    }

    /// A mover's mass, in kilograms.
    pub fn mass(&self, mover: usize) -> f64 {
        let movers = &self.model.movers;
        self.live(Slot::Mass, Owner::Thing(movers.id[mover]), mover as u32).map_or(movers.mass[mover], |mass| mass[0])
    }

    /// A reading, or NaN if its thing is not there. With no `own` mover, that is a kilogram at rest at the origin.
    pub fn read(&self, reading: &Reading, own: u32) -> f64 {
        match *reading {
            Reading::Time => self.time,
            Reading::Mover(Subject::Own, what, axis) => self.of_mover(own, what)[axis.into()],
            Reading::Mover(Subject::Thing(id), what, axis) => match self.model.movers.index_of(id) {
                Some(mover) => self.of_mover(mover as u32, what)[axis.into()],
                None => {
                    self.model.plane_at(id, self.time).map_or(f64::NAN, |plane| of_pose(&plane.at, what)[axis.into()])
                }
            },
            Reading::Link(id, what) => self.of_link(id, what).unwrap_or(f64::NAN),
        }
    }

    fn of_mover(&self, mover: u32, what: MoverReading) -> DVec3 {
        let (at, model) = ((self.state)(mover), self.model);
        let rigid = model.movers.rigid.get(mover as usize).and_then(Option::as_deref);
        if !what.weighs() {
            let center = rigid.filter(|_| what == MoverReading::Position).map(|rigid| rigid.shape.center_of_mass);
            return of_pose(&at, what) - center.map_or(DVec3::ZERO, |center| at.orientation * center);
        }
        let mass = if mover == NONE { 1.0 } else { self.mass(mover as usize) };
        let inertia = rigid.map_or(DMat3::ZERO, |rigid| {
            rigid.inertia.in_world(at.orientation) * model.inertia_share(mover as usize, mass)
        });
        let spin = inertia * at.angular_velocity;
        match what {
            MoverReading::Momentum => at.velocity * mass,
            MoverReading::Spin => spin,
            MoverReading::Inertia(column) => inertia.col(column.into()),
            MoverReading::Kinetic => {
                DVec3::splat(0.5 * (mass * at.velocity.length_squared() + spin.dot(at.angular_velocity)))
            }
            _ => DVec3::splat(mass),
        }
    }

    fn of_link(&self, id: Id, what: LinkReading) -> Option<f64> {
        let springs = &self.model.springs;
        let length = |ends: [End; 2]| {
            let [a, b] = ends.map(|end| end.point(&(self.state)(end.mover)));
            a.distance(b)
        };
        if let Ok(index) = springs.binary_search_by_key(&id, |spring| spring.id) {
            return Some(length(springs[index].ends));
        }
        let (joint, ahead) = (self.model.joint(id)?, self.time - self.model.time);
        let [a, b] = joint.two_ends().map(|end| (self.state)(end.mover));
        let rate = joint.rate(&a, &b);
        Some(match what {
            LinkReading::Length if !joint.stops().is_empty() => joint.way(ahead, self.state),
            LinkReading::Length => length(joint.two_ends()),
            LinkReading::Rate => rate,
            // A hinge's rate says roughly how many turns it has made since they were last counted.
            LinkReading::Coordinate => joint.reading_near(&a, &b, joint.tracked[0] + rate * ahead),
        })
    }
}

fn of_pose(at: &Kinematics, what: MoverReading) -> DVec3 {
    match what {
        MoverReading::Position | MoverReading::CenterOfMass => at.position,
        MoverReading::Velocity => at.velocity,
        MoverReading::AngularVelocity => at.angular_velocity,
        MoverReading::Axis(axis) => at.orientation * DVec3::AXES[usize::from(axis)],
        _ => DVec3::NAN,
    }
}

impl Model {
    /// Lends `ask` the model as it is.
    pub(crate) fn now<T>(&self, ask: impl FnOnce(&Circumstances) -> T) -> T {
        ask(&Circumstances { model: self, time: self.time, state: &|mover| self.movers.kinematics(mover) })
    }

    /// The motion that is given to the thing with this id.
    pub(crate) fn drive(&self, id: Id) -> Option<&Drive> {
        self.drives.binary_search_by_key(&id, |drive| drive.id).ok().map(|index| &self.drives[index])
    }

    /// Whether a mover has a given motion. It is then fixed, as far as forces go.
    pub fn is_driven(&self, mover: usize) -> bool {
        self.drive(self.movers.id[mover]).is_some()
    }

    /// Whether the thing with this id is a driven mover that stands still until it is moved from code.
    pub(crate) fn is_parked(&self, id: Id) -> bool {
        self.drive(id).is_some_and(Drive::is_idle) && self.movers.index_of(id).is_some()
    }

    /// The state of a driven mover's centre of mass, at the present or at any time of the step.
    pub(crate) fn driven_at(&self, mover: u32, time: f64) -> Option<Driven> {
        let origin = self.drive(*self.movers.id.get(mover as usize)?)?.at(&self.live, time);
        let rigid = self.movers.rigid[mover as usize].as_ref();
        Some(rigid.map_or(origin, |rigid| origin.of_point(rigid.shape.center_of_mass)))
    }

    /// The state at such a time of the driven mover or plane with this id.
    pub(crate) fn given_at(&self, id: Id, time: f64) -> Driven {
        let of_mover = self.movers.index_of(id).and_then(|mover| self.driven_at(mover as u32, time));
        of_mover.or_else(|| self.plane_at(id, time)).unwrap_or_default()
    }

    /// Whether any plane has a given motion.
    pub(crate) fn has_driven_planes(&self) -> bool {
        !self.drives.is_empty() && self.planes.iter().any(|plane| self.drive(plane.id).is_some())
    }

    /// The state at such a time of the world, [`NONE`], or of any mover that is not being solved for. One that is not
    /// driven is taken to keep the v and ω that it has.
    pub fn fixed_at(&self, mover: u32, time: f64) -> Kinematics {
        self.driven_at(mover, time)
            .map_or_else(|| self.movers.kinematics(mover).after(time - self.time), |driven| driven.at)
    }

    /// The state at such a time of the plane with this id: its `point`, and a frame whose z axis is its normal.
    pub(crate) fn plane_at(&self, id: Id, time: f64) -> Option<Driven> {
        let plane = &self.planes[self.planes.binary_search_by_key(&id, |plane| plane.id).ok()?];
        let still = || Driven { at: plane.at_rest(), ..Driven::default() };
        Some(self.drive(id).map_or_else(still, |drive| drive.at(&self.live, time)))
    }

    /// A body's inertia when it has this mass, over the inertia that the model holds.
    pub(crate) fn inertia_share(&self, mover: usize, mass: f64) -> f64 {
        if self.live.steady_inertia.contains(&self.movers.id[mover]) { 1.0 } else { mass / self.movers.mass[mover] }
    }
}

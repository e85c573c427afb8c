//! Brings a model's plain numbers up to date with its live formulas, between steps.
//!
//! Those that size a step or are drawn are kept so: masses, fields, springs, lengths, motors and driven states. Forces,
//! drag and materials are only ever asked for.

use std::sync::Arc;

use glam::DVec3;

use super::formulas::{Owner, Slot};
use crate::constraints::{Fitting, Joint, Motor};
use crate::formula::Outputs;
use crate::kinematics::{Id, Kinematics, NONE};
use crate::model::contents::Model;
use crate::model::inertia::Inertia;
use crate::model::movers::Spin;

/// What a step changes in a model because of its formulas, besides the motion of its movers.
#[derive(Default)]
pub struct LiveState {
    drives: Vec<(f64, Kinematics)>,
    masses: Vec<(usize, f64)>,
}

impl Model {
    /// The mover that a formula of this owner is for: itself, or what it pushes. Otherwise [`NONE`].
    pub(crate) fn own_mover(&self, owner: Owner) -> u32 {
        let Owner::Thing(id) = owner else { return NONE };
        let pushed = || Some(self.forces[self.forces.binary_search_by_key(&id, |push| push.id).ok()?].on.mover);
        self.movers.index_of(id).map(|mover| mover as u32).or_else(pushed).unwrap_or(NONE)
    }

    /// The present outputs of a slot's formula, if it is live and has a value.
    pub(crate) fn present(&self, slot: Slot, owner: Owner) -> Option<Outputs> {
        self.now(|now| now.live(slot, owner, self.own_mover(owner))).filter(|outputs| !outputs[0].is_nan())
    }

    /// Moves what is driven to the present time, and works out the plain numbers anew.
    pub(crate) fn refresh(&mut self) {
        for index in 0..self.drives.len() {
            self.drives[index].arrive(&self.live, self.time);
            self.place_driven(self.drives[index].id, self.time);
        }
        let mut next = self.live.formulas.keys().next().copied();
        while let Some((slot, owner)) = next.filter(|key| key.0 <= Slot::Speed) {
            self.refresh_one(slot, owner);
            next = self.live.formulas.range((slot, owner)..).nth(1).map(|entry| *entry.0);
        }
    }

    /// Puts the driven thing with this id where it is at `time`.
    pub(crate) fn place_driven(&mut self, id: Id, time: f64) {
        if let Some(mover) = self.movers.index_of(id) {
            let at = self.fixed_at(mover as u32, time);
            let rigid = self.movers.rigid[mover].as_ref();
            let angular_momentum =
                rigid.map_or(DVec3::ZERO, |rigid| rigid.inertia.angular_momentum(at.orientation, at.angular_velocity));
            self.movers.set_state(
                mover,
                at.position,
                at.velocity,
                Spin { orientation: at.orientation, angular_momentum },
            );
        } else if let (Some(driven), Ok(index)) =
            (self.plane_at(id, time), self.planes.binary_search_by_key(&id, |plane| plane.id))
        {
            (self.planes[index].point, self.planes[index].normal) =
                (driven.at.position, driven.at.orientation * DVec3::Z);
        }
    }

    /// Works out one plain number anew. It stays as it was if its formula has no value.
    pub(crate) fn refresh_one(&mut self, slot: Slot, owner: Owner) {
        // A field may have no value at the origin, where nothing need be.
        let fault = self.live.fault.get();
        let value = self.present(slot, owner);
        if owner == Owner::World {
            self.live.fault.set(fault);
        }
        let (Some(value), id) = (value, if let Owner::Thing(id) = owner { id } else { 0 }) else { return };
        let spring =
            self.springs.binary_search_by_key(&id, |spring| spring.id).ok().map(|index| &mut self.springs[index]);
        let joint = self.joints.binary_search_by_key(&id, |joint| joint.id).ok().map(|index| &mut self.joints[index]);
        match (slot, spring, joint) {
            (Slot::Gravity, ..) => self.settings.gravity = DVec3::from_slice(&value),
            (Slot::Wind, ..) => self.settings.wind = DVec3::from_slice(&value),
            (Slot::Stiffness, Some(spring), _) => spring.stiffness = value[0],
            (Slot::Damping, Some(spring), _) => spring.damping = value[0],
            (Slot::RestLength, Some(spring), _) => spring.rest_length = value[0],
            (Slot::Stiffness, _, Some(Joint { fitting: Fitting::Spring(spring), .. })) => spring.stiffness = value[0],
            (Slot::Damping, _, Some(Joint { fitting: Fitting::Spring(spring), .. })) => spring.damping = value[0],
            (Slot::RestLength, _, Some(Joint { fitting: Fitting::Spring(spring), .. })) => spring.rest_angle = value[0],
            (Slot::Length, _, Some(joint)) => joint.length = value[0],
            (Slot::Target, _, Some(Joint { motor: Some(Motor { servo: Some(servo), .. }), .. })) => {
                servo.target = value[0]
            }
            (Slot::Speed, _, Some(joint)) => joint.motor.iter_mut().for_each(|motor| motor.speed = value[0]),
            (Slot::Mass, ..) => self.movers.index_of(id).into_iter().for_each(|mover| self.set_mass(mover, value[0])),
            _ => {}
        }
    }

    /// Changes a mover's mass, and its inertia with it. It keeps its v and ω.
    fn set_mass(&mut self, mover: usize, mass: f64) {
        let share = self.inertia_share(mover, mass);
        self.movers.mass[mover] = mass;
        if let Some(rigid) = self.movers.rigid[mover].as_mut().filter(|_| share != 1.0) {
            *Arc::make_mut(&mut rigid.inertia) = Inertia::new(rigid.shape.unit_inertia * mass);
            rigid.spin.angular_momentum *= share;
        }
    }

    pub(crate) fn keep_live_state(&self, kept: &mut LiveState) {
        kept.drives.clear();
        kept.drives.extend(self.drives.iter().map(|drive| drive.knots[0]));
        kept.masses.clear();
        let movers = self.live.all(Slot::Mass).map(|(owner, _)| self.own_mover(owner) as usize);
        kept.masses.extend(movers.map(|mover| (mover, self.movers.mass[mover])));
    }

    /// The movers' motion is to be put back after this, and [`Self::refresh`] to follow.
    pub(crate) fn put_back_live_state(&mut self, kept: &LiveState) {
        for (drive, &knot) in self.drives.iter_mut().zip(&kept.drives) {
            drive.knots.clear();
            drive.knots.push(knot);
        }
        kept.masses.iter().for_each(|&(mover, mass)| self.set_mass(mover, mass));
    }
}

//! Writes the crowd's results back.

use std::ops::{Add, Mul};

use glam::{DVec3, Vec3};

use super::Crowd;
use super::batching::Traits;
use super::bodies::{numbers, unpack};
use crate::collision::{Collision, ContactPoint};
use crate::extremes::Extremes;
use crate::laws::gravity;
use crate::model::{Model, Spin, rotation_by};
use crate::solver::events::EventLog;
use crate::solver::outcome::JointForces;
use crate::solver::outcome::Tally;
use crate::solver::report::{EventKind, Ledger};
use crate::solver::schedule::sleep::Status;
use crate::topology::Topology;

/// The load that a contact brings from the exact tier is handed to its softness over about this many steps, so that a
/// stack settles into the crowd tier and does not drop. One whose sides are still keeps it, since even that would stir them.
/// So does one in an island with a crushing load, as far as it still carries that much.
const PRELOAD_STEPS: f64 = 120.0;

/// A mover is still if its speed is below this share of what its kick gives.
const STILL: f32 = 1e-3;

/// The middle of a contact, from A's centre of mass.
fn middle(points: &[ContactPoint]) -> DVec3 {
    (points.iter().map(|point| point.arm).sum::<Vec3>() / points.len() as f32).as_dvec3()
}

impl Crowd {
    /// The round's share of the way from one value to another.
    fn blend<T: Add<Output = T> + Mul<f32, Output = T>>(&self, old: T, new: T) -> T {
        if self.share < 1.0 { old * (1.0 - self.share) + new * self.share } else { new }
    }

    fn is_still(&self, index: u32) -> bool {
        let kick = self.kicks.get(index as usize).map_or(0.0, |kicks| unpack(kicks[0]).length_squared());
        unpack(self.states[index as usize].velocity).length_squared() <= STILL * STILL * kick
    }

    /// Keeps the contacts' forces, and reports their events as of the end of the round.
    pub fn store_contacts(
        &self,
        model: &Model,
        collision: &mut Collision,
        status: &mut [Status],
        events: &mut EventLog,
    ) -> Tally {
        let (dt, unit, mut tally) = (self.length, self.survey.mass_unit(), Tally::default());
        self.curved.store(&self.contacts, collision);
        let fade = (1.0 / (1.0 + dt / (PRELOAD_STEPS * model.settings.timestep))) as f32;
        let may_crush = self.may_crush();
        let (inverse_h, slowest) = ((1.0 / self.h) as f32, self.slowest_bounce());
        let may_skip = collision.contacts.rolling.is_empty();
        for (index, batch) in self.contact_batches.batches.iter().enumerate() {
            // One bit for each contact with anything to keep, as an idle one that stayed so has not.
            let was_idle = may_skip && batch.traits.contains(Traits::IDLE);
            let has_news = if was_idle { self.contacts.busy(index) } else { u32::MAX };
            if has_news == 0 {
                continue;
            }
            let to_force = numbers(batch.indices(), |index| {
                (unit / (self.h * collision.contacts[index as u32].force_unit())).smaller(f32::MAX.into()) as f32
            });
            let report = self.contacts.report(index, inverse_h, to_force, slowest);
            if let Some(couples) = self.contacts.report_rolling(index, to_force) {
                let table = &mut collision.contacts.rolling;
                for (entry, couple) in batch.entries[..batch.filled].iter().zip(couples) {
                    table.set_couple(entry.index, self.blend(table.get(entry.index).couple, couple));
                }
            }
            let preloads =
                (self.took_weight && self.is_crushed && !self.is_square).then(|| self.contacts.preloads(index));
            for (lane, entry) in
                batch.entries[..batch.filled].iter().enumerate().filter(|(lane, _)| has_news >> lane & 1 != 0)
            {
                let fade = || if entry.movers.iter().all(|&index| self.is_still(index)) { 1.0 } else { fade };
                let points = collision.contacts.points_mut(entry.index).iter_mut();
                for (at, (point, &force)) in points.zip(report.forces[lane].as_array()).enumerate() {
                    point.force = self.blend(point.force, force);
                    if let Some(preloads) = &preloads {
                        let preload = preloads[lane].as_array()[at] * to_force.as_array()[lane];
                        (point.force, point.preload) = (force, preload.smaller(force));
                    } else if self.took_weight {
                        (point.force, point.preload) = (force, force);
                    } else if point.preload > 0.0 {
                        point.preload = if may_crush { point.preload.smaller(force) } else { point.preload * fade() };
                    }
                }
                let contact = &mut collision.contacts[entry.index];
                let (traction, has) = (&mut contact.traction, |bits: u32| bits >> lane & 1 != 0);
                let (struck, loaded, sliding) = (has(report.struck), has(report.loaded), has(report.sliding));
                let changed = loaded && sliding != (traction.sliding != 0) && contact.friction[0] > 0.0;
                traction.friction = self.blend(traction.friction, unpack(report.friction[lane]));
                traction.twist = self.blend(traction.twist, report.friction[lane].as_array()[3]);
                traction.sliding = sliding.into();
                tally.contacts += u32::from(loaded);
                tally.impacts += u32::from(struck);
                let mover = self.members[entry.movers[0] as usize - 1] as usize;
                if contact.friction[0] == 0.0 {
                    status[mover].set_slippery(true);
                }
                if (struck || changed) && events.has_room() {
                    let friction_event = if sliding { EventKind::Slip } else { EventKind::Stick };
                    let (kind, size) = if struck {
                        (EventKind::Impact, f64::from(report.total.as_array()[lane]) * unit)
                    } else {
                        (friction_event, 0.0)
                    };
                    let contact = &collision.contacts[entry.index];
                    let point = model.movers.position[mover] + middle(collision.contacts.points(contact));
                    events.push_single(kind, self.time + dt, contact.ids, point, contact.normal, size);
                }
            }
        }
        tally
    }

    pub fn store_joints(&self, forces: &mut [JointForces]) {
        let (share, to_force) = (f64::from(self.share), self.survey.mass_unit() / self.h);
        let store = |force: &mut f64, impulse: f32| {
            *force = *force * (1.0 - share) + f64::from(impulse) * to_force * share;
        };
        for (index, batch) in self.pivot_batches.batches.iter().enumerate() {
            for (lane, entry) in batch.entries[..batch.filled].iter().enumerate() {
                let along = forces[self.pivot_list[entry.index as usize].0 as usize].along.iter_mut();
                along.zip(self.pivots.impulse(index, lane).to_array()).for_each(|(force, new)| store(force, new));
            }
        }
        self.rows.impulses().for_each(|(joint, slot, impulse)| store(&mut forces[joint].along[slot], impulse));
        self.rows.beads().for_each(|(joint, slides)| forces[joint].slides = slides);
    }

    /// Keeps count of the joints' turns, once the members have moved. The round's rotations say roughly how many each
    /// made, and its pose says exactly where it is.
    pub fn store_angles(&self, model: &mut Model) {
        let turn = |mover: u32| {
            let index = self.index(mover) as usize;
            (self.masses[index].root() * unpack(self.states[index].turn)).as_dvec3()
        };
        let Model { joints, movers, .. } = model;
        self.rows.tracked().for_each(|(index, tracked)| joints[index].tracked.clone_from(tracked));
        for &index in &self.joints {
            let joint = &mut joints[index];
            if joint.turns() {
                let [a, b] = joint.two_ends().map(|end| end.mover);
                joint.tracked[0] += (turn(a) - turn(b)).dot(joint.axis(&movers.kinematics(b)));
            }
            joint.track(0.0, |mover| movers.kinematics(mover));
        }
    }

    /// Moves the members, and returns the energy that left and entered. What the contacts took is found as the balance.
    pub fn store_movers(&mut self, model: &mut Model, topology: &Topology) -> Ledger {
        let potential_before = self.loads.stored_energy(topology.system(model), self.time, &self.start);
        let mut fall = 0.0;
        for (index, &mover) in (1..).zip(&self.members) {
            let (states, root, at) = (&self.states[index], self.masses[index].root(), mover as usize);
            let (shift, turn) = (unpack(states.shift).as_dvec3(), (root * unpack(states.turn)).as_dvec3());
            model.movers.position[at] += shift;
            model.movers.velocity[at] = unpack(states.velocity).as_dvec3();
            fall += model.movers.mass[at] * gravity::acceleration(model).dot(shift);
            if let Some(rigid) = &mut model.movers.rigid[at] {
                let (inertia, before) = (&rigid.inertia, rigid.spin.orientation);
                let orientation = (rotation_by(turn) * before).normalize();
                let omega = (root * unpack(states.spin)).as_dvec3();
                let mut angular_momentum = inertia.angular_momentum(before, omega);
                if !(inertia.isotropic || self.rows.locks.is_on_axle(index)) {
                    let twice_energy = unpack(states.spin).as_dvec3().length_squared() * self.masses[index].unit;
                    angular_momentum =
                        inertia.with_energy(orientation, angular_momentum, twice_energy, turn.length_squared());
                }
                rigid.spin = Spin { orientation, angular_momentum };
            }
        }
        self.loads.read(model, &mut self.state);
        self.turns.clear();
        for &mover in &self.loads.members {
            let index = self.index(mover) as usize;
            self.turns.push((self.masses[index].root() * unpack(self.states[index].turn)).as_dvec3());
        }
        let guided = self.loads.guided_work(model, &self.start, &self.state, &self.turns);
        let motors = (self.rows.work() + self.driving.work) * self.survey.mass_unit() * f64::from(self.share);
        let (system, dt) = (topology.system(model), self.length);
        let work = self.loads.work(system, self.time, [&self.start, &self.state], &self.turns, dt) + motors;
        let stored = self.loads.stored_energy(system, self.time + dt, &self.state) - potential_before;
        let gained = self.energy_in_joules() - self.energy + stored - fall;
        Ledger { dissipated: work + guided - gained, work }
    }
}

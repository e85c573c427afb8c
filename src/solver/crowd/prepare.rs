//! Sets up the crowd's movers and constraints for a round.

use std::f64::consts::TAU;

use glam::{DVec3, Mat3, Vec3};

use super::batching::{Entry, Traits};
use super::bodies::{BodyMass, BodyState, Lanes, pack};
use super::contacts::Four;
use super::pivots::Pivot;
use super::survey::{MASS_RANGE, is_within};
use super::{Crowd, JOINT_FREQUENCY};
use crate::collision::Collision;
use crate::constraints::Joint;
use crate::extremes::Extremes;
use crate::laws::{self, Features, gravity};
use crate::model::{End, Model, NONE};
use crate::solver::groups::LargeGroups;
use crate::solver::outcome::JointForces;
use crate::storage::clear_for;
use crate::topology::Topology;

/// A member with no other features gets the same kick as all the rest, and needs no [`Crowd::loads`].
const UNIFORM: Features = laws::GRAVITY.union(Features::BODY).union(Features::JOINTED).union(Features::BONDED);

/// A round mends no more of a joint's old error than this share of its size, over the substeps in a step. Mending is as
/// fast as the substeps are short, and this keeps it below half the size in a step.
const MENDED: f64 = 1.8;

/// Or this many times what the joint's load accounts for, if that is more.
const YIELD_ALLOWANCE: f64 = 4.0;

/// A motor with no stated strength can hold up this many times its whole island at arm's length, and bring all of that
/// up to speed in this many steps. What resists more than that is a stop, and stalls it.
const UNSTATED_EFFORT: (f64, f64) = (4.0, 4.0);

/// A servo with no stated strength has at least that of a motor which goes this far in a step, in radians or in extents of its island.
const SERVO_STRIDE: f64 = 0.1;

/// The centre of mass at one end of a joint, and the arm from there to the anchor.
fn place(model: &Model, end: &End) -> (DVec3, DVec3) {
    match end.mover {
        NONE => (DVec3::ZERO, end.anchor),
        mover => (model.movers.position[mover as usize], model.movers.spin(mover as usize).orientation * end.anchor),
    }
}

impl Crowd {
    /// Takes the island's movers, contacts and joints as they are at the start of the round.
    pub(super) fn prepare(
        &mut self,
        model: &Model,
        topology: &Topology,
        collision: &Collision,
        groups: &LargeGroups,
        joint_forces: &[JointForces],
    ) {
        let to_impulse = if self.is_cold { 0.0 } else { self.h / self.survey.mass_unit() };
        self.prepare_movers(model, topology, groups);
        self.prepare_contacts(model, collision, to_impulse);
        self.prepare_joints(model, joint_forces, to_impulse);
    }

    /// Takes [`Self::members`], with their smooth forces.
    fn prepare_movers(&mut self, model: &Model, topology: &Topology, groups: &LargeGroups) {
        clear_for(&mut self.states, self.members.len() + 1);
        self.states.push(BodyState::default());
        clear_for(&mut self.masses, self.members.len() + 1);
        self.masses.push(BodyMass::FIXED);
        clear_for(&mut self.kicks, self.members.len() + 1);
        self.kicks
            .resize(self.members.len() + 1, [pack((gravity::acceleration(model) * self.h).as_vec3()), Lanes::ZERO]);
        self.kicks[0] = Default::default();
        self.scratch.clear();
        let (movers, common_unit) = (&model.movers, self.survey.mass_unit());
        for &mover in &self.members {
            let at = mover as usize;
            let mass = (self.scaled_mass(model, mover) / common_unit).clamp(1.0 / MASS_RANGE, MASS_RANGE);
            let unit = movers.mass[at] / mass;
            let (root, spin) = movers.rigid[at].as_ref().map_or((Mat3::ZERO, Vec3::ZERO), |rigid| {
                let root = glam::DMat3::from_quat(rigid.spin.orientation) * rigid.inertia.inverse_root * unit.sqrt();
                (root.as_mat3(), (root.transpose() * rigid.spin.angular_momentum / unit).as_vec3())
            });
            self.states.push(BodyState {
                velocity: pack(movers.velocity[at].as_vec3()),
                spin: pack(spin),
                ..BodyState::default()
            });
            self.masses.push(BodyMass::new(root, mass, unit));
            if !UNIFORM.contains(topology.features[at]) {
                self.scratch.push(mover);
            }
        }
        for index in 1..=self.scaled_masses.len() {
            let response = Lanes::splat(self.response(model, self.members[index - 1]));
            self.kicks[index][0] *= response;
        }
        self.prepare_locks(model);
        self.loads.rebuild(model, topology, &self.scratch, |mover| groups.guide(mover as usize));
        self.loads.read(model, &mut self.start);
        self.state.copy_from(&self.start);
        self.open_account();
        self.energy = self.energy_in_joules();
        self.prepare_driven(model);
    }

    /// A mover's place here, or 0 for the world and for anything that is neither a member nor driven.
    pub(super) fn index(&self, mover: u32) -> u32 {
        self.index_of.get(mover as usize).copied().unwrap_or(0)
    }

    /// Takes the members' contacts.
    fn prepare_contacts(&mut self, model: &Model, collision: &Collision, to_impulse: f64) {
        self.contact_batches.begin(self.states.len());
        self.lossy.clear();
        self.contacts.clear();
        // A heavy member's blow is passed on best by sweeps that take the contacts in their own order. Frictionless ones
        // keep theirs too, since nothing would brake what an uneven sweep sets going.
        let (reach, may_sort) = (self.reach(), !self.is_lopsided());
        for at in 0..self.near.len() {
            let near = &self.near[at];
            if !is_within(collision, near, reach) {
                continue;
            }
            let (movers, contact) = (self.indices(model, collision, near), &collision.contacts[near.contact]);
            if contact.has_tangent_loss() {
                self.lossy.push((near.contact.into(), at as u32));
            }
            if movers[1] as usize > self.members.len() && self.is_jammed(model, collision, near, movers[0] as usize) {
                continue;
            }
            let mut traits = Traits::empty();
            if may_sort && contact.friction[0] > 0.0 {
                traits.set(Traits::ANCHORED, movers[1] == 0);
                traits.set(Traits::IDLE, contact.traction.is_none() && collision.contacts.is_unloaded(contact));
            }
            self.account.connect(movers[1]);
            self.contact_batches.add(near.points as usize - 1, traits, Entry { index: near.contact, movers });
            self.add_batches(collision, to_impulse);
        }
        self.contact_batches.end();
        self.add_batches(collision, to_impulse);
        self.lossy.sort_unstable();
        self.curved.prepare(model, collision, &self.near, &self.contact_batches.batches, &self.members);
        if !model.surfaces.is_empty() {
            self.flush.lower_floors(&mut self.contacts, collision, &self.near, &self.contact_batches.batches);
        }
    }

    /// Gives the solver the batches that have been closed, while their contacts are still in the cache.
    #[inline(always)]
    fn add_batches(&mut self, collision: &Collision, to_impulse: f64) {
        for batch in &self.contact_batches.batches[self.contacts.batches()..] {
            let contacts = batch.indices().map(|index| &collision.contacts[index as u32]);
            let points = contacts.map(|contact| collision.contacts.points(contact));
            let scales = contacts.map(|contact| (to_impulse * contact.force_unit()).smaller(f32::MAX.into()) as f32);
            let to_impulse = Lanes::from_array(scales);
            self.contacts.add(&Four { batch, contacts, points, to_impulse }, &self.states, &self.masses);
            if !collision.contacts.rolling.is_empty() {
                let rolling = batch.indices().map(|index| collision.contacts.rolling.get(index as u32));
                self.contacts.add_rolling(batch, rolling, &self.masses, to_impulse);
            }
        }
    }

    /// The most force or torque of a joint's motor, if the scene states none.
    fn unstated_effort(&self, model: &Model, joint: &Joint) -> f64 {
        let (speed, arm) = (joint.motor.map_or(0.0, |motor| motor.speed.abs()), self.survey.extent);
        // A servo's speed dies away as it arrives, and its strength must not.
        let least = SERVO_STRIDE * if joint.turns() { 1.0 } else { arm } / model.settings.timestep;
        let speed = if joint.motor.is_some_and(|motor| motor.servo.is_some()) { speed.larger(least) } else { speed };
        let arm = if joint.turns() { arm } else { 1.0 };
        let starting = speed * arm / (UNSTATED_EFFORT.1 * model.settings.timestep);
        let acceleration = UNSTATED_EFFORT.0 * self.survey.gravity + starting;
        // One that is told to stand still pushes nothing into a stop.
        if speed == 0.0 { f64::INFINITY } else { self.survey.mass * acceleration * arm }
    }

    /// A joint's size, and the share of that by which it yields, times ω². A force F stretches it by
    /// F (1/m_a + 1/m_b) / ω².
    fn yielding(&self, model: &Model, joint: &Joint, force: f64) -> (f64, f64) {
        let ends = joint.ends.iter().filter(|end| model.movers.moves(end.mover));
        let (mobility, size) = ends.fold((0.0, 0.0), |(mobility, size), end| {
            let (movers, mover) = (&model.movers, end.mover as usize);
            (mobility + movers.inverse_mass(mover), size + movers.radius[mover].larger(end.anchor.length()))
        });
        let size = joint.length.larger(size);
        if size > 0.0 { (size, force * mobility / size) } else { (self.survey.thinnest, 0.0) }
    }

    /// Takes the members' joints.
    fn prepare_joints(&mut self, model: &Model, forces: &[JointForces], to_impulse: f64) {
        clear_for(&mut self.pivot_list, self.joints.len());
        self.rows.clear();
        self.pivot_batches.begin(self.states.len());
        self.joint_yielding = 0.0;
        // Before the joints have carried anything, those that hang from something fixed are taken to share the weight.
        let is_new = self.joints.iter().all(|&joint| forces[joint].along.iter().all(|&force| force == 0.0));
        let hangs = |&joint: &usize| model.joints[joint].ends.iter().any(|end| !model.movers.moves(end.mover));
        let supports = if is_new { self.joints.iter().filter(|joint| hangs(joint)).count() } else { 0 };
        let weight = self.survey.mass * self.survey.gravity;
        let unknown_load = if supports > 0 { weight / supports as f64 } else { 0.0 };
        let (mended, allowance) = (
            MENDED / (self.rate * model.settings.timestep),
            YIELD_ALLOWANCE / (TAU * JOINT_FREQUENCY * self.rate).powi(2),
        );
        for &index in &self.joints {
            let (joint, forces) = (&model.joints[index], &forces[index]);
            // The first three rows of a joint are those that hold its anchors.
            let force = forces.along.iter().take(3).map(|force| force * force).sum::<f64>().sqrt();
            let (size, yielding) = self.yielding(model, joint, force.larger(unknown_load));
            self.joint_yielding = self.joint_yielding.larger(yielding);
            let mended = mended.larger(allowance * yielding);
            let movers = [self.index(joint.ends[0].mover), self.index(joint.ends[1].mover)];
            let indices = joint.ends.iter().map(|end| self.index_of.get(end.mover as usize).copied().unwrap_or(0));
            indices.clone().for_each(|other| self.account.connect(other));
            if joint.rules.has_pivot {
                let ((a, arm_a), (b, arm_b)) = (place(model, &joint.ends[0]), place(model, &joint.ends[1]));
                let pivot = Pivot {
                    arms: [arm_a.as_vec3(), arm_b.as_vec3()],
                    offset: ((a - b) + (arm_a - arm_b)).clamp_length_max(mended * size).as_vec3(),
                    impulse: (DVec3::from_slice(&forces.along) * to_impulse).as_vec3(),
                };
                self.pivot_batches.add(0, Traits::empty(), Entry { index: self.pivot_list.len() as u32, movers });
                self.pivot_list.push((index as u32, pivot));
            }
            let first = if joint.rules.has_pivot { 3 } else { 0 };
            if forces.along.len() > first {
                let stated = joint.motor.map(|motor| motor.max_effort).filter(|effort| effort.is_finite());
                let strength =
                    stated.unwrap_or_else(|| self.unstated_effort(model, joint)) * self.h / self.survey.mass_unit();
                let impulses = forces.along.iter().map(|force| (force * to_impulse) as f32);
                self.rows.add(
                    index,
                    indices,
                    impulses.enumerate().skip(first),
                    strength as f32,
                    [mended * size, mended],
                );
                self.rows.fit(model, index, forces.slides);
            }
        }
        self.pivot_batches.end();
        self.pivots.resize(self.pivot_batches.batches.len());
        for (at, batch) in self.pivot_batches.batches.iter().enumerate() {
            self.pivots.set(
                at,
                batch,
                batch.indices().map(|index| &self.pivot_list[index].1),
                (&self.states, &self.masses),
                self.h as f32,
            );
        }
    }
}

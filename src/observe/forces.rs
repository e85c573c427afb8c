//! The free-body diagram of a mover.

use std::collections::{BTreeMap, BTreeSet};

use glam::{DVec3, Vec3};

use super::joints;
use crate::collision::{Collision, Contacts, NearPair};
use crate::extremes::Extremes;
use crate::laws::{self, Features, Force, Instant};
use crate::model::live::Driven;
use crate::model::{Id, Joint, Model};
use crate::solver::exact::{Exact, Input};
use crate::solver::{ForceEntry, ForceKind, FreeBody, JointForces, Solver};
use crate::topology::Topology;

/// A point is tried against a plane that is within this share of its coordinates, or of a metre. That
/// is far beyond the touching distance, which then decides.
const NEAR_PLANE: f64 = 1e-6;

/// The forces of contacts and joints that have been worked out for the present state.
#[derive(Default)]
pub struct Reactions {
    /// Of each mover whose island has been solved.
    solved: BTreeMap<u32, Vec<ForceEntry>>,
    /// What each joint of those islands carries, if it holds at all.
    carried: BTreeMap<Id, JointForces>,
    /// The model's colliders, once they have been placed.
    collision: Option<Collision>,
    exact: Box<Exact>,
    /// Each contact of the crowd tier, under the id of each of its sides, once they have been listed.
    contacts: Option<Vec<(Id, u32)>>,
}

/// Adds a force to the entry of its kind and source, whose point becomes the mean weighted by size.
fn merge(entries: &mut Vec<ForceEntry>, new: &ForceEntry) {
    let Some(entry) = entries.iter_mut().find(|entry| (entry.kind, entry.source) == (new.kind, new.source)) else {
        return entries.push(*new);
    };
    let weights = (entry.force.length(), new.force.length());
    if weights.1 > 0.0 {
        entry.point += (new.point - entry.point) * (weights.1 / (weights.0 + weights.1));
    }
    entry.force += new.force;
    entry.torque += new.torque;
}

/// The entry for a force at `arm` from a centre of mass, with a `twist` beside the torque of that force.
fn at_arm(kind: ForceKind, source: Option<Id>, center: DVec3, arm: DVec3, force: DVec3, twist: DVec3) -> ForceEntry {
    ForceEntry { kind, force, torque: arm.cross(force) + twist, point: center + arm, source }
}

fn smooth_forces(model: &Model, topology: &Topology, mover: usize) -> Vec<ForceEntry> {
    let now = Instant { system: topology.system(model), time: model.time, state: &|at| model.movers.kinematics(at) };
    let mut forces = Vec::new();
    laws::each(topology.features[mover], |feature, law| {
        law.forces(&now, mover, &mut |Force { force, torque, arm, source, .. }| {
            let point = model.movers.position[mover] + arm;
            let entry = ForceEntry { kind: law.nature().kind, force, torque, point, source };
            // The plain and the live parts of gravitation are one arrow.
            if feature == laws::LIVE_GRAVITATION { merge(&mut forces, &entry) } else { forces.push(entry) }
        });
    });
    forces
}

fn sum(forces: &[ForceEntry]) -> (DVec3, DVec3) {
    (forces.iter().map(|entry| entry.force).sum(), forces.iter().map(|entry| entry.torque).sum())
}

/// The distance within which a point is tried against planes, if there is one that near.
fn margin_to_plane(model: &Model, point: DVec3) -> Option<f64> {
    let margin = NEAR_PLANE * (1.0 + point.abs().max_element());
    model.planes.iter().any(|plane| plane.height_of(point) <= margin).then_some(margin)
}

/// The model's colliders where they are now, in the lanes that the solver has them in.
fn at_rest(model: &Model, topology: &Topology, solver: &Solver) -> Collision {
    let mut collision = Collision::at_rest(model, topology);
    collision.lanes.clone_from(&solver.collision.lanes);
    collision
}

/// The movers that one may touch or is jointed to. Adds the pairs of parts that may touch to `near`.
fn neighbours(
    model: &Model,
    topology: &Topology,
    collision: &mut Collision,
    mover: u32,
    near: &mut Vec<NearPair>,
) -> Vec<u32> {
    let (first, mut found) = (near.len(), Vec::new());
    // A point has no size for a margin to scale with, so rounding alone could lift it clear of a plane.
    let points = collision.parts(mover).map(|part| collision.solid(part)).filter(|part| part.0.thickness() == 0.0);
    if let Some(margin) = points.filter_map(|(_, pose)| margin_to_plane(model, pose.position)).reduce(f64::larger) {
        // A diagram makes do with the pairs that there is room for.
        collision.widen(model, topology, mover, margin, near).ok();
    }
    collision.parts(mover).for_each(|part| collision.near_to(model, topology, part, &mut found, near));
    let jointed = topology.attachments.joints(mover as usize).flat_map(|index| &model.joints[index].ends);
    near[first..].iter().flat_map(|near| collision.movers(near)).chain(jointed.map(|end| end.mover)).collect()
}

/// What a given motion takes, beside the other forces and torques: m a − ΣF, and I α + ω × L − Στ.
fn drive(model: &Model, mover: usize, driven: &Driven, (force, torque): (DVec3, DVec3)) -> ForceEntry {
    let turning = model.movers.rigid[mover].as_ref().map_or(torque, |rigid| {
        let gyroscopic = driven.at.angular_velocity.cross(rigid.spin.angular_momentum);
        rigid.inertia.angular_momentum(driven.at.orientation, driven.angular_acceleration) + gyroscopic
    });
    let force = driven.acceleration * model.movers.mass[mover] - force;
    ForceEntry { kind: ForceKind::Drive, force, torque: turning - torque, point: driven.at.position, source: None }
}

pub fn free_body(
    model: &Model,
    topology: &Topology,
    solver: &Solver,
    reactions: &mut Reactions,
    mover: usize,
) -> FreeBody {
    let mut forces = smooth_forces(model, topology, mover);
    if model.movers.fixed[mover] {
        reactions.add_load(model, topology, solver, mover, &mut forces);
        let Some(driven) = model.driven_at(mover as u32, model.time) else {
            return FreeBody { forces, ..FreeBody::default() };
        };
        forces.push(drive(model, mover, &driven, sum(&forces)));
        return FreeBody {
            forces,
            acceleration: driven.acceleration,
            angular_acceleration: driven.angular_acceleration,
        };
    }
    reactions.add(model, topology, solver, mover, &mut forces);
    if solver.is_in_crowd(mover) {
        forces.extend(joints::lock_force(model, mover, sum(&forces)));
    }
    // Euler's equations in world axes: dL/dt = I α + ω × L = τ.
    let (force, torque) = sum(&forces);
    let angular_acceleration = model.movers.rigid[mover].as_ref().map_or(DVec3::ZERO, |rigid| {
        let gyroscopic = model.movers.kinematics(mover as u32).angular_velocity.cross(rigid.spin.angular_momentum);
        rigid.inertia.angular_velocity(rigid.spin.orientation, torque - gyroscopic)
    });
    FreeBody { forces, acceleration: force / model.movers.mass[mover], angular_acceleration }
}

impl Reactions {
    pub fn forget(&mut self) {
        self.solved.clear();
        self.carried.clear();
        (self.collision, self.contacts) = (None, None);
    }

    /// Adds the forces of contacts and joints on something that moves.
    fn add(&mut self, model: &Model, topology: &Topology, solver: &Solver, mover: usize, forces: &mut Vec<ForceEntry>) {
        if solver.is_in_crowd(mover) {
            self.add_last_applied(model, solver, mover, forces);
            return self.add_joints(model, topology, solver, mover, forces);
        }
        self.add_joints(model, topology, solver, mover, forces);
        self.solve_island(model, topology, solver, mover as u32);
        forces.extend_from_slice(self.solved.entry(mover as u32).or_default());
    }

    /// What a joint carries, if it holds at all. In the crowd tier, that is what it last applied.
    pub fn carried(
        &mut self,
        model: &Model,
        topology: &Topology,
        solver: &Solver,
        joint: &Joint,
    ) -> Option<JointForces> {
        let mover = joint.ends.iter().map(|end| end.mover).find(|&mover| model.movers.moves(mover))?;
        if solver.is_in_crowd(mover as usize) {
            let known = solver.joint_forces.binary_search_by_key(&joint.id, |forces| forces.id);
            // That tier keeps no forces for a lock.
            return known.ok().filter(|_| !joint.is_implicit()).map(|index| solver.joint_forces[index].clone());
        }
        self.solve_island(model, topology, solver, mover);
        self.carried.get(&joint.id).cloned()
    }

    fn add_joints(
        &mut self,
        model: &Model,
        topology: &Topology,
        solver: &Solver,
        mover: usize,
        forces: &mut Vec<ForceEntry>,
    ) {
        for joint in topology.attachments.joints(mover).map(|index| &model.joints[index]) {
            if let Some(carried) = self.carried(model, topology, solver, joint) {
                forces.extend(joints::forces_on(model, joint, &carried, mover as u32));
            }
        }
    }

    /// Adds the load that something fixed carries. By the third law, that is the opposite of what it exerts.
    fn add_load(
        &mut self,
        model: &Model,
        topology: &Topology,
        solver: &Solver,
        fixed: usize,
        forces: &mut Vec<ForceEntry>,
    ) {
        let (id, at) = (model.movers.id[fixed], model.movers.kinematics(fixed as u32));
        let collision = self.collision.get_or_insert_with(|| at_rest(model, topology, solver));
        let mut others = BTreeSet::from_iter(neighbours(model, topology, collision, fixed as u32, &mut Vec::new()));
        let sides = self.contacts_of(solver, id).flat_map(|slot| solver.collision.contacts[slot].ids);
        others.extend(sides.filter_map(|id| model.movers.index_of(id)).map(|other| other as u32));
        self.add_joints(model, topology, solver, fixed, forces);
        for other in others.into_iter().filter(|&other| model.movers.moves(other)).map(|other| other as usize) {
            let mut felt = Vec::new();
            self.add(model, topology, solver, other, &mut felt);
            for entry in felt.into_iter().filter(|entry| entry.source == Some(id)) {
                let (point, source) = (entry.point, Some(model.movers.id[other]));
                let torque = entry.torque + (model.movers.position[other] - at.position).cross(entry.force);
                forces.push(ForceEntry { kind: entry.kind, force: -entry.force, torque: -torque, point, source });
            }
        }
    }

    /// The slots of the solver's contacts that have this id on one side.
    fn contacts_of(&mut self, solver: &Solver, id: Id) -> impl Iterator<Item = u32> {
        let contacts = &solver.collision.contacts;
        let index = self.contacts.get_or_insert_with(|| {
            let mut sides: Vec<_> =
                solver.collision.held().flat_map(|slot| contacts[slot].ids.map(|id| (id, slot))).collect();
            sides.sort_by_key(|side| side.0);
            sides
        });
        index[index.partition_point(|side| side.0 < id)..]
            .iter()
            .take_while(move |side| side.0 == id)
            .map(|side| side.1)
    }

    /// Adds what a mover's contacts last applied in the crowd tier.
    fn add_last_applied(&mut self, model: &Model, solver: &Solver, mover: usize, forces: &mut Vec<ForceEntry>) {
        let (id, at) = (model.movers.id[mover], model.movers.kinematics(mover as u32));
        for slot in self.contacts_of(solver, id) {
            contact_forces(model, &solver.collision.contacts, slot, id, at.position, forces);
        }
    }

    /// Solves for the contact and joint forces of all that touches `mover` or is jointed to it, unless that has been done.
    fn solve_island(&mut self, model: &Model, topology: &Topology, solver: &Solver, mover: u32) {
        if self.solved.contains_key(&mover) {
            return;
        }
        let collision = self.collision.get_or_insert_with(|| at_rest(model, topology, solver));
        let (mut reached, mut waiting) = (BTreeSet::from([mover]), vec![mover]);
        let mut near = Vec::new();
        while let Some(member) = waiting.pop() {
            let others = neighbours(model, topology, collision, member, &mut near).into_iter();
            waiting.extend(others.filter(|&other| model.movers.moves(other) && reached.insert(other)));
        }
        let is_clear = margin_to_plane(model, model.movers.position[mover as usize]).is_none();
        if near.is_empty() && !topology.has(mover as usize, Features::JOINTED) && is_clear {
            return;
        }
        // In order, the answer is the same whichever member was asked about first.
        near.sort_by_key(NearPair::key);
        near.dedup_by_key(|near| near.key());
        let members = &Vec::from_iter(reached);
        let input = Input { model, topology, collision, joint_forces: &[], members, near: &near };
        self.solved.extend(members.iter().map(|&member| (member, Vec::new())));
        let carried = self.exact.constraint_forces(
            input,
            &|member| {
                let (force, torque) = sum(&smooth_forces(model, topology, member as usize));
                (force / model.movers.mass[member as usize], torque)
            },
            &mut |member, entry| merge(self.solved.entry(member).or_default(), &entry),
        );
        self.carried.extend(carried.into_iter().map(|forces| (forces.id, forces)));
    }
}

/// Adds what a contact of the crowd tier last applied to the side with this id, whose centre of mass is `center`.
fn contact_forces(model: &Model, contacts: &Contacts, slot: u32, id: u32, center: DVec3, forces: &mut Vec<ForceEntry>) {
    let (contact, points) = (&contacts[slot], contacts.points(&contacts[slot]));
    let (side, traction) = (usize::from(contact.ids[0] != id), &contact.traction);
    let (other, sign, load) =
        (contact.ids[1 - side], [1.0, -1.0][side], points.iter().map(|point| point.force).sum::<f32>());
    let is_scenery = || model.planes.iter().any(|plane| plane.id == other) || model.surface(other).is_some();
    if load <= 0.0 || !(model.movers.index_of(other).is_some() || is_scenery()) {
        return;
    }
    let arm = points.iter().map(|point| point.arm * (point.force / load)).sum::<Vec3>();
    let (arm, normal) = ((arm + contact.offset * side as f32).as_dvec3(), contact.normal.as_dvec3() * sign);
    let unit = contact.force_unit();
    merge(forces, &at_arm(ForceKind::Normal, Some(other), center, arm, normal * f64::from(load) * unit, DVec3::ZERO));
    if contact.friction[0] > 0.0 {
        let kind = if traction.sliding != 0 { ForceKind::KineticFriction } else { ForceKind::StaticFriction };
        let (force, twist) = (traction.friction.as_dvec3() * sign, normal * f64::from(traction.twist));
        merge(forces, &at_arm(kind, Some(other), center, arm, force * unit, twist * unit));
    }
    let rolling = contacts.rolling.get(slot);
    if rolling.arm > 0.0 {
        let couple = rolling.couple.as_dvec3() * (sign * unit);
        merge(forces, &at_arm(ForceKind::RollingResistance, Some(other), center, arm, DVec3::ZERO, couple));
    }
}

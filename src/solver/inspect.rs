//! Works out the forces on a mover when they are asked for, so that stepping does not pay for them.

use std::collections::{BTreeMap, BTreeSet};

use glam::{DVec3, Vec3};

use super::Solver;
use super::collision::{Collision, Contacts, Near};
use super::exact::{Exact, Island};
use super::joint_rows;
use super::report::{ForceEntry, ForceKind, FreeBody, Tier};
use super::topology::{Role, Topology};
use crate::dynamics::{Drag, Link, Model};
use crate::forces::{drag, gravitation, push, spring};
use crate::sort::sort;

/// What has been worked out since the model last changed.
#[derive(Default)]
pub struct Inspector {
    /// The model's topology and colliders as they are now, unless the solver's own will do.
    topology: Option<Topology>,
    collision: Option<Collision>,
    /// The contact and joint forces of each mover whose island has been solved.
    solved: BTreeMap<u32, Vec<ForceEntry>>,
    /// Each loaded contact of the crowd tier under the id of each of its sides, in order.
    contacts: Option<Vec<(u64, u32)>>,
}

/// Gravity, gravitation, drag, springs and applied forces.
fn smooth_forces(model: &Model, topology: &Topology, mover: usize) -> Vec<ForceEntry> {
    let (movers, at) = (&model.movers, model.movers.kinematics(mover as u32));
    let central = |kind, force| ForceEntry { kind, force, torque: DVec3::ZERO, point: at.position, source: None };
    let mut forces = Vec::new();
    if model.settings.gravity != DVec3::ZERO {
        forces.push(central(ForceKind::Gravity, model.settings.gravity * movers.mass[mover]));
    }
    if let Some(law) = &model.settings.gravitation {
        forces.push(central(ForceKind::Gravitation, gravitation::force_on(law, movers, mover)));
    }
    if let air @ Drag { linear, quadratic } = movers.drag[mover]
        && air != Drag::default()
    {
        forces
            .push(central(ForceKind::Drag, at.velocity * -drag::resistance(linear, quadratic, at.velocity.length()).0));
    }
    let torque = movers.rigid[mover].as_ref().map_or(DVec3::ZERO, |rigid| rigid.torque);
    if movers.force[mover] != DVec3::ZERO || torque != DVec3::ZERO {
        forces.push(ForceEntry { torque, ..central(ForceKind::Applied, movers.force[mover]) });
    }
    for link in topology.attachments.of(mover) {
        match *link {
            Link::Push(index) => {
                let applied = &model.pushes[index as usize];
                let (force, torque) = push::force_and_torque(applied, &at);
                forces.push(ForceEntry {
                    kind: ForceKind::Applied,
                    force,
                    torque,
                    point: applied.on.point(&at),
                    source: Some(applied.id),
                });
            }
            Link::Spring(index) => {
                let whole = model.springs[index as usize];
                let (side, ends) = (
                    usize::from(whole.ends[0].mover != mover as u32),
                    whole.ends.map(|end| movers.kinematics(end.mover)),
                );
                let elastic = (ForceKind::Spring, crate::dynamics::Spring { damping: 0.0, ..whole });
                let damper = (ForceKind::Damper, crate::dynamics::Spring { stiffness: 0.0, ..whole });
                for (kind, part) in [elastic, damper].into_iter().take(1 + usize::from(whole.damping > 0.0)) {
                    let (force, arm) =
                        (spring::force_on_a(&part, &ends).0 * [1.0, -1.0][side], whole.ends[side].arm(&at));
                    forces.push(ForceEntry {
                        kind,
                        force,
                        torque: arm.cross(force),
                        point: at.position + arm,
                        source: Some(whole.id),
                    });
                }
            }
            Link::Joint(_) => {}
        }
    }
    forces
}

/// Adds a force to the entry of its kind and source, whose point becomes the mean weighted by size.
fn merge(entries: &mut Vec<ForceEntry>, new: ForceEntry) {
    let Some(entry) = entries.iter_mut().find(|entry| (entry.kind, entry.source) == (new.kind, new.source)) else {
        return entries.push(new);
    };
    let weights = (entry.force.length(), new.force.length());
    if weights.1 > 0.0 {
        entry.point += (new.point - entry.point) * (weights.1 / (weights.0 + weights.1));
    }
    entry.force += new.force;
    entry.torque += new.torque;
}

fn sum(forces: &[ForceEntry]) -> (DVec3, DVec3) {
    forces
        .iter()
        .fold(Default::default(), |(force, torque): (DVec3, DVec3), entry| (force + entry.force, torque + entry.torque))
}

impl Solver {
    /// The forces on a mover in the present state. In the crowd tier, contacts and joints report what they last applied.
    pub fn free_body(&self, model: &Model, mover: usize) -> FreeBody {
        let inspector = &mut *self.inspector.borrow_mut();
        if !self.current && inspector.topology.is_none() {
            inspector.topology.insert(Topology::default()).rebuild(model);
        }
        let topology = inspector.topology.as_ref().unwrap_or(&self.topology);
        let mut forces = smooth_forces(model, topology, mover);
        if model.movers.fixed[mover] {
            return FreeBody { forces, ..FreeBody::default() };
        }
        if self.status.get(mover).is_some_and(|status| status.is_in(Tier::Crowd)) {
            forces.extend(self.crowd_forces(model, topology, &mut inspector.contacts, mover));
        } else {
            if !inspector.solved.contains_key(&(mover as u32)) {
                let collision = inspector.collision.get_or_insert_with(|| Collision::at_rest(model, topology));
                self.solve_statics(model, topology, collision, mover as u32, &mut inspector.solved);
            }
            forces.extend(inspector.solved.get(&(mover as u32)).into_iter().flatten());
        }
        let (force, torque) = sum(&forces);
        let angular_acceleration = model.movers.rigid[mover].as_ref().map_or(DVec3::ZERO, |rigid| {
            let gyroscopic = model.movers.kinematics(mover as u32).angular_velocity.cross(rigid.spin.angular_momentum);
            rigid.inertia.angular_velocity(rigid.spin.orientation, torque - gyroscopic)
        });
        FreeBody { forces, acceleration: force / model.movers.mass[mover], angular_acceleration }
    }

    /// Solves for the contact and joint forces of all that touches `mover` or is jointed to it.
    fn solve_statics(
        &self,
        model: &Model,
        topology: &Topology,
        collision: &Collision,
        mover: u32,
        solved: &mut BTreeMap<u32, Vec<ForceEntry>>,
    ) {
        let (mut reached, mut waiting) = (BTreeSet::from([mover]), vec![mover]);
        let (mut near, mut found) = (Vec::<Near>::new(), Vec::new());
        while let Some(member) = waiting.pop() {
            let first = near.len();
            collision.parts(member).for_each(|part| collision.near_to(model, topology, part, &mut found, &mut near));
            topology.joints_of(&[member], &mut found);
            let jointed = found.iter().flat_map(|&joint| model.joints[joint as usize].ends.map(|end| end.mover));
            for other in near[first..].iter().flat_map(|near| collision.movers(near)).chain(jointed) {
                if topology.roles.get(other as usize).is_some_and(|role| *role != Role::Fixed) && reached.insert(other)
                {
                    waiting.push(other);
                }
            }
        }
        let touches_a_plane = |plane: &crate::dynamics::Plane| {
            let position = model.movers.position[mover as usize];
            plane.height_of(position) <= 1e-6 * (1.0 + position.abs().max_element())
        };
        if reached.len() == 1
            && near.is_empty()
            && !topology.has_joints(&[mover])
            && !model.planes.iter().any(touches_a_plane)
        {
            return;
        }
        let mut listed = BTreeSet::new();
        near.retain(|near| listed.insert(near.key()));
        let (members, mut exact) = (reached.into_iter().collect::<Vec<_>>(), Exact::default());
        exact.load(Island { model, topology, collision, joint_forces: &[], members: &members, near: &near }, &|_| true);
        for node in 0..members.len() {
            let member = exact.loads.members[node];
            let (force, torque) = sum(&smooth_forces(model, topology, member as usize));
            exact.loads.set_steady(node, force / model.movers.mass[member as usize], torque);
            solved.insert(member, Vec::new());
        }
        let h = model.settings.timestep / f64::from(model.settings.substeps);
        exact.constraint_forces(h, &mut |member, entry| merge(solved.entry(member).or_default(), entry));
    }

    fn crowd_forces(
        &self,
        model: &Model,
        topology: &Topology,
        index: &mut Option<Vec<(u64, u32)>>,
        mover: usize,
    ) -> Vec<ForceEntry> {
        let contacts = &self.collision.contacts;
        let index = index.get_or_insert_with(|| {
            let mut sides = Vec::new();
            for (rank, slot) in (0..).zip(self.collision.held()) {
                sides.extend(contacts[slot].ids.map(|id| (u64::from(id) << 32 | rank, slot)));
            }
            sort(&mut sides);
            sides
        });
        let (id, at, mut forces) = (model.movers.id[mover], model.movers.kinematics(mover as u32), Vec::new());
        let first = index.partition_point(|entry| entry.0 >> 32 < u64::from(id));
        for &(_, slot) in index[first..].iter().take_while(|entry| entry.0 >> 32 == u64::from(id)) {
            contact_forces(model, contacts, slot, id, at.position, &mut forces);
        }
        for link in topology.attachments.of(mover) {
            let Link::Joint(index) = *link else { continue };
            let joint = &model.joints[index as usize];
            let Ok(known) = self.joint_forces.binary_search_by_key(&joint.id, |forces| forces.id) else { continue };
            let (side, [a, b]) = (
                usize::from(joint.ends[0].mover != mover as u32),
                joint.ends.map(|end| model.movers.kinematics(end.mover)),
            );
            for (row, size) in joint_rows::all_rows(joint, &a, &b).iter().zip(self.joint_forces[known].along) {
                let jacobian = row.unwrap_or_default().jacobian;
                let (force, torque) = (jacobian.linear * size * [1.0, -1.0][side], jacobian.angular[side] * size);
                merge(
                    &mut forces,
                    ForceEntry {
                        kind: ForceKind::Joint,
                        force,
                        torque,
                        point: joint.ends[side].point(&at),
                        source: Some(joint.id),
                    },
                );
            }
        }
        forces
    }
}

/// Adds what a contact of the crowd tier last applied to the side with this id, whose centre of mass is `center`.
fn contact_forces(model: &Model, contacts: &Contacts, slot: u32, id: u32, center: DVec3, forces: &mut Vec<ForceEntry>) {
    let (contact, points) = (&contacts[slot], contacts.points(&contacts[slot]));
    let (side, grip) = (usize::from(contact.ids[0] != id), &contact.grip);
    let (other, sign, load) =
        (contact.ids[1 - side], [1.0, -1.0][side], points.iter().map(|point| point.force).sum::<f32>());
    if load <= 0.0 || !(model.movers.index_of(other).is_some() || model.planes.iter().any(|plane| plane.id == other)) {
        return;
    }
    let arm = points.iter().map(|point| point.arm * (point.force / load)).sum::<Vec3>();
    let (arm, normal) = ((arm + contact.offset * side as f32).as_dvec3(), contact.normal.as_dvec3() * sign);
    let entry = |kind, force: DVec3, twist| ForceEntry {
        kind,
        force,
        torque: arm.cross(force) + twist,
        point: center + arm,
        source: Some(other),
    };
    merge(forces, entry(ForceKind::Normal, normal * f64::from(load), DVec3::ZERO));
    if contact.friction[0] > 0.0 {
        let kind = if grip.sliding != 0 { ForceKind::KineticFriction } else { ForceKind::StaticFriction };
        merge(forces, entry(kind, grip.friction.as_dvec3() * sign, normal * f64::from(grip.twist)));
    }
}

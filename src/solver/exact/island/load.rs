//! Copies an island out of the model.

use glam::DVec3;

use super::constraint::{Drive, IslandJoint};
use super::pair::{ContactPair, Force, Side};
use super::{Island, Members};
use crate::collision::broad_phase::HALF_SPACE;
use crate::collision::{Collision, NearPair};
use crate::extremes::Extremes;
use crate::geometry::Convex;
use crate::integrate::Method;
use crate::laws::{self, Features, System};
use crate::model::{End, Model, NONE};
use crate::solver::exact::problem::Meter;
use crate::solver::outcome::JointForces;
use crate::solver::precision::Precision;
use crate::topology::Topology;

/// The fast paths for joints take their forces from the island's loads, so they handle every law.
const KERNELS_HANDLE: Features = laws::ALL
    .union(Features::BODY)
    .union(Features::JOINTED)
    .union(Features::BONDED)
    .union(Features::LARGE_GROUP)
    .union(Features::DRIVEN)
    .union(Features::LIVE_MASS);

/// An island and the world around it.
#[derive(Clone, Copy)]
pub struct Input<'a> {
    pub model: &'a Model,
    pub topology: &'a Topology,
    pub collision: &'a Collision,
    /// What each of the model's joints last carried.
    pub joint_forces: &'a [JointForces],
    /// In order.
    pub members: &'a [u32],
    pub near: &'a [NearPair],
}

impl Island {
    /// Takes an island, for substeps of `h` seconds and within a `budget` of work, and surveys it.
    pub fn load(&mut self, input: Input, guide: &dyn Fn(u32) -> Option<(DVec3, DVec3)>, h: f64, budget: u64) {
        let (Input { model, topology, .. }, members) = (input, &mut self.members);
        members.loads.rebuild(model, topology, input.members, guide);
        members.loads.read(model, &mut members.state);
        members.driven.clear();
        (members.method, members.began, members.elapsed) = (*Method::of(model.settings.integrator), model.time, 0.0);
        (self.h, self.jitter, self.meter, self.is_wedged) = (h, 0.0, Meter::new(budget), false);
        self.heaviest = self.members.loads.mass.iter().copied().fold(0.0, f64::larger);
        self.uses_kernels =
            input.members.iter().all(|&mover| KERNELS_HANDLE.contains(topology.features[mover as usize]));
        self.load_pairs(input);
        self.resists_rolling = self.pairs.iter().any(|pair| pair.surface.rolling_resistance > 0.0);
        self.load_joints(input);
        self.is_live = self.members.loads.is_live()
            || !self.members.driven.is_empty()
            || self.joints.iter().any(|joint| joint.is_live || joint.live_friction.is_some())
            || self.pairs.iter().any(|pair| pair.live_friction.is_some());
        let pace = if self.is_live { self.look_ahead(topology.system(model)) } else { Default::default() };
        self.precision = self.find_precision(model, pace);
        self.survey(topology.system(model));
        for pair in self.pairs.iter_mut().filter(|pair| self.is_live && pair.contact == NONE) {
            pair.reported_sliding = pair.slid;
        }
    }

    fn load_pairs(&mut self, Input { model, collision, members, near, .. }: Input) {
        self.pairs.clear();
        for near in near.iter().filter(|near| !collision.is_spare(near.b)) {
            let mut sides = [near.a, near.b].map(|side| {
                let (convex, pose) = collision.solid(side);
                match collision
                    .colliders
                    .get(side as usize)
                    .map(|collider| (self.members.node_of(model, collider.mover), collider))
                {
                    Some((node, collider)) if node != self.members.world() => Side {
                        node,
                        convex: convex.clone(),
                        local: collider.local.as_deref().copied(),
                        spin_radius: collider.spin_radius,
                    },
                    None if collision.is_driven_plane(side) => {
                        let node = self.members.node_of_fixed(model, model.planes[(side - HALF_SPACE) as usize].id);
                        Side { node, convex: Convex::HalfSpace, local: None, spin_radius: 0.0 }
                    }
                    _ => Side {
                        node: self.members.world(),
                        convex: convex.clone(),
                        local: Some(*pose),
                        spin_radius: 0.0,
                    },
                }
            });
            if let [part, Side { convex: Convex::Mesh(mesh), .. }] = &mut sides {
                part.convex = mesh.acting(collision.solid(near.b).1, &part.convex).into_owned();
            }
            let (ids, surface) = collision.surface(model, near.a, near.b);
            let mut pair = ContactPair::new(sides, ids, surface);
            pair.on_sheet = collision.sheet(near.b).map(|sheet| self.add_sheet(sheet, collision.lane(near.a, near.b)));
            pair.live_friction = model.live.is_between(ids).then(Default::default);
            if near.contact != NONE {
                let contact = &collision.contacts[near.contact];
                let (traction, points) = (&contact.traction, collision.contacts.points(contact));
                let total: f32 = points.iter().map(|point| point.force).sum();
                for point in points.iter().filter(|point| point.force > 0.0) {
                    let friction = (traction.friction * (point.force / total)).as_dvec3() * contact.force_unit();
                    pair.held
                        .push((point.id, Force { normal: f64::from(point.force) * contact.force_unit(), friction }));
                }
                pair.couple = collision.contacts.rolling.get(near.contact).couple.as_dvec3() * contact.force_unit();
                (pair.contact, pair.hint, pair.reported_sliding) = (near.contact, contact.hint, traction.sliding != 0);
            }
            self.pairs.push(pair);
        }
        // A point with no collider can meet any plane.
        if let &[mover] = members
            && collision.parts(mover).is_empty()
        {
            let own = (model.movers.id[mover as usize], model.movers.material[mover as usize]);
            let planes = model.planes.iter().zip(HALF_SPACE..);
            for (plane, side) in planes.filter(|(plane, _)| model.collide([own.0, plane.id])) {
                let point = Side { node: 0, convex: Convex::Sphere { radius: 0.0 }, local: None, spin_radius: 0.0 };
                let ground = Side {
                    node: 1,
                    convex: Convex::HalfSpace,
                    local: Some(*collision.solid(side).1),
                    spin_radius: 0.0,
                };
                let surface = model.materials.between(own, (plane.id, plane.material));
                self.pairs.push(ContactPair::new([point, ground], [own.0, plane.id], surface));
            }
        }
    }

    /// An end on anything that stands still becomes an end on the world.
    fn load_joints(&mut self, Input { model, topology, joint_forces, members, .. }: Input) {
        topology.joints_of(members, &mut self.joint_indices);
        self.joints.clear();
        for &index in &self.joint_indices {
            let mut joint = model.joints[index as usize].clone();
            let ids =
                joint.ends.iter().map(|end| model.movers.id.get(end.mover as usize).copied().unwrap_or(0)).collect();
            let (rows, bead) = (joint.rows_with(0.0, |_| Default::default()), model.wire_surface(&joint));
            let live_friction = bead.filter(|&(ids, _)| model.live.is_between(ids)).map(|_| Default::default());
            let friction = bead.map(|(_, surface)| [surface.static_friction, surface.kinetic_friction]);
            let friction = friction.filter(|both| both[0] > 0.0 || live_friction.is_some());
            for (side, end) in joint.ends.iter_mut().enumerate() {
                let (node, at) = (self.members.node_of(model, end.mover), model.movers.kinematics(end.mover));
                let is_world = node == self.members.world();
                *end = End::new(node as u32, if is_world { end.point(&at) } else { end.anchor });
                if is_world {
                    joint.frames[side] = at.orientation * joint.frames[side];
                }
            }
            let unloaded = || JointForces { id: joint.id, along: smallvec::smallvec![0.0; rows.len()], slides: false };
            let forces = joint_forces.get(index as usize).cloned().unwrap_or_else(unloaded);
            debug_assert_eq!((forces.id, forces.along.len()), (joint.id, rows.len()));
            let stops = (0..rows.len()).filter(|&slot| rows[slot].kind.is_one_way()).collect();
            let (is_live, drive) = (model.live.moves(&joint), Drive::default());
            self.joints.push(IslandJoint {
                index,
                ids,
                joint,
                tracked_at: model.time,
                friction,
                live_friction,
                forces,
                stops,
                drive,
                is_live,
                speeds: None,
            });
        }
    }

    /// The size that a point takes from what is live or driven, now and a step ahead, and the extent of what is driven.
    fn look_ahead(&mut self, system @ System { model, .. }: System) -> (f64, f64) {
        let (Members { loads, state, rates, driven, .. }, timestep) = (&mut self.members, model.settings.timestep);
        let (mut size, mut extent) = (0f64, 0f64);
        let mut see = |velocity, acceleration| {
            size = size.larger(
                Some(Precision::size_of_point(velocity, acceleration, timestep))
                    .filter(|size| size.is_finite())
                    .unwrap_or(0.0),
            );
        };
        if loads.is_live() {
            loads.evaluate(system, model.time, state, rates);
            rates.acceleration.iter().for_each(|&acceleration| see(DVec3::ZERO, acceleration));
            loads.look_ahead(system, model.time, state, rates);
            rates.acceleration.iter().for_each(|&acceleration| see(DVec3::ZERO, acceleration));
        }
        for &id in &*driven {
            let [now, later] =
                [0.0, timestep].map(|ahead| model.live.harmlessly(|| model.given_at(id, model.time + ahead)));
            see(now.at.velocity, now.acceleration);
            see(DVec3::ZERO, later.acceleration);
            let radius = model.movers.index_of(id).map_or(0.0, |mover| model.movers.radius[mover]);
            extent = extent.larger(now.at.position.abs().max_element() + radius);
        }
        (size, extent)
    }

    fn find_precision(&self, model: &Model, (mut point_size, mut extent): (f64, f64)) -> Precision {
        let mut size = f64::INFINITY;
        for (node, &mover) in self.members.loads.members.iter().enumerate() {
            let radius = model.movers.radius[mover as usize];
            size = if radius > 0.0 { size.smaller(radius) } else { size };
            let (velocity, acceleration) =
                (self.members.state.velocity[node], self.members.loads.steady_acceleration[node]);
            point_size = point_size.larger(Precision::size_of_point(velocity, acceleration, model.settings.timestep));
            extent = extent.larger(self.members.state.position[node].abs().max_element() + radius);
        }
        for side in self.pairs.iter().flat_map(|pair| &pair.sides).filter(|side| side.node == self.members.world()) {
            let radius = if matches!(side.convex, Convex::HalfSpace) { 0.0 } else { side.convex.bounding_radius() };
            extent = extent.larger(side.local.unwrap_or_default().position.abs().max_element() + radius);
        }
        for (low, high) in self.pairs.iter().filter_map(|pair| Some(pair.on_sheet.as_ref()?.sheet.extent())) {
            extent = extent.larger(low.abs().max(high.abs()).max_element());
        }
        for joint in self.joints.iter().map(|joint| &joint.joint) {
            point_size = point_size.larger(joint.length);
            extent = joint.ends.iter().fold(extent, |extent, end| extent.larger(end.anchor.abs().max_element()));
        }
        Precision::new(
            if size.is_finite() { size } else { point_size }.smaller(self.largest_size_on_meshes()),
            extent,
            model.settings.timestep,
        )
    }
}

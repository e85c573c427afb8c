//! Particles and bodies: from their definitions to the model, and back.
//!
//! A scene states a body's origin and ω, while the model holds its centre of mass and L. Converting rounds, so the
//! stated values are kept, and are reported for as long as they still give the model's exactly.

use std::sync::Arc;

use glam::{DMat3, DVec3};

use super::{World, shapes};
use crate::geometry::Shape;
use crate::model::{Id, Inertia, Mover, Rigid, Spin, unit_quaternion};
use crate::scene::{BodyDef, ParticleDef, Range, Result, ShapeDef, Shown, refuse};

/// How far a stated mass may be from the one that the shape gives, as a share of it, and still mean the same.
/// It admits a mass that was copied to ten digits.
const SAME_MASS: f64 = 1e-9;

/// A body is compared with this many of the newest, to share their shape and inertia. More would save memory in
/// scenes that cycle through more shapes, and cost a comparison each for every body added.
const RECENT_BODIES: usize = 8;

/// What a scene says of a body that the model does not hold.
#[derive(Clone)]
pub(super) struct StatedBody {
    shape: Arc<ShapeDef>,
    density: Option<f64>,
    distribution: Option<Box<Distribution>>,
    /// Reported in place of the model's own, which rounding changes, for as long as they lead to the model's state.
    pub position: DVec3,
    pub angular_velocity: DVec3,
}

/// What a scene states of how a body's mass is spread, in place of what its shape gives.
#[derive(Clone, Copy, Default, PartialEq)]
struct Distribution {
    inertia: Option<DMat3>,
    moment_of_inertia: Option<f64>,
    local_center_of_mass: Option<DVec3>,
}

impl StatedBody {
    fn distribution(&self) -> Distribution {
        self.distribution.as_deref().copied().unwrap_or_default()
    }
}

fn mass_of(body: &BodyDef, shape: &Shape) -> Result<f64> {
    let (mass, from) = match (&body.shape, body.shape.mass(), body.density) {
        (ShapeDef::Points(_), _, Some(_)) => refuse!("density", "point masses have no volume; state each one's mass"),
        (ShapeDef::Points(_), Some(sum), None) => (sum, "point masses"),
        (_, Some(_), Some(_)) => refuse!("density", "its parts have masses of their own; state only those"),
        (_, Some(sum), None) => (sum, "parts"),
        (_, None, Some(_)) if shape.volume == 0.0 => refuse!("density", "a thin shape has no volume; state its mass"),
        (_, None, Some(density)) => (density * shape.volume, "density"),
        (_, None, None) => return Ok(body.mass.unwrap_or(1.0)),
    };
    if let Some(stated) = body.mass.filter(|stated| (stated - mass).abs() > SAME_MASS * mass) {
        refuse!("mass", "{} is not the {} that follows from its {from}; state only one", Shown(stated), Shown(mass));
    }
    Range::Positive.check(mass).map_err(|error| error.under("mass")).map(|()| mass)
}

impl World {
    /// A body's shape as its scene states it, about its own origin. `None` for anything else.
    pub fn shape(&self, id: Id) -> Option<&ShapeDef> {
        self.bodies.get(id).map(|body| &*body.shape)
    }

    /// A mover's centre of mass in its own frame. Zero for a particle and for the world.
    pub(super) fn center_of(&self, index: u32) -> DVec3 {
        self.rigid(index as usize).map_or(DVec3::ZERO, |rigid| rigid.shape.center_of_mass)
    }

    pub(super) fn rigid(&self, index: usize) -> Option<&Rigid> {
        self.model.movers.rigid.get(index)?.as_deref()
    }

    fn store_mover(&mut self, index: Option<usize>, mover: Mover) {
        let Some(index) = index else {
            self.index.note_edit(mover.id);
            let index = self.model.movers.push(mover);
            return self.fit_lock(index);
        };
        let movers = &self.model.movers;
        let (position, orientation) = (movers.position[index], movers.spin(index).orientation);
        let (previous, previous_spin) =
            (movers.previous_position[index], self.rigid(index).map(|rigid| rigid.previous));
        let movers = &mut self.model.movers;
        self.index.note_edit(mover.id);
        movers.replace(index, mover);
        if position != movers.position[index] {
            self.solver.collision.lanes.forget(movers.id[index]);
        }
        // Something that was not moved is still drawn between its last two steps.
        if !movers.fixed[index] && (position, orientation) == (movers.position[index], movers.spin(index).orientation) {
            movers.previous_position[index] = previous;
            if let (Some(rigid), Some(spin)) = (&mut movers.rigid[index], previous_spin) {
                rigid.previous.orientation = spin.orientation;
            }
        }
        self.fit_lock(index);
    }

    pub(super) fn put_particle(&mut self, id: Id, index: Option<usize>, particle: &ParticleDef) {
        let ParticleDef { position, velocity, mass, radius, force, drag, .. } = *particle;
        let fixed = particle.fixed || particle.motion.is_some();
        self.state_lock(id, &particle.lock);
        let material = self.model.materials.intern(&particle.material);
        self.store_mover(
            index,
            Mover { id, position, velocity, mass, fixed, radius, force, drag, material, rigid: None },
        );
    }

    pub(super) fn particle_at(&self, index: usize) -> ParticleDef {
        let movers = &self.model.movers;
        ParticleDef {
            id: Some(movers.id[index]),
            name: self.name(movers.id[index]).map(String::from),
            position: movers.position[index],
            velocity: movers.velocity[index],
            mass: movers.mass[index],
            radius: movers.radius[index],
            fixed: movers.fixed[index],
            lock: self.stated.locks.get(&movers.id[index]).cloned().unwrap_or_default(),
            force: movers.force[index],
            drag: movers.drag[index],
            material: *self.model.materials.get(movers.material[index]),
            ..ParticleDef::default()
        }
    }

    /// This body or a recent one, if it has this shape and this stated centre of mass.
    fn body_shaped(&self, id: Id, shape: &ShapeDef, center: Option<DVec3>) -> Option<(&StatedBody, &Rigid)> {
        let mut recent = self.bodies.rows().iter().rev().take(RECENT_BODIES).map(|(id, body)| (*id, body));
        let same =
            |(_, body): &(Id, &StatedBody)| *body.shape == *shape && body.distribution().local_center_of_mass == center;
        let (id, body) = self.bodies.get(id).map(|body| (id, body)).filter(same).or_else(|| recent.find(same))?;
        Some((body, self.rigid(self.model.movers.index_of(id)?)?))
    }

    pub(super) fn put_body(&mut self, id: Id, index: Option<usize>, body: &BodyDef) -> Result<()> {
        let BodyDef { density, position, velocity, angular_velocity, force, torque, drag, .. } = *body;
        let fixed = body.fixed || body.motion.is_some();
        let BodyDef { inertia, moment_of_inertia, local_center_of_mass, .. } = *body;
        let distribution = Distribution { inertia, moment_of_inertia, local_center_of_mass };
        if body.shape.is_terrain() && !fixed {
            refuse!(
                "fixed",
                "a mesh or a heightfield has no inside, so its body must be fixed or have a motion; for one that moves freely, use a hull or a compound of hulls"
            );
        }
        let like = self.body_shaped(id, &body.shape, local_center_of_mass);
        let (stated_shape, shape) = match like {
            Some((stated, rigid)) => (stated.shape.clone(), rigid.shape.clone()),
            None => {
                let shape = shapes::build(&body.shape).map_err(|error| error.under("shape"))?;
                let center = local_center_of_mass.unwrap_or(shape.center_of_mass);
                (Arc::new(body.shape.clone()), Arc::new(shape.centered_at(center)))
            }
        };
        let mass = mass_of(body, &shape)?;
        let stated_tensor = inertia.or(moment_of_inertia.map(|moment| DMat3::IDENTITY * moment));
        let tensor = stated_tensor.map_or(shape.unit_inertia * mass, |i| (i + i.transpose()) * 0.5);
        let inertia = match like {
            Some((_, rigid)) if rigid.inertia.tensor == tensor => rigid.inertia.clone(),
            _ => Arc::new(Inertia::new(tensor)),
        };
        if !(inertia.inverse.is_finite() && inertia.inverse_root.is_finite() && shape.center_of_mass.is_finite()) {
            refuse!(if body.inertia.is_some() { "inertia" } else { "shape" }, "too small or too large to compute with");
        }
        let (orientation, center) = (unit_quaternion(body.orientation), shape.center_of_mass);
        let mut center_of_mass = position + orientation * center;
        let mut spin = Spin { orientation, angular_momentum: inertia.angular_momentum(orientation, angular_velocity) };
        let old_center = index.map_or(center, |index| self.center_of(index as u32));
        if let Some((index, old)) = index.and_then(|index| Some((index, self.rigid(index)?))) {
            let unturned = old.spin.orientation == orientation;
            if unturned && old_center == center && self.origin_of(index) == position {
                center_of_mass = self.model.movers.position[index];
            }
            if unturned && old.inertia == inertia && self.angular_velocity_of(index) == angular_velocity {
                spin = old.spin;
            }
        }
        if let Some(index) = index.filter(|_| old_center != center) {
            self.move_anchors(index as u32, center);
        }
        self.state_lock(id, &body.lock);
        let material = self.model.materials.intern(&body.material);
        let rigid = Some(Rigid { shape, inertia, spin, previous: spin, torque, angular_drag: body.angular_drag });
        let mover =
            Mover { id, position: center_of_mass, velocity, mass, fixed, radius: 0.0, force, drag, material, rigid };
        self.store_mover(index, mover);
        let stated = StatedBody {
            shape: stated_shape,
            density,
            distribution: (distribution != Distribution::default()).then(|| Box::new(distribution)),
            position,
            angular_velocity,
        };
        self.bodies.set(id, Some(stated));
        Ok(())
    }

    /// A description gives the mass beside what it follows from. Whichever of them the caller changed is what counts,
    /// as it is between a tensor and a single moment.
    pub(super) fn settle_mass(&self, index: usize, new: &mut BodyDef, old: &BodyDef) {
        let mass = self.model.movers.mass[index];
        let derived = new.density.is_some() || new.shape.mass().is_some();
        if derived && new.mass == Some(mass) {
            new.mass = None;
        } else if !derived && new.mass.is_none() {
            new.mass = Some(mass);
        }
        if new.density == old.density && (new.mass.is_some() || new.shape.mass().is_some()) {
            new.density = None;
        }
        if new.inertia.is_some() && new.moment_of_inertia.is_some() {
            new.inertia.take_if(|own| Some(*own) == old.inertia);
            new.moment_of_inertia.take_if(|own| Some(*own) == old.moment_of_inertia);
        }
    }

    /// A mover's `position`: for a body, the origin of its shape.
    pub(crate) fn origin_of(&self, index: usize) -> DVec3 {
        let center_of_mass = self.model.movers.position[index];
        let Some(rigid) = self.rigid(index).filter(|rigid| rigid.shape.center_of_mass != DVec3::ZERO) else {
            return center_of_mass;
        };
        let arm = rigid.spin.orientation * rigid.shape.center_of_mass;
        let stated = self.bodies.get(self.model.movers.id[index]).map(|body| body.position);
        stated.filter(|&stated| stated + arm == center_of_mass).unwrap_or(center_of_mass - arm)
    }

    fn angular_velocity_of(&self, index: usize) -> DVec3 {
        let Some(Rigid { inertia, spin, .. }) = self.rigid(index) else { return DVec3::ZERO };
        let stated = self.bodies.get(self.model.movers.id[index]).map(|body| body.angular_velocity);
        stated
            .filter(|&stated| {
                !inertia.singular && inertia.angular_momentum(spin.orientation, stated) == spin.angular_momentum
            })
            .unwrap_or_else(|| inertia.angular_velocity(spin.orientation, spin.angular_momentum))
    }

    pub(super) fn body_at(&self, index: usize) -> BodyDef {
        let ParticleDef { id, name, velocity, mass, fixed, lock, force, drag, material, .. } = self.particle_at(index);
        let stated = id.and_then(|id| self.bodies.get(id));
        let shape = stated.map(|body| ShapeDef::clone(&body.shape)).unwrap_or_default();
        let density = stated.and_then(|body| body.density);
        let Distribution { inertia, moment_of_inertia, local_center_of_mass } =
            stated.map(StatedBody::distribution).unwrap_or_default();
        BodyDef {
            id,
            name,
            mass: (density.is_none() && shape.mass().is_none()).then_some(mass),
            shape,
            density,
            inertia,
            moment_of_inertia,
            local_center_of_mass,
            position: self.origin_of(index),
            orientation: self.model.movers.spin(index).orientation,
            velocity,
            angular_velocity: self.angular_velocity_of(index),
            fixed,
            lock,
            force,
            torque: self.rigid(index).map_or(DVec3::ZERO, |rigid| rigid.torque),
            angular_drag: self.rigid(index).map(|rigid| rigid.angular_drag).unwrap_or_default(),
            drag,
            material,
            ..BodyDef::default()
        }
    }
}

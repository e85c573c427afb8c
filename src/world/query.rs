//! Reading a world's present state.

use glam::{DMat3, DQuat, DVec3};

use super::World;
use super::lookup::Place;
use crate::constraints::Placement;
use crate::model::Plane;
use crate::scene::{Datum, Definition, Kind, PlaneDef, Range, Ref, Result};
use crate::solver::{Events, ForceEntry, FreeBody, Totals};

/// One thing as it is now.
#[derive(Clone, Debug, PartialEq)]
pub struct Description {
    /// Its scene fields, with their present values.
    pub definition: Definition,
    /// What follows from them.
    pub readings: Readings,
}

/// What can be measured of a thing and is not part of its definition.
#[derive(Clone, Debug, PartialEq)]
pub enum Readings {
    /// Anything else. A hinge's definition has its `angle`, and a slider's its `offset`.
    None,
    /// A particle.
    Particle {
        /// In m/s².
        acceleration: DVec3,
        /// Whether it is at rest and costing no time.
        sleeping: bool,
    },
    /// A body. Vectors and tensors are in world axes.
    Body {
        /// In kilograms, however it was stated.
        mass: f64,
        /// Of the centre of mass, in m/s².
        acceleration: DVec3,
        /// In rad/s².
        angular_acceleration: DVec3,
        /// In the world.
        center_of_mass: DVec3,
        /// R I₀ Rᵀ, in kg m².
        world_inertia: DMat3,
        /// About the centre of mass, in kg m²/s.
        angular_momentum: DVec3,
        /// Whether it is at rest and costing no time.
        sleeping: bool,
    },
    /// A spring, a rod or a rope.
    Link {
        /// Between its two ends, in metres.
        distance: f64,
    },
    /// A string.
    String {
        /// Along its way from the first stop to the last, in metres.
        distance: f64,
        /// In each stretch between two stops, in newtons.
        tensions: Vec<f64>,
    },
    /// A ball joint that has axes. Its definition has its `twist`.
    Ball {
        /// The angle between its axes, in radians.
        swing: f64,
    },
    /// A weld, and what it does to its `a`.
    Weld {
        /// In newtons.
        force: DVec3,
        /// About the weld's place, in newton metres.
        couple: DVec3,
    },
}

impl World {
    /// A thing's definition and readings. Working out an acceleration takes a solve, which the calls below avoid.
    pub fn get(&self, thing: impl Into<Ref>) -> Result<Description> {
        let place = self.locate("ref", &thing.into())?;
        Ok(Description { definition: self.definition_at(place), readings: self.readings_at(place) })
    }

    /// A thing's scene fields, with their present values.
    pub fn definition(&self, thing: impl Into<Ref>) -> Result<Definition> {
        Ok(self.definition_at(self.locate("ref", &thing.into())?))
    }

    /// A thing's definition, with no formulas.
    pub(super) fn plain_definition_at(&self, Place { id, kind, index }: Place) -> Definition {
        let mut definition = match kind {
            Kind::Plane => {
                let Plane { point, normal, material, .. } = self.model.planes[index];
                let (name, material) = (self.name(id).map(String::from), *self.model.materials.get(material));
                PlaneDef { id: Some(id), name, point, normal, material, ..PlaneDef::default() }.into()
            }
            Kind::Particle => self.particle_at(index).into(),
            Kind::Body => self.body_at(index).into(),
            Kind::Surface => self.surface_at(index).into(),
            Kind::Spring => self.spring_at(index).into(),
            Kind::Joint => self.joint_at(index).into(),
            Kind::Force => self.force_at(index).into(),
        };
        self.show_motion(id, &mut definition);
        self.show_filter(id, &mut definition);
        definition
    }

    fn readings_at(&self, Place { kind, index, .. }: Place) -> Readings {
        let model = &self.model;
        match kind {
            Kind::Particle | Kind::Body => {
                let FreeBody { acceleration, angular_acceleration, .. } =
                    self.observer.free_body(model, &self.solver, index);
                let sleeping = self.solver.is_asleep(index);
                self.rigid(index).map_or(Readings::Particle { acceleration, sleeping }, |rigid| Readings::Body {
                    mass: model.movers.mass[index],
                    acceleration,
                    angular_acceleration,
                    center_of_mass: model.movers.position[index],
                    world_inertia: rigid.inertia.in_world(rigid.spin.orientation),
                    angular_momentum: rigid.spin.angular_momentum,
                    sleeping,
                })
            }
            Kind::Spring => Readings::Link { distance: self.span(&model.springs[index].ends) },
            Kind::Joint => match &model.joints[index] {
                joint if joint.rules.placement == Placement::Anchors => {
                    Readings::Link { distance: self.span(&joint.ends) }
                }
                joint if joint.rules.placement == Placement::Stops => Readings::String {
                    distance: joint.way(0.0, |mover| model.movers.kinematics(mover)),
                    tensions: self.gauge().tensions(joint),
                },
                joint if joint.socket().is_some() => {
                    let [a, b] = joint.two_ends().map(|end| model.movers.kinematics(end.mover));
                    Readings::Ball { swing: joint.swing_and_twist(&a, &b)[0] }
                }
                joint if joint.rules.placement == Placement::Pose => {
                    let [force, couple] = self.gauge().load(joint.id).unwrap_or_default();
                    Readings::Weld { force, couple }
                }
                _ => Readings::None,
            },
            _ => Readings::None,
        }
    }

    /// Where a particle is, or the origin of a body's shape.
    pub fn position(&self, mover: impl Into<Ref>) -> Result<DVec3> {
        Ok(self.origin_of(self.locate_mover("ref", &mover.into())?))
    }

    /// The velocity of a particle, or of a body's centre of mass.
    pub fn velocity(&self, mover: impl Into<Ref>) -> Result<DVec3> {
        Ok(self.model.movers.velocity[self.locate_mover("ref", &mover.into())?])
    }

    /// v + ω × r: the velocity of the bit of a mover that is now at a world point.
    pub fn velocity_at(&self, mover: impl Into<Ref>, point: DVec3) -> Result<DVec3> {
        let at = self.model.movers.kinematics(self.locate_mover("ref", &mover.into())? as u32);
        point.check(Range::Any).map_err(|error| error.under("point"))?;
        Ok(at.velocity_at(point - at.position))
    }

    /// Each mover's `position` and `orientation`, by rising id, a `fraction` of the way through the last step.
    ///
    /// Pass 1 for the present state, or what [`Self::advance`] returned to draw smooth motion.
    pub fn poses(&self, fraction: f64) -> impl ExactSizeIterator<Item = (DVec3, DQuat)> {
        let movers = &self.model.movers;
        (0..movers.len()).map(move |index| {
            if fraction == 1.0 {
                return (self.origin_of(index), movers.spin(index).orientation);
            }
            let center_of_mass = movers.previous_position[index].lerp(movers.position[index], fraction);
            let Some(rigid) = self.rigid(index) else { return (center_of_mass, DQuat::IDENTITY) };
            let orientation = rigid.previous.orientation.lerp(rigid.spin.orientation, fraction);
            (center_of_mass - orientation * rigid.shape.center_of_mass, orientation)
        })
    }

    /// The free-body diagram of a particle or a body: one entry for each kind of force and each source.
    pub fn forces(&self, mover: impl Into<Ref>) -> Result<Vec<ForceEntry>> {
        Ok(self.observer.free_body(&self.model, &self.solver, self.locate_mover("ref", &mover.into())?).forces)
    }

    /// Energy and momentum, summed over the world.
    pub fn totals(&self) -> Totals {
        self.observer.totals(&self.model, &self.solver)
    }

    /// The events and the moments since the last call.
    pub fn take_events(&mut self) -> Events {
        self.solver.take_events()
    }
}

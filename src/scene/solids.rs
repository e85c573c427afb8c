//! The things that touch: planes, particles and bodies.

use glam::{DMat3, DQuat, DVec3};

use super::motion::check_still;
use super::{Datum, LockDef, MotionDef, Result, ShapeDef, record, refuse};
use crate::geometry::principal_axes;
use crate::model::{AngularDrag, Drag, Id, Material};

/// How far a typed inertia tensor may be from a possible one, as a share of its trace. It admits a flat
/// plate whose moments were rounded to four digits.
const TYPED_ROUNDING: f64 = 1e-3;

record! {
    /// Air resistance: F = −(linear + quadratic |v|) v.
    impl Drag {
        /// In kg/s.
        linear => "linear", NotNegative, Usual, "kg/s";
        /// In kg/m.
        quadratic => "quadratic", NotNegative, Usual, "kg/m";
    }
}

record! {
    /// Drag on rotation: τ = −(linear + quadratic |ω|) ω.
    impl AngularDrag {
        /// In N m s.
        linear => "linear", NotNegative, Usual, "N*m*s";
        /// In N m s².
        quadratic => "quadratic", NotNegative, Usual, "N*m*s^2";
    }
}

record! {
    /// An endless plane, which no force moves.
    pub struct PlaneDef with formulas where PlaneDef::check_motion {
        /// Unique in its world. One is given if none is stated.
        id: Option<Id> = None => "id", Id, Usual;
        /// Unique in its world.
        name: Option<String> = None => "name", Any, Usual;
        /// Any point on it.
        point: DVec3 = DVec3::ZERO => "point", Any, Usual, "m";
        /// Toward the free side. It is normalised.
        normal: DVec3 = DVec3::Z => "normal", Direction, Usual;
        /// Where its `motion` starts from, in m/s.
        velocity: DVec3 = DVec3::ZERO => "velocity", Any, Extra, "m/s";
        /// Where its `motion` starts from, about its `point`, in rad/s.
        angular_velocity: DVec3 = DVec3::ZERO => "angularVelocity", Any, Extra, "rad/s";
        /// Its side of a contact.
        material: Material = Material::default() => "material", Any, Rare;
        /// The collision groups that it is in, by name.
        groups: Vec<String> = Vec::new() => "groups", Groups, Extra;
        /// It passes through anything in one of these groups.
        ignores: Vec<String> = Vec::new() => "ignores", Groups, Extra;
        /// If stated, it passes through anything that is in none of these groups.
        collides_with: Option<Vec<String>> = None => "collidesWith", Groups, Usual;
        /// Whether the beginning and the end of each of its contacts are events.
        reports_contacts: bool = false => "reportsContacts", Any, Extra;
        /// Drives it, whatever pushes back.
        motion: Option<MotionDef> = None => "motion", Any, Usual;
    }
}

record! {
    /// A mass that never rotates.
    pub struct ParticleDef with formulas where ParticleDef::check_motion {
        /// Unique in its world. One is given if none is stated.
        id: Option<Id> = None => "id", Id, Usual;
        /// Unique in its world.
        name: Option<String> = None => "name", Any, Usual;
        /// In metres.
        position: DVec3 = DVec3::ZERO => "position", Any, Usual, "m";
        /// In m/s.
        velocity: DVec3 = DVec3::ZERO => "velocity", Any, Usual, "m/s";
        /// In kilograms.
        mass: f64 = 1.0 => "mass", Positive, Usual, "kg";
        /// In metres. Two particles collide only if both have a radius.
        radius: f64 = 0.0 => "radius", Extent, Usual, "m";
        /// A fixed particle never moves, and takes no velocity. A `motion` drives one.
        fixed: bool = false => "fixed", Any, Rare;
        /// The axes that it does not travel along.
        lock: LockDef = LockDef::default() => "lock", Any, Extra;
        /// A force, in newtons.
        force: DVec3 = DVec3::ZERO => "force", Any, Rare, "N";
        /// Its air resistance.
        drag: Drag = Drag::default() => "drag", Any, Rare;
        /// Its side of a contact.
        material: Material = Material::default() => "material", Any, Rare;
        /// The collision groups that it is in, by name.
        groups: Vec<String> = Vec::new() => "groups", Groups, Extra;
        /// It passes through anything in one of these groups.
        ignores: Vec<String> = Vec::new() => "ignores", Groups, Extra;
        /// If stated, it passes through anything that is in none of these groups.
        collides_with: Option<Vec<String>> = None => "collidesWith", Groups, Usual;
        /// Whether the beginning and the end of each of its contacts are events.
        reports_contacts: bool = false => "reportsContacts", Any, Extra;
        /// Drives it, whatever pushes back.
        motion: Option<MotionDef> = None => "motion", Any, Usual;
    }
}

record! {
    /// A rigid body.
    pub struct BodyDef with formulas where BodyDef::check_whole {
        /// Unique in its world. One is given if none is stated.
        id: Option<Id> = None => "id", Id, Usual;
        /// Unique in its world.
        name: Option<String> = None => "name", Any, Usual;
        /// Its shape, about its own origin.
        shape: ShapeDef = ShapeDef::default() => "shape", Any, Required;
        /// In kilograms. With neither a mass nor a density it is 1.
        mass: Option<f64> = None => "mass", Positive, Usual, "kg";
        /// In kg/m³, in place of a mass.
        density: Option<f64> = None => "density", Positive, Usual, "kg/m^3";
        /// In place of the computed tensor: about the centre of mass, in the shape's axes, in kg m².
        inertia: Option<DMat3> = None => "inertia", Any, Usual, "kg*m^2";
        /// In place of a tensor: the moment about any axis through the centre of mass, in kg m².
        moment_of_inertia: Option<f64> = None => "momentOfInertia", Positive, Usual, "kg*m^2";
        /// In place of the computed centre of mass: from the shape's origin, in its axes, in metres.
        local_center_of_mass: Option<DVec3> = None => "localCenterOfMass", Coordinate, Usual, "m";
        /// Where the shape's origin is, in metres.
        position: DVec3 = DVec3::ZERO => "position", Any, Usual, "m";
        /// Takes the shape's axes to the world's. It is normalised.
        orientation: DQuat = DQuat::IDENTITY => "orientation", Direction, Usual, "1";
        /// Of the centre of mass, in m/s.
        velocity: DVec3 = DVec3::ZERO => "velocity", Any, Usual, "m/s";
        /// In world axes, in rad/s.
        angular_velocity: DVec3 = DVec3::ZERO => "angularVelocity", Any, Usual, "rad/s";
        /// A fixed body never moves, and takes no velocity. A `motion` drives one.
        fixed: bool = false => "fixed", Any, Rare;
        /// The axes that it does not travel along or turn about.
        lock: LockDef = LockDef::default() => "lock", Any, Extra;
        /// A force at the centre of mass, in world axes, in newtons.
        force: DVec3 = DVec3::ZERO => "force", Any, Rare, "N";
        /// A torque, in world axes, in newton metres.
        torque: DVec3 = DVec3::ZERO => "torque", Any, Rare, "N*m";
        /// Its air resistance, at the centre of mass.
        drag: Drag = Drag::default() => "drag", Any, Rare;
        /// Its drag on rotation.
        angular_drag: AngularDrag = AngularDrag::default() => "angularDrag", Any, Rare;
        /// Everything passes through a sensor, which reports what enters and leaves it.
        sensor: bool = false => "sensor", Any, Extra;
        /// Its side of a contact.
        material: Material = Material::default() => "material", Any, Rare;
        /// The collision groups that it is in, by name.
        groups: Vec<String> = Vec::new() => "groups", Groups, Extra;
        /// It passes through anything in one of these groups.
        ignores: Vec<String> = Vec::new() => "ignores", Groups, Extra;
        /// If stated, it passes through anything that is in none of these groups.
        collides_with: Option<Vec<String>> = None => "collidesWith", Groups, Usual;
        /// Whether the beginning and the end of each of its contacts are events.
        reports_contacts: bool = false => "reportsContacts", Any, Extra;
        /// Drives it, whatever pushes back.
        motion: Option<MotionDef> = None => "motion", Any, Usual;
    }
}

impl PlaneDef {
    fn check_motion(&self) -> Result<()> {
        for (key, rate) in [("velocity", self.velocity), ("angularVelocity", self.angular_velocity)] {
            if rate != DVec3::ZERO && self.motion.is_none() {
                refuse!(key, "a plane moves only if it has a motion; put this under motion");
            }
        }
        if self.motion.as_ref().is_some_and(|motion| motion.target.is_some()) {
            refuse!("motion.target", "only a particle or a body can head for a target");
        }
        Ok(())
    }
}

impl ParticleDef {
    fn check_motion(&self) -> Result<()> {
        if self.motion.as_ref().is_some_and(MotionDef::turns) {
            refuse!("motion", "a particle never rotates; expected its position, velocity or acceleration");
        }
        check_still(self.stands_still(), "velocity", self.velocity)
    }
}

impl BodyDef {
    fn check_whole(&self) -> Result<()> {
        check_still(self.stands_still(), "velocity", self.velocity)?;
        check_still(self.stands_still(), "angularVelocity", self.angular_velocity)?;
        self.check_inertia()
    }

    /// A real tensor is symmetric, and no principal moment exceeds the sum of the other two (so none is negative):
    /// I₁ + I₂ − I₃ = ∫ (y² + z²) + (x² + z²) − (x² + y²) dm = 2 ∫ z² dm ≥ 0. That is, 2 I₃ ≤ trace.
    fn check_inertia(&self) -> Result<()> {
        let Some(tensor) = self.inertia else { return Ok(()) };
        if self.moment_of_inertia.is_some() {
            refuse!("momentOfInertia", "this body has an inertia too; state only one");
        }
        let trace = tensor.x_axis.x + tensor.y_axis.y + tensor.z_axis.z;
        let slack = TYPED_ROUNDING * trace.abs();
        if !tensor.abs_diff_eq(tensor.transpose(), slack) {
            refuse!("inertia", "{} is not symmetric", tensor.write().brief());
        }
        let (moments, _) = principal_axes((tensor + tensor.transpose()) * 0.5);
        if moments.min_element() < -slack || 2.0 * moments.max_element() > trace + slack {
            refuse!(
                "inertia",
                "no body has the principal moments {}; each must be from zero to the sum of the other two",
                moments.write()
            );
        }
        Ok(())
    }
}

impl ParticleDef {
    pub(super) fn stands_still(&self) -> bool {
        self.fixed && self.motion.is_none()
    }
}

impl BodyDef {
    pub(super) fn stands_still(&self) -> bool {
        self.fixed && self.motion.is_none()
    }
}

//! A body's shape, as a scene states it.

use glam::{DQuat, DVec3};

#[cfg(test)]
use super::Form;
use super::record::read_word;
use super::{Datum, Formulas, Heightfield, Mesh, Numbers, Range, Record, Result, Shown, Value, limits, record, refuse};

record! {
    /// A solid ball.
    pub struct Sphere {
        /// In metres.
        radius: f64 = 0.0 => "radius", Size, Required, "m";
    }
}

record! {
    /// A solid box.
    pub struct Cuboid {
        /// The full lengths of its edges, in metres.
        size: DVec3 = DVec3::ZERO => "size", Size, Required, "m";
    }
}

record! {
    /// A solid cylinder with round caps, along its own z axis.
    pub struct Capsule {
        /// In metres.
        radius: f64 = 0.0 => "radius", Size, Required, "m";
        /// Between the centres of the caps, in metres.
        length: f64 = 0.0 => "length", Extent, Required, "m";
    }
}

record! {
    /// A solid cylinder, along its own z axis.
    pub struct Cylinder {
        /// In metres.
        radius: f64 = 0.0 => "radius", Size, Required, "m";
        /// In metres.
        length: f64 = 0.0 => "length", Size, Required, "m";
    }
}

record! {
    /// A solid cone. The middle of its base is its origin, and its tip is on its own z axis.
    pub struct Cone {
        /// Of its base, in metres.
        radius: f64 = 0.0 => "radius", Size, Required, "m";
        /// In metres.
        height: f64 = 0.0 => "height", Size, Required, "m";
    }
}

record! {
    /// A thin rod along its own z axis, with I = m L² / 12 about its middle.
    pub struct Rod {
        /// In metres.
        length: f64 = 0.0 => "length", Size, Required, "m";
    }
}

record! {
    /// A thin hoop or tube about its own z axis, with I = m R².
    pub struct Hoop {
        /// In metres.
        radius: f64 = 0.0 => "radius", Size, Required, "m";
        /// Along its axis, in metres. With none, it collides as a band a tenth of its radius wide.
        length: f64 = 0.0 => "length", Extent, Usual, "m";
    }
}

record! {
    /// A cylinder with a hole along its own z axis.
    pub struct Ring where Ring::check_wall {
        /// Of its outside, in metres.
        radius: f64 = 0.0 => "radius", Size, Required, "m";
        /// Of its hole, in metres.
        inner_radius: f64 = 0.0 => "innerRadius", Extent, Required, "m";
        /// Along its axis, in metres. With none, it collides as if that were a tenth of its radius.
        length: f64 = 0.0 => "length", Extent, Usual, "m";
    }
}

record! {
    /// A hollow ball. A thin one has I = ⅔ m R².
    pub struct Shell where Shell::check_wall {
        /// Of its outside, in metres.
        radius: f64 = 0.0 => "radius", Size, Required, "m";
        /// Of its hollow, in metres. With none, it is thin.
        inner_radius: Option<f64> = None => "innerRadius", Extent, Usual, "m";
    }
}

fn check_wall(radius: f64, inner_radius: f64) -> Result<()> {
    if inner_radius > radius {
        refuse!("innerRadius", "{} is above the radius; expected at most {}", Shown(inner_radius), Shown(radius));
    }
    Ok(())
}

impl Ring {
    fn check_wall(&self) -> Result<()> {
        check_wall(self.radius, self.inner_radius)
    }
}

impl Shell {
    fn check_wall(&self) -> Result<()> {
        check_wall(self.radius, self.inner_radius.unwrap_or(0.0))
    }
}

record! {
    /// The smallest convex solid that holds some points.
    pub struct Hull {
        /// At least four, not all in one plane.
        points: Vec<DVec3> = Vec::new() => "points", Coordinate, Required, "m";
    }
}

record! {
    /// One shape within a compound.
    pub struct Part {
        /// Any shape. Point masses need the other parts to have masses too.
        shape: ShapeDef = ShapeDef::default() => "shape", Any, Required;
        /// In kilograms. If one part has a mass, all must, and the body's is their sum.
        mass: Option<f64> = None => "mass", NotNegative, Usual, "kg";
        /// Where its origin is in the compound.
        position: DVec3 = DVec3::ZERO => "position", Coordinate, Usual, "m";
        /// How it is turned in the compound.
        orientation: DQuat = DQuat::IDENTITY => "orientation", Direction, Usual, "1";
    }
}

record! {
    /// Solids fixed together, of one density unless each has a mass.
    pub struct Compound {
        /// At least one.
        parts: Vec<Part> = Vec::new() => "parts", Any, Required;
    }
}

record! {
    /// A mass with no moment of inertia of its own.
    pub struct PointMass {
        /// From the shape's origin.
        position: DVec3 = DVec3::ZERO => "position", Coordinate, Usual, "m";
        /// In kilograms.
        mass: f64 = 1.0 => "mass", Positive, Usual, "kg";
        /// For collisions only, in metres.
        radius: f64 = 0.0 => "radius", Extent, Usual, "m";
    }
}

record! {
    /// Point masses on a weightless frame. The body's mass is their sum.
    pub struct Points {
        /// At least one.
        points: Vec<PointMass> = Vec::new() => "points", Any, Required;
    }
}

/// A body's shape, about its own origin.
#[derive(Clone, Debug, PartialEq)]
#[allow(missing_docs)]
pub enum ShapeDef {
    Sphere(Sphere),
    Box(Cuboid),
    Capsule(Capsule),
    Cylinder(Cylinder),
    Hull(Hull),
    Compound(Compound),
    Points(Points),
    Cone(Cone),
    Rod(Rod),
    Hoop(Hoop),
    Ring(Ring),
    Shell(Shell),
    Mesh(Mesh),
    Heightfield(Heightfield),
}

/// A sphere with no radius, which a world refuses: a body must state its shape.
impl Default for ShapeDef {
    fn default() -> Self {
        Self::sphere(0.0)
    }
}

/// Evaluates `$use` with `$record` bound to whichever record a shape holds.
macro_rules! with_record {
    ($shape:expr, $record:ident => $use:expr) => {
        with_record!($shape, $record => $use; Sphere, Box, Capsule, Cylinder, Hull, Compound, Points, Cone, Rod, Hoop, Ring, Shell, Mesh, Heightfield)
    };
    ($shape:expr, $record:ident => $use:expr; $($variant:ident),+) => {
        match $shape { $(ShapeDef::$variant($record) => $use),+ }
    };
}

impl ShapeDef {
    /// The word for each of [`Self::blanks`].
    pub(super) const TYPES: [&str; 14] = [
        "sphere",
        "box",
        "capsule",
        "cylinder",
        "hull",
        "compound",
        "points",
        "cone",
        "rod",
        "hoop",
        "ring",
        "shell",
        "mesh",
        "heightfield",
    ];

    /// One shape of each type, with no field read yet.
    pub(super) fn blanks() -> [Self; 14] {
        [
            Self::Sphere(Sphere::default()),
            Self::Box(Cuboid::default()),
            Self::Capsule(Capsule::default()),
            Self::Cylinder(Cylinder::default()),
            Self::Hull(Hull::default()),
            Self::Compound(Compound::default()),
            Self::Points(Points::default()),
            Self::Cone(Cone::default()),
            Self::Rod(Rod::default()),
            Self::Hoop(Hoop::default()),
            Self::Ring(Ring::default()),
            Self::Shell(Shell::default()),
            Self::Mesh(Mesh::default()),
            Self::Heightfield(Heightfield::default()),
        ]
    }

    /// A solid ball.
    pub fn sphere(radius: f64) -> Self {
        Self::Sphere(Sphere { radius })
    }

    /// A solid box with these full edge lengths.
    pub fn cuboid(x: f64, y: f64, z: f64) -> Self {
        Self::Box(Cuboid { size: DVec3::new(x, y, z) })
    }

    /// A capsule with `length` between the centres of its caps.
    pub fn capsule(radius: f64, length: f64) -> Self {
        Self::Capsule(Capsule { radius, length })
    }

    /// A solid cylinder.
    pub fn cylinder(radius: f64, length: f64) -> Self {
        Self::Cylinder(Cylinder { radius, length })
    }

    /// The sum of the masses that it states, if it is point masses or a compound whose parts have masses.
    pub fn mass(&self) -> Option<f64> {
        match self {
            Self::Points(Points { points }) => Some(points.iter().map(|point| point.mass).sum()),
            Self::Compound(Compound { parts }) => {
                let (mut sum, mut is_weighed) = (0.0, false);
                for part in parts {
                    let mass = part.mass.or_else(|| part.shape.mass());
                    is_weighed |= part.mass.is_some() || (mass.is_some() && matches!(part.shape, Self::Compound(_)));
                    sum += mass.unwrap_or(0.0);
                }
                is_weighed.then_some(sum)
            }
            _ => None,
        }
    }

    /// Whether it is a mesh or a heightfield.
    pub fn is_terrain(&self) -> bool {
        matches!(self, Self::Mesh(_) | Self::Heightfield(_))
    }

    fn record(&self) -> &dyn Record {
        with_record!(self, record => record)
    }

    #[cfg(test)]
    pub(super) fn datum(&self) -> &dyn Datum {
        with_record!(self, record => record)
    }

    /// Its points and parts, counted through at most `depth` levels of compounds.
    fn pieces(&self, depth: usize) -> Option<usize> {
        match self {
            Self::Hull(Hull { points }) => Some(points.len()),
            Self::Points(Points { points }) => Some(points.len()),
            Self::Compound(Compound { parts }) => {
                let depth = depth.checked_sub(1)?;
                parts.iter().map(|part| part.shape.pieces(depth)).sum()
            }
            _ => Some(1),
        }
    }
}

impl Datum for ShapeDef {
    fn read(&mut self, value: &Value, found: &mut Formulas) -> Result<()> {
        let Some(word) = value.get("type") else {
            refuse!("", "{} is not an object with a \"type\", one of {}", value.brief(), Self::TYPES.join(", "));
        };
        let index = read_word(word, &Self::TYPES).map_err(|error| error.under("type"))?;
        std::mem::swap(self, &mut Self::blanks()[index]);
        <dyn Record>::fill(with_record!(self, record => record), value, &["type"], found)
    }

    fn numbers(&mut self, path: &str) -> Option<Numbers<'_>> {
        with_record!(self, record => Datum::numbers(record, path))
    }

    fn write(&self) -> Value {
        let same_type = |blank: &Self| std::mem::discriminant(blank) == std::mem::discriminant(self);
        let word = Self::TYPES[Self::blanks().iter().position(same_type).unwrap_or(0)];
        let mut value = self.record().to_value(true);
        if let Value::Object(members) = &mut value {
            members.insert(0, ("type".into(), word.into()));
        }
        value
    }

    fn check(&self, _: Range) -> Result<()> {
        match self.pieces(limits::COMPOUND_DEPTH) {
            None => refuse!("", "compounds are nested more than {} deep", limits::COMPOUND_DEPTH),
            Some(0) => {
                refuse!(self.record().fields()[0].key, "the list holds nothing solid; expected at least one entry")
            }
            Some(count) if count > limits::SHAPE_PIECES => {
                refuse!("", "{count} points and parts are more than the limit of {}", limits::SHAPE_PIECES)
            }
            Some(_) => self.record().check_fields(),
        }
    }

    #[cfg(test)]
    fn form(&self) -> Form {
        Form::Shape
    }
}

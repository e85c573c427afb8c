//! What a query asks: a ray, a swept shape or a place, and which things it is to see.

use glam::{DQuat, DVec3};

use super::{Ref, ShapeDef, record};
use crate::model::Id;

record! {
    /// A ray.
    pub struct RaycastDef {
        /// Where it starts.
        origin: DVec3 = DVec3::ZERO => "origin", Any, Required, "m";
        /// Of any length but zero.
        direction: DVec3 = DVec3::ZERO => "direction", Direction, Required;
        /// How far it goes, in metres. It may be infinite.
        max_distance: f64 = f64::INFINITY => "maxDistance", NotNegative, Usual, "m";
        /// Whether a ray that starts inside something hits it at once. Otherwise it hits where it comes out.
        solid: bool = true => "solid", Any, Usual;
    }
}

record! {
    /// A shape that moves in a straight line without turning.
    pub struct ShapecastDef {
        /// As a body's.
        shape: ShapeDef = ShapeDef::default() => "shape", Any, Required;
        /// Where the shape's origin starts.
        position: DVec3 = DVec3::ZERO => "position", Any, Required, "m";
        /// As a body's.
        orientation: DQuat = DQuat::IDENTITY => "orientation", Direction, Usual;
        /// Of any length but zero.
        direction: DVec3 = DVec3::ZERO => "direction", Direction, Required;
        /// How far it goes, in metres. It may be infinite.
        max_distance: f64 = f64::INFINITY => "maxDistance", NotNegative, Usual, "m";
    }
}

record! {
    /// A point, or else a shape at a position.
    pub struct OverlapDef {
        /// In the world.
        point: Option<DVec3> = None => "point", Any, Usual, "m";
        /// As a body's.
        shape: Option<ShapeDef> = None => "shape", Any, Usual;
        /// Where the shape's origin is.
        position: Option<DVec3> = None => "position", Any, Usual, "m";
        /// As a body's.
        orientation: DQuat = DQuat::IDENTITY => "orientation", Direction, Usual;
    }
}

impl RaycastDef {
    /// An endless ray.
    pub fn new(origin: DVec3, direction: DVec3) -> Self {
        Self { origin, direction, ..Self::default() }
    }
}

impl OverlapDef {
    /// Asks what a point is in.
    pub fn point(point: DVec3) -> Self {
        Self { point: Some(point), ..Self::default() }
    }

    /// Asks what a shape overlaps.
    pub fn shape(shape: ShapeDef, position: DVec3, orientation: DQuat) -> Self {
        Self { point: None, shape: Some(shape), position: Some(position), orientation }
    }
}

/// Which things a query sees. The default sees all but sensors.
#[derive(Clone, Copy, Default)]
pub struct QueryFilter<'a> {
    /// It does not see these.
    pub exclude: &'a [Ref],
    /// If stated, it sees only what is in one of these collision groups.
    pub groups: Option<&'a [String]>,
    /// Whether it sees sensors too.
    pub sensors: bool,
    /// If stated, it sees only the ids that pass. This is asked only of things that would be found.
    pub test: Option<&'a dyn Fn(Id) -> bool>,
}

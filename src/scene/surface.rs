//! A fixed, smooth surface, as a scene states it.

use glam::{DQuat, DVec3};

use super::{CurveDef, Result, record, refuse, words};
use crate::geometry::Sweep;
use crate::model::{Id, Material};

words!(Sweep { Extrude => "extrude", Revolve => "revolve" });

record! {
    /// A fixed, smooth surface, such as a ramp, a loop or a bowl. It holds things from its free side only.
    pub struct SurfaceDef with formulas where SurfaceDef::check_width {
        /// Unique in its world. One is given if none is stated.
        id: Option<Id> = None => "id", Id, Usual;
        /// Unique in its world.
        name: Option<String> = None => "name", Any, Usual;
        /// In its own x–z plane. The free side is to the left of its direction, seen with x to the right and z up.
        curve: CurveDef = CurveDef::default() => "curve", Any, Required;
        /// Whether the curve is moved along y or turned about z.
        sweep: Sweep = Sweep::Extrude => "sweep", Any, Required;
        /// Of an extruded one, about its own y = 0, in metres. With none it is endless.
        width: Option<f64> = None => "width", Size, Usual, "m";
        /// Where its own origin is, in metres.
        position: DVec3 = DVec3::ZERO => "position", Any, Usual, "m";
        /// Takes its own axes to the world's. It is normalised.
        orientation: DQuat = DQuat::IDENTITY => "orientation", Direction, Usual, "1";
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
    }
}

impl SurfaceDef {
    fn check_width(&self) -> Result<()> {
        if self.sweep == Sweep::Revolve && self.width.is_some() {
            refuse!("width", "a revolved surface goes all the way round, and has no width");
        }
        Ok(())
    }
}

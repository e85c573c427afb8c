//! The scene format: what can be stated, how it is read and written, and what is refused.
//!
//! A definition is a plain struct with defaults. Its fields are those of the JSON format, in snake case.

mod curve;
mod datum;
mod definition;
mod error;
mod field;
mod foreign;
mod formulas;
mod joints;
pub mod limits;
mod links;
mod lock;
mod motion;
mod number;
mod packed;
mod path;
mod problem;
mod queries;
mod range;
mod record;
mod reference;
#[cfg(test)]
mod schema;
mod settings;
mod settling;
mod shape;
mod solids;
mod source;
mod spelling;
mod surface;
mod table;
mod terrain;
mod text;
mod value;
mod version;

pub use curve::CurveDef;
#[cfg(target_arch = "wasm32")]
pub(crate) use datum::refuse_formulas;
pub(crate) use datum::{Datum, Numbers, read};
pub use definition::{Definition, Kind};
pub(crate) use error::refuse;
pub use error::{Error, Result};
#[cfg(test)]
pub(crate) use field::Form;
pub(crate) use field::{Field, Presence};
pub use formulas::Formulas;
pub use joints::{JointDef, MotorDef, StopDef, TorsionSpringDef};
pub use links::{ForceDef, SpringDef};
pub use lock::{Axis, LockDef};
pub use motion::{MotionDef, RatesDef, TargetDef};
pub(crate) use number::Shown;
pub use packed::Packed;
pub(crate) use path::{beyond, joined};
pub use problem::{ActionDef, MeasureDef, MomentDef, ProgressDef, SolveDef};
pub use queries::{OverlapDef, QueryFilter, RaycastDef, ShapecastDef};
pub(crate) use range::Range;
pub(crate) use record::{Record, record, words};
pub use reference::Ref;
pub use settings::{GravitationDef, MaterialPair, SettingsDef};
pub use shape::{
    Capsule, Compound, Cone, Cuboid, Cylinder, Hoop, Hull, Part, PointMass, Points, Ring, Rod, ShapeDef, Shell, Sphere,
};
pub use solids::{BodyDef, ParticleDef, PlaneDef};
pub use source::Scene;
pub(crate) use source::{Source, read_settings, write_settings, write_text};
pub(crate) use spelling::{nearest, suggest};
pub use surface::SurfaceDef;
pub use table::{Formula, Table};
pub use terrain::{Heightfield, Mesh};
pub(crate) use text::{SceneText, check_size, decode};
pub use value::{Key, Value};
use version::version_of;

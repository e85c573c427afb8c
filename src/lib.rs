//! A 3D physics engine whose numbers match the textbook.
//!
//! Units are SI, angles are in radians, and z is up. Nothing acts unless the scene states it, except gravity.
//!
//! ```
//! use kinelab::{DVec3, ParticleDef, World};
//!
//! let mut world = World::from_json(r#"{ "planes": [{ "material": { "restitution": 0.8 } }] }"#)?;
//! let ball = world.add(ParticleDef {
//!     position: DVec3::new(0.0, 0.0, 2.0),
//!     velocity: DVec3::new(3.0, 0.0, 4.0),
//!     ..Default::default()
//! })?;
//! world.step_by(0.5)?;
//!
//! // z = z₀ + v₀ t − ½ g t²
//! assert!((world.position(ball)?.z - (2.0 + 4.0 * 0.5 - 4.9 * 0.25)).abs() < 1e-12);
//! # Ok::<(), kinelab::Error>(())
//! ```
//!
//! # Map
//!
//! Each module uses only those below it.
//!
//! | module | holds |
//! |---|---|
//! | `wasm` | the JavaScript binding; built only for the browser |
//! | `draw` | the rasteriser |
//! | `unknowns` | [`solve`] and [`Search`]: the parameters for which a run comes out as asked |
//! | [`world`] | [`World`]: add, change, step, query, snapshot |
//! | [`ballistics`] | the projectile formulas |
//! | [`scene`] | the format: definitions, reading and writing, limits, errors |
//! | `observe` | forces, totals and warnings, worked out on demand |
//! | [`solver`] | a step: islands, tiers, impacts and sleep |
//! | `collision` | which pairs may touch |
//! | `topology` | each mover's features, and which movers are advanced together |
//! | `laws`, `integrate` | one file for each law, and one for each method |
//! | [`model`] | what a world is made of, and its state |
//! | [`constraints`] | one file for each kind of joint |
//! | `formula` | the language of formulas: units, checks, evaluation and TeX |
//! | `kinematics` | poses, velocities and rotations |
//! | [`geometry`] | shapes, mass properties and contact points |

pub mod ballistics;
mod bytes;
mod collision;
pub mod constraints;
mod digest;
#[cfg_attr(not(target_arch = "wasm32"), allow(dead_code, reason = "only the binding draws"))]
mod draw;
mod extremes;
mod formula;
pub mod geometry;
mod integrate;
mod kinematics;
mod lanes;
mod laws;
pub mod model;
mod observe;
pub mod scene;
pub mod solver;
mod storage;
mod topology;
mod unknowns;
#[cfg(target_arch = "wasm32")]
mod wasm;
pub mod world;

pub use geometry::Sweep;
pub use glam::{DMat3, DQuat, DVec3};
pub use model::{Acts, AngularDrag, DampingMode, Drag, Frame, Id, Integrator, JointKind, Material};
pub use scene::{
    ActionDef, Axis, BodyDef, CurveDef, Definition, Error, ForceDef, Formulas, JointDef, Kind, LockDef, MeasureDef,
    MomentDef, MotionDef, MotorDef, OverlapDef, ParticleDef, PlaneDef, QueryFilter, RatesDef, RaycastDef, Ref, Result,
    Scene, SettingsDef, ShapeDef, ShapecastDef, SolveDef, SpringDef, StopDef, SurfaceDef, TargetDef, TorsionSpringDef,
};
pub use unknowns::{Search, Seek, Solution, solve, solve_all};
pub use world::{Evaluation, Hit, Measured, Notation, World, names_in, vocabulary, write_name};

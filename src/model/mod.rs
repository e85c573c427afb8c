//! What a world is made of, and its state. Nothing here takes a step.
//!
//! Every list is sorted by id. So an id is found by bisection, and a world rebuilt from its scene visits everything
//! in the same order and repeats the same arithmetic.

mod attachments;
mod contents;
mod filters;
mod inertia;
mod link;
pub(crate) mod live;
mod locks;
mod material;
mod movers;
mod settings;
mod state;

pub(crate) use attachments::Attachments;
pub use contents::{Model, Plane, SweptSurface};
pub use filters::{CollisionFilter, CollisionFilters, GroupNames};
pub use inertia::Inertia;
pub use link::{Acts, AppliedForce, DampingMode, Frame, Spring};
pub use material::{Material, MaterialPairs, Materials, Surface};
pub use movers::{AngularDrag, Drag, Mover, Movers, Rigid, Spin};
pub use settings::{Gravitation, Integrator, Settings};
pub(crate) use state::{Group, Rates, State};

pub use crate::constraints::{Joint, JointKind, Motor};
pub use crate::kinematics::*;

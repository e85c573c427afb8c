//! Shapes, their mass properties, and how they touch. Nothing here knows of a world.
//!
//! [`collide`] turns two [`Convex`] solids into a [`Manifold`] of contact points, and [`Manifold::feature`] turns
//! one of those into a [`Feature`] that can be followed as the solids move.

mod argmax;
mod cast;
mod cone;
mod convex;
mod curve;
mod error;
mod feature;
mod hull;
mod inertia;
mod manifold;
mod mesh;
mod outline;
mod pairs;
mod polytope;
mod pose;
mod primitive;
mod rolling;
mod shape;
mod sheet;
pub(crate) mod skeleton;
mod thin;
mod triangulate;

pub(crate) use cast::{BoxTree, Ray, Slide, Strike};
pub(crate) use cone::Cone;
pub use convex::Convex;
pub use curve::{Curve, CurveError, CurveFault, CurvePoint};
pub use error::ShapeError;
pub use feature::Feature;
pub use hull::{Face, Hull};
pub use inertia::principal_axes;
pub use manifold::{AxisHint, ContactPoint, Manifold, Query};
pub(crate) use mesh::MeshBreach;
pub use mesh::{Mesh, MeshHit, MeshMeeting, MeshPoint, MeshQuery, Triangle};
pub(crate) use outline::{Outline, nearest_on};
pub use pairs::collide;
pub(crate) use pairs::{faces_at, footprint};
pub use pose::Pose;
pub use primitive::Touch;
pub use shape::{Part, Shape, SphericalLayer};
pub(crate) use sheet::{Glide, Meeting, SheetFeature, SheetPoint, SheetQuery};
pub use sheet::{Sheet, SheetError, Sweep};
pub(crate) use skeleton::Passage;

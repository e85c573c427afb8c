//! The smooth forces, one law to a file, and [`Loads`], which sums them over a group of movers.

mod barnes_hut;
pub mod drag;
pub mod gravitation;
mod loads;
mod node;
pub mod push;
pub mod spring;

pub use loads::Loads;

//! A 3D physics engine whose numbers match the textbook.

pub mod dynamics;
pub mod geometry;
pub mod solver;

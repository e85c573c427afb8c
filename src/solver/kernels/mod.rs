//! Fast paths for the commonest motions of particles.
//!
//! Each names the features that it `HANDLES`, and is given only movers that have no others. Each takes its physics from
//! `laws`, and gives way to the general solver when it meets more than it can do.

pub mod balls;
mod bounce;
pub mod cloth;
pub mod dragged;
pub mod field;
pub mod flight;
pub mod gliding;
pub mod locked;
pub mod lone;

//! The midpoint method: take half an Euler step, and use the slope found there for the whole step.
//!
//! It multiplies an oscillator's energy by 1 + (ω h)⁴ / 4 at every step.

use super::{Method, Stage};

pub const METHOD: Method =
    Method { stages: &[Stage::slope(0.0, 0.5), Stage::slope(1.0, 0.0)], order: 2, fall: 0.5, stable_up_to: 0.5 };

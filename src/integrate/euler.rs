//! Explicit Euler: x' = x + v h and v' = v + a h.
//!
//! It multiplies an oscillator's energy by 1 + (ω h)² at every step, however short.

use super::{Method, Stage};

pub const METHOD: Method = Method { stages: &[Stage::slope(1.0, 0.0)], order: 1, fall: 0.0, stable_up_to: 0.25 };

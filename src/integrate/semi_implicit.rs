//! Semi-implicit Euler: v' = v + a h, then x' = x + v' h.
//!
//! Only first order, but symplectic: an oscillator's energy wobbles and does not drift.

use super::{Method, Stage};

pub const METHOD: Method =
    Method { stages: &[Stage { kick: 1.0, ..Stage::slope(1.0, 0.0) }], order: 1, fall: 1.0, stable_up_to: 2.0 };

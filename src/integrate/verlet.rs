//! Velocity Verlet: x' = x + (v + ½ a h) h, then v' = v + ½ (a + a') h.
//!
//! The end acceleration a' is found at x' with the predicted velocity v + a h, so damping stays second order.

use super::{Method, Stage};

pub const METHOD: Method = Method {
    stages: &[
        Stage { kick: 0.5, gyroscopic: true, drift: 1.0, weight: 0.5, reach: 1.0 },
        Stage { kick: 0.0, gyroscopic: false, drift: 0.0, weight: 0.5, reach: 0.0 },
    ],
    order: 2,
    fall: 0.5,
    stable_up_to: 2.0,
};

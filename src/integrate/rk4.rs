//! Classical Runge–Kutta: slopes at the start, twice at the middle and at the end, weighted 1 : 2 : 2 : 1.

use super::{Method, Stage};

pub const METHOD: Method = Method {
    stages: &[
        Stage::slope(1.0 / 6.0, 0.5),
        Stage::slope(1.0 / 3.0, 0.5),
        Stage::slope(1.0 / 3.0, 1.0),
        Stage::slope(1.0 / 6.0, 0.0),
    ],
    order: 4,
    fall: 0.5,
    stable_up_to: 2.0 * std::f64::consts::SQRT_2,
};

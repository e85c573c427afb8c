//! What drives a hinge or a slider, and how one that seeks a position chooses its speed.
//!
//! A servo is an ordinary motor whose speed is set once in a step of h seconds, as a digital controller does. Say that it is e
//! short of its target and closing at v, and can brake at b. It takes the highest speed s from which it can still stop in time.
//! The step covers s h, and (v − s)² / 2b more if it has to slow down first. Stopping then covers s² / 2b. So
//!
//! ```text
//! e = s h + ((v − s)₊² + s²) / 2b
//! ```
//!
//! Far off, that is the braking curve s = √(2 b e). Close by, it is s = e / h, which leaves no error after the step.

use crate::extremes::Extremes;

/// A servo counts on this share of the braking that it has now. The rest allows for its load growing on the way.
const BRAKING_SHARE: f64 = 0.5;

/// One that cannot tell how well it brakes, as when it rests on a stop, sets off at this share of its full speed.
const FEELING_SHARE: f64 = 1.0 / 16.0;

/// It cannot tell if a step's braking is below this share of that speed.
const BLOCKED: f64 = 1e-6;

/// Drives a hinge or a slider.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Motor {
    /// The rate that it aims for, in rad/s or m/s. A servo's is its own choice, and is relative to its target.
    pub speed: f64,
    /// The most torque or force that it can give, in N m or N. May be infinite.
    pub max_effort: f64,
    /// Present if it seeks a position.
    pub servo: Option<Servo>,
}

/// The position that a motor seeks.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Servo {
    /// In radians or metres.
    pub target: f64,
    /// In rad/s or m/s. May be infinite.
    pub max_speed: f64,
}

impl Servo {
    /// A rate, cut to its top speed.
    pub fn within_speed(&self, rate: f64) -> f64 {
        rate.larger(-self.max_speed).smaller(self.max_speed)
    }

    /// The speed for a step of `h` toward a target that is `error` > 0 ahead, given how fast that is `closing` and the
    /// deceleration that all of its effort would give.
    pub fn approach(&self, error: f64, closing: f64, braking: f64, h: f64) -> f64 {
        let (b, feeling) = (BRAKING_SHARE * braking, FEELING_SHARE * (error / h).smaller(self.max_speed));
        if b.is_nan() || b * h <= BLOCKED * feeling {
            return feeling;
        }
        let speeding_up = 2.0 * error / (h + (h * h + 2.0 * error / b).sqrt());
        if speeding_up >= closing || b.is_infinite() {
            // It gains speed no faster than it could lose it. A lift that dropped away from its load would misjudge it.
            return speeding_up.smaller(closing.larger(0.0) + braking * h);
        }
        // The larger root of s² + p s + q = 0, in the form that loses no digits.
        let (p, q) = (b * h - closing, 0.5 * closing * closing - b * error);
        let root = (p * p - 4.0 * q).larger(0.0).sqrt();
        if p > 0.0 { -2.0 * q / (p + root) } else { 0.5 * (root - p) }.larger(0.0).smaller(speeding_up)
    }
}

//! Moves that choose their own length.
//!
//! Each move comes with an estimate of its error, and is taken again, shorter, if that is over the tolerance. Most are
//! explicit. Where those are kept short by a fast decay that has already died away, implicit ones take over.

mod equation;
mod explicit;
mod pacer;
mod prince_dormand;
mod radau;
pub mod tsitouras;

use equation::{Equation, Scratch};
pub use equation::{JUMP_SHARE, ROUNDING};
use explicit::Explicit;
pub use pacer::{Pacer, Scheme};
use radau::Radau;

use super::stepper::{Evaluate, Motion};
use crate::model::{Group, State};

/// Whether RK4 is within the tolerance over `h` seconds, for a motion whose fastest rate is `rate`, in 1/s.
///
/// On e^(λ t) a step of RK4 leaves out (λ h)⁵ / 120, which is (λ h)⁴ / 120 of the change that it makes.
pub fn rk4_suffices(rate: f64, h: f64, tolerance: f64) -> bool {
    rate * h <= longest_rk4_phase(tolerance)
}

/// The largest λ h for which [`rk4_suffices`].
pub fn longest_rk4_phase(tolerance: f64) -> f64 {
    (120.0 * tolerance).sqrt().sqrt()
}

/// A move to be tried.
#[derive(Clone, Copy)]
pub struct Attempt {
    /// Its length, in seconds.
    pub h: f64,
    pub scheme: Scheme,
    pub tolerance: f64,
}

/// Scratch space for [`Adaptive::predict`].
#[derive(Default)]
pub struct Adaptive {
    scratch: Scratch,
    explicit: Explicit,
    implicit: Radau,
    /// How often the last move evaluated the forces, counting its linear algebra as the evaluations that it equals.
    pub evaluations: u64,
}

impl Adaptive {
    /// Finds the motion of a group that is in the state `start`. Returns its error over the error that is allowed.
    pub fn predict<G: Group>(
        &mut self,
        Attempt { h, scheme, tolerance }: Attempt,
        group: &mut G,
        start: &State,
        motion: &mut Motion,
        evaluate: &mut Evaluate<G>,
    ) -> f64 {
        let mut equation = Equation::new(group, start, evaluate, &mut self.scratch);
        let (change, error) = match scheme {
            Scheme::Explicit => self.explicit.solve(&tsitouras::PAIR, &mut equation, h),
            Scheme::HighOrder => self.explicit.solve(&prince_dormand::PAIR, &mut equation, h),
            Scheme::Implicit => self.implicit.solve(&mut equation, h),
        };
        self.evaluations = equation.evaluations;
        equation.write_motion(change, h, motion);
        equation.weigh(change, error, h, tolerance)
    }
}

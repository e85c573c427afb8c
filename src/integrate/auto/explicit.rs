//! One move of an explicit Runge–Kutta pair: two results from the same stages, whose difference estimates the error.

use glam::DVec3;

use super::equation::{Equation, combine};
use crate::model::Group;

/// A pair's coefficients.
pub struct Pair {
    /// For each stage after the first: how far into the move it lies, and the weights of the earlier slopes in its state.
    /// The last stage is at the result.
    pub tableau: &'static [(f64, &'static [f64])],
    /// The weights of the slopes in the result, and in its error. Those that are left out are zero.
    pub result: &'static [f64],
    pub error: &'static [f64],
}

#[derive(Default)]
pub struct Explicit {
    slopes: Vec<Vec<DVec3>>,
    change: Vec<DVec3>,
    error: Vec<DVec3>,
}

impl Explicit {
    /// The change over `h` seconds, and an estimate of its error.
    pub fn solve<G: Group>(&mut self, pair: &Pair, equation: &mut Equation<G>, h: f64) -> (&[DVec3], &[DVec3]) {
        self.slopes.resize_with(self.slopes.len().max(pair.tableau.len() + 1), Vec::new);
        self.change.clear();
        self.change.resize(equation.len(), DVec3::ZERO);
        equation.slope(0.0, pair.result[0], &self.change, &mut self.slopes[0]);
        for (stage, (share, weights)) in (1..).zip(pair.tableau) {
            combine(&mut self.change, h, weights, &self.slopes[..stage]);
            let weight = pair.result.get(stage).copied().unwrap_or(0.0);
            equation.slope(share * h, weight, &self.change, &mut self.slopes[stage]);
        }
        combine(&mut self.error, h, pair.error, &self.slopes[..pair.error.len()]);
        (&self.change, &self.error)
    }
}

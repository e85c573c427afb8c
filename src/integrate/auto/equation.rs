//! A group's equations of motion as one system y′ = f(t, y), and the measure of an error in y.
//!
//! y holds changes since the start of the move: each node's Δx, each node's Δv, each body's rotation vector θ and each
//! body's ΔL. So it is small, and is not rounded as the coordinates are.

use std::array::from_fn;

use bytemuck::{cast_slice, cast_slice_mut};
use glam::DVec3;
use wide::f64x2;

use crate::extremes::Extremes;
use crate::integrate::stepper::{Evaluate, Motion, turn_rate};
use crate::lanes::Lane;
use crate::model::{Group, Rates, Spin, State, rotation_by};

/// An error below this many units in the last place of a coordinate is its rounding, which no shorter move can mend.
pub const ROUNDING: f64 = 8.0 * f64::EPSILON;

/// An error in velocity may always be this share of the tolerance times the speed. That lets a very short move cross
/// a jump in force, where the error is a fixed share of the change however short the move.
pub const JUMP_SHARE: f64 = 1e-4;

/// And this share of the tolerance times the spread of the group's velocities. A faint, fast vibration on top of a large,
/// slow motion has a large acceleration, and would otherwise be followed to the full tolerance of its own small size.
const SPREAD_SHARE: f64 = 0.05;

/// An error may be this many times what the solves for joints leave over. Where joints hold a centre of mass still, that
/// is all the acceleration there is, and it is as large a share of a short move as of a long one.
const NOISE_MARGIN: f64 = 4.0;

#[derive(Default)]
pub struct Scratch {
    trial: State,
    rates: Rates,
}

pub struct Equation<'a, 'b, G> {
    group: &'a mut G,
    start: &'a State,
    evaluate: &'a mut Evaluate<'b, G>,
    scratch: &'a mut Scratch,
    nodes: usize,
    bodies: usize,
    /// The weighted mean power of drag and dampers, and the largest acceleration, over the stages that count.
    dissipation: f64,
    acceleration: f64,
    /// The largest [`Rates::noise`] of any stage.
    noise: f64,
    pub evaluations: u64,
}

/// The size of the largest component of any of these.
fn largest(vectors: &[DVec3]) -> f64 {
    let (pairs, odd) = cast_slice::<_, f64>(vectors).as_chunks();
    let pairs = pairs.iter().copied().chain(odd.iter().map(|&last| [last; 2])).map(f64x2::from_array);
    let (most, sum) =
        pairs.fold((f64x2::ZERO, f64x2::ZERO), |(most, sum), two| (most.at_least(two.abs()), sum + two.abs()));
    // The larger of two may pass over what is not a number, and the sum does not.
    if sum.reduce_add().is_nan() { f64::INFINITY } else { most.as_array()[0].larger(most.as_array()[1]) }
}

impl<'a, 'b, G: Group> Equation<'a, 'b, G> {
    pub fn new(
        group: &'a mut G,
        start: &'a State,
        evaluate: &'a mut Evaluate<'b, G>,
        scratch: &'a mut Scratch,
    ) -> Self {
        scratch.trial.copy_from(start);
        let (nodes, bodies, acceleration) =
            (group.size(), group.inertias().len(), largest(group.steady_accelerations()));
        Self {
            group,
            start,
            evaluate,
            scratch,
            nodes,
            bodies,
            dissipation: 0.0,
            acceleration,
            noise: 0.0,
            evaluations: 0,
        }
    }

    /// The number of vectors in y.
    pub fn len(&self) -> usize {
        2 * (self.nodes + self.bodies)
    }

    /// Δx, Δv, θ and ΔL.
    fn parts<'y>(&self, y: &'y [DVec3]) -> [&'y [DVec3]; 4] {
        let (linear, angular) = y.split_at(2 * self.nodes);
        [&linear[..self.nodes], &linear[self.nodes..], &angular[..self.bodies], &angular[self.bodies..]]
    }

    /// Writes f at `ahead` seconds into the move. `weight` is its share of the move's means, if it has one.
    pub fn slope(&mut self, ahead: f64, weight: f64, y: &[DVec3], slope: &mut Vec<DVec3>) {
        let ([shift, gain, turn, angular_gain], Scratch { trial, rates }) = (self.parts(y), &mut *self.scratch);
        for (trial, start, change) in
            [(&mut trial.position, &self.start.position, shift), (&mut trial.velocity, &self.start.velocity, gain)]
        {
            let each = cast_slice_mut::<_, f64>(trial).iter_mut().zip(cast_slice::<_, f64>(start));
            each.zip(cast_slice::<_, f64>(change)).for_each(|((trial, start), change)| *trial = start + change);
        }
        for (body, inertia) in self.group.inertias().iter().enumerate() {
            let Spin { orientation, angular_momentum } = self.start.spin[body];
            let orientation = rotation_by(turn[body]) * orientation;
            trial.set_spin(
                body,
                inertia,
                Spin { orientation, angular_momentum: angular_momentum + angular_gain[body] },
            );
        }
        (self.evaluate)(self.group, ahead, weight, trial, rates);
        slope.clear();
        slope.extend_from_slice(&trial.velocity[..self.nodes]);
        slope.extend(&rates.acceleration);
        slope.extend(turn.iter().zip(&trial.angular_velocity).map(|(&theta, &omega)| turn_rate(theta, omega)));
        slope.extend(&rates.torque);
        if weight != 0.0 {
            self.dissipation += weight * rates.dissipation;
            self.acceleration = self.acceleration.larger(largest(&rates.acceleration));
        }
        self.noise = self.noise.larger(rates.noise);
        self.evaluations += 1;
    }

    pub fn write_motion(&self, y: &[DVec3], h: f64, motion: &mut Motion) {
        let Motion { shift, gain, turn, angular_gain, dissipated } = motion;
        for (list, part) in [shift, gain, turn, angular_gain].into_iter().zip(self.parts(y)) {
            part.clone_into(list);
        }
        *dissipated = self.dissipation * h;
    }

    /// The `error` of a move by `change`, over what is allowed.
    ///
    /// The allowance is the tolerance times the change: a h for a velocity, with a the largest acceleration. The errors
    /// of a run then add up to the tolerance times all that has happened in it. That needs no unit, and a common
    /// velocity does not hide a small vibration. A turn is also allowed what a shift is, at its radius of gyration.
    pub fn weigh(&self, change: &[DVec3], error: &[DVec3], h: f64, tolerance: f64) -> f64 {
        let ([shift, _, turn, _], [in_shift, in_gain, in_turn, in_momentum]) = (self.parts(change), self.parts(error));
        let velocities = self.start.velocity.iter();
        let (low, high) =
            velocities.fold((DVec3::INFINITY, DVec3::NEG_INFINITY), |(low, high), &v| (low.min(v), high.max(v)));
        let (extent, spare) = (
            largest(&self.start.position),
            JUMP_SHARE * largest(&[low, high]) + SPREAD_SHARE * (high - low).max_element(),
        );
        // As lengths: an error in velocity counts for the distance that it covers in the move.
        let unmendable = ROUNDING * extent + NOISE_MARGIN * self.noise * h * h + f64::MIN_POSITIVE;
        let for_gain = tolerance * (self.acceleration * h + spare) * h + unmendable;
        let for_shift = for_gain + tolerance * largest(shift);
        let mut worst = (largest(in_shift) / for_shift).larger(largest(in_gain) * h / for_gain);
        let for_turn = tolerance * largest(turn) + ROUNDING;
        for (body, (inertia, mass)) in self.group.inertias().iter().zip(self.group.masses()).enumerate() {
            let in_spin = inertia.angular_velocity(self.start.spin[body].orientation, in_momentum[body]);
            let allowed = for_turn + for_gain * (inertia.largest_inverse * mass).sqrt();
            worst = worst.larger(largest(&[in_turn[body], in_spin * h]) / allowed);
        }
        if largest(change).is_finite() && largest(error).is_finite() { worst } else { f64::INFINITY }
    }

    /// For each vector of y, a change that is small beside a move of `h` seconds and large beside rounding: the
    /// geometric mean of the two, given the slope at the start.
    pub fn write_nudges(&self, slope: &[DVec3], h: f64, nudges: &mut Vec<f64>) {
        let [velocity, acceleration, omega, _] = self.parts(slope);
        let (root, extent) = (f64::EPSILON.sqrt(), largest(&self.start.position));
        let reach = (largest(velocity) + (largest(acceleration) + self.acceleration) * h) * h + root * extent;
        let length = root * (reach * (reach + extent)).sqrt().larger(f64::MIN_POSITIVE.sqrt());
        nudges.clear();
        nudges.resize(self.nodes, length);
        nudges.resize(2 * self.nodes, length / h);
        nudges.resize(2 * self.nodes + self.bodies, root);
        let moments = self.group.inertias().iter().map(|inertia| inertia.tensor.diagonal().max_element());
        nudges.extend(
            moments.map(|moment| (root * moment * (largest(omega) + 1.0 / h)).larger(f64::MIN_POSITIVE.sqrt())),
        );
    }
}

/// Sets `sum` to `h` times the weighted sum of some slopes.
pub fn combine(sum: &mut Vec<DVec3>, h: f64, weights: &[f64], slopes: &[Vec<DVec3>]) {
    /// With their number known, each component is summed in a register. A cloth's step takes 10% less for it.
    fn of<const N: usize>(sum: &mut [f64], h: f64, weights: &[f64], slopes: &[Vec<DVec3>]) {
        let terms: [(f64, &[f64]); N] = from_fn(|k| (weights[k] * h, &cast_slice(&slopes[k])[..sum.len()]));
        for (index, sum) in sum.iter_mut().enumerate() {
            *sum = terms.iter().fold(0.0, |sum, (weight, slope)| sum + weight * slope[index]);
        }
    }
    sum.resize(slopes[0].len(), DVec3::ZERO);
    let by_count = [
        of::<1>, of::<2>, of::<3>, of::<4>, of::<5>, of::<6>, of::<7>, of::<8>, of::<9>, of::<10>, of::<11>, of::<12>,
        of::<13>,
    ];
    by_count[slopes.len() - 1](cast_slice_mut(sum), h, weights, slopes);
}

//! One step for a group of particles and bodies whose forces depend on each other.
//!
//! A body's orientation is integrated as the rotation vector θ from its start, q = exp(θ) q₀ (Munthe-Kaas). That keeps
//! each method's order, and makes Euler's step exactly q' = q_ω q.

use glam::DVec3;

use super::{Method, Stage};
use crate::lanes::add_scaled;
use crate::model::{Group, Inertia, Rates, Spin, State, rotation_by};

/// The change in a [`State`] over a step.
#[derive(Clone, Debug, Default)]
pub struct Motion {
    /// Δx of each node that moves.
    pub shift: Vec<DVec3>,
    /// Δv of each node that moves.
    pub gain: Vec<DVec3>,
    /// Each body's rotation vector.
    pub turn: Vec<DVec3>,
    /// Each body's ΔL.
    pub angular_gain: Vec<DVec3>,
    /// Joules taken by drag and dampers.
    pub dissipated: f64,
}

impl Motion {
    /// Becomes no motion at all, for a group of this size.
    pub fn reset(&mut self, nodes: usize, bodies: usize) {
        let Self { shift, gain, turn, angular_gain, dissipated } = self;
        for (list, length) in [(shift, nodes), (gain, nodes), (turn, bodies), (angular_gain, bodies)] {
            list.clear();
            list.resize(length, DVec3::ZERO);
        }
        *dissipated = 0.0;
    }

    /// Becomes a copy of `other` without allocating anew.
    pub fn copy_from(&mut self, other: &Self) {
        self.shift.clone_from(&other.shift);
        self.gain.clone_from(&other.gain);
        self.turn.clone_from(&other.turn);
        self.angular_gain.clone_from(&other.angular_gain);
        self.dissipated = other.dissipated;
    }

    /// Makes this change to `state`.
    pub fn apply(&self, inertias: &[Inertia], state: &mut State) {
        for (values, changes) in [(&mut state.position, &self.shift), (&mut state.velocity, &self.gain)] {
            values.iter_mut().zip(changes).for_each(|(value, change)| *value = add_scaled(value, change, 1.0));
        }
        for (body, inertia) in inertias.iter().enumerate() {
            if is_zero(&self.turn[body]) && is_zero(&self.angular_gain[body]) {
                continue;
            }
            let Spin { orientation, angular_momentum } = state.spin[body];
            let orientation = (rotation_by(self.turn[body]) * orientation).normalize();
            let angular_momentum = inertia.admit(orientation, angular_momentum + self.angular_gain[body]);
            state.set_spin(body, inertia, Spin { orientation, angular_momentum });
        }
    }
}

fn is_zero(vector: &DVec3) -> bool {
    *vector == DVec3::ZERO
}

/// Fills in the rates of a group at one stage, given the seconds since the start of the move, the stage's share of the
/// move's means, and its trial state.
pub type Evaluate<'a, G> = dyn FnMut(&mut G, f64, f64, &State, &mut Rates) + 'a;

/// dθ/dt for a body that has turned by θ and has the angular velocity ω.
///
/// Differentiating q = exp(θ) q₀ gives ω − ½ θ × ω + c θ × (θ × ω), with c = (1 − ½|θ| cot ½|θ|) / |θ|², as a series.
#[inline(always)]
pub fn turn_rate(theta: DVec3, omega: DVec3) -> DVec3 {
    let (across, square) = (theta.cross(omega), theta.length_squared());
    let c = 1.0 / 12.0 + square * (1.0 / 720.0 + square * (1.0 / 30_240.0 + square * (1.0 / 1_209_600.0)));
    omega - 0.5 * across + theta.cross(across) * c
}

/// Scratch space for [`Stepper::predict`].
#[derive(Default)]
pub struct Stepper {
    trial: State,
    trial_turn: Vec<DVec3>,
    rates: Rates,
}

impl Stepper {
    /// Finds the motion over `h` seconds of a group that is in the state `start`.
    pub fn predict<G: Group>(
        &mut self,
        method: &Method,
        group: &mut G,
        start: &State,
        h: f64,
        motion: &mut Motion,
        evaluate: &mut Evaluate<G>,
    ) {
        let (nodes, bodies) = (group.size(), group.inertias().len());
        motion.reset(nodes, bodies);
        self.trial.copy_from(start);
        self.trial_turn.clone_from(&motion.turn);
        let mut ahead = 0.0;
        for stage in method.stages {
            evaluate(group, ahead, stage.weight, &self.trial, &mut self.rates);
            ahead = stage.reach * h;
            motion.dissipated += stage.weight * h * self.rates.dissipation;
            self.translate(*stage, start, h, motion);
            self.rotate(stage, start, group.inertias(), h, motion);
        }
    }

    fn translate(&mut self, stage: Stage, start: &State, h: f64, motion: &mut Motion) {
        let State { position, velocity, .. } = &mut self.trial;
        for (node, (shift, gain)) in motion.shift.iter_mut().zip(&mut motion.gain).enumerate() {
            let now = [start.position[node], start.velocity[node], velocity[node], self.rates.acceleration[node]];
            [position[node], velocity[node]] = stage.advance(h, now, [shift, gain]);
        }
    }

    fn rotate(&mut self, stage: &Stage, start: &State, inertias: &[Inertia], h: f64, motion: &mut Motion) {
        for (body, inertia) in inertias.iter().enumerate() {
            let (trial, torque, theta) = (&self.trial.spin[body], &self.rates.torque[body], &self.trial_turn[body]);
            // A body that has no spin and is given none stays as it is.
            if [&trial.angular_momentum, torque, theta, &start.spin[body].angular_momentum].into_iter().all(is_zero) {
                continue;
            }
            let (torque, theta) = (*torque, *theta);
            let mut omega = self.trial.angular_velocity[body];
            if stage.kick != 0.0 {
                let gyroscopic = if stage.gyroscopic { omega.cross(trial.angular_momentum) } else { DVec3::ZERO };
                omega += inertia.angular_velocity(trial.orientation, torque - gyroscopic) * (stage.kick * h);
            }
            let rate = turn_rate(theta, omega);
            motion.turn[body] += rate * (stage.drift * h);
            motion.angular_gain[body] += torque * (stage.weight * h);
            if stage.reach != 0.0 {
                self.trial_turn[body] = rate * (stage.reach * h);
                let orientation = rotation_by(self.trial_turn[body]) * start.spin[body].orientation;
                let angular_momentum = start.spin[body].angular_momentum + torque * (stage.reach * h);
                self.trial.set_spin(body, inertia, Spin { orientation, angular_momentum });
            }
        }
    }
}

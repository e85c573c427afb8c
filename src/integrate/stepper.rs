//! One step for a group of particles and bodies whose forces depend on each other.
//!
//! A body's orientation is integrated as the rotation vector θ from its start, q = exp(θ) q₀ (Munthe-Kaas). That keeps
//! each method's order, and makes Euler's step exactly q' = q_ω q.

use bytemuck::{cast, cast_slice, cast_slice_mut};
use glam::DVec3;
use wide::f64x2;

use super::{Method, Stage};
use crate::dynamics::{Group, Inertia, Rates, Spin, State, rotation_by};
use crate::lanes::{Lane, add_scaled};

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
    /// Makes room for a group's motion. It has no rotation yet, and its shifts and gains have still to be written.
    pub fn reset(&mut self, nodes: usize, bodies: usize) {
        self.shift.resize(nodes, DVec3::ZERO);
        self.gain.resize(nodes, DVec3::ZERO);
        for list in [&mut self.turn, &mut self.angular_gain] {
            list.clear();
            list.resize(bodies, DVec3::ZERO);
        }
        self.dissipated = 0.0;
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
            let Spin { orientation, angular_momentum } = state.spin[body];
            let orientation = (rotation_by(self.turn[body]) * orientation).normalize();
            let angular_momentum = inertia.admit(orientation, angular_momentum + self.angular_gain[body]);
            state.set_spin(body, inertia, Spin { orientation, angular_momentum });
        }
    }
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
    ///
    /// `evaluate` fills in the rates at each stage's trial state.
    pub fn predict<G: Group>(
        &mut self,
        method: &Method,
        group: &mut G,
        start: &State,
        h: f64,
        motion: &mut Motion,
        evaluate: &mut dyn FnMut(&mut G, &State, &mut Rates),
    ) {
        let (nodes, bodies) = (group.size(), group.inertias().len());
        motion.reset(nodes, bodies);
        self.trial.copy_fixed_from(start, nodes);
        self.trial_turn.clone_from(&motion.turn);
        for (index, stage) in method.stages.iter().enumerate() {
            evaluate(group, if index == 0 { start } else { &self.trial }, &mut self.rates);
            motion.dissipated += stage.weight * h * self.rates.dissipation;
            if index == 0 {
                self.translate::<true>(stage, start, h, motion);
            } else {
                self.translate::<false>(stage, start, h, motion);
            }
            self.rotate(stage, start, group.inertias(), h, motion);
        }
    }

    /// Every coordinate follows the same rule, so they are taken two at a time as one flat list. In the `FIRST` stage
    /// the trial state is the start.
    #[inline(never)]
    fn translate<const FIRST: bool>(&mut self, stage: &Stage, start: &State, h: f64, motion: &mut Motion) {
        #[inline(always)]
        fn update<T: Lane>(stage: &Stage, h: f64, [x, v, a]: [T; 3], [trial_v, shift, gain]: [T; 3]) -> [T; 4] {
            let u = trial_v + a * T::of(stage.kick * h);
            let reach = T::of(stage.reach * h);
            [x + u * reach, v + a * reach, shift + u * T::of(stage.drift * h), gain + a * T::of(stage.weight * h)]
        }
        let (nodes, stage) = (motion.shift.len(), &{ *stage });
        let [x, v, a] = [&start.position, &start.velocity, &self.rates.acceleration]
            .map(|list| cast_slice::<_, f64>(&list[..nodes]));
        let [trial_x, trial_v, shift, gain] =
            [&mut self.trial.position, &mut self.trial.velocity, &mut motion.shift, &mut motion.gain]
                .map(|list| cast_slice_mut::<_, f64>(&mut list[..nodes]));
        if nodes % 2 == 1 {
            let i = 3 * nodes - 1;
            let running = if FIRST { [v[i], 0.0, 0.0] } else { [trial_v[i], shift[i], gain[i]] };
            [trial_x[i], trial_v[i], shift[i], gain[i]] = update(stage, h, [x[i], v[i], a[i]], running);
        }
        let pairs = 3 * nodes / 2;
        let (x, v, a) = (&x.as_chunks().0[..pairs], &v.as_chunks().0[..pairs], &a.as_chunks().0[..pairs]);
        let (trial_x, trial_v) = (&mut trial_x.as_chunks_mut().0[..pairs], &mut trial_v.as_chunks_mut().0[..pairs]);
        let (shift, gain) = (&mut shift.as_chunks_mut().0[..pairs], &mut gain.as_chunks_mut().0[..pairs]);
        for i in 0..pairs {
            let running = if FIRST { [v[i], [0.0; 2], [0.0; 2]] } else { [trial_v[i], shift[i], gain[i]] };
            [trial_x[i], trial_v[i], shift[i], gain[i]] =
                cast(update::<f64x2>(stage, h, cast::<[[f64; 2]; 3], _>([x[i], v[i], a[i]]), cast(running)));
        }
    }

    #[inline(never)]
    fn rotate(&mut self, stage: &Stage, start: &State, inertias: &[Inertia], h: f64, motion: &mut Motion) {
        for (body, inertia) in inertias.iter().enumerate() {
            let (trial, torque, theta) = (self.trial.spin[body], self.rates.torque[body], self.trial_turn[body]);
            let mut omega = self.trial.angular_velocity[body];
            if stage.kick != 0.0 {
                let gyroscopic = if stage.gyroscopic { omega.cross(trial.angular_momentum) } else { DVec3::ZERO };
                omega += inertia.angular_velocity(trial.orientation, torque - gyroscopic) * (stage.kick * h);
            }
            // dθ/dt = ω − ½ θ × ω + θ × (θ × ω) / 12, to fourth order.
            let rate = omega - 0.5 * theta.cross(omega) + theta.cross(theta.cross(omega)) * (1.0 / 12.0);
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

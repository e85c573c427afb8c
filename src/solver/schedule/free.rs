//! Advances whatever is in no island.

use glam::DVec3;

use crate::integrate::{Method, Motion, Stepper, auto};
use crate::lanes::V3;
use crate::laws::{self, Features, gravity};
use crate::model::{Drag, Model};
use crate::solver::Solver;
use crate::solver::kernels::field::Prediction;
use crate::solver::kernels::flight::{self, Flight, least_height};
use crate::solver::loads::Loads;
use crate::solver::report::{Ledger, Tier};
use crate::solver::span::Span;
use crate::topology::SELF_CONTAINED;

/// Bodies that touch nothing are advanced this many at a time, so that their scratch space stays small and in the cache.
const FREE_BODIES_AT_ONCE: usize = 64;

/// A body with no other features moves as a particle does, for as long as it does not turn.
const STEADY: Features = laws::GRAVITY.union(laws::OWN_FORCE).union(Features::BODY);

/// Whether a mover is a body that spins or has a torque.
fn is_turning(model: &Model, mover: usize) -> bool {
    let rigid = model.movers.rigid[mover].as_ref();
    rigid.is_some_and(|rigid| rigid.spin.angular_momentum != DVec3::ZERO || rigid.torque != DVec3::ZERO)
}

/// Scratch space for advancing the bodies that touch nothing.
#[derive(Default)]
pub struct FreeBodies {
    movers: Vec<u32>,
    loads: Loads,
    stepper: Stepper,
    states: [crate::model::State; 2],
    motion: Motion,
}

/// Whether a body that has only its own forces can go with the others, in equal substeps.
fn rk4_suffices(model: &Model, mover: usize, span: Span) -> bool {
    let (Some(tolerance), Some(rigid)) = (model.settings.error_control(), &model.movers.rigid[mover]) else {
        return true;
    };
    let most = rigid.spin.angular_momentum.abs() + rigid.torque.abs() * span.dt;
    let rate = rigid.inertia.fastest_rate(most, rigid.torque);
    model.movers.drag[mover] == Drag::default()
        && auto::rk4_suffices(rate, span.dt / f64::from(span.substeps), tolerance)
}

impl Solver {
    /// Advances the movers that are in no island. Points with no collider still have to look out for planes.
    pub(super) fn advance_the_rest(&mut self, model: &mut Model, span: Span) {
        let (mut declined, mut dragged) = (std::mem::take(&mut self.declined), self.dragged.take().unwrap_or_default());
        // With a body in the world every point has a collider, and is in an island if it is near a plane.
        let watched = !(model.planes.is_empty() || self.collision.lists_points);
        self.advance_in_field(model, span, watched);
        let mut flight = Flight::new(
            model,
            span.dt,
            span.substeps,
            (&mut declined, watched),
            &mut dragged,
            self.topology.all.contains(laws::OWN_FORCE),
        );
        let mut next = 0;
        let is_done =
            |features: &&Features| features.intersects(laws::LIVE) && !features.contains(Features::LARGE_GROUP);
        loop {
            next += self.topology.features[next..].iter().take_while(is_done).count();
            next = flight.add_run(model, next, &self.topology.features, &self.status, self.islands.membership());
            let Some(&features) = self.topology.features.get(next) else { break };
            let mover = next;
            next += 1;
            if features.contains(Features::FIXED)
                || is_done(&&features)
                || self.status[mover].is_asleep()
                || self.islands.of(mover as u32).is_some()
            {
                continue;
            }
            if watched && let Some((guide, _)) = self.groups.guide(mover) {
                let [position, velocity, guide] =
                    [model.movers.position[mover], model.movers.velocity[mover], guide].map(V3::of);
                if least_height(&model.planes, position, velocity, guide, 0.0, span.dt) <= 0.0 {
                    self.solve_alone(model, mover as u32, span);
                    continue;
                }
            }
            self.status[mover].set_tier(Tier::Free);
            if features.contains(Features::LARGE_GROUP) {
                self.groups.follow(model, mover);
            } else if !watched && STEADY.contains(features) && !is_turning(model, mover) {
                flight.add(model, mover, features - Features::BODY);
            } else if !flight::HANDLES.contains(features) {
                debug_assert!(features.contains(Features::BODY) && SELF_CONTAINED.contains(features));
                if !rk4_suffices(model, mover, span) {
                    self.solve_alone(model, mover as u32, span);
                    continue;
                }
                self.free_bodies.movers.push(mover as u32);
                if self.free_bodies.movers.len() == FREE_BODIES_AT_ONCE {
                    self.advance_free_bodies(model, span);
                }
            } else {
                flight.add(model, mover, features);
            }
        }
        self.ledger += flight.finish(model);
        for mover in declined.drain(..) {
            self.solve_alone(model, mover, span);
        }
        (self.declined, self.dragged) = (declined, Some(dragged));
        if !self.free_bodies.movers.is_empty() {
            self.advance_free_bodies(model, span);
        }
    }

    /// Gives the particles in a field their predictions, but for any that has none or is `watched` and may reach a plane.
    fn advance_in_field(&mut self, model: &mut Model, span: Span, watched: bool) {
        let fall = gravity::acceleration(model);
        let mut ledger = Ledger::default();
        for place in 0..self.topology.in_field.len() {
            let mover = self.topology.in_field[place].1 as usize;
            if self.islands.of(mover as u32).is_some() {
                continue;
            }
            let is_clear = |prediction: &&Prediction| {
                let [position, velocity] = [model.movers.position[mover], model.movers.velocity[mover]].map(V3::of);
                let height = least_height(&model.planes, position, velocity, V3::default(), 0.0, span.dt);
                height > prediction.acceleration * span.dt * span.dt || model.movers.radius[mover] > 0.0
            };
            match self.field.prediction(mover).filter(|prediction| !watched || is_clear(prediction)) {
                Some(prediction) => {
                    self.status[mover].set_tier(Tier::Free);
                    ledger += prediction.take(model, mover, fall);
                }
                None if model.live.has_failed() => return,
                None => self.solve_alone(model, mover as u32, span),
            }
        }
        self.ledger += ledger;
    }

    fn advance_free_bodies(&mut self, model: &mut Model, span: Span) {
        let FreeBodies { movers, loads, stepper, states: [state, end], motion } = &mut self.free_bodies;
        let (method, h) = (Method::of(model.settings.integrator), span.dt / f64::from(span.substeps));
        loads.rebuild(model, &self.topology, movers, |_| None);
        loads.read(model, state);
        for substep in 0..span.substeps {
            let (system, time) = (self.topology.system(model), model.time + f64::from(substep) * h);
            stepper.predict(method, loads, state, h, motion, &mut |loads, ahead, _, state, rates| {
                loads.evaluate(system, time + ahead, state, rates);
            });
            end.copy_from(state);
            motion.apply(&loads.inertias, end);
            self.ledger.dissipated += motion.dissipated;
            self.ledger.work += loads.work(system, time, [state, end], &motion.turn, h);
            std::mem::swap(state, end);
        }
        for (node, &mover) in movers.iter().enumerate() {
            model.movers.set_state(mover as usize, state.position[node], state.velocity[node], state.spin[node]);
        }
        movers.clear();
    }
}

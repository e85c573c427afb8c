//! Each thing's path through a pass, put together from the legs that the tiers have noted.

use glam::DVec3;

use super::Pass;
use super::probe::Thing;
use crate::collision::broad_phase::Aabb;
use crate::extremes::Extremes;
use crate::model::{Kinematics, Model, NONE, Spin};
use crate::solver::leg::{Leg, bend};
use crate::solver::report::Tier;

/// A member of a crowd was stopped on its way if it got less than this share as far as its velocity would have taken it.
const STOPPED: f64 = 0.9;

/// Times that differ by less than this share of a pass are the same.
const ROUNDING: f64 = 1e-9;

/// Allows for ω peaking between the ends of a leg.
const SPIN_ALLOWANCE: f64 = 1.25;

#[derive(Default)]
pub struct Trail {
    legs: Vec<Leg>,
    /// The mover and the index of each leg, in order.
    order: Vec<(u32, u32)>,
    /// Passes so far in the step. The first starts from the movers' previous states.
    passes: u32,
    /// Each mover's position, velocity and spin at the start of a later one.
    starts: Vec<(DVec3, DVec3, Spin)>,
}

impl Trail {
    pub fn begin_step(&mut self) {
        self.passes = 0;
    }

    pub fn begin_pass(&mut self, Model { movers, .. }: &Model) {
        self.passes += 1;
        self.legs.clear();
        self.order.clear();
        self.starts.clear();
        if !self.is_first_pass() {
            self.starts.extend((0..movers.len()).map(|at| (movers.position[at], movers.velocity[at], movers.spin(at))));
        }
    }

    pub fn is_first_pass(&self) -> bool {
        self.passes == 1
    }

    /// Takes some legs. Each mover's come in the order of time.
    pub fn extend(&mut self, legs: &[Leg]) {
        self.legs.extend_from_slice(legs);
    }

    /// Notes where some movers are, `elapsed` seconds into the pass, with nothing known of their way there.
    pub fn pass_by(&mut self, model: &Model, movers: &[u32], elapsed: f64) {
        if model.filters.sensors() > 0 {
            let stop = |&mover: &u32| Leg { mover, times: [elapsed; 2], ends: [model.movers.kinematics(mover); 2] };
            self.legs.extend(movers.iter().map(stop));
        }
    }

    /// Lets the legs that were taken so far be found.
    pub fn sort(&mut self) {
        if self.order.len() < self.legs.len() {
            self.order.extend(self.legs.iter().map(|leg| leg.mover).zip(0..).skip(self.order.len()));
            self.order.sort_unstable();
        }
    }

    fn legs_of(&self, mover: u32) -> impl Iterator<Item = &Leg> {
        let own = self.order[self.order.partition_point(|entry| entry.0 < mover)..].iter();
        own.take_while(move |entry| entry.0 == mover).map(|entry| &self.legs[entry.1 as usize])
    }

    pub fn has_legs(&self, mover: u32) -> bool {
        self.legs_of(mover).next().is_some()
    }

    /// The movers that have legs, in order.
    pub fn movers(&self) -> impl Iterator<Item = u32> {
        self.order.chunk_by(|one, other| one.0 == other.0).map(|own| own[0].0)
    }

    /// A mover's position and velocity at the start.
    #[inline(always)]
    pub fn first_point(&self, Model { movers, .. }: &Model, mover: usize) -> (DVec3, DVec3) {
        let previous = || (movers.previous_position[mover], movers.previous_velocity[mover]);
        self.starts.get(mover).map_or_else(previous, |start| (start.0, start.1))
    }

    pub fn first_spin(&self, model: &Model, mover: usize) -> Spin {
        let previous = || model.movers.rigid[mover].as_ref().map_or_else(Spin::default, |rigid| rigid.previous);
        self.starts.get(mover).map_or_else(previous, |start| start.2)
    }

    /// A mover's whole state at the start.
    pub fn start(&self, model: &Model, mover: usize) -> Kinematics {
        let ((position, velocity), spin) = (self.first_point(model, mover), self.first_spin(model, mover));
        let (Spin { orientation, angular_momentum }, rigid) = (spin, model.movers.rigid[mover].as_ref());
        let omega = rigid.map(|rigid| rigid.inertia.angular_velocity(orientation, angular_momentum));
        Kinematics { position, orientation, velocity, angular_velocity: omega.unwrap_or_default() }
    }
}

/// Adds legs between two states of which nothing more is known. In a crowd, a thing keeps its velocity until it is stopped.
fn bridge(path: &mut Vec<Leg>, mover: u32, times: [f64; 2], ends: [Kinematics; 2]) {
    if times[1] <= times[0] {
        return;
    }
    let (whole, velocity) = (Leg::straight(mover, times, ends), ends[0].velocity);
    let flight = (ends[1].position - ends[0].position).dot(velocity) / velocity.length_squared();
    let time = times[0] + flight;
    if times[0] < time && flight < STOPPED * whole.seconds() {
        let stop = Kinematics { position: ends[0].position + velocity * flight, ..whole.at(time) };
        path.push(Leg::straight(mover, [times[0], time], [whole.ends[0], stop]));
        path.push(Leg::straight(mover, [time, times[1]], [stop, whole.ends[1]]));
    } else {
        path.push(whole);
    }
}

/// How far the centre of a path gets from its start at most, and through how many radians it turns.
pub fn reach(path: &[Leg]) -> (f64, f64) {
    let (mut travel, mut turn) = (0f64, 0.0);
    for leg @ Leg { ends: [from, to], .. } in path {
        let far = |end: &Kinematics| end.position.distance(path[0].ends[0].position);
        let stray = bend(to.position - from.position, [from.velocity, to.velocity], leg.seconds());
        travel = travel.larger(far(from).larger(far(to)) + stray);
        turn += SPIN_ALLOWANCE * leg.seconds() * from.angular_velocity.length().larger(to.angular_velocity.length());
    }
    (travel, turn)
}

impl Pass<'_> {
    /// A thing's state at the start and at the end, which are before and after any impact there.
    pub(super) fn ends(&self, thing: &Thing) -> [Kinematics; 2] {
        let model = self.model;
        if model.drive(thing.id).is_some() || thing.mover == NONE {
            return [0.0, self.dt].map(|since| model.given_at(thing.id, model.time + since).at);
        }
        [self.trail.start(model, thing.mover as usize), model.movers.kinematics(thing.mover)]
    }

    /// Lists a thing's legs, which cover the whole pass.
    pub(super) fn trace(&self, thing: &Thing, path: &mut Vec<Leg>) {
        let (model, mover, [start, end]) = (self.model, thing.mover, self.ends(thing));
        let (mut time, mut state) = (0.0, start);
        path.clear();
        if let Some(drive) = model.drive(thing.id) {
            let knots = drive.knots.iter().map(|knot| knot.0 - model.time);
            for since in knots.filter(|&since| 0.0 < since && since < self.dt) {
                let next = model.given_at(thing.id, model.time + since).at;
                path.push(Leg { mover, times: [time, since], ends: [state, next] });
                (time, state) = (since, next);
            }
        } else if model.movers.moves(mover) {
            let in_crowd = self.status[mover as usize].is_in(Tier::Crowd) && self.stirs(mover as usize);
            for leg in self.trail.legs_of(mover) {
                if in_crowd {
                    bridge(path, mover, [time, leg.times[0]], [state, leg.ends[0]]);
                } else if leg.times[1] > time {
                    path.push(Leg { times: [time, leg.times[1]], ..*leg });
                }
                (time, state) = (leg.times[1], leg.ends[1]);
            }
            match path.last_mut() {
                // The sum of an island's moves is the whole pass, but for rounding.
                Some(last) if !in_crowd && time >= self.dt * (1.0 - ROUNDING) => return last.times[1] = self.dt,
                None if !in_crowd => {}
                _ => return bridge(path, mover, [time, self.dt], [state, end]),
            }
        }
        path.push(Leg { mover, times: [time, self.dt], ends: [state, end] });
    }

    /// A box around the path of a mover's centre.
    #[inline(always)]
    pub(super) fn bounds(&self, mover: usize, scratch: &mut Vec<Leg>) -> Aabb {
        let around = |[from, to]: [DVec3; 2], velocities, h| {
            Aabb { low: from.min(to), high: from.max(to) }.padded(bend(to - from, velocities, h))
        };
        let movers = &self.model.movers;
        if (movers.fixed[mover] && self.stirs(mover)) || self.trail.has_legs(mover as u32) {
            self.trace(&Thing::of_mover(self.model, mover), scratch);
            let of_leg =
                |leg: &Leg| around(leg.ends.map(|end| end.position), leg.ends.map(|end| end.velocity), leg.seconds());
            return scratch.iter().fold(Aabb::EMPTY, |all, leg| all.union(&of_leg(leg)));
        }
        let (position, velocity) = self.trail.first_point(self.model, mover);
        around([position, movers.position[mover]], [velocity, movers.velocity[mover]], self.dt)
    }
}

//! One move that is being tried: where some seconds take an island, if no event comes first.

mod correct;
mod live;
mod predict;
mod rest;

pub use predict::{CONTROL_COST, stage_slack};

use super::island::{Frame, Island, measure};
use super::linkage::Linkage;
use super::problem::Problem;
use crate::integrate::auto::{Adaptive, Scheme};
use crate::integrate::{Motion, Stepper};
use crate::laws::System;
use crate::model::{Kinematics, Rates, State};

#[derive(Default)]
pub struct Trial {
    /// The move before and after its correction, and where it ends.
    predicted: Motion,
    pub motion: Motion,
    pub end: State,
    pub end_frames: Vec<Frame>,
    /// Whether its solves fell short.
    pub failed: bool,
    /// Its prediction's error over what is allowed. Zero for a named method.
    pub error: f64,
    /// The kinetic energy that its first kick would have by itself, in joules.
    pub kick_energy: f64,
    /// The mean velocities of each driven node.
    driven: Vec<Kinematics>,
    /// Whether a live friction or a motor's speed changes too much within it.
    pub is_coarse: bool,
    stepper: Stepper,
    pub adaptive: Adaptive,
    pub linkage: Linkage,
    /// What the last forces of contacts and motors do to each node.
    carried: Rates,
}

/// What is asked of a move.
#[derive(Clone, Copy)]
pub struct Request<'a> {
    pub system: System<'a>,
    /// Its length, in seconds.
    pub h: f64,
    /// Whether every slip keeps its direction past where it would stop, so that the stop can be found as a smooth root.
    pub held_sliding: bool,
    pub scheme: Scheme,
    /// Whether it is wanted only if its error is within the tolerance.
    pub is_on_trial: bool,
}

impl Trial {
    /// Tries a move. Each constraint keeps its own part of the result.
    pub fn take(&mut self, island: &mut Island, problem: &mut Problem, request: Request) {
        self.take_once(island, problem, request);
        while !(request.is_on_trial && self.error > 1.0) && island.uncover_floors(&self.end_frames) {
            self.take_once(island, problem, request);
        }
    }

    fn take_once(&mut self, island: &mut Island, problem: &mut Problem, request: Request) {
        (self.failed, self.is_coarse, self.kick_energy) = (false, false, 0.0);
        if island.is_live {
            return self.take_live(island, problem, request);
        }
        self.predict(island, problem, request);
        if request.is_on_trial && self.error > 1.0 {
            return;
        }
        self.correct(island, problem, request);
    }

    fn correct(&mut self, island: &mut Island, problem: &mut Problem, request: Request) {
        self.motion.copy_from(&self.predicted);
        island.pairs.iter_mut().for_each(|pair| pair.couple_impulse = Default::default());
        if island.active().next().is_none() {
            return self.reach_end(island, request);
        }
        live::set_friction(island, 0);
        self.failed = !self.correct_positions(island, problem, request);
        self.kick_energy = problem.z.iter().map(|z| 0.5 * z.dot(z)).sum();
        live::set_friction(island, 2);
        self.failed |= !self.correct_velocities(island, problem, request);
    }

    fn reach_end(&mut self, island: &mut Island, Request { system, h, .. }: Request) {
        let is_bare = island.is_bare();
        let Island { members, constraints, pairs, joints, meter, .. } = island;
        self.end.copy_from(&members.state);
        self.motion.apply(&members.loads.inertias, &mut self.end);
        if !is_bare {
            let time = members.time() + h;
            Frame::fill(&mut self.end_frames, &members.loads, &self.end, (system, &members.driven, time));
            measure(constraints, pairs, joints, (system, &members.loads, time), &self.end_frames);
        }
        meter.charge(8, members.frames.len() + constraints.len());
    }
}

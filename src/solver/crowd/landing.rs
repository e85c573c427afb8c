//! A frictionless stack that stands, lands or bounces squarely.
//!
//! Every force on it is vertical, so it stays a stack. But nothing would bring a piece back, and soft contacts share a
//! load unevenly for a moment, which tilts the faces and rocks the pieces against their neighbours. So while an island
//! with slippery faces moves only up and down, each substep is solved as rigid. Anything that stirs it ends that.

use glam::Vec3;

use super::bodies::{BodyState, Lanes, pack, unpack};
use super::contacts::{Goal, LEVEL, PLAY};
use super::{Crowd, PUSH_PER_STEP};
use crate::collision::{Collision, NearPair, SOFT_TOUCH};
use crate::extremes::Extremes;
use crate::geometry::{AxisHint, Manifold, Query, collide};
use crate::model::Model;

/// A member moves straight up or down if its other motion is below this share of the speed that gravity gives in a step.
const STRAIGHT: f32 = 2e-3;

/// A substep is solved until what is left is this share of the fastest speed, which is near rounding in single precision.
const LEFT: f32 = 1e-6;

/// That adds up from piece to piece. So a rise or a spin below this share of the speed that gravity gives in a substep is
/// rounding.
const RESTING: f32 = 1e-3;

/// So is a sideways push below this share of that speed, which is the push of a slope of as many radians.
const SLOPE: f32 = 1e-5;

/// And so is a spin or a sideways push below this share of the fastest rise or fall.
const ROUNDING: f32 = 1e-4;

/// The most double sweeps of a step times the island's size: a few seconds, in the few steps that a landing takes.
const WORK: f64 = 4e6;

/// And the most of one solve, which is enough for a column of a few hundred.
const MOST_SWEEPS: f64 = 2000.0;

/// The direction against gravity, and its strength in m/s².
fn vertical(model: &Model) -> (Vec3, f32) {
    let gravity = model.settings.gravity;
    (-gravity.normalize_or_zero().as_vec3(), gravity.length() as f32)
}

/// Whether a level contact is only between the edges of two things that would slide past each other, side by side.
fn is_seam(collision: &Collision, near: &NearPair, up: Vec3) -> bool {
    let contact = &collision.contacts[near.contact];
    if contact.normal.dot(up).abs() <= LEVEL {
        return false;
    }
    let thickness = f64::from(contact.touching) / SOFT_TOUCH;
    let closing = f64::from(contact.separation).larger(0.0) + thickness;
    let query =
        Query { margin: closing, tolerance: f64::from(PLAY) * thickness, travel: contact.normal.as_dvec3() * -closing };
    let ((a, pose_a), (b, pose_b), mut manifold) =
        (collision.solid(near.a), collision.solid(near.b), Manifold::default());
    collide(a, pose_a, b, pose_b, &query, &mut AxisHint::default(), &mut manifold);
    manifold.normal.as_vec3().cross(up).length() > LEVEL
}

impl Crowd {
    /// Whether the round that is about to begin is one of such a stack.
    pub(super) fn stands_square(&self, model: &Model) -> bool {
        let (up, gravity) = vertical(model);
        let weight = (self.survey.mass / self.survey.mass_unit() * self.h) as f32 * gravity;
        self.moves_straight(model) && self.contacts.is_slippery_stack(up, weight)
    }

    /// Whether it is such a stack, or a layer of one, and is on its way up or down.
    pub(super) fn is_about_to_land(&self, model: &Model) -> bool {
        let (up, gravity) = vertical(model);
        let is_flying = |at: &BodyState| unpack(at.velocity).dot(up).abs() > gravity * self.h as f32;
        self.moves_straight(model) && self.states.iter().any(is_flying) && self.contacts.has_slippery_faces()
    }

    /// Whether it feels only gravity, and moves only up and down. It may be gliding along as a whole.
    fn moves_straight(&self, model: &Model) -> bool {
        let (up, gravity) = vertical(model);
        let is_straight = |index: usize| {
            let across = unpack(self.states[index].velocity - self.states[1].velocity).reject_from_normalized(up);
            across.length() + self.rim_speed(index) < STRAIGHT * gravity * model.settings.timestep as f32
        };
        self.is_plain() && self.rows.locks.are_all_free() && (1..self.states.len()).all(is_straight)
    }

    /// Takes the round's substeps with rigid contacts.
    pub(super) fn land(&mut self, model: &Model, collision: &Collision) {
        let ((up, _), h) = (vertical(model), self.h as f32);
        self.leave_out_seams(collision, up);
        if self.contacts.has_sunk(up) {
            self.lift(model);
        }
        for _ in 0..self.substeps {
            self.kick();
            self.solve_square(model, |crowd, goal| {
                let (rigid, states, iterates) = crowd.as_rigid();
                rigid.levelled().carry(states, iterates, goal, up)
            });
            self.drift(h);
            self.contacts.follow(&self.states);
        }
    }

    /// Moves the pieces out of each other, with no change of velocity.
    fn lift(&mut self, model: &Model) {
        let most = (PUSH_PER_STEP * self.length / model.settings.timestep) as f32;
        self.states.iter_mut().for_each(|at| (at.velocity, at.spin) = (Lanes::ZERO, Lanes::ZERO));
        self.solve_square(model, |crowd, goal| {
            let (rigid, states, iterates) = crowd.as_rigid();
            rigid.levelled().lift(states, iterates, goal, vertical(model).0, most)
        });
        self.drift(self.h as f32);
        self.contacts.follow(&self.states);
        self.states.iter_mut().zip(&self.account.firsts).for_each(|(at, first)| [at.velocity, at.spin] = *first);
    }

    /// Gives back the speed of its impacts that were faster than `slowest`.
    pub(super) fn rebound(&mut self, model: &Model, slowest: f32) {
        self.solve_square(model, |crowd, goal| {
            let (rigid, states, iterates) = crowd.as_rigid();
            rigid.levelled().rebound(states, iterates, goal, vertical(model).0, slowest)
        });
    }

    /// Runs a solve that returns its sweeps, and drops the motion that is only its rounding.
    ///
    /// A flat landing multiplies any tilt several times over, so a few bounces would turn rounding into a tumble.
    fn solve_square(&mut self, model: &Model, solve: impl FnOnce(&mut Self, Goal) -> u32) {
        let (up, gravity) = vertical(model);
        let kick = gravity * self.h as f32;
        let fastest =
            |crowd: &Self| crowd.states.iter().map(|at| unpack(at.velocity).dot(up).abs()).fold(kick, Extremes::larger);
        let (before, sweeps) = (fastest(self), WORK * self.h / model.settings.timestep / self.survey.size);
        self.spent.sweeps += solve(self, Goal { speed: LEFT * before, sweeps: sweeps.smaller(MOST_SWEEPS) as u32 });
        let rounding = ROUNDING * (before.larger(fastest(self)) - kick);
        let [least_spin, least_push] = [RESTING, SLOPE].map(|share| rounding.larger(share * kick));
        for index in 1..self.states.len() {
            let [now, first] = [self.states[index].velocity, self.account.firsts[index][0]].map(unpack);
            let (rise, [across, was_across]) = (now.dot(up), [now, first].map(|each| each.reject_from_normalized(up)));
            if across.distance(was_across) < least_push {
                let is_resting = rise.abs() < RESTING * kick * self.response(model, self.members[index - 1]);
                self.states[index].velocity = pack(if is_resting { was_across } else { was_across + up * rise });
            }
            if self.rim_speed(index) < least_spin {
                self.states[index].spin = Lanes::ZERO;
            }
        }
    }

    /// A member's spin, as a speed at the thinnest one's thickness from its centre.
    fn rim_speed(&self, index: usize) -> f32 {
        (self.masses[index].root() * unpack(self.states[index].spin)).length() * self.survey.thinnest as f32
    }

    /// Two columns that stand flush rise and fall past each other. But a contact's normal is chosen by the velocities at
    /// the start of the step, so after a bounce a piece could catch on the edge of the one beside and below it.
    fn leave_out_seams(&mut self, collision: &Collision, up: Vec3) {
        self.scratch.clear();
        let seams = self.near.iter().filter(|near| near.points > 0 && is_seam(collision, near, up));
        self.scratch.extend(seams.map(|near| near.contact));
        self.scratch.sort_unstable();
        for (at, batch) in self.contact_batches.batches.iter().enumerate() {
            let seams = batch.indices().map(|index| f32::from(self.scratch.binary_search(&(index as u32)).is_ok()));
            self.contacts.leave_out(at, Lanes::from_array(seams));
        }
    }
}

//! Keeps an island within its energy.
//!
//! A few sweeps cannot take out all the speed that pushing overlap apart puts in, nor share out bounces exactly. So a
//! change of velocities that would leave an island with more than it had, plus the work done on it, is scaled down.

use glam::DVec3;

use super::Crowd;
use super::bodies::{Lanes, pack, unpack};
use super::substeps::SAG;
use crate::extremes::Extremes;
use crate::solver::rationing::affordable_share;
use crate::storage::clear_for;

/// Work in one substep that is below this share of the kinetic energy is rounding in single precision.
const ROUNDING: f64 = 1e-6;

/// A solve has run away if it ends with this many times the energy that there was for it.
const RUNAWAY: f64 = 2.0;

/// That includes a speed of this share of the thinnest member in a substep, which pushing overlap apart may give.
const PUSHING: f64 = 0.25;

/// In the island's own unit of mass. The lists are numbered as its movers are.
#[derive(Default)]
pub struct Account {
    /// Whether it touches or is jointed to anything fixed. If not, its momentum is left alone.
    pub anchored: bool,
    /// Whether that thing is driven, and so can give any amount of energy.
    driven: bool,
    mass: f64,
    /// The kinetic energy at the start.
    opening: f64,
    /// The work of the smooth forces, less what the present kicks would have done all along.
    credit: f64,
    /// The work of the motors up to the last substep.
    motor_work: f64,
    /// The velocities at the start, and those that the next change is measured from.
    pub firsts: Vec<[Lanes; 2]>,
    pub marked: Vec<[Lanes; 2]>,
}

impl Account {
    /// Notes that a member has a constraint with the mover at `other`.
    pub fn connect(&mut self, other: u32) {
        self.driven |= other as usize >= self.firsts.len();
        self.anchored |= other == 0 || self.driven;
    }
}

impl Crowd {
    /// Starts the account, before any driven mover is listed.
    pub(super) fn open_account(&mut self) {
        self.mark();
        let (energy, account) = (self.kinetic_energy(), &mut self.account);
        clear_for(&mut account.firsts, account.marked.len());
        account.firsts.extend(&account.marked);
        account.mass = self.masses.iter().map(|masses| masses.mass).sum();
        (account.anchored, account.driven) = (!self.rows.locks.are_all_free(), false);
        (account.opening, account.motor_work, account.credit) = (energy, 0.0, 0.0);
    }

    /// Takes the present velocities as those that the next change is measured from.
    pub(super) fn mark(&mut self) {
        clear_for(&mut self.account.marked, self.members.len() + 1);
        self.account.marked.extend(self.states[..=self.members.len()].iter().map(|at| [at.velocity, at.spin]));
    }

    /// One mover's kinetic energy.
    pub(super) fn energy_of(&self, index: usize) -> f64 {
        let velocities = [self.states[index].velocity, self.states[index].spin];
        0.5 * self.masses[index].product(&velocities, &velocities)
    }

    fn kinetic_energy(&self) -> f64 {
        (1..=self.members.len()).map(|index| self.energy_of(index)).sum()
    }

    /// The work that these kicks would have done on a mover so far.
    ///
    /// A kick k does m k · (v + v') / 2 in a substep that takes v to v'. The drifts add up to Δx = h Σ v', so the work
    /// of them all is m k · (Δx / h − Δv / 2).
    fn work_of(&self, index: usize, kicks: &[Lanes; 2]) -> f64 {
        let (at, [velocity, spin], rate) = (&self.states[index], self.account.firsts[index], (1.0 / self.h) as f32);
        let path = [at.shift * rate - (at.velocity - velocity) * 0.5, at.turn * rate - (at.spin - spin) * 0.5];
        self.masses[index].product(kicks, &path)
    }

    /// Gives a mover new kicks, and keeps count of the work that its old ones did.
    pub(super) fn change_kicks(&mut self, index: usize, kicks: [Lanes; 2]) {
        let old = std::mem::replace(&mut self.kicks[index], kicks);
        self.account.credit += self.work_of(index, &[old[0] - kicks[0], old[1] - kicks[1]]);
    }

    /// The work of the smooth forces and the motors so far.
    fn work(&self) -> f64 {
        let smooth: f64 = (1..=self.members.len()).map(|index| self.work_of(index, &self.kicks[index])).sum();
        self.account.credit + smooth + self.rows.work()
    }

    /// The energy that the island may keep beyond its due, so that trembling at rest does not brake a slow drift: that
    /// of the speed which the hardest kick gives.
    fn slack(&self) -> f64 {
        let kicks = self.kicks.iter().map(|[velocity, _]| unpack(*velocity).length_squared());
        0.5 * self.account.mass * f64::from(kicks.fold(0.0, Extremes::larger))
    }

    /// More that it may keep, so that rising out of a [`SAG`] as its contacts stiffen for a blow does not brake a level
    /// motion: the work of that rise, up to the energy of the motion across the kicks.
    fn rising_slack(&self) -> f64 {
        let [mut work, mut level] = [0.0; 2];
        for index in 1..=self.members.len() {
            let (down, kick) = unpack(self.kicks[index][0]).as_dvec3().normalize_and_length();
            let (velocity, mass) = (unpack(self.states[index].velocity).as_dvec3(), self.masses[index].mass);
            work += mass * kick / self.h * SAG.0 * self.survey.thickness;
            level += 0.5 * mass * velocity.reject_from_normalized(down).length_squared();
        }
        work.smaller(level)
    }

    /// Whether the substeps were unstable. A hard pull on a joint makes its bodies shake sideways, at ω² = F r / I, and
    /// a blow can raise that beyond what they follow.
    pub(super) fn has_run_away(&self) -> bool {
        if self.joints.is_empty() || self.account.driven {
            return false;
        }
        let pushing = self.account.mass * (PUSHING * self.survey.thinnest * self.rate).powi(2);
        let (energy, available) = (self.kinetic_energy(), self.account.opening + self.work().abs());
        !energy.is_finite() || energy > RUNAWAY * (available + self.slack() + pushing)
    }

    /// Scales down the impulses of the last substep until they do no work, but for the motors'.
    ///
    /// Rigid things store no energy, but a light one between a heavy one and a wall is a spring for many substeps. This
    /// keeps it from throwing the heavy one back. If the impulses add c to velocities that would have been v, a share s
    /// of them does the work s m c · (v + s c).
    pub(super) fn forbid_recoil(&mut self) {
        let [mut along, mut square, mut twice_energy] = [0.0; 3];
        for (index, free) in self.account.marked.iter_mut().enumerate().skip(1) {
            let (at, masses, kicks) = (&self.states[index], &self.masses[index], &self.kicks[index]);
            *free = [free[0] + kicks[0], free[1] + kicks[1]];
            let change = [at.velocity - free[0], at.spin - free[1]];
            along += masses.product(free, &change);
            square += masses.product(&change, &change);
            twice_energy += masses.product(free, free);
        }
        let so_far = self.rows.work();
        let motors = (so_far - std::mem::replace(&mut self.account.motor_work, so_far)).larger(0.0);
        if along + square > motors + ROUNDING * twice_energy && !self.account.driven {
            let share = ((motors - along) / square).larger(0.0) as f32;
            for (at, &free) in self.states.iter_mut().zip(&self.account.marked) {
                at.blend_velocities(free, share);
            }
        }
        self.mark();
    }

    /// Keeps the island within what it had and the work done since, which it returns.
    pub(super) fn settle_substeps(&mut self) -> f64 {
        let allowed = self.account.opening + self.work();
        // Rigid contacts add none, and the rounding in their work would brake a slow slide.
        if !self.is_square && self.kinetic_energy() > allowed {
            self.account.marked.clone_from(&self.account.firsts);
            let rising = if self.blow.frequency > 0.0 { self.rising_slack() } else { 0.0 };
            self.settle(allowed, self.slack() + rising);
        }
        allowed
    }

    /// Scales down the change since the mark until it leaves no more than `allowed`, or gains nothing. An island that is
    /// still more than `slack` over has been lifted, and pays for that with its whole velocities.
    pub(super) fn settle(&mut self, allowed: f64, slack: f64) {
        let (account, members) = (&mut self.account, 1..=self.members.len());
        if account.driven {
            return;
        }
        // A free island keeps the whole change in the velocity of its centre of mass.
        let mut drift = DVec3::ZERO;
        for index in members.clone().filter(|_| !account.anchored) {
            let change = unpack(self.states[index].velocity - account.marked[index][0]).as_dvec3();
            drift += change * (self.masses[index].mass / account.mass);
        }
        // With the rest of the change scaled by s, the kinetic energy is c₀ + c₁ s + c₂ s².
        let [mut constant, mut linear, mut quadratic] = [0.0; 3];
        for index in members.clone() {
            let (from, at, masses) = (&mut account.marked[index], &self.states[index], &self.masses[index]);
            from[0] += pack(drift.as_vec3());
            let change = [at.velocity - from[0], at.spin - from[1]];
            constant += 0.5 * masses.product(from, from);
            linear += masses.product(from, &change);
            quadratic += 0.5 * masses.product(&change, &change);
        }
        let share = affordable_share(linear, quadratic, (allowed - constant).larger(0.0));
        let (energy, most) = (constant + (linear + quadratic * share) * share, allowed.larger(0.0) + slack);
        let whole = if account.anchored && energy > most { (most / energy).sqrt() } else { 1.0 };
        for index in members.filter(|_| share < 1.0 || whole < 1.0) {
            self.states[index].blend_velocities(account.marked[index], share as f32);
            self.states[index].blend_velocities([Lanes::ZERO; 2], whole as f32);
        }
    }
}

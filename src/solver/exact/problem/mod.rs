//! Finds the impulses that satisfy a set of constraints, to rounding.
//!
//! Velocities are scaled by the root of the mass matrix, z = M^½ Δv, so that z = Jᵀ λ and u = b + J z. Newton's method
//! on the laws in [`block`] gives each step as δλ = c − G J δz, and hence (1 + Jᵀ G J) δz = Jᵀ c. That system
//! has six unknowns for each mover, however many contact points there are.
//!
//! Newton's method ends a solve at once when it knows which points hold and stick. [`descent`] finds that out.

mod block;
mod couples;
mod descent;
mod light;
mod meter;
mod six;
mod sparse;

use glam::DVec3;

use crate::extremes::Extremes;
pub use block::{Block, BlockSide};
pub use couples::Couple;
pub use light::LIGHT;
pub use meter::Meter;
pub use six::Six;
use sparse::Sparse;

/// The softening of a Newton step, which makes redundant constraints share their load. It is the least of this range
/// at which rounding in the targets shifts that sharing, and so friction's limits, by no more than [`NOISE_SHARE`].
pub const NEWTON_GIVE: (f64, f64) = (1e-9, 1e-5);
/// See [`NEWTON_GIVE`].
const NOISE_SHARE: f64 = 0.01;

/// Where friction and joints could share a load, the joints are taken as this many times stiffer. A car's wheels then
/// do not push sideways against each other through the road, up to the limit of their friction.
const JOINT_STIFFNESS: f64 = 1000.0;

/// Newton's method has this many steps to bring the error's energy down to this share of the least so far.
const NEWTON_TRIAL: (u32, f64) = (3, 0.25);

/// A step with the last factors is kept if it brings the error's energy down to this share. Otherwise new ones pay.
const REUSE_TRIAL: f64 = 1e-3;

/// A first sweep is kept if it brings the error's energy down to this share.
const SWEEP_TRIAL: f64 = 0.01;

/// The softening of the first descent. It falls tenfold after each that settles, and rises thirtyfold after any other.
const FIRST_GIVE: f64 = 0.1;

/// A solve aims for a residual of this share of the largest speed in it: a hundred units in the last place.
pub const GOAL: f64 = 2e-14;

/// And is content with this many times that, once it stops improving.
const GOOD_ENOUGH: f64 = 1e4;

/// Constraints that all but repeat each other, such as a car's four motors, leave the last digits to forces that are out
/// of all proportion. A solve ends when a descent keeps more than the first share of a residual that is within the
/// second share of what its largest impulse does.
const STALLED: (f64, f64) = (0.8, 1e-8);

/// A solve that converges at all takes a handful. This bounds one whose constraints contradict each other.
const MOST_ITERATIONS: u32 = 40;

/// An ordinary solve takes no more than this.
const FEW_ITERATIONS: u32 = 8;

/// Gauss–Seidel sweeps in each iteration, for a free-body diagram in an island too dense to factor.
const LARGE_SWEEPS: u32 = 16;

#[derive(Default)]
pub struct Problem {
    pub blocks: Vec<Block>,
    pub couples: Vec<Couple>,
    /// The scaled change in each mover's velocities.
    pub z: Vec<Six>,
    /// The greatest mass that its blocks act on.
    pub heaviest: f64,
    /// The rounding error of the last solve's rates.
    pub rounding: f64,
    /// The residual that the last solve aimed for.
    pub goal: f64,
    /// Whether solves give up after [`FEW_ITERATIONS`], since there is something easier to fall back on.
    pub is_impatient: bool,
    /// The time for which the forces that the stages found act beside its impulses, in seconds.
    pub staged_seconds: f64,
    /// The impulses with the least residual that a descent has started from.
    best: Vec<DVec3>,
    change: Vec<Six>,
    /// Whether any block is braced. If one has been, the part of z that no impulse accounts for, and a saved copy.
    is_braced: bool,
    remainder: Vec<Six>,
    saved_remainder: Vec<Six>,
    /// How far a descent has moved z.
    offset: Vec<Six>,
    matrix: Sparse,
    /// The pairs of movers that share a block, and whether the matrix could be arranged for them, once that is known.
    coupled: Vec<[u32; 2]>,
    arranged: Option<bool>,
    /// Whether the matrix holds the factors of a Newton step.
    factored: bool,
}

/// The residual's size: as an energy, to compare iterates, and as its largest speed.
#[derive(Clone, Copy)]
struct Error {
    energy: f64,
    speed: f64,
}

fn is_lock(block: &Block) -> bool {
    block.low == f64::NEG_INFINITY
}

impl Problem {
    pub fn clear(&mut self, nodes: usize) {
        self.blocks.clear();
        self.couples.clear();
        self.remainder.clear();
        (self.heaviest, self.is_braced) = (0.0, false);
        self.z.resize(nodes, Six::default());
        (self.arranged, self.factored, self.is_impatient, self.staged_seconds) = (None, false, false, 0.0);
    }

    /// [`Self::solve`], with the couples among the blocks.
    fn iterate(&mut self, floor: f64, meter: &Meter) -> bool {
        let (mut error, cold) = self.start(floor, meter);
        let fastest = self.blocks.iter().map(|block| block.target.abs().max_element()).fold(0.0, f64::larger);
        let noise = if self.blocks.iter().any(|block| block.has_friction) { floor } else { 0.0 };
        let least_give = NEWTON_GIVE.0.larger(noise / (NOISE_SHARE * fastest)).smaller(NEWTON_GIVE.1);
        let (mut give, mut least_energy, mut best) = (FIRST_GIVE, f64::INFINITY, f64::INFINITY);
        let mut stalled = false;
        for iteration in 0..if self.is_impatient { FEW_ITERATIONS } else { MOST_ITERATIONS } {
            self.brace();
            let largest = self.blocks.iter().map(|block| block.weight[0] * block.impulse.x.abs() / block.bracing);
            let largest = largest.fold(0.0, f64::larger);
            self.rounding = GOAL * largest.larger(fastest);
            self.goal = floor + self.rounding;
            if error.speed <= self.goal || !error.energy.is_finite() || meter.is_spent() {
                break;
            }
            least_energy = least_energy.smaller(error.energy);
            if self.blocks.len() == 1 && iteration < 2 {
                self.sweep(1, meter);
            } else if !self.can_factor() {
                self.sweep(LARGE_SWEEPS, meter);
            } else if !(cold && iteration == 0)
                && let Some(better) = self.newton(least_energy, least_give, meter)
            {
                error = better;
                continue;
            } else if error.speed <= GOOD_ENOUGH * self.goal {
                break;
            } else if error.speed > STALLED.0 * best && error.speed.smaller(best) <= STALLED.1 * largest {
                stalled = true;
                break;
            } else {
                if error.speed < best {
                    best = error.speed;
                    self.best.clear();
                    self.best.extend(self.blocks.iter().map(|block| block.impulse));
                }
                let settled = self.descend(give, error, meter);
                give = if settled { least_give.larger(give / 10.0) } else { FIRST_GIVE.smaller(give * 30.0) };
            }
            error = self.check(meter);
        }
        if best < error.speed {
            self.blocks.iter_mut().zip(&self.best).for_each(|(block, &impulse)| block.impulse = impulse);
            error = self.check(meter);
        }
        if stalled {
            // What is left counts as rounding, and not as a slip or an approach.
            (self.goal, self.rounding) = (self.goal.larger(error.speed), self.rounding.larger(0.1 * error.speed));
        }
        error.speed <= GOOD_ENOUGH * self.goal
    }

    /// Drops a first guess that is worse than none. Also says whether one-way constraints have no guess to go by.
    ///
    /// With no guess it tries a sweep, which is nearly the answer if the constraints barely affect each other.
    fn start(&mut self, floor: f64, meter: &Meter) -> (Error, bool) {
        let mut error = self.check(meter);
        if error.speed > floor && error.energy > self.blocks.iter().map(Block::error_without_impulse).sum() {
            self.blocks.iter_mut().for_each(|block| block.impulse = DVec3::ZERO);
            self.remainder.clear();
            error = self.check(meter);
        }
        let one_way = self.blocks.iter().any(|block| block.low == 0.0);
        if !one_way || error.speed <= floor || self.blocks.iter().any(|block| block.impulse != DVec3::ZERO) {
            return (error, false);
        }
        self.save();
        self.sweep(1, meter);
        let swept = self.check(meter);
        if self.blocks.len() == 1 || swept.energy < SWEEP_TRIAL * error.energy {
            return (swept, false);
        }
        self.take_back();
        (self.check(meter), true)
    }

    fn sum_impulses(&mut self) {
        self.z.fill(Six::default());
        for block in &self.blocks {
            block.push(block.impulse, &mut self.z);
        }
    }

    /// Finds z from the impulses, and each block's residual.
    fn check(&mut self, meter: &Meter) -> Error {
        self.limit_couples();
        self.sum_impulses();
        self.z.iter_mut().zip(&self.remainder).for_each(|(z, remainder)| z.add_scaled(1.0, remainder));
        let mut error = Error { energy: 0.0, speed: 0.0 };
        for block in &mut self.blocks {
            block.check(&self.z);
            if self.is_braced {
                block.forgive_rounding();
            }
            let squared = block.residual * block.residual;
            error.energy += squared.x / block.weight[0] + (squared.y + squared.z) / block.weight[1];
            error.speed = error.speed.larger(block.residual.abs().max_element());
        }
        meter.charge(8, self.blocks.len());
        error
    }

    fn sweep(&mut self, count: u32, meter: &Meter) {
        for _ in 0..count {
            self.blocks.iter_mut().for_each(|block| block.relax(&mut self.z));
        }
        meter.charge(10 * u64::from(count), self.blocks.len());
    }

    /// Brings the error well below `energy`, or else leaves the impulses as they were.
    fn newton(&mut self, energy: f64, give: f64, meter: &Meter) -> Option<Error> {
        self.save();
        // While no block changes mode, the last factors are nearly as good as new ones.
        if self.factored && self.blocks.iter().all(|block| block.mode == block.linear.mode) {
            let trial = self.take_step(meter);
            if trial.energy < REUSE_TRIAL * energy {
                return Some(trial);
            }
            self.take_back();
            self.check(meter);
        }
        for step in 0..NEWTON_TRIAL.0 {
            if step > 0 {
                self.brace();
            }
            let is_mixed = self.blocks.iter().any(is_lock) && self.blocks.iter().any(|block| block.has_friction);
            let softer = if is_mixed { give.larger(NEWTON_GIVE.0 * JOINT_STIFFNESS) } else { give };
            self.blocks
                .iter_mut()
                .for_each(|block| block.linearise(if is_lock(block) && is_mixed { NEWTON_GIVE.0 } else { softer }));
            self.linearise_couples();
            self.factor(meter, true);
            self.factored = true;
            let trial = self.take_step(meter);
            if trial.energy < NEWTON_TRIAL.1 * energy {
                return Some(trial);
            }
        }
        self.take_back();
        self.check(meter);
        None
    }

    fn save(&mut self) {
        self.blocks.iter_mut().for_each(|block| block.saved = block.impulse);
        self.saved_remainder.clone_from(&self.remainder);
    }

    fn take_back(&mut self) {
        self.blocks.iter_mut().for_each(|block| block.impulse = block.saved);
        self.remainder.clone_from(&self.saved_remainder);
    }

    fn can_factor(&mut self) -> bool {
        *self.arranged.get_or_insert_with(|| {
            self.coupled.clear();
            for Block { sides, .. } in &self.blocks {
                for (index, side) in sides.iter().enumerate() {
                    self.coupled.extend(sides[..index].iter().map(|other| [other.node as u32, side.node as u32]));
                }
            }
            self.coupled.dedup();
            self.matrix.arrange(self.z.len(), &self.coupled)
        })
    }

    /// Factors 1 + Jᵀ G J, with each block's G as it stands, and the couples' limits following their supports or fixed.
    fn factor(&mut self, meter: &Meter, limits_follow: bool) {
        debug_assert_eq!(self.arranged, Some(true));
        self.matrix.reset();
        for block in &self.blocks {
            for column in &block.sides {
                let Some(stiffened) = block.stiffened(&column.rows) else { continue };
                for row in &block.sides {
                    if block.has_friction {
                        self.matrix.add_products(row.node, column.node, &row.rows, &stiffened);
                    } else {
                        self.matrix.add_products(row.node, column.node, &[row.rows[0]], &[stiffened[0]]);
                    }
                }
                meter.charge(if block.has_friction { 10 } else { 4 }, block.sides.len());
            }
        }
        if limits_follow {
            self.add_couples_to_matrix();
        }
        meter.charge(20, self.matrix.factor() as usize);
    }

    fn take_step(&mut self, meter: &Meter) -> Error {
        self.change.clear();
        self.change.resize(self.z.len(), Six::default());
        for block in &self.blocks {
            block.push(block.step_for(DVec3::ZERO), &mut self.change);
        }
        self.push_couples();
        self.matrix.solve(&mut self.change);
        self.step_couples();
        for block in &mut self.blocks {
            block.impulse += block.step_for(block.response(&self.change));
        }
        if self.is_braced {
            self.keep_remainder();
        }
        meter.charge(8, self.blocks.len() + self.z.len() + 1);
        self.check(meter)
    }
}

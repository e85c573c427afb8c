//! Finds the impulses that satisfy a set of constraints, to rounding.
//!
//! Velocities are scaled by the root of the mass matrix, z = M^½ Δv, so that z = Jᵀ λ and u = b + J z. Newton's method
//! on the laws in [`super::block`] gives each step as δλ = c − G J δz, and hence (1 + Jᵀ G J) δz = Jᵀ c. That system
//! has six unknowns for each mover, however many contact points there are.

use glam::DVec3;

use super::block::Block;
use super::sparse::{MOST_NODES, Six, Sparse};

/// The softenings tried in turn for a Newton step. The first all but solves a linear problem in one step; the later
/// ones get past kinks where it overshoots.
const GIVES: [f64; 3] = [1e-9, 1e-5, 1e-2];

/// A solve aims for a residual of this share of the largest speed in it.
const GOAL: f64 = 2e-14;

/// And is content with this many times that, once it stops improving.
const GOOD_ENOUGH: f64 = 1e4;

const MOST_ITERATIONS: u32 = 40;

/// Gauss–Seidel sweeps each time that Newton's method is stuck.
const FALLBACK_SWEEPS: u32 = 16;

/// Counts work, in units of about a dozen arithmetic operations with their loads and stores.
#[derive(Clone, Copy, Debug, Default)]
pub struct Meter {
    pub used: u64,
    pub limit: u64,
}

impl Meter {
    pub fn charge(&mut self, each: u64, count: usize) {
        self.used += each * count as u64;
    }

    pub fn is_spent(&self) -> bool {
        self.used > self.limit
    }
}

#[derive(Default)]
pub struct Problem {
    pub blocks: Vec<Block>,
    /// The scaled change in each mover's velocities. The last entry is the world's, and stays zero.
    pub z: Vec<Six>,
    /// The residual that the last solve aimed for.
    pub goal: f64,
    change: Vec<Six>,
    matrix: Sparse,
    arranged: bool,
    factored: bool,
}

/// The residual's size: as an energy, to compare iterates, and as its largest speed.
#[derive(Clone, Copy)]
struct Error {
    energy: f64,
    speed: f64,
}

impl Problem {
    pub fn clear(&mut self, nodes: usize) {
        self.blocks.clear();
        self.z.resize(nodes + 1, Six::default());
        (self.arranged, self.factored) = (false, false);
    }

    /// Improves the blocks' impulses until the residual is rounding or within `floor`. Says whether it got there.
    pub fn solve(&mut self, floor: f64, meter: &mut Meter) -> bool {
        let mut error = self.check(meter);
        for iteration in 0..MOST_ITERATIONS {
            let largest = |block: &Block| block.target.abs().max_element().max(block.weight[0] * block.impulse.x.abs());
            self.goal = floor + GOAL * self.blocks.iter().map(largest).fold(0.0, f64::max);
            if error.speed <= self.goal || !error.energy.is_finite() || meter.is_spent() {
                break;
            }
            // A sweep settles a lone constraint outright, and gives a cold start its first guess at the modes.
            let lone = self.blocks.len() == 1 && iteration < 2;
            if lone || (iteration == 0 && self.blocks.iter().all(|block| block.impulse == DVec3::ZERO)) {
                error = self.sweep(1, meter);
            } else if let Some(better) = self.newton(error, meter) {
                error = better;
            } else if error.speed <= GOOD_ENOUGH * self.goal {
                self.check(meter);
                break;
            } else {
                error = self.sweep(FALLBACK_SWEEPS, meter);
            }
        }
        error.speed <= GOOD_ENOUGH * self.goal
    }

    /// Finds z from the impulses, and each block's residual.
    fn check(&mut self, meter: &mut Meter) -> Error {
        self.z.fill(Six::default());
        for block in &self.blocks {
            block.push(block.impulse, &mut self.z);
        }
        let mut error = Error { energy: 0.0, speed: 0.0 };
        for block in &mut self.blocks {
            block.check(&self.z);
            let squared = block.residual * block.residual;
            error.energy += squared.x / block.weight[0] + (squared.y + squared.z) / block.weight[1];
            error.speed = error.speed.max(block.residual.abs().max_element());
        }
        meter.charge(8, self.blocks.len());
        error
    }

    fn sweep(&mut self, count: u32, meter: &mut Meter) -> Error {
        for _ in 0..count {
            self.blocks.iter_mut().for_each(|block| block.relax(&mut self.z));
        }
        meter.charge(10 * u64::from(count), self.blocks.len());
        self.check(meter)
    }

    /// Takes one step that lowers the error. If none does, the impulses are left as they were.
    fn newton(&mut self, error: Error, meter: &mut Meter) -> Option<Error> {
        if self.z.len() > MOST_NODES {
            return None;
        }
        // While no block changes mode, the last factors are nearly as good as new ones.
        if self.factored && self.blocks.iter().all(|block| block.mode == block.linear.mode) {
            self.find_step(meter);
            let trial = self.try_step(1.0, meter);
            if trial.energy < 1e-3 * error.energy {
                return Some(trial);
            }
            self.try_step(0.0, meter);
        }
        for give in GIVES {
            self.factor(give, meter);
            self.find_step(meter);
            for length in [1.0, 0.5, 0.25, 0.06] {
                let trial = self.try_step(length, meter);
                if trial.energy < (1.0 - 0.2 * length) * error.energy {
                    return Some(trial);
                }
            }
            self.try_step(0.0, meter);
            if error.speed <= 100.0 * self.goal {
                break;
            }
        }
        None
    }

    fn factor(&mut self, give: f64, meter: &mut Meter) {
        let world = self.z.len() - 1;
        if !std::mem::replace(&mut self.arranged, true) {
            self.matrix.arrange(world, self.blocks.iter().map(|block| block.nodes));
        }
        self.matrix.reset();
        for block in &mut self.blocks {
            block.linearise(give);
            for (side, column) in block.nodes.into_iter().enumerate().filter(|&(_, node)| node != world) {
                let Some(stiffened) = block.stiffened(side) else { continue };
                for (rows, row) in block.rows.iter().zip(block.nodes).filter(|&(_, node)| node != world) {
                    if block.rough {
                        self.matrix.add_products(row, column, rows, &stiffened);
                    } else {
                        self.matrix.add_products(row, column, &[rows[0]], &[stiffened[0]]);
                    }
                    meter.charge(if block.rough { 10 } else { 4 }, 1);
                }
            }
        }
        meter.charge(20, self.matrix.factor() as usize);
        self.factored = true;
    }

    fn find_step(&mut self, meter: &mut Meter) {
        self.change.clear();
        self.change.resize(self.z.len(), Six::default());
        for block in &self.blocks {
            block.push(block.step_for(DVec3::ZERO), &mut self.change);
        }
        self.matrix.solve(&mut self.change);
        for block in &mut self.blocks {
            (block.step, block.saved) = (block.step_for(block.response(&self.change)), block.impulse);
        }
        meter.charge(8, self.blocks.len() + self.z.len());
    }

    fn try_step(&mut self, length: f64, meter: &mut Meter) -> Error {
        for block in &mut self.blocks {
            block.impulse = if length == 0.0 { block.saved } else { block.saved + block.step * length };
        }
        self.check(meter)
    }
}

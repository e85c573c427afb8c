//! Static and kinetic friction. A manifold shares one coefficient: μs while it is stuck, and μk once it moves even so.

mod patch;

use glam::{DVec3, Vec3Swizzles};
use patch::{Patch, Posed};
use smallvec::SmallVec;

use super::{Frame, Island};
use crate::extremes::Extremes;
use crate::laws::friction;
use crate::solver::exact::problem::{Block, Problem};

/// The forces that would hold everything still are only a first guess, and are found to this share of the fastest rate.
const GUESS_TOLERANCE: f64 = 1e-3;

/// The most times that one problem's friction is spread anew over areas. Each starts from the twists that the last solve
/// found, and one is enough unless a twist begins or ends.
const MOST_SPREADS: usize = 6;

/// The work of giving a pair the rows of its area, and of putting its own back.
const SPREAD_COST: u64 = 150;

/// How the friction of the problems that are being solved is spread.
#[derive(Default)]
pub struct Spreading {
    /// The patches of the last solve in the present state, and at the end of a move. Each try at a move is much like
    /// the last, and starts from them.
    applied: [Vec<Patch>; 2],
    /// Those that the last solve called for.
    wanted: Vec<Patch>,
    count: usize,
}

impl Spreading {
    /// To be called when the state or the constraints change.
    pub fn forget(&mut self) {
        self.applied.iter_mut().for_each(Vec::clear);
    }
}

impl Island {
    /// The largest rate that may be the error of the last solve.
    pub(super) fn noise(problem: &Problem) -> f64 {
        problem.goal + super::JITTER_MARGIN * problem.rounding
    }

    /// The pair of a block that was stuck, if the last solve has it sliding faster than `still`.
    fn moves_off(&self, problem: &Problem, block: &Block, still: f64) -> Option<usize> {
        let pair = self.constraints[block.constraint].pair().filter(|&pair| !self.pairs[pair].slips)?;
        (block.has_friction && block.rate.yz().length() > still + Self::noise(problem)).then_some(pair)
    }

    /// Gives each block its pair's present coefficient.
    fn set_coefficients(&self, problem: &mut Problem) {
        for block in &mut problem.blocks {
            if let Some(pair) = self.constraints[block.constraint].pair().map(|pair| &self.pairs[pair]) {
                let both = [pair.surface.static_friction, pair.surface.kinetic_friction];
                block.friction = friction::coefficient(both, pair.slips);
            }
        }
    }

    /// How many pairs that were stuck are held at none of their points, in the last solve.
    fn count_loose(&self, problem: &Problem, still: f64) -> usize {
        let pair = |block: &Block| self.constraints[block.constraint].pair();
        let pairs = problem.blocks.chunk_by(|one, next| pair(one) == pair(next));
        pairs.filter(|blocks| blocks.iter().all(|block| self.moves_off(problem, block, still).is_some())).count()
    }

    /// Coulomb's law can have several solutions: a strut may hold because it is pressed hard, or slide because it is not.
    /// If the one that was found lets something go, this looks for another, starting from the forces that would hold
    /// everything. It keeps that one if it lets less go.
    fn prefer_sticking(&self, problem: &mut Problem, floor: f64, still: f64) {
        let loose = self.count_loose(problem, still);
        if loose == 0 || self.is_hurried() {
            return;
        }
        let found: SmallVec<[(DVec3, f64); 64]> =
            problem.blocks.iter().map(|block| (block.impulse, block.low)).collect();
        let mut fastest = 0f64;
        for block in &mut problem.blocks {
            let pair = self.constraints[block.constraint].pair();
            block.is_glued = block.has_friction
                && block.low == 0.0
                && block.high > 0.0
                && pair.is_some_and(|pair| !self.pairs[pair].slips);
            block.low = if block.is_glued { f64::NEG_INFINITY } else { block.low };
            fastest = fastest.larger(block.rate.abs().max_element());
        }
        problem.forget_factors();
        let was_impatient = std::mem::replace(&mut problem.is_impatient, true);
        let can_hold = problem.solve(floor + GUESS_TOLERANCE * fastest, &self.meter);
        problem
            .blocks
            .iter_mut()
            .zip(&found)
            .for_each(|(block, found)| (block.is_glued, block.is_favoured, block.low) = (false, true, found.1));
        let holds = can_hold && problem.solve(floor, &self.meter) && self.count_loose(problem, still) < loose;
        problem.blocks.iter_mut().for_each(|block| block.is_favoured = false);
        problem.is_impatient = was_impatient;
        if !holds {
            problem.blocks.iter_mut().zip(&found).for_each(|(block, found)| block.impulse = found.0);
            problem.solve(floor, &self.meter);
        }
    }

    /// Solves the problem, and again with μk wherever μs did not hold. A point slides if it is faster than `still`.
    ///
    /// One saturated point is not a slip while the others hold the manifold still.
    fn solve_with_friction(&mut self, problem: &mut Problem, floor: f64, still: f64) -> bool {
        let mut converged = problem.solve(floor, &self.meter);
        if converged {
            self.prefer_sticking(problem, floor, still);
        }
        loop {
            let mut again = false;
            for block in &problem.blocks {
                let is_loaded = block.impulse.x * block.weight[0] > Self::noise(problem);
                if let Some(pair) = self.moves_off(problem, block, still).filter(|_| is_loaded) {
                    let pair = &mut self.pairs[pair];
                    pair.slips = true;
                    again |= pair.surface.kinetic_friction != pair.surface.static_friction;
                }
            }
            if !again {
                return converged;
            }
            self.set_coefficients(problem);
            converged = problem.solve(floor, &self.meter);
        }
    }

    fn start_spreading(&mut self, problem: &Problem, posed: Posed) {
        let mut applied = std::mem::take(&mut self.spreading.applied[posed.index()]);
        applied.retain_mut(|patch| patch.fit(&problem.blocks));
        if applied.is_empty() {
            self.guess_patches(problem, posed, &mut applied);
        }
        (self.spreading.applied[posed.index()], self.spreading.count) = (applied, 0);
    }

    /// As [`Self::solve_with_friction`], with the friction of each pair that twists spread over its area.
    fn solve_over_areas(&mut self, problem: &mut Problem, posed: Posed, floor: f64, still: f64) -> bool {
        let mut spreading = std::mem::take(&mut self.spreading);
        let Spreading { applied, wanted, count } = &mut spreading;
        let applied = &mut applied[posed.index()];
        let converged = loop {
            self.set_coefficients(problem);
            applied.iter_mut().for_each(|patch| patch.spread(problem));
            self.meter.charge(SPREAD_COST, applied.len());
            let converged = self.solve_with_friction(problem, floor, still);
            applied.iter().for_each(|patch| patch.gather(problem));
            if !(converged || applied.is_empty() || self.joints.is_empty()) {
                // Where joints all but decide a twist, as a car's do for its wheels, the rows of an area may leave no
                // solution however short the move is. The points' own rows then serve.
                applied.clear();
                *count = MOST_SPREADS;
                continue;
            }
            if !converged || *count == MOST_SPREADS {
                break converged;
            }
            let sliding = still + Self::noise(problem);
            wanted.clear();
            self.patches(problem, posed, sliding, applied, wanted);
            let is_stale = |patch: &Patch| patch.is_stale(&problem.blocks, wanted, sliding);
            if !(wanted.iter().any(|patch| patch.is_new) || applied.iter().any(is_stale)) {
                break true;
            }
            std::mem::swap(applied, wanted);
            *count += 1;
        };
        self.spreading = spreading;
        converged
    }

    /// As [`Self::solve_over_areas`]. A known sliding direction can leave no solution (Painlevé's paradox), and is
    /// then dropped.
    fn solve_unbound(&mut self, problem: &mut Problem, posed: Posed, floor: f64, still: f64) -> bool {
        if self.solve_over_areas(problem, posed, floor, still) {
            return true;
        }
        let mut dropped = false;
        for block in &mut problem.blocks {
            dropped |= block.heading.take().is_some();
        }
        self.spreading.forget();
        self.spreading.count = 0;
        dropped && self.solve_over_areas(problem, posed, floor, still)
    }

    /// As [`Self::solve_unbound`], with the friction of each wire following its normal force.
    fn solve_posed(&mut self, problem: &mut Problem, posed: Posed, floor: f64, still: f64) -> bool {
        self.solve_with_beads(problem, still, |island, problem| island.solve_unbound(problem, posed, floor, still))
    }

    /// Solves a problem that was posed in the present state, and says whether it converged.
    pub fn solve_or_unbind(&mut self, problem: &mut Problem, floor: f64, still: f64) -> bool {
        self.spreading.forget();
        self.solve_at_start(problem, floor, still)
    }

    /// The same, for the positions of the move that is being tried.
    pub fn solve_at_start(&mut self, problem: &mut Problem, floor: f64, still: f64) -> bool {
        self.start_spreading(problem, Posed::Now);
        self.solve_again(problem, floor, still)
    }

    /// The same, for a problem that was the last to be solved and whose targets have changed a little since.
    pub fn solve_again(&mut self, problem: &mut Problem, floor: f64, still: f64) -> bool {
        self.solve_posed(problem, Posed::Now, floor, still)
    }

    /// The same, for the velocities at the end of the move that is being tried, where the nodes are in `frames`.
    pub fn solve_at_end(&mut self, problem: &mut Problem, frames: &[Frame], floor: f64) -> bool {
        self.start_spreading(problem, Posed::AtEnd(frames));
        let converged = self.solve_posed(problem, Posed::AtEnd(frames), floor, self.still());
        self.keep_wheels_straight(problem, Posed::AtEnd(frames));
        converged
    }
}

//! The exact tier: one small island at a time, with impacts at their true times and constraints solved to rounding.
//!
//! A substep is a series of moves. Before each, the island is surveyed for what touches, and anything approaching is
//! resolved as an impact. A move runs to the end of the substep or to the next event, whichever comes first.
//!
//! | part | owns |
//! |---|---|
//! | `problem` | a set of impulses to be solved for |
//! | `island` | the present: members, pairs, joints and the constraints that hold |
//! | `linkage` | the rows of joints that all hold, which are solved for directly |
//! | `trial` | one move that is being tried |
//! | `search` | the paths along that move, on which it finds the first event |
//! | `advance` | the choice of each move's length |
//! | `record` | what the island has done so far in the step |

mod advance;
mod braking;
mod impact;
mod island;
mod linkage;
mod overlap;
mod problem;
mod record;
mod search;
mod statics;
mod trial;

use advance::{Advance, Pace, Swing};
use glam::DVec3;
pub use island::Input;
use island::Island;
use problem::Problem;
use record::Record;
use search::Path;
use trial::Trial;

use super::outcome::{JointForces, Outcome, Tally};
use super::precision::resolution;
use super::report::ForceEntry;
use super::span::Span;

/// The work that one free-body diagram may take: a hundred steps' worth, since it is asked for by a person.
const DIAGRAM_BUDGET: u64 = 20_000_000;

/// What an island may spend in a step.
#[derive(Clone, Copy)]
pub struct Budget {
    pub work: u64,
    /// Whether the moves that its joints and smooth forces call for are free. In a mesh of joints they are too dear.
    pub waives: bool,
}

/// The parts, kept from one island to the next so that a step does not allocate.
#[derive(Default)]
pub struct Exact {
    island: Island,
    problem: Problem,
    trial: Trial,
    swing: Swing,
    paths: Vec<Path>,
    record: Record,
}

impl Exact {
    /// Advances an island within a `budget` of work. Gives `None` if that runs out, or a solve that failed has added
    /// energy. A member that has a `guide` has that acceleration and torque in place of its smooth forces.
    pub fn advance(
        &mut self,
        input: Input,
        guide: &dyn Fn(u32) -> Option<(DVec3, DVec3)>,
        from_crowd: bool,
        span: Span,
        budget: Budget,
        outcome: &mut Outcome,
    ) -> Option<Tally> {
        let (Self { island, problem, trial, swing, paths, record }, system) =
            (self, input.topology.system(input.model));
        let (settings, h) = (&input.model.settings, span.dt / f64::from(span.substeps));
        island.load(input, guide, resolution(settings, h), budget.work);
        (island.from_crowd, island.is_brief) = (from_crowd, span.dt < island.h);
        record.begin(input.model, &island.members);
        overlap::remove(system, island, problem, &mut trial.motion, &mut record.tally, span.dt);
        if island.is_live {
            impact::Impact { island, problem, record }.take_up_joints(system);
        }
        let mut advance =
            Advance { system, pace: Pace::new(island, budget.waives), island, problem, trial, swing, paths, record };
        let finished = if settings.error_control().is_some() {
            advance.run(span.dt)
        } else {
            (0..span.substeps).all(|_| advance.run(h))
        };
        finished.then(|| record.store(island, outcome))
    }

    /// Whether the last island was given up because its smooth motion took too many moves.
    pub fn was_too_fast(&self) -> bool {
        // Joints that contradict each other have no motion to follow.
        self.record.is_too_fast && !(self.record.tally.unconverged || self.record.tally.overlap_removed)
    }

    /// The work that the last island took: what counted against its budget, and all of it.
    pub fn work(&self) -> (u64, u64) {
        (self.island.meter.used(), self.island.meter.total())
    }

    /// Reports each contact's force on each member, whose smooth forces give it this acceleration and torque. Returns
    /// what the joints carry.
    pub fn constraint_forces(
        &mut self,
        input: Input,
        smooth: &dyn Fn(u32) -> (DVec3, DVec3),
        report: &mut dyn FnMut(u32, ForceEntry),
    ) -> Vec<JointForces> {
        let h = input.model.settings.timestep / f64::from(input.model.settings.substeps);
        self.island.load(input, &|mover| Some(smooth(mover)), h, DIAGRAM_BUDGET);
        statics::solve(&mut self.island, &mut self.problem);
        statics::report(&self.island, &self.problem, report);
        statics::joint_forces(&self.island, &self.problem)
    }
}

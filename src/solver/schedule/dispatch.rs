//! Sends each island down the shortest path that can solve it, and commits the results.

use glam::DVec3;

use super::balance::Balances;
use super::islands::Progress;
use super::sleep;
use crate::collision::NearPair;
use crate::collision::broad_phase::{HALF_SPACE, REGION};
use crate::laws::Features;
use crate::model::Model;
use crate::solver::Solver;
use crate::solver::exact::Budget;
use crate::solver::formulas::check_formulas;
use crate::solver::kernels::balls::{self, Balls};
use crate::solver::kernels::gliding::{self, Gliding};
use crate::solver::kernels::{locked, lone};
use crate::solver::outcome::{Mark, Outcome, Tally};
use crate::solver::report::{Shortcut, StepError, Tier};
use crate::solver::span::Span;

/// An island of bouncing balls may look at pairs this often in a step, and this much more for each member.
const BALLS_BUDGET: (u64, u64) = (2_000_000, 2000);

/// The work allowed for a point wedged between planes, which has no other tier to go to.
const POINT_BUDGET: u64 = 1_000_000;

/// One island's solve, and where its results lie in the [`Outcome`].
struct Run {
    island: u32,
    from: Mark,
    to: Mark,
    tally: Tally,
}

#[derive(Default)]
pub struct Dispatch {
    pub outcome: Outcome,
    /// A mover whose motion was too fast to follow. The caller resets it.
    pub too_fast: Option<u32>,
    /// Whether each mover is in a mesh of joints, once that has been asked since the last edit.
    pub(super) in_mesh: Option<Vec<bool>>,
    pub(super) balances: Balances,
    balls: Balls,
    gliding: Gliding,
    runs: Vec<Run>,
    /// Islands to solve, the next one last.
    queue: Vec<u32>,
    order: Vec<(u64, u32)>,
    pub(super) members: Vec<u32>,
    pub(super) near: Vec<NearPair>,
    found: Vec<NearPair>,
    pub(super) close: Vec<u32>,
}

impl Dispatch {
    /// Must follow any edit.
    pub fn forget(&mut self) {
        self.in_mesh = None;
        self.balances.forget();
    }
}

impl Solver {
    fn suits_lone(&self, mover: u32) -> bool {
        let features = self.topology.features[mover as usize];
        if features.contains(Features::LARGE_GROUP) { lone::HANDLES_GUIDED } else { lone::HANDLES }.contains(features)
    }

    /// Advances one particle among planes, if that kernel can.
    fn solve_lone(&mut self, model: &Model, mover: usize, span: Span) -> Option<Tally> {
        if model.has_driven_planes() {
            return None;
        }
        let guide = self.groups.guide(mover).map(|guide| guide.0);
        lone::advance(model, mover, guide, span.dt, span.substeps, &mut self.dispatch.outcome)
    }

    /// Whether an island is one particle whose only neighbours are planes.
    fn is_lone(&self, island: u32) -> bool {
        let Some(mover) = self.islands.only_member(island) else { return false };
        self.suits_lone(mover)
            && self
                .islands
                .near_pairs(island)
                .all(|near| (HALF_SPACE..REGION).contains(&self.collision.near[near as usize].b))
    }

    /// Whether an island may meet something driven or a live material, which no kernel follows.
    pub(super) fn has_live_pairs(&self, model: &Model, island: u32) -> bool {
        !(model.live.is_empty() && model.drives.is_empty())
            && self
                .islands
                .near_pairs(island)
                .any(|near| self.collision.is_live(model, &self.collision.near[near as usize]))
    }

    /// Queues the islands in the order of their first members, which no other island can change.
    fn queue_islands(&mut self) {
        let Dispatch { order, queue, .. } = &mut self.dispatch;
        let islands = (0..).zip(&self.islands.list).filter(|(_, island)| island.size > 0);
        order.clear();
        order.extend(islands.map(|(index, island)| (island.first_member().into(), index)));
        order.sort_unstable();
        queue.clear();
        queue.extend(order.iter().rev().map(|entry| entry.1));
    }

    pub(in crate::solver) fn solve_islands(&mut self, model: &Model, span: Span) -> Result<(), StepError> {
        self.dispatch.outcome.rewind(Mark::default());
        self.dispatch.runs.clear();
        self.dispatch.balances.begin_pass();
        self.queue_islands();
        while let Some(island) = self.dispatch.queue.pop() {
            if self.islands.list[island as usize].progress != Progress::Waiting {
                continue;
            }
            let from = self.dispatch.outcome.mark();
            let solved = self.solve_island(model, island, span);
            check_formulas(model)?;
            match solved {
                Ok(tally) => {
                    self.islands.list[island as usize].progress = Progress::Solved(self.dispatch.runs.len() as u32);
                    self.dispatch.runs.push(Run { island, from, to: self.dispatch.outcome.mark(), tally });
                    self.widen_strays(model, from.end_states, span)?;
                }
                Err(shortcut) => {
                    self.dispatch.outcome.rewind(from);
                    self.islands.list[island as usize].progress = Progress::Crowd;
                    self.stats.note(shortcut);
                }
            }
        }
        Ok(())
    }

    /// Lists an island's members and near pairs in an order that does not depend on how it was put together.
    pub(super) fn gather(&mut self, island: u32) {
        let Dispatch { members, near, order, .. } = &mut self.dispatch;
        members.clear();
        self.islands.members(island).for_each(|mover| members.push(mover));
        members.sort_unstable();
        order.clear();
        for index in self.islands.near_pairs(island) {
            order.push((self.collision.near[index as usize].key(), index));
        }
        NearPair::list_once(&self.collision.near, order, near);
    }

    /// Advances balls on surfaces, if that kernel can. Those that were in the crowd tier still tremble, and are not tried.
    fn glide(&mut self, model: &Model, island: u32, span: Span) -> Option<Tally> {
        let suits = |mover: u32| {
            gliding::HANDLES.contains(self.topology.features[mover as usize])
                && !self.status[mover as usize].is_in(Tier::Crowd)
        };
        if model.surfaces.is_empty() || !self.islands.members(island).all(suits) || self.has_live_pairs(model, island) {
            return None;
        }
        self.gather(island);
        let Dispatch { gliding, members, near, outcome, .. } = &mut self.dispatch;
        let from = outcome.mark();
        let tally = gliding.advance((model, &self.collision), members, near, span.dt, outcome);
        if tally.is_none() {
            outcome.rewind(from);
        }
        tally
    }

    /// Advances an island that is one locked mover with nothing near it, if that kernel can.
    fn fly_locked(&mut self, model: &Model, island: u32, span: Span) -> Option<Tally> {
        let mover = self.islands.only_member(island).filter(|&mover| model.lock_joint(mover as usize).is_some())?;
        let is_alone = locked::HANDLES.contains(self.topology.features[mover as usize])
            && self.topology.attachments.joints(mover as usize).count() == 1
            && self.islands.near_pairs(island).next().is_none();
        self.gather(is_alone.then_some(island)?);
        locked::advance(model, mover, span.dt, &mut self.dispatch.outcome)
    }

    /// Solves an island by the shortest path that can, or says why it goes to the crowd tier.
    fn solve_island(&mut self, model: &Model, island: u32, span: Span) -> Result<Tally, Shortcut> {
        if let Some(tally) = self.glide(model, island, span).or_else(|| self.fly_locked(model, island, span)) {
            return Ok(tally);
        }
        let size = self.islands.list[island as usize].size;
        let (mut only_balls, mut cooling, lone) = (true, false, self.is_lone(island));
        for mover in self.islands.members(island) {
            only_balls &= balls::HANDLES.contains(self.topology.features[mover as usize]);
            cooling |= self.status[mover as usize].is_cooling();
        }
        if !(lone || only_balls) || self.has_live_pairs(model, island) {
            return self.solve_within_budget(model, island, span, cooling);
        }
        self.gather(island);
        let (from, dispatch) = (self.dispatch.outcome.mark(), &mut self.dispatch);
        let short_path = if lone {
            let mover = dispatch.members[0] as usize;
            self.solve_lone(model, mover, span)
        } else if dispatch.balls.load(model, &self.topology, &self.collision, &dispatch.members, &dispatch.near) {
            let mut budget = BALLS_BUDGET.0 + BALLS_BUDGET.1 * u64::from(size);
            dispatch.balls.advance(
                (model, &self.collision, &dispatch.members),
                (span.dt, span.substeps),
                &mut budget,
                &mut dispatch.outcome,
            )
        } else {
            None
        };
        if let Some(tally) = short_path {
            return Ok(tally);
        }
        self.dispatch.outcome.rewind(from);
        self.solve_within_budget(model, island, span, cooling)
    }

    /// Looks around each mover that strayed beyond its slack. Anything new joins its island, to be solved again.
    fn widen_strays(&mut self, model: &Model, first_state: usize, span: Span) -> Result<(), StepError> {
        let Dispatch { outcome, near, found, queue, .. } = &mut self.dispatch;
        found.clear();
        for end in &outcome.end_states[first_state..] {
            self.collision.widen(model, &self.topology, end.mover, end.stray, found)?;
        }
        for pair in found.iter().filter(|pair| near.binary_search_by_key(&pair.key(), NearPair::key).is_err()) {
            self.collision.near.push(*pair);
            queue.push(self.islands.join_by_near_pair(self.collision.movers(pair)));
        }
        // A sleeper that is reached wakes with its whole group, whose pairs have yet to be listed.
        let mut woke = false;
        for pair in found.iter() {
            for mover in self.collision.movers(pair) {
                if self.status[mover as usize].is_asleep() {
                    sleep::wake(&mut self.status, mover);
                    woke = true;
                }
            }
        }
        if woke {
            self.add_woken(model, span);
        }
        Ok(())
    }

    fn add_woken(&mut self, model: &Model, span: Span) {
        let first_new = self.collision.near.len();
        self.collision.find_near_of_woken(model, &self.topology, &mut sleep::waker(&mut self.status));
        self.predict_groups(model, span);
        for near in &self.collision.near[first_new..] {
            self.dispatch.queue.push(self.islands.join_by_near_pair(self.collision.movers(near)));
        }
        for &[a, b] in self.topology.bonds.iter().filter(|bond| !self.status[bond[0] as usize].is_asleep()) {
            if self.islands.of(a).is_none() || self.islands.of(a) != self.islands.of(b) {
                self.dispatch.queue.push(self.islands.join([a, b]));
            }
        }
    }

    /// Lists the crowd's members and gives them all their contacts. Says whether it has any members.
    pub(in crate::solver) fn list_crowd(&mut self, model: &Model) -> bool {
        self.crowd.members.clear();
        if self.islands.list.iter().any(|island| island.progress == Progress::Crowd) {
            let in_crowd = |mover: &u32| {
                self.islands
                    .of(*mover)
                    .is_some_and(|island| self.islands.list[island as usize].progress == Progress::Crowd)
            };
            self.crowd.members.extend((0..self.status.len() as u32).filter(in_crowd));
            self.collision.ensure_contacts(model, in_crowd);
        }
        !self.crowd.members.is_empty()
    }

    /// Writes into the model the results of every solve whose island has not grown since.
    pub(in crate::solver) fn commit_islands(&mut self, model: &mut Model, span: Span) {
        for index in 0..self.dispatch.runs.len() {
            let Run { island, from, to, tally } = self.dispatch.runs[index];
            if self.islands.list[island as usize].progress == Progress::Solved(index as u32) {
                self.commit(model, from, to, &tally, span);
            }
        }
        self.stats.islands += self.islands.list.iter().filter(|island| island.size > 0).count() as u32;
    }

    fn commit(&mut self, model: &mut Model, from: Mark, to: Mark, tally: &Tally, span: Span) {
        let outcome = &self.dispatch.outcome;
        for end in &outcome.end_states[from.end_states..to.end_states] {
            let mover = end.mover as usize;
            self.status[mover].set_tier(if tally.constrained { Tier::Exact } else { Tier::Free });
            if let Some((guide, _)) = self.groups.guide(mover) {
                if !(tally.constrained || tally.overlap_removed) {
                    self.groups.follow(model, mover);
                    continue;
                }
                let lasting = (end.velocity - model.movers.velocity[mover]) / span.dt - guide;
                self.groups.set_support(mover, if tally.impacts == 0 { lasting } else { DVec3::ZERO });
                self.stats.note(Shortcut::SteadyCoupling);
            }
            model.movers.set_state(mover, end.position, end.velocity, end.spin);
        }
        for (index, forces) in &outcome.contacts[from.contacts..to.contacts] {
            self.collision.contacts.take_forces(*index, forces);
            forces
                .lane
                .into_iter()
                .for_each(|lane| self.collision.lanes.set(self.collision.contacts[*index].ids, lane));
        }
        for (index, forces, tracked) in &outcome.joints[from.joints..to.joints] {
            model.joints[*index as usize].tracked.clone_from(tracked);
            self.joint_forces[*index as usize].clone_from(forces);
        }
        outcome.events[from.events..to.events].iter().for_each(|event| self.events.push(event));
        self.sensing.trail.extend(&outcome.legs[from.legs..to.legs]);
        self.count(tally);
    }

    /// Advances a mover that is in no island and that no batch could take: it may reach a plane, or its motion is fast.
    pub(in crate::solver) fn solve_alone(&mut self, model: &mut Model, mover: u32, span: Span) {
        self.dispatch.outcome.rewind(Mark::default());
        let tally = if self.suits_lone(mover) { self.solve_lone(model, mover as usize, span) } else { None };
        let tally = tally.or_else(|| {
            self.dispatch.outcome.rewind(Mark::default());
            self.dispatch.near.clear();
            self.dispatch.members.clear();
            self.dispatch.members.push(mover);
            self.solve_exactly(model, span, Budget { work: POINT_BUDGET * u64::from(span.substeps), waives: true })
        });
        let tally = tally.unwrap_or_else(|| {
            // It is wedged in a way that has no solution, and stays where it is.
            self.ledger.dissipated += model.movers.kinetic_energy(mover as usize);
            model.movers.velocity[mover as usize] = DVec3::ZERO;
            Tally { unconverged: true, ..Tally::default() }
        });
        self.commit(model, Mark::default(), self.dispatch.outcome.mark(), &tally, span);
    }
}

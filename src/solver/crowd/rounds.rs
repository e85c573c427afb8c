//! Takes each of the crowd's islands through a pass by itself, so that no other changes a bit of its motion.
//!
//! A **round** is a run of substeps that share one set of contact points. Most passes are one round. An island whose
//! members move far for their size takes several, and its contacts are brought up to date between them.

use super::guard::Around;
use super::shocks::Spent;
use super::substeps::{FEWEST_SUBSTEPS, Pace};
use crate::collision::NearPair;
use crate::extremes::Extremes;
use crate::laws;
use crate::model::Model;
use crate::solver::Solver;
use crate::solver::report::{Shortcut, Tier};
use crate::solver::schedule::budget::is_too_violent;
use crate::solver::schedule::sleep::stop_trembling;
use crate::solver::span::{Span, is_hopeless};
use crate::storage::clear_for;
use glam::DVec3;

/// How often in a pass an island may take in the movers that it ran into, and be solved again. Each costs a whole
/// solve, and what is still in the way joins in the next step.
const MOST_JOININGS: u32 = 2;

/// How often a round may be solved again with more substeps. Each try can multiply them many times over.
const MOST_REFINEMENTS: u32 = 3;

/// A heavy member that is falling through light ones shows its weight only as they stiffen, which takes more tries.
const MOST_WHEN_CRUSHED: u32 = 10;

/// An island that has to wait out more rounds than this in a pass is not just having a bad moment, and the step fails.
const MOST_WAITS: u32 = 32;

/// The most usual steps in a pass, times the things that take them. More would take several minutes.
pub const LONGEST_PASS: f64 = 1e8;

/// What a member costs in a substep, with its constraints, in the units of [`Solver::effort`].
const MEMBER_EFFORT: f64 = 25.0;

impl Solver {
    /// Advances the islands that are left to the crowd tier, in the order of their lowest members.
    pub(in crate::solver) fn solve_crowd(&mut self, model: &mut Model, span: Span) {
        if !self.list_crowd(model) {
            return;
        }
        let crowd = &mut self.crowd;
        std::mem::swap(&mut crowd.members, &mut crowd.waiting);
        crowd.members.clear();
        crowd.index_of.clear();
        crowd.index_of.resize(model.movers.len(), 0);
        crowd.guard.partners.forget();
        crowd.is_advanced.clear();
        crowd.is_advanced.resize(self.islands.list.len(), false);
        for at in 0..self.crowd.waiting.len() {
            if self.dispatch.too_fast.is_some() || model.live.has_failed() {
                return;
            }
            let mover = self.crowd.waiting[at];
            if self.islands.of(mover).is_some_and(|island| !self.crowd.is_advanced[island as usize]) {
                self.advance_island(model, mover, span.dt);
            }
        }
    }

    /// Advances the island that `mover` is in.
    fn advance_island(&mut self, model: &mut Model, mover: u32, dt: f64) {
        for joinings in 0..=MOST_JOININGS {
            self.gather_island(model, mover);
            self.collision.update_surfaces(model, &self.crowd.near, model.time + 0.5 * dt);
            if dt / model.settings.timestep * self.crowd.members.len() as f64 > LONGEST_PASS {
                return self.dispatch.too_fast = Some(mover);
            }
            self.solve_round(model, dt, dt);
            if model.live.has_failed() {
                return;
            }
            if joinings == MOST_JOININGS || !self.take_in_intruders() {
                break;
            }
        }
        let weightless = !self.topology.all.intersects(laws::GRAVITY | laws::LIVE_GRAVITY);
        for &mover in &self.crowd.members {
            self.status[mover as usize].set_tier(Tier::Crowd);
            self.status[mover as usize].set_slippery(weightless);
            self.groups.set_support(mover as usize, DVec3::ZERO);
        }
        self.collision.hold_places(&self.crowd.members);
        let waits = |solver: &Self| solver.stats.shortcuts[Shortcut::Unconverged as usize];
        let (mut left, effort_before, waits_before) = (dt, self.effort, waits(self));
        let (mut for_blows, impacts_before) = (0, self.stats.impacts);
        loop {
            let mut tally = self.crowd.store_contacts(model, &mut self.collision, &mut self.status, &mut self.events);
            self.crowd.store_joints(&mut self.joint_forces);
            tally.ledger = self.crowd.store_movers(model, &self.topology);
            self.crowd.store_angles(model);
            left -= self.crowd.length;
            self.crowd.store_crushed(&mut self.status, left <= 0.0);
            tally.contacts *= u32::from(left <= 0.0);
            self.count(&tally);
            if left <= 0.0 {
                break;
            }
            self.sensing.trail.pass_by(model, &self.crowd.members, dt - left);
            // A ram's blows have a limit of their own, and say nothing of the pace of the rounds to come.
            let effort = (self.effort - effort_before).saturating_sub(for_blows);
            if waits(self) > waits_before + MOST_WAITS || is_hopeless(effort, 1.0 - left / dt) {
                self.dispatch.too_fast = Some(mover);
                break;
            }
            self.collision.catch_up(
                model,
                &mut self.crowd.near,
                self.crowd.length.smaller(left),
                self.crowd.survey.gravity,
            );
            for_blows += self.solve_round(model, left, dt);
            if model.live.has_failed() {
                break;
            }
        }
        self.collision.restore_places(model, &self.crowd.near);
        let is_jostled = self.crowd.is_jostled(model);
        // A machine has a larger budget, and its impacts say little of its cost.
        let is_violent = self.crowd.joints.is_empty()
            && is_too_violent(self.crowd.members.len(), self.crowd.near.len(), self.stats.impacts - impacts_before);
        for &mover in &self.crowd.members {
            if is_violent {
                self.status[mover as usize].wait_in_crowd();
            }
            self.status[mover as usize].set_pace(self.crowd.pace.0);
            self.status[mover as usize].set_jostled(is_jostled);
        }
        if self.crowd.is_plain() && self.crowd.account.anchored {
            self.ledger.dissipated += stop_trembling(model, &self.status, &self.crowd.members, dt);
        }
        if let Some(island) = self.islands.of(mover) {
            self.crowd.is_advanced[island as usize] = true;
        }
    }

    /// Lists the members, near pairs and joints of a mover's island, in an order that depends on nothing outside it.
    fn gather_island(&mut self, model: &Model, mover: u32) {
        let (crowd, island) = (&mut self.crowd, self.islands.of(mover).unwrap_or_default());
        crowd.forget_driven(model);
        crowd.members.drain(..).for_each(|old| crowd.index_of[old as usize] = 0);
        // For a large part of the world, to look through all of it is quicker than to follow lists and sort.
        let is_most = self.islands.list[island as usize].size as usize * 4 > crowd.index_of.len();
        if is_most {
            let all = (0..).zip(self.islands.membership());
            crowd.members.extend(all.filter(|each| *each.1 == island).map(|each| each.0));
        } else {
            crowd.members.extend(self.islands.members(island));
            crowd.members.sort_unstable();
        }
        // Where islands have merged, the larger has the say.
        let paces: usize = crowd.members.iter().map(|&mover| usize::from(self.status[mover as usize].pace())).sum();
        crowd.pace = Pace(((paces + crowd.members.len() / 2) / crowd.members.len()) as u8);
        (1..).zip(&crowd.members).for_each(|(index, &mover)| crowd.index_of[mover as usize] = index);

        // A counting sort by the lower side's mover leaves only each mover's few pairs to be put in order.
        let (all, starts, listed) = (&self.collision.near, &mut crowd.scratch, &mut crowd.listed);
        let group = |near: &NearPair| crowd.index_of[self.collision.owners[near.a.min(near.b) as usize] as usize];
        listed.clear();
        if is_most {
            let is_own = |near: &NearPair| crowd.index_of[self.collision.owners[near.a as usize] as usize] != 0;
            listed.extend((0..).zip(all).filter(|(_, near)| is_own(near)).map(|(index, _)| index));
        } else {
            listed.extend(self.islands.near_pairs(island));
        }
        starts.clear();
        starts.resize(crowd.members.len() + 2, 0);
        listed.iter().for_each(|&index| starts[group(&all[index as usize]) as usize + 1] += 1);
        (1..starts.len()).for_each(|at| starts[at] += starts[at - 1]);
        let count = listed.len();
        clear_for(&mut self.order, count);
        self.order.resize(count, (0, 0));
        for &index in listed.iter() {
            let start = &mut starts[group(&all[index as usize]) as usize];
            self.order[*start as usize] = (all[index as usize].key(), index);
            *start += 1;
        }
        clear_for(&mut crowd.near, count);
        let mut from = 0;
        for &to in starts.iter() {
            NearPair::append_once(all, &mut self.order[from..to as usize], &mut crowd.near);
            from = to as usize;
        }
        crowd.near.iter_mut().for_each(|near| self.collision.ensure_contact(model, near));
        self.collision.list_spares(&mut crowd.near);

        crowd.joints.clear();
        for &mover in &crowd.members {
            let first_moving =
                |joint: &usize| model.joints[*joint].ends.iter().find(|end| model.movers.moves(end.mover));
            let own = self.topology.attachments.joints(mover as usize).filter(|&own| !model.joints[own].is_implicit());
            crowd.joints.extend(own.filter(|joint| first_moving(joint).is_some_and(|end| end.mover == mover)));
        }
    }

    /// Solves the round that starts with `left` seconds left of a pass of `dt`, and writes nothing back. Returns the
    /// effort that was waived for a ram's blows.
    fn solve_round(&mut self, model: &Model, left: f64, dt: f64) -> u64 {
        let (elapsed, mut for_blows) = (dt - left, 0.0);
        let (crowd, topology, collision) = (&mut self.crowd, &self.topology, &self.collision);
        crowd.time = model.time + elapsed;
        let before = crowd.survey.agitation;
        crowd.find_driven(model, collision);
        crowd.survey(model, topology, collision, &self.groups, &self.joint_forces, dt);
        crowd.scale_masses(model, collision, &self.status);
        let spent = if elapsed > 0.0 { crowd.spent } else { Spent::default() };
        // Once a round has had to be solved again, the rest of the pass keeps to what that one needed. Otherwise each would
        // first try, and throw away, all the time that is left.
        crowd.was_refined &= elapsed > 0.0;
        crowd.survey.agitation = crowd.survey.agitation.larger(if crowd.was_refined { before } else { 0.0 });
        (crowd.is_cold, crowd.is_crushed) = (false, false);
        for refinements in 0..=MOST_WHEN_CRUSHED {
            crowd.plan(model, topology, collision, left);
            crowd.prepare(model, topology, collision, &self.groups, &self.joint_forces);
            crowd.spent = spent;
            crowd.take_substeps(model, topology, collision);
            crowd.was_refined |= refinements > 0;
            let is_usual = elapsed == 0.0 && refinements == 0;
            let added = f64::from(crowd.substeps) - if is_usual { FEWEST_SUBSTEPS } else { 0.0 };
            let added = added + f64::from(crowd.spent.sweeps - spent.sweeps);
            self.effort += (MEMBER_EFFORT * crowd.survey.size * added) as u64;
            for_blows += MEMBER_EFFORT * crowd.survey.size * f64::from(crowd.spent.waived - spent.waived);
            let may_refine = refinements < if crowd.is_crushed { MOST_WHEN_CRUSHED } else { MOST_REFINEMENTS };
            if !crowd.has_run_away() {
                if !((crowd.scale_for_shock(model) || crowd.review(model)) && may_refine) {
                    break;
                }
            } else if may_refine {
                crowd.start_afresh();
            } else {
                // Nothing that can be afforded follows it, so it waits out this round.
                crowd.is_cold = true;
                crowd.prepare(model, topology, collision, &self.groups, &self.joint_forces);
                self.stats.note(Shortcut::Unconverged);
                break;
            }
        }
        crowd.spent.ran_out = false;
        let passed = [elapsed / dt, crowd.h * f64::from(crowd.substeps) / dt];
        crowd.finish(Around { model, topology, collision, passed });
        for_blows as u64
    }

    /// Joins the island to those that it ran into, and says whether there were any that have yet to be advanced.
    fn take_in_intruders(&mut self) -> bool {
        let (crowd, mut grew) = (&mut self.crowd, false);
        for &movers in &crowd.guard.intrusions {
            if !self.islands.of(movers[1]).is_some_and(|island| crowd.is_advanced[island as usize]) {
                self.islands.join(movers);
                crowd.is_advanced.resize(self.islands.list.len(), false);
                grew = true;
            }
        }
        grew
    }
}

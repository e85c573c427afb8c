//! Chooses each island's tier, and solves those of the exact tier.

use glam::DVec3;

use super::balance::{self, Balance, Balances, Task};
use super::budget::{self, Census};
use super::islands::{Islands, Progress};
use super::sleep;
use crate::collision::broad_phase::{Aabb, HALF_SPACE, REGION};
use crate::collision::{Collision, NearPair};
use crate::laws::{self, Features, gravitation};
use crate::model::{Joint, Model, Movers, NONE};
use crate::solver::Solver;
use crate::solver::exact::{Budget, Input};
use crate::solver::formulas::check_formulas;
use crate::solver::kernels::balls::{self, Balls};
use crate::solver::kernels::gliding::{self, Gliding};
use crate::solver::kernels::{locked, lone};
use crate::solver::outcome::{Outcome, Tally};
use crate::solver::report::{Shortcut, StepError, Tier};
use crate::solver::span::Span;

/// A jointed island of more members than this goes to the crowd tier if its swinging is too fast to follow.
const LONG_CHAIN: usize = 100;

/// The neighbours of an island of up to this many members are looked for around all of them.
const SMALL_ISLAND: u32 = 6;

/// An island of bouncing balls may look at pairs this often in a step, and this much more for each member.
const BALLS_BUDGET: (u64, u64) = (2_000_000, 2000);

/// The work allowed for a point wedged between planes, which has no other tier to go to.
const POINT_BUDGET: u64 = 1_000_000;

/// One island's solve, and where its results lie in the [`Outcome`].
struct Run {
    island: u32,
    from: [usize; 5],
    to: [usize; 5],
    tally: Tally,
}

#[derive(Default)]
pub struct Dispatch {
    pub outcome: Outcome,
    /// A mover whose motion was too fast to follow. The caller resets it.
    pub too_fast: Option<u32>,
    /// Whether each mover is in a mesh of joints, once that has been asked since the last edit.
    in_mesh: Option<Vec<bool>>,
    balances: Balances,
    balls: Balls,
    gliding: Gliding,
    runs: Vec<Run>,
    /// Islands to solve, the next one last.
    queue: Vec<u32>,
    order: Vec<(u64, u32)>,
    pub(super) members: Vec<u32>,
    pub(super) near: Vec<NearPair>,
    found: Vec<NearPair>,
    close: Vec<u32>,
}

/// The parts that are awake, not of this island, and close to its members, or to the lowest-numbered if it has many.
fn count_neighbours(collision: &Collision, islands: &Islands, island: u32, close: &mut Vec<u32>) -> usize {
    let parts = || islands.members(island).filter_map(|mover| collision.parts(mover).next());
    let Some(part) = parts().min() else { return 0 };
    let others = parts().take(if islands.list[island as usize].size <= SMALL_ISLAND { usize::MAX } else { 0 });
    let centers = others.chain([part]).map(|part| collision.sweeps[part as usize].center);
    let (low, high) =
        centers.fold((DVec3::INFINITY, DVec3::NEG_INFINITY), |(low, high), at| (low.min(at), high.max(at)));
    let radius = collision.colliders[part as usize].radius;
    collision.broad_phase.neighbours_in_any_order(
        part,
        &Aabb { low, high }.padded(budget::NEIGHBOURHOOD * radius),
        close,
    );
    let sweeps = close.iter().filter_map(|&other| collision.sweeps.get(other as usize));
    sweeps.filter(|sweep| sweep.awake && sweep.mover != NONE && islands.of(sweep.mover) != Some(island)).count()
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
    fn has_live_pairs(&self, model: &Model, island: u32) -> bool {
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

    /// Counts what an island is made of, or gives `None` as soon as that is too much for the exact tier. It leaves out
    /// the neighbours.
    pub(super) fn census(&mut self, model: &Model, island: u32) -> Option<Census> {
        let (in_mesh, mut census) =
            (self.dispatch.in_mesh.get_or_insert_with(|| budget::find_meshes(model)), Census::default());
        let calm = budget::CALM * model.settings.gravity.length() * model.settings.timestep;
        let mut locks = 0;
        for mover in self.islands.members(island).map(|mover| mover as usize) {
            let is_first = |&joint: &usize| {
                model.joints[joint]
                    .ends
                    .iter()
                    .find(|end| model.movers.moves(end.mover))
                    .is_some_and(|end| end.mover as usize == mover)
            };
            census.members += 1;
            census.from_crowd |= self.status[mover].is_in(Tier::Crowd);
            census.is_rough |= self.status[mover].is_rough();
            census.is_stirred |= model.movers.velocity[mover].length_squared() > calm * calm;
            for joint in self.topology.attachments.joints(mover).filter(is_first) {
                *if model.joints[joint].is_implicit() { &mut locks } else { &mut census.joints } += 1;
                let Joint { motor, ends, .. } = &model.joints[joint];
                census.motors += usize::from(motor.is_some());
                census.servos += usize::from(motor.is_some_and(|motor| motor.servo.is_some()));
                census.is_anchored |=
                    !model.joints[joint].is_implicit() && ends.iter().any(|end| !model.movers.moves(end.mover));
            }
            census.in_mesh += usize::from(in_mesh.get(mover) == Some(&true));
        }
        census.count_locks(locks);
        let mut near = self.islands.near_pairs(island);
        while census.is_affordable() {
            let Some(index) = near.next() else { return Some(census) };
            let near = &self.collision.near[index as usize];
            if census.joints == 0 && self.collision.parts_on_mesh(near.b) > budget::MOST_ON_A_MESH {
                return None;
            }
            census.points += near.points.max((!self.collision.is_spare(near.b)).into()) as usize;
        }
        None
    }

    pub(in crate::solver) fn solve_islands(&mut self, model: &Model, span: Span) -> Result<(), StepError> {
        self.dispatch.outcome.rewind([0; 5]);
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
                    self.widen_strays(model, from[0], span)?;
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

    /// Solves an island by the general method, unless it is `cooling` after an overrun or would take too much work.
    fn solve_within_budget(
        &mut self,
        model: &Model,
        island: u32,
        span: Span,
        cooling: bool,
    ) -> Result<Tally, Shortcut> {
        let mut census = self.census(model, island).ok_or(Shortcut::LargeIsland)?;
        // With nothing to solve for, the work is the integrator's own and cannot run away. Nor is there a budget for what
        // the crowd tier could not follow.
        let is_free = census.points + census.joints == 0 || self.outlasts_an_orbit(model, island, span);
        if cooling && !is_free {
            return Err(Shortcut::OverBudget);
        }
        if census.points > 0 {
            census.neighbours = count_neighbours(&self.collision, &self.islands, island, &mut self.dispatch.close);
        }
        if census.is_in_throng() {
            self.islands.members(island).for_each(|mover| self.status[mover as usize].wait_in_crowd());
        }
        if !census.is_affordable() {
            return Err(Shortcut::LargeIsland);
        }
        let budget = census.budget(model, span).saturating_sub(self.islands.list[island as usize].spent);
        if budget == 0 && !is_free {
            return Err(Shortcut::OverBudget);
        }
        self.gather(island);
        self.dispatch.near.iter_mut().for_each(|near| self.collision.ensure_contact(model, near));
        let may_balance = !census.from_crowd && self.may_balance(model, island);
        let Dispatch { members, near, balances, outcome, .. } = &mut self.dispatch;
        let (task, from) = (Task { span, budget, members: members.len(), pairs: near.len() }, outcome.mark());
        if may_balance && let Some(Balance { contacts, work, .. }) = balances.repeat(model, members, task, outcome) {
            self.islands.list[island as usize].spent += work.0;
            self.effort += work.1;
            return Ok(Tally { contacts, constrained: true, ..Tally::default() });
        }
        let is_stiff = census.points > 0
            && self.topology.all.intersects(laws::ANGULAR_DRAG | laws::LIVE_ANGULAR_DRAG)
            && self.dispatch.members.iter().any(|&mover| budget::has_stiff_spin(model, mover));
        let budget = Budget { work: if is_free { u64::MAX } else { budget }, waives: census.waives() && !is_stiff };
        let (mut tally, work) = (self.solve_exactly(model, span, budget), self.exact.work());
        self.islands.list[island as usize].spent += work.0;
        let Dispatch { members, balances, outcome, .. } = &mut self.dispatch;
        let balance = tally.as_mut().filter(|_| may_balance).and_then(|tally| {
            let is_balanced = balance::settle((model, &self.collision), (outcome, from), tally, span.dt);
            is_balanced.then_some(Balance { task, contacts: tally.contacts, work })
        });
        balances.note(members, balance);
        tally.ok_or_else(|| {
            members.iter().for_each(|&mover| self.status[mover as usize].start_cooling());
            Shortcut::OverBudget
        })
    }

    /// Whether two things that may touch attract so strongly that a grazing orbit would turn a radian within the span, as
    /// on the Earth in a quarter of an hour. The crowd tier would take their attraction as steady.
    fn outlasts_an_orbit(&self, model: &Model, island: u32, span: Span) -> bool {
        let Some(law) = model.settings.gravitation.filter(|_| model.settings.error_control().is_some()) else {
            return false;
        };
        let is_fast = |near: &NearPair| {
            let parts = [near.a, near.b].map(|side| self.collision.colliders.get(side as usize));
            let [Some(a), Some(b)] = parts.map(|part| part.map(|part| part.mover as usize)) else { return false };
            let Movers { mass, radius, .. } = &model.movers;
            gravitation::orbital_rate(&law, mass[a] + mass[b], radius[a] + radius[b]) * span.dt > 1.0
        };
        !self.islands.members(island).any(|mover| self.topology.has(mover as usize, Features::LARGE_GROUP))
            && self.islands.near_pairs(island).any(|near| is_fast(&self.collision.near[near as usize]))
    }

    /// Whether the forces on an island stay the same for as long as it keeps still.
    fn may_balance(&self, model: &Model, island: u32) -> bool {
        self.islands.members(island).all(|mover| balance::HANDLES.contains(self.topology.features[mover as usize]))
            && !self.has_live_pairs(model, island)
    }

    /// Solves the gathered island by the general method.
    fn solve_exactly(&mut self, model: &Model, span: Span, budget: Budget) -> Option<Tally> {
        let Dispatch { members, near, outcome, .. } = &mut self.dispatch;
        let (topology, collision, joint_forces) = (&self.topology, &self.collision, &self.joint_forces);
        let input = Input { model, topology, collision, joint_forces, members, near };
        let from_crowd = members.iter().any(|&mover| self.status[mover as usize].is_in(Tier::Crowd));
        let guide = |mover: u32| self.groups.guide(mover as usize);

        let tally = self.exact.advance(input, &guide, from_crowd, span, budget, outcome);
        self.effort += self.exact.work().1;
        // A smooth motion that cannot be followed here would be wrong in the crowd tier. Only a long chain may give way there.
        if tally.is_none() && (self.exact.was_too_fast() || budget.work == u64::MAX) && members.len() <= LONG_CHAIN {
            self.dispatch.too_fast = Some(members[0]);
        }
        tally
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

    fn commit(&mut self, model: &mut Model, from: [usize; 5], to: [usize; 5], tally: &Tally, span: Span) {
        let outcome = &self.dispatch.outcome;
        for end in &outcome.end_states[from[0]..to[0]] {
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
        for (index, forces) in &outcome.contacts[from[1]..to[1]] {
            self.collision.contacts.take_forces(*index, forces);
            forces
                .lane
                .into_iter()
                .for_each(|lane| self.collision.lanes.set(self.collision.contacts[*index].ids, lane));
        }
        for (index, forces, tracked) in &outcome.joints[from[2]..to[2]] {
            model.joints[*index as usize].tracked.clone_from(tracked);
            self.joint_forces[*index as usize].clone_from(forces);
        }
        outcome.events[from[3]..to[3]].iter().for_each(|event| self.events.push(event));
        self.sensing.trail.extend(&outcome.legs[from[4]..to[4]]);
        self.count(tally);
    }

    /// Advances a mover that is in no island and that no batch could take: it may reach a plane, or its motion is fast.
    pub(in crate::solver) fn solve_alone(&mut self, model: &mut Model, mover: u32, span: Span) {
        self.dispatch.outcome.rewind([0; 5]);
        let tally = if self.suits_lone(mover) { self.solve_lone(model, mover as usize, span) } else { None };
        let tally = tally.or_else(|| {
            self.dispatch.outcome.rewind([0; 5]);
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
        self.commit(model, [0; 5], self.dispatch.outcome.mark(), &tally, span);
    }
}

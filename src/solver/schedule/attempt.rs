//! Tries an island in the exact tier, by the general method and within its budget.

use glam::DVec3;

use super::balance::{self, Balance, Task};
use super::budget::{self, Census};
use super::dispatch::Dispatch;
use super::islands::Islands;
use crate::collision::broad_phase::Aabb;
use crate::collision::{Collision, NearPair};
use crate::extremes::Extremes;
use crate::laws::{self, Features, gravitation};
use crate::model::{Joint, Model, Movers, NONE};
use crate::solver::Solver;
use crate::solver::exact::{Budget, Input};
use crate::solver::outcome::Tally;
use crate::solver::report::{Shortcut, Tier};
use crate::solver::span::{MOST_WORK, Span};

/// A jointed island of more members than this goes to the crowd tier if its swinging is too fast to follow.
const LONG_CHAIN: usize = 100;

/// The crowd tier follows an attraction only roughly if a grazing orbit turns by over the first of these many radians in
/// a span, as on the Earth in a quarter of an hour. It is then a last resort. Beyond the second it cannot follow at all.
const ORBIT: (f64, f64) = (1.0, 4.0);

/// The neighbours of an island of up to this many members are looked for around all of them.
const SMALL_ISLAND: u32 = 6;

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

impl Solver {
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

    /// The work that an island may still take, or why it is not worth trying. One that is `cooling` has just overrun.
    fn budget_for(&mut self, model: &Model, island: u32, span: Span, cooling: bool) -> Result<Budget, Shortcut> {
        let mut census = self.census(model, island).ok_or(Shortcut::LargeIsland)?;
        // With nothing to solve for, the work is the integrator's own and cannot run away. Nor is there a budget for what
        // the crowd tier could not follow well.
        let (is_smooth, orbit) = (census.points + census.joints == 0, self.orbital_turn(model, island, span));
        let is_free = is_smooth || orbit > ORBIT.0;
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
        let left = census.budget(model, span).saturating_sub(self.islands.list[island as usize].spent);
        if left == 0 && !is_free {
            return Err(Shortcut::OverBudget);
        }
        let is_stiff = census.points > 0
            && self.topology.all.intersects(laws::ANGULAR_DRAG | laws::LIVE_ANGULAR_DRAG)
            && self.islands.members(island).any(|mover| budget::has_stiff_spin(model, mover));
        let work = if is_smooth || orbit > ORBIT.1 {
            u64::MAX
        } else if is_free {
            MOST_WORK
        } else {
            left
        };
        Ok(Budget { work, waives: census.waives() && !is_stiff })
    }

    /// Solves an island, or repeats its last result if it is in balance, or says why it goes to the crowd tier.
    pub(super) fn solve_within_budget(
        &mut self,
        model: &Model,
        island: u32,
        span: Span,
        cooling: bool,
    ) -> Result<Tally, Shortcut> {
        let budget = self.budget_for(model, island, span, cooling)?;
        self.gather(island);
        self.dispatch.near.iter_mut().for_each(|near| self.collision.ensure_contact(model, near));
        let may_balance = self.may_balance(model, island);
        let Dispatch { members, near, balances, outcome, .. } = &mut self.dispatch;
        let (task, from) =
            (Task { span, budget: budget.work, members: members.len(), pairs: near.len() }, outcome.mark());
        if may_balance && let Some(Balance { contacts, work, .. }) = balances.repeat(model, members, task, outcome) {
            self.islands.list[island as usize].spent += work.0;
            self.effort += work.1;
            return Ok(Tally { contacts, constrained: true, ..Tally::default() });
        }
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

    /// The most radians that a grazing orbit of two things that may touch would turn within the span. See [`ORBIT`].
    fn orbital_turn(&self, model: &Model, island: u32, span: Span) -> f64 {
        let Some(law) = model.settings.gravitation.filter(|_| model.settings.error_control().is_some()) else {
            return 0.0;
        };
        if self.islands.members(island).any(|mover| self.topology.has(mover as usize, Features::LARGE_GROUP)) {
            return 0.0;
        }
        let rate = |near: &NearPair| {
            let parts = [near.a, near.b].map(|side| self.collision.colliders.get(side as usize));
            let [Some(a), Some(b)] = parts.map(|part| part.map(|part| part.mover as usize)) else { return 0.0 };
            let Movers { mass, radius, .. } = &model.movers;
            gravitation::orbital_rate(&law, mass[a] + mass[b], radius[a] + radius[b])
        };
        let rates = self.islands.near_pairs(island).map(|near| rate(&self.collision.near[near as usize]));
        rates.fold(0.0, Extremes::larger) * span.dt
    }

    /// Whether the forces on an island stay the same for as long as it keeps still. One from the crowd tier has yet to.
    fn may_balance(&self, model: &Model, island: u32) -> bool {
        let suits = |mover: usize| {
            balance::HANDLES.contains(self.topology.features[mover]) && !self.status[mover].is_in(Tier::Crowd)
        };
        self.islands.members(island).all(|mover| suits(mover as usize)) && !self.has_live_pairs(model, island)
    }

    /// Solves the gathered island by the general method.
    pub(super) fn solve_exactly(&mut self, model: &Model, span: Span, budget: Budget) -> Option<Tally> {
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
}

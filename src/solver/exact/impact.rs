//! Impacts, one pair at a time, by Poisson's law: push until the approach stops, then give back e times that impulse.
//!
//! Friction acts in both phases. Joints and contacts that bear a load take part, without bouncing, so a blow passes
//! through whatever rests on the floor. Contacts that merely touch wait their turn, as in Newton's cradle.

pub mod dead_points;
mod motors;

use glam::{DMat2, DVec3};

use super::island::{Constraint, Force, Island, IslandJoint, Members, Source};
use super::problem::{Block, Problem, Six};
use super::record::Record;
use crate::constraints::RowKind;
use crate::extremes::Extremes;
use crate::laws::{System, restitution};
use crate::model::{Id, Surface};
use crate::solver::rationing::affordable_share;
use crate::solver::report::{Event, EventKind, Ledger};

/// A contact bears a load if its force gives more than this share of the island's largest acceleration.
const LOADED: f64 = 1e-6;

/// Inelastic impacts in a row of touching things can go on without end. One that has fallen to this share of the
/// substep's hardest ends the series.
const COLLAPSED: f64 = 1e-6;

/// A pair with more impacts than this in one substep chatters. A box that lands flat takes four, one for each corner.
const CHATTER: u32 = 4;

/// A rebound may return this share more energy than the impact took, so that rounding does not scale an elastic one.
const ROUNDING_GAIN: f64 = 1e-9;

fn touches(island: &Island, constraint: &Constraint) -> bool {
    !constraint.is_covered
        && constraint.start.row.gap * constraint.lever(island.precision.size) <= island.precision.touch
}

/// The constraint that next needs an impulse, if any does: the one that touches and is closing fastest. Motors find out
/// before that whether they stall, and start after it.
pub fn hardest_approach(island: &Island) -> Option<usize> {
    if let Some(motor) = motors::in_doubt(island) {
        return Some(motor);
    }
    let mut hardest = (None, 0.0);
    for (index, constraint) in
        island.constraints.iter().enumerate().filter(|(_, constraint)| constraint.kind().is_one_way())
    {
        let rate = constraint.rate * constraint.lever(island.precision.size);
        if constraint.rate < -constraint.resting && rate < hardest.1 && touches(island, constraint) {
            hardest = (Some(index), rate);
        }
    }
    hardest.0.or_else(|| motors::waiting(island))
}

fn surface_of(island: &Island, constraint: &Constraint) -> Surface {
    constraint.pair().map_or_else(Surface::default, |pair| island.pairs[pair].surface)
}

fn bears_a_load(island: &Island, constraint: &Constraint) -> bool {
    let force = match constraint.source {
        Source::Contact { pair, .. } => island.pairs[pair].held.iter().map(|held| held.1.normal).sum(),
        Source::Joint { .. } => constraint.force.normal / constraint.lever(island.precision.size),
    };
    let mobility = constraint.mobility(&island.members.frames);
    !constraint.is_covered
        && constraint.rate <= constraint.resting
        && force * mobility > LOADED * island.members.largest_acceleration + 100.0 * island.still() / island.h
}

/// One impact while it is being resolved.
pub struct Impact<'a> {
    pub island: &'a mut Island,
    pub problem: &'a mut Problem,
    pub record: &'a mut Record,
}

impl Impact<'_> {
    /// Resolves the impact at one constraint, in a substep whose fastest approach so far is `hardest`.
    pub fn resolve(&mut self, system: System, index: usize, hardest: f64) {
        if self.island.constraints[index].kind().is_motor() {
            self.drive(index);
        } else {
            self.strike(index, hardest);
        }
        let margins = (self.island.precision.touch, self.island.still());
        let (time, Members { loads, state, rates, .. }) = (self.island.members.time(), &mut self.island.members);
        loads.hold_springs(system, time, state, margins);
        loads.evaluate(system, time, state, rates);
        self.island.update_surfaces(system, self.island.gathering_distance());
        self.island.classify();
    }

    /// A joint whose ends are made to move apart at once takes up that motion as a plastic impact.
    pub fn take_up_joints(&mut self, system: System) {
        /// A rate within this many times the speed that counts as none is left to the next move.
        const SUDDEN: f64 = 1e4;
        let island = &*self.island;
        let is_jerked = |each: &Constraint| {
            each.kind() == RowKind::Equality
                && island.is_driving(each)
                && each.rate.abs() > SUDDEN * island.still() / each.lever(island.precision.size)
        };
        if let Some(index) = island.constraints.iter().position(is_jerked).filter(|_| !island.from_crowd) {
            self.resolve(system, index, 0.0);
        }
    }

    /// Counts the work that an impulse on a constraint takes from whatever drives it: λ (s − J v), over the driven nodes.
    /// A kick counts all that the members gain as less dissipation, so that is put right too.
    fn count_driving(island: &Island, constraint: &Constraint, impulse: DVec3, speed: f64, ledger: &mut Ledger) {
        let Members { frames, .. } = &island.members;
        let given = |node: usize| if node > island.members.world() { frames[node].at } else { Default::default() };
        let work = impulse.x * speed - impulse.dot(constraint.along(&constraint.start, given));
        *ledger += Ledger { dissipated: work, work };
    }

    fn strike(&mut self, index: usize, hardest: f64) {
        let struck = self.island.constraints[index].clone();
        let (surface, approach) = (surface_of(self.island, &struck), -struck.rate);

        let chatters = struck.pair().is_some_and(|pair| {
            self.island.pairs[pair].strikes += 1;
            self.island.pairs[pair].strikes > CHATTER
        });
        let is_short = chatters || approach < self.island.members.largest_acceleration * self.island.h;
        let cut_short = is_short && self.island.is_hurried();
        let collapsed = surface.restitution < 1.0 && (cut_short || approach < COLLAPSED * hardest);
        let coefficient =
            if collapsed { 0.0 } else { restitution::coefficient(surface.restitution, approach, struck.resting) };
        let is_own = |other: usize, constraint: &Constraint| {
            other == index || (struck.pair().is_some() && constraint.pair() == struck.pair())
        };
        let mut impulse = DVec3::ZERO;
        if surface.tangent_loss > 0.0 {
            impulse += self
                .lose_sliding(index, restitution::sliding_lost(surface.tangent_loss, surface.restitution, coefficient));
        }

        self.problem.clear(self.island.members.world());
        for (other, constraint) in self.island.constraints.iter().enumerate() {
            // With no bounce, taking the pairs in turn would only creep up on the answer that solving them together gives.
            let (own, speed) =
                (surface_of(self.island, constraint).restitution, constraint.rate.abs().larger(approach));
            // One that is to lose a share of its sliding needs an impact of its own.
            let waits = surface_of(self.island, constraint).tangent_loss > 0.0 && constraint.rate < -constraint.resting;
            let equally_dead = !waits
                && coefficient == 0.0
                && (collapsed || restitution::coefficient(own, speed, constraint.resting) == 0.0);
            let takes_part = match constraint.kind() {
                RowKind::Equality | RowKind::Friction => true,
                RowKind::Motor { max_effort } => {
                    max_effort.is_infinite() && constraint.rate.abs() <= constraint.resting
                }
                RowKind::Stop | RowKind::Tether => {
                    touches(self.island, constraint) && (is_own(other, constraint) || equally_dead)
                        || bears_a_load(self.island, constraint)
                }
            };
            if takes_part {
                let (frames, bounds) = (&self.island.members.frames, constraint.bounds(0.0));
                self.problem.pose(
                    (other, &constraint.nodes),
                    &constraint.start,
                    frames,
                    constraint.has_friction,
                    bounds,
                );
            }
        }
        self.island.meter.charge(12, self.problem.blocks.len());
        self.problem
            .blocks
            .iter()
            .for_each(|block| self.island.constraints[block.constraint].trial.impulse = Force::default());
        self.island.pairs.iter_mut().for_each(|pair| pair.slips = pair.slid);
        let lost = -self.impact_phase(f64::INFINITY);
        if self.is_forced_against_lock(index, approach) {
            // Rigid impulses would grow without bound, and their rounding would fling it. The crowd tier lets it pass.
            return self.island.meter.charge(self.island.meter.limit, 1);
        }
        if coefficient > 0.0 {
            for block in &mut self.problem.blocks {
                if is_own(block.constraint, &self.island.constraints[block.constraint]) {
                    block.low = restitution::rebound(coefficient, block.impulse.x.larger(0.0));
                }
                block.impulse *= coefficient;
            }
            self.impact_phase(lost.larger(0.0));
        }

        let (mut moment, mut weight) = (DVec3::ZERO, 0.0);
        for block in &self.problem.blocks {
            let point = &self.island.constraints[block.constraint];
            if !is_own(block.constraint, point) {
                continue;
            }
            impulse += point.start.normal() * point.trial.impulse.normal + point.trial.impulse.friction;
            moment += point.start.arms[0] * point.trial.impulse.normal;
            weight += point.trial.impulse.normal;
        }
        self.report_impact(&struck, if weight > 0.0 { moment / weight } else { struck.start.arms[0] }, impulse);
    }

    /// Whether the phase that was just solved could not stop an `approach`, in an island where something driven may be
    /// pushing a thing along an axis that it is locked on.
    fn is_forced_against_lock(&self, index: usize, approach: f64) -> bool {
        /// The share of the approach that is left. A solve that can stop it leaves only rounding.
        const UNSTOPPED: f64 = 0.01;
        let mut locks = self.island.joints.iter().filter_map(|joint| joint.joint.lock());
        let is_closing = |block: &Block| block.constraint == index && block.rate.x < -UNSTOPPED * approach;
        !self.island.members.driven.is_empty()
            && locks.any(|lock| lock.is_own)
            && self.problem.blocks.iter().any(is_closing)
    }

    /// Solves the blocks that are posed, from the present velocities. Says whether it converged.
    fn solve_phase(&mut self) -> bool {
        for block in &mut self.problem.blocks {
            let constraint = &self.island.constraints[block.constraint];
            block.target = constraint.along(&constraint.start, |node| self.island.members.frames[node].at);
            block.target.x -= constraint.start.row.speed;
        }
        self.island.solve_or_unbind(self.problem, 0.0, self.island.still())
    }

    /// Solves one phase and applies it, scaled down if it would add more than `most` joules. Returns what it adds.
    fn impact_phase(&mut self, most: f64) -> f64 {
        self.record.tally.unconverged |= !self.solve_phase();
        self.island.jitter = self.problem.rounding;
        // The kinetic energy changes by s λ · u + ½ s² |z|² when the impulses are scaled by s.
        let linear: f64 = self.problem.blocks.iter().map(|block| block.impulse.dot(block.target)).sum();
        let quadratic: f64 = self.problem.z.iter().map(|z| 0.5 * z.dot(z)).sum();
        let too_much = linear + quadratic > most * (1.0 + ROUNDING_GAIN);
        let scale = if too_much { affordable_share(linear, quadratic, most) } else { 1.0 };
        let is_geared = dead_points::is_near(self.island);
        for block in &self.problem.blocks {
            let Constraint { start, trial, .. } = &mut self.island.constraints[block.constraint];
            trial.impulse.add(scale, start.force(block));
            let is_counted = start.row.kind.is_motor() || is_geared && start.row.kind == RowKind::Equality;
            if is_counted {
                // It works at the mean of its speeds before and after. The kick counts all that is gained as dissipation.
                let speed = start.row.speed + block.target.x + 0.5 * scale * (block.rate.x - block.target.x);
                let work = scale * block.impulse.x * speed;
                self.record.tally.ledger += Ledger { dissipated: work, work };
            }
            let constraint = &self.island.constraints[block.constraint];
            if self.island.is_live && self.island.is_driving(constraint) {
                let speed = if is_counted { 0.0 } else { constraint.start.row.speed };
                Self::count_driving(
                    self.island,
                    constraint,
                    block.impulse * scale,
                    speed,
                    &mut self.record.tally.ledger,
                );
            }
        }
        self.kick_members(scale);
        scale * (linear + scale * quadratic)
    }

    /// Applies `scale` times the problem's change in velocities.
    fn kick_members(&mut self, scale: f64) {
        let members = &mut self.island.members;
        let before = members.kinetic_energy();
        for (node, z) in self.problem.z.iter().enumerate() {
            let (gain, angular_gain) = members.frames[node].kick(&members.loads, node, &(*z * scale));
            members.state.kick(node, members.loads.inertias.get(node), gain, angular_gain);
            members.frames[node].at = members.state.kinematics(node as u32);
        }
        self.record.tally.ledger.dissipated += before - members.kinetic_energy();
    }

    /// The classroom rule: removes a share of the sliding velocity. Returns the impulse on side A.
    fn lose_sliding(&mut self, index: usize, share: f64) -> DVec3 {
        let (Constraint { start, nodes, .. }, frames) =
            (self.island.constraints[index].clone(), &self.island.members.frames);
        self.problem.clear(self.island.members.world());
        let block = &*self.problem.pose((index, &nodes), &start, frames, true, (0.0, 0.0));
        let entry = |i: usize, j: usize| block.sides.iter().map(|side| side.rows[i].dot(&side.rows[j])).sum();
        let response = DMat2::from_cols_array(&[entry(1, 1), entry(1, 2), entry(2, 1), entry(2, 2)]);
        let across = response.inverse() * start.across(start.slip(&frames[nodes[0]].at, &frames[nodes[1]].at)) * -share;
        let impulse = DVec3::new(0.0, across.x, across.y);
        Self::count_driving(self.island, &self.island.constraints[index], impulse, 0.0, &mut self.record.tally.ledger);
        self.problem.z.fill(Six::default());
        self.problem.blocks[0].push(impulse, &mut self.problem.z);
        self.kick_members(1.0);
        self.island.classify();
        start.tangent(impulse)
    }

    /// Reports an impact that gave side A this impulse, at this arm if it is of a pair.
    fn report_impact(&mut self, struck: &Constraint, arm: DVec3, impulse: DVec3) {
        let (frames, time) = (&self.island.members.frames, self.island.members.time());
        let mut report = |[a, b]: [Id; 2], point, normal, impulse| {
            self.record.events.push(Event { kind: EventKind::Impact, time, a, b, point, normal, impulse });
        };
        match struck.source {
            Source::Contact { pair, .. } => {
                report(
                    self.island.pairs[pair].ids,
                    frames[struck.nodes[0]].at.position + arm,
                    struck.start.normal(),
                    impulse,
                );
            }
            Source::Joint { joint: index, .. } => {
                let IslandJoint { ids, joint, .. } = &self.island.joints[index];
                let point = |end: usize| joint.ends[end].point(&frames[struck.nodes[end]].at);
                if joint.stops().is_empty() {
                    let normal = struck.start.normal().try_normalize().unwrap_or(struck.start.row.jacobian[0].angular);
                    report([ids[0], joint.id], point(0), normal, impulse);
                }
                // A string jerks everything that it runs through, in all of its sections.
                for end in (0..joint.stops().len()).filter(|&end| frames[struck.nodes[end]].is_member()) {
                    let rows = self.problem.blocks.iter().map(|block| &self.island.constraints[block.constraint]);
                    let own = rows.filter(|row| matches!(row.source, Source::Joint { joint, .. } if joint == index));
                    let impulse: DVec3 =
                        own.map(|row| row.start.row.jacobian[end].linear * row.trial.impulse.normal).sum();
                    if let Some(normal) = impulse.try_normalize() {
                        report([ids[end], joint.id], point(end), normal, impulse);
                    }
                }
            }
        }
        (self.record.tally.impacts, self.record.tally.constrained) = (self.record.tally.impacts + 1, true);
    }
}

//! Solves for the forces of joints whose rows are all known to hold.
//!
//! There is then nothing to search for. With velocities scaled as in [`super::problem`], the rates are u = b + J Jᵀ λ,
//! and u = 0 is a linear system. The rows of a tree are independent, so one factorisation solves it to rounding. Those of
//! a loop may repeat each other, as a flat four-bar's hinges do. Its matrix is softened, which shares the load evenly,
//! and the solve is repeated on what that leaves over.

mod ldl;

use std::ops::Range;

use glam::DVec3;
use ldl::{Ldl, Width};

use super::island::{Constraint, Frame, Island, IslandJoint, Members, Source};
use super::problem::{GOAL, Meter, NEWTON_GIVE, Six};
use crate::constraints::{JointKind, RowKind, Rows, separation};
use crate::extremes::Extremes;
use crate::laws::System;
use crate::model::{Kinematics, Rates, State};
use crate::solver::loads::Loads;

/// A softened solve is repeated at most this often, and only while each leaves under this share of the last residual.
const REFINEMENTS: (u32, f64) = (6, 0.25);

/// The work of stating a joint, and of each of its rows, in units of a dozen operations.
const MEASURING_COST: (usize, usize) = (8, 6);

/// A row that holds.
pub struct Held {
    /// The index of its constraint, its slot among its joint's rows, and its place in the matrix.
    pub constraint: usize,
    slot: usize,
    pub place: usize,
    /// Metres for each unit of its gap.
    pub lever: f64,
    /// The forces between which it holds.
    bounds: [f64; 2],
}

/// A joint that has such rows.
struct Link {
    joint: usize,
    nodes: [usize; 2],
    held: Range<usize>,
    line: Option<Line>,
}

/// A rod or a rope between things that do not turn. Stating its row as any other's would be half of a chain's work.
struct Line {
    /// A's anchor less B's.
    offset: DVec3,
    length: f64,
    /// That of C in terms of the distance.
    sign: f64,
}

impl Line {
    fn of(IslandJoint { joint, is_live, .. }: &IslandJoint, members: &Members) -> Option<Self> {
        let sign = match joint.kind {
            JointKind::Rod => 1.0,
            JointKind::Rope => -1.0,
            _ => return None,
        };
        let ([a, b], points) = (joint.two_ends(), members.loads.inertias.len()..=members.world());
        let is_plain = !is_live && [a, b].iter().all(|end| points.contains(&(end.mover as usize)));
        is_plain.then(|| Self { offset: a.anchor - b.anchor, length: joint.length, sign })
    }
}

#[derive(Default)]
pub struct Linkage {
    pub held: Vec<Held>,
    links: Vec<Link>,
    ends: Vec<[usize; 2]>,
    matrix: Ldl,
    /// By place: each row's C as it was last measured, and the b to solve for.
    pub gaps: Vec<f64>,
    pub targets: Vec<f64>,
    /// What the last solve found: each row's λ, and the scaled change in each member's velocities.
    pub impulses: Vec<f64>,
    pub z: Vec<Six>,
    step: Vec<f64>,
    stated: Rows,
}

/// The forces between which a row of this kind has no rate.
fn bounds(constraint: &Constraint) -> Option<[f64; 2]> {
    match constraint.kind() {
        RowKind::Equality => Some([f64::NEG_INFINITY, f64::INFINITY]),
        RowKind::Tether => Some([0.0, f64::INFINITY]),
        RowKind::Motor { max_effort } => Some([-max_effort, max_effort]),
        RowKind::Stop | RowKind::Friction => None,
    }
}

impl Linkage {
    /// Takes the active constraints that `holds` picks, and says whether it can solve for them.
    ///
    /// It cannot if a joint has more than two ends, or a row may have nothing to move. Nor can it if a part is light,
    /// since its acceleration is a small difference of huge forces.
    pub fn hold(&mut self, island: &Island, holds: impl Fn(&Constraint) -> bool) -> bool {
        if !island.uses_kernels || island.has_light_joint() {
            return false;
        }
        let (world, inertias) = (island.members.world(), &island.members.loads.inertias);
        let turns = |&node: &usize| inertias.get(node).is_some_and(|each| !each.singular && each.largest_inverse > 0.0);
        self.held.clear();
        self.links.clear();
        for (index, constraint) in island.constraints.iter().enumerate().filter(|(_, each)| each.active && holds(each))
        {
            let (Source::Joint { joint, slot }, &[a, b], Some(bounds)) =
                (&constraint.source, &constraint.nodes[..], bounds(constraint))
            else {
                return false;
            };
            let movable = if constraint.start.row.is_angular() { [a, b].iter().any(turns) } else { a.min(b) < world };
            if a == b || !movable {
                return false;
            }
            let (at, lever) = (self.held.len(), constraint.lever(island.precision.size));
            self.held.push(Held { constraint: index, slot: *slot, place: 0, lever, bounds });
            match self.links.last_mut().filter(|link| link.joint == *joint) {
                Some(link) => link.held.end += 1,
                None => {
                    let line = Line::of(&island.joints[*joint], &island.members);
                    self.links.push(Link { joint: *joint, nodes: [a, b], held: at..at + 1, line });
                }
            }
        }
        !self.held.is_empty() && self.arrange(world)
    }

    fn arrange(&mut self, world: usize) -> bool {
        let width = Width::for_joints(self.links.iter().map(|link| link.held.len()));
        let ends_of = |link: &Link| link.nodes.map(|node| node.min(world));
        self.ends.clear();
        for link in &self.links {
            let first = width as usize * self.ends.len();
            self.held[link.held.clone()].iter_mut().zip(first..).for_each(|(held, place)| held.place = place);
            self.ends.extend(std::iter::repeat_n(ends_of(link), link.held.len().div_ceil(width as usize)));
        }
        for list in [&mut self.gaps, &mut self.targets] {
            list.clear();
            list.resize(width as usize * self.ends.len(), 0.0);
        }
        self.z.resize(world + 1, Six::default());
        let is_sparse = self.matrix.arrange(width, world, &self.ends);
        self.matrix.look_for_loop(self.links.iter().map(ends_of));
        is_sparse
    }

    /// States the rows with the nodes in these frames. Each one's target is what its C̈ would be if only the driven nodes
    /// had accelerations, which are `given`.
    pub fn measure(
        &mut self,
        joints: &[IslandJoint],
        setting @ (_, loads, _): (System, &Loads, f64),
        frames: &[Frame],
        given: &[Kinematics],
        meter: &Meter,
    ) {
        let (rows, gaps, targets) = (&mut self.matrix.rows[..], &mut self.gaps[..], &mut self.targets[..]);
        for link in &self.links {
            let ([a, b], held) = ([&frames[link.nodes[0]], &frames[link.nodes[1]]], &self.held[link.held.clone()]);
            if let Some(Line { offset, length, sign }) = link.line {
                let (direction, distance, swing) =
                    separation((a.at.position - b.at.position) + offset, a.at.velocity - b.at.velocity);
                let place = held[0].place;
                rows[place] = [a.scale_force(direction * sign), b.scale_force(direction * -sign)];
                (gaps[place], targets[place]) = (sign * (distance - length), sign * swing);
                continue;
            }
            joints[link.joint].write_rows(setting, frames, &[a.at, b.at], &mut self.stated);
            let stated = &self.stated[..];
            for &Held { slot, place, .. } in held {
                let (row, jacobian) = (&stated[slot], &stated[slot].jacobian[..]);
                rows[place] = [a.scale(&jacobian[0]), b.scale(&jacobian[1])];
                (gaps[place], targets[place]) = (row.gap, row.curvature);
            }
            if !given.is_empty() {
                let of_driven = |node: usize| node.checked_sub(loads.members.len() + 1).map(|place| given[place]);
                let ends = link.nodes.map(|node| of_driven(node).unwrap_or_default());
                held.iter().for_each(|held| targets[held.place] += stated[held.slot].along(&ends));
            }
        }
        meter.charge(1, MEASURING_COST.0 * self.links.len() + MEASURING_COST.1 * self.held.len());
    }

    /// Makes each row's target its J v, with the members in this state. Returns the rounding error of that.
    pub fn aim_at_rates(&mut self, frames: &[Frame], state: &State) -> f64 {
        let (world, mut fastest) = (self.z.len() - 1, 0f64);
        for (node, (z, frame)) in self.z.iter_mut().zip(&frames[..world]).enumerate() {
            *z = frame.scale_rates(state.velocity[node], state.spin.get(node).map(|spin| spin.angular_momentum));
            fastest = fastest.larger(state.velocity[node].length_squared());
        }
        self.targets.fill(0.0);
        self.matrix.respond(&self.z, &mut self.targets);
        GOAL * fastest.sqrt()
    }

    /// Whether its joints close a loop, directly or through the world.
    pub fn has_loop(&self) -> bool {
        self.matrix.has_loop
    }

    /// The largest of some numbers, one for each row, with angles taken at the island's size.
    pub fn largest(&self, values: &[f64]) -> f64 {
        self.held.iter().fold(0.0, |most, held| most.larger(values[held.place].abs() * held.lever))
    }

    /// Finds the impulses that cancel the targets, with the last factors. Says whether it leaves no more than `floor` and
    /// rounding. If the rows have been measured again since those factors, that is only nearly so.
    pub fn solve(&mut self, floor: f64, meter: &Meter) -> bool {
        self.impulses.clear();
        self.impulses.extend(self.targets.iter().map(|target| -target));
        self.matrix.solve(&mut self.impulses);
        self.z.fill(Six::default());
        self.matrix.push(&self.impulses, &mut self.z);
        meter.charge(self.matrix.costs().1, 1);
        if !self.matrix.has_loop {
            return true;
        }
        let (goal, mut last) = (floor + self.rounding(), f64::INFINITY);
        for _ in 0..REFINEMENTS.0 {
            self.step.clone_from(&self.targets);
            self.matrix.respond(&self.z, &mut self.step);
            let left = self.largest(&self.step);
            if left <= goal || left > REFINEMENTS.1 * last {
                return left <= goal;
            }
            last = left;
            self.step.iter_mut().for_each(|residual| *residual = -*residual);
            self.matrix.solve(&mut self.step);
            self.matrix.push(&self.step, &mut self.z);
            self.impulses.iter_mut().zip(&self.step).for_each(|(impulse, step)| *impulse += step);
            meter.charge(self.matrix.costs().1, 1);
        }
        false
    }

    /// The rounding error of the last solve's rates.
    fn rounding(&self) -> f64 {
        let each =
            self.held.iter().map(|held| self.matrix.weights[held.place] * self.impulses[held.place].abs() * held.lever);
        GOAL * each.fold(0.0, f64::larger)
    }

    /// Finds the forces that keep each row's C̈ = J a + curvature at zero in a stage whose smooth forces give `rates`,
    /// to the share `slack` of the largest acceleration. If every row holds, returns how far off the accelerations may be.
    pub fn find_forces(&mut self, stage: &Stage, rates: &Rates, slack: f64) -> Option<f64> {
        let &Stage { system, loads, time, state, joints, frames, given, meter } = stage;
        let world = loads.members.len();
        self.measure(joints, (system, loads, time), frames, given, meter);
        let mut largest = 0f64;
        for (node, (free, frame)) in self.z.iter_mut().zip(&frames[..world]).enumerate() {
            // I α = τ − ω × L.
            let gyroscopic = || state.angular_velocity[node].cross(state.spin[node].angular_momentum);
            let torque = rates.torque.get(node).map(|torque| torque - gyroscopic());
            *free = frame.scale_rates(rates.acceleration[node], torque);
            largest = largest.larger(rates.acceleration[node].abs().element_sum());
        }
        self.z[world] = Six::default();
        self.matrix.respond(&self.z, &mut self.targets);
        meter.charge(1, self.matrix.costs().0 as usize + 6 * world);
        let has_loop = self.matrix.has_loop;
        let is_independent = self.matrix.factor(if has_loop { NEWTON_GIVE.0 } else { 0.0 });
        let floor = slack * largest.larger(self.largest(&self.targets));
        let is_solved = self.solve(floor, meter) && is_independent;
        let holds = |held: &Held| (held.bounds[0]..=held.bounds[1]).contains(&self.impulses[held.place]);
        let left = if has_loop { self.largest(&self.step) } else { 0.0 };
        (is_solved && self.held.iter().all(holds)).then(|| (left + self.rounding()).smaller(floor))
    }
}

/// An island at one stage of a move.
pub struct Stage<'a> {
    pub system: System<'a>,
    pub loads: &'a Loads,
    pub time: f64,
    pub state: &'a State,
    pub joints: &'a [IslandJoint],
    pub frames: &'a [Frame],
    /// The accelerations of the driven nodes.
    pub given: &'a [Kinematics],
    pub meter: &'a Meter,
}

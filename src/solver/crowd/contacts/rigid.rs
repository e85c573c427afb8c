//! Solves the contacts and joints as rigid ones, to convergence, for the few moments when a fixed number of sweeps will not do.
//!
//! A sweep stops only the share m / M of a mass M that presses on a cornered mass m, so plain sweeps would need M / m
//! turns. Here each starts from the last result plus the last change, λ + (λ − λ'), which is Nesterov's acceleration.
//! The slow error then swings as a cosine and reaches zero after about √(M / m) sweeps. There the sweep turns against
//! the change, and the change is dropped (the adaptive restart of O'Donoghue and Candès). Sweeps go forward and back,
//! since only a symmetric iteration stays stable under that.

use super::{ContactSolver, Manifolds, Point, Sides, add_within, inverse};
use crate::collision::SOFT_TOUCH;
use crate::extremes::Extremes;
use crate::lanes::Lane;
use crate::solver::crowd::bodies::{BodyMass, BodyState, LANES, Lanes};
use crate::solver::crowd::pivots::PivotSolver;
use crate::solver::crowd::rows::RowSolver;

/// A gap below this share of the thickness counts as closed. It is the least that soft contacts yield under a load.
const CLOSED: f32 = 2e-3;

/// Levelled sweeps can bring a rate no nearer than this share of what the largest impulse gives, in single precision.
const ROUNDING: f32 = 3e-7;

/// Going on by the last change carries its rounding on too, and that adds up to a sideways push on a stack. So levelled
/// sweeps work the velocities out afresh from the impulses this often.
const RECOUNT: u32 = 8;

/// A solve gives up after this many restarts in a row that leave more than this share of the least error so far.
const STALLED: (u32, f32) = (6, 0.8);

/// A solve that leaves this share of its first error has all but converged.
const NEARLY: f32 = 2e-3;

/// A sweep's error beyond this many times the first one's is the start of a runaway, which friction can cause.
const RUNAWAY: f32 = 30.0;

/// Scratch space. The impulses are in the order of [`Rigid::each_impulse`].
#[derive(Default)]
pub struct Iterates {
    /// The impulses of the lasting loads, while those of a blow take their place.
    lasting: Vec<Lanes>,
    /// Each impulse as the last sweep left it, and as the next one finds it.
    impulses: Vec<[Lanes; 2]>,
    /// The velocities as the last sweep left them.
    velocities: Vec<[Lanes; 2]>,
    /// The movers and the impulses as they were before the first.
    start: Vec<BodyState>,
    first_impulses: Vec<Lanes>,
    /// Whether the last solve reached its goal's speed, or came [`NEARLY`] as far.
    pub has_converged: bool,
}

/// When a solve ends.
#[derive(Clone, Copy)]
pub struct Goal {
    /// No sweep changes a contact's rate by more than this, in m/s.
    pub speed: f32,
    /// Or it has made this many double sweeps.
    pub sweeps: u32,
}

/// All of an island's constraints, in substeps of `h`.
pub struct Rigid<'a> {
    pub contacts: &'a mut ContactSolver,
    pub pivots: &'a mut PivotSolver,
    pub rows: &'a mut RowSolver,
    pub masses: &'a [BodyMass],
    pub h: f32,
    /// Whether a sweep solves each manifold's points together. That costs several times as much, and rocks nothing.
    pub levels: bool,
}

pub(super) fn largest(lanes: Lanes) -> f32 {
    lanes.to_array().into_iter().fold(0.0, Extremes::larger)
}

impl ContactSolver {
    /// Whether no contact carries a load, and some have no friction.
    pub fn is_unloaded_and_slippery(&self) -> bool {
        let is_unloaded = |at: usize| !self.points[self.manifolds[at].points.clone()].iter().any(Point::is_loaded);
        (0..self.manifolds.len()).all(is_unloaded)
            && (0..self.manifolds.len()).any(|at| self.slidings[at].friction.simd_le(Lanes::ZERO).any())
    }

    /// The time until the first point closes fast enough to count. That takes the second speed between movers whose masses
    /// differ by over `ratio`, and otherwise the first. Like masses that bounce never count: they pass a blow on in turn.
    pub fn next_blow(&self, states: &[BodyState], [alike, unlike]: [f32; 2], ratio: f32) -> f32 {
        let mut soonest = Lanes::splat(f32::INFINITY);
        for manifolds in &self.manifolds {
            let differ = manifolds.differ_in_mass(ratio);
            let alike = manifolds.restitution.simd_gt(Lanes::ZERO).select(Lanes::splat(f32::INFINITY), alike.into());
            let (sides, slowest) = (Sides::load(states, &manifolds.movers), differ.select(unlike.into(), alike));
            for point in &self.points[manifolds.points.clone()] {
                let closing = -(sides.along(manifolds.normal) + sides.about(&point.row));
                let strikes = closing.simd_gt(slowest);
                soonest = strikes.select(soonest.at_most(point.gap.at_least(Lanes::ZERO) / closing), soonest);
            }
        }
        soonest.to_array().into_iter().fold(f32::INFINITY, Extremes::smaller)
    }

    /// Visits the two movers of each point whose impulses so far would have changed its rate by more than `speed`.
    pub fn each_squeezed(&self, speed: f32, mut visit: impl FnMut(u32)) {
        for manifolds in &self.manifolds {
            let each = self.points[manifolds.points.clone()].iter();
            let lanes = each.fold(0, |lanes, point| lanes | point.total.simd_gt(point.row.mass * speed).to_bitmask());
            for lane in (0..LANES).filter(|lane| lanes >> lane & 1 != 0) {
                manifolds.movers.iter().for_each(|side| visit(side[lane]));
            }
        }
    }

    /// For each contact of a batch, the impulse that each point carries without yielding.
    pub fn preloads(&self, batch: usize) -> [Lanes; LANES] {
        let (points, mut preloads) = (&self.points[self.manifolds[batch].points.clone()], [Lanes::ZERO; LANES]);
        points.iter().zip(&mut preloads).for_each(|(point, preload)| *preload = point.preload);
        Lanes::transpose(preloads)
    }

    /// Brings the gaps up to date with the movers' displacements.
    pub fn follow(&mut self, states: &[BodyState]) {
        for manifolds in &self.manifolds {
            manifolds.follow::<2>(states, &mut self.points[manifolds.points.clone()]);
        }
    }

    pub(super) fn each_batch(&mut self, mut visit: impl FnMut(&Manifolds, &mut [Point])) {
        for manifolds in &self.manifolds {
            visit(manifolds, &mut self.points[manifolds.points.clone()]);
        }
    }

    pub(super) fn each_point(&mut self, mut visit: impl FnMut(&mut Point)) {
        self.each_batch(|_, points| points.iter_mut().for_each(&mut visit));
    }

    /// Takes as closed each gap that is below [`CLOSED`], until [`Self::follow`] restores it.
    fn close_gaps(&mut self) {
        self.each_batch(|manifolds, points| {
            let closed = manifolds.touching * (CLOSED / SOFT_TOUCH as f32);
            points.iter_mut().for_each(|point| point.gap = (point.gap - closed).at_least(Lanes::ZERO));
        });
    }

    /// One batch's part of a sweep. Each point may close by its `gap` within the substep, and must open if that is negative.
    #[inline(never)]
    fn press<const BACKWARD: bool>(&mut self, states: &mut [BodyState], batch: usize, inverse_h: f32, levels: bool) {
        let (manifolds, sliding) = (&self.manifolds[batch], &mut self.slidings[batch]);
        let points = &mut self.points[manifolds.points.clone()];
        if levels && manifolds.are_out_of_reach(points) {
            return;
        }
        let mut sides = Sides::load(states, &manifolds.movers);
        let law = |point: &mut Point, speed: Lanes| {
            add_within(&mut point.impulse, -(speed + point.gap * inverse_h) * point.row.mass, Lanes::ZERO)
        };
        if levels && points.len() > 1 {
            manifolds.solve_together(&mut sides, points, law);
        }
        if !BACKWARD {
            manifolds.solve_normals(&mut sides, points.iter_mut(), law);
        }
        let load = points.iter().fold(Lanes::ZERO, |sum, point| sum + point.impulse);
        if BACKWARD {
            sliding.solve(&mut sides, &manifolds.inverse_mass, load);
        }
        if points.len() > 1 {
            let leverage = points.iter().fold(Lanes::ZERO, |sum, point| sum + point.impulse * point.distance);
            self.twistings[manifolds.twisting].solve(&mut sides, sliding.friction, leverage);
        }
        if BACKWARD {
            manifolds.solve_normals(&mut sides, points.iter_mut().rev(), law);
        } else {
            sliding.solve(&mut sides, &manifolds.inverse_mass, load);
        }
        sides.store(states, &manifolds.movers);
    }

    /// Visits every impulse with its effective mass. That of a twist is given as zero.
    #[inline(always)]
    fn each_impulse(&mut self, mut visit: impl FnMut(&mut Lanes, Lanes)) {
        for batch in 0..self.manifolds.len() {
            let (manifolds, sliding) = (&self.manifolds[batch], &mut self.slidings[batch]);
            for point in &mut self.points[manifolds.points.clone()] {
                visit(&mut point.impulse, point.row.mass);
            }
            sliding.impulse.iter_mut().for_each(|impulse| visit(impulse, sliding.rows[0].mass));
            if manifolds.points.len() > 1 {
                visit(&mut self.twistings[manifolds.twisting].impulse, Lanes::ZERO);
            }
        }
    }
}

impl Rigid<'_> {
    /// See [`Self::levels`].
    pub fn levelled(self) -> Self {
        Self { levels: true, ..self }
    }

    /// Gives the impulses that stop every approach at once, and returns the sweeps that it took. They count toward the
    /// round's totals, but are no first guess for the next substep.
    pub fn absorb(&mut self, states: &mut [BodyState], iterates: &mut Iterates, goal: Goal) -> u32 {
        for manifolds in &self.contacts.manifolds {
            let sides = Sides::load(states, &manifolds.movers);
            for point in &mut self.contacts.points[manifolds.points.clone()] {
                point.note_approach(sides.along(manifolds.normal) + sides.about(&point.row));
            }
        }
        self.set_aside(iterates);
        self.contacts.close_gaps();
        let sweeps = self.converge(states, iterates, goal);
        self.contacts.follow(states);
        self.contacts.each_point(|point| point.total += point.impulse);
        self.take_back(iterates);
        sweeps
    }

    /// Puts the impulses of the lasting loads out of the way of a blow's.
    pub(super) fn set_aside(&mut self, iterates: &mut Iterates) {
        iterates.lasting.clear();
        self.each_impulse(|_, impulse, _| iterates.lasting.push(std::mem::take(impulse)));
    }

    pub(super) fn take_back(&mut self, iterates: &Iterates) {
        self.each_impulse(|at, impulse, _| *impulse = iterates.lasting[at]);
    }

    /// Finds the impulses that stop every approach. The contacts carry a `share` of what that adds to their loads without
    /// yielding.
    pub fn preload(&mut self, states: &mut [BodyState], iterates: &mut Iterates, goal: Goal, share: f32) {
        self.rows.warm_start(states, self.masses);
        self.pivots.warm_start(states);
        self.contacts.warm_start(states);
        self.contacts.each_point(|point| point.preload -= point.impulse * share);
        self.contacts.close_gaps();
        self.converge(states, iterates, goal);
        self.contacts.follow(states);
        self.contacts.each_point(|point| point.preload = (point.preload + point.impulse * share).at_least(Lanes::ZERO));
    }

    /// Starts from the present impulses, and goes back to those if the sweeps end worse than they began.
    pub(super) fn converge(&mut self, states: &mut [BodyState], iterates: &mut Iterates, goal: Goal) -> u32 {
        let Iterates { impulses, velocities, start, first_impulses, has_converged, .. } = iterates;
        start.clear();
        start.extend_from_slice(states);
        impulses.clear();
        self.each_impulse(|_, impulse, _| impulses.push([*impulse; 2]));
        first_impulses.clear();
        first_impulses.extend(impulses.iter().map(|impulse| impulse[0]));
        velocities.clear();
        velocities.extend(states.iter().map(|at| [at.velocity, at.spin]));
        let (mut sweeps, mut first, mut least, mut stalls) = (0, None, f32::INFINITY, 0);
        loop {
            self.sweep(states);
            sweeps += 1;

            let [mut error, mut agreement, mut hardest] = [Lanes::ZERO; 3];
            self.each_impulse(|at, impulse, mass| {
                let [last, found] = impulses[at];
                let mobility = inverse(mass);
                let correction = (*impulse - found) * mobility;
                hardest = hardest.at_least(*impulse * mobility);
                (error, agreement) = (error.at_least(correction.abs()), agreement + correction * (*impulse - last));
            });
            let (error, restarts) = (largest(error), agreement.to_array().into_iter().sum::<f32>() < 0.0);
            if restarts {
                stalls = if error > STALLED.1 * least { stalls + 1 } else { 0 };
                least = least.smaller(error);
            }
            let first = *first.get_or_insert(error);
            let enough = if self.levels { goal.speed.larger(ROUNDING * largest(hardest)) } else { goal.speed };
            if error <= enough || error > RUNAWAY * first || sweeps >= goal.sweeps || stalls == STALLED.0 {
                if error > first && self.energy(states) > self.energy(start) {
                    states.copy_from_slice(start);
                    self.each_impulse(|at, impulse, _| *impulse = first_impulses[at]);
                }
                *has_converged = error <= enough.larger(NEARLY * first);
                return sweeps;
            }

            // The velocities are linear in the impulses, so they go on by their own last change.
            let go_on = |now: &mut Lanes, last: &mut Lanes| {
                let change = *now - std::mem::replace(last, *now);
                *now += if restarts { Lanes::ZERO } else { change };
            };
            self.each_impulse(|at, impulse, _| {
                go_on(impulse, &mut impulses[at][0]);
                impulses[at][1] = *impulse;
            });
            for (at, [velocity, spin]) in states.iter_mut().zip(velocities.iter_mut()) {
                go_on(&mut at.velocity, velocity);
                go_on(&mut at.spin, spin);
            }
            if self.levels && sweeps % RECOUNT == 0 {
                // Both velocities move by the same amount, so the change that they go on by stays as it was.
                for ((at, last), start) in states.iter_mut().zip(velocities.iter_mut()).zip(start.iter()) {
                    *last = [last[0] - at.velocity, last[1] - at.spin];
                    *at = *start;
                }
                self.each_impulse(|at, impulse, _| *impulse -= first_impulses[at]);
                self.contacts.apply_impulses(states);
                self.each_impulse(|at, impulse, _| *impulse = impulses[at][1]);
                for (at, last) in states.iter().zip(velocities.iter_mut()) {
                    *last = [last[0] + at.velocity, last[1] + at.spin];
                }
            }
        }
    }

    /// Twice the kinetic energy, which impulses that only stop approaches must lower.
    fn energy(&self, states: &[BodyState]) -> f64 {
        let each = states.iter().zip(self.masses);
        each.map(|(at, masses)| masses.product(&[at.velocity, at.spin], &[at.velocity, at.spin])).sum()
    }

    /// Forward and back.
    fn sweep(&mut self, states: &mut [BodyState]) {
        let (batches, inverse_h) = (0..self.contacts.manifolds.len(), 1.0 / self.h);
        self.rows.press(states, self.masses, self.h, false);
        self.pivots.press(states, self.h, false);
        batches.clone().for_each(|batch| self.contacts.press::<false>(states, batch, inverse_h, self.levels));
        batches.rev().for_each(|batch| self.contacts.press::<true>(states, batch, inverse_h, self.levels));
        self.pivots.press(states, self.h, true);
        self.rows.press(states, self.masses, self.h, true);
    }

    /// Visits every impulse with its number and its effective mass.
    #[inline(always)]
    fn each_impulse(&mut self, mut visit: impl FnMut(usize, &mut Lanes, Lanes)) {
        let mut at = 0;
        let mut visit = |impulse: &mut Lanes, mass: Lanes| {
            visit(at, impulse, mass);
            at += 1;
        };
        self.contacts.each_impulse(&mut visit);
        self.pivots.each_impulse(&mut visit);
        self.rows.each_impulse(&mut visit);
    }
}

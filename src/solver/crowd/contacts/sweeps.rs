//! The three sweeps of a substep: the warm start, the push, and the relaxing.
//!
//! A browser allocates registers badly around loops and calls. So each sweep has a small function with no calls in it
//! for each kind of batch: with one side that moves or two, and with a single point, as most have, or several.

use super::{ContactSolver, Manifolds, Moving, Point, Sliding, Twisting, add_within};
use crate::lanes::Lane;
use crate::solver::crowd::bodies::{BodyState, Lanes, Softness};

/// Calls the version of one of a batch's methods that suits it.
macro_rules! by_kind {
    ($manifolds:ident . $method:ident $arguments:tt) => {
        match ($manifolds.anchored, $manifolds.points.len() == 1) {
            (false, true) => $manifolds.$method::<2, true> $arguments,
            (false, false) => $manifolds.$method::<2, false> $arguments,
            (true, true) => $manifolds.$method::<1, true> $arguments,
            (true, false) => $manifolds.$method::<1, false> $arguments,
        }
    };
}

/// The law of a push. An open gap may close, and no more, within the substep, and an overlap is pushed out softly.
struct Push {
    rate: Lanes,
    mass: Lanes,
    relief: Lanes,
    inverse_h: Lanes,
    /// The fastest push, as a negative number of touching distances a second.
    limit: Lanes,
    /// See [`ContactSolver::bends`].
    bend: Lanes,
}

impl Push {
    #[inline(always)]
    fn impulse(&self, touching: Lanes, point: &mut Point, speed: Lanes) -> Lanes {
        let (open, speed) = (point.gap.simd_gt(Lanes::ZERO), speed + self.bend);
        let pushing = (speed + (self.rate * point.gap).at_least(touching * self.limit)) * self.mass;
        let change = open.select(speed + point.gap * self.inverse_h, pushing) * point.row.mass;
        let change = change + (!open & (self.relief * (point.impulse - point.preload)));
        add_within(&mut point.impulse, -change, Lanes::ZERO)
    }
}

/// The law of relaxing, which is that of a rigid contact.
#[inline(always)]
fn relaxing(inverse_h: Lanes, point: &mut Point, speed: Lanes) -> Lanes {
    let change = (speed + point.gap.at_least(Lanes::ZERO) * inverse_h) * point.row.mass;
    add_within(&mut point.impulse, -change, Lanes::ZERO)
}

/// Whether any lane is other than zero.
#[inline(always)]
fn is_any(lanes: Lanes) -> bool {
    lanes.simd_ne(Lanes::ZERO).any()
}

/// Lets the compiler see that there is a `SINGLE` point, which leaves no loop and no twisting.
#[inline(always)]
fn narrow<'a, const SINGLE: bool>(
    points: &'a mut [Point],
    twisting: Option<&'a mut Twisting>,
) -> (&'a mut [Point], Option<&'a mut Twisting>) {
    if SINGLE { (&mut points[..1], None) } else { (points, twisting) }
}

impl ContactSolver {
    #[inline(always)]
    fn batch(&mut self, batch: usize) -> (&Manifolds, &mut [Point], &mut Sliding, Option<&mut Twisting>) {
        let manifolds = &self.manifolds[batch];
        let twisting = if manifolds.points.len() > 1 { Some(&mut self.twistings[manifolds.twisting]) } else { None };
        (manifolds, &mut self.points[manifolds.points.clone()], &mut self.slidings[batch], twisting)
    }

    /// Applies the impulses of the substep before, as this one's first guess.
    pub fn warm_start(&mut self, states: &mut [BodyState]) {
        self.warm_start_rolling(states);
        self.apply_impulses(states);
    }

    /// Applies the normal impulses and those of friction.
    #[inline(never)]
    pub(super) fn apply_impulses(&mut self, states: &mut [BodyState]) {
        // The order does not matter here. Going backward starts and ends where the cache is warm from the other sweeps.
        for batch in (0..self.manifolds.len()).rev() {
            let (manifolds, points, sliding, twisting) = self.batch(batch);
            by_kind!(manifolds.apply(states, points, sliding, twisting));
        }
    }

    /// A sweep that pushes overlap out. The fastest push is `push_rate` touching distances a second.
    #[inline(never)]
    pub fn push_apart(&mut self, states: &mut [BodyState], softness: Softness, inverse_h: f32, push_rate: f32) {
        let [rate, mass, relief, inverse_h, limit] =
            [softness.rate, softness.mass, softness.relief, inverse_h, -push_rate].map(Lanes::splat);
        let mut law = Push { rate, mass, relief, inverse_h, limit, bend: Lanes::ZERO };
        for (batch, manifolds) in self.manifolds.iter().enumerate() {
            let points = &mut self.points[manifolds.points.clone()];
            law.bend = self.bends.get(batch).copied().unwrap_or(Lanes::ZERO);
            if manifolds.slippery {
                manifolds.level(states, points, |point, speed| law.impulse(manifolds.touching, point, speed));
            } else {
                by_kind!(manifolds.push(states, points, &law));
            }
        }
    }

    /// A sweep after the drift that takes out the speed that pushing added, and applies friction.
    #[inline(never)]
    pub fn relax(&mut self, states: &mut [BodyState], inverse_h: f32) {
        self.resist_rolling(states);
        for batch in 0..self.manifolds.len() {
            let (manifolds, points, sliding, twisting) = self.batch(batch);
            if manifolds.slippery {
                manifolds.relax_together(states, points, inverse_h);
            }
            by_kind!(manifolds.relax(states, points, sliding, twisting, inverse_h));
        }
    }
}

// `N` sides move.
impl Manifolds {
    #[inline(never)]
    fn apply<const N: usize, const SINGLE: bool>(
        &self,
        states: &mut [BodyState],
        points: &mut [Point],
        sliding: &Sliding,
        twisting: Option<&mut Twisting>,
    ) {
        let (points, twisting) = narrow::<SINGLE>(points, twisting);
        let normal = points.iter().fold(Lanes::ZERO, |sizes, point| sizes + point.impulse.abs());
        if !is_any(normal + sliding.size_with(twisting.as_deref())) {
            return;
        }
        let (mut sides, mut sum) = (Moving::<N>::load(states, &self.movers), Lanes::ZERO);
        for point in points {
            sides.turn(&point.row, point.impulse);
            sum += point.impulse;
        }
        let ([first, second], tangents) = (sliding.impulse, &sliding.tangents);
        sides.push(self.normal * sum + tangents[0] * first + tangents[1] * second, &self.inverse_mass);
        sides.turn(&sliding.rows[0], first);
        sides.turn(&sliding.rows[1], second);
        if let Some(twisting) = twisting {
            sides.turn(&twisting.row, twisting.impulse);
        }
        sides.store(states, &self.movers);
    }

    #[inline(never)]
    fn push<const N: usize, const SINGLE: bool>(&self, states: &mut [BodyState], points: &mut [Point], law: &Push) {
        let (mut sides, mut changes) = (Moving::<N>::load(states, &self.movers), Lanes::ZERO);
        self.solve_normals(
            &mut sides,
            narrow::<SINGLE>(points, None).0,
            #[inline(always)]
            |point, speed| {
                point.note_approach(speed);
                let change = law.impulse(self.touching, point, speed);
                changes += change.abs();
                change
            },
        );
        if is_any(changes) {
            sides.store(states, &self.movers);
        }
    }

    #[inline(never)]
    fn relax_together(&self, states: &mut [BodyState], points: &mut [Point], inverse_h: f32) {
        self.follow::<2>(states, points);
        self.level(states, points, |point, speed| relaxing(inverse_h.into(), point, speed));
    }

    #[inline(never)]
    fn relax<const N: usize, const SINGLE: bool>(
        &self,
        states: &mut [BodyState],
        points: &mut [Point],
        sliding: &mut Sliding,
        twisting: Option<&mut Twisting>,
        inverse_h: f32,
    ) {
        let (points, twisting) = narrow::<SINGLE>(points, twisting);
        self.follow::<N>(states, points);
        let (mut sides, [mut before, mut load, mut leverage]) =
            (Moving::<N>::load(states, &self.movers), [Lanes::ZERO; 3]);
        self.solve_normals(
            &mut sides,
            points,
            #[inline(always)]
            |point, speed| {
                before += point.impulse;
                let change = relaxing(inverse_h.into(), point, speed);
                point.total += point.impulse;
                (load, leverage) = (load + point.impulse, leverage + point.impulse * point.distance);
                change
            },
        );
        if !is_any(before + load) && !is_any(sliding.size_with(twisting.as_deref())) {
            return;
        }
        if let Some(twisting) = twisting {
            twisting.solve(&mut sides, sliding.friction, leverage);
        }
        sliding.solve(&mut sides, &self.inverse_mass, load);
        sides.store(states, &self.movers);
    }
}

impl Sliding {
    /// A sum that is zero just where friction gives no impulse.
    #[inline(always)]
    fn size_with(&self, twisting: Option<&Twisting>) -> Lanes {
        self.impulse[0].abs() + self.impulse[1].abs() + twisting.map_or(Lanes::ZERO, |twisting| twisting.impulse.abs())
    }
}

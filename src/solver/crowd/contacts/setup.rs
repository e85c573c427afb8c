//! Turns four contacts into the rows that the sweeps solve.

use std::ops::Range;

use super::{ContactSolver, Levers, Manifolds, Point, Sides, Sliding, Twisting, inverse};
use crate::collision::{Contact, ContactPoint};
use crate::lanes::{Lane, V3};
use crate::laws::friction;
use crate::solver::crowd::batching::Batch;
use crate::solver::crowd::bodies::{BodyMass, BodyState, LANES, Lanes, Roots, Vector, mobilities, numbers, spread};

/// A point that is not touching still counts this much in placing the manifold's middle.
const DISTANT_WEIGHT: f32 = 1e-3;

/// A lever below this share of the arms is rounding: a few units in the last place of single precision.
const CENTRAL: f32 = 3e-7;

/// What turns a direction into a [`Levers`].
pub(super) struct Masses {
    pub roots: [Roots; 2],
    /// The sum of the inverse masses.
    pub mobility: Lanes,
    /// From B's centre of mass to A's.
    pub offset: Vector,
}

impl Masses {
    #[inline(always)]
    pub fn row(&self, linear: Lanes, first: Vector, second: Vector) -> Levers {
        let levers = [self.roots[0].scale(first), self.roots[1].scale(second)];
        Levers { levers, mass: inverse(linear + levers[0].dot(levers[0]) + levers[1].dot(levers[1])) }
    }

    #[inline(always)]
    fn row_at(&self, arm: Vector, direction: Vector) -> Levers {
        self.row(self.mobility, arm.cross(direction), direction.cross(arm + self.offset))
    }

    /// The same for the normal of a manifold's only point, which on a ball passes through the centre. Rounding gives
    /// it a tiny lever, and that would spin up a frictionless ball for ever.
    #[inline(always)]
    fn lone_row_at(&self, arm: Vector, normal: Vector) -> Levers {
        let rounding = (arm.dot(arm) + self.offset.dot(self.offset)) * (CENTRAL * CENTRAL);
        let beyond_rounding = |lever: Vector| lever * (lever.dot(lever).simd_gt(rounding) & Lanes::ONE);
        self.row(self.mobility, beyond_rounding(arm.cross(normal)), beyond_rounding(normal.cross(arm + self.offset)))
    }
}

/// Two unit vectors at right angles to a unit vector (Duff and others, 2017).
#[inline(always)]
fn across(n: Vector) -> [Vector; 2] {
    let sign = Lanes::ONE.copysign(n.z);
    let a = -Lanes::ONE / (sign + n.z);
    let b = n.x * n.y * a;
    [
        V3 { x: Lanes::ONE + sign * n.x * n.x * a, y: sign * b, z: -sign * n.x },
        V3 { x: b, y: sign + n.y * n.y * a, z: -n.y },
    ]
}

/// Four numbers from each of four items, with one item to a lane.
#[inline(always)]
fn columns<T>([a, b, c, d]: [&T; LANES], row: impl Fn(&T) -> Lanes) -> [Lanes; 4] {
    Lanes::transpose([row(a), row(b), row(c), row(d)])
}

#[inline(always)]
fn arm_and_gap(points: [&ContactPoint; LANES]) -> (Vector, Lanes) {
    let [x, y, z, gap] = columns(points, ContactPoint::arm_and_gap);
    (V3 { x, y, z }, gap)
}

/// Four contacts that have the same number of points.
#[derive(Clone, Copy)]
pub struct Four<'a> {
    pub batch: &'a Batch,
    pub contacts: [&'a Contact; LANES],
    pub points: [&'a [ContactPoint]; LANES],
    /// What turns the forces that each has stored into the impulses of a substep.
    pub to_impulse: Lanes,
}

impl<'a> Four<'a> {
    #[inline(always)]
    fn point(&self, index: usize) -> [&'a ContactPoint; LANES] {
        let [a, b, c, d] = self.points;
        [&a[index], &b[index], &c[index], &d[index]]
    }
}

impl ContactSolver {
    /// Adds four contacts.
    #[inline(always)]
    pub fn add(&mut self, four: &Four, states: &[BodyState], bodies: &[BodyMass]) {
        let (batch, run) = (self.manifolds.push_run(1).start, self.points.push_run(four.points[0].len()));
        self.slidings.push_run(1);
        if run.len() > 1 {
            let twisting = self.twistings.push_run(1).start;
            self.set::<false>(four, (batch, run, twisting), states, bodies);
        } else {
            self.set::<true>(four, (batch, run, 0), states, bodies);
        }
    }

    /// Fills in a batch, its run of points and its twisting. With a `SINGLE` point it has no twisting.
    #[inline(never)]
    fn set<const SINGLE: bool>(
        &mut self,
        four @ &Four { batch, contacts, to_impulse, .. }: &Four,
        (at, run, twisting): (usize, Range<usize>, usize),
        states: &[BodyState],
        bodies: &[BodyMass],
    ) {
        let filled = Lanes::from_array([0.0, 1.0, 2.0, 3.0]).simd_lt(Lanes::splat(batch.filled as f32));
        let (movers, h) = ([batch.side(0), batch.side(1)], filled & to_impulse);
        let [x, y, z, _] = columns(contacts, Contact::normal_lanes);
        let ([restitution, holding, slipping, touching], normal) =
            (columns(contacts, Contact::surface_lanes), V3 { x, y, z });
        let has_frictionless = holding.simd_eq(Lanes::ZERO).any();
        self.has_frictionless |= has_frictionless;
        let (a, b) = (mobilities(bodies, movers[0]), mobilities(bodies, movers[1]));
        self.manifolds[at] = Manifolds {
            slippery: !SINGLE && has_frictionless,
            anchored: movers[1].iter().fold(0, |any, mover| any | mover) == 0,
            movers,
            points: run.clone(),
            inverse_mass: [a.0, b.0],
            normal,
            twisting,
            restitution,
            touching,
            bouncy: restitution.simd_gt(Lanes::ZERO).any(),
        };
        let offset = spread(contacts.map(Contact::offset_lanes));
        let (masses, sides) = (Masses { roots: [a.1, b.1], mobility: a.0 + b.0, offset }, Sides::load(states, &movers));

        let points = &mut self.points[run.start..if SINGLE { run.start + 1 } else { run.end }];
        let (mut middle, mut weights) = (Vector::default(), Lanes::ZERO);
        for (index, point) in points.iter_mut().enumerate() {
            let own = four.point(index);
            let ((arm, gap), [_, force, preload, _]) = (arm_and_gap(own), columns(own, ContactPoint::force_lanes));
            let row = if SINGLE { masses.lone_row_at(arm, normal) } else { masses.row_at(arm, normal) };
            let weight = gap.simd_le(touching).select(Lanes::ONE, Lanes::splat(DISTANT_WEIGHT));
            (middle, weights) = (if SINGLE { arm } else { middle + arm * weight }, weights + weight);
            *point = Point {
                row,
                first_gap: gap,
                gap,
                impulse: force * h,
                preload: preload * h,
                approach: sides.along(normal) + sides.about(&row),
                ..Point::default()
            };
        }
        let (middle, tangents) = (if SINGLE { middle } else { middle * inverse(weights) }, across(normal));
        let [x, y, z, twist] = columns(contacts, Contact::traction_lanes);
        let is_sliding = numbers(contacts, |c| c.traction.sliding as f32).simd_ne(Lanes::ZERO);
        let mut rows = [masses.row_at(middle, tangents[0]), masses.row_at(middle, tangents[1])];
        // One mass for both tangents, so that friction at its limit opposes the sliding itself.
        rows[0].mass = rows[0].mass.at_most(rows[1].mass);
        let coefficient = |sliding: bool| friction::coefficient([holding, slipping], sliding);
        self.slidings[at] = Sliding {
            tangents,
            rows,
            impulse: [V3 { x, y, z }.dot(tangents[0]) * h, V3 { x, y, z }.dot(tangents[1]) * h],
            friction: is_sliding.select(coefficient(true), coefficient(false)),
            slip: Lanes::ZERO,
        };
        if !SINGLE {
            let row = masses.row(Lanes::ZERO, normal, Vector::default() - normal);
            let mean_radius = numbers(contacts, Contact::mean_radius);
            self.twistings[twisting] = Twisting { row, impulse: twist * h };
            for (index, point) in points.iter_mut().enumerate() {
                let arm = arm_and_gap(four.point(index)).0;
                point.distance = (arm - middle).dot(arm - middle).sqrt() * mean_radius;
            }
        }
    }
}

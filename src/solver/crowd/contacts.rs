//! Soft contacts, four manifolds at a time.
//!
//! Each point has a normal impulse. Friction acts at the middle of the manifold, within a circular cone, with a torque
//! about the normal for twisting. Lever arms are those of the start of the step, so a gap is linear in the pose changes.

mod curved;
mod flush;
mod rigid;
mod rolling;
mod setup;
mod stacked;
mod sweeps;

use std::ops::Range;

pub use curved::Curved;
pub use flush::Flush;
use glam::Vec3;
pub use rigid::{Goal, Iterates, Rigid};
pub use setup::Four;
pub use stacked::{LEVEL, PLAY};

use super::bodies::{BodyState, LANES, Lanes, Twist, Vector};
use crate::collision::SOFT_TOUCH;
use crate::lanes::{Lane, V3};
use crate::laws::{friction, restitution};
use crate::storage::Paged;

/// Sliding slower than this many touching distances in a substep is the solver's own trembling.
const TREMBLING: f32 = 0.01;

/// The points of a slippery manifold are swept up to this often, until the changes are this share of the impulses.
const LEVELLING: (u32, f32) = (12, 1e-6);

/// An overlap of over this many touching distances that grows no deeper is being pushed out, and is no measure of a load.
const OLD_OVERLAP: f32 = 0.5;

/// A stored force is cut to this, so that a sum of several is finite. Only a ratio of masses beyond 1e30 comes to it.
const MOST_FORCE: f32 = 1e37;

/// The angular part of a row's Jacobian for both sides, and its effective mass.
#[derive(Clone, Copy, Default)]
struct Levers {
    levers: [Vector; 2],
    mass: Lanes,
}

#[derive(Clone, Copy, Default)]
struct Point {
    row: Levers,
    /// At the start of the step, and now.
    first_gap: Lanes,
    gap: Lanes,
    impulse: Lanes,
    preload: Lanes,
    /// The sum of the impulses over the substeps.
    total: Lanes,
    /// The mean distance from the middle of the manifold of the pressure that it stands for.
    distance: Lanes,
    /// The rate of the gap when it last carried no impulse.
    approach: Lanes,
    /// The impulse of the bounce.
    bounce: Lanes,
}

impl Point {
    fn is_loaded(&self) -> bool {
        self.impulse.simd_gt(Lanes::ZERO).any()
    }

    /// Takes the rate of its gap as its approach, where it has yet to give an impulse.
    #[inline(always)]
    fn note_approach(&mut self, speed: Lanes) {
        self.approach = (self.total + self.impulse).simd_gt(Lanes::ZERO).select(self.approach, speed);
    }

    /// The speed of its approach, where it has given any impulse.
    fn struck_at(&self) -> Lanes {
        self.total.simd_gt(Lanes::ZERO) & -self.approach
    }
}

/// What every sweep needs of four manifolds. The rest is kept apart, so that a sweep reads only what it uses.
#[derive(Default)]
struct Manifolds {
    movers: [[u32; LANES]; 2],
    points: Range<usize>,
    /// Their index among the [`Twisting`], if they have more than one point.
    twisting: usize,
    inverse_mass: [Lanes; 2],
    normal: Vector,
    restitution: Lanes,
    /// The touching distance.
    touching: Lanes,
    bouncy: bool,
    /// Whether side B of each stands still.
    anchored: bool,
    /// Whether any is a face or an edge with no friction, or one that a surface steers. See [`Self::level`].
    slippery: bool,
}

/// Friction along two tangents.
#[derive(Default)]
struct Sliding {
    tangents: [Vector; 2],
    rows: [Levers; 2],
    impulse: [Lanes; 2],
    friction: Lanes,
    /// In the last sweep: the speed of sliding, where friction was at its limit.
    slip: Lanes,
}

/// Friction about the normal.
#[derive(Default)]
struct Twisting {
    row: Levers,
    impulse: Lanes,
}

/// The first `N` sides of four manifolds while they are being solved. A side that stands still can be left out.
struct Moving<const N: usize>([Twist; N]);

type Sides = Moving<2>;

impl<const N: usize> Moving<N> {
    #[inline(always)]
    fn gather(movers: &[[u32; LANES]; 2], read: impl Fn(&[u32; LANES]) -> Twist) -> Self {
        let mut sides = [read(&movers[0]); N];
        if N > 1 {
            sides[N - 1] = read(&movers[1]);
        }
        Self(sides)
    }

    #[inline(always)]
    fn load(states: &[BodyState], movers: &[[u32; LANES]; 2]) -> Self {
        Self::gather(
            movers,
            #[inline(always)]
            |side| Twist::velocities(states, side),
        )
    }

    #[inline(always)]
    fn store(&self, states: &mut [BodyState], movers: &[[u32; LANES]; 2]) {
        self.0[0].store_velocities(states, &movers[0]);
        if let Some(second) = self.0.get(1) {
            second.store_velocities(states, &movers[1]);
        }
    }

    #[inline(always)]
    fn along(&self, direction: Vector) -> Lanes {
        if N > 1 { self.0[0].linear - self.0[N - 1].linear } else { self.0[0].linear }.dot(direction)
    }

    #[inline(always)]
    fn about(&self, row: &Levers) -> Lanes {
        let first = self.0[0].angular.dot(row.levers[0]);
        if N > 1 { first + self.0[N - 1].angular.dot(row.levers[1]) } else { first }
    }

    #[inline(always)]
    fn push(&mut self, impulse: Vector, inverse_mass: &[Lanes; 2]) {
        self.0[0].linear += impulse * inverse_mass[0];
        if let Some(second) = self.0.get_mut(1) {
            second.linear -= impulse * inverse_mass[1];
        }
    }

    #[inline(always)]
    fn turn(&mut self, row: &Levers, impulse: Lanes) {
        self.0[0].angular += row.levers[0] * impulse;
        if let Some(second) = self.0.get_mut(1) {
            second.angular += row.levers[1] * impulse;
        }
    }
}

/// What four contacts did in a step.
pub struct Report {
    /// For each contact: the normal force at each point, and friction's force followed by its torque.
    pub forces: [Lanes; LANES],
    pub friction: [Lanes; LANES],
    /// The whole normal impulse.
    pub total: Lanes,
    /// One bit for each contact.
    pub struck: u32,
    pub loaded: u32,
    pub sliding: u32,
}

/// How hard an island's contacts are loaded.
pub struct Strain {
    /// The share of its thickness by which a contact yields, times ω², in 1/s². It is the mean with each weighted by its
    /// own value, so those that carry little count for little.
    pub yielding: f64,
    /// The same for the contact that yields most.
    pub worst: f64,
    /// And for the one that yields most between a heavy member and a light one, allowing for its preload.
    pub crushed: f64,
    /// Whether most of that is in faces that lie on each other.
    pub is_stack: bool,
    /// The mean tilt of those faces from level, in radians. Opposite tilts cancel.
    pub lean: f64,
}

#[derive(Default)]
pub struct ContactSolver {
    manifolds: Paged<Manifolds>,
    points: Paged<Point>,
    /// One for each of the `manifolds`.
    slidings: Paged<Sliding>,
    twistings: Paged<Twisting>,
    couples: Vec<rolling::Couples>,
    /// For each batch, what a surface's curvature adds to the rate of its gaps over the next drift. Empty with no surface.
    bends: Vec<Lanes>,
    has_frictionless: bool,
}

#[inline(always)]
fn inverse(value: Lanes) -> Lanes {
    value.simd_gt(Lanes::splat(f32::MIN_POSITIVE)) & (Lanes::ONE / value)
}

impl ContactSolver {
    pub fn clear(&mut self) {
        self.manifolds.clear();
        self.points.clear();
        self.slidings.clear();
        self.twistings.clear();
        self.couples.clear();
        self.bends.clear();
        self.has_frictionless = false;
    }

    /// How many batches it has been given.
    pub fn batches(&self) -> usize {
        self.manifolds.len()
    }

    /// Whether every contact has friction.
    pub fn all_rub(&self) -> bool {
        !self.has_frictionless
    }

    /// Marks both movers of each contact that is over `depth` of its thickness deep, and just sank by over `share`.
    pub fn mark_sinking(&self, depth: f32, share: f32, marks: &mut [bool]) {
        for Manifolds { movers, points, touching, .. } in &self.manifolds {
            let thickness = *touching * (1.0 / SOFT_TOUCH) as f32;
            let (deep, sinking) = (thickness * -depth, thickness * share);
            let each = self.points[points.clone()].iter();
            let mut lanes = each.fold(0, |lanes, point| {
                lanes | point.gap.simd_lt(deep.at_most(point.first_gap - sinking)).to_bitmask()
            });
            while lanes != 0 {
                movers.iter().for_each(|side| marks[side[lanes.trailing_zeros() as usize] as usize] = true);
                lanes &= lanes - 1;
            }
        }
    }

    /// Measures the loads that have lasted, in substeps of `h`. No contact counts as thinner than `thinnest`, and a
    /// member is heavy beside one that it outweighs by over `ratio`.
    pub fn strain(&self, h: f32, substeps: u32, thinnest: f32, ratio: f32, up: Vec3) -> Strain {
        let [mut sum, mut squares, mut faces, mut worst, mut crushed] = [Lanes::ZERO; 5];
        let mut normals = Vector::default();
        let (up, mean) = (Vector::of(up.as_dvec3()), 1.0 / substeps as f32);
        for manifolds in &self.manifolds {
            let mut speed = Lanes::ZERO;
            for point in &self.points[manifolds.points.clone()] {
                speed = speed.at_least(point.impulse.at_most(point.total * mean) * inverse(point.row.mass));
            }
            let thickness = (manifolds.touching * (1.0 / SOFT_TOUCH) as f32).at_least(Lanes::splat(thinnest));
            let strain = (speed * h * inverse(thickness)).at_most(Lanes::ONE);
            (sum, squares, worst) = (sum + strain, squares + strain * strain, worst.at_least(strain));
            let is_crushing = manifolds.differ_in_mass(ratio);
            for point in self.points[manifolds.points.clone()].iter().filter(|_| is_crushing.any()) {
                let borne = point.impulse.at_most(point.total * mean) - point.preload;
                let strain = borne * inverse(point.row.mass) * h * inverse(thickness);
                let is_old =
                    point.first_gap.simd_lt(manifolds.touching * -OLD_OVERLAP) & point.gap.simd_ge(point.first_gap);
                crushed = crushed.at_least(is_crushing & !is_old & strain.at_most(Lanes::ONE));
            }
            if manifolds.points.len() > 2 {
                let upward = manifolds.normal.dot(up);
                faces += strain * upward * upward;
                normals += manifolds.normal * (strain * upward);
            }
        }
        let total = |lanes: Lanes| lanes.to_array().into_iter().map(f64::from).sum::<f64>();
        let (sum, faces, V3 { x, y, z }) = (total(sum), total(faces), normals.cross(up));
        Strain {
            yielding: if sum > 0.0 { total(squares) / sum / f64::from(h).powi(2) } else { 0.0 },
            worst: f64::from(rigid::largest(worst)) / f64::from(h).powi(2),
            crushed: f64::from(rigid::largest(crushed)) / f64::from(h).powi(2),
            is_stack: faces > 0.5 * sum,
            lean: if faces > 0.0 { glam::DVec3::new(total(x), total(y), total(z)).length() / faces } else { 0.0 },
        }
    }

    /// The speed at which a contact's sides came together, or zero if it gave no impulse.
    pub fn approach(&self, batch: usize, lane: usize) -> f32 {
        let points = self.points[self.manifolds[batch].points.clone()].iter();
        points.fold(Lanes::ZERO, |fastest, point| fastest.at_least(point.struck_at())).as_array()[lane]
    }

    /// Whether any point rebounds faster than `slowest`.
    pub fn any_bounces(&self, slowest: f32) -> bool {
        self.manifolds.iter().filter(|manifolds| manifolds.bouncy).any(|manifolds| {
            let acting = |at: &Point| restitution::coefficient(manifolds.restitution, at.struck_at(), slowest.into());
            self.points[manifolds.points.clone()].iter().any(|point| acting(point).simd_gt(Lanes::ZERO).any())
        })
    }

    /// A sweep that sends each point that struck faster than `slowest` away at e times that speed.
    pub fn bounce(&mut self, states: &mut [BodyState], slowest: f32) {
        for manifolds in self.manifolds.iter().filter(|manifolds| manifolds.bouncy) {
            let law = |point: &mut Point, speed: Lanes| {
                let acting = restitution::coefficient(manifolds.restitution, -point.approach, Lanes::splat(slowest));
                let rebound = restitution::rebound(acting, -point.approach);
                let bounces = point.total.simd_gt(Lanes::ZERO) & rebound.simd_gt(Lanes::ZERO);
                // A point that does not bounce still passes a blow on.
                let room = point.gap.simd_le(Lanes::ZERO) | point.impulse.simd_gt(Lanes::ZERO);
                add_within(
                    &mut point.bounce,
                    (bounces | room) & (((bounces & rebound) - speed) * point.row.mass),
                    Lanes::ZERO,
                )
            };
            let points = &mut self.points[manifolds.points.clone()];
            if manifolds.slippery {
                manifolds.level(states, points, law);
                continue;
            }
            let mut sides = Sides::load(states, &manifolds.movers);
            manifolds.solve_normals(&mut sides, points, law);
            sides.store(states, &manifolds.movers);
        }
    }

    /// One bit for each of a batch's contacts that has given any impulse in the round.
    pub fn busy(&self, batch: usize) -> u32 {
        let points = self.points[self.manifolds[batch].points.clone()].iter();
        let given = points.fold(Lanes::ZERO, |sum, point| sum + point.total + point.impulse + point.bounce);
        given.simd_ne(Lanes::ZERO).to_bitmask()
    }

    /// What a batch did in the round. `to_force` turns each contact's impulses into the forces that it stores.
    #[inline(always)]
    pub fn report(&self, batch: usize, inverse_h: f32, to_force: Lanes, slowest: f32) -> Report {
        let (manifolds, inverse_h) = (&self.manifolds[batch], Lanes::splat(inverse_h));
        let (mut forces, [mut total, mut load, mut struck]) = ([Lanes::ZERO; 4], [Lanes::ZERO; 3]);
        for (point, force) in self.points[manifolds.points.clone()].iter().zip(&mut forces) {
            let fast = point.approach.simd_lt(Lanes::splat(-slowest));
            struck |= fast & point.total.simd_gt(Lanes::ZERO);
            *force = !(fast & point.bounce.simd_gt(Lanes::ZERO)) & (point.impulse * to_force);
            *force = force.at_most(Lanes::splat(MOST_FORCE));
            (total, load) = (total + point.total + point.bounce, load + *force);
        }
        let (loaded, Sliding { tangents, impulse: [first, second], slip, .. }) =
            (load.simd_gt(Lanes::ZERO), &self.slidings[batch]);
        let twist = if manifolds.points.len() > 1 { self.twistings[manifolds.twisting].impulse } else { Lanes::ZERO };
        let most = Lanes::splat(MOST_FORCE);
        let stored = |impulse: Lanes| loaded & (impulse * to_force).at_most(most).at_least(-most);
        let V3 { x, y, z } = tangents[0] * stored(*first) + tangents[1] * stored(*second);
        let sliding = loaded & slip.simd_gt(manifolds.touching * inverse_h * TREMBLING);
        Report {
            forces: Lanes::transpose(forces),
            friction: Lanes::transpose([x, y, z, stored(twist)]),
            total,
            struck: struck.to_bitmask(),
            loaded: loaded.to_bitmask(),
            sliding: sliding.to_bitmask(),
        }
    }
}

/// Adds `change` to `sum` without letting it fall below `floor`, and returns what was added.
#[inline(always)]
fn add_within(sum: &mut Lanes, change: Lanes, floor: Lanes) -> Lanes {
    let old = *sum;
    *sum = (old + change).at_least(floor);
    *sum - old
}

impl Manifolds {
    /// Whether both sides can move, and one has over `ratio` times the mass of the other.
    #[inline(always)]
    fn differ_in_mass(&self, ratio: f32) -> Lanes {
        let [a, b] = self.inverse_mass;
        a.at_most(b).simd_gt(Lanes::ZERO) & a.at_least(b).simd_gt(a.at_most(b) * ratio)
    }

    /// Brings their points' gaps up to date with the movers' displacements.
    #[inline(always)]
    fn follow<const N: usize>(&self, states: &[BodyState], points: &mut [Point]) {
        let moved = Moving::<N>::gather(
            &self.movers,
            #[inline(always)]
            |side| Twist::displacements(states, side),
        );
        let shift = moved.along(self.normal);
        for point in points {
            point.gap = point.first_gap + shift + moved.about(&point.row);
        }
    }

    /// Solves their points together, by sweeping them until they agree.
    ///
    /// One sweep gives the first point more than its share, which rocks a box that lands flat. Friction soon takes that
    /// out. With none, the box shoves its neighbours aside, and they slide for ever.
    #[inline(never)]
    fn level(&self, states: &mut [BodyState], points: &mut [Point], law: impl Fn(&mut Point, Lanes) -> Lanes) {
        let mut sides = Sides::load(states, &self.movers);
        points.iter_mut().for_each(|point| point.note_approach(sides.along(self.normal) + sides.about(&point.row)));
        self.solve_together(&mut sides, points, law);
        sides.store(states, &self.movers);
    }

    #[inline(always)]
    fn solve_together(&self, sides: &mut Sides, points: &mut [Point], law: impl Fn(&mut Point, Lanes) -> Lanes) {
        for _ in 0..LEVELLING.0 {
            let [mut changes, mut impulses] = [Lanes::ZERO; 2];
            self.solve_normals(sides, points.iter_mut(), |point, speed| {
                let change = law(point, speed);
                (changes, impulses) = (changes + change.abs(), impulses + point.impulse + point.bounce);
                change
            });
            if !changes.simd_gt(impulses * LEVELLING.1).any() {
                break;
            }
        }
    }

    /// Gives each point in turn the impulse that `law` returns for its present speed.
    #[inline(always)]
    fn solve_normals<'a, const N: usize>(
        &self,
        sides: &mut Moving<N>,
        points: impl IntoIterator<Item = &'a mut Point>,
        mut law: impl FnMut(&mut Point, Lanes) -> Lanes,
    ) {
        let (closing, mobility, mut sum) =
            (sides.along(self.normal), self.inverse_mass[0] + self.inverse_mass[1], Lanes::ZERO);
        for point in points {
            let speed = closing + sum * mobility + sides.about(&point.row);
            let impulse = law(point, speed);
            sides.turn(&point.row, impulse);
            sum += impulse;
        }
        sides.push(self.normal * sum, &self.inverse_mass);
    }
}

impl Twisting {
    /// `leverage` is the sum of the normal impulses, each times its distance from the middle.
    #[inline(always)]
    fn solve<const N: usize>(&mut self, sides: &mut Moving<N>, coefficient: Lanes, leverage: Lanes) {
        let (limit, old) = (friction::limit(coefficient, leverage), self.impulse);
        self.impulse = (old - sides.about(&self.row) * self.row.mass).at_least(-limit).at_most(limit);
        sides.turn(&self.row, self.impulse - old);
    }
}

impl Sliding {
    #[inline(always)]
    fn solve<const N: usize>(&mut self, sides: &mut Moving<N>, inverse_mass: &[Lanes; 2], load: Lanes) {
        let (old, mass, limit) = (self.impulse, self.rows[0].mass, friction::limit(self.friction, load));
        let first = sides.along(self.tangents[0]) + sides.about(&self.rows[0]);
        let second = sides.along(self.tangents[1]) + sides.about(&self.rows[1]);
        // As speeds, whose squares stay within single precision whatever the masses.
        let mobility = inverse(mass);
        let wanted = [old[0] * mobility - first, old[1] * mobility - second];
        let (size, allowed) = ((wanted[0] * wanted[0] + wanted[1] * wanted[1]).sqrt(), limit * mobility);
        let scale = mass * friction::admitted_share(size, allowed);
        self.impulse = [wanted[0] * scale, wanted[1] * scale];
        self.slip = size - allowed;
        let change = [self.impulse[0] - old[0], self.impulse[1] - old[1]];
        sides.push(self.tangents[0] * change[0] + self.tangents[1] * change[1], inverse_mass);
        sides.turn(&self.rows[0], change[0]);
        sides.turn(&self.rows[1], change[1]);
    }
}

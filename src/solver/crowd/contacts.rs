//! Soft contacts, four manifolds at a time.
//!
//! Each point has a normal impulse. Friction acts at the middle of the manifold, within a circular cone, with a torque
//! about the normal for twisting. Lever arms are those of the start of the step, so a gap is linear in the pose changes.

use std::ops::Range;

use glam::Vec3;

use super::batching::Batch;
use super::bodies::{Cold, Hot, LANES, Lanes, Roots, Softness, Twist, Vector, lane, vectors};
use crate::lanes::{Lane, V3};
use crate::solver::collision::Contact;

/// A point that is not touching still counts this much in placing the manifold's middle.
const DISTANT_WEIGHT: f32 = 1e-3;

/// The angular part of a row's Jacobian for both sides, and its effective mass.
#[derive(Clone, Copy, Default)]
struct Row {
    levers: [Vector; 2],
    mass: Lanes,
}

#[derive(Clone, Copy, Default)]
struct Point {
    row: Row,
    /// At the start of the step, and now.
    first_gap: Lanes,
    gap: Lanes,
    impulse: Lanes,
    preload: Lanes,
    /// The sum of the impulses over the substeps.
    total: Lanes,
    /// From the middle of the manifold.
    distance: Lanes,
    /// The rate of the gap when it last carried no impulse.
    approach: Lanes,
    /// The impulse of the bounce.
    bounce: Lanes,
}

#[derive(Clone, Default)]
struct Manifolds {
    movers: [[u32; LANES]; 2],
    points: Range<usize>,
    inverse_mass: [Lanes; 2],
    normal: Vector,
    tangents: [Vector; 2],
    sliding: [Row; 2],
    sliding_impulse: [Lanes; 2],
    twisting: Row,
    twisting_impulse: Lanes,
    friction: Lanes,
    restitution: Lanes,
    /// The fastest that overlap is pushed out.
    push_limit: Lanes,
    /// In the last sweep: the speed of sliding, where friction was at its limit.
    slip: Lanes,
    bouncy: bool,
}

/// Both sides of four manifolds while they are being solved.
struct Sides([Twist; 2]);

impl Sides {
    #[inline(always)]
    fn load(hot: &[Hot], movers: &[[u32; LANES]; 2]) -> Self {
        Self([Twist::velocities(hot, &movers[0]), Twist::velocities(hot, &movers[1])])
    }

    #[inline(always)]
    fn store(&self, hot: &mut [Hot], movers: &[[u32; LANES]; 2]) {
        self.0[0].store_velocities(hot, &movers[0]);
        self.0[1].store_velocities(hot, &movers[1]);
    }

    #[inline(always)]
    fn along(&self, direction: Vector) -> Lanes {
        (self.0[0].linear - self.0[1].linear).dot(direction)
    }

    #[inline(always)]
    fn about(&self, row: &Row) -> Lanes {
        self.0[0].angular.dot(row.levers[0]) + self.0[1].angular.dot(row.levers[1])
    }

    #[inline(always)]
    fn push(&mut self, impulse: Vector, inverse_mass: &[Lanes; 2]) {
        self.0[0].linear += impulse * inverse_mass[0];
        self.0[1].linear -= impulse * inverse_mass[1];
    }

    #[inline(always)]
    fn turn(&mut self, row: &Row, impulse: Lanes) {
        self.0[0].angular += row.levers[0] * impulse;
        self.0[1].angular += row.levers[1] * impulse;
    }
}

/// What one contact did in a step.
pub struct Report {
    /// The whole normal impulse, if it began with an impact.
    pub impact: Option<f32>,
    pub loaded: bool,
    pub sliding: bool,
}

#[derive(Default)]
pub struct ContactSolver {
    manifolds: Vec<Manifolds>,
    points: Vec<Point>,
}

fn inverse(value: Lanes) -> Lanes {
    value.simd_gt(Lanes::splat(f32::MIN_POSITIVE)) & (Lanes::ONE / value)
}

/// Two unit vectors at right angles to a unit vector (Duff and others, 2017).
fn across(n: Vector) -> [Vector; 2] {
    let sign = Lanes::ONE.copysign(n.z);
    let a = -Lanes::ONE / (sign + n.z);
    let b = n.x * n.y * a;
    [
        V3 { x: Lanes::ONE + sign * n.x * n.x * a, y: sign * b, z: -sign * n.x },
        V3 { x: b, y: sign + n.y * n.y * a, z: -n.y },
    ]
}

impl ContactSolver {
    pub fn clear(&mut self) {
        self.manifolds.clear();
        self.points.clear();
    }

    /// Adds a batch. `touching` is each lane's touching distance, and `push_rate` turns that into the push limit.
    #[inline(never)]
    pub fn add(
        &mut self,
        batch: &Batch,
        contacts: [&Contact; LANES],
        (hot, cold): (&[Hot], &[Cold]),
        h: f32,
        push_rate: f32,
    ) {
        let each = |value: fn(&Contact) -> f32| Lanes::from_array(contacts.map(value));
        let filled = Lanes::from_array([0.0, 1.0, 2.0, 3.0]).simd_lt(Lanes::splat(batch.filled as f32));
        let (movers, h) = ([batch.side(0), batch.side(1)], filled & Lanes::splat(h));
        let cold = movers.map(|side| side.map(|mover| &cold[mover as usize]));
        let (roots, inverse_mass) = (
            [Roots::of(cold[0]), Roots::of(cold[1])],
            cold.map(|side| Lanes::from_array(side.map(|c| c.inverse_mass))),
        );
        let (normal, offset) = (vectors(contacts.map(|c| c.normal)), vectors(contacts.map(|c| c.offset)));
        let row = |linear: Lanes, first: Vector, second: Vector| {
            let levers = [roots[0].scale(first), roots[1].scale(second)];
            Row { levers, mass: inverse(linear + levers[0].dot(levers[0]) + levers[1].dot(levers[1])) }
        };
        let row_at = |arm: Vector, direction: Vector| {
            row(inverse_mass[0] + inverse_mass[1], arm.cross(direction), direction.cross(arm + offset))
        };

        let (sides, first) = (Sides::load(hot, &movers), self.points.len());
        let (count, counts, touching) =
            (contacts.iter().fold(0, |most, c| most.max(c.count)), each(|c| c.count as f32), each(|c| c.touching));
        let (mut arms, mut middle, mut weights) = ([Vector::default(); 4], Vector::default(), Lanes::ZERO);
        for (index, arm) in arms.iter_mut().enumerate().take(count as usize) {
            let present = Lanes::splat(index as f32).simd_lt(counts);
            *arm = vectors(contacts.map(|c| c.arm[index]));
            let (row, gap) = (row_at(*arm, normal), Lanes::from_array(contacts.map(|c| c.gap[index])));
            let weight = present & gap.simd_le(touching).select(Lanes::ONE, Lanes::splat(DISTANT_WEIGHT));
            (middle, weights) = (middle + *arm * weight, weights + weight);
            self.points.push(Point {
                row: Row { mass: present & row.mass, ..row },
                first_gap: gap,
                gap,
                impulse: present & (Lanes::from_array(contacts.map(|c| c.grip.normal[index])) * h),
                preload: present & (Lanes::from_array(contacts.map(|c| c.grip.preload[index])) * h),
                approach: sides.along(normal) + sides.about(&row),
                ..Point::default()
            });
        }
        let (middle, tangents) = (middle * inverse(weights), across(normal));
        let (friction, restitution) = (vectors(contacts.map(|c| c.grip.friction)), each(|c| c.restitution));
        let mut manifolds = Manifolds {
            movers,
            points: first..self.points.len(),
            inverse_mass,
            normal,
            tangents,
            sliding: [row_at(middle, tangents[0]), row_at(middle, tangents[1])],
            sliding_impulse: [friction.dot(tangents[0]) * h, friction.dot(tangents[1]) * h],
            friction: each(|c| c.friction[usize::from(c.grip.sliding != 0)]),
            restitution,
            push_limit: touching * Lanes::splat(push_rate),
            bouncy: restitution.simd_gt(Lanes::ZERO).any(),
            ..Manifolds::default()
        };
        // One mass for both tangents, so that friction at its limit opposes the sliding itself.
        manifolds.sliding[0].mass = manifolds.sliding[0].mass.at_most(manifolds.sliding[1].mass);
        if count > 1 {
            manifolds.twisting = row(Lanes::ZERO, normal, Vector::default() - normal);
            manifolds.twisting_impulse = each(|c| c.grip.twist) * h;
            for (point, arm) in self.points[first..].iter_mut().zip(arms) {
                point.distance = (arm - middle).dot(arm - middle).sqrt();
            }
        }
        self.manifolds.push(manifolds);
    }

    /// Applies the impulses of the substep before, as this one's first guess.
    #[inline(never)]
    pub fn warm_start(&self, hot: &mut [Hot]) {
        for manifolds in &self.manifolds {
            let (mut sides, mut sum) = (Sides::load(hot, &manifolds.movers), Lanes::ZERO);
            for point in &self.points[manifolds.points.clone()] {
                sides.turn(&point.row, point.impulse);
                sum += point.impulse;
            }
            let ([first, second], tangents) = (manifolds.sliding_impulse, &manifolds.tangents);
            sides.push(manifolds.normal * sum + tangents[0] * first + tangents[1] * second, &manifolds.inverse_mass);
            sides.turn(&manifolds.sliding[0], first);
            sides.turn(&manifolds.sliding[1], second);
            if manifolds.points.len() > 1 {
                sides.turn(&manifolds.twisting, manifolds.twisting_impulse);
            }
            sides.store(hot, &manifolds.movers);
        }
    }

    /// A sweep that pushes overlap out, softly. An open gap may close, and no more, within the substep.
    #[inline(never)]
    pub fn push_apart(&mut self, hot: &mut [Hot], softness: Softness, inverse_h: f32) {
        let [rate, soft_mass, relief, inverse_h] =
            [softness.rate, softness.mass, softness.relief, inverse_h].map(Lanes::splat);
        for manifolds in &self.manifolds {
            let mut sides = Sides::load(hot, &manifolds.movers);
            manifolds.solve_normals(&mut sides, &mut self.points[manifolds.points.clone()], |point, speed| {
                point.approach = (point.total + point.impulse).simd_gt(Lanes::ZERO).select(point.approach, speed);
                let open = point.gap.simd_gt(Lanes::ZERO);
                let pushing = (speed + (rate * point.gap).at_least(-manifolds.push_limit)) * soft_mass;
                let change = open.select(speed + point.gap * inverse_h, pushing) * point.row.mass;
                let change = change + (!open & (relief * (point.impulse - point.preload)));
                add_within(&mut point.impulse, -change, Lanes::ZERO)
            });
            sides.store(hot, &manifolds.movers);
        }
    }

    /// A sweep after the drift that takes out the speed that pushing added, and applies friction.
    #[inline(never)]
    pub fn relax(&mut self, hot: &mut [Hot], inverse_h: f32) {
        let inverse_h = Lanes::splat(inverse_h);
        for manifolds in &mut self.manifolds {
            let points = &mut self.points[manifolds.points.clone()];
            let moved = Sides([
                Twist::displacements(hot, &manifolds.movers[0]),
                Twist::displacements(hot, &manifolds.movers[1]),
            ]);
            let shift = moved.along(manifolds.normal);
            for point in points.iter_mut() {
                point.gap = point.first_gap + shift + moved.about(&point.row);
            }
            let (mut sides, mut load, mut leverage) = (Sides::load(hot, &manifolds.movers), Lanes::ZERO, Lanes::ZERO);
            manifolds.solve_normals(&mut sides, points, |point, speed| {
                let change = (speed + point.gap.at_least(Lanes::ZERO) * inverse_h) * point.row.mass;
                let change = add_within(&mut point.impulse, -change, Lanes::ZERO);
                point.total += point.impulse;
                (load, leverage) = (load + point.impulse, leverage + point.impulse * point.distance);
                change
            });
            if points.len() > 1 {
                let (limit, old) = (manifolds.friction * leverage, manifolds.twisting_impulse);
                let wanted = old - sides.about(&manifolds.twisting) * manifolds.twisting.mass;
                manifolds.twisting_impulse = wanted.at_least(-limit).at_most(limit);
                sides.turn(&manifolds.twisting, manifolds.twisting_impulse - old);
            }
            manifolds.solve_friction(&mut sides, load);
            sides.store(hot, &manifolds.movers);
        }
    }

    pub fn any_bouncy(&self) -> bool {
        self.manifolds.iter().any(|manifolds| manifolds.bouncy)
    }

    /// A sweep that sends each point that struck faster than `slowest` away at e times that speed.
    #[inline(never)]
    pub fn bounce(&mut self, hot: &mut [Hot], slowest: f32) {
        for manifolds in self.manifolds.iter().filter(|manifolds| manifolds.bouncy) {
            let mut sides = Sides::load(hot, &manifolds.movers);
            manifolds.solve_normals(&mut sides, &mut self.points[manifolds.points.clone()], |point, speed| {
                let rebound = -manifolds.restitution * point.approach;
                let bounces = point.total.simd_gt(Lanes::ZERO) & rebound.simd_gt(Lanes::splat(slowest));
                // A point that does not bounce still passes a blow on.
                let room = point.gap.simd_le(Lanes::ZERO) | point.impulse.simd_gt(Lanes::ZERO);
                add_within(
                    &mut point.bounce,
                    (bounces | room) & (((bounces & rebound) - speed) * point.row.mass),
                    Lanes::ZERO,
                )
            });
            sides.store(hot, &manifolds.movers);
        }
    }

    /// Keeps one lane's forces in its contact. `fade` is the share of the preload that is left after this step.
    #[inline]
    pub fn store(
        &self,
        (batch, at): (usize, usize),
        contact: &mut Contact,
        inverse_h: f32,
        fade: f32,
        slowest: f32,
    ) -> Report {
        let (manifolds, get) = (&self.manifolds[batch], |lanes: &Lanes| lanes.as_array()[at]);
        let (grip, mut total, mut load, mut struck) = (&mut contact.grip, 0.0, 0.0, false);
        for (index, point) in self.points[manifolds.points.clone()].iter().enumerate().take(4) {
            struck |= get(&point.approach) < -slowest && grip.normal[index] == 0.0 && get(&point.total) > 0.0;
            grip.normal[index] = if get(&point.bounce) > 0.0 && get(&point.approach) < -slowest {
                0.0
            } else {
                get(&point.impulse) * inverse_h
            };
            grip.preload[index] *= fade;
            (total, load) = (total + get(&point.total) + get(&point.bounce), load + grip.normal[index]);
        }
        let friction: Vec3 =
            (0..2).map(|k| lane(&manifolds.tangents[k], at) * get(&manifolds.sliding_impulse[k])).sum();
        let scale = if load > 0.0 { inverse_h } else { 0.0 };
        (grip.friction, grip.twist) = (friction * scale, get(&manifolds.twisting_impulse) * scale);
        // Slower sliding than this is the solver's own trembling.
        let sliding = load > 0.0 && get(&manifolds.slip) > 0.01 * contact.touching * inverse_h;
        Report { impact: struck.then_some(total), loaded: load > 0.0, sliding }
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
    /// Gives each point in turn the impulse that `law` returns for its present speed.
    #[inline(always)]
    fn solve_normals(&self, sides: &mut Sides, points: &mut [Point], mut law: impl FnMut(&mut Point, Lanes) -> Lanes) {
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

    #[inline(always)]
    fn solve_friction(&mut self, sides: &mut Sides, load: Lanes) {
        let (old, mass, limit) = (self.sliding_impulse, self.sliding[0].mass, self.friction * load);
        let speeds = [0, 1].map(|k| sides.along(self.tangents[k]) + sides.about(&self.sliding[k]));
        // As speeds, whose squares stay within single precision whatever the masses.
        let mobility = inverse(mass);
        let wanted = [0, 1].map(|k| old[k] * mobility - speeds[k]);
        let (size, allowed) = ((wanted[0] * wanted[0] + wanted[1] * wanted[1]).sqrt(), limit * mobility);
        let scale = size.simd_gt(allowed).select(limit / size, mass);
        self.sliding_impulse = [wanted[0] * scale, wanted[1] * scale];
        self.slip = size - allowed;
        let change = [self.sliding_impulse[0] - old[0], self.sliding_impulse[1] - old[1]];
        sides.push(self.tangents[0] * change[0] + self.tangents[1] * change[1], &self.inverse_mass);
        sides.turn(&self.sliding[0], change[0]);
        sides.turn(&self.sliding[1], change[1]);
    }
}

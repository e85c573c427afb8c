//! Particles that touch nothing and are tied to nothing.

use std::ops::{Add, Mul};

use wide::f64x2;

use crate::dynamics::{Drag, Model, Plane};
use crate::forces::drag::resistance;
use crate::integrate::{Method, Point, Stage};
use crate::lanes::{Lane, V3};
use crate::solver::report::Ledger;

/// Particles in one batch. A stage is one long chain of dependent operations, so it is taken for a whole batch at once.
const WIDTH: usize = 64;
type Lanes = f64x2;

/// A lower bound on a point's height above any plane during `dt`, under a steady acceleration and a drag of −c v.
#[inline(always)]
pub fn least_height<T: Lane>(planes: &[Plane], position: V3<T>, velocity: V3<T>, steady: V3<T>, c: T, dt: f64) -> T {
    /// Allows for rounding, as a share of the coordinates.
    const ROUNDING: f64 = 1e-12;
    let size = |x: T| x.at_least(-x);
    let mut least = T::of(f64::INFINITY);
    for plane in planes {
        let normal = V3::of(plane.normal);
        let (offset, rate) = (position - V3::of(plane.point), velocity.dot(normal));
        let slack = (size(steady.dot(normal)) + c * size(rate)) * T::of(dt * dt)
            + (size(offset.x) + size(offset.y) + size(offset.z)) * T::of(ROUNDING);
        least = least.at_most(offset.dot(normal) + rate.at_most(T::default()) * T::of(dt) - slack);
    }
    least
}

/// Collects particles and advances them a batch at a time.
pub struct Flight<'a> {
    /// The particles that may reach a plane, and were left as they were. `None` if planes are known to be out of reach.
    grounded: Option<&'a mut Vec<u32>>,
    method: &'static Method,
    h: f64,
    substeps: u32,
    /// The first `count` are waiting.
    waiting: [u32; WIDTH],
    count: usize,
    couples: &'a mut Vec<Couple>,
    ledger: Ledger,
}

impl<'a> Flight<'a> {
    pub fn new(
        model: &Model,
        dt: f64,
        substeps: u32,
        grounded: Option<&'a mut Vec<u32>>,
        couples: &'a mut Vec<Couple>,
    ) -> Self {
        let method = Method::of(model.settings.integrator);
        Self {
            grounded,
            method,
            h: dt / f64::from(substeps),
            substeps,
            waiting: [0; WIDTH],
            count: 0,
            couples,
            ledger: Ledger::default(),
        }
    }

    /// Advances a particle, now or by [`Self::finish`].
    #[inline(always)]
    pub fn add(&mut self, model: &mut Model, mover: usize) {
        if model.movers.drag[mover] == Drag::default() {
            return self.advance_steadily(model, mover);
        }
        self.waiting[self.count] = mover as u32;
        self.count += 1;
        if self.count == WIDTH {
            self.advance_batch(model);
        }
    }

    /// Advances any that are left, and returns the energy that left and entered.
    pub fn finish(mut self, model: &mut Model) -> Ledger {
        if self.count > 0 {
            self.advance_batch(model);
        }
        self.ledger
    }

    /// Under a steady acceleration every stage finds the same slope, so each method comes down to one formula.
    fn advance_steadily(&mut self, model: &mut Model, mover: usize) {
        let movers = &mut model.movers;
        let acceleration = model.settings.gravity + movers.force[mover] * (1.0 / movers.mass[mover]);
        let (mut position, mut velocity) = (movers.position[mover], movers.velocity[mover]);
        let dt = self.h * f64::from(self.substeps);
        if let Some(grounded) = &mut self.grounded
            && movers.radius[mover] == 0.0
            && least_height(&model.planes, V3::of(position), V3::of(velocity), V3::of(acceleration), 0.0, dt) <= 0.0
        {
            return grounded.push(mover as u32);
        }
        let (kick, gain) = (acceleration * (self.method.fall * self.h), acceleration * self.h);
        for _ in 0..self.substeps {
            position += (velocity + kick) * self.h;
            velocity += gain;
        }
        self.ledger.work += movers.force[mover].dot(position - movers.position[mover]);
        (movers.position[mover], movers.velocity[mover]) = (position, velocity);
    }

    #[inline(never)]
    fn advance_batch(&mut self, model: &mut Model) {
        // With an odd count, the spare lane works on whichever mover is left in the list, and is not stored.
        let count = std::mem::take(&mut self.count);
        self.couples.resize(count.div_ceil(2), Couple::default());
        self.load_couples(model);
        for _ in 0..self.substeps {
            for (number, stage) in (1..).zip(self.method.stages) {
                let take = match (stage.kick != 0.0, number == self.method.stages.len()) {
                    (false, false) => take_stage::<false, false>,
                    (false, true) => take_stage::<false, true>,
                    (true, false) => take_stage::<true, false>,
                    (true, true) => take_stage::<true, true>,
                };
                take(self.couples, stage, self.h);
            }
        }
        self.store_couples(model, count);
    }

    #[inline(never)]
    fn load_couples(&mut self, model: &Model) {
        let (movers, gravity) = (&model.movers, V3::of(model.settings.gravity));
        let (planes, dt) =
            (if self.grounded.is_some() { &model.planes[..] } else { &[] }, self.h * f64::from(self.substeps));
        for (couple, &[a, b]) in self.couples.iter_mut().zip(self.waiting.as_chunks().0) {
            let (a, b) = (a as usize, b as usize);
            let inverse_mass = Lanes::ONE / Lanes::from_array([movers.mass[a], movers.mass[b]]);
            let steady = gravity + V3::of_two(&movers.force[a], &movers.force[b]) * inverse_mass;
            let (position, velocity) = (
                V3::of_two(&movers.position[a], &movers.position[b]),
                V3::of_two(&movers.velocity[a], &movers.velocity[b]),
            );
            let [first, second] = [movers.drag[a], movers.drag[b]];
            couple.linear = Lanes::from_array([first.linear, second.linear]) * inverse_mass;
            couple.quadratic = Lanes::from_array([first.quadratic, second.quadratic]) * inverse_mass;
            couple.speed = velocity.dot(velocity).sqrt();
            let coefficient = resistance(couple.linear, couple.quadratic, couple.speed).0;
            couple.height = least_height(planes, position, velocity, steady, coefficient, dt);
            (couple.level, couple.down) = (velocity, steady);
        }
        // In short loops of their own, the roots and divisions of one couple overlap with those of the next.
        for couple in self.couples.iter_mut() {
            (couple.down, couple.fall) = direction_and_size(couple.down);
        }
        for couple in self.couples.iter_mut() {
            let along = couple.level.dot(couple.down);
            let (level, across) = direction_and_size(couple.level - couple.down * along);
            let velocity = Planar { across, along };
            (couple.level, couple.point) =
                (level, Point { velocity, start: velocity, trial: velocity, ..Point::default() });
        }
    }

    #[inline(never)]
    fn store_couples(&mut self, model: &mut Model, count: usize) {
        let (movers, mut ledger) = (&mut model.movers, Ledger::default());
        for (couple, pair) in self.couples.iter().zip(self.waiting[..count].chunks(2)) {
            let (Couple { level, down, point, .. }, heights) = (couple, couple.height.as_array());
            let shifts = (*level * point.position.across + *down * point.position.along).into_two();
            let velocities = (*level * point.velocity.across + *down * point.velocity.along).into_two();
            for lane in 0..2 {
                let Some(&mover) = pair.get(lane) else { break };
                if let Some(grounded) = self.grounded.as_mut().filter(|_| heights[lane] <= 0.0) {
                    grounded.push(mover);
                    continue;
                }
                let mover = mover as usize;
                movers.position[mover] += shifts[lane];
                movers.velocity[mover] = velocities[lane];
                ledger.dissipated += point.energy.as_array()[lane] * movers.mass[mover];
                ledger.work += movers.force[mover].dot(shifts[lane]);
            }
        }
        self.ledger += ledger;
    }
}

/// Two particles with drag, one to a lane. All is per kilogram.
///
/// Drag is along the velocity, so a particle stays in the plane of its first velocity and its steady acceleration. The
/// integrator runs in that plane, on two coordinates in place of three.
#[derive(Clone, Copy, Default)]
pub struct Couple {
    point: Point<Planar, Lanes>,
    /// Of the trial velocity.
    speed: Lanes,
    /// The size of the steady acceleration.
    fall: Lanes,
    linear: Lanes,
    quadratic: Lanes,
    /// The plane's axes.
    level: V3<Lanes>,
    down: V3<Lanes>,
    /// From [`least_height`].
    height: Lanes,
}

#[inline(never)]
fn take_stage<const KICKS: bool, const LAST: bool>(couples: &mut [Couple], stage: &Stage, h: f64) {
    let times = stage.times(h);
    for Couple { point, speed, fall, linear, quadratic, .. } in couples {
        let (Planar { across, along }, (coefficient, power)) = (point.trial, resistance(*linear, *quadratic, *speed));
        let acceleration = Planar { across: Lanes::ZERO - across * coefficient, along: *fall - along * coefficient };
        point.take(times, (KICKS, LAST), (acceleration, power));
        *speed = (point.trial.across * point.trial.across + point.trial.along * point.trial.along).sqrt();
    }
}

/// A vector's components across the steady acceleration and along it.
#[derive(Clone, Copy, Default)]
struct Planar {
    across: Lanes,
    along: Lanes,
}

impl Add for Planar {
    type Output = Self;
    #[inline(always)]
    fn add(self, other: Self) -> Self {
        Self { across: self.across + other.across, along: self.along + other.along }
    }
}

impl Mul<Lanes> for Planar {
    type Output = Self;
    #[inline(always)]
    fn mul(self, factor: Lanes) -> Self {
        Self { across: self.across * factor, along: self.along * factor }
    }
}

/// A vector's direction, which is zero for the zero vector, and its length.
#[inline(always)]
fn direction_and_size(vector: V3<Lanes>) -> (V3<Lanes>, Lanes) {
    let size = vector.dot(vector).sqrt();
    (vector * (Lanes::ONE / size.at_least(Lanes::splat(f64::MIN_POSITIVE))), size)
}

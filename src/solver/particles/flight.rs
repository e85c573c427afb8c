//! Particles that touch nothing and are tied to nothing, advanced in registers.

use std::ops::{Add, Mul};

use arrayvec::ArrayVec;
use wide::f64x8;

use crate::dynamics::{Drag, Model, Plane};
use crate::forces::drag::resistance;
use crate::integrate::{Method, advance_point};
use crate::lanes::{Lane, V3};
use crate::solver::report::Ledger;

/// Particles in one batch. A stage is one long chain of dependent operations, so several SIMD vectors run side by side.
const WIDTH: usize = 8;
type Lanes = f64x8;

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
    waiting: ArrayVec<usize, WIDTH>,
    ledger: Ledger,
}

impl<'a> Flight<'a> {
    pub fn new(model: &Model, dt: f64, substeps: u32, grounded: Option<&'a mut Vec<u32>>) -> Self {
        let method = Method::of(model.settings.integrator);
        Self {
            grounded,
            method,
            h: dt / f64::from(substeps),
            substeps,
            waiting: ArrayVec::new(),
            ledger: Ledger::default(),
        }
    }

    /// Advances a particle, now or by [`Self::finish`].
    #[inline]
    pub fn add(&mut self, model: &mut Model, mover: usize) {
        if model.movers.drag[mover] == Drag::default() {
            return self.advance_steadily(model, mover);
        }
        self.waiting.push(mover);
        if self.waiting.is_full() {
            self.advance_batch(model);
        }
    }

    /// Advances any that are left, and returns the energy that left and entered.
    pub fn finish(mut self, model: &mut Model) -> Ledger {
        if !self.waiting.is_empty() {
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

    /// Drag is along the velocity, so a particle stays in the plane of its first velocity and its steady acceleration.
    /// The integrator runs in that plane, on two coordinates in place of three.
    #[inline(never)]
    fn advance_batch(&mut self, model: &mut Model) {
        let movers = &mut model.movers;
        let batch: [usize; WIDTH] = std::array::from_fn(|lane| self.waiting[lane.min(self.waiting.len() - 1)]);
        let mass = Lanes::from_array(batch.map(|mover| movers.mass[mover]));
        let inverse_mass = Lanes::ONE / mass;
        let force = V3::<Lanes>::gather(batch.map(|mover| movers.force[mover]));
        let steady = V3::of(model.settings.gravity) + force * inverse_mass;
        let linear = Lanes::from_array(batch.map(|mover| movers.drag[mover].linear)) * inverse_mass;
        let quadratic = Lanes::from_array(batch.map(|mover| movers.drag[mover].quadratic)) * inverse_mass;
        let position = V3::gather(batch.map(|mover| movers.position[mover]));
        let velocity = V3::gather(batch.map(|mover| movers.velocity[mover]));

        let (planes, dt) =
            (if self.grounded.is_some() { &model.planes[..] } else { &[] }, self.h * f64::from(self.substeps));
        let coefficient = resistance(linear, quadratic, velocity.dot(velocity)).0;
        let height = least_height(planes, position, velocity, steady, coefficient, dt).to_array();

        let (down, fall) = direction_and_size(steady);
        let along = velocity.dot(down);
        let (level, across) = direction_and_size(velocity - down * along);
        let (shift, end, taken) = self.integrate(Planar { across, along }, fall, [linear, quadratic]);
        let shift = level * shift.across + down * shift.along;

        let (work, taken) = (force.dot(shift).to_array(), (taken * mass).to_array());
        let position = (position + shift).scatter::<WIDTH>();
        let velocity = (level * end.across + down * end.along).scatter::<WIDTH>();
        for (lane, &mover) in self.waiting.iter().enumerate() {
            if let Some(grounded) = self.grounded.as_mut().filter(|_| height[lane] <= 0.0) {
                grounded.push(mover as u32);
                continue;
            }
            (movers.position[mover], movers.velocity[mover]) = (position[lane], velocity[lane]);
            self.ledger += Ledger { dissipated: taken[lane], work: work[lane] };
        }
        self.waiting.clear();
    }

    /// The shift, the last velocity and the energy that drag takes per kilogram, over all the substeps.
    #[inline(never)]
    fn integrate(&self, mut velocity: Planar, fall: Lanes, [linear, quadratic]: [Lanes; 2]) -> (Planar, Planar, Lanes) {
        let (mut shift, mut taken) = (Planar::default(), Lanes::ZERO);
        for _ in 0..self.substeps {
            taken += advance_point(self.method, &mut shift, &mut velocity, self.h, |Planar { across, along }| {
                let (coefficient, power) = resistance(linear, quadratic, across * across + along * along);
                (Planar { across: Lanes::ZERO - across * coefficient, along: fall - along * coefficient }, power)
            });
        }
        (shift, velocity, taken)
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

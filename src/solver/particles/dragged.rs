//! A batch of particles under drag and a steady acceleration, in SIMD.
//!
//! Drag is along the velocity, so a particle stays in the plane of its first velocity and its steady acceleration. The
//! integrator runs in that plane, on two coordinates in place of three.

use std::ops::{Add, Mul};

use bytemuck::{cast_mut, cast_ref};
use wide::{f64x2, f64x8};

use crate::dynamics::{Integrator, Model};
use crate::forces::drag::resistance;
use crate::integrate::{Method, advance_point, advance_point_by_rk4};
use crate::lanes::{Lane, V3};

/// The most particles in a batch.
pub const WIDTH: usize = 64;

/// One number for each particle. A stage is one long chain of dependent operations, so RK4 takes eight side by side.
#[derive(Default)]
struct Column([f64x8; WIDTH / 8]);

impl Column {
    #[inline(always)]
    fn get(&self, couple: usize) -> f64x2 {
        cast_ref::<_, [f64x2; WIDTH / 2]>(&self.0)[couple]
    }

    #[inline(always)]
    fn set(&mut self, couple: usize, value: f64x2) {
        cast_mut::<_, [f64x2; WIDTH / 2]>(&mut self.0)[couple] = value;
    }
}

/// Particles are loaded and read in couples, one to a lane.
#[derive(Default)]
pub struct Batch {
    couples: usize,
    /// The axes of each plane: across the steady acceleration, and along it.
    axes: [[V3<f64x2>; 2]; WIDTH / 2],
    shift: [Column; 2],
    velocity: [Column; 2],
    speed: Column,
    /// The size of the steady acceleration.
    fall: Column,
    mass: Column,
    /// Drag's coefficients, negated.
    linear: Column,
    quadratic: Column,
    /// The energy that drag has taken from each kilogram.
    taken: Column,
}

impl Batch {
    /// Takes these movers. Their own forces are read only if some are `pushed`.
    #[inline(never)]
    pub fn load(&mut self, model: &Model, couples: &[[u32; 2]], pushed: bool) {
        let (movers, gravity) = (&model.movers, V3::of(model.settings.gravity));
        let unpushed = direction_and_size(gravity);
        self.couples = couples.len();
        for (index, &[a, b]) in couples.iter().enumerate().take(WIDTH / 2) {
            let (a, b) = (a as usize, b as usize);
            let mass = f64x2::from_array([movers.mass[a], movers.mass[b]]);
            self.mass.set(index, mass);
            let inverse_mass = f64x2::ONE / mass;
            let (first, second) = (movers.drag[a], movers.drag[b]);
            self.linear.set(index, f64x2::from_array([first.linear, second.linear]) * -inverse_mass);
            self.quadratic.set(index, f64x2::from_array([first.quadratic, second.quadratic]) * -inverse_mass);
            let (down, fall) = if pushed {
                direction_and_size(gravity + V3::of_two(&movers.force[a], &movers.force[b]) * inverse_mass)
            } else {
                unpushed
            };
            let velocity = V3::of_two(&movers.velocity[a], &movers.velocity[b]);
            let along = velocity.dot(down);
            self.axes[index] = [velocity - down * along, down];
            self.fall.set(index, fall);
            self.velocity[1].set(index, along);
            self.speed.set(index, velocity.dot(velocity).sqrt());
        }
        // In a short loop of its own, the root and division of one couple overlap with those of the next.
        for (index, [level, _]) in self.axes.iter_mut().enumerate().take(couples.len()) {
            let across;
            (*level, across) = direction_and_size(*level);
            self.velocity[0].set(index, across);
            self.shift[0].set(index, f64x2::ZERO);
            self.shift[1].set(index, f64x2::ZERO);
        }
    }

    #[inline(always)]
    fn in_world(&self, couple: usize, [across, along]: &[Column; 2]) -> V3<f64x2> {
        self.axes[couple][0] * across.get(couple) + self.axes[couple][1] * along.get(couple)
    }

    /// A couple's coefficient of drag, before [`Self::advance`].
    #[inline(always)]
    pub fn coefficient(&self, couple: usize) -> f64x2 {
        -resistance(self.linear.get(couple), self.quadratic.get(couple), self.speed.get(couple)).0
    }

    /// A bound on how far a couple moves in `dt`, before [`Self::advance`].
    #[inline(always)]
    pub fn reach(&self, couple: usize, dt: f64) -> f64x2 {
        let speed = self.speed.get(couple);
        (speed + (self.fall.get(couple) + self.coefficient(couple) * speed) * dt) * dt
    }

    #[inline(always)]
    pub fn steady_acceleration(&self, couple: usize) -> V3<f64x2> {
        self.axes[couple][1] * self.fall.get(couple)
    }

    /// A couple's shifts, velocities and lost joules, after [`Self::advance`].
    #[inline(always)]
    pub fn end(&self, couple: usize) -> (V3<f64x2>, V3<f64x2>, f64x2) {
        let taken = self.taken.get(couple) * self.mass.get(couple);
        (self.in_world(couple, &self.shift), self.in_world(couple, &self.velocity), taken)
    }

    pub fn advance(&mut self, integrator: Integrator, h: f64, substeps: u32) {
        if integrator != Integrator::Rk4 {
            self.taken.0.fill(f64x8::ZERO);
            return (0..substeps).for_each(|_| self.take(Method::of(integrator), h));
        }
        // RK4's own error in energy is too small to matter here, so what is missing is what drag took.
        for (taken, &speed) in self.taken.0.iter_mut().zip(&self.speed.0) {
            *taken = speed * speed * 0.5;
        }
        (0..substeps).for_each(|_| self.take_rk4(h));
        for i in 0..WIDTH / 8 {
            self.taken.0[i] += self.fall.0[i] * self.shift[1].0[i] - self.speed.0[i] * self.speed.0[i] * 0.5;
        }
    }

    #[inline(never)]
    fn take_rk4(&mut self, h: f64) {
        for i in 0..self.couples.div_ceil(4).min(WIDTH / 8) {
            let law = Law { fall: self.fall.0[i], linear: self.linear.0[i], quadratic: self.quadratic.0[i] };
            let mut shift = Planar(self.shift[0].0[i], self.shift[1].0[i]);
            let mut velocity = Planar(self.velocity[0].0[i], self.velocity[1].0[i]);
            let first = law.rates(velocity, self.speed.0[i]).0;
            advance_point_by_rk4(
                &mut shift,
                &mut velocity,
                h,
                first,
                #[inline(always)]
                |trial| law.rates(trial, trial.length()).0,
            );
            self.speed.0[i] = velocity.length();
            Planar(self.shift[0].0[i], self.shift[1].0[i]) = shift;
            Planar(self.velocity[0].0[i], self.velocity[1].0[i]) = velocity;
        }
    }

    #[inline(never)]
    fn take(&mut self, method: &Method, h: f64) {
        for i in 0..self.couples {
            let law = Law { fall: self.fall.get(i), linear: self.linear.get(i), quadratic: self.quadratic.get(i) };
            let mut shift = Planar(self.shift[0].get(i), self.shift[1].get(i));
            let mut velocity = Planar(self.velocity[0].get(i), self.velocity[1].get(i));
            let taken = advance_point(method, &mut shift, &mut velocity, h, |trial| law.rates(trial, trial.length()));
            self.taken.set(i, self.taken.get(i) + taken);
            for (columns, Planar(across, along)) in [(&mut self.shift, shift), (&mut self.velocity, velocity)] {
                columns[0].set(i, across);
                columns[1].set(i, along);
            }
        }
    }
}

/// Its coefficients are negated, which saves an operation in each stage.
struct Law<T> {
    fall: T,
    linear: T,
    quadratic: T,
}

impl<T: Lane> Law<T> {
    /// The acceleration, and the power that drag takes.
    #[inline(always)]
    fn rates(&self, Planar(across, along): Planar<T>, speed: T) -> (Planar<T>, T) {
        let (coefficient, power) = resistance(self.linear, self.quadratic, speed);
        (Planar(across * coefficient, self.fall + along * coefficient), -power)
    }
}

/// A vector's components across the steady acceleration and along it.
#[derive(Clone, Copy)]
struct Planar<T>(T, T);

impl<T: Lane> Planar<T> {
    #[inline(always)]
    fn length(self) -> T {
        (self.0 * self.0 + self.1 * self.1).root()
    }
}

impl<T: Lane> Add for Planar<T> {
    type Output = Self;
    #[inline(always)]
    fn add(self, other: Self) -> Self {
        Self(self.0 + other.0, self.1 + other.1)
    }
}

impl<T: Lane> Mul<T> for Planar<T> {
    type Output = Self;
    #[inline(always)]
    fn mul(self, factor: T) -> Self {
        Self(self.0 * factor, self.1 * factor)
    }
}

/// A vector's direction, which is zero for the zero vector, and its length.
#[inline(always)]
fn direction_and_size(vector: V3<f64x2>) -> (V3<f64x2>, f64x2) {
    let size = vector.dot(vector).sqrt();
    (vector * (f64x2::ONE / size.at_least(f64x2::splat(f64::MIN_POSITIVE))), size)
}

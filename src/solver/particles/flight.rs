//! Particles that touch nothing and are tied to nothing, advanced in registers.

use arrayvec::ArrayVec;
use wide::f64x4;

use crate::dynamics::{Drag, Model};
use crate::forces::drag::resistance;
use crate::integrate::{Method, advance_point};
use crate::lanes::V3;
use crate::solver::report::Ledger;

/// Particles in one batch. A stage is one long chain of dependent operations, so several SIMD vectors run side by side.
const WIDTH: usize = 4;
type Lanes = f64x4;

/// Collects particles and advances them a batch at a time.
pub struct Flight {
    method: &'static Method,
    h: f64,
    substeps: u32,
    waiting: ArrayVec<usize, WIDTH>,
    ledger: Ledger,
}

impl Flight {
    pub fn new(model: &Model, dt: f64, substeps: u32) -> Self {
        let method = Method::of(model.settings.integrator);
        Self { method, h: dt / f64::from(substeps), substeps, waiting: ArrayVec::new(), ledger: Ledger::default() }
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
        let (kick, gain) = (acceleration * (self.method.fall * self.h), acceleration * self.h);
        for _ in 0..self.substeps {
            position += (velocity + kick) * self.h;
            velocity += gain;
        }
        self.ledger.work += movers.force[mover].dot(position - movers.position[mover]);
        (movers.position[mover], movers.velocity[mover]) = (position, velocity);
    }

    fn advance_batch(&mut self, model: &mut Model) {
        let movers = &mut model.movers;
        let batch: [usize; WIDTH] = std::array::from_fn(|lane| self.waiting[lane.min(self.waiting.len() - 1)]);
        let mass = Lanes::from_array(batch.map(|mover| movers.mass[mover]));
        let inverse_mass = Lanes::ONE / mass;
        let force = V3::<Lanes>::gather(batch.map(|mover| movers.force[mover]));
        let steady = V3::of(model.settings.gravity) + force * inverse_mass;
        let linear = Lanes::from_array(batch.map(|mover| movers.drag[mover].linear)) * inverse_mass;
        let quadratic = Lanes::from_array(batch.map(|mover| movers.drag[mover].quadratic)) * inverse_mass;
        let start = V3::gather(batch.map(|mover| movers.position[mover]));
        let (mut position, mut velocity) = (start, V3::gather(batch.map(|mover| movers.velocity[mover])));
        let mut taken = Lanes::ZERO;
        for _ in 0..self.substeps {
            taken += advance_point(self.method, &mut position, &mut velocity, self.h, |velocity| {
                let (coefficient, power) = resistance(linear, quadratic, velocity);
                (steady - velocity * coefficient, power)
            });
        }
        let (work, taken) = (force.dot(position - start).to_array(), (taken * mass).to_array());
        let (position, velocity) = (position.scatter::<WIDTH>(), velocity.scatter::<WIDTH>());
        for (lane, &mover) in self.waiting.iter().enumerate() {
            (movers.position[mover], movers.velocity[mover]) = (position[lane], velocity[lane]);
            self.ledger += Ledger { dissipated: taken[lane], work: work[lane] };
        }
        self.waiting.clear();
    }
}

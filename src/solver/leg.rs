//! A smooth stretch of one mover's way through a pass. The tiers note these when a world has sensors, or reports contacts.

use glam::DVec3;

use crate::extremes::Extremes;
use crate::model::{Kinematics, rotation_by, rotation_vector};

/// The motion between two states, with no impact between them.
#[derive(Clone, Copy, Debug)]
pub struct Leg {
    pub mover: u32,
    /// In seconds since the start of the pass.
    pub times: [f64; 2],
    pub ends: [Kinematics; 2],
}

/// Hermite's cubic that changes by `change` in `h` seconds and has these `rates` at its ends: its value and its rate at
/// the share `s`.
///
/// With e = rate h − change at each end, it is s change + s (1 − s) ((1 − s) e₀ − s e₁). That is exact under a steady
/// acceleration, and otherwise off by at most h⁴ / 384 times the fourth derivative.
fn hermite(change: DVec3, rates: [DVec3; 2], h: f64, s: f64) -> (DVec3, DVec3) {
    let ([first, last], bulge) = (rates.map(|rate| rate * h - change), s * (1.0 - s));
    (
        change * s + (first * (1.0 - s) - last * s) * bulge,
        rates[0].lerp(rates[1], s) - (first + last) * (3.0 * bulge / h),
    )
}

/// A bound on how far a point strays from its chord, if it goes by `change` in `h` seconds with these velocities at the
/// ends. Hermite's cubic strays by a quarter of it.
#[inline(always)]
pub fn bend(change: DVec3, [first, last]: [DVec3; 2], h: f64) -> f64 {
    (first * h).distance_squared(change).larger((last * h).distance_squared(change)).sqrt()
}

impl Leg {
    /// One of something that does not turn, from a position and a velocity at each end.
    pub fn of_particle(mover: u32, times: [f64; 2], ends: [(DVec3, DVec3); 2]) -> Self {
        let ends = ends.map(|(position, velocity)| Kinematics { position, velocity, ..Kinematics::default() });
        Self { mover, times, ends }
    }

    /// One that goes from pose to pose at a steady rate.
    pub fn straight(mover: u32, times: [f64; 2], ends: [Kinematics; 2]) -> Self {
        let leg = Self { mover, times, ends };
        let (mean, rest) = leg.turn();
        let velocity = (ends[1].position - ends[0].position) / leg.seconds();
        let angular_velocity = mean + rest / leg.seconds();
        Self { ends: ends.map(|end| Kinematics { velocity, angular_velocity, ..end }), ..leg }
    }

    pub fn seconds(&self) -> f64 {
        self.times[1] - self.times[0]
    }

    /// The mean of its ends' ω, and the small rotation that is left after turning at that. So a spin may be of any speed.
    fn turn(&self) -> (DVec3, DVec3) {
        let [from, to] = &self.ends;
        let mean = from.angular_velocity.midpoint(to.angular_velocity);
        if mean == DVec3::ZERO && from.orientation == to.orientation {
            return Default::default();
        }
        let steady = rotation_by(mean * self.seconds()) * from.orientation;
        (mean, rotation_vector(to.orientation * steady.conjugate()))
    }

    /// The state at a time.
    pub fn at(&self, time: f64) -> Kinematics {
        let [from, to] = &self.ends;
        if time <= self.times[0] {
            return *from;
        } else if time >= self.times[1] {
            return *to;
        }
        let (h, since, (mean, rest)) = (self.seconds(), time - self.times[0], self.turn());
        let (shift, velocity) = hermite(to.position - from.position, [from.velocity, to.velocity], h, since / h);
        let rates = [from.angular_velocity - mean, to.angular_velocity - rotation_by(rest) * mean];
        let (turn, rate) = hermite(rest, rates, h, since / h);
        let turn = rotation_by(turn);
        Kinematics {
            position: from.position + shift,
            orientation: turn * rotation_by(mean * since) * from.orientation,
            velocity,
            angular_velocity: rate + turn * mean,
        }
    }
}

/// The stretches of time in which neither of two paths changes leg, each with the leg of both.
pub fn side_by_side<'a>(mut first: &'a [Leg], mut second: &'a [Leg]) -> impl Iterator<Item = ([f64; 2], [&'a Leg; 2])> {
    std::iter::from_fn(move || {
        let (one, other) = (first.first()?, second.first()?);
        let end = one.times[1].smaller(other.times[1]);
        first = &first[usize::from(one.times[1] <= end)..];
        second = &second[usize::from(other.times[1] <= end)..];
        Some(([one.times[0].larger(other.times[0]), end], [one, other]))
    })
}

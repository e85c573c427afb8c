//! A motion that is given, whatever pushes back.
//!
//! What its formulas do not state outright is their integral. Over a short stretch h that is the two-point Gauss rule,
//! and for the turn its Magnus form, θ = h (ω₁ + ω₂) / 2 + √3 h² ω₂ × ω₁ / 12. Both are of fourth order. A step is
//! covered by knots that lie close enough for one such stretch to be right.

use glam::DVec3;

use super::formulas::{Live, Owner, Slot};
use crate::extremes::Extremes;
use crate::kinematics::{Id, Kinematics, rotation_by};

/// √3 / 6. The Gauss points lie this share of a stretch to either side of its middle.
const OFFSET: f64 = 0.288_675_134_594_812_9;

/// A given motion is followed to this share of the world's tolerance, since its errors show in all that it touches.
const TOLERANCE_SHARE: f64 = 1e-3;

/// The most knots in one step, and the shortest stretch as a share of it. Only a jump in a formula needs that.
const MOST_KNOTS: usize = 100_000;
const SHORTEST: f64 = 1e-10;

/// The state of something that is driven.
#[derive(Clone, Copy, Debug, Default)]
pub struct Driven {
    pub at: Kinematics,
    pub acceleration: DVec3,
    pub angular_acceleration: DVec3,
}

impl Driven {
    /// That of the point of it that lies at `anchor`, in its own axes.
    pub fn of_point(&self, anchor: DVec3) -> Self {
        let (arm, omega) = (self.at.orientation * anchor, self.at.angular_velocity);
        let acceleration = self.acceleration + self.angular_acceleration.cross(arm) + omega.cross(omega.cross(arm));
        let at = Kinematics { position: self.at.position + arm, velocity: self.at.velocity_at(arm), ..self.at };
        Self { at, acceleration, ..*self }
    }
}

/// Bounds on how far something driven departs, within some time, from keeping its velocity and its ω.
#[derive(Clone, Copy, Debug, Default)]
pub struct Excursion {
    /// Of one point from its straight line, in metres.
    pub stray: f64,
    /// Of its turn, in radians.
    pub turn: f64,
    /// How far the tip of its unit z axis moves in all.
    pub tilt: f64,
}

/// The motion of a particle, of a body's origin, or of a plane's `point` and a frame whose z axis is its normal.
#[derive(Clone, Debug)]
pub struct Drive {
    pub id: Id,
    /// The slots that state how it travels and how it turns. With none it keeps its velocity, or its ω.
    pub travel: Option<Slot>,
    pub turning: Option<Slot>,
    /// Times and states. Between steps there is one, the present.
    pub knots: Vec<(f64, Kinematics)>,
}

/// ∫ f dt over `h` seconds from `time`.
fn integral(time: f64, h: f64, f: impl Fn(f64) -> DVec3) -> DVec3 {
    (f(time + (0.5 - OFFSET) * h) + f(time + (0.5 + OFFSET) * h)) * (0.5 * h)
}

impl Drive {
    /// Whether it is at rest, with no formula to set it going.
    pub fn is_idle(&self) -> bool {
        let Kinematics { velocity, angular_velocity, .. } = self.knots[0].1;
        self.travel.or(self.turning).is_none() && velocity == DVec3::ZERO && angular_velocity == DVec3::ZERO
    }

    /// Of the vectors that a slot gives, the one that lies this many places before the acceleration.
    fn given(&self, live: &Live, slot: Option<Slot>, before: usize, time: f64) -> DVec3 {
        let outputs = slot.and_then(|slot| live.run(slot, Owner::Thing(self.id), 0, |_| time));
        outputs.map_or(DVec3::ZERO, |outputs| DVec3::from_slice(&outputs[outputs.len() - 3 * (before + 1)..]))
    }

    /// The state at `time`, by one stretch from a knot.
    fn carry(&self, live: &Live, &(then, from): &(f64, Kinematics), time: f64) -> Kinematics {
        let (h, travel) = (time - then, |before, time| self.given(live, self.travel, before, time));
        let (position, velocity) = match self.travel {
            Some(Slot::Position) => (travel(2, time), travel(1, time)),
            Some(Slot::Velocity) => (from.position + integral(then, h, |time| travel(1, time)), travel(1, time)),
            _ => (
                from.position + from.velocity * h + integral(0.0, h, |since| travel(0, then + since) * (h - since)),
                from.velocity + integral(then, h, |time| travel(0, time)),
            ),
        };
        let omega = |since: f64| match self.turning {
            Some(Slot::AngularVelocity) => self.given(live, self.turning, 1, then + since),
            _ => from.angular_velocity + integral(then, since, |time| self.given(live, self.turning, 0, time)),
        };
        let (first, second) = (omega((0.5 - OFFSET) * h), omega((0.5 + OFFSET) * h));
        let turn = (first + second) * (0.5 * h) + second.cross(first) * (0.5 * OFFSET * h * h);
        let orientation =
            if turn == DVec3::ZERO { from.orientation } else { (rotation_by(turn) * from.orientation).normalize() };
        Kinematics { position, orientation, velocity, angular_velocity: omega(h) }
    }

    /// Its state at the present, or at any time of the step that was planned.
    pub fn at(&self, live: &Live, time: f64) -> Driven {
        let knot = &self.knots[self.knots.partition_point(|knot| knot.0 <= time).saturating_sub(1)];
        let [acceleration, angular_acceleration] =
            [self.travel, self.turning].map(|slot| self.given(live, slot, 0, time));
        Driven { at: self.carry(live, knot, time), acceleration, angular_acceleration }
    }

    /// The error of one stretch from a knot, over what is allowed, by comparison with two of half the length.
    fn error(&self, live: &Live, knot @ &(time, from): &(f64, Kinematics), h: f64, tolerance: f64) -> f64 {
        let (middle, rounding) = (time + 0.5 * h, 8.0 * f64::EPSILON);
        let in_rate = |slot, rate: DVec3| {
            let given = |time| self.given(live, slot, 0, time);
            let (first, second) = (integral(time, 0.5 * h, given), integral(middle, 0.5 * h, given));
            // The time is rounded too, which shifts each part by that share of their difference.
            let noise = rounding * (rate.length() + first.distance(second) * (time / h + 1.0));
            let allowed = tolerance * (first.length() + second.length()) + noise + f64::MIN_POSITIVE;
            integral(time, h, given).distance(first + second) / allowed
        };
        let whole = self.carry(live, knot, time + h);
        let halved = self.carry(live, &(middle, self.carry(live, knot, middle)), time + h);
        let omega = from.angular_velocity.length() + whole.angular_velocity.length();
        let in_turn = (whole.orientation - halved.orientation).length()
            / (tolerance * omega * h + rounding * (1.0 + omega * time));
        in_rate(self.travel, from.velocity).larger(in_rate(self.turning, from.angular_velocity)).larger(in_turn)
    }

    /// Lays knots from the present over `dt` seconds. Says whether the motion is slow enough to follow.
    pub fn plan(&mut self, live: &Live, dt: f64, tolerance: f64) -> bool {
        self.knots.truncate(1);
        let (end, mut h) = (self.knots[0].0 + dt, dt);
        while let Some(&knot) = self.knots.last().filter(|_| self.knots.len() <= MOST_KNOTS) {
            h = h.smaller(end - knot.0);
            if h > SHORTEST * dt && self.error(live, &knot, h, TOLERANCE_SHARE * tolerance) > 1.0 {
                h *= 0.5;
            } else if h >= end - knot.0 {
                return true;
            } else {
                self.knots.push((knot.0 + h, self.carry(live, &knot, knot.0 + h)));
                h *= 1.25;
            }
        }
        false
    }

    /// The seconds between its knots at `time`, which are the shorter the faster its motion changes.
    pub fn stretch_at(&self, time: f64) -> f64 {
        let next = self.knots.partition_point(|knot| knot.0 <= time).max(1).min(self.knots.len() - 1);
        if next == 0 { f64::INFINITY } else { self.knots[next].0 - self.knots[next - 1].0 }
    }

    /// That of the point at `anchor`, over `dt` seconds from `time`. It is sampled at each knot and at each quarter.
    pub fn excursion(&self, live: &Live, anchor: DVec3, time: f64, dt: f64) -> Excursion {
        /// Allows for a peak between samples, which lie on a curve of low degree.
        const MARGIN: f64 = 1.25;
        let (start, mut most) = (self.at(live, time).of_point(anchor).at, Excursion::default());
        let knots = self.knots.iter().copied().filter(|knot| time < knot.0 && knot.0 < time + dt);
        let quarters = [0.25, 0.5, 0.75, 1.0].map(|share| time + share * dt).map(|then| (then, self.at(live, then).at));
        for (then, at) in knots.chain(quarters) {
            let line = start.position + start.velocity * (then - time);
            let tilting = at.angular_velocity.cross(at.orientation * DVec3::Z).length();
            most.stray = most.stray.larger(MARGIN * line.distance(at.position + at.orientation * anchor));
            most.turn = most.turn.larger(MARGIN * dt * at.angular_velocity.distance(start.angular_velocity));
            most.tilt = most.tilt.larger(MARGIN * dt * tilting);
        }
        most
    }

    /// Makes its state at `time` the present.
    pub fn arrive(&mut self, live: &Live, time: f64) {
        let now = (time, self.at(live, time).at);
        self.knots.clear();
        self.knots.push(now);
    }
}

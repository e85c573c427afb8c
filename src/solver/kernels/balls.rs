//! Balls that share one steady acceleration and only ever bounce, as in a gas.
//!
//! Relative to each other they move in straight lines, and relative to a plane on parabolas. So each time of impact is
//! the root of a quadratic, and the step goes from one impact straight to the next.

use glam::DVec3;

use super::bounce::bounce;
use crate::collision::broad_phase::HALF_SPACE;
use crate::collision::{Collision, NearPair};
use crate::extremes::Extremes;
use crate::integrate::Method;
use crate::laws::{self, Features, gravity};
use crate::model::{Id, Model, NONE, Spin, Surface};
use crate::solver::leg::Leg;
use crate::solver::outcome::{Deviation, EndState, Outcome, Tally};
use crate::solver::precision::{Precision, resolution};
use crate::solver::report::{Event, EventKind};
use crate::topology::Topology;

pub const HANDLES: Features = laws::GRAVITY;

/// The same for the fixed balls that they meet.
const HANDLES_FIXED: Features = laws::ALL.union(Features::FIXED).union(Features::JOINTED);

/// The budget is counted in looks at a pair. An impact costs this many besides.
const IMPACT_COST: u64 = 40;

#[derive(Clone, Copy, Default)]
struct Ball {
    /// Its state at `time`.
    position: DVec3,
    velocity: DVec3,
    time: f64,
    radius: f64,
    inverse_mass: f64,
    deviation: Deviation,
    mover: u32,
}

/// A ball at one instant.
struct Moment {
    position: DVec3,
    velocity: DVec3,
    radius: f64,
}

#[derive(Clone, Copy)]
enum Other {
    Ball(usize),
    Plane(usize),
}

/// A ball, and a ball or a plane that it may meet.
struct Encounter {
    a: usize,
    b: Other,
    near: NearPair,
    /// Looked up at the first impact.
    surface: Option<([Id; 2], Surface)>,
    /// When they next meet, and the rate of the gap then.
    next: (f64, f64),
}

const NEVER: (f64, f64) = (f64::INFINITY, 0.0);

#[derive(Default)]
pub struct Balls {
    /// The members, then any fixed balls that they may meet.
    balls: Vec<Ball>,
    pairs: Vec<Encounter>,
    acceleration: DVec3,
    precision: Precision,
    h: f64,
}

impl Balls {
    /// Takes an island, unless its paths would not be parabolas: a first-order method falls at its own rate.
    pub fn load(
        &mut self,
        model: &Model,
        topology: &Topology,
        collision: &Collision,
        members: &[u32],
        near: &[NearPair],
    ) -> bool {
        let (movers, gravity) = (&model.movers, gravity::acceleration(model));
        let weightless = gravity == DVec3::ZERO;
        if !weightless && Method::of(model.settings.integrator).order == 1 {
            return false;
        }
        let ball = |mover: usize| {
            let (position, velocity) = (movers.position[mover], movers.velocity[mover]);
            let (radius, inverse_mass) = (movers.radius[mover], movers.inverse_mass(mover));
            let deviation = Deviation::new(position, velocity);
            Ball { position, velocity, time: 0.0, radius, inverse_mass, deviation, mover: mover as u32 }
        };
        self.balls.clear();
        self.balls.extend(members.iter().map(|&mover| ball(mover as usize)));
        self.pairs.clear();
        let index =
            |collider: u32| members.partition_point(|&member| member < collision.sweeps[collider as usize].mover);
        let mut extent = DVec3::ZERO;
        for &near in near {
            let b = if collision.sheet(near.b).is_some() {
                return false;
            } else if let Some(plane) = near.b.checked_sub(HALF_SPACE) {
                extent = extent.max(model.planes[plane as usize].point.abs());
                Other::Plane(plane as usize)
            } else if collision.sweeps[near.b as usize].mover != NONE {
                Other::Ball(index(near.b))
            } else {
                let fixed = collision.owners[near.b as usize] as usize;
                if !weightless || !HANDLES_FIXED.contains(topology.features[fixed]) {
                    return false;
                }
                self.balls.push(ball(fixed));
                Other::Ball(self.balls.len() - 1)
            };
            self.pairs.push(Encounter { a: index(near.a), b, near, surface: None, next: NEVER });
        }
        let size = self.balls.iter().fold(f64::INFINITY, |size, ball| size.smaller(ball.radius));
        let extent = self.balls.iter().fold(extent, |extent, ball| extent.max(ball.position.abs() + ball.radius));
        self.precision = Precision::new(size, extent.max_element(), model.settings.timestep);
        self.acceleration = gravity;
        true
    }

    /// Advances the island by `dt`. Gives `None` if anything overlaps or comes to rest on a plane, or `budget` runs out.
    pub fn advance(
        &mut self,
        (model, collision, members): (&Model, &Collision, &[u32]),
        (dt, substeps): (f64, u32),
        budget: &mut u64,
        outcome: &mut Outcome,
    ) -> Option<Tally> {
        self.h = resolution(&model.settings, dt / f64::from(substeps));
        let mut tally = Tally::default();
        for index in 0..self.pairs.len() {
            self.pairs[index].next = self.foresee(model, &self.pairs[index], 0.0)?;
        }
        loop {
            // Of impacts at one instant the hardest comes first, so the order in which things are listed cannot matter.
            let mut first = (0, NEVER);
            for (index, pair) in self.pairs.iter().enumerate() {
                if pair.next < first.1 {
                    first = (index, pair.next);
                }
            }
            let (index, (time, _)) = first;
            if time > dt {
                break;
            }
            *budget = budget.checked_sub(IMPACT_COST + self.pairs.len() as u64)?;
            let struck = self.strike(model, collision, index, time, &mut tally, outcome)?;
            for index in 0..self.pairs.len() {
                let pair = &self.pairs[index];
                if struck.contains(&pair.a) || matches!(pair.b, Other::Ball(b) if struck.contains(&b)) {
                    self.pairs[index].next = self.foresee(model, pair, time)?;
                }
            }
        }
        for (index, &mover) in members.iter().enumerate() {
            self.bring(model, index, dt, outcome);
            let &Ball { position, velocity, ref deviation, .. } = &self.balls[index];
            outcome.end_states.push(EndState {
                mover,
                position,
                velocity,
                spin: Spin::default(),
                stray: deviation.stray(),
            });
        }
        Some(tally)
    }

    /// Moves a ball on to `time`.
    fn bring(&mut self, model: &Model, index: usize, time: f64, outcome: &mut Outcome) {
        let Moment { position, velocity, .. } = self.at(index, time);
        let ball = &mut self.balls[index];
        if model.filters.needs_paths() && time > ball.time && ball.inverse_mass > 0.0 {
            let ends = [(ball.position, ball.velocity), (position, velocity)];
            outcome.legs.push(Leg::of_particle(ball.mover, [ball.time, time], ends));
        }
        (ball.position, ball.velocity, ball.time) = (position, velocity, time);
        ball.deviation.see(position, time);
    }

    fn at(&self, index: usize, time: f64) -> Moment {
        let &Ball { position, velocity, radius, time: since, .. } = &self.balls[index];
        let span = time - since;
        let position = position + (velocity + self.acceleration * (0.5 * span)) * span;
        Moment { position, velocity: velocity + self.acceleration * span, radius }
    }

    fn foresee(&self, model: &Model, pair: &Encounter, now: f64) -> Option<(f64, f64)> {
        let (a, Precision { touch, still, .. }) = (self.at(pair.a, now), self.precision);
        match pair.b {
            Other::Ball(b) => {
                let b = self.at(b, now);
                let (offset, velocity, reach) = (a.position - b.position, a.velocity - b.velocity, a.radius + b.radius);
                // |offset + velocity t|² = reach²
                let (clear, closing) = (offset.length_squared() - reach * reach, -offset.dot(velocity));
                let discriminant = closing * closing - velocity.length_squared() * clear;
                if clear < -8.0 * reach * touch {
                    None
                } else if clear <= 2.0 * reach * touch {
                    Some(if closing > still * reach { (now, -closing / reach) } else { NEVER })
                } else if closing > 0.0 && discriminant > (still * reach) * (still * reach) {
                    Some((now + clear / (closing + discriminant.sqrt()), -discriminant.sqrt() / reach))
                } else {
                    Some(NEVER)
                }
            }
            Other::Plane(plane) => {
                let plane = &model.planes[plane];
                // gap + rate t − ½ pressing t² = 0
                let (gap, rate) = (plane.height_of(a.position) - a.radius, a.velocity.dot(plane.normal));
                let pressing = -self.acceleration.dot(plane.normal);
                let resting = self.precision.resting_speed(pressing, self.h);
                let speed = (rate * rate + 2.0 * pressing * gap.larger(0.0)).sqrt();
                if gap < -4.0 * touch || (pressing > 0.0 && speed <= resting) {
                    None
                } else if rate < 0.0 && speed > still {
                    Some((if gap <= touch { now } else { now + 2.0 * gap / (speed - rate) }, -speed))
                } else if pressing > 0.0 {
                    Some((now + (rate + speed) / pressing, -speed))
                } else {
                    Some(NEVER)
                }
            }
        }
    }

    /// Resolves a pair's impact at `time`, and returns the balls whose motion changed.
    fn strike(
        &mut self,
        model: &Model,
        collision: &Collision,
        index: usize,
        time: f64,
        tally: &mut Tally,
        outcome: &mut Outcome,
    ) -> Option<[usize; 2]> {
        let pair = &mut self.pairs[index];
        let (ids, surface) = *pair.surface.get_or_insert_with(|| collision.surface(model, pair.near.a, pair.near.b));
        let (first, other) = (pair.a, pair.b);
        self.bring(model, first, time, outcome);
        let &Ball { position, radius, velocity: own_velocity, inverse_mass: own_share, .. } = &self.balls[first];
        let (second, velocity, share, normal, pressing) = match other {
            Other::Ball(second) => {
                self.bring(model, second, time, outcome);
                let b = &self.balls[second];
                (second, own_velocity - b.velocity, b.inverse_mass, (position - b.position).normalize(), 0.0)
            }
            Other::Plane(plane) => {
                let normal = model.planes[plane].normal;
                (first, own_velocity, 0.0, normal, -self.acceleration.dot(normal))
            }
        };
        let change = bounce(velocity, normal, &surface, self.precision.resting_speed(pressing, self.h));
        let impulse = change / (own_share + share);
        self.balls[first].velocity += impulse * own_share;
        self.balls[second].velocity -= impulse * share;
        tally.ledger.dissipated -= impulse.dot(velocity + 0.5 * change);
        (tally.impacts, tally.constrained) = (tally.impacts + 1, true);
        let point = position - normal * radius;
        outcome.events.push(Event {
            kind: EventKind::Impact,
            time: model.time + time,
            a: ids[0],
            b: ids[1],
            point,
            normal,
            impulse,
        });
        impulse.is_finite().then_some([first, second])
    }
}

//! One particle among planes: flying, bouncing, sliding or stuck, on one plane at a time.
//!
//! On a plane the normal force is N = −m a · n. The particle stays put while the rest of the force is within μs N, and
//! otherwise the integrator runs with the friction −μk N v̂ until the sliding ends.

use glam::DVec3;

use super::bounce::bounce;
use crate::extremes::Extremes;
use crate::integrate::{Method, advance_point, auto};
use crate::laws::drag::{decay_rate, resistance};
use crate::laws::{self, Features, friction, gravity, own_force};
use crate::model::{Drag, Model, Plane, Spin, Surface};
use crate::solver::leg::Leg;
use crate::solver::outcome::{Deviation, EndState, Outcome, Tally};
use crate::solver::precision::{Precision, SHORTEST_FLIGHT, first_zero, resolution};
use crate::solver::report::{Event, EventKind};

pub const HANDLES: Features = laws::GRAVITY.union(laws::OWN_FORCE).union(laws::DRAG);

/// A member of a large group has its group's prediction in place of its own forces, whatever their laws.
pub const HANDLES_GUIDED: Features = laws::ALL.union(Features::LARGE_GROUP);

/// The most events in a substep before the general solver, which has a budget, takes over.
const MOST_EVENTS: u32 = 2000;

/// A slide is straight if the steady force lies along it to within this many radians, which is rounding.
const STRAIGHT: f64 = 1e-9;

/// A slide that curves is resolved by moves that each change the velocity by at most this share of itself.
/// RK4 then follows the turning friction to about 1e-5.
const LARGEST_CHANGE: f64 = 0.25;

/// But no such move is shorter than this share of a substep, or than a whole one for a member of a large group.
const SHORTEST_MOVE: f64 = 1.0 / 32.0;

/// What acts on the particle, per kilogram.
#[derive(Clone, Copy)]
struct Forces {
    steady: DVec3,
    drag: Drag,
    friction: Friction,
}

/// Kinetic friction, of size f = μk N / m.
#[derive(Clone, Copy)]
enum Friction {
    None,
    /// Against this direction. It keeps its sense past the stop, so that the stop can be found as a smooth root.
    Straight(f64, DVec3),
    /// Against the velocity, in a move that ends well short of any stop.
    Turning(f64),
    /// Against the velocity at the end of the move, for a slip so slow that it turns faster than the move can follow.
    Implicit(f64),
}

#[derive(Clone, Copy)]
struct Point {
    position: DVec3,
    velocity: DVec3,
    /// Taken by drag and friction, per kilogram.
    taken: f64,
}

impl Forces {
    fn advance(&self, method: &Method, from: &Point, h: f64) -> Point {
        if let Friction::Implicit(limit) = self.friction {
            let unrubbed = from.velocity + self.steady * h;
            let velocity = unrubbed * (1.0 - friction::admitted_share(unrubbed.length(), limit * h));
            let shift = 0.5 * h * (from.velocity + velocity);
            let taken = self.steady.dot(shift) + 0.5 * (from.velocity.length_squared() - velocity.length_squared());
            return Point { position: from.position + shift, velocity, taken: from.taken + taken };
        }
        let (mut position, mut velocity) = (from.position, from.velocity);
        let taken = advance_point(method, &mut position, &mut velocity, h, |velocity| {
            let (coefficient, power) = resistance(self.drag.linear, self.drag.quadratic, velocity.length());
            let rubbing = match self.friction {
                Friction::Straight(friction, heading) => heading * friction,
                Friction::Turning(friction) => velocity.normalize_or_zero() * friction,
                _ => DVec3::ZERO,
            };
            (self.steady - velocity * coefficient - rubbing, power + rubbing.dot(velocity))
        });
        Point { position, velocity, taken: from.taken + taken }
    }
}

struct Lone<'a> {
    model: &'a Model,
    mover: usize,
    method: &'static Method,
    guided: bool,
    free: Forces,
    precision: Precision,
    h: f64,
    now: Point,
    /// Seconds since the start of the step.
    elapsed: f64,
    /// Whether it has slid, and not yet stuck, during this step.
    sliding: bool,
    tally: Tally,
    events: &'a mut Vec<Event>,
}

/// Advances a particle by `dt`, or gives `None` if it starts behind a plane, needs two planes at once, feels a wind,
/// or has too much drag for RK4 to be within the tolerance.
///
/// A member of a large group has its `guide` acceleration in place of all its own forces.
pub fn advance(
    model: &Model,
    mover: usize,
    guide: Option<DVec3>,
    dt: f64,
    substeps: u32,
    outcome: &mut Outcome,
) -> Option<Tally> {
    let movers = &model.movers;
    let (position, velocity, mass) = (movers.position[mover], movers.velocity[mover], movers.mass[mover]);
    let force = if guide.is_some() { DVec3::ZERO } else { own_force::force(movers, mover) };
    let Drag { linear, quadratic } = if guide.is_some() { Drag::default() } else { movers.drag[mover] };
    let steady = guide.unwrap_or(gravity::acceleration(model) + force / mass);
    let size = movers.radius[mover] + Precision::size_of_point(velocity, steady, model.settings.timestep);
    let extent = model.planes.iter().fold(position.abs(), |extent, plane| extent.max(plane.point.abs())).max_element();
    let (h, rate) =
        (dt / f64::from(substeps), decay_rate(linear, quadratic, velocity.length() + steady.length() * dt) / mass);
    let is_blown = model.settings.wind != DVec3::ZERO && linear + quadratic > 0.0;
    if is_blown || model.settings.error_control().is_some_and(|tolerance| !auto::rk4_suffices(rate, h, tolerance)) {
        return None;
    }
    let mut lone = Lone {
        model,
        mover,
        method: Method::of(model.settings.integrator),
        guided: guide.is_some(),
        free: Forces {
            steady,
            drag: Drag { linear: linear / mass, quadratic: quadratic / mass },
            friction: Friction::None,
        },
        precision: Precision::new(size, extent, model.settings.timestep),
        h: resolution(&model.settings, h),
        now: Point { position, velocity, taken: 0.0 },
        elapsed: 0.0,
        sliding: false,
        tally: Tally::default(),
        events: &mut outcome.events,
    };
    let mut deviation = Deviation::new(position, velocity);
    for _ in 0..substeps {
        let (mut left, mut moves) = (h, 0);
        while left > 0.0 {
            let from = lone.now;
            let taken = lone.next_move(left).filter(|_| moves < MOST_EVENTS)?;
            if model.filters.needs_paths() && taken > 0.0 {
                let ends = [from, lone.now].map(|end| (end.position, end.velocity));
                outcome.legs.push(Leg::of_particle(mover as u32, [lone.elapsed, lone.elapsed + taken], ends));
            }
            (left, moves, lone.elapsed) = (left - taken, moves + 1, lone.elapsed + taken);
            deviation.see(lone.now.position, lone.elapsed);
        }
    }
    let (end, mut tally) = (lone.now, lone.tally);
    tally.ledger.dissipated = mass * end.taken;
    tally.ledger.work = force.dot(end.position - position);
    let (position, velocity) = (end.position, end.velocity);
    outcome.end_states.push(EndState {
        mover: mover as u32,
        position,
        velocity,
        spin: Spin::default(),
        stray: deviation.stray(),
    });
    Some(tally)
}

impl<'a> Lone<'a> {
    /// The planes that it does not pass through.
    fn planes(&self) -> impl Iterator<Item = &'a Plane> + use<'a> {
        let (model, id) = (self.model, self.model.movers.id[self.mover]);
        model.planes.iter().filter(move |plane| model.collide([id, plane.id]))
    }

    fn gap(&self, plane: &Plane, point: &Point) -> f64 {
        plane.height_of(point.position) - self.model.movers.radius[self.mover]
    }

    fn surface(&self, plane: &Plane) -> Surface {
        let movers = &self.model.movers;
        self.model.materials.between((movers.id[self.mover], movers.material[self.mover]), (plane.id, plane.material))
    }

    fn report(&mut self, kind: EventKind, plane: &Plane, change: DVec3) {
        let movers = &self.model.movers;
        self.events.push(Event {
            kind,
            time: self.model.time + self.elapsed,
            a: movers.id[self.mover],
            b: plane.id,
            point: self.now.position - plane.normal * movers.radius[self.mover],
            normal: plane.normal,
            impulse: change * movers.mass[self.mover],
        });
    }

    /// Changes the velocity at once, and counts the energy that is lost.
    fn kick(&mut self, change: DVec3) {
        self.now.taken -= change.dot(self.now.velocity + 0.5 * change);
        self.now.velocity += change;
        self.tally.constrained = true;
    }

    /// Resolves one impact, or moves until the next event or for `left` seconds. Returns the time taken.
    fn next_move(&mut self, left: f64) -> Option<f64> {
        let (mut support, mut hit) = (None, None::<(&Plane, f64, f64)>);
        for plane in self.planes() {
            let gap = self.gap(plane, &self.now);
            if gap > self.precision.touch {
                continue;
            }
            let (rate, pressing) = (self.now.velocity.dot(plane.normal), -self.free.steady.dot(plane.normal));
            let resting = self.precision.resting_speed(pressing, self.h);
            if gap < -4.0 * self.precision.touch {
                return None;
            } else if rate < -resting {
                hit = hit.filter(|steepest| steepest.1 <= rate).or(Some((plane, rate, resting)));
            } else if rate <= resting && (pressing > 0.0 || rate < 0.0) && support.replace(plane).is_some() {
                return None;
            }
        }
        match (hit, support) {
            (Some(_), Some(_)) => None,
            (Some((plane, _, resting)), None) => {
                let change = bounce(self.now.velocity, plane.normal, &self.surface(plane), resting);
                self.report(EventKind::Impact, plane, change);
                self.kick(change);
                self.now.position -= plane.normal * self.gap(plane, &self.now);
                self.tally.impacts += 1;
                Some(0.0)
            }
            (None, Some(plane)) => self.rest_on(plane, left),
            (None, None) => {
                self.tally.contacts = 0;
                self.travel(&self.free.clone(), None, left)
            }
        }
    }

    fn rest_on(&mut self, plane: &Plane, left: f64) -> Option<f64> {
        self.kick(-plane.normal * self.now.velocity.dot(plane.normal));
        let gap = self.gap(plane, &self.now);
        if gap.abs() > self.precision.noise {
            self.now.position -= plane.normal * gap;
        }
        self.tally.contacts = 1;
        let (surface, load) = (self.surface(plane), (-self.free.steady.dot(plane.normal)).larger(0.0));
        let mut forces = Forces { steady: self.free.steady + plane.normal * load, ..self.free };
        if surface.static_friction == 0.0 || load == 0.0 {
            return self.travel(&forces, Some(plane), left);
        }
        let (heading, speed) = self.now.velocity.normalize_and_length();
        let [most, friction] = [surface.static_friction, surface.kinetic_friction].map(|mu| friction::limit(mu, load));
        if speed <= self.precision.still {
            self.kick(-self.now.velocity);
            let holds = friction::admitted_share(forces.steady.length(), most * (1.0 + 8.0 * f64::EPSILON)) == 1.0;
            if holds == self.sliding {
                self.report(if holds { EventKind::Stick } else { EventKind::Slip }, plane, DVec3::ZERO);
            }
            self.sliding = !holds;
            forces.friction = Friction::Straight(friction, forces.steady.normalize_or_zero());
            return if holds { Some(left) } else { self.travel(&forces, Some(plane), left) };
        }
        self.sliding = true;
        if forces.steady.cross(heading).length() > STRAIGHT * forces.steady.length() {
            let (forces, span) = self.curved_slide(forces, friction, left);
            return self.travel(&forces, Some(plane), span);
        }
        forces.friction = Friction::Straight(friction, heading);
        let (from, mut span, forward) = (self.now, left, |point: &Point| point.velocity.dot(heading));
        let slowing = forces.steady.dot(heading) - friction;
        let beyond =
            if speed + 2.0 * slowing * span < 0.0 { forward(&forces.advance(self.method, &from, span)) } else { 0.0 };
        if beyond < 0.0 {
            let mut speed_at = |time| forward(&forces.advance(self.method, &from, time));
            span = first_zero(speed, slowing, (span, beyond), 0.01 * self.precision.still, &mut speed_at);
        }
        self.travel(&forces, Some(plane), span)
    }

    /// The forces for the next move of a slide that curves, and the length of that move.
    fn curved_slide(&self, forces: Forces, friction: f64, left: f64) -> (Forces, f64) {
        let (heading, speed) = self.now.velocity.normalize_and_length();
        let resolved = LARGEST_CHANGE * speed / (forces.steady - heading * friction).length();
        let shortest = left.smaller(if self.guided { self.h } else { SHORTEST_MOVE * self.h });
        if resolved >= shortest {
            return (Forces { friction: Friction::Turning(friction), ..forces }, left.smaller(resolved));
        }
        // f |v| + a · v falls at the steady rate f² − a², so it says when the sliding ends.
        let slowing = friction * friction - forces.steady.length_squared();
        let stop = (friction * speed + forces.steady.dot(self.now.velocity)) / slowing;
        (
            Forces { friction: Friction::Implicit(friction), ..forces },
            if slowing > 0.0 { shortest.smaller(stop) } else { shortest },
        )
    }

    /// Moves for `span` seconds or until it meets a plane other than its `support`, and returns the time taken.
    fn travel(&mut self, forces: &Forces, support: Option<&Plane>, mut span: f64) -> Option<f64> {
        let from = self.now;
        let mut end = forces.advance(self.method, &from, span);
        for plane in self.planes().filter(|plane| support.is_none_or(|support| support.id != plane.id)) {
            let (gap, rate) = (self.gap(plane, &from), from.velocity.dot(plane.normal));
            let mut lowest = (span, self.gap(plane, &end));
            let end_rate = end.velocity.dot(plane.normal);
            if rate < 0.0 && end_rate > 0.0 && gap + rate * span < 0.0 {
                let turn = span * rate / (rate - end_rate);
                lowest = (turn, self.gap(plane, &forces.advance(self.method, &from, turn)));
            }
            if lowest.1 >= -self.precision.touch {
                continue;
            }
            span = first_zero(gap.larger(0.0), rate, lowest, self.precision.touch / 64.0, &mut |time| {
                end = forces.advance(self.method, &from, time);
                self.gap(plane, &end)
            });
            if gap <= self.precision.touch && rate > -self.precision.still && span < 0.5 * SHORTEST_FLIGHT * self.h {
                // Its support presses it against this plane too.
                return None;
            }
        }
        self.now = end;
        Some(span)
    }
}

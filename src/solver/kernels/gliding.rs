//! Balls and particles that roll or slide on surfaces under gravity, and touch nothing else.
//!
//! While a ball stays on one smooth face, the contact's force is known in closed form, and its motion is an ordinary
//! differential equation. With n the normal under its centre and all forces for each kilogram,
//!
//! ```text
//! dv/dt = g + N n + f        dω/dt = −(m r / I) n × f
//! ```
//!
//! It stays on the face if d(v · n)/dt = 0, so N = −g · n − v · ṅ, whose last term is the centripetal part. Its slip is
//! u = v − r ω × n. While it slides, f = −μk N u / |u|. While it rolls, du/dt = 0, so f (1 + m r² / I) is the part of
//! r ω × ṅ − g that lies along the face.
//!
//! RK4 follows that in far fewer moves than the general path's kicks. Any event at all leaves the step to that path.

use glam::{DQuat, DVec3};

use crate::collision::broad_phase::HALF_SPACE;
use crate::collision::{Collision, ContactForces, NearPair, is_spare};
use crate::extremes::Extremes;
use crate::geometry::{Convex, Glide, Meeting, Pose, Sheet, SheetFeature, SheetQuery};
use crate::laws::{self, Features, friction, gravity};
use crate::model::{Kinematics, Model, NONE, Spin, Surface, rotation_by};
use crate::solver::leg::Leg;
use crate::solver::outcome::{Deviation, EndState, Outcome, Tally};
use crate::solver::precision::{DRIFT, Precision};

pub const HANDLES: Features = laws::GRAVITY.union(Features::BODY);

/// In turning by θ in each move, RK4 is out by θ⁴ / 120 of the change. So θ⁴ is this many times the tolerance, which
/// leaves room for the jumps in a spline's third derivative.
const FOURTH_POWER_OF_TURN: f64 = 30.0;

/// A ball spins by at most this many radians in a move. That is only for its orientation, which changes no force.
const LARGEST_SPIN: f64 = 1.0;

/// A ball goes at most its radius, or this share of a surface's grain, before it looks around again.
const GRAIN_STRIDE: f64 = 0.25;

/// A speed counts as none within this many times [`Precision::still`], and this share of the ball's own.
const STILL: (f64, f64) = (100.0, 1e-12);

/// A slip that is under this many times its change in a move may be about to stop.
const STEADY_SLIP: f64 = 4.0;

/// A move ends past a jump of curvature by up to this share of the way that the ball goes in a step.
const OVERRUN: f64 = 1e-9;

/// The most moves that one ball may try in a step. The general path has a budget for more.
const MOST_TRIES: u32 = 2000;

/// What changes smoothly, or its rates: the position, the velocity, the angular velocity, and the heat for each kilogram.
#[derive(Clone, Copy, Default)]
struct Phase {
    position: DVec3,
    velocity: DVec3,
    omega: DVec3,
    heat: f64,
}

impl Phase {
    fn after(self, h: f64, rates: &Self) -> Self {
        Self {
            position: self.position + rates.position * h,
            velocity: self.velocity + rates.velocity * h,
            omega: self.omega + rates.omega * h,
            heat: self.heat + rates.heat * h,
        }
    }
}

/// The face that a ball is on.
#[derive(Clone, Copy)]
struct Support<'a> {
    /// Its place among the ball's [`Nearby`].
    place: usize,
    sheet: &'a Sheet,
    feature: SheetFeature,
    id: u32,
    /// μs and μk.
    friction: [f64; 2],
    slides: bool,
}

/// A ball's rates in one phase, with the contact that gives them.
#[derive(Clone, Copy, Default)]
struct Stage {
    rates: Phase,
    glide: Glide,
    normal_force: f64,
    friction: DVec3,
}

/// A surface that a ball is near.
#[derive(Clone, Copy)]
struct Nearby {
    ball: usize,
    near: NearPair,
    lane: Option<f64>,
}

#[derive(Clone, Copy)]
struct Ball {
    start: DVec3,
    now: Phase,
    orientation: DQuat,
    radius: f64,
    /// m r / I, which is zero for a particle.
    leverage: f64,
    gravity: DVec3,
    precision: Precision,
    /// The corners of a box that holds all its accelerations in the step.
    accelerations: [DVec3; 2],
}

#[derive(Default)]
pub struct Gliding {
    balls: Vec<Ball>,
    nearby: Vec<Nearby>,
    meeting: Meeting,
}

impl Ball {
    fn kinematics(&self) -> Kinematics {
        let Phase { position, velocity, omega, .. } = self.now;
        Kinematics { position, orientation: self.orientation, velocity, angular_velocity: omega }
    }

    /// `None` unless it is a particle, or a body that is one ball with its mass spread evenly round its centre.
    fn new(model: &Model, mover: usize) -> Option<Self> {
        let (movers, at) = (&model.movers, model.movers.kinematics(mover as u32));
        let (radius, inverse_moment) = match movers.rigid[mover].as_deref() {
            None => (movers.radius[mover], 0.0),
            Some(rigid) => match &rigid.shape.parts[..] {
                [part]
                    if let Convex::Sphere { radius } | Convex::Shell { radius, .. } = part.convex
                        && part.pose.position == DVec3::ZERO
                        && rigid.inertia.isotropic
                        && !rigid.inertia.singular =>
                {
                    (radius, rigid.inertia.largest_inverse)
                }
                _ => return None,
            },
        };
        let (gravity, timestep) = (gravity::acceleration(model), model.settings.timestep);
        let size = if radius > 0.0 { radius } else { Precision::size_of_point(at.velocity, gravity, timestep) };
        Some(Self {
            start: at.position,
            now: Phase { position: at.position, velocity: at.velocity, omega: at.angular_velocity, heat: 0.0 },
            orientation: at.orientation,
            radius,
            leverage: movers.mass[mover] * radius * inverse_moment,
            gravity,
            precision: Precision::new(size, at.position.abs().max_element() + radius, timestep),
            accelerations: [DVec3::INFINITY, DVec3::NEG_INFINITY],
        })
    }

    fn still(&self) -> f64 {
        STILL.0 * self.precision.still + STILL.1 * self.now.velocity.length()
    }

    fn slip(&self, phase: &Phase, normal: DVec3) -> DVec3 {
        phase.velocity.reject_from_normalized(normal) - phase.omega.cross(normal) * self.radius
    }

    /// The rates in a phase, or `None` if the face would have to pull, or to hold with more friction than it has.
    fn stage(&self, phase: &Phase, support: Option<&Support>) -> Option<Stage> {
        let mut rates = Phase { position: phase.velocity, velocity: self.gravity, ..Phase::default() };
        let Some(support) = support else { return Some(Stage { rates, ..Stage::default() }) };
        let glide @ Glide { normal, turning, .. } =
            support.feature.glide(support.sheet, phase.position, phase.velocity);
        let normal_force =
            Some(-self.gravity.dot(normal) - phase.velocity.dot(turning)).filter(|&force| force > 0.0)?;
        let limit = friction::limit(friction::coefficient(support.friction, support.slides), normal_force);
        let friction = if support.slides {
            let (heading, speed) = self.slip(phase, normal).normalize_and_length();
            rates.heat = limit * speed;
            heading * -limit
        } else if limit > 0.0 {
            let needed = (phase.omega.cross(turning) * self.radius - self.gravity).reject_from_normalized(normal);
            Some(needed / (1.0 + self.leverage * self.radius)).filter(|force| force.length() < limit)?
        } else {
            DVec3::ZERO
        };
        (rates.velocity, rates.omega) =
            (self.gravity + normal * normal_force + friction, friction.cross(normal) * self.leverage);
        Some(Stage { rates, glide, normal_force, friction })
    }

    /// The radians a second at which its forces turn: with the normal, with a swing in a hollow, and with the slip.
    fn pace(&self, phase: &Phase, stage: &Stage, slides: bool) -> f64 {
        let Glide { normal, turning, curvature, .. } = stage.glide;
        let (heading, speed) = self.slip(phase, normal).normalize_and_length();
        let veering = if slides { self.slip(&stage.rates, normal).cross(heading).length() / speed } else { 0.0 };
        turning.length() + (self.gravity.length() * curvature).sqrt() + veering
    }

    /// A move of RK4 from the `first` stage: where it ends, the stage there, and the rotation vector of its spin.
    fn try_move(&mut self, h: f64, first: &Stage, support: Option<&Support>) -> Option<(Phase, Stage, DVec3)> {
        let (mut end, mut stage, mut spun) = (self.now, *first, self.now.omega * (h / 6.0));
        for (weight, ahead, next_weight) in [(1.0, 0.5, 2.0), (2.0, 0.5, 2.0), (2.0, 1.0, 1.0)] {
            end = end.after(weight * h / 6.0, &stage.rates);
            self.accelerations =
                [self.accelerations[0].min(stage.rates.velocity), self.accelerations[1].max(stage.rates.velocity)];
            let phase = self.now.after(ahead * h, &stage.rates);
            (stage, spun) = (self.stage(&phase, support)?, spun + phase.omega * (next_weight * h / 6.0));
        }
        end = end.after(h / 6.0, &stage.rates);
        let last = self.stage(&end, support)?;
        self.accelerations =
            [self.accelerations[0].min(last.rates.velocity), self.accelerations[1].max(last.rates.velocity)];
        // The second term of Magnus's series, for an axis that turns.
        Some((end, last, spun + end.omega.cross(self.now.omega) * (h * h / 12.0)))
    }

    /// Takes out what a move left off the face, and off rolling.
    fn settle(&mut self, Glide { gap, normal, .. }: Glide, support: &Support) {
        self.now.position -= normal * gap;
        self.now.velocity = self.now.velocity.reject_from_normalized(normal);
        if !support.slides && support.friction[0] > 0.0 {
            let kick = -self.slip(&self.now, normal) / (1.0 + self.leverage * self.radius);
            self.now.velocity += kick;
            self.now.omega += kick.cross(normal) * self.leverage;
        }
    }

    /// The most that its acceleration has had along a direction.
    fn most_along(&self, direction: DVec3) -> f64 {
        (self.accelerations[0] * direction).max(self.accelerations[1] * direction).element_sum()
    }
}

/// One ball on its way through a step.
struct Run<'a, 'b> {
    model: &'a Model,
    collision: &'a Collision,
    ball: &'b mut Ball,
    nearby: &'b mut [Nearby],
    meeting: &'b mut Meeting,
}

impl<'a> Run<'a, '_> {
    /// The face that it rests on after a `stride`, if any. Gives `None` if anything else is within that distance.
    fn look_around(&mut self, stride: f64) -> Option<Option<Support<'a>>> {
        let (ball, mut support) = (&*self.ball, None);
        let (pose, touch) = (Pose::at(ball.now.position), ball.precision.touch);
        for (place, Nearby { near, lane, .. }) in self.nearby.iter_mut().enumerate() {
            let sheet = self.collision.sheet(near.b)?;
            let query = SheetQuery { margin: stride + DRIFT * touch, tolerance: touch, stride, lane: *lane };
            sheet.meet(&Convex::Sphere { radius: ball.radius }, &pose, &query, self.meeting);
            let [point] = &self.meeting.points[..] else {
                self.meeting.points.is_empty().then_some(())?;
                continue;
            };
            let rests = point.contact.gap.abs() <= DRIFT * touch
                && ball.now.velocity.dot(point.contact.normal).abs() <= ball.still();
            let Surface {
                static_friction,
                kinetic_friction,
                is_sticky,
                rolling_resistance,
                restitution: _,
                tangent_loss: _,
            } = self.collision.surface(self.model, near.a, near.b).1;
            if !(rests && point.is_real && point.as_ball(&pose).is_some())
                || support.is_some()
                || near.contact == NONE
                || is_sticky
                || rolling_resistance > 0.0
            {
                return None;
            }
            // A slip that has begun or ended has an event to report.
            let slides = static_friction > 0.0 && ball.slip(&ball.now, point.contact.normal).length() > ball.still();
            (slides == (self.collision.contacts[near.contact].traction.sliding != 0)).then_some(())?;
            *lane = sheet.lane(self.meeting, DRIFT * touch, *lane);
            let friction = [static_friction, kinetic_friction];
            support = Some(Support { place, sheet, feature: point.feature, id: point.contact.id, friction, slides });
        }
        Some(support)
    }

    /// Takes it, which is this `mover`, through `dt` seconds. Returns how far it strayed, and its last support with the forces
    /// there.
    fn advance(
        &mut self,
        mover: u32,
        dt: f64,
        tolerance: f64,
        legs: &mut Vec<Leg>,
    ) -> Option<(f64, Option<(Support<'a>, Stage)>)> {
        let sheets = self.nearby.iter().filter_map(|each| self.collision.sheet(each.near.b));
        let grain = sheets.map(|sheet| sheet.grain()).fold(f64::INFINITY, f64::smaller);
        let (longest, turn) =
            (self.ball.radius.larger(GRAIN_STRIDE * grain), (FOURTH_POWER_OF_TURN * tolerance).sqrt().sqrt());
        let (mut support, mut deviation) =
            (self.look_around(0.0)?, Deviation::new(self.ball.start, self.ball.now.velocity));
        let (mut left, mut most) = (dt, f64::INFINITY);
        let mut first = self.ball.stage(&self.ball.now, support.as_ref())?;
        for _ in 0..MOST_TRIES {
            let (ball, slides) = (&mut *self.ball, support.is_some_and(|support| support.slides));
            let (speed, acceleration) = (ball.now.velocity.length(), first.rates.velocity.length());
            let rates = [
                ball.pace(&ball.now, &first, slides) / turn,
                ball.now.omega.length() / LARGEST_SPIN,
                speed / longest,
                (acceleration / longest).sqrt(),
            ];
            let h = (left / (left * rates.into_iter().fold(0.0, f64::larger)).ceil().larger(1.0)).smaller(most);
            let slipping = |phase: &Phase| ball.slip(phase, first.glide.normal).length();
            if slides && slipping(&ball.now) < STEADY_SLIP * h * slipping(&first.rates) {
                return None;
            }
            let (end, last, spun) = ball.try_move(h, &first, support.as_ref())?;
            let overrun = OVERRUN * speed * dt + 4.0 * ball.precision.touch;
            let drift = end.velocity.dot(last.glide.normal).abs();
            if support.is_some() && last.glide.beyond > first.glide.beyond.larger(0.0) + overrun {
                let share = (0.5 * overrun - first.glide.beyond) / (last.glide.beyond - first.glide.beyond);
                most = h * if share > 0.0 { share } else { 0.5 };
                continue;
            } else if h * ball.pace(&end, &last, slides) > 2.0 * turn
                || drift > tolerance * end.velocity.length() + ball.still()
            {
                most = 0.5 * h;
                continue;
            }
            let stride = end.position.distance(ball.now.position) + 0.25 * acceleration * h * h;
            let from = ball.kinematics();
            (ball.now, ball.orientation) = (end, rotation_by(spun) * ball.orientation);
            support.iter().for_each(|support| ball.settle(last.glide, support));
            if self.model.filters.needs_paths() {
                legs.push(Leg { mover, times: [dt - left, dt - (left - h)], ends: [from, ball.kinematics()] });
            }
            (left, most) = (left - h, f64::INFINITY);
            deviation.see(ball.now.position, dt - left);
            support = self.look_around(stride).filter(|next| next.is_some() == support.is_some())?;
            if left <= 0.0 {
                return Some((deviation.stray(), support.map(|support| (support, last))));
            }
            first = self.ball.stage(&self.ball.now, support.as_ref())?;
        }
        None
    }
}

impl Gliding {
    /// Advances an island by `dt`. Gives `None` if it has no surface, or if anything happens in it.
    pub fn advance(
        &mut self,
        (model, collision): (&Model, &Collision),
        members: &[u32],
        near: &[NearPair],
        dt: f64,
        outcome: &mut Outcome,
    ) -> Option<Tally> {
        let tolerance = model.settings.error_control()?;
        let ball_of = |collider: u32| members.binary_search(&collision.sweeps.get(collider as usize)?.mover).ok();
        self.nearby.clear();
        for &near in near.iter().filter(|near| collision.sheet(near.b).is_some() && !is_spare(near.b)) {
            self.nearby.push(Nearby { ball: ball_of(near.a)?, near, lane: collision.lane(near.a, near.b) });
        }
        self.nearby.first()?;
        self.nearby.sort_unstable_by_key(|each| (each.ball, each.near.b));
        self.balls.clear();
        let (mut tally, mut rest) = (Tally::default(), &mut self.nearby[..]);
        for (index, &mover) in members.iter().enumerate() {
            let nearby = rest.split_off_mut(..rest.partition_point(|each| each.ball == index))?;
            let (ball, mass) =
                (self.balls.push_mut(Ball::new(model, mover as usize)?), model.movers.mass[mover as usize]);
            let (stray, last) = Run { model, collision, ball, nearby, meeting: &mut self.meeting }.advance(
                mover,
                dt,
                tolerance,
                &mut outcome.legs,
            )?;
            for (place, Nearby { near, lane, .. }) in
                nearby.iter().enumerate().filter(|each| each.1.near.contact != NONE)
            {
                let mut forces = ContactForces { lane: *lane, ..Default::default() };
                if let Some((support, stage)) = last.filter(|last| last.0.place == place) {
                    (forces.id[0], forces.normal[0]) =
                        (support.id, (mass * stage.normal_force).smaller(f32::MAX.into()) as f32);
                    (forces.traction.friction, forces.traction.sliding) =
                        ((stage.friction * mass).as_vec3(), support.slides.into());
                    (tally.contacts, tally.constrained) = (tally.contacts + 1, true);
                }
                outcome.contacts.push((near.contact, forces));
            }
            let Phase { position, velocity, omega, heat } = ball.now;
            let spin = model.movers.rigid[mover as usize].as_ref().map(|rigid| {
                let orientation = ball.orientation.normalize();
                Spin { orientation, angular_momentum: rigid.inertia.angular_momentum(orientation, omega) }
            });
            tally.ledger.dissipated += mass * heat;
            outcome.end_states.push(EndState { mover, position, velocity, spin: spin.unwrap_or_default(), stray });
        }
        for near in near.iter().filter(|near| collision.sheet(near.b).is_none()) {
            let ball = &self.balls[ball_of(near.a)?];
            let clearance = match near.b.checked_sub(HALF_SPACE) {
                Some(plane) => {
                    let plane = &model.planes[plane as usize];
                    let height = plane.height_of(ball.start).smaller(plane.height_of(ball.now.position));
                    Self::least(height - ball.radius, ball.most_along(plane.normal), dt)
                }
                None => Self::clearance(ball, &self.balls[ball_of(near.b)?], dt),
            };
            (clearance >= -ball.precision.touch).then_some(())?;
            outcome.contacts.extend((near.contact != NONE).then_some((near.contact, ContactForces::default())));
        }
        Some(tally)
    }

    /// A bound on a gap that is at least `ends` at both ends of a step, and has a second derivative of at most `opening`.
    /// It is below its chord by a t (dt − t) / 2, which is at most a dt² / 8.
    fn least(ends: f64, opening: f64, dt: f64) -> f64 {
        ends - opening.larger(0.0) * dt * dt / 8.0
    }

    /// A bound on the gap between two balls through the step, along the direction in which their chords are nearest.
    fn clearance(a: &Ball, b: &Ball, dt: f64) -> f64 {
        let (first, last) = (a.start - b.start, a.now.position - b.now.position);
        let share = (first.dot(first - last) / first.distance_squared(last)).larger(0.0).smaller(1.0);
        let (direction, distance) = first.lerp(last, share).normalize_and_length();
        Self::least(distance - a.radius - b.radius, a.most_along(direction) + b.most_along(-direction), dt)
    }
}

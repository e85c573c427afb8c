//! The rows of joints other than a pivot, one at a time: rods, strings, gears, wires, axes, limits and motors.

use smallvec::SmallVec;

use super::bodies::{BodyMass, BodyState, Lanes, Softness, pack, unpack};
use super::locks::Locks;
use crate::constraints::{Joint, RowKind, Rows, Tracked};
use crate::extremes::Extremes;
use crate::laws::friction;
use crate::model::live::Circumstances;
use crate::model::{Kinematics, Model};

/// An angular row whose mobility is below this share of its bodies' own is about an axis with no moment, and what is
/// left of it is rounding in single precision.
const IMMOBILE: f32 = 1e-10;

/// Angular rows are measured anew once a mover has turned by this many radians. Until then a gap is linear in the turns,
/// to the square of that. In a heap that has settled, measuring in every substep would be most of the work.
const STALE_TURN: f32 = 1e-3;

/// A joint may pass a limit by this many radians, or this share of its size, before the limit is solved as rigid.
pub const OVERRUN: f32 = 0.01;

/// One that goes on by less than this share of that in a substep is only leaning on it.
const LEANING: f32 = 0.05;

/// One mover's part of a row's Jacobian, its angular half scaled as that mover's spin is.
#[derive(Clone, Copy, Default)]
struct Part {
    mover: usize,
    linear: Lanes,
    lever: Lanes,
    /// The mover's turn when that was measured.
    turn: Lanes,
}

#[derive(Default)]
struct SoftRow {
    joint: usize,
    slot: usize,
    parts: SmallVec<[Part; 2]>,
    kind: RowKind,
    /// The impulse that changes its rate by one.
    mass: f32,
    /// Now, and when it was last measured.
    gap: f32,
    measured_gap: f32,
    /// The part of its first gap that is left for later rounds, and the most that is not, in metres and in radians.
    deferred: f32,
    mended: [f32; 2],
    is_angular: bool,
    speed: f32,
    curvature: f32,
    /// The most impulse of a motor.
    strength: f32,
    /// For a wire, μs and μk, and whether its bead slides.
    friction: [f64; 2],
    slides: bool,
    impulse: f32,
    /// The work that its prescribed rate has done in this step.
    work: f32,
}

#[derive(Default)]
pub struct RowSolver {
    rows: Vec<SoftRow>,
    pub locks: Locks,
    /// Scratch space: the states of one joint's ends, and its rows.
    ends: Vec<Kinematics>,
    measured: Rows,
    /// A copy of each string, gear and wire that is tracked from substep to substep, after its index and when it last was.
    copies: Vec<(usize, Option<f64>, Joint)>,
}

fn dot(a: Lanes, b: Lanes) -> f32 {
    let [x, y, z, _] = (a * b).to_array();
    x + y + z
}

impl SoftRow {
    /// J v.
    fn along(&self, states: &[BodyState]) -> f32 {
        let linear: f32 = self.parts.iter().map(|part| dot(part.linear, states[part.mover].velocity)).sum();
        self.parts.iter().fold(linear, |sum, part| sum + dot(part.lever, states[part.mover].spin))
    }

    /// Whether its last measurement still holds.
    fn is_fresh(&self, states: &[BodyState], masses: &[BodyMass]) -> bool {
        let turned = |part: &Part| masses[part.mover].root() * unpack(states[part.mover].turn - part.turn);
        self.parts.iter().all(|part| turned(part).length_squared() < STALE_TURN * STALE_TURN)
    }

    fn apply(&self, states: &mut [BodyState], masses: &[BodyMass], impulse: f32) {
        for part in &self.parts {
            states[part.mover].velocity += part.linear * (impulse * masses[part.mover].inverse_mass);
            states[part.mover].spin += part.lever * impulse;
        }
    }
}

impl RowSolver {
    pub fn clear(&mut self) {
        self.rows.clear();
        self.copies.clear();
    }

    /// Adds a joint's rows, each a slot and the impulse that it last carried, with the `strength` of its motor. The
    /// round mends no more of their errors than `mended`, in metres and in radians.
    pub fn add(
        &mut self,
        joint: usize,
        movers: impl Iterator<Item = u32> + Clone,
        rows: impl Iterator<Item = (usize, f32)>,
        strength: f32,
        mended: [f64; 2],
    ) {
        let mended = mended.map(|most| most as f32);
        for (slot, impulse) in rows {
            let parts = movers.clone().map(|mover| Part { mover: mover as usize, ..Part::default() }).collect();
            self.rows.push(SoftRow { joint, slot, parts, impulse, strength, mended, ..SoftRow::default() });
        }
    }

    /// Takes what is particular to the joint that was last added, whose bead `slides` or not if it is a wire.
    pub fn fit(&mut self, model: &Model, index: usize, slides: bool) {
        let joint = &model.joints[index];
        if joint.rules.track.is_some() && !joint.turns() {
            self.copies.push((index, None, joint.clone()));
        }
        if let Some((ids, mut surface)) = model.wire_surface(joint) {
            if model.live.is_between(ids) {
                model.now(|now| now.update_surface(ids, &mut surface));
            }
            for row in self.rows.iter_mut().rev().take_while(|row| row.joint == index) {
                (row.friction, row.slides) = ([surface.static_friction, surface.kinetic_friction], slides);
            }
        }
    }

    /// What each of the copies has tracked, after its index.
    pub fn tracked(&self) -> impl Iterator<Item = (usize, &Tracked)> {
        self.copies.iter().map(|(index, _, joint)| (*index, &joint.tracked))
    }

    /// Each wire's index, and whether its bead slides.
    pub fn beads(&self) -> impl Iterator<Item = (usize, bool)> {
        self.rows.iter().filter(|row| row.kind == RowKind::Friction).map(|row| (row.joint, row.slides))
    }

    /// The impulse of the friction row at this place, whose bead has this rate.
    fn rub(&mut self, at: usize, rate: f32) -> f32 {
        let [first, second, row] = &mut self.rows[at - 2..=at] else { return 0.0 };
        let (wanted, pressing) =
            (row.impulse - row.mass * rate, (first.impulse * first.impulse + second.impulse * second.impulse).sqrt());
        let limit = |slides| friction::limit(friction::coefficient(row.friction, slides), pressing.into()) as f32;
        let slides = wanted.abs() > limit(row.slides);
        let most = limit(slides);
        row.slides = slides;
        wanted.larger(-most).smaller(most)
    }

    /// Brings every row up to date at `time`, in substeps of `h`. `state` gives that of the model's mover with an index.
    pub fn follow(
        &mut self,
        model: &Model,
        (states, masses): (&[BodyState], &[BodyMass]),
        (time, h): (f64, f64),
        state: impl Fn(u32) -> Kinematics,
    ) {
        let mut copies = self.copies.iter_mut().peekable();
        for rows in self.rows.chunk_by_mut(|a, b| a.joint == b.joint) {
            let follows_turns = |row: &SoftRow| row.is_angular && (row.speed == 0.0 || row.kind.is_motor());
            let joint = copies.next_if(|copy| copy.0 == rows[0].joint).map_or(
                &model.joints[rows[0].joint],
                |(_, last, copy)| {
                    copy.track(time - last.replace(time).unwrap_or(time), &state);
                    copy
                },
            );
            let is_live = model.live.moves(joint);
            if !is_live && rows.iter().all(follows_turns) && rows[0].is_fresh(states, masses) {
                for row in rows {
                    let turned = row.parts.iter().map(|part| dot(part.lever, states[part.mover].turn - part.turn));
                    row.gap = row.measured_gap + turned.sum::<f32>() - row.deferred;
                }
                continue;
            }
            let (ends, measured) = (&mut self.ends, &mut self.measured);
            ends.clear();
            ends.extend(joint.ends.iter().map(|end| state(end.mover)));
            measured.clear();
            (joint.rules.rows)(joint, 0.0, ends, measured);
            if is_live {
                Circumstances { model, time, state: &state }.update_rows(joint, measured);
            }
            // Beyond a radian in a substep, a chord says nothing about the path.
            let is_followed = ends.iter().all(|at| at.angular_velocity.length_squared() * h * h < 1.0);
            for row in rows {
                let (now, mut mobility, mut whole) = (&measured[row.slot], 0.0, 0.0);
                for (part, wrench) in row.parts.iter_mut().zip(&now.jacobian) {
                    let BodyMass { inverse_mass, axes, .. } = masses[part.mover];
                    part.linear = pack(wrench.linear.as_vec3());
                    part.lever = pack(masses[part.mover].root().transpose() * wrench.angular.as_vec3());
                    part.turn = states[part.mover].turn;
                    mobility += inverse_mass * dot(part.linear, part.linear) + dot(part.lever, part.lever);
                    whole += axes.iter().map(|&axis| dot(axis, axis)).sum::<f32>();
                }
                row.is_angular = now.is_angular();
                let mobile = mobility > f32::MIN_POSITIVE && (!row.is_angular || mobility > IMMOBILE * whole);
                (row.kind, row.gap, row.speed) = (now.kind, now.gap as f32 - row.deferred, now.speed as f32);
                row.measured_gap = now.gap as f32;
                row.curvature = if is_followed { now.curvature as f32 } else { 0.0 };
                row.mass = if mobile { 1.0 / mobility } else { 0.0 };
            }
        }
    }

    /// Sets aside the part of each row's error that is too much to mend in this round.
    pub fn defer_errors(&mut self) {
        for row in &mut self.rows {
            let most = row.mended[usize::from(row.is_angular)];
            let kept = if row.kind.is_one_way() { row.gap } else { row.gap.smaller(most) }.larger(-most);
            (row.deferred, row.gap) = (row.gap - kept, kept);
        }
    }

    pub fn warm_start(&self, states: &mut [BodyState], masses: &[BodyMass]) {
        self.rows.iter().filter(|row| row.impulse != 0.0).for_each(|row| row.apply(states, masses, row.impulse));
    }

    /// One sweep, for the rates `ahead` seconds from now, which is half a substep either way. An open gap may close, and
    /// no more, within the substep.
    pub fn solve(&mut self, states: &mut [BodyState], masses: &[BodyMass], softness: Softness, ahead: f32) {
        let inverse_h = 0.5 / ahead.abs();
        self.locks.hold(states);
        for at in 0..self.rows.len() {
            let (row, later) = self.rows[at..].split_at_mut(1);
            let row = &mut row[0];
            let rate = row.along(states) - row.speed + ahead * row.curvature;
            let soft = row.impulse
                - softness.mass * row.mass * (rate + softness.rate * row.gap)
                - softness.relief * row.impulse;
            let impulse = match row.kind {
                RowKind::Equality => soft,
                RowKind::Friction => self.rub(at, rate),
                RowKind::Motor { .. } => {
                    // Its joint's limits follow it, the lower first. It aims no further than they leave room for.
                    let stops = later.iter().take_while(|stop| stop.joint == row.joint && stop.kind == RowKind::Stop);
                    let mut room = stops.map(|stop| stop.gap.larger(0.0) * inverse_h);
                    let [down, up] = [(); 2].map(|()| room.next().unwrap_or(f32::INFINITY));
                    let rate = rate + row.speed - row.speed.larger(-down).smaller(up);
                    (row.impulse - row.mass * rate).larger(-row.strength).smaller(row.strength)
                }
                _ if row.gap > 0.0 => (row.impulse - row.mass * (rate + row.gap * inverse_h)).larger(0.0),
                RowKind::Stop | RowKind::Tether => soft.larger(0.0),
            };
            let row = &mut self.rows[at];
            if impulse != row.impulse {
                row.apply(states, masses, impulse - row.impulse);
            }
            row.impulse = impulse;
        }
    }

    /// One sweep of a blow, in either direction, in substeps of `h`. A motor of finite strength gives no impulse in no time.
    pub fn press(&mut self, states: &mut [BodyState], masses: &[BodyMass], h: f32, backward: bool) {
        let count = self.rows.len();
        self.locks.hold(states);
        for at in 0..count {
            let at = if backward { count - 1 - at } else { at };
            let row = &self.rows[at];
            let rate = row.along(states) - row.speed - 0.5 * h * row.curvature;
            let impulse = match row.kind {
                RowKind::Motor { .. } if row.strength.is_finite() => continue,
                RowKind::Friction => self.rub(at, rate),
                RowKind::Equality | RowKind::Motor { .. } => row.impulse - row.mass * rate,
                RowKind::Stop | RowKind::Tether => {
                    (row.impulse - row.mass * (rate + row.gap.larger(0.0) / h)).larger(0.0)
                }
            };
            let row = &mut self.rows[at];
            row.apply(states, masses, impulse - row.impulse);
            row.impulse = impulse;
        }
        self.locks.hold(states);
    }

    /// Whether a substep of `h` has just carried a joint too far past a limit.
    pub fn is_overrun(&self, states: &[BodyState], h: f32) -> bool {
        let is_limit = |row: &SoftRow| row.kind == RowKind::Stop || (row.kind == RowKind::Tether && row.is_angular);
        self.rows.iter().filter(|row| is_limit(row) && row.gap < 0.0).any(|row| {
            let most = OVERRUN * if row.is_angular { 1.0 } else { row.mended[0] / row.mended[1] };
            row.gap < -most && (row.speed - row.along(states)) * h > LEANING * most
        })
    }

    /// Visits every impulse, in the first lane, with its effective mass. That of an angular row is given as zero.
    pub fn each_impulse(&mut self, mut visit: impl FnMut(&mut Lanes, Lanes)) {
        let first = |value: f32| Lanes::from_array([value, 0.0, 0.0, 0.0]);
        for row in &mut self.rows {
            let mut impulse = first(row.impulse);
            visit(&mut impulse, first(if row.is_angular { 0.0 } else { row.mass }));
            row.impulse = impulse.as_array()[0];
        }
    }

    /// Ends a substep, adding the work of each motor, each prescribed rate, and each driven mover after the `members`.
    pub fn count_work(&mut self, states: &[BodyState], members: usize) {
        for row in self.rows.iter_mut().filter(|_| states.len() > members + 1) {
            for Part { mover, linear, lever, .. } in row.parts.iter().filter(|part| part.mover > members) {
                row.work -= row.impulse * (dot(*linear, states[*mover].velocity) + dot(*lever, states[*mover].spin));
            }
        }
        for row in self.rows.iter_mut().filter(|row| row.speed != 0.0 || row.kind.is_motor()) {
            row.work += row.impulse * if row.kind.is_motor() { row.along(states) } else { row.speed };
        }
    }

    /// Each row's joint, slot and impulse.
    pub fn impulses(&self) -> impl Iterator<Item = (usize, usize, f32)> {
        self.rows.iter().map(|row| (row.joint, row.slot, row.impulse))
    }

    /// The work of all the rows.
    pub fn work(&self) -> f64 {
        self.rows.iter().map(|row| f64::from(row.work)).sum()
    }
}

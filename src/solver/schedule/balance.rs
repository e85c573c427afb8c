//! Islands that are awake, and whose forces balance.
//!
//! Such an island stays exactly where it is, and its contacts keep their forces. Its next solve then has the very same
//! input, and need not be repeated. Nothing here has to be saved: to solve it anyway gives the same bits.

use glam::DVec3;

use crate::collision::Collision;
use crate::extremes::Extremes;
use crate::laws::{self, Features, gravity};
use crate::model::{Kinematics, Model, Spin};
use crate::solver::leg::Leg;
use crate::solver::outcome::{EndState, Mark, Outcome, Tally};
use crate::solver::span::Span;

/// Under these, nothing changes the forces on a thing that keeps still.
pub const HANDLES: Features =
    Features::BODY.union(laws::GRAVITY).union(laws::OWN_FORCE).union(laws::DRAG).union(laws::ANGULAR_DRAG);

/// A speed is rounding if it is below this share both of what gravity gives in a step, and of its mover's radius a step.
const ROUNDING: f64 = 1e-12;

/// All that can tell one solve of an untouched island from the next.
#[derive(Clone, Copy, PartialEq)]
pub struct Task {
    pub span: Span,
    pub budget: u64,
    pub members: usize,
    pub pairs: usize,
}

/// A solve that changed nothing.
#[derive(Clone, Copy)]
pub struct Balance {
    pub task: Task,
    pub contacts: u32,
    /// See [`Exact::work`](crate::solver::exact::Exact::work).
    pub work: (u64, u64),
}

#[derive(Default)]
pub struct Balances {
    pass: u64,
    /// For each island's lowest member, its balance and the last pass in which that held.
    known: Vec<Option<(Balance, u64)>>,
}

/// The state of a mover that stays where it is.
fn staying(model: &Model, mover: u32) -> EndState {
    let spin = Spin { angular_momentum: DVec3::ZERO, ..model.movers.spin(mover as usize) };
    EndState { mover, position: model.movers.position[mover as usize], velocity: DVec3::ZERO, spin, stray: 0.0 }
}

/// Its leg over `dt` seconds, if the world needs that.
fn leg_of(model: &Model, mover: u32, dt: f64) -> Option<Leg> {
    model.filters.needs_paths().then(|| {
        let at = Kinematics { velocity: DVec3::ZERO, angular_velocity: DVec3::ZERO, ..model.movers.kinematics(mover) };
        Leg { mover, times: [0.0, dt], ends: [at; 2] }
    })
}

/// Whether a mover has no motion at all.
fn is_stopped(model: &Model, mover: u32) -> bool {
    model.movers.velocity[mover as usize] == DVec3::ZERO
        && model.movers.spin(mover as usize).angular_momentum == DVec3::ZERO
}

/// Whether a mover's motion before, during and after a span of `dt` seconds is only rounding.
fn keeps_still(model: &Model, end: &EndState, dt: f64) -> bool {
    let (movers, mover) = (&model.movers, end.mover as usize);
    let (radius, falling) = (movers.radius[mover], gravity::acceleration(model).length() * dt);
    let speed = ROUNDING * if radius > 0.0 { falling.smaller(radius / dt) } else { falling };
    let lever = movers.rigid[mover].as_ref().map_or(0.0, |rigid| rigid.inertia.largest_inverse * radius);
    let is_slow = |velocity: DVec3, spin: Spin| velocity.length() + spin.angular_momentum.length() * lever <= speed;
    is_slow(end.velocity, end.spin)
        && is_slow(movers.velocity[mover], movers.spin(mover))
        && end.stray <= speed * dt + 4.0 * f64::EPSILON * end.position.abs().max_element()
}

/// If the solve whose results start at `from` moved nothing but for rounding, takes that rounding out. Says whether it
/// now changes nothing at all.
pub fn settle(
    (model, collision): (&Model, &Collision),
    (outcome, from): (&mut Outcome, Mark),
    tally: &mut Tally,
    dt: f64,
) -> bool {
    let ends = &mut outcome.end_states[from.end_states..];
    let is_eventful =
        outcome.events.len() > from.events || tally.impacts > 0 || tally.unconverged || tally.overlap_removed;
    if is_eventful || !tally.constrained || !ends.iter().all(|end| keeps_still(model, end, dt)) {
        return false;
    }
    ends.iter_mut().for_each(|end| *end = staying(model, end.mover));
    outcome.legs.truncate(from.legs);
    outcome.legs.extend(ends.iter().filter_map(|end| leg_of(model, end.mover, dt)));
    tally.ledger = Default::default();
    if !outcome.contacts[from.contacts..].iter().all(|(index, forces)| collision.contacts.has_forces(*index, forces)) {
        return false;
    }
    outcome.contacts.truncate(from.contacts);
    ends.iter().all(|end| is_stopped(model, end.mover))
}

impl Balances {
    pub fn begin_pass(&mut self) {
        self.pass += 1;
    }

    /// Must follow any edit.
    pub fn forget(&mut self) {
        self.known.clear();
    }

    /// Notes how an island was just solved. Its `members` are in order.
    pub fn note(&mut self, members: &[u32], balance: Option<Balance>) {
        for &mover in members {
            if let Some(known) = self.known.get_mut(mover as usize) {
                *known = None;
            }
        }
        if let Some(balance) = balance {
            let lowest = members[0] as usize;
            self.known.resize(self.known.len().max(lowest + 1), None);
            self.known[lowest] = Some((balance, self.pass));
        }
    }

    /// If the last pass found an island balanced in the same task, gives its results again.
    pub fn repeat(&mut self, model: &Model, members: &[u32], task: Task, outcome: &mut Outcome) -> Option<Balance> {
        let (balance, pass) = self.known.get_mut(members[0] as usize)?.as_mut()?;
        if *pass + 1 != self.pass || balance.task != task || !members.iter().all(|&mover| is_stopped(model, mover)) {
            return None;
        }
        *pass = self.pass;
        outcome.end_states.extend(members.iter().map(|&mover| staying(model, mover)));
        outcome.legs.extend(members.iter().filter_map(|&mover| leg_of(model, mover, task.span.dt)));
        Some(*balance)
    }
}

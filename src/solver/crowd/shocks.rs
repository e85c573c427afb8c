//! The moments when a load comes all at once, and soft contacts would give a lasting wrong result.
//!
//! A heavy thing that rams cornered light ones would squeeze them as springs, and be thrown back. A stack that takes its
//! weight for the first time would rock as it sank, and with no friction the sideways pushes of that are never braked.
//! A crushing load would fall into the pieces under it until they had stiffened, and a struck limb would fold past its
//! limit. In each case, the contacts are solved as rigid ones instead.

use std::f64::consts::TAU;

use glam::Vec3;

use super::Crowd;
use super::bodies::{BodyState, Lanes, unpack};
use super::contacts::{Goal, Iterates, Rigid};
use super::rows::OVERRUN;
use super::survey::ALIKE;
use crate::collision::{Collision, SOFT_TOUCH};
use crate::extremes::Extremes;
use crate::model::Model;

/// A blow is solved until what is left of it is this share of its speed.
const BLOW_LEFT: f32 = 2e-5;

/// And a weight until what is left is this share, which is rounding in single precision.
const WEIGHT_LEFT: f32 = 1e-6;

/// A crushing load is solved only to this share, or for this many double sweeps, which mass scaling makes enough.
const LOAD_LEFT: f32 = 3e-3;
const LOAD_SWEEPS: u32 = 400;

/// Its contacts yield under this share of it, which is more than that error. Otherwise they might lift it clear, and it
/// would hop.
const LOAD_YIELDING: f32 = 0.25;

/// A blow has brought such a load to rest if it leaves this share of the kinetic energy.
const STOPPED: f64 = 0.01;

/// A limit is solved until what is left would turn the thinnest member by this share of [`OVERRUN`] in a substep.
const LIMIT_LEFT: f32 = 0.25;

/// Or for this many double sweeps, which are enough for a limb of a hundredth of the mass that it stops.
const LIMIT_SWEEPS: u32 = 64;

/// Under a blow, a soft contact should yield by no more than this share of its thickness.
const BLOW_SAG: f64 = 0.1;

/// An approach of a heavy and a light member is left to the soft contacts if it is below this share of the blow's speed,
/// or of the speed that gravity gives in a step.
const SLIGHT: f64 = 0.05;

/// Any other approach is taken for part of the blow if it has this share of its speed.
const PASSED_ON: f32 = 0.5;

/// What moves less than this share of the thinnest member in a step deals no blow. The last one may leave that much.
const CREEPING: f64 = 2e-4;

/// The double sweeps of a pass times the island's size: this many for each √(M / m) of the blow, and at most about a frame.
const WORK: (f64, f64) = (5e3, 2e5);

/// The same for a lone member that strikes a calm island, whatever its mass, and the most double sweeps in that. A few
/// like masses that have not converged by then are circling, as friction can make them.
const LONE_WORK: (f64, f64) = (2e4, 400.0);

/// The sweeps that a blow needs go by its masses. So once it has crushed something, no island counts as larger than this.
const CRUSHED_SIZE: f64 = 500.0;

/// And for taking the weight, which happens once.
const WEIGHT_WORK: f64 = 1.5e6;

/// An island that is mostly jointed, such as a heap of figures, gives way at its joints and strikes itself all the time.
/// There only a blow that merits this much work counts, which is one between masses in a ratio of 100.
const JOINTED_WORK: f64 = 5e4;

/// A heavy member is ploughing through light ones if it gives one, in a step, this many times the momentum that would
/// match the blow's speed. That is a lasting load, which the soft contacts carry.
const PLOUGHING: f64 = 10.0;

/// Fewer double sweeps than this would converge on nothing, and are not begun.
const FEWEST_SWEEPS: u32 = 16;

/// The blows of a pass that are solved in this way, and those of a crushing load and of a ram, which close one gap
/// after another.
const MOST_BLOWS: (u32, u32, u32) = (4, 16, 64);

/// Of a ram's blows, one that converges is charged for one sweep in this many. Otherwise the layers that it picks
/// up on its way would leave no work for the last blow, which stops it.
const CHARGED: u32 = 8;

/// In substeps: the coming one, the next, and a little for what the kicks add.
const LOOK_AHEAD: f32 = 2.1;

/// The hardest blow that a member is about to deal.
#[derive(Clone, Copy, Default)]
pub struct Blow {
    /// The frequency that soft contacts need for it, in hertz.
    pub frequency: f64,
    /// In m/s.
    pub speed: f64,
    /// What solving it as rigid may take, in the units of [`WORK`]. It is zero if there is no blow.
    work: f64,
}

/// What an island's rigid solves have taken in this pass.
#[derive(Clone, Copy, Default)]
pub struct Spent {
    pub sweeps: u32,
    /// Those of them that are not [`CHARGED`].
    pub waived: u32,
    blows: u32,
    /// Whether a blow of this round took all the sweeps that were left.
    pub ran_out: bool,
}

impl Crowd {
    /// The double sweeps that are left of some work, if they are worth beginning.
    fn sweeps_left(&self, work: f64) -> Option<u32> {
        let size = if self.is_crushed { self.survey.size.smaller(CRUSHED_SIZE) } else { self.survey.size };
        let left = ((work / size) as u32).saturating_sub(self.spent.sweeps - self.spent.waived);
        (left >= FEWEST_SWEEPS).then_some(left)
    }

    pub(super) fn as_rigid(&mut self) -> (Rigid<'_>, &mut [BodyState], &mut Iterates) {
        let Self { contacts, pivots, rows, masses, states, iterates, h, .. } = self;
        (Rigid { contacts, pivots, rows, masses, h: *h as f32, levels: false }, states, iterates)
    }

    /// Looks for the blows that the round may hold.
    ///
    /// A mass M that meets a cornered mass m at speed v needs ½ m ω² d² = ½ (M − m) v² for soft contacts to yield by no more
    /// than d, since one sweep stops only as much of M as matches m.
    pub(super) fn coming_blow(&self, model: &Model, collision: &Collision) -> Blow {
        let (movers, timestep, gravity) = (&model.movers, model.settings.timestep, model.settings.gravity);
        let (falling, creeping) = (gravity.length() * timestep, CREEPING * self.survey.thinnest / timestep);
        let (mut squared, mut hardest, mut borne, mut blow) = (0f64, 0.0, 0f64, Blow::default());
        if self.survey.lone_speed > falling.larger(creeping) {
            (blow.speed, blow.work) = (self.survey.lone_speed, LONE_WORK.0.smaller(LONE_WORK.1 * self.survey.size));
        }
        let pairs = if self.survey.has_unlike_masses() { &self.near[..] } else { &[] };
        for near in pairs.iter().filter(|near| near.points > 0) {
            let ([a, b], contact) = (collision.movers(near), &collision.contacts[near.contact]);
            let (masses, normal) = ([a, b].map(|mover| self.scaled_mass(model, mover)), contact.normal.as_dvec3());
            let ratio = masses[0].larger(masses[1]) / masses[0].smaller(masses[1]);
            let thickness = (f64::from(contact.touching) / SOFT_TOUCH).larger(self.survey.thinnest);
            // Only the heavy side's own approach counts: a light thing that runs into it just bounces off.
            let [of_a, of_b] = [a, b].map(|mover| movers.velocity[mover as usize].dot(normal));
            let advance = if masses[0] >= masses[1] { -of_a } else { of_b }.larger(0.0);
            let approach = advance.smaller(of_b - of_a).larger(0.0);
            squared = squared.larger((ratio - 1.0) * (approach / (BLOW_SAG * thickness)).powi(2));

            // A light thing that is pushed along may be cornered at any moment.
            let speed = if contact.separation < contact.touching { advance } else { approach };
            let resting = (gravity.dot(normal).abs() * timestep).larger(SLIGHT * falling).larger(creeping);
            if ratio <= ALIKE {
                continue;
            }
            let force: f64 = collision.contacts.points(contact).iter().map(|point| f64::from(point.force)).sum();
            borne = borne.larger(force * contact.force_unit() * timestep / masses[0].smaller(masses[1]));
            if speed > resting && ratio * speed * speed > hardest {
                hardest = ratio * speed * speed;
                (blow.speed, blow.work) = (speed, blow.work.larger((WORK.0 * ratio.sqrt()).smaller(WORK.1)));
            }
        }
        let ploughs = borne > PLOUGHING * blow.speed;
        let gives_way = 2 * self.joints.len() > self.members.len() && blow.work < JOINTED_WORK;
        Blow {
            frequency: squared.sqrt() / TAU,
            speed: blow.speed,
            work: if ploughs || gives_way { 0.0 } else { blow.work },
        }
    }

    /// Whether its members need contacts with neighbours that they are not heading for. A blow sends them there within
    /// a step, and the guard alone would let a crushing load wedge them against something fixed, or a frictionless stack be
    /// pushed apart.
    pub(super) fn is_jostled(&self, model: &Model) -> bool {
        (self.may_crush() && self.blow.speed > 0.0 && self.account.anchored) || self.is_about_to_land(model)
    }

    /// Resolves a blow that is about to land, at its own time.
    ///
    /// If it lands after t and takes a velocity from v to v', the substep's move is v t + v' (h − t). So the drift at v'
    /// has (v − v') t added to it.
    pub(super) fn absorb_blow(&mut self) {
        let has_ram = self.has_ram();
        let most = if has_ram {
            MOST_BLOWS.2
        } else if self.may_crush() {
            MOST_BLOWS.1
        } else {
            MOST_BLOWS.0
        };
        let Some(sweeps) = self.sweeps_left(self.blow.work).filter(|_| self.spent.blows < most) else { return };
        let speed = self.blow.speed as f32;
        // A blow only slows a ram if a gap behind is about to close. The rest of it then lands between like masses.
        let (slight, goes_on) = (SLIGHT as f32 * speed, has_ram && self.spent.blows > 0);
        let slowest = [if goes_on { slight } else { PASSED_ON * speed }, slight];
        let wait = self.contacts.next_blow(&self.states, slowest, ALIKE as f32);
        // The sweep after the drift looks one more substep ahead, and would begin the blow softly.
        if wait > LOOK_AHEAD * self.h as f32 {
            return;
        }
        self.drift(wait);
        self.contacts.follow(&self.states);
        // While a ram has work left, any blow may be the hard one. One that rounding keeps from its goal must leave some.
        let all = sweeps + self.spent.sweeps - self.spent.waived;
        let sweeps = if has_ram { all.min(LOAD_SWEEPS.max(all / 2)) } else { sweeps };
        let goal = Goal { speed: BLOW_LEFT * speed, sweeps };
        let (mut rigid, states, iterates) = self.as_rigid();
        let taken = rigid.absorb(states, iterates, goal);
        let waived = if has_ram && self.iterates.has_converged { taken - taken / CHARGED } else { 0 };
        let spent = &mut self.spent;
        (spent.sweeps, spent.waived) = (spent.sweeps + taken, spent.waived + waived);
        (spent.blows, spent.ran_out) = (spent.blows + 1, taken == sweeps);
        self.drift(-wait);
        self.contacts.follow(&self.states);
        if self.is_crushed && self.energy_in_joules() < STOPPED * self.energy {
            self.took_weight |= self.weigh();
        }
        self.mark();
    }

    /// If the drift has carried a joint too far past a limit, takes it again with the impulses that stop that.
    ///
    /// A sweep solves the limits before the contacts, so a limb that is struck moves for a substep as if it had none.
    pub(super) fn hold_limits(&mut self, model: &Model, substep: u32) {
        let (h, start) = (self.h as f32, self.time + f64::from(substep) * self.h);
        if !self.rows.is_overrun(&self.states, h) {
            return;
        }
        self.drift(-h);
        self.follow_rows(model, start);
        let goal = Goal { speed: LIMIT_LEFT * OVERRUN * self.survey.thinnest as f32 / h, sweeps: LIMIT_SWEEPS };
        let (mut rigid, states, iterates) = self.as_rigid();
        let n = rigid.absorb(states, iterates, goal);
        self.spent.sweeps += n;
        self.drift(h);
        self.follow_rows(model, start + self.h);
    }

    /// If the island is slippery, has no joints, has yet to carry any load, and has mostly been put there at rest, finds the forces
    /// that hold it still. So it does for one that has given way under a heavy member at rest. Says whether it did.
    pub(super) fn take_weight(&mut self) -> bool {
        let firsts = &self.account.firsts;
        let at_rest = || firsts[1..].iter().filter(|[velocity, _]| unpack(*velocity) == Vec3::ZERO).count();
        if !self.joints.is_empty() || !self.contacts.is_unloaded_and_slippery() || 2 * at_rest() <= self.members.len() {
            return self.is_crushed && self.blow.speed == 0.0 && self.weigh();
        }
        self.weigh()
    }

    /// Has the contacts carry the forces that would hold the island still, if it can afford to find them.
    fn weigh(&mut self) -> bool {
        let hardest = self.kicks.iter().map(|[velocity, _]| unpack(*velocity).length()).fold(0.0, Extremes::larger);
        let is_driven = self.states.len() > self.kicks.len();
        let Some(sweeps) = self.sweeps_left(WEIGHT_WORK).filter(|_| hardest > 0.0 && !is_driven) else { return false };
        self.mark();
        let set = |(at, &[velocity, spin]): (&mut BodyState, &[Lanes; 2])| (at.velocity, at.spin) = (velocity, spin);
        self.states.iter_mut().zip(&self.kicks).for_each(set);
        let (goal, share) = if self.is_crushed {
            (Goal { speed: LOAD_LEFT * hardest, sweeps: sweeps.min(LOAD_SWEEPS) }, 1.0 - LOAD_YIELDING)
        } else {
            (Goal { speed: WEIGHT_LEFT * hardest, sweeps }, 1.0)
        };
        let (mut rigid, states, iterates) = self.as_rigid();
        rigid.preload(states, iterates, goal, share);
        self.states.iter_mut().zip(&self.account.marked).for_each(set);
        self.warm_start.forget();
        true
    }
}

//! Chooses an island's substeps, and with them its stiffness.
//!
//! A soft constraint is a spring of stiffness m ω², where m is its effective mass and ω goes with the rate of substeps.
//! Under a load F it yields by F / m ω². So the rate follows from the loads and from how far the island's own sizes let
//! it yield, and a scene of millimetres behaves as one of metres does.

use std::f64::consts::TAU;

use glam::DVec3;

use super::bodies::unpack;
use super::{CONTACT_FREQUENCY, Crowd, JOINT_FREQUENCY};
use crate::collision::Collision;
use crate::extremes::Extremes;
use crate::laws::{self, Features, Instant};
use crate::model::{Drag, End, Kinematics, Model};
use crate::topology::Topology;

/// A step has at least this many substeps, and so has a round of one.
pub const FEWEST_SUBSTEPS: f64 = 4.0;

/// Contacts should yield by no more than a share of their thickness, and joints of their size. That share is this much
/// for each member, since each is smaller in the picture of a larger island, and within these bounds.
const SAG_A_MEMBER: f64 = 1.4e-5;
pub const SAG: (f64, f64) = (0.002, 0.025);

/// That is the mean, in which thousands of other contacts would hide the few under a crushing load. So if one member has
/// this many times the mean mass, no contact at all should yield by more than this share.
const CRUSHING: (f64, f64) = (20.0, 0.015);

/// Such a member is a **ram** if it has this share of the island's mass. In a heap of all weights, none has.
const RAM: f64 = 0.3;

/// No contact of a member with one that it outweighs by the [`CRUSHING`] ratio should yield by more than this share.
const UNDER_LOAD: f64 = 0.003;

/// That may take this many substeps in a step, whatever else is allowed: what a ball of a centimetre needs under a
/// thousand times its weight.
const CRUSHING_SUBSTEPS: f64 = 1024.0;

/// A stack is kept this many times as stiff as one that would just buckle.
const BUCKLING_MARGIN: f64 = 4.0;

/// It needs that once its top has leant by this share of the width of its base.
const LEAN: f64 = 0.004;

/// A round should turn nothing by more than this many radians, nor move it by more than as many of its radii. Lever
/// arms, normals and inertia tensors are those of its start.
const ROUND_TURN: f64 = 0.3;

/// The most ω h of a spring. The kicks are explicit, and stable up to 2; this keeps the period within 1%.
const SPRING_PHASE: f64 = 0.5;

/// The most c h of a decay e^(−c t), which is likewise stable up to 2.
const DECAY: f64 = 0.5;

/// Bounds on the substeps of a step times the island's size: for what makes it finer, which is about a quarter of a
/// frame; for what keeps it standing; and for what the scene asks or keeps it finite, so that no step takes minutes.
const MOST_TO_REFINE: f64 = 2e4;
const MOST_TO_STAND: f64 = 2e5;
const MOST_AT_ALL: f64 = 4e6;

/// For the last of those, an island counts as at least this large, which allows the most substeps that a scene can ask for.
const SMALLEST_SIZE: f64 = 400.0;

/// A round is solved again if it turns out to need this many times the substeps that it had.
const TOO_COARSE: f64 = 1.6;

/// The pace is lowered only once it is this many times what is needed, so that a steady load has a steady sag.
const TOO_FINE: f64 = 1.5;

/// A count of substeps in a step, from the series 4, 5, 6, 7, 8, 10, 12, 14, 16, 20 and so on. Each member remembers its
/// island's.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Pace(pub u8);

impl Pace {
    const FASTEST: u8 = 80;

    fn substeps(self) -> f64 {
        let level = self.0.min(Self::FASTEST);
        f64::from((4 + u32::from(level % 4)) << (level / 4))
    }

    fn at_least(substeps: f64) -> Self {
        Self((0..Self::FASTEST).find(|&level| Self(level).substeps() >= substeps).unwrap_or(Self::FASTEST))
    }
}

/// The acceleration of one end of a spring for each newton there, at most: 1/m + r² / I.
fn mobility(model: &Model, end: &End) -> f64 {
    let Some(mover) = model.movers.moves(end.mover).then_some(end.mover as usize) else { return 0.0 };
    let turning = model.movers.rigid[mover].as_ref().map(|rigid| rigid.inertia.largest_inverse);
    turning.unwrap_or(0.0) * end.anchor.length_squared() + model.movers.inverse_mass(mover)
}

impl Crowd {
    /// Chooses the length and the substeps of the next round, given the time that is `left` of the pass.
    pub(super) fn plan(&mut self, model: &Model, topology: &Topology, collision: &Collision, left: f64) {
        let (timestep, size) = (model.settings.timestep, self.survey.size);
        self.blow = self.coming_blow(model, collision);
        let for_blows = (self.blow.frequency / CONTACT_FREQUENCY * timestep).ceil();
        // A tiny island moves many times its pieces' size in a step, and each round needs its substeps.
        let rounds = if self.survey.is_tiny { self.survey.agitation * timestep / self.round_turn() } else { 0.0 };
        let finer = for_blows.larger(FEWEST_SUBSTEPS * rounds.ceil());
        let stable = (self.stable_rate(model, topology).larger(self.driven_rate(model)) * timestep)
            .ceil()
            .larger(model.settings.substeps.into());
        let in_a_step = (self.pace.substeps())
            .larger(finer.smaller((MOST_TO_REFINE / size).floor()))
            .larger(stable.smaller((MOST_AT_ALL / size.larger(SMALLEST_SIZE)).ceil()));
        self.rate = in_a_step / timestep;
        // Joints do store a little energy, and to take it would damp them.
        let carried = if self.may_crush() { FEWEST_SUBSTEPS } else { self.pace.substeps() };
        self.may_recoil = self.survey.has_unlike_masses() && (self.joints.is_empty() || for_blows > carried);

        let whole = |count: f64| (count * (1.0 - 1e-9)).ceil();
        let for_motion =
            if self.driving.is_empty() { whole(left * self.survey.agitation / self.round_turn()) } else { 1.0 };
        let affordable = (left * self.rate / FEWEST_SUBSTEPS * (1.0 + 1e-9)).floor();
        let rounds = for_motion.smaller(affordable).larger(whole(left / timestep)).larger(1.0);
        self.length = left / rounds;
        self.substeps = whole(self.length * self.rate).larger(1.0) as u32;
        // A sweep corrects a whole error of velocity however short its substep is. So a very short round is solved as
        // half a usual substep, and takes its share of the result.
        self.h = (self.length / f64::from(self.substeps)).larger(0.5 / self.rate);
    }

    /// See [`CRUSHING`].
    pub(super) fn may_crush(&self) -> bool {
        self.survey.heaviest * self.members.len() as f64 > CRUSHING.0 * self.survey.mass
    }

    /// Whether one member outweighs the mean of the others by as much, which it can in the smallest island, and has a
    /// [`RAM`]'s share of the mass.
    pub(super) fn has_ram(&self) -> bool {
        let (heaviest, others) = (self.survey.heaviest, self.members.len() as f64 - 1.0);
        heaviest * others > CRUSHING.0 * (self.survey.mass - heaviest) && heaviest > RAM * self.survey.mass
    }

    /// Whether it has a member that may crush or ram the others.
    pub(super) fn is_lopsided(&self) -> bool {
        self.may_crush() || self.has_ram()
    }

    /// The share of a length by which a constraint may yield.
    fn sag(&self) -> f64 {
        (SAG_A_MEMBER * self.survey.size).clamp(SAG.0, SAG.1)
    }

    /// [`ROUND_TURN`], eased for a large island as the sag is.
    fn round_turn(&self) -> f64 {
        ROUND_TURN * (self.sag() / SAG.0).sqrt().sqrt()
    }

    /// Sets the pace from what the round just solved shows. Says whether that round was too coarse to keep.
    pub(super) fn review(&mut self, model: &Model) -> bool {
        let (timestep, size) = (model.settings.timestep, self.survey.size);
        if self.is_square {
            self.is_overloaded = false;
            return false;
        }
        let (up, thinnest) = (-model.settings.gravity.normalize_or_zero().as_vec3(), self.survey.thinnest as f32);
        let strain = self.contacts.strain(self.h as f32, self.substeps, thinnest, CRUSHING.0 as f32, up);
        let for_contacts = |sag: f64| (strain.yielding / sag).sqrt() / (TAU * CONTACT_FREQUENCY) * timestep;
        let for_both = |sag: f64| {
            for_contacts(sag).larger((self.joint_yielding / sag).sqrt() / (TAU * JOINT_FREQUENCY) * timestep)
        };
        let spin = self.fastest_held_spin();
        let for_spin = FEWEST_SUBSTEPS * spin * timestep / self.round_turn();
        let for_one = |yielding: f64, sag: f64| {
            if self.may_crush() { (yielding / sag).sqrt() / (TAU * CONTACT_FREQUENCY) * timestep } else { 0.0 }
        };
        let for_load = for_one(strain.crushed, UNDER_LOAD).smaller(CRUSHING_SUBSTEPS).smaller(MOST_AT_ALL / size);
        let needed = (for_both(self.sag()).larger(for_spin).smaller(MOST_TO_REFINE / size))
            .larger(for_both(SAG.1).larger(for_one(strain.worst, CRUSHING.1)).smaller(MOST_TO_STAND / size))
            .larger(for_load);
        self.is_crushed |= for_load > TOO_COARSE * self.rate * timestep;

        self.is_overloaded = for_contacts(SAG.1) > for_load.larger(MOST_TO_STAND / size);

        // A stack of height H on a base of width w is a column, which buckles under its own weight (Greenhill) once its
        // lowest pieces yield by about 4 (w / H)² of their thickness.
        let slenderness = if strain.is_stack { self.survey.slenderness } else { 0.0 };
        let upright = for_contacts(4.0 / (BUCKLING_MARGIN * slenderness * slenderness)).smaller(MOST_TO_STAND / size);
        // With no friction, the least lean starts a slide that nothing stops.
        let needed = if self.took_weight || strain.lean * slenderness > LEAN { needed.larger(upright) } else { needed };

        let (had, useful) = (self.pace.substeps(), needed.larger(upright));
        if needed > had {
            self.pace = Pace::at_least(needed);
        } else if had > TOO_FINE * useful {
            self.pace = Pace(self.pace.0.saturating_sub(1));
        }
        self.survey.agitation = self.survey.agitation.larger(spin);
        // Contacts that have just been given their loads did not yield, however few the substeps were. A crushing
        // load does, a little, and would be thrown up as they stiffened.
        needed > TOO_COARSE * self.rate * timestep && (self.is_crushed || !self.took_weight)
    }

    /// After a round has run away: drops the old forces, which may be those of a blow, and doubles the substeps twice.
    pub(super) fn start_afresh(&mut self) {
        let finer = (4.0 * self.pace.substeps()).smaller(MOST_TO_STAND / self.survey.size);
        (self.is_cold, self.pace) = (true, self.pace.max(Pace::at_least(finer)));
        self.survey.agitation *= 4.0;
    }

    /// In rad/s, at the end of the round, among members that joints or a surface's curve may steer.
    fn fastest_held_spin(&self) -> f64 {
        let members = if self.joints.is_empty() { 0 } else { self.members.len() };
        let held = (1..=members).chain(self.curved.turning_members());
        let spins = held.map(|index| self.masses[index].root() * unpack(self.states[index].spin));
        f64::from(spins.map(|spin| spin.length_squared()).fold(0.0, Extremes::larger)).sqrt()
    }

    /// The substeps a second that the springs and the drag need.
    ///
    /// No vibration has an ω² above the largest Σ k (1/m_a + 1/m_b) over one mover's springs (Gershgorin), and the same
    /// sum over the dampers bounds the fastest decay. A large group's springs are not integrated here.
    fn stable_rate(&self, model: &Model, topology: &Topology) -> f64 {
        let mut rate = 0f64;
        for mover in self.members.iter().map(|&mover| mover as usize) {
            if !topology.has(mover, laws::SPRING | laws::DRAG | laws::TORSION | laws::LIVE)
                || topology.has(mover, Features::LARGE_GROUP)
            {
                continue;
            }
            rate = rate.larger(self.live_rate(model, topology, mover));
            let (Drag { linear, quadratic }, mass) = (model.movers.drag[mover], model.movers.mass[mover]);
            // c |v|, now or at the speed where drag carries the steady force W, which is √(c W).
            let steady = (model.settings.gravity * mass + laws::own_force::force(&model.movers, mover)).length();
            let resisting = (quadratic * model.movers.velocity[mover].distance(model.settings.wind))
                .larger((quadratic * steady).sqrt());
            let (mut squared, mut decay) = (0.0, (linear + 2.0 * resisting) / mass);
            for spring in topology.attachments.springs(mover).map(|index| &model.springs[index]) {
                let both: f64 = spring.ends.iter().map(|end| mobility(model, end)).sum();
                (squared, decay) = (squared + spring.stiffness * both, decay + spring.damping * both);
            }
            let hinges = topology.attachments.joints(mover).map(|index| &model.joints[index]);
            for [own_squared, own_decay] in hinges.filter_map(|hinge| laws::torsion::rates(model, hinge)) {
                (squared, decay) = (squared + own_squared, decay + own_decay);
            }
            rate = rate.larger(squared.sqrt() / SPRING_PHASE).larger(decay / DECAY);
        }
        rate
    }

    /// The same for the live forces on one member, from how they answer a nudge of its position and of its velocity.
    fn live_rate(&self, model: &Model, topology: &Topology, mover: usize) -> f64 {
        /// As a share of the island's extent. Its direction is one that no scene is likely to favour.
        const NUDGE: DVec3 = DVec3::new(0.48e-6, 0.6e-6, 0.64e-6);
        let features = topology.features[mover]
            & (laws::LIVE_GRAVITY | laws::LIVE_OWN_FORCE | laws::LIVE_APPLIED | laws::LIVE_DRAG);
        if features.is_empty() {
            return 0.0;
        }
        let acceleration = |shift: DVec3, gain: DVec3| {
            let state = &|other: u32| {
                let (at, share) = (model.movers.kinematics(other), f64::from(other as usize == mover));
                Kinematics { position: at.position + shift * share, velocity: at.velocity + gain * share, ..at }
            };
            let now = Instant { system: topology.system(model), time: self.time, state };
            laws::trial_acceleration(features, &now, mover)
        };
        let (shift, present) = (NUDGE * self.survey.extent, acceleration(DVec3::ZERO, DVec3::ZERO));
        let gain = shift / model.settings.timestep;
        let squared = acceleration(shift, DVec3::ZERO).distance(present) / shift.length();
        let decay = acceleration(DVec3::ZERO, gain).distance(present) / gain.length();
        Some((squared.sqrt() / SPRING_PHASE).larger(decay / DECAY)).filter(|rate| rate.is_finite()).unwrap_or(0.0)
    }
}

//! Measures an island, so that everything about its solve follows from its own sizes, masses and speeds.

use glam::DVec3;

use super::Crowd;
use crate::collision::{Collision, NearPair};
use crate::extremes::Extremes;
use crate::laws::{self, Features, Instant};
use crate::model::Model;
use crate::solver::groups::LargeGroups;
use crate::solver::outcome::JointForces;
use crate::topology::Topology;

/// This many near pairs cost as much as one member.
const PAIRS_A_MEMBER: usize = 4;

/// A joint that is more than a pivot is measured anew in each substep, and costs as much as this many members.
const MEMBERS_A_JOINT: usize = 4;

/// A point counts as this share of its island across.
const POINT_THICKNESS: f64 = 0.01;

/// A piece is taken to stand on a base no wider than this many times its thickness, since a plank may be on its edge.
const WIDEST_BASE: f64 = 6.0;

/// An island is tiny if gravity moves it by more than this share of its thinnest member in a step. Most of its near
/// pairs then are far apart for their size.
const TINY: f64 = 0.5;

/// Gravity counts as an agitation of this many times √(g / thickness), so a round's fall is an eighth of that thickness.
const FALLING: f64 = 0.6;

/// Masses within this ratio are alike: one sweep passes a blow from either to the other.
pub const ALIKE: f64 = 2.0;

/// No mass counts as more than this many times the island's unit, or less than one over it, so that products of two
/// stay within single precision. Beside either, the other extreme is as good as infinite or nothing.
pub const MASS_RANGE: f64 = 1e15;

/// A member moves alone if it has this share of the energy.
const LONE: f64 = 0.9;

/// The laws that give a weight which is not the same everywhere.
const VARYING: Features = laws::LIVE_GRAVITY.union(laws::GRAVITATION).union(laws::LIVE_GRAVITATION);

#[derive(Clone, Copy, Default)]
pub struct Survey {
    /// What a substep costs, in members.
    pub size: f64,
    /// The least and the greatest mass, and the sum, in kilograms.
    pub lightest: f64,
    pub heaviest: f64,
    pub mass: f64,
    /// The diagonal of the box around it, in metres.
    pub extent: f64,
    /// The least thickness of a member, in metres.
    pub thinnest: f64,
    /// Their mean thickness by mass, in metres.
    pub thickness: f64,
    /// Its height along gravity, over the width of a piece's base.
    pub slenderness: f64,
    /// The fastest that a member turns, in rad/s, or moves, in its own radii a second.
    pub agitation: f64,
    /// The speed of the member that has most of the energy of all their centres, or zero if none has.
    pub lone_speed: f64,
    /// The largest radius of a member, in metres.
    pub largest: f64,
    /// The weight of a kilogram where it is, in newtons, whether gravity or a planet gives that.
    pub gravity: f64,
    /// See [`TINY`].
    pub is_tiny: bool,
}

impl Survey {
    pub fn has_unlike_masses(&self) -> bool {
        self.heaviest > ALIKE * self.lightest
    }

    /// The nearest to a mass that is within [`MASS_RANGE`], in kilograms.
    pub fn within_range(&self, mass: f64) -> f64 {
        let unit = self.mass_unit();
        mass.larger(unit / MASS_RANGE).smaller(unit * MASS_RANGE)
    }

    /// The unit of mass for single precision, in kilograms: a power of two midway between the extremes.
    pub fn mass_unit(&self) -> f64 {
        const EXPONENT: u64 = 0x7ff << 52;
        f64::from_bits((self.lightest * self.heaviest).sqrt().to_bits() & EXPONENT)
    }
}

/// Whether a pair has contact points that are within `distance` or carry a load.
pub fn is_within(collision: &Collision, near: &NearPair, distance: f64) -> bool {
    near.points > 0
        && (distance == f64::INFINITY || {
            let contact = &collision.contacts[near.contact];
            f64::from(contact.separation) < distance
                || collision.contacts.points(contact).iter().any(|point| point.force > 0.0)
        })
}

impl Crowd {
    /// The widest gap that the round may close, as far as that is less than the near pairs allow for.
    pub(super) fn reach(&self) -> f64 {
        let Survey { is_tiny, agitation, largest, .. } = self.survey;
        if is_tiny && agitation > 0.0 { 2.0 * agitation * largest * self.length } else { f64::INFINITY }
    }

    /// The weight of a kilogram at its member of the `lightest` mass, which is no planet.
    fn field_strength(&self, model: &Model, topology: &Topology, groups: &LargeGroups, lightest: f64) -> f64 {
        let find = || self.members.iter().map(|&mover| mover as usize).find(|&at| model.movers.mass[at] == lightest);
        let Some(mover) = topology.all.intersects(VARYING).then(find).flatten() else {
            return model.settings.gravity.length();
        };
        // A large group has summed its gravitation already.
        if let Some((guide, _)) = groups.guide(mover).filter(|_| model.settings.gravitation.is_some()) {
            return guide.length();
        }
        let now = Instant { system: topology.system(model), time: self.time, state: &|at| model.movers.kinematics(at) };
        let field = laws::trial_acceleration(topology.features[mover] & (VARYING | laws::GRAVITY), &now, mover);
        if field.is_finite() { field.length() } else { 0.0 }
    }

    /// Measures the island as it is now, in a pass of `dt` seconds.
    pub(super) fn survey(
        &mut self,
        model: &Model,
        topology: &Topology,
        collision: &Collision,
        groups: &LargeGroups,
        forces: &[JointForces],
        dt: f64,
    ) {
        let (movers, up) = (&model.movers, -model.settings.gravity.normalize_or_zero());
        let mut survey = Survey { lightest: f64::INFINITY, thinnest: f64::INFINITY, ..Survey::default() };
        let (mut low, mut high, mut bottom, mut top) = (DVec3::INFINITY, DVec3::NEG_INFINITY, f64::MAX, f64::MIN);
        let (mut widths, mut fastest, mut has_point) = (0.0, 0f64, false);
        let (mut energy, mut most_energy, mut its_velocity) = (0.0, 0.0, DVec3::ZERO);
        for &mover in &self.members {
            let at = mover as usize;
            let (position, velocity, mass, radius) =
                (movers.position[at], movers.velocity[at], movers.mass[at], movers.radius[at]);
            (survey.lightest, survey.heaviest) = (survey.lightest.smaller(mass), survey.heaviest.larger(mass));
            survey.mass += mass;
            let own_energy = 0.5 * mass * velocity.length_squared();
            energy += own_energy;
            if own_energy > most_energy {
                (most_energy, its_velocity) = (own_energy, velocity);
            }
            (low, high) = (low.min(position - radius), high.max(position + radius));
            (bottom, top) = (bottom.smaller(position.dot(up)), top.larger(position.dot(up)));
            let parts = collision.parts(mover).map(|part| collision.sweeps[part as usize].thickness);
            let thickness = parts.fold(0.0, Extremes::larger);
            survey.thickness += mass * thickness;
            widths += radius.smaller(WIDEST_BASE * thickness);
            survey.largest = survey.largest.larger(radius);
            has_point |= thickness == 0.0;
            fastest = fastest.larger(movers.squared_spin(at));
            if thickness > 0.0 {
                survey.thinnest = survey.thinnest.smaller(thickness);
                fastest = fastest.larger(velocity.length_squared() / (radius * radius));
            }
        }
        let is_pivot = |&joint: &usize| forces[joint].along.len() == 3 && model.joints[joint].rules.has_pivot;
        let joints = self.joints.iter().map(|joint| if is_pivot(joint) { 1 } else { MEMBERS_A_JOINT });
        survey.lone_speed = if most_energy > LONE * energy { its_velocity.length() } else { 0.0 };
        survey.thickness /= survey.mass;
        survey.extent = low.distance(high);
        if has_point {
            survey.thinnest = survey.thinnest.smaller(POINT_THICKNESS * survey.extent);
        }
        survey.slenderness = if widths > 0.0 { (top - bottom) * self.members.len() as f64 / widths } else { 0.0 };
        let gravity = self.field_strength(model, topology, groups, survey.lightest);
        survey.gravity = gravity;
        survey.is_tiny = !has_point && gravity * model.settings.timestep.larger(dt).powi(2) > TINY * survey.thinnest;
        let mut pairs = self.near.len();
        if survey.is_tiny {
            fastest = fastest.larger(FALLING * FALLING * gravity / survey.thinnest);
            pairs = self.near.iter().filter(|near| is_within(collision, near, survey.thinnest)).count();
        }
        survey.size = self.members.len().max(joints.sum()).max(pairs / PAIRS_A_MEMBER) as f64;
        // A driven mover is placed once in a step, so what it touches must take the step in one round.
        survey.agitation = if self.driving.is_empty() { fastest.sqrt() } else { 0.0 };
        self.survey = survey;
    }
}

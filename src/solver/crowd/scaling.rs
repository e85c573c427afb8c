//! Mass scaling: a light member that is squeezed by a huge load is solved as if it had more inertia, and the same weight.
//!
//! A soft contact's stiffness goes with its sides' masses, so such a member would need ever more substeps to keep its
//! shape. But its own inertia is nothing beside the forces on it, and where things come to rest does not depend on
//! inertia at all.

use glam::DVec3;

use super::Crowd;
use crate::collision::Collision;
use crate::extremes::Extremes;
use crate::model::Model;
use crate::solver::schedule::sleep::Status;

/// A member is given the mass whose weight is one part in this many of the load that passes through it, and never more
/// than one part in this many of the heaviest mass. The load's motion is then off by no more than that for each member.
const MOST_LOAD: f64 = 1000.0;

/// Where gravity is weak, a member still bears what would accelerate it by this many thicknesses a step in each step.
/// Contacts carry that in about 40 substeps.
const LEAST_LOAD: f64 = 2.0;

/// A contact that has yielded by this many touching distances, 1% of its thickness, may be carrying only a sliver of
/// its load. What is squeezed there is **crushed**, and is given the most mass at once.
const GIVING_WAY: f32 = 0.5;

/// It keeps that for this many steps after its load is gone, since the load hops as the contacts stiffen.
const CRUSHED_STEPS: u8 = 12;

/// But only while it is held: slower than gravity makes it in a step, or than this share of the thinnest member a step.
const HELD: f64 = 0.02;

/// A round is solved again only to raise a mass by more than this factor.
const WORTH_SCALING: f64 = 30.0;

/// The normal forces on one member, in newtons.
#[derive(Clone, Copy, Default)]
pub struct Squeeze {
    /// The sum of their sizes, and their vector sum.
    sizes: f64,
    net: DVec3,
    gives_way: bool,
    is_crushed: bool,
}

impl Crowd {
    /// The most mass that a member is given, in kilograms.
    fn most_scaled(&self) -> f64 {
        self.survey.within_range(self.survey.heaviest) / MOST_LOAD
    }

    /// The newtons that each kilogram of a member bears without being given more.
    fn load_a_kilogram(&self, model: &Model) -> f64 {
        let timestep = model.settings.timestep;
        (MOST_LOAD * self.survey.gravity).larger(LEAST_LOAD * self.survey.thinnest / (timestep * timestep))
    }

    /// Sets the mass with which each member is solved, from the forces that its contacts last carried.
    ///
    /// Of the forces f on it, |Σ f| accelerates it and the rest cancel in pairs. So ½ (Σ |f| − |Σ f|) passes through.
    /// The mass goes by all of ½ Σ |f|, since the forces are the round's first guess even where one side has let go.
    pub(super) fn scale_masses(&mut self, model: &Model, collision: &Collision, status: &[Status]) {
        let (most, timestep, gravity) = (self.most_scaled(), model.settings.timestep, self.survey.gravity);
        let load_a_kilogram = self.load_a_kilogram(model);
        self.scaled_masses.clear();
        self.squeezes.clear();
        if most <= self.survey.lightest || load_a_kilogram == 0.0 {
            return;
        }
        self.squeezes.resize(self.members.len() + 1, Squeeze::default());
        for near in self.near.iter().filter(|near| near.points > 0) {
            let contact = &collision.contacts[near.contact];
            let force: f64 = collision.contacts.points(contact).iter().map(|point| f64::from(point.force)).sum();
            let force = force * contact.force_unit();
            for (side, sign) in [(near.a, 1.0), (near.b, -1.0)] {
                let index = collision.owners.get(side as usize).map_or(0, |&mover| self.index(mover));
                if let Some(squeeze) = self.squeezes.get_mut(index as usize) {
                    squeeze.sizes += force;
                    squeeze.net += contact.normal.as_dvec3() * (sign * force);
                    squeeze.gives_way |= contact.separation < -GIVING_WAY * contact.touching;
                }
            }
        }
        let held = (gravity * timestep).larger(HELD * self.survey.thinnest / timestep);
        for (&mover, squeeze) in self.members.iter().zip(&mut self.squeezes[1..]) {
            let (at, own) = (mover as usize, self.survey.within_range(model.movers.mass[mover as usize]));
            let [load, passed] = [0.0, squeeze.net.length()].map(|net| 0.5 * (squeeze.sizes - net) / load_a_kilogram);
            let was_crushed = status[at].crushed_steps() > 0 && model.movers.velocity[at].length() < held;
            squeeze.is_crushed = passed > own && (squeeze.gives_way || was_crushed);
            self.scaled_masses.push(own.larger(if squeeze.is_crushed || was_crushed {
                most
            } else {
                load.smaller(most)
            }));
        }
    }

    /// Notes which members the round found crushed. At the end of a pass, the others count down.
    pub(super) fn store_crushed(&self, status: &mut [Status], ends_pass: bool) {
        for (&mover, squeeze) in self.members.iter().zip(self.squeezes.iter().skip(1)) {
            let left = status[mover as usize].crushed_steps().saturating_sub(ends_pass.into());
            status[mover as usize].set_crushed_steps(if squeeze.is_crushed { CRUSHED_STEPS } else { left });
        }
    }

    /// After a round that took the weight, had a crushing load, or whose blow was too much for its sweeps, gives the most
    /// mass to what that squeezed. Says whether that changed anything, so that the round should be solved again.
    pub(super) fn scale_for_shock(&mut self, model: &Model) -> bool {
        let (most, mut changed) = (self.most_scaled(), false);
        if self.spent.ran_out || self.took_weight || self.may_crush() {
            let borne = self.load_a_kilogram(model) * self.h * f64::from(self.substeps);
            self.contacts.each_squeezed((MOST_LOAD * self.blow.speed).larger(borne) as f32, |index| {
                let mass = self.scaled_masses.get_mut((index as usize).wrapping_sub(1));
                if let Some(mass) = mass.filter(|mass| WORTH_SCALING * **mass < most) {
                    (*mass, changed) = (most, true);
                    self.squeezes[index as usize].is_crushed = true;
                }
            });
        }
        self.is_crushed |= changed && self.may_crush();
        changed
    }

    /// The mass with which a mover is solved, in kilograms.
    pub(super) fn scaled_mass(&self, model: &Model, mover: u32) -> f64 {
        let scaled = self.scaled_masses.get((self.index(mover) as usize).wrapping_sub(1));
        scaled.copied().unwrap_or(model.movers.mass[mover as usize])
    }

    /// The share of its usual acceleration that a smooth force gives a member.
    pub(super) fn response(&self, model: &Model, mover: u32) -> f32 {
        let [own, scaled] = [model.movers.mass[mover as usize], self.scaled_mass(model, mover)];
        (self.survey.within_range(own) / self.survey.within_range(scaled)) as f32
    }
}

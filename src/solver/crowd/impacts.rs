//! What the impacts of a round give back, and what they take from sliding.

use glam::Vec3;

use super::Crowd;
use super::bodies::{Lanes, Softness, pack, unpack};
use super::guard::Around;
use super::substeps::FEWEST_SUBSTEPS;
use crate::extremes::Extremes;
use crate::laws::restitution;
use crate::model::Model;

/// Sweeps that share out the bounces of a round. Each carries a blow at least one contact further.
const BOUNCE_SWEEPS: u32 = 3;

impl Crowd {
    /// An approach slower than this is resting: gravity alone gives it within the round.
    pub(super) fn slowest_bounce(&self) -> f32 {
        (self.survey.gravity * self.length.larger(FEWEST_SUBSTEPS / self.rate)) as f32
    }

    /// Gives back the speed of the impacts, up to a kinetic energy of `allowed`. Says whether anything bounced.
    pub(super) fn bounce(&mut self, model: &Model, allowed: f64) -> bool {
        let slowest = self.slowest_bounce();
        if !self.contacts.any_bounces(slowest) {
            return false;
        }
        self.mark();
        if self.is_square {
            self.rebound(model, slowest);
        } else {
            for _ in 0..BOUNCE_SWEEPS {
                self.contacts.bounce(&mut self.states, slowest);
                self.pivots.solve(&mut self.states, Softness::RIGID, -0.5 * self.h as f32, false);
                self.rows.locks.hold(&mut self.states);
            }
        }
        self.settle(allowed, f64::INFINITY);
        true
    }

    /// Takes the `tangentLoss` of each contact that was struck in this round. Says whether there was any.
    ///
    /// The loss is a share of the sliding before the impact, so it comes on top of what friction took of the rest.
    pub(super) fn lose_sliding(&mut self, Around { model, collision, .. }: Around) -> bool {
        let (slowest, mut any) = (self.slowest_bounce(), false);
        let batches = self.contact_batches.batches.iter().enumerate().take_while(|_| !self.lossy.is_empty());
        for (batch, lane, entry) in batches.flat_map(|(at, all)| (0..all.filled).map(move |k| (at, k, all.entries[k])))
        {
            let Ok(found) = self.lossy.binary_search_by_key(&entry.index.into(), |each| each.0) else { continue };
            let (contact, approach) = (&collision.contacts[entry.index], self.contacts.approach(batch, lane));
            let points = collision.contacts.points(contact);
            if approach <= slowest || points.iter().any(|point| point.force > 0.0) {
                continue;
            }
            let (stated, [a, b]) = (f64::from(contact.restitution), entry.movers.map(|mover| mover as usize));
            let acting = restitution::coefficient(stated, approach.into(), slowest.into());
            let near = self.near[self.lossy[found].1 as usize];
            let (_, surface) = collision.surface(model, near.a, near.b);
            let lost = restitution::sliding_lost(surface.tangent_loss, stated, acting) as f32;
            let sides = [(a, points[0].arm, 1.0), (b, points[0].arm + contact.offset, -1.0)];
            let sliding = |velocities: &dyn Fn(usize) -> [Lanes; 2]| {
                let each = sides.map(|(index, arm, sign)| {
                    let [velocity, spin] = velocities(index).map(unpack);
                    (velocity + (self.masses[index].root() * spin).cross(arm)) * sign
                });
                (each[0] + each[1]).reject_from_normalized(contact.normal)
            };
            let now = |index: usize| [self.states[index].velocity, self.states[index].spin];
            let before = sliding(&|index| self.account.firsts.get(index).copied().unwrap_or_else(|| now(index)));
            let (direction, speed) = sliding(&now).normalize_and_length();
            let lever = |index: usize, arm: Vec3| self.masses[index].root().transpose() * arm.cross(direction);
            let levers = sides.map(|(index, arm, _)| lever(index, arm));
            let mobility = self.masses[a].inverse_mass + self.masses[b].inverse_mass;
            let mobility = mobility + levers[0].length_squared() + levers[1].length_squared();
            let impulse = -speed.smaller(lost * before.length()) / mobility;
            for ((index, _, sign), lever) in sides.into_iter().zip(levers) {
                self.states[index].velocity += pack(direction * (sign * impulse * self.masses[index].inverse_mass));
                self.states[index].spin += pack(lever * (sign * impulse));
            }
            any = true;
        }
        any
    }
}

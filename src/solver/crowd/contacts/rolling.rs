//! Rolling resistance, for the batches that have any: friction's rule, applied to the turning of one side on the other.
//!
//! The couple about the normal is within μr R times the normal impulse, and so is the couple across it.

use glam::Vec3;

use super::super::batching::Batch;
use super::super::bodies::{BodyMass, BodyState, LANES, Lanes, Vector, lane, mobilities, numbers, vectors};
use super::setup::Masses;
use super::{ContactSolver, Levers, MOST_FORCE, Sides, Twisting, inverse};
use crate::collision::Rolling;
use crate::lanes::Lane;
use crate::laws::friction;

/// The couples of four manifolds.
pub(super) struct Couples {
    batch: usize,
    /// μr R.
    arm: Lanes,
    twisting: Twisting,
    /// About the two tangents.
    rows: [Levers; 2],
    impulse: [Lanes; 2],
}

impl ContactSolver {
    /// Gives the batch that was last added its rolling resistance. See [`Self::add`].
    pub fn add_rolling(&mut self, batch: &Batch, rolling: [Rolling; LANES], bodies: &[BodyMass], to_impulse: Lanes) {
        if rolling.iter().all(|each| each.arm == 0.0) {
            return;
        }
        let index = self.manifolds.len() - 1;
        let (normal, tangents) = (self.manifolds[index].normal, self.slidings[index].tangents);
        let roots = [0, 1].map(|side| mobilities(bodies, batch.side(side)).1);
        let masses = Masses { roots, mobility: Lanes::ZERO, offset: Vector::default() };
        let row = |axis: Vector| masses.row(Lanes::ZERO, axis, Vector::default() - axis);
        let (mut rows, last) = (tangents.map(row), vectors(rolling, |each| each.couple) * to_impulse);
        // One mass for both tangents, so that a couple at its limit opposes the rolling itself.
        rows[0].mass = inverse(inverse(rows[0].mass).at_least(inverse(rows[1].mass)));
        self.couples.push(Couples {
            batch: index,
            arm: numbers(rolling, |each| each.arm),
            twisting: Twisting { row: row(normal), impulse: last.dot(normal) },
            rows,
            impulse: tangents.map(|tangent| last.dot(tangent)),
        });
    }

    /// Applies the couples of the substep before, as this one's first guess.
    pub(super) fn warm_start_rolling(&self, states: &mut [BodyState]) {
        for Couples { batch, twisting, rows, impulse, .. } in &self.couples {
            let movers = &self.manifolds[*batch].movers;
            let mut sides = Sides::load(states, movers);
            sides.turn(&twisting.row, twisting.impulse);
            sides.turn(&rows[0], impulse[0]);
            sides.turn(&rows[1], impulse[1]);
            sides.store(states, movers);
        }
    }

    /// A sweep over the couples. Friction comes after it, so that a substep ends with no slip.
    pub(super) fn resist_rolling(&mut self, states: &mut [BodyState]) {
        for Couples { batch, arm, twisting, rows, impulse } in &mut self.couples {
            let manifolds = &self.manifolds[*batch];
            let load = self.points[manifolds.points.clone()].iter().fold(Lanes::ZERO, |sum, point| sum + point.impulse);
            let mut sides = Sides::load(states, &manifolds.movers);
            twisting.solve(&mut sides, *arm, load);
            // As rates, whose squares stay within single precision whatever the masses.
            let mobility = inverse(rows[0].mass);
            let wanted = [0, 1].map(|row| impulse[row] * mobility - sides.about(&rows[row]));
            let size = (wanted[0] * wanted[0] + wanted[1] * wanted[1]).sqrt();
            let scale = rows[0].mass * friction::admitted_share(size, friction::limit(*arm, load) * mobility);
            for row in 0..2 {
                let old = std::mem::replace(&mut impulse[row], wanted[row] * scale);
                sides.turn(&rows[row], impulse[row] - old);
            }
            sides.store(states, &manifolds.movers);
        }
    }

    /// The couples on side A of a batch's contacts, if it has any, in the units of [`Self::report`].
    pub fn report_rolling(&self, batch: usize, to_force: Lanes) -> Option<[Vec3; LANES]> {
        let Couples { twisting, impulse, .. } =
            &self.couples[self.couples.binary_search_by_key(&batch, |each| each.batch).ok()?];
        let (normal, tangents, most) =
            (self.manifolds[batch].normal, self.slidings[batch].tangents, Lanes::splat(MOST_FORCE));
        let stored = |impulse: Lanes| (impulse * to_force).at_most(most).at_least(-most);
        let couple =
            normal * stored(twisting.impulse) + tangents[0] * stored(impulse[0]) + tangents[1] * stored(impulse[1]);
        Some(std::array::from_fn(|index| lane(&couple, index)))
    }
}

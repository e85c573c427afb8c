//! Guards the parts that have no core: rods, rings and shells. Their skeletons are followed instead, as they turn too.
//!
//! Two balls that passed through each other would part again, but two hoops would stay linked. So these pairs are found
//! from where the members are in this round, and not from their boxes at the start of the step.

use glam::DVec3;

use super::{Around, Breach, Crowd, Hold};
use crate::collision::broad_phase::Aabb;
use crate::extremes::Extremes;
use crate::geometry::{Passage, Pose, skeleton};
use crate::solver::crowd::bodies::unpack;

/// Scratch space.
#[derive(Default)]
pub struct Thin {
    /// The members' parts that have no core: each one's member, its collider, and the box that it moves within.
    pub parts: Vec<(usize, u32, Aabb)>,
    /// The members that have been held back since these parts were last checked, and before that.
    pub held: Vec<usize>,
    is_due: Vec<bool>,
}

impl Crowd {
    /// The move of a member's part in this round.
    fn passage<'a>(&self, Around { model, collision, .. }: Around<'a>, index: usize, part: u32) -> Passage<'a> {
        let ((convex, &pose), mover) = (collision.solid(part), self.members[index - 1] as usize);
        let turn = (self.masses[index].root() * unpack(self.states[index].turn)).as_dvec3();
        Passage { convex, pose, pivot: model.movers.position[mover], shift: self.shift(index), turn }
    }

    fn bounds(&self, around: Around, index: usize, part: u32) -> Aabb {
        let passage = self.passage(around, index, part);
        let (low, high) = passage.convex.extent(&passage.pose);
        Aabb { low, high }.padded(passage.convex.skin() + passage.stray()).swept(passage.shift)
    }

    /// Checks each pair that has such a part of a member: all of them at `first`, and then those with a side that has
    /// been held back.
    pub(super) fn guard_thin(&mut self, around: Around, first: bool, hold: Hold) {
        let (collision, mut thin) = (around.collision, std::mem::take(&mut self.guard.thin));
        thin.is_due.clear();
        thin.is_due.resize(self.members.len() + 1, first);
        thin.held.drain(..).for_each(|index| thin.is_due[index] = true);
        let mut widest = 0f64;
        for (index, part, bounds) in &mut thin.parts {
            if thin.is_due[*index] {
                *bounds = self.bounds(around, *index, *part);
            }
            widest = widest.larger(bounds.high.x - bounds.low.x);
        }
        thin.parts.sort_unstable_by(|one, other| one.2.low.x.total_cmp(&other.2.low.x).then(one.1.cmp(&other.1)));
        for b in 1..=self.members.len() {
            for other in collision.parts(self.members[b - 1]) {
                let (bounds, is_thin) = (self.bounds(around, b, other), collision.sweeps[other as usize].lacks_core);
                let from = thin.parts.partition_point(|each| each.2.low.x < bounds.low.x - widest);
                for &(a, part, own) in thin.parts[from..].iter().take_while(|each| each.2.low.x <= bounds.high.x) {
                    let is_new = a != b && !(is_thin && a > b) && (thin.is_due[a] || thin.is_due[b]);
                    if is_new && own.overlaps(&bounds) {
                        self.guard_pair(around, (a, part), other, hold);
                    }
                }
                if is_thin && thin.is_due[b] {
                    collision.neighbours(other, &bounds, &mut self.guard.found);
                    for at in 0..self.guard.found.len() {
                        let side = self.guard.found[at];
                        if self.member_of(around, side) == 0 {
                            self.guard_pair(around, (b, other), side, hold);
                        }
                    }
                }
            }
        }
        thin.held.append(&mut self.guard.thin.held);
        self.guard.thin = thin;
    }

    /// The index of the member that a side belongs to, or 0.
    pub(super) fn member_of(&self, around: Around, side: u32) -> usize {
        around.collision.sweeps.get(side as usize).map_or(0, |sweep| self.index(sweep.mover) as usize)
    }

    /// Checks a member's part against another side, where at least one of them has no core.
    pub(super) fn guard_pair(&mut self, around: Around, (a, part): (usize, u32), other: u32, hold: Hold) {
        let (collision, b) = (around.collision, self.member_of(around, other));
        if around.lets_pass(part, other) || collision.is_spare(other) {
            return;
        }
        let own = self.passage(around, a, part);
        let (found, others) = if let Some(sheet) = collision.sheet(other) {
            // A surface cannot get into a shell, which is a ball to it.
            let found = own.convex.has_curves().then(|| sheet.breach_by(&own, collision.lane(part, other)));
            (found.flatten(), DVec3::ZERO)
        } else {
            let second = if b == 0 { self.outsider(around, other, &own) } else { self.passage(around, b, other) };
            (skeleton::breach([&own, &second], self.care().depth), second.shift)
        };
        if let Some(skeleton::Breach { normal, excess, share }) = found {
            let breach = Breach { normal, excess, share };
            self.hold_back(around, [(a, part), (b, other)], [own.shift, others], breach, (hold, true));
        }
    }

    /// The move in this round of a side that is not a member's, where a member's part meets it.
    fn outsider<'a>(&self, around: Around<'a>, side: u32, own: &Passage) -> Passage<'a> {
        let (convex, pose) = around.collision.solid(side);
        let travel = around.collision.sweeps.get(side as usize).map_or(DVec3::ZERO, |sweep| sweep.travel);
        // A drum's spin carries its wall along, and takes it nowhere.
        let at = if convex.is_hollow() { pose.position } else { own.pose.position };
        let shift = self.driven_shift(around, side, at).unwrap_or(travel * around.passed[1]);
        Passage::straight(convex, Pose { position: pose.position + travel * around.passed[0], ..*pose }, shift)
    }
}

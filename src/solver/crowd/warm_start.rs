//! Begins each substep with the impulses of the last.
//!
//! A substep takes a velocity v to v + k + M⁻¹ Jᵀ λ, where k is its kick and λ holds the impulses that it ends with. So
//! while J stays the same, what those impulses do can be read from each mover, with no sweep over the contacts.

use super::Crowd;
use super::bodies::Lanes;
use crate::storage::clear_for;

/// That reading carries the rounding of the sweeps along, so the impulses are applied afresh every this many substeps.
const RECOUNT: u32 = 8;

#[derive(Default)]
pub struct WarmStart {
    /// For each mover, v + k during a substep, and M⁻¹ Jᵀ λ after it.
    sums: Vec<[Lanes; 2]>,
    /// Whether they stand for the present impulses.
    is_current: bool,
}

impl WarmStart {
    /// Must follow any other change to the impulses.
    pub fn forget(&mut self) {
        self.is_current = false;
    }
}

impl Crowd {
    /// Whether J stays the same, and the rounding does no harm. Under a crushing load it would be large beside a light
    /// member's weight, and with no friction it would keep a heap from coming to rest.
    fn may_read_impulses(&self) -> bool {
        let is_steady = self.joints.is_empty() && self.curved.is_empty() && self.rows.locks.are_all_free();
        is_steady && !self.is_lopsided() && self.contacts.all_rub()
    }

    /// Gives the members their kicks, and the last impulses.
    pub(super) fn begin_substep(&mut self) {
        let WarmStart { sums, is_current } = &mut self.warm_start;
        if std::mem::take(is_current) {
            for ((at, kicks), sums) in self.states.iter_mut().zip(&self.kicks).zip(sums) {
                let free = [at.velocity + kicks[0], at.spin + kicks[1]];
                (at.velocity, at.spin, *sums) = (free[0] + sums[0], free[1] + sums[1], free);
            }
            return;
        }
        self.kick();
        self.warm_start.sums.clear();
        if self.may_read_impulses() {
            clear_for(&mut self.warm_start.sums, self.kicks.len());
            self.warm_start.sums.extend(self.states[..self.kicks.len()].iter().map(|at| [at.velocity, at.spin]));
        }
        self.rows.warm_start(&mut self.states, &self.masses);
        self.pivots.warm_start(&mut self.states);
        self.contacts.warm_start(&mut self.states);
    }

    /// Notes what the impulses did in a substep, if the next can use that.
    pub(super) fn end_substep(&mut self, substep: u32) {
        let (WarmStart { sums, is_current }, next) = (&mut self.warm_start, substep + 1);
        *is_current = !sums.is_empty() && next < self.substeps && !next.is_multiple_of(RECOUNT);
        if *is_current {
            for (at, sums) in self.states.iter().zip(sums) {
                *sums = [at.velocity - sums[0], at.spin - sums[1]];
            }
        }
    }
}

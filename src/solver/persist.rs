//! Saves and loads what the solver carries from one step to the next.

use super::Solver;
use super::outcome::JointForces;
use crate::bytes::{append, put, put_count, take, take_one};
use crate::collision::Contact;
use crate::model::{Model, NONE};

/// Changes whenever the layout or the meaning of the caches does. A snapshot with another is opened without them.
const LAYOUT: [u32; 2] = [10, size_of::<Contact>() as u32];

impl Solver {
    /// Nearly all of the bytes that [`Self::save`] takes, to make room for at once.
    pub(super) fn saved_size(&self) -> usize {
        let joints: usize = self.joint_forces.iter().map(|forces| 12 + size_of_val(&forces.along[..])).sum();
        size_of_val(&self.status[..]) + size_of_val(&self.groups.support[..]) + joints + self.collision.saved_size()
    }

    /// Appends the caches that a world needs to continue bit for bit.
    pub fn save(&self, bytes: &mut Vec<u8>) {
        put(bytes, &[LAYOUT]);
        put(bytes, &[[self.steps, (!self.current).into()]]);
        put(bytes, &self.status);
        put_count(bytes, self.joint_forces.len());
        self.joint_forces.iter().for_each(|forces| append(bytes, &[forces.id, forces.slides.into()]));
        self.joint_forces.iter().for_each(|forces| put(bytes, &forces.along));
        put(bytes, &self.groups.support);
        self.sensing.save(bytes);
        self.collision.save(bytes);
    }

    /// The solver that [`Self::save`] wrote for this model, or `None` if the bytes are from another release.
    pub fn load(model: &Model, bytes: &[u8]) -> Option<Self> {
        Self::default().with_caches(model, bytes)
    }

    /// [`Self::load`], into a solver that has taken no step.
    pub(super) fn with_caches(self, model: &Model, mut bytes: &[u8]) -> Option<Self> {
        let bytes = &mut bytes;
        take_one::<[u32; 2]>(bytes).filter(|layout| *layout == LAYOUT)?;
        let [steps, edited] = take_one::<[u32; 2]>(bytes)?;
        let mut solver = self;
        (solver.steps, solver.current) = (steps, edited == 0);
        solver.status = take(bytes)?;
        for [id, slides] in take::<[u32; 2]>(bytes)? {
            solver.joint_forces.push(JointForces { id, along: take(bytes)?.into(), slides: slides != 0 });
        }
        solver.groups.support = take(bytes)?;
        solver.sensing.load(bytes)?;
        let (count, known) = (model.movers.len(), solver.status.len());
        let fits = if solver.current {
            let rows = model.joints.iter().map(|joint| (joint.id, joint.rows_with(0.0, |_| Default::default()).len()));
            known == count && rows.eq(solver.joint_forces.iter().map(|forces| (forces.id, forces.along.len())))
        } else {
            known <= count
        };
        if !fits
            || solver.status.iter().any(|status| status.next_sleeper != NONE && status.next_sleeper as usize >= known)
        {
            return None;
        }
        if solver.current {
            solver.topology.rebuild(model);
            solver.groups.rebuild(model, &solver.topology);
        }
        solver.collision.load(model, solver.current.then_some(&solver.topology), bytes)?;
        Some(solver)
    }
}

//! A copy of all that steps change, in a model and in its solver.

use glam::DVec3;

use super::Solver;
use crate::model::live::LiveState;
use crate::model::{Model, Movers, Spin};
use crate::storage::clear_for;

/// Bytes for what [`Solver::saved_size`] leaves out in most worlds.
const SMALL_LISTS: usize = 1024;

/// The motion of every mover at one time.
#[derive(Default)]
struct Frame {
    position: Vec<DVec3>,
    velocity: Vec<DVec3>,
    /// One for each body.
    spin: Vec<Spin>,
}

impl Frame {
    fn keep(&mut self, position: &Vec<DVec3>, velocity: &Vec<DVec3>, spins: impl Iterator<Item = Spin> + Clone) {
        self.position.clone_from(position);
        self.velocity.clone_from(velocity);
        clear_for(&mut self.spin, spins.clone().count());
        self.spin.extend(spins);
    }

    fn make_present(&self, movers: &mut Movers) {
        movers.position.copy_from_slice(&self.position);
        movers.velocity.copy_from_slice(&self.velocity);
        movers.rigid.iter_mut().flatten().zip(&self.spin).for_each(|(rigid, &spin)| rigid.spin = spin);
    }
}

/// What a step changes in a model besides its movers: the time, the joints' angles, which count whole turns, the speeds
/// that their motors have chosen, and what follows live formulas.
#[derive(Default)]
pub struct Readings {
    pub time: f64,
    angles: Vec<f64>,
    speeds: Vec<f64>,
    live: LiveState,
}

impl Readings {
    pub fn keep(&mut self, model: &Model) {
        self.time = model.time;
        self.angles.clear();
        model.joints.iter().for_each(|joint| self.angles.extend(&joint.tracked));
        self.speeds.clear();
        self.speeds.extend(model.joints.iter().filter_map(|joint| Some(joint.motor?.speed)));
        model.keep_live_state(&mut self.live);
    }

    /// Puts them back, with the motion that `put_motion` gives the movers.
    pub fn put_back(&self, model: &mut Model, put_motion: impl FnOnce(&mut Movers)) {
        model.time = self.time;
        model
            .joints
            .iter_mut()
            .flat_map(|joint| &mut joint.tracked)
            .zip(&self.angles)
            .for_each(|(own, &kept)| *own = kept);
        let motors = model.joints.iter_mut().filter_map(|joint| joint.motor.as_mut());
        motors.zip(&self.speeds).for_each(|(motor, &kept)| motor.speed = kept);
        model.put_back_live_state(&self.live);
        put_motion(&mut model.movers);
        model.refresh();
    }
}

#[derive(Default)]
pub struct Checkpoint {
    previous: Frame,
    present: Frame,
    readings: Readings,
    /// From [`Solver::save`].
    caches: Vec<u8>,
}

impl Checkpoint {
    pub fn keep(&mut self, solver: &Solver, model: &Model) {
        let movers = &model.movers;
        let bodies = || movers.rigid.iter().flatten();
        self.previous.keep(&movers.previous_position, &movers.previous_velocity, bodies().map(|body| body.previous));
        self.present.keep(&movers.position, &movers.velocity, bodies().map(|body| body.spin));
        self.readings.keep(model);
        let size = solver.saved_size() + SMALL_LISTS;
        // The first has room to spare too, since pairs come and go.
        let room = if self.caches.capacity() == 0 { size + size / 8 } else { size };
        clear_for(&mut self.caches, room);
        solver.save(&mut self.caches);
    }

    /// Brings the model, and a `blank` solver, to where they were.
    pub fn restore(&self, blank: Solver, model: &mut Model) -> Option<Solver> {
        self.readings.put_back(model, |movers| {
            self.previous.make_present(movers);
            movers.remember_all();
            self.present.make_present(movers);
        });
        blank.with_caches(model, &self.caches)
    }

    /// Has the movers drawn as coming from where they were, if they are the same ones.
    pub fn make_previous(&self, movers: &mut Movers) {
        let Frame { position, velocity, spin } = &self.present;
        if position.len() == movers.len() && spin.len() == movers.rigid.iter().flatten().count() {
            movers.previous_position.copy_from_slice(position);
            movers.previous_velocity.copy_from_slice(velocity);
            movers.rigid.iter_mut().flatten().zip(spin).for_each(|(rigid, &spin)| rigid.previous = spin);
        }
    }
}

impl Solver {
    /// One that has taken no step, and has this one's scratch space, its log of events, and what its sensors hold.
    pub(super) fn blank(&mut self) -> Self {
        let (exact, events) = (std::mem::take(&mut self.exact), std::mem::take(&mut self.events));
        let mut solver = Self {
            exact,
            events,
            dragged: self.dragged.take(),
            field: std::mem::take(&mut self.field),
            sensing: std::mem::take(&mut self.sensing),
            revision: self.revision + 1,
            ..Self::default()
        };
        solver.field.forget();
        solver.sensing.notice_edit();
        solver.topology.imposed = self.topology.imposed;
        solver
    }
}

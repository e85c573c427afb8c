//! One pass of the pipeline: from finding what may touch to the movers' new states.

use super::budget::MOST_ON_A_MESH;
use super::sleep;
use crate::extremes::Extremes;
use crate::laws::{self, Features, Instant};
use crate::model::{Integrator, Model};
use crate::solver::Solver;
use crate::solver::crowd::LONGEST_PASS;
use crate::solver::formulas::check_formulas;
use crate::solver::report::{Shortcut, StepError};
use crate::solver::span::Span;
use crate::topology::Topology;

/// What a near pair adds to [`Solver::effort`]: its narrow phase costs about as much as this many particles' substeps.
const PAIR_EFFORT: u64 = 30;

/// In a world of more parts than this, a long span is cut into usual ones. The space that a part may reach grows as the
/// square of the time, and soon each would be paired with every other. So it is if anything is driven, since a crowd
/// sees that only where it is at the start of a piece.
const MANY_PARTS: usize = 64;

/// The steady acceleration whose sweep holds all that a driven mover does in `dt` seconds.
fn driven_acceleration(model: &Model, mover: usize, dt: f64) -> f64 {
    let Some(drive) = model.drive(model.movers.id[mover]) else { return 0.0 };
    let center = model.movers.rigid[mover].as_ref().map(|rigid| rigid.shape.center_of_mass);
    let excursion = drive.excursion(&model.live, center.unwrap_or_default(), model.time, dt);
    // No turn moves a point further than across its circle.
    let swing = center.map_or(0.0, |_| excursion.turn.smaller(2.0) * model.movers.radius[mover]);
    (excursion.stray + swing) / (dt * dt).larger(f64::MIN_POSITIVE.sqrt())
}

/// The present size of what the live laws give a mover. Its island is solved again if that falls short.
fn live_acceleration(model: &Model, topology: &Topology, mover: usize) -> f64 {
    let (state, mut sum) = (&|mover| model.movers.kinematics(mover), 0.0);
    let now = Instant { system: topology.system(model), time: model.time, state };
    laws::each(topology.features[mover] & laws::LIVE, |_, law| {
        law.forces(&now, mover, &mut |each| sum += each.force.abs().element_sum());
    });
    if sum.is_finite() { sum / model.movers.mass[mover] } else { 0.0 }
}

impl Solver {
    /// Advances the movers by a span, and leaves the model's time as it was.
    pub(in crate::solver) fn pass(&mut self, model: &mut Model, span: Span) -> Result<(), StepError> {
        let (settings, parts, start) = (model.settings, self.collision.colliders.len(), model.time);
        let pieces = (span.dt / settings.timestep).round_ties_even();
        // A named method keeps the substeps that it was asked for.
        let is_cut = settings.integrator == Integrator::Auto && (parts > MANY_PARTS || !model.drives.is_empty());
        let pieces = if is_cut && pieces > 1.0 && pieces * parts as f64 <= LONGEST_PASS { pieces } else { 1.0 };
        for piece in 0..pieces as u32 {
            if piece > 0 && (self.dispatch.too_fast.is_some() || model.movers.first_not_finite().is_some()) {
                break;
            }
            (self.stats.islands, self.stats.contacts) = (0, 0);
            model.time = start + f64::from(piece) * (span.dt / pieces);
            self.run_stages(model, Span { dt: span.dt / pieces, ..span })?;
        }
        model.time = start;
        Ok(())
    }

    fn run_stages(&mut self, model: &mut Model, span: Span) -> Result<(), StepError> {
        self.begin_sensing(model);
        self.predict_groups(model, span);
        self.effort += self.field.predict(model, &self.topology, span.dt);
        check_formulas(model)?;
        self.find_near_pairs(model, span)?;
        self.predict_groups(model, span);
        self.form_islands();
        self.effort += PAIR_EFFORT * self.collision.near.len() as u64;
        self.aim_servos(model, span.dt);
        self.solve_islands(model, span)?;
        self.solve_crowd(model, span);
        self.commit_islands(model, span);
        self.advance_the_rest(model, span);
        self.ledger += self.groups.finish(self.topology.system(model), span);
        self.move_driven(model, span);
        self.track_joints(model, span);
        self.settle_locks(model);
        self.sense(model, span, true);
        check_formulas(model)
    }

    /// Called again after waking, for the groups that were asleep.
    pub(in crate::solver) fn predict_groups(&mut self, model: &Model, span: Span) {
        self.groups.predict(self.topology.system(model), span, |mover| !self.status[mover].is_asleep());
    }

    fn find_near_pairs(&mut self, model: &Model, span: Span) -> Result<(), StepError> {
        let acceleration = |mover: usize| {
            let (features, mut bound) = (self.topology.features[mover], 0.0);
            if features.contains(Features::FIXED) {
                let moves = features.contains(Features::DRIVEN) && !model.is_parked(model.movers.id[mover]);
                return moves.then(|| driven_acceleration(model, mover, span.dt));
            } else if self.status[mover].is_asleep() {
                return None;
            } else if let Some((guide, _)) = self.groups.guide(mover) {
                return Some(guide.length());
            } else if let Some(prediction) = self.field.prediction(mover) {
                return Some(prediction.acceleration);
            }
            laws::each(features - laws::LIVE, |_, law| bound += law.acceleration_bound(model, mover));
            if features.intersects(laws::LIVE) {
                bound += live_acceleration(model, &self.topology, mover);
            }
            Some(bound)
        };
        self.collision.sweep(model, span.dt, acceleration, |mover| self.status[mover].is_jostled())?;
        self.collision.foresee_shoves(model, &self.topology)?;
        Ok(self.collision.find_near(model, &self.topology, &mut sleep::waker(&mut self.status))?)
    }

    fn form_islands(&mut self) {
        self.islands.clear();
        for &bond in self.topology.bonds.iter().filter(|bond| !self.status[bond[0] as usize].is_asleep()) {
            self.islands.join(bond);
        }
        // Only an island is solved again if it strays.
        for &(_, mover) in self.topology.in_field.iter().filter(|_| !self.collision.colliders.is_empty()) {
            if self.field.prediction(mover as usize).is_none() && !self.collision.parts(mover).is_empty() {
                self.islands.join([mover; 2]);
            }
        }
        for near in &self.collision.near {
            self.islands.join_by_near_pair(self.collision.movers(near));
        }
        // One crowd fills its SIMD lanes, where hundreds of small ones would not. A machine keeps its own tier.
        for load in self.collision.loads_on_meshes().filter(|load| load.len() > MOST_ON_A_MESH) {
            let mut loose =
                load.iter().map(|on| on[1]).filter(|&mover| !self.topology.has(mover as usize, Features::JOINTED));
            let first = loose.next().unwrap_or_default();
            loose.for_each(|mover| _ = self.islands.join([first, mover]));
        }
    }

    fn move_driven(&self, model: &mut Model, span: Span) {
        for index in 0..model.drives.len() {
            model.place_driven(model.drives[index].id, model.time + span.dt);
        }
    }

    fn settle_locks(&self, model: &mut Model) {
        for index in model.stated_joints().len()..model.joints.len() {
            if !self.status[model.joints[index].ends[0].mover as usize].is_asleep() {
                model.settle_locked(index);
            }
        }
    }

    /// Counts the turns of the joints between fixed things, which no tier sees.
    fn track_joints(&mut self, Model { joints, movers, .. }: &mut Model, span: Span) {
        for joint in joints.iter_mut().filter(|joint| joint.rules.track.is_some()) {
            if !joint.ends.iter().any(|end| movers.moves(end.mover)) {
                joint.track(span.dt, |mover| movers.kinematics(mover));
            }
        }
    }

    /// Adds one solve's sums to the step's.
    pub(in crate::solver) fn count(&mut self, tally: &crate::solver::outcome::Tally) {
        self.ledger += tally.ledger;
        self.stats.impacts += tally.impacts;
        self.stats.contacts += tally.contacts;
        for (taken, shortcut) in [
            (tally.hurried, Shortcut::Hurried),
            (tally.unconverged, Shortcut::Unconverged),
            (tally.overlap_removed, Shortcut::OverlapRemoved),
        ] {
            if taken {
                self.stats.note(shortcut);
            }
        }
    }
}

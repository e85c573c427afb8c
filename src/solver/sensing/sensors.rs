//! What is inside each sensor, and what enters and leaves it in a pass.

use glam::DVec3;

use super::Pass;
use super::crossing::{self, Crossing};
use super::probe::{Probe, Prober, Thing};
use super::trail::reach;
use crate::collision::broad_phase::{Aabb, Grid};
use crate::extremes::Extremes;
use crate::geometry::{AxisHint, Convex, Manifold, Pose, Query, collide};
use crate::model::{Id, NONE};
use crate::solver::leg::Leg;
use crate::solver::report::{Event, EventKind};

/// Every bound has this share of the sizes and the coordinates to spare, which is far beyond the touching distance.
const SPARE: f64 = 1e-7;

/// A sensor as of the present pass.
struct Sensor {
    thing: Thing,
    /// Of its centre of mass, at the start.
    pose: Pose,
    /// How far any of it moves, with some to spare.
    reach: f64,
    stands: bool,
    stirs: bool,
}

/// A thing that may cross a sensor's boundary in this pass.
struct Pair {
    thing: Thing,
    sensor: Thing,
    was_inside: bool,
}

#[derive(Default)]
pub struct Sensors {
    /// The ids of each thing that is inside a sensor and of that sensor, in order.
    pub inside: Vec<[Id; 2]>,
    /// After an edit, whether each of those is still a pair.
    is_paired: Vec<bool>,
    list: Vec<Sensor>,
    /// The box that each stays within.
    grid: Grid,
    doubtful: Vec<Pair>,
    // Scratch space.
    near: Vec<u32>,
    paths: [Vec<Leg>; 2],
    crossings: Vec<Crossing>,
    changes: Vec<[Id; 2]>,
}

/// How far any point of a thing moves along its path. No turn moves a point further than across its circle.
fn surface_reach(pass: Pass, thing: &Thing, path: &[Leg]) -> f64 {
    let (travel, turn) = reach(path);
    match pass.model.movers.rigid.get(thing.mover as usize) {
        Some(Some(rigid)) => travel + rigid.shape.spin_radius * turn.smaller(2.0),
        _ => travel,
    }
}

impl Sensor {
    fn new(pass: Pass, mover: usize, path: &mut Vec<Leg>) -> (Self, Aabb) {
        let thing = Thing::of_mover(pass.model, mover);
        pass.trace(&thing, path);
        let (pose, mut bounds) = (path[0].ends[0].pose(), Aabb::EMPTY);
        for part in (0..thing.parts(pass.model)).map(|index| thing.part(pass.model, index)) {
            let (low, high) = part.convex.extent(&pose.compose(&part.local));
            bounds = bounds.union(&Aabb { low, high }.padded(part.convex.skin()));
        }
        let spare = SPARE * (pass.model.movers.radius[mover] + pose.position.abs().max_element());
        let reach = surface_reach(pass, &thing, path) + spare;
        (Self { thing, pose, reach, stands: pass.stands(mover), stirs: pass.stirs(mover) }, bounds.padded(reach))
    }

    /// Whether a ball is wholly inside all through the pass, or wholly outside. `None` if it may be neither.
    fn holds(&self, pass: Pass, center: DVec3, radius: f64) -> Option<bool> {
        let (mut is_outside, mut manifold, reach) = (true, Manifold::default(), radius + self.reach);
        let (point, query) = (Convex::Sphere { radius: 0.0 }, Query { margin: reach, ..Query::default() });
        let center = Pose::at(self.pose.to_local(center));
        for part in (0..self.thing.parts(pass.model)).map(|index| self.thing.part(pass.model, index)) {
            if center.position.distance(part.local.position) > reach + part.convex.bounding_radius() {
                continue;
            }
            collide(&point, &center, &part.convex, &part.local, &query, &mut AxisHint::default(), &mut manifold);
            if manifold.separation < -reach {
                return Some(true);
            }
            is_outside &= manifold.separation > reach;
        }
        is_outside.then_some(false)
    }
}

impl Sensors {
    /// Brings the sensors and their boxes up to date.
    fn place(&mut self, pass: Pass) {
        if pass.follows_edit {
            self.list.clear();
            self.grid = Grid::default();
            for mover in pass.model.filters.sensor_ids().filter_map(|id| pass.model.movers.index_of(id)) {
                let (sensor, bounds) = Sensor::new(pass, mover, &mut self.paths[0]);
                self.list.push(sensor);
                self.grid.add(bounds, 0);
            }
            return self.grid.link_all();
        }
        for (index, sensor) in (0..).zip(&mut self.list) {
            if sensor.stirs || pass.stirs(sensor.thing.mover as usize) {
                let (placed, bounds) = Sensor::new(pass, sensor.thing.mover as usize, &mut self.paths[0]);
                *sensor = placed;
                self.grid.replace(index, bounds);
            }
        }
    }

    /// Lists the pairs whose boxes meet, but for those that plainly stay as they are.
    pub(super) fn find_pairs(&mut self, pass: Pass) {
        let model = pass.model;
        self.place(pass);
        self.doubtful.clear();
        self.is_paired.clear();
        self.is_paired.resize(if pass.follows_edit { self.inside.len() } else { 0 }, false);
        if self.list.is_empty() {
            return;
        }
        // What stays still can cross only the boundaries of the sensors that do not.
        let (mut of_all, mut of_stirred) = (Aabb::EMPTY, Aabb::EMPTY);
        for (index, sensor) in (0..).zip(&self.list) {
            of_all = of_all.union(self.grid.bounds(index));
            if sensor.stirs || pass.follows_edit {
                of_stirred = of_stirred.union(self.grid.bounds(index));
            }
        }
        let any_stirs = of_stirred.low.x <= of_stirred.high.x;
        for mover in (0..model.movers.len()).filter(|&mover| any_stirs || pass.stirs(mover)) {
            let (stirs, radius) = (pass.stirs(mover), (1.0 + SPARE) * model.movers.radius[mover]);
            let path = pass.bounds(mover, &mut self.paths[0]);
            let bounds = path.padded(radius);
            if bounds.overlaps(if stirs { &of_all } else { &of_stirred }) {
                let ball = (path.low.midpoint(path.high), radius + 0.5 * path.low.distance(path.high));
                self.grid.search(&bounds, 0, &mut self.near);
                self.near.sort_unstable();
                self.pair_up(pass, Thing::of_mover(model, mover), [pass.stands(mover), stirs], Some(ball));
            }
        }
        for id in model.planes.iter().map(|plane| plane.id).chain(model.surfaces.iter().map(|surface| surface.id)) {
            let is_driven = model.drive(id).is_some();
            if any_stirs || is_driven {
                self.near.clear();
                self.near.extend(0..self.list.len() as u32);
                self.pair_up(pass, Thing { id, mover: NONE }, [!is_driven, is_driven], None);
            }
        }
    }

    /// Pairs a thing with the `near` sensors. It stays within a `ball`, if it has a size.
    fn pair_up(&mut self, pass: Pass, thing: Thing, [stands, stirs]: [bool; 2], ball: Option<(DVec3, f64)>) {
        let model = pass.model;
        for sensor in self.near.iter().map(|&index| &self.list[index as usize]) {
            let ids = [thing.id, sensor.thing.id];
            if (stands && sensor.stands) || !(stirs || sensor.stirs || pass.follows_edit) || ids[0] == ids[1] {
                continue;
            }
            let is_joined = || thing.mover != NONE && pass.topology.shields(model, thing.mover, sensor.thing.mover);
            if !(model.filters.meet(ids) && model.materials.pairs.collide(ids)) || is_joined() {
                continue;
            }
            let place = self.inside.binary_search(&ids).ok();
            place.and_then(|place| self.is_paired.get_mut(place)).into_iter().for_each(|own| *own = true);
            if ball.and_then(|(center, radius)| sensor.holds(pass, center, radius)) != Some(place.is_some()) {
                self.doubtful.push(Pair { thing, sensor: sensor.thing, was_inside: place.is_some() });
            }
        }
    }

    /// The movers whose paths [`Self::follow_pairs`] will need, in order. Each may come more than once.
    pub fn doubtful_movers(&self) -> impl Iterator<Item = u32> {
        self.doubtful.iter().map(|pair| pair.thing.mover).filter(|&mover| mover != NONE)
    }

    /// Adds the pass's events to `events`.
    pub(super) fn follow_pairs(&mut self, pass: Pass, events: &mut Vec<Event>) {
        let model = pass.model;
        for (&[a, b], _) in self.inside.iter().zip(&self.is_paired).filter(|(_, is_paired)| !**is_paired) {
            let point = model.movers.index_of(a).map_or(DVec3::ZERO, |mover| pass.trail.first_point(model, mover).0);
            events.push(Event::notice(EventKind::Leave, model.time, [a, b], point, DVec3::ZERO));
            self.changes.push([a, b]);
        }
        for index in 0..self.doubtful.len() {
            self.follow_pair(pass, index, events);
        }
        if !self.changes.is_empty() {
            // A pair that is listed twice was inside, and has changed.
            self.changes.append(&mut self.inside);
            self.changes.sort_unstable();
            let once = self.changes.chunk_by(|one, other| one == other).filter(|alike| alike.len() == 1);
            self.inside.extend(once.map(|alike| alike[0]));
            self.changes.clear();
        }
    }

    /// A thing is inside while any of its parts overlaps any of the sensor's.
    fn follow_pair(&mut self, pass: Pass, index: usize, events: &mut Vec<Event>) {
        let (model, &Pair { thing, sensor, was_inside }) = (pass.model, &self.doubtful[index]);
        pass.trace(&thing, &mut self.paths[0]);
        pass.trace(&sensor, &mut self.paths[1]);
        let paths = self.paths.each_ref().map(Vec::as_slice);
        let starts = paths.map(|path| path[0].ends[0]);
        let mut moved = surface_reach(pass, &thing, paths[0]) + surface_reach(pass, &sensor, paths[1]);
        if thing.mover == NONE {
            let lever = starts[0].position.distance(starts[1].position) + model.movers.radius[sensor.mover as usize];
            moved += reach(paths[0]).1 * (lever + moved);
        }
        let (mut overlaps, mut first) = (0u32, Probe { point: starts[0].position, ..Probe::default() });
        self.crossings.clear();
        for own in 0..thing.parts(model) {
            for other in 0..sensor.parts(model) {
                let solids = [thing.part(model, own), sensor.part(model, other)];
                let [a, b] = [0, 1].map(|at| starts[at].position + starts[at].orientation * solids[at].local.position);
                let radii = solids[0].convex.bounding_radius() + solids[1].convex.bounding_radius();
                if a.distance(b) > (1.0 + SPARE) * radii + moved + SPARE * a.abs().max_element() {
                    continue;
                }
                let (is_inside, probe) =
                    crossing::find(&Prober::new(solids), paths, moved, was_inside, &mut self.crossings);
                (overlaps, first) = (overlaps + u32::from(is_inside), if is_inside { probe } else { first });
            }
        }
        let (ids, mut latest) = ([thing.id, sensor.id], 0f64);
        let mut report = |enters: bool, time: f64, probe: &Probe| {
            let kind = if enters { EventKind::Enter } else { EventKind::Leave };
            latest = latest.larger(time);
            events.push(Event::notice(kind, model.time + latest, ids, probe.point, probe.normal));
        };
        if (overlaps > 0) != was_inside {
            report(!was_inside, 0.0, &first);
        }
        self.crossings.sort_by(|one, other| one.seen.total_cmp(&other.seen));
        for &Crossing { seen, time, enters, ref probe } in &self.crossings {
            overlaps = if enters { overlaps + 1 } else { overlaps.saturating_sub(1) };
            if overlaps == u32::from(enters) {
                // Pieces close in on an event, so one must not be at the end of every piece that comes near it.
                let is_astray = pass.is_piece && !(0.0..=pass.dt).contains(&time);
                report(enters, if is_astray { seen } else { time.smaller(pass.dt) }, probe);
            }
        }
        self.changes.extend(((overlaps > 0) != was_inside).then_some(ids));
    }
}

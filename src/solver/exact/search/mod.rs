//! Finds the first time within a move at which something new touches.
//!
//! Each pair is followed along the move by conservative advancement: it skips ahead by its distance over a bound on its
//! closing speed, so nothing passes through anything. Once a probe finds overlap, the points that overlap are traced
//! back to the time when their gap was zero.

mod edges;
mod meshes;
mod path;
mod sheets;
mod springs;

use glam::DVec3;
pub use path::Path;

use super::island::{ContactPair, Island, Reading, Source, Tracked};
use super::trial::Trial;
use crate::extremes::Extremes;
use crate::geometry::{Convex, Pose};
use crate::laws::System;
use crate::model::Kinematics;
use crate::solver::precision::{DRIFT, first_zero};

/// A probe may land this share of a pair's thickness inside it, at first. That is the deepest graze that can be missed.
const FIRST_OVERSHOOT: f64 = 1e-5;

/// Each further probe may go this many times deeper, up to [`LAST_OVERSHOOT`], so that a near miss ends quickly.
const OVERSHOOT_GROWTH: f64 = 6.0;
const LAST_OVERSHOOT: f64 = 0.25;

/// Between the ends of a move, a pair that is held in contact may seem this share of its thickness too deep.
const PATH_ERROR: f64 = 1e-3;

/// Overlap that no point explains is let be if it comes within an instant, up to this share of the pair's thickness.
const DEEPEST: f64 = 0.05;

/// That instant, as a share of a substep. Halving a move further than this finds nothing new.
const BRIEF: f64 = 1.0 / 256.0;

/// A point whose normal turns by more than this cosine between two probes may have passed through a face.
const SAME_FACE: f64 = 0.9;

/// A pair that takes more probes than this in one move shortens the move, since it is spinning close by.
const MOST_PROBES: u32 = 200;

/// The gap that an event closes.
#[derive(Clone, Copy)]
#[expect(clippy::large_enum_variant, reason = "a step must not allocate")]
pub enum Watch {
    Point {
        pair: usize,
        feature: Tracked,
    },
    Stop {
        joint: usize,
        slot: usize,
    },
    /// How far the spring with this index is from ceasing to act, if it is `engaged`, or else from starting to.
    Spring {
        index: usize,
        engaged: bool,
    },
}

#[derive(Clone, Copy)]
pub struct Hit {
    /// As a share of the move.
    pub share: f64,
    /// `None` if it is only known that the move is too long.
    pub watch: Option<Watch>,
    /// The gap at the event: zero, unless the pair began in overlap.
    pub floor: f64,
    /// Whether the gap began closed, so that this is the end of a bounce.
    pub rebound: bool,
}

/// A search along the move that was last tried.
pub struct Search<'a> {
    pub system: System<'a>,
    pub island: &'a mut Island,
    pub trial: &'a Trial,
    /// The move's length, in seconds.
    pub span: f64,
    pub paths: &'a mut Vec<Path>,
    /// How many more edges it may time.
    pub changes_left: &'a mut u32,
}

impl Search<'_> {
    fn on_path(&self, node: usize, s: f64) -> Kinematics {
        self.paths[node].at(&self.island.members.frames[node].at, s)
    }

    /// A watched gap and its rate at share `s` of the move, with each node in the state that `state` gives. Its
    /// velocities, and so the rate, are for a unit of time that is `unit` seconds long.
    fn read(&self, watch: &Watch, s: f64, unit: f64, state: impl Fn(usize) -> Kinematics) -> (f64, f64) {
        let time = self.island.members.time() + s * self.span;
        let in_seconds = |node: u32| {
            let at = state(node as usize);
            Kinematics { velocity: at.velocity / unit, angular_velocity: at.angular_velocity / unit, ..at }
        };
        match *watch {
            Watch::Spring { index, engaged } => {
                let (depth, rate) = self.island.members.loads.engagement(self.system, time, in_seconds, index);
                if engaged { (depth, rate * unit) } else { (-depth, -rate * unit) }
            }
            Watch::Point { pair, ref feature } => {
                let pair = &self.island.pairs[pair];
                let (gap, normal, velocity) = pair.follow(feature, &pair.nodes().map(&state));
                (gap, velocity.dot(normal))
            }
            Watch::Stop { joint, slot } => {
                let joint = &self.island.joints[joint];
                let setting = (self.system, &self.island.members.loads, time);
                let reading = Reading::of_row(joint.rows_with(setting, in_seconds).swap_remove(slot));
                let states: smallvec::SmallVec<[_; 2]> = joint.nodes().map(&state).collect();
                let (row, lever) = (&reading.row, reading.lever(self.island.precision.size));
                (row.gap * lever, (row.along(&states) - row.speed * unit) * lever)
            }
        }
    }

    fn read_on_path(&self, watch: &Watch, s: f64) -> (f64, f64) {
        self.read(watch, s, self.span, |node| self.on_path(node, s))
    }

    /// A watched gap and its rate at the end of the move.
    pub fn read_at_end(&self, watch: &Watch) -> (f64, f64) {
        self.read(watch, 1.0, 1.0, |node| self.trial.end_frames[node].at)
    }

    /// The earliest event in the move.
    pub fn first_event(&mut self) -> Option<Hit> {
        if self.island.is_bare() {
            return None;
        }
        self.trace_paths();
        let mut first = (0..self.island.pairs.len()).fold(None, |first, pair| earlier(first, self.search_pair(pair)));
        for (joint, slot) in self
            .island
            .joints
            .iter()
            .enumerate()
            .flat_map(|(at, joint)| joint.stops.iter().map(move |&slot| (at, slot)))
        {
            let is_held =
                |source: &Source| matches!(*source, Source::Joint { joint: j, slot: s } if (j, s) == (joint, slot));
            // The joints' rows come first, in order.
            let is_earlier =
                |source: &Source| matches!(*source, Source::Joint { joint: j, slot: s } if (j, s) < (joint, slot));
            let place = self.island.constraints.partition_point(|constraint| is_earlier(&constraint.source));
            if !self
                .island
                .constraints
                .get(place)
                .is_some_and(|constraint| constraint.active && is_held(&constraint.source))
            {
                let watch = Watch::Stop { joint, slot };
                let floor = self.floor(self.read_on_path(&watch, 0.0).0);
                first = earlier(first, self.trace_back(watch, floor, (0.0, 1.0), self.read_at_end(&watch).0));
            }
        }
        self.island.members.loads.one_way.iter().fold(first, |first, &index| earlier(first, self.search_spring(index)))
    }

    fn trace_paths(&mut self) {
        let (members, motion, h) = (&self.island.members, &self.trial.motion, self.span);
        self.paths.clear();
        self.paths.extend(members.frames.iter().zip(&self.trial.end_frames).enumerate().map(|(node, (start, end))| {
            let (shift, turn) = match motion.shift.get(node) {
                Some(&shift) => (shift, motion.turn.get(node).copied()),
                None => {
                    let mean = self.trial.given_mean(self.island, node);
                    (mean.velocity * h, Some(mean.angular_velocity * h))
                }
            };
            Path::new([&start.at, &end.at], shift, turn, h, members.method.order > 2 || node > members.world())
        }));
        self.island.meter.charge(4, members.frames.len() + self.island.pairs.len());
    }

    /// How deep a gap that starts at `gap` may get: overlap that is already there may stay.
    fn floor(&self, gap: f64) -> f64 {
        if gap < -self.island.precision.touch { gap } else { 0.0 }
    }

    /// A bound on how fast a pair closes along `normal`, for each unit of s.
    fn closing(&self, pair: &ContactPair, normal: DVec3) -> f64 {
        let [a, b] = pair.sides.each_ref().map(|side| &self.paths[side.node]);
        let closing = if pair.is_hollow() { a.fastest_relative_to(b) } else { a.closing(b, normal) };
        closing + pair.sides[0].spin_radius * a.fastest_turn + pair.sides[1].spin_radius * b.fastest_turn
    }

    /// Makes a pair's manifold at share `s` of the move, and returns the poses of its sides there.
    fn probe(&mut self, index: usize, s: f64, margin: f64) -> [Pose; 2] {
        let nodes = self.island.pairs[index].nodes();
        let frames = nodes.map(|node| &self.trial.end_frames[node]);
        let query = self.island.query(margin, frames);
        let poses = [0, 1].map(|side| {
            let node = if s == 1.0 { frames[side].pose } else { self.on_path(nodes[side], s).pose() };
            self.island.pairs[index].sides[side].pose(&node)
        });
        self.island.pairs[index].collide(&poses, &query, &self.island.meter);
        poses
    }

    fn search_pair(&mut self, index: usize) -> Option<Hit> {
        if self.island.pairs[index].on_sheet.is_some() {
            return self.search_sheet(index);
        } else if self.island.pairs[index].is_on_mesh() {
            return self.search_mesh(index);
        }
        let (touch, gathering) = (self.island.precision.touch, self.island.gathering_distance());
        let pair = &self.island.pairs[index];
        let (mut distance, mut normal) = pair.clearance;
        let (floor, touching) = (self.floor(distance), distance <= gathering);
        // Nothing passes through a half-space, so even a point can take long strides toward one.
        let endless = matches!(pair.sides[1].convex, Convex::HalfSpace);
        let thickness = pair.thickness.larger(if endless { self.closing(pair, normal) } else { 0.0 });
        // A tiny ball only grazes each of two things that meet along an edge, and they stop it all the same. So while
        // its probes close in fast, they go no deeper than a part of its radius.
        let tiny = pair.point_side(PATH_ERROR * thickness).filter(|_| !endless && distance - floor > touch);
        let radius = tiny.map(|side| pair.sides[side].convex.bounding_radius());
        let first = if touching { LAST_OVERSHOOT } else { FIRST_OVERSHOOT };
        let (mut s, mut overshoot) =
            (0.0, radius.map_or(first, |radius| first.smaller(LAST_OVERSHOOT * radius / thickness)));
        self.island.pairs[index].fresh = false;
        for probe in 1..=MOST_PROBES {
            let closing = self.closing(&self.island.pairs[index], normal);
            let at_worst = distance - closing * (1.0 - s);
            if at_worst > gathering {
                self.island.pairs[index].next_clearance = (at_worst, normal);
                return None;
            }
            let stride = ((distance - floor).larger(0.0) + overshoot * thickness) / closing;
            if probe == MOST_PROBES || self.island.meter.is_spent() {
                self.island.pairs[index].next_clearance = (f64::NEG_INFINITY, normal);
                return Some(Hit { share: s, watch: None, floor, rebound: false });
            }
            let (last, at_end) = (s, !(s + stride).lt(&1.0));
            s = if at_end { 1.0 } else { s + stride };
            let (poses, pair) = (self.probe(index, s, 2.0 * gathering), &self.island.pairs[index]);
            let (was_clear, was_open) = (distance > gathering, distance - floor > touch);
            let reached = last + (distance - floor) / closing;
            // A point has no depth of its own: just inside an edge, the nearest face need not be the one that it crossed.
            let is_astray = pair.manifold.separation <= gathering
                && pair.manifold.normal.dot(normal) < SAME_FACE
                && (s - reached) * closing > touch
                && pair.point_side(PATH_ERROR * thickness).is_some();
            if radius.is_none() || !was_open || pair.manifold.separation > 0.5 * distance {
                overshoot = (overshoot * OVERSHOOT_GROWTH).larger(touch / thickness).smaller(LAST_OVERSHOOT);
            }
            (distance, normal) = (pair.manifold.separation, pair.manifold.normal);
            if radius.is_some_and(|radius| radius <= touch)
                && was_open
                && !(at_end || is_astray)
                && distance.abs() <= touch
            {
                // A point that touches an edge stops there, to see whether something else closes it.
                self.island.pairs[index].next_clearance = (f64::NEG_INFINITY, normal);
                return Some(Hit { share: s, watch: None, floor, rebound: false });
            }
            let may_be_held = touching && !(radius.is_some() && was_open);
            let allowed = if may_be_held && !at_end { touch.larger(PATH_ERROR * thickness) } else { touch };
            if is_astray || distance < floor - allowed {
                let hit = self.trace_points(index, &poses, floor, (last, s));
                // No point explains it, so the features changed on the way. A shorter move will show how.
                let deep = was_clear || is_astray || distance < floor - PATH_ERROR * thickness;
                let share = if is_astray && was_open {
                    Some(reached)
                } else {
                    let is_brief = (s - last) * self.span <= BRIEF * self.island.h;
                    (deep && (!is_brief || distance < floor - DEEPEST * thickness - DRIFT * touch))
                        .then_some(0.5 * (last + s))
                };
                if let Some(hit) = hit.or(share.map(|share| Hit { share, watch: None, floor, rebound: false })) {
                    self.island.pairs[index].next_clearance = (f64::NEG_INFINITY, normal);
                    return Some(hit);
                }
            }
            if at_end {
                break;
            }
        }
        let pair = &mut self.island.pairs[index];
        (pair.next_clearance, pair.fresh) = ((distance, normal), true);
        let edge = if touching && distance > DRIFT * touch { self.find_edge(index) } else { None };
        edge.map(|share| Hit { share, watch: None, floor, rebound: false })
    }

    /// The earliest of the crossings of the points in a pair's manifold, which was made at the end of `range`.
    fn trace_points(&mut self, index: usize, poses: &[Pose; 2], floor: f64, range: (f64, f64)) -> Option<Hit> {
        let (pair, mut first) = (&self.island.pairs[index], None::<Hit>);
        for (at, point) in pair.manifold.points.iter().enumerate() {
            let is_held = |source: &Source| matches!(*source, Source::Contact { pair, id, .. } if (pair, id) == (index, point.id));
            if point.gap >= floor - self.island.precision.touch
                || self.island.constraints.iter().any(|held| held.active && is_held(&held.source))
            {
                continue;
            }
            let feature = pair.manifold.feature(at, &pair.sides[0].convex, &poses[0], &pair.sides[1].convex, &poses[1]);
            let hit = self.trace_back(
                Watch::Point { pair: index, feature: Tracked::Convex(feature) },
                floor,
                range,
                point.gap,
            );
            first = earlier(first, hit);
            self.island.meter.charge(50, 1);
        }
        first
    }

    /// When a gap that is `last_gap` at the end of a range of s fell to `floor`, if it was above it at the start.
    fn trace_back(&self, watch: Watch, floor: f64, (from, to): (f64, f64), last_gap: f64) -> Option<Hit> {
        let touch = self.island.precision.touch;
        if last_gap >= floor - touch {
            return None;
        }
        let (gap, rate) = self.read_on_path(&watch, from);
        let is_open = gap - floor > touch;
        if !(is_open || (gap - floor > -DRIFT * touch && rate > self.island.still() * self.span)) {
            return None;
        }
        let floor = floor.smaller(gap);
        let mut gap_at = |s| self.read_on_path(&watch, from + s).0 - floor;
        let share = from + first_zero(gap - floor, rate, (to - from, last_gap - floor), touch / 16.0, &mut gap_at);
        Some(Hit {
            share,
            watch: Some(watch),
            floor,
            rebound: from == 0.0 && gap - floor <= self.island.gathering_distance() && rate > 0.0,
        })
    }
}

fn earlier(first: Option<Hit>, other: Option<Hit>) -> Option<Hit> {
    other.filter(|other| first.is_none_or(|first| other.share < first.share)).or(first)
}

//! Finds the first event between a part and a mesh.
//!
//! A mesh is not convex, but each triangle is. So the part advances conservatively toward all that are near, and is
//! looked at after each stride. A point that has closed is followed back to when it did.
//!
//! A point that is held keeps to one plane, edge or corner. So a move also ends just after that runs out, and the next
//! takes up whatever is there. Nothing runs out on a flat stretch, however it is cut into triangles.

use glam::DVec3;

use super::sheets::ends_at;
use super::{Hit, LAST_OVERSHOOT, MOST_PROBES, PATH_ERROR, SAME_FACE, Search, Watch, earlier};
use crate::extremes::Extremes;
use crate::geometry::{Convex, Mesh, MeshPoint, Pose};
use crate::solver::exact::island::{Constraint, Source, Tracked};
use crate::solver::precision::DRIFT;

/// A move ends past the end of a support by this share of the way that it goes in a substep, and this many touching
/// distances. That is too little to change the motion, and enough to leave no doubt where it is.
const OVERRUN: (f64, f64) = (1e-6, 4.0);

/// The most halvings in one search.
const HALVINGS: u32 = 48;

/// Two readings are of one contact if they are within this many radians, and this share of the part's size.
const SAME: f64 = 1e-6;

/// One pair over the move that was last tried. Rates are for each unit of the share s of that move.
struct Course<'a> {
    pair: usize,
    mesh: &'a Mesh,
    /// The part's velocity over the mesh, in the mesh's axes, is a + b s + c s².
    velocity: [DVec3; 3],
    /// Bounds on how fast turning moves its surface, and on how fast anything does.
    swing: f64,
    speed: f64,
    /// How deep a stride may take it, and how deep it is already, in metres.
    overshoot: f64,
    floor: f64,
    /// See [`OVERRUN`], as a share of the move.
    overrun: f64,
}

impl Course<'_> {
    /// How much of the move a `gap` along a fixed normal is sure to last from share `s`, until it is the overshoot too deep.
    ///
    /// With g to go, a rate v and an acceleration of at most a toward the mesh, that is the root of g + v t − ½ a t².
    fn lasts(&self, s: f64, gap: f64, normal: DVec3) -> f64 {
        let [a, b, c] = self.velocity.map(|term| term.dot(normal));
        let (room, rate) = (gap - self.floor + self.overshoot, a + s * (b + s * c) - self.swing);
        let pull = (-b - 2.0 * c * s).larger(-b - 2.0 * c).larger(0.0);
        let root = (rate * rate + 2.0 * pull * room).sqrt();
        match room > 0.0 {
            false => 0.0,
            true if rate < 0.0 => 2.0 * room / (root - rate),
            true if pull > 0.0 => (rate + root) / pull,
            true => f64::INFINITY,
        }
    }
}

impl Search<'_> {
    fn poses_at(&self, index: usize, s: f64) -> [Pose; 2] {
        self.island.pairs[index].sides.each_ref().map(|side| match s {
            _ if s == 0.0 || side.node == self.island.members.world() => {
                side.pose(&self.island.members.frames[side.node].pose)
            }
            1.0 => side.pose(&self.trial.end_frames[side.node].pose),
            _ => side.pose(&self.on_path(side.node, s).pose()),
        })
    }

    fn course<'a>(&self, index: usize, mesh: &'a Mesh) -> Course<'a> {
        let (pair, touch) = (&self.island.pairs[index], self.island.precision.touch);
        let [part, ground] = &pair.sides;
        let [first, middle, last] = [0.0, 0.5, 1.0].map(|s| {
            let (own, other) = (self.on_path(part.node, s), self.on_path(ground.node, s));
            ground.pose(&other.pose()).unrotate(own.velocity - other.velocity_at(own.position - other.position))
        });
        let swing = part.spin_radius * (self.paths[part.node].fastest_turn + self.paths[ground.node].fastest_turn);
        let controls = [first, 2.0 * middle - first.midpoint(last), last];
        let speed = swing + controls.map(DVec3::length).into_iter().fold(0.0, f64::larger);
        Course {
            pair: index,
            mesh,
            velocity: [first, 4.0 * middle - 3.0 * first - last, 2.0 * (first + last) - 4.0 * middle],
            swing,
            speed,
            overshoot: LAST_OVERSHOOT * pair.thickness,
            floor: self.floor(pair.clearance.0),
            overrun: OVERRUN.0 * self.island.h / self.span + OVERRUN.1 * touch / speed,
        }
    }

    /// The points of a pair that the move holds.
    fn held_points(&self, index: usize) -> impl Iterator<Item = &Constraint> {
        self.island.active().filter(move |point| point.pair() == Some(index))
    }

    /// The share of the move that the part can go from share `s` without getting more than its overshoot into anything.
    fn stride(&self, course: &Course, s: f64) -> f64 {
        let (least, left) = (course.overshoot / course.speed, 1.0 - s);
        if !least.lt(&left) {
            return f64::INFINITY;
        }
        let (convex, [pose, mesh_pose]) =
            (&self.island.pairs[course.pair].sides[0].convex, self.poses_at(course.pair, s));
        let (pose, radius, way) = (mesh_pose.relative(&pose), convex.bounding_radius(), left * course.speed);
        let clear = course.mesh.distance(pose.position, radius + way) - radius;
        // Further than this, there would be too many triangles to go through.
        let window = way.smaller(radius.larger(course.mesh.grain()));
        self.island.meter.charge(40, 1);
        if clear >= window {
            return clear / course.speed + least;
        }
        let mut stride = window / course.speed + least;
        course.mesh.each_in_box(pose.position - (radius + window), pose.position + (radius + window), |_, triangle| {
            let (own, corner) = (triangle.normal(), triangle.0[0]);
            let normal = own * 1f64.copysign(own.dot(pose.position - corner));
            let gap = normal.dot(pose.to_world(convex.support(pose.unrotate(-normal))) - corner);
            let is_held =
                |point: &Constraint| point.start.normal().cross(mesh_pose.rotation * normal).length() <= SAME * SAME;
            let by_plane = course.lasts(s, gap, normal);
            self.island.meter.charge(8, 1);
            // Between the ends of a move, a point may seem to sink into the plane that holds it by more than its own size.
            if by_plane < stride && !(gap.abs() <= SAME * course.speed && self.held_points(course.pair).any(is_held)) {
                let (away, distance) = triangle.away(pose.position);
                stride = stride.smaller(by_plane.larger(course.lasts(s, distance - radius, away)));
            }
        });
        stride.larger(least)
    }

    /// Makes the pair's meeting at share `s`, out to `margin`, and returns the poses of its sides there.
    fn look(&mut self, course: &Course, s: f64, margin: f64) -> [Pose; 2] {
        let poses = self.poses_at(course.pair, s);
        self.island.meet_mesh(course.pair, &poses, margin.larger(2.0 * self.island.gathering_distance()));
        poses
    }

    /// Whether a point of a meeting, made at these poses, is a held one.
    fn is_same(&self, held: &Constraint, point: &MeshPoint, [pose, mesh_pose]: &[Pose; 2]) -> bool {
        let Source::Contact { pair, id, feature } = &held.source else { return false };
        let (pair, contact) = (&self.island.pairs[*pair], &point.contact);
        if contact.normal.dot(held.start.normal()) < SAME_FACE && *id != contact.id {
            return false;
        } else if *id == contact.id && !point.is_on_face() {
            return contact.normal.dot(held.start.normal()) > 0.0;
        }
        let touch = pair.touch(feature, pose, mesh_pose);
        let near = SAME * pair.sides[0].convex.bounding_radius() + self.island.precision.touch;
        let is_level = touch.normal.distance(contact.normal) <= SAME
            && (touch.gap - contact.gap).abs() <= DRIFT * self.island.precision.touch;
        is_level && (*id == contact.id || touch.position.distance(contact.position) <= near)
    }

    /// Whether the last meeting, made at these poses, has all the points that bear a load.
    fn keeps_its_supports(&self, course: &Course, poses: &[Pose; 2], margin: f64) -> bool {
        let (points, pair) = (&self.island.meshes.meeting.points, &self.island.pairs[course.pair]);
        let has_lifted = |held: &Constraint| match &held.source {
            Source::Contact { feature, .. } => pair.touch(feature, &poses[0], &poses[1]).gap > margin,
            Source::Joint { .. } => false,
        };
        let mut loaded = self.island.loaded_points(course.pair);
        loaded.all(|held| points.iter().any(|point| self.is_same(held, point, poses)) || has_lifted(held))
    }

    /// For the last meeting, made at the end of a range of shares: the first time that one of its points closed, and the
    /// deepest gap of any that is not held and cannot be followed back.
    fn closings(&self, course: &Course, poses: &[Pose; 2], [from, to]: [f64; 2]) -> (Option<Hit>, f64) {
        let (convex, touch) = (&self.island.pairs[course.pair].sides[0].convex, self.island.precision.touch);
        let (mut first, mut unexplained) = (None, 0f64);
        for point in &self.island.meshes.meeting.points {
            let (gap, is_closed) = (point.contact.gap, point.contact.gap < course.floor - touch);
            // A ball cannot graze a plane: it would have to curve away from it.
            let may_have_grazed = gap > touch
                && !(point.is_on_face()
                    && matches!(convex, Convex::Sphere { .. })
                    && course.velocity[1].dot(poses[1].unrotate(point.contact.normal)) <= 0.0);
            if !(is_closed || may_have_grazed)
                || self.held_points(course.pair).any(|held| self.is_same(held, point, poses))
            {
                continue;
            }
            self.island.meter.charge(50, 1);
            let feature = Tracked::Convex(point.feature(convex, &poses[0], course.mesh, &poses[1]));
            let watch = Watch::Point { pair: course.pair, feature };
            let deepest = if is_closed { Some((to, gap)) } else { self.graze(&watch, [from, to]) };
            let hit = deepest.and_then(|(to, gap)| self.trace_back(watch, course.floor, (from, to), gap));
            if is_closed && hit.is_none() {
                unexplained = unexplained.smaller(gap - course.floor);
            }
            first = earlier(first, hit);
        }
        (first, unexplained)
    }

    /// Whether another change of support may be timed.
    fn may_time(&self) -> bool {
        *self.changes_left > 0 && !self.island.is_hurried()
    }

    /// The share at which a support that is there at the start of a range, and gone at its end, has just run out.
    fn find_exit(&mut self, course: &Course, [mut held, mut gone]: [f64; 2], margin: f64) -> f64 {
        let end = gone;
        *self.changes_left -= 1;
        for _ in 0..HALVINGS {
            if gone - held <= course.overrun {
                break;
            }
            let middle = held.midpoint(gone);
            let poses = self.look(course, middle, margin);
            if self.keeps_its_supports(course, &poses, margin) { held = middle } else { gone = middle }
        }
        if gone + 4.0 * course.overrun < end { gone + course.overrun } else { end }
    }

    /// The event behind a point that is closed at the end of a range, and was not open at its start: it came in from the
    /// side, or took over from another. The move is to end before it has sunk by more than drift.
    fn find_entry(&mut self, course: &Course, [mut clear, mut sunk]: [f64; 2]) -> Hit {
        *self.changes_left = self.changes_left.saturating_sub(1);
        for _ in 0..HALVINGS {
            if (sunk - clear) * course.speed <= self.island.precision.touch {
                break;
            }
            let middle = clear.midpoint(sunk);
            let poses = self.look(course, middle, 0.0);
            match self.closings(course, &poses, [clear, middle]) {
                (Some(hit), 0.0) => return hit,
                (_, gap) if gap < -0.5 * DRIFT * self.island.precision.touch => sunk = middle,
                (_, 0.0) => clear = middle,
                _ => return ends_at(middle),
            }
        }
        ends_at(sunk)
    }

    pub(super) fn search_mesh(&mut self, index: usize) -> Option<Hit> {
        let mesh = self.island.pairs[index].sides[1].convex.mesh()?.clone();
        let (course, touch, mut last) = (self.course(index, &mesh), self.island.precision.touch, 0.0);
        let pair = &mut self.island.pairs[index];
        (pair.fresh, pair.next_clearance) = (false, (f64::NEG_INFINITY, DVec3::ZERO));
        let slack = PATH_ERROR * pair.thickness + DRIFT * touch;
        for _ in 0..MOST_PROBES {
            let mut s = (last + self.stride(&course, last)).smaller(1.0);
            // What it has grazed is no further off than it has come.
            let margin = slack + ((s - last) * course.speed).smaller(4.0 * course.overshoot);
            let (mut poses, mut exit) = (self.look(&course, s, margin), None);
            if self.may_time() && !self.keeps_its_supports(&course, &poses, margin) {
                s = self.find_exit(&course, [last, s], slack);
                (poses, exit) = (self.look(&course, s, margin), (s < 1.0).then_some(ends_at(s)));
            }
            let (hit, unexplained) = self.closings(&course, &poses, [last, s]);
            if hit.is_none() && unexplained < if self.may_time() { -DRIFT * touch } else { -slack } {
                return Some(self.find_entry(&course, [last, s]));
            } else if let Some(event) = hit.or(exit) {
                return Some(event);
            } else if s == 1.0 {
                // The next survey's gathering distance may be a little different.
                self.island.keep_meeting(index, 2.0 * self.island.gathering_distance());
                self.island.pairs[index].fresh = true;
                return None;
            }
            last = s;
            if self.island.meter.is_spent() {
                break;
            }
        }
        Some(ends_at(last))
    }
}

//! Finds the first event between a part and a surface.
//!
//! A surface is not convex, so no distance along one normal says that a pair stays apart. The part is looked at after
//! each short stride, with all that it may have passed through, and each such point is followed back to when it closed.
//!
//! A point that is held keeps to one smooth stretch. So a move also ends just after that runs out, at an edge or at a
//! jump of curvature, and the next move takes up whatever is there.

use glam::DVec3;

use super::{Hit, MOST_PROBES, PATH_ERROR, Search, Watch};
use crate::extremes::Extremes;
use crate::geometry::{Convex, Pose, Sheet, SheetFeature, SheetPoint};
use crate::solver::exact::island::{Source, Tracked};
use crate::solver::precision::DRIFT;

/// A stride is at most this share of the part's thickness, so that nothing gets deep enough to be unclear; but a move is
/// not cut into more than this many for that.
const STRIDE: (f64, f64) = (0.5, 32.0);

/// A point, or a ball that already touches, may go this share of the surface's grain.
const GRAIN_STRIDE: f64 = 0.25;

/// A move ends past the end of a stretch by this share of the way that it goes in a substep, and this many touching
/// distances. That is too little to change the motion, and enough to leave no doubt where it is.
const OVERRUN: (f64, f64) = (1e-6, 4.0);

/// The most halvings in a search for the end of a stretch.
const HALVINGS: u32 = 48;

/// Two readings are of one contact if they are within this share of the pair's scale.
const SAME_PLACE: f64 = 1e-5;

/// A point may come from nowhere as another divides, as the lowest of a tilting rim does. It is taken up once it has sunk
/// by this share of the pair's scale.
const UNEXPLAINED: f64 = 2e-6;

/// One pair over the move that was last tried.
struct Course<'a> {
    pair: usize,
    sheet: &'a Sheet,
    /// A bound on how far its part moves, in metres.
    travel: f64,
    /// See [`OVERRUN`], in metres.
    overrun: f64,
    /// The length that its errors go with.
    scale: f64,
}

/// What a point says of the stride that led to it.
#[expect(clippy::large_enum_variant, reason = "a step must not allocate")]
enum Verdict {
    Clear,
    Event(Hit),
    /// Something else was in its place until this share of the move, and has to be looked at then.
    LookAt(f64),
    /// It was not there to be held at the start, and will be by this share.
    Sooner(f64),
}

pub(super) fn ends_at(share: f64) -> Hit {
    Hit { share, watch: None, floor: 0.0, rebound: false }
}

impl Search<'_> {
    fn pose_at(&self, course: &Course, s: f64) -> Pose {
        let side = &self.island.pairs[course.pair].sides[0];
        match s {
            0.0 => side.pose(&self.island.members.frames[side.node].pose),
            1.0 => side.pose(&self.trial.end_frames[side.node].pose),
            _ => side.pose(&self.on_path(side.node, s).pose()),
        }
    }

    fn beyond_at(&self, course: &Course, feature: &SheetFeature, s: f64) -> f64 {
        self.island.meter.charge(15, 1);
        feature.beyond(course.sheet, &self.island.pairs[course.pair].sides[0].convex, &self.pose_at(course, s))
    }

    /// Narrows a range of shares, at whose ends a feature is on either side of being `level` metres beyond its stretch.
    fn narrow(
        &self,
        course: &Course,
        feature: &SheetFeature,
        level: f64,
        [mut inside, mut outside]: [f64; 2],
    ) -> [f64; 2] {
        for _ in 0..HALVINGS {
            let middle = 0.5 * (inside + outside);
            if self.beyond_at(course, feature, middle) <= level {
                inside = middle
            } else {
                outside = middle
            }
            if (outside - inside).abs() * course.travel <= 0.25 * self.island.precision.touch {
                break;
            }
        }
        [inside, outside]
    }

    /// The features that the move holds, with their ids and their gaps at its start.
    fn held(&self, index: usize) -> impl Iterator<Item = (&SheetFeature, u32, f64)> {
        self.island.active().filter_map(move |constraint| match &constraint.source {
            Source::Contact { pair, id, feature: Tracked::Sheet(feature) } if *pair == index => {
                Some((feature, *id, constraint.start.row.gap))
            }
            _ => None,
        })
    }

    /// The share of the move at which the first held point has just run out, or else 1.
    fn first_exit(&self, course: &Course) -> f64 {
        self.held(course.pair).fold(1.0, |first, (feature, ..)| {
            let last = self.beyond_at(course, feature, first);
            let level =
                if last > 0.0 { self.beyond_at(course, feature, 0.0).larger(0.0) + course.overrun } else { 0.0 };
            if last > level + course.overrun { self.narrow(course, feature, level, [0.0, first])[1] } else { first }
        })
    }

    pub(super) fn search_sheet(&mut self, index: usize) -> Option<Hit> {
        let (gathering, pair) = (self.island.gathering_distance(), &self.island.pairs[index]);
        let (sheet, side) = (pair.on_sheet.as_ref()?.sheet.clone(), &pair.sides[0]);
        let path = &self.paths[side.node];
        let (travel, radius) =
            (path.fastest_shift() + side.spin_radius * path.fastest_turn, side.convex.bounding_radius());
        let overrun = OVERRUN.0 * travel * self.island.h / self.span + OVERRUN.1 * self.island.precision.touch;
        let course =
            Course { pair: index, sheet: &sheet, travel, overrun, scale: pair.thickness.larger(sheet.capture(0.0)) };
        let is_held = self.held(index).next().is_some();
        let longest = match side.convex {
            Convex::Sphere { radius } if is_held || radius == 0.0 => radius.larger(GRAIN_STRIDE * sheet.grain()),
            _ => (STRIDE.0 * pair.thickness).larger(travel / STRIDE.1),
        };
        let (limit, mut last, mut sooner) = (self.first_exit(&course), 0.0, None);
        let pair = &mut self.island.pairs[index];
        (pair.fresh, pair.next_clearance) = (false, (f64::NEG_INFINITY, DVec3::ZERO));
        for _ in 0..MOST_PROBES {
            let mut stride = longest;
            if !is_held && (limit - last) * travel > stride {
                // Through open space, strides are as long as it is clear.
                let (center, mut clear) = (self.pose_at(&course, last).position, (limit - last) * travel);
                while clear > stride && sheet.may_reach(center, radius + clear) {
                    clear *= 0.5;
                }
                stride = stride.larger(clear);
            }
            let s = sooner.take().unwrap_or((last + stride / travel).smaller(limit));
            let stride = ((s - last) * travel).smaller(longest) + self.island.precision.touch;
            self.island.meet_sheet(index, &self.pose_at(&course, s), stride.larger(2.0 * gathering), stride);
            match self.judge_points(&course, [last, s]) {
                Verdict::Event(hit) => return Some(hit),
                Verdict::Sooner(share) => {
                    *self.changes_left -= 1;
                    return Some(ends_at(share));
                }
                Verdict::LookAt(share) => sooner = Some(share),
                Verdict::Clear if s < limit => last = s,
                Verdict::Clear => {
                    self.island.pairs[index].fresh = limit == 1.0;
                    return (limit < 1.0).then_some(ends_at(limit));
                }
            }
            if self.island.meter.is_spent() {
                break;
            }
        }
        Some(ends_at(if last > 0.0 { last } else { 0.5 * limit }))
    }

    /// The verdict that comes first, of the points of the meeting that was made at the end of a stride.
    fn judge_points(&self, course: &Course, stride: [f64; 2]) -> Verdict {
        let Some(on_sheet) = &self.island.pairs[course.pair].on_sheet else { return Verdict::Clear };
        let share = |verdict: &Verdict| match *verdict {
            Verdict::Clear => f64::INFINITY,
            Verdict::Event(Hit { share, .. }) | Verdict::LookAt(share) | Verdict::Sooner(share) => share,
        };
        let each = self.island.meetings[on_sheet.meeting].points.iter().map(|point| self.judge(course, point, stride));
        each.fold(Verdict::Clear, |first, next| if share(&next) < share(&first) { next } else { first })
    }

    fn judge(
        &self,
        course: &Course,
        SheetPoint { contact, feature, is_real, .. }: &SheetPoint,
        [from, mut to]: [f64; 2],
    ) -> Verdict {
        let (touch, slack) = (self.island.precision.touch, PATH_ERROR * course.scale);
        let (watch, mut gap) = (Watch::Point { pair: course.pair, feature: Tracked::Sheet(*feature) }, contact.gap);
        let halve = Verdict::Event(ends_at(0.5 * (from + to)));
        if *is_real
            && gap.abs() <= DRIFT * touch
            && let Some(share) = self.slides_on(course, feature, [from, to])
        {
            return Verdict::Event(ends_at(share));
        }
        if gap >= -touch {
            let is_held = gap <= slack && self.held(course.pair).next().is_some();
            let Some(graze) = (!is_held).then(|| self.graze(&watch, [from, to])).flatten() else {
                return Verdict::Clear;
            };
            (to, gap) = graze;
        } else {
            let pose = self.pose_at(course, to);
            let is_same = |(held, ..): &(&SheetFeature, u32, f64)| {
                let held = held.at(course.sheet, &pose);
                held.position.distance(contact.position) <= SAME_PLACE * course.scale
                    && held.normal.distance(contact.normal) <= SAME_PLACE
            };
            if let Some((.., first_gap)) = self.held(course.pair).find(is_same) {
                // One that is far too deep between the ends of the move has been carried over a bump.
                let skips = to < 1.0 && gap < first_gap.smaller(0.0) - slack - self.island.precision.size * PATH_ERROR;
                return if skips { halve } else { Verdict::Clear };
            }
        }
        self.island.meter.charge(50, 1);
        let (is_within, first_beyond) =
            (self.beyond_at(course, feature, to) <= touch, self.beyond_at(course, feature, from));
        if is_within && first_beyond > touch {
            let entry = self.narrow(course, feature, 0.0, [to, from])[1];
            if from < entry && entry < to && (to - entry) * course.travel > touch {
                return Verdict::LookAt(entry);
            }
        }
        if let Some(hit) = self.trace_back(watch, 0.0, (from, to), gap) {
            let is_true = self.beyond_at(course, feature, hit.share) <= touch;
            return if is_true {
                Verdict::Event(hit)
            } else if is_within && *is_real {
                halve
            } else {
                Verdict::Clear
            };
        }
        // It was closed already. If it is coming out, or was deep, it is on its way through from behind.
        let first_gap = self.read_on_path(&watch, from).0;
        if !(is_within && *is_real) || gap >= first_gap - touch || first_gap < -slack {
            return Verdict::Clear;
        }
        let step = course.overrun / course.travel;
        if from > 0.0 || first_beyond > -0.5 * course.overrun {
            // It has just come level, as one does that slides on from a floor. The next move is to hold it.
            if from + 3.0 * step < 1.0 { Verdict::Event(ends_at(from + step)) } else { Verdict::Clear }
        } else if gap < first_gap - slack - DRIFT * touch {
            halve
        } else if first_gap - gap > 2.0 * UNEXPLAINED * course.scale && *self.changes_left > 0 {
            Verdict::Sooner(from + (to - from) * UNEXPLAINED * course.scale / (first_gap - gap))
        } else {
            Verdict::Clear
        }
    }

    /// The share of the move at which a point has just come on to a surface from a floor that is flush with it. No gap
    /// closes there, but the friction changes.
    fn slides_on(&self, course: &Course, feature: &SheetFeature, [from, to]: [f64; 2]) -> Option<f64> {
        let (island, node) = (&*self.island, self.island.pairs[course.pair].sides[0].node);
        let comes_on = !island.is_hurried()
            && self.held(course.pair).next().is_none()
            && island.active().any(|point| point.nodes[0] == node && island.is_on_floor(point))
            && self.beyond_at(course, feature, from) > 0.0
            && self.beyond_at(course, feature, to) <= 0.0;
        let entry = comes_on.then(|| self.narrow(course, feature, 0.0, [to, from])[0])?;
        let step = course.overrun / course.travel;
        (entry + 3.0 * step < 1.0).then_some(entry + step)
    }

    /// The share and the gap at which a point was deepest, if it closed and opened again within a stride.
    pub(super) fn graze(&self, watch: &Watch, [mut from, mut to]: [f64; 2]) -> Option<(f64, f64)> {
        /// Steps of false position toward where the rate is zero. The gap's error is the square of theirs.
        const STEPS: u32 = 3;
        let mut closing = Some(self.read_on_path(watch, from).1).filter(|&rate| rate < 0.0)?;
        let mut opening = Some(self.read_on_path(watch, to).1).filter(|&rate| rate > 0.0)?;
        for _ in 0..STEPS {
            let share = from + (to - from) * (closing / (closing - opening));
            let (gap, rate) = self.read_on_path(watch, share);
            if gap < -self.island.precision.touch {
                return Some((share, gap));
            }
            if rate < 0.0 { (from, closing) = (share, rate) } else { (to, opening) = (share, rate) }
        }
        None
    }
}

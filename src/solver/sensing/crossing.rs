//! The times in a pass at which two parts begin and cease to overlap.
//!
//! A stretch of time is split until bounds on the gap show that it stays on one side of zero, or until the stretch is so
//! plain that its two ends tell all. Seen from the larger part, the smaller moves along a chord, from which the bend of
//! its path and its turning take its surface by a known amount. Along a chord, the gap between convex solids is a convex
//! function of time: it lies above its tangents and below its own chord. Any other gap changes no faster than the speed.

use super::probe::{Probe, Prober};
use crate::extremes::Extremes;
use crate::solver::leg::{Leg, bend, side_by_side};

/// Parts overlap within this share of the smaller one's size, and then until they are twice as far apart. So one that
/// slides along the other's face is inside, and stays so.
const TOUCHING: f64 = 1e-9;

/// A stretch is plain if the motion departs from its chord by less than this share of that size. The gap then turns at most
/// once in it, which its rates at the ends show.
const PLAIN: f64 = 0.05;

/// No stretch is plain in which either thing turns by more than this many radians, unless turning leaves its part in place.
const LARGEST_TURN: f64 = 0.5;

/// To a point, the other part's size is no less than this share of its radius, however thin it is.
const THINNEST: f64 = 0.01;

/// A stretch is split no nearer to an end than this share of it.
const LEAST_SHARE: f64 = 1.0 / 16.0;

/// The most splits within each other, which is beyond the last digit of a time, and the most probes for one leg.
const DEEPEST: u32 = 64;
const MOST_PROBES: u32 = 4000;

/// A crossing has been found within this share of the touching distance.
const FOUND: f64 = 0.01;

/// Its time is moved to where the gap is zero, if that is within this share of the pass.
const NEARBY: f64 = 1e-3;

#[derive(Clone, Copy)]
pub struct Crossing {
    /// When the gap passed the touching distance, and when it was zero, in seconds since the start of the pass. The
    /// second may lie just outside the pass.
    pub seen: f64,
    pub time: f64,
    pub enters: bool,
    pub probe: Probe,
}

#[derive(Clone, Copy)]
struct Sample {
    time: f64,
    /// The gap, less the touching distance.
    height: f64,
    probe: Probe,
}

impl Sample {
    fn is_inside(&self) -> bool {
        self.height <= 0.0
    }
}

/// Where the lines through (0, a) and (1, b) with these slopes meet, and their value there, if they make a valley.
fn valley([a, b]: [f64; 2], [first, last]: [f64; 2]) -> Option<(f64, f64)> {
    (first < 0.0 && last > 0.0).then(|| {
        let share = ((b - last - a) / (first - last)).larger(0.0).smaller(1.0);
        (share, (a + first * share).larger(b - last * (1.0 - share)))
    })
}

struct Search<'a> {
    prober: &'a Prober<'a>,
    legs: [&'a Leg; 2],
    /// In metres: the touching distance, the departure that is still plain, and the distance to which gaps are needed.
    touching: f64,
    plain: f64,
    margin: f64,
    dt: f64,
    probes_left: u32,
    found: &'a mut Vec<Crossing>,
}

impl Search<'_> {
    fn sample(&mut self, time: f64) -> Sample {
        self.probes_left = self.probes_left.saturating_sub(1);
        let probe = self.prober.probe(&self.legs.map(|leg| leg.at(time)), self.margin, self.touching);
        Sample { time, height: probe.gap - self.touching, probe }
    }

    /// The fastest that a thing turns whose part moves as it does, in rad/s.
    fn spin(&self) -> f64 {
        let sides = self.legs.iter().zip(&self.prober.solids);
        let turning = sides.filter(|(_, solid)| solid.convex.spin_radius() + solid.local.position.length() > 0.0);
        turning.flat_map(|(leg, _)| &leg.ends).map(|end| end.angular_velocity.length()).fold(0.0, f64::larger)
    }

    /// The share at which a stretch has to be split, or `None` if its ends tell all.
    fn split(&self, a: &Sample, b: &Sample) -> Option<f64> {
        let (h, chord) = (b.time - a.time, b.probe.offset - a.probe.offset);
        let is_convex = self.prober.solids.iter().all(|solid| solid.is_convex());
        let departure =
            0.5 * bend(chord, [a.probe.velocity, b.probe.velocity], h) + h * a.probe.swing.larger(b.probe.swing);
        let doubt = departure + if is_convex { 0.0 } else { chord.length() };
        if self.spin() * h > LARGEST_TURN {
            return Some(0.5);
        } else if a.is_inside() != b.is_inside() {
            return (doubt > self.plain).then_some(0.5);
        }
        // From here on, heights are measured toward the side that both ends are on.
        let side = if a.is_inside() { -1.0 } else { 1.0 };
        let heights = [side * a.height, side * b.height];
        let lowest_end = heights[0].smaller(heights[1]);
        let (share, least) = if !is_convex {
            (0.5, 0.5 * (heights[0] + heights[1] - chord.length()))
        } else if a.is_inside() {
            (0.5, lowest_end)
        } else {
            valley(heights, [a, b].map(|end| end.probe.away.dot(chord))).unwrap_or((0.5, lowest_end))
        };
        if least > departure {
            return None;
        } else if doubt > self.plain || (is_convex && least < 0.0) {
            return Some(if least < 0.0 { share } else { 0.5 });
        }
        // A point that goes through a mesh has a gap with a corner, which tangents can place only roughly.
        let slopes = [a, b].map(|end| side * end.probe.rate * h);
        let may_cross = |&(_, least): &(f64, f64)| least < 0.0 || (!is_convex && slopes[1] - slopes[0] > lowest_end);
        valley(heights, slopes).filter(may_cross).map(|(share, _)| share)
    }

    fn search(&mut self, a: &Sample, b: &Sample, depth: u32) {
        let share = self.split(a, b).filter(|_| depth < DEEPEST && self.probes_left > 0);
        let time = share.map(|share| a.time + (b.time - a.time) * share.larger(LEAST_SHARE).smaller(1.0 - LEAST_SHARE));
        if let Some(time) = time.filter(|&time| a.time < time && time < b.time) {
            let middle = self.sample(time);
            self.search(a, &middle, depth + 1);
            self.search(&middle, b, depth + 1);
        } else if a.is_inside() != b.is_inside() {
            self.close_in(*a, *b);
        }
    }

    /// Finds the one crossing between two samples by Newton's method, with bisection where that is slow.
    fn close_in(&mut self, mut a: Sample, mut b: Sample) {
        let (enters, mut last) = (b.is_inside(), if b.is_inside() { a } else { b });
        for attempt in 0..2 * DEEPEST {
            let is_between = |time: &f64| a.time < *time && *time < b.time;
            let guesses = [last, a, b].map(|from| from.time - from.height / from.probe.rate);
            let newton = guesses.into_iter().filter(|_| attempt % 4 != 3);
            let time = newton.chain([a.time.midpoint(b.time)]).find(is_between);
            let Some(time) = time.filter(|_| last.height.abs() > FOUND * self.touching) else { break };
            last = self.sample(time);
            *(if last.is_inside() == enters { &mut b } else { &mut a }) = last;
        }
        let time = last.time - last.probe.gap / last.probe.rate;
        let time = if (time - last.time).abs() < NEARBY * self.dt { time } else { last.time };
        self.found.push(Crossing { seen: last.time, time, enters, probe: last.probe });
    }
}

/// Adds the crossings of two parts to `found`, as their things follow these paths, along which no point of one moves more
/// than `reach` relative to the other. Returns whether they overlap at the start, and how they are placed there if that is
/// news.
pub fn find(
    prober: &Prober,
    paths: [&[Leg]; 2],
    reach: f64,
    was_inside: bool,
    found: &mut Vec<Crossing>,
) -> (bool, Probe) {
    let (larger, starts) = (&prober.larger().convex, paths.map(|path| path[0].ends[0]));
    let to_point = || larger.half_wall().larger(THINNEST * larger.bounding_radius());
    let size = if prober.radius > 0.0 { prober.radius } else { to_point() };
    let touching = (TOUCHING * size + Prober::noise(&starts)) * if was_inside { 2.0 } else { 1.0 };
    if let Some(overlap) = prober.plainly_overlap(&starts, reach + touching).filter(|&overlap| was_inside || !overlap) {
        return (overlap, Probe::default());
    }
    let (margin, dt) = (2.0 * (reach + touching), paths[0][paths[0].len() - 1].times[1]);
    let legs = paths.map(|path| &path[0]);
    let mut search = Search { prober, legs, touching, plain: PLAIN * size, margin, dt, probes_left: 0, found };
    let start = search.sample(0.0);
    if start.height.abs() > reach {
        return (start.is_inside(), start.probe);
    }
    let mut last = start;
    for ([from, to], legs) in side_by_side(paths[0], paths[1]) {
        (search.legs, search.probes_left) = (legs, MOST_PROBES);
        let first = if from > 0.0 { search.sample(from) } else { start };
        if first.is_inside() != last.is_inside() {
            search.found.push(Crossing { seen: from, time: from, enters: first.is_inside(), probe: first.probe });
        }
        last = search.sample(to);
        search.search(&first, &last, 0);
    }
    (start.is_inside(), start.probe)
}

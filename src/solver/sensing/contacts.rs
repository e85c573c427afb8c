//! When the contacts that are reported begin and end.
//!
//! Outside the crowd tier, a leg ends at each impact. So it is enough to look at the ends of legs, and within one only for a
//! contact that has begun or ended smoothly, as at a seam. In a crowd, the contacts' own gaps and forces decide.

use std::borrow::Cow;

use bytemuck::{Pod, Zeroable};
use glam::DVec3;

use super::Pass;
use super::probe::{Probe, Prober, Thing};
use crate::collision::{Collision, NearPair};
use crate::extremes::Extremes;
use crate::model::{Id, Kinematics, NONE};
use crate::solver::leg::{Leg, side_by_side};
use crate::solver::precision::Precision;
use crate::solver::report::{Event, EventKind, Tier};

/// Things touch within this share of the smaller one's size, and then until they are twice as far apart. It is well above
/// the drift of an exact contact.
const TOUCHING: f64 = 1e-7;

/// A gap that changes by less than this share of that size in a step is not being struck.
const SLOW: f64 = 1e-6;

/// One that bears no load and grows by more than this share in a step has let go. Off a curved surface that comes long
/// before any gap shows, which grows as the cube of the time.
const OPENING: f64 = 1e-9;

/// A time within a leg is found by this many halvings, to a billionth of it.
const HALVINGS: u32 = 30;

/// In a crowd, a contact with no load begins within this share of its touching distance, and ends beyond the whole of it.
const SOFT_BEGINNING: f32 = 0.05;

/// Two things that touch.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct Touching {
    /// Their ids, the lower first, and as their events have them.
    key: [Id; 2],
    ids: [Id; 2],
}

impl Touching {
    fn new(ids @ [a, b]: [Id; 2]) -> Self {
        Self { key: [a.min(b), a.max(b)], ids }
    }
}

/// Two parts that may touch in this pass. The first is of a mover that is awake.
#[derive(Clone, Copy)]
struct Candidate {
    pair: Touching,
    mover: u32,
    /// Of each thing.
    parts: [u32; 2],
    /// Index into the solver's contacts, or [`NONE`].
    contact: u32,
}

#[derive(Default)]
pub struct Contacts {
    /// In the order of their keys.
    pub touching: Vec<Touching>,
    /// Whether each mover's contacts are followed.
    is_followed: Vec<bool>,
    // Scratch space.
    before: Vec<Touching>,
    candidates: Vec<Candidate>,
    /// The crowd's impacts in this pass, with their keys.
    impacts: Vec<([Id; 2], Event)>,
    paths: [Vec<Leg>; 2],
}

/// What is known of one pair as the pass goes on.
struct Story<'a> {
    pair: Touching,
    touches: bool,
    /// When the pass began.
    start: f64,
    events: &'a mut Vec<Event>,
}

impl Story<'_> {
    /// The contact begins or ends, `since` seconds into the pass.
    fn turn(&mut self, since: f64, point: DVec3, normal: DVec3) {
        self.touches = !self.touches;
        let kind = if self.touches { EventKind::Contact } else { EventKind::Separation };
        self.events.push(Event::notice(kind, self.start + since, self.pair.ids, point, normal));
    }
}

fn is_loaded(collision: &Collision, contact: u32) -> bool {
    contact != NONE && collision.contacts.points(&collision.contacts[contact]).iter().any(|point| point.force > 0.0)
}

impl Contacts {
    fn list_candidates(&mut self, pass: Pass, collision: &Collision, near: &[NearPair]) {
        let (model, filters) = (pass.model, &pass.model.filters);
        self.candidates.clear();
        if !filters.follows_any_contacts() {
            return;
        } else if pass.follows_edit {
            self.is_followed.clear();
            self.is_followed.extend(model.movers.id.iter().map(|&id| filters.follows_contacts(id)));
        }
        let is_followed = |side: u32| match collision.owners.get(side as usize) {
            Some(&mover) => self.is_followed[mover as usize],
            None => filters.follows_contacts(collision.id_of(model, side)),
        };
        // The channels of a mesh or a surface are all one part.
        let part_of = |side: u32| {
            let collider = collision.colliders.get(side as usize).filter(|own| own.convex.mesh().is_none());
            collider.map_or(0, |own| own.name.part)
        };
        for near in near.iter().filter(|near| is_followed(near.a) || is_followed(near.b)) {
            let sides = [near.a, near.b];
            self.candidates.push(Candidate {
                pair: Touching::new(sides.map(|side| collision.id_of(model, side))),
                mover: collision.owners[near.a as usize],
                parts: sides.map(part_of),
                contact: near.contact,
            });
        }
        // A point with no collider can meet any plane, and has legs if it came near one.
        for mover in pass.trail.movers().filter(|&mover| !collision.lists_points && collision.parts(mover).is_empty()) {
            let own = model.movers.id[mover as usize];
            let is_met = |&plane: &Id| {
                (self.is_followed[mover as usize] || filters.follows_contacts(plane)) && model.collide([own, plane])
            };
            let pairs = model.planes.iter().map(|plane| plane.id).filter(is_met).map(|id| Touching::new([own, id]));
            self.candidates.extend(pairs.map(|pair| Candidate { pair, mover, parts: [0; 2], contact: NONE }));
        }
        self.candidates.sort_unstable_by_key(|each| (each.pair.key, each.parts, each.contact));
    }

    /// Adds the pass's events to `events`. The solver has logged those in `logged`.
    pub(super) fn follow(
        &mut self,
        pass: Pass,
        (collision, near): (&Collision, &[NearPair]),
        logged: impl Iterator<Item = Event>,
        events: &mut Vec<Event>,
    ) {
        self.list_candidates(pass, collision, near);
        let in_crowd = |each: &Candidate| pass.status[each.mover as usize].is_in(Tier::Crowd);
        self.impacts.clear();
        if self.candidates.iter().any(in_crowd) {
            let impacts = logged.filter(|event| event.kind == EventKind::Impact);
            self.impacts.extend(impacts.map(|event| (Touching::new([event.a, event.b]).key, event)));
            self.impacts.sort_unstable_by_key(|(key, event)| (*key, event.time.to_bits()));
        }
        std::mem::swap(&mut self.before, &mut self.touching);
        self.touching.clear();
        let mut before = self.before.iter().copied().peekable();
        for parts in self.candidates.chunk_by(|one, other| one.pair.key == other.pair.key) {
            let pair = parts[0].pair;
            while let Some(apart) = before.next_if(|old| old.key < pair.key) {
                self.touching.extend(carry_over(pass, apart, events));
            }
            let touches = before.next_if(|old| old.key == pair.key).is_some();
            let mut story = Story { pair, touches, start: pass.model.time, events };
            if in_crowd(&parts[0]) {
                let first = self.impacts.get(self.impacts.partition_point(|impact| impact.0 < pair.key));
                let impact = first.filter(|impact| impact.0 == pair.key).map(|impact| &impact.1);
                follow_soft(pass, collision, parts, impact, &mut story);
            } else {
                follow_exact(pass, collision, parts, &mut self.paths, &mut story);
            }
            self.touching.extend(story.touches.then_some(pair));
        }
        self.touching.extend(before.filter_map(|apart| carry_over(pass, apart, events)));
    }
}

/// For a pair that touched and is not listed now. It still touches if it is asleep, and has otherwise been parted.
fn carry_over(pass: Pass, pair: Touching, events: &mut Vec<Event>) -> Option<Touching> {
    let (model, movers) = (pass.model, pair.ids.map(|id| pass.model.movers.index_of(id)));
    let is_there = |id: Id| model.material_of(id).is_some();
    if pass.follows_edit && pair.ids.iter().all(|&id| is_there(id) && !model.filters.follows_contacts(id)) {
        return None;
    }
    let sleeps = movers.iter().flatten().any(|&mover| pass.status[mover].is_asleep());
    if sleeps && !movers.iter().flatten().any(|&mover| pass.stirs(mover)) {
        return Some(pair);
    }
    let point = movers[0].map_or(DVec3::ZERO, |mover| pass.trail.first_point(model, mover).0);
    events.push(Event::notice(EventKind::Separation, model.time, pair.ids, point, DVec3::ZERO));
    None
}

/// In a crowd. Its contacts have their gaps as of the start of the pass, and their forces as of the end.
fn follow_soft(pass: Pass, collision: &Collision, parts: &[Candidate], impact: Option<&Event>, story: &mut Story) {
    let held = || parts.iter().filter(|each| each.contact != NONE).map(|each| each.contact);
    let all = held().map(|index| &collision.contacts[index]);
    let Some(nearest) = all.reduce(|best, next| if next.separation < best.separation { next } else { best }) else {
        return;
    };
    let is_within = |share: f32| nearest.count > 0 && nearest.separation <= share * nearest.touching;
    let bears = || impact.is_some() || held().any(|index| is_loaded(collision, index));
    let since = match (story.touches, impact) {
        (true, _) if is_within(1.0) || bears() => return,
        (true, _) => 0.0,
        (false, Some(impact)) => return story.turn(impact.time - story.start, impact.point, impact.normal),
        (false, None) if is_within(SOFT_BEGINNING) => 0.0,
        (false, None) if bears() => pass.dt,
        (false, None) => return,
    };
    let points = collision.contacts.points(nearest);
    let arm = points.iter().map(|point| point.arm.as_dvec3()).sum::<DVec3>() / points.len().max(1) as f64;
    story.turn(since, pass.trail.first_point(pass.model, parts[0].mover as usize).0 + arm, nearest.normal.as_dvec3());
}

/// When something first `holds` between two times, and the probe then. It holds at the second time, if not at the first.
fn earliest(
    [mut low, mut high]: [f64; 2],
    [first, mut last]: [Probe; 2],
    look: impl Fn(f64) -> Probe,
    holds: &dyn Fn(&Probe) -> bool,
) -> (f64, Probe) {
    if holds(&first) {
        return (low, first);
    }
    for _ in 0..HALVINGS {
        let (middle, there) = (low.midpoint(high), look(low.midpoint(high)));
        if holds(&there) { (high, last) = (middle, there) } else { low = middle }
    }
    (high, last)
}

/// Along the legs of the exact tier or of a kernel.
fn follow_exact(pass: Pass, collision: &Collision, parts: &[Candidate], paths: &mut [Vec<Leg>; 2], story: &mut Story) {
    let (model, timestep) = (pass.model, pass.model.settings.timestep);
    let things = story.pair.ids.map(|id| Thing::find(model, id));
    let [own, other] = things.map(|thing| pass.ends(&thing));
    let (start, end) = ([own[0], other[0]], [own[1], other[1]]);
    let prober = |each: &Candidate| {
        let mut solids = [0, 1].map(|side| things[side].part(model, each.parts[side] as usize));
        solids[1].sheet.iter_mut().for_each(|sheet| sheet.1 = collision.lanes.get(each.pair.ids));
        if let Some(mesh) = solids[1].convex.mesh() {
            solids[0].convex =
                Cow::Owned(mesh.acting(&start[1].pose().compose(&solids[1].local), &solids[0].convex).into_owned());
        }
        Prober::new(solids)
    };
    let probers = || parts.chunk_by(|one, other| one.parts == other.parts).map(|alike| prober(&alike[0]));
    let size = if things.iter().any(|thing| model.movers.radius.get(thing.mover as usize) == Some(&0.0)) {
        Precision::size_of_point(start[0].velocity - start[1].velocity, model.settings.gravity, timestep)
    } else {
        probers().map(|each| each.radius).fold(0.0, f64::larger)
    };
    let noise = Prober::noise(&start);
    let (touching, [slow, opening]) =
        (TOUCHING * size + noise, [SLOW, OPENING].map(|own| (own * size + noise) / timestep));
    let look = |states: [Kinematics; 2]| {
        let both = |one: Probe, other: Probe| {
            let nearer = if other.gap < one.gap { other } else { one };
            let rate =
                if one.gap.larger(other.gap) <= 2.0 * touching { one.rate.smaller(other.rate) } else { nearer.rate };
            Probe { rate, ..nearer }
        };
        probers().map(|each| each.probe(&states, 4.0 * touching, touching)).reduce(both).unwrap_or_default()
    };
    let was_struck = |before: &Probe, after: &Probe| before.rate < -slow && after.rate > 0.5 * before.rate;
    let rests = |probe: &Probe| probe.gap <= touching && (-slow..=opening).contains(&probe.rate);
    let is_held = parts.iter().any(|each| is_loaded(collision, each.contact));
    things.iter().zip(&mut *paths).for_each(|(thing, path)| pass.trace(thing, path));
    let (mut states, mut last) = (start, look(start));
    for ([from, to], legs) in side_by_side(&paths[0], &paths[1]) {
        let at = |time: f64| legs.map(|leg| leg.at(time));
        let first = if at(from) == states { last } else { look(at(from)) };
        let arrives = first.gap <= touching && was_struck(&last, &first);
        states = at(to);
        last = look(states);
        let first_time =
            |holds: &dyn Fn(&Probe) -> bool| earliest([from, to], [first, last], |time| look(at(time)), holds);
        if !story.touches && (arrives || rests(&first)) {
            story.turn(from, first.point, first.normal);
        } else if !story.touches && rests(&last) {
            let (time, there) = first_time(&rests);
            story.turn(time, there.point, there.normal);
            continue;
        }
        let has_parted = first.gap.larger(last.gap) > 2.0 * touching || (!is_held && last.rate > opening);
        let has_hopped = || first.rate > slow && look(at(from.midpoint(to))).gap > 2.0 * touching;
        if story.touches && (has_parted || has_hopped()) {
            let (time, there) = first_time(&|probe| probe.gap > 2.0 * touching || probe.rate > opening);
            story.turn(time, there.point, there.normal);
        }
    }
    if !story.touches && last.gap <= touching && end != states && was_struck(&last, &look(end)) {
        story.turn(pass.dt, last.point, last.normal);
    }
}

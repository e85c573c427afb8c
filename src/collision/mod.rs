//! Finds, once in a step, the pairs of parts that may touch during it.
//!
//! Each part sweeps along its present velocity, with some slack to either side. An island that strays further than its
//! slack, as after an impact, calls [`Collision::widen`] and is solved again if that brings anything new within reach.

pub mod broad_phase;
mod collider;
mod contact;
mod driven_planes;
mod examine;
mod lanes;
mod meshes;
mod normals;
mod persist;
mod pressure;
mod rolling;
mod rounds;
mod sheets;
mod shoves;
mod tidy;
mod wedges;

pub use collider::{Collider, Sweep};
pub use contact::{Contact, ContactForces, ContactPoint, Contacts};
use glam::DVec3;
pub use rolling::Rolling;
pub use sheets::is_spare;

use crate::collision::broad_phase::{Aabb, BroadPhase, HALF_SPACE, REGION, TooManyPairs};
use crate::geometry::{AxisHint, Convex, Manifold, Pose, Query, collide};
use crate::lanes::Lane;
use crate::model::{Id, Model, NONE, Surface};
use crate::topology::Topology;

/// The crowd tier's touching distance, as a share of the thinner side's thickness.
pub const SOFT_TOUCH: f64 = 0.02;

/// A part that its crowd may knock off course has at least this share of its thickness as slack. More would pair it with
/// its neighbours' neighbours.
const JOSTLED_SLACK: f64 = 0.4;

/// A box in the broad phase is replaced when it is this many times longer than a new one would be. Otherwise things that
/// have landed would keep the boxes of their fall, and far more pairs.
const TOO_ROOMY: f64 = 1.25;

/// A contact's points are measured from its first side in single precision. From the centre of something this many times
/// thicker, such as a planet, they would miss the other side.
const DWARFING: f64 = 1000.0;

/// A world may hold this many pairs, and [`PAIRS_EACH`] more for each part. Only a heap of overlapping things has more.
const PAIRS_ALWAYS: usize = 150_000;
const PAIRS_EACH: usize = 40;

/// Why the pairs of a step could not be listed in reasonable time.
#[derive(Clone, Copy, Debug)]
pub enum Overload {
    /// Too many boxes, cylinders or hulls lie deep inside each other.
    TooBuried,
    /// More than `limit` pairs are close enough to touch.
    TooCrowded { limit: usize },
}

/// Two parts that may touch in this step. `a` is a collider that moves.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct NearPair {
    pub a: u32,
    /// A collider, or [`HALF_SPACE`] plus a plane's index, or a channel of a surface from [`REGION`] up.
    pub b: u32,
    /// Index into [`Collision::contacts`], or [`NONE`] for a pair that was found late or is deferred.
    pub contact: u32,
    /// How many points that contact has.
    pub points: u32,
    /// The broad phase's pair if its contact is left to [`Collision::ensure_contact`], or [`NONE`].
    deferred: u32,
}

impl NearPair {
    fn without_contact(a: u32, b: u32) -> Self {
        Self { a, b, contact: NONE, points: 0, deferred: NONE }
    }

    /// The same for a pair in either order.
    pub fn key(&self) -> u64 {
        u64::from(self.a.min(self.b)) << 32 | u64::from(self.a.max(self.b))
    }

    /// Lists some of `all` once each, in an order that does not depend on how they were found. `chosen` has the
    /// [key](Self::key) and the index of each.
    pub fn list_once(all: &[Self], chosen: &mut [(u64, u32)], list: &mut Vec<Self>) {
        list.clear();
        Self::append_once(all, chosen, list);
    }

    /// The same, after what `list` has already.
    pub fn append_once(all: &[Self], chosen: &mut [(u64, u32)], list: &mut Vec<Self>) {
        chosen.sort_unstable();
        let mut last = None;
        for &(key, index) in &*chosen {
            if last.replace(key) != Some(key) {
                list.push(all[index as usize]);
            }
        }
    }
}

#[derive(Default)]
pub struct Collision {
    pub colliders: Vec<Collider>,
    /// Each collider's mover, kept apart so that a look-up stays within the cache.
    pub owners: Vec<u32>,
    pub sweeps: Vec<Sweep>,
    pub planes: Vec<Pose>,
    /// One for each plane, if any is driven.
    plane_sweeps: Vec<Option<driven_planes::PlaneSweep>>,
    sheets: sheets::Sheets,
    meshes: meshes::Meshes,
    pub lanes: lanes::Lanes,
    pub contacts: Contacts,
    pub near: Vec<NearPair>,
    /// Whether every point has a collider.
    pub lists_points: bool,
    pub broad_phase: BroadPhase,
    /// Whether the broad phase must start again, and the contacts that its new pairs then carry_over.
    restart: Option<Vec<persist::CarriedContact>>,
    /// The planes and the surfaces that the broad phase knows.
    plane_marks: Vec<persist::PlaneMark>,
    sheet_marks: Vec<sheets::SheetMark>,
    /// A hash of the collision groups that it knows.
    groups_digest: u64,
    manifold: Manifold,
    places: rounds::Places,
    shoves: shoves::Shoves,
    /// The work that deep overlaps may still take in this step.
    burial_budget: usize,
    found: Vec<u32>,
}

impl Collision {
    /// Makes a model's colliders, placed where they are now with no motion ahead. It lists no pairs.
    pub fn at_rest(model: &Model, topology: &Topology) -> Self {
        let mut collision = Self::default();
        collision.rebuild(model, topology);
        collision.place_all(model, 0.0, |_| Some(0.0), |_| false);
        collision.broad_phase.start(None);
        collision
    }

    /// The index of every contact and [spare](wedges), in an order that does not depend on where they are kept.
    pub fn held(&self) -> impl Iterator<Item = u32> {
        let own = self.broad_phase.pairs.iter().map(|pair| pair.tag).filter(|&tag| tag != NONE);
        own.flat_map(|tag| std::iter::once(tag).chain(self.contacts.spares.of(tag).iter().copied()))
    }

    /// Whether the broad phase is up to date with the colliders.
    pub fn is_placed(&self) -> bool {
        self.restart.is_none()
    }

    fn pair_limit(&self) -> usize {
        PAIRS_ALWAYS + PAIRS_EACH * self.colliders.len()
    }

    fn too_crowded(&self, _: TooManyPairs) -> Overload {
        Overload::TooCrowded { limit: self.pair_limit() }
    }

    /// Places every collider and updates the broad phase.
    ///
    /// `acceleration` bounds that of a mover that is awake, and is `None` for one that is not. One that `is_jostled` has
    /// the [`JOSTLED_SLACK`].
    pub fn sweep(
        &mut self,
        model: &Model,
        dt: f64,
        acceleration: impl Fn(usize) -> Option<f64>,
        is_jostled: impl Fn(usize) -> bool,
    ) -> Result<(), Overload> {
        self.place_all(model, dt, acceleration, is_jostled);
        self.lanes.lapse(model);
        let carried_over = self.restart.take();
        if carried_over.is_some() {
            self.broad_phase.start(None);
        }
        let limit = self.pair_limit();
        self.broad_phase
            .update(limit, |contact| self.contacts.remove(contact))
            .map_err(|error| self.too_crowded(error))?;
        if let Some(mut carried_over) = carried_over {
            self.carry_over(&mut carried_over);
            self.broad_phase.release_room();
        }
        Ok(())
    }

    fn place_all(
        &mut self,
        model: &Model,
        dt: f64,
        acceleration: impl Fn(usize) -> Option<f64>,
        is_jostled: impl Fn(usize) -> bool,
    ) {
        if self.restart.is_some() {
            self.broad_phase = self.empty_broad_phase();
            self.give_groups(model);
        }
        self.place_planes(model, dt);
        for ((index, collider), sweep) in (0..).zip(&mut self.colliders).zip(&mut self.sweeps) {
            let acceleration = acceleration(collider.mover as usize);
            if acceleration.is_none() && collider.settled {
                continue;
            }
            *sweep = collider.place(model, dt, acceleration.unwrap_or(0.0), acceleration.is_some());
            if sweep.awake && is_jostled(collider.mover as usize) {
                let more = (JOSTLED_SLACK * sweep.thickness - sweep.slack).at_least(0.0);
                (sweep.slack, sweep.radius) = (sweep.slack + more, sweep.radius + more);
            }
            let bounds = collider.bounds(sweep);
            let roomy = collider.roomy(&bounds, sweep);
            if self.restart.is_some() {
                self.broad_phase.add(roomy, collider.name.filter);
                continue;
            }
            let old = self.broad_phase.bounds(index);
            if !old.holds(&bounds) || old.longest_side() > TOO_ROOMY * roomy.longest_side() {
                self.broad_phase.set_bounds(index, roomy);
            }
        }
    }

    #[inline(always)]
    fn sweeps_meet(&self, a: u32, b: u32) -> bool {
        match b.checked_sub(HALF_SPACE) {
            Some(_) if b >= REGION => self.sheet(b).is_some_and(|sheet| self.reaches_sheet(a, sheet)),
            Some(_) if self.is_driven_plane(b) => self.reaches_driven_plane(a, b),
            Some(plane) => self.sweeps[a as usize].reaches(&self.planes[plane as usize]),
            None => self.sweeps[a as usize].meets(&self.sweeps[b as usize]),
        }
    }

    /// Puts first the side that moves, or that is [dwarfed](DWARFING). It gives `None` for a pair that cannot collide.
    #[inline(always)]
    fn order(&self, model: &Model, topology: &Topology, a: u32, b: u32) -> Option<[u32; 2]> {
        if self.pass_through(model, a, b) {
            return None;
        }
        let Some(second) = self.sweeps.get(b as usize) else { return Some([a, b]) };
        let first = &self.sweeps[a as usize];
        let mover = |side: u32| self.owners[side as usize];
        if (first.thickness + second.thickness == 0.0 && !(first.is_mesh || second.is_mesh))
            || (!model.joints.is_empty() && topology.shields(model, mover(a), mover(b)))
        {
            return None;
        }
        let is_dwarfed =
            second.mover != NONE && second.thickness > 0.0 && first.thickness > DWARFING * second.thickness;
        Some(if first.mover == NONE || is_dwarfed { [b, a] } else { [a, b] })
    }

    /// Whether the scene says that the things behind two sides do not collide.
    #[inline(always)]
    pub fn pass_through(&self, model: &Model, a: u32, b: u32) -> bool {
        // The broad phase has already applied the groups of two colliders.
        let may_pass = model.materials.pairs.any_pass() || (self.groups_digest != 0 && a.max(b) >= HALF_SPACE);
        may_pass && !model.collide([a, b].map(|side| self.id_of(model, side)))
    }

    /// The ids of a pair's sides, and what acts between them. If one is a particle, it has `tangent_loss` and no
    /// `rolling_resistance`, since a particle does not turn. Otherwise it is the other way round.
    pub fn surface(&self, model: &Model, a: u32, b: u32) -> ([Id; 2], Surface) {
        let mut particle = false;
        let [a, b] = [a, b].map(|side| match side.checked_sub(HALF_SPACE) {
            Some(_) => scenery(model, side),
            None => {
                let mover = self.owners[side as usize] as usize;
                particle |= model.movers.rigid[mover].is_none() && !model.movers.fixed[mover];
                (model.movers.id[mover], model.movers.material[mover])
            }
        });
        let surface = model.materials.between(a, b);
        (
            [a.0, b.0],
            if particle {
                Surface { rolling_resistance: 0.0, ..surface }
            } else {
                Surface { tangent_loss: 0.0, ..surface }
            },
        )
    }

    /// The id of a collider's mover, or of a plane or a surface.
    pub fn id_of(&self, model: &Model, side: u32) -> Id {
        match side.checked_sub(HALF_SPACE) {
            Some(_) => scenery(model, side).0,
            None => self.colliders[side as usize].name.id,
        }
    }

    /// Whether a pair has a side that is driven, or a material that is live.
    pub fn is_live(&self, model: &Model, near: &NearPair) -> bool {
        let ids = [near.a, near.b].map(|side| self.id_of(model, side));
        model.drive(ids[1]).is_some() || model.live.is_between(ids)
    }

    fn sweep_of(&self, side: u32) -> &Sweep {
        sweep_of(&self.sweeps, side)
    }

    /// A side's solid and pose at the start of the step. A surface has none: see [`Self::sheet`].
    pub fn solid(&self, side: u32) -> (&Convex, &Pose) {
        solid(&self.colliders, &self.planes, side)
    }

    /// Whether a pair is two balls, or a ball and a plane.
    fn are_balls(&self, a: u32, b: u32) -> bool {
        matches!((self.solid(a).0, self.solid(b).0), (Convex::Sphere { .. }, Convex::Sphere { .. } | Convex::HalfSpace))
    }

    /// The movers that a near pair joins. If B is fixed, both are A's.
    pub fn movers(&self, near: &NearPair) -> [u32; 2] {
        let (a, b) = (self.sweep_of(near.a).mover, self.sweep_of(near.b).mover);
        [a, if b == NONE { a } else { b }]
    }

    /// The colliders of a mover.
    pub fn parts(&self, mover: u32) -> std::ops::Range<u32> {
        let (owners, at) = (&self.owners, mover as usize);
        let is_first = owners.get(at) == Some(&mover) && owners.get(at.wrapping_sub(1)) != Some(&mover);
        let first = if is_first { at } else { owners.partition_point(|&owner| owner < mover) };
        let count = owners.iter().skip(first).take_while(|&&owner| owner == mover).count();
        first as u32..(first + count) as u32
    }

    /// Lists the colliders and planes whose boxes `bounds` reaches, of those that `collider` can meet.
    pub fn neighbours(&self, collider: u32, bounds: &Aabb, found: &mut Vec<u32>) {
        self.broad_phase.neighbours(collider, bounds, found);
    }

    /// Lists the pairs that a collider may touch, whether or not its neighbours are awake.
    pub fn near_to(
        &self,
        model: &Model,
        topology: &Topology,
        collider: u32,
        found: &mut Vec<u32>,
        near: &mut Vec<NearPair>,
    ) {
        let bounds = self.colliders[collider as usize].bounds(&self.sweeps[collider as usize]);
        self.broad_phase.neighbours(collider, &bounds, found);
        for &other in found.iter().filter(|&&other| self.sweeps_meet(collider, other)) {
            let Some([a, b]) = self.order(model, topology, collider.min(other), collider.max(other)) else { continue };
            if self.sweep_of(b).is_mesh {
                near.extend(self.reaches_mesh(a, b).then_some(NearPair::without_contact(a, b)));
                continue;
            }
            if b < REGION && !self.are_balls(a, b) {
                let (first, second, mut manifold) = (self.sweep_of(a), self.sweep_beside(a, b), Manifold::default());
                let (travel, slack) = (first.travel - second.travel, first.slack + second.slack);
                let query = Query { margin: slack + travel.length(), tolerance: 0.0, travel: DVec3::ZERO };
                let ((one, its_pose), (other, other_pose)) = (self.solid(a), self.solid(b));
                collide(one, its_pose, other, other_pose, &query, &mut AxisHint::default(), &mut manifold);
                if !may_touch(manifold.separation, first.at_risk(&second, manifold.normal), travel, slack) {
                    continue;
                }
            }
            near.push(NearPair::without_contact(a, b));
        }
    }

    /// Gives a part more slack for this step. The broad phase then has to add its new pairs.
    fn set_slack(&mut self, part: u32, slack: f64) {
        let (collider, sweep) = (&mut self.colliders[part as usize], &mut self.sweeps[part as usize]);
        (sweep.slack, sweep.radius, collider.settled) = (slack, collider.radius + slack, false);
        let (bounds, old) = (collider.bounds(sweep), *self.broad_phase.bounds(part));
        if !old.holds(&bounds) {
            self.broad_phase.set_bounds(part, old.union(&bounds));
        }
    }

    /// Gives a mover enough slack to have strayed by `stray`. If it had less, lists all that it may now touch.
    pub fn widen(
        &mut self,
        model: &Model,
        topology: &Topology,
        mover: u32,
        stray: f64,
        near: &mut Vec<NearPair>,
    ) -> Result<(), Overload> {
        /// So that a second solve, which may stray a little further, seldom needs a third.
        const HEADROOM: f64 = 1.2;
        for index in self.parts(mover) {
            if stray <= self.sweeps[index as usize].slack {
                continue;
            }
            self.set_slack(index, HEADROOM * stray);
            self.broad_phase.add_pairs(self.pair_limit()).map_err(|error| self.too_crowded(error))?;
            let mut found = std::mem::take(&mut self.found);
            self.near_to(model, topology, index, &mut found, near);
            self.found = found;
        }
        Ok(())
    }
}

/// The id and the material of a side that is a plane or a surface.
fn scenery(model: &Model, side: u32) -> (Id, u32) {
    let of_plane = || &model.planes[(side - HALF_SPACE) as usize];
    let of_surface = sheets::surface_of(side).map(|index| (model.surfaces[index].id, model.surfaces[index].material));
    of_surface.unwrap_or_else(|| (of_plane().id, of_plane().material))
}

fn sweep_of(sweeps: &[Sweep], side: u32) -> &Sweep {
    sweeps.get(side as usize).unwrap_or(&Sweep::STILL)
}

fn solid<'a>(colliders: &'a [Collider], planes: &'a [Pose], side: u32) -> (&'a Convex, &'a Pose) {
    match side.checked_sub(HALF_SPACE) {
        Some(plane) => (&Convex::HalfSpace, planes.get(plane as usize).unwrap_or(&Pose::IDENTITY)),
        None => (&colliders[side as usize].convex, &colliders[side as usize].pose),
    }
}

/// Whether two things `separation` apart along `normal` can meet.
fn may_touch(separation: f64, normal: DVec3, travel: DVec3, slack: f64) -> bool {
    separation + travel.dot(normal).at_most(0.0) <= slack
}

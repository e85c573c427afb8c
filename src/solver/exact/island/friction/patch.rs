//! Friction that is spread over the area where two things touch, in place of their few contact points.
//!
//! The points are the corners of that area. They give the right force, but too much torque about the normal. So a pair
//! that twists is solved again, with other rows for its friction: at every point, the first row is the wrench W of the
//! whole area in the pair's present twist t, and the second is a wrench V that does no work in t. While the pair keeps
//! to t, each point's friction lies along its first row, and they add up to μ N W however the load is shared. The V
//! differ from point to point, so together the rows still resist every twist, and can stop the pair and hold it.

use std::f64::consts::{PI, SQRT_2};
use std::ops::Range;

use arrayvec::ArrayVec;
use glam::{DVec2, DVec3, Vec3Swizzles};

use crate::extremes::Extremes;
use crate::geometry::{Convex, Outline, footprint};
use crate::laws::friction::{self, Pressure, wrench_of};
use crate::solver::exact::island::{Constraint, ContactPair, Frame, Island, Reading};
use crate::solver::exact::problem::{Block, Problem, Six};

/// A twist or a wrench is straight if its turning part is under this share of the rest. The points then do as well.
const STRAIGHT: f64 = 1e-5;

/// The arm of an area's torque is more than this share of that of its corners. For a line it is a half, for a triangle
/// 0.4, and less only under a load near a corner.
const LEAST_ARM: f64 = 0.25;

/// A load whose points lie within this share of the pair's thickness of its centre is on one point.
const ONE_POINT: f64 = 1e-6;

/// Points whose normals differ by more than this, in radians, are not on one plane.
const SAME_NORMAL: f64 = 1e-5;

/// A line of contact is taken as a strip, of this width for each unit of its length.
const LINE_WIDTH: f64 = 1e-3;

/// Rows still serve if the twist has turned by less than this, in radians, and the load has moved by less than this
/// share of its arm. The wrench is then right to about a third of it.
const SETTLED: f64 = 2e-3;

/// A rolling pair's spin about the normal is rounding if it moves the points at under this share of the speed that
/// counts as none.
const ROUNDING_SPIN: f64 = 0.25;

/// The work of finding an area and the pressure on it, besides its integrals.
const PRESSURE_COST: usize = 200;

/// The state that a problem was posed in.
#[derive(Clone, Copy)]
pub enum Posed<'a> {
    Now,
    /// The end of the move that is being tried, with these frames.
    AtEnd(&'a [Frame]),
}

impl Posed<'_> {
    pub fn index(self) -> usize {
        matches!(self, Self::AtEnd(_)).into()
    }

    fn reading(self, constraint: &Constraint) -> &Reading {
        match self {
            Self::Now => &constraint.start,
            Self::AtEnd(_) => &constraint.trial.end,
        }
    }
}

/// One of a pair's points, in the axes of the first.
#[derive(Clone, Copy)]
struct Point {
    /// From the centre of pressure.
    at: DVec2,
    /// Its share of the load.
    share: f64,
    /// The first axis of its own block.
    axis: DVec2,
}

/// How the blocks of one pair share its load.
#[derive(Clone)]
struct Load {
    blocks: Range<usize>,
    points: ArrayVec<Point, 8>,
    /// The centre of pressure, from the first point.
    centre: DVec2,
    /// Σ share |at|², in m².
    spread: f64,
    total: f64,
}

impl Load {
    /// Takes the shares from the blocks. Gives `None` unless the load is spread over more than `least` metres.
    fn weighed(mut self, blocks: &[Block], least: f64) -> Option<Self> {
        let loads = || blocks[self.blocks.clone()].iter().map(|block| block.impulse.x.larger(0.0));
        self.total = loads().sum();
        self.points.iter_mut().zip(loads()).for_each(|(point, load)| point.share = load / self.total);
        let shift: DVec2 = self.points.iter().map(|point| point.at * point.share).sum();
        self.points.iter_mut().for_each(|point| point.at -= shift);
        self.centre += shift;
        self.spread = self.points.iter().map(|point| point.at.length_squared() * point.share).sum();
        (self.spread > least * least).then_some(self)
    }

    /// Whether a twist's turning moves the points by more than rounding, given the speed that counts as none.
    fn is_twisted_by(&self, twist: DVec3, still: f64) -> bool {
        twist.z.abs() * self.spread.sqrt() > STRAIGHT * twist.xy().length() + still
    }

    /// Forces at the points that add up to a wrench, each in its own block's axes.
    fn forces(&self, wrench: DVec3) -> impl Iterator<Item = DVec2> {
        self.points.iter().map(move |point| {
            let force = (wrench.xy() + point.at.perp() * (wrench.z / self.spread)) * point.share;
            DVec2::new(point.axis.dot(force), point.axis.perp_dot(force))
        })
    }

    /// The twist of points that slip so, each in its own block's axes. Each part is the power of a unit wrench.
    fn twist(&self, slips: impl Iterator<Item = DVec2>) -> DVec3 {
        let each = self.points.iter().zip(slips);
        let sum: DVec3 = each.map(|(point, slip)| wrench_of(point.axis.rotate(slip), point.at) * point.share).sum();
        sum.with_z(sum.z / self.spread)
    }

    /// The row of a wrench on one side, made of the points' own rows.
    fn row(&self, wrench: DVec3, rows: impl Iterator<Item = [Six; 3]>) -> Six {
        let mut sum = Six::default();
        for (force, rows) in self.forces(wrench).zip(rows) {
            sum.add_scaled(force.x, &rows[1]);
            sum.add_scaled(force.y, &rows[2]);
        }
        sum
    }
}

/// What a block had before its friction was spread, and the wrenches of its rows since.
struct Replaced {
    rows: ArrayVec<[Six; 3], 2>,
    target: DVec2,
    weight: f64,
    heading: Option<DVec2>,
    wrenches: [DVec3; 2],
}

/// A pair that twists, or is about to.
pub struct Patch {
    load: Load,
    /// The constraints of its blocks.
    constraints: ArrayVec<usize, 8>,
    /// The unit direction of (v, ω `arm`), and the wrench W that opposes it.
    direction: DVec3,
    wrench: DVec3,
    arm: f64,
    /// Whether the twist was known beforehand.
    is_headed: bool,
    /// Whether it differs from what the last solve had.
    pub is_new: bool,
    replaced: ArrayVec<Replaced, 8>,
}

fn direction_of(twist: DVec3, arm: f64) -> DVec3 {
    twist.with_z(twist.z * arm).normalize()
}

fn is_headed(blocks: &[Block]) -> bool {
    blocks.iter().any(|block| block.heading.is_some())
}

impl Patch {
    fn new(load: Load, pressure: &Pressure, twist: DVec3, blocks: &[Block]) -> Option<Self> {
        let (wrench, arm, replaced) = (pressure.wrench(twist), pressure.arm, ArrayVec::new());
        let (direction, is_headed) = (direction_of(twist, arm), is_headed(blocks));
        let constraints = blocks.iter().map(|block| block.constraint).collect();
        direction.is_finite().then_some(Self {
            load,
            constraints,
            direction,
            wrench,
            arm,
            is_headed,
            is_new: true,
            replaced,
        })
    }

    /// Takes it over to a problem that was posed anew. Says whether that has the same blocks for it.
    pub fn fit(&mut self, blocks: &[Block]) -> bool {
        let Some(blocks) = blocks.get(self.load.blocks.clone()) else { return false };
        self.is_headed = is_headed(blocks);
        blocks.iter().map(|block| &block.constraint).eq(&self.constraints)
    }

    /// Whether its pair is not among those that are `wanted` and yet slides faster than `still`, and so slides straight.
    pub fn is_stale(&self, blocks: &[Block], wanted: &[Self], still: f64) -> bool {
        wanted.iter().all(|other| other.load.blocks != self.load.blocks)
            && blocks[self.load.blocks.clone()]
                .iter()
                .any(|block| block.heading.is_some() || block.rate.yz().length() > still)
    }

    /// Whether its rows would do as well for this load and this twist.
    fn serves(&self, load: &Load, twist: DVec3) -> bool {
        self.load.blocks == load.blocks
            && self.direction.distance(direction_of(twist, self.arm)) < SETTLED
            && self.load.centre.distance(load.centre) < SETTLED * self.arm
    }

    /// Gives the pair's blocks the rows W and V.
    pub fn spread(&mut self, problem: &mut Problem) {
        let (load, (first, second)) = (&self.load, self.direction.any_orthonormal_pair());
        let (blocks, mut before) = (&mut problem.blocks[load.blocks.clone()], 0.0);
        self.replaced.clear();
        for (block, point) in blocks.iter().zip(&load.points) {
            // The V go round half a turn in step with the load, so that they resist about equally in all directions.
            let (sine, cosine) = libm::sincos(PI * (before + 0.5 * point.share));
            let aside = (first * cosine + second * sine) * SQRT_2;
            before += point.share;
            self.replaced.push(Replaced {
                rows: block.sides.iter().map(|side| side.rows).collect(),
                target: block.target.yz(),
                weight: block.weight[1],
                heading: block.heading,
                wrenches: [self.wrench, aside.with_z(aside.z * self.arm)],
            });
        }
        let target = load.twist(self.replaced.iter().map(|replaced| replaced.target));
        for (block, Replaced { wrenches, .. }) in blocks.iter_mut().zip(&self.replaced) {
            for (index, side) in block.sides.iter_mut().enumerate() {
                [side.rows[1], side.rows[2]] =
                    wrenches.map(|wrench| load.row(wrench, self.replaced.iter().map(|each| each.rows[index])));
            }
            block.weight[1] = block.weight_of(1).larger(block.weight_of(2));
            (block.target.y, block.target.z) = (wrenches[0].dot(target), wrenches[1].dot(target));
            (block.impulse.y, block.impulse.z) = (-friction::limit(block.friction, block.impulse.x), 0.0);
            block.heading = self.is_headed.then_some(DVec2::X);
        }
        problem.forget_factors();
    }

    /// Puts the points' own rows back, with forces that add up to the wrench that was found.
    pub fn gather(&self, problem: &mut Problem) {
        let each = problem.blocks[self.load.blocks.clone()].iter().zip(&self.replaced);
        let wrench: DVec3 =
            each.map(|(block, each)| each.wrenches[0] * block.impulse.y + each.wrenches[1] * block.impulse.z).sum();
        let load = self.load.clone().weighed(&problem.blocks, SETTLED * self.arm).unwrap_or_else(|| self.load.clone());
        let wrench = wrench_of(wrench.xy(), self.load.centre - load.centre) + DVec3::Z * wrench.z;
        let blocks = problem.blocks[load.blocks.clone()].iter_mut();
        for ((block, replaced), force) in blocks.zip(&self.replaced).zip(load.forces(wrench)) {
            block.sides.iter_mut().zip(&replaced.rows).for_each(|(side, rows)| side.rows = *rows);
            (block.target.y, block.target.z) = replaced.target.into();
            (block.impulse.y, block.impulse.z) = force.into();
            (block.weight[1], block.heading) = (replaced.weight, replaced.heading);
            block.check(&problem.z);
        }
        problem.forget_factors();
    }
}

impl Island {
    /// The load of the pair whose blocks begin at `*next`, if it has friction and is spread over a plane. Moves `next` on.
    fn next_load(&self, blocks: &[Block], next: &mut usize, posed: Posed) -> Option<(&ContactPair, Load)> {
        let (start, constraint) = (*next, |block: &Block| &self.constraints[block.constraint]);
        let pair = constraint(&blocks[start]).pair();
        *next += blocks[start..].iter().take_while(|block| constraint(block).pair() == pair).count();
        let pair = &self.pairs[pair.filter(|_| *next > start + 1 && blocks[start].has_friction)?];
        let (first, mut points) = (posed.reading(constraint(&blocks[start])), ArrayVec::new());
        for reading in blocks[start..*next].iter().map(|block| posed.reading(constraint(block))) {
            let (at, axis) = (first.across(reading.arms[0] - first.arms[0]), first.across(reading.tangent(DVec3::Y)));
            let is_level = reading.normal().distance_squared(first.normal()) < SAME_NORMAL * SAME_NORMAL;
            points.push(is_level.then_some(Point { at, share: 0.0, axis })?);
        }
        let load = Load { blocks: start..*next, points, centre: DVec2::ZERO, spread: 0.0, total: 0.0 };
        Some((pair, load.weighed(blocks, ONE_POINT * pair.thickness)?))
    }

    /// The pairs whose friction, in the problem as it was last solved, depends on how it is spread. A point slides if it
    /// is faster than `still`.
    pub(super) fn patches(
        &self,
        problem: &Problem,
        posed: Posed,
        still: f64,
        earlier: &[Patch],
        found: &mut Vec<Patch>,
    ) {
        let mut next = 0;
        while next < problem.blocks.len() {
            if let Some((pair, load)) = self.next_load(&problem.blocks, &mut next, posed) {
                found.extend(self.patch(pair, &problem.blocks[load.blocks.clone()], load, (posed, still), earlier));
            }
        }
    }

    /// The patches that the present twists call for, under the loads that a problem has been given as its first guess.
    pub(super) fn guess_patches(&self, problem: &Problem, posed: Posed, found: &mut Vec<Patch>) {
        let mut next = 0;
        while next < problem.blocks.len() && self.pairs.iter().any(|pair| pair.slid) {
            let Some((pair, load)) = self.next_load(&problem.blocks, &mut next, posed) else { continue };
            let blocks = &problem.blocks[load.blocks.clone()];
            let twist = self.present_twist(pair, blocks, &load, posed);
            if pair.slid && load.is_twisted_by(twist, self.still()) {
                let pressure = self.pressure(pair, blocks, &load, posed);
                found.extend(pressure.and_then(|pressure| Patch::new(load, &pressure, twist, blocks)));
            }
        }
    }

    fn pressure(&self, pair: &ContactPair, blocks: &[Block], load: &Load, posed: Posed) -> Option<Pressure> {
        let pressure = Pressure::over(&self.outline(pair, &self.constraints[blocks[0].constraint], load, posed))?;
        self.meter.charge(1, PRESSURE_COST + 2 * pressure.samples());
        Some(pressure)
    }

    fn patch(
        &self,
        pair: &ContactPair,
        blocks: &[Block],
        load: Load,
        (posed, still): (Posed, f64),
        earlier: &[Patch],
    ) -> Option<Patch> {
        let is_headed = is_headed(blocks);
        let (twist, still) = if is_headed {
            (self.present_twist(pair, blocks, &load, posed), self.still())
        } else {
            (load.twist(blocks.iter().map(|block| block.rate.yz())), still)
        };
        let twists = pair.slips && load.is_twisted_by(twist, still);
        let each = load.points.iter().zip(blocks);
        let held =
            each.map(|(point, block)| wrench_of(point.axis.rotate(-block.impulse.yz()), point.at)).sum::<DVec3>()
                / friction::limit(blocks[0].friction, load.total);
        let turning =
            held.z / (LEAST_ARM * load.points.iter().map(|point| point.at.length() * point.share).sum::<f64>());
        let may_give_way = !is_headed && turning.abs() > STRAIGHT && held.with_z(turning).length_squared() > 1.0;
        if !(twists || may_give_way) {
            return None;
        }
        let serving = |twist: DVec3| earlier.iter().find(|patch| patch.serves(&load, twist));
        if let Some(known) = serving(twist).filter(|_| twists) {
            let (constraints, replaced) = (known.constraints.clone(), ArrayVec::new());
            return Some(Patch { load, constraints, is_headed, is_new: false, replaced, ..*known });
        }
        let pressure = self.pressure(pair, blocks, &load, posed)?;
        self.meter.charge(u64::from(!twists), pressure.samples_for_twist());
        let twist = if twists { twist } else { pressure.twist_under(held) };
        let is_new = serving(twist).is_none();
        let patch = Patch { is_new, ..Patch::new(load, &pressure, twist, blocks)? };
        // A wrench is held if there is no twist in which it does more work than friction can.
        (twists || held.dot(twist) > patch.wrench.dot(twist)).then_some(patch)
    }

    /// A pair's twist in the present state.
    fn present_twist(&self, pair: &ContactPair, blocks: &[Block], load: &Load, posed: Posed) -> DVec3 {
        let points = || blocks.iter().map(|block| &self.constraints[block.constraint]);
        let slip: DVec3 = points().zip(&load.points).map(|(constraint, point)| constraint.slip * point.share).sum();
        let first = &self.constraints[blocks[0].constraint];
        posed.reading(first).across(slip).extend(self.relative_spin(pair).dot(first.start.normal()))
    }

    fn relative_spin(&self, pair: &ContactPair) -> DVec3 {
        let [a, b] = pair.nodes().map(|node| self.members.frames[node].at.angular_velocity);
        a - b
    }

    /// Where a pair touches, about its centre of pressure: the overlap of two faces, or else a line.
    fn outline(&self, pair: &ContactPair, first: &Constraint, load: &Load, posed: Posed) -> Outline {
        let is_on_faces = first.pair().is_some_and(|index| self.is_on_faces(index));
        let (first, frames) =
            (posed.reading(first), if let Posed::AtEnd(frames) = posed { frames } else { &self.members.frames });
        let origin = frames[pair.sides[0].node].at.position + first.arms[0];
        let [a, b] = [(&pair.sides[0], -first.normal()), (&pair.sides[1], first.normal())].map(|(side, outward)| {
            let flatten = |point: DVec3| first.across(point - origin) - load.centre;
            footprint(&side.convex, &side.pose(&frames[side.node].pose), outward, flatten)
        });
        match (a, b) {
            (Some(a), Some(b)) => a.within(&b),
            (Some(a), None) if matches!(pair.sides[1].convex, Convex::HalfSpace) || is_on_faces => a,
            _ if pair.is_on_mesh()
                && let Some(around) = Outline::around(
                    &ArrayVec::<_, 8>::from_iter(load.points.iter().map(|point| point.at)),
                    LINE_WIDTH,
                ) =>
            {
                around
            }
            _ => {
                let farthest = |from: DVec2| {
                    let farther = |far: DVec2, at: DVec2| if at.distance(from) > far.distance(from) { at } else { far };
                    load.points.iter().map(|point| point.at).fold(from, farther)
                };
                let (from, to) = (farthest(DVec2::ZERO), farthest(farthest(DVec2::ZERO)));
                let aside = (to - from).perp() * (0.5 * LINE_WIDTH);
                [from - aside, to - aside, to + aside, from + aside].into_iter().collect()
            }
        }
    }

    /// Stops any spin about the normal that is only rounding, in each pair that slides as it rolls on a line.
    ///
    /// A wheel that skids against its spin is unstable. If it yaws, its gyroscopic torque shifts the load to one rim, and
    /// friction there makes it yaw faster. A wheel that is set off straight has no reason to veer either way, but
    /// rounding would grow until it did.
    pub(super) fn keep_wheels_straight(&self, problem: &mut Problem, posed: Posed) {
        let (mut next, still) = (0, self.precision.still);
        while next < problem.blocks.len() && self.pairs.iter().any(|pair| pair.slips) {
            let Some((pair, load)) = self.next_load(&problem.blocks, &mut next, posed) else { continue };
            let (blocks, reach) = (&mut problem.blocks[load.blocks.clone()], load.spread.sqrt());
            let spin = load.twist(blocks.iter().map(|block| block.rate.yz())).z;
            let rolls = self.relative_spin(pair).length() * reach * STRAIGHT > still;
            if !(pair.slips && rolls && spin.abs() * reach < ROUNDING_SPIN * still) {
                continue;
            }
            let row = |side: usize| load.row(DVec3::Z, blocks.iter().map(|block| block.sides[side].rows));
            let weight: f64 = (0..blocks[0].sides.len()).map(row).map(|row| row.dot(&row)).sum();
            for (block, force) in blocks.iter_mut().zip(load.forces(DVec3::Z * (-spin / weight))) {
                let impulse = if force.is_finite() { force.extend(0.0).zxy() } else { DVec3::ZERO };
                block.push(impulse, &mut problem.z);
                block.impulse += impulse;
            }
        }
    }
}

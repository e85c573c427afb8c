//! The gap between two parts in one state, and how fast it changes.

use std::borrow::Cow;
use std::f64::consts::TAU;

use glam::{DMat3, DVec3};

use crate::extremes::Extremes;
use crate::geometry::{AxisHint, Convex, Manifold, Meeting, Pose, Query, Sheet, SheetQuery, collide};
use crate::model::{Id, Kinematics, Model, NONE, sin_cos};

/// The rounding error of a gap, as a share of the coordinates.
const NOISE: f64 = 64.0 * f64::EPSILON;

/// A ring is tried at this many points round it.
const RING_POINTS: u32 = 16;

/// A particle, a body, a plane or a surface.
#[derive(Clone, Copy)]
pub struct Thing {
    pub id: Id,
    /// [`NONE`] for a plane or a surface.
    pub mover: u32,
}

/// One part of a thing.
pub struct Solid<'a> {
    /// A surface's stands for its endless size.
    pub convex: Cow<'a, Convex>,
    /// From the centre of mass.
    pub local: Pose,
    /// A surface, and the lane that the other part has on it.
    pub sheet: Option<(&'a Sheet, Option<f64>)>,
}

impl Thing {
    pub fn of_mover(model: &Model, mover: usize) -> Self {
        Self { id: model.movers.id[mover], mover: mover as u32 }
    }

    pub fn find(model: &Model, id: Id) -> Self {
        Self { id, mover: model.movers.index_of(id).map_or(NONE, |mover| mover as u32) }
    }

    pub fn parts(&self, model: &Model) -> usize {
        model.movers.rigid.get(self.mover as usize).and_then(Option::as_ref).map_or(1, |rigid| rigid.shape.parts.len())
    }

    pub fn part<'a>(&self, model: &'a Model, index: usize) -> Solid<'a> {
        let plain = |convex| Solid { convex: Cow::Owned(convex), local: Pose::IDENTITY, sheet: None };
        match model.movers.rigid.get(self.mover as usize) {
            Some(Some(rigid)) => {
                let part = &rigid.shape.parts[index];
                Solid { convex: Cow::Borrowed(&part.convex), local: part.pose, sheet: None }
            }
            Some(None) => plain(Convex::Sphere { radius: model.movers.radius[self.mover as usize] }),
            None => Solid { sheet: model.surface(self.id).map(|own| (&*own.sheet, None)), ..plain(Convex::HalfSpace) },
        }
    }
}

impl Solid<'_> {
    pub fn is_convex(&self) -> bool {
        self.sheet.is_none() && !self.convex.is_hollow() && self.convex.mesh().is_none()
    }

    /// Its pose, and the velocities of its own origin, when its thing is in this state. A ball is taken not to turn.
    fn place(&self, at: &Kinematics) -> (Pose, DVec3, DVec3) {
        let arm = at.orientation * self.local.position;
        let (position, velocity) = (at.position + arm, at.velocity_at(arm));
        if self.convex.spin_radius() == 0.0 {
            return (Pose::at(position), velocity, DVec3::ZERO);
        }
        let rotation = DMat3::from_quat(at.orientation) * self.local.rotation;
        (Pose { position, rotation }, velocity, at.angular_velocity)
    }
}

/// If the first solid is a ring, how far the middle of its wall is in the second, as a negative gap. Otherwise zero.
///
/// The narrow phase is made for shallow overlaps, and can lose a ring that lies deep in something.
fn ring_burial([(ring, pose), (other, other_pose)]: [(&Convex, &Pose); 2]) -> f64 {
    let (&Convex::Ring { radius, inner_radius, .. }, true) = (ring, other.has_core()) else { return 0.0 };
    let (point, mut found, mut least) = (Convex::Sphere { radius: 0.0 }, Manifold::default(), 0f64);
    for (sin, cos) in (0..RING_POINTS).map(|at| sin_cos(TAU * f64::from(at) / f64::from(RING_POINTS))) {
        let place = Pose::at(pose.to_world(DVec3::new(cos, sin, 0.0) * radius.midpoint(inner_radius)));
        collide(&point, &place, other, other_pose, &Query::default(), &mut AxisHint::default(), &mut found);
        least = least.smaller(found.separation);
    }
    least
}

/// Two parts, as they are in one state.
#[derive(Clone, Copy, Default)]
pub struct Probe {
    /// The distance between them, negative in overlap. Beyond the margin it is only a lower bound.
    pub gap: f64,
    /// How fast that grows. Of several points that are as near, it is the least.
    pub rate: f64,
    /// In the world: where they are nearest, and the normal there, toward the first.
    pub point: DVec3,
    pub normal: DVec3,
    /// The smaller one as the larger sees it: its origin, the velocity of that, and the direction that takes it away.
    pub offset: DVec3,
    pub velocity: DVec3,
    pub away: DVec3,
    /// How fast turning may move the smaller one's surface, seen so, in m/s.
    pub swing: f64,
}

/// Two parts whose gap is to be followed.
pub struct Prober<'a> {
    pub solids: [Solid<'a>; 2],
    /// Which of them is the smaller, and its bounding radius.
    small: usize,
    pub radius: f64,
}

impl<'a> Prober<'a> {
    pub fn new(solids: [Solid<'a>; 2]) -> Self {
        let radii = solids.each_ref().map(|solid| solid.convex.bounding_radius());
        let small = usize::from(radii[1] < radii[0]);
        Self { solids, small, radius: radii[small] }
    }

    pub fn larger(&self) -> &Solid<'a> {
        &self.solids[1 - self.small]
    }

    /// The rounding error of their gap in these states, in metres.
    pub fn noise(states: &[Kinematics; 2]) -> f64 {
        NOISE * states[0].position.abs().max(states[1].position.abs()).max_element()
    }

    /// Whether they overlap by more than `spare`, or are further apart than that, if their centres alone show it. That is
    /// many times quicker than the depth of an overlap.
    ///
    /// The point of each that is nearest to the other's centre may lie deep in that other. Or the tangent plane there may
    /// leave all of the other clear.
    pub fn plainly_overlap(&self, states: &[Kinematics; 2], spare: f64) -> Option<bool> {
        let is_dear = |solid: &Solid| solid.is_convex() && solid.convex.has_core() && solid.convex.spin_radius() > 0.0;
        if !self.solids.iter().all(is_dear) || self.larger().convex.bounding_radius().is_infinite() {
            return None;
        }
        let (poses, mut found) = ([0, 1].map(|side| self.solids[side].place(&states[side]).0), Manifold::default());
        let mut to_surface = |point: DVec3, side: usize| {
            let (ball, query) = (Convex::Sphere { radius: 0.0 }, Query { margin: f64::MAX, ..Query::default() });
            let (convex, hint) = (&self.solids[side].convex, &mut AxisHint::default());
            collide(&ball, &Pose::at(point), convex, &poses[side], &query, hint, &mut found);
            (found.separation, found.normal)
        };
        for [own, other] in [[self.small, 1 - self.small], [1 - self.small, self.small]] {
            let (convex, center) = (&self.solids[own].convex, poses[own].position);
            let (distance, normal) = to_surface(center, other);
            let toward = poses[own].unrotate(-normal);
            if distance - convex.support(toward).dot(toward) > spare {
                return Some(false);
            } else if distance - convex.thickness() < -spare || to_surface(center - normal * distance, own).0 < -spare {
                return Some(true);
            }
        }
        None
    }

    /// The gap is true up to `margin`, and points within `touching` of the nearest are as near.
    pub fn probe(&self, states: &[Kinematics; 2], margin: f64, touching: f64) -> Probe {
        let (small, large) = (&self.solids[self.small], self.larger());
        let (own, own_velocity, own_omega) = small.place(&states[self.small]);
        let (frame, frame_velocity, frame_omega) = large.place(&states[1 - self.small]);
        let (pose, mut manifold) = (frame.relative(&own), Manifold::default());
        let velocity = frame.unrotate(own_velocity - frame_velocity - frame_omega.cross(own.position - frame.position));
        let omega = frame.unrotate(own_omega - frame_omega);
        if let Some((sheet, lane)) = large.sheet {
            let (query, mut meeting) =
                (SheetQuery { margin, tolerance: touching, stride: 0.0, lane }, Meeting::default());
            sheet.meet(&small.convex, &pose, &query, &mut meeting);
            manifold.points = meeting.points.iter().filter(|point| point.is_real).map(|point| point.contact).collect();
            manifold.separation = manifold.points.iter().fold(margin, |least, point| least.smaller(point.gap));
        } else {
            let (query, hint) = (Query { margin, tolerance: 0.0, travel: DVec3::ZERO }, &mut AxisHint::default());
            collide(&small.convex, &pose, &large.convex, &Pose::IDENTITY, &query, hint, &mut manifold);
            // In a hollow, a separation with no points says only that no wall is within the margin.
            if manifold.points.is_empty() && self.solids.iter().any(|solid| solid.convex.is_hollow()) {
                manifold.separation = manifold.separation.larger(margin);
            }
            let placed = [(&*small.convex, &pose), (&*large.convex, &Pose::IDENTITY)];
            if manifold.separation > 0.0 {
                let burial = ring_burial(placed).smaller(ring_burial([placed[1], placed[0]]));
                manifold.separation = if burial < 0.0 { burial } else { manifold.separation };
            }
        }
        let least = manifold.points.iter().fold(f64::INFINITY, |least, point| least.smaller(point.gap));
        let nearest = || manifold.points.iter().filter(|point| point.gap <= least + touching);
        let rates = nearest().map(|point| (velocity + omega.cross(point.position - pose.position)).dot(point.normal));
        let away = nearest().next().filter(|_| !large.is_convex()).map_or(manifold.normal, |point| point.normal);
        let (count, sum) =
            nearest().fold((0.0, DVec3::ZERO), |(count, sum), point| (count + 1.0, sum + point.position));
        Probe {
            gap: manifold.separation,
            rate: rates.reduce(f64::smaller).unwrap_or(velocity.dot(away)),
            point: frame.to_world(if count > 0.0 { sum / count } else { pose.position }),
            normal: frame.rotation * if self.small == 0 { away } else { -away },
            offset: pose.position,
            velocity,
            away,
            swing: omega.length() * small.convex.spin_radius(),
        }
    }
}

//! One convex part of a mover, and the space that it may pass through in a step.

use bytemuck::{Pod, Zeroable, bytes_of};
use glam::{DMat3, DQuat, DVec3, Vec3};

use crate::collision::broad_phase::{Aabb, Filter};
use crate::extremes::Extremes;
use crate::geometry::{Convex, Part, Pose};
use crate::lanes::Lane;
use crate::laws::Features;
use crate::model::{Id, Model, NONE};
use crate::topology::Topology;

/// Slack that every mover has, as a share of its thickness, so that a resting neighbour counts as near.
const RESTING_SLACK: f64 = 0.02;

/// Allows for ω changing within the step.
const SPIN_ALLOWANCE: f64 = 1.25;

/// Slack for rounding, as a share of the coordinates and the travel.
const ROUNDING_SLACK: f64 = 1e-12;

/// A box in the broad phase has this much room on every side, as a share of the part's thickness.
const ROOM: f64 = 0.2;

/// It also reaches this many steps ahead, though never more than the part's own diameter beyond one step.
const STEPS_AHEAD: f64 = 5.0;

/// Says which part of which mover a collider is, in terms that survive edits to the model.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Pod, Zeroable)]
#[repr(C)]
pub struct Name {
    pub id: Id,
    pub part: u32,
    pub filter: Filter,
}

/// Where a mover was when its collider was last placed.
#[derive(Clone, Copy, Debug, Default, Pod, Zeroable)]
#[repr(C)]
pub struct Seen {
    pub orientation: DQuat,
    pub position: DVec3,
}

impl Seen {
    /// The shift and the small rotation vector that lead here from `before`.
    #[inline(always)]
    pub fn since(&self, before: &Self) -> (Vec3, Vec3) {
        let turned = self.orientation * before.orientation.conjugate();
        ((self.position - before.position).as_vec3(), (turned.xyz() * 2f64.copysign(turned.w)).as_vec3())
    }
}

/// A ball that holds a part throughout the step while its centre moves in a straight line.
///
/// All that most pairs need of it is in the first cache line.
#[derive(Clone, Copy, Debug)]
#[repr(C, align(64))]
pub struct Sweep {
    pub center: DVec3,
    pub travel: DVec3,
    pub radius: f64,
    /// The mover, or [`NONE`] if it is fixed.
    pub mover: u32,
    pub awake: bool,
    /// Whether it is a particle with a radius.
    pub is_ball: bool,
    pub is_mesh: bool,
    /// How far the part may stray from that line. It is included in `radius`.
    pub slack: f64,
    pub thickness: f64,
    /// See [`Convex::is_hollow`].
    pub is_hollow: bool,
    /// See [`Convex::has_core`].
    pub lacks_core: bool,
    /// The mover's shift and rotation vector since the sweep before, and how far that turned the part's surface.
    pub shift: Vec3,
    pub turn: Vec3,
    pub swing: f32,
}

impl Sweep {
    /// Stands in for a plane's.
    pub const STILL: Self = Self {
        center: DVec3::ZERO,
        travel: DVec3::ZERO,
        radius: 0.0,
        mover: NONE,
        awake: false,
        is_ball: false,
        is_mesh: false,
        slack: 0.0,
        thickness: 0.0,
        is_hollow: false,
        lacks_core: false,
        shift: Vec3::ZERO,
        turn: Vec3::ZERO,
        swing: 0.0,
    };

    /// The length that a pair's tolerances scale with: the thinner side's thickness, unless that is a point.
    pub fn thinner(&self, other: &Self) -> f64 {
        match other.thickness {
            0.0 if self.thickness == 0.0 => 50.0 * self.slack,
            second if second == 0.0 || self.thickness == 0.0 => second + self.thickness,
            second => second.at_most(self.thickness),
        }
    }

    /// The direction along which a pair's gap is at risk: its `normal`, or in a hollow whichever way it travels.
    #[inline(always)]
    pub fn at_risk(&self, other: &Self, normal: DVec3) -> DVec3 {
        if self.is_hollow | other.is_hollow { (other.travel - self.travel).normalize_or_zero() } else { normal }
    }

    #[inline(always)]
    pub fn meets(&self, other: &Self) -> bool {
        let (offset, travel, reach) =
            (self.center - other.center, self.travel - other.travel, self.radius + other.radius);
        let (clear, closing) = (offset.length_squared() - reach * reach, -offset.dot(travel));
        // |offset + t travel|² − reach² is least at t = closing / |travel|², if that lies within the step.
        let speed = travel.length_squared();
        (clear <= 0.0)
            | (clear - 2.0 * closing + speed <= 0.0)
            | ((closing > 0.0) & (closing < speed) & (clear * speed <= closing * closing))
    }

    pub fn reaches(&self, plane: &Pose) -> bool {
        let normal = plane.rotation.z_axis;
        (self.center - plane.position).dot(normal) + self.travel.dot(normal).smaller(0.0) <= self.radius
    }
}

/// A part once, or once for each of its [channels](super::meshes) if it is a mesh.
fn channels(part: &Part) -> impl Iterator<Item = &Part> {
    std::iter::repeat_n(part, if part.convex.mesh().is_some() { super::meshes::CHANNELS } else { 1 })
}

#[derive(Clone)]
pub struct Collider {
    pub name: Name,
    pub mover: u32,
    pub convex: Convex,
    /// Relative to the centre of mass; `None` if it is right there.
    pub local: Option<Box<Pose>>,
    pub radius: f64,
    pub thickness: f64,
    /// How fast its surface can advance for each rad/s about the centre of mass.
    pub spin_radius: f64,
    pub pose: Pose,
    pub seen: Seen,
    /// Whether it is fixed or asleep, and has been placed as such.
    pub settled: bool,
}

impl Collider {
    pub fn new(name: Name, mover: u32, convex: Convex, local: Option<Pose>) -> Self {
        Self {
            name,
            mover,
            local: local.map(Box::new),
            radius: convex.bounding_radius(),
            thickness: convex.thickness(),
            spin_radius: convex.spin_radius() + local.map_or(0.0, |local| local.position.length()),
            convex,
            pose: Pose::IDENTITY,
            seen: Seen::default(),
            settled: false,
        }
    }

    /// Whether a plane moves, a material is live or there is a surface, which a point cannot check by itself.
    pub fn has_live_surroundings(model: &Model) -> bool {
        model.has_driven_planes() || model.live.has_materials() || !model.surfaces.is_empty()
    }

    /// Lists the colliders of a model, in order of mover and part. They have yet to be placed.
    ///
    /// A point that is not bonded can meet only planes if there is no body, and checks those itself. A sensor meets
    /// nothing, and has no collider.
    pub fn list(model: &Model, topology: &Topology) -> Vec<Self> {
        let movers = &model.movers;
        let has_solid_body = movers.rigid.iter().flatten().nth(model.filters.sensors()).is_some();
        let lists_points = has_solid_body || Self::has_live_surroundings(model);
        let mut colliders = Vec::new();
        for (mover, features) in topology.features.iter().enumerate() {
            if model.filters.is_sensor(movers.id[mover]) {
                continue;
            }
            let family = if features.contains(Features::FIXED) { Filter::FIXED } else { mover as u32 };
            let mut add = |part: usize, class: u32, convex: Convex, local: Option<Pose>| {
                let name = Name { id: movers.id[mover], part: part as u32, filter: Filter { family, class } };
                colliders.push(Self::new(name, mover as u32, convex, local));
            };
            let radius = movers.radius[mover];
            if let Some(rigid) = &movers.rigid[mover] {
                for (index, part) in rigid.shape.parts.iter().flat_map(channels).enumerate() {
                    add(index, Filter::BODY, part.convex.clone(), (part.pose != Pose::IDENTITY).then_some(part.pose));
                }
            } else if radius > 0.0 || lists_points || features.contains(Features::BONDED) {
                add(0, if radius > 0.0 { Filter::BALL } else { Filter::POINT }, Convex::Sphere { radius }, None);
            }
        }
        colliders.shrink_to_fit();
        colliders
    }

    /// Puts it where it is when its mover is as `seen`.
    pub fn put(&mut self, seen: Seen) {
        (self.seen, self.pose.position) = (seen, seen.position);
        if self.name.filter.class == Filter::BODY {
            self.pose.rotation = DMat3::from_quat(seen.orientation);
            if let Some(local) = &self.local {
                self.pose = self.pose.compose(local);
            }
        }
    }

    /// Moves it to where its mover is, and returns its sweep over `dt` at an acceleration of up to `acceleration`.
    #[inline(always)]
    pub fn place(&mut self, model: &Model, dt: f64, acceleration: f64, awake: bool) -> Sweep {
        let (movers, mover) = (&model.movers, self.mover as usize);
        let seen = Seen { orientation: movers.spin(mover).orientation, position: movers.position[mover] };
        let (mut shift, mut turn, mut swing_ahead) = ((seen.position - self.seen.position).as_vec3(), Vec3::ZERO, 0.0);
        if self.name.filter.class == Filter::BODY {
            turn = seen.since(&self.seen).1;
            swing_ahead = self.spin_radius * (SPIN_ALLOWANCE * movers.squared_spin(mover).sqrt() * dt).smaller(2.0);
        }
        // One that code has just parked still has its last move to show to its contacts.
        let awake = awake || (model.is_driven(mover) && bytes_of(&seen) != bytes_of(&self.seen));
        self.put(seen);
        self.settled = !awake;
        if !awake {
            (shift, turn) = Default::default();
        }
        let travel = movers.velocity[mover] * dt;
        let rounding = ROUNDING_SLACK * (seen.position.abs() + travel.abs()).element_sum();
        let slack = acceleration * dt * dt + swing_ahead + RESTING_SLACK * self.thickness + rounding;
        Sweep {
            center: self.pose.position,
            travel,
            radius: self.radius + slack,
            slack,
            thickness: self.thickness,
            is_hollow: self.convex.is_hollow(),
            lacks_core: !self.convex.has_core(),
            shift,
            turn,
            swing: turn.length() * self.spin_radius as f32,
            mover: self.name.filter.family,
            awake,
            is_ball: self.name.filter.class == Filter::BALL,
            is_mesh: self.convex.mesh().is_some(),
        }
    }

    /// The box that it stays within during the step.
    pub fn bounds(&self, sweep: &Sweep) -> Aabb {
        let (low, high) = self.convex.extent(&self.pose);
        Aabb { low, high }.padded(sweep.slack + self.convex.skin()).swept(sweep.travel)
    }

    /// A box around `bounds` that should last for several steps.
    pub fn roomy(&self, bounds: &Aabb, sweep: &Sweep) -> Aabb {
        let distance = sweep.travel.abs().max_element();
        let farthest = if self.radius > 0.0 { 2.0 * self.radius } else { f64::INFINITY };
        let steps = if distance * STEPS_AHEAD > farthest { farthest / distance } else { STEPS_AHEAD };
        bounds.padded(ROOM * self.thickness + 0.5 * sweep.slack).swept(sweep.travel * steps)
    }
}

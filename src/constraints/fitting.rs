//! What only some kinds of joint have.

use std::sync::Arc;

use glam::DVec3;
use smallvec::SmallVec;

use crate::geometry::Curve;
use crate::kinematics::Id;

/// What is measured of A, relative to B, on a joint's axis.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Coordinate {
    /// In radians.
    Angle,
    /// In metres.
    Offset,
}

/// A torsion spring with a damper, on a hinge.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct TorsionSpring {
    /// In N m/rad.
    pub stiffness: f64,
    /// In N m s/rad.
    pub damping: f64,
    /// In radians.
    pub rest_angle: f64,
}

/// The limits of a ball joint that has axes. One that it does not have is infinite.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Socket {
    pub(super) swing: f64,
    pub(super) twist: [f64; 2],
}

/// What a string does at one stop.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Stop {
    /// Of the wheel, in metres. Zero for an end or an eye.
    pub radius: f64,
    /// Whether it is a body's wheel. Over any other the string slides, as it would turn a light pulley.
    pub grips: bool,
}

/// What a gear joins.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Gearing {
    /// The ids of joints a and b.
    pub joints: [Id; 2],
    /// What each measures.
    pub coordinates: [Coordinate; 2],
    /// The rate of a over that of b.
    pub ratio: f64,
}

/// What a bead is on.
#[derive(Clone, Debug)]
pub struct Wire {
    /// In the joint's axes on B.
    pub curve: Arc<Curve>,
    /// Points along it, to draw.
    pub outline: Arc<[DVec3]>,
    /// Index into the world's materials.
    pub material: u32,
}

impl PartialEq for Wire {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.curve, &other.curve) && self.material == other.material
    }
}

/// Unit vectors at right angles to each other.
pub type Directions = SmallVec<[DVec3; 3]>;

/// What one mover cannot do.
#[derive(Clone, Debug, PartialEq)]
pub struct Lock {
    /// Those that its centre of mass does not travel along.
    pub translation: Directions,
    /// Those that it does not turn about.
    pub rotation: Directions,
    /// Whether it has a `lock` of its own, and is not just kept to its plane.
    pub is_own: bool,
}

/// The part of a joint that is particular to its kind.
#[derive(Clone, Debug, Default, PartialEq)]
pub enum Fitting {
    /// Nothing more.
    #[default]
    None,
    /// That of a hinge.
    Spring(TorsionSpring),
    /// That of a ball joint.
    Socket(Socket),
    /// That of an implicit joint.
    Lock(Arc<Lock>),
    /// It holds a particle, which has no rotation to hold.
    Particle {
        /// The other end.
        carrier: usize,
        /// From the particle to where the joint is said to be, in that end's axes.
        place: DVec3,
    },
    /// What a string does at each end.
    Stops(Arc<[Stop]>),
    /// That of a gear.
    Gearing(Gearing),
    /// That of a wire.
    Wire(Wire),
}

//! Every number that a measure or a moment can read.

use crate::formula::Dimension;
use crate::laws::ForceKind;
use crate::model::Id;
use crate::model::live::{MoverReading, Reading, Subject};
use crate::solver::Totals;

/// Which of the forces on something are meant.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Source {
    Thing(Id),
    Kind(ForceKind),
    /// The entries of a free-body diagram that have this kind, and perhaps this source.
    Entries(ForceKind, Option<Id>),
    /// Static and kinetic.
    Friction,
    All,
}

impl Source {
    pub const WORDS: [(&str, Self); 10] = [
        ("gravity", Self::Kind(ForceKind::Gravity)),
        ("gravitation", Self::Kind(ForceKind::Gravitation)),
        ("normal", Self::Kind(ForceKind::Normal)),
        ("friction", Self::Friction),
        ("drag", Self::Kind(ForceKind::Drag)),
        ("angularDrag", Self::Kind(ForceKind::AngularDrag)),
        ("rollingResistance", Self::Kind(ForceKind::RollingResistance)),
        ("drive", Self::Kind(ForceKind::Drive)),
        ("applied", Self::Kind(ForceKind::Applied)),
        ("all", Self::All),
    ];

    pub fn covers(self, kind: ForceKind, source: Option<Id>) -> bool {
        match self {
            Self::Thing(id) => source == Some(id),
            Self::Kind(ForceKind::Normal) => matches!(kind, ForceKind::Normal | ForceKind::Wire),
            Self::Kind(own) => own == kind,
            Self::Entries(own, from) => own == kind && from.is_none_or(|id| source == Some(id)),
            Self::Friction => matches!(kind, ForceKind::StaticFriction | ForceKind::KineticFriction),
            Self::All => true,
        }
    }
}

/// What some forces on a mover come to. The torque is about its centre of mass.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Effect {
    Force,
    Torque,
    Power,
}

/// Something that happens between two things in an instant.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Happening {
    Impact,
    Separation,
    Slip,
    Stick,
    Contact,
    Enter,
    Leave,
}

impl Happening {
    /// Whether it is a change in how two things [touch](Touch). Any other is one of the solver's events.
    pub fn is_read_from_forces(self) -> bool {
        matches!(self, Self::Separation | Self::Slip | Self::Stick)
    }
}

/// How two things touch. It is read as a number.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Touch {
    Apart,
    /// With no friction, or by a taut rope.
    Smooth,
    Stuck,
    /// Static friction is not enough, and they have yet to move.
    GivingWay,
    Sliding,
}

impl Touch {
    pub fn number(self) -> f64 {
        f64::from(self as u8)
    }
}

/// Each sum of [`Totals`], with its dimension and whether it is a vector.
pub type Total = (&'static str, Dimension, bool, fn(&Totals, usize) -> f64);

pub const TOTALS: [Total; 11] = [
    ("kinetic", Dimension::ENERGY, false, |totals, _| totals.kinetic),
    ("rotational", Dimension::ENERGY, false, |totals, _| totals.rotational),
    ("potential", Dimension::ENERGY, false, |totals, _| totals.potential),
    ("gravityPotential", Dimension::ENERGY, false, |totals, _| totals.gravity_potential),
    ("gravitationPotential", Dimension::ENERGY, false, |totals, _| totals.gravitation_potential),
    ("springPotential", Dimension::ENERGY, false, |totals, _| totals.spring_potential),
    ("energy", Dimension::ENERGY, false, |totals, _| totals.energy),
    ("dissipated", Dimension::ENERGY, false, |totals, _| totals.dissipated),
    ("work", Dimension::ENERGY, false, |totals, _| totals.work),
    ("momentum", Dimension::MOMENTUM, true, |totals, axis| totals.momentum[axis]),
    ("angularMomentum", Dimension([1.0, 2.0, -1.0]), true, |totals, axis| totals.angular_momentum[axis]),
];

/// One number. A `u8` is an axis, and is 0 for what is no vector. The id 0 is that of a thing that is not there.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Input {
    State(Reading),
    Acceleration(Id, u8),
    AngularAcceleration(Id, u8),
    Effect(Effect, Id, Source, u8),
    /// One of the x, y, z and w of a mover's quaternion.
    Orientation(Id, u8),
    /// In the stretch at this place, if it is a string.
    Tension(Id, u8),
    /// The force of a weld, or its couple.
    Load(Effect, Id, u8),
    /// By its place in [`TOTALS`].
    Total(u8, u8),
    Touch([Id; 2]),
    /// 1 in the instant when it happens between these, or between the first and anything.
    Happens(Happening, Id, Option<Id>),
    /// 1 once the moment at this place in the list has come.
    HasCome(usize),
    /// How often it has come.
    Count(usize),
    /// The value of the tally at this place in the list.
    Tally(usize, u8),
}

impl Input {
    pub const TIME: Self = Self::State(Reading::Time);

    pub fn of_mover(id: Id, what: MoverReading, axis: u8) -> Self {
        Self::State(Reading::Mover(Subject::Thing(id), what, axis))
    }

    /// What it measures, if it has an error that depends on that.
    pub fn inexact_dimension(&self) -> Option<Dimension> {
        Some(match *self {
            Self::State(Reading::Mover(_, what, _)) => what.dimension(),
            Self::State(Reading::Link(..)) => Dimension::LENGTH,
            Self::Orientation(..) => Dimension::NONE,
            Self::Acceleration(..) => Dimension::ACCELERATION,
            Self::AngularAcceleration(..) => Dimension::RATE * Dimension::RATE,
            Self::Effect(Effect::Force, ..) | Self::Load(Effect::Force, ..) | Self::Tension(..) => Dimension::FORCE,
            Self::Effect(Effect::Torque, ..) | Self::Load(..) => Dimension::ENERGY,
            Self::Effect(Effect::Power, ..) => Dimension::POWER,
            Self::Total(place, _) => TOTALS[usize::from(place)].1,
            _ => return None,
        })
    }

    /// The input that this is the rate of change of, if there is one.
    pub fn antiderivative(&self) -> Option<Self> {
        let (id, what, axis) = match *self {
            Self::Acceleration(id, axis) => (id, MoverReading::Velocity, axis),
            Self::AngularAcceleration(id, axis) => (id, MoverReading::AngularVelocity, axis),
            Self::Effect(effect, id, Source::All, axis) => {
                (id, [MoverReading::Momentum, MoverReading::Spin, MoverReading::Kinetic][effect as usize], axis)
            }
            _ => return None,
        };
        Some(Self::of_mover(id, what, axis))
    }

    /// The things that it reads.
    pub fn things(&self) -> [Option<Id>; 2] {
        match *self {
            Self::State(reading) => [reading.thing(), None],
            Self::Acceleration(id, _) | Self::AngularAcceleration(id, _) | Self::Tension(id, _) => [Some(id), None],
            Self::Effect(_, id, ..) | Self::Load(_, id, _) | Self::Orientation(id, _) => [Some(id), None],
            Self::Touch(ids) => ids.map(Some),
            _ => [None; 2],
        }
    }
}

//! What the solver tells its caller.

use bytemuck::{Pod, Zeroable};
use glam::DVec3;

use crate::collision::Overload;
pub use crate::laws::ForceKind;
use crate::model::Id;
use crate::model::live::{Owner, Slot};

/// One arrow of a free-body diagram.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct ForceEntry {
    /// What kind of force it is.
    pub kind: ForceKind,
    /// In newtons.
    pub force: DVec3,
    /// Its whole torque about the centre of mass, in newton metres.
    pub torque: DVec3,
    /// Where it acts, in the world. For a contact patch, the centre of pressure.
    pub point: DVec3,
    /// The plane, surface, mover, spring, joint or applied force that exerts it. `None` for a field, drag or its own `force`.
    pub source: Option<Id>,
}

/// Every force on one mover in the present state, and the accelerations that follow.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct FreeBody {
    /// One entry for each kind and source.
    pub forces: Vec<ForceEntry>,
    /// Of the centre of mass, in m/s².
    pub acceleration: DVec3,
    /// In rad/s², in world axes.
    pub angular_acceleration: DVec3,
}

/// Sums over a whole world. Energies are in joules.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Totals {
    /// Of translation and rotation.
    pub kinetic: f64,
    /// The part of `kinetic` that is rotation.
    pub rotational: f64,
    /// Of every law that has one. The next three are its parts.
    pub potential: f64,
    /// −m g · x in the uniform field.
    pub gravity_potential: f64,
    /// Of universal gravitation.
    pub gravitation_potential: f64,
    /// ½ k x² in springs.
    pub spring_potential: f64,
    /// Kinetic plus potential.
    pub energy: f64,
    /// Taken so far by drag, dampers, friction and impacts.
    pub dissipated: f64,
    /// Done so far by applied forces and motors.
    pub work: f64,
    /// In kg m/s.
    pub momentum: DVec3,
    /// About the origin, in kg m²/s.
    pub angular_momentum: DVec3,
}

/// The energy that has left and entered a world so far, in joules.
#[derive(Clone, Copy, Debug, Default, PartialEq, Pod, Zeroable)]
#[repr(C)]
pub struct Ledger {
    /// Taken by drag, dampers, friction and impacts.
    pub dissipated: f64,
    /// Done by applied forces and motors.
    pub work: f64,
}

impl std::ops::AddAssign for Ledger {
    fn add_assign(&mut self, other: Self) {
        self.dissipated += other.dissipated;
        self.work += other.work;
    }
}

/// What happened at a contact or a sensor.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum EventKind {
    /// Two things struck each other, or a rope went taut, or a joint met its limit.
    #[default]
    Impact,
    /// Static friction gave way.
    Slip,
    /// Sliding ended.
    Stick,
    /// `a` began to overlap the sensor `b`.
    Enter,
    /// It ceased to.
    Leave,
    /// Two things began to touch, of which one reports its contacts.
    Contact,
    /// They ceased to.
    Separation,
}

impl EventKind {
    /// Whether it is the beginning or the end of something that lasts, and so comes only where a scene asks for it.
    pub(crate) fn is_notice(self) -> bool {
        matches!(self, Self::Enter | Self::Leave | Self::Contact | Self::Separation)
    }
}

/// Something that happened during a step.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Event {
    /// What happened.
    pub kind: EventKind,
    /// When, in simulated seconds.
    pub time: f64,
    /// A mover. What enters or leaves a sensor may be a plane or a surface too.
    pub a: Id,
    /// The other mover, the plane, the surface or the sensor; for a rope or a limit, the joint.
    pub b: Id,
    /// Where, in the world.
    pub point: DVec3,
    /// The unit normal, from `b` toward `a`.
    pub normal: DVec3,
    /// The impulse on `a`, in newton seconds. Zero unless it is an impact.
    pub impulse: DVec3,
}

impl Event {
    /// One with no impulse.
    pub(super) fn notice(kind: EventKind, time: f64, [a, b]: [Id; 2], point: DVec3, normal: DVec3) -> Self {
        Self { kind, time, a, b, point, normal, impulse: DVec3::ZERO }
    }
}

/// A moment of the scene that has come.
#[derive(Clone, Debug, PartialEq)]
pub struct MomentEvent {
    /// When, in simulated seconds.
    pub time: f64,
    /// Its place among the scene's `moments`.
    pub index: usize,
    /// Its name, if it has one.
    pub name: Option<String>,
}

/// The events since they were last taken, oldest first.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Events {
    /// Those that were kept.
    pub events: Vec<Event>,
    /// The moments among them. Each came after the other events of its time.
    pub moments: Vec<MomentEvent>,
    /// How many more there were.
    pub dropped: u64,
}

/// How an island is advanced.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Tier {
    /// Touching nothing: the integrator alone.
    #[default]
    Free,
    /// Impacts at their true times, constraints solved to convergence.
    Exact,
    /// Fixed sweeps over soft contacts.
    Crowd,
}

/// A way in which a step fell short of the exact answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Shortcut {
    /// An island had too many contacts, or joints in too dense a mesh, for the exact tier to try.
    LargeIsland,
    /// An island overran its work budget, and stays in the crowd tier until it calms down.
    OverBudget,
    /// A solve stopped short of its tolerance.
    Unconverged,
    /// Overlapping things were moved apart.
    OverlapRemoved,
    /// Contacts in a large group of springs or attracting masses saw those forces as steady over a substep.
    SteadyCoupling,
    /// Gravitation from distant groups of masses was lumped together.
    BarnesHut,
    /// An island with many impacts dropped its smallest bounces, and did not time changes of friction.
    Hurried,
    /// Conditions, switches or measures changed too often to be followed closer than a fraction of the step.
    CoarseTiming,
}

impl Shortcut {
    /// All of them, in the order of [`Stats::shortcuts`].
    pub const ALL: [Self; 8] = [
        Self::LargeIsland,
        Self::OverBudget,
        Self::Unconverged,
        Self::OverlapRemoved,
        Self::SteadyCoupling,
        Self::BarnesHut,
        Self::Hurried,
        Self::CoarseTiming,
    ];
}

/// What the last step did.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Stats {
    /// Movers that touched nothing.
    pub free: u32,
    /// Movers in the exact tier.
    pub exact: u32,
    /// Movers in the crowd tier.
    pub crowd: u32,
    /// Movers asleep.
    pub sleeping: u32,
    /// Islands solved.
    pub islands: u32,
    /// Pairs in lasting contact.
    pub contacts: u32,
    /// Impacts resolved.
    pub impacts: u32,
    /// How often each of [`Shortcut::ALL`] was taken.
    pub shortcuts: [u32; Shortcut::ALL.len()],
}

impl Stats {
    /// The roughest tier that was in use.
    pub fn tier(&self) -> Tier {
        match (self.crowd, self.exact) {
            (0, 0) => Tier::Free,
            (0, _) => Tier::Exact,
            _ => Tier::Crowd,
        }
    }

    pub(super) fn note(&mut self, shortcut: Shortcut) {
        self.shortcuts[shortcut as usize] += 1;
    }
}

/// A spring or a drag that the step is too long for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Stiff {
    /// The kind of force.
    pub kind: ForceKind,
    /// The stiffest spring on the worst-off mover, or the mover with the drag.
    pub id: Id,
    /// The `substeps` that would hold it.
    pub substeps: u32,
}

/// One of a model's live formulas.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Culprit(pub(crate) Slot, pub(crate) Owner);

/// Why a step was not taken. The world stays as it was before it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum StepError {
    /// Too many boxes, cylinders or hulls lie deep inside each other.
    TooBuried,
    /// This mover's state would no longer be finite.
    NotFinite(Id),
    /// This formula has no value that its field allows.
    Formula(Culprit),
    /// This mover, or something coupled to it, moves so fast that the step would take many seconds.
    TooFast(Id),
    /// More than `limit` pairs of things are close enough to touch.
    TooCrowded {
        /// The most pairs that this world may hold.
        limit: usize,
    },
}

impl From<Overload> for StepError {
    fn from(overload: Overload) -> Self {
        match overload {
            Overload::TooBuried => Self::TooBuried,
            Overload::TooCrowded { limit } => Self::TooCrowded { limit },
        }
    }
}

//! What a law of force has to state.

use glam::DVec3;

use super::Held;
use crate::model::live::{Circumstances, Owner, Slot};
use crate::model::{Attachments, Id, Kinematics, Model};

/// The kinds of force in a free-body diagram.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[allow(missing_docs)]
pub enum ForceKind {
    Gravity,
    Gravitation,
    Normal,
    StaticFriction,
    KineticFriction,
    RollingResistance,
    Spring,
    Damper,
    Drag,
    AngularDrag,
    Joint,
    Applied,
    Drive,
    TorsionSpring,
    String,
    Gear,
    Wire,
    Planar,
    Lock,
}

impl ForceKind {
    /// What formulas and JavaScript call each kind, in the order of the kinds.
    pub(crate) const WORDS: [(&str, Self); 19] = [
        ("gravity", Self::Gravity),
        ("gravitation", Self::Gravitation),
        ("normal", Self::Normal),
        ("staticFriction", Self::StaticFriction),
        ("kineticFriction", Self::KineticFriction),
        ("rollingResistance", Self::RollingResistance),
        ("spring", Self::Spring),
        ("damper", Self::Damper),
        ("drag", Self::Drag),
        ("angularDrag", Self::AngularDrag),
        ("joint", Self::Joint),
        ("applied", Self::Applied),
        ("drive", Self::Drive),
        ("torsionSpring", Self::TorsionSpring),
        ("string", Self::String),
        ("gear", Self::Gear),
        ("wire", Self::Wire),
        ("planar", Self::Planar),
        ("lock", Self::Lock),
    ];
}

/// Where the work of a force is counted, so that energy + dissipated − work stays the same.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Energy {
    /// In [`Law::potential`].
    Stored,
    /// In the ledger's `dissipated`.
    Dissipated,
    /// In the ledger's `work`. So is any change in its potential, if it has one.
    Supplied,
}

/// The fixed facts about a law.
#[derive(Clone, Copy)]
pub struct Nature {
    pub kind: ForceKind,
    pub energy: Energy,
    /// Whether it depends on neither the time nor the state, and so is worked out once for a step.
    pub is_steady: bool,
    /// Whether what has come to rest under it stays at rest. That is false of any law that reads the time.
    pub allows_sleep: bool,
}

impl Nature {
    /// That of the law's live form, if `live`. A potential that changes with time stores only part of the work.
    pub fn live_if(self, live: bool) -> Self {
        let energy = if self.energy == Energy::Stored { Energy::Supplied } else { self.energy };
        if live { Self { energy, is_steady: false, allows_sleep: false, ..self } } else { self }
    }
}

/// A model, with the index of what is attached to each mover.
#[derive(Clone, Copy)]
pub struct System<'a> {
    pub model: &'a Model,
    pub links: &'a Attachments,
    pub held: &'a Held,
}

impl<'a> System<'a> {
    /// With nothing held.
    pub fn new(model: &'a Model, links: &'a Attachments) -> Self {
        Self { model, links, held: Held::NOTHING }
    }
}

/// A system at one time and in one state. Inside a step, that is the integrator's trial state and not the model's.
pub struct Instant<'a> {
    pub system: System<'a>,
    /// In seconds.
    pub time: f64,
    /// The state of the mover with this index, or of the world for [`crate::model::NONE`].
    pub state: &'a dyn Fn(u32) -> Kinematics,
}

impl Instant<'_> {
    /// What formulas are worked out in.
    pub fn circumstances(&self) -> Circumstances<'_> {
        Circumstances { model: self.system.model, time: self.time, state: self.state }
    }

    /// A number that is `plain` unless it has a formula. `own` is the index of the mover that it is for.
    pub fn number(&self, slot: Slot, owner: Owner, own: usize, plain: f64) -> f64 {
        self.circumstances().live(slot, owner, own as u32).map_or(plain, |outputs| outputs[0])
    }

    /// The same for a vector.
    pub fn vector(&self, slot: Slot, owner: Owner, own: usize, plain: DVec3) -> DVec3 {
        self.circumstances().live(slot, owner, own as u32).map_or(plain, |outputs| DVec3::from_slice(&outputs))
    }
}

/// One force on one mover, in world axes.
#[derive(Clone, Copy)]
pub struct Force {
    /// In newtons.
    pub force: DVec3,
    /// Its whole torque about the centre of mass, in newton metres.
    pub torque: DVec3,
    /// From the centre of mass to where it acts.
    pub arm: DVec3,
    /// The thing that exerts it, if any does.
    pub source: Option<Id>,
    /// The velocity u of the air, or of something driven, that it rubs against. That supplies the power F · u.
    pub against: DVec3,
    /// The same for its torque: the spin Ω of something driven, which supplies τ · Ω.
    pub against_spin: DVec3,
}

impl Force {
    /// A force at the centre of mass, from no particular thing.
    pub fn central(force: DVec3) -> Self {
        Self {
            force,
            torque: DVec3::ZERO,
            arm: DVec3::ZERO,
            source: None,
            against: DVec3::ZERO,
            against_spin: DVec3::ZERO,
        }
    }

    /// A force that `source` exerts at `arm`, whose torque is r × F.
    pub fn at_arm(force: DVec3, arm: DVec3, source: Id) -> Self {
        Self { torque: arm.cross(force), arm, source: Some(source), ..Self::central(force) }
    }
}

/// A smooth force.
pub trait Law {
    fn nature(&self) -> Nature;

    /// Whether it can act on a mover. It is asked after each edit, so the answer must not depend on the state.
    fn acts_on(&self, system: System, mover: usize) -> bool;

    /// Reports its forces on a mover, one for each source. The integrator sums these, and the diagram lists them.
    fn forces(&self, now: &Instant, mover: usize, report: &mut dyn FnMut(Force));

    /// The energy that it stores in these movers, in joules. They include all that [`Self::couple`] joins them to.
    /// A live law is asked only between steps, when the model's plain numbers are up to date.
    fn potential(&self, _now: &Instant, _movers: &[u32]) -> f64 {
        0.0
    }

    /// Joins the movers whose forces depend on each other's states, so that they are advanced together.
    fn couple(&self, _model: &Model, _join: &mut dyn FnMut([u32; 2])) {}

    /// A bound on the acceleration that it gives a mover in the coming step, in m/s², for the search for contacts.
    /// A bonded mover needs none, since its island is solved again if it strays.
    fn acceleration_bound(&self, _model: &Model, _mover: usize) -> f64 {
        0.0
    }

    /// The thing whose motion under this law is fastest, and the substeps a second that keep it stable, for a method
    /// that holds an oscillation up to ω h = `stable_up_to`.
    fn stiffest(&self, _model: &Model, _stable_up_to: f64) -> Option<(Id, f64)> {
        None
    }
}

/// Every method stays stable on a decay e^(−c t) while c h is below this. Euler's factor 1 − c h reaches −1 there.
pub const STABLE_DECAY: f64 = 2.0;

//! What a scene says in formulas, kept so that it can be saved as it was written.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::{Arc, Weak};

use smallvec::SmallVec;

use super::parameters::Parameters;
use crate::model::Id;
use crate::model::live::{Formula, Owner, Slot};
use crate::scene::{LockDef, MeasureDef, MomentDef, MotionDef, SolveDef, SurfaceDef};

/// One formula of a definition.
#[derive(Clone)]
pub struct Bound {
    pub path: String,
    pub text: String,
    /// The slot that it is part of, if it is live.
    pub slot: Option<Slot>,
    /// Otherwise, what the world reported for it, and when. It is dropped once that has changed.
    pub value: SmallVec<[f64; 3]>,
    pub since: f64,
}

/// What makes a scene a problem.
#[derive(Clone, Default, PartialEq)]
pub struct Script {
    pub moments: Vec<MomentDef>,
    pub measures: Vec<MeasureDef>,
    pub duration: Option<f64>,
    pub solve: Option<SolveDef>,
}

impl Script {
    pub fn is_empty(&self) -> bool {
        self.moments.is_empty() && self.measures.is_empty() && self.duration.is_none() && self.solve.is_none()
    }

    /// What a moment's progress is kept under: its name, or else its place.
    pub fn key(&self, moment: usize) -> String {
        self.moments[moment].name.clone().unwrap_or_else(|| format!("moments[{moment}]"))
    }
}

#[derive(Clone, Default)]
pub struct Stated {
    pub parameters: Parameters,
    pub script: Script,
    pub bound: BTreeMap<Owner, Vec<Bound>>,
    /// Each `motion`, and whether its thing was stated to be fixed.
    pub motions: BTreeMap<Id, (MotionDef, bool)>,
    /// Each `lock`.
    pub locks: BTreeMap<Id, LockDef>,
    /// What each surface was made from, with no formulas but its path.
    pub surfaces: BTreeMap<Id, Arc<SurfaceDef>>,
    /// The links that take their length or their pivot from where things start, which a parameter may change.
    pub implied: BTreeSet<Id>,
    /// The things whose curves are formulas, which a parameter may change too.
    pub paths: BTreeSet<Id>,
    /// The live formulas that are in use, by their slots and texts, and how many there have been.
    pub shared: BTreeMap<(Slot, String), Weak<Formula>>,
    pub serials: u32,
}

//! The handle on one simulation: a [`Model`], its [`Solver`], and what only the scene format needs.

mod build;
mod clock;
mod configure;
mod curves;
mod driven;
mod edit;
mod filters;
mod formulas;
mod gears;
mod hash;
mod joints;
mod links;
mod locks;
mod lookup;
mod movers;
mod names;
mod query;
mod run;
mod shapes;
mod snapshot;
mod spatial;
mod statements;
mod steering;
mod strings;
mod summary;
mod surfaces;
mod table;
mod watch;
mod wires;

pub use formulas::{
    Evaluation, Measured, Member, NameUse, Notation, Role, Signature, Vocabulary, names_in, vocabulary, write_name,
};
pub use query::{Description, Readings};
pub use spatial::Hit;
pub use summary::{Approximation, Summary, Warning};

use crate::model::{Id, Model};
use crate::observe::Gauge;
use crate::scene::Value;
use crate::solver::Solver;

/// One simulation.
///
/// A call that returns an error leaves the world as it was. Calls that take `impl Into<Ref>` accept an id or a name.
///
/// [`Ref`]: crate::Ref
#[derive(Default)]
pub struct World {
    model: Model,
    solver: Solver,
    observer: crate::observe::Observer,
    index: spatial::LazyIndex,
    clock: clock::Clock,
    names: names::Names,
    /// What was stated of each body.
    bodies: table::Table<movers::StatedBody>,
    /// The points of springs, rods, ropes and applied forces, where the model's own would not give them back exactly.
    anchors: table::Table<[glam::DVec3; 2]>,
    /// Where each other joint was stated to be.
    placings: table::Table<joints::Placing>,
    view: Option<Value>,
    /// The highest id so far, or zero.
    last_id: Id,
    stated: formulas::Stated,
    progress: watch::Progress,
    watching: watch::Watching,
    past: Option<Box<watch::Past>>,
    /// Whether it is run only to answer a question about another.
    is_a_copy: bool,
    work_done: f64,
}

impl World {
    /// Everything physical, one array to a field: the fastest way to read a whole world.
    pub fn model(&self) -> &Model {
        &self.model
    }

    fn gauge(&self) -> Gauge<'_> {
        Gauge { model: &self.model, solver: &self.solver, observer: &self.observer }
    }

    /// A copy of all that an edit can change, apart from the solver's caches.
    fn contents(&self) -> Self {
        let (model, names, bodies, anchors) =
            (self.model.clone(), self.names.clone(), self.bodies.clone(), self.anchors.clone());
        let (placings, stated, progress) = (self.placings.clone(), self.stated.clone(), self.progress.clone());
        Self { model, names, bodies, anchors, placings, stated, progress, last_id: self.last_id, ..Self::default() }
    }

    /// Takes back the edits since [`Self::contents`]. The solver is to return to a bookmark from before them.
    fn put_back(&mut self, Self { model, names, bodies, anchors, placings, stated, progress, last_id, .. }: Self) {
        (self.model, self.names, self.bodies, self.anchors, self.placings) = (model, names, bodies, anchors, placings);
        (self.stated, self.progress, self.last_id, self.watching.watch) = (stated, progress, last_id, None);
        self.index = spatial::LazyIndex::default();
    }

    /// Simulated seconds so far.
    pub fn time(&self) -> f64 {
        self.model.time
    }

    /// The scene's `view`, which a world keeps and does not read.
    pub fn view(&self) -> Option<&Value> {
        self.view.as_ref()
    }
}

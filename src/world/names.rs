//! The names of a world's things, each found from its id and its id from it.

use std::collections::HashMap;
use std::sync::Arc;

use super::table::Table;
use crate::model::Id;

/// The map is never iterated, so its order reaches no result.
#[derive(Clone, Default)]
pub(super) struct Names {
    ids: HashMap<Arc<str>, Id>,
    names: Table<Arc<str>>,
    bytes: usize,
}

impl Names {
    pub fn id(&self, name: &str) -> Option<Id> {
        self.ids.get(name).copied()
    }

    pub fn name(&self, id: Id) -> Option<&str> {
        self.names.get(id).map(|name| &**name)
    }

    /// Makes room for `total` names, if the `first` things of as many all have one. A table that doubles would leave as
    /// much again behind it.
    pub fn foresee(&mut self, first: usize, total: usize) {
        /// Enough to tell a scene that names everything.
        const SAMPLE: usize = 64;
        if first == SAMPLE && self.ids.len() >= SAMPLE {
            let more = total.saturating_sub(first);
            self.ids.reserve(more);
            self.names.reserve(more);
        }
    }

    /// The length of all the names together.
    pub fn bytes(&self) -> usize {
        self.bytes
    }

    /// Gives a thing a name that nothing else has, or with `None` takes its name away.
    pub fn set(&mut self, id: Id, name: Option<&str>) {
        if let Some(old) = self.names.get(id) {
            self.ids.remove(old);
            self.bytes -= old.len();
        }
        let name = name.map(Arc::<str>::from);
        if let Some(name) = &name {
            self.bytes += name.len();
            self.ids.insert(name.clone(), id);
        }
        self.names.set(id, name);
        debug_assert_eq!(self.ids.len(), self.names.len(), "two things have one name");
    }
}

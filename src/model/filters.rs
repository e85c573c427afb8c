//! Which things meet which: collision groups, sensors, and who reports its contacts.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use super::Id;
use crate::digest::checksum;

/// A list of the names of collision groups.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct GroupNames {
    names: Vec<String>,
    /// One bit for each name, chosen by its hash, as in a Bloom filter. Lists with no bit in common share no name.
    bits: u64,
}

impl GroupNames {
    /// Keeps these names, in their order.
    pub fn new(names: &[String]) -> Self {
        let bits = names.iter().fold(0, |bits, name| bits | 1 << (checksum(name.as_bytes()) % 64));
        Self { names: names.to_vec(), bits }
    }

    /// The names, as they were stated.
    pub fn names(&self) -> &[String] {
        &self.names
    }

    /// Whether any name is in both lists.
    pub fn intersects(&self, other: &Self) -> bool {
        self.bits & other.bits != 0 && self.names.iter().any(|name| other.names.contains(name))
    }
}

/// What one thing says about the others that it meets.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct CollisionFilter {
    /// The groups that it is in.
    pub groups: GroupNames,
    /// It passes through anything in one of these groups.
    pub ignores: GroupNames,
    /// If stated, it passes through anything that is in none of these groups.
    pub collides_with: Option<GroupNames>,
    /// Whether everything passes through it, and it reports what enters and leaves.
    pub is_sensor: bool,
    /// Whether it reports the beginning and the end of each contact.
    pub reports_contacts: bool,
}

impl CollisionFilter {
    fn accepts(&self, groups: &GroupNames) -> bool {
        !self.ignores.intersects(groups) && self.collides_with.as_ref().is_none_or(|only| only.intersects(groups))
    }

    /// Whether the groups of two things let them meet. Either can refuse. `None` is a thing that states nothing.
    pub fn meet(a: Option<&Self>, b: Option<&Self>) -> bool {
        match (a, b) {
            (Some(a), Some(b)) => a.accepts(&b.groups) && b.accepts(&a.groups),
            (Some(only), None) | (None, Some(only)) => only.collides_with.is_none(),
            (None, None) => true,
        }
    }

    /// A hash of the groups that it names, or zero if it names none.
    fn digest(&self, id: Id) -> u64 {
        if self.groups.names.is_empty() && self.ignores.names.is_empty() && self.collides_with.is_none() {
            return 0;
        }
        let mut bytes = Vec::from(id.to_le_bytes());
        for list in [&self.groups, &self.ignores].into_iter().chain(&self.collides_with) {
            // UTF-8 has neither of these separators.
            list.names.iter().for_each(|name| bytes.extend(name.bytes().chain([0xfe])));
            bytes.push(0xff);
        }
        checksum(&bytes)
    }
}

/// The filters of the things that state one.
#[derive(Clone, Default)]
pub struct CollisionFilters {
    by_id: BTreeMap<Id, Arc<CollisionFilter>>,
    digest: u64,
    sensors: usize,
    reporters: usize,
    /// The things whose contacts a moment waits for.
    pub(crate) awaited: BTreeSet<Id>,
}

impl CollisionFilters {
    /// Gives a thing a filter. The default one takes its filter away.
    pub fn set(&mut self, id: Id, filter: CollisionFilter) {
        if let Some(old) = self.by_id.remove(&id) {
            self.digest ^= old.digest(id);
            self.sensors -= usize::from(old.is_sensor);
            self.reporters -= usize::from(old.reports_contacts);
        }
        if filter != CollisionFilter::default() {
            self.digest ^= filter.digest(id);
            self.sensors += usize::from(filter.is_sensor);
            self.reporters += usize::from(filter.reports_contacts);
            self.by_id.insert(id, Arc::new(filter));
        }
    }

    /// A thing's filter, if it states one.
    pub fn get(&self, id: Id) -> Option<&Arc<CollisionFilter>> {
        self.by_id.get(&id)
    }

    /// Whether nothing states one.
    pub fn is_empty(&self) -> bool {
        self.by_id.is_empty()
    }

    /// A hash of who names which groups. It is zero if nothing names any.
    pub fn digest(&self) -> u64 {
        self.digest
    }

    /// How many bodies are sensors.
    pub fn sensors(&self) -> usize {
        self.sensors
    }

    /// The ids of the sensors, in order.
    pub fn sensor_ids(&self) -> impl Iterator<Item = Id> {
        self.by_id.iter().filter(|(_, filter)| filter.is_sensor).map(|(&id, _)| id).take(self.sensors)
    }

    /// Whether the beginning and the end of a thing's contacts are to be found.
    pub(crate) fn follows_contacts(&self, id: Id) -> bool {
        self.awaited.contains(&id) || self.get(id).is_some_and(|filter| filter.reports_contacts)
    }

    pub(crate) fn follows_any_contacts(&self) -> bool {
        self.reporters > 0 || !self.awaited.is_empty()
    }

    /// Whether the solver has to note the way that things take through each step.
    #[inline(always)]
    pub(crate) fn needs_paths(&self) -> bool {
        self.sensors > 0 || self.follows_any_contacts()
    }

    /// Whether a thing is a sensor.
    pub fn is_sensor(&self, id: Id) -> bool {
        self.sensors > 0 && self.get(id).is_some_and(|filter| filter.is_sensor)
    }

    /// Whether the groups of two things let them meet: collide, or sense each other.
    pub fn meet(&self, [a, b]: [Id; 2]) -> bool {
        self.digest == 0 || CollisionFilter::meet(self.get(a).map(Arc::as_ref), self.get(b).map(Arc::as_ref))
    }
}

//! The events that have not been taken yet.

use glam::{DVec3, Vec3};

use super::report::{Event, EventKind, Events, MomentEvent};
use crate::model::Id;
use crate::storage::Paged;

/// The most events kept until they are taken. Later ones are only counted, so that a program that never
/// takes them does not run out of memory. Moments have as much room again, and so do [notices](EventKind::is_notice),
/// which a flood of impacts must not crowd out.
const EVENT_LIMIT: usize = 10_000;

/// An event as the log keeps it. A crowd's, which come in thousands, need no more.
#[derive(Clone, Copy, Default)]
#[repr(C, packed(4))]
struct Entry {
    time: f64,
    point: DVec3,
    ids: [Id; 2],
    normal: Vec3,
    /// The impulse along the normal.
    size: f32,
    /// Where its normal and impulse are in [`EventLog::precise`], counting from 1, if they are there instead.
    precise: u16,
    kind: EventKind,
}

/// Events in order of time, up to a limit.
#[derive(Default)]
pub struct EventLog {
    entries: Paged<Entry>,
    precise: Vec<[DVec3; 2]>,
    moments: Vec<MomentEvent>,
    /// How many of the entries are notices.
    notices: usize,
    dropped: u64,
    /// Scratch space for sorting.
    sources: Vec<u32>,
}

/// The extent of an [`EventLog`].
#[derive(Clone, Copy, Default)]
pub struct Mark {
    entries: usize,
    precise: usize,
    notices: usize,
    dropped: u64,
}

impl EventLog {
    pub fn push(&mut self, &Event { kind, time, a, b, point, normal, impulse }: &Event) {
        let is_kept = if kind.is_notice() { self.admit_notice() } else { self.has_room() };
        if is_kept {
            self.precise.push([normal, impulse]);
            self.push_single(kind, time, [a, b], point, Vec3::ZERO, 0.0);
            let last = self.entries.len() - 1;
            self.entries[last].precise = self.precise.len() as u16;
        }
    }

    /// Adds an event with an impulse of `size` along its normal, in single precision if that can hold it. The
    /// log must have room.
    pub fn push_single(&mut self, kind: EventKind, time: f64, ids: [Id; 2], point: DVec3, normal: Vec3, size: f64) {
        let mut precise = 0;
        if size != 0.0 && !(size as f32).is_normal() {
            self.precise.push([normal.as_dvec3(), normal.as_dvec3() * size]);
            precise = self.precise.len() as u16;
        }
        self.entries.push(Entry { time, point, ids, normal, size: size as f32, precise, kind });
    }

    pub fn push_moment(&mut self, moment: MomentEvent) {
        if self.moments.len() < EVENT_LIMIT { self.moments.push(moment) } else { self.dropped += 1 }
    }

    /// Whether another event can be kept. If not, it is counted as dropped.
    pub fn has_room(&mut self) -> bool {
        let has_room = self.entries.len() - self.notices < EVENT_LIMIT;
        self.dropped += u64::from(!has_room);
        has_room
    }

    fn admit_notice(&mut self) -> bool {
        let has_room = self.notices < EVENT_LIMIT;
        (self.notices, self.dropped) = (self.notices + usize::from(has_room), self.dropped + u64::from(!has_room));
        has_room
    }

    /// For [`Self::sort_since`] and [`Self::rewind`].
    pub fn mark(&self) -> Mark {
        Mark { entries: self.entries.len(), precise: self.precise.len(), notices: self.notices, dropped: self.dropped }
    }

    pub fn rewind(&mut self, mark: Mark) {
        self.entries.truncate(mark.entries);
        self.precise.truncate(mark.precise);
        (self.notices, self.dropped) = (mark.notices, mark.dropped);
    }

    /// Sorts by time. Events at one instant stay in the order in which they were resolved.
    pub fn sort_since(&mut self, mark: Mark, order: &mut Vec<(u64, u32)>) {
        order.clear();
        // Times are not negative, so their bits sort as they do.
        order.extend(
            (mark.entries..self.entries.len()).map(|index| ({ self.entries[index].time }.to_bits(), index as u32)),
        );
        order.sort_unstable();
        self.sources.clear();
        self.sources.extend(order.iter().map(|entry| entry.1));
        self.entries.permute(mark.entries, &mut self.sources);
    }

    /// The events since a mark.
    pub fn since(&self, mark: Mark) -> impl Iterator<Item = Event> {
        (mark.entries..self.entries.len()).map(|index| {
            let Entry { time, point, ids: [a, b], normal, size, precise, kind } = self.entries[index];
            let [normal, impulse] = match precise {
                0 => [normal.as_dvec3(), normal.as_dvec3() * f64::from(size)],
                place => self.precise[usize::from(place) - 1],
            };
            Event { kind, time, a, b, point, normal, impulse }
        })
    }

    pub fn take(&mut self) -> Events {
        let events = self.since(Mark::default()).collect();
        let dropped = self.dropped;
        self.rewind(Mark::default());
        Events { events, moments: std::mem::take(&mut self.moments), dropped }
    }
}

//! What a world has to read as it steps.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use crate::formula::Program;
use crate::model::{CollisionFilters, Id};
use crate::observe::{Happening, Input};
use crate::solver::{Bookmark, Event, EventKind};
use crate::world::formulas::Tally;

/// The work of stopping a step to look at the world, and of reading one input there.
const LOOK_WORK: f64 = 1500.0;
const INPUT_WORK: usize = 20;

/// The value of each of a [`Watch`]'s inputs at one time.
pub type Sample = Vec<f64>;

/// Whose switches a program has.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Watched {
    /// The moment at this place in the list.
    Moment(usize),
    /// The live formula that is held under this key.
    Live((u32, Id)),
}

/// Each program's inputs are places in `inputs`.
#[derive(Default)]
pub struct Watch {
    pub inputs: Vec<Input>,
    /// How many of them are needed all the time. The rest are for the instants when something happens.
    pub followed: usize,
    pub programs: Vec<(Watched, Program<usize>)>,
    pub tallies: Vec<Tally<Program<usize>>>,
    /// The things that the followed inputs read.
    pub things: BTreeSet<Id>,
    /// For each thing that a moment, a measure or `solve` names, the path of one that does.
    pub users: BTreeMap<Id, String>,
    /// Whether anything may be sticky.
    pub is_sticky: bool,
    /// About the work of looking at the world once, in substeps of one particle.
    pub work: f64,
}

/// What a world keeps from one watched step to the next. None of it changes any result.
#[derive(Default)]
pub struct Watching {
    /// `None` after an edit.
    pub watch: Option<Arc<Watch>>,
    /// How fast each guard has lately changed, if that is known, and the solver's revision that this holds for.
    pub rates: Vec<f64>,
    pub revision: u64,
    pub bookmarks: Option<Box<[Bookmark; 3]>>,
}

impl Watch {
    pub fn is_idle(&self) -> bool {
        !(self.has_readings() || self.is_sticky)
    }

    pub fn has_readings(&self) -> bool {
        !(self.programs.is_empty() && self.tallies.is_empty())
    }

    /// Each program is run once for each of its inputs, to learn how far off it may be, and each input is looked up.
    pub fn estimate_work(&self) -> f64 {
        let programs = self.programs.iter().map(|each| &each.1).chain(self.tallies.iter().map(|tally| &tally.argument));
        let operations: usize = programs.map(|program| program.cost() * (2 + program.inputs.len())).sum();
        LOOK_WORK + (operations / 2 + INPUT_WORK * self.inputs.len()) as f64
    }

    /// A program whose inputs are found among its own, or added to them.
    pub fn adopt<I>(&mut self, program: Program<I>, convert: impl Fn(I) -> Input) -> Program<usize> {
        program.map(|input| self.place(convert(input)))
    }

    pub fn place(&mut self, input: Input) -> usize {
        self.find(&input).unwrap_or_else(|| {
            self.inputs.push(input);
            self.inputs.len() - 1
        })
    }

    pub fn find(&self, input: &Input) -> Option<usize> {
        self.inputs.iter().position(|known| known == input)
    }

    /// An input's value in a sample, or NaN if it is not read.
    pub fn value(&self, sample: &Sample, input: &Input) -> f64 {
        self.find(input).map_or(f64::NAN, |place| sample[place])
    }

    /// Whether an event may make a reading jump or a moment come.
    pub fn concerns(&self, event: &Event) -> bool {
        let is_named = |input: &Input| match *input {
            Input::Happens(happening, a, b) if !happening.is_read_from_forces() => {
                event.kind == kind_of(happening) && sides(event, a, b) != [false; 2]
            }
            _ => false,
        };
        let may_jump = !event.kind.is_notice() && (self.things.contains(&event.a) || self.things.contains(&event.b));
        may_jump || self.inputs.iter().any(is_named)
    }

    /// Whether a panel's event is to be settled for at its end. A slip or a stick is read from the forces.
    pub fn is_told(&self, event: &Event) -> bool {
        event.kind == EventKind::Impact || (event.kind.is_notice() && self.concerns(event))
    }
}

/// The event that is a happening, or that leads to it.
fn kind_of(happening: Happening) -> EventKind {
    match happening {
        Happening::Contact => EventKind::Contact,
        Happening::Enter => EventKind::Enter,
        Happening::Leave => EventKind::Leave,
        _ => EventKind::Impact,
    }
}

/// Whether an event is between these, or between the first and anything: with the first as its `a`, and as its `b`.
fn sides(event: &Event, a: Id, b: Option<Id>) -> [bool; 2] {
    [[event.a, event.b], [event.b, event.a]].map(|[first, second]| first == a && b.is_none_or(|b| b == second))
}

/// Whether an event is that of a happening between these, or between the first and anything.
///
/// Two sensors that meet give an event each. The one that counts is that of the last sensor that is named.
pub fn is_of(event: &Event, (happening, a, b): (Happening, Id, Option<Id>), filters: &CollisionFilters) -> bool {
    let is_twofold = || matches!(happening, Happening::Enter | Happening::Leave) && filters.is_sensor(event.a);
    event.kind == kind_of(happening)
        && match sides(event, a, b) {
            [false, false] => false,
            [as_a, _] => as_a == b.is_some() || !is_twofold(),
        }
}

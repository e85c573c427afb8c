//! What happens in one instant: switches flip, tallies take note, and moments come, until nothing more does.

use std::borrow::Cow;
use std::sync::Arc;

use super::guards::{Guard, Guards};
use super::underway::Underway;
use super::watched::{Sample, Watch, Watched, is_of};
use crate::extremes::Extremes;
use crate::formula::Switch;
use crate::observe::{Happening, Input, Notes, TallyKind, Touch};
use crate::scene::{Error, Result, Shown};
use crate::solver::{Event, MomentEvent};
use crate::world::World;

/// The most times that moments with actions may come in one step. A ball's bounces as it settles are some hundreds.
const MOST_COMINGS: usize = 2000;

/// Impacts within this many instants of each other are one occasion for a moment.
const ONE_BLOW: f64 = 4.0;

/// The most rounds of flips and moments in one instant.
const MOST_ROUNDS: u32 = 200;

/// Things start right on their marks, as a ball thrown from the ground does in `t > 0 and ball.position.z <= 0`. For this
/// share of the first step, a condition that turns true waits for each of its readings to show which way it goes.
const STARTING: f64 = 1e-3;

/// An impulse is read as a force that lasts this many seconds: so short that nothing else counts beside it.
const BLOW: f64 = 1e-60;

/// The world as it was just before.
pub struct Before {
    pub watch: Arc<Watch>,
    pub sample: Sample,
    /// Whether no time has passed since, so that any change was a jump.
    pub is_instant: bool,
    /// How long ago it was, which for an instant is next to nothing.
    pub seconds: f64,
}

/// A moment that is to come.
struct Due {
    moment: usize,
    /// The time of each occasion for it, if there have been several since the world last settled. Otherwise empty.
    times: Vec<f64>,
}

/// The world when nothing more happens.
pub struct Settled {
    pub watch: Arc<Watch>,
    pub sample: Sample,
    pub guards: Guards,
    /// The next time that a tally is waiting for.
    pub awaited: f64,
}

/// Whether something has just happened, given how two things touched before, if that is known, and how they do now. The
/// solver may have logged [its event](is_of).
fn has_happened(happening: Happening, [before, now]: [f64; 2], has_event: bool) -> bool {
    let ([was, is], slides) =
        ([before, now].map(|own| move |touch: Touch| own == touch.number()), [Touch::GivingWay, Touch::Sliding]);
    match happening {
        Happening::Impact | Happening::Contact | Happening::Enter | Happening::Leave => has_event,
        Happening::Separation => is(Touch::Apart) && (has_event || before > Touch::Apart.number()),
        Happening::Slip => {
            (was(Touch::Stuck) && slides.into_iter().any(is)) || (before.is_nan() && is(Touch::GivingWay))
        }
        Happening::Stick => slides.into_iter().any(was) && is(Touch::Stuck),
    }
}

impl World {
    /// Does all that is due now. These `events` have happened since `before`.
    pub(super) fn settle(
        &mut self,
        step: &mut Underway,
        mut before: Option<Before>,
        events: &[Event],
    ) -> Result<Settled> {
        let mut events = Cow::Borrowed(events);
        if self.watch()?.is_sticky {
            self.stick_together(step, &events)?;
        }
        let mut is_whole = before.is_some();
        // Where nothing has jumped since `before`, the world just before a moment is as it is on arriving here.
        let (mut is_smooth, mut arrival) =
            (before.as_ref().is_some_and(|own| !own.is_instant) && events.is_empty(), None);
        for _ in 0..MOST_ROUNDS {
            let watch = self.watch()?;
            if let Some(before) = before.as_mut().filter(|before| !Arc::ptr_eq(&before.watch, &watch)) {
                before.sample = watch.inputs.iter().map(|input| before.watch.value(&before.sample, input)).collect();
                before.watch = watch.clone();
                step.chatter.clear();
            }
            let mut sample = self.sample(&watch, is_whole);
            if std::mem::take(&mut is_smooth) {
                arrival = Some(sample.clone());
            }
            if let Some(before) = before.as_mut().filter(|before| before.is_instant) {
                self.add_impulses(before, &sample, &events);
                before.is_instant = false;
            }
            let script = &self.stated.script;
            let awaited =
                |moment: usize| script.moments[moment].repeat || self.progress.count(&script.key(moment)) == 0;
            let mut guards = Guards::new(&watch, &sample, self.scales(&watch), awaited);
            if self.flip_switches(step, &watch, &mut guards) {
                continue;
            }
            let (mut awaited, is_due) = self.take_note(&watch, &guards, &mut sample);
            let due = self.due_moments(&watch, &guards, (&sample, is_whole), before.as_ref(), &events, &mut awaited);
            if (is_due || !due.is_empty()) && !std::mem::replace(&mut is_whole, true) {
                continue;
            }
            if due.is_empty() {
                return Ok(Settled { watch, sample, guards, awaited });
            }
            let earlier = arrival.as_ref().or(before.as_ref().map(|before| &before.sample)).unwrap_or(&sample);
            let logged = step.events.len();
            for Due { moment, times } in due {
                self.capture(&watch, TallyKind::Before(moment), earlier);
                step.comings += usize::from(!self.stated.script.moments[moment].actions.is_empty());
                let now = times.is_empty().then(|| self.time());
                times.into_iter().chain(now).try_for_each(|time| self.come(step, moment, time))?;
            }
            if step.comings > MOST_COMINGS {
                break;
            }
            // An action may take an instant's step, in which what it has moved enters and leaves.
            events = step.events[logged..].iter().filter(|event| event.kind.is_notice()).copied().collect();
            (before, arrival) = (Some(Before { watch, sample, is_instant: true, seconds: 0.0 }), None);
        }
        Err(self.endless(step))
    }

    /// Shows the tallies a sample, and brings their values in it up to date. Returns the next time that one is waiting
    /// for, and whether one was waiting for this.
    fn take_note(&mut self, watch: &Watch, guards: &Guards, sample: &mut Sample) -> (f64, bool) {
        let (time, mut awaited, mut is_due) = (self.time(), f64::INFINITY, false);
        for (place, tally) in
            watch.tallies.iter().enumerate().filter(|(_, tally)| tally.kind.runs() || tally.kind == TallyKind::AtTime)
        {
            let Some(notes) = self.progress.notes.get_mut(&tally.key) else { continue };
            let argument = tally.argument.run(|&input| sample[input]);
            let noise = if tally.kind == TallyKind::Period { guards.noise_of(&tally.argument, sample) } else { 0.0 };
            notes.see(tally.kind, time, &argument, noise);
            if tally.kind == TallyKind::AtTime {
                awaited = awaited.smaller(Notes::awaited(&argument, time).unwrap_or(f64::INFINITY));
                is_due |= Notes::is_due(&argument, time);
            }
            for axis in 0..tally.size {
                watch
                    .find(&Input::Tally(place, axis as u8))
                    .into_iter()
                    .for_each(|input| sample[input] = notes.value(tally.kind, axis));
            }
        }
        (awaited, is_due)
    }

    /// Adds to each integral what the jump since `before` is worth.
    fn add_impulses(
        &mut self,
        Before { watch, sample: before, seconds, .. }: &Before,
        now: &Sample,
        impacts: &[Event],
    ) {
        for tally in watch.tallies.iter().filter(|tally| tally.kind == TallyKind::Integral) {
            let part = |input: usize| {
                self.gauge().impulsive_part(&watch.inputs[input], impacts, &|input| watch.value(before, input))
            };
            let middle = |input: usize| 0.5 * (before[input] + now[input]);
            let blows = tally.argument.run(|&input| middle(input) + part(input) / BLOW);
            let steady = tally.argument.run(|&input| middle(input));
            if let Some(notes) = self.progress.notes.get_mut(&tally.key) {
                (0..blows.len()).for_each(|axis| notes.add(axis, blows[axis] * BLOW + steady[axis] * seconds));
            }
        }
    }

    /// The moments whose conditions have turned true. They are marked as holding only if the sample is whole, since it
    /// is otherwise to be taken again. One that has to wait brings the `awaited` time forward.
    fn due_moments(
        &mut self,
        watch: &Watch,
        guards: &Guards,
        (sample, is_whole): (&Sample, bool),
        before: Option<&Before>,
        events: &[Event],
        awaited: &mut f64,
    ) -> Vec<Due> {
        let started = STARTING * self.model.settings.timestep;
        let (mut due, earlier) = (Vec::new(), before.map(|before| guards.read(watch, &before.sample)));
        for ((watched, program), &[start, end]) in watch.programs.iter().zip(guards.starts.array_windows()) {
            let Watched::Moment(moment) = *watched else { continue };
            let key = self.stated.script.key(moment);
            if !self.stated.script.moments[moment].repeat && self.progress.count(&key) > 0 {
                continue;
            }
            let holds = |is_fleeting: bool, events: &[Event]| {
                let input = |own: usize| match watch.inputs[program.inputs[own]] {
                    Input::Happens(happening, a, b) if is_fleeting => {
                        let touch = |sample: Option<&Sample>| {
                            sample.map_or(f64::NAN, |sample| watch.value(sample, &Input::Touch([a, b.unwrap_or(0)])))
                        };
                        let touches = [before.map(|before| &before.sample), Some(sample)].map(touch);
                        let has_event = events.iter().any(|event| is_of(event, (happening, a, b), &self.model.filters));
                        has_happened(happening, touches, has_event).into()
                    }
                    _ => sample[program.inputs[own]],
                };
                // Two things are equal in the instant when one passes the other.
                let has_passed = |place: usize, value: f64| {
                    earlier.as_ref().is_some_and(|earlier| {
                        earlier[place] * value < 0.0 && earlier[place].abs() > guards.list[place].margin
                    })
                };
                let decide = |place: usize, switch: Switch, value: f64| match switch {
                    Switch::Zero if is_fleeting && has_passed(start + place, value) => 1.0,
                    _ => switch.of(value, guards.list[start + place].margin),
                };
                program.run_with(input, decide)[0] == 1.0
            };
            let (lasts, is_new) = (holds(false, &[]), !self.progress.holding.contains(&key));
            let is_still_on_its_mark = |place: usize| {
                let Guard { value, margin, is_timed, .. } = guards.list[place];
                !is_timed
                    && value.abs() <= margin
                    && earlier.as_ref().is_none_or(|earlier| earlier[place].abs() <= margin)
            };
            if lasts && is_new && 0.0 < self.time() && self.time() < started && (start..end).any(is_still_on_its_mark) {
                *awaited = awaited.smaller(started);
                continue;
            }
            if is_new && (lasts || holds(true, events)) {
                let may_recur = self.stated.script.moments[moment].repeat && events.len() > 1;
                let is_of_events = may_recur && !lasts && !holds(true, &[]);
                let own = events.iter().filter(|&event| is_of_events && holds(true, std::slice::from_ref(event)));
                due.push(Due { moment, times: self.occasions(own) });
            }
            if !lasts {
                self.progress.holding.remove(&key);
            } else if is_whole {
                self.progress.holding.insert(key);
            }
        }
        due
    }

    /// The times of these events, with one for the impacts of one blow, if that makes several. A panel has more than one
    /// when time is cut coarsely, or when several things enter at once.
    fn occasions<'a>(&self, events: impl Iterator<Item = &'a Event>) -> Vec<f64> {
        let mut times = Vec::new();
        for event in events {
            if event.kind.is_notice() || times.last().is_none_or(|last| event.time - last > ONE_BLOW * self.instant()) {
                times.push(event.time);
            }
        }
        if times.len() > 1 { times } else { Vec::new() }
    }

    fn capture(&mut self, watch: &Watch, kind: TallyKind, sample: &Sample) {
        for tally in watch.tallies.iter().filter(|tally| tally.kind == kind) {
            let argument = tally.argument.run(|&input| sample[input]);
            self.progress.notes.get_mut(&tally.key).into_iter().for_each(|notes| notes.capture(&argument));
        }
    }

    /// Logs a moment as of a time, and carries out its actions. What it is read at is what they leave, or else what they removed.
    fn come(&mut self, step: &mut Underway, moment: usize, time: f64) -> Result<()> {
        let (stated, key) = (self.stated.script.moments[moment].clone(), self.stated.script.key(moment));
        let count = self.progress.came.entry(key).or_default();
        *count = count.saturating_add(1);
        step.moments.push(MomentEvent { time, index: moment, name: stated.name });
        for is_after in [false, true] {
            let watch = self.watch()?;
            self.capture(&watch, TallyKind::At(moment), &self.sample(&watch, true));
            for (place, action) in stated.actions.iter().enumerate().filter(|_| !is_after) {
                self.prepare_for_change(step);
                let done = self.counting_work(|world| world.act(step, action));
                done.map_err(|error| self.stopped_by(error).at(place).under(&format!("moments[{moment}].do")))?;
            }
        }
        Ok(())
    }

    fn stopped_by(&self, error: Error) -> Error {
        let cause =
            format!("this could not be done at t = {} s, so the world stopped: {}", Shown(self.time()), error.cause());
        error.reworded(cause)
    }

    fn endless(&self, step: &Underway) -> Error {
        let recent: std::collections::BTreeSet<_> =
            step.moments.iter().rev().take(MOST_ROUNDS as usize / 2).map(|each| each.index).collect();
        let names: Vec<_> =
            recent.into_iter().map(|moment| format!("\"{}\"", self.stated.script.key(moment))).collect();
        let what = if names.is_empty() {
            "switches flip".into()
        } else {
            format!("the moments {} set each other off", names.join(" and "))
        };
        Error::new("moments", format_args!("the world stopped at t = {} s: {what} without end", Shown(self.time())))
    }
}

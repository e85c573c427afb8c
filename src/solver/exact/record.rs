//! What an island has done so far in a step.

use super::island::{Island, Members};
use crate::integrate::Motion;
use crate::model::{Model, NONE, State};
use crate::solver::leg::Leg;
use crate::solver::outcome::{Deviation, EndState, Outcome, Tally};
use crate::solver::report::Event;

/// The most legs that an island notes in a step, some 20 MB. Only a very fast vibration takes more, and the rest of its way
/// then counts as straight.
const MOST_LEGS: usize = 100_000;

#[derive(Default)]
pub struct Record {
    pub tally: Tally,
    /// Whether it was given up because its smooth motion took too many moves.
    pub is_too_fast: bool,
    pub events: Vec<Event>,
    legs: Vec<Leg>,
    deviations: Vec<Deviation>,
    /// How far each body's surface can move for each radian that it turns.
    spin_radii: Vec<f64>,
}

impl Record {
    pub fn begin(&mut self, model: &Model, Members { loads, state, .. }: &Members) {
        (self.tally, self.is_too_fast) = (Tally::default(), false);
        self.events.clear();
        self.legs.clear();
        self.deviations.clear();
        self.deviations
            .extend((0..loads.members.len()).map(|node| Deviation::new(state.position[node], state.velocity[node])));
        self.spin_radii.clear();
        let rigids = loads.members.iter().map_while(|&mover| model.movers.rigid[mover as usize].as_ref());
        self.spin_radii.extend(rigids.map(|rigid| rigid.shape.spin_radius));
    }

    /// Notes a move that ends in the state `end`, `elapsed` seconds into the step.
    pub fn follow(&mut self, motion: &Motion, end: &State, elapsed: f64) {
        self.deviations
            .iter_mut()
            .zip(&end.position)
            .for_each(|(deviation, &position)| deviation.see(position, elapsed));
        for ((deviation, turn), radius) in self.deviations.iter_mut().zip(&motion.turn).zip(&self.spin_radii) {
            deviation.swing += turn.length() * radius;
        }
    }

    /// Notes the members' legs in a move of `h` seconds, from their present state to `end`.
    pub fn trace(&mut self, Members { loads, state, elapsed, .. }: &Members, end: &State, h: f64) {
        if self.legs.len() < MOST_LEGS {
            let times = [*elapsed, elapsed + h];
            let leg = |(node, &mover)| Leg { mover, times, ends: [state, end].map(|state| state.kinematics(node)) };
            self.legs.extend((0..).zip(&loads.members).map(leg));
        }
    }

    /// Hands over the results, at the end of the step.
    pub fn store(&mut self, island: &Island, outcome: &mut Outcome) -> Tally {
        let Members { loads, state, .. } = &island.members;
        for (node, &mover) in loads.members.iter().enumerate() {
            let (position, velocity) = (state.position[node], state.velocity[node]);
            let spin = state.spin.get(node).copied().unwrap_or_default();
            outcome.end_states.push(EndState { mover, position, velocity, spin, stray: self.deviations[node].stray() });
        }
        let lasting = island.pairs.iter().filter(|pair| pair.contact != NONE);
        outcome.contacts.extend(lasting.map(|pair| (pair.contact, pair.lasting_forces())));
        outcome
            .joints
            .extend(island.joints.iter().map(|joint| (joint.index, joint.forces.clone(), joint.joint.tracked.clone())));
        outcome.events.append(&mut self.events);
        outcome.legs.append(&mut self.legs);
        let contacts = island.pairs.iter().filter(|pair| !pair.held.is_empty()).count() as u32;
        Tally { contacts, hurried: island.is_hurried() && self.tally.impacts > 0, ..self.tally }
    }
}

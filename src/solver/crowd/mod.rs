//! The crowd tier: each large or violent island by itself, with a fixed number of SIMD sweeps in each substep.
//!
//! The method is Erin Catto's "soft step" (Box2D v3): warm starting, soft constraints, and a relaxing sweep.

mod angular_drag;
mod batching;
mod bodies;
mod contacts;
mod driven;
mod energy;
mod guard;
mod impacts;
mod landing;
mod locks;
mod pivots;
mod prepare;
mod rounds;
mod rows;
mod scaling;
mod shocks;
mod store;
mod substeps;
mod survey;
mod warm_start;

use batching::Batcher;
use bodies::{BodyMass, BodyState, Lanes, Softness, pack, unpack};
use contacts::{ContactSolver, Curved, Iterates};
use driven::Driving;
use energy::Account;
use glam::DVec3;
use guard::{Around, Guard};
use pivots::{Pivot, PivotSolver};
pub use rounds::LONGEST_PASS;
use rows::RowSolver;
use scaling::Squeeze;
use shocks::{Blow, Spent};
use substeps::Pace;
use survey::Survey;
use warm_start::WarmStart;

use crate::collision::{Collision, NearPair};
use crate::extremes::Extremes;
use crate::laws::System;
use crate::model::{Kinematics, Model, Rates, Spin, State, rotation_by};
use crate::solver::loads::Loads;
use crate::topology::Topology;

/// A contact's natural frequency as a share of the substep rate: 30 Hz at the fewest substeps. Stiffer ones jitter.
const CONTACT_FREQUENCY: f64 = 0.125;
/// Its damping ratio. Heavily overdamped, a contact gives back none of the energy that it takes up.
const CONTACT_DAMPING: f64 = 10.0;

/// The same for joints, which never open and so bear twice the frequency.
const JOINT_FREQUENCY: f64 = 0.25;
/// Enough to stop a joint ringing, and little enough that its error is mended within a few substeps.
const JOINT_DAMPING: f64 = 2.0;

/// Overlap is pushed out at no more than this many touching distances in a step: about 3 m/s for half-metre boxes.
const PUSH_PER_STEP: f64 = 10.0;
/// Or this many in a substep, if that is more. A soft contact carries its load by the speed that it aims for, and this
/// is that of one which has yielded by a quarter of its thickness.
const PUSH_PER_SUBSTEP: f64 = 0.5;

#[derive(Default)]
pub struct Crowd {
    /// The movers of all the crowd's islands, and whether each island of the pass has been advanced.
    waiting: Vec<u32>,
    is_advanced: Vec<bool>,

    /// The movers of the island at hand, in order. Member `i` is at index `i + 1` below, and index 0 stands for everything that stands still.
    /// The driven movers and planes come after the members.
    pub members: Vec<u32>,
    /// Each mover's index, for members.
    index_of: Vec<u32>,
    near: Vec<NearPair>,
    /// Their indices among all the near pairs, as they were found.
    listed: Vec<u32>,
    joints: Vec<usize>,
    survey: Survey,
    /// The mass with which each member is solved, in kilograms. It is empty if each has its own.
    scaled_masses: Vec<f64>,
    squeezes: Vec<Squeeze>,
    states: Vec<BodyState>,
    masses: Vec<BodyMass>,
    /// What the smooth forces add to `velocity` and `spin` in a substep.
    kicks: Vec<[Lanes; 2]>,
    warm_start: WarmStart,
    account: Account,
    driving: Driving,

    /// The members whose forces are more than gravity.
    loads: Loads,
    start: State,
    state: State,
    turns: Vec<DVec3>,
    rates: Rates,
    /// The changes that the last impulses alone would make. It is empty unless something has drag on its rotation.
    carried: Vec<BodyState>,

    contact_batches: Batcher,
    contacts: ContactSolver,
    curved: Curved,
    flush: contacts::Flush,
    /// Each contact that has a `tangentLoss`, in order, with its place among the `near` pairs.
    lossy: Vec<(u64, u32)>,
    pivot_list: Vec<(u32, Pivot)>,
    pivot_batches: Batcher,
    pivots: PivotSolver,
    rows: RowSolver,
    guard: Guard,
    blow: Blow,
    iterates: Iterates,
    spent: Spent,

    pace: Pace,
    /// The substeps a second that the stiffness goes with. A round that was cut short is no stiffer for it.
    rate: f64,
    /// When the round starts, and how long it is.
    time: f64,
    length: f64,
    h: f64,
    substeps: u32,
    /// The share of the changes found that the round takes: 1, unless it is shorter than its one substep.
    share: f32,
    /// Whether the forces of the last round are set aside, and not used as this one's first guess.
    is_cold: bool,
    /// Whether the round began by finding the forces that carry its loads.
    took_weight: bool,
    /// Whether it is a frictionless stack that is solved as rigid. See [`landing`].
    is_square: bool,
    /// Whether the round has been found to give way under a heavy member, and so may take the work of a smaller island.
    is_crushed: bool,
    /// Whether a round of this pass has been solved again.
    was_refined: bool,
    /// Whether its loads need more substeps than it can have, so that the guard has to hold it up.
    is_overloaded: bool,
    /// Whether a light member could throw a heavy one back.
    may_recoil: bool,
    /// The largest share of its size by which a joint yields, times ω², in 1/s².
    joint_yielding: f64,
    /// The kinetic energy at the start, in joules.
    energy: f64,
    scratch: Vec<u32>,
}

impl Crowd {
    /// Takes the substeps of the round that [`Self::plan`] chose.
    ///
    /// A joint's sides move along chords of their curved paths. So each sweep aims the rate of a row half a substep of
    /// its curvature away from zero: ahead before the drift, and behind after it. To aim at zero would take a share
    /// (ω h)² of the energy in every substep.
    fn take_substeps(&mut self, model: &Model, topology: &Topology, collision: &Collision) {
        self.is_square = self.stands_square(model);
        if self.is_square {
            self.took_weight = true;
            return self.land(model, collision);
        }
        let (inverse_h, half) = ((1.0 / self.h) as f32, 0.5 * self.h as f32);
        let contact = Softness::new(CONTACT_FREQUENCY * self.rate, CONTACT_DAMPING, self.h);
        let joint = Softness::new(JOINT_FREQUENCY * self.rate, JOINT_DAMPING, self.h);
        let push_rate = (PUSH_PER_STEP / model.settings.timestep).larger(PUSH_PER_SUBSTEP * self.rate) as f32;
        self.follow_rows(model, self.time);
        self.rows.defer_errors();
        self.curved.follow(&mut self.contacts, collision, (&self.states, &self.masses), self.h);
        for substep in 0..self.substeps {
            if !self.loads.members.is_empty() && (substep == 0 || self.loads.varies()) {
                self.evaluate_loads(topology.system(model), self.time + f64::from(substep) * self.h);
            }
            if substep == 0 {
                self.took_weight = self.take_weight();
            }
            self.steer_driven(model, self.time + (f64::from(substep) + 0.5) * self.h);
            self.absorb_blow();
            self.begin_substep();

            self.rows.solve(&mut self.states, &self.masses, joint, half);
            self.pivots.solve(&mut self.states, joint, half, false);
            self.contacts.push_apart(&mut self.states, contact, inverse_h, push_rate);
            self.rows.locks.hold(&mut self.states);
            self.drift(self.h as f32);

            self.curved.follow(&mut self.contacts, collision, (&self.states, &self.masses), self.h);
            self.follow_rows(model, self.time + f64::from(substep + 1) * self.h);
            self.hold_limits(model, substep);
            self.rows.solve(&mut self.states, &self.masses, Softness::RIGID, -half);
            self.pivots.solve(&mut self.states, Softness::RIGID, -half, true);
            self.contacts.relax(&mut self.states, inverse_h);
            self.rows.locks.hold(&mut self.states);
            self.end_substep(substep);
            self.rows.count_work(&self.states, self.members.len());
            self.count_driving(collision, true);
            if self.may_recoil {
                self.forbid_recoil();
            }
        }
    }

    /// Ends the round: checks its moves and its energy, and resolves its impacts.
    fn finish(&mut self, around: Around) {
        self.guard_cores(around);
        self.rows.locks.hold_shifts(&mut self.states);
        let allowed = self.settle_substeps();
        let struck = self.bounce(around.model, allowed) | self.lose_sliding(around);
        self.rows.locks.hold(&mut self.states);
        self.count_driving(around.collision, false);
        self.share = (self.length / (self.h * f64::from(self.substeps))) as f32;
        if self.share < 1.0 {
            for (at, &first) in self.states.iter_mut().zip(&self.account.firsts) {
                (at.shift, at.turn) = (at.shift * self.share, at.turn * self.share);
                // An impact takes no time, so it has no shares.
                if !struck {
                    at.blend_velocities(first, self.share);
                }
            }
        }
    }

    /// Whether it has no joints, feels only gravity, and touches nothing that is driven.
    fn is_plain(&self) -> bool {
        self.joints.is_empty() && self.loads.members.is_empty() && self.states.len() == self.kicks.len()
    }

    fn kick(&mut self) {
        for (mover, [velocity, spin]) in self.states.iter_mut().zip(&self.kicks) {
            mover.velocity += velocity;
            mover.spin += spin;
        }
    }

    fn drift(&mut self, time: f32) {
        let h = Lanes::splat(time);
        for mover in &mut self.states {
            mover.shift += mover.velocity * h;
            mover.turn += mover.spin * h;
        }
    }

    /// A mover's state part of the way through the step. `index` is its place here, or 0 if it is fixed.
    fn kinematics(
        model: &Model,
        (states, masses): (&[BodyState], &[BodyMass]),
        mover: u32,
        index: usize,
    ) -> Kinematics {
        let (start, states, root) = (model.movers.kinematics(mover), &states[index], masses[index].root());
        Kinematics {
            position: start.position + unpack(states.shift).as_dvec3(),
            orientation: rotation_by((root * unpack(states.turn)).as_dvec3()) * start.orientation,
            velocity: unpack(states.velocity).as_dvec3(),
            angular_velocity: (root * unpack(states.spin)).as_dvec3(),
        }
    }

    fn follow_rows(&mut self, model: &Model, time: f64) {
        self.rows.follow(model, (&self.states, &self.masses), (time, self.h), |mover| {
            let index = self.index_of.get(mover as usize).map_or(0, |&index| index as usize);
            Self::kinematics(model, (&self.states, &self.masses), mover, index)
        });
    }

    /// Finds the kicks of the members in [`Self::loads`] from their present state.
    fn evaluate_loads(&mut self, system @ System { model, .. }: System, time: f64) {
        for (node, &mover) in self.loads.members.iter().enumerate() {
            let at =
                Self::kinematics(model, (&self.states, &self.masses), mover, self.index_of[mover as usize] as usize);
            (self.state.position[node], self.state.velocity[node]) = (at.position, at.velocity);
            if node < self.state.spin.len() {
                self.state.spin[node] = Spin { orientation: at.orientation, angular_momentum: DVec3::ZERO };
                self.state.angular_velocity[node] = at.angular_velocity;
            }
        }
        self.loads.count_turns(system, time, &self.state);
        self.loads.evaluate(system, time, &self.state, &mut self.rates);
        self.find_carried_spins();
        for node in 0..self.loads.members.len() {
            let index = self.index(self.loads.members[node]) as usize;
            let torque = self.rates.torque.get(node).copied().unwrap_or_default();
            let spin = self.masses[index].root().transpose() * (torque * (self.h / self.masses[index].unit)).as_vec3();
            let spin = self.dragged_kick(system, time, node, spin);
            let (velocity, response) =
                (self.rates.acceleration[node] * self.h, self.response(model, self.loads.members[node]));
            self.change_kicks(index, [pack(velocity.as_vec3() * response), pack(spin * response)]);
        }
    }

    /// The members' kinetic energy, in joules.
    fn energy_in_joules(&self) -> f64 {
        (1..=self.members.len()).map(|index| self.energy_of(index) * self.masses[index].unit).sum()
    }
}

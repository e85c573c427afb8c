//! Sets the speed of each motor that seeks a position, before its island is solved.
//!
//! How hard it can brake depends on all that it moves and on what that rests on. So it is found as a free-body diagram is,
//! by solving the island's forces with the motor at full effort against its approach.

use std::collections::BTreeSet;

use crate::constraints::{Joint, Motor, Servo};
use crate::extremes::Extremes;
use crate::model::Model;
use crate::solver::Solver;
use crate::solver::exact::Input;
use crate::solver::report::Tier;

/// A servo is on its target within this many radians, or this share of its size. The exact tier holds joints no closer.
const ON_TARGET: f64 = 1e-10;

/// In the crowd tier a motor is a little slow to reach its speed. So a servo closes its error over this many steps, or it would hunt.
const CROWD_STEPS: f64 = 2.0;

/// There its braking is not worked out for an error below this many radians, or this share of its size, which is trembling.
const CROWD_TREMBLING: f64 = 1e-3;

/// A radian for a hinge. For a slider, the size of what slides, or of a point's journey.
fn unit_of(model: &Model, joint: &Joint, servo: &Servo) -> f64 {
    let radius = model.movers.radius[joint.ends[0].mover as usize];
    if joint.turns() { 1.0 } else { if radius > 0.0 { radius } else { servo.target.abs() } }
}

/// Whether a joint's motor may be straining at a speed too slow to see.
pub fn is_straining(model: &Model, joint: &Joint) -> bool {
    joint.motor.is_some_and(|Motor { speed, servo, .. }| {
        let trembling = |servo: Servo| CROWD_TREMBLING * unit_of(model, joint, &servo) / model.settings.timestep;
        speed != 0.0 && servo.is_none_or(|servo| speed.abs() >= trembling(servo).smaller(servo.max_speed))
    })
}

/// Scratch space.
#[derive(Default)]
pub struct Servos {
    speeds: Vec<(usize, f64)>,
    /// The share of their efforts that the motors of the island at hand have for its own members, once one is at hand.
    own_share: Option<f64>,
}

impl Solver {
    pub(in crate::solver) fn aim_servos(&mut self, model: &mut Model, dt: f64) {
        self.servos.own_share = None;
        for at in 0..self.topology.servos.len() {
            let index = self.topology.servos[at];
            let speed = self.servo_speed(model, index, dt.larger(model.settings.timestep));
            self.servos.speeds.extend(speed.map(|speed| (index, speed)));
        }
        for (index, speed) in self.servos.speeds.drain(..) {
            model.joints[index].motor.iter_mut().for_each(|motor| motor.speed = speed);
        }
    }

    /// That of the joint with this index, for a step of `h` seconds, unless it is asleep.
    fn servo_speed(&mut self, model: &Model, index: usize, h: f64) -> Option<f64> {
        let joint = &model.joints[index];
        let (motor, movers) = (joint.motor?, joint.two_ends().map(|end| end.mover));
        let (servo, mover) = (motor.servo?, movers.into_iter().find(|&mover| model.movers.moves(mover))?);
        let status = Some(self.status[mover as usize]).filter(|status| !status.is_asleep())?;
        let [a, b] = movers.map(|mover| model.movers.kinematics(mover));
        let [target, target_rate, _] = model.now(|now| now.target_of(joint, &servo));
        let (error, unit) = (target - joint.reading(&a, &b), unit_of(model, joint, &servo));
        let extent = target.abs() + if joint.turns() { 0.0 } else { a.position.abs().max_element() };
        if error.abs() <= ON_TARGET * unit + 8.0 * f64::EPSILON * extent {
            return Some(0.0);
        }
        let (way, is_in_crowd) = (error.signum(), status.is_in(Tier::Crowd));
        let (closing, h) = (way * (joint.rate(&a, &b) - target_rate), if is_in_crowd { CROWD_STEPS * h } else { h });
        let trembles = is_in_crowd && error.abs().larger(closing.abs() * h) < CROWD_TREMBLING * unit;
        let braking = if motor.max_effort.is_infinite() || trembles {
            f64::INFINITY
        } else {
            self.braking(model, index, mover, way * motor.max_effort)
        };
        let speed = way * servo.approach(error.abs(), closing, braking, h);
        // What follows a formula is cut to its top speed as it goes.
        Some(if model.live.moves(joint) { speed } else { servo.within_speed(speed) })
    }

    /// The deceleration of a joint on `mover` under the opposite of this effort.
    fn braking(&mut self, model: &Model, joint: usize, mover: u32, effort: f64) -> f64 {
        let own_share = match self.servos.own_share.filter(|_| self.exact.has_joint(joint)) {
            Some(share) => share,
            None => self.take_machine(model, mover),
        };
        let braking = self.exact.braking(joint, effort * own_share);
        self.effort += self.exact.work().1;
        braking
    }

    /// Hands the exact tier a mover's island, or if that is a crowd what is jointed to the mover. Returns the share of their mass
    /// in all that they carry, since a motor with that share of its effort brakes them alone as it would brake the whole.
    fn take_machine(&mut self, model: &Model, mover: u32) -> f64 {
        let is_small = !self.status[mover as usize].is_in(Tier::Crowd);
        let island = self.islands.of(mover).filter(|&island| is_small && self.census(model, island).is_some());
        let own_share = if let Some(island) = island {
            self.gather(island);
            self.dispatch.near.iter_mut().for_each(|near| self.collision.ensure_contact(model, near));
            1.0
        } else {
            self.gather_jointed(model, mover)
        };
        let (topology, collision, joint_forces) = (&self.topology, &self.collision, &self.joint_forces);
        let (members, near) = (&self.dispatch.members, &self.dispatch.near);
        let input = Input { model, topology, collision, joint_forces, members, near };
        self.exact.take_for_braking(input, &|mover| self.groups.guide(mover as usize));
        *self.servos.own_share.insert(own_share)
    }

    /// Lists the movers that joints connect to this one, with no contacts. Returns their share of the mass that they carry.
    fn gather_jointed(&mut self, model: &Model, mover: u32) -> f64 {
        /// What lies further off in a net of joints is taken to be fixed, which bounds the work.
        const MOST_MEMBERS: usize = 64;
        let (members, mut reached, mut next) = (&mut self.dispatch.members, BTreeSet::from([mover]), 0);
        members.clear();
        members.push(mover);
        while let Some(&member) = members.get(next).filter(|_| members.len() < MOST_MEMBERS) {
            let ends = self.topology.attachments.joints(member as usize).flat_map(|joint| &model.joints[joint].ends);
            members.extend(ends.map(|end| end.mover).filter(|&end| model.movers.moves(end) && reached.insert(end)));
            next += 1;
        }
        members.sort_unstable();
        self.dispatch.near.clear();
        let own: f64 = members.iter().map(|&member| model.movers.mass[member as usize]).sum();
        let (collision, gravity, mut carried) = (&self.collision, model.settings.gravity, 0.0);
        let pairs = self.islands.of(mover).into_iter().flat_map(|island| self.islands.near_pairs(island));
        for near in pairs.map(|index| &collision.near[index as usize]).filter(|near| near.points > 0) {
            let [of_a, of_b] = collision.movers(near).map(|side| f64::from(reached.contains(&side)));
            if of_a != of_b && gravity != glam::DVec3::ZERO {
                let contact = &collision.contacts[near.contact];
                let force: f64 = collision.contacts.points(contact).iter().map(|point| f64::from(point.force)).sum();
                let down = (of_a - of_b) * contact.normal.as_dvec3().dot(gravity) / gravity.length_squared();
                carried += (force * contact.force_unit() * down).larger(0.0);
            }
        }
        own / (own + carried)
    }
}

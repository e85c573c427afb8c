//! What a move needs of the things that are live or driven, beyond what the integrator's stages see.
//!
//! Contacts and motors act by two kicks. The first sets the move's shift, ∫ (h − t) a dt, and both its gain, ∫ a dt. By
//! Simpson's rule, a live number f acts truly if the first has (f₀ + 2 f½) / 3 and the second (2 f½ + f₁) / 3. The samples
//! may depend on the state, so the correction is repeated until they agree with its result.

use super::{Request, Trial};
use crate::extremes::Extremes;
use crate::model::Kinematics;
use crate::solver::exact::island::Island;
use crate::solver::exact::problem::Problem;
use crate::solver::loads::midway;

/// The most corrections of one move. Each cuts the error by about the share of the velocity that the move changes.
const MOST_CORRECTIONS: u32 = 4;

/// Samples agree once they change by less than this share of the tolerance.
const AGREEMENT: f64 = 0.1;

/// Gives each pair and wire with a live material its friction for the kick at sample 0 or 2.
pub fn set_friction(island: &mut Island, kick: usize) {
    if !island.is_live {
        return;
    }
    let weighted = |samples: [[f64; 2]; 3]| [0, 1].map(|which| (samples[kick][which] + 2.0 * samples[1][which]) / 3.0);
    for pair in &mut island.pairs {
        if let Some(samples) = pair.live_friction {
            [pair.surface.static_friction, pair.surface.kinetic_friction] = weighted(samples);
        }
    }
    for wire in &mut island.joints {
        wire.friction = wire.live_friction.map(weighted).or(wire.friction);
    }
}

/// How the samples of one move compare with the last ones, and with a straight line, as shares of their size.
#[derive(Default)]
struct Review {
    change: f64,
    bend: f64,
}

impl Review {
    fn see(&mut self, old: [f64; 3], new: [f64; 3]) {
        let size = new.map(f64::abs).into_iter().fold(f64::MIN_POSITIVE, f64::larger);
        self.change = self.change.larger(((new[1] - old[1]).abs() + (new[2] - old[2]).abs()) / size);
        self.bend = self.bend.larger((new[0] - 2.0 * new[1] + new[2]).abs() / size);
    }
}

impl Trial {
    /// As [`Self::take`]. A move in which a formula has no value has an endless error, and leaves its fault in the model.
    pub(super) fn take_live(&mut self, island: &mut Island, problem: &mut Problem, request: Request) {
        let (live, settings) = (&request.system.model.live, &request.system.model.settings);
        live.fault.set(None);
        self.predict(island, problem, request);
        if !(request.is_on_trial && (self.error > 1.0 || live.has_failed())) {
            self.follow_driven(island, request);
            live.harmlessly(|| self.sample(island, request, false));
            for _ in 0..MOST_CORRECTIONS {
                self.correct(island, problem, request);
                let Review { change, bend } = self.sample(island, request, true);
                // On a sine of phase φ the bend is φ² / 4, and Simpson's rule is out by φ⁴ / 2880.
                self.is_coarse = settings.error_control().is_some_and(|tolerance| bend * bend > 180.0 * tolerance);
                if change <= AGREEMENT * settings.tolerance || live.has_failed() {
                    break;
                }
            }
        }
        if live.has_failed() {
            self.error = f64::INFINITY;
        }
    }

    /// The mean velocities of a node that is no member.
    pub fn given_mean(&self, island: &Island, node: usize) -> Kinematics {
        node.checked_sub(island.members.world() + 1).map_or_else(Kinematics::default, |place| self.driven[place])
    }

    /// Those of any node, over the corrected move of `h` seconds.
    pub fn motion_mean(&self, island: &Island, node: usize, h: f64) -> Kinematics {
        let Some(shift) = self.motion.shift.get(node) else { return self.given_mean(island, node) };
        let turn = self.motion.turn.get(node).copied().unwrap_or_default();
        Kinematics { velocity: shift / h, angular_velocity: turn / h, ..Kinematics::default() }
    }

    /// Finds those of the driven nodes by Simpson's rule, since a difference of positions is lost in rounding in a short move. A turn also has
    /// Magnus's term h² ω₁ × ω₀ / 12.
    fn follow_driven(&mut self, island: &Island, Request { system, h, .. }: Request) {
        self.driven.clear();
        self.driven.extend(island.members.driven.iter().map(|&id| {
            let [first, middle, last] =
                [0.0, 0.5, 1.0].map(|share| system.model.given_at(id, island.members.time() + share * h).at);
            let turning = first.angular_velocity + 4.0 * middle.angular_velocity + last.angular_velocity;
            Kinematics {
                velocity: (first.velocity + 4.0 * middle.velocity + last.velocity) / 6.0,
                angular_velocity: turning / 6.0 + last.angular_velocity.cross(first.angular_velocity) * (h / 12.0),
                ..first
            }
        }));
    }

    /// Samples each live friction and motor's speed along the move if it `is_corrected`, and otherwise in the present state.
    fn sample(&self, island: &mut Island, Request { system, h, .. }: Request, is_corrected: bool) -> Review {
        let (Island { members, pairs, joints, constraints, meter, .. }, mut review) = (island, Review::default());
        let state_at = |sample: usize, node: u32| {
            let (first, index) = (members.state.kinematics(node), node as usize);
            match sample {
                1 if is_corrected => {
                    let turn = self.motion.turn.get(index).copied().unwrap_or_default();
                    midway([&first, &self.end.kinematics(node)], self.motion.shift[index], turn, h)
                }
                2 if is_corrected => self.end.kinematics(node),
                _ => first,
            }
        };
        let time_at = |sample: usize| members.time() + 0.5 * h * sample as f64;
        let touches = |index: usize| constraints.iter().any(|point| point.active && point.pair() == Some(index));
        let of_pairs =
            pairs.iter_mut().enumerate().filter(|(index, pair)| pair.live_friction.is_some() && touches(*index));
        let of_wires = joints.iter_mut().map(|wire| ([wire.ids[0], wire.joint.id], &mut wire.live_friction));
        for (ids, samples) in of_pairs.map(|(_, pair)| (pair.ids, &mut pair.live_friction)).chain(of_wires) {
            let Some(old) = samples else { continue };
            let new = [0, 1, 2].map(|sample| {
                members.loads.in_circumstances(
                    system,
                    time_at(sample),
                    |node| state_at(sample, node),
                    |now| now.friction(ids),
                )
            });
            (0..2).for_each(|which| review.see(old.map(|both| both[which]), new.map(|both| both[which])));
            *old = new;
            meter.charge(60, 1);
        }
        for joint in joints.iter_mut().filter(|joint| joint.is_live && joint.joint.motor.is_some()) {
            let new = [0, 1, 2].map(|sample| {
                let speed = members.loads.in_circumstances(
                    system,
                    time_at(sample),
                    |node| state_at(sample, node),
                    |now| now.motor_speed(&joint.joint),
                );
                speed.filter(|_| joint.drive.stalled.is_none()).map_or(0.0, |speed| speed[0])
            });
            review.see(joint.speeds.replace(new).unwrap_or(new), new);
        }
        review
    }
}

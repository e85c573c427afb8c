//! Reads the inputs of measures and moments off a world.

use glam::DVec3;

use super::inputs::{Effect, Input, Source, TOTALS, Touch};
use super::observer::Observer;
use crate::extremes::Extremes;
use crate::lanes::V3;
use crate::laws::{ForceKind, gravitation};
use crate::model::{End, Id, Kinematics, Model, NONE};
use crate::solver::{ForceEntry, FreeBody, Solver};

/// A reading is right to this share of the world's own scale for it: twice the share within which things touch.
const NOISE_SHARE: f64 = 2e-10;

/// And to this share of itself, which is some units in the last place.
const ROUNDING: f64 = 64.0 * f64::EPSILON;

/// The mass, the length and the time by which the errors of readings go.
#[derive(Clone, Copy, Default)]
pub struct Scales {
    /// A mass, a length and a time.
    bases: [f64; 3],
    /// The share of that length which speed or gravity covers in that time. A speed is known only to a step's rounding,
    /// but forces are solved for directly, and do not get noisier as the step gets shorter.
    haste: f64,
}

impl Scales {
    /// Those of some movers. The length is their size, and how far they get in a few steps.
    pub fn of(model: &Model, movers: impl Iterator<Item = usize>) -> Self {
        let (timestep, mut mass, mut length, mut fastest) = (model.settings.timestep, 0f64, 0f64, 0f64);
        for mover in movers {
            let speed = model.movers.velocity[mover].length() + 100.0 * model.settings.gravity.length() * timestep;
            fastest = fastest.larger(model.movers.velocity[mover].length());
            let moves = !model.movers.fixed[mover];
            mass = mass.larger(if moves { model.movers.mass[mover] } else { 0.0 });
            length = length.larger(speed * timestep + if moves { model.movers.radius[mover] } else { 0.0 });
        }
        let pace = fastest.larger((model.settings.gravity.length() * length).sqrt());
        Self {
            bases: [mass, length, timestep],
            haste: if pace > 0.0 { (pace * timestep / length).smaller(1.0) } else { 1.0 },
        }
    }

    /// How far off an input with this value may be.
    pub fn noise(&self, input: &Input, value: f64) -> f64 {
        let Some(dimension) = input.inexact_dimension() else {
            return if matches!(input, Input::Tally(..)) { ROUNDING * value.abs() } else { 0.0 };
        };
        let power = |(base, power): (&f64, f64)| {
            let size: f64 = std::iter::repeat_n(base, power.abs() as usize).product();
            if power < 0.0 { 1.0 / size } else { size }
        };
        let haste = if dimension.0[2] <= -2.0 { self.haste } else { 1.0 };
        NOISE_SHARE * haste * self.bases.iter().zip(dimension.0).map(power).product::<f64>() + ROUNDING * value.abs()
    }
}

#[derive(Clone, Copy)]
pub struct Gauge<'a> {
    pub model: &'a Model,
    pub solver: &'a Solver,
    pub observer: &'a Observer,
}

impl<'a> Gauge<'a> {
    /// An input's present value, or NaN if its thing is not there. Those that depend on the past read as zero.
    pub fn read(&self, input: &Input) -> f64 {
        let rates = |id| {
            let of_plane =
                || self.model.plane_at(id, self.model.time).map(|at| [at.acceleration, at.angular_acceleration]);
            self.free_body(id).map(|(_, body)| [body.acceleration, body.angular_acceleration]).or_else(of_plane)
        };
        match *input {
            Input::State(reading) => Some(self.model.now(|now| now.read(&reading, NONE))),
            Input::Acceleration(id, axis) => rates(id).map(|rates| rates[0][axis.into()]),
            Input::AngularAcceleration(id, axis) => rates(id).map(|rates| rates[1][axis.into()]),
            Input::Effect(effect, id, source, axis) => self.effect(effect, id, source).map(|sum| sum[axis.into()]),
            Input::Orientation(id, part) => {
                let movers = &self.model.movers;
                movers
                    .index_of(id)
                    .map(|mover| movers.kinematics(mover as u32).orientation.to_array()[usize::from(part)])
            }
            Input::Tension(id, stretch) => self.tension(id, stretch),
            Input::Load(effect, id, axis) => {
                self.load(id).map(|load| load[usize::from(effect != Effect::Force)][axis.into()])
            }
            Input::Total(place, axis) => {
                Some(TOTALS[usize::from(place)].3(&self.observer.totals(self.model, self.solver), axis.into()))
            }
            Input::Touch(ids) => {
                Some(self.touch(ids).or_else(|| self.touch([ids[1], ids[0]])).unwrap_or(Touch::Apart).number())
            }
            Input::Happens(..) | Input::HasCome(_) | Input::Count(_) | Input::Tally(..) => Some(0.0),
        }
        .unwrap_or(f64::NAN)
    }

    fn free_body(&self, id: Id) -> Option<(usize, FreeBody)> {
        self.model.movers.index_of(id).map(|mover| (mover, self.observer.free_body(self.model, self.solver, mover)))
    }

    fn effect(&self, effect: Effect, id: Id, source: Source) -> Option<DVec3> {
        let (mover, body) = self.free_body(id)?;
        let (mut force, mut torque) = (self.attraction(mover, source), DVec3::ZERO);
        for entry in body.forces.iter().filter(|entry| source.covers(entry.kind, entry.source)) {
            (force, torque) = (force + entry.force, torque + entry.torque);
        }
        Some(effect.of(force, torque, &self.model.movers.kinematics(mover as u32)))
    }

    /// The pull of one other mover, which a diagram lumps with that of all the rest.
    fn attraction(&self, mover: usize, source: Source) -> DVec3 {
        let Model { settings, movers, .. } = self.model;
        let (Source::Thing(id), Some(law)) = (source, &settings.gravitation) else { return DVec3::ZERO };
        let Some(other) = movers.index_of(id).filter(|&other| gravitation::attracts(self.model, other)) else {
            return DVec3::ZERO;
        };
        let offset = movers.position[other] - movers.position[mover];
        let field = gravitation::inverse_cube(V3::<f64>::of(offset), gravitation::softening_squared(law));
        offset * (law.constant * movers.mass[mover] * movers.mass[other] * field)
    }

    /// The ends of a spring or a joint.
    pub fn ends(&self, id: Id) -> Option<&'a [End]> {
        let springs = &self.model.springs;
        let of_spring =
            springs.binary_search_by_key(&id, |spring| spring.id).ok().map(|index| &springs[index].ends[..]);
        of_spring.or_else(|| Some(&self.model.joint(id)?.ends[..]))
    }

    /// How hard a link pulls its end A toward its end B, or the tension in one stretch of a string.
    fn tension(&self, id: Id, stretch: u8) -> Option<f64> {
        if let Some(string) = self.model.joint(id).filter(|joint| !joint.stops().is_empty()) {
            return self.tensions(string).get(usize::from(stretch)).copied();
        }
        let (ends, movers) = (self.ends(id)?, &self.model.movers);
        let [a, b] = [ends[0], ends[1]].map(|end| end.point(&movers.kinematics(end.mover)));
        let force = self.effect(Effect::Force, movers.id[ends[0].mover as usize], Source::Thing(id))?;
        Some(force.dot((b - a).normalize_or_zero()))
    }

    /// How a mover touches something, or `None` if the first is no mover.
    fn touch(&self, [id, other]: [Id; 2]) -> Option<Touch> {
        let (mover, body) = self.free_body(id)?;
        let find = |kind| body.forces.iter().find(|entry| (entry.kind, entry.source) == (kind, Some(other)));
        let pushes = |kind| find(kind).is_some_and(|entry| entry.force != DVec3::ZERO);
        Some(match find(ForceKind::KineticFriction) {
            Some(entry) if self.has_moved(mover, other, entry) => Touch::Sliding,
            Some(_) => Touch::GivingWay,
            None if find(ForceKind::StaticFriction).is_some() => Touch::Stuck,
            None if [ForceKind::Normal, ForceKind::Joint, ForceKind::String].into_iter().any(pushes) => Touch::Smooth,
            None if find(ForceKind::Wire).is_some() => Touch::Smooth,
            None => Touch::Apart,
        })
    }

    /// Whether a mover's surface has a velocity over another thing's, where friction acts.
    fn has_moved(&self, mover: usize, other: Id, friction: &ForceEntry) -> bool {
        let Model { movers, time, settings, .. } = self.model;
        let of_plane = || self.model.plane_at(other, *time).unwrap_or_default().at;
        let wire = self.model.joint(other);
        let carrier = wire.map(|wire| wire.ends[1].mover).or(movers.index_of(other).map(|b| b as u32));
        let (a, b) = (movers.kinematics(mover as u32), carrier.map_or_else(of_plane, |b| movers.kinematics(b)));
        let slip = a.velocity_at(friction.point - a.position) - b.velocity_at(friction.point - b.position);
        let spin = if wire.is_some() { DVec3::ZERO } else { a.angular_velocity - b.angular_velocity };
        let gain = friction.force.length() / movers.mass[mover] * settings.timestep;
        slip.length() + spin.length() * movers.radius[mover] > NOISE_SHARE * (gain + a.velocity.length())
    }
}

impl Effect {
    /// That of a force and a torque on something that moves so.
    pub fn of(self, force: DVec3, torque: DVec3, at: &Kinematics) -> DVec3 {
        match self {
            Self::Force => force,
            Self::Torque => torque,
            Self::Power => DVec3::splat(force.dot(at.velocity) + torque.dot(at.angular_velocity)),
        }
    }
}

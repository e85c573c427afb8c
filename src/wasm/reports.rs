//! What a world reports, in the shapes that JavaScript sees.

use crate::scene::{Datum, Kind, Value};
use crate::solver::{Event, ForceEntry, ForceKind, MomentEvent, Totals};
use crate::world::{Description, Evaluation, Measured, Readings, Summary};

/// Appends members to an object.
pub(super) fn extend(mut object: Value, keys: &[&'static str], data: &[&dyn Datum]) -> Value {
    keys.iter().zip(data).for_each(|(key, datum)| object.insert(key, datum.write()));
    object
}

/// An object with these members, after those of a `..base`.
macro_rules! object {
    (..$base:expr, $($key:literal: $datum:expr),* $(,)?) => {
        $crate::wasm::reports::extend($base, &[$($key),*], &[$($datum),*])
    };
    ($($members:tt)*) => {
        $crate::wasm::reports::object!(..$crate::scene::Value::Object(Vec::new()), $($members)*)
    };
}
pub(super) use object;

pub(super) fn description(Description { definition, readings }: &Description) -> Value {
    let mut value = definition.record().described();
    if let Value::Object(members) = &mut value {
        members.insert(1, ("kind".into(), definition.kind().word().into()));
    }
    match readings {
        Readings::None => value,
        Readings::Particle { acceleration, sleeping } => {
            object! { ..value, "acceleration": acceleration, "sleeping": sleeping }
        }
        Readings::Body {
            mass,
            acceleration,
            angular_acceleration,
            center_of_mass,
            world_inertia,
            angular_momentum,
            sleeping,
        } => object! {
            // A mass that was stated is in the definition too, with the same value.
            ..value,
            "mass": mass,
            "acceleration": acceleration,
            "angularAcceleration": angular_acceleration,
            "centerOfMass": center_of_mass,
            "worldInertia": world_inertia,
            "angularMomentum": angular_momentum,
            "sleeping": sleeping,
        },
        Readings::Link { distance } if definition.kind() == Kind::Spring => object! { ..value, "length": distance },
        Readings::Link { distance } => object! { ..value, "distance": distance },
        Readings::String { distance, tensions } => object! { ..value, "distance": distance, "tensions": tensions },
        Readings::Ball { swing } => object! { ..value, "swing": swing },
        Readings::Weld { force, couple } => object! { ..value, "force": force, "couple": couple },
    }
}

pub(super) fn force(ForceEntry { kind, force, torque, point, source }: &ForceEntry) -> Value {
    let kind = Value::from(ForceKind::WORDS[*kind as usize].0);
    object! { "kind": &kind, "force": force, "torque": torque, "point": point, "source": source }
}

pub(super) fn totals(totals: &Totals) -> Value {
    object! {
        "kinetic": &totals.kinetic,
        "rotational": &totals.rotational,
        "potential": &totals.potential,
        "gravityPotential": &totals.gravity_potential,
        "gravitationPotential": &totals.gravitation_potential,
        "springPotential": &totals.spring_potential,
        "energy": &totals.energy,
        "dissipated": &totals.dissipated,
        "work": &totals.work,
        "momentum": &totals.momentum,
        "angularMomentum": &totals.angular_momentum,
    }
}

pub(super) fn event(Event { kind, time, a, b, point, normal, impulse }: &Event) -> Value {
    use crate::solver::EventKind::*;
    let kind = Value::from(match kind {
        Impact => "impact",
        Slip => "slip",
        Stick => "stick",
        Enter => "enter",
        Leave => "leave",
        Contact => "contact",
        Separation => "separation",
    });
    object! {
        "type": &kind,
        "time": time,
        "a": a,
        "b": b,
        "point": point,
        "normal": normal,
        "impulse": impulse,
    }
}

pub(super) fn moment(MomentEvent { time, index, name }: &MomentEvent) -> Value {
    let zero = glam::DVec3::ZERO;
    let mut value =
        event(&Event { kind: Default::default(), time: *time, a: 0, b: 0, point: zero, normal: zero, impulse: zero });
    value.at_mut("type").into_iter().for_each(|kind| *kind = "moment".into());
    object! { ..value, "index": &(*index as u32), "name": name }
}

pub(super) fn measured(value: Measured) -> Value {
    match value {
        Measured::Number(number) => number.write(),
        Measured::Vector(vector) => vector.write(),
        Measured::Condition(holds) => holds.write(),
    }
}

pub(super) fn evaluation(evaluation: &Evaluation) -> Value {
    let Evaluation { value, unit, dimension, si_unit, is_stated, shape, shown, tex, tex_with_numbers } = evaluation;
    let mut report = object! {
        "unit": unit,
        "dimension": &dimension.to_vec(),
        "siUnit": si_unit,
        "isStated": is_stated,
        "shape": &Value::from(*shape),
        "tex": tex,
        "texWithNumbers": tex_with_numbers,
    };
    for (key, value) in [("value", value), ("shown", shown)] {
        value.iter().for_each(|&value| report.insert(key, measured(value)));
    }
    report
}

pub(super) fn counts(counts: &[usize; Kind::ALL.len()]) -> Value {
    let mut value = object! {};
    for (kind, &count) in Kind::ALL.iter().zip(counts) {
        value.insert(kind.list(), Value::Number(count as f64));
    }
    value
}

pub(super) fn approximations(list: &[crate::world::Approximation]) -> Value {
    let each = list.iter().map(|each| {
        object! { "kind": &Value::from(each.kind), "count": &each.count, "message": &Value::from(each.message) }
    });
    Value::List(each.collect())
}

pub(super) fn summary(summary @ Summary { tier, solver, approximations, warnings, .. }: &Summary) -> Value {
    use crate::solver::Tier::*;
    let tier = Value::from(match tier {
        Free => "free",
        Exact => "exact",
        Crowd => "crowd",
    });
    let warnings = warnings.iter().map(|each| {
        let kind = Value::from(each.kind);
        object! { "kind": &kind, "id": &each.id, "substeps": &each.substeps, "curable": &each.curable, "message": &each.message }
    });
    let tiers = object! { "free": &solver.free, "exact": &solver.exact, "crowd": &solver.crowd };
    object! {
        ..counts(&summary.counts),
        "tier": &tier,
        "tiers": &tiers,
        "sleeping": &solver.sleeping,
        "islands": &solver.islands,
        "contacts": &solver.contacts,
        "impacts": &solver.impacts,
        "approximations": &self::approximations(approximations),
        "warnings": &Value::List(warnings.collect()),
    }
}

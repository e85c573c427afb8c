//! Joints, and the parts of their definitions.

use std::f64::consts::PI;

use glam::DVec3;

use super::{CurveDef, Datum, Formulas, Record, Ref, Result, Shown, Value, limits, record, refuse};
use crate::constraints::{Coordinate, Placement, Socket};
use crate::model::{Id, JointKind, Material};

impl Datum for JointKind {
    fn read(&mut self, value: &Value, _: &mut Formulas) -> Result<()> {
        *self = Self::ALL[super::record::read_word(value, Self::WORDS)?];
        Ok(())
    }

    fn write(&self) -> Value {
        Self::WORDS[*self as usize].into()
    }

    #[cfg(test)]
    fn form(&self) -> super::Form {
        super::Form::Words("JointKind", Self::WORDS)
    }
}

record! {
    /// Drives a hinge or a slider: at a speed, or to a target.
    pub struct MotorDef where MotorDef::check_aim {
        /// The rate that it aims for, in rad/s or m/s.
        speed: f64 = 0.0 => "speed", Any, Usual, "rad/s or m/s";
        /// In place of a speed: the angle or the offset that it goes to and holds, in radians or metres.
        target: Option<f64> = None => "target", Any, Usual, "rad or m";
        /// The fastest that it goes to its target, in rad/s or m/s. Unlimited unless stated.
        max_speed: Option<f64> = None => "maxSpeed", NotNegative, Usual, "rad/s or m/s";
        /// The most torque or force that it can give, in N m or N. Unlimited unless stated.
        max_effort: Option<f64> = None => "maxEffort", NotNegative, Usual, "N*m or N";
    }
}

impl MotorDef {
    fn check_aim(&self) -> Result<()> {
        match (self.target, self.max_speed) {
            (Some(_), _) if self.speed != 0.0 => {
                refuse!("speed", "a motor with a target chooses its own speed; to limit that, state maxSpeed")
            }
            (None, Some(_)) => refuse!("target", "missing; maxSpeed is for a motor that goes to a target"),
            _ => Ok(()),
        }
    }
}

record! {
    /// A torsion spring with a damper, on a hinge.
    pub struct TorsionSpringDef {
        /// In N m/rad.
        stiffness: f64 = 0.0 => "stiffness", NotNegative, Usual, "N*m";
        /// In N m s/rad.
        damping: f64 = 0.0 => "damping", NotNegative, Usual, "N*m*s";
        /// The hinge's angle at which it has no torque, in radians.
        rest_angle: f64 = 0.0 => "restAngle", Any, Usual, "rad";
    }
}

record! {
    /// A place that a string ends at or runs through: a point, or with a radius a wheel.
    pub struct StopDef where StopDef::check_wheel {
        /// A particle or a body. With none, it is on the world.
        on: Option<Ref> = None => "on", Any, Usual;
        /// The point, or the wheel's centre: in a body's frame, or in the world if there is no `on`.
        anchor: DVec3 = DVec3::ZERO => "anchor", Any, Usual, "m";
        /// A wheel's, in metres. The string does not slip on a body's wheel, and runs freely over any other.
        radius: Option<f64> = None => "radius", Size, Usual, "m";
        /// The direction in the world that the string goes anticlockwise about, on its way round a wheel.
        axis: Option<DVec3> = None => "axis", Direction, Usual;
        /// The slack between a body's wheel and the next such wheel or the end, in metres. The default is none.
        slack: Option<f64> = None => "slack", Any, Usual, "m";
        /// How far an end can be drawn toward the wheel that the string passes over next, in metres. By default it stops
        /// half a radius short.
        travel: Option<f64> = None => "travel", Any, Usual, "m";
    }
}

impl StopDef {
    fn check_wheel(&self) -> Result<()> {
        match (self.radius, self.axis) {
            (Some(_), None) => {
                refuse!("axis", "missing; a wheel needs the axis that the string goes anticlockwise about")
            }
            (None, Some(_)) => refuse!("radius", "missing; a stop with an axis is a wheel, and needs a radius"),
            _ => Ok(()),
        }
    }
}

record! {
    /// A constraint between things, or between one and the world.
    pub struct JointDef with formulas where JointDef::check_type {
        /// Unique in its world. One is given if none is stated.
        id: Option<Id> = None => "id", Id, Usual;
        /// Unique in its world.
        name: Option<String> = None => "name", Any, Usual;
        /// Which motion it allows.
        kind: JointKind = JointKind::Rod => "type", Any, Required;
        /// A particle or a body. For a gear, a hinge or a slider.
        a: Ref = Ref::default() => "a", Any, Extra;
        /// Another. With none, the joint holds on to the world.
        b: Option<Ref> = None => "b", Any, Usual;
        /// Whether the two still collide with each other: for a string its ends, and for a gear each joint's `a`.
        collide: bool = false => "collide", Any, Usual;
        /// A rod's or rope's end in the frame of `a`, if that is a body. The default is its origin.
        anchor_a: Option<DVec3> = None => "anchorA", Any, Rare, "m";
        /// Its end in the frame of `b`, or a point of the world if there is no `b`. The default is the origin.
        anchor_b: Option<DVec3> = None => "anchorB", Any, Rare, "m";
        /// A rod's, rope's or string's length, in metres, without what is wound on drums. The default is its length at creation.
        length: Option<f64> = None => "length", NotNegative, Usual, "m";
        /// Where the joint is, in the world. The default is the `position` of `a`, or for a weld its centre of mass.
        pivot: Option<DVec3> = None => "pivot", Any, Usual, "m";
        /// A hinge's or slider's direction in the world, by default z; a planar joint's normal, by default y; or the middle of a ball joint's cone, by default the way from its pivot to the centre of mass of `a`.
        axis: Option<DVec3> = None => "axis", Direction, Usual;
        /// Where a ball joint's axis on `a` points in the stated pose, in the world. The default is along `axis`.
        axis_a: Option<DVec3> = None => "axisA", Direction, Usual;
        /// How far `a` has turned about that in the stated pose, in radians. The default is 0.
        twist: Option<f64> = None => "twist", Any, Usual, "rad";
        /// The largest angle between a ball joint's `axisA` and its `axis`, in radians.
        swing_limit: Option<f64> = None => "swingLimit", Positive, Usual, "rad";
        /// A ball joint's lowest and highest `twist`, in radians.
        twist_limits: Option<[f64; 2]> = None => "twistLimits", Any, Usual, "rad";
        /// The lowest and highest angle or offset.
        limits: Option<[f64; 2]> = None => "limits", Any, Usual, "rad or m";
        /// What drives a hinge or a slider.
        motor: Option<MotorDef> = None => "motor", Any, Usual;
        /// How far `a` has turned about a hinge's axis in the stated pose, in radians. The default is 0.
        angle: Option<f64> = None => "angle", Any, Usual, "rad";
        /// How far `a` has slid along a slider's axis in the stated pose, in metres. The default is 0.
        offset: Option<f64> = None => "offset", Any, Usual, "m";
        /// What turns a hinge back to an angle.
        spring: Option<TorsionSpringDef> = None => "spring", Any, Usual;
        /// A string's stops, in order from one end to the other.
        through: Vec<StopDef> = Vec::new() => "through", Any, Extra;
        /// How much of a string has come off its drums since it had its `length`, in metres. A saved run states it.
        unwound: Option<f64> = None => "unwound", Any, Usual, "m";
        /// The rate of a gear's `a`, over that of its `b`.
        ratio: Option<f64> = None => "ratio", Any, Usual;
        /// A wire's shape: in the frame of `b`, or in the world if there is no `b`.
        curve: Option<CurveDef> = None => "curve", Any, Usual;
        /// About how far along its wire the bead is, in metres, for a curve that crosses itself. By default it is at the nearest point.
        along: Option<f64> = None => "along", Any, Usual, "m";
        /// A wire's side of its contact with the bead.
        material: Material = Material::default() => "material", Any, Extra;
    }
}

impl JointDef {
    /// Whether a joint of this type has the field `key`.
    pub(super) fn takes(kind: JointKind, key: &str) -> bool {
        let placement = kind.rules().placement;
        match key {
            "a" | "b" => placement != Placement::Stops,
            "anchorA" | "anchorB" => placement == Placement::Anchors,
            "length" => matches!(placement, Placement::Anchors | Placement::Stops),
            "pivot" => matches!(placement, Placement::Pivot | Placement::Axis(_) | Placement::Pose),
            "axis" => matches!(placement, Placement::Axis(_) | Placement::Normal | Placement::Pivot),
            "axisA" | "twist" | "swingLimit" | "twistLimits" => placement == Placement::Pivot,
            "limits" | "motor" => matches!(placement, Placement::Axis(_)),
            "angle" | "spring" => placement == Placement::Axis(Coordinate::Angle),
            "offset" => placement == Placement::Axis(Coordinate::Offset),
            "through" | "unwound" => placement == Placement::Stops,
            "ratio" => placement == Placement::Joints,
            "curve" | "along" | "material" => placement == Placement::Curve,
            _ => true,
        }
    }

    /// Whether it has to state it.
    pub(super) fn requires(kind: JointKind, key: &str) -> bool {
        (matches!(key, "a" | "through" | "ratio" | "curve") || (kind, key) == (JointKind::Gear, "b"))
            && Self::takes(kind, key)
    }

    /// After a change of type, drops what is left over from `old` and no longer applies.
    pub(crate) fn shed(&mut self, old: &Self) -> Result<()> {
        for (index, field) in self.fields().iter().enumerate() {
            // A ball joint needs no axis, and the one that it may have means something else.
            let applies = Self::takes(self.kind, field.key) && (self.kind, field.key) != (JointKind::Ball, "axis");
            if !applies && self.slot(index).write() == old.slot(index).write() {
                self.slot_mut(index).read(&Self::default().slot(index).write(), &mut Formulas::default())?;
                self.formulas.clear(field.key);
            }
        }
        Ok(())
    }

    fn check_type(&self) -> Result<()> {
        let blank = Self::default();
        for (index, field) in self.fields().iter().enumerate() {
            let is_stated = || self.slot(index).write() != blank.slot(index).write();
            if Self::requires(self.kind, field.key) && !is_stated() {
                refuse!(field.key, "missing; it is required");
            }
            if !Self::takes(self.kind, field.key) && is_stated() {
                let keys = self.fields().iter().map(|field| field.key);
                let keys: Vec<_> = keys.filter(|key| Self::takes(self.kind, key)).collect();
                refuse!(
                    field.key,
                    "a {} joint has no such key; expected one of {}",
                    self.kind.write(),
                    keys.join(", ")
                );
            }
        }
        if self.kind == JointKind::String && !(2..=limits::STOPS).contains(&self.through.len()) {
            refuse!("through", "a string has from 2 to {} stops, and this has {}", limits::STOPS, self.through.len());
        }
        self.check_limits()
    }

    fn check_limits(&self) -> Result<()> {
        for (key, limits) in [("limits", self.limits), ("twistLimits", self.twist_limits)] {
            if let Some(limits) = limits.filter(|[low, high]| low > high) {
                refuse!(key, "{} is not in the order [low, high]", limits.write());
            }
        }
        if let Some(swing) = self.swing_limit.filter(|&swing| swing >= PI) {
            refuse!("swingLimit", "{} is half a turn or more; expected radians, below pi", Shown(swing));
        }
        // Limits in degrees round a little.
        match self.twist_limits.filter(|[low, high]| high - low > Socket::WIDEST_TWIST * (1.0 + 1e-9)) {
            Some(limits) => {
                refuse!("twistLimits", "{} spans over three quarters of a turn; expected radians", limits.write())
            }
            None => Ok(()),
        }
    }

    /// Whether it is a ball joint that says anything of its axes.
    pub(crate) fn has_socket(&self) -> bool {
        let states_limit = self.swing_limit.is_some() || self.twist_limits.is_some();
        self.kind == JointKind::Ball && (states_limit || self.axis.or(self.axis_a).is_some() || self.twist.is_some())
    }
}

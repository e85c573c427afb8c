//! Joints: from their definitions to the model, and back.

use std::f64::consts::PI;
use std::sync::Arc;

use glam::DVec3;

use super::World;
use crate::constraints::{Coordinate, Fitting, Placement, Servo, Socket, TorsionSpring, frame_about};
use crate::kinematics::{rotation_between, rotation_by};
use crate::model::{Id, Joint, JointKind, Motor, NONE, unit_vector};
use crate::scene::{Datum, JointDef, MotorDef, Range, Result, TorsionSpringDef, refuse};

/// Where a joint is in the present pose of its two movers.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Pivot {
    pub point: DVec3,
    pub axis: DVec3,
    /// A ball joint's axis on A, if it has axes.
    pub axis_a: Option<DVec3>,
    /// A hinge's angle, a slider's offset or a ball joint's twist.
    pub reading: f64,
}

/// What a scene says of a joint that the model would not give back exactly.
#[derive(Clone)]
pub(super) enum Placing {
    Pivot(Pivot),
    /// That of a string or a wire.
    Whole(Arc<JointDef>),
}

/// A servo goes on at the speed that the `old` one chose, until the next step.
fn motor_of(stated: &MotorDef, old: Option<Motor>) -> Motor {
    let servo = stated.target.map(|target| Servo { target, max_speed: stated.max_speed.unwrap_or(f64::INFINITY) });
    let speed = old.filter(|old| old.servo.and(servo).is_some()).map_or(stated.speed, |old| old.speed);
    Motor { speed, max_effort: stated.max_effort.unwrap_or(f64::INFINITY), servo }
}

fn stated_motor(Motor { speed, max_effort, servo }: Motor) -> MotorDef {
    MotorDef {
        speed: if servo.is_some() { 0.0 } else { speed },
        target: servo.map(|servo| servo.target),
        max_speed: servo.map(|servo| servo.max_speed).filter(|most| most.is_finite()),
        max_effort: max_effort.is_finite().then_some(max_effort),
    }
}

impl World {
    /// Takes a `new` definition that changes only the numbers of a joint's motor, as a game does in each frame. Nothing that
    /// the solver has derived depends on those. Says whether it was such a change.
    pub(super) fn retune_motor(&mut self, index: usize, new: &JointDef, old: &JointDef) -> Result<bool> {
        let (Some(motor), Some(was)) = (&new.motor, &old.motor) else { return Ok(false) };
        let is_alike = motor != was && motor.target.is_some() == was.target.is_some() && new.formulas.is_empty();
        if !(is_alike && JointDef { motor: old.motor.clone(), ..new.clone() } == *old) {
            return Ok(false);
        }
        motor.check(Range::Any).map_err(|error| error.under("motor"))?;
        let joint = &mut self.model.joints[index];
        joint.motor = Some(motor_of(motor, joint.motor));
        self.solver.notice_retuning(joint);
        Ok(true)
    }

    pub(super) fn is_particle(&self, mover: u32) -> bool {
        mover != NONE && self.rigid(mover as usize).is_none()
    }

    /// A weld, a slider or a planar joint holds a particle at its centre, wherever it is said to be.
    pub(super) fn joint_through(&self, id: Id, kind: JointKind, movers: [u32; 2], pivot: Pivot) -> Joint {
        let sides = match kind.rules().placement {
            Placement::Pose => 0..2,
            Placement::Normal | Placement::Axis(Coordinate::Offset) => 0..1,
            _ => 0..0,
        };
        let (particle, movers) = (
            { sides }.find(|&side| self.is_particle(movers[side])),
            movers.map(|mover| (mover, self.model.movers.kinematics(mover))),
        );
        let point = particle.map_or(pivot.point, |side| movers[side].1.position);
        let fitting = particle.map_or(Fitting::None, |side| Fitting::Particle {
            carrier: 1 - side,
            place: movers[1 - side].1.orientation.conjugate() * (pivot.point - point),
        });
        let mut joint = Joint { fitting, ..Joint::at_pivot(id, kind, movers, point, pivot.axis, pivot.reading) };
        if let Some(axis_a) = pivot.axis_a {
            let twisted = frame_about(pivot.axis) * rotation_by(DVec3::Z * pivot.reading);
            joint.frames[0] = movers[0].1.orientation.conjugate() * rotation_between(pivot.axis, axis_a) * twisted;
        }
        joint
    }

    /// As it was stated while nothing has moved, so that saving a scene changes no bit. After that, as measured.
    fn pivot_of(&self, joint: &Joint) -> Pivot {
        let (movers, state) = (joint.two_ends().map(|end| end.mover), |mover| self.model.movers.kinematics(mover));
        if let Some(&Placing::Pivot(stated)) = self.placings.get(joint.id) {
            let rebuilt = self.joint_through(joint.id, joint.kind, movers, stated);
            let same_turn = (joint.tracked[0] - rebuilt.tracked[0]).abs() < PI;
            let same_place = joint.spring().is_some() || joint.socket().is_some() || rebuilt.fitting == joint.fitting;
            if same_turn && same_place && (&rebuilt.ends, &rebuilt.frames) == (&joint.ends, &joint.frames) {
                return stated;
            }
        }
        let [a, b] = movers.map(state);
        let (axis, reading) = match joint.rules.placement {
            Placement::Axis(_) => (unit_vector(joint.axis(&b)), joint.reading(&a, &b)),
            Placement::Normal => (unit_vector(joint.axis(&b)), 0.0),
            _ if joint.socket().is_some() => (unit_vector(joint.axis(&b)), joint.swing_and_twist(&a, &b)[1]),
            _ => (DVec3::Z, 0.0),
        };
        let axis_a = joint.socket().map(|_| unit_vector(a.orientation * (joint.frames[0] * DVec3::Z)));
        Pivot { point: joint.point_of_action(0, state), axis, axis_a, reading }
    }

    /// A joint that is placed by a point and perhaps an axis, in the place of an `old` one.
    fn pivoted(&self, id: Id, old: Option<&Joint>, stated: &JointDef) -> Result<(Joint, Option<Placing>)> {
        let (kind, movers) = (stated.kind, self.locate_ends(&stated.a, stated.b.as_ref())?);
        let (placement, a) = (kind.rules().placement, movers[0] as usize);
        if stated.spring.is_some() && movers.iter().all(|&mover| self.rigid(mover as usize).is_none()) {
            refuse!(
                "spring",
                "{} never rotates, so a torsion spring has nothing to turn",
                self.label(self.model.movers.id[a])
            );
        }
        let has_own_point = matches!(placement, Placement::Pose | Placement::Normal);
        let point = stated
            .pivot
            .unwrap_or_else(|| if has_own_point { self.model.movers.position[a] } else { self.origin_of(a) });
        let axis = stated.axis.map(unit_vector).unwrap_or_else(|| match placement {
            Placement::Normal => DVec3::Y,
            _ if stated.has_socket() => (self.model.movers.position[a] - point).normalize_or(DVec3::Z),
            _ => DVec3::Z,
        });
        let axis_a = stated.has_socket().then(|| stated.axis_a.map_or(axis, unit_vector));
        let pivot =
            Pivot { point, axis, axis_a, reading: stated.angle.or(stated.offset).or(stated.twist).unwrap_or(0.0) };
        let is_placed = placement != Placement::Pose || stated.pivot.is_some();
        let unmoved = old.filter(|old| {
            (old.kind, old.two_ends().map(|end| end.mover)) == (kind, movers)
                && if is_placed { self.pivot_of(old) == pivot } else { self.placings.get(id).is_none() }
        });
        let mut joint = unmoved.cloned().unwrap_or_else(|| self.joint_through(id, kind, movers, pivot));
        if joint.turns() {
            joint.fitting =
                stated.spring.as_ref().map_or(Fitting::None, |&TorsionSpringDef { stiffness, damping, rest_angle }| {
                    Fitting::Spring(TorsionSpring { stiffness, damping, rest_angle })
                });
        } else if stated.has_socket() {
            joint.fitting = Fitting::Socket(Socket::new(stated.swing_limit, stated.twist_limits));
        }
        Ok((joint, is_placed.then_some(Placing::Pivot(pivot))))
    }

    pub(super) fn put_joint(&mut self, id: Id, index: Option<usize>, stated: &JointDef) -> Result<()> {
        let JointDef { kind, collide, limits, .. } = *stated;
        let placement = kind.rules().placement;
        if index.is_some() && !matches!(placement, Placement::Axis(_)) {
            self.check_not_geared(id)?;
        }
        let whole = |joint| (joint, Some(Placing::Whole(Arc::new(stated.clone()))));
        let (joint, placing) = match placement {
            Placement::Anchors => {
                let movers = self.locate_ends(&stated.a, stated.b.as_ref())?;
                let ends =
                    self.attach(id, movers, [stated.anchor_a, stated.anchor_b].map(Option::unwrap_or_default))?;
                (Joint::between(id, kind, &ends, stated.length.unwrap_or_else(|| self.span(&ends))), None)
            }
            Placement::Stops => whole(self.string(id, stated)?),
            Placement::Curve => whole(self.wire(id, stated)?),
            Placement::Joints => (self.gear(id, stated)?, None),
            _ => self.pivoted(id, index.map(|index| &self.model.joints[index]), stated)?,
        };
        if placement != Placement::Anchors {
            self.anchors.set(id, None);
        }
        self.placings.set(id, placing);
        let motor =
            stated.motor.as_ref().map(|motor| motor_of(motor, index.and_then(|at| self.model.joints[at].motor)));
        let old = self.store_joint(Joint { collide, limits, motor, ..joint });
        old.into_iter().for_each(|old| self.follow_with_gears(&old));
        Ok(())
    }

    /// Puts a joint in its place by id, and returns the one that was there.
    pub(super) fn store_joint(&mut self, joint: Joint) -> Option<Joint> {
        let joints = &mut self.model.joints;
        match joints.binary_search_by_key(&joint.id, |other| other.id) {
            Ok(index) => Some(std::mem::replace(&mut joints[index], joint)),
            Err(index) => {
                joints.insert(index, joint);
                None
            }
        }
    }

    /// What was stated of a string or a wire.
    pub(super) fn stated_joint(&self, id: Id) -> Option<&JointDef> {
        if let Some(Placing::Whole(stated)) = self.placings.get(id) { Some(stated) } else { None }
    }

    pub(super) fn joint_at(&self, index: usize) -> JointDef {
        let joint = &self.model.joints[index];
        let (&Joint { id, kind, collide, limits, .. }, ends) = (joint, joint.two_ends());
        let mut stated = JointDef {
            id: Some(id),
            name: self.name(id).map(String::from),
            kind,
            a: self.refer_to(ends[0].mover).unwrap_or_default(),
            b: self.refer_to(ends[1].mover),
            collide,
            limits,
            motor: joint.motor.map(stated_motor),
            spring: joint.spring().map(|&TorsionSpring { stiffness, damping, rest_angle }| TorsionSpringDef {
                stiffness,
                damping,
                rest_angle,
            }),
            ..JointDef::default()
        };
        match joint.rules.placement {
            Placement::Anchors => {
                [stated.anchor_a, stated.anchor_b] = self.anchors_of(id, &ends).map(Some);
                stated.length = Some(joint.length);
            }
            Placement::Pivot => {
                let Pivot { point, axis, axis_a, reading } = self.pivot_of(joint);
                stated.pivot = Some(point);
                if let Some(socket) = joint.socket() {
                    (stated.axis, stated.axis_a, stated.twist) =
                        (Some(axis), axis_a.filter(|&own| own != axis), Some(reading));
                    (stated.swing_limit, stated.twist_limits) = (socket.swing_limit(), socket.twist_limits());
                }
            }
            Placement::Axis(coordinate) => {
                let Pivot { point, axis, reading, .. } = self.pivot_of(joint);
                (stated.pivot, stated.axis) = (Some(point), Some(axis));
                stated.angle = (coordinate == Coordinate::Angle).then_some(reading);
                stated.offset = (coordinate == Coordinate::Offset).then_some(reading);
            }
            Placement::Pose => stated.pivot = self.placings.get(id).map(|_| self.pivot_of(joint).point),
            Placement::Normal => stated.axis = Some(self.pivot_of(joint).axis),
            Placement::Stops => self.describe_string(joint, &mut stated),
            Placement::Curve => self.describe_wire(joint, &mut stated),
            Placement::Joints => {
                if let Some(gearing) = joint.gearing() {
                    let [a, b] = gearing.joints.map(Into::into);
                    (stated.a, stated.b, stated.ratio) = (a, Some(b), Some(gearing.ratio));
                }
            }
        }
        stated
    }
}

//! Joints: from their definitions to the model, and back.

use std::f64::consts::PI;
use std::sync::Arc;

use glam::DVec3;

use super::World;
use crate::constraints::{Coordinate, Fitting, Placement, TorsionSpring};
use crate::model::{Id, Joint, JointKind, Motor, NONE, unit_vector};
use crate::scene::{JointDef, MotorDef, Result, TorsionSpringDef, refuse};

/// Where a joint is in the present pose of its two movers.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Pivot {
    pub point: DVec3,
    pub axis: DVec3,
    /// A hinge's angle or a slider's offset.
    pub reading: f64,
}

/// What a scene says of a joint that the model would not give back exactly.
#[derive(Clone)]
pub(super) enum Placing {
    Pivot(Pivot),
    /// That of a string or a wire.
    Whole(Arc<JointDef>),
}

impl World {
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
        Joint { fitting, ..Joint::at_pivot(id, kind, movers, point, pivot.axis, pivot.reading) }
    }

    /// As it was stated while nothing has moved, so that saving a scene changes no bit. After that, as measured.
    fn pivot_of(&self, joint: &Joint) -> Pivot {
        let (movers, state) = (joint.two_ends().map(|end| end.mover), |mover| self.model.movers.kinematics(mover));
        if let Some(&Placing::Pivot(stated)) = self.placings.get(joint.id) {
            let rebuilt = self.joint_through(joint.id, joint.kind, movers, stated);
            let same_turn = (joint.tracked[0] - rebuilt.tracked[0]).abs() < PI;
            let same_place = joint.spring().is_some() || rebuilt.fitting == joint.fitting;
            if same_turn && same_place && (&rebuilt.ends, &rebuilt.frames) == (&joint.ends, &joint.frames) {
                return stated;
            }
        }
        let [a, b] = movers.map(state);
        let (axis, reading) = match joint.rules.placement {
            Placement::Axis(_) => (unit_vector(joint.axis(&b)), joint.reading(&a, &b)),
            Placement::Normal => (unit_vector(joint.axis(&b)), 0.0),
            _ => (DVec3::Z, 0.0),
        };
        Pivot { point: joint.point_of_action(0, state), axis, reading }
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
        let pivot = Pivot {
            point: stated
                .pivot
                .unwrap_or_else(|| if has_own_point { self.model.movers.position[a] } else { self.origin_of(a) }),
            axis: stated.axis.map_or(if placement == Placement::Normal { DVec3::Y } else { DVec3::Z }, unit_vector),
            reading: stated.angle.or(stated.offset).unwrap_or(0.0),
        };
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
        let motor = (stated.motor.as_ref())
            .map(|motor| Motor { speed: motor.speed, max_effort: motor.max_effort.unwrap_or(f64::INFINITY) });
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
            motor: joint.motor.map(|Motor { speed, max_effort }| MotorDef {
                speed,
                max_effort: max_effort.is_finite().then_some(max_effort),
            }),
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
            Placement::Pivot => stated.pivot = Some(self.pivot_of(joint).point),
            Placement::Axis(coordinate) => {
                let Pivot { point, axis, reading } = self.pivot_of(joint);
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

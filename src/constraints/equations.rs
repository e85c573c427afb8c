//! The equations that joints between two bodies are made of, each differentiated twice.
//!
//! A row is large, and WebAssembly is slow to copy a large value. So these are inlined, to write each straight into its place.

use glam::{DMat3, DQuat, DVec3};

use super::joint::Joint;
use super::row::{Row, Rows};
use super::turns::twist_near;
use crate::extremes::Extremes;
use crate::kinematics::Kinematics;

/// The two ends of a joint in one state. Below, d is the offset from B's anchor to A's.
pub struct TwoEnds<'a> {
    frames: &'a [DQuat],
    a: &'a Kinematics,
    b: &'a Kinematics,
    arms: [DVec3; 2],
    offset: DVec3,
    /// ḋ, and what d̈ would be if the velocities stayed as they are: the difference in ω × (ω × r).
    velocity: DVec3,
    centripetal: DVec3,
}

/// For two points with the offset d and the relative velocity ḋ: d̂, |d|, and how fast their swinging about each other
/// makes that distance accelerate, |ḋ × d̂|² / |d|.
#[inline(always)]
pub fn separation(offset: DVec3, velocity: DVec3) -> (DVec3, f64, f64) {
    let (direction, length) = offset.normalize_and_length();
    (direction, length, if length > 0.0 { velocity.cross(direction).length_squared() / length } else { 0.0 })
}

impl<'a> TwoEnds<'a> {
    #[inline(always)]
    pub fn new(joint: &'a Joint, ends: &'a [Kinematics]) -> Self {
        Self::from(0, joint, ends)
    }

    /// The two that begin with end `first`.
    #[inline(always)]
    pub fn from(first: usize, joint: &'a Joint, ends: &'a [Kinematics]) -> Self {
        let (a, b, frames) = (&ends[first], &ends[first + 1], &joint.frames[first..]);
        let arms = [joint.ends[first].arm(a), joint.ends[first + 1].arm(b)];
        let inward = |at: &Kinematics, arm| at.angular_velocity.cross(at.angular_velocity.cross(arm));
        let offset = (a.position - b.position) + (arms[0] - arms[1]);
        let velocity = a.velocity_at(arms[0]) - b.velocity_at(arms[1]);
        Self { frames, a, b, arms, offset, velocity, centripetal: inward(a, arms[0]) - inward(b, arms[1]) }
    }

    /// The joint's axes as A carries them, and as B does.
    #[inline(always)]
    pub fn axes(&self) -> [DMat3; 2] {
        self.rotations().map(DMat3::from_quat)
    }

    #[inline(always)]
    fn rotations(&self) -> [DQuat; 2] {
        [self.a.orientation * self.frames[0], self.b.orientation * self.frames[1]]
    }

    /// The axis in the world. It belongs to B.
    #[inline(always)]
    pub fn axis(&self) -> DVec3 {
        self.b.orientation * (self.frames[1] * DVec3::Z)
    }

    /// d and ḋ as they are seen from the joint's axes on B.
    pub fn seen_from_b(&self) -> [DVec3; 2] {
        let into_b = self.rotations()[1].conjugate();
        [into_b * self.offset, into_b * (self.velocity - self.b.angular_velocity.cross(self.offset))]
    }

    /// C = d · e for a direction fixed in the world, so C̈ = d̈ · e.
    #[inline(always)]
    pub fn along_world(&self, e: DVec3) -> Row {
        Row { curvature: self.centripetal.dot(e), ..Row::at_arms(self.offset.dot(e), e, self.arms) }
    }

    /// d = 0, along each of the world's axes.
    #[inline(always)]
    pub fn together(&self, rows: &mut Rows) {
        for axis in DVec3::AXES {
            rows.push(self.along_world(axis));
        }
    }

    /// C = d · t for a direction that turns with B, ṫ = ω × t. Then Ċ = ḋ · t + d · ṫ, which lengthens B's arm by d,
    /// and C̈ = d̈ · t + 2 ḋ · ṫ + d · (ω × ṫ).
    #[inline(always)]
    pub fn along_b(&self, t: DVec3) -> Row {
        let (omega, turning) = (self.b.angular_velocity, self.b.angular_velocity.cross(t));
        let curvature =
            self.centripetal.dot(t) + 2.0 * self.velocity.dot(turning) + self.offset.dot(omega.cross(turning));
        Row { curvature, ..Row::at_arms(self.offset.dot(t), t, [self.arms[0], self.arms[1] + self.offset]) }
    }

    /// C = |d|, so Ċ = ḋ · d̂ and C̈ = d̈ · d̂ + |ḋ × d̂|² / |d|.
    #[inline(always)]
    pub fn distance(&self) -> Row {
        let (direction, length, swing) = separation(self.offset, self.velocity);
        Row { curvature: self.centripetal.dot(direction) + swing, ..Row::at_arms(length, direction, self.arms) }
    }

    /// C = s · t, for a direction of A's and one of B's that must stay at right angles. Ċ = (s × t) · (ω_a − ω_b), and
    /// s × t itself turns at ṡ × t + s × ṫ.
    #[inline(always)]
    pub fn square(&self, s: DVec3, t: DVec3) -> Row {
        let (a, b) = (self.a.angular_velocity, self.b.angular_velocity);
        let turning = a.cross(s).cross(t) + s.cross(b.cross(t));
        Row { curvature: turning.dot(a - b), ..Row::about(s.dot(t), s.cross(t)) }
    }

    /// A's z axis stays along B's.
    #[inline(always)]
    pub fn aligned(&self, [own, other]: &[DMat3; 2], rows: &mut Rows) {
        for across in [other.x_axis, other.y_axis] {
            rows.push(self.square(own.z_axis, across));
        }
    }

    /// A does not turn about that axis.
    #[inline(always)]
    pub fn untwisted(&self, [own, other]: &[DMat3; 2]) -> Row {
        self.square(own.x_axis, other.y_axis)
    }

    /// C is how far A has turned about B's axis, which was `last` some seconds ago.
    #[inline(always)]
    pub fn angle(&self, last: f64, ahead: f64) -> Row {
        let axis = self.axis();
        let rate = (self.a.angular_velocity - self.b.angular_velocity).dot(axis);
        Row::about(twist_near(self.rotations(), last + rate * ahead), axis)
    }

    /// C is how far A has turned about its own axis s, however that has swung from B's t, within half a turn of `middle`.
    ///
    /// Ċ = j · (ω_a − ω_b) with j = (s + t) / (1 + s · t), which lies midway between the axes.
    pub fn twist(&self, middle: f64) -> Row {
        /// 1 + s · t is taken to be at least this. An axis that has swung right round has no twist to speak of.
        const FOLDED: f64 = 1e-9;
        let rotations = self.rotations();
        let ([s, t], a, b) = (rotations.map(|own| own * DVec3::Z), self.a.angular_velocity, self.b.angular_velocity);
        let (s_rate, t_rate, sum) = (a.cross(s), b.cross(t), (1.0 + s.dot(t)).larger(FOLDED));
        let axis = (s + t) / sum;
        let turning = (s_rate + t_rate - axis * (s_rate.dot(t) + s.dot(t_rate))) / sum;
        Row { curvature: turning.dot(a - b), ..Row::about(twist_near(rotations, middle), axis) }
    }

    /// C is how far A has slid along B's axis.
    #[inline(always)]
    pub fn slide(&self) -> Row {
        self.along_b(self.axis())
    }
}

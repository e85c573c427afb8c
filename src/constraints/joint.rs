//! What every joint has, and what each kind has to state.

use glam::{DQuat, DVec3};
use smallvec::{SmallVec, smallvec};

use super::row::{Row, RowKind, Rows};
use super::turns::twist_near;
use super::{Coordinate, Fitting, JointKind, Motor, TorsionSpring};
use crate::kinematics::{End, Id, Kinematics, rotation_by};

/// How a scene says where a joint is. That decides its keys, its readings and how it is drawn.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Placement {
    /// By an anchor on each side, and a length.
    Anchors,
    /// By one point of the world.
    Pivot,
    /// By a point and an axis, with a coordinate that can have limits and a motor.
    Axis(Coordinate),
    /// By the present pose of its movers, and perhaps a point at which it reports its load.
    Pose,
    /// By the normal of a plane.
    Normal,
    /// By a list of stops, and a length.
    Stops,
    /// By two other joints, and a ratio.
    Joints,
    /// By a curve.
    Curve,
}

/// All that is particular to one kind of joint.
#[derive(Debug)]
pub struct JointType {
    /// How a scene states it.
    pub placement: Placement,
    /// Whether its first three rows hold two anchors together along the world's axes. The crowd tier solves those as
    /// one block.
    pub has_pivot: bool,
    /// Adds its rows, some seconds after it was last tracked, with its ends in these states. Their number and kinds
    /// depend on the joint alone.
    pub rows: fn(&Joint, f64, &[Kinematics], &mut Rows),
    /// Finds [`Joint::tracked`] anew from the same, if it has anything to track.
    pub track: Option<Tracker>,
}

type Tracker = fn(&Joint, f64, &[Kinematics]) -> Tracked;

/// Each is a `static`, and equal to itself alone.
impl PartialEq for JointType {
    fn eq(&self, other: &Self) -> bool {
        std::ptr::eq(self, other)
    }
}

/// What a pose cannot tell, such as an angle with its whole turns, or which pass of a looped wire a bead is on.
pub type Tracked = SmallVec<[f64; 2]>;

/// A constraint between movers, and perhaps the world.
#[derive(Clone, Debug, PartialEq)]
pub struct Joint {
    /// Its id.
    pub id: Id,
    /// What it allows.
    pub kind: JointKind,
    /// That kind's rules.
    pub rules: &'static JointType,
    /// Ends A, B and any more. Only a string may begin on the world.
    pub ends: SmallVec<[End; 2]>,
    /// The joint's axes in each end's own. Local z is the axis, and A's and B's agree when the reading is zero.
    pub frames: SmallVec<[DQuat; 2]>,
    /// Whether its movers still collide with each other.
    pub collide: bool,
    /// In metres, if it is placed by anchors or by stops. Otherwise zero.
    pub length: f64,
    /// The lowest and highest reading.
    pub limits: Option<[f64; 2]>,
    /// What drives it.
    pub motor: Option<Motor>,
    /// What is particular to its kind.
    pub fitting: Fitting,
    /// As when it was last [tracked](Self::track). For a hinge, its angle.
    pub tracked: Tracked,
    /// For a string or a gear, what is added to each row so that its gap is as stated in the stated pose.
    pub offsets: Vec<f64>,
}

/// Some axes whose z is this unit vector.
pub fn frame_about(axis: DVec3) -> DQuat {
    let (x, y) = axis.any_orthonormal_pair();
    DQuat::from_rotation_axes(x, y, axis).normalize()
}

impl Joint {
    /// The id of an [implicit](Self::is_implicit) joint is this plus its mover's. No thing has so high an id.
    pub const FIRST_IMPLICIT_ID: Id = 1 << 31;

    /// A joint that is placed by its anchors.
    pub fn between(id: Id, kind: JointKind, ends: &[End], length: f64) -> Self {
        Self {
            id,
            kind,
            rules: kind.rules(),
            ends: ends.into(),
            frames: smallvec![DQuat::IDENTITY; ends.len()],
            collide: false,
            length,
            limits: None,
            motor: None,
            fitting: Fitting::None,
            tracked: smallvec![0.0],
            offsets: Vec::new(),
        }
    }

    /// A joint at a world point and along a unit world axis.
    ///
    /// `movers` are the indices and present states of A and B, and `reading` is the angle or offset in this pose.
    pub fn at_pivot(
        id: Id,
        kind: JointKind,
        movers: [(u32, Kinematics); 2],
        pivot: DVec3,
        axis: DVec3,
        reading: f64,
    ) -> Self {
        let [(a, at_a), (b, at_b)] = movers;
        let [angle, offset] = [Coordinate::Angle, Coordinate::Offset]
            .map(|coordinate| if kind.rules().placement == Placement::Axis(coordinate) { reading } else { 0.0 });
        let frame = frame_about(axis);
        let ends = [End::at_point(a, &at_a, pivot), End::at_point(b, &at_b, pivot - offset * axis)];
        let frame_b = frame * rotation_by(DVec3::Z * -angle);
        let frames = [at_a.orientation.conjugate() * frame, at_b.orientation.conjugate() * frame_b];
        Self { frames: frames.into(), tracked: smallvec![angle], ..Self::between(id, kind, &ends, 0.0) }
    }

    /// Ends A and B.
    pub fn two_ends(&self) -> [End; 2] {
        [self.ends[0], self.ends[1]]
    }

    /// The two ends that `collide` is about.
    pub fn outer_ends(&self) -> [End; 2] {
        match self.rules.placement {
            Placement::Joints => [self.ends[0], self.ends[2]],
            _ => [self.ends[0], self.ends[self.ends.len() - 1]],
        }
    }

    /// Whether it is the [lock](Self::lock) on one mover, and no thing of its own.
    pub fn is_implicit(&self) -> bool {
        self.id >= Self::FIRST_IMPLICIT_ID
    }

    /// Each end's state, given that of each mover.
    pub fn states(&self, state: impl Fn(u32) -> Kinematics) -> SmallVec<[Kinematics; 2]> {
        let mut states = SmallVec::new();
        self.ends.iter().for_each(|end| states.push(state(end.mover)));
        states
    }

    /// Its rows `ahead` seconds after it was last tracked, given the state of the mover that each end names.
    pub(crate) fn rows_with(&self, ahead: f64, state: impl Fn(u32) -> Kinematics) -> Rows {
        let mut rows = Rows::new();
        self.write_rows(ahead, &self.states(state), &mut rows);
        rows
    }

    /// The same, with its ends in these states, in place of what `rows` held.
    pub(crate) fn write_rows(&self, ahead: f64, ends: &[Kinematics], rows: &mut Rows) {
        rows.clear();
        (self.rules.rows)(self, ahead, ends, rows);
        debug_assert!(rows.iter().all(|row| row.jacobian.len() == self.ends.len()));
    }

    /// A row with no gap and no force on any end.
    pub(super) fn blank_row(&self, kind: RowKind) -> Row {
        Row { kind, jacobian: smallvec![Default::default(); self.ends.len()], ..Row::default() }
    }

    /// The first end that is on the same mover as this one. It takes the wrenches of both, so that a row has one for each mover.
    pub(super) fn first_like(&self, end: usize) -> usize {
        self.ends[..end].iter().position(|earlier| earlier.mover == self.ends[end].mover).unwrap_or(end)
    }

    /// Where it acts on one end, given the state of each mover.
    pub fn point_of_action(&self, end: usize, state: impl Fn(u32) -> Kinematics) -> DVec3 {
        let end = if matches!(self.rules.placement, Placement::Curve | Placement::Normal) { 0 } else { end };
        let at = state(self.ends[end].mover);
        let beyond = match self.fitting {
            Fitting::Particle { carrier, place } => state(self.ends[carrier].mover).orientation * place,
            _ => DVec3::ZERO,
        };
        self.ends[end].point(&at) + beyond
    }

    /// Its torsion spring, if it has one.
    pub fn spring(&self) -> Option<&TorsionSpring> {
        if let Fitting::Spring(spring) = &self.fitting { Some(spring) } else { None }
    }

    /// Adds the rows for the motor and the limits that it has, given the two-ended row whose C is its coordinate.
    #[inline(always)]
    pub(crate) fn add_motor_and_limits(&self, coordinate: impl FnOnce() -> Row, rows: &mut Rows) {
        if self.motor.is_none() && self.limits.is_none() {
            return;
        }
        let Row { gap, jacobian, speed, curvature, .. } = coordinate();
        let [a, b] = [jacobian[0], jacobian[1]];
        let row = |kind| Row { kind, gap, jacobian: SmallVec::from_buf([a, b]), speed, curvature };
        if let Some(Motor { speed, max_effort, .. }) = self.motor {
            rows.push(Row { speed, ..row(RowKind::Motor { max_effort }) });
        }
        if let Some([low, high]) = self.limits {
            rows.push(row(RowKind::Stop).minus(low));
            rows.push(row(RowKind::Stop).minus(high).reversed());
        }
    }

    /// Whether its coordinate is an angle.
    pub fn turns(&self) -> bool {
        self.rules.placement == Placement::Axis(Coordinate::Angle)
    }

    /// The axis in the world. It belongs to B.
    pub fn axis(&self, b: &Kinematics) -> DVec3 {
        b.orientation * (self.frames[1] * DVec3::Z)
    }

    /// Brings [`Self::tracked`] up to date, `ahead` seconds after it last was. In that time the velocities must have
    /// been steady enough to tell each angle to within half a turn.
    pub fn track(&mut self, ahead: f64, state: impl Fn(u32) -> Kinematics) {
        if let Some(track) = self.rules.track {
            self.tracked = track(self, ahead, &self.states(state));
        }
    }

    /// A's angle about the axis, if that is its coordinate, and otherwise its offset along it.
    pub fn reading(&self, a: &Kinematics, b: &Kinematics) -> f64 {
        self.reading_near(a, b, self.tracked[0])
    }

    /// How fast that changes.
    pub fn rate(&self, a: &Kinematics, b: &Kinematics) -> f64 {
        let point = self.ends[0].point(a);
        let sliding = a.velocity_at(point - a.position) - b.velocity_at(point - b.position);
        if self.turns() { a.angular_velocity - b.angular_velocity } else { sliding }.dot(self.axis(b))
    }

    /// The reading, with as many whole turns as bring an angle nearest to `guess`.
    pub fn reading_near(&self, a: &Kinematics, b: &Kinematics, guess: f64) -> f64 {
        if !self.turns() {
            return (self.ends[0].point(a) - self.ends[1].point(b)).dot(self.axis(b));
        }
        twist_near([a.orientation * self.frames[0], b.orientation * self.frames[1]], guess)
    }
}

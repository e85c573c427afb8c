//! A ball joint keeps its anchors together. Its rotations are free, or limited as a shoulder's are.
//!
//! Any rotation of A's axes from B's is a twist about z, and then a swing of z straight to where it points.

use std::f64::consts::PI;

use super::equations::TwoEnds;
use super::turns::twist_near;
use super::{Fitting, Joint, JointType, Placement, Row, RowKind, Socket};
use crate::kinematics::{Kinematics, sin_cos};

pub static TYPE: JointType = JointType {
    placement: Placement::Pivot,
    has_pivot: true,
    track: None,
    rows: |joint, _ahead, ends, rows| {
        let ends = TwoEnds::new(joint, ends);
        ends.together(rows);
        let Fitting::Socket(socket) = &joint.fitting else { return };
        // A limb slides along these limits on a curved path, as a load does on its rope.
        let limit = |row| Row { kind: RowKind::Tether, ..row };
        if let Some(swing) = socket.swing_limit() {
            // The swing φ has no derivative at zero. (cos φ − cos L) / sin L has, and near the limit L it is L − φ.
            let ([own, other], (sin, cos)) = (ends.axes(), sin_cos(swing));
            rows.push(limit(ends.square(own.z_axis, other.z_axis / sin).minus(cos / sin)));
        }
        if let Some([low, high]) = socket.twist_limits() {
            let twist = limit(ends.twist(socket.middle()));
            rows.push(twist.clone().minus(low));
            rows.push(twist.minus(high).reversed());
        }
    },
};

impl Socket {
    /// The most that its twist limits may span, in radians. A pose does not tell whole turns, so the rest of the circle has to
    /// be too wide to cross in a move.
    pub const WIDEST_TWIST: f64 = 1.5 * PI;

    /// Either limit is in radians.
    pub fn new(swing_limit: Option<f64>, twist_limits: Option<[f64; 2]>) -> Self {
        Self { swing: swing_limit.unwrap_or(f64::INFINITY), twist: twist_limits.unwrap_or([f64::INFINITY; 2]) }
    }

    /// The half angle of the cone that A's axis stays within.
    pub fn swing_limit(&self) -> Option<f64> {
        self.swing.is_finite().then_some(self.swing)
    }

    /// The lowest and the highest twist.
    pub fn twist_limits(&self) -> Option<[f64; 2]> {
        self.twist[0].is_finite().then_some(self.twist)
    }

    /// Its twist is measured within half a turn of this.
    fn middle(&self) -> f64 {
        self.twist_limits().map_or(0.0, |[low, high]| 0.5 * (low + high))
    }
}

impl Joint {
    /// Its socket, if it is a ball joint that has axes.
    pub fn socket(&self) -> Option<&Socket> {
        if let Fitting::Socket(socket) = &self.fitting { Some(socket) } else { None }
    }

    /// The angle between A's axis and B's, and how far A is turned about its own, in radians.
    pub fn swing_and_twist(&self, a: &Kinematics, b: &Kinematics) -> [f64; 2] {
        let [own, other] = [a.orientation * self.frames[0], b.orientation * self.frames[1]];
        let turn = other.conjugate() * own;
        let [sin, cos] = [turn.x * turn.x + turn.y * turn.y, turn.z * turn.z + turn.w * turn.w].map(f64::sqrt);
        [2.0 * libm::atan2(sin, cos), twist_near([own, other], self.socket().map_or(0.0, Socket::middle))]
    }
}

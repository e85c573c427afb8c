//! A slider keeps A's anchor on B's axis and allows no rotation, which leaves one translation free.
//!
//! A particle has no rotation to hold, and slides as a bead does: B turns freely, and takes the axis round with it.

use super::equations::TwoEnds;
use super::{Coordinate, Fitting, JointType, Placement};

pub static TYPE: JointType = JointType {
    placement: Placement::Axis(Coordinate::Offset),
    has_pivot: false,
    track: None,
    rows: |joint, _ahead, ends, rows| {
        let ends = TwoEnds::new(joint, ends);
        let axes = &ends.axes();
        for across in [axes[1].x_axis, axes[1].y_axis] {
            rows.push(ends.along_b(across));
        }
        if joint.fitting == Fitting::None {
            ends.aligned(axes, rows);
            rows.push(ends.untwisted(axes));
        }
        joint.add_motor_and_limits(|| ends.slide(), rows);
    },
};

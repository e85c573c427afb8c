//! The rows of a joint whose length or whose motor is live.

use super::evaluate::Circumstances;
use super::formulas::{Live, Owner, Slot};
use crate::constraints::{Joint, Row, RowKind, Servo};
use crate::extremes::Extremes;
use crate::kinematics::NONE;

impl Live {
    /// Whether a joint's length or its motor follows a formula.
    pub fn moves(&self, joint: &Joint) -> bool {
        self.has_any(&[Slot::Length, Slot::Target, Slot::Speed], Owner::Thing(joint.id))
    }
}

impl Circumstances<'_> {
    /// The position that a joint's servo seeks, within the joint's limits, and its first two derivatives.
    pub fn target_of(&self, joint: &Joint, servo: &Servo) -> [f64; 3] {
        let live = self.live(Slot::Target, Owner::Thing(joint.id), NONE).filter(|outputs| !outputs[0].is_nan());
        let stated = live.map_or([servo.target, 0.0, 0.0], |outputs| [outputs[0], outputs[1], outputs[2]]);
        let within = joint.limits.map_or(stated[0], |[low, high]| stated[0].larger(low).smaller(high));
        if within == stated[0] { stated } else { [within, 0.0, 0.0] }
    }

    /// The speed that a live motor aims for and its derivative, where its formula has a value. A servo moves with its target.
    pub fn motor_speed(&self, joint: &Joint) -> Option<[f64; 2]> {
        let motor = joint.motor?;
        let Some(servo) = motor.servo else {
            let outputs = self.live(Slot::Speed, Owner::Thing(joint.id), NONE)?;
            return Some([outputs[0], outputs[1]]).filter(|speed| !speed[0].is_nan());
        };
        let [_, rate, acceleration] = self.target_of(joint, &servo);
        let speed = servo.within_speed(motor.speed + rate);
        Some([speed, if speed.abs() < servo.max_speed { acceleration } else { 0.0 }])
    }

    /// Makes the rows that a joint states with its plain numbers follow its formulas, where those have values.
    ///
    /// A rod has C = |d| − l(t), so its prescribed rate is l′ and its C̈ gains −l″. A rope's row is the opposite, as is a string's first. A motor
    /// has Ċ = q̇ − s(t), so its C̈ gains −s′.
    pub fn update_rows(&self, joint: &Joint, rows: &mut [Row]) {
        let outputs = |slot| self.live(slot, Owner::Thing(joint.id), NONE).filter(|outputs| !outputs[0].is_nan());
        if let (Some(length), Some(row)) = (outputs(Slot::Length), rows.first_mut()) {
            let sign = if row.kind == RowKind::Tether { -1.0 } else { 1.0 };
            row.gap -= sign * (length[0] - joint.length);
            (row.speed, row.curvature) = (sign * length[1], row.curvature - sign * length[2]);
        }
        if let (Some(speed), Some(row)) = (self.motor_speed(joint), rows.iter_mut().find(|row| row.kind.is_motor())) {
            (row.speed, row.curvature) = (speed[0], row.curvature - speed[1]);
        }
    }
}

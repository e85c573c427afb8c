//! Rotation vectors (axis times angle) to quaternions and back.

use glam::{DQuat, DVec3};

/// Below this squared half angle, in rad², the series in [`rotation_by`] are right to the last digit.
const SERIES_LIMIT: f64 = 0.01;

/// A squared length this close to 1 is as near as rounding allows.
const UNIT_ROUNDING: f64 = 8.0 * f64::EPSILON;

/// The rotation by |θ| radians about θ: (θ̂ sin ½|θ|, cos ½|θ|).
pub fn rotation_by(theta: DVec3) -> DQuat {
    let s = 0.25 * theta.length_squared();
    let (sinc, cos) = if s < SERIES_LIMIT {
        let sinc = 1.0 + s * (-1.0 / 6.0 + s * (1.0 / 120.0 + s * (-1.0 / 5040.0 + s * (1.0 / 362_880.0))));
        let tail = 1.0 / 40_320.0 - s * (1.0 / 3_628_800.0);
        (sinc, 1.0 + s * (-0.5 + s * (1.0 / 24.0 + s * (-1.0 / 720.0 + s * tail))))
    } else {
        let half = s.sqrt();
        let (sin, cos) = libm::sincos(half);
        (sin / half, cos)
    };
    let v = theta * (0.5 * sinc);
    DQuat::from_xyzw(v.x, v.y, v.z, cos)
}

/// The shortest rotation vector of a unit quaternion.
pub fn rotation_vector(q: DQuat) -> DVec3 {
    let q = if q.w < 0.0 { -q } else { q };
    let sin = q.xyz().length();
    if sin == 0.0 { DVec3::ZERO } else { q.xyz() * (2.0 * libm::atan2(sin, q.w) / sin) }
}

/// Normalises `q`, leaving one that is already of unit length alone so that saving and loading changes no bit.
pub fn unit_quaternion(q: DQuat) -> DQuat {
    if (q.length_squared() - 1.0).abs() <= UNIT_ROUNDING { q } else { q.normalize() }
}

/// Normalises `v`, leaving one that is already of unit length alone so that saving and loading changes no bit.
pub fn unit_vector(v: DVec3) -> DVec3 {
    if (v.length_squared() - 1.0).abs() <= UNIT_ROUNDING { v } else { v.normalize() }
}

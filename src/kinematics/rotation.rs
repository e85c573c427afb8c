//! Rotation vectors (axis times angle) to quaternions and back.

use glam::{DQuat, DVec3};

/// Below this squared half angle, in rad², [`series`] is right to the last digit.
const SERIES_LIMIT: f64 = 0.01;

/// A squared length this close to 1 is as near as rounding allows.
const UNIT_ROUNDING: f64 = 8.0 * f64::EPSILON;

/// sin x / x and cos x, from `s` = x² below [`SERIES_LIMIT`].
fn series(s: f64) -> (f64, f64) {
    let sinc = 1.0 + s * (-1.0 / 6.0 + s * (1.0 / 120.0 + s * (-1.0 / 5040.0 + s * (1.0 / 362_880.0))));
    let tail = 1.0 / 40_320.0 - s * (1.0 / 3_628_800.0);
    (sinc, 1.0 + s * (-0.5 + s * (1.0 / 24.0 + s * (-1.0 / 720.0 + s * tail))))
}

/// sin x and cos x, by halving x until the series holds and then doubling the angle back.
///
/// The error is about that of rounding x itself.
pub fn sin_cos(x: f64) -> (f64, f64) {
    let (mut small, mut halvings) = (x, 0);
    while small * small >= SERIES_LIMIT && small.is_finite() {
        (small, halvings) = (0.5 * small, halvings + 1);
    }
    let (sinc, mut cos) = series(small * small);
    let mut sin = sinc * small;
    for _ in 0..halvings {
        // Dividing by sin² + cos² keeps rounding from growing with each doubling.
        let unit = sin * sin + cos * cos;
        (sin, cos) = (2.0 * sin * cos / unit, (cos - sin) * (cos + sin) / unit);
    }
    (sin, cos)
}

/// The rotation by |θ| radians about θ: (θ̂ sin ½|θ|, cos ½|θ|).
pub fn rotation_by(theta: DVec3) -> DQuat {
    let s = 0.25 * theta.length_squared();
    let (sinc, cos) = if s < SERIES_LIMIT {
        series(s)
    } else {
        let half = s.sqrt();
        let (sin, cos) = sin_cos(half);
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

/// The shortest rotation that takes one unit vector to another. Between opposites it is some half turn.
pub fn rotation_between(from: DVec3, to: DVec3) -> DQuat {
    // Half of the turn takes `from` to the vector midway.
    match (from + to).try_normalize() {
        Some(midway) => DQuat::from_vec4(from.cross(midway).extend(from.dot(midway))).normalize(),
        None => DQuat::from_vec4(from.any_orthonormal_vector().extend(0.0)),
    }
}

/// Normalises `q`, leaving one that is already of unit length alone so that saving and loading changes no bit.
pub fn unit_quaternion(q: DQuat) -> DQuat {
    if (q.length_squared() - 1.0).abs() <= UNIT_ROUNDING { q } else { q.normalize() }
}

/// Normalises `v`, leaving one that is already of unit length alone so that saving and loading changes no bit.
pub fn unit_vector(v: DVec3) -> DVec3 {
    if (v.length_squared() - 1.0).abs() <= UNIT_ROUNDING { v } else { v.normalize() }
}

#[cfg(test)]
mod tests {
    #[test]
    fn doubling_agrees_with_the_system_sine_to_the_rounding_of_the_angle() {
        for step in -2000..2000 {
            let x = f64::from(step) * f64::from(step).abs() * 1.37e-4;
            let ((sin, cos), slack) = (super::sin_cos(x), 4.0 * f64::EPSILON * x.abs().max(1.0));
            assert!((sin - x.sin()).abs() <= slack && (cos - x.cos()).abs() <= slack, "{x}");
        }
        let (sin, cos) = super::sin_cos(1e300);
        assert!((sin * sin + cos * cos - 1.0).abs() < 1e-15);
        assert!(!super::sin_cos(f64::INFINITY).0.is_finite());
    }
}

//! Points, lines, planes, circles and the sides of cones, and the signed distance between any two.

mod cone_side;

use cone_side::Side;
use glam::{DVec2, DVec3};

use super::Pose;

/// Newton's method starts beside the answer and doubles its digits at each step. Where a rim grazes an edge, the squared
/// distance is a quartic, and a step gains only a third of the way: 50 of them bring [`MAX_TURN`] to [`CONVERGED`].
const MAX_NEWTON_STEPS: usize = 64;

/// A Newton step below this many radians leaves an error of its square, which is rounding.
const CONVERGED: f64 = 1e-9;

/// The longest Newton step around a circle, in radians, so that it cannot jump to the far side.
const MAX_TURN: f64 = 0.5;

/// Unit vectors whose cross product is shorter than this are parallel: its direction would be mostly rounding.
pub(super) const PARALLEL: f64 = 1e-9;

/// An offset below this fraction of the lengths that it was computed from has no reliable direction: it is
/// a few hundred units in the last place.
pub(super) const ROUNDING: f64 = 1e-13;

/// An offset below this fraction of those lengths has lost half the digits of its direction.
const SHORT: f64 = 1e-8;

/// The gap between two surfaces at one place.
#[derive(Clone, Copy, Debug, Default)]
pub struct Touch {
    /// The distance between the surfaces, negative in overlap.
    pub gap: f64,
    /// The unit direction that pushes A away from B.
    pub normal: DVec3,
    /// In the world, midway between the surfaces.
    pub position: DVec3,
}

/// What extends from a primitive's point.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Form {
    Point,
    /// A line along the primitive's direction.
    Line,
    /// A circle of this radius, about an axis along the primitive's direction; the vector is the unit radial.
    Circle(f64, DVec3),
    /// A plane whose outward normal is the primitive's direction.
    Plane,
    /// The side of a cone, which has its tip at the primitive's point and points along its direction, with this slope.
    Cone(DVec2),
}

/// A piece of a surface: everything at distance `convex_radius` from a point, a line, a circle or a plane.
///
/// A negative radius about a point or a line makes the wall of a hollow, which faces inward.
#[derive(Clone, Copy, Debug)]
pub(super) struct Primitive {
    pub form: Form,
    /// A point of the form, near the contact.
    pub point: DVec3,
    pub direction: DVec3,
    pub convex_radius: f64,
}

impl Primitive {
    pub fn point(point: DVec3, convex_radius: f64) -> Self {
        Self { form: Form::Point, point, direction: DVec3::ZERO, convex_radius }
    }

    pub fn line(point: DVec3, direction: DVec3, convex_radius: f64) -> Self {
        Self { form: Form::Line, point, direction, convex_radius }
    }

    pub fn plane(point: DVec3, normal: DVec3) -> Self {
        Self { form: Form::Plane, point, direction: normal, convex_radius: 0.0 }
    }

    pub fn cone(tip: DVec3, axis: DVec3, slope: DVec2) -> Self {
        Self { form: Form::Cone(slope), point: tip, direction: axis, convex_radius: 0.0 }
    }

    fn cone_side(&self) -> Option<Side> {
        let Form::Cone(slope) = self.form else { return None };
        Some(Side { tip: self.point, axis: self.direction, slope })
    }

    fn is_concave(&self) -> bool {
        self.convex_radius < 0.0
    }

    /// The gap between its surface and a point.
    pub fn height_of(&self, point: DVec3) -> f64 {
        let offset = point - self.point;
        let distance = match self.form {
            Form::Point => offset.length(),
            Form::Line => offset.cross(self.direction).length(),
            Form::Plane => offset.dot(self.direction),
            Form::Circle(radius, radial) => {
                let offset = offset + radial * radius;
                DVec2::new(offset.cross(self.direction).length() - radius, offset.dot(self.direction)).length()
            }
            Form::Cone(slope) => Side { tip: self.point, axis: self.direction, slope }.height_of(point),
        };
        (if self.is_concave() { -distance } else { distance }) - self.convex_radius
    }

    /// The circle about the z axis at the height of `near`, starting from the point closest to it.
    pub fn rim(near: DVec3, radius: f64) -> Self {
        let radial = near.with_z(0.0).normalize_or(DVec3::X);
        let point = (radial * radius).with_z(near.z);
        Self { form: Form::Circle(radius, radial), point, direction: DVec3::Z, convex_radius: 0.0 }
    }

    /// The circle about an axis, starting from its farthest point along `toward`.
    pub fn circle(center: DVec3, axis: DVec3, radius: f64, toward: DVec3) -> Self {
        let radial = axis.cross(toward).cross(axis).normalize_or(axis.any_orthonormal_vector());
        Self {
            form: Form::Circle(radius, radial),
            point: center + radial * radius,
            direction: axis,
            convex_radius: 0.0,
        }
    }

    pub fn placed(&self, pose: &Pose) -> Self {
        let form = match self.form {
            Form::Circle(radius, radial) => Form::Circle(radius, pose.rotation * radial),
            form => form,
        };
        Self { form, point: pose.to_world(self.point), direction: pose.rotation * self.direction, ..*self }
    }

    /// The unit tangent of a curve at its point, or zero.
    pub fn tangent(&self) -> DVec3 {
        match self.form {
            Form::Line => self.direction,
            Form::Circle(_, radial) => self.direction.cross(radial),
            Form::Point | Form::Plane | Form::Cone(_) => DVec3::ZERO,
        }
    }

    /// The tangent's rate of change with arc length.
    fn curvature(&self) -> DVec3 {
        match self.form {
            Form::Circle(radius, radial) => -radial / radius,
            _ => DVec3::ZERO,
        }
    }

    /// Moves a circle's point to its farthest along `toward`. It stays put if that is along the axis.
    pub fn turn_toward(&mut self, toward: DVec3) {
        if let Form::Circle(radius, radial) = self.form {
            let across = self.direction.cross(toward);
            if across.length_squared() > ROUNDING * ROUNDING * toward.length_squared() {
                let turned = across.cross(self.direction).normalize_or(radial);
                self.point += (turned - radial) * radius;
                self.form = Form::Circle(radius, turned);
            }
        }
    }

    /// Moves a curve's point as near to `target` as it goes.
    pub fn approach(&mut self, target: DVec3) {
        match self.form {
            Form::Line => self.point += self.direction * self.direction.dot(target - self.point),
            Form::Circle(radius, radial) => self.turn_toward(target - self.point + radial * radius),
            Form::Point | Form::Plane | Form::Cone(_) => {}
        }
    }

    /// Moves a curve's point along it by about `distance`, and returns the angle turned.
    fn advance(&mut self, distance: f64) -> f64 {
        let Form::Circle(radius, radial) = self.form else {
            self.point += self.tangent() * distance;
            return 0.0;
        };
        let turn = (distance / radius).clamp(-MAX_TURN, MAX_TURN);
        self.turn_toward(radial + self.tangent() * turn);
        turn.abs()
    }
}

/// Slides the points of two curves to where their offset d is across both tangents.
///
/// The gradient of ½ |d|² is (d · t_a, −d · t_b), and its Hessian has 1 + d · κ_a and 1 − d · κ_b on the diagonal
/// and −t_a · t_b off it. Its determinant is then |t_a × t_b|² + d · κ_a − d · κ_b − (d · κ_a)(d · κ_b), and Cramer's
/// rule gives the Newton step. For two lines one step is exact.
///
/// A line's point follows the other's, which leaves one unknown, with the determinant as the second derivative. Where
/// that is negative, the step would climb to the farthest point, and so it is reversed. Within a hollow, the farthest
/// point is the one that touches.
fn slide_together(a: &mut Primitive, b: &mut Primitive) {
    for _ in 0..MAX_NEWTON_STEPS {
        let (offset, ta, tb) = (a.point - b.point, a.tangent(), b.tangent());
        let (bend_a, bend_b) = (offset.dot(a.curvature()), -offset.dot(b.curvature()));
        // Written with cross products, which keep their digits when the tangents are nearly parallel.
        let across = across(ta, tb);
        let determinant = across.length_squared() + bend_a + bend_b + bend_a * bend_b;
        // Circles about one axis are as near all the way round. Their bends then cancel, but for rounding.
        let least = PARALLEL * PARALLEL + ROUNDING * (bend_a.abs() + bend_b.abs());
        if determinant.abs() <= least || !determinant.is_finite() {
            break;
        }
        let determinant = if a.form == Form::Line || b.form == Form::Line { determinant.abs() } else { determinant };
        let determinant = if a.is_concave() || b.is_concave() { -determinant } else { determinant };
        let step_a = (across.dot(tb.cross(offset)) - bend_b * offset.dot(ta)) / determinant;
        let step_b = (across.dot(ta.cross(offset)) + bend_a * offset.dot(tb)) / determinant;
        let turned = a.advance(step_a) + b.advance(step_b);
        if a.form == Form::Line {
            a.approach(b.point);
        }
        if b.form == Form::Line {
            b.approach(a.point);
        }
        if turned < CONVERGED {
            return;
        }
    }
    b.approach(a.point);
}

/// The gap between two primitives in one frame. `side` is roughly the normal: it tells overlap from distance
/// where the forms have no inside, and stands in where the normal is undefined.
pub(super) fn touch(mut a: Primitive, mut b: Primitive, side: DVec3) -> Touch {
    let normal = if b.form == Form::Plane {
        a.turn_toward(-b.direction);
        b.direction
    } else if a.form == Form::Plane {
        b.turn_toward(-a.direction);
        -a.direction
    } else if let Some(cone) = b.cone_side() {
        return cone.touch(a, side);
    } else if let Some(cone) = a.cone_side() {
        let found = cone.touch(b, -side);
        return Touch { normal: -found.normal, ..found };
    } else {
        match (a.form, b.form) {
            (Form::Point, Form::Circle(radius, radial)) if a.is_concave() => {
                b.turn_toward(b.point - radial * radius - a.point)
            }
            (Form::Circle(radius, radial), Form::Point) if b.is_concave() => {
                a.turn_toward(a.point - radial * radius - b.point)
            }
            (Form::Point, _) => b.approach(a.point),
            (_, Form::Point) => a.approach(b.point),
            _ => slide_together(&mut a, &mut b),
        }
        if a.is_concave() || b.is_concave() { -normal_between(&a, &b, -side) } else { normal_between(&a, &b, side) }
    };
    let gap = normal.dot(a.point - b.point) - a.convex_radius - b.convex_radius;
    let position = if a.form == Form::Plane {
        b.point + normal * (b.convex_radius + gap / 2.0)
    } else {
        a.point - normal * (a.convex_radius + gap / 2.0)
    };
    Touch { gap, normal, position }
}

/// The cross product of two unit vectors, kept at right angles to both even when they are almost parallel.
pub(super) fn across(a: DVec3, b: DVec3) -> DVec3 {
    a.cross(b - a * a.dot(b))
}

/// The normal at the closest points of two curves: along their offset, or across their tangents, whichever is
/// the better conditioned. Only two curves can pass through each other; a point goes around.
pub(super) fn normal_between(a: &Primitive, b: &Primitive, side: DVec3) -> DVec3 {
    let (ta, tb) = (a.tangent(), b.tangent());
    let tangent = if a.form == Form::Point { tb } else { ta };
    let (offset, across) = ((a.point - b.point).reject_from_normalized(tangent), across(ta, tb));
    let size = a.point.abs().max(b.point.abs()).max_element() + a.convex_radius.abs() + b.convex_radius.abs();
    let (distance, sine) = (offset.length(), across.length());
    // A very short offset has few digits of direction. It does not overrule a `side` that it matches to rounding.
    let is_along_side = || {
        distance < SHORT * size
            && offset.distance(side.reject_from_normalized(tangent).normalize_or_zero() * distance) <= ROUNDING * size
    };
    let normal = if sine > PARALLEL && sine * size >= distance {
        across / sine
    } else if distance > ROUNDING * size && !is_along_side() {
        offset / distance
    } else {
        return side.reject_from_normalized(tangent).normalize_or(side);
    };
    if a.form != Form::Point && b.form != Form::Point && normal.dot(side) < 0.0 { -normal } else { normal }
}

//! A ray against each solid. The whole line is inside a convex solid for one **span** of distances.
//!
//! Every solid is made of slabs, balls, tubes and cones, so its span is the overlap of theirs. A hollow cuts it in two.

use glam::{DVec3, Vec3Swizzles};

use super::ray::{Ray, Strike};
use crate::extremes::Extremes;
use crate::geometry::primitive::ROUNDING;
use crate::geometry::{Cone, Convex, Pose};

/// Where a line goes through a surface, and the outward normal there.
#[derive(Clone, Copy)]
struct Crossing {
    distance: f64,
    normal: DVec3,
}

#[derive(Clone, Copy)]
struct Span {
    entry: Crossing,
    exit: Crossing,
}

impl Span {
    const WHOLE: Self = Self::new([f64::NEG_INFINITY, f64::INFINITY], [DVec3::ZERO; 2]);

    const fn new([from, to]: [f64; 2], [first, last]: [DVec3; 2]) -> Self {
        Self { entry: Crossing { distance: from, normal: first }, exit: Crossing { distance: to, normal: last } }
    }

    fn union(self, other: Self) -> Self {
        Self {
            entry: if other.entry.distance < self.entry.distance { other.entry } else { self.entry },
            exit: if other.exit.distance > self.exit.distance { other.exit } else { self.exit },
        }
    }

    /// What is left of it before and after a hollow. A thin wall leaves spans of no length.
    fn without(self, hollow: Option<Self>) -> [Option<Self>; 2] {
        let is_within =
            |hollow: &Self| hollow.entry.distance < self.exit.distance && hollow.exit.distance > self.entry.distance;
        let Some(hollow) = hollow.filter(is_within) else { return [Some(self), None] };
        let wall = |crossing: Crossing| Crossing { normal: -crossing.normal, ..crossing };
        [Self { exit: wall(hollow.entry), ..self }, Self { entry: wall(hollow.exit), ..self }]
            .map(|part| (part.entry.distance <= part.exit.distance && part.entry.distance.is_finite()).then_some(part))
    }
}

/// A ray's line in the frame of a solid.
struct Line {
    origin: DVec3,
    direction: DVec3,
    /// It touches what it passes within this many metres of, so that it finds a point, a rod or a seam that it is aimed at.
    slack: f64,
}

impl Line {
    fn overlap(&self, one: Span, other: Span) -> Option<Span> {
        let entry = if other.entry.distance > one.entry.distance { other.entry } else { one.entry };
        let exit = if other.exit.distance < one.exit.distance { other.exit } else { one.exit };
        let exit = Crossing { distance: exit.distance.larger(entry.distance), ..exit };
        (entry.distance <= one.exit.distance.smaller(other.exit.distance) + self.slack).then_some(Span { entry, exit })
    }

    /// Between two heights along a unit normal.
    fn slab(&self, normal: DVec3, low: f64, high: f64) -> Option<Span> {
        let (height, rise) = (self.origin.dot(normal), self.direction.dot(normal));
        if rise.abs() <= ROUNDING {
            return (low - self.slack <= height && height <= high + self.slack).then_some(Span::WHOLE);
        }
        let [low, high] = [(low - height) / rise, (high - height) / rise];
        Some(if rise > 0.0 {
            Span::new([low, high], [-normal, normal])
        } else {
            Span::new([high, low], [normal, -normal])
        })
    }

    /// Within `radius` of a point, for a line that is at `offset` from it and moves along the unit vector `along` at `speed`.
    ///
    /// The line passes the point at a distance |m|, and is within the radius for h = √(r² − |m|²) to either side. Unlike the
    /// quadratic formula, this keeps its digits far from the point.
    fn round(&self, offset: DVec3, along: DVec3, speed: f64, radius: f64) -> Option<Span> {
        let nearest = -offset.dot(along);
        let miss = offset + along * nearest;
        let distance = miss.length();
        if distance > radius + self.slack {
            return None;
        }
        let half = ((radius - distance) * (radius + distance)).larger(0.0).sqrt();
        let normal = |sign: f64| match radius {
            0.0 => along * sign,
            _ => (miss + along * (sign * half)).normalize_or(along * sign),
        };
        Some(Span::new([(nearest - half) / speed, (nearest + half) / speed], [normal(-1.0), normal(1.0)]))
    }

    fn ball(&self, center: DVec3, radius: f64) -> Option<Span> {
        self.round(self.origin - center, self.direction, 1.0, radius)
    }

    /// Within `radius` of the z axis.
    fn tube(&self, radius: f64) -> Option<Span> {
        let (offset, speed) = (self.origin.with_z(0.0), self.direction.xy().length());
        if speed <= ROUNDING {
            return (offset.length() <= radius + self.slack).then_some(Span::WHOLE);
        }
        self.round(offset, self.direction.with_z(0.0) / speed, speed, radius)
    }

    fn cylinder(&self, radius: f64, half_length: f64) -> Option<Span> {
        self.overlap(self.slab(DVec3::Z, -half_length, half_length)?, self.tube(radius)?)
    }

    fn capsule(&self, radius: f64, half_length: f64) -> Option<Span> {
        let [low, high] = [-half_length, half_length].map(|end| self.ball(DVec3::Z * end, radius));
        [self.cylinder(radius, half_length), low, high].into_iter().flatten().reduce(Span::union)
    }

    /// From the tip, the cone is x² + y² ≤ k² z² with z ≤ 0. Along the line q + t d that is a t² + 2 b t + c ≤ 0, and by
    /// Lagrange's identity b² − a c = k² |q_z d − d_z q|² − (q × d)_z², which keeps its digits near the tip.
    fn cone(&self, cone: Cone) -> Option<Span> {
        let slab = self.slab(DVec3::Z, cone.base().z, cone.tip().z)?;
        let (start, d, k) = (-self.origin.dot(self.direction), self.direction, cone.radius / cone.height);
        let q = self.origin + d * start - cone.tip();
        let form = |u: DVec3, v: DVec3| u.xy().dot(v.xy()) - k * k * u.z * v.z;
        let (a, b, c) = (form(d, d), form(q, d), form(q, q));
        let (toward, aside) = (k * (d * q.z - q * d.z).length(), q.xy().perp_dot(d.xy()).abs());
        if aside > toward + self.slack * (1.0 + k) {
            return None;
        }
        let sum = -(b + ((toward - aside) * (toward + aside)).larger(0.0).sqrt().copysign(b));
        if a == 0.0 && sum == 0.0 {
            return (c <= 0.0).then_some(slab);
        }
        let roots = if q.cross(d).length() <= self.slack || sum == 0.0 { [-q.dot(d); 2] } else { [sum / a, c / sum] };
        let (first, last) = (roots[0].smaller(roots[1]), roots[0].larger(roots[1]));
        let ends = match (a >= 0.0, d.z < 0.0) {
            (true, _) => [first, last],
            (false, true) => [last, f64::INFINITY],
            (false, false) => [f64::NEG_INFINITY, first],
        };
        let normal = |distance: f64, at_tip: DVec3| match (q + d * distance).xy() {
            radial if radial.length() > self.slack => (radial.normalize() * cone.slope().x).extend(cone.slope().y),
            _ => at_tip,
        };
        self.overlap(slab, Span::new(ends.map(|end| start + end), [normal(ends[0], -d), normal(ends[1], d)]))
    }

    /// The spans of a solid, the nearer first.
    fn spans(&self, convex: &Convex) -> [Option<Span>; 2] {
        let within = |span: Span, normal: DVec3, low: f64, high: f64| self.overlap(span, self.slab(normal, low, high)?);
        let span = match *convex {
            Convex::Sphere { radius } | Convex::Shell { radius, .. } => self.ball(DVec3::ZERO, radius),
            Convex::Cuboid { half } => {
                (0..3).try_fold(Span::WHOLE, |span, axis| within(span, DVec3::AXES[axis], -half[axis], half[axis]))
            }
            Convex::Capsule { radius, half_length } => self.capsule(radius, half_length),
            Convex::Rod { half_length } => self.capsule(0.0, half_length),
            Convex::Cylinder { radius, half_length } | Convex::Ring { radius, half_length, .. } => {
                self.cylinder(radius, half_length)
            }
            Convex::Cone { radius, height } => self.cone(Cone { radius, height }),
            Convex::Hull(ref hull) => hull.faces().try_fold(Span::WHOLE, |span, face| {
                within(
                    span,
                    face.normal,
                    f64::NEG_INFINITY,
                    face.normal.dot(hull.vertices()[face.vertices[0] as usize]),
                )
            }),
            Convex::HalfSpace => self.slab(DVec3::Z, f64::NEG_INFINITY, 0.0),
            Convex::Mesh(_) => None,
        };
        match (span, convex) {
            (Some(span), &Convex::Ring { inner_radius, .. }) => span.without(self.tube(inner_radius)),
            (Some(span), &Convex::Shell { inner_radius, .. }) => span.without(self.ball(DVec3::ZERO, inner_radius)),
            _ => [span, None],
        }
    }
}

impl Convex {
    /// How far a local point is outside the side that it is most outside of. It is negative inside.
    pub(super) fn height_of(&self, point: DVec3) -> f64 {
        let radial = point.xy().length();
        let from_axis = |half_length: f64| point.with_z((point.z.abs() - half_length).larger(0.0)).length();
        match *self {
            Self::Sphere { radius } => point.length() - radius,
            Self::Cuboid { half } => (point.abs() - half).max_element(),
            Self::Capsule { radius, half_length } => from_axis(half_length) - radius,
            Self::Rod { half_length } => from_axis(half_length),
            Self::Cylinder { radius, half_length } => (radial - radius).larger(point.z.abs() - half_length),
            Self::Ring { radius, inner_radius, half_length } => {
                (radial - radius).larger(inner_radius - radial).larger(point.z.abs() - half_length)
            }
            Self::Shell { radius, inner_radius } => (point.length() - radius).larger(inner_radius - point.length()),
            Self::Cone { radius, height } => {
                let cone = Cone { radius, height };
                ((radial - cone.radius_at(point.z)) * cone.slope().x).larger(cone.base().z - point.z)
            }
            Self::Hull(ref hull) => (hull.faces())
                .map(|face| face.normal.dot(point - hull.vertices()[face.vertices[0] as usize]))
                .fold(f64::NEG_INFINITY, f64::larger),
            Self::HalfSpace => point.z,
            Self::Mesh(ref mesh) => mesh.distance(point, f64::INFINITY),
        }
    }

    /// Its bounding radius, or zero for a half-space: the length that its rounding grows with.
    pub(super) fn finite_size(&self) -> f64 {
        if matches!(self, Self::HalfSpace) { 0.0 } else { self.bounding_radius() }
    }

    /// Whether a world point is in it, or on it to within rounding.
    pub(crate) fn holds(&self, pose: &Pose, point: DVec3) -> bool {
        let slack = Ray { origin: point, direction: DVec3::Z }.slack(pose.position, self.finite_size());
        self.height_of(pose.to_local(point)) <= slack
    }

    /// Where a world ray first strikes it. A strike beyond `limit` metres may be left out.
    ///
    /// One that starts inside strikes at once if it `is_solid`, and otherwise where it comes out. One that starts on the
    /// surface strikes there only if it goes in, which it never does into a mesh.
    pub(crate) fn cast_ray(&self, pose: &Pose, ray: &Ray, limit: f64, is_solid: bool) -> Option<Strike> {
        let (Ray { origin, direction }, slack) = (ray.within(pose), ray.slack(pose.position, self.finite_size()));
        if let Self::Mesh(mesh) = self {
            let (index, distance) = mesh.first_on_ray(origin, direction, DVec3::ZERO, limit, |triangle, _| {
                let is_apart = |_: &f64| triangle.normal().dot(origin - triangle.0[0]).abs() > slack;
                triangle.crossing(origin, direction).filter(is_apart)
            })?;
            let normal = mesh.triangle(index).normal();
            return Some(ray.strike(distance, pose.rotation * normal * -normal.dot(direction).signum()));
        }
        let mut spans = Line { origin, direction, slack }.spans(self).into_iter().flatten();
        spans.find_map(|Span { entry, exit }| {
            if exit.distance <= slack {
                return None;
            } else if entry.distance >= -slack {
                return Some(ray.strike(entry.distance.larger(0.0), pose.rotation * entry.normal));
            }
            let is_inside = |distance: f64| self.height_of(origin + direction * distance) < -slack;
            if is_inside(0.0) && is_solid {
                Some(ray.strike(0.0, -ray.direction))
            } else if is_inside(0.0) {
                exit.distance.is_finite().then(|| ray.strike(exit.distance, pose.rotation * -exit.normal))
            } else {
                // It starts on the surface at a shallow angle, or runs along it.
                let goes_in =
                    entry.distance.is_finite() && (exit.distance.is_infinite() || is_inside(0.5 * exit.distance));
                goes_in.then(|| ray.strike(0.0, pose.rotation * entry.normal))
            }
        })
    }
}

//! The parts of a convex shape that can touch a sheet.

use glam::DVec3;

use crate::extremes::Extremes;
use crate::geometry::manifold::Site;
use crate::geometry::{Cone, Convex, Pose};

#[derive(Clone, Copy, Debug)]
pub enum Element {
    /// A corner, or a ball about a point.
    Point { at: DVec3, radius: f64 },
    /// An edge, or a tube about an axis.
    Segment { from: DVec3, to: DVec3, radius: f64 },
    /// The wall of a hole about an axis.
    Bore { from: DVec3, to: DVec3, radius: f64 },
    /// The side of a cone, by the middle of its base.
    Flank { base: DVec3, tip: DVec3, radius: f64 },
    /// A rim.
    Circle { center: DVec3, axis: DVec3, radius: f64 },
    /// A flat face, by a point of it and its outward normal.
    Face { at: DVec3, normal: DVec3 },
}

impl Element {
    pub fn placed(self, pose: &Pose) -> Self {
        let (place, turn) = (|point| pose.to_world(point), |direction| pose.rotation * direction);
        match self {
            Self::Point { at, radius } => Self::Point { at: place(at), radius },
            Self::Segment { from, to, radius } => Self::Segment { from: place(from), to: place(to), radius },
            Self::Bore { from, to, radius } => Self::Bore { from: place(from), to: place(to), radius },
            Self::Flank { base, tip, radius } => Self::Flank { base: place(base), tip: place(tip), radius },
            Self::Circle { center, axis, radius } => Self::Circle { center: place(center), axis: turn(axis), radius },
            Self::Face { at, normal } => Self::Face { at: place(at), normal: turn(normal) },
        }
    }

    /// How far its surface is from the point, the line, the circle or the plane that it is made from.
    pub fn rounding(&self) -> f64 {
        if let Self::Point { radius, .. } | Self::Segment { radius, .. } = *self { radius } else { 0.0 }
    }

    /// A cone's side as the tube that holds it. Any other element is itself.
    pub fn as_tube(self) -> Self {
        if let Self::Flank { base, tip, radius } = self { Self::Segment { from: base, to: tip, radius } } else { self }
    }

    /// The straight line of a cone's side that lies farthest along a direction. Any other element is itself.
    pub fn generator(self, toward: DVec3) -> Self {
        let Self::Flank { base, tip, radius } = self else { return self };
        Self::Segment { from: base + radial((tip - base).normalize(), toward) * radius, to: tip, radius: 0.0 }
    }

    /// What a contact's id calls it.
    pub fn site(&self) -> Site {
        match self {
            Self::Point { .. } => Site::Point,
            Self::Segment { .. } | Self::Bore { .. } | Self::Flank { .. } => Site::Line,
            Self::Circle { .. } => Site::Rim,
            Self::Face { .. } => Site::Plane,
        }
    }
}

/// The unit vector across an axis that is nearest to a direction.
pub fn radial(axis: DVec3, toward: DVec3) -> DVec3 {
    axis.cross(toward).cross(axis).normalize_or(axis.any_orthonormal_vector())
}

/// Visits each element of a shape, in the shape's frame, with a number that no other of its kind has. No sheet gets
/// into a shell, so that is a ball.
pub fn each_element(convex: &Convex, mut visit: impl FnMut(Element, usize)) {
    match *convex {
        Convex::Sphere { radius } | Convex::Shell { radius, .. } => {
            visit(Element::Point { at: DVec3::ZERO, radius }, 0)
        }
        Convex::Rod { half_length } => each_element(&Convex::Capsule { radius: 0.0, half_length }, visit),
        Convex::Cone { radius, height } => {
            let cone = Cone { radius, height };
            visit(Element::Point { at: cone.tip(), radius: 0.0 }, 1);
            visit(Element::Circle { center: cone.base(), axis: DVec3::NEG_Z, radius }, 0);
            visit(Element::Face { at: cone.base(), normal: DVec3::NEG_Z }, 0);
            visit(Element::Flank { base: cone.base(), tip: cone.tip(), radius }, 0);
        }
        Convex::Ring { radius, inner_radius, half_length } => {
            for (end, normal) in [DVec3::NEG_Z, DVec3::Z].into_iter().enumerate() {
                let at = normal * half_length;
                visit(Element::Circle { center: at, axis: normal, radius }, end);
                if inner_radius < radius {
                    visit(Element::Circle { center: at, axis: normal, radius: inner_radius }, 2 + end);
                    visit(Element::Face { at, normal }, end);
                }
            }
            let (from, to) = (DVec3::NEG_Z * half_length, DVec3::Z * half_length);
            visit(Element::Segment { from, to, radius }, 0);
            visit(Element::Bore { from, to, radius: inner_radius }, 1);
        }
        Convex::Capsule { radius, half_length } | Convex::Cylinder { radius, half_length } => {
            for (end, normal) in [DVec3::NEG_Z, DVec3::Z].into_iter().enumerate() {
                let at = normal * half_length;
                if matches!(convex, Convex::Capsule { .. }) {
                    visit(Element::Point { at, radius }, end);
                } else {
                    visit(Element::Circle { center: at, axis: normal, radius }, end);
                    visit(Element::Face { at, normal }, end);
                }
            }
            if half_length > 0.0 {
                visit(Element::Segment { from: DVec3::NEG_Z * half_length, to: DVec3::Z * half_length, radius }, 0);
            }
        }
        _ => {
            let Some(polytope) = convex.polytope() else { return };
            for index in 0..polytope.vertices.len() {
                visit(Element::Point { at: polytope.vertex(index as u32), radius: 0.0 }, index);
            }
            for index in 0..polytope.edges.len() {
                let [from, to] = polytope.edge(index);
                visit(Element::Segment { from, to, radius: 0.0 }, index);
            }
            for (index, facet) in polytope.facets.iter().enumerate() {
                let at = polytope.vertex(facet.corners(polytope.loops)[0]);
                visit(Element::Face { at, normal: facet.normal }, index);
            }
        }
    }
}

/// How far a point in the plane of the face with this normal is outside that face. It is negative inside.
pub fn outside_face(convex: &Convex, normal: DVec3, point: DVec3) -> f64 {
    if let Convex::Ring { radius, inner_radius, .. } = *convex {
        let distance = point.truncate().length();
        return (distance - radius).larger(inner_radius - distance);
    }
    let mut outside = f64::NEG_INFINITY;
    each_element(convex, |element, _| match element {
        Element::Circle { center, axis, radius } if axis == normal => outside = point.distance(center) - radius,
        Element::Face { at, normal: other } if other != normal => outside = outside.larger(other.dot(point - at)),
        _ => {}
    });
    outside
}

//! A contact point that can be followed as its shapes move.

use glam::DVec3;

use super::cone::Cone;
use super::manifold::Site;
use super::primitive::{Form, Primitive, touch};
use super::{ContactPoint, Convex, Manifold, Pose, Touch};
use crate::extremes::Extremes;

/// Another pair of primitives describes the same contact if it agrees this closely, in radians and as a fraction
/// of the smaller shape. That is above the rounding of a pose far from the origin, and below what a solver notices.
const SAME_CONTACT: f64 = 1e-9;

/// Its gap must agree to this fraction of that again, since a solver holds gaps at zero.
const SAME_GAP: f64 = 1e-3;

/// The sine of the least angle at which two edges are followed as a crossing. At less, the crossing would race
/// along them as the shapes move.
const MIN_CROSSING: f64 = 0.2;

/// Sharp parts within this fraction of the larger shape's size of each other are touching. Farther apart, rounding
/// turns the direction between them by less than [`SAME_CONTACT`].
const TIP_TO_TIP: f64 = 1e-7;

/// Edges and rims that meet at a smaller sine than this touch without crossing: their common normal is unstable.
const GRAZING: f64 = 1e-3;

/// The two primitives behind one contact point, each held in its shape's frame.
#[derive(Clone, Copy, Debug)]
pub struct Feature {
    a: Primitive,
    b: Primitive,
    /// The normal when the feature was made. It is kept in the world, since a round shape may roll far under it.
    side: DVec3,
    /// Likewise, the direction from the axis of each rim to its contact.
    radials: [DVec3; 2],
}

impl Feature {
    /// The gap, normal and position at poses near those where the feature was made.
    ///
    /// The gap changes at the rate `normal · (v_a − v_b)`, with both velocities taken at `position`.
    pub fn at(&self, pose_a: &Pose, pose_b: &Pose) -> Touch {
        let mut a = self.a.placed(&Pose { position: DVec3::ZERO, ..*pose_a });
        let mut b = self.b.placed(&Pose { position: pose_b.position - pose_a.position, ..*pose_b });
        a.turn_toward(self.radials[0]);
        b.turn_toward(self.radials[1]);
        let mut found = touch(a, b, self.side);
        found.position += pose_a.position;
        found
    }

    /// The same, for a side B that is at `place` in the frame that its pose will be given for.
    pub(super) fn with_b_placed(self, place: &Pose) -> Self {
        Self { b: self.b.placed(place), ..self }
    }
}

/// A contact's point on the surface of one of its shapes, in that shape's frame.
struct Witness<'a> {
    /// The shape with any hollow filled in, and the radius of that hollow.
    convex: &'a Convex,
    inner_radius: Option<f64>,
    surface: DVec3,
    outward: DVec3,
}

impl<'a> Witness<'a> {
    fn new(
        (convex, inner_radius): (&'a Convex, Option<f64>),
        pose: &Pose,
        point: &ContactPoint,
        outward: DVec3,
    ) -> Self {
        let outward = pose.unrotate(outward);
        Self { convex, inner_radius, surface: pose.to_local(point.position) - outward * (point.gap / 2.0), outward }
    }

    /// The primitive under the point. It is snapped to the shape's own dimensions, so that the rounding of a
    /// world position far from the origin does not stay in the gap.
    fn primitive(&self, site: Site) -> Primitive {
        let Self { convex, surface, outward, .. } = *self;
        if let Some(primitive) = self.in_hollow(site) {
            return primitive;
        }
        match (site, convex) {
            (_, &Convex::Sphere { radius }) => Primitive::point(DVec3::ZERO, radius),
            (_, Convex::HalfSpace) => Primitive::plane(DVec3::ZERO, DVec3::Z),
            (Site::Plane, _) => Primitive::plane(convex.support(outward), outward),
            (Site::Line, &(Convex::Capsule { radius, .. } | Convex::Cylinder { radius, .. })) => {
                Primitive::line(DVec3::Z * (surface.z - outward.z * radius), DVec3::Z, radius)
            }
            (_, &Convex::Capsule { radius, .. }) => {
                Primitive::point(DVec3::Z * (surface.z - outward.z * radius), radius)
            }
            (Site::Rim, &Convex::Cylinder { radius, .. }) => Primitive::rim(surface, radius),
            (Site::Line, &Convex::Cone { radius, height }) => Cone { radius, height }.side(),
            (Site::Rim, &Convex::Cone { radius, height }) if (Cone { radius, height }).radius_at(surface.z) > 0.0 => {
                Primitive::rim(surface, Cone { radius, height }.radius_at(surface.z))
            }
            (Site::Line, _) => self.edge().unwrap_or(Primitive::point(surface, 0.0)),
            _ => Primitive::point(surface, 0.0),
        }
    }

    /// The primitive, if the point is on the wall or the rim of a hollow.
    fn in_hollow(&self, site: Site) -> Option<Primitive> {
        let (&Self { convex, surface, outward, .. }, inner_radius) = (self, self.inner_radius?);
        let Some(radius) = convex.rim_radius() else {
            return (outward.dot(surface) < 0.0).then(|| Primitive::point(DVec3::ZERO, -inner_radius));
        };
        let (radial, distance) = surface.with_z(0.0).normalize_and_length();
        let faces_inward = outward.dot(radial) < -SAME_CONTACT;
        match site {
            Site::Rim if distance - inner_radius < radius - distance => Some(Primitive::rim(surface, inner_radius)),
            Site::Line if faces_inward => Some(Primitive::line(DVec3::Z * surface.z, DVec3::Z, -inner_radius)),
            Site::Plane if faces_inward || distance < inner_radius + SAME_CONTACT * radius => {
                Some(Primitive::plane(surface, outward))
            }
            _ => None,
        }
    }

    fn edge(&self) -> Option<Primitive> {
        let polytope = self.convex.polytope()?;
        let [from, to] = polytope.edge(polytope.edge_through(self.surface, self.outward));
        let along = (to - from).try_normalize()?;
        Some(Primitive::line(from + along * along.dot(self.surface - from), along, 0.0))
    }

    /// The vertex or the rim point here, if there is one.
    fn corner(&self, slack: f64) -> Option<DVec3> {
        let near = |corner: &DVec3| corner.distance_squared(self.surface) <= slack * slack;
        if let Convex::Cylinder { radius, half_length } = *self.convex {
            let on_cap = self.surface.with_z(half_length.copysign(self.surface.z));
            return Some(Primitive::rim(on_cap, radius).point).filter(near);
        }
        if let Convex::Cone { radius, height } = *self.convex {
            let cone = Cone { radius, height };
            return [cone.tip(), cone.rim(self.surface)].into_iter().find(near);
        }
        let polytope = self.convex.polytope()?;
        (0..polytope.vertices.len() as u32).map(|index| polytope.vertex(index)).find(near)
    }

    /// The plane of the face that looks most nearly along the normal.
    fn face(&self) -> Option<Primitive> {
        let normal = match self.convex.polytope() {
            Some(polytope) => polytope.facets[polytope.face_toward(self.outward)].normal,
            None if matches!(self.convex, Convex::Cylinder { .. }) => DVec3::Z * 1f64.copysign(self.outward.z),
            None if matches!(self.convex, Convex::Cone { .. }) => DVec3::NEG_Z,
            None => return None,
        };
        Some(Primitive::plane(self.convex.core_support(normal), normal))
    }
}

/// What really meets where clipping against `face` cut a point out of `other`: a corner of the face under a face
/// of the other shape, or an edge of each. Returns the primitive of `face`, then that of `other`.
///
/// These stay at the edge of a table while a plank slides over it, where a point fixed in the plank would not.
fn behind_clipped_point(face: &Witness, other: &Witness, slack: f64) -> Option<[Primitive; 2]> {
    if matches!(other.convex, Convex::Sphere { .. }) || other.corner(slack).is_some() {
        return None;
    }
    if let (Some(corner), Some(plane)) = (face.corner(slack), other.face())
        && plane.direction.distance(other.outward) <= SAME_CONTACT
    {
        return Some([Primitive::point(corner, 0.0), plane]);
    }
    Some([face.edge()?, other.primitive(Site::Line)])
}

impl Manifold {
    /// The feature behind `points[index]`, given the shapes and poses that made this manifold.
    pub fn feature(&self, index: usize, a: &Convex, pose_a: &Pose, b: &Convex, pose_b: &Pose) -> Feature {
        let point = &self.points[index];
        let (acting_a, acting_b) = (a.against(b), b.against(a));
        let (a, b) = (&*acting_a.outside(), &*acting_b.outside());
        let at_a = Witness::new((a, acting_a.inner_radius()), pose_a, point, -point.normal);
        let at_b = Witness::new((b, acting_b.inner_radius()), pose_b, point, point.normal);
        let [site_a, site_b] = point.sites();
        let side = point.normal;
        let slack = SAME_CONTACT * a.bounding_radius().smaller(b.bounding_radius());
        let clipped = match (site_a, site_b) {
            _ if matches!(a, Convex::HalfSpace) || matches!(b, Convex::HalfSpace) => None,
            (Site::Plane, _) => behind_clipped_point(&at_a, &at_b, slack),
            (_, Site::Plane) => behind_clipped_point(&at_b, &at_a, slack).map(|[b, a]| [a, b]),
            _ => None,
        };
        if let Some([a, b]) = clipped {
            let feature = Feature { a, b, side, radials: [DVec3::ZERO; 2] };
            let found = feature.at(pose_a, pose_b);
            let crossing = (pose_a.rotation * a.direction).cross(pose_b.rotation * b.direction).length();
            if (a.form != Form::Line || crossing >= MIN_CROSSING)
                && (found.gap - point.gap).abs() <= SAME_GAP * slack
                && found.normal.distance(side) <= SAME_CONTACT
                && found.position.distance(point.position) <= slack
            {
                return feature;
            }
        }
        let (mut on_a, mut on_b) = (at_a.primitive(site_a), at_b.primitive(site_b));
        // Where sharp parts touch without crossing, their distance has a kink. A plane through one of them has none.
        let sharp = |primitive: &Primitive| {
            !matches!(primitive.form, Form::Plane | Form::Cone(_)) && primitive.convex_radius == 0.0
        };
        if sharp(&on_a)
            && sharp(&on_b)
            && point.gap.abs() <= TIP_TO_TIP * a.bounding_radius().larger(b.bounding_radius())
            && (pose_a.rotation * on_a.tangent()).cross(pose_b.rotation * on_b.tangent()).length() < GRAZING
        {
            let sites = if b.thickness() > 0.0 { [Site::Point, Site::Plane] } else { [Site::Plane, Site::Point] };
            (on_a, on_b) = (at_a.primitive(sites[0]), at_b.primitive(sites[1]));
        }
        let radial = |witness: &Witness, pose: &Pose| pose.rotation * witness.surface.with_z(0.0);
        let radials = [radial(&at_a, pose_a), radial(&at_b, pose_b)];
        Feature { a: on_a, b: on_b, side, radials }
    }
}

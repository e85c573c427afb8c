//! All the places where a convex solid touches a mesh, or nearly does.
//!
//! Colliding each triangle by itself would make a wall of every inner edge. So a mesh is taken as its faces, which act as
//! planes within their outlines, and its **ridges**: the edges that stand out, with their ends. A place on a ridge counts
//! only if it is **exposed**: no triangle through it rises above it along the contact's normal. A flat stretch has no
//! ridges, and gives just the points that a plane would.

use std::borrow::Cow;

use glam::{DMat3, DVec3};

use super::triangle::segment;
use super::{Mesh, ROUNDING, Triangle};
use crate::extremes::Extremes;
use crate::geometry::manifold::{Site, contact_id};
use crate::geometry::{ContactPoint, Convex, Feature, Manifold, Pose};

/// A point's skin is this share of the mesh's radius. It keeps the point clear of rounding, so that its place alone says
/// which side it is on.
const SKIN: f64 = 1e-8;

/// It is no less than so many metres, so that a point that falls under gravity keeps its usual touching distance,
/// unless that is over this share of the mesh's radius.
const THINNEST_SKIN: (f64, f64) = (1e-8, 1e-4);

/// Nor is it less than this share of the mesh's distance from the world's origin, which rounding grows with.
const FAR_SKIN: f64 = 1e-11;

/// Triangles that share no edge still meet if they are within this share of the mesh's radius.
const CRACK: f64 = 1e-10;

/// Two points are one if their normals are within this many radians, and their places within this share of the solid.
const SAME: f64 = 1e-7;

/// A new point is compared with this many of the last. Those that repeat each other come from neighbouring triangles.
const RECENT: usize = 64;

/// With more triangles nearby than this, the tree finds those through a point sooner than a search of them all.
const MANY: usize = 48;

/// How closely to look at a solid and a mesh. Lengths are in metres.
#[derive(Clone, Copy, Debug, Default)]
pub struct MeshQuery {
    /// Points whose gap is at most this are reported.
    pub margin: f64,
    /// So are those that would come within the margin if the solid moved by this.
    pub ahead: DVec3,
    /// The touching distance.
    pub tolerance: f64,
    /// The solid's expected displacement relative to the mesh. It picks the face that carries it over a seam.
    pub travel: DVec3,
}

/// The part of a mesh that a point is on.
#[derive(Clone, Copy, Debug)]
pub enum Element {
    /// A triangle, and whether the point is on the side that its normal points to.
    Face(u32, bool),
    /// The edge between two of the mesh's points, with its ends.
    Ridge([u32; 2]),
}

/// One place where a solid, which is side A, meets a mesh.
#[derive(Clone, Copy, Debug)]
pub struct MeshPoint {
    /// In the world, with a normal of its own.
    pub contact: ContactPoint,
    element: Element,
}

/// A triangle that is near the solid.
#[derive(Clone, Copy)]
pub(super) struct Nearby {
    pub index: u32,
    pub triangle: Triangle,
    /// Toward the solid's centre.
    pub normal: DVec3,
    /// Whether that is the triangle's own normal.
    pub is_front: bool,
    /// From its plane to the solid.
    pub gap: f64,
    /// Whether the solid may reach it.
    pub is_wanted: bool,
}

/// An edge that stands out toward the solid.
#[derive(Clone, Copy)]
pub(super) struct Ridge {
    /// The lower index comes first.
    pub ends: [u32; 2],
    /// The far corner of the triangle that it was found on, and its [wing](super::wings) there.
    pub wings: [u32; 2],
    /// That triangle's place among those nearby.
    pub nearby: u32,
}

/// How a solid meets a mesh. It keeps its room from one query to the next.
#[derive(Clone, Default)]
pub struct MeshMeeting {
    /// Each place that the query asked for.
    pub points: Vec<MeshPoint>,
    pub(super) nearby: Vec<Nearby>,
    pub(super) ridges: Vec<Ridge>,
    /// The ends of the ridges, each with the other end of one of its own.
    pub(super) peaks: Vec<[u32; 2]>,
    /// The corners of a box or a hull, in the mesh's frame.
    pub(super) corners: Vec<DVec3>,
}

impl MeshMeeting {
    /// Whether the solid may reach the mesh. Two sharp parts that are near each other need not have a point yet.
    pub fn may_touch(&self) -> bool {
        self.nearby.iter().any(|nearby| nearby.is_wanted)
    }

    /// How many triangles were near the solid, and how many ridges, as measures of the work.
    pub fn work(&self) -> [usize; 2] {
        [self.nearby.len(), self.ridges.len()]
    }
}

impl MeshPoint {
    /// Whether it is within a triangle, and not on an edge or a corner.
    pub fn is_on_face(&self) -> bool {
        matches!(self.element, Element::Face(..))
    }

    /// Its feature, given the [acting](Mesh::acting) solid and the poses that it was found with.
    pub fn feature(&self, convex: &Convex, pose: &Pose, mesh: &Mesh, mesh_pose: &Pose) -> Feature {
        let (part, place) = match self.element {
            Element::Face(index, is_front) => {
                let triangle = mesh.triangle(index as usize);
                (Convex::HalfSpace, plane(triangle.0[0], if is_front { triangle.normal() } else { -triangle.normal() }))
            }
            Element::Ridge(ends) => segment(ends.map(|end| mesh.points[end as usize])),
        };
        let mut alone = Manifold::default();
        alone.points.push(self.contact);
        alone.feature(0, convex, pose, &part, &mesh_pose.compose(&place)).with_b_placed(&place)
    }
}

/// The pose of a half-space.
pub(super) fn plane(position: DVec3, normal: DVec3) -> Pose {
    let (x, y) = normal.any_orthonormal_pair();
    Pose { position, rotation: DMat3::from_cols(x, y, normal) }
}

/// A contact id from its sites and the numbers that tell it from the others.
pub(super) fn point_id([a, b]: [Site; 2], numbers: [u32; 3]) -> u32 {
    let mix = |hash: u32, number: u32| (hash ^ number).wrapping_mul(0x9e37_79b1).rotate_left(15);
    contact_id(a, b, numbers.into_iter().fold(1, mix))
}

/// One query while it is being answered, in the mesh's frame.
pub(super) struct Finder<'a> {
    pub mesh: &'a Mesh,
    pub convex: &'a Convex,
    pub pose: Pose,
    pub query: MeshQuery,
    /// The solid's bounding radius, and how far from its centre anything of interest may be.
    pub radius: f64,
    pub reach: f64,
    /// The rounding error of a place, and the widest [`CRACK`], in metres.
    pub rounding: f64,
    pub crack: f64,
    /// The box that the solid may reach.
    pub bounds: [DVec3; 2],
    pub found: &'a mut MeshMeeting,
}

impl Finder<'_> {
    /// Whether a gap along a normal is one that is asked for.
    pub fn wants(&self, gap: f64, normal: DVec3) -> bool {
        gap + self.query.ahead.dot(normal).smaller(0.0) <= self.query.margin
    }

    /// The gap from a plane to the solid.
    pub fn gap_from(&self, point: DVec3, normal: DVec3) -> f64 {
        let (height, down) = (normal.dot(self.pose.position - point), self.pose.unrotate(-normal));
        height - down.dot(self.convex.core_support(down)) - self.convex.convex_radius()
    }

    fn measure(&self, index: usize, triangle @ Triangle([a, b, c]): Triangle) -> Nearby {
        let (center, own) = (self.pose.position, triangle.normal());
        // What is right on a triangle takes its upper side.
        let height = own.dot(center - a);
        let is_front =
            if height.abs() > self.rounding { height > 0.0 } else { (own.z, own.y, own.x) > (0.0, 0.0, 0.0) };
        let normal = if is_front { own } else { -own };
        let gap = self.gap_from(a, normal);
        let to_box = center.distance_squared(center.max(a.min(b).min(c)).min(a.max(b).max(c)));
        let is_wanted = self.wants(gap, normal) && to_box <= self.reach * self.reach;
        Nearby { index: index as u32, triangle, normal, is_front, gap, is_wanted }
    }

    /// Whether some triangle whose box is within a [`CRACK`] of a point passes a test.
    pub fn any_around(&self, point: DVec3, test: impl Fn(&Triangle) -> bool) -> bool {
        let (low, high) = (point - self.crack, point + self.crack);
        if self.found.nearby.len() > MANY {
            let mut any = false;
            self.mesh.each_in_box(low, high, |_, triangle| any = any || test(triangle));
            return any;
        }
        let is_around =
            |&Triangle([a, b, c]): &Triangle| a.min(b).min(c).cmple(high).all() && a.max(b).max(c).cmpge(low).all();
        self.found.nearby.iter().any(|nearby| is_around(&nearby.triangle) && test(&nearby.triangle))
    }

    /// Reports a point, unless it repeats another.
    pub fn offer(&mut self, contact: ContactPoint, element: Element) {
        let near = 2.0 * self.query.tolerance + SAME * self.radius;
        let repeats = |other: &MeshPoint| {
            other.contact.normal.distance_squared(contact.normal) <= SAME * SAME
                && other.contact.position.distance_squared(contact.position) <= near * near
        };
        if !self.found.points.iter().rev().take(RECENT).any(repeats) {
            self.found.points.push(MeshPoint { contact, element });
        }
    }
}

impl Mesh {
    /// How far a point is kept from it, in metres, when it is at this pose.
    pub fn skin(&self, own_pose: &Pose) -> f64 {
        let far_off = FAR_SKIN * own_pose.position.abs().max_element();
        (SKIN * self.radius).larger(THINNEST_SKIN.0.smaller(THINNEST_SKIN.1 * self.radius)).larger(far_off)
    }

    /// What a solid is to it. A triangle has no inside, so a point or a rod has a skin, and a hoop has a wall.
    pub fn acting<'a>(&self, own_pose: &Pose, convex: &'a Convex) -> Cow<'a, Convex> {
        Cow::Owned(match *convex {
            Convex::Sphere { radius } | Convex::Shell { radius, .. } => {
                Convex::Sphere { radius: radius.larger(self.skin(own_pose)) }
            }
            Convex::Rod { half_length } => {
                Convex::Capsule { radius: convex.skin(), half_length: half_length - convex.skin() }
            }
            Convex::Ring { radius, inner_radius, half_length } => {
                Convex::Ring { radius, inner_radius: inner_radius - convex.skin(), half_length }
            }
            _ => return Cow::Borrowed(convex),
        })
    }

    fn finder<'a>(
        &'a self,
        own_pose: &Pose,
        (convex, pose): (&'a Convex, &Pose),
        query: &MeshQuery,
        found: &'a mut MeshMeeting,
    ) -> Finder<'a> {
        let rounding = ROUNDING * (self.radius + own_pose.position.abs().max_element());
        let (pose, ahead) = (own_pose.relative(pose), own_pose.unrotate(query.ahead));
        let query = MeshQuery { ahead, travel: own_pose.unrotate(query.travel), ..*query };
        let ((low, high), crack) = (convex.extent(&pose), CRACK * self.radius + rounding);
        let (radius, room) = (convex.bounding_radius(), query.margin + crack);
        let bounds = [low + ahead.min(DVec3::ZERO) - room, high + ahead.max(DVec3::ZERO) + room];
        Finder {
            mesh: self,
            convex,
            pose,
            query,
            radius,
            reach: radius + room + ahead.length(),
            rounding,
            crack,
            bounds,
            found,
        }
    }

    /// What [`MeshMeeting::may_touch`] would say after [`Self::meet`].
    pub(crate) fn may_touch(&self, own_pose: &Pose, convex: &Convex, pose: &Pose, query: &MeshQuery) -> bool {
        let (mut unused, mut any) = (MeshMeeting::default(), false);
        let finder = self.finder(own_pose, (convex, pose), query, &mut unused);
        self.each_in_box(finder.bounds[0], finder.bounds[1], |index, &triangle| {
            any = any || finder.measure(index, triangle).is_wanted
        });
        any
    }

    /// Finds how an [acting](Self::acting) solid meets it, each at a world pose, and overwrites `out` with that.
    pub fn meet(&self, own_pose: &Pose, convex: &Convex, pose: &Pose, query: &MeshQuery, out: &mut MeshMeeting) {
        out.points.clear();
        out.nearby.clear();
        out.ridges.clear();
        let mut finder = self.finder(own_pose, (convex, pose), query, out);
        self.each_in_box(finder.bounds[0], finder.bounds[1], |index, &triangle| {
            let nearby = finder.measure(index, triangle);
            finder.found.nearby.push(nearby);
        });
        if finder.found.may_touch() {
            finder.meet_faces();
            finder.meet_ridges();
        }
        for MeshPoint { contact, .. } in &mut out.points {
            (contact.position, contact.normal) =
                (own_pose.to_world(contact.position), own_pose.rotation * contact.normal);
        }
    }
}

//! A solid in the hole of a ring, or over it.

use arrayvec::ArrayVec;
use glam::DVec3;

use super::pieces::{Piece, each_piece, each_place};
use super::{INSIDE, Placed};
use crate::extremes::Extremes;
use crate::geometry::manifold::{Site, contact_id};
use crate::geometry::primitive::{Form, PARALLEL, Primitive, ROUNDING, touch};
use crate::geometry::{AxisHint, ContactPoint, Convex, Manifold, Pose, Query, Touch, collide};

/// A piece may lean this many radians past facing the other side, so that a pair that is nearly lying along each other
/// has both of the points that it will land on.
const LEAN: f64 = 0.1;

/// Normals with a smaller cosine than this (25°) are two different ways out of an overlap.
const SAME_WAY: f64 = 0.9;

/// The most points that are weighed against each other. Those that are nearest to touching are kept.
const MOST_POINTS: usize = 24;

/// A round side that sinks by d into a wall of radius R overlaps it for about this many times √(R d) to either side.
const SPREAD: f64 = 4.0;

/// What has been found in the holes of a pair, in the world.
struct Found<'a> {
    /// The separation of the pair with its holes filled in.
    filled: f64,
    query: &'a Query,
    /// An overlap less deep than this has not gone through either side, in metres.
    shallow: f64,
    points: ArrayVec<ContactPoint, MOST_POINTS>,
}

impl Found<'_> {
    fn add(&mut self, point: ContactPoint) {
        if self.points.try_push(point).is_err()
            && let Some(farthest) =
                self.points.iter_mut().max_by(|one, other| one.gap.abs().total_cmp(&other.gap.abs()))
            && point.gap.abs() < farthest.gap.abs()
        {
            *farthest = point;
        }
    }

    /// The gap beyond which a point would be of no use.
    fn reach(&self) -> f64 {
        self.points.iter().fold(f64::INFINITY, |least, point| least.smaller(point.gap.abs())).larger(self.query.margin)
    }

    /// The points that are nearer to touching than one that overlaps, each with whether it leads another way.
    fn nearer_than<'a>(&'a self, point: &'a ContactPoint) -> impl Iterator<Item = (&'a ContactPoint, bool)> {
        let nearer = self.points.iter().filter(|other| other.gap.abs() < -point.gap - self.query.tolerance);
        nearer.map(|other| (other, other.normal.dot(point.normal) < SAME_WAY))
    }
}

/// A solid in the frame of a ring.
struct InRing<'a> {
    solid: &'a Convex,
    pose: Pose,
    ring: Placed<'a>,
    radius: f64,
    half_length: f64,
    /// Whether the ring is side A of the pair.
    is_flipped: bool,
}

/// Whether a point of a solid's filled outside is not over a hole.
fn is_solid_at((convex, pose): Placed, point: DVec3, tolerance: f64) -> bool {
    convex.inner_radius().is_none_or(|radius| pose.to_local(point).truncate().length() >= radius - tolerance)
}

fn contains((convex, pose): Placed, point: DVec3, tolerance: f64) -> bool {
    let (query, mut manifold) = (Query::default(), Manifold::default());
    collide(
        &Convex::Sphere { radius: 0.0 },
        &Pose::at(point),
        &convex.outside(),
        pose,
        &query,
        &mut AxisHint::default(),
        &mut manifold,
    );
    manifold.separation <= tolerance && is_solid_at((convex, pose), point, tolerance)
}

/// Whether either side's end of a point is in the other side.
fn is_overlap([a, b]: [Placed; 2], point: &ContactPoint, tolerance: f64) -> bool {
    let half = point.normal * (point.gap / 2.0);
    contains(a, point.position - half, tolerance) || contains(b, point.position + half, tolerance)
}

fn inward(point: DVec3) -> DVec3 {
    -point.with_z(0.0).normalize_or(DVec3::X)
}

/// Corrects the manifold of a pair whose holes were filled in.
///
/// Its points that are over a hole go. So do those that only seem deep because the solid is in the hole: moving it by
/// such a depth would bring it to the ring's outside, so it is no further than that from the inside.
pub fn look_inside([a, b]: [Placed; 2], query: &Query, out: &mut Manifold) {
    let shallow = 0.5 * (a.0.half_wall() + b.0.half_wall());
    let query = &Query { tolerance: query.tolerance.smaller(shallow), ..*query };
    let is_solid = |point: &ContactPoint| {
        let half = point.normal * (point.gap / 2.0);
        is_solid_at(a, point.position + half, query.tolerance) && is_solid_at(b, point.position - half, query.tolerance)
    };
    if out.separation >= -query.tolerance && out.points.iter().all(is_solid) {
        return;
    }
    let mut found = Found { filled: out.separation, query, shallow, points: ArrayVec::new() };
    for ((solid, pose), ring, is_flipped) in [(a, b, false), (b, a, true)] {
        if let Convex::Ring { inner_radius: radius, half_length, .. } = *ring.0 {
            InRing { solid, pose: ring.1.relative(pose), ring, radius, half_length, is_flipped }.search(&mut found);
        }
    }
    // One overlap has several ways out, of which the shortest counts.
    let size = b.0.bounding_radius();
    let inner = found.points.iter().filter(|point| {
        let reach = |other: &ContactPoint| SPREAD * (size * (other.gap.abs() + query.tolerance)).sqrt() - point.gap;
        !found.nearer_than(point).any(|(other, differs)| {
            differs && other.gap <= query.tolerance && other.position.distance(point.position) <= reach(other)
        })
    });
    let outer = out.points.iter().filter(|point| {
        is_solid(point)
            && !found.nearer_than(point).any(|(other, differs)| {
                (differs && other.gap <= query.tolerance) || !is_overlap([a, b], point, query.tolerance)
            })
    });
    let mut kept = Manifold { separation: f64::INFINITY, ..Manifold::default() };
    for point in inner.chain(outer) {
        if point.gap < kept.separation {
            (kept.normal, kept.separation) = (point.normal, point.gap);
        }
        kept.offer(*point, query);
    }
    if kept.separation.is_finite() {
        *out = kept;
    } else {
        out.points.clear();
        out.separation = out.separation.larger(0.0);
    }
}

impl InRing<'_> {
    /// Tries the solid's corners and rims against the wall, and then all its pieces against the two rims.
    fn search(&self, found: &mut Found) {
        let (wall, tolerance) = (Primitive::line(DVec3::ZERO, DVec3::Z, -self.radius), found.query.tolerance);
        each_piece(self.solid, &self.pose, |piece| {
            if piece.span.is_none() {
                each_place(piece.primitive, wall, tolerance, |[own, wall], site, place| {
                    let touch = touch(own, wall, inward(own.point));
                    if touch.position.z.abs() <= self.half_length + tolerance {
                        self.offer(touch, &piece, ([site, Site::Line], place), found);
                    }
                });
            }
        });
        each_piece(self.solid, &self.pose, |piece| {
            for (end, up) in [(1, DVec3::NEG_Z), (2, DVec3::Z)] {
                let rim = Primitive::rim(up * self.half_length, self.radius);
                if self.least_gap(&piece, &rim) > found.reach() {
                    continue;
                }
                let lean = if piece.span.is_some() { LEAN } else { PARALLEL };
                let mut try_at = |[rim, own]: [Primitive; 2], sites: [Site; 2], place: u32| {
                    let near = if own.form == Form::Point { own.point } else { rim.point };
                    let touch = touch(own, rim, (inward(near) + up).normalize());
                    let on_rim = touch.position - touch.normal * (touch.gap / 2.0);
                    if touch.normal.dot(inward(on_rim)) >= -lean && touch.normal.dot(up) >= -lean {
                        self.offer(touch, &piece, (sites, end << 4 | place), found);
                    }
                };
                // Of two rims, the smaller is sampled more finely.
                if matches!(piece.primitive.form, Form::Circle(radius, _) if radius < self.radius) {
                    each_place(piece.primitive, rim, tolerance, |[own, rim], site, place| {
                        try_at([rim, own], [site, Site::Rim], place)
                    });
                } else {
                    each_place(rim, piece.primitive, tolerance, |both, site, place| {
                        try_at(both, [piece.site, site], place)
                    });
                }
            }
        });
    }

    /// A quick bound on the gap between a piece and a rim.
    fn least_gap(&self, piece: &Piece, rim: &Primitive) -> f64 {
        match (piece.primitive.form, piece.span) {
            (Form::Point, _) => rim.height_of(piece.primitive.point) - piece.primitive.convex_radius,
            (Form::Line, Some(span)) => {
                let above = (span.center.z - rim.point.z).abs() - span.direction.z.abs() * span.half_length;
                let [one, other] = [-span.half_length, span.half_length].map(|end| span.at(end).truncate().length());
                above.larger(self.radius - one.larger(other)) - piece.primitive.convex_radius
            }
            _ => f64::NEG_INFINITY,
        }
    }

    /// Whether a point of the solid's surface is on the side of it that looks along `outward`.
    fn faces(&self, point: DVec3, outward: DVec3, tolerance: f64) -> bool {
        let (point, outward) = (self.pose.to_local(point), self.pose.unrotate(outward));
        if let Convex::Ring { radius, inner_radius, .. } = *self.solid {
            let side = (0.5 * (radius + inner_radius) - point.truncate().length()).signum();
            return outward.dot(inward(point)) * side >= -LEAN && outward.z * point.z.signum() >= -LEAN;
        }
        outward.dot(self.solid.support(outward) - point) <= LEAN * self.solid.thickness() + tolerance
    }

    /// Adds where a piece meets the inside of the ring, if the two solids do meet there.
    fn offer(
        &self,
        Touch { gap, normal, position }: Touch,
        piece: &Piece,
        ([own, of_ring], place): ([Site; 2], u32),
        found: &mut Found,
    ) {
        let (on_solid, tolerance) = (position + normal * (gap / 2.0), found.query.tolerance);
        let sides = [(self.solid, &self.pose), (self.ring.0, &Pose::IDENTITY)];
        // A corner or a rim that is right on the ring's rim has no one normal to be judged by.
        let is_kiss = of_ring == Site::Rim && piece.span.is_none() && gap.abs() <= ROUNDING * self.radius;
        // A ring is part of its filled self, so no true overlap is deeper than that one's.
        if !(gap >= found.filled - tolerance
            && piece.span.is_none_or(|span| span.overshoot(on_solid) <= tolerance)
            && (is_kiss || self.faces(on_solid, -normal, tolerance))
            && (gap >= -found.shallow || is_overlap(sides, &ContactPoint { position, normal, gap, id: 0 }, tolerance)))
        {
            return;
        }
        let (number, normal) =
            (INSIDE | u32::from(self.is_flipped) << 25 | piece.number << 6 | place, self.ring.1.rotation * normal);
        let (normal, id) = if self.is_flipped {
            (-normal, contact_id(of_ring, own, number))
        } else {
            (normal, contact_id(own, of_ring, number))
        };
        found.add(ContactPoint { position: self.ring.1.to_world(position), normal, gap, id });
    }
}

//! Where a shape's edges, rims and flat faces meet what stands out of a sheet: its sides, ends, ridges and summits.

use glam::{DMat3, DVec2, DVec3, Vec3Swizzles};

use super::Sweep;
use super::arc::Knot;
use super::element::{Element, each_element, radial};
use super::faces::WALL;
use super::feature::{Reading, SheetFeature};
use super::meeting::Finder;
use super::profile::Nearest;
use super::site::{Azimuth, Place, Site};
use crate::geometry::manifold::NEARLY_FLAT;
use crate::geometry::pairs::azimuth::{dips, radials};
use crate::geometry::primitive::Primitive;
use crate::geometry::{AxisHint, Cone, Convex, Manifold, Pose, Query, collide};

/// Two edges cross if the sine of their angle is above this, and a tube crosses an edge above the second. At less, the
/// crossing would race along them, and their ends touch as soon.
const LEAST_CROSSING: [f64; 2] = [0.02, 1e-3];

/// A normal may lean into the sheet by this sine, so that what is about to fall flat has the points that it lands on.
const LEANING: f64 = 0.15;

/// One whose cosine with the front is below this comes from behind.
const FROM_BEHIND: f64 = -0.7;

/// A normal is borne out by a collision test whose own has at least this cosine with it.
const BORNE_OUT: f64 = 0.9;

/// A tangent stands for a circle for this many radians each way.
const TANGENT: f64 = 0.2;

/// A tangent is across a direction if their cosine is within this, and a rim is a tip within this share of the size.
const ROUNDING: f64 = 1e-9;

/// An end or a ridge of a revolved sheet is small beside a shape if its radius is under this many times the shape's.
const SMALL_RING: f64 = 2.0;

const QUARTERS: [DVec2; 4] = [DVec2::X, DVec2::Y, DVec2::NEG_X, DVec2::NEG_Y];

/// Whether an edge or a corner can push along a normal.
fn can_push(place: &Place, normal: DVec3) -> bool {
    place.intrusion(normal) <= LEANING && normal.dot(place.front) >= FROM_BEHIND
}

impl Finder<'_> {
    pub(super) fn meet_edges(&mut self) {
        let (sheet, center, reach) = (self.sheet, self.pose.position, self.radius + self.reach);
        let sides = [-sheet.half_width, sheet.half_width].into_iter().filter(|side| (center.y - side).abs() <= reach);
        for side in sides.clone() {
            self.meet_side(side);
        }
        sheet.profile.any_near(sheet.flatten(center), reach, |index, arc| {
            let face = sheet.face(index);
            for (end, tip) in arc.tips.iter().enumerate() {
                let is_own = tip.knot == Knot::End || (tip.knot == Knot::Ridge && end == 1);
                if is_own && tip.point.distance(sheet.flatten(center)) <= reach {
                    let edge = Site { vertex: Some(end), ..face };
                    if sheet.sweep == Sweep::Revolve {
                        self.meet_ring(edge, tip.point.x);
                    } else {
                        self.meet_crossings(edge);
                        sides.clone().for_each(|side| self.meet_corner(Site { side: Some(side), ..edge }, 0));
                    }
                }
            }
            if arc.bulges() && sheet.sweep == Sweep::Revolve {
                self.meet_summits(face);
            } else if arc.bulges() {
                sides.clone().for_each(|side| self.meet_summits(Site { side: Some(side), ..face }));
            }
            false
        });
    }

    /// The edge that runs along the profile at one side.
    fn meet_side(&mut self, side: f64) {
        let (sheet, reach) = (self.sheet, self.reach);
        each_element(self.convex, |element, number| match element.placed(&self.pose) {
            Element::Segment { from, to, radius }
                if from.y.min(to.y) - radius - reach <= side && side <= from.y.max(to.y) + radius + reach =>
            {
                self.each_start(element, |finder, arc, share, _| {
                    let site = Site { side: Some(side), ..sheet.face(arc) };
                    finder.try_crossing(SheetFeature { share, ..Self::feature(element, site) }, number);
                });
            }
            Element::Flank { .. } => self.each_start(element, |finder, arc, share, _| {
                finder.try_flank(element, Site { side: Some(side), ..sheet.face(arc) }, share, None);
            }),
            Element::Circle { center, radius, .. } if (center.y - side).abs() <= radius + reach => {
                sheet.profile.each_nearest(center.xz(), reach, radius, |nearest| {
                    if let Nearest::Along(arc, _) = nearest {
                        self.try_rim(element, Site { side: Some(side), ..sheet.face(arc) }, number);
                    }
                });
            }
            _ => {}
        });
    }

    /// An end or a ridge of a revolved sheet, which is a circle of this radius. A lid lies on four points of it.
    fn meet_ring(&mut self, ring: Site, radius: f64) {
        let corner = |radial: DVec2| Site { side: Some(0.0), azimuth: Azimuth::Fixed(radial), ..ring };
        if radius <= ROUNDING * self.sheet.size {
            return self.meet_corner(corner(DVec2::X), 0);
        }
        self.meet_crossings(ring);
        if radius < SMALL_RING * self.radius {
            self.meet_small_ring(ring);
        }
        each_element(self.convex, |element, number| {
            let normal = match element.placed(&self.pose) {
                Element::Face { normal, .. } => normal,
                Element::Bore { .. } => {
                    return self.radials().into_iter().for_each(|way| self.try_bore(element, ring, way));
                }
                Element::Flank { radius: own, .. } if self.is_round_axis(self.pose.position, radius + own) => {
                    return self.meet_wedged_flank(element, ring);
                }
                _ => return,
            };
            if normal.xy().length() * radius > self.query.tolerance {
                self.try_face(element, ring, [number, 4]);
            }
            for (variant, &radial) in QUARTERS.iter().enumerate().filter(|_| normal.z.abs() >= NEARLY_FLAT) {
                self.try_face(element, corner(radial), [number, variant]);
            }
        });
    }

    /// A circle that is small beside the shape may come near an edge or a rim anywhere, so it is searched all round.
    fn meet_small_ring(&mut self, ring: Site) {
        let on_ring = ring.nearest(self.sheet, DVec3::X, false).point;
        let (center, radius) = (DVec3::Z * on_ring.z, on_ring.x);
        each_element(self.convex, |element, number| {
            let placed = element.placed(&self.pose);
            let own = match placed {
                Element::Segment { from, to, radius } => Primitive::line(from, (to - from).normalize(), radius),
                Element::Circle { center, axis, radius } => Primitive::circle(center, axis, radius, DVec3::X),
                Element::Flank { base, tip, radius } => {
                    Cone { radius, height: base.distance(tip) }.side().placed(&self.pose)
                }
                _ => return,
            };
            if own.height_of(center) > radius + self.query.margin {
                return;
            }
            for radial in dips(radials(DVec3::X, DVec3::Y), |radial| own.height_of(center + radial * radius)) {
                let (point, start) = (center + radial * radius, Self::feature(element, ring));
                let feature = match placed.as_tube() {
                    Element::Segment { from, to, .. } => {
                        let share = (point - from).dot(to - from) / from.distance_squared(to);
                        SheetFeature { share, toward: point - from, ..start }
                    }
                    Element::Circle { center, .. } => SheetFeature { toward: point - center, ..start },
                    _ => start,
                };
                if own.height_of(point) <= self.query.margin + self.query.tolerance {
                    self.try_crossing(feature, number);
                }
            }
        });
    }

    /// Four directions across the shape's own z, which turn with it.
    fn radials(&self) -> [DVec3; 4] {
        QUARTERS.map(|radial| self.pose.rotation * radial.extend(0.0))
    }

    /// A cone in a round hole may touch on two sides, or all round. For that it has four lines that are fixed in it.
    fn meet_wedged_flank(&mut self, flank: Element, ring: Site) {
        for (quarter, toward) in self.radials().into_iter().enumerate() {
            self.try_flank(flank, ring, 0.5, Some(toward));
            self.try_crossing(Self::feature(flank.generator(QUARTERS[quarter].extend(0.0)), ring), 1 + quarter);
        }
    }

    /// Searches from a share of the way up a cone's side, and from the side that faces the site unless one is given.
    fn try_flank(&mut self, element: Element, site: Site, share: f64, toward: Option<DVec3>) {
        let Element::Flank { base, tip, radius } = element.placed(&self.pose) else { return };
        let start = base.lerp(tip, share);
        let offset = site.nearest(self.sheet, start, false).point - start;
        if offset.length() <= base.distance(tip) + radius + self.reach {
            self.try_crossing(
                SheetFeature { share, toward: toward.unwrap_or(offset), ..Self::feature(element, site) },
                0,
            );
        }
    }

    /// Searches round the wall of a hole, from a direction.
    fn try_bore(&mut self, element: Element, site: Site, toward: DVec3) {
        let feature = SheetFeature { toward, ..Self::feature(element, site) };
        let reading = feature.read(self.sheet, &self.pose);
        let is_tangent = !site.is_face() || reading.place.front.dot(reading.normal) >= NEARLY_FLAT;
        if self.wants(reading.gap) && is_tangent {
            let past = reading.beyond + 2.0 * self.query.tolerance;
            self.offer_if_borne_out(SheetFeature { toward: reading.normal, ..feature }, [1, 0], &reading, past);
        }
    }

    /// An end or a ridge, against the shape's edges and rims. A segment may cross a circle twice.
    fn meet_crossings(&mut self, site: Site) {
        let starts: &[f64] = if self.sheet.sweep == Sweep::Revolve { &[0.0, 1.0] } else { &[0.5] };
        each_element(self.convex, |element, number| match element {
            Element::Segment { .. } => {
                starts.iter().for_each(|&share| {
                    self.try_crossing(SheetFeature { share, ..Self::feature(element, site) }, number)
                });
            }
            Element::Flank { .. } => starts.iter().for_each(|&share| self.try_flank(element, site, share, None)),
            Element::Circle { .. } => self.try_rim(element, site, number),
            _ => {}
        });
    }

    fn meet_corner(&mut self, site: Site, variant: usize) {
        each_element(self.convex, |element, number| match element {
            Element::Segment { radius, .. } if radius > 0.0 => self.try_crossing(Self::feature(element, site), number),
            Element::Flank { .. } => self.try_flank(element, site, 0.5, None),
            Element::Bore { .. } => {
                let offset = site.nearest(self.sheet, self.pose.position, false).point - self.pose.position;
                self.try_bore(element, site, radial(self.pose.rotation.z_axis, offset));
            }
            Element::Face { .. } => self.try_face(element, site, [number, variant]),
            _ => {}
        });
    }

    /// The places on one arc of a site that stand out farthest toward the shape's flat faces, or the wall of its hole.
    fn meet_summits(&mut self, site: Site) {
        let (sheet, arc) = (self.sheet, &self.sheet.profile.arcs[site.arc]);
        let has_summit = |direction: DVec3| {
            let toward = sheet.flatten(direction);
            let [first, last] = arc.tips.map(|tip| tip.tangent.dot(toward));
            first >= -ROUNDING && last < -ROUNDING && arc.axis.perp_dot(toward) > 0.0
        };
        each_element(self.convex, |element, number| match element.placed(&self.pose) {
            Element::Face { normal, .. } if has_summit(-normal) => self.try_face(element, site, [number, 0]),
            Element::Bore { .. } => {
                let ways = self.radials().into_iter().filter(|&way| has_summit(way));
                ways.for_each(|way| self.try_bore(element, site, way));
            }
            _ => {}
        });
    }

    fn try_face(&mut self, element: Element, site: Site, id: [usize; 2]) {
        let feature = Self::feature(element, site);
        let reading = feature.read(self.sheet, &self.pose);
        if self.wants(reading.gap) && reading.beyond <= self.query.tolerance {
            let outline =
                feature.whole_beyond(&Reading { beyond: f64::NEG_INFINITY, ..reading }, self.convex, &self.pose);
            self.offer_if_borne_out(feature, id, &reading, outline + 2.0 * self.query.tolerance);
        }
    }

    /// A rim may pass an edge once, as a wheel does, or twice, as the base of a cup does.
    fn try_rim(&mut self, element: Element, site: Site, number: usize) {
        let Element::Circle { center, axis, radius } = element.placed(&self.pose) else { return };
        let place = site.nearest(self.sheet, center, false);
        let is_flat = place.tangent.cross(axis).length() > BORNE_OUT;
        let ways = if is_flat && place.point.distance(center) < radius { &[-radius, radius][..] } else { &[0.0] };
        for way in ways
            .iter()
            .filter(|_| place.point.distance(center) <= radius + self.reach)
            .collect::<arrayvec::ArrayVec<_, 2>>()
        {
            let toward = place.point + place.tangent * *way - center;
            self.try_crossing(SheetFeature { toward, ..Self::feature(element, site) }, number);
        }
    }

    /// Searches from where a feature starts.
    fn try_crossing(&mut self, mut feature: SheetFeature, number: usize) {
        let (sheet, element, tolerance) = (self.sheet, feature.element.placed(&self.pose), self.query.tolerance);
        let mut reading = feature.read(sheet, &self.pose);
        // The normal leads into the shape. A tube's is along the offset of its axis.
        let inside = if element.rounding() > 0.0 {
            reading.core - reading.place.point
        } else if matches!(element, Element::Flank { .. }) {
            reading.normal
        } else if self.convex.is_hollow() {
            // A ring's wall may be on either side, and the sheet can push only one way.
            if can_push(&reading.place, reading.normal) { reading.normal } else { -reading.normal }
        } else {
            self.pose.position - reading.core
        };
        if reading.normal.dot(inside) < 0.0 {
            (reading.normal, reading.gap) = (-reading.normal, -reading.gap - 2.0 * element.rounding());
            reading.beyond = SheetFeature { normal: reading.normal, ..feature }.read(sheet, &self.pose).beyond;
        }
        feature.normal = reading.normal;
        feature.toward = -reading.normal;
        let past = match element.generator(feature.toward) {
            Element::Segment { from, to, radius } => {
                let (along, length) = (to - from).normalize_and_length();
                feature.share = (reading.core - from).dot(along) / length;
                let is_across =
                    along.cross(reading.place.tangent).length() >= LEAST_CROSSING[usize::from(radius > 0.0)];
                if !(is_across || feature.site.is_corner()) {
                    return;
                }
                2.0 * tolerance - feature.share.min(1.0 - feature.share) * length
            }
            Element::Circle { center, .. } => {
                feature.toward = reading.core - center;
                f64::NEG_INFINITY
            }
            _ => return,
        };
        // What is further inside a ring's outer wall than the middle of that is in its hole.
        let is_in_hole = self.convex.inner_radius().is_some_and(|inner| {
            let outer = element.rounding();
            outer > 0.0 && reading.gap < -0.5 * (outer - inner) - WALL * outer - self.query.stride
        });
        if self.wants(reading.gap) && !is_in_hole {
            self.offer_if_borne_out(feature, [number, 0], &reading, past.max(reading.beyond - tolerance));
        }
    }

    /// Any edge of a shape passes any edge of a sheet somewhere, and only some of those places are contacts. So this asks
    /// the narrow phase how the shape meets a short piece of the sheet's edge there, and whether the normals agree.
    ///
    /// The place is so many metres `past` where it counts. One that may have counted within the query's stride is reported
    /// too, but does not act.
    fn offer_if_borne_out(&mut self, feature: SheetFeature, id: [usize; 2], reading: &Reading, past: f64) {
        let (Reading { normal, mut place, gap, .. }, stride) = (*reading, self.query.stride);
        let may_have_closed = (-stride..0.0).contains(&gap) && past < stride;
        if past > 0.0 && !may_have_closed {
            return;
        }
        let is_tip = self.is_round_axis(place.point, ROUNDING * self.sheet.size);
        if is_tip {
            // A tip has a side for each way that it may push.
            let azimuth = Azimuth::Fixed(normal.xy().normalize_or(DVec2::X));
            place = Site { azimuth, ..feature.site }.nearest(self.sheet, place.point, false);
        }
        let lowest = self.pose.to_world(self.convex.support(self.pose.unrotate(-place.front)));
        // What is level with the face passes over its edge, as it does over the seam between two tiles.
        let skims = (lowest - place.point).dot(place.front) >= -2.0 * self.query.tolerance
            && normal.dot(place.front) < NEARLY_FLAT;
        if !can_push(&place, normal) {
            return;
        } else if skims {
            // Nothing is level with a tip or a round ridge, and what is clear of one now may have grazed it.
            let is_ridge = self.sheet.sweep == Sweep::Revolve && place.inward[1] != DVec3::ZERO;
            if is_tip || (is_ridge && gap > self.query.tolerance) {
                self.offer(feature, id, reading, false);
            }
            return;
        }
        let is_point =
            feature.site.is_corner() || matches!(feature.element, Element::Face { .. } | Element::Bore { .. });
        // A hoop's wall has no thickness, so the piece has some, behind the place.
        let radius = if self.convex.is_hollow() { 2.0 * self.convex.skin() } else { 0.0 };
        // A long tangent to a circle would run into the wall of a hole that the circle is clear of.
        let is_in_ring = self.convex.is_hollow() && self.sheet.sweep == Sweep::Revolve;
        let half_length =
            self.thickness.min(if is_in_ring { TANGENT * place.point.xy().length() } else { f64::INFINITY });
        let piece = if is_point { Convex::Sphere { radius } } else { Convex::Capsule { radius, half_length } };
        let (x, y) = place.tangent.any_orthonormal_pair();
        let at = Pose { position: place.point - normal * radius, rotation: DMat3::from_cols(x, y, place.tangent) };
        let query = Query { margin: self.reach + self.radius, tolerance: self.query.tolerance, travel: DVec3::ZERO };
        let mut manifold = Manifold::default();
        collide(self.convex, &self.pose, &piece, &at, &query, &mut AxisHint::default(), &mut manifold);
        self.found.tried += 4;
        let is_real = past <= 0.0 && manifold.normal.dot(normal) >= BORNE_OUT;
        if is_real || may_have_closed {
            self.offer(feature, id, reading, is_real);
        }
    }
}

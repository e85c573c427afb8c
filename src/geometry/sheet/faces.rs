//! Where a shape meets the face of a sheet: with its corners, its round ends, its edges and its rims.

use std::f64::consts::FRAC_1_SQRT_2;

use glam::{DVec2, DVec3, Vec3Swizzles};

use super::Sweep;
use super::element::{Element, each_element, radial};
use super::feature::{Reading, SheetFeature};
use super::meeting::Finder;
use super::profile::Nearest;
use super::site::{Azimuth, Place, Site};
use crate::extremes::Extremes;
use crate::geometry::Convex;

/// A ball of less than this share of a sheet's size is a point. It is never stopped by an edge, which has no area.
const SHARP: f64 = 1e-9;

/// An edge stops a ball from behind only until it is this share of its radius deep. Deeper, it is on its way through.
const DEEPEST_BEHIND: f64 = 0.5;

/// A revolved face closes in on its axis, as a funnel does, if its normal leans that way by more than this sine.
const FUNNEL: f64 = 0.05;

/// In a funnel a ball is wedged all round once its centre is on the axis. It is watched for that within the first of
/// these shares of its size, and counts as there within the second.
const WEDGED: [f64; 2] = [0.1, 1e-6];

/// A hoop's wall has no middle to be in front of a sheet. So any ring's may be behind by this share of its radius more.
pub(super) const WALL: f64 = 0.05;

/// Seen from over 45° off its axis, a rim curves with at most √2 times its radius. This share allows a little more.
const SHARPER: f64 = 1.5;

/// A third of a turn.
const THIRD: DVec2 = DVec2::new(-0.5, 0.866_025_403_784_438_6);

/// A long edge is searched from up to this many places.
const MOST_STARTS: f64 = 16.0;

impl Finder<'_> {
    pub(super) fn meet_face(&mut self) {
        let (sheet, center) = (self.sheet, self.sheet.flatten(self.pose.position));
        let (mut is_near, mut has_rim, is_round) = (false, false, sheet.sweep == Sweep::Revolve);
        // Over a hollow, a straight edge is lowest at one of its ends.
        let bulges = sheet.profile.any_near(center, self.radius + self.reach, |_, arc| {
            is_near = true;
            has_rim |= is_round && arc.tips.iter().any(|tip| tip.is_sharp());
            arc.bulges() || (is_round && arc.tips.iter().any(|tip| tip.tangent.perp().x > 0.0))
        });
        each_element(self.convex, |element, number| match element {
            Element::Point { at, radius } if is_near => self.meet_point(at, radius, number),
            Element::Segment { .. } if bulges => self.meet_segment(element, number),
            Element::Flank { .. } if bulges => self.meet_flank(element, number),
            // Only what stands out can reach the rim of a hole.
            Element::Circle { radius, .. } if Some(radius) < self.convex.rim_radius() && !(bulges || has_rim) => {}
            Element::Circle { center, axis, radius } if is_near => self.meet_rim(center, axis, radius, number),
            _ => {}
        });
    }

    /// The offset from a point's core to the middle of the shape there, and how far that is above the point. The middle of
    /// a ring is in its wall, wherever the sheet may be in its hole.
    fn middle_over(&self, feature: &SheetFeature, Reading { core, normal, .. }: &Reading) -> (DVec3, f64) {
        let (arm, rounding) = (self.pose.position - *core, feature.element.rounding());
        match *self.convex {
            // A rod that lies over a hump has its centre level with the contact, which rounding must not put on the far side.
            Convex::Rod { .. } => (arm, arm.dot(*normal) + self.convex.skin()),
            Convex::Ring { radius, inner_radius, .. } if rounding > 0.0 => {
                (arm, 0.5 * (radius - inner_radius) + WALL * radius)
            }
            Convex::Ring { radius, inner_radius, .. } => {
                let outward = radial(self.pose.rotation.z_axis, -arm);
                let to_wall = arm + outward * radius.midpoint(inner_radius);
                if outward.dot(*normal) > 0.0 {
                    (to_wall, to_wall.dot(*normal) + WALL * radius)
                } else {
                    (arm, arm.dot(*normal))
                }
            }
            _ => (arm, arm.dot(*normal) + rounding),
        }
    }

    /// Reports a point on the face, if it is on the shape's near side. One that is `within` the face acts, unless the
    /// shape is behind the sheet or has only reached round one of its edges.
    fn offer_on_face(&mut self, feature: SheetFeature, id: [usize; 2], reading: &Reading, within: bool) {
        let ((arm, above), tolerance) = (self.middle_over(&feature, reading), self.query.tolerance);
        if !self.wants(reading.gap)
            || above < -tolerance
            || reading.beyond > tolerance + self.query.stride + self.sheet.capture(0.0)
        {
            return;
        }
        let goes_through = || {
            let exit = reading.core + arm * (-reading.gap / above).smaller(1.0);
            feature.site.nearest(self.sheet, exit, true).beyond <= tolerance + self.sheet.capture(0.0)
        };
        let is_held = above + reading.gap >= -self.sheet.capture(self.thickness)
            && (reading.gap >= -2.0 * tolerance || arm == DVec3::ZERO || goes_through());
        self.offer(feature, id, reading, within && is_held);
    }

    /// A ball about a point of the shape, against the face and the edges.
    pub(super) fn meet_point(&mut self, local: DVec3, radius: f64, number: usize) {
        let (sheet, at, element) = (self.sheet, self.pose.to_world(local), Element::Point { at: local, radius });
        let (is_sharp, flat) = (radius <= SHARP * sheet.size, sheet.flatten(at));
        let (slack, past_side) = (if is_sharp { self.query.tolerance } else { 0.0 }, at.y.abs() - sheet.half_width);
        if past_side > radius + self.reach {
            return;
        }
        let radial = if sheet.sweep == Sweep::Extrude { DVec2::X } else { at.xy().normalize_or(DVec2::X) };
        let side = (past_side > 0.0).then_some(sheet.half_width.copysign(at.y));
        sheet.profile.each_nearest(flat, radius + self.reach, slack + self.query.stride, |nearest| {
            let (site, foot) = match nearest {
                Nearest::Along(arc, foot) => (sheet.face(arc), foot),
                Nearest::Vertex(..) if is_sharp => return,
                Nearest::Vertex(arc, end) => {
                    (Site { vertex: Some(end), ..sheet.face(arc) }, sheet.profile.arcs[arc].at(0.0))
                }
            };
            let read = |site: &Site| Reading::of_ball(at, radius, site, site.place(sheet, radial, at.y, || foot));
            let tips = &sheet.profile.arcs[site.arc].tips;
            let is_past = |end: usize, sense: f64| tips[end].is_sharp() && sense * tips[end].lead(flat) > slack;
            let within = site.vertex.is_some()
                || !(is_past(0, -1.0) || is_past(1, 1.0) || foot.beyond > slack + radius * SHARP.sqrt());
            if site.vertex.is_none() {
                self.offer_ball(element, site, number, &read(&site), within && past_side <= slack);
            }
            if within && !is_sharp && (site.vertex.is_some() || side.is_some()) {
                self.offer_ball(element, Site { side, ..site }, number, &read(&Site { side, ..site }), true);
            }
        });
    }

    /// Reports a ball's contact. Near the axis of a funnel, two more round the ring close it in.
    fn offer_ball(&mut self, element: Element, mut site: Site, number: usize, reading: &Reading, within: bool) {
        let offer = |finder: &mut Self, site: Site, variant: usize, reading: &Reading| {
            let (feature, rounding) = (Self::feature(element, site), element.rounding());
            if site.is_face() {
                finder.offer_on_face(feature, [number, variant], reading, within);
            } else if finder.wants(reading.gap) {
                let is_passing =
                    reading.normal.dot(reading.place.front) < 0.0 && reading.gap < -DEEPEST_BEHIND * rounding;
                finder.offer(feature, [number, variant], reading, !is_passing);
            }
        };
        let (off_axis, size) = (reading.core.xy().length(), element.rounding() + self.sheet.capture(0.0));
        let mut radial = reading.core.xy().normalize_or(DVec2::X);
        if self.sheet.sweep == Sweep::Extrude || reading.normal.xy().dot(radial) > -FUNNEL {
            return offer(self, site, 0, reading);
        }
        let is_wedged = off_axis <= self.query.tolerance.larger(WEDGED[1] * size);
        if is_wedged {
            radial = DVec2::X;
        } else {
            offer(self, Site { azimuth: Azimuth::Near(radial), ..site }, 0, reading);
        }
        for variant in (usize::from(!is_wedged)..3).filter(|_| is_wedged || off_axis <= WEDGED[0] * size) {
            site.azimuth = Azimuth::Fixed([radial, THIRD.rotate(radial), THIRD.rotate(THIRD.rotate(radial))][variant]);
            offer(self, site, variant, &Self::feature(element, site).read(self.sheet, &self.pose));
        }
    }

    /// Visits the arcs that the stretches of a segment have their feet on, each with the middle of that stretch and the
    /// length of one, as shares of the segment.
    pub(super) fn each_start(&mut self, segment: Element, mut visit: impl FnMut(&mut Self, usize, f64, f64)) {
        let (sheet, Element::Segment { from, to, radius }) = (self.sheet, segment.as_tube().placed(&self.pose)) else {
            return;
        };
        let count = (from.distance(to) / sheet.grain).ceil().larger(1.0).smaller(MOST_STARTS);
        let half = 0.5 * from.distance(to) / count;
        for share in (0..count as u32).map(|at| (f64::from(at) + 0.5) / count) {
            let middle = sheet.flatten(from.lerp(to, share));
            sheet.profile.each_nearest(middle, radius + self.reach, half, |nearest| {
                let Nearest::Along(arc, foot) = nearest else { return };
                if middle.distance(foot.point) <= half + radius + self.reach {
                    visit(self, arc, share, 1.0 / count);
                }
            });
        }
    }

    /// An edge or a tube, where it lies over a bulge.
    fn meet_segment(&mut self, element: Element, number: usize) {
        let (sheet, Element::Segment { from, to, .. }) = (self.sheet, element.placed(&self.pose)) else { return };
        self.each_start(element, |finder, arc, share, stretch| {
            let slope = |share: f64| sheet.face(arc).nearest(sheet, from.lerp(to, share), false).front.dot(to - from);
            if slope(share - 0.5 * stretch) > 0.0 || slope(share + 0.5 * stretch) <= 0.0 {
                return;
            }
            finder.offer_lowest(SheetFeature { share, ..Self::feature(element, sheet.face(arc)) }, number, stretch);
        });
    }

    /// A cone's side, where it lies over a bulge.
    fn meet_flank(&mut self, element: Element, number: usize) {
        let (sheet, Element::Flank { base, tip, .. }) = (self.sheet, element.placed(&self.pose)) else { return };
        self.each_start(element, |finder, arc, share, stretch| {
            let toward = -sheet.face(arc).nearest(sheet, base.lerp(tip, share), false).front;
            finder.offer_lowest(
                SheetFeature { share, toward, ..Self::feature(element, sheet.face(arc)) },
                number,
                stretch,
            );
        });
    }

    /// Searches along a straight line from where a feature starts, and reports the lowest point if the line rises within a
    /// `stretch` of it. One that lies level along the face is held at its ends.
    fn offer_lowest(&mut self, mut feature: SheetFeature, number: usize, stretch: f64) {
        let (sheet, reading) = (self.sheet, feature.read(self.sheet, &self.pose));
        feature.toward = -reading.normal;
        let line = feature.element.placed(&self.pose).generator(feature.toward);
        let Element::Segment { from, to, radius } = line else { return };
        feature.share = (reading.core - from).dot(to - from) / from.distance_squared(to);
        feature.site.arc = sheet.profile.arc_under(feature.site.arc, sheet.flatten(reading.core), false);
        let rises = |step: f64| {
            let beside = from.lerp(to, (feature.share + step).larger(0.0).smaller(1.0));
            let beside = Reading::of_ball(beside, radius, &feature.site, feature.site.nearest(sheet, beside, false));
            beside.gap - reading.gap > self.query.tolerance
        };
        if reading.beyond < 0.0 && reading.gap <= self.query.margin && (rises(stretch) || rises(-stretch)) {
            self.offer_on_face(feature, [number, 0], &reading, true);
        }
    }

    /// Whether a point is within a distance of the axis of a revolved sheet.
    pub(super) fn is_round_axis(&self, point: DVec3, distance: f64) -> bool {
        self.sheet.sweep == Sweep::Revolve && point.xy().length() < distance
    }

    /// A rim has its lowest points. One that faces the sheet also stands on four that are fixed in it, as on a plane.
    fn meet_rim(&mut self, center: DVec3, axis: DVec3, radius: f64, number: usize) {
        let (sheet, element) = (self.sheet, Element::Circle { center, axis, radius });
        let (middle, facing) = (self.pose.to_world(center), self.pose.rotation * axis);
        let (mut stands, tolerance) = (false, self.query.tolerance);
        sheet.profile.each_nearest(sheet.flatten(middle), self.reach, radius + self.query.stride, |nearest| {
            let Nearest::Along(arc, _) = nearest else { return };
            let Place { point, front, curvature, .. } = sheet.face(arc).nearest(sheet, middle, false);
            // Even edge on, it may pass twice over what bulges more sharply than it does itself.
            let is_peg = self.is_round_axis(point, SHARPER * radius) && point.xy().dot(front.xy()) > 0.0;
            let straddles = is_peg || -curvature * SHARPER * radius > 1.0;
            // So does one that is round a peg, where it may touch all round.
            let is_round_peg =
                self.convex.is_hollow() && self.is_round_axis(middle, radius) && front.z * facing.z <= 0.0;
            let faces = -facing.dot(front) >= FRAC_1_SQRT_2 || (is_round_peg && facing.z.abs() >= FRAC_1_SQRT_2);
            let [x, y] = [self.pose.rotation.x_axis, self.pose.rotation.y_axis];
            stands |= faces;
            for toward in [-front, x, y, -x, -y].into_iter().take(if faces || straddles { 5 } else { 1 }) {
                let mut feature = SheetFeature { toward, ..Self::feature(element, sheet.face(arc)) };
                let mut reading = feature.read(sheet, &self.pose);
                if reading.beyond > 0.0 {
                    // Its lowest point may be over another stretch than its centre is.
                    feature.site.arc = sheet.profile.arc_under(arc, sheet.flatten(reading.core), true);
                    reading = feature.read(sheet, &self.pose);
                }
                feature.toward = reading.core - middle;
                let rises = |sense: f64| {
                    let beside = middle + (feature.toward + facing.cross(feature.toward) * sense) * FRAC_1_SQRT_2;
                    let place = feature.site.nearest(sheet, beside, false);
                    (beside - place.point).dot(place.front) - reading.gap > tolerance
                };
                if !faces || rises(1.0) || rises(-1.0) {
                    self.offer_on_face(feature, [number, 0], &reading, reading.beyond <= tolerance);
                }
            }
        });
        for (corner, radial) in
            [DVec3::X, DVec3::Y, DVec3::NEG_X, DVec3::NEG_Y].into_iter().enumerate().filter(|_| stands)
        {
            self.meet_point(center + radial * radius, 0.0, 4 * corner + number);
        }
    }
}

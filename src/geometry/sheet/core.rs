//! A ball that moves over a sheet: how its normal turns, how it goes on over joints and edges, and where it would go through.

use glam::{DVec2, DVec3, Vec3Swizzles};

use super::element::Element;
use super::feature::{Reading, SheetFeature};
use super::meeting::{Meeting, SheetPoint, SheetQuery};
use super::profile::Nearest;
use super::site::{Azimuth, Site};
use super::{Sheet, Sweep};
use crate::extremes::Extremes;
use crate::geometry::skeleton::{Bound, Breach, Height};
use crate::geometry::{ContactPoint, Convex, Pose};

/// A rim rolls, and is as good as a ball about its centre, if the cosine of its axis with the normal is below this.
const ROLLING: f64 = 0.1;

/// A thing keeps its lane until it is this share of the shortest loop away from it: about a third of a circle's radius.
const LAPSE: f64 = 0.05;

/// Within this share of the grain from its axis, a sheet is taken to curve alike in all directions. The error of that, and
/// of the rounding of n_ρ / ρ further out, is about as much.
const ON_AXIS: f64 = 1e-6;

/// A ball on the face of a sheet, in the world.
#[derive(Clone, Copy, Default)]
pub struct Glide {
    pub gap: f64,
    pub normal: DVec3,
    /// The normal's rate of change, and the most that it can turn for each metre that the ball's centre goes.
    pub turning: DVec3,
    pub curvature: f64,
    /// See [`SheetFeature::beyond`].
    pub beyond: f64,
}

impl SheetFeature {
    /// For a ball on the face, whose centre is at a point and has a velocity.
    ///
    /// Along a profile of curvature κ, the centre at a height d keeps to a curve of radius 1/κ − d. So the normal turns
    /// back by κ / (1 − κ d) for each metre. Round the axis it is carried along, and turns by n_ρ / ρ.
    pub fn glide(&self, sheet: &Sheet, center: DVec3, velocity: DVec3) -> Glide {
        let (center, velocity) = (sheet.pose.to_local(center), sheet.pose.unrotate(velocity));
        let place = self.site.nearest(sheet, center, false);
        let height = (center - place.point).dot(place.front);
        let along = -place.curvature / (1.0 - place.curvature * height);
        let across = match sheet.sweep {
            Sweep::Extrude => 0.0,
            _ if center.xy().length() <= ON_AXIS * sheet.grain => along,
            _ => place.front.xy().dot(center.xy()) / center.xy().length_squared(),
        };
        let aside = place.front.cross(place.tangent);
        let turning = place.tangent * (along * velocity.dot(place.tangent)) + aside * (across * velocity.dot(aside));
        Glide {
            gap: height - self.element.rounding(),
            normal: sheet.pose.rotation * place.front,
            turning: sheet.pose.rotation * turning,
            curvature: along.abs().larger(across.abs()),
            beyond: place.beyond,
        }
    }
}

impl SheetPoint {
    /// If it is as good as a ball's contact with the face, with its shape at this pose: its arc, and that ball's radius.
    pub fn as_ball(&self, pose: &Pose) -> Option<(usize, f64)> {
        let (site, element) = (&self.feature.site, self.feature.element.placed(pose));
        let ContactPoint { position, normal, .. } = self.contact;
        let radius = match element {
            // A ring that hangs on a peg has its centre on the other side.
            Element::Circle { center, axis, radius }
                if axis.dot(normal).abs() < ROLLING && (center - position).dot(normal) > 0.0 =>
            {
                radius
            }
            Element::Point { radius, .. } => radius,
            _ => return None,
        };
        // The points that close a ball in round the axis of a funnel are not its nearest.
        let is_plain = !matches!(site.azimuth, Azimuth::Fixed(radial) if radial.y != 0.0);
        (site.is_face() && is_plain).then_some((site.arc, radius))
    }
}

impl Sheet {
    /// The gap and the normal of a ball at a world point, over the stretch about an `arc` that it keeps up to date. A point
    /// that is past an edge has none.
    pub(crate) fn follow(&self, arc: &mut usize, center: DVec3, radius: f64) -> Option<(f64, DVec3)> {
        let center = self.pose.to_local(center);
        let flat = self.flatten(center);
        *arc = self.profile.arc_under((*arc).min(self.profile.arcs.len() - 1), flat, true);
        let tips = &self.profile.arcs[*arc].tips;
        let vertex = (0..2).find(|&end| tips[end].is_sharp() && (tips[end].lead(flat) > 0.0) == (end == 1));
        let side = (center.y.abs() > self.half_width).then_some(self.half_width.copysign(center.y));
        let site = Site { vertex, side, ..self.face(*arc) };
        let Reading { gap, normal, .. } = Reading::of_ball(center, radius, &site, site.nearest(self, center, true));
        (site.is_face() || radius > 0.0).then(|| (gap, self.pose.rotation * normal))
    }

    /// The height over it of a point in its own frame. One that is below `deepest` is behind it, and nothing beyond
    /// `reach` is looked at.
    pub(in crate::geometry) fn height(&self, point: DVec3, [deepest, reach]: [f64; 2], lane: Option<f64>) -> Height {
        let (flat, aside) = (self.flatten(point), (point.y.abs() - self.half_width).larger(0.0));
        let (mut nearest, mut clear) = ((reach, DVec2::ZERO), reach);
        self.profile.each_nearest(flat, reach, 0.0, |found| {
            let place = match found {
                Nearest::Along(_, foot) if self.crossings.hides(lane, foot.parameter) => return,
                Nearest::Along(_, foot) => match (flat - foot.point).dot(foot.normal) {
                    gap if gap >= deepest && aside == 0.0 => (gap, foot.normal),
                    gap => (DVec2::new(gap, aside).length(), DVec2::ZERO),
                },
                Nearest::Vertex(arc, end) => (flat.distance(self.profile.arcs[arc].tips[end].point), DVec2::ZERO),
            };
            clear = clear.smaller(place.0.larger(nearest.0));
            nearest = if place.0 < nearest.0 { place } else { nearest };
        });
        let radial = if self.sweep == Sweep::Extrude { DVec2::X } else { point.xy().normalize_or(DVec2::X) };
        let (value, normal) = (nearest.0, (radial * nearest.1.x).extend(nearest.1.y));
        // Round its axis, a funnel's wall bends toward the point the more sharply the nearer that is.
        let round = if self.sweep == Sweep::Revolve && nearest.1.x < 0.0 { flat.x / -nearest.1.x } else { self.grain };
        let radius = self.grain.smaller(round).larger(deepest.abs());
        Height {
            value,
            normal,
            bound: Bound::Sheet { radius, clear: if normal == DVec3::ZERO { value } else { clear } },
        }
    }

    /// The least radius of what stands out round its axis as a peg does, within `reach` of a world point.
    pub(in crate::geometry) fn girth(&self, point: DVec3, reach: f64) -> f64 {
        let mut least = f64::INFINITY;
        if self.sweep == Sweep::Revolve {
            self.profile.each_nearest(self.flatten(self.pose.to_local(point)), reach, 0.0, |found| match found {
                Nearest::Along(_, foot) if foot.normal.x > 0.0 => least = least.smaller(foot.point.x / foot.normal.x),
                _ => {}
            });
        }
        least
    }

    /// Whether a thing that lies within `radius` of a world point is still in a lane.
    pub(crate) fn keeps_lane(&self, lane: f64, center: DVec3, radius: f64) -> bool {
        let Some(reach) = self.shortest_loop.map(|shortest| radius + LAPSE * shortest) else { return false };
        let center = self.pose.to_local(center);
        let place = self.face(self.profile.arc_at(lane)).nearest(self, center, true);
        place.beyond <= reach && place.point.distance(center) <= reach
    }

    /// Where a ball that moves by `shift` from a world point would end up more than `depth` deep, if it came from the front.
    pub(crate) fn breach(
        &self,
        (center, radius): (DVec3, f64),
        shift: DVec3,
        depth: f64,
        lane: Option<f64>,
    ) -> Option<Breach> {
        let (ball, at) = (Convex::Sphere { radius }, |share: f64| Pose::at(center + shift * share));
        let (query, mut meeting) =
            (SheetQuery { margin: -depth, tolerance: 0.0, stride: shift.length(), lane }, Meeting::default());
        self.meet(&ball, &at(1.0), &query, &mut meeting);
        let breach = |SheetPoint { contact, feature, is_real, .. }: &SheetPoint| {
            let start = feature.at(self, &at(0.0)).gap;
            let floor = start.smaller(-depth);
            let (excess, share) = (floor - contact.gap, (start - floor) / (start - contact.gap));
            let came_from_the_front = start + radius >= -self.capture(radius);
            (excess > 0.0 && came_from_the_front && (*is_real || feature.beyond(self, &ball, &at(share)) <= 0.0))
                .then_some(Breach { normal: contact.normal, excess, share })
        };
        meeting
            .points
            .iter()
            .filter_map(breach)
            .reduce(|first, next| if next.share < first.share { next } else { first })
    }
}

//! Sweeps and overlaps for each kind of pair. A point is a ray, and a ball needs only the nearest places to its centre.

use std::borrow::Cow;

use glam::DVec3;

use super::patch::Patch;
use super::ray::{Ray, Strike};
use super::slide::{Gaps, Obstacle, Slide, Tolerances};
use crate::extremes::Extremes;
use crate::geometry::{Convex, Pose, Sheet, Sweep, Touch, Triangle};

/// A ball strides as one of at least this share of the radius that it goes round, so that a speck takes few strides.
const SMALLEST_BALL: f64 = 1e-4;

/// A unit direction runs along an endless sheet if less than this much of it is across.
const ALONG: f64 = 1e-11;

impl Slide<'_> {
    fn is_point(&self) -> bool {
        self.convex.bounding_radius() == 0.0
    }

    fn ball(&self) -> Option<f64> {
        if let Convex::Sphere { radius } = *self.convex { Some(radius) } else { None }
    }

    /// What it is to anything but a rod. Only two rods need their skins, since they could not tell crossing from passing.
    fn bare(&self) -> Cow<'_, Convex> {
        if self.convex.is_hollow() { Cow::Borrowed(self.convex) } else { self.convex.outside() }
    }

    /// Where it first strikes a solid or a mesh. A strike beyond `limit` metres may be left out.
    ///
    /// If the two overlap at the start it strikes at once, and the normal is a way out.
    pub fn against(&self, other: &Convex, pose: &Pose, limit: f64) -> Option<Strike> {
        let reversed = Slide { convex: other, pose: *pose, direction: -self.direction };
        let is_ring = matches!(self.convex, Convex::Ring { .. });
        if self.is_point() {
            return other.cast_ray(pose, &self.ray(), limit, true);
        } else if reversed.is_point() || (is_ring && reversed.ball().is_some()) {
            let Strike { distance, point, normal } = reversed.against(self.convex, &self.pose, limit)?;
            return Some(Strike { distance, point: point + self.direction * distance, normal: -normal });
        }
        let tolerances = self.tolerances(pose.position, other.finite_size(), other.thickness());
        let Some(mesh) = other.mesh() else {
            return self.against_piece(Obstacle::Solid(other, pose), limit, tolerances);
        };
        let local =
            Slide { convex: &self.bare(), pose: pose.relative(&self.pose), direction: pose.unrotate(self.direction) };
        let (low, high) = local.convex.extent(&local.pose);
        let (center, half) = (low.midpoint(high), 0.5 * (high - low) + tolerances.graze);
        let strike =
            |triangle: &Triangle, limit: f64| local.against_piece(Obstacle::Triangle(triangle), limit, tolerances);
        let (index, distance) = mesh.first_on_ray(center, local.direction, half, limit, |triangle, limit| {
            strike(triangle, limit).map(|strike| strike.distance)
        })?;
        let Strike { point, normal, .. } = strike(&mesh.triangle(index), limit)?;
        Some(Strike { distance, point: pose.to_world(point), normal: pose.rotation * normal })
    }

    fn against_piece(&self, other: Obstacle, limit: f64, tolerances: Tolerances) -> Option<Strike> {
        let filled = self.against_filled(other, [0.0, limit], tolerances)?;
        let is_true = |side: Obstacle| match side {
            Obstacle::Solid(ring @ Convex::Ring { .. }, pose) => {
                ring.height_of(pose.to_local(filled.point)) <= tolerances.rounding
            }
            _ => true,
        };
        let is_plane = matches!(other, Obstacle::Solid(Convex::HalfSpace, _));
        let sides = [Obstacle::Solid(self.convex, &self.pose_at(filled.distance)), other];
        let has_ring = sides.iter().any(|side| matches!(side, Obstacle::Solid(Convex::Ring { .. }, _)));
        if is_plane || !has_ring || (filled.distance > 0.0 && sides.into_iter().all(is_true)) {
            return Some(filled);
        }
        if let (Some(_), Obstacle::Solid(&Convex::Ring { radius, inner_radius, half_length }, pose)) =
            (self.ball(), other)
        {
            let end = (pose.position - self.pose.position).dot(self.direction)
                + radius
                + half_length
                + self.convex.thickness();
            return self.ball_against(
                [filled.distance, limit.smaller(end)],
                inner_radius,
                tolerances,
                &|center, stride, visit| {
                    let at = pose.to_local(center);
                    let outward = at.with_z(0.0).normalize_or(DVec3::X);
                    let nearest = outward * outward.dot(at).clamp(inner_radius, radius);
                    visit(pose.to_world(nearest.with_z(at.z.clamp(-half_length, half_length))));
                    stride
                },
            );
        }
        self.against_patches(Patch::of(other), limit, tolerances)
    }

    fn against_patches(&self, other: Patch, limit: f64, tolerances: Tolerances) -> Option<Strike> {
        self.search(other, tolerances, &|own, other, start, tolerances| {
            own.against_filled(other, [start, limit], tolerances).filter(|strike| strike.distance <= limit)
        })
    }

    /// As a ball, against something whose hollows have about this `radius`. `nearest` visits the nearest places to a centre.
    /// It is given a stride, within which a concave gap sinks by under an eighth of the ball, and says how far to go.
    fn ball_against(&self, range: [f64; 2], radius: f64, tolerances: Tolerances, nearest: &Nearest) -> Option<Strike> {
        let own = self.convex.thickness();
        let stride = 0.5 * (radius * own.larger(SMALLEST_BALL * radius).smaller(radius)).sqrt();
        self.march(range, tolerances, &mut |distance| {
            let (center, mut gaps) = (self.ray().at(distance), Gaps::new());
            let way = nearest(center, stride, &mut |point| {
                let (normal, gap) = ((center - point).normalize_or(-self.direction), center.distance(point) - own);
                gaps.push(Touch { gap, normal, position: point + normal * (0.5 * gap) });
            });
            (gaps, way)
        })
    }

    /// As [`Self::against`], for either side of a sheet.
    pub fn against_sheet(&self, sheet: &Sheet, limit: f64) -> Option<Strike> {
        if self.is_point() {
            return sheet.cast_ray(&self.ray(), limit);
        }
        let (radius, tolerances) = (self.convex.bounding_radius(), self.sheet_tolerances(sheet));
        let [start, end] = sheet.range_of(&self.ray(), radius + tolerances.graze).filter(|range| range[0] <= limit)?;
        if self.ball().is_some() {
            return self.ball_against(
                [start, end.smaller(limit)],
                sheet.grain(),
                tolerances,
                &|center, stride, visit| {
                    let mut room = sheet.size();
                    while room > stride && sheet.may_reach(center, radius + room) {
                        room *= 0.5;
                    }
                    if room <= stride {
                        sheet.each_nearest_point(center, radius + stride, visit);
                    }
                    sheet.way_within(&Ray { origin: center, ..self.ray() }, radius, room.larger(stride))
                },
            );
        }
        // Along an endless sheet nothing changes, so only the motion across it is followed.
        let (axis, is_endless) =
            (sheet.pose().rotation.y_axis, sheet.sweep() == Sweep::Extrude && sheet.half_width().is_infinite());
        let (across, speed) = self.direction.reject_from_normalized(axis).normalize_and_length();
        let (direction, speed) = if is_endless && speed > ALONG { (across, speed) } else { (self.direction, 1.0) };
        let whole = Patch::of_sheet(sheet, self.pose.position, radius);
        let strike = Slide { direction, ..*self }.against_patches(whole, end.smaller(limit) * speed, tolerances)?;
        let distance = strike.distance / speed;
        Some(Strike {
            distance,
            point: strike.point + (self.direction * distance - direction * strike.distance),
            ..strike
        })
    }

    fn sheet_tolerances(&self, sheet: &Sheet) -> Tolerances {
        self.tolerances(sheet.pose().position, sheet.size() + sheet.shown_half_width(), 0.0)
    }

    /// Whether it overlaps or touches a solid or a mesh where it starts.
    pub fn overlaps(&self, other: &Convex, pose: &Pose) -> bool {
        if self.is_point() {
            return other.holds(pose, self.pose.position);
        } else if other.bounding_radius() == 0.0 {
            return self.convex.holds(&self.pose, pose.position);
        }
        let tolerances = self.tolerances(pose.position, other.finite_size(), other.thickness());
        let Some(mesh) = other.mesh() else {
            return self.overlaps_patches(Patch::of(Obstacle::Solid(other, pose)), tolerances);
        };
        let (local, mut is_met) = (Slide { convex: &self.bare(), pose: pose.relative(&self.pose), ..*self }, false);
        let (low, high) = local.convex.extent(&local.pose);
        mesh.each_in_box(low - tolerances.graze, high + tolerances.graze, |_, triangle| {
            is_met = is_met || local.overlaps_patches(Patch::Whole(Obstacle::Triangle(triangle)), tolerances);
        });
        is_met
    }

    /// The same for a sheet.
    pub fn overlaps_sheet(&self, sheet: &Sheet) -> bool {
        let (center, radius, tolerances) =
            (self.pose.position, self.convex.bounding_radius(), self.sheet_tolerances(sheet));
        let (reach, mut is_met) = (radius + tolerances.graze, false);
        if self.ball().is_some() {
            sheet.each_nearest_point(center, reach, |point| is_met |= point.distance(center) <= reach);
            return is_met;
        }
        sheet.may_reach(center, reach) && self.overlaps_patches(Patch::of_sheet(sheet, center, radius), tolerances)
    }

    fn overlaps_patches(&self, other: Patch, tolerances: Tolerances) -> bool {
        let strike = self.ray().strike(0.0, -self.direction);
        self.search(other, tolerances, &|own, other, _, tolerances| {
            own.touches_filled(other, tolerances).then_some(strike)
        })
        .is_some()
    }
}

/// See [`Slide::ball_against`].
type Nearest<'a> = dyn Fn(DVec3, f64, &mut dyn FnMut(DVec3)) -> f64 + 'a;

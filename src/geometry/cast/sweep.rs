//! A solid that slides along a ray without turning.
//!
//! The narrow phase gives each gap g and its normal n, so the gap closes at −n · d for each metre along d. The gap between
//! convex solids is a convex function of the distance gone, which lies above its tangents. So Newton's method never steps
//! past the first touch, and a gap that has stopped closing never closes again (conservative advancement, after Mirtich).
//!
//! A hollow or a sheet has several gaps, and some are concave. Those are looked at in strides, within which a concave one
//! cannot sink far, and an overlap is then followed back to where it began.

use std::borrow::Cow;

use arrayvec::ArrayVec;
use glam::DVec3;

use super::ray::{Ray, Strike};
use crate::extremes::Extremes;
use crate::geometry::{AxisHint, Convex, Manifold, Pose, Query, Sheet, Touch, Triangle, collide};

/// A gap that closes by less than this for each metre is steady: normals are no more exact.
const STEADY: f64 = 1e-11;

/// Strides treat a solid as at least this share as thick as the radius of what it meets, so that a speck takes few of them.
const THINNEST: f64 = 1e-4;

/// The most looks in one sweep. A convex pair takes about five, and a ball that crosses a bowl some tens.
const MOST_LOOKS: usize = 100_000;

/// The most steps back to where an overlap began. Newton's method takes about two, and halving takes the rest.
const MOST_STEPS: usize = 100;

/// The gaps at one place along the way: those of a manifold, or of both sides of a sheet.
type Gaps = ArrayVec<Touch, 16>;

/// A solid, where it starts, and the unit direction that it moves in.
#[derive(Clone, Copy)]
pub struct Slide<'a> {
    pub convex: &'a Convex,
    pub pose: Pose,
    pub direction: DVec3,
}

/// The lengths within which a pair touches, in metres.
#[derive(Clone, Copy)]
struct Tolerances {
    rounding: f64,
    graze: f64,
}

fn deepest<'a>(gaps: impl IntoIterator<Item = &'a Touch>) -> Option<Touch> {
    gaps.into_iter().copied().reduce(|best, next| if next.gap < best.gap { next } else { best })
}

/// How far something of this thickness may go along a wall of this radius, and sink by no more than an eighth of itself.
fn stride(radius: f64, thickness: f64) -> f64 {
    0.5 * (radius * thickness.larger(THINNEST * radius).smaller(radius)).sqrt()
}

/// One piece of what a solid slides toward.
#[derive(Clone, Copy)]
enum Obstacle<'a> {
    Solid(&'a Convex, &'a Pose),
    Triangle(&'a Triangle),
}

impl Obstacle<'_> {
    /// Its point that is farthest along a direction.
    fn support(self, direction: DVec3) -> DVec3 {
        match self {
            Self::Solid(convex, pose) => pose.to_world(convex.support(pose.unrotate(direction))),
            Self::Triangle(&Triangle([a, b, c])) => {
                [b, c].into_iter().fold(a, |best, next| if (next - best).dot(direction) > 0.0 { next } else { best })
            }
        }
    }

    fn manifold(self, convex: &Convex, pose: &Pose, margin: f64, tolerance: f64) -> Manifold {
        let (query, mut out) = (Query { margin, tolerance, travel: DVec3::ZERO }, Manifold::default());
        match self {
            Self::Solid(other, place) => {
                collide(convex, pose, other, place, &query, &mut AxisHint::default(), &mut out)
            }
            Self::Triangle(triangle) => triangle.collide(convex, pose, &query, &mut out),
        }
        out
    }
}

impl Slide<'_> {
    /// An overlap of less than this share of the thinner side is only a touch. It is a hundred times the exact tier's
    /// touching distance, so that what rests on a floor can be swept along it, and over its seams.
    pub const GRAZE: f64 = 1e-8;

    fn ray(&self) -> Ray {
        Ray { origin: self.pose.position, direction: self.direction }
    }

    fn pose_at(&self, distance: f64) -> Pose {
        Pose { position: self.ray().at(distance), ..self.pose }
    }

    fn is_point(&self) -> bool {
        self.convex.bounding_radius() == 0.0
    }

    fn closing(&self, touch: &Touch) -> f64 {
        -touch.normal.dot(self.direction)
    }

    fn tolerances(&self, position: DVec3, size: f64, thickness: f64) -> Tolerances {
        let (own, rounding) =
            (self.convex.thickness(), self.ray().slack(position, size + self.convex.bounding_radius()));
        Tolerances {
            rounding,
            graze: Self::GRAZE * if thickness > 0.0 { own.smaller(thickness) } else { own } + 4.0 * rounding,
        }
    }

    /// The gap that would close first, or the deepest overlap that is growing.
    fn leading(&self, gaps: &Gaps) -> Option<Touch> {
        deepest(gaps.iter().filter(|touch| self.closing(touch) > STEADY))
    }

    /// Goes through a range of distances until an overlap is more than a graze, and gives where that began.
    ///
    /// `look` gives the gaps at a distance, and how much further they can be relied on.
    fn march(
        &self,
        [start, end]: [f64; 2],
        Tolerances { rounding, graze }: Tolerances,
        look: &mut dyn FnMut(f64) -> (Gaps, f64),
    ) -> Option<Strike> {
        let strike = |distance: f64, Touch { gap, normal, position }: Touch| Strike {
            distance,
            point: position - normal * (0.5 * gap),
            normal,
        };
        // The last place at which it was clear, and the gap that led there.
        let (mut clear, mut ahead, mut distance, mut looks) = (0.0, None, start, 0);
        let mut overlap = loop {
            let (gaps, reliable) = look(distance);
            if let Some(touch) = deepest(&gaps).filter(|touch| touch.gap < -graze) {
                break touch;
            }
            if self.leading(&gaps).is_none_or(|touch| touch.gap > 0.0) {
                (clear, ahead) = (distance, self.leading(&gaps));
            }
            let closing = gaps.iter().filter(|touch| self.closing(touch) > STEADY);
            let steps = closing.map(|touch| (touch.gap + 2.0 * graze) / self.closing(touch));
            let next = distance + steps.fold(reliable, f64::smaller);
            looks += 1;
            if clear > end || next.is_infinite() || looks == MOST_LOOKS {
                return None;
            }
            distance = next;
        };
        if distance == 0.0 {
            return Some(strike(0.0, overlap));
        }
        let (mut sunk, mut newest) = (distance, Some(overlap));
        for _ in 0..MOST_STEPS {
            let root = |from: f64, touch: Touch| (from + touch.gap / self.closing(&touch)).larger(0.0);
            if let Some(touch) = newest.filter(|touch| touch.gap.abs() <= rounding && self.closing(touch) > STEADY) {
                let root = root(distance, touch).smaller(sunk);
                let position = touch.position + self.direction * (0.5 * (root - distance));
                return Some(strike(root, Touch { position, gap: 0.0, ..touch }));
            } else if sunk - clear <= rounding {
                break;
            }
            let guesses = [newest.map(|touch| root(distance, touch)), ahead.map(|touch| root(clear, touch))];
            let is_new = |&guess: &f64| (clear..sunk).contains(&guess) && guess != distance;
            distance = guesses.into_iter().flatten().find(is_new).unwrap_or(clear.midpoint(sunk));
            let gaps = look(distance).0;
            newest = deepest(&gaps).filter(|touch| touch.gap < -graze).or(self.leading(&gaps));
            match newest.filter(|touch| touch.gap <= 0.0) {
                Some(touch) => (sunk, overlap) = (distance, touch),
                None => (clear, ahead) = (distance, newest),
            }
        }
        // Between things that have no thickness, an overlap is deep as soon as it begins.
        Some(strike(sunk, ahead.filter(|touch| touch.gap < -overlap.gap).unwrap_or(overlap)))
    }

    /// With no hollow on either side.
    fn against_convex(&self, other: Obstacle, limit: f64, tolerances: Tolerances) -> Option<Strike> {
        let (Tolerances { rounding, graze }, within) = (tolerances, other.support(-self.direction));
        self.march([0.0, limit], tolerances, &mut |distance| {
            let own = self.pose_at(distance);
            let margin = 2.0 * (own.position.distance(within) + graze);
            let Manifold { normal, separation: gap, points } = other.manifold(self.convex, &own, margin, rounding);
            // A face or an edge that lands flat touches in the middle of its corners.
            let nearest = points.iter().filter(|point| point.gap <= gap + graze);
            let (count, sum) =
                nearest.fold((0.0, DVec3::ZERO), |(count, sum), point| (count + 1.0, sum + point.position));
            let tip = || Obstacle::Solid(self.convex, &own).support(-normal) - normal * (0.5 * gap);
            let position =
                if count > 0.0 { sum / count } else { points.first().map_or_else(tip, |point| point.position) };
            (Gaps::from_iter([Touch { gap, normal, position }]), f64::INFINITY)
        })
    }

    fn against_piece(&self, other: Obstacle, limit: f64, tolerances: Tolerances) -> Option<Strike> {
        let solid = if let Obstacle::Solid(convex, _) = other { convex } else { &Convex::Sphere { radius: 0.0 } };
        let hollows = [self.convex, solid].map(Convex::inner_radius).into_iter().flatten();
        let Some(radius) = hollows.reduce(f64::smaller).filter(|_| !matches!(solid, Convex::HalfSpace)) else {
            return self.against_convex(other, limit, tolerances);
        };
        let (own, outside) = (Slide { convex: &self.convex.outside(), ..*self }, solid.outside());
        let filled = if let Obstacle::Solid(_, pose) = other { Obstacle::Solid(&outside, pose) } else { other };
        let start = own.against_convex(filled, limit, tolerances)?.distance;
        let end =
            (other.support(self.direction) - self.pose.position).dot(self.direction) + self.convex.bounding_radius();
        let stride = stride(radius, self.convex.half_wall() + solid.half_wall());
        self.march([start, limit.smaller(end)], tolerances, &mut |distance| {
            let Manifold { separation, points, .. } =
                other.manifold(self.convex, &self.pose_at(distance), stride, tolerances.rounding);
            let gaps = points.iter().map(|at| Touch { gap: at.gap, normal: at.normal, position: at.position });
            (gaps.collect(), stride.larger(separation))
        })
    }

    /// Where it first strikes a solid or a mesh. A strike beyond `limit` metres may be left out.
    ///
    /// If the two overlap at the start it strikes at once, and the normal is the shortest way out.
    pub fn against(&self, other: &Convex, pose: &Pose, limit: f64) -> Option<Strike> {
        if self.is_point() {
            return other.cast_ray(pose, &self.ray(), limit, true);
        }
        let tolerances = self.tolerances(pose.position, other.finite_size(), other.thickness());
        let Some(mesh) = other.mesh() else {
            return self.against_piece(Obstacle::Solid(other, pose), limit, tolerances);
        };
        // A rod needs no skin here, since it cannot slip through a face.
        let bare = if self.convex.is_hollow() { Cow::Borrowed(self.convex) } else { self.convex.outside() };
        let local = Slide { convex: &bare, pose: pose.relative(&self.pose), direction: pose.unrotate(self.direction) };
        let (low, high) = local.convex.extent(&local.pose);
        let (center, half) = (low.midpoint(high), 0.5 * (high - low) + self.convex.skin() + tolerances.graze);
        let strike =
            |triangle: &Triangle, limit: f64| local.against_piece(Obstacle::Triangle(triangle), limit, tolerances);
        let (index, distance) = mesh.first_on_ray(center, local.direction, half, limit, |triangle, limit| {
            strike(triangle, limit).map(|strike| strike.distance)
        })?;
        let Strike { point, normal, .. } = strike(&mesh.triangle(index), limit)?;
        Some(Strike { distance, point: pose.to_world(point), normal: pose.rotation * normal })
    }

    /// The same for either side of a sheet.
    pub fn against_sheet(&self, sheet: &Sheet, limit: f64) -> Option<Strike> {
        if self.is_point() {
            return sheet.cast_ray(&self.ray(), limit);
        }
        let (radius, tolerances) = (self.convex.bounding_radius(), self.sheet_tolerances(sheet));
        let [start, end] = sheet.range_of(&self.ray(), radius + tolerances.graze)?;
        let stride = stride(sheet.grain(), self.convex.thickness());
        self.march([start, end.smaller(limit)], tolerances, &mut |distance| {
            let pose = self.pose_at(distance);
            let (mut room, mut gaps) = (sheet.size(), Gaps::new());
            while room > stride && sheet.may_reach(pose.position, radius + room) {
                room *= 0.5;
            }
            if room <= stride {
                room = stride;
                sheet.each_gap(self.convex, &pose, [stride, tolerances.graze], |touch, is_sure| {
                    gaps.extend((is_sure || self.closing(&touch) > STEADY).then_some(touch));
                });
            }
            (gaps, sheet.way_within(&Ray { origin: pose.position, ..self.ray() }, radius, room))
        })
    }

    fn sheet_tolerances(&self, sheet: &Sheet) -> Tolerances {
        self.tolerances(sheet.pose().position, sheet.size(), 0.0)
    }

    /// Whether it overlaps or touches a solid where it starts.
    pub fn overlaps(&self, other: &Convex, pose: &Pose) -> bool {
        if self.is_point() {
            return other.holds(pose, self.pose.position);
        } else if other.bounding_radius() == 0.0 {
            return self.convex.holds(&self.pose, pose.position);
        }
        let Tolerances { rounding, graze } = self.tolerances(pose.position, other.finite_size(), other.thickness());
        let manifold = Obstacle::Solid(other, pose).manifold(self.convex, &self.pose, graze, rounding);
        // In a hollow, a separation of zero with no points is only a bound.
        manifold.separation < 0.0 || !manifold.points.is_empty()
    }

    /// The same for a sheet.
    pub fn overlaps_sheet(&self, sheet: &Sheet) -> bool {
        let (graze, mut is_touching) = (self.sheet_tolerances(sheet).graze, false);
        if sheet.may_reach(self.pose.position, self.convex.bounding_radius() + graze) {
            sheet.each_gap(self.convex, &self.pose, [graze; 2], |_, _| is_touching = true);
        }
        is_touching
    }
}

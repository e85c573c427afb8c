//! A solid that slides along a ray without turning.
//!
//! The narrow phase gives each gap g and its normal n, so the gap closes at −n · d for each metre along d. The gap between
//! convex solids is a convex function of the distance gone, which lies above its tangents. So Newton's method never steps
//! past the first touch, and a gap that has stopped closing never closes again (conservative advancement, after Mirtich).
//!
//! A gap within a hollow is concave. Newton's method steps past that touch, and the overlap is followed back to where it began.

use glam::DVec3;
use smallvec::SmallVec;

use super::ray::{Ray, Strike};
use crate::extremes::Extremes;
use crate::geometry::{AxisHint, Cone, Convex, Manifold, Pose, Query, Touch, Triangle, collide};

/// A gap that closes by less than this for each metre is steady: normals are no more exact.
const STEADY: f64 = 1e-11;

/// For a graze, the thinner side counts as at least this share of the sliding solid's radius, since that sets the rounding
/// of the narrow phase.
const SLENDER: f64 = 0.1;

/// Two normals of one pair have less than this cosine only if one side has gone through the other.
const OPPOSITE: f64 = -0.9;

/// The most looks in one sweep. A convex pair takes about five, and a ball that crosses a bowl some tens.
const MOST_LOOKS: usize = 100_000;

/// The most steps back to where an overlap began. Newton's method takes about two, and halving takes the rest.
const MOST_STEPS: usize = 100;

/// The gaps at one place along the way.
pub(super) type Gaps = SmallVec<[Touch; 4]>;

/// A solid, where it starts, and the unit direction that it moves in.
#[derive(Clone, Copy)]
pub struct Slide<'a> {
    pub convex: &'a Convex,
    pub pose: Pose,
    pub direction: DVec3,
}

/// The lengths within which a pair touches, in metres.
#[derive(Clone, Copy)]
pub(super) struct Tolerances {
    pub rounding: f64,
    pub graze: f64,
}

fn deepest<'a>(gaps: impl IntoIterator<Item = &'a Touch>) -> Option<Touch> {
    gaps.into_iter().copied().reduce(|best, next| if next.gap < best.gap { next } else { best })
}

/// One piece of what a solid slides toward.
#[derive(Clone, Copy)]
pub(super) enum Obstacle<'a> {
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

    /// The centre and the radius of its hollow, if it is a shell.
    fn hollow(self) -> Option<(DVec3, f64)> {
        if let Self::Solid(&Convex::Shell { inner_radius, .. }, pose) = self {
            Some((pose.position, inner_radius))
        } else {
            None
        }
    }

    /// Its gap to the wall of a spherical hollow, which is at its farthest point from the centre. The normal is inward.
    fn gap_within(self, (center, radius): (DVec3, f64)) -> Touch {
        let (mut farthest, mut rounded) = (center, 0.0);
        let mut consider = |point: DVec3| {
            if point.distance_squared(center) > farthest.distance_squared(center) {
                farthest = point;
            }
        };
        match self {
            Self::Triangle(triangle) => triangle.0.into_iter().for_each(consider),
            Self::Solid(convex, pose) => {
                let away = pose.unrotate(pose.position - center).with_z(0.0);
                let mut consider = |point: DVec3| consider(pose.to_world(point));
                match (convex.polytope(), convex) {
                    (Some(polytope), _) => {
                        polytope.vertices.iter().for_each(|vertex| consider(*vertex * polytope.scale))
                    }
                    (_, &Convex::Cone { radius, height }) => {
                        [Cone { radius, height }.rim(away), Cone { radius, height }.tip()]
                            .into_iter()
                            .for_each(consider);
                    }
                    _ => [-1.0, 1.0].into_iter().for_each(|end| consider(convex.core_support(away.with_z(end)))),
                }
                rounded = convex.convex_radius();
            }
        }
        let (normal, gap) = ((center - farthest).normalize_or(DVec3::Z), radius - rounded - farthest.distance(center));
        Touch { gap, normal, position: center - normal * (radius - 0.5 * gap) }
    }

    /// With a solid as side A. Hollows are filled in, and only two rods have skins.
    fn manifold(self, convex: &Convex, pose: &Pose, margin: f64, tolerance: f64) -> Manifold {
        let (query, mut out) = (Query { margin, tolerance, travel: DVec3::ZERO }, Manifold::default());
        match self {
            Self::Solid(other @ Convex::Rod { .. }, place) if matches!(convex, Convex::Rod { .. }) => {
                collide(convex, pose, other, place, &query, &mut AxisHint::default(), &mut out);
            }
            Self::Solid(other, place) => {
                collide(&convex.outside(), pose, &other.outside(), place, &query, &mut AxisHint::default(), &mut out);
            }
            Self::Triangle(triangle) => triangle.collide(&convex.outside(), pose, &query, &mut out),
        }
        out
    }
}

impl Slide<'_> {
    /// An overlap of less than this share of the thinner side is only a touch. It is a hundred times the exact tier's
    /// touching distance, so that what rests on a floor can be swept along it, and over its seams.
    pub const GRAZE: f64 = 1e-8;

    pub(super) fn ray(&self) -> Ray {
        Ray { origin: self.pose.position, direction: self.direction }
    }

    pub(super) fn pose_at(&self, distance: f64) -> Pose {
        Pose { position: self.ray().at(distance), ..self.pose }
    }

    fn closing(&self, touch: &Touch) -> f64 {
        -touch.normal.dot(self.direction)
    }

    pub(super) fn tolerances(&self, position: DVec3, size: f64, thickness: f64) -> Tolerances {
        let (radius, own) = (self.convex.bounding_radius(), self.convex.thickness());
        let thinner = if thickness > 0.0 { own.smaller(thickness) } else { own };
        let rounding = self.ray().slack(position, size + radius);
        Tolerances { rounding, graze: Self::GRAZE * thinner.larger(SLENDER * radius) + 4.0 * rounding }
    }

    /// The gap that would close first, or the deepest overlap that is growing.
    fn leading(&self, gaps: &Gaps) -> Option<Touch> {
        deepest(gaps.iter().filter(|touch| self.closing(touch) > STEADY))
    }

    /// Goes through a range of distances until an overlap is more than a graze, and gives where that began. It is known
    /// that none has before the range.
    ///
    /// `look` gives the gaps at a distance, and how much further they can be relied on.
    pub(super) fn march(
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
        let (mut clear, mut ahead, mut distance, mut looks) = (start, None, start, 0);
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
        if distance == start {
            return Some(strike(start, overlap));
        }
        let (mut sunk, mut newest) = (distance, Some(overlap));
        for _ in 0..MOST_STEPS {
            let root = |from: f64, touch: Touch| (from + touch.gap / self.closing(&touch)).larger(start);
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

    /// If either side is a shell, the other's gap to the wall of its hollow after some distance.
    fn gap_in_shell(&self, other: Obstacle, distance: f64) -> Option<Touch> {
        let own = Obstacle::Solid(self.convex, &self.pose_at(distance));
        match [own, other].map(Obstacle::hollow) {
            _ if matches!(other, Obstacle::Solid(Convex::HalfSpace, _)) => None,
            [Some(hollow), smaller] if smaller.is_none_or(|smaller| smaller.1 < hollow.1) => {
                let touch = other.gap_within(hollow);
                Some(Touch { normal: -touch.normal, ..touch })
            }
            [_, hollow] => hollow.map(|hollow| own.gap_within(hollow)),
        }
    }

    /// Whether it overlaps or touches something where it starts, with any ring's hole filled in.
    pub(super) fn touches_filled(&self, other: Obstacle, Tolerances { rounding, graze }: Tolerances) -> bool {
        self.gap_in_shell(other, 0.0).is_none_or(|touch| touch.gap <= graze)
            && other.manifold(self.convex, &self.pose, 2.0 * graze, rounding).separation <= graze
    }

    /// Where it first strikes something within a range of distances, with any ring's hole filled in.
    ///
    /// What is wholly within a shell strikes its inner wall, and anything else its outer one.
    pub(super) fn against_filled(&self, other: Obstacle, range: [f64; 2], tolerances: Tolerances) -> Option<Strike> {
        let (Tolerances { rounding, graze }, within) = (tolerances, other.support(-self.direction));
        if let Some(touch) = self.gap_in_shell(other, range[0]).filter(|touch| touch.gap >= -graze) {
            let across = 2.0 * (touch.position.distance(within) + touch.position.distance(self.ray().at(range[0])));
            return self.march(range, tolerances, &mut |distance| {
                (Gaps::from_iter(self.gap_in_shell(other, distance)), across)
            });
        }
        let mut last_normal = DVec3::ZERO;
        self.march(range, tolerances, &mut |distance| {
            let own = self.pose_at(distance);
            let margin = 2.0 * (own.position.distance(within) + graze);
            let Manifold { normal, separation, points } = other.manifold(self.convex, &own, margin, rounding);
            // A face or an edge that lands flat touches in the middle of its corners.
            let nearest = points.iter().filter(|point| point.gap <= separation + graze);
            let (count, sum) =
                nearest.fold((0.0, DVec3::ZERO), |(count, sum), point| (count + 1.0, sum + point.position));
            let tip = || Obstacle::Solid(self.convex, &own).support(-normal) - normal * (0.5 * separation);
            let position =
                if count > 0.0 { sum / count } else { points.first().map_or_else(tip, |point| point.position) };
            // Things with no thickness go right through each other, and then seem to be parting.
            let sign = if separation.abs() <= 4.0 * graze && normal.dot(last_normal) < OPPOSITE { -1.0 } else { 1.0 };
            last_normal = normal * sign;
            (Gaps::from_iter([Touch { gap: separation * sign, normal: last_normal, position }]), f64::INFINITY)
        })
    }
}

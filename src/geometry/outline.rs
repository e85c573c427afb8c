//! Convex polygons in a plane, such as the area over which two flat faces touch.

use arrayvec::ArrayVec;
use glam::{DMat3, DVec2, DVec3};

use crate::extremes::Extremes;

/// The most corners that one face brings to an outline.
pub(super) const MOST_CORNERS: usize = 64;

/// A convex polygon, with its corners in anticlockwise order.
#[derive(Clone, Default)]
pub struct Outline(ArrayVec<DVec2, { 2 * MOST_CORNERS + 1 }>);

impl FromIterator<DVec2> for Outline {
    fn from_iter<Corners: IntoIterator<Item = DVec2>>(corners: Corners) -> Self {
        let mut outline = Self(corners.into_iter().collect());
        if outline.sides().map(|[from, to]| from.perp_dot(to)).sum::<f64>() < 0.0 {
            outline.0.reverse();
        }
        outline
    }
}

impl Outline {
    /// The convex polygon around some points in a plane, by gift wrapping. There is none if its
    /// area is under `thinnest` times its longest side squared.
    pub fn around(points: &[DVec2], thinnest: f64) -> Option<Self> {
        let first = points
            .iter()
            .copied()
            .reduce(|best, next| if (next.x, next.y) < (best.x, best.y) { next } else { best })?;
        let after = |&from: &DVec2| {
            let is_wider = |best: DVec2, next: DVec2| match (best - from).perp_dot(next - from) {
                0.0 => next.distance_squared(from) > best.distance_squared(from),
                turn => turn < 0.0,
            };
            Some(points.iter().fold(from, |best, &next| if is_wider(best, next) { next } else { best }))
                .filter(|&to| to != first)
        };
        let outline: Self = std::iter::successors(Some(first), after).take(points.len()).collect();
        let longest = outline.sides().map(|[from, to]| from.distance_squared(to)).fold(0.0, f64::larger);
        (outline.moments().z_axis.z > thinnest * longest).then_some(outline)
    }

    pub fn corners(&self) -> &[DVec2] {
        &self.0
    }

    /// The two ends of each side.
    pub fn sides(&self) -> impl Iterator<Item = [DVec2; 2]> {
        self.0.iter().zip(self.0.iter().cycle().skip(1)).map(|(&from, &to)| [from, to])
    }

    /// The part where a x + b y + c ≥ 0, for `linear` = (a, b, c).
    pub fn above(&self, linear: DVec3) -> Self {
        let mut kept = Self::default();
        for [from, to] in self.sides() {
            let [first, second] = [from, to].map(|corner| linear.dot(corner.extend(1.0)));
            let crossing = ((first < 0.0) != (second < 0.0)).then(|| from.lerp(to, first / (first - second)));
            for corner in (first >= 0.0).then_some(from).into_iter().chain(crossing) {
                // A cut adds one corner at most. More are repeats, which rounding made.
                kept.0.try_push(corner).ok();
            }
        }
        kept
    }

    /// The part that is also inside `other`.
    pub fn within(self, other: &Self) -> Self {
        other.sides().fold(self, |kept, [from, to]| {
            let inward = (to - from).perp();
            kept.above(inward.extend(-inward.dot(from)))
        })
    }

    /// ∫ u uᵀ dA with u = (x, y, 1): the area, and its first and second moments.
    ///
    /// Over a triangle of area A whose corners are uᵢ, it is A (Σ uᵢ uᵢᵀ + Σ uᵢ Σ uᵢᵀ) / 12.
    pub fn moments(&self) -> DMat3 {
        let square = |u: DVec3| DMat3::from_cols(u * u.x, u * u.y, u * u.z);
        self.sides().fold(DMat3::ZERO, |sum, [from, to]| {
            let [a, b, c] = [self.0[0], from, to].map(|corner| corner.extend(1.0));
            let area = 0.5 * (from - self.0[0]).perp_dot(to - self.0[0]);
            sum + (square(a) + square(b) + square(c) + square(a + b + c)) * (area / 12.0)
        })
    }

    /// The point of the polygon that is nearest to `point`.
    pub fn nearest(&self, point: DVec2) -> DVec2 {
        if self.sides().all(|[from, to]| (to - from).perp_dot(point - from) >= 0.0) {
            return point;
        }
        let each = self.sides().map(|side| nearest_on(side, point));
        each.reduce(|best, next| if (next - best).dot(next + best - 2.0 * point) < 0.0 { next } else { best })
            .unwrap_or(point)
    }
}

/// The point of a segment that is nearest to `point`.
pub fn nearest_on([from, to]: [DVec2; 2], point: DVec2) -> DVec2 {
    from.lerp(to, 1f64.smaller(0f64.larger((point - from).dot(to - from) / from.distance_squared(to))))
}

//! One piece of a profile: a graph over its chord, in a plane.

use glam::{DVec2, Vec3Swizzles};

use crate::extremes::Extremes;
use crate::geometry::curve::{Graph, Piece};

/// The most steps of a search along an arc. Newton's method takes about three, and halving takes the rest.
const MOST_STEPS: usize = 64;

/// A step of Newton's method below this leaves an error of its square, which is rounding.
const CONVERGED: f64 = 1e-8;

/// Past an end, an arc keeps its curvature for this much of u, which is its own length. Then it goes straight.
const CONTINUED: f64 = 2.0;

/// How an arc meets the next.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Knot {
    /// With no jump at all.
    Smooth,
    /// With a jump of curvature.
    Joint,
    /// At a corner that is hollow on the free side. Each arc goes on for so many metres behind the other, to seal it.
    Valley(f64),
    /// At a corner that stands out on the free side.
    Ridge,
    /// There is no next.
    End,
}

#[derive(Clone, Copy, Debug)]
pub struct Tip {
    pub point: DVec2,
    /// Of unit length, in the profile's direction.
    pub tangent: DVec2,
    pub knot: Knot,
}

impl Tip {
    /// How far a point is past it, in the profile's direction.
    pub fn lead(&self, point: DVec2) -> f64 {
        (point - self.point).dot(self.tangent)
    }

    pub fn is_sharp(&self) -> bool {
        matches!(self.knot, Knot::Ridge | Knot::End)
    }
}

/// The points `middle` + `half` u `axis` + f(u) times the axis turned to the left.
#[derive(Clone, Debug)]
pub struct Arc {
    start: f64,
    pub middle: DVec2,
    pub axis: DVec2,
    pub half: f64,
    height: Graph<f64>,
    /// A bound on its distance from its chord.
    pub sag: f64,
    /// Its start and its end. Two arcs that meet with no corner share one.
    pub tips: [Tip; 2],
    /// The same for a run of arcs that has no jump and turns by about a radian.
    pub stretch: u32,
}

/// A place on an arc, or on its continuation.
#[derive(Clone, Copy, Debug)]
pub struct Foot {
    pub point: DVec2,
    /// Of unit length, toward the free side.
    pub normal: DVec2,
    /// In 1/m, positive where it is hollow on the free side.
    pub curvature: f64,
    /// The curve's.
    pub parameter: f64,
    /// How many metres it is past a knot that is not smooth. It is negative within the arc.
    pub beyond: f64,
}

impl Arc {
    /// A piece that lies in the x–z plane, with its ends open.
    pub fn new(piece: &Piece) -> Self {
        let (axis, tip) = (piece.axis.xz().normalize(), |u| piece.at(u));
        let coefficients = piece.offset.coefficients.map(|each| axis.perp_dot(each.xz()));
        Self {
            start: piece.start,
            middle: piece.middle.xz(),
            axis,
            half: piece.half,
            height: Graph { coefficients, degree: piece.offset.degree },
            sag: coefficients.iter().map(|each| each.abs()).sum(),
            tips: [tip(-1.0), tip(1.0)].map(|at| Tip {
                point: at.position.xz(),
                tangent: at.tangent.xz().normalize(),
                knot: Knot::End,
            }),
            stretch: 0,
        }
    }

    /// The curve's parameter at a u.
    pub fn parameter(&self, u: f64) -> f64 {
        self.start + self.half * (u + 1.0)
    }

    /// f and its first two derivatives, at any u.
    fn height(&self, u: f64) -> [f64; 3] {
        if u.abs() <= 1.0 {
            return self.height.at(u);
        }
        let end = 1f64.copysign(u);
        let ([value, slope, bend], curved) = (self.height.at(end), (u - end).larger(-CONTINUED).smaller(CONTINUED));
        let (straight, last_slope) = (u - end - curved, slope + bend * curved);
        let value = value + curved * (slope + 0.5 * bend * curved) + straight * last_slope;
        [value, last_slope, if straight == 0.0 { bend } else { 0.0 }]
    }

    /// Whether any of it stands out toward the free side.
    pub fn bulges(&self) -> bool {
        self.height.degree > 1 && [-1.0, 0.0, 1.0].into_iter().any(|u| self.height(u)[2] < 0.0)
    }

    /// A point along and across the chord.
    fn local(&self, point: DVec2) -> DVec2 {
        DVec2::new(self.axis.dot(point - self.middle), self.axis.perp_dot(point - self.middle))
    }

    /// Whether it may come within `reach` of a point.
    pub fn may_reach(&self, point: DVec2, reach: f64) -> bool {
        let outside = (self.local(point).abs() - DVec2::new(self.half, self.sag)).max(DVec2::ZERO);
        outside.length_squared() <= reach * reach
    }

    /// A bound on |f″|: the sum of k (k − 1) |cₖ|.
    pub fn most_bend(&self) -> f64 {
        self.height.coefficients.iter().zip(0..).map(|(each, k)| f64::from(k * (k - 1)) * each.abs()).sum()
    }

    /// How far each end of a path is above its graph, and how far that height may depart from a straight line between them.
    /// The path is within `bow` of its chord along x. There are none if it stays further than `slack` from the arc.
    pub fn heights(&self, ends: [DVec2; 2], bow: f64, slack: f64) -> Option<([f64; 2], f64)> {
        let ([start, end], bow) = (ends.map(|end| self.local(end)), self.axis.abs() * bow);
        let reach = DVec2::new(self.half, self.sag) + bow + slack;
        if start.min(end).cmpgt(reach).any() || start.max(end).cmplt(-reach).any() {
            return None;
        }
        // Since f is zero at both ends its slope is zero between them, and so the bend bounds the slope too.
        let (bend, across) = (self.most_bend(), (end.x - start.x) / self.half);
        let departure = bow.y + bend * ((2.0 + CONTINUED) * bow.x / self.half + across * across / 8.0);
        Some(([start, end].map(|at| at.y - self.height(at.x / self.half)[0]), departure))
    }

    /// Its normal at a point that is on its graph, unless that is more than `slack` past an end.
    pub fn normal_under(&self, point: DVec2, slack: f64) -> Option<DVec2> {
        let along = self.local(point).x;
        (along.abs() <= self.half + slack).then(|| self.at(along / self.half).normal)
    }

    fn foot(&self, u: f64, [value, slope, bend]: [f64; 3]) -> Foot {
        let inverse_speed = DVec2::new(self.half, slope).length_recip();
        let past = |end: usize, distance: f64| match self.tips[end].knot {
            Knot::Smooth => f64::NEG_INFINITY,
            Knot::Valley(sealed) => distance - sealed,
            _ => distance,
        };
        Foot {
            point: self.middle + self.axis.rotate(DVec2::new(self.half * u, value)),
            normal: self.axis.rotate(DVec2::new(-slope, self.half) * inverse_speed),
            curvature: self.half * inverse_speed * bend * inverse_speed * inverse_speed,
            parameter: self.parameter(u),
            beyond: past(0, self.half * (-1.0 - u)).larger(past(1, self.half * (u - 1.0))),
        }
    }

    pub fn at(&self, u: f64) -> Foot {
        self.foot(u, self.height(u))
    }

    /// The place within a range of u where something rises through zero, by Newton's method kept in a bracket. `rising`
    /// gives it and its derivative from u and the height there.
    fn solve(&self, start: f64, [mut low, mut high]: [f64; 2], rising: impl Fn(f64, [f64; 3]) -> [f64; 2]) -> Foot {
        let mut u = start.larger(low).smaller(high);
        for _ in 0..MOST_STEPS {
            let height @ [value, slope, bend] = self.height(u);
            let [excess, rate] = rising(u, height);
            let step = -excess / rate;
            if step.abs() <= CONVERGED && rate > 0.0 {
                return self.foot(u + step, [value + slope * step, slope + bend * step, bend]);
            }
            if excess > 0.0 {
                high = u
            } else {
                low = u
            }
            u = if low < u + step && u + step < high { u + step } else { 0.5 * (low + high) };
        }
        self.at(u)
    }

    /// The foot of the perpendicular from a point (a, b), where the squared distance (h u − a)² + (f − b)² is least.
    pub fn foot_of(&self, point: DVec2) -> Foot {
        let (local, half) = (self.local(point), self.half);
        let farthest = 2.0 * (1.0 + local.abs().element_sum() / half);
        // A foot that is right on a knot may come out a little past it.
        let low = if self.tips[0].lead(point) >= 0.0 { -1.01 } else { -farthest };
        let high = if self.tips[1].lead(point) <= 0.0 { 1.01 } else { farthest };
        self.solve(local.x / half, [low, high], |u, [value, slope, bend]| {
            let above = value - local.y;
            [(half * u - local.x) * half + above * slope, half * half + slope * slope + above * bend]
        })
    }

    /// The place that lies farthest along a direction, where the tangent (h, f′) is across it.
    pub fn summit(&self, direction: DVec2) -> Foot {
        let (along, across) = (self.axis.dot(direction), self.axis.perp_dot(direction));
        self.solve(0.0, [-1.0 - CONTINUED, 1.0 + CONTINUED], |_, [_, slope, bend]| {
            [-(self.half * along + slope * across), -bend * across]
        })
    }
}

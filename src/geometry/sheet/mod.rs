//! Fixed, smooth surfaces: a plane curve that is swept along y or about z.
//!
//! | in | what |
//! |---|---|
//! | `arc`, `profile` | the curve in its plane, and its nearest places to a point |
//! | `crossings` | which stretch of a loop a thing is on |
//! | `site`, `element` | the parts of a sheet and of a convex shape that can touch |
//! | `feature` | one of each, followed as the shape moves |
//! | `meeting`, `faces`, `edges` | all the features between a shape and a sheet |
//! | `ray`, `sections` | what queries need: a ray, and boxes around its parts |
//! | `core` | a ball that moves over a sheet, for the crowd tier and for a kernel |

mod arc;
mod core;
mod crossings;
mod edges;
mod element;
mod faces;
mod feature;
mod meeting;
mod profile;
mod ray;
mod sections;
mod site;

pub(crate) use self::core::Glide;

use crossings::{Crossings, MOST_CROSSINGS};
pub(crate) use feature::SheetFeature;
use glam::{DVec2, DVec3, Vec3Swizzles};
pub(crate) use meeting::{Meeting, SheetPoint, SheetQuery};
use profile::Profile;
pub(super) use sections::{Section, Stretch};

use super::{Curve, CurvePoint, Pose};
use crate::extremes::Extremes;

/// A curve is in its plane, or on the axis, within this share of its size.
const ROUNDING: f64 = 1e-9;

/// The two halves of a curve that crosses the axis are mirror images within this share of its size.
const MIRRORED: f64 = 1e-3;

/// A point that is behind a sheet by up to this share of its size is taken to be on it, as one is that was placed by
/// rounded numbers.
const SKIN: f64 = 1e-3;

/// A solid is, if its centre is behind by up to this share of its thickness.
const SUNKEN: f64 = 0.5;

/// The least and the most that a sheet's grain is, as shares of its size.
const GRAIN: [f64; 2] = [4e-3, 0.1];

/// Its outline turns by this many radians from one point to the next, which shades smoothly.
const OUTLINE_TURN: f64 = 0.03;

/// An endless one is shown as wide as this share of its size.
const SHOWN_WIDTH: f64 = 0.25;

/// How a curve in the x–z plane makes a surface.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Sweep {
    /// It is moved along y.
    #[default]
    Extrude,
    /// It is turned about z.
    Revolve,
}

/// Why a curve makes no sheet.
#[derive(Clone, Copy, Debug, PartialEq, thiserror::Error)]
pub enum SheetError {
    /// It has this point.
    #[error("the curve of a surface must lie in the x–z plane")]
    OutOfPlane(DVec3),
    /// It has this point, which has no mirror image.
    #[error("the curve crosses the z axis that it is turned about, and its two sides differ; state only one")]
    CrossesAxis(DVec3),
    /// It lies along the axis.
    #[error("the curve lies along the z axis that it is turned about, so it makes no surface")]
    OnAxis,
    /// It crosses itself too often.
    #[error("the curve crosses itself more than the limit of {MOST_CROSSINGS} times")]
    Tangled,
}

/// A fixed surface with no thickness. It holds what is on its free side, which is to the left of its curve, and lets
/// through what comes from behind.
#[derive(Clone, Debug)]
pub struct Sheet {
    profile: Profile,
    crossings: Crossings,
    sweep: Sweep,
    half_width: f64,
    pose: Pose,
    is_closed: bool,
    size: f64,
    grain: f64,
    shortest_loop: Option<f64>,
    outline: Vec<[DVec2; 2]>,
}

/// The part of a curve that is to be turned about z, where x ≥ 0, with the same free side.
fn meridian(curve: &Curve, points: &[CurvePoint], size: f64) -> Result<Curve, SheetError> {
    let farthest = |sign: f64| points.iter().map(|at| sign * at.position.x).fold(0.0, f64::larger);
    let (right, left) = (farthest(1.0), farthest(-1.0));
    if right.larger(left) <= ROUNDING * size {
        return Err(SheetError::OnAxis);
    } else if left <= ROUNDING * size {
        return Ok(curve.clone());
    }
    let (sign, mirror) = (if right >= left { 1.0 } else { -1.0 }, |point: DVec3| point.with_x(-point.x));
    let is_kept = |parameter: f64| sign * curve.at(parameter).position.x >= -ROUNDING * ROUNDING * size;
    let mut dropped = points.iter().step_by(points.len().div_ceil(500)).filter(|at| !is_kept(at.parameter));
    let has_no_image =
        |at: &&CurvePoint| curve.nearest(mirror(at.position)).position.distance(mirror(at.position)) > MIRRORED * size;
    if let Some(at) = dropped.find(has_no_image) {
        return Err(SheetError::CrossesAxis(at.position));
    }
    let mut sections = Vec::new();
    for piece in &curve.pieces {
        let ends = [piece.start, piece.end()];
        let (mut kept, mut lost) = if is_kept(ends[0]) { (ends[0], ends[1]) } else { (ends[1], ends[0]) };
        if is_kept(lost) {
            sections.push(ends);
        } else if is_kept(kept) {
            for _ in 0..f64::MANTISSA_DIGITS {
                if is_kept(kept.midpoint(lost)) { kept = kept.midpoint(lost) } else { lost = kept.midpoint(lost) }
            }
            sections.push(if is_kept(ends[0]) { [ends[0], kept] } else { [kept, ends[1]] });
        }
    }
    sections.retain(|[from, to]| to - from > ROUNDING * size);
    // A closed curve may begin in the middle of the half that is kept.
    let second_run = sections.array_windows().position(|[before, after]| after[0] - before[1] > MIRRORED * size);
    sections.rotate_left(second_run.map_or(0, |before| before + 1));
    // A mirror swaps left and right, so its image is gone through backward.
    if sign < 0.0 {
        sections.reverse();
        sections.iter_mut().for_each(|section| section.reverse());
    }
    let point = |parameter: f64| curve.at(parameter).position * DVec3::new(sign, 1.0, 1.0);
    Curve::trace(&sections, &point).map_err(|_| SheetError::CrossesAxis(points[0].position))
}

impl Sheet {
    /// The surface that a curve sweeps, placed at a pose. An extruded one has a `width` about y = 0, which may be infinite.
    ///
    /// # Errors
    /// If the curve is out of its plane, crosses itself too often, or cannot be turned about z.
    pub fn new(curve: &Curve, sweep: Sweep, width: f64, pose: Pose) -> Result<Self, SheetError> {
        let points = curve.polyline(OUTLINE_TURN);
        let size = points.iter().map(|at| at.position.distance(points[0].position)).fold(0.0, f64::larger);
        if let Some(at) = points.iter().find(|at| at.position.y.abs() > ROUNDING * size) {
            return Err(SheetError::OutOfPlane(at.position));
        }
        let half = (sweep == Sweep::Revolve).then(|| meridian(curve, &points, size)).transpose()?;
        let curve = half.as_ref().unwrap_or(curve);
        let mut profile = Profile::new(curve);
        if sweep == Sweep::Revolve {
            profile.seal_poles();
        }
        let (size, crossings) =
            (profile.size(), Crossings::of(&profile, curve.is_closed()).ok_or(SheetError::Tangled)?);
        let sharpest = profile.arcs.iter().map(|arc| arc.at(0.0).curvature.abs()).fold(0.0, f64::larger);
        Ok(Self {
            sweep,
            half_width: if sweep == Sweep::Extrude { 0.5 * width } else { f64::INFINITY },
            pose,
            is_closed: curve.is_closed(),
            size,
            grain: (1.0 / sharpest).larger(GRAIN[0] * size).smaller(GRAIN[1] * size),
            shortest_loop: crossings.shortest_loop(),
            outline: curve.polyline(OUTLINE_TURN).iter().map(|at| [at.position.xz(), at.tangent.xz().perp()]).collect(),
            profile,
            crossings,
        })
    }

    /// How it was made.
    pub fn sweep(&self) -> Sweep {
        self.sweep
    }

    /// Where its own frame is.
    pub fn pose(&self) -> &Pose {
        &self.pose
    }

    /// How far to show it each way along its own y, if it is extruded. An endless one is shown as a strip.
    pub fn shown_half_width(&self) -> f64 {
        if self.half_width.is_finite() { self.half_width } else { 0.5 * SHOWN_WIDTH * self.size }
    }

    /// Whether its curve has no ends.
    pub fn is_closed(&self) -> bool {
        self.is_closed
    }

    /// The diagonal of a box around its curve, in metres.
    pub fn size(&self) -> f64 {
        self.size
    }

    /// Points (x, z) along its curve that are close enough to draw, each with its normal.
    pub fn outline(&self) -> &[[DVec2; 2]] {
        &self.outline
    }

    /// The low and high corners of a world-aligned box around what is shown of it.
    pub fn extent(&self) -> (DVec3, DVec3) {
        self.extent_within(self.shown_half_width())
    }

    /// The same for all of it. They may be infinite.
    pub(crate) fn whole_extent(&self) -> (DVec3, DVec3) {
        self.extent_within(self.half_width)
    }

    fn extent_within(&self, half_width: f64) -> (DVec3, DVec3) {
        let [low, high] = self.profile.bounds();
        let (middle, half) = (low.midpoint(high), 0.5 * (high - low));
        let (middle, half) = match self.sweep {
            Sweep::Extrude => (DVec3::new(middle.x, 0.0, middle.y), [half.x, half_width, half.y]),
            Sweep::Revolve => (DVec3::Z * middle.y, [high.x, high.x, half.y]),
        };
        // An endless side adds nothing across itself.
        let along = |axis: usize| {
            self.pose.rotation.col(axis).map(|part| if part == 0.0 { 0.0 } else { part.abs() * half[axis] })
        };
        let reach = along(0) + along(1) + along(2);
        (self.pose.to_world(middle) - reach, self.pose.to_world(middle) + reach)
    }

    /// The size of its finest bends, in metres, within reason. Nothing should be looked at less often than that.
    pub(crate) fn grain(&self) -> f64 {
        self.grain
    }

    /// How far the centre of something of this thickness may be behind it, and still be pushed out to the front.
    pub(crate) fn capture(&self, thickness: f64) -> f64 {
        (SUNKEN * thickness).larger(SKIN * self.size - thickness)
    }

    /// Where a point of its own frame is in the plane of its curve.
    fn flatten(&self, point: DVec3) -> DVec2 {
        DVec2::new(if self.sweep == Sweep::Extrude { point.x } else { point.xy().length() }, point.z)
    }

    /// Whether it may come within `reach` of a world point.
    pub(crate) fn may_reach(&self, point: DVec3, reach: f64) -> bool {
        let point = self.pose.to_local(point);
        point.y.abs() <= self.half_width + reach && self.profile.any_near(self.flatten(point), reach, |_, _| true)
    }
}

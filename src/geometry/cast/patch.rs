//! Rings and sheets, which are not convex, by branch and bound.
//!
//! A **patch** of one is held in a box, and nothing strikes the patch before it strikes that box. So the pair whose boxes are
//! struck first is taken, and its rougher patch is cut in two, until the boxes are within rounding of what they hold. Each cut
//! quarters a box's excess, so that takes about 17 for each way in which the surface curves.

use std::cmp::Ordering;
use std::collections::{BTreeMap, BinaryHeap};
use std::f64::consts::{FRAC_PI_2, PI};

use glam::{DMat3, DVec2, DVec3};

use super::ray::Strike;
use super::slide::{Obstacle, Slide, Tolerances};
use crate::extremes::Extremes;
use crate::geometry::sheet::{Section, Stretch};
use crate::geometry::{Convex, Pose, Sheet, Sweep};

/// A box is as good as its patch once its excess is under this share of a graze.
const FINE: f64 = 1.0 / 16.0;

/// Where a whole circle or arc touches at once, its patches all tie. So only this many of one depth are cut at about one
/// distance: of one stretch of a profile, and of all. The rest wait until they are sure to be no later than anything else.
const MOST_TIES: [u32; 2] = [24, 192];

/// Those that wait are dropped unless they overlap by this many grazes. That leaves a piston that fits its bore exactly some
/// hundreds of patches, and not a hundred thousand.
const COARSE: f64 = 1e3;

/// Boxes tie if they are struck within this many times their excess of each other.
const TIE: f64 = 8.0;

/// The most cuts in one search. A usual one takes a hundred, and one with ties a few thousand.
const MOST_CUTS: usize = 30_000;

/// The middle of a range, and half of its length.
type Range = [f64; 2];

#[derive(Clone, Copy)]
pub(super) enum Patch<'a> {
    /// Something that is its own box.
    Whole(Obstacle<'a>),
    /// A ring's section, turned about its z through a range of angles.
    Sector(Section, &'a Pose, Range),
    /// A stretch of a sheet's profile, swept through a range of angles or of y.
    Strip(&'a Sheet, Stretch, Range),
}

/// The box around a patch.
#[derive(Clone, Copy, Default)]
struct Cover {
    half: DVec3,
    pose: Pose,
    /// How far any of it may be from the patch.
    excess: f64,
    /// Whether that is best lessened by cutting the angle, and not the profile.
    is_wide: bool,
}

impl Cover {
    /// Of a section that is moved along y.
    fn extruded(Section { middle, axis, half, excess }: Section, [y, half_y]: Range) -> Self {
        let rotation = DMat3::from_cols(DVec3::new(axis.x, 0.0, axis.y), DVec3::Y, DVec3::new(-axis.y, 0.0, axis.x));
        let pose = Pose { position: DVec3::new(middle.x, y, middle.y), rotation };
        Self { half: DVec3::new(half.x, half_y, half.y), pose, excess, is_wide: false }
    }

    /// Of one that is turned about z. Turning by θ takes a point at the radius ρ aside by ρ sin θ, and back by ρ (1 − cos θ).
    /// The box's inner corners stand out furthest from their radius, unless that is into the rest of a solid ring.
    fn revolved(section: Section, [angle, spread]: Range, is_solid: bool) -> Self {
        let reach = section.axis.abs().dot(section.half);
        let (inner, outer) = ((section.middle.x - reach).larger(0.0), section.middle.x + reach);
        let (aside, sine) = (outer * libm::sin(spread.smaller(FRAC_PI_2)), libm::sin(0.5 * spread));
        let back = 2.0 * outer * sine * sine;
        let (middle, half) =
            (section.middle - DVec2::X * (0.5 * back), section.half + section.axis.abs() * (0.5 * back));
        let (cover, (sin, cos)) =
            (Self::extruded(Section { middle, half, ..section }, [0.0, aside]), libm::sincos(angle));
        let rotation = DMat3::from_cols(DVec3::new(cos, sin, 0.0), DVec3::new(-sin, cos, 0.0), DVec3::Z);
        let radius = if is_solid { outer } else { inner };
        let excess = 2.0 * back + (aside * aside / (2.0 * radius)).smaller(aside);
        Self {
            pose: Pose { position: DVec3::ZERO, rotation }.compose(&cover.pose),
            excess: section.excess + excess,
            is_wide: excess > section.excess && (is_solid || outer < 4.0 * inner || spread > FRAC_PI_2 / 2.0),
            ..cover
        }
    }
}

impl<'a> Patch<'a> {
    pub fn of(obstacle: Obstacle<'a>) -> Self {
        let Obstacle::Solid(&Convex::Ring { radius, inner_radius, half_length }, pose) = obstacle else {
            return Self::Whole(obstacle);
        };
        let (middle, half) =
            (DVec2::X * radius.midpoint(inner_radius), DVec2::new(0.5 * (radius - inner_radius), half_length));
        Self::Sector(Section { middle, axis: DVec2::X, half, excess: 0.0 }, pose, [0.0, PI])
    }

    /// All of a sheet that can matter to something that stays within `reach` of a world point along the sheet's y.
    pub fn of_sheet(sheet: &'a Sheet, point: DVec3, reach: f64) -> Self {
        let across = match sheet.sweep() {
            Sweep::Revolve => [0.0, PI],
            Sweep::Extrude if sheet.half_width().is_finite() => [0.0, sheet.half_width()],
            Sweep::Extrude => [sheet.pose().to_local(point).y, 2.0 * reach],
        };
        Self::Strip(sheet, sheet.whole_stretch(), across)
    }

    fn cover(&self) -> Cover {
        let (cover, pose) = match *self {
            Self::Whole(_) => return Cover::default(),
            Self::Sector(section, pose, angles) => (Cover::revolved(section, angles, true), pose),
            Self::Strip(sheet, stretch, across) => match sheet.sweep() {
                Sweep::Extrude => (Cover::extruded(sheet.section(stretch), across), sheet.pose()),
                Sweep::Revolve => (Cover::revolved(sheet.section(stretch), across, false), sheet.pose()),
            },
        };
        Cover { pose: pose.compose(&cover.pose), ..cover }
    }

    /// The same for patches that differ only in their angles, and never zero.
    fn stretch(&self) -> u64 {
        let Self::Strip(sheet, stretch, _) = *self else { return 1 };
        let middle = sheet.section(stretch).middle;
        (middle.x.to_bits() ^ middle.y.to_bits().rotate_left(32)) | 1
    }

    fn halves(self, is_wide: bool) -> [Self; 2] {
        let split = |[middle, half]: Range| [-0.5, 0.5].map(|side| [middle + side * half, 0.5 * half]);
        match self {
            Self::Whole(_) => [self; 2],
            Self::Sector(section, pose, angles) => split(angles).map(|angles| Self::Sector(section, pose, angles)),
            Self::Strip(sheet, stretch, across) if is_wide => {
                split(across).map(|across| Self::Strip(sheet, stretch, across))
            }
            Self::Strip(sheet, stretch, across) => sheet.halves(stretch).map(|half| Self::Strip(sheet, half, across)),
        }
    }
}

/// A patch of the solid that slides and one of what it slides toward, whose boxes meet.
struct Pair<'a> {
    patches: [Patch<'a>; 2],
    strike: Strike,
    depth: usize,
    /// Its distance, and more if it is waiting.
    turn: f64,
}

/// The greatest has the earliest turn, and is the deepest of those.
impl Ord for Pair<'_> {
    fn cmp(&self, other: &Self) -> Ordering {
        other.turn.total_cmp(&self.turn).then(self.depth.cmp(&other.depth))
    }
}

impl PartialOrd for Pair<'_> {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl PartialEq for Pair<'_> {
    fn eq(&self, other: &Self) -> bool {
        self.cmp(other).is_eq()
    }
}

impl Eq for Pair<'_> {}

impl Slide<'_> {
    /// The first strike between its patches and those of something else. `meet` gives that of one pair of boxes, which is
    /// not before the distance that it is told.
    pub(super) fn search(
        &self,
        other: Patch,
        tolerances: Tolerances,
        meet: &dyn Fn(&Slide, Obstacle, f64, Tolerances) -> Option<Strike>,
    ) -> Option<Strike> {
        // A rod would slip between two boxes with no more than a graze on each, unless they overlap.
        let has_rod = matches!(self.convex, Convex::Rod { .. })
            || matches!(other, Patch::Whole(Obstacle::Solid(Convex::Rod { .. }, _)));
        let lap = if has_rod { 4.0 * tolerances.graze } else { 0.0 };
        let laps = |patch: &Patch| DVec3::new(if matches!(patch, Patch::Strip(..)) { lap } else { 0.0 }, lap, 0.0);
        let try_pair = |patches: [Patch; 2], start: f64, tolerances: Tolerances| {
            let covers = patches.map(|patch| patch.cover());
            let half =
                |side: usize| (covers[side].half + laps(&patches[side])).max(DVec3::splat(FINE * tolerances.rounding));
            let boxes = [0, 1].map(|side| Convex::Cuboid { half: half(side) });
            let own = Slide { convex: &boxes[0], pose: covers[0].pose, ..*self };
            let other =
                if let Patch::Whole(whole) = patches[1] { whole } else { Obstacle::Solid(&boxes[1], &covers[1].pose) };
            meet(if matches!(patches[0], Patch::Whole(_)) { self } else { &own }, other, start, tolerances)
        };
        let patches = [Patch::of(Obstacle::Solid(self.convex, &self.pose)), other];
        let strike = try_pair(patches, 0.0, tolerances)?;
        let mut pairs = BinaryHeap::from([Pair { patches, strike, depth: 0, turn: strike.distance }]);
        // For each depth and stretch, the distance at which the latest tie began and how many have been cut since.
        let (mut ties, mut cuts) = (BTreeMap::<(usize, u64), (f64, u32)>::new(), 0);
        loop {
            let pair @ Pair { patches, strike, depth, turn } = pairs.pop()?;
            let covers = patches.map(|patch| patch.cover());
            let (side, excess) =
                (usize::from(covers[1].excess > covers[0].excess), covers[0].excess + covers[1].excess);
            if excess <= FINE * tolerances.graze || cuts == MOST_CUTS {
                return Some(strike);
            }
            let is_tied = [patches[1].stretch(), 0].into_iter().zip(MOST_TIES).any(|(stretch, most)| {
                let tie = ties.entry((depth, stretch)).or_default();
                *tie = if strike.distance > tie.0 + TIE * excess { (strike.distance, 1) } else { (tie.0, tie.1 + 1) };
                tie.1 > most
            });
            if is_tied && turn == strike.distance {
                if try_pair(patches, turn, Tolerances { graze: COARSE * tolerances.graze, ..tolerances }).is_some() {
                    let closing = -strike.normal.dot(self.direction);
                    let wait = 2.0 * excess / if closing > 0.0 { closing } else { 1.0 };
                    pairs.push(Pair { turn: (turn + wait).next_up(), ..pair });
                }
                continue;
            }
            cuts += 1;
            for half in patches[side].halves(covers[side].is_wide) {
                let patches = if side == 0 { [half, patches[1]] } else { [patches[0], half] };
                if let Some(found) = try_pair(patches, strike.distance, tolerances) {
                    pairs.push(Pair { patches, strike: found, depth: depth + 1, turn: found.distance });
                }
            }
        }
    }
}

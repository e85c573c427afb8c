//! Finds where a thin or hollow solid would pass through another, or another through it, as both move and turn.
//!
//! A ring or a rod has no ball inside it to keep clear. It has a **skeleton**: the circle in the middle of its wall, or
//! its own line. Any other solid's is its centre. Nothing has passed through while each skeleton stays near the outside
//! of the other solid.
//!
//! That is checked by conservative advancement, on stretches of the skeleton. The height of a stretch's middle over the
//! solid gives a concave function that no height is below. A stretch lies within a triangle, whose corners move in
//! straight lines, so that function is least at a corner. A stretch is halved where this bound is too rough.

use glam::{DMat3, DQuat, DVec2, DVec3};

use super::{AxisHint, Convex, Manifold, Mesh, Pose, Query, Sheet, Triangle, collide};
use crate::extremes::Extremes;

/// A circle or a line may sink by the first share of the two half thicknesses, and is never let beyond the second share
/// more. At the whole of them it would come out on the other side.
const DEPTH: (f64, f64) = (0.3, 0.15);

/// One that starts this share of the way to the solid's middle has been put there, and is left to its contact to untangle.
const TANGLED: f64 = 0.8;

/// No solid counts as thicker than this share of the size of the ring or the rod that meets it, nor a peg as thinner.
const THICKEST: f64 = 0.1;
const THINNEST_PEG: f64 = 0.01;

/// A ring whose half length is over this share of its radius is a tube, and has a circle near each end too.
const TUBE: f64 = 0.25;

/// A move is followed along chords that turn by up to this many radians, which shrinks a circle by under 1%; but along no
/// more than this many.
const CHORDS: (f64, f64) = (0.25, 32.0);

/// A relative move of under this share of the band below the allowed depth is left to the contacts.
const SLIGHT: f64 = 0.05;

/// Within that band, a step of the search may lose this share of it. What is held back there is given up to as much room,
/// so that it does not stay on the brink.
const ROOM: f64 = 0.25;

/// A loss of under this share of the band is the rounding of a move in single precision.
const ROUNDING: f64 = 1e-4;

/// The most heights that are taken along one chord. Only a skeleton that lies deep along its whole length needs more.
const MOST_PROBES: u32 = 2000;

/// A solid that makes a steady move.
#[derive(Clone, Copy)]
pub struct Passage<'a> {
    pub convex: &'a Convex,
    /// At the start.
    pub pose: Pose,
    /// The point that it turns about, how far that goes, and the rotation vector.
    pub pivot: DVec3,
    pub shift: DVec3,
    pub turn: DVec3,
}

/// Where a move first goes too deep.
#[derive(Clone, Copy)]
pub struct Breach {
    /// The way out, for the first of the two sides.
    pub normal: DVec3,
    /// How many metres too far it goes against that normal.
    pub excess: f64,
    /// The share of the move that is safe.
    pub share: f64,
}

impl<'a> Passage<'a> {
    /// One that does not turn.
    pub fn straight(convex: &'a Convex, pose: Pose, shift: DVec3) -> Self {
        Self { convex, pose, pivot: pose.position, shift, turn: DVec3::ZERO }
    }

    fn is_round(&self) -> bool {
        use Convex::{Capsule, Cone, Cylinder, Ring, Rod};
        matches!(self.convex, Capsule { .. } | Cone { .. } | Cylinder { .. } | Ring { .. } | Rod { .. })
    }

    /// The angle that it turns by, leaving out a spin that changes nothing of its shape.
    fn swing(&self) -> f64 {
        match self.convex {
            _ if self.pose.position != self.pivot => self.turn.length(),
            Convex::Sphere { .. } | Convex::Shell { .. } => 0.0,
            _ if self.is_round() => self.turn.cross(self.pose.rotation.z_axis).length(),
            _ => self.turn.length(),
        }
    }

    /// The farthest that its turning takes any of it, in metres.
    pub fn stray(&self) -> f64 {
        if self.turn == DVec3::ZERO {
            return 0.0;
        }
        self.swing().smaller(2.0) * (self.convex.spin_radius() + self.pose.position.distance(self.pivot))
    }

    /// Its pose at a share of the move, with no such spin since it was at the pose `before`.
    fn at(&self, share: f64, before: &Pose) -> Pose {
        let (axis, angle) = (self.turn * share).normalize_and_length();
        let (sin, cos) = libm::sincos(0.5 * angle);
        let turned = DQuat::from_vec4((axis * sin).extend(cos));
        let rotation = match self.convex {
            Convex::Sphere { .. } | Convex::Shell { .. } => before.rotation,
            _ if self.is_round() => {
                let tilt = DQuat::from_rotation_arc(before.rotation.z_axis, turned * self.pose.rotation.z_axis);
                DMat3::from_quat(tilt) * before.rotation
            }
            _ => DMat3::from_quat(turned) * self.pose.rotation,
        };
        Pose { position: self.pivot + self.shift * share + turned * (self.pose.position - self.pivot), rotation }
    }

    /// Whether it is in the hollow of a shell, which is when its skeleton is on the whole.
    fn is_inside(&self, shell: &Self) -> bool {
        let Convex::Shell { radius, inner_radius } = *shell.convex else { return false };
        let spread = match *self.convex {
            Convex::Ring { radius, .. } | Convex::Shell { radius, .. } => radius * radius,
            Convex::Rod { half_length } => half_length * half_length / 3.0,
            Convex::HalfSpace => return false,
            _ => 0.0,
        };
        self.pose.position.distance_squared(shell.pose.position) + spread < radius * inner_radius
    }
}

/// The height of one point over a solid, and what that says of the heights of others.
pub(super) struct Height {
    pub value: f64,
    /// The way out. It is zero if nothing holds the point.
    pub normal: DVec3,
    pub bound: Bound,
}

/// How the surface may come nearer than its tangent plane says.
pub(super) enum Bound {
    /// It does not, since it is convex.
    Plane,
    /// It is the wall or a rim of a hole about z.
    Bore,
    /// It is that of a round hollow about the origin.
    Cavity,
    /// It bends with at least this radius, and the rest of it is this far away.
    Sheet { radius: f64, clear: f64 },
}

impl Height {
    /// No height at `other` is below this, given that this one is at `point`. It is concave in `other`.
    fn least_at(&self, point: DVec3, other: DVec3) -> f64 {
        let (offset, level) = (other - point, |vector: DVec3| vector.truncate().length());
        match self.bound {
            Bound::Plane => self.value + self.normal.dot(offset),
            Bound::Bore => self.value + self.normal.z * offset.z - level(self.normal) * (level(other) - level(point)),
            Bound::Cavity => self.value - (other.length() - point.length()),
            Bound::Sheet { radius, clear } => {
                let bent = self.value + self.normal.dot(offset) - 0.5 * offset.length_squared() / radius;
                bent.smaller(clear.larger(self.value) - offset.length())
            }
        }
    }
}

/// What a skeleton is kept out of.
#[derive(Clone, Copy)]
enum Obstacle<'a> {
    /// A solid, which is met from outside if it is a shell.
    Solid(&'a Convex),
    /// All that is beyond this radius.
    Cavity(f64),
    Triangle(&'a Triangle),
    /// With the lane that is kept to.
    Sheet(&'a Sheet, Option<f64>),
}

/// In its solid's frame. Each is the points `center` + x `across` + y `along`, for some (x, y).
#[derive(Clone, Copy)]
enum Skeleton {
    Point,
    /// Along z, with this half length.
    Line(f64),
    /// About z, with this radius and at this height.
    Circle(f64, f64),
}

/// Those three vectors, in the obstacle's frame.
type Placed = [DVec3; 3];

impl Skeleton {
    fn placed(self, Pose { position, rotation }: Pose) -> Placed {
        match self {
            Self::Point => [position, DVec3::ZERO, DVec3::ZERO],
            Self::Line(half) => [position, rotation.z_axis * half, DVec3::ZERO],
            Self::Circle(radius, z) => {
                [position + rotation.z_axis * z, rotation.x_axis * radius, rotation.y_axis * radius]
            }
        }
    }

    /// The ends of its first stretches.
    fn stretches(self) -> &'static [DVec2] {
        match self {
            Self::Point => &[DVec2::ZERO; 2],
            Self::Line(_) => &[DVec2::NEG_X, DVec2::X],
            Self::Circle(..) => &[DVec2::X, DVec2::Y, DVec2::NEG_X, DVec2::NEG_Y, DVec2::X],
        }
    }

    /// The middle of a stretch, and where the tangents at its ends meet.
    fn between(self, [from, to]: [DVec2; 2]) -> [DVec2; 2] {
        match self {
            Self::Circle(..) => [(from + to).normalize(), (from + to) / (1.0 + from.dot(to))],
            _ => [from.midpoint(to); 2],
        }
    }
}

/// How deep a skeleton may go, as heights over the obstacle in metres.
#[derive(Clone, Copy)]
struct Levels {
    /// Below this it may go no deeper.
    lowest: f64,
    /// How far below that it may get unseen.
    band: f64,
    /// See [`TANGLED`].
    tangled: f64,
}

impl Levels {
    /// For a skeleton that is `own` metres inside its solid, and an obstacle of this half thickness.
    fn between(own: f64, other: f64) -> Self {
        Self { lowest: own - DEPTH.0 * (own + other), band: DEPTH.1 * (own + other), tangled: -TANGLED * other }
    }
}

/// The search along one chord, in the obstacle's frame.
struct Search<'a> {
    obstacle: Obstacle<'a>,
    skeleton: Skeleton,
    levels: Levels,
    ends: [Placed; 2],
    /// How far from the skeleton anything of interest may be, in metres.
    reach: f64,
    /// How many times the chord's length is left of the move after it.
    beyond: f64,
    probes_left: u32,
    first: Option<Breach>,
}

impl Search<'_> {
    fn height(&self, point: DVec3) -> Height {
        match self.obstacle {
            Obstacle::Sheet(sheet, lane) => {
                sheet.height(point, [self.levels.lowest - 2.0 * self.levels.band, self.reach], lane)
            }
            Obstacle::Triangle(triangle) => {
                let (normal, value) = triangle.away(point);
                Height { value, normal, bound: Bound::Plane }
            }
            Obstacle::Cavity(radius) => {
                let (outward, distance) = point.normalize_and_length();
                Height { value: radius - distance, normal: -outward, bound: Bound::Cavity }
            }
            // In a plane through its axis, a ring is a rectangle.
            Obstacle::Solid(&Convex::Ring { radius, inner_radius, half_length }) => {
                let (radial, distance) = point.with_z(0.0).normalize_and_length();
                let offset = DVec2::new(distance - radius.midpoint(inner_radius), point.z);
                let past = offset.abs() - DVec2::new(0.5 * (radius - inner_radius), half_length);
                let way = past.max(DVec2::ZERO).normalize_or(if past.x > past.y { DVec2::X } else { DVec2::Y });
                let (value, way) = (way.dot(past), way.copysign(offset));
                let bound = if way.x < 0.0 { Bound::Bore } else { Bound::Plane };
                Height { value, normal: radial * way.x + DVec3::Z * way.y, bound }
            }
            Obstacle::Solid(solid) => {
                let (query, mut found) = (Query { margin: self.reach, ..Query::default() }, Manifold::default());
                let (dot, hint) = (Convex::Sphere { radius: 0.0 }, &mut AxisHint::default());
                collide(&dot, &Pose::at(point), &solid.outside(), &Pose::IDENTITY, &query, hint, &mut found);
                Height { value: found.separation, normal: found.normal, bound: Bound::Plane }
            }
        }
    }

    /// Follows a stretch from a share of the chord. Gives `None` if the skeleton is to be let alone.
    ///
    /// Once it is in the band it may lose no height at all, or many moves would take it through bit by bit.
    fn follow(&mut self, stretch @ [from, to]: [DVec2; 2], mut share: f64) -> Option<()> {
        let (Levels { lowest, band, tangled }, [middle, apex]) = (self.levels, self.skeleton.between(stretch));
        let ends = self.ends;
        let path = |at: DVec2| ends.map(|[center, across, along]| center + across * at.x + along * at.y);
        let ([start, end], corners) = (path(middle), [from, apex, to].map(path));
        let mut entry = None;
        while share <= self.first.map_or(1.0, |first| first.share) {
            self.probes_left = self.probes_left.checked_sub(1)?;
            let point = start.lerp(end, share);
            let height = self.height(point);
            if height.value < tangled {
                return None;
            }
            let floor = (lowest - band).smaller(height.value - ROOM * band);
            let rooms = corners
                .map(|[start, end]| [start.lerp(end, share), end].map(|corner| height.least_at(point, corner) - floor));
            if rooms.iter().any(|&[now, _]| now < 0.5 * (height.value - floor)) {
                self.follow([from, middle], share)?;
                return self.follow([middle, to], share);
            }
            let closed = rooms.iter().filter(|[_, last]| *last < 0.0).map(|[now, last]| now / (now - last));
            let safe = closed.reduce(f64::smaller);
            if height.value < lowest && height.normal != DVec3::ZERO {
                let (entered, then) = *entry.get_or_insert((share, height.value));
                let rates = corners.map(|[start, end]| height.normal.dot(start - end));
                let closing = rates.into_iter().fold(f64::NEG_INFINITY, f64::larger) * (1.0 - share + self.beyond);
                // A hollow's wall also comes to meet what slides along it.
                let is_last = safe.is_none() && matches!(height.bound, Bound::Bore | Bound::Cavity);
                let falls = rooms.iter().filter(|_| is_last).map(|[now, last]| now - last);
                let loss = falls.fold(closing, f64::larger);
                if loss > ROUNDING * band {
                    let excess = loss + (then - height.value).larger(0.0) + loss.smaller(ROOM * band);
                    if self.first.is_none_or(|first| entered < first.share || excess > first.excess) {
                        self.first = Some(Breach { normal: height.normal, excess, share: entered });
                    }
                    break;
                }
            } else {
                entry = None;
            }
            let Some(safe) = safe else { break };
            share += safe * (1.0 - share);
        }
        Some(())
    }
}

fn earlier(one: Option<Breach>, other: Option<Breach>) -> Option<Breach> {
    one.into_iter().chain(other).reduce(|first, next| if next.share < first.share { next } else { first })
}

/// Follows one skeleton of `own` against an obstacle that moves as `other` does.
fn follow([own, other]: [&Passage; 2], skeleton: Skeleton, obstacle: Obstacle, levels: Levels) -> Option<Breach> {
    let travel = own.shift.distance(other.shift) + own.stray() + other.stray();
    if travel <= SLIGHT * levels.band || levels.band <= 0.0 {
        return None;
    }
    let chords = ((own.swing() + other.swing()) / CHORDS.0).ceil().larger(1.0).smaller(CHORDS.1);
    let (mut before, reach) = ([own.pose, other.pose], travel + 2.0 * own.convex.bounding_radius());
    for chord in (0..chords as u32).map(f64::from) {
        let share = (chord + 1.0) / chords;
        let after = [own.at(share, &before[0]), other.at(share, &before[1])];
        let (ends, beyond) = ([before, after].map(|[a, b]| skeleton.placed(b.relative(&a))), chords - chord - 1.0);
        let mut search =
            Search { obstacle, skeleton, levels, ends, reach, beyond, probes_left: MOST_PROBES, first: None };
        skeleton.stretches().array_windows().try_for_each(|&stretch| search.follow(stretch, 0.0))?;
        if let Some(Breach { normal, excess, share }) = search.first {
            return Some(Breach { normal: before[1].rotation * normal, excess, share: (chord + share) / chords });
        }
        before = after;
    }
    None
}

/// Half of the way through a solid at its thinnest, when it has any skin that its pair needs.
fn half_thickness(convex: &Convex) -> f64 {
    match *convex {
        Convex::Ring { radius, inner_radius, half_length } => half_length.smaller(0.5 * (radius - inner_radius)),
        Convex::Rod { .. } => 0.0,
        _ => convex.thickness(),
    }
}

/// Follows the line of a rod or the circles of a ring, which is `skinned` for the pair.
fn follow_curves(sides: [&Passage; 2], skinned: &Convex, obstacle: Obstacle, thickness: f64) -> Option<Breach> {
    let own = half_thickness(skinned);
    let mut levels = Levels::between(own, thickness.smaller(THICKEST * skinned.bounding_radius()));
    match obstacle {
        Obstacle::Solid(Convex::HalfSpace) | Obstacle::Sheet(..) => levels.tangled = f64::NEG_INFINITY,
        Obstacle::Triangle(_) => levels.tangled = (1.0 - TANGLED) * own,
        _ => {}
    }
    match *skinned {
        Convex::Capsule { half_length, .. } | Convex::Rod { half_length } => {
            follow(sides, Skeleton::Line(half_length), obstacle, levels)
        }
        Convex::Ring { radius, inner_radius, half_length } => {
            let heights = [0.0, own - half_length, half_length - own];
            let circles = heights.map(|z| Skeleton::Circle(radius.midpoint(inner_radius), z));
            let count = if half_length - own > TUBE * radius { 3 } else { 1 };
            circles[..count].iter().map(|&circle| follow(sides, circle, obstacle, levels)).fold(None, earlier)
        }
        _ => None,
    }
}

/// Follows the skeleton of the first side against the second. A core may sink by `depth` of its radius.
fn sinking(sides @ [own, other]: [&Passage; 2], depth: f64) -> Option<Breach> {
    let (skinned, solid) = (own.convex.against(other.convex), other.convex.against(own.convex));
    let obstacle = match *solid {
        Convex::Shell { inner_radius, .. } if own.is_inside(other) => Obstacle::Cavity(inner_radius),
        _ => Obstacle::Solid(&solid),
    };
    if own.convex.has_curves() {
        return follow_curves(sides, &skinned, obstacle, half_thickness(&solid));
    }
    let levels = match own.convex.thickness() {
        0.0 => Levels::between(0.0, other.convex.half_wall()),
        radius => Levels { lowest: (1.0 - depth) * radius, band: 0.5 * depth * radius, tangled: 0.0 },
    };
    follow(sides, Skeleton::Point, obstacle, Levels { tangled: f64::NEG_INFINITY, ..levels })
}

/// Follows a ring or a rod against each triangle that it may reach. To a mesh, any other solid has a core.
fn breach_of_mesh(sides @ [own, ground]: [&Passage; 2], mesh: &Mesh) -> Option<Breach> {
    let (skinned, mut first) = (mesh.acting(&ground.pose, own.convex), None);
    if own.convex.has_curves() {
        let (low, high) = own.convex.extent(&ground.pose.relative(&own.pose));
        let (shift, room) = (ground.pose.unrotate(own.shift - ground.shift), own.stray() + own.convex.skin());
        mesh.each_in_box(low + shift.min(DVec3::ZERO) - room, high + shift.max(DVec3::ZERO) + room, |_, triangle| {
            first = earlier(first, follow_curves(sides, &skinned, Obstacle::Triangle(triangle), 0.0));
        });
    }
    first
}

/// Where two solids, of which at least one has no core, would first sink too far into each other. A core may sink by
/// `depth` of its radius.
pub fn breach([a, b]: [&Passage; 2], depth: f64) -> Option<Breach> {
    if let Some(mesh) = b.convex.mesh() {
        return breach_of_mesh([a, b], mesh);
    }
    // Whether the first one's skeleton has anything to say.
    let counts = |own: &Passage, other: &Passage| match (own.convex, other.convex) {
        (Convex::HalfSpace, _) => false,
        (Convex::Shell { .. }, _) => !other.is_inside(own),
        (_, Convex::Sphere { .. }) => false,
        _ => true,
    };
    // A narrow band's circle is near all of it. So of two curves, the wider is the obstacle.
    let width = |side: &Passage| match *side.convex {
        Convex::Ring { radius, inner_radius, half_length } => (radius - inner_radius).larger(2.0 * half_length),
        _ => 0.0,
    };
    let [first, second] = match a.convex.has_curves() && b.convex.has_curves() {
        true => [width(a) <= width(b), width(a) > width(b)],
        false => [counts(a, b), counts(b, a)],
    };
    let reversed = second.then(|| sinking([b, a], depth)).flatten();
    let reversed = reversed.map(|found| Breach { normal: -found.normal, ..found });
    earlier(first.then(|| sinking([a, b], depth)).flatten(), reversed)
}

impl Sheet {
    /// Where a ring or a rod would first sink too far into it, from the front.
    pub(crate) fn breach_by(&self, own: &Passage, lane: Option<f64>) -> Option<Breach> {
        let (radius, still) = (own.convex.bounding_radius(), Convex::HalfSpace);
        let (center, reach) = (own.pose.position, radius + own.shift.length() + own.stray());
        if !self.may_reach(center, reach) {
            return None;
        }
        let thickness = self.girth(center, reach).larger(THINNEST_PEG * radius);
        let sheet = Passage::straight(&still, *self.pose(), DVec3::ZERO);
        follow_curves([own, &sheet], own.convex, Obstacle::Sheet(self, lane), thickness)
    }
}

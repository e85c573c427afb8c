//! Keeps each part's core, the ball that fits inside it, out of what is around. No spin can carry that through a wall.
//!
//! Contacts alone do not: a blow can send a mover to a neighbour that it has no contact with, and a soft contact gives
//! way under a heavy load. Where a core would sink too far, the two sides give up that much of their approach. Only
//! their moves change, and the contact that the next step finds deals with their velocities. Under a load that
//! no affordable contact can carry, it would not, so there the guard stops them too. Parts with no core are in [`thin`].

mod thin;

use glam::{DVec3, Vec3};

use super::Crowd;
use super::bodies::{pack, unpack};
use crate::collision::broad_phase::{Aabb, Partners};
use crate::collision::{Collision, Sweep, is_spare};
use crate::extremes::Extremes;
use crate::geometry::{AxisHint, Convex, Manifold, Pose, Query, collide};
use crate::model::{Model, NONE, rotation_by};
use crate::topology::Topology;

/// Two movers that start deeper than this share of the thicker core's radius are left to their contact to untangle.
const TANGLED: f64 = 0.5;

/// What the guard lets pass, as shares of a core's radius.
struct Care {
    /// How deep a core may end up inside something.
    depth: f64,
    /// A move that is shorter than this is left to the contacts.
    short_move: f64,
    /// So is a deep contact that sinks by less than this in a step.
    sinking: f32,
    /// A mover outside the crowd is let be if it would go less than this much too deep.
    intrusion: f64,
}

/// For an island of up to [`SMALL_CROWD`] members, and for a larger one.
const THOROUGH: Care = Care { depth: 0.07, short_move: 0.04, sinking: 0.0, intrusion: 0.0 };
const QUICK: Care = Care { depth: 0.1, short_move: 0.25, sinking: 0.002, intrusion: 0.5 };

/// In an island of up to this many members, the thorough check is a small part of a frame.
const SMALL_CROWD: usize = 128;

/// A core that strays looks no more than this many radii to the side, or a fast crowd would have each look at all.
const WIDEST_LOOK: f64 = 3.0;

/// A probe stops short by this share of the move, since a point that is right on a surface has no clear normal.
const STANDOFF: f64 = 1e-3;

/// A move is cut by this share of its length more than it must be, which covers single precision.
const ROUNDING: f64 = 1e-6;

/// Holding one mover back may put it in the way of another, which is found in the next round.
const ROUNDS: u32 = 16;

/// In this many rounds a move is turned aside, so that it slides on. Later ones stop it short, which makes no new path.
/// A square stack is always stopped short, since nothing would bring a piece back into line.
const SLIDING_ROUNDS: u32 = 6;

/// From this round on, a pair with a thin part does not move at all. Two that stand still cannot cross, so that ends it.
const STILL_FROM: u32 = 9;

/// How a move that goes too deep is mended.
#[derive(Clone, Copy, PartialEq)]
enum Hold {
    Aside,
    Short,
    Still,
}

/// Probes that one core may take toward one solid. Only a graze needs more, and it stops short.
const MOST_PROBES: u32 = 24;

/// A step may make this many probes against movers, and this many more for each member. Fixed things are always probed.
const BUDGET: (usize, usize) = (5000, 8);

/// A hull counts as one more probe for each this many corners.
const CORNERS_A_PROBE: usize = 8;

/// Scratch space.
#[derive(Default)]
pub struct Guard {
    /// Whether each mover must be checked however short its move is.
    suspect: Vec<bool>,
    /// How far each has moved in this pass since it was last checked, or `None` once it has had to be held back. Many
    /// short moves add up to a long one, and what has no contact yet gets none until the next pass.
    unchecked: Vec<Option<Vec3>>,
    pub partners: Partners,
    found: Vec<u32>,
    probes_left: usize,
    thin: thin::Thin,
    /// Each member that ended up in the way of a mover outside the crowd, with that mover.
    pub intrusions: Vec<[u32; 2]>,
}

/// The world as it was at the start of the step, but for the members, which are as at the start of the round.
#[derive(Clone, Copy)]
pub struct Around<'a> {
    pub model: &'a Model,
    pub topology: &'a Topology,
    pub collision: &'a Collision,
    /// The shares of the pass that come before this round, and that it covers.
    pub passed: [f64; 2],
}

impl Around<'_> {
    /// Whether a joint or the scene says that a member's part and another side do not collide.
    fn lets_pass(&self, part: u32, other: u32) -> bool {
        let Self { model, topology, collision, .. } = *self;
        let shields = |&other: &u32| topology.shields(model, collision.owners[part as usize], other);
        collision.owners.get(other as usize).is_some_and(shields) || collision.pass_through(model, part, other)
    }
}

/// Where a core would go too deep.
struct Breach {
    /// Out of the solid.
    normal: DVec3,
    /// How much too far it would go along that normal.
    excess: f64,
    /// The share of the move that is safe.
    share: f64,
}

impl Crowd {
    /// Shortens the members' moves until no core sinks too far.
    pub(super) fn guard_cores(&mut self, around: Around) {
        let collision = around.collision;
        let care = self.care();
        self.guard.intrusions.clear();
        self.guard.probes_left = BUDGET.0 + BUDGET.1 * self.members.len();
        self.guard.suspect.clear();
        self.guard.suspect.resize(self.states.len(), false);
        self.contacts.mark_sinking(care.depth as f32, care.sinking, &mut self.guard.suspect);
        self.guard.suspect.truncate(1 + self.members.len());
        self.suspect_creepers(around);
        self.guard.thin.parts.clear();
        self.guard.thin.held.clear();
        for round in 0..ROUNDS {
            let hold = match round {
                ..SLIDING_ROUNDS if !self.is_square => Hold::Aside,
                ..STILL_FROM => Hold::Short,
                _ => Hold::Still,
            };
            for index in 1..=self.members.len() {
                let suspect = std::mem::take(&mut self.guard.suspect[index]);
                if suspect || round == 0 {
                    for part in collision.parts(self.members[index - 1]) {
                        let (sweep, shift) = (&collision.sweeps[part as usize], self.shift(index));
                        if sweep.lacks_core && round == 0 {
                            self.guard.thin.parts.push((index, part, Aabb::EMPTY));
                        }
                        let least = if suspect { 0.0 } else { care.short_move * sweep.thickness };
                        if suspect
                            || shift.length_squared().larger(shift.distance_squared(sweep.travel)) > least * least
                        {
                            self.guard_core(around, (index, part), least, hold);
                        }
                    }
                }
            }
            if !self.guard.thin.parts.is_empty() {
                self.guard_thin(around, round == 0, hold);
            }
            if !self.guard.suspect.iter().skip(1).any(|&suspect| suspect) {
                break;
            }
        }
    }

    /// Marks the members that have been held back earlier in the pass, or whose short moves have added up.
    fn suspect_creepers(&mut self, Around { collision, passed, .. }: Around) {
        let (short_move, guard) = (self.care().short_move, &mut self.guard);
        if passed[0] == 0.0 {
            guard.unchecked.clear();
            guard.unchecked.resize(self.members.len() + 1, Some(Vec3::ZERO));
            return;
        }
        for (index, &mover) in (1..).zip(&self.members) {
            let Some(unchecked) = &mut guard.unchecked[index] else {
                guard.suspect[index] = true;
                continue;
            };
            let thicknesses = collision.parts(mover).map(|part| collision.sweeps[part as usize].thickness);
            let least = (short_move * thicknesses.fold(f64::INFINITY, Extremes::smaller)) as f32;
            let shift = unpack(self.states[index].shift);
            if shift.length_squared() <= least * least {
                *unchecked += shift;
                if unchecked.length_squared() > least * least {
                    (*unchecked, guard.suspect[index]) = (Vec3::ZERO, true);
                }
            }
        }
    }

    fn care(&self) -> &'static Care {
        if self.members.len() <= SMALL_CROWD { &THOROUGH } else { &QUICK }
    }

    fn shift(&self, index: usize) -> DVec3 {
        unpack(self.states[index].shift).as_dvec3()
    }

    /// Checks one part of a member against each neighbour that it moves further than `least` relative to.
    fn guard_core(&mut self, around: Around, (a, part): (usize, u32), least: f64, hold: Hold) {
        let Around { model, collision, passed, .. } = around;
        let own = &collision.sweeps[part as usize];
        let convex = collision.solid(part).0;
        // Others stray from their boxes too. Of two that do, the one that strays further finds the other.
        let reach = own.thickness + self.shift(a).distance(own.travel).smaller(WIDEST_LOOK * own.thickness);
        let bounds = Aabb { low: own.center, high: own.center }.padded(reach).swept(self.shift(a));
        self.guard.partners.neighbours(&collision.broad_phase, part, &bounds, &mut self.guard.found);
        for at in 0..self.guard.found.len() {
            let other = self.guard.found[at];
            let moving = collision.sweeps.get(other as usize).filter(|sweep| sweep.mover != NONE);
            let is_mesh = collision.sweeps.get(other as usize).is_some_and(|sweep| sweep.is_mesh);
            let is_thin = |sweep: &Sweep| sweep.lacks_core;
            if collision.sheet(other).is_some() {
                if convex.has_curves() {
                    continue;
                }
            } else if (own.lacks_core || collision.sweeps.get(other as usize).is_some_and(is_thin)) && !is_mesh {
                if !own.lacks_core && self.member_of(around, other) == 0 {
                    self.guard_pair(around, (a, part), other, hold);
                }
                continue;
            }
            let b = moving.map_or(0, |sweep| self.index(sweep.mover) as usize);
            let outside = collision.sweeps.get(other as usize).filter(|_| b == 0).map(|sweep| sweep.travel);
            let others = self.driven_shift(around, other, own.center).or(outside.map(|travel| travel * passed[1]));
            let shifts = [self.shift(a), others.unwrap_or(self.shift(b))];
            let mut core = Core {
                center: own.center - outside.unwrap_or_default() * passed[0],
                radius: own.thickness,
                shift: shifts[0] - shifts[1],
                depth: self.care().depth * own.thickness,
                tangled: f64::INFINITY,
            };
            if let Some(sweep) = moving {
                let too_short = core.shift.length_squared() <= least * least;
                if too_short || self.guard.probes_left == 0 || !core.passes(sweep.center, sweep.radius - sweep.slack) {
                    continue;
                }
                core.tangled = TANGLED * own.thickness.larger(sweep.thickness);
                if own.thickness == 0.0 {
                    core.depth = self.care().depth * sweep.thickness;
                }
            }
            if around.lets_pass(part, other) {
                continue;
            }
            let breach = match collision.sheet(other) {
                Some(_) if is_spare(other) => None,
                Some(sheet) => sheet
                    .breach((core.center, core.radius), core.shift, core.depth, collision.lane(part, other))
                    .map(|found| Breach { normal: found.normal, excess: found.excess, share: found.share }),
                None if is_mesh => collision
                    .breach_of_mesh([part, other], core.center, core.shift, self.care().depth)
                    .map(|found| Breach { normal: found.normal, excess: found.excess, share: found.share }),
                None => core.probe(collision.solid(other), &mut self.guard.probes_left),
            };
            let Some(Breach { normal, excess, share }) = breach else { continue };
            // Turning may make room, as when a ball rides a tipping plank.
            let opening = |index: usize, sense: f64, point: DVec3| {
                let Some(&mover) = self.members.get(index.wrapping_sub(1)) else { return 0.0 };
                let turn = (self.masses[index].root() * unpack(self.states[index].turn)).as_dvec3();
                let arm = point - model.movers.position[mover as usize];
                (rotation_by(turn * sense) * arm - arm).dot(normal).larger(0.0)
            };
            let excess = excess - opening(a, 1.0, core.center) - opening(b, -1.0, core.center + core.shift * share);
            if excess > 0.0 {
                let breach = Breach { normal, excess, share };
                self.hold_back(around, [(a, part), (b, other)], shifts, breach, (hold, false));
            }
        }
    }

    /// Has two sides, each a member's index or 0 and its part, give up enough of their `shifts` to mend a breach. If
    /// their `turning` was followed too, they give that up where their shifts are not enough.
    fn hold_back(
        &mut self,
        Around { collision, .. }: Around,
        [(a, part), (b, other)]: [(usize, u32); 2],
        shifts: [DVec3; 2],
        Breach { normal, excess, share }: Breach,
        (hold, turning): (Hold, bool),
    ) {
        let own = &collision.sweeps[part as usize];
        if let Some(sweep) = collision.sweeps.get(other as usize)
            && b == 0
            && sweep.mover != NONE
            && sweep.awake
            && excess > self.care().intrusion * own.thickness
        {
            self.guard.intrusions.push([own.mover, sweep.mover]);
        }
        let approach =
            [-shifts[0].dot(normal), if b == 0 { 0.0 } else { shifts[1].dot(normal) }].map(|x| x.larger(0.0));
        let own_part = if approach[1] > 0.0 { approach[0] / (approach[0] + approach[1]) } else { 1.0 };
        let (slides, share) = (hold == Hold::Aside, if turning && hold == Hold::Still { 0.0 } else { share });
        let stops_turning = turning && (!slides || excess > 2.0 * (shifts[0].length() + shifts[1].length()));
        // A skeleton is given as much room again as it would have lost.
        let most = if turning { 2.0 } else { 1.0 };
        for (index, shift, part) in [(a, shifts[0], own_part), (b, shifts[1], own_part - 1.0)] {
            if index == 0 {
                continue;
            }
            let cut = excess.smaller(most * shift.length() / part.abs()) + ROUNDING * shift.length();
            let safe = if slides { shift + normal * (cut * part) } else { shift * share };
            self.states[index].shift = pack(safe.as_vec3());
            if stops_turning {
                self.states[index].turn *= share as f32;
            }
            (self.guard.suspect[index], self.guard.unchecked[index]) = (true, None);
            self.guard.thin.held.push(index);
            if self.is_overloaded && self.account.anchored && part != 0.0 {
                let away = (normal * part.signum()).as_vec3();
                let approach = -unpack(self.states[index].velocity).dot(away);
                self.states[index].velocity += pack(away * approach.larger(0.0));
            }
        }
    }
}

/// A core, as it moves relative to a solid.
struct Core {
    center: DVec3,
    radius: f64,
    shift: DVec3,
    /// How deep it may go, and how deep it must start to be let alone.
    depth: f64,
    tangled: f64,
}

impl Core {
    /// Whether it goes too deep into a ball.
    fn passes(&self, center: DVec3, radius: f64) -> bool {
        let offset = center - self.center;
        let nearest = (offset.dot(self.shift) / self.shift.length_squared()).clamp(0.0, 1.0);
        offset.distance_squared(self.shift * nearest) < (radius + self.radius - self.depth).powi(2)
    }

    /// Follows the move by conservative advancement.
    fn probe(&self, (solid, pose): (&Convex, &Pose), probes_left: &mut usize) -> Option<Breach> {
        let (ball, mut manifold) = (Convex::Sphere { radius: self.radius }, Manifold::default());
        let cost = 1 + if let Convex::Hull(hull) = solid { hull.vertices().len() / CORNERS_A_PROBE } else { 0 };
        let (standoff, mut share, mut probes) = (STANDOFF * self.shift.length(), 0.0, 0);
        loop {
            let moved = Pose::at(self.center + self.shift * share);
            collide(&ball, &moved, solid, pose, &Query::default(), &mut AxisHint::default(), &mut manifold);
            (*probes_left, probes) = (probes_left.saturating_sub(cost), probes + 1);
            let Manifold { normal, separation, .. } = manifold;
            let (closing, room) = (-self.shift.dot(normal), (separation + self.depth).larger(0.0));
            let excess = closing * (1.0 - share) - room;
            if excess <= 0.0 || separation < -self.tangled {
                return None;
            }
            share += (room - standoff).larger(0.0) / closing;
            if separation <= 2.0 * standoff || probes == MOST_PROBES {
                return Some(Breach { normal, excess, share });
            }
        }
    }
}

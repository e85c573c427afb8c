//! Foresees how far a heavy thing shoves light ones within a step.
//!
//! A part's sweep follows its own velocity, so one at rest has no pair with what stands a little way behind it. A heavy
//! thing would drive it across that gap and into its neighbour, and that one into the next. So each shove is followed
//! from part to part, longest first as in Dijkstra's search, and each part gets the slack to reach what is in its way.

use std::collections::BinaryHeap;

use glam::DVec3;

use super::broad_phase::{Aabb, Pair};
use super::{Collision, JOSTLED_SLACK, Overload, SOFT_TOUCH, is_spare};
use crate::extremes::Extremes;
use crate::geometry::{AxisHint, Manifold, Query, collide};
use crate::model::{Model, NONE};
use crate::topology::Topology;

/// A mover shoves what it outweighs by more than this. Anything heavier slows it within a few parts.
const OUTWEIGHS: f64 = 10.0;

/// What a part meets is in its way if the cosine between its move and their normal is over this. Otherwise it is grazed.
const SQUARELY: f64 = 0.3;

/// A move that a part may be made to take.
#[derive(Clone, Copy)]
struct Shove {
    part: u32,
    travel: DVec3,
    /// The mass of the mover that began it, in kilograms.
    mass: f64,
    /// Whether the part is that mover's own.
    is_own: bool,
}

/// Something in a shoved part's way.
struct Obstacle {
    side: u32,
    gap: f64,
    /// Into the obstacle.
    normal: DVec3,
}

/// Scratch space.
#[derive(Default)]
pub struct Shoves {
    list: Vec<Shove>,
    /// The bits of each one's length, which sort as it does, then its part and its place in the `list`.
    queue: BinaryHeap<(u64, u32, usize)>,
    /// Whether each part has been listed for its own move, and then whether it has been shoved.
    seen: Vec<bool>,
    obstacles: Vec<Obstacle>,
    /// Each shoved part, with the slack that it needs.
    slacks: Vec<(u32, f64)>,
}

impl Shoves {
    fn add(&mut self, shove: Shove) {
        self.queue.push((shove.travel.length().to_bits(), shove.part, self.list.len()));
        self.list.push(shove);
    }
}

impl Collision {
    /// Widens the sweeps of the parts that may be shoved. It comes between [`Self::sweep`] and [`Self::find_near`].
    pub fn foresee_shoves(&mut self, model: &Model, topology: &Topology) -> Result<(), Overload> {
        let masses = self.sweeps.iter().filter_map(|sweep| model.movers.mass.get(sweep.mover as usize));
        let (lightest, heaviest) =
            masses.fold((f64::INFINITY, 0f64), |(least, most), &mass| (least.smaller(mass), most.larger(mass)));
        if heaviest <= OUTWEIGHS * lightest {
            return Ok(());
        }
        let mut shoves = std::mem::take(&mut self.shoves);
        self.list_heavy_parts(model, &mut shoves);
        shoves.seen.fill(false);
        while let Some((.., at)) = shoves.queue.pop() {
            let shove = shoves.list[at];
            if shove.is_own || !std::mem::replace(&mut shoves.seen[shove.part as usize], true) {
                self.find_obstacles(model, topology, shove, &mut shoves.obstacles);
                self.pass_on(model, shove, &mut shoves);
            }
        }
        for (part, slack) in shoves.slacks.drain(..) {
            self.set_slack(part, slack);
        }
        self.shoves = shoves;
        self.broad_phase.add_pairs(self.pair_limit()).map_err(|error| self.too_crowded(error))
    }

    /// The mass of a side that can be moved, in kilograms.
    fn movable_mass(&self, model: &Model, side: u32) -> Option<f64> {
        let mover = self.sweep_of(side).mover;
        (mover != NONE).then(|| model.movers.mass[mover as usize])
    }

    /// Starts a shove from each part that may reach one which it outweighs, and moves further than that one's slack.
    fn list_heavy_parts(&self, model: &Model, shoves: &mut Shoves) {
        shoves.list.clear();
        shoves.seen.clear();
        shoves.seen.resize(self.sweeps.len(), false);
        for &Pair { a, b, .. } in &self.broad_phase.pairs {
            let Some((of_a, of_b)) = self.movable_mass(model, a).zip(self.movable_mass(model, b)) else { continue };
            let (part, light, mass) = if of_a > of_b { (a, b, of_a) } else { (b, a, of_b) };
            let (own, other) = (self.sweep_of(part), self.sweep_of(light));
            if mass > OUTWEIGHS * of_a.smaller(of_b)
                && other.thickness > 0.0
                && own.travel.length_squared() > other.slack * other.slack
                && own.meets(other)
                && !std::mem::replace(&mut shoves.seen[part as usize], true)
            {
                shoves.add(Shove { part, travel: own.travel, mass, is_own: true });
            }
        }
    }

    /// Lists what a shove would take its part into.
    fn find_obstacles(&mut self, model: &Model, topology: &Topology, shove: Shove, obstacles: &mut Vec<Obstacle>) {
        let (Shove { part, travel, .. }, mut manifold) = (shove, Manifold::default());
        let (own, length) = (&self.colliders[part as usize], travel.length());
        let (low, high) = own.convex.extent(&own.pose);
        self.broad_phase.neighbours(part, &Aabb { low, high }.padded(own.convex.skin()).swept(travel), &mut self.found);
        obstacles.clear();
        for &side in self.found.iter().filter(|&&side| self.order(model, topology, part, side).is_some()) {
            let (gap, outward) = if let Some(sheet) = self.sheet(side) {
                let (core, depth) = ((own.pose.position, own.thickness), SOFT_TOUCH * own.thickness);
                let breach = (!is_spare(side)).then(|| sheet.breach(core, travel, depth, self.lane(part, side)));
                let Some(breach) = breach.flatten() else { continue };
                (-breach.share * travel.dot(breach.normal), breach.normal)
            } else if self.sweep_of(side).is_mesh {
                let Some(breach) = self.breach_of_mesh([part, side], own.pose.position, travel, SOFT_TOUCH) else {
                    continue;
                };
                (-breach.share * travel.dot(breach.normal), breach.normal)
            } else {
                let (query, (solid, pose)) =
                    (Query { margin: length, tolerance: 0.0, travel: DVec3::ZERO }, self.solid(side));
                collide(&own.convex, &own.pose, solid, pose, &query, &mut AxisHint::default(), &mut manifold);
                (manifold.separation.larger(0.0), manifold.normal)
            };
            if -travel.dot(outward) > gap.larger(SQUARELY * length) {
                obstacles.push(Obstacle { side, gap, normal: -outward });
            }
        }
    }

    /// Notes the slack that a shoved part needs, and shoves the light ones among its nearest obstacles.
    fn pass_on(&self, model: &Model, shove: Shove, shoves: &mut Shoves) {
        let own = self.sweep_of(shove.part);
        let nearest = shoves.obstacles.iter().map(|obstacle| obstacle.gap).fold(f64::INFINITY, Extremes::smaller);
        // Those beyond are shielded by the nearest. A heavy part is not held up by it, and has its pairs already.
        let reach = if shove.is_own { f64::INFINITY } else { nearest + JOSTLED_SLACK * own.thickness };
        let slack = reach.smaller(shove.travel.distance(own.travel));
        if nearest.is_finite() && slack > own.slack {
            shoves.slacks.push((shove.part, slack));
        }
        for at in 0..shoves.obstacles.len() {
            let Obstacle { side, gap, normal } = shoves.obstacles[at];
            let (other, distance) = (self.sweep_of(side), shove.travel.dot(normal) - gap);
            let is_light = self.movable_mass(model, side).is_some_and(|mass| shove.mass > OUTWEIGHS * mass);
            let is_caught = distance + own.slack + other.slack > other.travel.dot(normal);
            if is_light && is_caught && gap <= reach && distance > other.slack && other.thickness > 0.0 {
                shoves.add(Shove { part: side, travel: normal * distance, mass: shove.mass, is_own: false });
            }
        }
    }
}

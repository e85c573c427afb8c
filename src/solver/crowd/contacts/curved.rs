//! Turns the contacts with curved surfaces in each substep.
//!
//! With one normal for a whole round, a thing would slide round a polygon and lose sin² θ of its energy at each corner:
//! half of it in a marble's loop. So this is RATTLE. Before the drift, the rate along the normal is aimed so that the chord
//! ends on the surface, and after it the normal is the new one. The first kick gives just the speed that the second takes.

use glam::{DVec3, Vec3};

use super::{ContactSolver, Levers};
use crate::collision::{Collision, NearPair};
use crate::extremes::Extremes;
use crate::model::{Model, rotation_by};
use crate::solver::crowd::batching::Batch;
use crate::solver::crowd::bodies::{BodyMass, BodyState, Lanes, Vector, lane, unpack};

/// The centre of a point's ball is the centre of mass if it is within this share of the radius: rounding in single precision.
const CENTRED: f32 = 1e-5;

/// A point that has run off an edge is given a gap of this many touching distances, which nothing closes in a round.
const GONE: f32 = 1e6;

/// A contact whose points are as good as balls on a surface's face.
struct Track {
    contact: u32,
    side: u32,
    batch: usize,
    lane: usize,
    /// The mover's index in the crowd, and its centre of mass at the start of the round.
    index: usize,
    start: DVec3,
    arc: usize,
    radius: f64,
    /// For each point: the centre of its ball from the centre of mass at the start, and its place from there now.
    cores: [DVec3; 4],
    arms: [Vec3; 4],
}

#[derive(Default)]
pub struct Curved {
    tracks: Vec<Track>,
    /// Each contact with a surface, in order, with its side B.
    sides: Vec<(u32, u32)>,
}

fn set(lanes: &mut Lanes, lane: usize, value: f32) {
    let mut all = lanes.to_array();
    all[lane] = value;
    *lanes = Lanes::from_array(all);
}

fn set_vector(vector: &mut Vector, lane: usize, value: Vec3) {
    [(&mut vector.x, value.x), (&mut vector.y, value.y), (&mut vector.z, value.z)]
        .into_iter()
        .for_each(|(all, own)| set(all, lane, own));
}

impl Levers {
    /// Makes one lane the row of a force along a direction, at an arm on side A. Returns its lever.
    fn aim(&mut self, lane: usize, masses: &BodyMass, arm: Vec3, direction: Vec3) -> Vec3 {
        let lever = masses.root().transpose() * arm.cross(direction);
        set_vector(&mut self.levers[0], lane, lever);
        set(&mut self.mass, lane, 1.0 / (masses.inverse_mass + lever.length_squared()));
        lever
    }
}

impl Curved {
    /// Finds those among the contacts of a round, whose `members` are as at its start.
    pub fn prepare(
        &mut self,
        model: &Model,
        collision: &Collision,
        near: &[NearPair],
        batches: &[Batch],
        members: &[u32],
    ) {
        self.tracks.clear();
        if model.surfaces.is_empty() {
            return;
        }
        self.sides.clear();
        self.sides.extend(
            near.iter()
                .filter(|near| near.points > 0 && collision.sheet(near.b).is_some())
                .map(|near| (near.contact, near.b)),
        );
        self.sides.sort_unstable();
        for (batch, lane, entry) in
            batches.iter().enumerate().flat_map(|(at, all)| (0..all.filled).map(move |k| (at, k, all.entries[k])))
        {
            let Ok(found) = self.sides.binary_search_by_key(&entry.index, |side| side.0) else { continue };
            let (contact, index) = (&collision.contacts[entry.index], entry.movers[0] as usize);
            let Some((arc, radius)) = contact.as_ball() else { continue };
            let mut cores = [DVec3::ZERO; 4];
            for (core, point) in cores.iter_mut().zip(collision.contacts.points(contact)) {
                let center = point.arm + contact.normal * (radius as f32 + 0.5 * point.gap);
                *core = if center.length() > CENTRED * point.arm.length() { center.as_dvec3() } else { DVec3::ZERO };
            }
            let (side, start) = (self.sides[found].1, model.movers.position[members[index - 1] as usize]);
            let arms = [Vec3::ZERO; 4];
            self.tracks.push(Track { contact: entry.index, side, batch, lane, index, start, arc, radius, cores, arms });
        }
    }

    pub fn is_empty(&self) -> bool {
        self.tracks.is_empty()
    }

    /// The members whose contacts depend on how they are turned, as a ball's do not.
    pub fn turning_members(&self) -> impl Iterator<Item = usize> {
        self.tracks.iter().filter(|track| track.cores != [DVec3::ZERO; 4]).map(|track| track.index)
    }

    /// Gives them their true gaps and normals where the movers now are, and aims them along a drift of `h` seconds.
    pub fn follow(
        &mut self,
        solver: &mut ContactSolver,
        collision: &Collision,
        (states, masses): (&[BodyState], &[BodyMass]),
        h: f64,
    ) {
        for track in &mut self.tracks {
            let Some(sheet) = collision.sheet(track.side) else { continue };
            let (state, masses, at) = (&states[track.index], &masses[track.index], track.lane);
            solver.bends.resize(solver.manifolds.len(), Lanes::ZERO);
            let manifolds = &mut solver.manifolds[track.batch];
            let points = &mut solver.points[manifolds.points.clone()];
            let (shift, turn) = (unpack(state.shift), unpack(state.turn));
            let (center, count) = (track.start + shift.as_dvec3(), points.len());
            let mut cores = track.cores;
            if cores != [DVec3::ZERO; 4] {
                let rotation = rotation_by((masses.root() * turn).as_dvec3());
                cores = cores.map(|core| rotation * core);
            }
            let (mut gaps, mut sum, mut bend) = ([GONE * manifolds.touching.as_array()[at]; 4], DVec3::ZERO, None);
            for (core, gap) in cores.iter().zip(&mut gaps).take(count) {
                let Some((now, normal)) = sheet.follow(&mut track.arc, center + core, track.radius) else { continue };
                (*gap, sum) = (now as f32, sum + normal);
                bend = bend.or_else(|| {
                    let omega = (masses.root() * unpack(state.spin)).as_dvec3();
                    let drift = (unpack(state.velocity).as_dvec3() + omega.cross(*core)) * h;
                    let later = sheet.follow(&mut track.arc.clone(), center + core + drift, track.radius)?;
                    Some((later.0 - now - drift.dot(normal)) / h)
                });
            }
            let normal = sum.as_vec3().normalize_or(lane(&manifolds.normal, at));
            set_vector(&mut manifolds.normal, at, normal);
            set(&mut solver.bends[track.batch], at, bend.unwrap_or(0.0) as f32);
            let mut middle = Vec3::ZERO;
            for (((point, core), gap), arm) in points.iter_mut().zip(cores).zip(gaps).zip(&mut track.arms) {
                let lever = point.row.aim(at, masses, core.as_vec3(), normal);
                set(&mut point.first_gap, at, gap - shift.dot(normal) - turn.dot(lever));
                *arm = core.as_vec3() - normal * (track.radius as f32 + 0.5 * gap.smaller(0.0));
                middle += *arm / count as f32;
            }
            if count > 1 {
                // One sweep would give the first point more than its share. That tilts a wheel, and a quarter of a turn
                // later the tilt is a change of heading.
                manifolds.slippery = true;
                // About an old normal, its roll would count as a twist, and steer it too.
                let (row, lever) = (&mut solver.twistings[manifolds.twisting].row, masses.root().transpose() * normal);
                set_vector(&mut row.levers[0], at, lever);
                set(
                    &mut row.mass,
                    at,
                    Some(lever.length_squared().recip()).filter(|mass| mass.is_finite()).unwrap_or(0.0),
                );
            }
            let sliding = &mut solver.slidings[track.batch];
            let first = lane(&sliding.tangents[0], at)
                .reject_from_normalized(normal)
                .normalize_or(normal.any_orthonormal_vector());
            for (axis, tangent) in [first, normal.cross(first)].into_iter().enumerate() {
                set_vector(&mut sliding.tangents[axis], at, tangent);
                sliding.rows[axis].aim(at, masses, middle, tangent);
            }
            let least = sliding.rows[0].mass.as_array()[at].smaller(sliding.rows[1].mass.as_array()[at]);
            set(&mut sliding.rows[0].mass, at, least);
        }
    }

    /// Leaves the contacts as they are at the end of the round, where their forces act.
    pub fn store(&self, solver: &ContactSolver, collision: &mut Collision) {
        for track in &self.tracks {
            collision.contacts[track.contact].normal = lane(&solver.manifolds[track.batch].normal, track.lane);
            collision
                .contacts
                .points_mut(track.contact)
                .iter_mut()
                .zip(track.arms)
                .for_each(|(point, arm)| point.arm = arm);
        }
    }
}

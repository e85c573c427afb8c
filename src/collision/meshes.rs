//! Pairs of a part and a mesh.
//!
//! A contact has one normal, and a box on rough ground needs several. So each mesh is several colliders, its **channels**,
//! and each takes the points whose normals are alike. One meeting fills all of a part's channels. The exact tier gives
//! every point a normal of its own, and uses only the first.

use glam::DVec3;

use super::examine::REUSE_DISTANCE;
use super::normals::{MOST_GROUPS, choose_normals, most_alike};
use super::{Collision, NearPair, SOFT_TOUCH, pressure};
use crate::extremes::Extremes;
use crate::geometry::{ContactPoint, Convex, MeshBreach, MeshMeeting, MeshQuery};
use crate::model::NONE;
use crate::storage::push_sparingly;

pub(super) const CHANNELS: usize = MOST_GROUPS;

/// Points share a contact if their normals are within this many radians, which costs a percent of their force sideways.
const SAME_NORMAL: f64 = 0.01;

/// A part has points all round it out to its travel, in case a blow turns it; but beyond this share of its thickness,
/// only ahead.
const ALL_ROUND: f64 = 0.25;

/// A part that is clear of a mesh looks this many steps ahead for it, and need not look again until it has gone that far.
const STEPS_AHEAD: f64 = 8.0;

/// Scratch space.
#[derive(Default)]
pub struct Meshes {
    /// The pairs whose contacts are yet to be brought up to date: the part, the channel and the contact.
    pub(super) due: Vec<[u32; 3]>,
    meeting: MeshMeeting,
    /// For each part that has been listed as near a mesh in this step: its first channel, and the part's mover. In order.
    pub(super) loads: Vec<[u32; 2]>,
}

impl Collision {
    /// Whether a side is one of the channels of a mesh or a surface after the first.
    pub fn is_spare(&self, side: u32) -> bool {
        super::is_spare(side) || (self.sweep_of(side).is_mesh && self.colliders[side as usize].name.part > 0)
    }

    /// How many parts that are awake may touch a side in this step, if it is the first channel of a mesh.
    pub fn parts_on_mesh(&self, side: u32) -> usize {
        let loads = &self.meshes.loads;
        loads.partition_point(|on| on[0] <= side) - loads.partition_point(|on| on[0] < side)
    }

    /// For each mesh, those parts: its first channel, and their movers.
    pub fn loads_on_meshes(&self) -> impl Iterator<Item = &[[u32; 2]]> {
        self.meshes.loads.chunk_by(|one, next| one[0] == next[0])
    }

    /// How to look at a part and a mesh, for all that their sweeps allow and `more` metres beyond.
    fn mesh_query(&self, a: u32, b: u32, more: f64) -> MeshQuery {
        let (part, ground) = (self.sweep_of(a), self.sweep_of(b));
        let (travel, skin) =
            (part.travel - ground.travel, self.solid(b).0.mesh().map_or(0.0, |mesh| mesh.skin(self.solid(b).1)));
        let margin = part.slack + ground.slack + skin + more;
        MeshQuery { margin, ahead: travel, tolerance: SOFT_TOUCH * part.thinner(ground), travel }
    }

    /// Whether a part may touch a mesh within their sweeps.
    pub(super) fn reaches_mesh(&self, a: u32, b: u32) -> bool {
        let ((convex, pose), (ground, ground_pose)) = (self.solid(a), self.solid(b));
        let reaches = |mesh: &std::sync::Arc<crate::geometry::Mesh>| {
            mesh.may_touch(ground_pose, &mesh.acting(ground_pose, convex), pose, &self.mesh_query(a, b, 0.0))
        };
        !self.is_spare(b) && ground.mesh().is_some_and(reaches)
    }

    /// Where the core of a part, moving by `shift` from `center`, would sink into a mesh by over this share of its radius.
    pub fn breach_of_mesh(&self, [a, b]: [u32; 2], center: DVec3, shift: DVec3, depth: f64) -> Option<MeshBreach> {
        let ((convex, pose), (ground, ground_pose)) = (self.solid(a), self.solid(b));
        let mesh = ground.mesh().filter(|_| !self.is_spare(b))?;
        let breach = mesh.breach(ground_pose, center, shift, (1.0 - depth) * convex.thickness())?;
        let Convex::Ring { radius, .. } = *convex else { return Some(breach) };
        // A ring's middle is empty, and may go down over a peg. What is under its wall too is no peg.
        let (x, y, down) = (pose.rotation.x_axis, pose.rotation.y_axis, ground_pose.unrotate(-breach.normal));
        let is_over_it = |spoke: DVec3| {
            let start = ground_pose.to_local(center + shift * breach.share + spoke * radius);
            mesh.raycast(start, down, 2.0 * convex.bounding_radius()).is_some()
        };
        [x, y, -x, -y].into_iter().any(is_over_it).then_some(breach)
    }

    /// Brings the contacts that are due up to date. If it `lists` them, those that may touch are added to the near pairs.
    pub(super) fn update_mesh_contacts(&mut self, lists: bool) {
        let mut due = std::mem::take(&mut self.meshes.due);
        due.sort_unstable_by_key(|&[a, b, _]| u64::from(a) << 32 | u64::from(b));
        let mut rest = &due[..];
        while let Some(&[a, b, _]) = rest.first() {
            let is_own = |&&[part, channel, _]: &&[u32; 3]| {
                part == a && self.owners[channel as usize] == self.owners[b as usize]
            };
            let channels;
            (channels, rest) = rest.split_at(rest.iter().take_while(is_own).count());
            let may_touch = self.update_channels(channels);
            self.meshes.loads.extend((lists && may_touch).then_some([b, self.owners[a as usize]]));
            for &[a, b, contact] in channels.iter().filter(|_| lists && may_touch) {
                let points = self.contacts[contact].count.into();
                push_sparingly(&mut self.near, NearPair { a, b, contact, points, deferred: NONE });
            }
        }
        due.clear();
        self.meshes.loads.sort_unstable();
        self.meshes.due = due;
    }

    /// Has the contacts of one part with one mesh follow their last moves, or makes them afresh. Says whether the two may
    /// touch within their sweeps.
    fn update_channels(&mut self, channels: &[[u32; 3]]) -> bool {
        let [a, b, first] = channels[0];
        let (part, ground) = (&self.sweeps[a as usize], &self.sweeps[b as usize]);
        let (shift, travel) = (part.shift - ground.shift, (part.travel - ground.travel).length());
        let (needed, allowance) = (part.slack + ground.slack + travel, REUSE_DISTANCE * part.thinner(ground));
        let (reach, mut drift) = (shift.length() + part.swing + ground.swing, 0f32);
        for &[.., slot] in channels {
            drift = drift.larger(self.contacts.follow(slot, shift, [part.turn, ground.turn], reach).drift);
        }
        let contact = &self.contacts[first];
        let is_far = !contact.is_near_mesh() && drift.is_finite() && f64::from(contact.separation) > needed;
        if !(is_far || (f64::from(drift) < allowance && needed < f64::from(contact.margin) + allowance)) {
            let query = self.mesh_query(a, b, allowance + travel.smaller(ALL_ROUND * part.thickness));
            self.remake_channels(channels, &query, needed + allowance);
        }
        self.contacts[first].is_near_mesh()
    }

    /// Which of some `normals` each channel is to have. A point keeps its force only while it stays in its channel.
    fn deal(&self, channels: &[[u32; 3]], normals: &[DVec3]) -> [Option<usize>; CHANNELS] {
        let (mut dealt, mut old) = ([None; CHANNELS], [DVec3::ZERO; CHANNELS]);
        for (old, &[.., slot]) in
            old.iter_mut().zip(channels).filter(|(_, channel)| self.contacts[channel[2]].count > 0)
        {
            *old = self.contacts[slot].normal.as_dvec3();
        }
        for _ in normals {
            let mut best = (0, 0, f64::MIN);
            for (index, normal) in normals.iter().enumerate().filter(|(index, _)| !dealt.contains(&Some(*index))) {
                for channel in (0..channels.len()).filter(|&channel| dealt[channel].is_none()) {
                    let cosine = old[channel].dot(*normal);
                    best = if cosine > best.2 { (index, channel, cosine) } else { best };
                }
            }
            dealt[best.1] = Some(best.0);
        }
        dealt
    }

    /// Gives them new manifolds, which serve while the part needs no more than `margin`.
    fn remake_channels(&mut self, channels: &[[u32; 3]], query: &MeshQuery, margin: f64) {
        let [a, b, first] = channels[0];
        let (part, ground) = (&self.colliders[a as usize], &self.colliders[b as usize]);
        let Some(mesh) = ground.convex.mesh() else { return };
        let convex = mesh.acting(&ground.pose, &part.convex);
        mesh.meet(&ground.pose, &convex, &part.pose, query, &mut self.meshes.meeting);
        let (points, is_near) = (&self.meshes.meeting.points, self.meshes.meeting.may_touch());
        let normals =
            choose_normals(points.iter().map(|point| point.contact), query.tolerance, SAME_NORMAL, channels.len());
        let dealt = self.deal(channels, &normals);
        let (radius, center) = (convex.bounding_radius(), ground.pose.to_local(part.pose.position));
        let clear = if is_near { 0.0 } else { mesh.distance(center, radius + STEPS_AHEAD * margin) - radius };
        let (manifold, sides) = (&mut self.manifold, [(&*convex, &part.pose), (&Convex::HalfSpace, &part.pose)]);
        for (&[.., slot], own) in channels.iter().zip(dealt) {
            manifold.points.clear();
            (manifold.normal, manifold.separation) = (DVec3::Z, if is_near { margin } else { clear });
            if let Some(own) = own {
                let is_own = |point: &ContactPoint| most_alike(&normals, point.normal) == Some(own);
                manifold.fill(normals[own], points.iter().map(|point| point.contact).filter(is_own));
                self.contacts[slot].set_mean_radius(pressure::mean_radius(manifold, sides));
                manifold.keep_four();
            }
            self.contacts.rolling.adopt(slot, manifold, sides);
            self.contacts.adopt(slot, manifold, [part.seen.position, ground.seen.position], margin, query.tolerance);
        }
        self.contacts[first].hint = bytemuck::cast([u32::from(is_near), 0, 0]);
    }
}

impl super::Contact {
    /// For the first channel of a mesh: whether any triangle was within reach when it was made.
    fn is_near_mesh(&self) -> bool {
        self.hint != Default::default()
    }
}

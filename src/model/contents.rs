//! Everything physical in one world.

use std::sync::Arc;

use glam::{DMat3, DQuat, DVec3};

use super::live::{Drive, Live};
use super::{
    AppliedForce, CollisionFilters, Id, Joint, Kinematics, Materials, Movers, NONE, Settings, Spring, Surface,
};
use crate::geometry::{Pose, Sheet};

/// An endless plane, solid behind its normal.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Plane {
    /// Its id.
    pub id: Id,
    /// Any point on it.
    pub point: DVec3,
    /// Of unit length, toward the free side.
    pub normal: DVec3,
    /// Index into [`Materials`].
    pub material: u32,
}

impl Plane {
    /// (x − p) · n: positive on the free side.
    pub fn height_of(&self, point: DVec3) -> f64 {
        (point - self.point).dot(self.normal)
    }

    /// Its point and the frame of [`Self::pose`], standing still.
    pub fn at_rest(&self) -> Kinematics {
        let orientation = DQuat::from_mat3(&self.pose().rotation).normalize();
        Kinematics { position: self.point, orientation, ..Kinematics::default() }
    }

    /// The frame whose z axis is the normal.
    pub fn pose(&self) -> Pose {
        let (x, y) = self.normal.any_orthonormal_pair();
        Pose { position: self.point, rotation: DMat3::from_cols(x, y, self.normal) }
    }
}

/// A fixed, smooth surface, such as a ramp or a bowl.
#[derive(Clone, Debug)]
pub struct SweptSurface {
    /// Its id.
    pub id: Id,
    /// Its shape and its place.
    pub sheet: Arc<Sheet>,
    /// Index into [`Materials`].
    pub material: u32,
}

/// A world's contents and state, with no names and no solver caches. Each list is sorted by id.
#[derive(Clone, Default)]
pub struct Model {
    /// Simulated seconds so far.
    pub time: f64,
    /// What applies to everything.
    pub settings: Settings,
    /// What acts at contacts.
    pub materials: Materials,
    /// Collision groups and sensors.
    pub filters: CollisionFilters,
    /// Particles and bodies.
    pub movers: Movers,
    /// Planes.
    pub planes: Vec<Plane>,
    /// Surfaces.
    pub surfaces: Vec<SweptSurface>,
    /// Springs.
    pub springs: Vec<Spring>,
    /// Joints.
    pub joints: Vec<Joint>,
    /// Steady applied forces.
    pub forces: Vec<AppliedForce>,
    /// The numbers that follow formulas.
    pub(crate) live: Live,
    /// The motions that are given.
    pub(crate) drives: Vec<Drive>,
}

impl Model {
    /// The surface with this id.
    pub fn surface(&self, id: Id) -> Option<&SweptSurface> {
        self.surfaces.binary_search_by_key(&id, |surface| surface.id).ok().map(|index| &self.surfaces[index])
    }

    /// The joint with this id.
    pub fn joint(&self, id: Id) -> Option<&Joint> {
        self.joints.binary_search_by_key(&id, |joint| joint.id).ok().map(|index| &self.joints[index])
    }

    /// The joints that are things of their own. The implicit ones follow them in the list.
    pub fn stated_joints(&self) -> &[Joint] {
        &self.joints[..self.joints.partition_point(|joint| !joint.is_implicit())]
    }

    /// The index of a thing's material, if it has one.
    pub fn material_of(&self, id: Id) -> Option<u32> {
        let of_plane = || self.planes.iter().find(|plane| plane.id == id).map(|plane| plane.material);
        let of_wire = || Some(self.joint(id)?.wire()?.material);
        self.movers
            .index_of(id)
            .map(|mover| self.movers.material[mover])
            .or_else(of_plane)
            .or_else(of_wire)
            .or_else(|| Some(self.surface(id)?.material))
    }

    /// Whether two things collide when they meet, as they do unless their pair or their groups say otherwise, or one is a
    /// sensor. A joint between them is not looked for.
    #[inline(always)]
    pub fn collide(&self, ids: [Id; 2]) -> bool {
        let filters = &self.filters;
        self.materials.pairs.collide(ids)
            && (filters.is_empty() || (filters.meet(ids) && !ids.iter().any(|&id| filters.is_sensor(id))))
    }

    /// What acts between two things, if both have materials.
    pub fn surface_between(&self, [a, b]: [Id; 2]) -> Option<Surface> {
        Some(self.materials.between((a, self.material_of(a)?), (b, self.material_of(b)?)))
    }

    /// The ids of a wire's bead and of the wire, and what acts between them.
    pub fn wire_surface(&self, joint: &Joint) -> Option<([Id; 2], Surface)> {
        let ids = joint.wire().map(|_| [self.movers.id[joint.ends[0].mover as usize], joint.id])?;
        Some((ids, self.surface_between(ids)?))
    }

    /// Removes the movers that `doomed` picks by index, with whatever is attached to them.
    ///
    /// Returns each old index's new one, or [`NONE`].
    pub fn remove_movers(&mut self, doomed: impl Fn(usize) -> bool) -> Vec<u32> {
        let mut kept = 0;
        let new_index: Vec<u32> = (0..self.movers.len())
            .map(|index| {
                if doomed(index) {
                    return NONE;
                }
                kept += 1;
                kept - 1
            })
            .collect();
        let follow = |ends: &mut [super::End]| {
            ends.iter_mut().filter(|end| end.mover != NONE).all(|end| {
                end.mover = new_index[end.mover as usize];
                end.mover != NONE
            })
        };
        self.springs.retain_mut(|spring| follow(&mut spring.ends));
        self.joints.retain_mut(|joint| follow(&mut joint.ends));
        self.forces.retain_mut(|push| follow(std::slice::from_mut(&mut push.on)));
        self.movers.retain(&new_index);
        new_index
    }
}

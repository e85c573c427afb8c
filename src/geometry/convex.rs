//! The solids that collide.

use std::sync::Arc;

use glam::{DMat3, DVec2, DVec3};

use super::cone::Cone;
use super::polytope::Polytope;
use super::{Hull, Mesh, Pose};
use crate::extremes::Extremes;

/// A solid in its own frame. Lengths are in metres.
///
/// All are convex but for the hollow in a ring or a shell, which [`Self::support`] and the sizes below fill in, and a
/// mesh, for which they take the box around it.
#[derive(Clone, Debug)]
pub enum Convex {
    /// A ball about the origin.
    Sphere {
        /// Zero makes a point particle.
        radius: f64,
    },
    /// A box about the origin.
    Cuboid {
        /// Half of each side.
        half: DVec3,
    },
    /// Everything within `radius` of a segment along z.
    Capsule {
        /// The radius of the tube and of its caps.
        radius: f64,
        /// Half the distance between the cap centres.
        half_length: f64,
    },
    /// A round cylinder along z.
    Cylinder {
        /// The radius of its rims.
        radius: f64,
        /// Half the distance between its caps.
        half_length: f64,
    },
    /// A round cone with its tip along z, about its centroid: a quarter of its height above its base.
    Cone {
        /// That of its base.
        radius: f64,
        /// From its base to its tip.
        height: f64,
    },
    /// A segment along z, with no thickness.
    Rod {
        /// Half the distance between its ends.
        half_length: f64,
    },
    /// A cylinder along z with a round hole through it.
    Ring {
        /// That of its outer wall.
        radius: f64,
        /// That of its hole. A thin hoop's is the same as its `radius`.
        inner_radius: f64,
        /// Half the distance between its ends.
        half_length: f64,
    },
    /// A hollow ball about the origin.
    Shell {
        /// That of its outer wall.
        radius: f64,
        /// That of its hollow. A thin shell's is the same as its `radius`.
        inner_radius: f64,
    },
    /// A convex polyhedron.
    Hull(Arc<Hull>),
    /// Triangles, which are the whole of a shape that no force moves.
    Mesh(Arc<Mesh>),
    /// Solid where z < 0.
    HalfSpace,
}

impl Convex {
    /// The radius of a ball about the origin that holds the solid.
    pub fn bounding_radius(&self) -> f64 {
        match *self {
            Self::Sphere { radius } => radius,
            Self::Cuboid { half } => half.length(),
            Self::Capsule { radius, half_length } => radius + half_length,
            Self::Cylinder { radius, half_length } => (radius * radius + half_length * half_length).sqrt(),
            Self::Cone { radius, height } => Cone { radius, height }.bounding_radius(),
            Self::Rod { half_length } => half_length,
            Self::Ring { radius, half_length, .. } => DVec2::new(radius + self.skin(), half_length).length(),
            Self::Shell { radius, .. } => radius + self.skin(),
            Self::Hull(ref hull) => hull.radius(),
            Self::Mesh(ref mesh) => mesh.radius(),
            Self::HalfSpace => f64::INFINITY,
        }
    }

    /// A bound on how fast the surface advances, in m/s, for each rad/s of spin about the origin.
    pub fn spin_radius(&self) -> f64 {
        match *self {
            Self::Sphere { .. } | Self::Shell { .. } => 0.0,
            Self::Capsule { half_length, .. } => half_length,
            _ => self.bounding_radius(),
        }
    }

    /// The radius of a ball that fits inside. A rod's is that of its skin.
    pub fn thickness(&self) -> f64 {
        match *self {
            Self::Sphere { radius } | Self::Capsule { radius, .. } | Self::Shell { radius, .. } => radius,
            Self::Cuboid { half } => half.min_element(),
            Self::Cylinder { radius, half_length } | Self::Ring { radius, half_length, .. } => {
                radius.smaller(half_length)
            }
            Self::Cone { radius, height } => Cone { radius, height }.thickness(),
            Self::Rod { .. } => self.skin(),
            Self::Hull(ref hull) => hull.thickness(),
            Self::Mesh(_) => 0.0,
            Self::HalfSpace => f64::INFINITY,
        }
    }

    /// The low and high corners of the tightest world-aligned box. A half-space fills everything.
    pub fn extent(&self, pose: &Pose) -> (DVec3, DVec3) {
        let DMat3 { x_axis: x, y_axis: y, z_axis: axis } = pose.rotation;
        // Along a world axis i, the rim r (x cos φ + y sin φ) reaches r √(xᵢ² + yᵢ²).
        let rim = |radius: f64| (x * x + y * y).map(f64::sqrt) * radius;
        let reach = match *self {
            Self::Sphere { radius } | Self::Shell { radius, .. } => DVec3::splat(radius),
            Self::Cuboid { half } => pose.rotation.abs() * half,
            Self::Capsule { radius, half_length } => axis.abs() * half_length + radius,
            Self::Cylinder { radius, half_length } => axis.abs() * half_length + rim(radius),
            Self::Cone { radius, height } => {
                let cone = Cone { radius, height };
                let [base, tip] = [cone.base(), cone.tip()].map(|point| pose.to_world(point));
                return (tip.min(base - rim(radius)), tip.max(base + rim(radius)));
            }
            Self::Rod { half_length } => axis.abs() * half_length,
            Self::Ring { radius, half_length, .. } => axis.abs() * half_length + rim(radius),
            Self::Hull(ref hull) => {
                let (mut low, mut high) = (DVec3::INFINITY, DVec3::NEG_INFINITY);
                for &vertex in hull.vertices() {
                    let turned = pose.rotation * vertex;
                    (low, high) = (low.min(turned), high.max(turned));
                }
                return (pose.position + low, pose.position + high);
            }
            Self::Mesh(ref mesh) => {
                let [low, high] = mesh.bounds();
                let (middle, reach) = (pose.to_world(low.midpoint(high)), pose.rotation.abs() * (0.5 * (high - low)));
                return (middle - reach, middle + reach);
            }
            Self::HalfSpace => DVec3::INFINITY,
        };
        (pose.position - reach, pose.position + reach)
    }

    /// A local point that lies farthest along a local direction. A half-space gives its origin.
    pub fn support(&self, direction: DVec3) -> DVec3 {
        self.core_support(direction) + direction.normalize_or(DVec3::Z) * self.convex_radius()
    }

    /// The solid is everything within this distance of its core: a point for a sphere, a segment for a capsule.
    pub(super) fn convex_radius(&self) -> f64 {
        match *self {
            Self::Sphere { radius } | Self::Capsule { radius, .. } | Self::Shell { radius, .. } => radius,
            _ => 0.0,
        }
    }

    /// The radius of its rims, if it has any.
    pub(crate) fn rim_radius(&self) -> Option<f64> {
        match *self {
            Self::Cylinder { radius, .. } | Self::Cone { radius, .. } | Self::Ring { radius, .. } => Some(radius),
            _ => None,
        }
    }

    /// Its triangles, if it is a mesh.
    pub fn mesh(&self) -> Option<&Arc<Mesh>> {
        if let Self::Mesh(mesh) = self { Some(mesh) } else { None }
    }

    /// The vertices, edges and faces of a box or a hull.
    pub(super) fn polytope(&self) -> Option<Polytope<'_>> {
        match self {
            Self::Cuboid { half } => Some(Polytope::cuboid(*half)),
            Self::Hull(hull) => Some(hull.polytope()),
            _ => None,
        }
    }

    /// A point of the core that lies farthest along a direction.
    pub(super) fn core_support(&self, direction: DVec3) -> DVec3 {
        match *self {
            Self::Sphere { .. } | Self::Shell { .. } | Self::HalfSpace => DVec3::ZERO,
            Self::Cuboid { half } => half.copysign(direction),
            Self::Capsule { half_length, .. } | Self::Rod { half_length } => {
                DVec3::Z * half_length.copysign(direction.z)
            }
            Self::Cone { radius, height } => Cone { radius, height }.support(direction),
            Self::Cylinder { radius, half_length } | Self::Ring { radius, half_length, .. } => {
                (direction.with_z(0.0).normalize_or(DVec3::X) * radius).with_z(half_length.copysign(direction.z))
            }
            Self::Hull(ref hull) => hull.vertices()[hull.polytope().farthest_vertex(direction)],
            Self::Mesh(ref mesh) => DVec3::select(direction.cmplt(DVec3::ZERO), mesh.bounds()[0], mesh.bounds()[1]),
        }
    }
}

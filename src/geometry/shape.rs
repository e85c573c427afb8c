//! A body's shape: convex parts, and how its mass is spread over them.

use std::f64::consts::PI;
use std::sync::Arc;

use glam::{DMat3, DVec3};

use super::cone::Cone;
use super::{Convex, Hull, Mesh, Pose, ShapeError, inertia};
use crate::extremes::Extremes;

/// One convex piece of a shape.
#[derive(Clone, Debug)]
pub struct Part {
    /// The solid.
    pub convex: Convex,
    /// Its pose relative to the body's centre of mass, in the shape's axes.
    pub pose: Pose,
}

/// Mass that is spread evenly between two spheres about its centre. The default is a point.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct SphericalLayer {
    /// Zero for a solid ball, and the same as `outer` for a thin shell.
    pub inner: f64,
    /// In metres.
    pub outer: f64,
}

/// The parts and mass properties of a rigid body.
#[derive(Clone, Debug)]
pub struct Shape {
    /// What collides.
    pub parts: Vec<Part>,
    /// The centre of mass, from the shape's origin.
    pub center_of_mass: DVec3,
    /// In m³. Where parts overlap, each counts.
    pub volume: f64,
    /// The inertia tensor per kilogram about the centre of mass, in m².
    pub unit_inertia: DMat3,
    /// The radius of a ball about the centre of mass that holds the shape.
    pub radius: f64,
    /// A bound on how fast the surface advances, in m/s, for each rad/s of spin about the centre of mass.
    pub spin_radius: f64,
    /// The least [`Convex::thickness`] of the parts.
    pub thickness: f64,
    /// Where its mass lies for gravitation. That of any shape but a ball or a shell is at its centre.
    pub layer: SphericalLayer,
}

/// A hoop or a flat ring that has no length meets things as a band this share of its radius wide, so that it can stand.
const BAND: f64 = 0.1;

fn ball_volume(radius: f64) -> f64 {
    4.0 / 3.0 * PI * radius * radius * radius
}

impl Shape {
    /// A solid ball: I = ⅖ m r².
    pub fn sphere(radius: f64) -> Self {
        let ball = Self::symmetric(Convex::Sphere { radius }, ball_volume(radius), DVec3::splat(0.4 * radius * radius));
        Self { layer: SphericalLayer { inner: 0.0, outer: radius }, ..ball }
    }

    /// A solid box with the given full sides: Iₓ = m (y² + z²) / 12.
    pub fn cuboid(size: DVec3) -> Self {
        let DVec3 { x, y, z } = size * size;
        let moments = DVec3::new(y + z, x + z, x + y) / 12.0;
        Self::symmetric(Convex::Cuboid { half: size / 2.0 }, size.element_product(), moments)
    }

    /// A solid capsule along z, with `length` between the centres of its caps.
    pub fn capsule(radius: f64, length: f64) -> Self {
        let r2 = radius * radius;
        let (tube, caps) = (PI * r2 * length, ball_volume(radius));
        let tube_share = if length > 0.0 { length / (length + 4.0 / 3.0 * radius) } else { 0.0 };
        let mix = |of_tube: f64, of_caps: f64| tube_share * of_tube + (1.0 - tube_share) * of_caps;
        // A hemisphere has ⅖ r² about its flat side, and its centre of mass is c = 3r/8 beyond that. Two parallel-axis
        // steps give ⅖ r² − c² + (l/2 + c)² = ⅖ r² + l²/4 + 3lr/8 about the capsule's middle.
        let across =
            mix(r2 / 4.0 + length * length / 12.0, 0.4 * r2 + length * length / 4.0 + 3.0 / 8.0 * length * radius);
        let moments = DVec3::new(across, across, mix(r2 / 2.0, 0.4 * r2));
        Self::symmetric(Convex::Capsule { radius, half_length: length / 2.0 }, tube + caps, moments)
    }

    /// A solid cylinder along z: I = ½ m r² about its axis and m (3r² + l²) / 12 across it.
    pub fn cylinder(radius: f64, length: f64) -> Self {
        let r2 = radius * radius;
        let across = (3.0 * r2 + length * length) / 12.0;
        let moments = DVec3::new(across, across, r2 / 2.0);
        Self::symmetric(Convex::Cylinder { radius, half_length: length / 2.0 }, PI * r2 * length, moments)
    }

    /// A solid cone with the middle of its base at the origin and its tip along z. Its centre of mass is a quarter of the
    /// way up. I = 3 m r² / 10 about its axis, and 3 m (4r² + h²) / 80 across it.
    pub fn cone(radius: f64, height: f64) -> Self {
        let r2 = radius * radius;
        let across = 3.0 * (4.0 * r2 + height * height) / 80.0;
        let cone = Self::symmetric(
            Convex::Cone { radius, height },
            PI * r2 * height / 3.0,
            DVec3::new(across, across, 0.3 * r2),
        );
        Self { center_of_mass: -Cone { radius, height }.base(), ..cone }
    }

    /// A thin rod along z: I = m l² / 12 across it, and nothing about it.
    pub fn rod(length: f64) -> Self {
        let across = length * length / 12.0;
        Self::symmetric(Convex::Rod { half_length: length / 2.0 }, 0.0, DVec3::new(across, across, 0.0))
    }

    /// A ring along z: I = ½ m (R² + r²) about its axis, and half of that plus m l² / 12 across it. With equal radii it is a
    /// thin hoop.
    pub fn ring(radius: f64, inner_radius: f64, length: f64) -> Self {
        let along = (radius * radius + inner_radius * inner_radius) / 2.0;
        let (across, half_length) =
            (along / 2.0 + length * length / 12.0, 0.5 * if length > 0.0 { length } else { BAND * radius });
        let convex = if inner_radius > 0.0 {
            Convex::Ring { radius, inner_radius, half_length }
        } else {
            Convex::Cylinder { radius, half_length }
        };
        Self::symmetric(
            convex,
            PI * (radius - inner_radius) * (radius + inner_radius) * length,
            DVec3::new(across, across, along),
        )
    }

    /// A hollow ball: I = ⅖ m (R⁵ − r⁵) / (R³ − r³). With R − r divided out, equal radii give a thin shell's ⅔ m R².
    pub fn shell(radius: f64, inner_radius: f64) -> Self {
        if inner_radius == 0.0 {
            return Self::sphere(radius);
        }
        let ratio = inner_radius / radius;
        let cubes = 1.0 + ratio * (1.0 + ratio);
        let moment = 2.0 * (1.0 + ratio * (1.0 + ratio * cubes)) / (5.0 * cubes) * radius * radius;
        let volume = ball_volume(radius) * cubes * ((radius - inner_radius) / radius);
        let shell = Self::symmetric(Convex::Shell { radius, inner_radius }, volume, DVec3::splat(moment));
        Self { layer: SphericalLayer { inner: inner_radius, outer: radius }, ..shell }
    }

    /// The solid convex hull of some points.
    ///
    /// # Errors
    /// As [`Hull::new`].
    pub fn hull(points: &[DVec3]) -> Result<Self, ShapeError> {
        let mut hull = Hull::new(points)?;
        let (volume, centroid, unit_inertia) = hull.mass_properties();
        hull.center_on_centroid();
        let part = Part { convex: Convex::Hull(Arc::new(hull)), pose: Pose::IDENTITY };
        Ok(Self::from_parts(vec![part], centroid, volume, unit_inertia))
    }

    /// Triangles. No force turns them, so their inertia is only a stand-in: that of the ball that holds them.
    pub fn mesh(mesh: Mesh) -> Self {
        let moments = DVec3::splat(0.4 * mesh.radius() * mesh.radius());
        Self::symmetric(Convex::Mesh(Arc::new(mesh)), 0.0, moments)
    }

    /// Shapes of one density, each placed by the pose of its origin. If none has volume they weigh the same.
    pub fn compound(children: Vec<(Self, Pose)>) -> Self {
        Self::weighed(&Vec::from_iter(children.into_iter().map(|(shape, pose)| (shape.volume, shape, pose))))
    }

    /// The same, with a mass for each shape.
    pub fn weighed(children: &[(f64, Self, Pose)]) -> Self {
        let (total, volume): (f64, f64) =
            (children.iter().map(|child| child.0).sum(), children.iter().map(|child| child.1.volume).sum());
        let share = |mass: &f64| if total > 0.0 { mass / total } else { 1.0 / children.len() as f64 };
        let center = children.iter().map(|(mass, shape, pose)| pose.to_world(shape.center_of_mass) * share(mass)).sum();
        let (mut parts, mut unit_inertia) = (Vec::new(), DMat3::ZERO);
        for (mass, shape, pose) in children {
            let placed = Pose { position: pose.to_world(shape.center_of_mass) - center, rotation: pose.rotation };
            let turned = pose.rotation * shape.unit_inertia * pose.rotation.transpose();
            unit_inertia += (turned + inertia::of_point(placed.position)) * share(mass);
            for part in &shape.parts {
                parts.push(Part { convex: part.convex.clone(), pose: placed.compose(&part.pose) });
            }
        }
        Self::from_parts(parts, center, volume, unit_inertia)
    }

    /// Point masses, each as (position, mass, radius): I = Σ m (|r|² 1 − r rᵀ), which may be singular.
    ///
    /// The radius is only for collision. If none has mass they weigh the same.
    pub fn points(points: &[(DVec3, f64, f64)]) -> Self {
        let total: f64 = points.iter().map(|&(_, mass, _)| mass).sum();
        let share = |mass: f64| if total > 0.0 { mass / total } else { 1.0 / points.len() as f64 };
        // Measuring from one of the points keeps the tensor of masses on an axis exactly singular.
        let first = points.first().map_or(DVec3::ZERO, |point| point.0);
        let shift: DVec3 = points.iter().map(|&(position, mass, _)| (position - first) * share(mass)).sum();
        let (mut parts, mut volume, mut unit_inertia) = (Vec::new(), 0.0, DMat3::ZERO);
        for &(position, mass, radius) in points {
            let offset = position - first - shift;
            volume += ball_volume(radius);
            unit_inertia += inertia::of_point(offset) * share(mass);
            parts.push(Part { convex: Convex::Sphere { radius }, pose: Pose::at(offset) });
        }
        Self::from_parts(parts, first + shift, volume, unit_inertia)
    }

    /// The same solids with their centre of mass at another point, and the same inertia about it.
    pub fn centered_at(mut self, center_of_mass: DVec3) -> Self {
        if center_of_mass == self.center_of_mass {
            return self;
        }
        self.parts.iter_mut().for_each(|part| part.pose.position += self.center_of_mass - center_of_mass);
        Self::from_parts(self.parts, center_of_mass, self.volume, self.unit_inertia)
    }

    /// The low and high corners of the tightest world-aligned box, given the pose of the centre of mass.
    pub fn extent(&self, pose: &Pose) -> (DVec3, DVec3) {
        let (mut low, mut high) = (pose.position, pose.position);
        for part in &self.parts {
            let (part_low, part_high) = part.convex.extent(&pose.compose(&part.pose));
            (low, high) = (low.min(part_low), high.max(part_high));
        }
        (low, high)
    }

    fn symmetric(convex: Convex, volume: f64, moments: DVec3) -> Self {
        let parts = vec![Part { convex, pose: Pose::IDENTITY }];
        Self::from_parts(parts, DVec3::ZERO, volume, DMat3::from_diagonal(moments))
    }

    fn from_parts(parts: Vec<Part>, center_of_mass: DVec3, volume: f64, unit_inertia: DMat3) -> Self {
        let (mut radius, mut spin_radius, mut thickness) = (0f64, 0f64, f64::INFINITY);
        for Part { convex, pose } in &parts {
            let arm = pose.position.length();
            radius = radius.larger(arm + convex.bounding_radius());
            spin_radius = spin_radius.larger(arm + convex.spin_radius());
            thickness = thickness.smaller(convex.thickness());
        }
        let (thickness, layer) = (thickness.smaller(radius), SphericalLayer::default());
        Self { parts, center_of_mass, volume, unit_inertia, radius, spin_radius, thickness, layer }
    }
}

//! The camera: from the world, through view space, to the screen.
//!
//! View space has its origin at the camera's target, x to the right, y down and z away, all measured in the device
//! pixels of the target's depth. So an atom and a solar system come to the same numbers, and single precision, with a
//! whole vector in one SIMD register, is enough for them.
//!
//! With the eye a distance D before the target, similar triangles magnify a point at z by m = 1 / (1 + z / D). Its
//! depth is stored as m z. Then m = 1 − depth / D, and both vary linearly across the screen on a flat face.

use glam::{Affine3A, DVec3, Mat3A, Vec3A};

use super::polygon::HalfSpace;
use crate::geometry::{Pose, Ray};
use crate::lanes::level;
use crate::model::Plane;

/// Nothing is drawn nearer than this share of the distance from the eye to the target. It caps m at 20.
const NEAREST: f32 = 0.05;

/// Shapes are cut off this many CSS pixels beyond the screen, so that the cut is never seen.
const MARGIN: f32 = 16.0;

/// A camera, and the canvas that it draws on.
#[derive(Clone, Copy, Default)]
pub struct View {
    /// The world point at the origin of view space.
    pub target: DVec3,
    /// Takes world axes to view axes.
    rotation: Mat3A,
    /// Pixels for each metre.
    pub zoom: f64,
    /// One over the eye's distance in pixels, or zero for a parallel projection.
    convergence: f32,
    /// Where the target is on the screen.
    pub center: Vec3A,
    /// The screen's width and height.
    pub size: Vec3A,
    /// Device pixels for each CSS pixel, for line widths.
    pub ratio: f32,
    /// Metres between grid lines.
    pub grid_step: f64,
    /// What may be seen: what is far enough in front of the eye, and then what is within each edge of the screen.
    pub frustum: [HalfSpace; 5],
}

impl View {
    /// From the numbers that `Painter::set_view` documents.
    pub fn new(n: &[f64; 17]) -> Self {
        let [right, up] = [DVec3::from_slice(&n[3..]).as_vec3a(), DVec3::from_slice(&n[6..]).as_vec3a()];
        let ratio = n[15];
        let mut view = Self {
            target: DVec3::from_slice(n),
            rotation: Mat3A::from_cols(right, -up, up.cross(right)).transpose(),
            zoom: n[9] * ratio,
            convergence: (n[10] / (n[9] * ratio)) as f32,
            ratio: ratio as f32,
            grid_step: n[16],
            ..Self::default()
        };
        let size = (DVec3::new(n[13], n[14], 0.0) * ratio + 0.5).floor();
        view.crop(DVec3::new(n[11], n[12], 0.0).as_vec3a() * view.ratio, size.as_vec3a());
        view
    }

    /// Sets where the target is on the screen, and the screen's size.
    pub fn crop(&mut self, center: Vec3A, size: Vec3A) {
        (self.center, self.size) = (center, size);
        let inward = Vec3A::Z * self.convergence;
        self.frustum[0] = HalfSpace { normal: inward, offset: 1.0 - NEAREST };
        for (side, across) in self.frustum[1..].iter_mut().zip(&[Vec3A::X, Vec3A::Y, Vec3A::NEG_X, Vec3A::NEG_Y]) {
            let offset = across.dot(center).max(across.dot(center - size)) + MARGIN * self.ratio;
            *side = HalfSpace { normal: across + inward * offset, offset };
        }
    }

    /// Whether far things look smaller.
    pub fn has_perspective(&self) -> bool {
        self.convergence > 0.0
    }

    /// A length in metres, in view space.
    pub fn length(&self, metres: f64) -> f32 {
        (metres * self.zoom) as f32
    }

    /// A world direction in view axes.
    pub fn turn(&self, direction: &DVec3) -> Vec3A {
        self.rotation * direction.as_vec3a()
    }

    /// A world point in view space.
    pub fn locate(&self, point: &DVec3) -> Vec3A {
        self.rotation * ((point - self.target) * self.zoom).as_vec3a()
    }

    /// The same for a point that is some fraction of the way between two.
    pub fn locate_between(&self, from: &DVec3, to: &DVec3, fraction: f64) -> Vec3A {
        let [x, y] =
            ((level(from) + (level(to) - level(from)) * fraction - level(&self.target)) * self.zoom).to_array();
        let z = (from.z + (to.z - from.z) * fraction - self.target.z) * self.zoom;
        self.rotation.x_axis * x as f32 + self.rotation.y_axis * y as f32 + self.rotation.z_axis * z as f32
    }

    /// A world frame in view space.
    pub fn place(&self, Pose { position, rotation }: &Pose) -> Affine3A {
        let [x, y, z] = [0, 1, 2].map(|axis| self.turn(&rotation.col(axis)));
        Affine3A::from_cols(x, y, z, self.locate(position))
    }

    /// A plane's free side, in view space.
    pub fn free_side(&self, plane: &Plane) -> HalfSpace {
        HalfSpace { normal: self.turn(&plane.normal), offset: self.length(plane.height_of(self.target)) }
    }

    /// How much larger a thing looks at this point than at the target.
    pub fn magnification(&self, point: Vec3A) -> f32 {
        1.0 / (1.0 + point.z * self.convergence)
    }

    /// The same, at a depth that [`Self::project`] gave.
    pub fn magnification_at_depth(&self, depth: f32) -> f32 {
        1.0 - depth * self.convergence
    }

    /// A point's pixel, and a depth that varies linearly across the screen on any flat face.
    pub fn project(&self, point: Vec3A) -> Vec3A {
        point * self.magnification(point) + self.center
    }

    /// The world point that [`Self::locate`] and [`Self::project`] take to a pixel and a depth.
    pub fn unproject(&self, screen: Vec3A) -> DVec3 {
        let point = (screen - self.center) / self.magnification_at_depth(screen.z);
        self.target + (self.rotation.transpose() * point).as_dvec3() / self.zoom
    }

    /// The direction from the eye to a point, not of unit length.
    pub fn sight(&self, point: Vec3A) -> Vec3A {
        point * self.convergence + Vec3A::Z
    }

    /// The world ray through a pixel, from the target's depth onward, and the distance along it from which things are drawn.
    pub fn line_of_sight(&self, pixel: Vec3A) -> (Ray, f64) {
        let sight = self.rotation.transpose() * self.sight(pixel - self.center);
        let (direction, length) = sight.as_dvec3().normalize_and_length();
        let nearest = f64::from((NEAREST - 1.0) / self.convergence) * length / self.zoom;
        (Ray { origin: self.unproject(pixel), direction }, nearest)
    }

    /// Whether a point is far enough in front of the eye to be drawn.
    pub fn is_ahead(&self, point: Vec3A) -> bool {
        point.z * self.convergence >= NEAREST - 1.0
    }

    /// Whether a surface through a point faces the eye. One seen exactly edge-on must not flicker with rounding.
    pub fn faces_eye(&self, point: Vec3A, normal: Vec3A) -> bool {
        self.sight(point).dot(normal) < -1e-6
    }

    /// Whether any of a ball may be on the screen.
    pub fn may_show(&self, center: Vec3A, radius: f32) -> bool {
        self.frustum.iter().all(|side| side.height_of(center + side.normal.signum() * radius) > 0.0)
    }

    /// Cuts a convex polygon down to what is within all `bounds`, and projects it.
    pub fn project_polygon(&self, corners: &mut Vec<Vec3A>, bounds: &[HalfSpace]) {
        for bound in bounds {
            bound.clip(corners);
        }
        for corner in corners {
            *corner = self.project(*corner);
        }
    }

    /// The screen ends of the part of a segment that is within all `bounds`.
    pub fn project_segment(&self, [mut from, mut to]: [Vec3A; 2], bounds: &[HalfSpace]) -> Option<[Vec3A; 2]> {
        for bound in bounds {
            let (here, there) = (bound.height_of(from), bound.height_of(to));
            let crossing = from + (to - from) * (here / (here - there));
            match (here >= 0.0, there >= 0.0) {
                (true, true) => {}
                (true, false) => to = crossing,
                (false, true) => from = crossing,
                (false, false) => return None,
            }
        }
        Some([self.project(from), self.project(to)])
    }
}

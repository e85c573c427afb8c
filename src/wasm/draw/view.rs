//! The camera: from the world, through view space, to the screen.
//!
//! View space has its origin at the camera's target, x to the right, y down and z away, all measured in the device
//! pixels of the target's depth. So an atom and a solar system come to the same numbers.

use glam::{DMat3, DVec2, DVec3, Vec3Swizzles};

use super::polygon::HalfSpace;

/// Nothing is drawn nearer than this share of the distance from the eye to the target.
const NEAREST: f64 = 0.05;

/// A camera, and the canvas that it draws on.
#[derive(Clone, Copy, Default)]
pub struct View {
    /// The world point at the origin of view space.
    pub target: DVec3,
    /// Takes world axes to view axes.
    pub rotation: DMat3,
    /// Pixels for each metre.
    pub zoom: f64,
    /// One over the eye's distance in pixels, or zero for a parallel projection.
    pub convergence: f64,
    /// Where the target is on the screen.
    pub center: DVec2,
    /// The screen's width and height.
    pub size: DVec2,
    /// Device pixels for each CSS pixel, for line widths.
    pub ratio: f64,
    /// Metres between grid lines.
    pub grid_step: f64,
}

impl View {
    /// From the numbers that `Painter::set_view` documents.
    pub fn new(n: &[f64; 17]) -> Self {
        let [target, right, up] = [0, 3, 6].map(|at| DVec3::from_slice(&n[at..]));
        let ratio = n[15];
        Self {
            target,
            rotation: DMat3::from_cols(right, -up, up.cross(right)).transpose(),
            zoom: n[9] * ratio,
            convergence: n[10] / (n[9] * ratio),
            center: DVec2::new(n[11], n[12]) * ratio,
            size: (DVec2::new(n[13], n[14]) * ratio).round(),
            ratio,
            grid_step: n[16],
        }
    }

    /// Whether far things look smaller.
    pub fn has_perspective(&self) -> bool {
        self.convergence > 0.0
    }

    /// A world point in view space.
    #[inline(always)]
    pub fn locate(&self, point: DVec3) -> DVec3 {
        self.rotation * (point - self.target) * self.zoom
    }

    /// How much larger a thing looks at this point than at the target.
    #[inline(always)]
    pub fn magnification(&self, point: DVec3) -> f64 {
        1.0 / (1.0 + point.z * self.convergence)
    }

    /// A point's pixel, and a depth that varies linearly across the screen on any flat face.
    #[inline(always)]
    pub fn project(&self, point: DVec3) -> DVec3 {
        point * self.magnification(point) + self.center.extend(0.0)
    }

    /// The world point that [`Self::locate`] and [`Self::project`] take to a pixel and a depth.
    pub fn unproject(&self, screen: DVec3) -> DVec3 {
        let point = (screen - self.center.extend(0.0)) / (1.0 - screen.z * self.convergence);
        self.target + self.rotation.transpose() * point / self.zoom
    }

    /// The direction from the eye to a point, not of unit length.
    pub fn sight(&self, point: DVec3) -> DVec3 {
        point * self.convergence + DVec3::Z
    }

    /// What is far enough in front of the eye.
    pub fn near(&self) -> HalfSpace {
        HalfSpace { normal: DVec3::Z * self.convergence, offset: 1.0 - NEAREST }
    }

    /// What is on the screen, or within `margin` pixels of it.
    pub fn frustum(&self, margin: f64) -> [HalfSpace; 5] {
        let side = |x, y, reach: f64| HalfSpace { normal: DVec3::new(x, y, reach * self.convergence), offset: reach };
        let (before, after) = (self.center + margin, self.size - self.center + margin);
        [
            self.near(),
            side(1.0, 0.0, before.x),
            side(-1.0, 0.0, after.x),
            side(0.0, 1.0, before.y),
            side(0.0, -1.0, after.y),
        ]
    }

    /// Whether any of a ball may be on the screen.
    pub fn may_show(&self, center: DVec3, radius: f64) -> bool {
        let (nearest, farthest) = (center - DVec3::Z * radius, center + DVec3::Z * radius);
        if self.near().height_of(nearest) < 0.0 {
            return self.near().height_of(farthest) > 0.0;
        }
        let (large, small) = (self.magnification(nearest), self.magnification(farthest));
        let (low, high) = (center.xy() - radius, center.xy() + radius);
        (high * large).max(high * small).cmpge(-self.center).all()
            && (low * large).min(low * small).cmple(self.size - self.center).all()
    }
}

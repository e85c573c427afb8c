//! Meshes: each triangle in a flat shade from whichever side shows, and lines along the borders and the creases.

use glam::{Affine3A, DVec3, Vec3A};

use super::flat;
use super::impostor::brightness;
use super::polygon::{direction, set};
use super::solids::{Renderer, Style};
use crate::geometry::Mesh;

/// Triangles whose normals have a smaller cosine than this, 35° apart, have a line between them.
const CREASE: f64 = 0.82;

/// A mesh of more triangles than this has lines only along its borders. Those along its creases would blot it out.
const MOST_CREASED: usize = 20_000;

/// Gentle slopes would all look alike, so a face's brightness differs this many times as much from a level one's.
const RELIEF: f32 = 1.8;

/// The least and the most brightness that this may give.
const SHADES: (f32, f32) = (0.55, 1.25);

impl Renderer {
    /// Only the branches of its tree that may be on the screen are gone through, so picking one pixel takes few triangles.
    pub(super) fn mesh(&mut self, mesh: &Mesh, frame: &Affine3A, style: &Style) {
        let (view, mut corners) = (self.view, Vec::new());
        let place = |point: DVec3| frame.transform_point3a((point * view.zoom).as_vec3a());
        let may_show =
            |low: DVec3, high: DVec3| view.may_show(place(low.midpoint(high)), view.length(0.5 * low.distance(high)));
        let (level, crease) =
            (brightness(view.turn(&DVec3::Z)), if mesh.len() <= MOST_CREASED { CREASE } else { -1.0 });
        mesh.each_where(may_show, |index| {
            let placed @ [a, b, c] = mesh.triangle(index).0.map(place);
            let across: Vec3A = direction((b - a).cross(c - a));
            let light = brightness(if view.sight(a).dot(across) < 0.0 { across } else { -across });
            set(&mut corners, &placed);
            view.project_polygon(&mut corners, &view.frustum[..1]);
            let shade = (level + RELIEF * (light - level)).clamp(SHADES.0, SHADES.1);
            flat::polygon(&mut self.raster, &corners, style.color.lit(shade));
            for edge in (0..3).filter(|&edge| style.outline.is_some() && mesh.is_crease(index, edge, crease)) {
                self.outline(placed[edge], placed[(edge + 1) % 3], style.outline, 0.0);
            }
        });
    }
}

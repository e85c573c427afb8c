//! Pixels and depths, and the primitives with hard edges. Points are (pixel x, pixel y, depth).
//!
//! Rows are worked on four pixels at a time, from any column, so each has three spare pixels at its end.

use std::ops::Range;

use bytemuck::{cast, cast_slice_mut};
use glam::Vec3A;
use wide::f32x4;

use super::color::Color;
use crate::lanes::Lane;

/// The depth of a blank pixel, 3.4 × 10³⁸. Its bytes are all alike, so that clearing is a fill of bytes.
pub const BLANK: f32 = f32::from_bits(0x7f7f_7f7f);

/// A depth behind everything but blank pixels.
const FARTHEST: f32 = 1e38;

const SPARE: usize = 3;

/// How far the centres of four pixels are from the left edge of the first.
const CENTERS: f32x4 = f32x4::from_array([0.5, 1.5, 2.5, 3.5]);

/// An image with a depth for each pixel.
#[derive(Default)]
pub struct Raster {
    pub pixels: Vec<Color>,
    pub depths: Vec<f32>,
    pub width: usize,
    pub height: usize,
    /// The columns that hold everything drawn.
    pub columns: Range<usize>,
    /// The rows that do.
    pub rows: Range<usize>,
    /// Where each row meets the rising and the falling side of the polygon being filled.
    crossings: Vec<[f32; 2]>,
}

/// The pixels, of `count`, whose centres lie between two coordinates.
#[inline(always)]
pub fn between(low: f32, high: f32, count: usize) -> Range<usize> {
    // A signed conversion is much the faster in wasm.
    let end = ((high + 0.5) as i32).min(count as i32).max(0);
    ((low + 0.5) as i32).min(end).max(0) as usize..end as usize
}

impl Raster {
    /// Makes it blank and of this size. Its memory only ever grows, to the largest size asked for.
    pub fn begin(&mut self, width: usize, height: usize) {
        for y in self.rows.clone() {
            let stale = y * self.stride() + self.columns.start..y * self.stride() + self.columns.end + SPARE;
            self.pixels[stale.clone()].fill(Color::CLEAR);
            cast_slice_mut::<f32, u8>(&mut self.depths[stale]).fill(BLANK.to_bits() as u8);
        }
        (self.width, self.height) = (width, height);
        (self.columns, self.rows) = (width..0, height..0);
        let count = self.pixels.len().max(self.stride() * height);
        self.pixels.resize(count, Color::CLEAR);
        self.depths.resize(count, BLANK);
        self.crossings.resize(height, [0.0; 2]);
    }

    /// The pixels from one row to the next.
    #[inline(always)]
    pub fn stride(&self) -> usize {
        self.width + SPARE
    }

    #[inline(always)]
    fn include(&mut self, columns: &Range<usize>, rows: &Range<usize>) {
        self.columns = self.columns.start.min(columns.start)..self.columns.end.max(columns.end);
        self.rows = self.rows.start.min(rows.start)..self.rows.end.max(rows.end);
    }

    /// The columns and rows of the pixels between two corners.
    #[inline(never)]
    fn cover(&self, low: Vec3A, high: Vec3A) -> [Range<usize>; 2] {
        [between(low.x, high.x, self.width), between(low.y, high.y, self.height)]
    }

    /// The columns and rows of the pixels between two corners, which may then be drawn on.
    #[inline(never)]
    pub fn claim(&mut self, low: Vec3A, high: Vec3A) -> [Range<usize>; 2] {
        let [columns, rows] = self.cover(low, high);
        if columns.is_empty() || rows.is_empty() {
            return [0..0, 0..0];
        }
        self.include(&columns, &rows);
        [columns, rows]
    }

    /// Visits the pixels of a row between two coordinates, and up to three more, in fours: their centres, their
    /// colours' bits and their depths. It keeps within the claimed `columns`, but for those three.
    #[inline(always)]
    pub fn row(
        &mut self,
        y: usize,
        [left, right]: [f32; 2],
        columns: &Range<usize>,
        mut visit: impl FnMut(f32x4, &mut [Color; 4], &mut [f32; 4]),
    ) {
        let span = between(left, right, columns.end);
        let start = span.start.max(columns.start);
        let (first, fours) = (y * self.stride() + start, (span.end + SPARE).saturating_sub(start) / 4);
        let pixels = self.pixels[first..first + 4 * fours].as_chunks_mut().0;
        let depths = self.depths[first..first + 4 * fours].as_chunks_mut().0;
        let mut x = CENTERS + start as i32 as f32;
        for (pixels, depths) in pixels.iter_mut().zip(depths) {
            visit(x, pixels, depths);
            x += f32x4::splat(4.0);
        }
    }

    /// Fills each claimed row between its `crossings`, on a plane through `origin` whose depth changes by `slope`.
    #[inline(never)]
    fn fill(&mut self, [columns, rows]: [Range<usize>; 2], origin: Vec3A, slope: Vec3A, color: Color) {
        let color: f32x4 = cast([color; 4]);
        for y in rows {
            let [one, other] = self.crossings[y];
            let [left, right] = if one < other { [one, other] } else { [other, one] };
            let depth = origin.z + slope.y * (y as i32 as f32 + 0.5 - origin.y);
            self.row(
                y,
                [left, right],
                &columns,
                #[inline(always)]
                |x, pixels, depths| {
                    let (depth, nearest) = ((x - origin.x) * slope.x + depth, f32x4::from(*depths));
                    let shown = depth.simd_lt(nearest) & x.simd_le(f32x4::splat(right));
                    *pixels = cast(shown.select(color, cast(*pixels)));
                    *depths = shown.select(depth, nearest).to_array();
                },
            );
        }
    }

    /// A flat convex polygon, with hard edges so that neighbours meet without a seam.
    pub fn polygon(&mut self, corners: &[Vec3A], color: Color) {
        let [first, .., mut from] = *corners else { return };
        let (mut low, mut high, mut normal) = (first, first, Vec3A::ZERO);
        for &to in corners {
            (low, high) = (low.min(to), high.max(to));
            normal += (from - first).cross(to - first);
            let falls = from.y < to.y;
            let (upper, lower) = if falls { (from, to) } else { (to, from) };
            let lean = (lower.x - upper.x) / (lower.y - upper.y);
            for y in between(upper.y, lower.y, self.height) {
                self.crossings[y][usize::from(falls)] = upper.x + (y as i32 as f32 + 0.5 - upper.y) * lean;
            }
            from = to;
        }
        let area = self.claim(low, high);
        self.fill(area, first, normal / -normal.z, color);
    }

    /// A flat ellipse behind everything else, for a shadow in a crowd. It is at least a pixel wide.
    pub fn spot(&mut self, center: Vec3A, radii: Vec3A, color: Color) {
        let center = center.with_z(BLANK);
        if self.hides(center - radii, center + radii) {
            return;
        }
        let area = self.claim(center - radii, center + radii);
        for y in area[1].clone() {
            let rise = (y as i32 as f32 + 0.5 - center.y) / radii.y;
            let reach = radii.x * (1.0 - rise * rise).sqrt();
            let reach = if reach > 0.5 { reach } else { 0.5 };
            self.crossings[y] = [center.x - reach, center.x + reach];
        }
        self.fill(area, Vec3A::Z * FARTHEST, Vec3A::ZERO, color);
    }

    /// Whether every pixel between two corners already holds something nearer than the first.
    #[inline(never)]
    pub fn hides(&self, low: Vec3A, high: Vec3A) -> bool {
        let [columns, mut rows] = self.cover(low, high);
        rows.all(|y| {
            let fours = self.depths[y * self.stride() + columns.start..][..columns.len() + SPARE].as_chunks().0;
            let farthest =
                fours.iter().fold(f32x4::splat(-BLANK), |most, &four| most.at_least(f32x4::from_array(four)));
            farthest.simd_lt(f32x4::splat(low.z)).all()
        })
    }

    /// A square of a few pixels, for something too small to have a shape. It is hidden if its first pixel is.
    #[inline(always)]
    pub fn speck(&mut self, center: Vec3A, side: usize, color: impl Fn() -> Color) {
        let corner = center - 0.5 * (side as i32 - 1) as f32;
        let (x, y) = (corner.x.floor() as i32 as usize, corner.y.floor() as i32 as usize);
        if x < self.width && y < self.height && center.z < self.depths[y * self.stride() + x] {
            self.square(x, y, side, center.z, color());
        }
    }

    #[inline(never)]
    fn square(&mut self, x: usize, y: usize, side: usize, depth: f32, color: Color) {
        let (columns, rows) = (x..(x + side).min(self.width), y..(y + side).min(self.height));
        self.include(&columns, &rows);
        for y in rows {
            for x in columns.clone() {
                let cell = y * self.stride() + x;
                if depth < self.depths[cell] {
                    (self.pixels[cell], self.depths[cell]) = (color, depth);
                }
            }
        }
    }

    /// A hard line one pixel wide, for crowds. Its ends must be on or near the screen.
    pub fn hairline(&mut self, [from, to]: [Vec3A; 2], color: Color) {
        let along = to - from;
        let steps = (along.with_z(0.0).abs().max_element() as i32).min((self.width + self.height) as i32) + 1;
        let (mut point, step) = (from, along / steps as f32);
        for _ in 0..steps {
            self.speck(point, 1, || color);
            point += step;
        }
    }
}

//! Pixels and depths, and the primitives with hard edges. Points are (pixel x, pixel y, depth).
//!
//! Rows are worked on four pixels at a time, from any column, so each has three spare pixels at its end.

use std::ops::Range;

use bytemuck::{cast, cast_slice_mut};
use glam::Vec3A;
use wide::{f32x4, u32x4};

use super::color::Color;
use super::four::{Blender, channels, kept};
use crate::lanes::Lane;
use crate::list::List;

/// The depth of a blank pixel, 3.4 × 10³⁸. Its bytes are all alike, so that clearing is a fill of bytes.
pub const BLANK: f32 = f32::from_bits(0x7f7f_7f7f);

/// A depth behind everything but blank pixels.
const FARTHEST: f32 = 1e38;

pub const SPARE: usize = 3;

/// Up to this many columns, it is quicker to visit all of each row than to find the part that matters.
const NARROW: usize = 32;

/// How far the centres of four pixels are from the left edge of the first.
pub const CENTERS: f32x4 = f32x4::from_array([0.5, 1.5, 2.5, 3.5]);

/// Some columns and rows.
type Area = [Range<usize>; 2];

/// A square of a few pixels, for something too small to have a shape.
#[derive(Clone, Copy, Default)]
pub struct Speck {
    x: usize,
    y: usize,
    pub side: usize,
    depth: f32,
}

impl Speck {
    /// `side` is a whole number in every lane.
    #[inline(always)]
    pub fn new(center: Vec3A, side: f32x4) -> Self {
        let ([x, y, ..], [side, ..]) = (rounded(cast::<_, f32x4>(center) - side * 0.5), rounded(side));
        Self { x, y, side, depth: center.z }
    }
}

/// Adding this leaves a number below 2²² rounded, in the low bits. That is faster in wasm than converting.
pub const ROUNDER: f32 = 12_582_912.0;

/// The nearest whole numbers. One that is negative, huge or not a number comes out huge.
#[inline(always)]
fn rounded(numbers: f32x4) -> [usize; 4] {
    let [a, b, c, d]: [u32; 4] = cast(cast::<_, u32x4>(numbers + ROUNDER) - u32x4::splat(ROUNDER.to_bits()));
    [a as usize, b as usize, c as usize, d as usize]
}

/// An image with a depth for each pixel.
#[derive(Default)]
pub struct Raster {
    pub pixels: List<Color>,
    pub depths: List<f32>,
    /// The opaque picture that is drawn on, row by row. If it is empty, the ground is clear.
    pub ground: List<Color>,
    pub width: usize,
    pub height: usize,
    /// The columns that hold everything drawn.
    pub columns: Range<usize>,
    /// The rows that do.
    pub rows: Range<usize>,
    /// Where each row meets the rising and the falling side of the polygon being filled.
    crossings: List<[f32; 2]>,
    /// Room for the first columns and the rows of fours that wait to be shaded.
    pub queue: List<[i32; 2]>,
}

/// The pixels, of `count`, whose centres lie between two coordinates.
#[inline(always)]
fn between(low: f32, high: f32, count: usize) -> Range<usize> {
    // A signed conversion is much the faster in wasm.
    let end = ((high + 0.5) as i32).min(count as i32).max(0);
    ((low + 0.5) as i32).min(end).max(0) as usize..end as usize
}

/// Some `columns` that include those between two coordinates.
#[inline(always)]
pub fn narrowed(columns: &Range<usize>, ends: impl Fn() -> [f32; 2]) -> Range<usize> {
    if columns.end <= columns.start + NARROW {
        return columns.clone();
    }
    let [left, right] = ends();
    let span = between(left, right, columns.end);
    span.start.max(columns.start)..span.end.max(columns.start)
}

impl Raster {
    /// Makes a blank image of this size. Its memory only ever grows, to the largest size asked for.
    #[inline(never)]
    pub fn begin(&mut self, width: usize, height: usize) {
        self.erase();
        (self.width, self.height) = (width, height);
        (self.columns, self.rows) = (width..0, height..0);
        self.crossings.resize(height, [0.0; 2]);
        let count = self.pixels.len().max(self.stride() * height);
        self.pixels.resize(count, Color::CLEAR);
        self.depths.resize(count, BLANK);
    }

    /// Takes away what is drawn.
    fn erase(&mut self) {
        for y in self.rows.clone() {
            let Range { start, end } = self.columns;
            let stale = y * self.stride() + start..y * self.stride() + end + SPARE;
            cast_slice_mut::<f32, u8>(&mut self.depths[stale.clone()]).fill(BLANK.to_bits() as u8);
            let pixels = &mut self.pixels[stale];
            match self.ground.get(y * self.width + start..y * self.width + self.width.min(end + SPARE)) {
                Some(ground) => pixels[..ground.len()].copy_from_slice(ground),
                None => pixels.fill(Color::CLEAR),
            }
        }
    }

    #[inline(always)]
    pub fn blender(&self) -> Blender {
        Blender::new(!self.ground.is_empty())
    }

    /// The pixels from one row to the next.
    #[inline(always)]
    pub fn stride(&self) -> usize {
        self.width + SPARE
    }

    #[inline(always)]
    pub fn include(&mut self, columns: &Range<usize>, rows: &Range<usize>) {
        self.columns = self.columns.start.min(columns.start)..self.columns.end.max(columns.end);
        self.rows = self.rows.start.min(rows.start)..self.rows.end.max(rows.end);
    }

    /// Makes all of it count as drawn.
    pub fn include_all(&mut self) {
        (self.columns, self.rows) = (0..self.width, 0..self.height);
    }

    /// The columns and rows of the pixels between two corners, unless all of them already hold something nearer than
    /// the first.
    #[inline(never)]
    pub fn exposed(&self, low: Vec3A, high: Vec3A) -> Option<Area> {
        let (columns, rows) = (between(low.x, high.x, self.width), between(low.y, high.y, self.height));
        let (stride, front, mut x) = (self.stride(), f32x4::splat(low.z), columns.start);
        // Down strips eight pixels wide, the last of which overlaps the one before.
        while x < columns.end {
            let mut cell = rows.start * stride + x.min(columns.end.saturating_sub(8));
            for _ in rows.clone() {
                let Some(eight) = self.depths.get(cell..cell + 8) else { return Some([columns, rows]) };
                let [left, right]: [f32x4; 2] = bytemuck::pod_read_unaligned(bytemuck::cast_slice(eight));
                if left.at_least(right).simd_ge(front).any() {
                    return Some([columns, rows]);
                }
                cell += stride;
            }
            x += 8;
        }
        None
    }

    /// The same pixels, which may then be drawn on.
    #[inline(never)]
    pub fn claim(&mut self, low: Vec3A, high: Vec3A) -> Option<Area> {
        self.exposed(low, high).inspect(|[columns, rows]| self.include(columns, rows))
    }

    /// Fills each claimed row between its `crossings`, on a plane through `origin` whose depth changes by `slope`.
    fn fill(&mut self, [columns, rows]: Area, origin: Vec3A, slope: Vec3A, color: Color) {
        let (solid, centers, four): (f32x4, _, _) = (cast([color; 4]), CENTERS + kept(0.0), kept(4.0));
        let stride = self.stride();
        for y in rows {
            let [one, other] = self.crossings[y];
            let (left, right) = (f32x4::splat(one).at_most(other.into()), f32x4::splat(one).at_least(other.into()));
            let span = narrowed(&columns, || [left.as_array()[0], right.as_array()[0]]);
            let cells = y * stride + span.start..y * stride + span.end + SPARE;
            let pixels = self.pixels[cells.clone()].as_chunks_mut::<4>().0;
            let depth = origin.z + slope.y * (y as i32 as f32 + 0.5 - origin.y);
            let mut x = centers + span.start as i32 as f32;
            for (pixels, depths) in pixels.iter_mut().zip(self.depths[cells].as_chunks_mut().0) {
                let (depth, nearest) = ((x - origin.x) * slope.x + depth, f32x4::from_array(*depths));
                let shown = depth.simd_lt(nearest) & left.simd_lt(x) & x.simd_le(right);
                *pixels = cast(shown.select(solid, cast(*pixels)));
                *depths = shown.select(depth, nearest).to_array();
                x += four;
            }
        }
    }

    /// A flat convex polygon, with hard edges so that neighbours meet without a seam.
    #[inline(never)]
    pub fn polygon(&mut self, corners: &[Vec3A], color: Color) {
        let [first, .., mut from] = *corners else { return };
        let (low, high) =
            corners.iter().fold((first, first), |(low, high), &corner| (low.min(corner), high.max(corner)));
        let Some(area) = self.claim(low, high) else { return };
        let mut normal = Vec3A::ZERO;
        for &to in corners {
            normal += (from - first).cross(to - first);
            let falls = from.y < to.y;
            let (upper, lower) = if falls { (from, to) } else { (to, from) };
            let lean = (lower.x - upper.x) / (lower.y - upper.y);
            for y in between(upper.y, lower.y, self.height) {
                self.crossings[y][usize::from(falls)] = upper.x + (y as i32 as f32 + 0.5 - upper.y) * lean;
            }
            from = to;
        }
        self.fill(area, first, normal / -normal.z, color);
    }

    /// A translucent ellipse on the ground, where that is still bare.
    pub fn spot(&mut self, center: Vec3A, radii: Vec3A, color: Color) {
        let Some([columns, rows]) = self.claim((center - radii).with_z(BLANK), center + radii) else { return };
        let (stride, blender, tint) = (self.stride(), self.blender(), channels(color));
        let opacity = f32x4::splat((color.0 >> 24) as f32 / 255.0);
        for y in rows {
            let rise = (y as i32 as f32 + 0.5 - center.y) / radii.y;
            // It is at least a pixel wide.
            let reach = f32x4::splat(radii.x * radii.x * (1.0 - rise * rise)).at_least(f32x4::splat(0.25));
            let mut x = CENTERS + (columns.start as i32 as f32 - center.x);
            let cells = y * stride + columns.start..y * stride + columns.end + SPARE;
            let pixels = self.pixels[cells.clone()].as_chunks_mut().0;
            for (pixels, depths) in pixels.iter_mut().zip(self.depths[cells].as_chunks_mut().0) {
                let (nearest, farthest) = (f32x4::from_array(*depths), f32x4::splat(FARTHEST));
                let shown = farthest.simd_lt(nearest) & (x * x).simd_le(reach);
                if shown.any() {
                    blender.lay(tint, opacity, shown, pixels);
                    *depths = shown.select(farthest, nearest).to_array();
                }
                x += f32x4::splat(4.0);
            }
        }
    }

    /// Whether a speck's first pixel can be seen. If not, all of it counts as hidden.
    #[inline(always)]
    pub fn shows(&self, &Speck { x, y, depth, .. }: &Speck) -> bool {
        x < self.width && y < self.height && depth < self.depths[y * self.stride() + x]
    }

    /// Draws a speck that it [shows](Self::shows).
    #[inline(always)]
    pub fn speck(&mut self, &Speck { x, y, side, depth }: &Speck, color: Color) {
        let (columns, rows) = (x..x + side.min(self.width - x), y..y + side.min(self.height - y));
        self.include(&columns, &rows);
        let (stride, pixels, depths) = (self.stride(), &mut self.pixels[..], &mut self.depths[..]);
        for y in rows {
            for cell in y * stride + columns.start..y * stride + columns.end {
                if depth < depths[cell] {
                    (pixels[cell], depths[cell]) = (color, depth);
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
            let speck = Speck::new(point, f32x4::ONE);
            if self.shows(&speck) {
                self.speck(&speck, color);
            }
            point += step;
        }
    }
}

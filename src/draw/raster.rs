//! Pixels and depths, and what is too small to have a shape. Points are (pixel x, pixel y, depth).
//!
//! Shapes are drawn down strips that are four pixels wide, a row of four at a time. Pixels are stored by row, as an
//! `ImageData` needs them. Depths are stored by strip, so that finding what is hidden reads straight through memory.

use std::hint::black_box;
use std::ops::Range;

use bytemuck::{cast, cast_slice, cast_slice_mut};
use glam::Vec3A;
use wide::{f32x4, u32x4};

use super::blend::{Blender, Mixture};
use super::color::Color;
use crate::lanes::Lane;

/// The depth of a blank pixel, 3.4 × 10³⁸. Its bytes are all alike, so that clearing is a fill of bytes.
pub const BLANK: f32 = f32::from_bits(0x7f7f_7f7f);

/// 1.5 × 2²³, where floats are one apart. Adding it leaves a number below 2²² rounded, in the low bits. That is
/// faster in wasm than converting.
pub const ROUNDER: f32 = 12_582_912.0;

/// The nearest whole numbers. One that is negative, huge or not a number comes out huge.
fn rounded(numbers: f32x4) -> [usize; 4] {
    (cast::<_, u32x4>(numbers + ROUNDER) - u32x4::splat(ROUNDER.to_bits())).to_array().map(|whole| whole as usize)
}

/// How many pixels have their centres at or before each coordinate, up to a limit.
fn pixels_before(coordinates: f32x4, limits: f32x4) -> [usize; 4] {
    rounded(f32x4::ZERO.at_least(coordinates + 0.5).at_most(limits).floor())
}

/// The strips that hold some columns.
fn strips(columns: &Range<usize>) -> Range<usize> {
    columns.start / 4..columns.end.div_ceil(4)
}

/// Where the depths of some rows of a strip are stored, in an image of this height.
fn depth_range(strip: usize, rows: &Range<usize>, height: usize) -> Range<usize> {
    strip * height + rows.start..strip * height + rows.end
}

/// The x of the centres of a strip's pixels.
fn centers(strip: usize) -> f32x4 {
    f32x4::from_array([0.5, 1.5, 2.5, 3.5]) + (4 * strip) as i32 as f32
}

/// Four columns of a shape.
#[derive(Clone, Copy, Default)]
pub struct Strip {
    /// Their centres.
    pub x: f32x4,
    top: f32x4,
    bottom: f32x4,
}

impl Strip {
    /// The columns in which the shape covers the centre of a row.
    pub fn covers(self, y: f32x4) -> f32x4 {
        self.top.simd_lt(y) & y.simd_le(self.bottom)
    }
}

/// A square of a few pixels, for something too small to have a shape.
#[derive(Clone, Copy, Default)]
pub struct Sprite {
    x: usize,
    y: usize,
    pub side: usize,
    depth: f32,
}

impl Sprite {
    /// `side` is a whole number in every lane.
    pub fn new(center: Vec3A, side: f32x4) -> Self {
        let ([x, y, ..], [side, ..]) = (rounded(cast::<_, f32x4>(center) - side * 0.5), rounded(side));
        Self { x, y, side, depth: center.z }
    }
}

/// An image with a depth for each pixel.
#[derive(Default)]
pub struct Raster {
    pub pixels: Vec<Color>,
    depths: Vec<f32x4>,
    /// The opaque picture that is drawn on, row by row. If it is empty, the ground is clear.
    pub ground: Vec<Color>,
    width: usize,
    height: usize,
    /// The width twice, and then the height twice.
    limits: f32x4,
    /// The pixels from one row to the next: an odd number of strips, so that rows do not compete for the cache.
    pub stride: usize,
    /// The columns that hold everything drawn.
    pub columns: Range<usize>,
    /// The rows that do.
    pub rows: Range<usize>,
}

impl Raster {
    /// Makes a blank image of this size. Its memory only ever grows, to the largest size asked for.
    pub fn begin(&mut self, size: Vec3A) {
        self.erase();
        let (width, height) = (size.x as usize, size.y as usize);
        (self.width, self.height, self.stride) = (width, height, 4 * (width.div_ceil(4) | 1));
        self.limits = f32x4::from_array([size.x, size.x, size.y, size.y]);
        (self.columns, self.rows) = (width..0, height..0);
        let count = self.pixels.len().max(self.stride * height);
        self.pixels.resize(count, Color::CLEAR);
        self.depths.resize(count / 4, f32x4::splat(BLANK));
    }

    /// Takes away what is drawn.
    fn erase(&mut self) {
        let (strips, Range { start: top, end: bottom }) = (strips(&self.columns), self.rows.clone());
        if strips.is_empty() || top >= bottom {
            return;
        }
        for strip in strips.clone() {
            let stale = &mut self.depths[depth_range(strip, &self.rows, self.height)];
            cast_slice_mut::<_, u8>(stale).fill(BLANK.to_bits() as u8);
        }
        let (start, end) = (4 * strips.start, 4 * strips.end);
        for y in top..bottom {
            let pixels = &mut self.pixels[y * self.stride + start..y * self.stride + end];
            match self.ground.get(y * self.width + start..y * self.width + self.width.min(end)) {
                Some(ground) => pixels[..ground.len()].copy_from_slice(ground),
                None => pixels.fill(Color::CLEAR),
            }
        }
    }

    pub fn blender(&self) -> Blender {
        Blender::new(!self.ground.is_empty())
    }

    pub fn include(&mut self, columns: &Range<usize>, rows: &Range<usize>) {
        self.columns = self.columns.start.min(columns.start)..self.columns.end.max(columns.end);
        self.rows = self.rows.start.min(rows.start)..self.rows.end.max(rows.end);
    }

    /// Makes all of it count as drawn.
    pub fn include_all(&mut self) {
        (self.columns, self.rows) = (0..self.width, 0..self.height);
    }

    /// The columns and the rows of the pixels between two corners.
    fn area(&self, low: Vec3A, high: Vec3A) -> [Range<usize>; 2] {
        let [left, right, top, bottom] = pixels_before(cast::<_, f32x4>(low).interleave_low(cast(high)), self.limits);
        [left..right, top..bottom]
    }

    /// Whether every pixel between two corners already holds something nearer than the first.
    pub fn hides(&self, low: Vec3A, high: Vec3A) -> bool {
        let ([columns, rows], front) = (self.area(low, high), f32x4::splat(low.z));
        if columns.is_empty() || rows.is_empty() {
            return true;
        }
        // Rows are taken four at a time, so a few more may be looked at, or the top of the next strip.
        let rows = rows.start..rows.start + (rows.end - rows.start).next_multiple_of(4);
        for strip in strips(&columns) {
            let Some(depths) = self.depths.get(depth_range(strip, &rows, self.height)) else { return false };
            let mut farthest = f32x4::splat(f32::NEG_INFINITY);
            for &[a, b, c, d] in depths.as_chunks().0 {
                farthest = farthest.at_least(a.at_least(b).at_least(c.at_least(d)));
            }
            if farthest.simd_ge(front).any() {
                return false;
            }
        }
        true
    }

    /// The strips and the rows of the pixels between two corners, which may then be drawn on.
    fn claim(&mut self, low: Vec3A, high: Vec3A) -> [Range<usize>; 2] {
        let [columns, rows] = self.area(low, high);
        if columns.is_empty() || rows.is_empty() {
            return [0..0, rows];
        }
        self.include(&columns, &rows);
        [strips(&columns), rows]
    }

    /// Of some rows of a strip, those that a shape spans, less any at each end that are all nearer than `front`.
    fn exposed(
        &self,
        strip: usize,
        rows: &Range<usize>,
        Strip { top, bottom, .. }: &Strip,
        front: f32,
    ) -> Range<usize> {
        // The least top and the greatest bottom are found together.
        let ends = top.interleave_low(-*bottom).at_most(top.interleave_high(-*bottom));
        let [a, b, ..] = ends.to_array();
        let ends = ends.at_most(f32x4::from_array([a, b, a, b]));
        let [.., top, bottom] = black_box(pixels_before(ends * f32x4::from_array([0.0, 0.0, 1.0, -1.0]), self.limits));
        // These loops do not start from those ends, so that a wrong guess at their length does not wait for them.
        let mut depths = self.depths.get(depth_range(strip, rows, self.height)).unwrap_or_default();
        let front = f32x4::splat(front);
        while let [rest @ .., last] = depths
            && !last.simd_ge(front).any()
        {
            depths = rest;
        }
        let end = rows.start + depths.len();
        while let [first, rest @ ..] = depths
            && !first.simd_ge(front).any()
        {
            depths = rest;
        }
        top.max(end - depths.len())..bottom.min(end)
    }

    /// Draws a shape that lies between two corners. From the x of four columns, `ends` gives its top and its bottom in
    /// each. Wherever it may show, `visit` is given those, the y of a row, and that row's pixels and depths.
    pub fn draw(
        &mut self,
        [low, high]: [Vec3A; 2],
        ends: impl Fn(f32x4) -> [f32x4; 2],
        visit: impl Fn(Strip, f32x4, &mut [Color; 4], &mut f32x4),
    ) {
        let (pitch, one) = (self.stride / 4, f32x4::splat(black_box(1.0)));
        let [strips, rows] = self.claim(low, high);
        for index in strips {
            let x = centers(index);
            let [top, bottom] = ends(x);
            let strip = Strip { x, top, bottom };
            let rows = self.exposed(index, &rows, &strip, low.z);
            let pixels = self.pixels.as_chunks_mut().0;
            let (mut cell, mut y) = (rows.start * pitch + index, f32x4::splat(rows.start as i32 as f32 + 0.5));
            for depths in self.depths.get_mut(depth_range(index, &rows, self.height)).unwrap_or_default() {
                visit(strip, y, &mut pixels[cell], depths);
                (cell, y) = (cell + pitch, y + one);
            }
        }
    }

    /// Lays another image of the same size over it with this `opacity`, wherever that is nearer. Its depths stay.
    pub fn lay_over(&mut self, other: &Self, opacity: f32) {
        if other.rows.is_empty() {
            return;
        }
        self.include(&other.columns, &other.rows);
        let (blender, pitch) = (self.blender(), self.stride / 4);
        for strip in strips(&other.columns) {
            for (y, at) in other.rows.clone().zip(depth_range(strip, &other.rows, self.height)) {
                let upper: [Color; 4] = other.pixels.as_chunks().0[y * pitch + strip];
                let alphas = f32x4::from_array(upper.map(|pixel| f32::from((pixel.0 >> 24) as u8)));
                let coverage = (alphas * (opacity / 255.0)) & other.depths[at].simd_le(self.depths[at]);
                let paint = |share| blender.add(Mixture::default(), blender.channels(upper), share);
                blender.lay(&mut self.pixels.as_chunks_mut().0[y * pitch + strip], coverage, paint);
            }
        }
    }

    /// Where a pixel's depth is, among single numbers.
    fn depth_index(&self, x: usize, y: usize) -> usize {
        (x & !3) * self.height + 4 * y + (x & 3)
    }

    pub fn depth(&self, x: usize, y: usize) -> f32 {
        cast_slice(&self.depths)[self.depth_index(x, y)]
    }

    /// Whether a sprite's first pixel can be seen. If not, all of it counts as hidden.
    pub fn shows(&self, &Sprite { x, y, depth, .. }: &Sprite) -> bool {
        x < self.width && y < self.height && depth < self.depth(x, y)
    }

    /// Draws a sprite that it [shows](Self::shows).
    pub fn sprite(&mut self, &Sprite { x, y, side, depth }: &Sprite, color: Color) {
        debug_assert!(x < self.width && y < self.height);
        let (columns, rows) = (x..x + side.min(self.width - x), y..y + side.min(self.height - y));
        self.include(&columns, &rows);
        for x in columns {
            for y in rows.clone() {
                let index = self.depth_index(x, y);
                let nearest: &mut f32 = &mut cast_slice_mut(&mut self.depths)[index];
                if depth < *nearest {
                    (self.pixels[y * self.stride + x], *nearest) = (color, depth);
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
            let sprite = Sprite::new(point, f32x4::ONE);
            if self.shows(&sprite) {
                self.sprite(&sprite, color);
            }
            point += step;
        }
    }
}

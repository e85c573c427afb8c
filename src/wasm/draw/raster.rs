//! Pixels and depths, and the few primitives that write them. Points are (pixel x, pixel y, depth).
//!
//! A pixel that is only partly covered is blended and keeps its depth. So edges are smoothest when drawn from far to
//! near, and in any other order they are merely harder, never wrong.

use std::ops::Range;

use glam::{DVec2, DVec3, Mat3, Vec2, Vec3, Vec3Swizzles};

use wide::f32x4;

use super::color::Color;
use crate::lanes::Lane;

/// Toward the light, in view space: above, to the left, and on the viewer's side.
const LIGHT: Vec3 = Vec3::new(-0.35, -0.65, -0.675);

/// How much paler a body's marking is than the body.
pub const MARKING: f32 = 0.5;

/// The brightness of a surface with this unit normal.
#[inline(always)]
pub fn brightness(normal: Vec3) -> f32 {
    let facing = normal.dot(LIGHT);
    0.79 + facing * if facing > 0.0 { 0.3 } else { 0.12 }
}

/// A shaded sphere.
pub struct Ball {
    pub center: DVec3,
    /// In pixels.
    pub radius: f64,
    /// How much nearer its front is than its centre.
    pub bulge: f64,
    pub color: Color,
    /// The colour and the width in pixels of its outline.
    pub rim: (Color, f32),
    /// Takes view axes to its own, whose alternate quarters are marked. `true` alternates across its equator too.
    pub marking: Option<(Mat3, bool)>,
}

/// An image with a depth for each pixel.
#[derive(Default)]
pub struct Raster {
    pub pixels: Vec<Color>,
    pub depths: Vec<f32>,
    pub width: usize,
    pub height: usize,
    /// The first column that each row has used, and one past the last, so that clearing skips the rest.
    used: Vec<[usize; 2]>,
    /// The left and right ends of each row of the polygon being filled.
    spans: Vec<[f64; 2]>,
}

const UNUSED: [usize; 2] = [usize::MAX, 0];

/// The pixels, of `count`, whose centres lie between two coordinates.
#[inline(always)]
fn between(low: f64, high: f64, count: usize) -> Range<usize> {
    // A signed conversion is much the faster in wasm.
    let end = ((high + 0.5) as i32).min(count as i32).max(0);
    ((low + 0.5) as i32).min(end).max(0) as usize..end as usize
}

/// An interval, widened to hold a value. Comparing is much faster in wasm than `min` and `max`, which mind NaNs.
#[inline(always)]
fn stretched([low, high]: [f64; 2], value: f64) -> [f64; 2] {
    [if value < low { value } else { low }, if value > high { value } else { high }]
}

impl Raster {
    /// Makes it blank and of this size. Its memory only ever grows, to the largest size asked for.
    pub fn begin(&mut self, width: usize, height: usize) {
        for (row, used) in self.used.iter_mut().enumerate().filter(|(_, used)| used[0] < used[1]) {
            let stale = row * self.width + used[0]..row * self.width + used[1];
            self.pixels[stale.clone()].fill(Color::CLEAR);
            self.depths[stale].fill(f32::INFINITY);
            *used = UNUSED;
        }
        (self.width, self.height) = (width, height);
        let count = self.pixels.len().max(width * height);
        self.pixels.resize(count, Color::CLEAR);
        self.depths.resize(count, f32::INFINITY);
        self.used.resize(height, UNUSED);
        self.spans.resize(height, [0.0; 2]);
    }

    /// The columns and the rows that hold everything drawn, if anything was.
    pub fn extent(&self) -> Option<[Range<usize>; 2]> {
        let rows = self.used.iter().enumerate().filter(|(_, used)| used[0] < used[1]);
        rows.map(|(row, used)| [used[0]..used[1], row..row + 1])
            .reduce(|[x, y], [columns, row]| [x.start.min(columns.start)..x.end.max(columns.end), y.start..row.end])
    }

    #[inline(always)]
    fn row(&mut self, y: usize, columns: Range<usize>) -> impl Iterator<Item = (&mut Color, &mut f32)> {
        if !columns.is_empty() {
            let used = &mut self.used[y];
            *used = [used[0].min(columns.start), used[1].max(columns.end)];
        }
        let cells = y * self.width + columns.start..y * self.width + columns.end;
        self.pixels[cells.clone()].iter_mut().zip(&mut self.depths[cells])
    }

    /// One row of one colour, whose depth starts at `depth` and changes by `slope` a pixel.
    #[inline(always)]
    fn run(&mut self, y: usize, columns: Range<usize>, mut depth: f32, slope: f32, color: Color) {
        for (pixel, nearest) in self.row(y, columns) {
            if depth < *nearest {
                (*pixel, *nearest) = (color, depth);
            }
            depth += slope;
        }
    }

    /// A flat convex polygon, with hard edges so that neighbours meet without a seam.
    pub fn polygon(&mut self, corners: &[DVec3], color: Color) {
        let [first, .., last] = *corners else { return };
        let [top, bottom] = corners.iter().fold([first.y; 2], |span, corner| stretched(span, corner.y));
        let rows = between(top, bottom, self.height);
        self.spans[rows.clone()].fill([f64::INFINITY, f64::NEG_INFINITY]);
        let (mut from, mut normal) = (last, DVec3::ZERO);
        for &to in corners {
            normal += (from - first).cross(to - first);
            let (upper, lower) = if from.y < to.y { (from, to) } else { (to, from) };
            let lean = (lower.x - upper.x) / (lower.y - upper.y);
            for y in between(upper.y, lower.y, self.height) {
                self.spans[y] = stretched(self.spans[y], upper.x + (y as f64 + 0.5 - upper.y) * lean);
            }
            from = to;
        }
        let slope = -normal.xy() / normal.z;
        for y in rows {
            let columns = between(self.spans[y][0], self.spans[y][1], self.width);
            let depth = first.z + slope.dot(DVec2::new(columns.start as f64, y as f64) + 0.5 - first.xy());
            self.run(y, columns, depth as f32, slope.x as f32, color);
        }
    }

    /// A square of a few pixels, for something too small to have a shape. It is hidden if its first pixel is.
    #[inline(always)]
    pub fn speck(&mut self, center: DVec3, side: usize, color: Color) {
        let corner = center.xy() - 0.5 * (side as f64 - 1.0);
        let (x, y, depth) = (corner.x as i32 as usize, corner.y as i32 as usize, center.z as f32);
        if x < self.width && y < self.height && depth < self.depths[y * self.width + x] {
            for row in y..(y + side).min(self.height) {
                self.run(row, x..(x + side).min(self.width), depth, 0.0, color);
            }
        }
    }

    /// Whether every pixel within `reach` of a point already holds something nearer than it.
    pub fn hides(&self, point: DVec3, reach: f64) -> bool {
        let (columns, depth) = (between(point.x - reach, point.x + reach, self.width), point.z as f32);
        between(point.y - reach, point.y + reach, self.height).all(|y| {
            let (fours, rest) = self.depths[y * self.width..][columns.clone()].as_chunks::<4>();
            fours.iter().all(|&four| f32x4::from(four).simd_lt(f32x4::splat(depth)).all())
                && rest.iter().all(|&nearest| nearest < depth)
        })
    }

    /// A flat ellipse with hard edges, for a shadow in a crowd. It is at least a pixel wide.
    pub fn spot(&mut self, center: DVec3, radii: DVec2, color: Color) {
        for y in between(center.y - radii.y, center.y + radii.y, self.height) {
            let rise = (y as f64 + 0.5 - center.y) / radii.y;
            let reach = radii.x * (1.0 - rise * rise).sqrt();
            let reach = if reach > 0.5 { reach } else { 0.5 };
            self.run(y, between(center.x - reach, center.x + reach, self.width), center.z as f32, 0.0, color);
        }
    }

    /// A sphere with a smooth edge.
    pub fn ball(&mut self, ball: &Ball) {
        let Ball { center, color, rim: (rim, rim_width), .. } = *ball;
        let (radius, outer) = (ball.radius as f32, ball.radius + 0.5);
        let (marked, per_pixel) = (color.mix(Color::WHITE, MARKING), 1.0 / radius);
        let (middle, bulge, front) = (center.z as f32, ball.bulge as f32, (center.z - ball.bulge) as f32);
        let plain_within = (1.0 - (rim_width + 0.5) * per_pixel).max(0.0).powi(2);
        for y in between(center.y - outer, center.y + outer, self.height) {
            let rise = y as f64 + 0.5 - center.y;
            let reach = (outer * outer - rise * rise).sqrt();
            let columns = between(center.x - reach, center.x + reach, self.width);
            let mut across = Vec2::new((columns.start as f64 - 0.5 - center.x) as f32, rise as f32) * per_pixel;
            for (pixel, nearest) in self.row(y, columns) {
                across.x += per_pixel;
                if front >= *nearest {
                    continue;
                }
                let spread = across.length_squared();
                let normal = across.extend(if spread < 1.0 { -(1.0 - spread).sqrt() } else { 0.0 });
                let depth = middle + normal.z * bulge;
                if depth >= *nearest {
                    continue;
                }
                let mut shade = color;
                if let Some((axes, checked)) = &ball.marking {
                    let side = *axes * normal * (radius * 1.5);
                    let side =
                        f32x4::from([side.x, side.y, side.z, 1.0]).at_least(-f32x4::ONE).at_most(f32x4::ONE).to_array();
                    shade = color.mix(marked, 0.5 + 0.5 * side[0] * side[1] * if *checked { side[2] } else { 1.0 });
                }
                shade = shade.lit(brightness(normal));
                if spread > plain_within {
                    let inside = (1.0 - spread.sqrt()) * radius + 0.5;
                    shade = shade.mix(rim, rim_width + 1.0 - inside);
                    if inside < 1.0 {
                        if inside > 0.0 {
                            *pixel = shade.over(*pixel, inside);
                        }
                        continue;
                    }
                }
                (*pixel, *nearest) = (shade, depth);
            }
        }
    }

    /// A smooth line with round ends.
    pub fn line(&mut self, [from, to]: [DVec3; 2], width: f64, color: Color) {
        let (along, reach) = (to - from, width / 2.0 + 0.5);
        let per_length = 1.0 / along.xy().length_squared().max(f64::MIN_POSITIVE);
        for y in between(from.y.min(to.y) - reach, from.y.max(to.y) + reach, self.height) {
            let rise = y as f64 + 0.5 - from.y;
            let x_at = |rise: f64| from.x + along.x * (rise / along.y).clamp(0.0, 1.0);
            let (one, other) = (x_at(rise - reach), x_at(rise + reach));
            let columns = between(one.min(other) - reach, one.max(other) + reach, self.width);
            let mut offset = DVec2::new(columns.start as f64 - 0.5 - from.x, rise);
            for (pixel, nearest) in self.row(y, columns) {
                offset.x += 1.0;
                let share = (offset.dot(along.xy()) * per_length).clamp(0.0, 1.0);
                let coverage = (reach - (offset - along.xy() * share).length()) as f32;
                let depth = (from.z + along.z * share) as f32;
                if coverage > 0.0 && depth < *nearest {
                    if coverage < 1.0 {
                        *pixel = color.over(*pixel, coverage);
                    } else {
                        (*pixel, *nearest) = (color, depth);
                    }
                }
            }
        }
    }

    /// A hard line one pixel wide, for crowds. Its ends must be on or near the screen.
    pub fn hairline(&mut self, [from, to]: [DVec3; 2], color: Color) {
        let steps = ((to - from).xy().abs().max_element() as usize).min(self.width + self.height) + 1;
        let (mut point, step) = (from, (to - from) / steps as f64);
        for _ in 0..steps {
            let (x, y) = (point.x as usize, point.y as usize);
            if point.x >= 0.0 && point.y >= 0.0 && x < self.width && y < self.height {
                self.run(y, x..x + 1, point.z as f32, 0.0, color);
            }
            point += step;
        }
    }
}

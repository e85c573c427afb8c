//! Everything with a smooth edge is a ball swept along a segment: a sphere, a capsule, or a line with round ends.
//!
//! Measure a pixel by u along the segment on the screen and v across it. The slice of the solid at v is a circle of
//! radius ρ = √(r² − v²), swept along an axis that dips into the screen at an angle θ. The front of that slice belongs
//! to the ball at s = u − ρ sin θ, held between the ends, so its normal is (u − s, v, −√(ρ² − (u − s)²)) / r.
//!
//! A pixel that is only partly covered is blended and keeps its depth. So edges are smoothest when drawn from far to
//! near, and in any other order they are merely harder, never wrong.

use std::ops::Range;

use glam::{Mat3A, Vec3A};
use wide::f32x4;

use super::color::Color;
use super::four::{channels, kept, mix};
use super::raster::{CENTERS, Raster, SPARE, narrowed};
use crate::lanes::{Lane, V3};

/// Toward the light, in view space: above, to the left, and on the viewer's side.
const LIGHT: Vec3A = Vec3A::new(-0.35, -0.65, -0.675);

/// The brightness of a surface that the light grazes.
const AMBIENT: f32 = 0.79;

/// What facing the light adds to that, and what facing away takes off.
const CONTRAST: [f32; 2] = [0.3, 0.12];

/// How much paler a body's marking is than the body.
pub const MARKING: f32 = 0.5;

/// The brightness of a surface with this unit normal.
#[inline(never)]
pub fn brightness(normal: Vec3A) -> f32 {
    let facing = normal.dot(LIGHT);
    AMBIENT + facing * if facing > 0.0 { CONTRAST[0] } else { CONTRAST[1] }
}

/// A ball swept along a segment of the screen.
pub struct Round {
    pub ends: [Vec3A; 2],
    /// In pixels, at each end.
    pub radii: [f32; 2],
    pub color: Color,
    /// Without it, the colour is flat and the depth is the segment's.
    pub relief: Option<Relief>,
}

/// How a round solid is shaded.
pub struct Relief {
    /// The depth of one pixel's length.
    pub bulge: f32,
    /// The colour and the width in pixels of its outline, if it has one.
    pub rim: Option<(Color, f32)>,
    /// Its own axes, whose alternate quarters are marked. `true` alternates across its equator too.
    pub marking: Option<(Mat3A, bool)>,
}

/// About this many fours are queued at once, so that they are still in the cache when they are shaded.
const BATCH: usize = 256;

#[inline(always)]
fn clamp(value: f32x4, low: f32x4, high: f32x4) -> f32x4 {
    value.at_least(low).at_most(high)
}

#[inline(always)]
fn root(square: f32x4) -> f32x4 {
    square.at_least(f32x4::ZERO).sqrt()
}

/// A view direction in every lane, measured along a unit vector of the screen, across it, and away.
#[inline(never)]
fn aligned(vector: Vec3A, along: Vec3A) -> V3<f32x4> {
    let (u, v) = (vector.x * along.x + vector.y * along.y, vector.y * along.x - vector.x * along.y);
    V3 { x: f32x4::splat(u), y: f32x4::splat(v), z: f32x4::splat(vector.z) }
}

/// The segment that a ball is swept along, from its nearer end. That end is the larger.
struct Sweep {
    from: Vec3A,
    radius: f32,
    /// Its direction and its length on the screen. A ball has no length.
    along: Vec3A,
    length: f32,
    /// What the radius and the depth gain with each pixel along it.
    taper: f32,
    slope: f32,
    bulge: f32,
}

impl Sweep {
    /// The u and v of four pixels, from their x and y less those of `from`.
    #[inline(always)]
    fn measure(&self, x: f32x4, y: f32x4) -> (f32x4, f32x4) {
        (x * self.along.x + y * self.along.y, y * self.along.x - x * self.along.y)
    }

    /// Queues the fours that it may show in, from the first of `rows`, and says how many. Whether it shows is too
    /// hard for a processor to guess, so nothing here or in the shading branches on it.
    #[inline(never)]
    fn gather(&self, raster: &mut Raster, columns: &Range<usize>, rows: &mut Range<usize>) -> usize {
        let (&Self { from, radius, length, bulge, .. }, stride) = (self, raster.stride());
        let (reach, axis, front) = (radius + 0.5, self.along * length, f32x4::splat(from.z - radius * bulge));
        let (centers, four) = (CENTERS - from.x, kept(4.0));
        raster.queue.resize(BATCH + stride, [0; 2]);
        let (queue, mut count) = (&mut raster.queue[..], 0);
        while count < BATCH
            && let Some(y) = rows.next()
        {
            let rise = y as i32 as f32 + 0.5 - from.y;
            let span = narrowed(columns, || {
                let passes = f32x4::from_array([rise - reach, rise + reach, 0.0, 0.0]) / axis.y;
                let [one, other, ..] = (clamp(passes, f32x4::ZERO, f32x4::ONE) * axis.x + from.x).to_array();
                if one < other { [one - reach, other + reach] } else { [other - reach, one + reach] }
            });
            let (mut column, mut x) = (span.start as i32, centers + span.start as i32 as f32);
            for &depths in raster.depths[y * stride + span.start..y * stride + span.end + SPARE].as_chunks().0 {
                let (mut beyond, mut v) = (x, f32x4::splat(rise));
                if length > 0.0 {
                    (beyond, v) = self.measure(x, v);
                    beyond -= clamp(beyond, f32x4::ZERO, f32x4::splat(length));
                }
                let is_near = (beyond * beyond + v * v).simd_lt(f32x4::splat(reach * reach));
                queue[count] = [column, y as i32];
                count += usize::from((is_near & front.simd_lt(f32x4::from_array(depths))).any());
                (column, x) = (column + 4, x + four);
            }
        }
        count
    }
}

impl Round {
    #[inline(never)]
    pub fn draw(&self, raster: &mut Raster) {
        let near = usize::from(self.ends[1].z < self.ends[0].z);
        let (from, to, radius) = (self.ends[near], self.ends[1 - near], self.radii[near]);
        let (axis, growth, reach) = (to - from, self.radii[1 - near] - radius, radius + 0.5);
        let (length, bulge) = (axis.with_z(0.0).length(), self.relief.as_ref().map_or(0.0, |relief| relief.bulge));
        let mut sweep = Sweep { from, radius, along: Vec3A::X, length: 0.0, taper: 0.0, slope: 0.0, bulge };
        if length > growth.abs() + 0.01 {
            sweep = Sweep { along: axis / length, length, taper: growth / length, slope: axis.z / length, ..sweep };
        }
        let low = (from.min(to) - reach).with_z(from.z - radius * bulge);
        let Some([columns, mut rows]) = raster.claim(low, from.max(to) + reach) else { return };
        while let count @ 1.. = sweep.gather(raster, &columns, &mut rows) {
            self.shade(&sweep, raster, count);
        }
    }

    /// Shades the first `count` fours of the queue.
    #[inline(never)]
    fn shade(&self, sweep: &Sweep, raster: &mut Raster, count: usize) {
        let Sweep { from, radius, along, length, taper, slope, bulge } = *sweep;
        let (rim, marking) = self.relief.as_ref().map_or((None, None), |relief| (relief.rim, relief.marking.as_ref()));
        let (has_rim, (rim, rim_width)) = (rim.is_some(), rim.unwrap_or_default());
        let (flare, dip) = (taper / (1.0 - taper * taper).sqrt(), slope / (slope * slope + bulge * bulge).sqrt());
        let (color, rim, light) = (channels(self.color), channels(rim), aligned(LIGHT, along));
        // Each axis is scaled so that a marking's edge is blurred over about a pixel.
        let axes = marking.map_or(Mat3A::ZERO, |(axes, _)| *axes * 1.5);
        let axes = [aligned(axes.x_axis, along), aligned(axes.y_axis, along), aligned(axes.z_axis, along)];
        let (zero, half, one, minus_one, blender) = (f32x4::ZERO, kept(0.5), kept(1.0), kept(-1.0), raster.blender());
        let (paling, dimness, contrast) =
            (kept(0.5 * MARKING), kept(1.0 - AMBIENT), [kept(CONTRAST[0]), kept(CONTRAST[1])]);
        let (white, centers) = (V3 { x: blender.full, y: blender.full, z: blender.full }, CENTERS - from.x);
        let (stride, is_swept, is_shaded) = (raster.stride(), length > 0.0, bulge > 0.0);
        let (all_pixels, all_depths) = (&mut raster.pixels[..], &mut raster.depths[..]);

        for &[x, y] in &raster.queue[..count] {
            let cell = y as usize * stride + x as usize;
            let (Some(pixels), Some(depths)) =
                (all_pixels[cell..].first_chunk_mut(), all_depths[cell..].first_chunk_mut())
            else {
                return;
            };
            let (mut u, mut v) = (centers + x as f32, f32x4::splat(y as f32 + 0.5 - from.y));
            let (mut s, mut r) = (zero, f32x4::splat(radius));
            if is_swept {
                (u, v) = sweep.measure(u, v);
                s = clamp(u + v.abs() * flare, zero, f32x4::splat(length));
                r += s * taper;
            }
            // How far each pixel's far side is within the edge.
            let inside = r + half - ((u - s) * (u - s) + v * v).sqrt();
            if is_swept && is_shaded {
                s = clamp(u - root(r * r - v * v) * dip, zero, f32x4::splat(length));
                r = s * taper + radius;
            }
            let normal = V3 { x: u - s, y: v, z: -root(r * r - v * v - (u - s) * (u - s)) };
            let (depth, nearest) = (s * slope + normal.z * bulge + from.z, f32x4::from_array(*depths));
            let shown = depth.simd_lt(nearest) & inside.simd_gt(zero);
            *depths = (shown & inside.simd_ge(one)).select(depth, nearest).to_array();

            let mut shade = color;
            if let Some(&(_, checked)) = marking {
                let mut side = clamp(axes[0].dot(normal), minus_one, one) * clamp(axes[1].dot(normal), minus_one, one);
                if checked {
                    side *= clamp(axes[2].dot(normal), minus_one, one);
                }
                shade = mix(shade, white, (side + one) * paling);
            }
            if is_shaded {
                let facing = clamp(light.dot(normal) / r, minus_one, one);
                let excess = (facing * contrast[0]).at_least(facing * contrast[1]) - dimness;
                shade = shade * (one - excess.abs()) + white * excess.at_least(zero);
            }
            if has_rim {
                shade = mix(shade, rim, clamp(one - inside + rim_width, zero, one));
            }
            blender.lay(shade, inside.at_most(one), shown, pixels);
        }
    }
}

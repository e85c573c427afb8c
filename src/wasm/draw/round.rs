//! Everything with a smooth edge is a ball swept along a segment: a sphere, a capsule, or a line with round ends.
//!
//! Measure a pixel by u along the segment on the screen and v across it. The slice of the solid at v is a circle of
//! radius ρ = √(r² − v²), swept along an axis that dips into the screen at an angle θ. The front of that slice belongs
//! to the ball at s = u − ρ sin θ, held between the ends, so its normal is (u − s, v, −√(ρ² − (u − s)²)) / r.
//!
//! A pixel that is only partly covered is blended and keeps its depth. So edges are smoothest when drawn from far to
//! near, and in any other order they are merely harder, never wrong.

use bytemuck::cast;
use glam::{Mat3A, Vec3A};
use wide::{f32x4, i32x4};

use super::color::Color;
use super::raster::Raster;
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
    /// The colour and the width in pixels of its outline.
    pub rim: (Color, f32),
    /// Its own axes, whose alternate quarters are marked. `true` alternates across its equator too.
    pub marking: Option<(Mat3A, bool)>,
}

/// Red, green and blue of four pixels, from 0 to 255.
type Channels = V3<f32x4>;

#[inline(always)]
fn channel(pixels: [Color; 4], shift: u32) -> f32x4 {
    f32x4::from_i32x4(cast::<_, i32x4>(pixels) >> shift & i32x4::splat(255))
}

#[inline(always)]
fn channels(pixels: [Color; 4]) -> Channels {
    V3 { x: channel(pixels, 0), y: channel(pixels, 8), z: channel(pixels, 16) }
}

/// Rounds a channel to a byte. Adding 2²³ leaves it in the low bits, which is faster in wasm than converting.
#[inline(always)]
fn byte(channel: f32x4, shift: u32) -> i32x4 {
    (cast::<_, i32x4>(channel + 8_388_608.0) & i32x4::splat(255)) << shift
}

#[inline(always)]
fn mix(from: Channels, to: Channels, share: f32x4) -> Channels {
    from + (to - from) * share
}

#[inline(always)]
fn clamp(value: f32x4, low: f32, high: f32) -> f32x4 {
    value.at_least(f32x4::splat(low)).at_most(f32x4::splat(high))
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

impl Round {
    #[inline(never)]
    pub fn draw(&self, raster: &mut Raster) {
        // From the nearer end, which is the larger.
        let near = usize::from(self.ends[1].z < self.ends[0].z);
        let (from, to, radius) = (self.ends[near], self.ends[1 - near], self.radii[near]);
        let (axis, growth, reach) = (to - from, self.radii[1 - near] - radius, radius + 0.5);
        let [columns, rows] = raster.claim(from.min(to) - reach, from.max(to) + reach);

        let mut length = axis.with_z(0.0).length();
        let (mut along, mut taper, mut slope) = (axis / length, growth / length, axis.z / length);
        let is_swept = length > growth.abs() + 0.01;
        if !is_swept {
            (length, along, taper, slope) = (0.0, Vec3A::X, 0.0, 0.0);
        }
        let (bulge, (rim, rim_width), marking) = match &self.relief {
            Some(relief) => (relief.bulge, relief.rim, relief.marking.as_ref()),
            None => (0.0, (self.color, 0.0), None),
        };
        let (flare, dip) = (taper / (1.0 - taper * taper).sqrt(), slope / (slope * slope + bulge * bulge).sqrt());
        let (color, rim, white) = (channels([self.color; 4]), channels([rim; 4]), channels([Color::WHITE; 4]));
        let (light, front) = (aligned(LIGHT, along), f32x4::splat(from.z - radius * bulge));
        // Each axis is scaled so that a marking's edge is blurred over about a pixel.
        let axes = marking.map_or(Mat3A::ZERO, |(axes, _)| *axes * 1.5);
        let axes = [aligned(axes.x_axis, along), aligned(axes.y_axis, along), aligned(axes.z_axis, along)];

        for y in rows {
            let rise = y as i32 as f32 + 0.5 - from.y;
            let passes = clamp(f32x4::from_array([rise - reach, rise + reach, 0.0, 0.0]) / axis.y, 0.0, 1.0) * axis.x;
            let [one, other, ..] = (passes + from.x).to_array();
            let span = if one < other { [one - reach, other + reach] } else { [other - reach, one + reach] };
            raster.row(
                y,
                span,
                &columns,
                #[inline(always)]
                |x, pixels, depths| {
                    let nearest = f32x4::from_array(*depths);
                    if !front.simd_lt(nearest).any() {
                        return;
                    }
                    let (mut u, mut v) = (x - from.x, f32x4::splat(rise));
                    let (mut s, mut r) = (f32x4::ZERO, f32x4::splat(radius));
                    if is_swept {
                        (u, v) = (u * along.x + v * along.y, v * along.x - u * along.y);
                        s = clamp(u + v.abs() * flare, 0.0, length);
                        r += s * taper;
                    }
                    let inside = r + 0.5 - ((u - s) * (u - s) + v * v).sqrt();
                    if is_swept && bulge > 0.0 {
                        s = clamp(u - root(r * r - v * v) * dip, 0.0, length);
                        r = s * taper + radius;
                    }
                    let normal = V3 { x: u - s, y: v, z: -root(r * r - v * v - (u - s) * (u - s)) };
                    let depth = s * slope + normal.z * bulge + from.z;
                    let shown = depth.simd_lt(nearest) & inside.simd_gt(f32x4::ZERO);
                    if !shown.any() {
                        return;
                    }

                    let mut shade = color;
                    if let Some(&(_, checked)) = marking {
                        let mut side = clamp(axes[0].dot(normal), -1.0, 1.0) * clamp(axes[1].dot(normal), -1.0, 1.0);
                        if checked {
                            side *= clamp(axes[2].dot(normal), -1.0, 1.0);
                        }
                        shade = mix(shade, white, (side + 1.0) * (0.5 * MARKING));
                    }
                    if bulge > 0.0 {
                        let facing = clamp(light.dot(normal) / r, -1.0, 1.0);
                        let excess = (facing * CONTRAST[0]).at_least(facing * CONTRAST[1]) + (AMBIENT - 1.0);
                        shade = shade * (1.0 - excess.abs()) + white * excess.at_least(f32x4::ZERO);
                        shade = mix(shade, rim, clamp(rim_width + 1.0 - inside, 0.0, 1.0));
                    }
                    let coverage = inside.at_most(f32x4::ONE);
                    let alpha = coverage * 255.0 + channel(*pixels, 24) * (1.0 - coverage);
                    let shade = mix(channels(*pixels), shade, coverage * 255.0 / alpha);
                    let blended = byte(shade.x, 0) | byte(shade.y, 8) | byte(shade.z, 16) | byte(alpha, 24);
                    *pixels = cast(shown.select(cast(blended), cast::<_, f32x4>(*pixels)));
                    *depths = (shown & inside.simd_ge(f32x4::ONE)).select(depth, nearest).to_array();
                },
            );
        }
    }
}

//! The colours of four pixels at once.

use bytemuck::cast;
use wide::{f32x4, i32x4};

use super::color::Color;
use crate::lanes::V3;

/// Red, green and blue, from 0 to 255.
pub type Channels = V3<f32x4>;

/// A number in every lane, to be worked out before a loop. V8 would build a literal again at each use inside it.
#[inline(always)]
pub fn kept(value: f32) -> f32x4 {
    f32x4::splat(std::hint::black_box(value))
}

#[inline(always)]
pub fn mix(from: Channels, to: Channels, share: f32x4) -> Channels {
    from + (to - from) * share
}

/// Lays colours over pixels.
#[derive(Clone, Copy)]
pub struct Blender {
    low_byte: i32x4,
    /// Adding 2²³ rounds a number and leaves it in the low bits, which is faster in wasm than converting.
    rounder: f32x4,
    pub full: f32x4,
    /// Whether the pixels are known to be opaque, which saves working out their alphas.
    opaque: bool,
}

impl Blender {
    #[inline(always)]
    pub fn new(opaque: bool) -> Self {
        Self { low_byte: cast(kept(f32::from_bits(255))), rounder: kept(8_388_608.0), full: kept(255.0), opaque }
    }

    /// Their channels and their alphas.
    #[inline(always)]
    fn unpack(self, pixels: [Color; 4]) -> (Channels, f32x4) {
        let channel = |shift: u32| f32x4::from_i32x4(cast::<_, i32x4>(pixels) >> shift & self.low_byte);
        (V3 { x: channel(0), y: channel(8), z: channel(16) }, channel(24))
    }

    /// Opaque colours that each cover a share of a pixel, in the pixels that are `shown`.
    #[inline(always)]
    pub fn lay(self, color: Channels, coverage: f32x4, shown: f32x4, pixels: &mut [Color; 4]) {
        let (below, alpha_below) = self.unpack(*pixels);
        let (mut alpha, mut share) = (self.full, coverage);
        if !self.opaque {
            alpha = alpha_below + (self.full - alpha_below) * coverage;
            share = coverage * self.full / alpha;
        }
        let color = mix(below, color, share);
        let bits = |channel: f32x4| cast::<_, i32x4>(channel + self.rounder);
        let packed = bits(color.x) & self.low_byte | bits(color.y) << 8 | bits(color.z) << 16 | bits(alpha) << 24;
        *pixels = cast(shown.select(cast(packed), cast::<_, f32x4>(*pixels)));
    }
}

/// One colour in every lane.
#[inline(never)]
pub fn channels(color: Color) -> Channels {
    Blender::new(false).unpack([color; 4]).0
}

//! What counts as touching and as standing still in the exact tier, and how it finds the time of an event.

use glam::DVec3;

use crate::extremes::Extremes;
use crate::model::Settings;

/// Two things touch within this share of their size: far below any reading, and far above rounding.
pub const TOUCHING_SHARE: f64 = 1e-10;

/// A speed that covers the touching distance in more than this many steps is no speed.
const STILL_STEPS: f64 = 60.0;

/// A bounce becomes resting contact once its flight is shorter than this share of a substep.
pub const SHORTEST_FLIGHT: f64 = 0.01;

/// But however long a substep is, a bounce that rises by this share of the island's size is one.
const HIGHEST_REST: f64 = 1e-3;

/// An error in position within this many touching distances is drift, and the move mends it. A larger one is overlap,
/// which the move only holds steady.
pub const DRIFT: f64 = 16.0;

/// A move shorter than this share of a substep says little about forces, so it leaves the last ones in place.
pub const INSTANT: f64 = 1e-3;

/// The substep that the tolerances follow, when the true one is `h`. A step that is cut short makes them no finer: an
/// error that is rounding must not be mended in an instant.
pub fn resolution(settings: &Settings, h: f64) -> f64 {
    h.larger(settings.timestep / f64::from(settings.substeps))
}

/// The tolerances for one island. All follow from its own scale, so a scene in millimetres behaves like one in metres.
#[derive(Clone, Copy, Debug, Default)]
pub struct Precision {
    /// The island's typical length, in metres.
    pub size: f64,
    /// The rounding error of a position, in metres.
    pub noise: f64,
    /// The touching distance, in metres.
    pub touch: f64,
    /// The speed that counts as none, in m/s.
    pub still: f64,
}

impl Precision {
    /// For things of about `size` whose coordinates reach `extent`.
    pub fn new(size: f64, extent: f64, timestep: f64) -> Self {
        let noise = 4.0 * f64::EPSILON * (extent + size);
        let touch = TOUCHING_SHARE * size + 16.0 * noise;
        Self { size, noise, touch, still: touch / (STILL_STEPS * timestep) }
    }

    /// A length for a point, which has none of its own: about how far it gets in a few steps.
    pub fn size_of_point(velocity: DVec3, acceleration: DVec3, timestep: f64) -> f64 {
        (velocity.abs().max_element() + 100.0 * acceleration.abs().max_element() * timestep) * timestep
    }

    /// The speed v whose flight 2 v / a is the shortest that still counts as a bounce.
    pub fn resting_speed(&self, pressing: f64, h: f64) -> f64 {
        let highest = (2.0 * pressing.larger(0.0) * HIGHEST_REST * self.size).sqrt();
        self.still.larger(highest.smaller(0.5 * SHORTEST_FLIGHT * h * pressing))
    }
}

/// Finds when `f` falls to zero, given its value and slope at time 0 and a time `end` at which it is negative.
///
/// Each guess is the root of the parabola through the start and the last value, which is exact under a steady
/// acceleration; bisection takes over if that stalls. `f` may start at zero and rise first. The last call of `f` is at
/// the time returned.
pub fn first_zero(start: f64, slope: f64, end: (f64, f64), tolerance: f64, f: &mut dyn FnMut(f64) -> f64) -> f64 {
    /// Parabolas to try. After them, the halvings that are left reach the last digit.
    const GUESSES: u32 = 8;
    const TRIES: u32 = 70;
    let (mut low, mut high, (mut time, mut value)) = (0.0, end.0, end);
    for attempt in 0..TRIES {
        let curve = ((value - start) / time - slope) / time;
        let root = (slope * slope - 4.0 * curve * start).sqrt();
        let guess = if slope < 0.0 { 2.0 * start / (root - slope) } else { -(slope + root) / (2.0 * curve) };
        time = if attempt < GUESSES && low < guess && guess < high { guess } else { 0.5 * (low + high) };
        value = f(time);
        if value.abs() <= tolerance || high - low <= 4.0 * f64::EPSILON * end.0 {
            break;
        }
        if value > 0.0 { low = time } else { high = time }
    }
    time
}

//! The stretch of time that one pass of the pipeline covers.

/// The most work that one island or group may take in a step, in units of a particle's substep: a few seconds. It keeps
/// a page alive when a motion is endlessly fast, as when two point masses fall into each other.
pub const MOST_WORK: u64 = 400_000_000;

/// Whether to give up a step that has taken this much `work` to get a share `done` of the way.
///
/// A fiftieth of [`MOST_WORK`] is enough to get past a close encounter or a sudden start, and to tell the pace.
pub fn is_hopeless(work: u64, done: f64) -> bool {
    work > MOST_WORK || (work > MOST_WORK / 50 && 2.0 * done * (MOST_WORK as f64) < work as f64)
}

/// `dt` seconds, in `substeps` equal steps of the integrator.
#[derive(Clone, Copy, PartialEq)]
pub struct Span {
    pub dt: f64,
    pub substeps: u32,
}

//! The stretch of time that one pass of the pipeline covers.

/// `dt` seconds, in `substeps` equal steps of the integrator.
#[derive(Clone, Copy)]
pub struct Span {
    pub dt: f64,
    pub substeps: u32,
}

//! Scales down a change of velocities that would give more energy than there is to give.

/// The largest share s ≤ 1 of a change that adds no more than `most` ≥ 0, if it adds `linear` s + `quadratic` s².
pub fn affordable_share(linear: f64, quadratic: f64, most: f64) -> f64 {
    if linear + quadratic > most && quadratic > 0.0 {
        ((linear * linear + 4.0 * quadratic * most).sqrt() - linear) / (2.0 * quadratic)
    } else {
        1.0
    }
}

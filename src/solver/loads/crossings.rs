//! Foresees when a mass will pass through the surface of a sphere that attracts it.
//!
//! The force has a corner there, or a jump at a thin shell. A move that spans one is only of second order, so moves
//! close in on it.

use super::Loads;
use crate::model::{Model, State};

/// A move goes this share of the way to a crossing at the present speed, so that an acceleration seldom takes it past.
const APPROACH: f64 = 0.9;

/// A crossing that is nearer than this share of a step has been reached. The error of the next move goes with that time.
const REACHED: f64 = 1e-6;

/// Whether two movers can pass into each other.
fn may_cross(model: &Model, pair: [usize; 2]) -> bool {
    let movers = &model.movers;
    let are_particles = pair.iter().all(|&mover| movers.rigid[mover].is_none());
    (are_particles && pair.iter().any(|&mover| movers.radius[mover] == 0.0))
        || !model.collide(pair.map(|mover| movers.id[mover]))
}

impl Loads {
    /// The longest move from `state`, up to `left` seconds, in which no centre crosses the surface of a larger sphere.
    pub fn time_before_crossing(&self, model: &Model, state: &State, mut left: f64) -> f64 {
        let (layers, movers) = (&self.attraction.layers, &self.attraction.movers);
        if self.attraction.strength.is_empty() || model.settings.error_control().is_none() {
            return left;
        }
        for a in 0..self.members.len().min(layers.len()) {
            for b in a + 1..layers.len() {
                let (normal, distance) = (state.position[b] - state.position[a]).normalize_and_length();
                let rate = (state.velocity.get(b).copied().unwrap_or_default() - state.velocity[a]).dot(normal);
                let larger = if layers[a].outer > layers[b].outer { layers[a] } else { layers[b] };
                for radius in [larger.inner, larger.outer].into_iter().filter(|&radius| radius > 0.0) {
                    let time = APPROACH * (radius - distance) / rate;
                    if REACHED * model.settings.timestep < time
                        && time < left
                        && movers[a].zip(movers[b]).is_some_and(|pair| may_cross(model, pair.into()))
                    {
                        left = time;
                    }
                }
            }
        }
        left
    }
}

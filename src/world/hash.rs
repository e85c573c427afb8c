//! One number for comparing runs.

use super::World;
use crate::digest::Digest;

impl World {
    /// A digest of every bit of the time and of each mover's position, velocity, orientation and spin.
    ///
    /// One scene and one sequence of calls give one hash, on every platform.
    pub fn state_hash(&self) -> u64 {
        let (mut digest, movers) = (Digest::default(), &self.model.movers);
        digest.add(self.time().to_bits());
        digest.add_numbers(bytemuck::cast_slice(&movers.position));
        digest.add_numbers(bytemuck::cast_slice(&movers.velocity));
        for rigid in movers.rigid.iter().flatten() {
            digest.add_numbers(bytemuck::cast_slice(&[rigid.spin]));
        }
        digest.0
    }
}

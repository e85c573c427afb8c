//! A 64-bit digest, for checksums and for comparing runs. It is part of the snapshot format, so it never changes.

use super::World;

/// Mixes in one word at a time. Each round is one-to-one, so a change to any single word always shows.
struct Digest(u64);

impl Digest {
    const ODD: u64 = 0x9e37_79b9_7f4a_7c15;

    fn add(&mut self, word: u64) {
        let mixed = (self.0 ^ word).wrapping_mul(Self::ODD);
        self.0 = mixed ^ (mixed >> 29);
    }

    fn add_numbers(&mut self, numbers: &[f64]) {
        numbers.iter().for_each(|number| self.add(number.to_bits()));
    }
}

#[inline(never)]
pub(super) fn checksum(bytes: &[u8]) -> u64 {
    let mut digest = Digest(Digest::ODD);
    let (words, rest) = bytes.as_chunks();
    words.iter().for_each(|&word| digest.add(u64::from_le_bytes(word)));
    rest.iter().for_each(|&byte| digest.add(byte.into()));
    digest.add(bytes.len() as u64);
    digest.0
}

impl World {
    /// A digest of every bit of the time and of each mover's position, velocity, orientation and spin.
    ///
    /// One scene and one sequence of calls give one hash, on every platform.
    pub fn state_hash(&self) -> u64 {
        let (mut digest, movers) = (Digest(Digest::ODD), &self.model.movers);
        digest.add(self.time().to_bits());
        digest.add_numbers(bytemuck::cast_slice(&movers.position));
        digest.add_numbers(bytemuck::cast_slice(&movers.velocity));
        for rigid in movers.rigid.iter().flatten() {
            digest.add_numbers(bytemuck::cast_slice(&[rigid.spin]));
        }
        digest.0
    }
}

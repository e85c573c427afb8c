//! How the edges of a mesh are shared.
//!
//! An edge's **wing** is the far corner of the other triangle on it. That says whether the edge is a ridge or a valley
//! from either side, with no need for the triangles to be wound alike.

use glam::DVec3;

use crate::extremes::Extremes;

/// In place of a wing: no other triangle has the edge, or several do.
pub const OPEN: u32 = u32::MAX;

/// In place of a wing: the other triangle carries on in the same plane, so that nothing can touch the edge itself.
pub const FLAT: u32 = u32::MAX - 1;

/// Gives all the corners that are in one place the same index.
pub fn weld(points: &[DVec3], corners: &mut [[u32; 3]]) {
    // Adding zero makes −0 into +0.
    let bits = |index: u32| (points[index as usize] + 0.0).to_array().map(f64::to_bits);
    // Sorting by a digest first spares most comparisons their trip to the points.
    let digest = |[x, y, z]: [u64; 3]| (x ^ y.rotate_left(21) ^ z.rotate_left(42)).wrapping_mul(0x9e37_79b9_7f4a_7c15);
    let mut order: Vec<u64> =
        (0..points.len() as u32).map(|index| digest(bits(index)) >> 32 << 32 | u64::from(index)).collect();
    order.sort_unstable();
    let mut welded = vec![0; points.len()];
    for alike in order.chunk_by_mut(|one, next| one >> 32 == next >> 32) {
        alike.sort_unstable_by_key(|&entry| (bits(entry as u32), entry));
        for same in alike.chunk_by(|&one, &next| bits(one as u32) == bits(next as u32)) {
            same.iter().for_each(|&entry| welded[entry as u32 as usize] = same[0] as u32);
        }
    }
    corners.as_flattened_mut().iter_mut().for_each(|index| *index = welded[*index as usize]);
}

/// Whether the triangles on either side of an edge are in one plane, to within `rounding` metres.
fn is_flat([from, to]: [DVec3; 2], [one, other]: [DVec3; 2], rounding: f64) -> bool {
    let (first, second) = ((to - from).cross(one - from), (to - from).cross(other - from));
    // The volume over the larger area is the height of the smaller triangle's corner, which is the better conditioned.
    let (volume, larger) = (first.dot(other - from), first.length_squared().larger(second.length_squared()));
    first.dot(second) < 0.0 && volume * volume <= rounding * rounding * larger
}

/// The wings of each triangle's edges.
pub fn find(points: &[DVec3], corners: &[[u32; 3]], rounding: f64) -> Vec<[u32; 3]> {
    // Edge 3 t + i is that of triangle t from its corner i. This gives its lower end, its higher end and its far corner.
    let points_of = |edge: u32| {
        let [a, b, c] = corners[edge as usize / 3];
        let [from, to, far] = [[a, b, c], [b, c, a], [c, a, b]][edge as usize % 3];
        [from.min(to), from.max(to), far]
    };
    // A counting sort by the lower end leaves only each point's few edges to be put in order.
    let (count, mut ends) = (3 * corners.len() as u32, vec![0_u32; points.len() + 1]);
    (0..count).for_each(|edge| ends[points_of(edge)[0] as usize + 1] += 1);
    (1..ends.len()).for_each(|at| ends[at] += ends[at - 1]);
    let mut sorted = vec![0; count as usize];
    for edge in 0..count {
        let end = &mut ends[points_of(edge)[0] as usize];
        sorted[*end as usize] = edge;
        *end += 1;
    }
    let (mut wings, mut around, mut start) = (vec![[OPEN; 3]; corners.len()], Vec::new(), 0);
    for end in ends.into_iter().map(|end| end as usize) {
        around.clear();
        around.extend(sorted[std::mem::replace(&mut start, end)..end].iter().map(|&edge| (points_of(edge), edge)));
        around.sort_unstable();
        for sharing in around.chunk_by(|one, next| one.0[1] == next.0[1]) {
            // A triangle that is stated twice, as for drawing both of its sides, counts once.
            let ([from, to, one], other) = (sharing[0].0, sharing[sharing.len() - 1].0[2]);
            if one == other || sharing.iter().any(|&([.., far], _)| far != one && far != other) {
                continue;
            }
            let [ends, fars] = [[from, to], [one, other]].map(|pair| pair.map(|index| points[index as usize]));
            let is_flat = is_flat(ends, fars, rounding);
            for &([.., far], edge) in sharing {
                wings.as_flattened_mut()[edge as usize] = if is_flat { FLAT } else { one ^ other ^ far };
            }
        }
    }
    wings
}

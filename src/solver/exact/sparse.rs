//! Gaussian elimination on a matrix of 6 × 6 blocks, one block row to a mover, that skips the empty blocks.
//!
//! Movers with the fewest neighbours go first, so a chain or a stack costs time in proportion to its length.

use std::ops::{Index, IndexMut};

use crate::compact::Each;
use crate::list::List;

/// Three linear and three angular components.
pub type Six = [f64; 6];
type Square = [Six; 6];

/// The most movers, so that a set of them is one word.
pub const MOST_NODES: usize = 64;

#[inline(always)]
pub fn dot(a: &Six, b: &Six) -> f64 {
    (a[0] * b[0] + a[2] * b[2] + a[4] * b[4]) + (a[1] * b[1] + a[3] * b[3] + a[5] * b[5])
}

#[inline(always)]
pub fn add_scaled(sum: &mut Six, factor: f64, other: &Six) {
    *sum = std::array::from_fn(|i| sum[i] + factor * other[i]);
}

fn members(mut set: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let next = (set != 0).then_some(set.trailing_zeros() as usize);
        set &= set.wrapping_sub(1);
        next
    })
}

/// The blocks that are not empty, by row and column.
#[derive(Default)]
struct Blocks {
    size: usize,
    places: List<u16>,
    squares: List<Square>,
}

impl Index<[usize; 2]> for Blocks {
    type Output = Square;

    #[inline(always)]
    fn index(&self, [row, column]: [usize; 2]) -> &Square {
        &self.squares[usize::from(self.places[row * self.size + column])]
    }
}

impl IndexMut<[usize; 2]> for Blocks {
    #[inline(always)]
    fn index_mut(&mut self, [row, column]: [usize; 2]) -> &mut Square {
        &mut self.squares[usize::from(self.places[row * self.size + column])]
    }
}

#[derive(Default)]
pub struct Sparse {
    blocks: Blocks,
    /// In order of elimination: each node, its neighbours that are eliminated later, and its block's row swaps.
    order: List<(usize, u64, [u8; 6])>,
}

impl Sparse {
    /// Chooses the order of elimination for `size` nodes that are coupled in these pairs.
    pub fn arrange(&mut self, size: usize, pairs: impl Iterator<Item = [usize; 2]>) {
        let (Blocks { places, squares, .. }, mut count) = (&mut self.blocks, 0);
        places.resize(size * size, 0);
        let mut neighbours = [0u64; MOST_NODES];
        for [a, b] in pairs.filter(|&[a, b]| a < size && b < size) {
            neighbours[a] |= 1 << b;
            neighbours[b] |= 1 << a;
        }
        self.order.clear();
        let mut left = u64::MAX.checked_shr((MOST_NODES - size) as u32).unwrap_or(0);
        while let Some(node) = members(left).min_by_key(|&node| (neighbours[node] & left).count_ones()) {
            left &= !(1 << node);
            let later = neighbours[node] & left;
            places[node * size + node] = count;
            for other in members(later) {
                neighbours[other] |= later & !(1 << other);
                (places[node * size + other], places[other * size + node]) = (count + 1, count + 2);
                count += 2;
            }
            count += 1;
            self.order.push((node, later, [0; 6]));
        }
        squares.resize(count.into(), Square::default());
        self.blocks.size = size;
    }

    /// Becomes the identity.
    pub fn reset(&mut self) {
        bytemuck::fill_zeroes(&mut self.blocks.squares);
        for node in 0..self.blocks.size {
            let square = &mut self.blocks[[node, node]];
            (0..6).for_each(|i| square[i][i] = 1.0);
        }
    }

    /// Adds Σ left rightᵀ to one block.
    #[inline(always)]
    pub fn add_products<const N: usize>(&mut self, row: usize, column: usize, left: &[Six; N], right: &[Six; N]) {
        for (i, sum) in self.blocks[[row, column]].iter_mut().enumerate() {
            for k in 0..N {
                add_scaled(sum, left[k][i], &right[k]);
            }
        }
    }

    /// Factors in place, and returns the number of block operations.
    pub fn factor(&mut self) -> u64 {
        let mut operations = 0;
        for (node, later, swaps) in &mut self.order {
            let mut pivot = self.blocks[[*node, *node]];
            *swaps = factor_square(&mut pivot);
            self.blocks[[*node, *node]] = pivot;
            for column in members(*later) {
                let mut solved = self.blocks[[*node, column]];
                solve_square(&pivot, swaps, &mut solved, add_scaled, |row, by| *row = row.each(|x| x * by));
                self.blocks[[*node, column]] = solved;
                for row in members(*later) {
                    let lower = self.blocks[[row, *node]];
                    for (sum, lower) in self.blocks[[row, column]].iter_mut().zip(&lower) {
                        (0..6).for_each(|k| add_scaled(sum, -lower[k], &solved[k]));
                    }
                }
            }
            operations += u64::from(1 + later.count_ones() * (1 + later.count_ones()));
        }
        operations
    }

    /// Replaces a right-hand side with the solution.
    pub fn solve(&self, vector: &mut [Six]) {
        let subtract = |vector: &mut [Six], row: usize, column: usize| {
            let (block, known) = (&self.blocks[[row, column]], vector[column]);
            (0..6).for_each(|i| vector[row][i] -= dot(&block[i], &known));
        };
        for (node, later, swaps) in &self.order {
            let pivot = &self.blocks[[*node, *node]];
            solve_square(
                pivot,
                swaps,
                &mut vector[*node],
                |sum, factor, other| *sum += factor * other,
                |x, by| *x *= by,
            );
            members(*later).for_each(|row| subtract(vector, row, *node));
        }
        for (node, later, _) in self.order.iter().rev() {
            members(*later).for_each(|column| subtract(vector, *node, column));
        }
    }
}

/// L U with partial pivoting, which friction needs since it makes the matrix unsymmetric. The diagonal holds 1 / U_kk.
fn factor_square(matrix: &mut Square) -> [u8; 6] {
    std::array::from_fn(|k| {
        let largest =
            (k + 1..6).fold(k, |best, row| if matrix[row][k].abs() > matrix[best][k].abs() { row } else { best });
        matrix.swap(k, largest);
        matrix[k][k] = 1.0 / matrix[k][k];
        let pivot = matrix[k];
        for row in &mut matrix[k + 1..] {
            row[k] *= pivot[k];
            for column in k + 1..6 {
                row[column] -= row[k] * pivot[column];
            }
        }
        largest as u8
    })
}

/// Solves with a factored block, for a right-hand side whose entries are numbers or whole rows.
#[inline(always)]
fn solve_square<T: Copy>(
    factored: &Square,
    swaps: &[u8; 6],
    values: &mut [T; 6],
    add_scaled: impl Fn(&mut T, f64, &T),
    scale: impl Fn(&mut T, f64),
) {
    (0..6).for_each(|k| values.swap(k, swaps[k] as usize));
    for row in 1..6 {
        let mut sum = values[row];
        (0..row).for_each(|k| add_scaled(&mut sum, -factored[row][k], &values[k]));
        values[row] = sum;
    }
    for row in (0..6).rev() {
        let mut sum = values[row];
        (row + 1..6).for_each(|k| add_scaled(&mut sum, -factored[row][k], &values[k]));
        scale(&mut sum, factored[row][row]);
        values[row] = sum;
    }
}

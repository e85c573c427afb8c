//! The matrix A = J Jᵀ of some two-ended rows, and its factors L D Lᵀ.
//!
//! Two rows are coupled only if they act on the same mover. So the rows of a chain or a tree can be eliminated from its
//! tips inward with nothing filling in, and the work goes as its length (Baraff, 1996). A loop fills in a little.
//!
//! Rows come in **groups** that share their two ends, and A in square blocks, one for each pair of groups. Every group
//! has the same width, padded with empty rows. With the width a constant, the compiler unrolls each block's arithmetic.

use std::array::from_fn;
use std::ops::Range;

use crate::solver::elimination::Elimination;
use crate::solver::exact::problem::Six;

/// A mover couples all the groups that act on it, at a cost that goes as the cube of their number. Beyond this many, as
/// at the hub of a spoked wheel, it is cheaper to solve for the movers.
const MOST_NEIGHBOURS: usize = 16;

/// A pivot below this share of its row's own weight has lost half of its digits: the row all but repeats others.
const LEAST_PIVOT: f64 = 1e-8;

/// How many rows make a group: those of a rod, of a ball joint, or of a hinge or a slider.
#[derive(Clone, Copy, Default, PartialEq)]
pub enum Width {
    #[default]
    One = 1,
    Three = 3,
    Five = 5,
}

impl Width {
    /// The cheapest for joints with these numbers of rows.
    pub fn for_joints(rows: impl Iterator<Item = usize> + Clone) -> Self {
        /// With the cost of a block, relative to one of a single row.
        const COSTS: [(Width, usize); 3] = [(Width::One, 1), (Width::Three, 5), (Width::Five, 13)];
        let cost = |&(width, each): &(Self, usize)| {
            rows.clone().map(|rows| each * rows.div_ceil(width as usize).pow(2)).sum::<usize>()
        };
        COSTS.into_iter().min_by_key(cost).map_or(Self::One, |cheapest| cheapest.0)
    }
}

/// Calls a method with the width as its constant.
macro_rules! unrolled {
    ($self:ident.$method:ident($($argument:expr),*)) => {
        match $self.width {
            Width::One => $self.$method::<1>($($argument),*),
            Width::Three => $self.$method::<3>($($argument),*),
            Width::Five => $self.$method::<5>($($argument),*),
        }
    };
}

type Square<const K: usize> = [[f64; K]; K];

/// One group's turn in the elimination.
struct Pivot {
    group: usize,
    /// The blocks below its own, and its part of [`Ldl::updates`].
    below: Range<usize>,
    updates: Range<usize>,
}

#[derive(Default)]
pub struct Ldl {
    width: Width,
    /// The number of movers, and each group's two. An end that cannot move is on one more, which has no mobility.
    movers: usize,
    ends: Vec<[usize; 2]>,
    /// Whether those could be arranged, and whether the rows close a loop.
    is_sparse: bool,
    pub has_loop: bool,
    /// Each row's Jacobian at its two ends, times the root of the inverse mass matrix there.
    pub rows: Vec<[Six; 2]>,
    /// The blocks: first each group's own, and then those below the diagonal.
    numbers: Vec<f64>,
    /// The diagonal of A.
    pub weights: Vec<f64>,
    pivots: Vec<Pivot>,
    /// The group in whose rows each block lies.
    block_rows: Vec<usize>,
    /// A block, with the group and the end that give its rows, and those that give its columns.
    couplings: Vec<(usize, [(usize, usize); 2])>,
    /// A block, and the two below a pivot whose product it loses.
    updates: Vec<[usize; 3]>,
    elimination: Elimination,
    /// Each end as its mover, its group and its side, in order.
    attachments: Vec<(usize, usize, usize)>,
    roots: Vec<usize>,
}

impl Ldl {
    /// Makes room for groups with these `ends`, all empty. Says whether they are sparse enough to factor.
    pub fn arrange(&mut self, width: Width, movers: usize, ends: &[[usize; 2]]) -> bool {
        if (movers, ends) != (self.movers, &self.ends) {
            self.movers = movers;
            ends.clone_into(&mut self.ends);
            self.is_sparse = self.find_order();
            if self.is_sparse {
                self.list_operations();
            }
        }
        self.width = width;
        let width = width as usize;
        self.rows.clear();
        self.rows.resize(width * ends.len(), Default::default());
        self.weights.resize(width * ends.len(), 0.0);
        self.numbers.resize(width * width * self.block_rows.len(), 0.0);
        self.is_sparse
    }

    /// Notes whether joints with these ends close a loop, directly or through the world.
    pub fn look_for_loop(&mut self, mut joints: impl Iterator<Item = [usize; 2]>) {
        let roots = &mut self.roots;
        roots.clear();
        roots.extend(0..=self.movers);
        self.has_loop = joints.any(|ends| {
            let [a, b] = ends.map(|mut node| {
                while roots[node] != node {
                    roots[node] = roots[roots[node]];
                    node = roots[node];
                }
                node
            });
            roots[a] = b;
            a == b
        });
    }

    /// Each pair of ends that are on the same mover, as a group and a side.
    fn meetings(attachments: &[(usize, usize, usize)]) -> impl Iterator<Item = [(usize, usize); 2]> {
        attachments.chunk_by(|one, next| one.0 == next.0).flat_map(|all| {
            let earlier = move |(index, one): (usize, &(usize, usize, usize))| {
                let one = (one.1, one.2);
                all[..index].iter().map(move |other| [one, (other.1, other.2)])
            };
            all.iter().enumerate().flat_map(earlier)
        })
    }

    fn find_order(&mut self) -> bool {
        let Self { attachments, ends, movers, elimination, .. } = self;
        attachments.clear();
        for (group, ends) in ends.iter().enumerate() {
            attachments.extend((0..2).filter(|&side| ends[side] < *movers).map(|side| (ends[side], group, side)));
        }
        attachments.sort_unstable();
        if attachments.chunk_by(|one, next| one.0 == next.0).any(|all| all.len() > MOST_NEIGHBOURS) {
            return false;
        }
        let pairs = Self::meetings(attachments).map(|both| both.map(|end| end.0 as u32));
        elimination.run(ends.len(), pairs, MOST_NEIGHBOURS);
        elimination.order.len() == ends.len()
    }

    fn list_operations(&mut self) {
        let Self { pivots, block_rows, couplings, updates, attachments, ends, elimination, .. } = self;
        let Elimination { order, ranks, neighbours, .. } = &*elimination;
        pivots.clear();
        block_rows.clear();
        block_rows.extend(0..ends.len());
        for group in order.iter().map(|&group| group as usize) {
            let first = block_rows.len();
            block_rows.extend(neighbours[group].iter().map(|&later| later as usize));
            pivots.push(Pivot { group, below: first..block_rows.len(), updates: 0..0 });
        }
        let block = |pivots: &[Pivot], row: usize, column: usize| {
            let below = || neighbours[column].partition_point(|&later| (later as usize) < row);
            if row == column { row } else { pivots[ranks[column] as usize].below.start + below() }
        };
        couplings.clear();
        couplings.extend(Self::meetings(attachments).map(|[one, other]| {
            let [row, column] = if ranks[one.0] > ranks[other.0] { [one, other] } else { [other, one] };
            (block(pivots, row.0, column.0), [row, column])
        }));
        updates.clear();
        for rank in 0..pivots.len() {
            let (first, below) = (updates.len(), pivots[rank].below.clone());
            for (left, right) in below.clone().flat_map(|left| below.clone().map(move |right| (left, right))) {
                let (row, column) = (block_rows[left], block_rows[right]);
                updates.extend((ranks[row] >= ranks[column]).then(|| [block(pivots, row, column), left, right]));
            }
            pivots[rank].updates = first..updates.len();
        }
    }

    /// The work of factoring, and of one solve, in units of a dozen operations.
    pub fn costs(&self) -> (u64, u64) {
        let (width, blocks) = (self.width as usize, self.block_rows.len());
        let factoring = width * width * (self.ends.len() + self.couplings.len() + width * self.updates.len() / 6);
        (factoring as u64, (2 * self.rows.len() + width * width * blocks / 3) as u64)
    }

    /// Factors A, with its diagonal raised by the share `give`. With none, says whether the rows were independent.
    pub fn factor(&mut self, give: f64) -> bool {
        unrolled!(self.assemble(give));
        unrolled!(self.eliminate()) || give > 0.0
    }

    fn assemble<const K: usize>(&mut self, give: f64) {
        let (rows, squares) = (self.rows.as_chunks::<K>().0, squares::<K>(&mut self.numbers));
        let (own, below) = squares.split_at_mut(rows.len());
        for ((own, rows), weights) in own.iter_mut().zip(rows).zip(self.weights.as_chunks_mut::<K>().0) {
            for i in 0..K {
                for j in 0..=i {
                    own[i][j] = Six::dot_both(&rows[i], &rows[j]);
                }
                weights[i] = own[i][i];
                own[i][i] = if weights[i] == 0.0 { 1.0 } else { weights[i] + give * weights[i] };
            }
        }
        below.fill([[0.0; K]; K]);
        for &(block, [(row, row_side), (column, column_side)]) in &self.couplings {
            let right: [Six; K] = from_fn(|j| rows[column][j][column_side]);
            for (sums, left) in squares[block].iter_mut().zip(&rows[row]) {
                for j in 0..K {
                    sums[j] += left[row_side].dot(&right[j]);
                }
            }
        }
    }

    /// Leaves in each group's own block its L, with D⁻¹ on the diagonal, and in each block B below that U = B L⁻ᵀ. What
    /// is left of the matrix loses U D⁻¹ Uᵀ.
    fn eliminate<const K: usize>(&mut self) -> bool {
        let (squares, weights) = (squares::<K>(&mut self.numbers), self.weights.as_chunks::<K>().0);
        let mut is_singular = false;
        for Pivot { group, below, updates } in &self.pivots {
            let mut own = squares[*group];
            for i in 0..K {
                let (mut unscaled, mut pivot) = (own[i], own[i][i]);
                for j in 0..i {
                    for k in 0..j {
                        unscaled[j] -= unscaled[k] * own[j][k];
                    }
                    own[i][j] = unscaled[j] * own[j][j];
                    pivot -= unscaled[j] * own[i][j];
                }
                is_singular |= pivot <= LEAST_PIVOT * weights[*group][i];
                own[i][i] = 1.0 / pivot;
            }
            squares[*group] = own;
            for row in squares[below.clone()].as_flattened_mut() {
                *row = forward(&own, *row);
            }
            for &[block, left, right] in &self.updates[updates.clone()] {
                let (left, right) = (squares[left], &squares[right]);
                let scaled: Square<K> = from_fn(|k| from_fn(|j| right[j][k] * own[k][k]));
                for (sums, left) in squares[block].iter_mut().zip(&left) {
                    let mut row = *sums;
                    for k in 0..K {
                        for j in 0..K {
                            row[j] -= left[k] * scaled[k][j];
                        }
                    }
                    *sums = row;
                }
            }
        }
        !is_singular
    }

    /// Replaces one number for each row with A⁻¹ times those.
    pub fn solve(&self, values: &mut [f64]) {
        unrolled!(self.substitute(values));
    }

    fn substitute<const K: usize>(&self, values: &mut [f64]) {
        let (squares, values) = (self.numbers.as_chunks::<K>().0.as_chunks::<K>().0, values.as_chunks_mut::<K>().0);
        let blocks = |below: &Range<usize>| squares[below.clone()].iter().zip(&self.block_rows[below.clone()]);
        for Pivot { group, below, .. } in &self.pivots {
            let own = &squares[*group];
            let reduced = forward(own, values[*group]);
            values[*group] = reduced;
            let scaled: [f64; K] = from_fn(|k| reduced[k] * own[k][k]);
            for (block, &later) in blocks(below) {
                for (value, row) in values[later].iter_mut().zip(block) {
                    *value = (0..K).fold(*value, |value, k| value - row[k] * scaled[k]);
                }
            }
        }
        for Pivot { group, below, .. } in self.pivots.iter().rev() {
            let (own, mut value) = (&squares[*group], values[*group]);
            for (block, &later) in blocks(below) {
                for (row, known) in block.iter().zip(&values[later]) {
                    (0..K).for_each(|k| value[k] -= row[k] * known);
                }
            }
            for i in (0..K).rev() {
                value[i] = (i + 1..K).fold(value[i] * own[i][i], |sum, j| sum - own[j][i] * value[j]);
            }
            values[*group] = value;
        }
    }

    /// Adds Jᵀ λ to `z`.
    pub fn push(&self, impulses: &[f64], z: &mut [Six]) {
        unrolled!(self.push_groups(impulses, z));
    }

    fn push_groups<const K: usize>(&self, impulses: &[f64], z: &mut [Six]) {
        for ((rows, impulses), ends) in
            self.rows.as_chunks::<K>().0.iter().zip(impulses.as_chunks::<K>().0).zip(&self.ends)
        {
            for side in 0..2 {
                let mut sum = z[ends[side]];
                (0..K).for_each(|k| sum.add_scaled(impulses[k], &rows[k][side]));
                z[ends[side]] = sum;
            }
        }
    }

    /// Adds J `z` to `rates`.
    pub fn respond(&self, z: &[Six], rates: &mut [f64]) {
        unrolled!(self.respond_groups(z, rates));
    }

    fn respond_groups<const K: usize>(&self, z: &[Six], rates: &mut [f64]) {
        for ((rows, rates), &[a, b]) in
            self.rows.as_chunks::<K>().0.iter().zip(rates.as_chunks_mut::<K>().0).zip(&self.ends)
        {
            let both = [z[a], z[b]];
            (0..K).for_each(|k| rates[k] += Six::dot_both(&rows[k], &both));
        }
    }
}

fn squares<const K: usize>(numbers: &mut [f64]) -> &mut [Square<K>] {
    numbers.as_chunks_mut::<K>().0.as_chunks_mut().0
}

/// L⁻¹ times a vector, for the L with ones on its diagonal that lies below the diagonal of `own`.
fn forward<const K: usize>(own: &Square<K>, mut vector: [f64; K]) -> [f64; K] {
    for i in 1..K {
        for j in 0..i {
            vector[i] -= own[i][j] * vector[j];
        }
    }
    vector
}

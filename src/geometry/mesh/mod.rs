//! Triangle meshes. A mesh has no thickness and no inside, and things meet it from either side.
//!
//! | in | what |
//! |---|---|
//! | `tree` | which triangles are in a box or on a ray |
//! | `wings` | how each edge is shared |
//! | `triangle` | one triangle against a point, a ray or a solid |
//! | `meeting`, `faces`, `ridges` | all the contact points of a solid |
//! | `nearest` | a solid against its nearest triangle |
//! | `core` | a ball that moves near it, for the crowd tier's guard |

mod core;
mod faces;
mod meeting;
mod nearest;
mod ridges;
mod tree;
mod triangle;
mod wings;

pub(crate) use self::core::MeshBreach;

use glam::{DVec2, DVec3};
pub use meeting::{MeshMeeting, MeshPoint, MeshQuery};
use tree::Tree;
pub use triangle::Triangle;

use crate::extremes::Extremes;

/// A triangle whose height is under this share of its longest side has no area: its normal would be mostly rounding.
const SLIVER: f64 = 1e-10;

/// A coordinate's rounding error, as a share of the largest, after the few operations that place a point.
const ROUNDING: f64 = 16.0 * f64::EPSILON;

/// A surface of triangles, in its own frame.
#[derive(Clone, Debug)]
pub struct Mesh {
    points: Vec<DVec3>,
    /// Each triangle's points, in the order of the tree's leaves. Points that are in one place have one index.
    corners: Vec<[u32; 3]>,
    /// For each triangle's edge from corner i to corner i + 1: see [`wings`].
    wings: Vec<[u32; 3]>,
    tree: Tree,
    bounds: [DVec3; 2],
    radius: f64,
    grain: f64,
}

/// Where a ray first meets a mesh.
#[derive(Clone, Copy, Debug)]
pub struct MeshHit {
    /// In lengths of the ray's direction.
    pub distance: f64,
    /// The triangle's unit normal, on the side that the ray came from.
    pub normal: DVec3,
}

impl Mesh {
    /// The mesh of some triangles, each three indices into `points`. Their winding does not matter. Those that have no
    /// area are left out, and so are any with a corner that is missing or not finite.
    pub fn new(points: Vec<DVec3>, mut corners: Vec<[u32; 3]>) -> Self {
        let mut twice_area = 0.0;
        corners.retain(|indices| {
            let [a, b, c] = indices.map(|index| points.get(index as usize).copied().unwrap_or(DVec3::NAN));
            let longest = a.distance_squared(b).larger(b.distance_squared(c)).larger(c.distance_squared(a)).sqrt();
            let least = (SLIVER * longest).larger(ROUNDING * a.abs().max_element());
            let area = (b - a).cross(c - a).length();
            let is_kept = area > least * longest && area.is_finite();
            twice_area += if is_kept { area } else { 0.0 };
            is_kept
        });
        wings::weld(&points, &mut corners);
        let (mut low, mut high, mut squared) = (DVec3::INFINITY, DVec3::NEG_INFINITY, 0f64);
        for point in corners.as_flattened().iter().map(|&index| points[index as usize]) {
            (low, high, squared) = (low.min(point), high.max(point), squared.larger(point.length_squared()));
        }
        let bounds = if corners.is_empty() { [DVec3::ZERO; 2] } else { [low, high] };
        let tree = Tree::new(&points, &mut corners, bounds);
        let wings = wings::find(&points, &corners, ROUNDING * squared.sqrt());
        let grain = (twice_area / corners.len().max(1) as f64).sqrt();
        Self { points, corners, wings, tree, bounds, radius: squared.sqrt(), grain }
    }

    /// A grid of `heights` about the origin, in rows of `columns` along x, with the full lengths `size`. Each cell is cut
    /// along its diagonal from low x and y to high.
    pub fn heightfield(heights: &[f64], columns: usize, size: DVec2) -> Self {
        let rows = heights.len().checked_div(columns).unwrap_or(0);
        let along = |index: usize, count: usize| index as f64 / (count - 1) as f64 - 0.5;
        let place = |index: usize| DVec2::new(along(index % columns, columns), along(index / columns, rows)) * size;
        let points = (0..rows * columns).map(|index| place(index).extend(heights[index])).collect();
        let mut corners = Vec::with_capacity(2 * rows * columns);
        for high in (1..rows).flat_map(|row| (1..columns).map(move |column| row * columns + column)) {
            let [low, right, high, left] = [high - columns - 1, high - columns, high, high - 1].map(|at| at as u32);
            corners.extend([[low, right, high], [low, high, left]]);
        }
        Self::new(points, corners)
    }

    /// How many triangles it has.
    pub fn len(&self) -> usize {
        self.corners.len()
    }

    /// Whether it has none.
    pub fn is_empty(&self) -> bool {
        self.corners.is_empty()
    }

    /// One of its triangles. They are not in the order in which they were given.
    pub fn triangle(&self, index: usize) -> Triangle {
        Triangle(self.corners[index].map(|corner| self.points[corner as usize]))
    }

    /// The low and high corners of the box around it.
    pub fn bounds(&self) -> [DVec3; 2] {
        self.bounds
    }

    /// The radius of a ball about its origin that holds it.
    pub(super) fn radius(&self) -> f64 {
        self.radius
    }

    /// The side of a typical triangle, in metres.
    pub(crate) fn grain(&self) -> f64 {
        self.grain
    }

    /// Whether the edge of a triangle from its corner `edge` is a border, or is bent to an angle of a smaller `cosine`.
    pub(crate) fn is_crease(&self, index: usize, edge: usize, cosine: f64) -> bool {
        match self.wings[index][edge] {
            wings::OPEN => true,
            wings::FLAT => false,
            _ if cosine <= -1.0 => false,
            wing => {
                let (own, wing) = (self.triangle(index), self.points[wing as usize]);
                let [from, to] = own.edges()[edge];
                Triangle([to, from, wing]).normal().dot(own.normal()) < cosine
            }
        }
    }

    /// Visits the index of each triangle in the branches of its tree whose boxes, from low to high, pass a test.
    pub(crate) fn each_where(&self, test: impl Fn(DVec3, DVec3) -> bool, visit: impl FnMut(usize)) {
        self.tree.each_where(|low, high| test(low.as_dvec3(), high.as_dvec3()), visit);
    }

    /// Visits each triangle whose own box overlaps the box from `low` to `high`, with its index.
    pub fn each_in_box(&self, low: DVec3, high: DVec3, mut visit: impl FnMut(usize, &Triangle)) {
        self.tree.each_in_box(low, high, |index| {
            let triangle @ Triangle([a, b, c]) = self.triangle(index);
            if a.min(b).min(c).cmple(high).all() & a.max(b).max(c).cmpge(low).all() {
                visit(index, &triangle);
            }
        });
    }

    /// The first triangle on a ray, within `farthest` lengths of its `direction`. No ray slips through a shared edge.
    pub fn raycast(&self, origin: DVec3, direction: DVec3, farthest: f64) -> Option<MeshHit> {
        let (index, distance) = self.first_on_ray(origin, direction, DVec3::ZERO, farthest, |triangle, _| {
            triangle.crossing(origin, direction)
        })?;
        let normal = self.triangle(index).normal();
        Some(MeshHit { distance, normal: if normal.dot(direction) > 0.0 { -normal } else { normal } })
    }

    /// For something within a box of half sides `reach` that moves along a ray: the triangle that it meets first, and
    /// after what distance. `meets` gives that distance for one triangle, and is told the least so far.
    pub fn first_on_ray(
        &self,
        origin: DVec3,
        direction: DVec3,
        reach: DVec3,
        farthest: f64,
        mut meets: impl FnMut(&Triangle, f64) -> Option<f64>,
    ) -> Option<(usize, f64)> {
        let (inverse, reach) = (direction.recip(), reach + ROUNDING * (self.radius + origin.abs().max_element()));
        let entry = |low: DVec3, high: DVec3| {
            let (from, to) = ((low - reach - origin) * inverse, (high + reach - origin) * inverse);
            // A ray that lies in a side of the box gives NaN there, which gives way.
            let (mut enters, mut leaves) = (0f64, f64::INFINITY);
            for axis in 0..3 {
                let (near, far) = if inverse[axis] < 0.0 { (to[axis], from[axis]) } else { (from[axis], to[axis]) };
                (enters, leaves) = (enters.larger(near), leaves.smaller(far));
            }
            if enters <= leaves { enters } else { f64::INFINITY }
        };
        self.tree.least(farthest, entry, |index, least| meets(&self.triangle(index), least))
    }

    /// The distance from a point to the nearest triangle, or `farthest` if that is less.
    pub fn distance(&self, point: DVec3, farthest: f64) -> f64 {
        let to_box = |low: DVec3, high: DVec3| point.distance_squared(point.max(low).min(high));
        let to_triangle = |index: usize, _| Some(self.triangle(index).nearest(point).distance_squared(point));
        self.tree.least(farthest * farthest, to_box, to_triangle).map_or(farthest, |(_, squared)| squared.sqrt())
    }
}

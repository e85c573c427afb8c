//! One view of the vertices, edges and faces of a box or a hull.

use glam::DVec3;

use super::argmax::argmax;

/// A face's normal, and where its corners are in the list of loops.
#[derive(Clone, Copy, Debug)]
pub(super) struct Facet {
    pub normal: DVec3,
    pub first: u32,
    pub count: u32,
}

impl Facet {
    pub fn corners<'a>(&self, loops: &'a [u32]) -> &'a [u32] {
        &loops[self.first as usize..(self.first + self.count) as usize]
    }
}

/// A hull, or the unit cube stretched along its axes by `scale`.
#[derive(Clone, Copy)]
pub(super) struct Polytope<'a> {
    pub vertices: &'a [DVec3],
    pub facets: &'a [Facet],
    pub loops: &'a [u32],
    pub edges: &'a [[u32; 2]],
    /// The two facets on each edge.
    pub edge_facets: &'a [[u32; 2]],
    pub scale: DVec3,
}

const CUBE: Polytope = Polytope {
    vertices: &[
        DVec3::new(-1.0, -1.0, -1.0),
        DVec3::new(1.0, -1.0, -1.0),
        DVec3::new(-1.0, 1.0, -1.0),
        DVec3::new(1.0, 1.0, -1.0),
        DVec3::new(-1.0, -1.0, 1.0),
        DVec3::new(1.0, -1.0, 1.0),
        DVec3::new(-1.0, 1.0, 1.0),
        DVec3::new(1.0, 1.0, 1.0),
    ],
    facets: &[
        Facet { normal: DVec3::X, first: 0, count: 4 },
        Facet { normal: DVec3::NEG_X, first: 4, count: 4 },
        Facet { normal: DVec3::Y, first: 8, count: 4 },
        Facet { normal: DVec3::NEG_Y, first: 12, count: 4 },
        Facet { normal: DVec3::Z, first: 16, count: 4 },
        Facet { normal: DVec3::NEG_Z, first: 20, count: 4 },
    ],
    loops: &[1, 3, 7, 5, 0, 4, 6, 2, 2, 6, 7, 3, 0, 1, 5, 4, 4, 5, 7, 6, 0, 2, 3, 1],
    edges: &[[0, 1], [2, 3], [4, 5], [6, 7], [0, 2], [1, 3], [4, 6], [5, 7], [0, 4], [1, 5], [2, 6], [3, 7]],
    edge_facets: &[[3, 5], [2, 5], [3, 4], [2, 4], [1, 5], [0, 5], [1, 4], [0, 4], [1, 3], [0, 3], [1, 2], [0, 2]],
    scale: DVec3::ONE,
};

impl Polytope<'_> {
    pub fn cuboid(half: DVec3) -> Self {
        Self { scale: half, ..CUBE }
    }

    pub fn vertex(&self, index: u32) -> DVec3 {
        self.vertices[index as usize] * self.scale
    }

    pub fn farthest_vertex(&self, direction: DVec3) -> usize {
        let direction = direction * self.scale;
        argmax(self.vertices.iter().map(|vertex| vertex.dot(direction)).enumerate()).map_or(0, |(index, _)| index)
    }

    /// The face that looks most nearly along `direction`, among those that hold the farthest vertex and the most
    /// level edge from it. So it holds all that would touch a plane across that direction.
    pub fn face_toward(&self, direction: DVec3) -> usize {
        let vertex = self.farthest_vertex(direction) as u32;
        let levelness = self.edges.iter().filter(|edge| edge.contains(&vertex)).map(|&[from, to]| {
            let along = self.vertex(to) - self.vertex(from);
            ([from, to], -along.dot(direction).abs() / along.length())
        });
        let edge = argmax(levelness).map_or([vertex; 2], |(edge, _)| edge);
        let holds_edge = |facet: &Facet| edge.iter().all(|end| facet.corners(self.loops).contains(end));
        let facets = self.facets.iter().enumerate().filter(|(_, facet)| holds_edge(facet));
        argmax(facets.map(|(index, facet)| (index, facet.normal.dot(direction)))).map_or(0, |(index, _)| index)
    }

    /// The edge that best passes through `point` at right angles to the unit vector `normal`: the one with the
    /// least sum of its squared rise along the normal and its squared distance from the point.
    pub fn edge_through(&self, point: DVec3, normal: DVec3) -> usize {
        let mut best = (0, f64::INFINITY);
        for (index, &[from, to]) in self.edges.iter().enumerate() {
            let (offset, along) = (point - self.vertex(from), self.vertex(to) - self.vertex(from));
            let rise = along.dot(normal) * along.dot(normal);
            if rise < best.1 {
                let fraction = (offset.dot(along) / along.length_squared()).clamp(0.0, 1.0);
                let misfit = rise + offset.distance_squared(along * fraction);
                if misfit < best.1 {
                    best = (index, misfit);
                }
            }
        }
        best.0
    }

    pub fn edge(&self, index: usize) -> [DVec3; 2] {
        self.edges[index].map(|vertex| self.vertex(vertex))
    }
}

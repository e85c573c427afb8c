//! Convex polyhedra, built from clouds of points.

use glam::{DMat3, DVec3};

use super::argmax::argmax;
use super::error::{MAX_POINTS, ShapeError};
use super::inertia;
use super::polytope::{Facet, Polytope};
use super::triangulate::triangulate;
use crate::extremes::Extremes;

/// Points within this fraction of the hull's width of a face's plane, or of an edge, belong to it. It is well
/// above the triangulation's grid and below the exact tier's touching distance.
const COPLANAR: f64 = 2e-11;

/// The widths, in metres, between which an inertia integral (a fifth power) neither overflows nor vanishes.
const WIDTHS: std::ops::Range<f64> = 1e-50..1e50;

/// One flat side of a hull.
#[derive(Clone, Copy, Debug)]
pub struct Face<'a> {
    /// Indices into [`Hull::vertices`], anticlockwise from outside.
    pub vertices: &'a [u32],
    /// The outward unit normal.
    pub normal: DVec3,
}

/// A convex polyhedron whose faces are whole polygons.
#[derive(Clone, Debug, Default)]
pub struct Hull {
    vertices: Vec<DVec3>,
    facets: Vec<Facet>,
    loops: Vec<u32>,
    edges: Vec<[u32; 2]>,
    edge_facets: Vec<[u32; 2]>,
    volume: f64,
    centroid: DVec3,
    unit_inertia: DMat3,
    radius: f64,
    thickness: f64,
}

impl Hull {
    /// The most points that a hull takes. Building is quadratic in their number.
    pub const MAX_POINTS: usize = MAX_POINTS;

    /// The convex hull of `points`, in their frame. Repeated, interior and coplanar points are dropped.
    ///
    /// # Errors
    /// When the points are too few, too many or not finite, or enclose no volume.
    pub fn new(points: &[DVec3]) -> Result<Self, ShapeError> {
        if points.len() < 4 {
            return Err(ShapeError::TooFewPoints(points.len()));
        }
        if points.len() > Self::MAX_POINTS {
            return Err(ShapeError::TooManyPoints(points.len()));
        }
        if let Some(index) = points.iter().position(|p| !p.is_finite() || p.abs().max_element() > WIDTHS.end) {
            return Err(ShapeError::NotFinite(index));
        }
        let (low, high) = points.iter().fold((points[0], points[0]), |(low, high), &p| (low.min(p), high.max(p)));
        let width = (high - low).max_element();
        if width < WIDTHS.start {
            return Err(ShapeError::Coincident);
        }
        let triangles = triangulate(points, low, width)?;
        let (volume, centroid, unit_inertia) = inertia::of_polyhedron(points, &triangles);
        let mut hull = Self { volume, centroid, unit_inertia, ..Self::default() };
        // Points far from their origin carry more rounding than the hull's own width suggests.
        let rounding = 8.0 * f64::EPSILON * low.abs().max(high.abs()).max_element();
        hull.merge_faces(points, &triangles, COPLANAR * width + rounding);
        if hull.facets.len() < 4 {
            return Err(ShapeError::Coplanar);
        }
        hull.keep_used_vertices(points);
        hull.list_edges();
        hull.measure();
        Ok(hull)
    }

    /// The corners.
    pub fn vertices(&self) -> &[DVec3] {
        &self.vertices
    }

    /// The faces.
    pub fn faces(&self) -> impl ExactSizeIterator<Item = Face<'_>> {
        self.facets.iter().map(|facet| Face { vertices: facet.corners(&self.loops), normal: facet.normal })
    }

    /// Each edge once, as indices into [`Self::vertices`].
    pub fn edges(&self) -> &[[u32; 2]] {
        &self.edges
    }

    pub(super) fn radius(&self) -> f64 {
        self.radius
    }

    pub(super) fn thickness(&self) -> f64 {
        self.thickness
    }

    /// The volume, the centroid, and the inertia tensor per kilogram about it.
    pub(super) fn mass_properties(&self) -> (f64, DVec3, DMat3) {
        (self.volume, self.centroid, self.unit_inertia)
    }

    pub(super) fn center_on_centroid(&mut self) {
        for vertex in &mut self.vertices {
            *vertex -= self.centroid;
        }
        self.centroid = DVec3::ZERO;
        self.measure();
    }

    pub(super) fn polytope(&self) -> Polytope<'_> {
        let Self { vertices, facets, loops, edges, edge_facets, .. } = self;
        Polytope { vertices, facets, loops, edges, edge_facets, scale: DVec3::ONE }
    }

    /// Gives each plane one polygon. Large triangles go first, because their normals are the most accurate.
    fn merge_faces(&mut self, points: &[DVec3], triangles: &[[u32; 3]], slack: f64) {
        let corners = |index: usize| triangles[index].map(|corner| points[corner as usize]);
        let area = |[a, b, c]: [DVec3; 3]| (b - a).cross(c - a);
        // A positive float's bits sort as it does. Without the last 16, areas that differ only by rounding tie.
        let mut order: Vec<usize> = (0..triangles.len()).collect();
        order.sort_by_cached_key(|&index| area(corners(index)).length().to_bits() >> 16);
        let mut facets_at = vec![Vec::new(); points.len()];
        let mut on_surface = vec![false; points.len()];
        for &corner in triangles.as_flattened() {
            on_surface[corner as usize] = true;
        }
        for index in order.into_iter().rev() {
            let [at_a, at_b, at_c] = triangles[index].map(|corner| &facets_at[corner as usize]);
            if at_a.iter().any(|facet| at_b.contains(facet) && at_c.contains(facet)) {
                continue;
            }
            let Some(normal) = area(corners(index)).try_normalize() else { continue };
            let anchor = corners(index)[0];
            let in_plane = |&i: &usize| on_surface[i] && normal.dot(points[i] - anchor).abs() <= slack;
            let members: Vec<usize> = (0..points.len()).filter(in_plane).collect();
            let outline = outline(points, &members, normal, slack);
            if outline.len() >= 3 {
                for &member in &members {
                    facets_at[member].push(self.facets.len());
                }
                self.facets.push(Facet { normal, first: self.loops.len() as u32, count: outline.len() as u32 });
                self.loops.extend(outline.iter().map(|&corner| corner as u32));
            }
        }
    }

    fn keep_used_vertices(&mut self, points: &[DVec3]) {
        let mut renumbered = vec![None; points.len()];
        for corner in &mut self.loops {
            let point = *corner as usize;
            *corner = *renumbered[point].get_or_insert_with(|| {
                self.vertices.push(points[point]);
                self.vertices.len() as u32 - 1
            });
        }
    }

    fn list_edges(&mut self) {
        let mut all = Vec::with_capacity(self.loops.len());
        for (facet, corners) in (0_u32..).zip(self.facets.iter().map(|facet| facet.corners(&self.loops))) {
            let sides = corners.iter().zip(corners.iter().cycle().skip(1));
            all.extend(sides.map(|(&from, &to)| ([from.min(to), from.max(to)], facet)));
        }
        all.sort_unstable();
        let sharing = all.chunk_by(|one, next| one.0 == next.0);
        (self.edges, self.edge_facets) = sharing.map(|same| (same[0].0, [same[0].1, same[same.len() - 1].1])).unzip();
    }

    fn measure(&mut self) {
        self.radius = self.vertices.iter().map(|vertex| vertex.length()).fold(0.0, f64::larger);
        let depth = |face: Face| face.normal.dot(self.vertices[face.vertices[0] as usize] - self.centroid);
        self.thickness = self.faces().map(depth).fold(f64::INFINITY, f64::smaller);
    }
}

/// The corners of the convex polygon around coplanar `members`, anticlockwise about `normal`.
///
/// Quickhull: from a diameter, each side is split at the point farthest outside it, until none is over `slack` out.
fn outline(points: &[DVec3], members: &[usize], normal: DVec3, slack: f64) -> Vec<usize> {
    let farthest_from = |from: usize| {
        argmax(members.iter().map(|&i| (i, points[i].distance_squared(points[from])))).map_or(from, |(i, _)| i)
    };
    let Some(start) = members.first().map(|&first| farthest_from(first)) else { return Vec::new() };
    let mut corners = vec![start, farthest_from(start)];
    let outward = |from: usize, to: usize| (points[to] - points[from]).cross(normal).normalize_or_zero();
    let mut side = 0;
    while side < corners.len() {
        let from = corners[side];
        let out = outward(from, corners[(side + 1) % corners.len()]);
        match argmax(members.iter().map(|&i| (i, out.dot(points[i] - points[from])))) {
            Some((corner, distance)) if distance > slack && !corners.contains(&corner) => {
                corners.insert(side + 1, corner)
            }
            _ => side += 1,
        }
    }
    // A tie for the farthest may have picked the middle of a side.
    for index in (0..corners.len()).rev() {
        let count = corners.len();
        let (before, after) = (corners[(index + count - 1) % count], corners[(index + 1) % count]);
        if count > 3 && outward(before, after).dot(points[corners[index]] - points[before]) <= slack {
            corners.remove(index);
        }
    }
    corners
}

//! The shapes that are made of triangles, as a scene states them.

use glam::DVec2;

use super::{Packed, Result, Shown, limits, record, refuse};

record! {
    /// Triangles with no thickness, which things meet from either side. Only a fixed or driven body can have them.
    pub struct Mesh where Mesh::check_lists {
        /// The corners, in metres: a list of vectors, or x, y and z of each in one flat list.
        points: Packed = Packed::default() => "points", Coordinate, Required, "m";
        /// Three indices into the points for each: a list of triples, or one flat list. With none, every three points make one.
        triangles: Option<Packed> = None => "triangles", Any, Usual;
    }
}

record! {
    /// Ground whose height along its own z axis is given on a grid about its origin. Only a fixed or driven body can have it.
    pub struct Heightfield where Heightfield::check_grid {
        /// In metres: rows from −y to +y, each from −x to +x. They are a list of rows, or one flat list.
        heights: Packed = Packed::default() => "heights", Coordinate, Required, "m";
        /// Its full lengths along x and y, in metres.
        size: DVec2 = DVec2::ZERO => "size", Size, Required, "m";
        /// How many heights are in a row of a flat list. With none, the grid has as many rows as columns.
        columns: Option<u32> = None => "columns", Any, Usual;
    }
}

/// How many triples a list holds.
fn count_triples(key: &str, list: &Packed) -> Result<usize> {
    let count = list.numbers().len();
    match list.width() {
        _ if count == 0 => refuse!(key, "the list holds nothing solid; expected at least one entry"),
        Some(3) | None if count.is_multiple_of(3) => Ok(count / 3),
        Some(width) => refuse!(key, "each entry has {width} numbers; expected 3"),
        None => refuse!(key, "{count} numbers cannot be taken three at a time"),
    }
}

fn check_triangle_count(key: &str, count: usize) -> Result<()> {
    if count > limits::TRIANGLES {
        refuse!(key, "{count} triangles are more than the limit of {}", limits::TRIANGLES);
    }
    Ok(())
}

impl Mesh {
    fn check_lists(&self) -> Result<()> {
        let points = count_triples("points", &self.points)?;
        if points > limits::MESH_POINTS {
            refuse!("points", "{points} points and parts are more than the limit of {}", limits::MESH_POINTS);
        }
        let Some(triangles) = &self.triangles else {
            if !points.is_multiple_of(3) {
                refuse!(
                    "triangles",
                    "missing; without them every three points make one, and there are {points} points"
                );
            }
            return check_triangle_count("points", points / 3);
        };
        check_triangle_count("triangles", count_triples("triangles", triangles)?)?;
        let is_index = |number: f64| {
            if !((0.0..points as f64).contains(&number) && number.trunc() == number) {
                refuse!(
                    "",
                    "{} is not the index of a point; expected a whole number from 0 to {}",
                    Shown(number),
                    points - 1
                );
            }
            Ok(())
        };
        triangles.check_each(true, is_index).map_err(|error| error.under("triangles"))
    }
}

impl Heightfield {
    /// How many heights are in each row.
    pub fn column_count(&self) -> usize {
        let stated = self.columns.map(|columns| columns as usize);
        self.heights.width().or(stated).unwrap_or_else(|| self.heights.numbers().len().isqrt())
    }

    fn check_grid(&self) -> Result<()> {
        let (count, columns) = (self.heights.numbers().len(), self.column_count());
        let is_stated = self.columns.is_some() || self.heights.width().is_some();
        if let Some(stated) = self.columns.filter(|&stated| stated as usize != columns) {
            refuse!("columns", "{stated} is not the length of the rows, which is {columns}");
        } else if !is_stated && columns * columns != count {
            refuse!("columns", "missing; {count} heights make no square grid, so state how many are in a row");
        } else if columns < 2 || count / columns < 2 || !count.is_multiple_of(columns) {
            refuse!(
                "heights",
                "{count} heights in rows of {columns} make no grid; expected whole rows, and at least 2 by 2"
            );
        }
        check_triangle_count("heights", 2 * (columns - 1) * (count / columns - 1))
    }
}

//! From a shape's definition to its geometry.

use crate::geometry::{Mesh, Pose, Shape};
use crate::model::unit_quaternion;
use crate::scene::{Error, Part, Result, ShapeDef, refuse};

/// The geometry of a checked definition.
pub(super) fn build(shape: &ShapeDef) -> Result<Shape> {
    Ok(match shape {
        ShapeDef::Sphere(sphere) => Shape::sphere(sphere.radius),
        ShapeDef::Box(cuboid) => Shape::cuboid(cuboid.size),
        ShapeDef::Capsule(capsule) => Shape::capsule(capsule.radius, capsule.length),
        ShapeDef::Cylinder(cylinder) => Shape::cylinder(cylinder.radius, cylinder.length),
        ShapeDef::Hull(hull) => Shape::hull(&hull.points).map_err(|why| Error::new("points", format_args!("{why}")))?,
        ShapeDef::Compound(compound) => {
            let (mut parts, mass) = (Vec::with_capacity(compound.parts.len()), shape.mass());
            for (index, part) in compound.parts.iter().enumerate() {
                parts.push(build_part(part, mass.is_some()).map_err(|error| error.at(index).under("parts"))?);
            }
            if mass == Some(0.0) {
                refuse!("parts", "every mass is zero; expected at least one part to have some");
            }
            Shape::weighed(&parts)
        }
        ShapeDef::Cone(cone) => Shape::cone(cone.radius, cone.height),
        ShapeDef::Rod(rod) => Shape::rod(rod.length),
        ShapeDef::Hoop(hoop) => Shape::ring(hoop.radius, hoop.radius, hoop.length),
        ShapeDef::Ring(ring) => Shape::ring(ring.radius, ring.inner_radius, ring.length),
        ShapeDef::Shell(shell) => Shape::shell(shell.radius, shell.inner_radius.unwrap_or(shell.radius)),
        ShapeDef::Mesh(mesh) => {
            let points = bytemuck::cast_slice(mesh.points.numbers()).to_vec();
            let triangles = match &mesh.triangles {
                Some(indices) => {
                    indices.numbers().as_chunks().0.iter().map(|three| three.map(|at| at as u32)).collect()
                }
                None => (0..points.len() as u32 / 3).map(|index| [0, 1, 2].map(|corner| 3 * index + corner)).collect(),
            };
            Shape::mesh(Mesh::new(points, triangles))
        }
        ShapeDef::Heightfield(field) => {
            Shape::mesh(Mesh::heightfield(field.heights.numbers(), field.column_count(), field.size))
        }
        ShapeDef::Points(masses) => {
            let points: Vec<_> = masses.points.iter().map(|point| (point.position, point.mass, point.radius)).collect();
            Shape::points(&points)
        }
    })
}

/// A part with its mass if its compound `is_weighed`, and otherwise with its volume.
fn build_part(part: &Part, is_weighed: bool) -> Result<(f64, Shape, Pose)> {
    if matches!(part.shape, ShapeDef::Points(_)) && !is_weighed {
        refuse!(
            "shape.type",
            "\"points\" have no density, so they cannot be part of a compound unless each other part has a mass; expected a solid"
        );
    }
    if part.shape.is_terrain() {
        refuse!("shape.type", "a mesh or a heightfield cannot be part of a compound; give it a fixed body of its own");
    }
    let shape = build(&part.shape).map_err(|error| error.under("shape"))?;
    let weight = match part.mass.or_else(|| part.shape.mass()) {
        Some(mass) => mass,
        None if is_weighed => refuse!("mass", "missing; another part has a mass, so each needs one"),
        None if shape.volume == 0.0 => {
            refuse!("mass", "missing; this part is thin and has no volume, so each part needs a mass")
        }
        None => shape.volume,
    };
    Ok((weight, shape, Pose::new(part.position, unit_quaternion(part.orientation))))
}

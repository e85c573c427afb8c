//! Spatial queries: what a ray or a moving shape hits first, and what a point or a shape overlaps.
//!
//! They only read the world. Of two things that are as near, the lower id is found, so no answer depends on the index.

mod index;

use glam::{DQuat, DVec3};
use smallvec::SmallVec;

pub(super) use self::index::LazyIndex;
use super::{World, shapes};
use crate::geometry::{Convex, Pose, Ray, Shape, Sheet, Slide, Strike};
use crate::model::{CollisionFilters, Id, unit_quaternion};
use crate::scene::{Datum, OverlapDef, QueryFilter, Range, RaycastDef, Result, ShapeDef, ShapecastDef, refuse};

/// What a ray or a swept shape hits.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Hit {
    /// A particle, a body, a plane or a surface.
    pub id: Id,
    /// On that thing, in the world.
    pub point: DVec3,
    /// Of unit length, from that thing toward what hit it.
    pub normal: DVec3,
    /// How far the ray or the shape went, in metres.
    pub distance: f64,
}

/// One piece of a thing.
#[derive(Clone, Copy)]
enum Target<'a> {
    Solid(&'a Convex, &'a Pose),
    Sheet(&'a Sheet),
}

/// The space that a query looks through: a box with these `half` sides, whose centre goes along a ray.
struct Corridor {
    ray: Ray,
    half: DVec3,
    length: f64,
}

/// A filter whose names have been looked up.
struct Sieve<'a> {
    filters: &'a CollisionFilters,
    filter: &'a QueryFilter<'a>,
    /// In rising order.
    excluded: SmallVec<[Id; 4]>,
}

impl<'a> Sieve<'a> {
    fn new(world: &'a World, filter: &'a QueryFilter) -> Result<Self> {
        let ids = filter.exclude.iter().map(|thing| Ok(world.locate("filter.exclude", thing)?.id));
        let mut excluded: SmallVec<_> = ids.collect::<Result<_>>()?;
        excluded.sort_unstable();
        Ok(Self { filters: &world.model.filters, filter, excluded })
    }

    /// Whether a thing is worth trying. The caller's own test is left until it has been found.
    fn sees(&self, id: Id) -> bool {
        let (filters, QueryFilter { groups, sensors, .. }) = (self.filters, self.filter);
        let is_in = |names: &[String]| {
            filters.get(id).is_some_and(|own| own.groups.names().iter().any(|name| names.contains(name)))
        };
        self.excluded.binary_search(&id).is_err() && (*sensors || !filters.is_sensor(id)) && groups.is_none_or(is_in)
    }

    fn passes(&self, id: Id) -> bool {
        self.filter.test.is_none_or(|test| test(id))
    }
}

/// A query's shape, where it starts.
struct Probe {
    shape: Shape,
    /// That of its centre of mass.
    pose: Pose,
}

impl Probe {
    fn new(shape: &ShapeDef, position: DVec3, orientation: DQuat) -> Result<Self> {
        if shape.is_terrain() {
            refuse!(
                "shape.type",
                "a mesh or a heightfield cannot be the shape of a query; use a hull or a compound of hulls"
            );
        }
        let built = shape.check(Range::Any).and_then(|()| shapes::build(shape));
        let shape = built.map_err(|error| error.under("shape"))?;
        check("position", &position, Range::Any)?;
        check("orientation", &orientation, Range::Direction)?;
        let pose = Pose::new(position, unit_quaternion(orientation)).compose(&Pose::at(shape.center_of_mass));
        Ok(Self { shape, pose })
    }

    fn slides(&self, direction: DVec3) -> impl Iterator<Item = Slide<'_>> {
        let parts = self.shape.parts.iter();
        parts.map(move |part| Slide { convex: &part.convex, pose: self.pose.compose(&part.pose), direction })
    }

    fn corridor(&self, direction: DVec3, length: f64) -> Corridor {
        let (low, high) = index::extent(&self.shape, &self.pose);
        let half = 0.5 * (high - low) + Slide::GRAZE * self.shape.radius;
        Corridor { ray: Ray { origin: low.midpoint(high), direction }, half, length }
    }
}

fn check(key: &str, value: &impl Datum, range: Range) -> Result<()> {
    value.check(range).map_err(|error| error.under(key))
}

/// The unit direction of a cast.
fn check_way(direction: DVec3, max_distance: f64) -> Result<DVec3> {
    check("direction", &direction, Range::Direction)?;
    if max_distance < 0.0 || max_distance.is_nan() {
        check("maxDistance", &max_distance, Range::NotNegative)?;
    }
    Ok(direction / direction.length())
}

fn nearer(one: Strike, other: Strike) -> Strike {
    if other.distance < one.distance { other } else { one }
}

impl World {
    /// The first thing that a ray hits.
    ///
    /// ```
    /// use kinelab::{DVec3, QueryFilter, RaycastDef, World};
    ///
    /// let world = World::from_json(r#"{ "particles": [{ "position": [5, 0, 0], "radius": 1 }] }"#)?;
    /// let hit = world.raycast(&RaycastDef::new(DVec3::ZERO, DVec3::X), &QueryFilter::default())?;
    /// assert_eq!(hit.map(|hit| (hit.distance, hit.normal)), Some((4.0, DVec3::NEG_X)));
    /// # Ok::<(), kinelab::Error>(())
    /// ```
    pub fn raycast(&self, query: &RaycastDef, filter: &QueryFilter) -> Result<Option<Hit>> {
        check("origin", &query.origin, Range::Any)?;
        let ray = Ray { origin: query.origin, direction: check_way(query.direction, query.max_distance)? };
        let corridor = Corridor { ray, half: DVec3::ZERO, length: query.max_distance };
        Ok(self.first_hit(&corridor, &Sieve::new(self, filter)?, &|target, limit| match target {
            Target::Solid(convex, pose) => convex.cast_ray(pose, &ray, limit, query.solid),
            Target::Sheet(sheet) => sheet.cast_ray(&ray, limit),
        }))
    }

    /// The first thing that a shape hits as it moves in a straight line. What it only slides along is not hit.
    pub fn shapecast(&self, query: &ShapecastDef, filter: &QueryFilter) -> Result<Option<Hit>> {
        let probe = Probe::new(&query.shape, query.position, query.orientation)?;
        let direction = check_way(query.direction, query.max_distance)?;
        let corridor = probe.corridor(direction, query.max_distance);
        Ok(self.first_hit(&corridor, &Sieve::new(self, filter)?, &|target, limit| {
            let strikes = probe.slides(direction).filter_map(|slide| match target {
                Target::Solid(convex, pose) => slide.against(convex, pose, limit),
                Target::Sheet(sheet) => slide.against_sheet(sheet, limit),
            });
            strikes.reduce(nearer)
        }))
    }

    /// The ids of all that a point or a shape overlaps or touches, in rising order.
    pub fn overlaps(&self, query: &OverlapDef, filter: &QueryFilter) -> Result<Vec<Id>> {
        let probe = match (query.point, &query.shape, query.position) {
            (Some(point), None, None) => {
                check("point", &point, Range::Any)?;
                Probe { shape: Shape::sphere(0.0), pose: Pose::at(point) }
            }
            (None, Some(shape), Some(position)) => Probe::new(shape, position, query.orientation)?,
            (None, Some(_), None) => refuse!("position", "missing; it is required"),
            _ => refuse!("", "state either a point, or a shape and its position"),
        };
        let (sieve, mut ids) = (Sieve::new(self, filter)?, Vec::new());
        self.each_near(&probe.corridor(DVec3::Z, 0.0), &sieve, &mut |id, target| {
            let is_met = |slide: Slide| match target {
                Target::Solid(convex, pose) => slide.overlaps(convex, pose),
                Target::Sheet(sheet) => slide.overlaps_sheet(sheet),
            };
            if ids.last() != Some(&id) && probe.slides(DVec3::Z).any(is_met) {
                ids.push(id);
            }
            0.0
        });
        ids.sort_unstable();
        ids.retain(|&id| sieve.passes(id));
        Ok(ids)
    }

    /// `cast` gives where one piece is struck, and may leave that out if it is beyond a limit.
    fn first_hit(
        &self,
        corridor: &Corridor,
        sieve: &Sieve,
        cast: &dyn Fn(Target, f64) -> Option<Strike>,
    ) -> Option<Hit> {
        let (mut best, mut limit, mut refused) = (None::<(Id, Strike)>, corridor.length, None);
        self.each_near(corridor, sieve, &mut |id, target| {
            if refused != Some(id)
                && let Some(strike) = cast(target, limit).filter(|strike| strike.distance <= limit)
                && best.is_none_or(|best| (strike.distance, id) < (limit, best.0))
            {
                if best.is_some_and(|best| best.0 == id) || sieve.passes(id) {
                    (best, limit) = (Some((id, strike)), strike.distance);
                } else {
                    refused = Some(id);
                }
            }
            limit
        });
        // Adding zero turns −0 into 0.
        best.map(|(id, at)| Hit { id, point: at.point + 0.0, normal: at.normal + 0.0, distance: at.distance + 0.0 })
    }

    /// Visits each piece that may be in a corridor, those of one thing together. A visit gives the length of the corridor
    /// that is still of interest.
    fn each_near(&self, corridor: &Corridor, sieve: &Sieve, visit: &mut dyn FnMut(Id, Target) -> f64) {
        let (model, Corridor { ray, half, .. }, mut limit) = (&self.model, corridor, corridor.length);
        for plane in model.planes.iter().filter(|plane| sieve.sees(plane.id)) {
            limit = visit(plane.id, Target::Solid(&Convex::HalfSpace, &plane.pose()));
        }
        let movers = &model.movers;
        let Some(index) = self.index.get(movers) else { return };
        index.tree.cast(ray, *half, limit, &mut |mover| {
            let (id, position) = (movers.id[mover], movers.position[mover]);
            if !sieve.sees(id) {
                return limit;
            }
            let Some(rigid) = &movers.rigid[mover] else {
                limit = visit(id, Target::Solid(&Convex::Sphere { radius: movers.radius[mover] }, &Pose::at(position)));
                return limit;
            };
            let (parts, pose, before) = (&rigid.shape.parts, Pose::new(position, rigid.spin.orientation), limit);
            let mut try_part = |part: usize| {
                limit = visit(id, Target::Solid(&parts[part].convex, &pose.compose(&parts[part].pose)));
                limit
            };
            if let Some(tree) = index.parts.get(&id) {
                let half = pose.rotation.transpose().abs() * *half + 2.0 * ray.slack(position, 0.0);
                tree.cast(&ray.within(&pose), half, before, &mut try_part);
            } else {
                (0..parts.len()).for_each(|part| _ = try_part(part));
            }
            limit
        });
        for surface in model.surfaces.iter().filter(|surface| sieve.sees(surface.id)) {
            visit(surface.id, Target::Sheet(&surface.sheet));
        }
    }
}

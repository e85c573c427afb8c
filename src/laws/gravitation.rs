//! Newton's law of gravitation, with Plummer softening ε.
//!
//! The potential of a pair is −G m M / √(r² + ε²), and minus its gradient is F = G m M r / (r² + ε²)^1.5.
//! That holds for spheres too, until they overlap. Then [`spheres`] takes over, with √(r² + ε²) as their distance.

mod spheres;

use glam::DVec3;
use smallvec::SmallVec;

use super::{Energy, Force, ForceKind, Instant, Law, Nature, System};
use crate::extremes::Extremes;
use crate::geometry::SphericalLayer;
use crate::lanes::{Lane, V3};
use crate::model::live::Slot;
use crate::model::{Gravitation, Model};

/// The least ε², in m². It changes no digit at any real distance, and makes coincident masses pull with zero force.
const LEAST_SOFTENING_SQUARED: f64 = 1e-100;

pub struct UniversalGravitation<const LIVE: bool>;

pub fn softening_squared(law: &Gravitation) -> f64 {
    (law.softening * law.softening).larger(LEAST_SOFTENING_SQUARED)
}

/// r² + ε².
pub fn softened_square<T: Lane>(offset: V3<T>, softening_squared: T) -> T {
    offset.dot(offset) + softening_squared
}

/// (r² + ε²)^1.5, from r² + ε².
pub fn cube<T: Lane>(softened_square: T) -> T {
    softened_square * softened_square.root()
}

/// The field of a mass at `offset`, for each unit of its G M and of that offset.
pub fn inverse_cube<T: Lane>(offset: V3<T>, softening_squared: T) -> T {
    T::of(1.0) / cube(softened_square(offset, softening_squared))
}

/// Whether two masses overlap, given r² + ε².
fn overlap([one, other]: [SphericalLayer; 2], softened_square: f64) -> bool {
    softened_square < (one.outer + other.outer) * (one.outer + other.outer)
}

/// As [`inverse_cube`], for two masses that may overlap.
pub fn inverse_cube_between(layers: [SphericalLayer; 2], offset: DVec3, softening_squared: f64) -> f64 {
    let squared = softened_square(V3::of(offset), softening_squared);
    // What is at the centre, as a mass is of itself, is pulled no way.
    let is_inside = overlap(layers, squared) && offset != DVec3::ZERO;
    (if is_inside { spheres::share_and_inverse_distance(layers, squared.sqrt()).x } else { 1.0 }) / cube(squared)
}

fn has_live_masses(model: &Model) -> bool {
    model.live.all(Slot::Mass).next().is_some()
}

/// The masses whose pull is `live`, or the others. That of a driven one is, and so are all if any mass has a formula.
pub fn sources(model: &Model, live: bool) -> impl Iterator<Item = u32> {
    let all_live = has_live_masses(model);
    let scanned = (0..if all_live == live { model.movers.len() } else { 0 })
        .filter(move |&mover| live || !model.is_driven(mover));
    let drives = if live && !all_live { &model.drives[..] } else { &[] };
    let all = scanned.chain(drives.iter().filter_map(|drive| model.movers.index_of(drive.id)));
    all.filter(|&mover| attracts(model, mover)).map(|mover| mover as u32)
}

/// Whether a mover's mass pulls others. A sensor that no force moves is only a place.
pub fn attracts(Model { movers, filters, .. }: &Model, mover: usize) -> bool {
    !(movers.fixed[mover] && filters.is_sensor(movers.id[mover]))
}

impl<const LIVE: bool> Law for UniversalGravitation<LIVE> {
    /// It is too weak to tell from rest, and reaches everything, so nothing sleeps under it.
    fn nature(&self) -> Nature {
        Nature { kind: ForceKind::Gravitation, energy: Energy::Stored, is_steady: false, allows_sleep: false }
            .live_if(LIVE)
    }

    fn acts_on(&self, System { model, .. }: System, _: usize) -> bool {
        model.settings.gravitation.is_some()
            && if LIVE { sources(model, true).next().is_some() } else { !has_live_masses(model) }
    }

    fn forces(&self, now: &Instant, mover: usize, report: &mut dyn FnMut(Force)) {
        let (model, circumstances) = (now.system.model, now.circumstances());
        let Some(law) = &model.settings.gravitation else { return };
        let here = (now.state)(mover as u32).position;
        let field = sources(model, LIVE).map(|source| {
            let offset = (now.state)(source).position - here;
            let layers = [mover, source as usize].map(|each| model.movers.layer(each));
            offset
                * (circumstances.mass(source as usize) * inverse_cube_between(layers, offset, softening_squared(law)))
        });
        report(Force::central(field.sum::<DVec3>() * (law.constant * circumstances.mass(mover))));
    }

    /// Over the pairs that are not both fixed.
    fn potential(&self, now: &Instant, chosen: &[u32]) -> f64 {
        let model @ Model { settings, movers, .. } = now.system.model;
        let Some(law) = &settings.gravitation else { return 0.0 };
        let mass =
            |mover: u32| ((now.state)(mover).position, movers.mass[mover as usize], movers.layer(mover as usize));
        let mut sources: SmallVec<[_; 32]> =
            sources(model, LIVE).filter(|&mover| !movers.moves(mover)).map(mass).collect();
        let (mut sum, attract_each_other) = (0.0, has_live_masses(model) == LIVE);
        for (here, own, layer) in chosen.iter().filter(|&&mover| movers.moves(mover)).map(|&mover| mass(mover)) {
            for &(there, other, its_layer) in &sources {
                let squared = softened_square(V3::of(there - here), law.softening * law.softening);
                if overlap([layer, its_layer], squared) {
                    sum -= own * other * spheres::share_and_inverse_distance([layer, its_layer], squared.sqrt()).y;
                } else if squared > 0.0 {
                    sum -= own * other / squared.sqrt();
                }
            }
            sources.extend(attract_each_other.then_some((here, own, layer)));
        }
        law.constant * sum
    }

    fn couple(&self, model: &Model, join: &mut dyn FnMut([u32; 2])) {
        let mut moving = (0..model.movers.len() as u32).filter(|&mover| model.movers.moves(mover));
        if let Some(first) = moving.next() {
            moving.for_each(|mover| join([first, mover]));
        }
    }
}

/// The angular frequency, in rad/s, of a circular orbit of two masses whose centres are `distance` apart.
pub fn orbital_rate(law: &Gravitation, total_mass: f64, distance: f64) -> f64 {
    let squared = distance * distance + softening_squared(law);
    (law.constant * total_mass / (squared * squared.sqrt())).sqrt()
}

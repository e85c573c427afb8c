//! Adding, changing and removing things. Each call checks everything first, and only then touches the world.

use glam::DVec3;

use super::World;
use super::lookup::Place;
use super::statements::Statement;
use super::table::store;
use crate::model::live::{Owner, Slot};
use crate::model::{End, Id, Plane, unit_vector};
use crate::scene::{Datum, Definition, Kind, PlaneDef, Range, Ref, Result, beyond, limits, refuse};
use crate::solver::Change;

/// The most bytes of names in one world, which leaves most of a 32-bit memory for the rest.
const NAMES_BYTES: usize = 1 << 29;

impl World {
    /// Adds a plane, particle, body, surface, spring, joint or force, and returns its id.
    pub fn add(&mut self, definition: impl Into<Definition>) -> Result<Id> {
        let definition = definition.into();
        let kind = definition.kind();
        self.admit(definition).map_err(|error| error.under(kind.word()))
    }

    pub(super) fn admit(&mut self, definition: Definition) -> Result<Id> {
        let (kind, next) = (definition.kind(), self.last_id + 1);
        kind.check_count(self.count(kind) + 1)?;
        let id = definition.id().unwrap_or(next);
        if id < next {
            refuse!("id", "{id} is not a new id, and ids are never reused; state none, or one from {next} up");
        }
        let mut statement = self.read_statement(definition)?;
        self.read_live(id, &mut statement)?;
        self.insert(id, statement)?;
        self.announce(self.place_of(id), true);
        Ok(id)
    }

    /// Adds a thing under an id that is above all others in its list. The solver is not told.
    pub(super) fn insert(&mut self, id: Id, statement: Statement) -> Result<()> {
        if id > limits::ID {
            refuse!("id", "there is no id left; the highest is {}", limits::ID);
        }
        self.check_name(id, statement.definition.name())?;
        self.put(id, None, &statement.definition)?;
        self.names.set(id, statement.definition.name());
        self.last_id = self.last_id.max(id);
        self.keep_statement(id, statement);
        Ok(())
    }

    fn check_name(&self, id: Id, name: Option<&str>) -> Result<()> {
        let Some(name) = name else { return Ok(()) };
        if let Some(other) = self.find(name).filter(|&other| other != id) {
            refuse!("name", "there is already a {}; expected a unique name", self.label(other));
        }
        if self.names.bytes() > NAMES_BYTES {
            refuse!("name", "this world's names take more than the limit of {} MB", NAMES_BYTES >> 20);
        }
        Ok(())
    }

    /// Writes a checked definition into the model: over the thing at `index`, or as a new one.
    fn put(&mut self, id: Id, index: Option<usize>, definition: &Definition) -> Result<()> {
        match definition {
            Definition::Plane(plane) => self.put_plane(id, index, plane),
            Definition::Particle(particle) => self.put_particle(id, index, particle),
            Definition::Body(body) => self.put_body(id, index, body)?,
            Definition::Surface(surface) => self.put_surface(id, index, surface)?,
            Definition::Spring(spring) => self.put_spring(id, index, spring)?,
            Definition::Joint(joint) => self.put_joint(id, index, joint)?,
            Definition::Force(force) => self.put_force(id, index, force)?,
        }
        self.put_filter(id, definition);
        Ok(())
    }

    fn put_plane(&mut self, id: Id, index: Option<usize>, plane: &PlaneDef) {
        let material = self.model.materials.intern(&plane.material);
        store(
            &mut self.model.planes,
            index,
            Plane { id, point: plane.point, normal: unit_vector(plane.normal), material },
        );
    }

    /// Replaces a thing's definition. What is the same as in [`Self::definition`] keeps every bit of its state.
    pub fn set(&mut self, thing: impl Into<Ref>, definition: impl Into<Definition>) -> Result<()> {
        let place = self.locate("ref", &thing.into())?;
        self.replace(place, definition.into()).map_err(|error| error.under(place.kind.word()))
    }

    pub(super) fn replace(&mut self, place: Place, mut new: Definition) -> Result<()> {
        let old = self.definition_at(place);
        if let Some(id) = new.id().filter(|&id| id != place.id) {
            refuse!("id", "{id} is not {}; an id cannot be changed", place.id);
        }
        match (&mut new, &old) {
            (Definition::Body(new), Definition::Body(old)) => self.settle_mass(place.index, new, old),
            (Definition::Joint(new), Definition::Joint(old)) if new.kind != old.kind => new.shed(old)?,
            (new, _) if new.kind() != place.kind => refuse!("kind", "it cannot become a {}", new.kind().word()),
            _ => {}
        }
        new.settle_motion(&old);
        if let (Definition::Joint(new), Definition::Joint(old)) = (&new, &old)
            && self.retune_motor(place.index, new, old)?
        {
            return Ok(());
        }
        if new.record().described() == old.record().described() {
            return Ok(());
        }
        self.restate(place, new, &old)
    }

    /// Puts a definition in the place of the `old` one, and reads its formulas anew.
    pub(super) fn restate(&mut self, place: Place, new: Definition, old: &Definition) -> Result<()> {
        let mut statement = self.read_statement(new)?;
        self.check_name(place.id, statement.definition.name())?;
        self.read_live(place.id, &mut statement)?;
        let is_retyped = matches!((&statement.definition, old), (Definition::Joint(new), Definition::Joint(old)) if new.kind != old.kind);
        if is_retyped || (old.name().is_some() && statement.definition.name() != old.name()) {
            let (key, changed) = if is_retyped { ("type", "given another type") } else { ("name", "renamed") };
            if statement.live.iter().any(|(_, formula)| formula.names.contains(&place.id)) {
                refuse!(key, "it cannot be {changed} while its own formula names it; write self there");
            }
            if is_retyped && self.model.materials.pairs.list().iter().any(|pair| pair.0.contains(&place.id)) {
                refuse!(key, "it cannot be {changed} while it is in one of the materialPairs; take that out first");
            }
            self.check_not_named(&[place.id], changed).map_err(|error| error.under(key))?;
        }
        let (before, was_inert) = (self.change_at(place), self.is_inert(place));
        self.put(place.id, Some(place.index), &statement.definition)?;
        self.names.set(place.id, statement.definition.name());
        self.keep_statement(place.id, statement);
        if let Change::Link(_) = before {
            self.solver.notice(&self.model, before);
        }
        self.announce(Some(place), was_inert);
        Ok(())
    }

    /// What the solver is told when the thing at `place` changes.
    fn change_at(&self, place: Place) -> Change<'static> {
        let link = |ends: &[End]| Change::Link(ends.iter().map(|end| end.mover).collect());
        match place.kind {
            Kind::Plane | Kind::Surface => Change::Surroundings,
            Kind::Particle | Kind::Body => Change::Mover(place.index),
            Kind::Spring => link(&self.model.springs[place.index].ends),
            Kind::Joint => link(&self.model.joints[place.index].ends),
            Kind::Force => link(&[self.model.forces[place.index].on]),
        }
    }

    fn announce(&mut self, place: Option<Place>, was_inert: bool) {
        if let Some(place) = place {
            let change = if was_inert && self.is_inert(place) { Change::Inert } else { self.change_at(place) };
            self.solver.notice(&self.model, change);
        }
    }

    /// Removes a thing, with the springs, joints, gears, forces and material pairs attached to it. One that a formula uses is
    /// refused.
    pub fn remove(&mut self, thing: impl Into<Ref>) -> Result<()> {
        let place = self.locate("ref", &thing.into())?;
        let gone = self.attached(place);
        self.check_not_named(&gone, "removed").map_err(|error| error.under("ref"))?;
        self.take_out(place, &gone);
        Ok(())
    }

    /// The ids of a thing and of all that is attached to it.
    pub(super) fn attached(&self, place: Place) -> Vec<Id> {
        let (model, mut ids) = (&self.model, vec![place.id]);
        if matches!(place.kind, Kind::Particle | Kind::Body) {
            let holds = |ends: &[End]| ends.iter().any(|end| end.mover as usize == place.index);
            ids.extend(model.springs.iter().filter(|spring| holds(&spring.ends)).map(|spring| spring.id));
            ids.extend(model.stated_joints().iter().filter(|joint| holds(&joint.ends)).map(|joint| joint.id));
            ids.extend(model.forces.iter().filter(|push| holds(&[push.on])).map(|push| push.id));
        } else if place.kind == Kind::Joint {
            ids.extend(self.gears_on(place.id).map(|gear| gear.id));
        }
        ids
    }

    /// Removes a thing, which is `gone` with all that is attached to it.
    pub(super) fn take_out(&mut self, place: Place, gone: &[Id]) {
        let (mut change, new_index) = (self.change_at(place), &mut Vec::new());
        let is_inert = self.is_inert(place);
        let pairs: Vec<_> = self
            .model
            .materials
            .pairs
            .list()
            .iter()
            .map(|pair| pair.0)
            .filter(|ids| ids.iter().any(|id| gone.contains(id)))
            .collect();
        pairs.iter().for_each(|&ids| self.drop_formulas(Owner::Pair(ids)));
        self.drop_motion(place.id);
        let model = &mut self.model;
        match place.kind {
            Kind::Plane => _ = model.planes.remove(place.index),
            Kind::Surface => _ = (model.surfaces.remove(place.index), self.stated.surfaces.remove(&place.id)),
            Kind::Spring => _ = model.springs.remove(place.index),
            Kind::Joint => model.joints.retain(|joint| !gone.contains(&joint.id)),
            Kind::Force => _ = model.forces.remove(place.index),
            Kind::Particle | Kind::Body => {
                *new_index = model.remove_movers(|index| index == place.index);
                self.index.note_removal(place.index, place.id);
                change = if is_inert { Change::InertRemoved(place.index) } else { Change::Removed(new_index) };
            }
        }
        pairs.as_flattened().iter().filter(|id| gone.contains(id)).for_each(|&id| model.materials.pairs.remove(id));
        model.filters.set(place.id, Default::default());
        self.bodies.set(place.id, None);
        self.stated.locks.remove(&place.id);
        // From the highest ids down, the tables have least to shift.
        for &id in gone.iter().rev() {
            self.anchors.set(id, None);
            self.placings.set(id, None);
            self.names.set(id, None);
            self.drop_formulas(Owner::Thing(id));
            self.stated.implied.remove(&id);
            self.stated.paths.remove(&id);
        }
        self.watching.watch = None;
        self.solver.notice(&self.model, change);
    }

    /// Sets a particle's or a body's own steady `force`, in newtons, which stays until it is changed.
    pub fn set_force(&mut self, mover: impl Into<Ref>, force: DVec3) -> Result<()> {
        let index = self.locate_mover("ref", &mover.into())?;
        force.check(Range::Any).map_err(|error| error.under("force"))?;
        let owner = Owner::Thing(self.model.movers.id[index]);
        self.stated
            .bound
            .get_mut(&owner)
            .into_iter()
            .for_each(|bound| bound.retain(|each| beyond(&each.path, "force").is_none()));
        let was_live = self.model.live.formulas.remove(&(Slot::Force, owner)).is_some();
        self.watching.watch.take_if(|_| was_live);
        if std::mem::replace(&mut self.model.movers.force[index], force) != force || was_live {
            self.solver.notice(&self.model, Change::Mover(index));
        }
        Ok(())
    }

    /// Applies an impulse at once, in newton seconds, at a world point or else at the centre of mass.
    ///
    /// The kinetic energy that it gives counts as `work`.
    pub fn apply_impulse(&mut self, mover: impl Into<Ref>, impulse: DVec3, point: Option<DVec3>) -> Result<()> {
        let index = self.locate_mover("ref", &mover.into())?;
        impulse.check(Range::Any).map_err(|error| error.under("impulse"))?;
        point.check(Range::Any).map_err(|error| error.under("point"))?;
        let movers = &mut self.model.movers;
        let (before, velocity, spin) = (movers.kinetic_energy(index), movers.velocity[index], movers.spin(index));
        movers.apply_impulse(index, impulse, point.map_or(DVec3::ZERO, |point| point - movers.position[index]));
        self.stop_locked(index);
        let movers = &mut self.model.movers;
        let work = self.solver.ledger.work + (movers.kinetic_energy(index) - before);
        if !work.is_finite() {
            movers.velocity[index] = velocity;
            if let Some(rigid) = &mut movers.rigid[index] {
                rigid.spin = spin;
            }
            refuse!("impulse", "{} is too large: the energy would not be finite", impulse.write());
        }
        self.solver.ledger.work = work;
        self.solver.notice(&self.model, Change::Mover(index));
        Ok(())
    }
}

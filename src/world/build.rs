//! Building a world from a scene, and saving it as one.

use super::World;
use super::configure::script_of;
use super::formulas::Bound;
use super::statements::Statement;
use super::watch::Progress;
use crate::model::{Id, JointKind};
use crate::scene::{
    self, Datum, Definition, Kind, Range, Result, Scene, SceneText, SettingsDef, Source, Value, limits, refuse,
};

/// The id, kind and index of every thing in a scene, by rising id. Those that state no id are numbered on from the
/// highest that is stated.
fn plan(source: &dyn Source) -> Result<Vec<(Id, Kind, usize)>> {
    for kind in Kind::ALL {
        kind.check_count(source.count(kind)).map_err(|error| error.under(kind.list()))?;
    }
    let mut entries = Vec::with_capacity(Kind::ALL.iter().map(|&kind| source.count(kind)).sum());
    let mut last_id = 0;
    for kind in Kind::ALL {
        for index in 0..source.count(kind) {
            let id = source.stated_id(kind, index).filter(|&id| id <= limits::ID).unwrap_or(0);
            last_id = last_id.max(id);
            entries.push((id, kind, index));
        }
    }
    for (id, ..) in entries.iter_mut().filter(|(id, ..)| *id == 0) {
        last_id += 1;
        *id = last_id;
    }
    entries.sort_unstable();
    for &[(first_id, first_kind, first_index), (id, kind, index)] in entries.array_windows() {
        if id == first_id {
            refuse!(
                &format!("{}[{index}].id", kind.list()),
                "{id} is also the id of {}[{first_index}]",
                first_kind.list()
            );
        }
    }
    Ok(entries)
}

impl World {
    /// A world at the start of a scene.
    pub fn new(scene: &Scene) -> Result<Self> {
        Self::build(scene)
    }

    /// A world from a scene's JSON text. Comments, trailing commas and numbers in quotes are fine.
    pub fn from_json(text: &str) -> Result<Self> {
        scene::check_size(text.len())?;
        Self::from_text(text)
    }

    /// A world from the bytes of a scene file, in UTF-8 or UTF-16.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self> {
        Self::from_text(&scene::decode(bytes)?)
    }

    pub(super) fn from_text(text: &str) -> Result<Self> {
        SceneText::lend(text, Self::build)
    }

    pub(crate) fn build(source: &dyn Source) -> Result<Self> {
        let settings = source.settings()?;
        let entries = plan(source)?;
        let mut world = Self::default();
        world.begin(&settings)?;
        let movers = source.count(Kind::Particle) + source.count(Kind::Body);
        world.model.movers.reserve(movers);
        world.bodies.reserve(source.count(Kind::Body));
        world.model.springs.reserve_exact(source.count(Kind::Spring));
        world.model.joints.reserve_exact(source.count(Kind::Joint));
        // A link may refer to a mover with a higher id than its own, and a gear to such a joint, so each waits for those. A
        // live formula may refer to anything, and waits for all.
        let (mut waiting, mut gears) = (Vec::new(), Vec::new());
        let mut add = |world: &mut Self, (id, kind, index): (Id, Kind, usize), definition: Result<Definition>| {
            let added = definition.and_then(|definition| world.add_at_first(id, definition));
            let added = added.map_err(|error| error.at(index).under(kind.list()))?;
            world.names.foresee(world.model.movers.len(), movers);
            waiting.extend(added.map(|whole| (id, kind, index, whole)));
            Ok(())
        };
        for links in [false, true] {
            for &entry @ (_, kind, index) in entries.iter().filter(|(_, kind, _)| (*kind >= Kind::Spring) == links) {
                match source.definition(kind, index) {
                    Ok(Definition::Joint(gear)) if gear.kind == JointKind::Gear => gears.push((entry, gear)),
                    definition => add(&mut world, entry, definition)?,
                }
            }
        }
        gears.into_iter().try_for_each(|(entry, gear)| add(&mut world, entry, Ok(gear.into())))?;
        for (id, kind, index, mut statement) in waiting {
            world.read_live(id, &mut statement).map_err(|error| error.at(index).under(kind.list()))?;
            world.keep_statement(id, statement);
        }
        world.apply_settings(&settings)?;
        world.watch()?;
        world.check_live()?;
        debug_assert!(world.model.movers.id.is_sorted(), "things are found by bisecting their ids");
        Ok(world)
    }

    /// Takes the settings that the formulas of things depend on.
    fn begin(&mut self, settings: &SettingsDef) -> Result<()> {
        if let Some(progress) = &settings.progress {
            self.progress = progress
                .check(Range::Any)
                .and_then(|()| Progress::read(progress))
                .map_err(|error| error.under("progress"))?;
            self.model.time = progress.time;
        }
        self.stated.parameters = self.work_out(settings)?;
        self.stated.script = script_of(settings);
        Ok(())
    }

    /// Adds a thing with its motion, which links may be placed by. Returns its statement if it has other live formulas.
    fn add_at_first(&mut self, id: Id, definition: Definition) -> Result<Option<Statement>> {
        let mut statement = self.read_statement(definition)?;
        let waits = |bound: &Bound| bound.slot.is_some_and(|slot| !slot.drives());
        let whole = statement.bound.iter().any(waits).then(|| statement.clone());
        statement.bound.retain(|bound| !waits(bound));
        self.read_live(id, &mut statement)?;
        self.insert(id, statement).map(|()| whole)
    }

    /// The present state as a scene, with every id and every formula. A world built from it carries on from here: at
    /// time zero, unless it has live formulas, moments, measures or a duration, which go by the clock.
    pub fn to_scene(&self) -> Scene {
        let mut scene = Scene { settings: self.saved_settings(), ..Scene::default() };
        for place in Kind::ALL.into_iter().flat_map(|kind| self.places(kind)) {
            scene.push(self.saved_definition_at(place));
        }
        scene
    }

    /// [`Self::to_scene`] as JSON text, with one line for each thing.
    pub fn to_json(&self) -> String {
        let mut text = String::new();
        scene::write_text(&mut text, &scene::write_settings(&self.saved_settings()), |kind| self.saved(kind));
        text
    }

    /// The things of one kind, as a scene states them.
    pub(crate) fn saved(&self, kind: Kind) -> impl Iterator<Item = Value> {
        self.places(kind).map(|place| self.saved_definition_at(place).record().saved())
    }
}

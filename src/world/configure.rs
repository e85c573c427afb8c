//! A world's top-level settings.

use super::World;
use super::formulas::{Bound, Script};
use super::statements::ANY_MOVER;
use crate::model::live::Owner;
use crate::model::{Gravitation, Id, Joint, MaterialPairs, Settings};
use crate::scene::{Datum, GravitationDef, Kind, MaterialPair, Range, Result, Scene, SettingsDef, beyond, refuse};
use crate::solver::{Bookmark, Change};

pub(super) fn script_of(settings: &SettingsDef) -> Script {
    let (moments, measures, solve) = (settings.moments.clone(), settings.measures.clone(), settings.solve.clone());
    Script { moments, measures, duration: settings.duration, solve }
}

fn pair_path(index: usize) -> String {
    format!("materialPairs[{index}]")
}

impl World {
    /// The present settings, with their formulas.
    pub fn settings(&self) -> SettingsDef {
        let mut settings = self.plain_settings();
        self.show_formulas(Owner::World, &mut settings, "", false);
        for (index, pair) in
            self.model.materials.pairs.list().iter().enumerate().filter(|_| !self.stated.bound.is_empty())
        {
            self.show_formulas(Owner::Pair(pair.0), &mut settings, &pair_path(index), false);
        }
        settings
    }

    /// The same, with the progress of a run that goes by the clock.
    pub(crate) fn saved_settings(&self) -> SettingsDef {
        let has_clock = !(self.model.live.is_empty() && self.stated.script.is_empty());
        let has_begun = self.time() > 0.0 || !self.progress.came.is_empty();
        let has_progress = (has_clock && has_begun) || !self.progress.followed.is_empty();
        SettingsDef { progress: has_progress.then(|| self.progress.write(self.time())), ..self.settings() }
    }

    fn plain_settings(&self) -> SettingsDef {
        let Settings { gravity, wind, gravitation, planar, integrator, tolerance, timestep, substeps, sleep } =
            self.model.settings;
        let Script { moments, mut measures, duration, solve } = self.stated.script.clone();
        measures.retain(|measure| !measure.name.is_empty());
        let materials = &self.model.materials;
        SettingsDef {
            gravity,
            wind,
            gravitation: gravitation.map(|Gravitation { constant, softening, theta }| GravitationDef {
                constant,
                softening,
                theta,
            }),
            planar,
            integrator,
            timestep,
            tolerance,
            substeps,
            time_scale: self.clock.time_scale,
            sleep,
            material: materials.fallback,
            material_pairs: materials
                .pairs
                .list()
                .iter()
                .map(|&([a, b], values)| MaterialPair {
                    collide: (!materials.pairs.collide([a, b])).then_some(false),
                    ..MaterialPair::new(a, b, values)
                })
                .collect(),
            parameters: self.stated.parameters.stated.clone(),
            moments,
            measures,
            duration,
            solve,
            view: self.view.clone(),
            ..SettingsDef::default()
        }
    }

    /// Replaces the settings. To change a few: `world.configure(&SettingsDef { substeps: 8, ..world.settings() })`.
    ///
    /// A change of parameters reaches every formula that still stands. At time zero, it is as if the scene had said so.
    pub fn configure(&mut self, settings: &SettingsDef) -> Result<()> {
        if settings.progress.is_some() {
            refuse!("progress", "this is not a setting; only a whole scene can say where its run has got to");
        }
        let Script { moments, measures, solve, .. } = &self.stated.script;
        let is_same_script = (moments, measures, solve) == (&settings.moments, &settings.measures, &settings.solve);
        if is_same_script && settings.parameters == self.stated.parameters.stated {
            return self.apply_settings(settings);
        }
        if self.time() == 0.0 && self.progress.came.is_empty() {
            let mut world = Self::new(&Scene { settings: settings.clone(), ..self.to_scene() })?;
            (world.last_id, world.solver.ledger) = (self.last_id, self.solver.ledger);
            (world.progress.followed, world.watching.watch) = (self.progress.followed.clone(), None);
            *self = world;
            return Ok(());
        }
        let (contents, mut bookmark, view, time_scale) =
            (self.contents(), Bookmark::default(), self.view.clone(), self.clock.time_scale);
        self.solver.bookmark(&self.model, &mut bookmark);
        self.read_formulas_anew(settings).inspect_err(|_| {
            self.put_back(contents);
            self.solver.return_to(&mut self.model, &bookmark);
            (self.view, self.clock.time_scale) = (view, time_scale);
        })
    }

    /// Takes settings whose parameters, moments or measures are new, in mid-run.
    fn read_formulas_anew(&mut self, settings: &SettingsDef) -> Result<()> {
        let owners = self
            .stated
            .bound
            .keys()
            .filter_map(|owner| if let Owner::Thing(id) = *owner { self.place_of(id) } else { None });
        let paths = self.stated.paths.iter().filter(|&&id| !self.stated.bound.contains_key(&Owner::Thing(id)));
        let owners = owners.chain(paths.filter_map(|&id| self.place_of(id)));
        let things: Vec<_> = owners.map(|place| (place, self.definition_at(place))).collect();
        self.stated.parameters = self.work_out(settings)?;
        self.stated.script = script_of(settings);
        self.stated.shared.clear();
        for (place, definition) in things {
            let path =
                format!("{}[{}]", place.kind.list(), self.ids(place.kind).take_while(|&id| id < place.id).count());
            self.restate(place, definition.clone(), &definition).map_err(|error| error.under(&path))?;
        }
        (self.watching.watch, self.past) = (None, None);
        self.apply_settings(settings)?;
        self.watch()?;
        self.check_live()
    }

    /// Takes all the settings but the parameters. After an error nothing has changed.
    pub(super) fn apply_settings(&mut self, stated: &SettingsDef) -> Result<()> {
        let mut stated = stated.clone();
        let mut bound = self.work_in(&mut stated, false)?;
        stated.check(Range::Any)?;
        let (mut pairs, mut owners) = (MaterialPairs::default(), Vec::new());
        for (index, pair) in stated.material_pairs.iter_mut().enumerate() {
            let path = pair_path(index);
            let ids = self.add_pair(pair, &mut pairs).map_err(|error| error.under(&path))?;
            let own = bound.extract_if(.., |each| beyond(&each.path, &path).is_some());
            let own: Vec<_> =
                own.map(|each| Bound { path: beyond(&each.path, &path).unwrap_or_default().into(), ..each }).collect();
            if !own.is_empty() {
                let live =
                    self.compile_live(pair, &own, (ANY_MOVER, None), false).map_err(|error| error.under(&path))?;
                owners.push((Owner::Pair(ids), Some(index), own, live));
            }
        }
        let live = self.compile_live(&mut stated, &bound, (ANY_MOVER, None), false)?;
        owners.push((Owner::World, None, bound, live));

        let is_own = |owner: &Owner| !matches!(owner, Owner::Thing(_));
        let serials = |world: &Self| -> Vec<_> {
            world
                .model
                .live
                .formulas
                .iter()
                .filter(|each| is_own(&each.0.1))
                .map(|(&key, formula)| (key, formula.serial))
                .collect()
        };
        let (model, old) = (&self.model, self.stated.bound.keys().copied().take_while(is_own).collect::<Vec<_>>());
        let before = (model.settings, model.materials.fallback, model.materials.pairs.clone(), serials(self));
        let SettingsDef { gravity, wind, planar, integrator, tolerance, timestep, substeps, sleep, material, .. } =
            stated;
        let gravitation = (stated.gravitation.as_ref())
            .map(|&GravitationDef { constant, softening, theta }| Gravitation { constant, softening, theta });
        self.model.settings =
            Settings { gravity, wind, gravitation, planar, integrator, tolerance, timestep, substeps, sleep };
        if planar != before.0.planar {
            self.fit_all_locks();
        }
        (self.model.materials.fallback, self.model.materials.pairs) = (material, pairs);
        (self.clock.time_scale, self.view) = (stated.time_scale, stated.view.take());
        self.past.take_if(|_| stated.duration != self.stated.script.duration);
        (self.stated.script.duration, self.stated.script.solve) = (stated.duration, stated.solve.clone());
        old.into_iter().for_each(|owner| self.drop_formulas(owner));
        for (owner, pair, bound, live) in owners {
            let slots: Vec<_> = live.iter().map(|each| each.0).collect();
            self.keep_live(owner, live);
            slots.into_iter().for_each(|slot| self.model.refresh_one(slot, owner));
            match pair {
                Some(index) => self.keep_bound(owner, bound, &mut stated.material_pairs[index]),
                None => self.keep_bound(owner, bound, &mut stated),
            }
        }
        let model = &self.model;
        if before != (model.settings, model.materials.fallback, model.materials.pairs.clone(), serials(self)) {
            self.watching.watch = None;
            self.solver.notice(&self.model, Change::Surroundings);
        }
        Ok(())
    }

    /// Returns its ids, the lower first.
    fn add_pair(&self, pair: &MaterialPair, pairs: &mut MaterialPairs) -> Result<[Id; 2]> {
        let (a, b) = (self.locate("a", &pair.a)?, self.locate("b", &pair.b)?);
        for (key, place) in [("a", a), ("b", b)] {
            if place.kind >= Kind::Spring && self.model.joint(place.id).and_then(Joint::wire).is_none() {
                refuse!(key, "{} is not a plane, a particle, a body or a surface", self.label(place.id));
            }
        }
        if a.id == b.id {
            refuse!("b", "{} is on both sides; expected something else for it to touch", self.label(a.id));
        }
        if !pairs.insert([a.id, b.id], &pair.material()) {
            refuse!("", "{} and {} are already a pair", self.label(a.id.min(b.id)), self.label(a.id.max(b.id)));
        }
        if pair.collide == Some(false) {
            pairs.let_pass([a.id, b.id]);
        }
        Ok([a.id.min(b.id), a.id.max(b.id)])
    }
}

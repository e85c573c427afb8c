//! The format's versions, and how the settings and the things that an earlier one wrote are read.

use super::{Datum, Definition, Kind, Record, Result, SettingsDef, Shown, Value, limits, read, refuse};
use crate::model::Integrator;

/// The `integrator` and `substeps` that version 1 wrote into every scene whose author had chosen neither.
const VERSION_1_DEFAULTS: (Integrator, u32) = (Integrator::Rk4, 4);

/// The version that a scene states, or else the newest. A later one is refused, before any of its keys can be called
/// unknown.
pub(super) fn version_of(scene: &Value) -> Result<u32> {
    let newest = limits::VERSION;
    let Some(version) = scene.get("version") else { return Ok(newest) };
    let number = read::<f64>(version).map_err(|error| error.under("version"))?;
    if number > f64::from(newest) {
        refuse!(
            "version",
            "{} is newer than this release, which reads version {newest}; update kinelab",
            Shown(number)
        );
    }
    match (1..=newest).find(|&known| f64::from(known) == number) {
        Some(known) => Ok(known),
        None => refuse!("version", "{} is not a format version; expected 1 to {newest}", number.write()),
    }
}

impl SettingsDef {
    /// Overwrites the settings that `top` states, as its `version` means them. Keys in `skipped` are passed over.
    pub(crate) fn merge(&mut self, top: &Value, skipped: &[&'static str]) -> Result<()> {
        let version = version_of(top)?;
        <dyn Record>::merge(self, top, &[skipped, &["version"]].concat())?;
        let states_both = top.get("integrator").and(top.get("substeps")).is_some();
        if version == 1 && states_both && (self.integrator, self.substeps) == VERSION_1_DEFAULTS {
            self.integrator = Integrator::Auto;
        }
        Ok(())
    }
}

impl Definition {
    /// Reads a thing of the scene whose top-level object is `top`. Version 1 passed over the rates of a fixed thing.
    pub(crate) fn in_scene(top: &Value, kind: Kind, thing: &Value) -> Result<Self> {
        let mut definition = Self::from_value(kind, thing)?;
        if version_of(top)? == 1 {
            definition.stop_if_fixed();
        }
        Ok(definition)
    }
}

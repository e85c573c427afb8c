//! The axes that a particle or a body is locked on.

use super::record::words;
use super::{Datum, Result, record, refuse};

/// One of the world's axes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[allow(missing_docs)]
pub enum Axis {
    #[default]
    X,
    Y,
    Z,
}

words!(Axis { X => "x", Y => "y", Z => "z" });

record! {
    /// Motions that a thing never has, whatever pushes it.
    pub struct LockDef where LockDef::check_lists {
        /// The world's axes that its centre of mass does not travel along.
        translation: Vec<Axis> = Vec::new() => "translation", Any, Extra;
        /// The world's axes that a body does not turn about.
        rotation: Vec<Axis> = Vec::new() => "rotation", Any, Extra;
    }
}

impl LockDef {
    fn check_lists(&self) -> Result<()> {
        for (key, axes) in [("translation", &self.translation), ("rotation", &self.rotation)] {
            if let Some((_, axis)) = axes.iter().enumerate().find(|&(at, axis)| axes[..at].contains(axis)) {
                refuse!(key, "{} is listed twice; keep one", axis.write());
            }
        }
        Ok(())
    }
}

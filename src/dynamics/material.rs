//! Materials, and how two of them combine at a contact.

use std::collections::BTreeMap;

use super::Id;

/// The values that one side of a contact states.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Material {
    /// Poisson's ratio of impulses, from 0 to 1.
    pub restitution: Option<f64>,
    /// μs.
    pub static_friction: Option<f64>,
    /// μk.
    pub kinetic_friction: Option<f64>,
    /// The share of a particle's sliding velocity that each impact removes.
    pub tangent_loss: Option<f64>,
}

impl Material {
    /// In the order of [`Surface`]'s fields. One stated friction coefficient stands for both.
    fn values(&self) -> [Option<f64>; 4] {
        let (stuck, sliding) = (self.static_friction, self.kinetic_friction);
        [self.restitution, stuck.or(sliding), sliding.or(stuck), self.tangent_loss]
    }

    fn key(&self) -> [u64; 4] {
        [self.restitution, self.static_friction, self.kinetic_friction, self.tangent_loss]
            .map(|value| value.map_or(u64::MAX, f64::to_bits))
    }
}

/// The values that act at one contact. [`Material`] describes each.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[allow(missing_docs)]
pub struct Surface {
    pub restitution: f64,
    pub static_friction: f64,
    pub kinetic_friction: f64,
    pub tangent_loss: f64,
}

/// Every distinct material in a world, and the rules that go beyond them. Index 0 states nothing.
#[derive(Clone)]
pub struct Materials {
    /// For a value that neither side states.
    pub fallback: Material,
    /// One pair's values, ahead of every other rule. The lower id comes first in the key.
    pub pairs: BTreeMap<(Id, Id), Material>,
    table: Vec<Material>,
    index: BTreeMap<[u64; 4], u32>,
}

impl Default for Materials {
    fn default() -> Self {
        let blank = Material::default();
        Self { fallback: blank, pairs: BTreeMap::new(), table: vec![blank], index: BTreeMap::new() }
    }
}

impl Materials {
    /// The index of `material`, adding it if it is new.
    pub fn intern(&mut self, material: Material) -> u32 {
        if material == Material::default() {
            return 0;
        }
        *self.index.entry(material.key()).or_insert_with(|| {
            self.table.push(material);
            self.table.len() as u32 - 1
        })
    }

    /// The material at an index that [`Self::intern`] gave.
    pub fn get(&self, index: u32) -> Material {
        self.table[index as usize]
    }

    /// What acts between two things, each given as its id and its material's index.
    pub fn between(&self, (id_a, a): (Id, u32), (id_b, b): (Id, u32)) -> Surface {
        let pair = self.pairs.get(&(id_a.min(id_b), id_a.max(id_b))).map_or([None; 4], Material::values);
        let (a, b, fallback) = (self.get(a).values(), self.get(b).values(), self.fallback.values());
        let [restitution, static_friction, kinetic_friction, tangent_loss] = std::array::from_fn(|k| {
            let sides = match (a[k], b[k]) {
                (Some(a), Some(b)) if a != b => Some((a * b).sqrt()),
                (a, b) => a.or(b),
            };
            pair[k].or(sides).or(fallback[k]).unwrap_or(0.0)
        });
        Surface { restitution, static_friction, kinetic_friction, tangent_loss }
    }
}

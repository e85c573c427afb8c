//! Any one thing in a world.

use super::record::read_word;
use super::{
    BodyDef, ForceDef, Formulas, JointDef, ParticleDef, PlaneDef, Record, Ref, Result, SpringDef, SurfaceDef, Value,
};
use super::{limits, refuse};
use crate::model::Id;

/// Declares the kinds, each as `Variant(Definition), "word", "list's key", limit`.
macro_rules! kinds {
    ($($variant:ident($type:ty), $word:literal, $list:literal, $limit:expr;)+) => {
        /// What sort of thing something is.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
        #[allow(missing_docs)]
        pub enum Kind { $($variant),+ }

        impl Kind {
            /// All of them, in the order in which a scene's things are given ids.
            pub const ALL: [Self; 7] = [$(Self::$variant),+];
            pub(crate) const WORDS: [&str; 7] = [$($word),+];
            pub(crate) const LISTS: [&str; 7] = [$($list),+];
            const LIMITS: [usize; 7] = [$($limit),+];
        }

        /// The definition of one thing, of any kind.
        #[derive(Clone, Debug, PartialEq)]
        #[allow(missing_docs, clippy::large_enum_variant)]
        pub enum Definition { $($variant($type)),+ }

        $(impl From<$type> for Definition {
            fn from(definition: $type) -> Self {
                Self::$variant(definition)
            }
        })+

        impl Definition {
            pub(crate) fn blank(kind: Kind) -> Self {
                match kind { $(Kind::$variant => Self::$variant(Default::default())),+ }
            }

            /// What sort of thing it defines.
            pub fn kind(&self) -> Kind {
                match self { $(Self::$variant(_) => Kind::$variant),+ }
            }

            /// The id that it states.
            pub fn id(&self) -> Option<Id> {
                match self { $(Self::$variant(definition) => definition.id),+ }
            }

            /// The name that it states.
            pub fn name(&self) -> Option<&str> {
                match self { $(Self::$variant(definition) => definition.name.as_deref()),+ }
            }

            pub(crate) fn record(&self) -> &dyn Record {
                match self { $(Self::$variant(definition) => definition),+ }
            }

            pub(crate) fn record_mut(&mut self) -> &mut dyn Record {
                match self { $(Self::$variant(definition) => definition),+ }
            }

            #[cfg(test)]
            pub(crate) fn datum(&self) -> &dyn super::Datum {
                match self { $(Self::$variant(definition) => definition),+ }
            }
        }
    };
}

kinds! {
    Plane(PlaneDef), "plane", "planes", limits::PLANES;
    Particle(ParticleDef), "particle", "particles", limits::PARTICLES;
    Body(BodyDef), "body", "bodies", limits::BODIES;
    Surface(SurfaceDef), "surface", "surfaces", limits::SURFACES;
    Spring(SpringDef), "spring", "springs", limits::SPRINGS;
    Joint(JointDef), "joint", "joints", limits::JOINTS;
    Force(ForceDef), "force", "forces", limits::JOINTS;
}

impl Kind {
    /// Its word in the format, such as `"body"`.
    pub fn word(self) -> &'static str {
        Self::WORDS[self as usize]
    }

    /// The key of its list in a scene, such as `"bodies"`.
    pub fn list(self) -> &'static str {
        Self::LISTS[self as usize]
    }

    /// Whether a saved scene has its list even while that is empty.
    pub(crate) fn is_always_listed(self) -> bool {
        self != Self::Surface
    }

    /// Refuses a world with `count` of this kind, if that is too many.
    pub(crate) fn check_count(self, count: usize) -> Result<()> {
        let limit = Self::LIMITS[self as usize];
        if count > limit {
            refuse!("", "{count} {} are more than the limit of {limit}", self.list());
        }
        Ok(())
    }

    /// The keys that describe a thing of this kind and are not part of its definition.
    fn readings(self) -> &'static [&'static str] {
        match self {
            Self::Plane | Self::Surface | Self::Force => &["kind"],
            Self::Particle => &["kind", "acceleration", "sleeping"],
            Self::Body => &[
                "kind",
                "acceleration",
                "angularAcceleration",
                "centerOfMass",
                "worldInertia",
                "angularMomentum",
                "sleeping",
            ],
            Self::Spring => &["kind", "length"],
            Self::Joint => &["kind", "distance", "tensions", "force", "couple", "swing"],
        }
    }

    /// Whether `value` says that it describes a thing of this kind. To say another kind is an error.
    fn is_claimed_by(self, value: &Value) -> Result<bool> {
        let Some(word) = value.get("kind") else { return Ok(false) };
        if read_word(word, &Self::WORDS).ok() != Some(self as usize) {
            refuse!("kind", "{} is not \"{}\"", word.brief(), self.word());
        }
        Ok(true)
    }
}

impl Definition {
    /// Reads the definition of a new thing. The description of an existing one will do, to copy it.
    pub fn from_value(kind: Kind, value: &Value) -> Result<Self> {
        let mut definition = Self::blank(kind);
        let skipped = if kind.is_claimed_by(value)? { kind.readings() } else { &[] };
        definition.record_mut().fill(value, skipped, &mut Formulas::default())?;
        Ok(definition)
    }

    /// Overwrites the fields that `fields` states. Readings that came along in a description are passed over.
    pub fn merge(&mut self, fields: &Value) -> Result<()> {
        let kind = self.kind();
        kind.is_claimed_by(fields)?;
        let stated = self.record_mut().merge(fields, kind.readings())?;
        match kind.readings()[1..].iter().find(|key| stated == 0 && fields.get(key).is_some()) {
            Some(key) => refuse!(key, "this follows from the other fields, and cannot be set"),
            None => Ok(()),
        }
    }

    pub(crate) fn has_motion(&self) -> bool {
        match self {
            Self::Plane(PlaneDef { motion, .. })
            | Self::Particle(ParticleDef { motion, .. })
            | Self::Body(BodyDef { motion, .. }) => motion.is_some(),
            _ => false,
        }
    }

    /// Its curve, if it has one.
    pub(crate) fn curve(&self) -> Option<&super::CurveDef> {
        match self {
            Self::Surface(surface) => Some(&surface.curve),
            Self::Joint(joint) => joint.curve.as_ref(),
            _ => None,
        }
    }

    /// Whether it is a joint whose coordinate is a length.
    pub(crate) fn slides(&self) -> bool {
        matches!(self, Self::Joint(joint) if JointDef::takes(joint.kind, "offset"))
    }

    /// The things that it is attached to, each with its key.
    pub(crate) fn references(&self) -> Vec<(&'static str, &Ref)> {
        match self {
            Self::Joint(JointDef { through, .. }) if !through.is_empty() => {
                through.iter().filter_map(|stop| Some(("through", stop.on.as_ref()?))).collect()
            }
            Self::Spring(SpringDef { a, b, .. }) | Self::Joint(JointDef { a, b, .. }) => {
                [("a", a)].into_iter().chain(b.as_ref().map(|b| ("b", b))).collect()
            }
            Self::Force(push) => vec![("on", &push.on)],
            _ => Vec::new(),
        }
    }

    pub(crate) fn check(&self) -> Result<()> {
        self.record().check_fields()
    }
}

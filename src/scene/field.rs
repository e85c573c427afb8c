//! What the format declares about one field of an object.

use super::Range;

/// When a field appears in a scene.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Presence {
    /// It must be stated.
    Required,
    /// It has a default, and is always written.
    Usual,
    /// It has a default, and a saved scene leaves it out while it is zero, false or empty.
    Rare,
    /// The same, and a description leaves it out too.
    Extra,
}

/// One field of a record.
pub(crate) struct Field {
    pub key: &'static str,
    pub range: Range,
    pub presence: Presence,
    /// The unit that a formula for it must suit. Empty for any, and two joined by `or` for a hinge and a slider.
    pub unit: &'static str,
    #[cfg(test)]
    pub doc: &'static str,
}

/// What a field holds, for the JSON Schema and the TypeScript types.
#[cfg(test)]
#[derive(Clone)]
pub(crate) enum Form {
    Number,
    Integer,
    Boolean,
    Text,
    /// So many numbers.
    Numbers(usize),
    Matrix,
    /// Plain numbers, flat or in rows.
    Packed,
    Ref,
    Json,
    /// A number, a formula, or three of either.
    Formula,
    Table(Box<Form>),
    Shape,
    Optional(Box<Form>),
    List(Box<Form>),
    /// A name, and the words.
    Words(&'static str, &'static [&'static str]),
    /// A name, a description, and the fields.
    Record(&'static str, &'static str, Vec<Row>),
}

/// A field with its type and its default.
#[cfg(test)]
#[derive(Clone)]
pub(crate) struct Row {
    pub field: &'static Field,
    pub form: Form,
    pub default: super::Value,
}

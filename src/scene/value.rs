//! A tree of plain data, which is what scene text and JavaScript objects are both read into.

use std::borrow::Cow;
use std::fmt::{self, Write};

use super::{Packed, Shown};

/// The most characters of a value that an error quotes: about one line of a console.
const QUOTED_CHARACTERS: usize = 80;

/// An object's key. The format's own are borrowed, so that writing them allocates nothing.
pub type Key = Cow<'static, str>;

/// A JSON value. It displays as JSON text.
#[derive(Clone, Debug, Default, PartialEq)]
pub enum Value {
    /// `null`.
    #[default]
    Null,
    /// `true` or `false`.
    Bool(bool),
    /// A number.
    Number(f64),
    /// A string.
    Text(String),
    /// An array.
    List(Vec<Value>),
    /// An array of plain numbers, or of rows of them, that may be very long.
    Packed(Packed),
    /// An object, in the order of its keys.
    Object(Vec<(Key, Value)>),
    /// Something that JSON cannot hold, such as a function, by what an error should call it.
    Foreign(String),
}

impl Value {
    /// An object's member.
    pub fn get(&self, key: &str) -> Option<&Value> {
        let Self::Object(members) = self else { return None };
        members.iter().find(|(name, _)| name == key).map(|(_, value)| value)
    }

    /// The members `x`, `y`, `z` and any `w` of an object that has the first three, as other libraries' vectors and
    /// quaternions do. Their other members are their own business.
    pub(crate) fn components(&self) -> Option<Vec<Value>> {
        let mut components: Vec<_> = ["x", "y", "z"].iter().map(|key| self.get(key).cloned()).collect::<Option<_>>()?;
        components.extend(self.get("w").cloned());
        Some(components)
    }

    /// The number that it is, or else NaN.
    pub fn as_number(&self) -> f64 {
        if let Self::Number(number) = *self { number } else { f64::NAN }
    }

    /// Adds a member to an object.
    pub fn insert(&mut self, key: &'static str, value: Value) {
        if let Self::Object(members) = self {
            members.push((key.into(), value));
        }
    }

    /// Takes a member out of an object.
    pub fn remove(&mut self, key: &str) -> Option<Value> {
        let Self::Object(members) = self else { return None };
        Some(members.remove(members.iter().position(|(name, _)| name == key)?).1)
    }

    /// As much of its text as belongs in an error.
    pub(crate) fn brief(&self) -> String {
        shorten(&self.to_string())
    }
}

/// The start of a text, for an error.
pub(crate) fn shorten(text: &str) -> String {
    match text.char_indices().nth(QUOTED_CHARACTERS) {
        Some((end, _)) => format!("{}…", text.get(..end).unwrap_or_default()),
        None => text.into(),
    }
}

impl From<&str> for Value {
    fn from(text: &str) -> Self {
        Self::Text(text.into())
    }
}

fn write_string(text: &str, out: &mut fmt::Formatter) -> fmt::Result {
    out.write_char('"')?;
    for character in text.chars() {
        match character {
            '"' | '\\' => write!(out, "\\{character}")?,
            ..' ' => write!(out, "\\u{:04x}", character as u64)?,
            _ => out.write_char(character)?,
        }
    }
    out.write_char('"')
}

impl fmt::Display for Value {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Null => out.write_str("null"),
            Self::Bool(flag) => flag.fmt(out),
            Self::Number(number) => Shown(*number).fmt(out),
            Self::Text(text) => write_string(text, out),
            Self::Foreign(what) => out.write_str(what),
            Self::Packed(packed) => packed.fmt(out),
            Self::List(items) => {
                out.write_char('[')?;
                for (index, item) in items.iter().enumerate() {
                    out.write_str(if index == 0 { "" } else { "," })?;
                    item.fmt(out)?;
                }
                out.write_char(']')
            }
            Self::Object(members) => {
                out.write_char('{')?;
                for (index, (key, value)) in members.iter().enumerate() {
                    out.write_str(if index == 0 { "" } else { "," })?;
                    write_string(key, out)?;
                    out.write_char(':')?;
                    value.fmt(out)?;
                }
                out.write_char('}')
            }
        }
    }
}

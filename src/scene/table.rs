//! The types of field that hold a formula alone, or entries under names.

use std::collections::BTreeSet;

#[cfg(test)]
use super::Form;
use super::datum::{Datum, Numbers};
use super::path::first_step;
use super::{Formulas, Range, Result, Value, refuse};

/// A formula where no plain number is kept: a number, a text, or three of either for a vector.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Formula(Value);

impl Formula {
    /// Its one text, or each of its three.
    pub(crate) fn texts(&self) -> Vec<String> {
        let text = |value: &Value| if let Value::Text(text) = value { text.clone() } else { value.to_string() };
        if let Value::List(items) = &self.0 { items.iter().map(text).collect() } else { vec![text(&self.0)] }
    }

    /// As one text.
    pub fn text(&self) -> String {
        let texts = self.texts();
        if let [text] = &texts[..] { text.clone() } else { format!("[{}]", texts.join(", ")) }
    }
}

impl From<&str> for Formula {
    fn from(text: &str) -> Self {
        Self(text.into())
    }
}

impl From<f64> for Formula {
    fn from(number: f64) -> Self {
        Self(Value::Number(number))
    }
}

impl Datum for Formula {
    fn read(&mut self, value: &Value, _: &mut Formulas) -> Result<()> {
        let value = &value.components().map_or_else(|| value.clone(), Value::List);
        let is_one = |value: &Value| matches!(value, Value::Number(_) | Value::Text(_));
        if !(is_one(value) || matches!(value, Value::List(items) if items.len() == 3 && items.iter().all(is_one))) {
            refuse!("", "{} is not a number, a formula, or a list of three for a vector", value.brief());
        }
        self.0 = value.clone();
        Ok(())
    }

    fn write(&self) -> Value {
        self.0.clone()
    }

    fn check(&self, range: Range) -> Result<()> {
        self.0.check(range)
    }

    #[cfg(test)]
    fn form(&self) -> Form {
        Form::Formula
    }
}

/// Entries under names of the author's choosing, in the order in which they were stated.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Table<T>(pub Vec<(String, T)>);

impl<T> Table<T> {
    /// The entry under a name.
    pub fn get(&self, name: &str) -> Option<&T> {
        self.0.iter().find(|entry| entry.0 == name).map(|entry| &entry.1)
    }

    /// Adds an entry, or replaces the one that has this name.
    pub fn set(&mut self, name: &str, value: impl Into<T>) {
        match self.0.iter_mut().find(|entry| entry.0 == name) {
            Some(entry) => entry.1 = value.into(),
            None => self.0.push((name.into(), value.into())),
        }
    }
}

impl<T: Datum + Default> Datum for Table<T> {
    fn read(&mut self, value: &Value, found: &mut Formulas) -> Result<()> {
        let Value::Object(members) = value else { refuse!("", "{} is not an object", value.brief()) };
        self.0.clear();
        for (name, member) in members {
            let mut entry = T::default();
            found.under(name, |found| entry.read(member, found))?;
            self.0.push((name.to_string(), entry));
        }
        Ok(())
    }

    fn write(&self) -> Value {
        Value::Object(self.0.iter().map(|(name, entry)| (name.clone().into(), entry.write())).collect())
    }

    fn check(&self, range: Range) -> Result<()> {
        let mut seen = BTreeSet::new();
        for (name, entry) in &self.0 {
            if !seen.insert(name) {
                refuse!(name, "stated twice; keep one");
            }
            entry.check(range).map_err(|error| error.under(name))?;
        }
        Ok(())
    }

    fn numbers(&mut self, path: &str) -> Option<Numbers<'_>> {
        let (name, rest) = first_step(path)?;
        self.0.iter_mut().find(|entry| entry.0 == name)?.1.numbers(rest)
    }

    #[cfg(test)]
    fn form(&self) -> Form {
        Form::Table(Box::new(T::default().form()))
    }
}

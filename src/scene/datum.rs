//! How each kind of field is read, checked and written.

use glam::{DMat3, DQuat, DVec2, DVec3};

#[cfg(test)]
use super::Form;
use super::path::first_step;
use super::{Formulas, Range, Result, Value, limits, number, refuse};

/// Anything that a field of a scene can hold.
///
/// Reading settles only the type. Ranges are left to `check`, which definitions written in Rust go through too.
pub(crate) trait Datum {
    /// Replaces `self` with what `value` says. A text in the place of a number is added to the formulas `found`.
    fn read(&mut self, value: &Value, found: &mut Formulas) -> Result<()>;

    /// `null` stands for a field that is not stated.
    fn write(&self) -> Value;

    fn check(&self, _range: Range) -> Result<()> {
        Ok(())
    }

    /// The number or the vector at the end of a path, if a formula can stand for it.
    fn numbers(&mut self, _path: &str) -> Option<Numbers<'_>> {
        None
    }

    /// How many numbers of a flat list make one of these, if a list of them may be flat.
    fn stride(&self) -> Option<usize> {
        None
    }

    /// What the JSON Schema and the TypeScript types say of it.
    #[cfg(test)]
    fn form(&self) -> Form;
}

/// Where a formula's value goes.
pub(crate) struct Numbers<'a> {
    /// One, or the three of a vector.
    pub values: &'a mut [f64],
    /// The innermost field that they are in.
    pub field: Option<&'static super::Field>,
}

/// A new `T` from a value that may have no formula.
pub(crate) fn read<T: Datum + Default>(value: &Value) -> Result<T> {
    let (mut datum, mut found) = (T::default(), Formulas::default());
    datum.read(value, &mut found)?;
    refuse_formulas(&found).map(|()| datum)
}

/// Refuses the first formula that was `found` where only a number will do.
pub(crate) fn refuse_formulas(found: &Formulas) -> Result<()> {
    match found.0.first() {
        Some((path, text)) => refuse!(
            path,
            "{} is not a number; write one like 1234.5, with no unit or comma",
            Value::from(&text[..]).brief()
        ),
        None => Ok(()),
    }
}

/// A number that was saved in quotes.
fn quoted_number(text: &str) -> Option<f64> {
    let text = text.trim();
    let number: f64 = match text.strip_prefix('−') {
        Some(digits) => -number::parse(digits)?,
        None => number::parse(text)?,
    };
    number.is_finite().then_some(number)
}

impl Datum for f64 {
    fn read(&mut self, value: &Value, found: &mut Formulas) -> Result<()> {
        *self = match value {
            Value::Number(number) => *number,
            Value::Text(text) => quoted_number(text).unwrap_or_else(|| {
                found.0.push((String::new(), text.clone()));
                0.0
            }),
            _ => refuse!("", "{} is not a number", value.brief()),
        };
        Ok(())
    }

    fn write(&self) -> Value {
        Value::Number(*self)
    }

    fn check(&self, range: Range) -> Result<()> {
        range.check(*self)
    }

    fn numbers(&mut self, path: &str) -> Option<Numbers<'_>> {
        path.is_empty().then_some(Numbers { values: std::slice::from_mut(self), field: None })
    }

    #[cfg(test)]
    fn form(&self) -> Form {
        Form::Number
    }
}

impl Datum for u32 {
    fn read(&mut self, value: &Value, _: &mut Formulas) -> Result<()> {
        let number: f64 = read(value)?;
        *self = number as u32;
        if f64::from(*self) != number {
            refuse!("", "{} is not a positive whole number that is small enough to count with", value.brief());
        }
        Ok(())
    }

    fn write(&self) -> Value {
        Value::Number((*self).into())
    }

    fn check(&self, range: Range) -> Result<()> {
        range.check((*self).into())
    }

    #[cfg(test)]
    fn form(&self) -> Form {
        Form::Integer
    }
}

impl Datum for bool {
    fn read(&mut self, value: &Value, _: &mut Formulas) -> Result<()> {
        *self = match value {
            Value::Bool(flag) => *flag,
            Value::Text(text) if text.trim().eq_ignore_ascii_case("true") => true,
            Value::Text(text) if text.trim().eq_ignore_ascii_case("false") => false,
            _ => refuse!("", "{} is not true or false", value.brief()),
        };
        Ok(())
    }

    fn write(&self) -> Value {
        Value::Bool(*self)
    }

    #[cfg(test)]
    fn form(&self) -> Form {
        Form::Boolean
    }
}

impl Datum for String {
    fn read(&mut self, value: &Value, _: &mut Formulas) -> Result<()> {
        let Value::Text(text) = value else { refuse!("", "{} is not a string", value.brief()) };
        self.clone_from(text);
        Ok(())
    }

    fn write(&self) -> Value {
        Value::Text(self.clone())
    }

    fn check(&self, range: Range) -> Result<()> {
        if range == Range::Text && self.chars().count() > limits::FORMULA_CHARACTERS {
            refuse!(
                "",
                "{} is longer than the limit of {} characters",
                self.write().brief(),
                limits::FORMULA_CHARACTERS
            );
        }
        if range != Range::Text && !(1..=limits::NAME_BYTES).contains(&self.len()) {
            refuse!("", "{} is not a name of 1 to {} bytes", self.write().brief(), limits::NAME_BYTES);
        }
        Ok(())
    }

    #[cfg(test)]
    fn form(&self) -> Form {
        Form::Text
    }
}

fn read_numbers(numbers: &mut [f64], value: &Value, layout: &str, found: &mut Formulas) -> Result<()> {
    match value {
        Value::Text(text) if numbers.len() == 3 => {
            found.0.push((String::new(), text.clone()));
            Ok(())
        }
        Value::List(items) if items.len() == numbers.len() => {
            let mut pairs = numbers.iter_mut().zip(items).enumerate();
            pairs.try_for_each(|(index, (number, item))| found.at(index, |found| number.read(item, found)))
        }
        Value::Object(_) if let Some(items) = value.components().filter(|items| items.len() == numbers.len()) => {
            read_numbers(numbers, &Value::List(items), layout, found)
        }
        _ => refuse!("", "{} is not a list of {} numbers, {layout}", value.brief(), numbers.len()),
    }
}

fn numbers_in<'a>(list: &'a mut [impl Datum], path: &str) -> Option<Numbers<'a>> {
    let (index, rest) = first_step(path)?;
    list.get_mut(index.parse::<usize>().ok()?)?.numbers(rest)
}

fn write_numbers(numbers: &[f64]) -> Value {
    Value::List(numbers.iter().copied().map(Value::Number).collect())
}

fn check_numbers(numbers: &[f64], range: Range) -> Result<()> {
    for (index, &number) in numbers.iter().enumerate() {
        range.check(number).map_err(|error| error.at(index))?;
    }
    if range == Range::Direction && numbers.iter().all(|number| number.abs() < limits::SMALLEST) {
        refuse!("", "{} has zero length, so it cannot be normalised", write_numbers(numbers));
    }
    Ok(())
}

/// A type that is written as a list of so many numbers.
macro_rules! numbers {
    ($type:ty, $count:literal, $layout:literal) => {
        impl Datum for $type {
            fn read(&mut self, value: &Value, found: &mut Formulas) -> Result<()> {
                read_numbers(bytemuck::cast_mut::<_, [f64; $count]>(self), value, $layout, found)
            }

            fn numbers(&mut self, path: &str) -> Option<Numbers<'_>> {
                let values = bytemuck::cast_mut::<_, [f64; $count]>(self);
                if path.is_empty() && $count == 3 {
                    Some(Numbers { values, field: None })
                } else {
                    numbers_in(values, path)
                }
            }

            fn write(&self) -> Value {
                write_numbers(bytemuck::cast_ref::<_, [f64; $count]>(self))
            }

            fn check(&self, range: Range) -> Result<()> {
                check_numbers(bytemuck::cast_ref::<_, [f64; $count]>(self), range)
            }

            fn stride(&self) -> Option<usize> {
                Some($count)
            }

            #[cfg(test)]
            fn form(&self) -> Form {
                Form::Numbers($count)
            }
        }
    };
}
numbers!([f64; 2], 2, "[low, high]");
numbers!(DVec2, 2, "[x, y]");
numbers!(DVec3, 3, "[x, y, z]");
numbers!(DQuat, 4, "[x, y, z, w]");

/// Three rows. Only a symmetric one is allowed, so they are held as its columns.
impl Datum for DMat3 {
    fn read(&mut self, value: &Value, found: &mut Formulas) -> Result<()> {
        if matches!(value, Value::Number(_) | Value::Text(_)) {
            refuse!("", "{} is not three rows; state a single number as momentOfInertia", value.brief());
        }
        let mut rows = Vec::<DVec3>::new();
        rows.read(value, found)?;
        let [x, y, z] = rows[..] else { refuse!("", "{} is not three rows", value.brief()) };
        *self = Self::from_cols(x, y, z);
        Ok(())
    }

    fn numbers(&mut self, path: &str) -> Option<Numbers<'_>> {
        numbers_in(bytemuck::cast_mut::<_, [DVec3; 3]>(self), path)
    }

    fn write(&self) -> Value {
        Value::List((0..3).map(|row| self.col(row).write()).collect())
    }

    fn check(&self, range: Range) -> Result<()> {
        (0..3).try_for_each(|row| self.col(row).check(range).map_err(|error| error.at(row)))
    }

    #[cfg(test)]
    fn form(&self) -> Form {
        Form::Matrix
    }
}

impl<T: Datum + Default> Datum for Option<T> {
    fn read(&mut self, value: &Value, found: &mut Formulas) -> Result<()> {
        if matches!(value, Value::Null) {
            *self = None;
            return Ok(());
        }
        self.get_or_insert_default().read(value, found)
    }

    fn numbers(&mut self, path: &str) -> Option<Numbers<'_>> {
        self.get_or_insert_default().numbers(path)
    }

    fn write(&self) -> Value {
        self.as_ref().map_or(Value::Null, T::write)
    }

    fn check(&self, range: Range) -> Result<()> {
        self.as_ref().map_or(Ok(()), |datum| datum.check(range))
    }

    #[cfg(test)]
    fn form(&self) -> Form {
        Form::Optional(Box::new(T::default().form()))
    }
}

impl<T: Datum + Default> Datum for Vec<T> {
    fn read(&mut self, value: &Value, found: &mut Formulas) -> Result<()> {
        if let Value::Packed(packed) = value {
            if packed.numbers().len() > limits::VALUES {
                refuse!("", "more than {} values in one object", limits::VALUES);
            }
            return self.read(&packed.unpacked(), found);
        }
        let Value::List(items) = value else { refuse!("", "{} is not a list", value.brief()) };
        if let (Some(stride), Some(Value::Number(_))) = (T::default().stride(), items.first()) {
            if !items.len().is_multiple_of(stride) {
                refuse!("", "a flat list needs {stride} numbers for each item, and this has {} in all", items.len());
            }
            return self.read(&Value::List(items.chunks(stride).map(|item| Value::List(item.into())).collect()), found);
        }
        *self = Vec::with_capacity(items.len());
        for (index, item) in items.iter().enumerate() {
            found.at(index, |found| self.push_mut(T::default()).read(item, found))?;
        }
        Ok(())
    }

    fn numbers(&mut self, path: &str) -> Option<Numbers<'_>> {
        numbers_in(self, path)
    }

    fn write(&self) -> Value {
        Value::List(self.iter().map(T::write).collect())
    }

    fn check(&self, range: Range) -> Result<()> {
        if range == Range::Groups && self.len() > limits::GROUPS {
            refuse!("", "{} groups are more than the limit of {}", self.len(), limits::GROUPS);
        }
        self.iter().enumerate().try_for_each(|(index, item)| item.check(range).map_err(|error| error.at(index)))
    }

    #[cfg(test)]
    fn form(&self) -> Form {
        Form::List(Box::new(T::default().form()))
    }
}

fn check_json(value: &Value, depth: usize) -> Result<()> {
    match value {
        Value::Foreign(_) => refuse!("", "{value} cannot be saved as JSON"),
        Value::Number(number) if !number.is_finite() => refuse!("", "{value} is not a finite number"),
        Value::Packed(packed) => packed.check_each(false, |number| check_json(&Value::Number(number), depth)),
        Value::List(_) | Value::Object(_) if depth >= limits::NESTING => {
            refuse!("", "nested more than {} deep", limits::NESTING)
        }
        Value::List(items) => items
            .iter()
            .enumerate()
            .try_for_each(|(index, item)| check_json(item, depth + 1).map_err(|error| error.at(index))),
        Value::Object(members) => {
            members.iter().try_for_each(|(key, item)| check_json(item, depth + 1).map_err(|error| error.under(key)))
        }
        _ => Ok(()),
    }
}

/// Data that is kept and not read.
impl Datum for Value {
    fn read(&mut self, value: &Value, _: &mut Formulas) -> Result<()> {
        *self = value.clone();
        Ok(())
    }

    fn write(&self) -> Value {
        self.clone()
    }

    fn check(&self, _: Range) -> Result<()> {
        check_json(self, 1)
    }

    #[cfg(test)]
    fn form(&self) -> Form {
        Form::Json
    }
}

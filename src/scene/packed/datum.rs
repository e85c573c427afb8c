//! How a packed list is read from plain data, and written as that.

use super::Packed;
#[cfg(test)]
use crate::scene::Form;
use crate::scene::{Datum, Formulas, Range, Result, Value, read, refuse};

impl Packed {
    /// The same as an ordinary list.
    pub(crate) fn unpacked(&self) -> Value {
        let list = |numbers: &[f64]| Value::List(numbers.iter().copied().map(Value::Number).collect());
        match self.width() {
            Some(width) => Value::List(self.numbers().chunks(width).map(list).collect()),
            None => list(self.numbers()),
        }
    }
}

impl Datum for Packed {
    fn read(&mut self, value: &Value, _: &mut Formulas) -> Result<()> {
        let row = |item: &Value| match item {
            Value::Object(_) => read::<glam::DVec3>(item).map(|point| point.to_array().to_vec()),
            _ => read::<Vec<f64>>(item),
        };
        *self = match value {
            Value::Packed(packed) => packed.clone(),
            Value::List(items) if matches!(items.first(), Some(Value::List(_) | Value::Object(_))) => {
                let (mut numbers, mut width) = (Vec::new(), None);
                for (index, item) in items.iter().enumerate() {
                    let row = row(item).map_err(|error| error.at(index))?;
                    let first = *width.get_or_insert(row.len());
                    if row.len() != first {
                        refuse!(&format!("[{index}]"), "this row has {} numbers, and the first has {first}", row.len());
                    }
                    numbers.extend(row);
                }
                Self::rows(numbers, width.unwrap_or(0))
            }
            _ => Self::flat(read(value)?),
        };
        Ok(())
    }

    fn write(&self) -> Value {
        Value::Packed(self.clone())
    }

    fn check(&self, range: Range) -> Result<()> {
        self.check_each(false, |number| range.check(number))
    }

    #[cfg(test)]
    fn form(&self) -> Form {
        Form::Packed
    }
}

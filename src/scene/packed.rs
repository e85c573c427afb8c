//! A long list of plain numbers, such as a mesh's points. It takes no formulas, and a copy shares its memory.

mod datum;

use std::fmt::{self, Write};
use std::sync::Arc;
use std::sync::atomic::{AtomicU32, Ordering};

use super::{Error, Result, Shown};

static SERIALS: AtomicU32 = AtomicU32::new(0);

#[derive(Debug)]
struct Contents {
    numbers: Vec<f64>,
    width: Option<usize>,
    /// The least and the greatest number, or NaN if any is. With these, checking an edit takes no pass over the list.
    extremes: [f64; 2],
    is_whole: bool,
    serial: u32,
}

/// Numbers that a scene states as one flat list, or as rows of one length.
#[derive(Clone, Debug)]
pub struct Packed(Arc<Contents>);

impl Packed {
    /// The keys whose lists the readers of text and of JavaScript objects pack as they go, if they are long.
    pub(crate) const KEYS: [&str; 3] = ["points", "triangles", "heights"];

    /// A list of more numbers than this is long. No hull has as many.
    pub(crate) const LONG: usize = 1 << 16;

    /// So many packed numbers count as one of the [values](super::limits::VALUES) in an object.
    pub(crate) const NUMBERS_PER_VALUE: usize = 32;

    /// One flat list.
    pub fn flat(numbers: Vec<f64>) -> Self {
        Self::rows(numbers, 0)
    }

    /// Rows of `width` numbers. If they make no whole rows, they are one flat list.
    pub fn rows(numbers: Vec<f64>, width: usize) -> Self {
        let (mut low, mut high, mut has_nan, mut is_whole) = (f64::INFINITY, f64::NEG_INFINITY, false, true);
        for &number in &numbers {
            (low, high) = (if number < low { number } else { low }, if number > high { number } else { high });
            (has_nan, is_whole) = (has_nan | number.is_nan(), is_whole & (number.trunc() == number));
        }
        let width = Some(width).filter(|&width| width > 0 && numbers.len().is_multiple_of(width));
        let extremes = if has_nan { [f64::NAN; 2] } else { [low, high] };
        Self(Arc::new(Contents { numbers, width, extremes, is_whole, serial: SERIALS.fetch_add(1, Ordering::Relaxed) }))
    }

    /// All of them, row after row.
    pub fn numbers(&self) -> &[f64] {
        &self.0.numbers
    }

    /// The length of each row, unless it is flat.
    pub fn width(&self) -> Option<usize> {
        self.0.width
    }

    /// A number that only its copies share.
    pub fn serial(&self) -> u32 {
        self.0.serial
    }

    /// Refuses, by its path, the first number that fails a test. The test must pass all that lies between two that pass.
    pub(super) fn check_each(&self, must_be_whole: bool, test: impl Fn(f64) -> Result<()>) -> Result<()> {
        if self.0.extremes.into_iter().all(|number| test(number).is_ok()) && (self.0.is_whole || !must_be_whole) {
            return Ok(());
        }
        let place = |error: Error, index: usize| match self.width() {
            Some(width) => error.at(index % width).at(index / width),
            None => error.at(index),
        };
        let mut each = self.numbers().iter().enumerate();
        each.try_for_each(|(index, &number)| test(number).map_err(|error| place(error, index)))
    }
}

impl Default for Packed {
    fn default() -> Self {
        Self::flat(Vec::new())
    }
}

impl PartialEq for Packed {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0) || (self.width() == other.width() && self.numbers() == other.numbers())
    }
}

impl fmt::Display for Packed {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        fn list(numbers: &[f64], out: &mut fmt::Formatter) -> fmt::Result {
            out.write_char('[')?;
            for (index, &number) in numbers.iter().enumerate() {
                out.write_str(if index == 0 { "" } else { "," })?;
                // Integers are written several times as fast.
                let whole = number as u32;
                if f64::from(whole).to_bits() == number.to_bits() { whole.fmt(out) } else { Shown(number).fmt(out) }?;
            }
            out.write_char(']')
        }
        let Some(width) = self.width() else { return list(self.numbers(), out) };
        out.write_char('[')?;
        for (index, row) in self.numbers().chunks(width).enumerate() {
            out.write_str(if index == 0 { "" } else { "," })?;
            list(row, out)?;
        }
        out.write_char(']')
    }
}

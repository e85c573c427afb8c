//! The one error type: where, and what is wrong there.

use std::fmt;

/// Why a call was refused, as in `particles[3].mass: -1 is not a positive number`.
///
/// The world is as it was before the call.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{path}{}{cause}", if path.is_empty() { "" } else { ": " })]
pub struct Error {
    /// The keys and indices that lead to the value at fault. Empty if no one value is.
    pub path: String,
    /// The value, and what was expected of it.
    pub cause: String,
}

/// What every call that can be refused returns.
pub type Result<T> = std::result::Result<T, Error>;

impl Error {
    #[cold]
    #[inline(never)]
    pub(crate) fn new(path: &str, cause: fmt::Arguments) -> Self {
        Self { path: path.into(), cause: fmt::format(cause) }
    }

    /// The same error, seen from the object that holds the faulty value under `key`.
    #[cold]
    #[inline(never)]
    pub(crate) fn under(mut self, key: &str) -> Self {
        let joined = self.path.is_empty() || self.path.starts_with('[');
        self.path = format!("{key}{}{}", if joined { "" } else { "." }, self.path);
        self
    }

    /// The same error, seen from the list that holds the faulty value at `index`.
    #[cold]
    #[inline(never)]
    pub(crate) fn at(self, index: usize) -> Self {
        self.under(&format!("[{index}]"))
    }
}

/// Returns an [`Error`] from a path and a format string.
macro_rules! refuse {
    ($path:expr, $($cause:tt)+) => {
        return Err($crate::scene::Error::new($path, format_args!($($cause)+)))
    };
}
pub(crate) use refuse;

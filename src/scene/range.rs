//! Which numbers a field allows.

use super::{Result, Shown, limits, refuse};

/// The numbers that a field allows. For a vector or a list, each of its numbers.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Range {
    Any,
    NotNegative,
    Positive,
    /// From 0 to 1.
    Fraction,
    /// Within a shape.
    Coordinate,
    /// Of a solid.
    Size,
    /// A size, or zero.
    Extent,
    /// A vector or quaternion that can be normalised.
    Direction,
    Substeps,
    Tolerance,
    Id,
    /// For a string that is no name.
    Text,
    /// For a list of the names of collision groups.
    Groups,
}

impl Range {
    /// The lowest and highest number allowed.
    pub fn bounds(self) -> (f64, f64) {
        match self {
            Self::Any | Self::Direction | Self::Text | Self::Groups => (-limits::LARGEST, limits::LARGEST),
            Self::NotNegative => (0.0, limits::LARGEST),
            Self::Positive => (limits::SMALLEST, limits::LARGEST),
            Self::Fraction => (0.0, 1.0),
            Self::Coordinate => (-limits::LARGEST_SIZE, limits::LARGEST_SIZE),
            Self::Size => (limits::SMALLEST_SIZE, limits::LARGEST_SIZE),
            Self::Extent => (0.0, limits::LARGEST_SIZE),
            Self::Substeps => (1.0, limits::SUBSTEPS.into()),
            Self::Tolerance => (limits::FINEST_TOLERANCE, limits::COARSEST_TOLERANCE),
            Self::Id => (1.0, limits::ID.into()),
        }
    }

    pub fn check(self, number: f64) -> Result<()> {
        let (low, high) = self.bounds();
        if (low..=high).contains(&number) {
            return Ok(());
        }
        let (shown, low, high) = (Shown(number), Shown(low), Shown(high));
        match self {
            _ if !number.is_finite() => refuse!("", "{shown} is not a finite number"),
            Self::Positive | Self::Size if number <= 0.0 => refuse!("", "{shown} is not a positive number"),
            Self::NotNegative | Self::Extent if number < 0.0 => refuse!("", "{shown} is not zero or a positive number"),
            Self::Substeps | Self::Id => refuse!("", "{shown} is not a whole number from {low} to {high}"),
            _ => refuse!("", "{shown} is not a number from {low} to {high}"),
        }
    }
}

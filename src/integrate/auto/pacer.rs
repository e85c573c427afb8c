//! Chooses each move's length and scheme from the errors of the moves before it.

use super::{prince_dormand, radau, tsitouras};
use crate::extremes::Extremes;
use crate::integrate::first_move;
use crate::model::Group;

/// The next move is this share of the length that would just meet the tolerance, so that few are refused.
const SAFETY: f64 = 0.85;

/// The least and the most that one move's length is multiplied by. Beyond them the estimate says little.
const FACTORS: (f64, f64) = (0.05, 5.0);

/// A move of high order is first tried at this many times the length of an ordinary one, and takes its place if it is
/// over this many times as long, which is about what it costs.
const HIGH_ORDER: (f64, f64) = (4.0, 2.1);

/// As [`SAFETY`] and [`FACTORS`], for the high order, whose error is far more sensitive to the length.
const HIGH_ORDER_SAFETY: f64 = 0.9;
const HIGH_ORDER_FACTORS: (f64, f64) = (0.2, 2.0);

/// An implicit move is tried only if it is this many times as long as the explicit moves that it costs as much as.
const WORTHWHILE: f64 = 2.0;

/// Explicit moves at the edge of their stability keep a fast decay ringing at about the tolerance, and an implicit move
/// would be refused for that. So this many of half the length come first, each of which leaves a fifth of it.
const CALMING_MOVES: f64 = 3.0;

/// No implicit move is tried for a group of more than this many vectors, whose matrix would take over 6 MB.
const LARGEST_IMPLICIT: usize = 96;

/// A move of this share of the time that is left is lost in its rounding.
const SHORTEST: f64 = 16.0 * f64::EPSILON;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Scheme {
    #[default]
    Explicit,
    /// Explicit too, and of eighth order.
    HighOrder,
    Implicit,
}

impl Scheme {
    /// For an explicit one, its number of evaluations. The first is at the start of the move, and the last at its end.
    pub fn explicit_stages(self) -> Option<usize> {
        match self {
            Self::Explicit => Some(tsitouras::STAGES),
            Self::HighOrder => Some(prince_dormand::STAGES),
            Self::Implicit => None,
        }
    }
}

/// It starts afresh in each step, so a step depends on the state alone.
#[derive(Clone, Copy)]
pub struct Pacer {
    /// The length to try next for each scheme, in seconds.
    explicit: f64,
    high_order: Option<f64>,
    implicit: f64,
    /// How many explicit moves an implicit one must stand for.
    break_even: f64,
    /// Explicit moves to take before an implicit one is tried, and how many it will be after the next that fails.
    wait: f64,
    patience: f64,
    /// Whether the move that was last proposed is one of the [`CALMING_MOVES`].
    is_calming: bool,
}

impl Pacer {
    pub fn new(group: &impl Group) -> Self {
        let len = 2 * (group.size() + group.inertias().len());
        let cost = if len <= LARGEST_IMPLICIT { radau::cost(len) / tsitouras::STAGES as f64 } else { f64::INFINITY };
        Self {
            explicit: f64::INFINITY,
            high_order: None,
            implicit: 0.0,
            break_even: WORTHWHILE * cost,
            wait: 1.0 + CALMING_MOVES,
            is_calming: false,
            patience: 4.0 * cost,
        }
    }

    /// The longest move to try and its scheme, when no move can be longer than `left`.
    pub fn propose(&mut self, left: f64) -> (f64, Scheme) {
        let least = self.break_even * self.explicit;
        self.is_calming = self.wait <= CALMING_MOVES && least <= left;
        if self.wait <= 0.0 && least <= left {
            (self.implicit.larger(least), Scheme::Implicit)
        } else {
            (if self.is_calming { 0.5 * self.explicit } else { self.explicit }, Scheme::Explicit)
        }
    }

    /// Whether the group is small enough for implicit moves.
    pub fn may_be_implicit(&self) -> bool {
        self.break_even.is_finite()
    }

    /// The first of the equal explicit moves that `left` divides into, none over `longest`, in the scheme that gets
    /// there more cheaply.
    pub fn propose_explicit(&mut self, left: f64, longest: f64) -> (f64, Scheme) {
        self.is_calming = false;
        let [low, high] = [self.explicit, self.high_order.unwrap_or(HIGH_ORDER.0 * self.explicit)]
            .map(|accurate| first_move(left, longest.smaller(accurate)));
        if high > HIGH_ORDER.1 * low { (high, Scheme::HighOrder) } else { (low, Scheme::Explicit) }
    }

    /// Whether the moves have become too short to count among `left` seconds. The motion then has no limit to its speed.
    pub fn is_stuck(&self, left: f64) -> bool {
        self.explicit <= SHORTEST * left
    }

    /// Says whether a move of `h` seconds is good enough, given its error over what is allowed.
    ///
    /// That ratio goes as h⁴, since the error goes as h⁵ and the allowance as h. In the high order it goes as h⁷.
    pub fn accepts(&mut self, h: f64, scheme: Scheme, error: f64) -> bool {
        let (factor, good) = ((SAFETY / error.sqrt().sqrt()).larger(FACTORS.0), error <= 1.0);
        // A move that something else kept short says nothing against a longer one.
        let next = |last: f64| if good && factor > FACTORS.1 { last.larger(h * FACTORS.1) } else { h * factor };
        match scheme {
            Scheme::Explicit if good && self.is_calming => self.wait -= 1.0,
            Scheme::Explicit => (self.explicit, self.wait) = (next(self.explicit), self.wait - f64::from(good)),
            Scheme::HighOrder => {
                let factor = HIGH_ORDER_SAFETY / error.sqrt().sqrt().sqrt();
                self.high_order = Some(h * factor.larger(HIGH_ORDER_FACTORS.0).smaller(HIGH_ORDER_FACTORS.1));
            }
            Scheme::Implicit => {
                self.implicit = next(self.implicit);
                if !good && self.implicit < self.break_even * self.explicit {
                    (self.wait, self.patience) = (self.patience, 2.0 * self.patience);
                }
            }
        }
        good
    }
}

//! Solids that are thin or hollow, and the plainer ones that stand in for them.
//!
//! A rod, a hoop and a thin shell have no thickness, so that their lengths and radii are exactly as stated. That serves
//! against anything that has an inside. Two things with none could not tell which side of each other they are on, so
//! between those the thin one has a **skin**.

use std::borrow::Cow;

use super::Convex;
use crate::extremes::Extremes;

/// A skin is this share of a rod's length across, or of a wall's radius. A thinner one takes more probes to find.
const SKIN: f64 = 0.01;

/// Against another ring, a hoop's wall goes in by this share of its radius. Two that sank further into each other would
/// seem to be linked, and soft contacts can sink by about half as much.
const LINK_WALL: f64 = 0.04;

impl Convex {
    /// The radius of the hollow, if it has one.
    pub(crate) fn inner_radius(&self) -> Option<f64> {
        match *self {
            Self::Ring { inner_radius, .. } | Self::Shell { inner_radius, .. } => Some(inner_radius),
            _ => None,
        }
    }

    /// Whether something can be inside it. The gap to that may close in any direction, and not just along its normal.
    pub(crate) fn is_hollow(&self) -> bool {
        self.inner_radius().is_some()
    }

    /// Whether the ball of its [`Self::thickness`] about its origin is all solid.
    pub(crate) fn has_core(&self) -> bool {
        !matches!(self, Self::Rod { .. } | Self::Ring { .. } | Self::Shell { .. })
    }

    /// Whether its [skeleton](super::skeleton) is a line or circles.
    pub(crate) fn has_curves(&self) -> bool {
        matches!(self, Self::Rod { .. } | Self::Ring { .. })
    }

    /// How far its skin stands out from it: zero unless it is thin.
    pub(crate) fn skin(&self) -> f64 {
        match *self {
            Self::Rod { half_length } => SKIN * half_length,
            Self::Ring { radius, inner_radius, .. } | Self::Shell { radius, inner_radius }
                if inner_radius == radius =>
            {
                SKIN * radius
            }
            _ => 0.0,
        }
    }

    /// Half of the least distance through it, from one surface to another.
    pub(crate) fn half_wall(&self) -> f64 {
        match *self {
            Self::Ring { radius, inner_radius, .. } | Self::Shell { radius, inner_radius } => {
                self.thickness().smaller(0.5 * (radius - inner_radius + self.skin()))
            }
            _ => self.thickness(),
        }
    }

    /// The plain solid that it is to anything outside it that has an inside.
    pub(crate) fn outside(&self) -> Cow<'_, Self> {
        Cow::Owned(match *self {
            Self::Rod { half_length } => Self::Capsule { radius: 0.0, half_length },
            Self::Ring { radius, half_length, .. } => Self::Cylinder { radius, half_length },
            Self::Shell { radius, .. } => Self::Sphere { radius },
            _ => return Cow::Borrowed(self),
        })
    }

    /// What it is to another solid. A wall's skin is on its outside, so that a point slides round inside at the true radius.
    pub(super) fn against(&self, other: &Self) -> Cow<'_, Self> {
        let skin = self.skin();
        if skin == 0.0 {
            return Cow::Borrowed(self);
        }
        let is_point = other.thickness() == 0.0;
        Cow::Owned(match *self {
            Self::Rod { half_length } if is_point || other.skin() > 0.0 => {
                Self::Capsule { radius: skin, half_length: half_length - skin }
            }
            Self::Rod { .. } => return self.outside(),
            Self::Shell { radius, inner_radius } if is_point => Self::Shell { radius: radius + skin, inner_radius },
            Self::Ring { radius, inner_radius, half_length } if is_point => {
                Self::Ring { radius: radius + skin, inner_radius, half_length }
            }
            Self::Ring { radius, half_length, .. } if matches!(other, Self::Ring { .. }) => {
                Self::Ring { radius, inner_radius: (1.0 - LINK_WALL) * radius, half_length }
            }
            _ => return Cow::Borrowed(self),
        })
    }
}

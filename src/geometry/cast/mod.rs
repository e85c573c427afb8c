//! Where a ray or a moving solid first meets something, and whether two things overlap.
//!
//! | in | what |
//! |---|---|
//! | `ray`, `span` | a ray against each solid, in closed form |
//! | `slide` | a solid that moves in a straight line, by Newton's method on its gaps |
//! | `patch` | rings and sheets, as ever smaller boxes |
//! | `pairs` | which of those serves each pair |
//! | `tree` | a bounding volume hierarchy, which says what is worth trying |

mod pairs;
mod patch;
mod ray;
mod slide;
mod span;
mod tree;

pub(crate) use ray::{Ray, Strike};
pub(crate) use slide::Slide;
pub(crate) use tree::BoxTree;

//! Where a ray or a moving solid first meets something, and whether two things overlap.
//!
//! | in | what |
//! |---|---|
//! | `ray`, `span` | a ray against each solid, in closed form |
//! | `sweep` | a solid that moves in a straight line, by Newton's method on the gaps of the narrow phase |
//! | `tree` | a bounding volume hierarchy, which says what is worth trying |

mod ray;
mod span;
mod sweep;
mod tree;

pub(crate) use ray::{Ray, Strike};
pub(crate) use sweep::Slide;
pub(crate) use tree::BoxTree;

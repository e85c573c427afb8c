//! Decides what is advanced together, by which tier, and what may sleep.

mod attempt;
mod balance;
pub mod budget;
pub mod dispatch;
pub mod free;
pub mod islands;
pub mod pass;
pub mod servos;
pub mod sleep;

//! Known ways to get the problem wrong, each a working solver.

mod advice;
mod budget;
mod catalogue;
mod cells;
mod directions;
#[cfg(test)]
pub mod examples;
mod mistake;
mod pruned;
mod rule;
mod shared;
#[cfg(test)]
mod tests;
mod tree;

pub use advice::advice;
pub use budget::Budget;
pub use catalogue::{by_label, catalogue};
pub use directions::orders;
pub use mistake::Mistake;

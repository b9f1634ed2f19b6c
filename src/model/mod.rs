//! The vocabulary that every other module shares. Nothing here does I/O.

mod insight;
mod random;

pub use insight::*;
pub use random::Random;

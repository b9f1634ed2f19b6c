//! Saying why a program fails, for any problem.

mod crash;
pub mod fails_when;
pub mod fix;
mod locate;
mod probe;
mod profile;
mod rerun;
mod sanitizer;
pub mod steps;
mod unset;
mod warnings;

pub use locate::{Locator, locate, unless_failed};

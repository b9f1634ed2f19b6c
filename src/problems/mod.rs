//! The problems that the engine can judge.

mod any;
mod choice;
pub mod evidence;
pub mod game2048;
pub mod input_format;
pub mod package;
mod statement;

pub use any::AnyProblem;
pub use choice::{Choice, Clues, Guess};

//! The problems that the engine can judge.

mod any;
pub mod game2048;
pub mod package;

pub use any::AnyProblem;

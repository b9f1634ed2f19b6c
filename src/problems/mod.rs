//! The problems that the engine can judge.

pub mod game2048;
pub mod package;

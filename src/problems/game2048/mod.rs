//! Baekjoon 12100 and 12094. Nothing here touches a process, a file or a clock.

mod board;
pub mod derive;
mod diagnose;
mod explain;
mod fast;
mod game;
mod generate;
pub mod mistakes;
mod parse;
pub mod paste;
mod plain;
mod shrink;
mod symmetry;

pub use game::Game;
pub use parse::{BoardReader, parse_one};

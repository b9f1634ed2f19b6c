//! Baekjoon 12100 and 12094. Apart from `trace`, nothing here touches a process, a file or a clock.

pub mod audit;
mod board;
mod diagnose;
mod explain;
pub mod fast;
mod findings;
mod game;
mod generate;
pub mod internals;
mod mistakes;
mod moves;
mod parse;
pub mod paste;
pub mod plain;
mod random;
mod route;
mod shrink;
mod symmetry;
mod tables;
mod trace;
mod wording;

pub use board::{Board, Direction};
pub use game::Game;
pub use moves::parse_moves;
pub use parse::BoardReader;
pub use trace::BoardTracer;
pub use wording::{played, solution};

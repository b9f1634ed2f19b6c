//! Baekjoon 12100 and 12094. Nothing here touches a process, a file or a clock.

mod board;
pub mod derive;
mod fast;
pub mod generate;
pub mod mistakes;
mod plain;
mod symmetry;

//! Baekjoon 12100 and 12094. Nothing here touches a process, a file or a clock.

mod board;
mod fast;
mod plain;
mod symmetry;

//! The built command, used as a user would use it.

mod any_problem;
mod audit;
mod boards;
mod cache;
mod cases;
mod classes;
mod daily;
mod doubts;
mod fetch;
mod fixes;
mod formats;
mod hints;
mod interactive;
mod kattis;
mod limits;
mod listen;
mod locate;
mod no_reference;
mod ownership;
mod packages;
mod released;
mod reports;
#[cfg(target_os = "linux")]
mod sandbox;
mod search;
mod shards;
mod snapshots;
mod solutions;
mod sources;
mod steps;
mod streaming;
mod support;
mod toolchains;
mod trace;
mod unruly;
mod warm;

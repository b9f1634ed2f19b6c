//! The built command, used as a user would use it.

mod boards;
mod cache;
mod cases;
mod daily;
mod limits;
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
mod support;
mod unruly;
mod warm;

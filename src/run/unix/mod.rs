//! Running programs on Linux and macOS.

pub mod supervisor;
pub mod system;

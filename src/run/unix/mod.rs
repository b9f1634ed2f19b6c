//! Running programs on Linux and macOS.

pub mod os;
pub mod supervisor;
pub mod system;

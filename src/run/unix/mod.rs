//! Running programs on Linux and macOS.

pub mod interrupt;
pub mod os;
pub mod supervisor;
mod system;

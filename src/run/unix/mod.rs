//! Running programs on Linux and macOS.

pub mod interrupt;
pub mod os;
mod shortage;
pub mod supervisor;
mod system;
pub mod warm;

//! Running programs on Windows, where job objects do a supervisor's work. There is no sandbox.

pub mod executor;
pub mod interrupt;
mod job;
mod linked;
pub mod os;
mod process;

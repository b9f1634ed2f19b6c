//! What the tests share.

mod desk;
mod files;
mod outcome;
mod tools;

pub use desk::*;
pub use files::*;
pub use outcome::*;
pub use tools::*;

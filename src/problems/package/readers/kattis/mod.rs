//! Kattis and ICPC problem packages, in the legacy and the 2025-09 format.

mod data;
mod files;
mod metadata;
mod package;
mod submissions;

pub use files::is_ignored;
pub use metadata::FILE;
pub use package::read;

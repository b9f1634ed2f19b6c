//! Bringing problems from other places.

mod archive;
mod companion;
mod git;
mod http;

pub use archive::{ARCHIVE_VARIABLE, archive, archive_roots, fetched_root, problem_folder};
pub use companion::{PORTS, Received, Task, gives_language_bonus};
pub use git::{DEFAULT_URL, fetch};
pub use http::{Refusal, Server};

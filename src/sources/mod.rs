//! Bringing problems from other places.

mod archive;
mod companion;
mod git;
mod http;

pub use archive::{fetched_root, problem_folder};
pub use companion::{PORTS, Received, Task};
pub use git::{DEFAULT_URL, fetch};
pub use http::{Refusal, Server};

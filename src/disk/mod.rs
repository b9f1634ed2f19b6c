//! Reading and writing files within limits, and without harm to the user's own.

mod lines;
mod path;
mod publish;
mod read;
mod spool;
mod walk;

pub use lines::for_each_line;
pub use path::{
    RealPath, cache_folder, cannot_read, cannot_write, extension, file_name, with_slashes,
};
pub use publish::{STAGING_PREFIX, replace_file, staging_folder, write_new_files};
pub use read::{MAX_INPUT_MB, MAX_SOURCE_MB, read, read_start, read_stream, read_text, read_toml};
pub use spool::{Spool, Ticket};
pub use walk::{files_under, natural_order};

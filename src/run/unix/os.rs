//! Small things that other modules need and only the operating system knows.

use std::fs::{self, Metadata, Permissions};
use std::io;
use std::os::unix::fs::{MetadataExt, PermissionsExt};
use std::path::Path;

use rustix::process::{Resource, getrlimit};

/// The same for all names of one file, and different for any other file: device and inode.
pub fn file_id(file: &Metadata) -> (u64, u64) {
    (file.dev(), file.ino())
}

pub fn may_execute(file: &Metadata) -> bool {
    file.permissions().mode() & 0o111 != 0
}

pub fn make_executable(file: &Path) -> io::Result<()> {
    fs::set_permissions(file, Permissions::from_mode(0o755))
}

/// Such as `SIGSEGV`.
pub fn signal_name(number: i32) -> String {
    signal_hook::low_level::signal_name(number)
        .map_or_else(|| format!("signal {number}"), str::to_owned)
}

/// The largest stack that a program can be given, if there is a bound.
pub fn max_stack_mb() -> Option<u64> {
    Some(getrlimit(Resource::Stack).maximum? >> 20)
}

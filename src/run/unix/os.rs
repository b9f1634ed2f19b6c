//! Small things that other modules need and only the operating system knows.

use std::fs::{self, Metadata, Permissions};
use std::io;
use std::os::unix::fs::{MetadataExt, PermissionsExt};
use std::path::{Path, PathBuf};

use rustix::process::{Resource, getrlimit};

pub use std::os::unix::fs::symlink;

use crate::disk::{RealPath, STAGING_PREFIX};

/// A file that is always empty.
pub const NULL_DEVICE: &str = "/dev/null";
/// Names for the judge's own standard output and standard error.
pub const OUTPUT_DEVICES: [&str; 2] = ["/dev/stdout", "/dev/stderr"];
/// Baekjoon runs a program in `/`, where a relative path to standard input works. This is how such
/// a path begins, and the link that makes it work in another folder.
pub const RELATIVE_STREAMS: Option<(&str, (&str, &str))> = Some(("dev/std", ("dev", "/dev")));
pub const HAS_SYMLINKS: bool = true;
/// How a file that the system can run begins: a script, ELF, and the two forms of Mach-O.
pub const EXECUTABLE_STARTS: [&[u8]; 4] =
    [b"#!", b"\x7fELF", b"\xcf\xfa\xed\xfe", b"\xca\xfe\xba\xbe"];
/// What every sandboxed program may read.
pub const SYSTEM_PATHS: &[&str] = &[
    "/usr",
    "/bin",
    "/sbin",
    "/lib",
    "/lib32",
    "/lib64",
    "/etc",
    "/opt",
    "/proc",
    "/sys",
    "/snap",
    "/nix/store",
    "/gnu/store",
    "/home/linuxbrew/.linuxbrew",
    "/dev/zero",
    "/dev/random",
    "/dev/urandom",
];

/// The same for all names of one file, and different for any other file: device and inode.
pub fn file_id(file: &Metadata) -> (u64, u64) {
    (file.dev(), file.ino())
}

pub fn bytes_on_disk(file: &Metadata) -> u64 {
    file.blocks() * 512
}

/// The locale's variables alone choose the language.
pub fn system_language_is_korean() -> bool {
    false
}

pub fn may_execute(file: &Metadata) -> bool {
    file.permissions().mode() & 0o111 != 0
}

pub fn make_executable(file: &Path) -> io::Result<()> {
    fs::set_permissions(file, Permissions::from_mode(0o755))
}

/// The largest stack that a program can be given, if there is a bound.
pub fn max_stack_mb() -> Option<u64> {
    Some(getrlimit(Resource::Stack).maximum? >> 20)
}

/// Makes a new folder in `parent` that only this user can enter.
pub fn private_folder(parent: &Path) -> io::Result<PathBuf> {
    let folder = tempfile::Builder::new()
        .prefix(STAGING_PREFIX)
        .permissions(Permissions::from_mode(0o700))
        .tempdir_in(parent.real_path()?)?;
    Ok(folder.keep())
}

/// Follows no link, and copes with folders that a program has made unreadable.
pub fn remove_all(path: &Path) -> io::Result<()> {
    if !path.symlink_metadata()?.is_dir() {
        return fs::remove_file(path);
    }
    fs::remove_dir_all(path).or_else(|_| {
        fs::set_permissions(path, Permissions::from_mode(0o700))?;
        fs::read_dir(path)?.try_for_each(|entry| remove_all(&entry?.path()))?;
        fs::remove_dir(path)
    })
}

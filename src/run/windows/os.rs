//! Small things that other modules need and only the operating system knows.

use std::fs::{self, Metadata};
use std::io;
use std::os::windows::fs::MetadataExt;
use std::path::{Path, PathBuf};

use crate::disk::{RealPath, STAGING_PREFIX};
use crate::run::executor::WarmKind;

/// A file that is always empty.
pub const NULL_DEVICE: &str = "NUL";
/// Names for the judge's own standard output and standard error.
pub const OUTPUT_DEVICES: [&str; 0] = [];
/// How a file that the system can run begins.
pub const EXECUTABLE_STARTS: [&[u8]; 1] = [b"MZ"];
/// There is no sandbox to grant anything.
pub const SYSTEM_PATHS: &[&str] = &[];
/// There is no folder of devices to link to.
pub const RELATIVE_STREAMS: Option<(&str, (&str, &str))> = None;
/// An ordinary user may not make them.
pub const HAS_SYMLINKS: bool = false;

/// The same for all names of one file, and in practice different for any other file.
pub fn file_id(file: &Metadata) -> (u64, u64) {
    (file.creation_time(), file.last_write_time())
}

pub fn bytes_on_disk(file: &Metadata) -> u64 {
    file.len()
}

pub fn may_execute(_file: &Metadata) -> bool {
    true
}

pub fn make_executable(_file: &Path) -> io::Result<()> {
    Ok(())
}

/// A stack's size is written in the executable, and has no bound.
pub fn max_stack_mb() -> Option<u64> {
    None
}

/// No process is ever a supervisor.
pub fn serve_if_asked() -> Option<io::Result<()>> {
    None
}

/// Nothing runs warm.
pub fn warm_source(_kind: WarmKind) -> Option<(&'static str, &'static str)> {
    None
}

#[allow(unsafe_code)]
pub fn system_language_is_korean() -> bool {
    const PRIMARY_LANGUAGE: u16 = 0x3ff;
    const KOREAN: u16 = 0x12;
    // SAFETY: it takes nothing, and cannot fail.
    let language = unsafe { windows_sys::Win32::Globalization::GetUserDefaultUILanguage() };
    language & PRIMARY_LANGUAGE == KOREAN
}

/// A copy stands in for the link.
pub fn symlink(target: impl AsRef<Path>, link: impl AsRef<Path>) -> io::Result<()> {
    let (target, link) = (target.as_ref(), link.as_ref());
    if !target.is_dir() {
        return fs::copy(target, link).map(drop);
    }
    fs::create_dir(link)?;
    fs::read_dir(target)?.try_for_each(|entry| {
        let name = entry?.file_name();
        symlink(target.join(&name), link.join(name))
    })
}

/// Makes a new folder in `parent`. A user's temporary folder is private already.
pub fn private_folder(parent: &Path) -> io::Result<PathBuf> {
    let folder = tempfile::Builder::new()
        .prefix(STAGING_PREFIX)
        .tempdir_in(parent.real_path()?)?;
    Ok(folder.keep())
}

pub fn remove_all(path: &Path) -> io::Result<()> {
    match path.symlink_metadata()?.is_file() {
        true => fs::remove_file(path),
        false => fs::remove_dir_all(path),
    }
}

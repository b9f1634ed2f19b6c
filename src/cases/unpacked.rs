//! Temporary files for the cases that come in a zip, or inside another file.

use std::fmt::Display;
use std::fs::File;
use std::io::BufReader;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard, PoisonError};

use zip::ZipArchive;
use zip::read::root_dir_common_filter;

use crate::disk::{cannot_read, extension};
use crate::model::{Error, Result};
use crate::run::Scratch;
use crate::text::say;

const MAX_UNPACKED_MB: u64 = 4096;
const MAX_FILES: usize = 100_000;

/// Each folder, with the file that it was made from.
static FOLDERS: Mutex<Vec<(PathBuf, Scratch)>> = Mutex::new(Vec::new());

/// Removes the temporary files when it is dropped.
pub struct Unpacked;

impl Drop for Unpacked {
    fn drop(&mut self) {
        folders().clear();
    }
}

fn folders() -> MutexGuard<'static, Vec<(PathBuf, Scratch)>> {
    FOLDERS.lock().unwrap_or_else(PoisonError::into_inner)
}

/// The folder for what `source` holds. It is filled only once.
pub(super) fn folder_of(source: &Path, fill: impl FnOnce(&Path) -> Result<()>) -> Result<PathBuf> {
    let mut folders = folders();
    if let Some((_, folder)) = folders.iter().find(|(known, _)| known == source) {
        return Ok(folder.path().to_owned());
    }
    let folder = Scratch::new(&std::env::temp_dir(), Vec::new())?;
    let path = folder.path().to_owned();
    fill(&path)?;
    folders.push((source.to_owned(), folder));
    Ok(path)
}

pub fn is_zip(path: &Path) -> bool {
    extension(path) == "zip" && path.is_file()
}

/// A folder with the zip's files. If they all lie in one folder, it is that one.
pub fn unzip(zip: &Path) -> Result<PathBuf> {
    let refuse = |cause: &dyn Display| {
        let message = say!(
            "cannot be unpacked: {cause}",
            "압축을 풀 수 없습니다: {cause}"
        );
        Error::input(message).at(zip.display())
    };
    let name = zip.file_stem().filter(|stem| *stem != "." && *stem != "..");
    let name = name.unwrap_or("zip".as_ref());
    let folder = folder_of(zip, |folder| {
        let file = File::open(zip).map_err(|cause| cannot_read(zip, cause))?;
        let mut archive = ZipArchive::new(BufReader::new(file)).map_err(|cause| refuse(&cause))?;
        // The library holds each file to the size that it declares.
        let files = (0..archive.len()).flat_map(|index| archive.by_index_data(index));
        let bytes: u128 = files.map(|file| u128::from(file.size())).sum();
        if archive.len() > MAX_FILES || bytes > u128::from(MAX_UNPACKED_MB << 20) {
            return Err(refuse(&say!(
                "the limits are {MAX_UNPACKED_MB} MB and {MAX_FILES} files",
                "한도는 {MAX_UNPACKED_MB} MB, 파일 {MAX_FILES}개입니다"
            )));
        }
        archive
            .extract_unwrapped_root_dir(folder.join(name), root_dir_common_filter)
            .map_err(|cause| refuse(&cause))
    })?;
    Ok(folder.join(name))
}

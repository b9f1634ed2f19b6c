//! The hash of each report file as it was written. A report that the user has edited is the user's
//! file, and a CSV has no place in itself for a checksum.

use std::fs::{self, File};
use std::path::{Path, PathBuf};

use crate::disk::{RealPath, cache_folder};

/// A report is worth writing even where its receipt cannot be kept.
pub fn keep(report: &Path) {
    if let Some((receipt, hash)) =
        receipt_file(report).and_then(|receipt| Some((receipt, hash(report)?)))
    {
        let _ =
            fs::create_dir_all(receipt.with_file_name("")).and_then(|()| fs::write(receipt, hash));
    }
}

/// `None` if no report was written to this path.
pub fn is_unchanged(report: &Path) -> Option<bool> {
    let written = fs::read_to_string(receipt_file(report)?).ok()?;
    Some(hash(report) == Some(written))
}

fn receipt_file(report: &Path) -> Option<PathBuf> {
    let path = report.real_path().ok().filter(|path| path.is_file())?;
    let name = blake3::hash(path.as_os_str().as_encoded_bytes()).to_string();
    Some(cache_folder()?.join("reports").join(name))
}

fn hash(file: &Path) -> Option<String> {
    let mut hasher = blake3::Hasher::new();
    hasher.update_reader(File::open(file).ok()?).ok()?;
    Some(hasher.finalize().to_string())
}

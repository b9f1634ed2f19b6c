//! Listing a folder at any depth.

use std::cmp::Ordering;
use std::collections::HashSet;
use std::path::{Path, PathBuf};

use walkdir::WalkDir;

use super::RealPath;
use super::STAGING_PREFIX;

/// Everything but folders, in natural order. Links are followed, each folder is entered once, and
/// what cannot be listed or followed is given as well, so that reading it reports the cause.
pub fn files_under(
    root: &Path,
) -> impl Iterator<Item = Result<PathBuf, (PathBuf, std::io::Error)>> + use<> {
    let mut entered = HashSet::new();
    let entries = WalkDir::new(root)
        .follow_links(true)
        .sort_by(|left, right| {
            natural_order(
                left.file_name().as_encoded_bytes(),
                right.file_name().as_encoded_bytes(),
            )
        })
        .into_iter()
        .filter_entry(move |entry| {
            let name = entry.file_name().to_string_lossy();
            // `._NAME` holds the attributes of NAME in an archive made on macOS.
            let is_clutter =
                name == ".git" || name.starts_with("._") || name.starts_with(STAGING_PREFIX);
            (entry.depth() == 0 || !is_clutter)
                && (!entry.file_type().is_dir()
                    || entry
                        .path()
                        .real_path()
                        .map_or(true, |folder| entered.insert(folder)))
        });
    let root = root.to_owned();
    entries.filter_map(move |entry| match entry {
        Ok(entry) => (!entry.file_type().is_dir()).then(|| Ok(entry.into_path())),
        // A link to a folder above it leads to nothing new.
        Err(error) => {
            let path = error.path().unwrap_or(&root).to_owned();
            error.into_io_error().map(|cause| Err((path, cause)))
        }
    })
}

/// Puts `2` before `10`.
pub fn natural_order(left: &[u8], right: &[u8]) -> Ordering {
    fn pieces(name: &[u8]) -> impl Iterator<Item = (u8, usize, &[u8])> {
        name.chunk_by(|left, right| left.is_ascii_digit() && right.is_ascii_digit())
            .map(|piece| {
                let zeros = piece.iter().take_while(|&&byte| byte == b'0').count();
                if piece[0].is_ascii_digit() {
                    (b'0', piece.len() - zeros, &piece[zeros..])
                } else {
                    (piece[0], 0, piece)
                }
            })
    }
    pieces(left)
        .cmp(pieces(right))
        .then_with(|| left.cmp(right))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn numbers_sort_by_value() {
        let mut names = ["b", "a10", "a2", "a02", "10", "9"];
        names.sort_by(|left, right| natural_order(left.as_bytes(), right.as_bytes()));
        assert_eq!(names, ["9", "10", "a02", "a2", "a10", "b"]);
    }
}

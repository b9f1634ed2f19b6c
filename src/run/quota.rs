//! The limit on all the files of a run together.

use std::path::Path;
use std::time::Instant;

use walkdir::WalkDir;

use super::native::bytes_on_disk;

/// Even an empty file costs this much, so that the number of files is limited too.
const MIN_ENTRY_BYTES: u64 = 4 << 10;
/// After measuring a folder, it rests for this many times as long.
const REST_FACTOR: u32 = 10;

/// Measures a scratch folder, without spending much of a run's time on it.
pub struct Quota<'a> {
    folder: &'a Path,
    max_bytes: u64,
    next_look: Instant,
}

impl<'a> Quota<'a> {
    pub fn new(folder: &'a Path, max_bytes: u64) -> Self {
        Self {
            folder,
            max_bytes,
            next_look: Instant::now(),
        }
    }

    /// Looks only if a look is due. `nameless_bytes` are in open files that are in no folder.
    pub fn seems_exceeded(&mut self, nameless_bytes: impl FnOnce() -> u64) -> bool {
        let start = Instant::now();
        if start < self.next_look {
            return false;
        }
        let is_exceeded = self.is_exceeded(nameless_bytes());
        self.next_look = Instant::now() + start.elapsed() * REST_FACTOR;
        is_exceeded
    }

    pub fn is_exceeded(&self, nameless_bytes: u64) -> bool {
        let entries = WalkDir::new(self.folder).min_depth(1).into_iter().flatten();
        let mut bytes = nameless_bytes;
        for file in entries.flat_map(|entry| entry.path().symlink_metadata()) {
            bytes += MIN_ENTRY_BYTES.max(bytes_on_disk(&file));
            if bytes > self.max_bytes {
                break;
            }
        }
        bytes > self.max_bytes
    }
}

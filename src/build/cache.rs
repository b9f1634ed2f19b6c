//! Built programs, by a hash of all that went into them. Any number of judges may share it.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::sync::Once;
use std::time::{Duration, SystemTime};

use walkdir::WalkDir;

use crate::disk::{RealPath, STAGING_PREFIX, cache_folder, cannot_write, extension, file_name};
use crate::model::Result;
use crate::run::{Scratch, make_executable, may_execute, remove_all};

/// Holds a hash of the rest of its entry. Its time is that of the last use.
const CHECKSUM: &str = ".banrye-seal";
/// The file that makes an entry a precompiled header.
pub const PRECOMPILED_HEADER: &str = "precompiled.h.gch";
const MAX_HEADER_BYTES_IN_ALL: u64 = 640 << 20;
const COUNTER_EXTENSION: &str = "uses";
const KEPT_UNUSED: Duration = Duration::from_secs(14 * 24 * 60 * 60);

/// A folder with one entry for each build.
pub struct Cache {
    folder: PathBuf,
    /// Stands in where the usual folder cannot be written.
    _temporary: Option<Scratch>,
    pruning: Once,
    opened: SystemTime,
}

impl Cache {
    pub fn open() -> Result<Self> {
        let (folder, temporary) = match usual_folder() {
            Some(folder) => (folder, None),
            None => {
                let scratch = Scratch::new(&std::env::temp_dir(), Vec::new())?;
                (scratch.path().to_owned(), Some(scratch))
            }
        };
        Ok(Self {
            folder,
            _temporary: temporary,
            pruning: Once::new(),
            opened: SystemTime::now(),
        })
    }

    pub fn folder(&self) -> &Path {
        &self.folder
    }

    /// `None` for a damaged entry too.
    pub fn get(&self, key: blake3::Hash) -> Option<PathBuf> {
        let entry = self.entry(key);
        is_whole(&entry).then(|| {
            let _ = File::open(entry.join(CHECKSUM))
                .and_then(|checksum| checksum.set_modified(SystemTime::now()));
            entry
        })
    }

    /// Moves a finished build, made in [`Self::folder`], to its place.
    pub fn put(&self, key: blake3::Hash, build: &Path) -> Result<PathBuf> {
        self.pruning.call_once(|| self.prune());
        let entry = self.entry(key);
        let publish = || {
            // The sandbox keeps a linker from marking its output executable.
            for file in files(build)? {
                make_executable(&file)?;
            }
            File::create_new(build.join(CHECKSUM))?.write_all(contents(build)?.as_bytes())?;
            // Another judge may get there first, before or after a damaged entry is cleared.
            let place = || {
                fs::rename(build, &entry)
                    .or_else(|cause| if is_whole(&entry) { Ok(()) } else { Err(cause) })
            };
            place().or_else(|_| {
                let _ = remove_all(&entry);
                place()
            })
        };
        publish().map_err(|cause| cannot_write(&entry, cause))?;
        if entry.join(PRECOMPILED_HEADER).exists() {
            self.prune_headers();
        }
        Ok(entry)
    }

    /// How often an entry that does not exist would have been of use, and whether that was all before this run.
    pub fn uses(&self, key: blake3::Hash) -> (u64, bool) {
        let Ok(counter) = self.counter(key).metadata() else {
            return (0, false);
        };
        // A file's time may lag behind the clock by a tick, which is far less than a compile takes.
        (
            counter.len(),
            counter.modified().is_ok_and(|time| time < self.opened),
        )
    }

    pub fn count_use(&self, key: blake3::Hash) {
        let counter = File::options()
            .create(true)
            .append(true)
            .open(self.counter(key));
        let _ = counter.and_then(|mut counter| counter.write_all(b"."));
    }

    pub fn forget_uses(&self, key: blake3::Hash) {
        let _ = fs::remove_file(self.counter(key));
    }

    /// A file that is as long as its count.
    fn counter(&self, key: blake3::Hash) -> PathBuf {
        self.entry(key).with_extension(COUNTER_EXTENSION)
    }

    fn entry(&self, key: blake3::Hash) -> PathBuf {
        self.folder.join(&key.to_hex()[..32])
    }

    fn prune(&self) {
        for (last_use, entry) in self.entries() {
            if last_use.elapsed().is_ok_and(|age| age > KEPT_UNUSED) {
                let _ = remove_all(&entry);
            }
        }
    }

    /// Keeps the most recently used.
    fn prune_headers(&self) {
        let mut bytes = 0;
        for (_, entry) in self.entries().into_iter().rev() {
            if let Ok(header) = entry.join(PRECOMPILED_HEADER).metadata() {
                bytes += header.len();
                if bytes > MAX_HEADER_BYTES_IN_ALL {
                    let _ = remove_all(&entry);
                }
            }
        }
    }

    /// What the judge has put in the folder, with the time of its last use, oldest first.
    fn entries(&self) -> Vec<(SystemTime, PathBuf)> {
        let mut entries = Vec::new();
        for entry in self.folder.read_dir().into_iter().flatten().flatten() {
            let entry = entry.path();
            let has_no_checksum = extension(&entry) == COUNTER_EXTENSION
                || file_name(&entry).starts_with(STAGING_PREFIX);
            let dated = if has_no_checksum {
                entry.clone()
            } else {
                entry.join(CHECKSUM)
            };
            if let Ok(time) = dated.metadata().and_then(|file| file.modified()) {
                entries.push((time, entry));
            }
        }
        entries.sort();
        entries
    }
}

/// `None` if it cannot be written.
fn usual_folder() -> Option<PathBuf> {
    let folder = cache_folder()?.join("builds");
    fs::create_dir_all(&folder).ok()?;
    tempfile::tempfile_in(&folder).ok()?;
    folder.real_path().ok()
}

pub fn is_whole(entry: &Path) -> bool {
    let checksum = crate::disk::read(&entry.join(CHECKSUM), 1);
    checksum.is_ok_and(|checksum| contents(entry).is_ok_and(|hash| checksum == hash.as_bytes()))
}

pub fn files(entry: &Path) -> io::Result<Vec<PathBuf>> {
    let mut files = Vec::new();
    for found in WalkDir::new(entry).sort_by_file_name() {
        let found = found?;
        if found.file_type().is_file() && found.file_name() != CHECKSUM {
            files.push(found.into_path());
        }
    }
    Ok(files)
}

fn contents(entry: &Path) -> io::Result<blake3::Hash> {
    let mut hasher = blake3::Hasher::new();
    for path in files(entry)? {
        let (name, metadata) = (path.strip_prefix(entry).ok(), path.metadata()?);
        let heading = format!("{name:?} {} {}\n", metadata.len(), may_execute(&metadata));
        hasher.update(heading.as_bytes());
        // Reading 100 MB would cost a good part of what it saves, and a compile that fails is repeated without it.
        if !path.ends_with(PRECOMPILED_HEADER) {
            hasher.update_reader(File::open(&path)?)?;
        }
    }
    Ok(hasher.finalize())
}

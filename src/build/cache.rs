//! Built programs, by a hash of all that went into them. Any number of judges may share it.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::sync::Once;
use std::time::{Duration, SystemTime};

use etcetera::BaseStrategy;
use walkdir::WalkDir;

use crate::disk::cannot_write;
use crate::model::Result;
use crate::run::unix::supervisor::{Scratch, remove};
use crate::run::{make_executable, may_execute};

const FOLDER_VARIABLE: &str = "BANRYE_CACHE";
/// Holds a hash of the rest of its entry. Its time is that of the last use.
const SEAL: &str = ".banrye-seal";
const KEPT_UNUSED: Duration = Duration::from_secs(14 * 24 * 60 * 60);

pub struct Cache {
    folder: PathBuf,
    /// Stands in where the usual folder cannot be written.
    _temporary: Option<Scratch>,
    pruning: Once,
}

impl Cache {
    pub fn open() -> Result<Self> {
        let chosen = std::env::var_os(FOLDER_VARIABLE)
            .filter(|folder| !folder.is_empty())
            .map(PathBuf::from);
        let usual = chosen.or_else(|| {
            Some(
                etcetera::choose_base_strategy()
                    .ok()?
                    .cache_dir()
                    .join("banrye"),
            )
        });
        let usable = usual
            .map(|folder| folder.join("builds"))
            .and_then(|folder| {
                fs::create_dir_all(&folder)
                    .and_then(|()| tempfile::tempfile_in(&folder))
                    .and_then(|_| folder.canonicalize())
                    .ok()
            });
        let (folder, temporary) = match usable {
            Some(folder) => (folder, None),
            None => Scratch::new(&std::env::temp_dir(), Vec::new())
                .map(|scratch| (scratch.path().to_owned(), Some(scratch)))?,
        };
        Ok(Self {
            folder,
            _temporary: temporary,
            pruning: Once::new(),
        })
    }

    pub fn folder(&self) -> &Path {
        &self.folder
    }

    /// `None` for a damaged entry too.
    pub fn get(&self, key: blake3::Hash) -> Option<PathBuf> {
        let entry = self.entry(key);
        is_whole(&entry).then(|| {
            let _ =
                File::open(entry.join(SEAL)).and_then(|seal| seal.set_modified(SystemTime::now()));
            entry
        })
    }

    /// Moves a finished build, made in [`Self::folder`], to its place.
    pub fn put(&self, key: blake3::Hash, build: &Path) -> Result<PathBuf> {
        self.pruning.call_once(|| self.prune());
        let entry = self.entry(key);
        let publish = || {
            // The sandbox keeps a linker from marking its output executable.
            files(build).try_for_each(|file| make_executable(&file?))?;
            File::create_new(build.join(SEAL))?.write_all(contents(build)?.as_bytes())?;
            // Another judge may get there first, before or after a damaged entry is cleared.
            let place = || {
                fs::rename(build, &entry)
                    .or_else(|cause| if is_whole(&entry) { Ok(()) } else { Err(cause) })
            };
            place().or_else(|_| {
                let _ = remove(&entry);
                place()
            })
        };
        publish().map_err(|cause| cannot_write(&entry, cause))?;
        Ok(entry)
    }

    fn entry(&self, key: blake3::Hash) -> PathBuf {
        self.folder.join(&key.to_hex()[..32])
    }

    fn prune(&self) {
        for entry in self
            .folder
            .read_dir()
            .into_iter()
            .flatten()
            .flatten()
            .map(|entry| entry.path())
        {
            let last_use = entry.join(SEAL).metadata().and_then(|seal| seal.modified());
            if last_use.is_ok_and(|time| time.elapsed().is_ok_and(|age| age > KEPT_UNUSED)) {
                let _ = remove(&entry);
            }
        }
    }
}

pub fn is_whole(entry: &Path) -> bool {
    let seal = crate::disk::read(&entry.join(SEAL), 1);
    seal.is_ok_and(|seal| contents(entry).is_ok_and(|hash| seal == hash.as_bytes()))
}

fn files(entry: &Path) -> impl Iterator<Item = io::Result<PathBuf>> {
    let all = WalkDir::new(entry).sort_by_file_name().into_iter();
    let wanted = all.filter(|file| {
        file.as_ref().map_or(true, |file| {
            file.file_type().is_file() && file.file_name() != SEAL
        })
    });
    wanted.map(|file| Ok(file?.into_path()))
}

fn contents(entry: &Path) -> io::Result<blake3::Hash> {
    let mut hasher = blake3::Hasher::new();
    for path in files(entry) {
        let path = path?;
        let file = File::open(&path)?;
        let metadata = file.metadata()?;
        hasher.update(
            path.strip_prefix(entry)
                .unwrap_or(&path)
                .as_os_str()
                .as_encoded_bytes(),
        );
        hasher.update(format!("\0{} {}\n", metadata.len(), may_execute(&metadata)).as_bytes());
        hasher.update_reader(file)?;
    }
    Ok(hasher.finalize())
}

//! Bounded reads.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use serde::de::DeserializeOwned;

use super::cannot_read;
use crate::model::{Error, Result};
use crate::text::{decode, say};

/// For one input or expected answer.
pub const MAX_INPUT_MB: u64 = 128;
/// For a source, a header, a pasted text or a settings file.
pub const MAX_SOURCE_MB: u64 = 8;

/// Refuses anything but a regular file, since opening a pipe can block for ever.
pub fn open(path: &Path) -> Result<File> {
    let metadata = path.metadata().map_err(|cause| cannot_read(path, cause))?;
    if !metadata.is_file() {
        let cause = say!("not a regular file", "일반 파일이 아닙니다");
        return Err(cannot_read(path, io::Error::other(cause)));
    }
    File::open(path).map_err(|cause| cannot_read(path, cause))
}

pub fn read(path: &Path, max_mb: u64) -> Result<Vec<u8>> {
    let file = open(path)?;
    if file
        .metadata()
        .is_ok_and(|metadata| metadata.len() > max_mb << 20)
    {
        return Err(too_large(path, max_mb));
    }
    read_stream(file, path, max_mb)
}

/// At most the first `length` bytes.
pub fn read_start(path: &Path, length: u64) -> Result<Vec<u8>> {
    let mut start = Vec::new();
    let read = open(path)?.take(length).read_to_end(&mut start);
    read.map_err(|cause| cannot_read(path, cause))?;
    Ok(start)
}

pub fn read_stream(stream: impl Read, name: &Path, max_mb: u64) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    let length = stream
        .take((max_mb << 20) + 1)
        .read_to_end(&mut bytes)
        .map_err(|cause| cannot_read(name, cause))?;
    if length as u64 > max_mb << 20 {
        Err(too_large(name, max_mb))
    } else {
        Ok(bytes)
    }
}

pub fn read_text(path: &Path) -> Result<String> {
    Ok(decode(&read(path, MAX_SOURCE_MB)?))
}

pub fn read_toml<T: DeserializeOwned>(path: &Path) -> Result<T> {
    toml::from_str(&read_text(path)?)
        .map_err(|cause| Error::input(cause.to_string().trim_end()).at(path.display()))
}

fn too_large(path: &Path, max_mb: u64) -> Error {
    Error::input(say!(
        "too large: the limit is {max_mb} MB",
        "너무 큽니다. 한도는 {max_mb} MB입니다"
    ))
    .at(path.display())
}

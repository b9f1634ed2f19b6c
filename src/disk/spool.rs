//! A nameless temporary file that keeps the judge's memory flat.

use std::fs::File;
use std::io::{Read, Seek, SeekFrom, Write};
use std::sync::{Mutex, PoisonError};

use super::cannot_write;
use crate::model::{Error, Result};

/// Holds byte strings on disk until they are asked for again.
pub struct Spool(Mutex<File>);

/// Where one byte string is in a [`Spool`].
#[derive(Clone, Copy)]
pub struct Ticket {
    start: u64,
    length: usize,
}

impl Spool {
    pub fn new() -> Result<Self> {
        Ok(Self(Mutex::new(tempfile::tempfile().map_err(failure)?)))
    }

    pub fn put(&self, bytes: &[u8]) -> Result<Ticket> {
        let mut file = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        let start = file.seek(SeekFrom::End(0)).map_err(failure)?;
        file.write_all(bytes).map_err(failure)?;
        let length = bytes.len();
        Ok(Ticket { start, length })
    }

    pub fn get(&self, ticket: Ticket) -> Result<Vec<u8>> {
        let mut file = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        let mut bytes = vec![0; ticket.length];
        file.seek(SeekFrom::Start(ticket.start)).map_err(failure)?;
        file.read_exact(&mut bytes).map_err(failure)?;
        Ok(bytes)
    }
}

fn failure(cause: std::io::Error) -> Error {
    cannot_write(&std::env::temp_dir(), cause)
}

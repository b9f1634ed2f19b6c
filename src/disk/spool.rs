//! A nameless temporary file that keeps the judge's memory flat.

use std::fs::File;
use std::os::unix::fs::FileExt;
use std::sync::atomic::{AtomicU64, Ordering};

use super::cannot_write;
use crate::model::{Error, Result};

pub struct Spool {
    file: File,
    end: AtomicU64,
}

#[derive(Clone, Copy)]
pub struct Ticket {
    start: u64,
    length: usize,
}

impl Spool {
    pub fn new() -> Result<Self> {
        Ok(Self {
            file: tempfile::tempfile().map_err(failure)?,
            end: AtomicU64::new(0),
        })
    }

    pub fn put(&self, bytes: &[u8]) -> Result<Ticket> {
        let start = self.end.fetch_add(bytes.len() as u64, Ordering::Relaxed);
        self.file.write_all_at(bytes, start).map_err(failure)?;
        Ok(Ticket {
            start,
            length: bytes.len(),
        })
    }

    pub fn get(&self, ticket: Ticket) -> Result<Vec<u8>> {
        let mut bytes = vec![0; ticket.length];
        self.file
            .read_exact_at(&mut bytes, ticket.start)
            .map_err(failure)?;
        Ok(bytes)
    }
}

fn failure(cause: std::io::Error) -> Error {
    cannot_write(&std::env::temp_dir(), cause)
}

//! A FILE argument that may stand for standard input.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use crate::disk::cannot_read;
use crate::model::Result;

/// A named file, or standard input for none or `-`, and what to call it.
pub fn open_input(file: Option<&Path>) -> Result<(Box<dyn Read>, &Path)> {
    match file.filter(|file| *file != Path::new("-")) {
        Some(file) => Ok((
            Box::new(File::open(file).map_err(|cause| cannot_read(file, cause))?),
            file,
        )),
        None => Ok((Box::new(io::stdin().lock()), Path::new("<stdin>"))),
    }
}

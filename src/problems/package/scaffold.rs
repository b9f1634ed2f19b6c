//! A small working problem to start from.

use std::path::Path;

use include_dir::{Dir, include_dir};

static EXAMPLE: Dir<'_> = include_dir!("$CARGO_MANIFEST_DIR/cases/pair-sum");

pub const WRONG_SOLUTION: &str = "solutions/wrong_answer/same_entry_twice.py";

pub fn files() -> Vec<(&'static Path, &'static [u8])> {
    let (mut folders, mut files) = (vec![&EXAMPLE], Vec::new());
    while let Some(folder) = folders.pop() {
        folders.extend(folder.dirs());
        files.extend(folder.files().map(|file| (file.path(), file.contents())));
    }
    files
}

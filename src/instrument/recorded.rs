//! Recordings of Python programs that are kept as files, so that unit tests need run no process.
//!
//! One that is missing from tests/fixtures/recorded is recorded there with `python3`. After a change to
//! the probes or to what a test requests, delete that folder and run the tests to record it anew.

use std::fs;
use std::path::Path;
use std::process::Command;

use super::copy::{RECORD_FILE, REQUEST_FILE, assemble};
use super::plan::{Plan, Tracing};
use super::recording::Recording;
use super::request::{Events, Request};
use crate::syntax::Outline;

pub fn recorded(outline: &Outline, input: &str, events: Events) -> Recording {
    let Events {
        counted,
        detailed,
        variables,
        first_hit,
        last_hit,
        ..
    } = &events;
    let source = outline.syntax.text;
    let key = format!("{source}{input}{counted:?}{detailed:?}{variables:?}{first_hit}-{last_hit}");
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures/recorded");
    let file = folder.join(&blake3::hash(key.as_bytes()).to_hex()[..12]);
    if !file.exists() {
        fs::create_dir_all(folder).unwrap();
        fs::write(&file, record(outline, input, &Request::of(events))).unwrap();
    }
    Recording::parse(&fs::read_to_string(file).unwrap(), outline)
}

fn record(outline: &Outline, input: &str, request: &Request) -> Vec<u8> {
    let plan = Plan {
        tracing: Some(Tracing::MostlyCollections),
        ..Plan::default()
    };
    let (variant, _) = assemble(outline, &plan);
    let folder = tempfile::tempdir().unwrap();
    let files = [
        ("main.py".to_owned(), variant.text.unwrap()),
        ("input".to_owned(), input.to_owned()),
        (REQUEST_FILE.to_owned(), request.text(outline, 0)),
    ];
    for (name, text) in files.into_iter().chain(variant.files) {
        fs::write(folder.path().join(name), text).unwrap();
    }
    let input = fs::File::open(folder.path().join("input")).unwrap();
    let mut python = Command::new("python3");
    python.arg("main.py").current_dir(&folder).stdin(input);
    python.output().expect("recording needs python3");
    fs::read(folder.path().join(RECORD_FILE)).unwrap()
}

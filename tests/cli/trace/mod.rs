//! Locating a wrong move, search or answer. Each test puts one bug into a right program.

mod answer;
mod claims;
mod limits;
mod moves;
mod search;

use serde_json::Value;

use crate::support::{Desk, can_run, project};

/// A program of tests/fixtures/trace with one kind of edit, and a board on which it then fails.
struct Bug {
    desk: Desk,
    name: &'static str,
    source: String,
}

impl Bug {
    fn new(name: &'static str, right: &str, wrong: &str, board: &str) -> Option<Self> {
        let source = std::fs::read_to_string(project("tests/fixtures/trace").join(name)).unwrap();
        assert!(source.contains(right), "{name} has no {right}");
        let (desk, source) = (Desk::new(), source.replace(right, wrong));
        let side = board.split('/').count();
        desk.write(name, &source);
        desk.write(
            "cases/1.in",
            format!("{side}\n{}\n", board.replace(" / ", "\n")),
        );
        can_run(name).then_some(Self { desk, name, source })
    }

    /// The locations that come from the tracer.
    fn locations(&self, flags: &str) -> Vec<Value> {
        let command = format!("test --cases cases --json -j 1 {flags} {}", self.name);
        let report = self.desk.banrye(&command).exits(1).json();
        let mut found = Vec::new();
        collect_locations(&report, &mut found);
        found.retain(|it| ["move", "search", "answer"].contains(&it["kind"].as_str().unwrap()));
        found
    }

    #[track_caller]
    fn is_located(&self, kind: &str, code: &str, words: &str) -> Value {
        let location = self
            .locations("")
            .into_iter()
            .next()
            .expect("there is no location");
        let line = location["line"].as_u64().unwrap() as usize;
        let text = self.source.lines().nth(line - 1).unwrap();
        let message = location["message"].as_str().unwrap();
        assert!(
            location["kind"] == kind && text.contains(code),
            "{text}: {location}"
        );
        assert!(message.contains(words), "{message}");
        location
    }
}

fn collect_locations(value: &Value, found: &mut Vec<Value>) {
    if let Some(locations) = value["locations"].as_array() {
        found.clone_from(locations);
    }
    let members = value.as_object().into_iter().flat_map(|it| it.values());
    for inner in members.chain(value.as_array().into_iter().flatten()) {
        collect_locations(inner, found);
    }
}

/// Expects a location of this kind at the line that has `code`, with `words` in its message.
#[track_caller]
fn check(name: &'static str, [right, wrong, board]: [&str; 3], [kind, code, words]: [&str; 3]) {
    if let Some(bug) = Bug::new(name, right, wrong, board) {
        bug.is_located(kind, code, words);
    }
}

const BRINK: &str = "0 0 2 / 0 8 4 / 0 0 2";
const NEEDS_THREE: &str = "0 0 2 / 0 0 4 / 2 0 0";
const NEEDS_FIVE: &str = "2 4 2 / 8 0 0 / 0 0 0";

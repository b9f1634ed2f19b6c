//! A place in the user's own source at which a program goes wrong.

use serde::{Deserialize, Serialize};

/// A line of the user's file, and what is known to happen there.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Location {
    pub kind: LocationKind,
    /// Counted from 1.
    pub line: u32,
    /// Whole sentences, with code between backticks.
    pub message: String,
    /// The line and its neighbours.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub source: Vec<SourceLine>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub figures: Vec<Figure>,
}

impl Location {
    pub fn new(kind: LocationKind, line: u32, message: String) -> Self {
        Self {
            kind,
            line,
            message,
            source: Vec::new(),
            figures: Vec::new(),
        }
    }
}

/// What sort of bug a location shows.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum LocationKind {
    Move,
    Search,
    Answer,
    Memory,
    Warning,
    Crash,
    Hang,
    Slow,
}

/// One numbered line of the user's file.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct SourceLine {
    pub line: u32,
    pub text: String,
}

/// A grid of numbers with a caption. A 0 is drawn as an empty cell.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Figure {
    pub caption: String,
    pub cells: Vec<Vec<u32>>,
    /// The row and column of each cell to highlight.
    pub marked: Vec<(usize, usize)>,
}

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
    /// For a fix, the lines that it removes and adds, each after its `-` or `+`.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub change: Vec<String>,
    /// Whether a trace showed that this line itself is at fault, and not only that the fault shows there.
    #[serde(skip)]
    pub is_proven: bool,
}

impl Location {
    pub fn new(kind: LocationKind, line: u32, message: String) -> Self {
        Self {
            kind,
            line,
            message,
            source: Vec::new(),
            figures: Vec::new(),
            change: Vec::new(),
            is_proven: false,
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
    Fix,
}

/// An edit with which a program has passed everything that was tried.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Fix {
    /// A unified diff of the user's file.
    pub patch: String,
    /// The exact bytes, if they are not UTF-8.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub patch_hex: Option<String>,
    pub lines: Vec<u32>,
    /// How many different inputs the edited program passed.
    pub inputs: usize,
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

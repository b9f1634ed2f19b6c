//! What 2048 adds to a report's JSON.

use serde::{Deserialize, Serialize};

use super::board::{Cell, Grid};

/// The result of diagnosing a program.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Findings {
    /// Mistakes that predict every output seen, best fit first.
    pub diagnosis: Vec<Diagnosis>,
    /// How many of the program's outputs were checked.
    pub outputs_seen: usize,
    /// How the program does on the failing board's mirror images and rotations.
    /// Filled only when no mistake fits.
    pub symmetries: Vec<SymmetryResult>,
}

/// A known mistake that predicts every output of the program.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Diagnosis {
    pub id: String,
    /// Letters in the order `UDLR`; all four for a mistake that is not tied to a direction.
    pub directions: String,
    /// For `move-count`: how many moves the program makes.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub moves: Option<usize>,
    #[serde(default, skip_serializing_if = "Option::is_none", rename = "parting")]
    pub divergence: Option<Divergence>,
}

/// The move after which the right board and the wrong board first differ.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Divergence {
    /// The moves from the failing board, as letters; the last one goes wrong.
    pub moves: String,
    /// A line that the last move gets wrong, read left to right or top to bottom.
    pub line: Vec<u32>,
    pub right: Vec<u32>,
    pub wrong: Vec<u32>,
}

/// Whether the program is right on one rotation or mirror image of the failing board.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct SymmetryResult {
    /// One of `Symmetry::name`.
    pub symmetry: String,
    pub passes: bool,
}

/// Moves that the user chose, and the largest tile after them.
#[derive(Serialize)]
pub struct Playthrough {
    #[serde(flatten)]
    pub walkthrough: Walkthrough,
    pub largest: u32,
}

/// A board, its answer and some moves: unless the user chose them, the fewest that reach it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Walkthrough {
    pub start: Grid,
    pub steps: Vec<PlayedMove>,
    pub answer: u32,
}

/// One move, and the board after it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct PlayedMove {
    /// `U`, `D`, `L` or `R`.
    pub direction: char,
    pub board: Grid,
    /// The row and column of each tile that this move made by merging.
    pub merged: Vec<Cell>,
}

//! What 2048 adds to a report's JSON.

use serde::{Deserialize, Serialize};

/// Rows of tile values, with 0 for an empty cell.
pub type Grid = Vec<Vec<u32>>;

/// The result of diagnosing a program.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Findings {
    /// Mistakes that predict every output seen, best fit first.
    pub diagnosis: Vec<Diagnosis>,
    /// How many of the program's outputs were weighed.
    pub outputs_seen: usize,
    /// How the program does on the failing board's mirror images and rotations.
    /// Filled only when no mistake fits.
    pub symmetries: Vec<SymmetryResult>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Diagnosis {
    pub id: String,
    /// Letters in the order `UDLR`; all four for a mistake that is not tied to a direction.
    pub directions: String,
    /// For `move-count`: how many moves the program makes.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub moves: Option<usize>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub parting: Option<Parting>,
}

/// The move at which the right and the wrong board part.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Parting {
    /// The moves from the failing board, as letters; the last one goes wrong.
    pub moves: String,
    /// A line that the last move gets wrong, read left to right or top to bottom.
    pub line: Vec<u32>,
    pub right: Vec<u32>,
    pub wrong: Vec<u32>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct SymmetryResult {
    /// One of `Symmetry::name`.
    pub symmetry: String,
    pub passes: bool,
}

/// A board and a shortest sequence of moves that reaches its answer.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Walkthrough {
    pub start: Grid,
    pub steps: Vec<Step>,
    pub answer: u32,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Step {
    /// `U`, `D`, `L` or `R`.
    pub direction: char,
    pub board: Grid,
    /// The row and column of each tile that this move made by merging.
    pub merged: Vec<(usize, usize)>,
}

//! A suite while it is being derived.

use banrye::internals::{Board, ROUTE_MOVES as MOVES, Random, fast};

use crate::climb::climb;
use crate::coverage::Coverage;

/// Apart from the group `bounds`.
pub const MAX_CASES: usize = 150;
const BUDGET: usize = 3000;

/// A board of the suite, and why it is there.
pub struct DerivedCase {
    /// `GROUP/NAME`.
    pub name: String,
    pub moves: usize,
    /// In English and in Korean.
    pub reasons: [String; 2],
    pub board: Board,
}

impl DerivedCase {
    pub fn files(&self) -> [(String, String); 3] {
        let [english, korean] = &self.reasons;
        let notes = format!("reason = \"{english}\"\nreason_ko = \"{korean}\"\n");
        let answer = fast::answer(&self.board, self.moves);
        let folder = folder(self.moves);
        [
            ("input.txt", self.board.to_string()),
            ("expected.txt", format!("{answer}\n")),
            ("case.toml", notes),
        ]
        .map(|(file, text)| (format!("{folder}/{}/{file}", self.name), text))
    }
}

pub fn folder(moves: usize) -> &'static str {
    match moves {
        MOVES => "cases/12100",
        _ => "cases/12094",
    }
}

/// The cases so far, and what they have yet to catch.
pub struct SuiteBuilder {
    pub cases: Vec<DerivedCase>,
    pub coverage: Coverage,
}

impl SuiteBuilder {
    pub fn add(&mut self, name: &str, reasons: [&str; 2], board: Board) {
        self.coverage.record(&board);
        self.cases.push(DerivedCase {
            name: name.into(),
            moves: MOVES,
            reasons: reasons.map(String::from),
            board,
        });
    }

    /// Adds a new board for which `holds` is true, if the search finds one.
    pub fn search(
        &mut self,
        name: &str,
        reasons: [&str; 2],
        start: impl Fn(&mut Random) -> Board,
        holds: impl Fn(&Board) -> bool,
    ) {
        let is_new = |board: &Board| self.cases.iter().all(|case| case.board != *board);
        let holds = |board: &Board| holds(board) && is_new(board);
        let random = &mut Random::new(name, 0, 0);
        if let Some(board) = climb(&self.coverage, BUDGET, random, start, holds) {
            self.add(name, reasons, board);
        }
    }
}

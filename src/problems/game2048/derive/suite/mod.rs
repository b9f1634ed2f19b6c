//! The cases of `cases/12100`. Each is there for one stated reason; among the boards that serve
//! it, the search takes the one that catches most of what earlier cases missed.

mod extremes;
mod faults;
mod large;
mod routes;
#[cfg(test)]
mod tests;

use std::collections::BTreeMap;

use super::MOVES;
use super::climb::sharpest;
use super::tally::{Mutant, Tally};
use crate::model::Random;
use crate::problems::game2048::board::{Board, tile_value};
use crate::problems::game2048::generate::route::Route;
use crate::problems::game2048::plain;

const FOLDER: &str = "cases/12100";
const MAX_CASES: usize = 150;
const CATCHES: usize = 2;
const EFFORT: usize = 3000;

pub struct Case {
    /// `GROUP/NAME`.
    name: String,
    reason: String,
    board: Board,
}

impl Case {
    pub fn files(&self) -> [(String, String); 3] {
        let answer = tile_value(plain::best_tile(&self.board, MOVES));
        [
            ("input.txt", self.board.to_string()),
            ("expected.txt", format!("{answer}\n")),
            ("case.toml", format!("reason = \"{}\"\n", self.reason)),
        ]
        .map(|(file, text)| (format!("{FOLDER}/{}/{file}", self.name), text))
    }
}

pub fn cases(needles: &BTreeMap<Route, Board>) -> Vec<Case> {
    let small = Mutant::all()
        .into_iter()
        .filter(|one| !one.needs_large_board());
    let mut suite = Suite {
        cases: Vec::new(),
        tally: Tally::new(small, CATCHES),
    };
    // Small boards go first: what they catch need not be weighed on costly large ones.
    extremes::add_sample(&mut suite);
    extremes::add_tiny(&mut suite);
    faults::add_merge_patterns(&mut suite);
    routes::add_routes(&mut suite, needles);
    extremes::add_values(&mut suite);
    extremes::add_frozen(&mut suite);
    large::add_large(&mut suite, needles);
    faults::add_uncaught(&mut suite);
    suite.cases
}

struct Suite {
    cases: Vec<Case>,
    tally: Tally,
}

impl Suite {
    fn add(&mut self, name: &str, reason: &str, board: Board) {
        self.tally.record(&board);
        self.cases.push(Case {
            name: name.into(),
            reason: reason.into(),
            board,
        });
    }

    /// Adds a new board for which `holds` is true, if the search finds one.
    fn search(
        &mut self,
        name: &str,
        reason: &str,
        start: impl Fn(&mut Random) -> Board,
        holds: impl Fn(&Board) -> bool,
    ) {
        let is_new = |board: &Board| self.cases.iter().all(|case| case.board != *board);
        let holds = |board: &Board| holds(board) && is_new(board);
        let random = &mut Random::new(name, 0, 0);
        if let Some(board) = sharpest(&self.tally, EFFORT, random, start, holds) {
            self.add(name, reason, board);
        }
    }
}

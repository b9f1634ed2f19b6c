//! Every side up to 20, on boards whose last row and column decide the answer.

use std::collections::BTreeMap;

use banrye::internals::{
    Board, Direction, MAX_SIDE, ROUTE_MOVES as MOVES, Random, Route, SMALL_SIDE, any_board,
    rescaled, resized,
};

use super::builder::SuiteBuilder;
use crate::climb::{borders_matter, climb, needs_move};
use crate::coverage::Coverage;
use crate::mutants::Mutant;

const MAX_LARGEST_CASES: usize = 18;
/// Shared among the mutants still wanted, so the last few get the longest search.
const WORK: usize = 1_500_000;

pub fn add_large(suite: &mut SuiteBuilder, needles: &BTreeMap<Route, Board>) {
    let needles: Vec<_> = needles.values().collect();
    // A bug may show only past some size, so the known rule mistakes are caught afresh.
    let rules = Mutant::all(|one| one.is_basic() && one.breaks_rules());
    let largest = [rules.clone(), Mutant::all(Mutant::needs_large_board)].concat();
    let mut coverage = Coverage::new(largest, 1, MOVES, suite.coverage.step);
    for number in 1..=MAX_LARGEST_CASES {
        if coverage.wanted.is_empty() {
            break;
        }
        let name = format!("large/{MAX_SIDE}x{MAX_SIDE}-{number:02}");
        add_one(suite, &name, MAX_SIDE, &mut coverage, &needles);
    }
    let mut coverage = Coverage::new(rules, 4, MOVES, suite.coverage.step);
    for side in SMALL_SIDE + 1..MAX_SIDE {
        let name = format!("large/{side:02}x{side:02}");
        add_one(suite, &name, side, &mut coverage, &needles);
    }
}

fn add_one(
    suite: &mut SuiteBuilder,
    name: &str,
    side: usize,
    coverage: &mut Coverage,
    needles: &[&Board],
) {
    let start = |random: &mut Random| match random.pick(needles) {
        // Needles nearly always qualify and crowds seldom do, so few are drawn.
        needle if needle.side() <= side && random.percent(3) => {
            resized(&rescaled(needle, random), side, random)
        }
        _ => any_board(MOVES, side, random),
    };
    let holds = |board: &Board| {
        needs_move(board, MOVES) && borders_matter(board, &[Direction::Down, Direction::Right])
    };
    let budget = WORK / (coverage.wanted.len() + 1);
    let found = climb(coverage, budget, &mut Random::new(name, 0, 0), start, holds);
    let board = found.expect("such boards are common");
    coverage.record(&board);
    let reason = format!(
        "N is {side}, and the answer needs the last row, the last column and all five moves."
    );
    let korean = format!(
        "N이 {side}이고, 마지막 행과 마지막 열을 쓰면서 다섯 번 모두 움직여야 정답이 나옵니다."
    );
    suite.add(name, [&reason, &korean], board);
}

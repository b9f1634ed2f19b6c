//! Every side up to 20, on boards whose last row and column decide the answer.

use std::collections::BTreeMap;

use super::Suite;
use crate::model::Random;
use crate::problems::game2048::board::{Board, Direction, MAX_SIDE};
use crate::problems::game2048::derive::climb::{borders_matter, fresh, needs_move, sharpest};
use crate::problems::game2048::derive::tally::{Mutant, Tally};
use crate::problems::game2048::derive::{MOVES, SMALL_SIDE};
use crate::problems::game2048::generate::disguise::{rescaled, spread};
use crate::problems::game2048::generate::route::Route;

const MAX_LARGEST_CASES: usize = 18;
/// Shared among the faults still wanted, so the last few get the longest search.
const WORK: usize = 1_500_000;

pub fn add_large(suite: &mut Suite, needles: &BTreeMap<Route, Board>) {
    let needles: Vec<_> = needles.values().collect();
    // A fault may show only past some size, so the known rule mistakes are caught afresh.
    let rules = Mutant::all()
        .into_iter()
        .filter(Mutant::is_basic)
        .filter(Mutant::breaks_rules);
    let far_slips = Mutant::all().into_iter().filter(Mutant::needs_large_board);

    let mut tally = Tally::new(rules.clone().chain(far_slips), 1);
    for number in 1..=MAX_LARGEST_CASES {
        if tally.wanted().is_empty() {
            break;
        }
        let name = format!("large/{MAX_SIDE}x{MAX_SIDE}-{number:02}");
        add_one(suite, &name, MAX_SIDE, &mut tally, &needles);
    }
    let mut tally = Tally::new(rules, 4);
    for side in SMALL_SIDE + 1..MAX_SIDE {
        add_one(
            suite,
            &format!("large/{side:02}x{side:02}"),
            side,
            &mut tally,
            &needles,
        );
    }
}

fn add_one(suite: &mut Suite, name: &str, side: usize, tally: &mut Tally, needles: &[&Board]) {
    let start = |random: &mut Random| match random.pick(needles) {
        // Needles nearly always qualify and crowds seldom do, so few are drawn.
        needle if needle.side() <= side && random.percent(3) => {
            spread(&rescaled(needle, random), side, random)
        }
        _ => fresh(side, random),
    };
    let holds = |board: &Board| {
        needs_move(board, MOVES) && borders_matter(board, &[Direction::Down, Direction::Right])
    };
    let effort = WORK / (tally.wanted().len() + 1);
    let found = sharpest(tally, effort, &mut Random::new(name, 0, 0), start, holds);
    let board = found.expect("such boards are common");
    tally.record(&board);
    let reason = format!(
        "N is {side}, and the answer needs the last row, the last column and all five moves."
    );
    suite.add(name, &reason, board);
}

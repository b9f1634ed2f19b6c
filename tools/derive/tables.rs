//! Finding the brinks, the boards with which the mix opens, and the screening boards.

use banrye::internals::{
    Board, Direction, ELEVENTH_MOVE, Mistake, OPENING_LENGTH, ROUTE_MOVES as MOVES, Random,
    SIXTH_MOVE, SMALL_SIDE, any_board, by_label, catalogue, fast,
};

use crate::climb::{borders_matter, climb, needs_move};
use crate::coverage::Coverage;
use crate::mutants::Mutant;
use crate::needles::any_needle;
use crate::notation::line;

const OPENINGS: u64 = 4;
const OPENING_SIDES: [usize; OPENING_LENGTH] = [3, 4, 4, 2, 5, 4, 20, 1, 3, 5, 4, 6];
const OPENING_BUDGET: usize = 4000;

/// The label of a kind of brink, and the mistake that raises its answer. Generators rotate the boards.
const BRINK_KINDS: [(&str, &str); 6] = [
    ("merges-twice", "merges-twice L"),
    ("cascades", "cascades L"),
    ("merges-far-end", "merges-far-end L"),
    ("merges-over-tile", "merges-over-tile L"),
    ("gap-after-merge", "gap-after-merge L"),
    (SIXTH_MOVE, "move-count 6"),
];
const BRINK_SIDES: [usize; 12] = [3, 3, 4, 4, 4, 4, 5, 5, 5, 6, 6, 7];
const BRINK_BUDGET: usize = 500;
const LONG_BRINKS: usize = 8;

/// A side, and how many screening boards it gets at most.
const SCREENING_SIDES: [(usize, usize); 4] = [(2, 6), (3, 24), (4, 24), (5, 8)];
const SCREENING_BUDGET: usize = 16_000;

/// Each board catches as much as it can of what those before it in its opening missed.
pub fn openings(step: usize) -> String {
    let mut text = String::new();
    for index in (0..OPENINGS).step_by(step) {
        let random = &mut Random::new("opening", 0, index);
        let mutants = Mutant::all(|mutant| match mutant {
            Mutant::Listed(mistake) => mistake.is_basic(),
            Mutant::Pruning(_) => true,
            // A different sample for each opening, for speed and for variety.
            Mutant::Move(_) => random.percent(30),
        });
        let mut coverage = Coverage::new(mutants, 1, MOVES, step);
        for side in OPENING_SIDES {
            let start = |random: &mut Random| any_board(MOVES, side, random);
            let found = climb(&coverage, OPENING_BUDGET, random, start, may_open);
            let board = found.expect("such boards are common");
            coverage.record(&board);
            text += &line("opening", &board);
        }
    }
    text
}

/// The mix rotates the board, so any border of a large one may become the last row or column.
fn may_open(board: &Board) -> bool {
    board.side() <= SMALL_SIDE
        || (borders_matter(board, &Direction::ALL) && needs_move(board, MOVES))
}

pub fn brinks(step: usize) -> String {
    let random = &mut Random::new("brinks", 0, 0);
    let unlisted = Mutant::all(|mutant| !matches!(mutant, Mutant::Listed(_)));
    let mut coverage = Coverage::new(unlisted, 3, MOVES, step);
    let mut text = String::new();
    for side in BRINK_SIDES.into_iter().step_by(step) {
        for (label, mistake) in BRINK_KINDS.map(|(label, id)| (label, by_label(id, MOVES))) {
            let raises = |board: &Board| mistake.answer(board, MOVES) > fast::answer(board, MOVES);
            let start = |random: &mut Random| any_board(MOVES, side, random);
            if let Some(board) = climb(&coverage, BRINK_BUDGET, random, start, raises) {
                coverage.record(&board);
                text += &line(label, &board);
            }
        }
    }
    for index in (0..LONG_BRINKS).step_by(step) {
        let random = &mut Random::new(ELEVENTH_MOVE, 0, index as u64);
        text += &line(ELEVENTH_MOVE, &any_needle(5 + index % 2, 11, random).1);
    }
    text
}

/// The boards of each side catch every basic mistake twice, as far as they can.
pub fn screening(step: usize) -> String {
    let (mut text, random) = (String::new(), &mut Random::new("screening", 0, 0));
    for moves in [5, 10] {
        let basic = catalogue(moves).into_iter().filter(Mistake::is_basic);
        let mutants: Vec<_> = basic.map(Mutant::Listed).collect();
        for (side, count) in SCREENING_SIDES {
            let mut coverage = Coverage::new(mutants.clone(), 2, moves, step);
            for _ in (0..count).step_by(step) {
                let start = |random: &mut Random| any_board(moves, side, random);
                let found = climb(&coverage, SCREENING_BUDGET, random, start, |_| true);
                if let Some(board) = found.filter(|board| coverage.worth(board) > 0) {
                    coverage.record(&board);
                    text += &line(&moves.to_string(), &board);
                }
            }
        }
    }
    text
}

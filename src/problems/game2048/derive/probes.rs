//! Finding the brinks, and the boards with which the mix opens.

use super::climb::{borders_matter, fresh, needs_move, sharpest};
use super::needles::any_needle;
use super::tally::{Mutant, Tally, listed};
use super::{MOVES, SMALL_SIDE};
use crate::model::Random;
use crate::problems::game2048::board::{Board, Direction, tile_value};
use crate::problems::game2048::fast;
use crate::problems::game2048::generate::stock::{
    ELEVENTH_MOVE, OPENING, OPENING_LENGTH, SIXTH_MOVE,
};
use crate::problems::game2048::generate::table;

const OPENINGS: u64 = 4;
const OPENING_SIDES: [usize; OPENING_LENGTH] = [3, 4, 4, 2, 5, 4, 20, 1, 3, 5, 4, 6];
const OPENING_EFFORT: usize = 4000;

/// Mistakes in the catalogue that can raise the answer.
const ILLEGAL_MERGES: [&str; 5] = [
    "merges-twice",
    "cascades",
    "merges-far-end",
    "merges-over-tile",
    "gap-after-merge",
];
const BRINK_SIDES: [usize; 12] = [3, 3, 4, 4, 4, 4, 5, 5, 5, 6, 6, 7];
const BRINK_EFFORT: usize = 500;
const LONG_BRINKS: usize = 8;

/// The text of `generate/probes.txt`.
pub fn probe_table() -> String {
    let mut text = String::from(table::HEADER);
    for index in 0..OPENINGS {
        text += &opening(&mut Random::new(OPENING, 0, index));
    }
    text += &brinks(&mut Random::new("brinks", 0, 0));
    for index in 0..LONG_BRINKS {
        let random = &mut Random::new(ELEVENTH_MOVE, 0, index as u64);
        text += &table::line(ELEVENTH_MOVE, &any_needle(5 + index % 2, 11, random).1);
    }
    text
}

/// Each board catches as much as it can of what those before it missed.
fn opening(random: &mut Random) -> String {
    let is_common = |mutant: &Mutant| match mutant {
        Mutant::Listed(mistake) => mistake.is_basic(),
        Mutant::Shortcut(_) => true,
        // A different sample for each opening, for speed and for variety.
        Mutant::Slip(_) => random.percent(30),
    };
    let mut tally = Tally::new(Mutant::all().into_iter().filter(is_common), 1);
    let mut text = String::new();
    for side in OPENING_SIDES {
        // The mix turns the board, so any border may become the last row or column.
        let holds = |board: &Board| {
            side <= SMALL_SIDE
                || (borders_matter(board, &Direction::ALL) && needs_move(board, MOVES))
        };
        let found = sharpest(
            &tally,
            OPENING_EFFORT,
            random,
            |random| fresh(side, random),
            holds,
        );
        let board = found.expect("such boards are common");
        tally.record(&board);
        text += &table::line(OPENING, &board);
    }
    text
}

/// Brinks for moving left; the generator turns them.
fn brinks(random: &mut Random) -> String {
    let kinds = ILLEGAL_MERGES.map(|id| (id, listed(&format!("{id} L"))));
    let kinds = [kinds.as_slice(), &[(SIXTH_MOVE, listed("move-count 6"))]].concat();
    let unlisted = Mutant::all()
        .into_iter()
        .filter(|mutant| !matches!(mutant, Mutant::Listed(_)));
    let mut tally = Tally::new(unlisted, 3);
    let mut text = String::new();
    for side in BRINK_SIDES {
        for (label, mistake) in &kinds {
            let is_brink = |board: &Board| {
                mistake.answer(board, MOVES) > i64::from(tile_value(fast::best_tile(board, MOVES)))
            };
            let start = |random: &mut Random| fresh(side, random);
            if let Some(board) = sharpest(&tally, BRINK_EFFORT, random, start, is_brink) {
                tally.record(&board);
                text += &table::line(label, &board);
            }
        }
    }
    text
}

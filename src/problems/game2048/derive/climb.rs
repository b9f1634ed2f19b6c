//! Local search over boards.

use super::tally::Tally;
use super::{MOVES, SMALL_SIDE};
use crate::model::Random;
use crate::problems::game2048::board::{Board, Direction};
use crate::problems::game2048::fast;
use crate::problems::game2048::generate::disguise::{lowest_scale, scaled, squeezed};
use crate::problems::game2048::generate::{GENERATORS, tweaked};
use crate::problems::game2048::symmetry::Symmetry;

const DRAWS_FOR_A_START: usize = 20_000;
const DRAWS_FOR_A_RIVAL: usize = 300;

/// Looks for the board that is worth most to `tally`, among those for which `holds` is true.
/// `effort` counts the cells of the boards weighed, so that large ones get fewer rounds.
pub fn sharpest(
    tally: &Tally,
    effort: usize,
    random: &mut Random,
    start: impl Fn(&mut Random) -> Board,
    holds: impl Fn(&Board) -> bool,
) -> Option<Board> {
    let fits = |board: &Board| board.is_valid() && holds(board);
    let mut best = (0..DRAWS_FOR_A_START).map(|_| start(random)).find(fits)?;
    let mut best_worth = tally.worth(&best);
    let rounds = effort / best.side().max(4).pow(2);
    for round in 0..rounds {
        // A large board is hardly changed by a tweak.
        let starts_afresh = round < rounds / 4 || best.side() > SMALL_SIDE;
        let draw = |_| {
            if starts_afresh {
                start(random)
            } else {
                tweaked(&best, random)
            }
        };
        let mut rivals = (0..DRAWS_FOR_A_RIVAL).map(draw);
        let Some(rival) = rivals.find(|rival| *rival != best && fits(rival)) else {
            continue;
        };
        let worth = tally.worth(&rival);
        if worth >= best_worth {
            (best, best_worth) = (rival, worth);
        }
    }
    Some(best)
}

/// A board from one of the generators that need no table.
pub fn fresh(side: usize, random: &mut Random) -> Board {
    let names: &[&str] = match side {
        ..=SMALL_SIDE => &[
            "few-values",
            "few-values",
            "tiny",
            "sparse",
            "chains",
            "triples",
            "gapped-pairs",
            "ladder",
        ],
        _ => &["crowd", "crowd", "crowd", "ladder"],
    };
    let name = *random.pick(names);
    let generator = GENERATORS.iter().find(|generator| generator.name == name);
    let index = random.below(1 << 30) as u64;
    let board = generator
        .expect("a generator's name")
        .board(MOVES, 0, index, Some(side));
    Symmetry::nth(random.below(8)).board(&board)
}

/// Whether the last of `moves` moves raises the answer.
pub fn needs_move(board: &Board, moves: usize) -> bool {
    fast::best_tile(board, moves) > fast::best_tile(board, moves - 1)
}

/// Whether emptying the line along a wall changes the answer, for each of `walls`.
pub fn borders_matter(board: &Board, walls: &[Direction]) -> bool {
    let answer = fast::best_tile(board, MOVES);
    walls.iter().all(|wall| {
        let mut cut = board.clone();
        for line in 0..board.side() {
            cut[wall.cell(board.side(), line, 0)] = 0;
        }
        fast::best_tile(&cut, MOVES) != answer
    })
}

/// Removes and lowers tiles for as long as `holds` stays true.
pub fn simplified(mut board: Board, mut holds: impl FnMut(&Board) -> bool) -> Board {
    while let Some(simpler) = simpler_boards(&board)
        .into_iter()
        .find(|board| holds(board))
    {
        board = simpler;
    }
    board
}

fn simpler_boards(board: &Board) -> Vec<Board> {
    let side = board.side();
    let mut boards = vec![squeezed(board), scaled(board, lowest_scale(board))];
    for cell in (0..side * side).map(|at| (at / side, at % side)) {
        for tile in 0..board[cell] {
            let mut lower = board.clone();
            lower[cell] = tile;
            boards.push(lower);
        }
    }
    boards.retain(|simpler| simpler.is_valid() && simpler.sort_key() < board.sort_key());
    boards
}

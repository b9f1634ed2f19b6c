use std::collections::HashSet;
use std::convert::Infallible;

use super::shrink;
use crate::model::Random;
use crate::problems::game2048::board::{Board, MAX_SIDE};
use crate::problems::game2048::fast;
use crate::problems::game2048::generate::any_board;
use crate::problems::game2048::mistakes::examples::examples;
use crate::problems::game2048::mistakes::{Mistake, by_label};

/// The result, checked to be minimal, and the boards that were run.
fn shrunk(start: &Board, moves: usize, fails: impl Fn(&Board) -> bool) -> (Board, Vec<Board>) {
    assert!(fails(start));
    let (mut best, mut runs) = (start.clone(), Vec::new());
    let Ok(()) = shrink::<Infallible>(start, moves, &mut |batch| {
        for board in batch {
            assert!(board.is_valid() && board.sort_key() < best.sort_key());
        }
        let place = batch.iter().position(|board| {
            runs.push(board.clone());
            fails(board)
        });
        if let Some(place) = place {
            best = batch[place].clone();
        }
        Ok(place)
    });
    assert_eq!(runs.iter().collect::<HashSet<_>>().len(), runs.len());
    for thinner in best.cells().map(|cell| best.with([cell], 0)) {
        assert!(
            thinner == best || !thinner.is_valid() || !fails(&thinner),
            "{best:?}"
        );
    }
    (best, runs)
}

fn makes(mistake: &Mistake, moves: usize) -> impl Fn(&Board) -> bool {
    move |board| mistake.is_caught_by(board, moves)
}

fn failing_board(side: usize, fails: impl Fn(&Board) -> bool) -> Board {
    let random = &mut Random::new("start", 0, 0);
    let mut boards = (0..5_000).map(|_| any_board(5, side, random));
    boards.find(fails).expect("a failing board")
}

#[test]
fn common_mistakes_shrink_to_no_more_than_their_examples() {
    for (mistake, example, ..) in examples() {
        let fails = makes(&mistake, 5);
        let start = match mistake.id {
            "int16" | "size-as-moves" => example.clone(),
            "last-move-max" | "max-of-max" => failing_board(4, &fails),
            _ => failing_board(MAX_SIDE, &fails),
        };
        let (best, runs) = shrunk(&start, 5, fails);
        let label = mistake.label();
        assert!(
            best.sort_key()[..2] <= example.sort_key()[..2],
            "{label}: {best:?}"
        );
        assert!(
            runs.len() <= 150 || mistake.id == "int16",
            "{label}: {}",
            runs.len()
        );
    }
}

#[test]
fn a_program_that_plays_too_many_moves_is_run_on_few_boards() {
    let mistake = by_label("move-count 10", 5);
    for side in 3..=6 {
        let fails = makes(&mistake, 5);
        let (best, runs) = shrunk(&failing_board(side, &fails), 5, fails);
        assert!(
            best.side() == 3 && runs.len() <= 25,
            "{best:?}: {}",
            runs.len()
        );
        assert!(runs.iter().all(|board| board.side() <= 3));
    }
}

#[test]
fn ten_moves_shrink_too() {
    let mistake = by_label("merges-over-tile", 10);
    let fails = makes(&mistake, 10);
    let (best, _) = shrunk(&failing_board(6, &fails), 10, fails);
    assert_eq!(best.side(), 3);
}

#[test]
fn a_bug_that_needs_a_large_board_keeps_just_that_side() {
    let start = Board::from_fn(MAX_SIDE, |row, column| 1 + (row * column % 10) as u8);
    let overruns = |board: &Board| board.rows().skip(16).flatten().any(|&tile| tile != 0);
    let (best, runs) = shrunk(&start, 5, overruns);
    assert_eq!(best.sort_key(), [17, 1, 2]);
    assert!(runs.iter().filter(|board| board.side() > 8).count() <= 40);
}

#[test]
fn a_bug_that_needs_large_tiles_keeps_them() {
    let merges_128 =
        |board: &Board| board.largest() >= 7 && fast::best_tile(board, 5) > board.largest();
    let (best, _) = shrunk(&failing_board(MAX_SIDE, merges_128), 5, merges_128);
    assert_eq!(best.sort_key(), [2, 2, 256]);
}

#[test]
fn the_same_start_gives_the_same_runs() {
    let mistake = by_label("no-repeat", 5);
    let start = failing_board(5, makes(&mistake, 5));
    let [first, second] = [(); 2].map(|()| shrunk(&start, 5, makes(&mistake, 5)));
    assert_eq!(first, second);
}

#[test]
fn an_error_stops_the_search() {
    assert_eq!(
        shrink(&Board::of("2 2 / 2 2"), 5, &mut |_| Err("stop")),
        Err("stop")
    );
}

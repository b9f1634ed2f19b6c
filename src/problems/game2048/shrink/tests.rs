use std::collections::HashSet;
use std::convert::Infallible;

use super::shrink;
use crate::problems::game2048::board::{Board, MAX_SIDE};
use crate::problems::game2048::fast;
use crate::problems::game2048::mistakes::examples::{examples, labelled};
use crate::problems::game2048::mistakes::{Effort, Mistake, Sampler};

/// The result, checked to be minimal, and the boards that were run.
fn shrunk(find: &Board, moves: usize, fails: impl Fn(&Board) -> bool) -> (Board, Vec<Board>) {
    assert!(fails(find));
    let (mut best, mut runs) = (find.clone(), Vec::new());
    let Ok(()) = shrink::<Infallible>(find, moves, &mut |batch| {
        assert!(
            batch
                .iter()
                .all(|board| board.is_valid() && board.sort_key() < best.sort_key())
        );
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
    for at in 0..best.side().pow(2) {
        let mut thinner = best.clone();
        thinner[(at / best.side(), at % best.side())] = 0;
        assert!(
            thinner == best || !thinner.is_valid() || !fails(&thinner),
            "{best:?}"
        );
    }
    (best, runs)
}

fn makes(mistake: &Mistake, moves: usize) -> impl Fn(&Board) -> bool {
    move |board| mistake.is_wrong_on(board, moves, &mut Effort::unbounded()) == Some(true)
}

fn find_of_side(side: usize, fails: impl Fn(&Board) -> bool) -> Board {
    let mut sampler = Sampler::new("find");
    let mut boards = (0..5_000).map(|_| sampler.fresh(side));
    boards.find(fails).expect("a failing board")
}

#[test]
fn common_mistakes_shrink_to_no_more_than_their_examples() {
    for (mistake, example, ..) in examples() {
        let fails = makes(&mistake, 5);
        let find = match mistake.id {
            "int16" | "size-as-moves" => example.clone(),
            "last-move-max" | "max-of-max" => find_of_side(4, &fails),
            _ => find_of_side(MAX_SIDE, &fails),
        };
        let (best, runs) = shrunk(&find, 5, fails);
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
fn ten_moves_shrink_too() {
    let mistake = labelled("merges-over-tile", 10);
    let fails = makes(&mistake, 10);
    let (best, _) = shrunk(&find_of_side(6, &fails), 10, fails);
    assert_eq!(best.side(), 3);
}

#[test]
fn a_fault_that_needs_a_large_board_keeps_just_that_side() {
    let find = Board::from_fn(MAX_SIDE, |row, column| 1 + (row * column % 10) as u8);
    let overruns = |board: &Board| board.rows().skip(16).flatten().any(|&tile| tile != 0);
    let (best, runs) = shrunk(&find, 5, overruns);
    assert_eq!(best.sort_key(), [17, 1, 2]);
    assert!(runs.iter().filter(|board| board.side() > 8).count() <= 40);
}

#[test]
fn a_fault_that_needs_large_tiles_keeps_them() {
    let merges_128 =
        |board: &Board| board.largest() >= 7 && fast::best_tile(board, 5) > board.largest();
    let (best, _) = shrunk(&find_of_side(MAX_SIDE, merges_128), 5, merges_128);
    assert_eq!(best.sort_key(), [2, 2, 256]);
}

#[test]
fn the_same_find_gives_the_same_runs() {
    let mistake = labelled("no-repeat", 5);
    let find = find_of_side(5, makes(&mistake, 5));
    let [first, second] = [(); 2].map(|()| shrunk(&find, 5, makes(&mistake, 5)));
    assert_eq!(first, second);
}

#[test]
fn an_error_stops_the_search() {
    assert_eq!(
        shrink(&Board::of("2 2 / 2 2"), 5, &mut |_| Err("stop")),
        Err("stop")
    );
}

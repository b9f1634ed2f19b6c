use std::cell::RefCell;
use std::cmp::Reverse;
use std::convert::Infallible;

use super::*;
use crate::model::Random;
use crate::problems::game2048::board::{Direction, tile_value};
use crate::problems::game2048::findings::Divergence;
use crate::problems::game2048::generate::any_board;
use crate::problems::game2048::mistakes::examples::examples;
use crate::problems::game2048::mistakes::{Mistake, by_label};
use crate::problems::game2048::plain;
use crate::problems::game2048::tables::screening_boards;

const MAX_ASKED: usize = 70;

fn right(board: &Board, moves: usize) -> Output {
    Some(fast::answer(board, moves))
}

fn findings(
    moves: usize,
    failing: &Board,
    passed: &[Board],
    program: impl Fn(&Board) -> Output,
) -> Findings {
    let seen = [(failing.clone(), program(failing))];
    let mut asked = 0;
    let mut ask = |boards: &[Board]| {
        assert!(boards.iter().all(Board::is_valid));
        asked += boards.len();
        Ok::<_, Infallible>(boards.iter().map(&program).collect())
    };
    let Ok(findings) = diagnose(moves, failing, &seen, &mut passed.iter().cloned(), &mut ask);
    assert!(asked <= MAX_ASKED, "asked {asked}");
    findings
}

/// Searches for a failure, as `stress` does, and diagnoses it.
fn stressed(moves: usize, program: impl Fn(&Board) -> Output) -> Vec<Diagnosis> {
    let random = &mut Random::new("stress", 0, 0);
    let mut boards = (0..20_000).map(|index| any_board(moves, 3 + index % 3, random));
    let failing = boards.find(|board| program(board) != right(board, moves));
    findings(moves, &failing.expect("a failing board"), &[], program).diagnosis
}

fn making(mistake: &Mistake, moves: usize) -> impl Fn(&Board) -> Output {
    move |board| Some(mistake.answer(board, moves))
}

fn assert_names(diagnosis: &[Diagnosis], mistake: &Mistake) {
    let named: Vec<_> = diagnosis
        .iter()
        .map(|one| (one.id.as_str(), one.directions.clone(), one.moves))
        .collect();
    let expected = (mistake.id, mistake.directions_text(), mistake.move_count);
    assert_eq!(named, [expected], "{}", mistake.label());
}

/// A full search whose moves are `play(board, direction, moves left)`.
fn search(board: &Board, left: usize, play: &impl Fn(&Board, Direction, usize) -> Board) -> Output {
    if left == 0 {
        return Some(tile_value(board.largest()).into());
    }
    let after = |to| search(&play(board, to, left), left - 1, play);
    Direction::ALL.into_iter().filter_map(after).max()
}

#[test]
fn each_common_mistake_is_named_from_its_example() {
    for (mistake, board, ..) in examples() {
        let diagnosis = findings(5, &board, &[], making(&mistake, 5)).diagnosis;
        assert_names(&diagnosis, &mistake);
        assert_eq!(diagnosis[0].divergence.is_some(), mistake.breaks_rules());
    }
}

#[test]
fn directions_orders_and_counts_are_told_apart() {
    for (label, moves) in [
        ("merges-twice ULR", 5),
        ("cascades D in-passes", 5),
        ("merges-far-end DR", 5),
        ("one-merge-per-line U", 5),
        ("move-count 6", 5),
        ("move-count 10", 5),
        ("no-restore copy-per-call order-LRUD", 5),
        ("seen-without-depth order-RDLU", 5),
        ("answer-capped 1024", 5),
        ("move-count 5", 10),
        ("no-merge-over-gap R", 10),
    ] {
        let mistake = by_label(label, moves);
        assert_names(&stressed(moves, making(&mistake, moves)), &mistake);
    }
}

/// The mistake that is named, and the side of each board that the program is run on.
fn sides_asked(
    failing: &Board,
    program: impl Fn(&Board) -> Output,
) -> (Vec<Diagnosis>, Vec<usize>) {
    let sides = RefCell::new(Vec::new());
    let found = findings(5, failing, &[], |board| {
        sides.borrow_mut().push(board.side());
        program(board)
    });
    (found.diagnosis, sides.into_inner())
}

#[test]
fn a_ten_move_search_is_named_from_few_small_boards() {
    let mistake = by_label("move-count 10", 5);
    let failing = Board::of("32 32 32 / 64 32 32 / 16 16 0");
    let (diagnosis, sides) = sides_asked(&failing, making(&mistake, 5));
    assert_names(&diagnosis, &mistake);
    assert!(
        sides.len() <= 25 && sides.iter().all(|&side| side <= 4),
        "{sides:?}"
    );
}

#[test]
fn no_larger_board_is_asked_after_a_timeout() {
    let mistake = by_label("move-count 10", 5);
    let failing = Board::of("32 32 32 / 64 32 32 / 16 16 0");
    let program = |board: &Board| (board.side() < 4).then(|| mistake.answer(board, 5));
    let (diagnosis, sides) = sides_asked(&failing, program);
    assert_names(&diagnosis, &mistake);
    assert!(
        sides.iter().filter(|&&side| side >= 4).count() <= 3,
        "{sides:?}"
    );
}

#[test]
fn the_asking_stops_once_no_mistake_fits() {
    let failing = Board::of("4 0 0 / 2 4 2 / 0 0 4");
    let (diagnosis, sides) = sides_asked(&failing, |_| Some(16));
    assert_eq!(diagnosis, []);
    // The board itself, the screening boards of side 2, and the board's seven images.
    assert!(sides.len() <= 10, "{sides:?}");
}

#[test]
fn a_common_mistake_is_preferred_to_its_rare_twin() {
    // Reversing both ways along an axis merges from the far end, and mirrors the board.
    let reversed = by_label("line-reversed LR", 5);
    assert_names(
        &stressed(5, making(&reversed, 5)),
        &by_label("merges-far-end LR", 5),
    );
}

#[test]
fn a_mistake_made_only_at_times_is_not_named() {
    type When = fn(&Board, usize) -> bool;
    let conditions: [When; 4] = [
        |_, left| left == 5,
        |_, left| left < 5,
        |board, _| board.side() <= 5,
        |board, _| board.largest() < 8,
    ];
    for label in ["merges-twice", "merges-far-end R", "gap-after-merge"] {
        let mistake = by_label(label, 5);
        for (place, when) in conditions.iter().enumerate() {
            let play = |board: &Board, to, left| match when(board, left) {
                true => mistake.moved(board, to),
                false => plain::moved(board, to),
            };
            assert_eq!(
                stressed(5, |board| search(board, 5, &play)),
                [],
                "{label}, {place}"
            );
        }
    }
}

#[test]
fn a_greedy_search_is_not_taken_for_missing_directions() {
    let greedy = |board: &Board| {
        let mut board = board.clone();
        for _ in 0..5 {
            let next = Direction::ALL
                .map(|to| plain::moved(&board, to))
                .into_iter();
            board = next
                .min_by_key(|next| (Reverse(next.largest()), next.tiles().count()))
                .unwrap();
        }
        right(&board, 0)
    };
    let mut boards = Vec::from_iter(screening_boards(5, 2).chain(screening_boards(5, 3)));
    boards.insert(0, Board::of("4 2 / 2 0"));
    boards.retain(|board| greedy(board) != right(board, 5));
    for failing in &boards[..6] {
        assert_eq!(
            findings(5, failing, &[], greedy).diagnosis,
            [],
            "{failing:?}"
        );
    }
}

#[test]
fn two_mistakes_are_not_taken_for_one() {
    for pair in [
        ["merges-twice L", "cascades R"],
        ["merges-twice", "move-count 4"],
        ["no-merge-over-gap U", "merges-far-end R"],
        ["direction-missing D", "one-merge-per-line L"],
        ["move-count 6", "no-repeat"],
    ] {
        let [one, other] = pair.map(|label| by_label(label, 5));
        let both = one.combined_with(&other).unwrap();
        assert_eq!(stressed(5, making(&both, 5)), [], "{pair:?}");
    }
}

#[test]
fn one_passed_board_refutes_a_mistake() {
    let mistake = by_label("merges-twice", 5);
    let (failing, spared) = (
        Board::of("4 0 0 / 2 4 2 / 0 0 4"),
        Board::of("64 0 0 / 32 64 32 / 0 0 64"),
    );
    let program = |board: &Board| match *board == spared {
        true => right(board, 5),
        false => Some(mistake.answer(board, 5)),
    };
    assert_eq!(
        findings(5, &failing, std::slice::from_ref(&spared), program).diagnosis,
        []
    );
}

#[test]
fn a_timeout_on_a_large_board_refutes_nothing_but_a_crash_on_a_small_one_does() {
    let mistake = by_label("merges-twice", 5);
    let failing = Board::of("4 0 0 / 2 4 2 / 0 0 4");
    for (silent_side, named) in [(20, 1), (2, 0)] {
        let program =
            |board: &Board| (board.side() != silent_side).then(|| mistake.answer(board, 5));
        assert_eq!(findings(5, &failing, &[], program).diagnosis.len(), named);
    }
}

#[test]
fn the_diverging_line_is_read_from_the_left() {
    let mistake = by_label("merges-twice R", 5);
    let divergence = Divergence {
        moves: "R".into(),
        line: vec![4, 2, 2],
        right: vec![0, 4, 4],
        wrong: vec![0, 0, 8],
    };
    let board = Board::of("0 0 0 / 4 2 2 / 0 0 0");
    assert_eq!(divergence::find(&mistake, &board, 1), Some(divergence));
}

#[test]
fn when_nothing_fits_the_passing_symmetries_are_given() {
    let crashes_on_a_corner = |board: &Board| right(board, 5).filter(|_| board[(0, 0)] == 0);
    let findings = findings(5, &Board::of("2 0 / 0 0"), &[], crashes_on_a_corner);
    assert_eq!((findings.diagnosis.len(), findings.outputs_seen), (0, 4));
    let failing: Vec<_> = findings
        .symmetries
        .iter()
        .filter(|one| !one.passes)
        .map(|one| &one.symmetry)
        .collect();
    assert_eq!(failing, ["transpose"]);
}

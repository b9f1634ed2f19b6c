use std::collections::HashSet;

use super::*;
use crate::problems::game2048::board::Board;
use crate::problems::game2048::fast;
use crate::problems::game2048::tables::screening_boards;

#[test]
fn each_common_mistake_prints_its_known_wrong_answer() {
    for (mistake, board, right, printed) in examples::examples() {
        let label = mistake.label();
        assert_eq!(fast::answer(&board, 5), right, "{label}");
        assert_eq!(mistake.answer(&board, 5), printed, "{label}");
        assert!(mistake.is_basic() && mistake.is_common, "{label}");
    }
}

#[test]
fn a_search_that_runs_out_of_budget_gives_no_answer() {
    for (mistake, board, _, printed) in examples::examples() {
        let within = |units| mistake.answer_within(&board, 5, &mut Budget::new(units));
        assert_eq!(within(1), None, "{}", mistake.label());
        assert_eq!(within(10_000_000), Some(printed), "{}", mistake.label());
    }
}

#[test]
fn the_screening_boards_catch_every_basic_mistake_that_small_boards_can() {
    for moves in [5, 10] {
        let boards: Vec<_> = (2..=5)
            .flat_map(|side| screening_boards(moves, side))
            .collect();
        assert!(boards.iter().all(Board::is_valid));
        for mistake in catalogue(moves) {
            if !mistake.is_basic() || mistake.id == "int16" {
                continue;
            }
            let is_caught = boards.iter().any(|one| mistake.is_caught_by(one, moves));
            assert!(is_caught, "{} in {moves} moves", mistake.label());
        }
    }
}

#[test]
fn labels_are_unique_and_every_id_has_advice() {
    for moves in [5, 10] {
        let mut labels = HashSet::new();
        for mistake in catalogue(moves) {
            assert!(labels.insert(mistake.label()), "{}", mistake.label());
            assert!(advice(mistake.id).is_some(), "{}", mistake.id);
        }
    }
    assert_eq!(advice("no-such-mistake"), None);
}

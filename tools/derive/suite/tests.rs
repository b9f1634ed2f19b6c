//! These hold the committed cases to their promises, without deriving them again.

use std::collections::BTreeSet;
use std::fs;
use std::path::Path;
use std::sync::LazyLock;

use banrye::internals::{
    Board, Direction, MAX_INPUT_TILE, MAX_SIDE, MIX, Mistake, Route, SMALL_SIDE, catalogue, fast,
    plain,
};

use super::builder::{MAX_CASES, folder};
use super::routes::runs;
use super::*;
use crate::climb::borders_matter;
use crate::mutants::bounds::BoundMutant;
use crate::needles::is_needle;
use crate::notation::parse_input;

const ROOT: &str = env!("CARGO_MANIFEST_DIR");

static CASES: LazyLock<Vec<DerivedCase>> = LazyLock::new(|| stored(MOVES));

/// By rising side, so that a search for a catch meets cheap boards first.
fn stored(moves: usize) -> Vec<DerivedCase> {
    let root = Path::new(ROOT).join(folder(moves));
    let folders = walkdir::WalkDir::new(&root).min_depth(2).max_depth(2);
    let case = |entry: walkdir::DirEntry| {
        let read = |file| fs::read_to_string(entry.path().join(file)).unwrap();
        let notes: toml::Table = toml::from_str(&read("case.toml")).unwrap();
        let name = entry.path().strip_prefix(&root).unwrap();
        DerivedCase {
            name: name.to_str().unwrap().replace('\\', "/"),
            moves,
            reasons: ["reason", "reason_ko"].map(|key| notes[key].as_str().unwrap().to_owned()),
            board: parse_input(&read("input.txt")),
        }
    };
    let mut cases: Vec<_> = folders.into_iter().map(Result::unwrap).map(case).collect();
    cases.sort_by_key(|case| case.board.side());
    cases
}

fn assert_is_stored(case: &DerivedCase) {
    for (path, text) in case.files() {
        let stored = fs::read_to_string(Path::new(ROOT).join(&path));
        assert_eq!(stored.unwrap(), text, "{path}");
    }
}

fn boards() -> impl Iterator<Item = &'static Board> + Clone {
    CASES.iter().map(|case| &case.board)
}

#[test]
fn cases_are_few_valid_distinct_and_answered_by_the_plain_solver() {
    assert!(CASES.len() <= MAX_CASES + comeback_cases(MOVES).len());
    let distinct: BTreeSet<_> = boards().map(Board::to_string).collect();
    assert_eq!(distinct.len(), CASES.len());
    for case in CASES.iter() {
        let is_sound = case.board.is_valid() && case.reasons.iter().all(|one| one.ends_with('.'));
        assert!(is_sound, "{}", case.name);
        let answers = [plain::best_tile, fast::best_tile].map(|solve| solve(&case.board, MOVES));
        assert_eq!(answers[0], answers[1], "{}", case.name);
        assert_is_stored(case);
    }
}

#[test]
fn both_suites_hold_the_comebacks_of_the_table() {
    let cases = [5, 10].into_iter().flat_map(comeback_cases);
    cases.for_each(|case| assert_is_stored(&case));
}

/// Tries every `step`-th mutant. A step that shares no factor with 24 reaches every order.
fn assert_catches_wrong_bounds(boards: impl Iterator<Item = Board>, moves: usize, step: usize) {
    let mut missed = Vec::from_iter(BoundMutant::all(moves).into_iter().step_by(step));
    for board in boards {
        let answer = fast::best_tile(&board, moves);
        missed.retain(|mutant| !mutant.is_caught_by(&board, moves, answer));
    }
    assert_eq!(
        missed.first().map(BoundMutant::label),
        None,
        "{moves} moves"
    );
}

#[test]
#[ignore = "slow; CI runs it"]
fn the_suites_catch_every_wrong_bound_and_early_exit() {
    for (moves, step) in [(5, 1), (10, 5)] {
        let boards = stored(moves).into_iter().map(|case| case.board);
        assert_catches_wrong_bounds(boards, moves, step);
    }
}

#[test]
#[ignore = "slow; CI runs it"]
fn the_mix_soon_catches_every_wrong_bound_and_early_exit() {
    for (moves, step) in [(5, 5), (10, 47)] {
        for seed in 0..4 {
            let boards = (0..500).map(|index| MIX.board(moves, seed, index, None));
            assert_catches_wrong_bounds(boards, moves, step);
        }
    }
}

#[test]
fn two_cases_catch_each_basic_mistake() {
    for mistake in catalogue(MOVES).into_iter().filter(Mistake::is_basic) {
        let label = mistake.label();
        let catches = boards().filter(|board| mistake.is_caught_by(board, MOVES));
        assert_eq!(catches.take(CATCHES).count(), CATCHES, "{label}");
    }
}

#[test]
#[ignore = "slow; CI runs it"]
fn unlisted_mutants_are_caught() {
    let mut missed = Mutant::all(|mutant| !matches!(mutant, Mutant::Listed(_)));
    missed.retain(|mutant| !boards().any(|board| mutant.is_caught_by(board)));
    assert_eq!(missed.first().map(Mutant::describe), None);
}

#[test]
fn every_pair_and_triple_of_moves_is_on_the_only_route_of_some_case() {
    let is_needed = |route: &Route| {
        let mut needles = CASES.iter().filter(|case| case.name.starts_with("routes/"));
        needles.any(|case| is_needle(&case.board, &route.moves()))
    };
    let covered: BTreeSet<_> = Route::all().filter(is_needed).flat_map(runs).collect();
    let possible = Route::all()
        .filter(|route| route.has_needle())
        .flat_map(runs);
    assert_eq!(covered, possible.collect());
    // Of the 32 ways to end, four go there, back and along the same axis.
    assert_eq!(covered.len(), 64 + 64 + 28);
}

#[test]
fn every_side_every_tile_and_every_large_answer_appears() {
    let sides: BTreeSet<_> = boards().map(Board::side).collect();
    assert!(sides.into_iter().eq(1..=MAX_SIDE));
    let tiles: BTreeSet<_> = boards().flat_map(Board::tiles).collect();
    assert!(tiles.into_iter().eq(1..=MAX_INPUT_TILE));
    let answers: BTreeSet<_> = boards().map(|one| fast::best_tile(one, MOVES)).collect();
    assert!((MAX_INPUT_TILE..=15).all(|tile| answers.contains(&tile)));
}

#[test]
fn the_last_row_and_column_matter_at_every_large_side() {
    for side in SMALL_SIDE + 1..=MAX_SIDE {
        let mut boards = boards().filter(|board| board.side() == side);
        assert!(
            boards.any(|board| borders_matter(board, &[Direction::Down, Direction::Right])),
            "{side}"
        );
    }
}

#[test]
fn frozen_boards_peak_in_each_corner_small_and_large() {
    for sides in [2..=SMALL_SIDE, MAX_SIDE..=MAX_SIDE] {
        for (row, column) in [(0, 0), (0, 1), (1, 0), (1, 1)] {
            let mut frozen = boards()
                .filter(|board| sides.contains(&board.side()))
                .filter(|board| plain::is_frozen(board));
            let peaks_there = |board: &Board| {
                let last = board.side() - 1;
                let corner = board[(row * last, column * last)];
                board.tiles().filter(|&tile| tile >= corner).count() == 1
            };
            assert!(frozen.any(peaks_there), "{sides:?}: corner {row}, {column}");
        }
    }
}

//! These hold the committed cases to their promises, without deriving them again.

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::LazyLock;

use super::routes::runs;
use super::*;
use crate::problems::game2048::board::{Direction, MAX_INPUT_TILE, MAX_SIDE, Tile};
use crate::problems::game2048::derive::SMALL_SIDE;
use crate::problems::game2048::derive::climb::borders_matter;
use crate::problems::game2048::derive::needles::is_needle;
use crate::problems::game2048::fast;
use crate::problems::game2048::mistakes::{Mistake, catalogue};

const ROOT: &str = env!("CARGO_MANIFEST_DIR");

/// By rising side, so that a search for a catch meets cheap boards first.
static CASES: LazyLock<Vec<Case>> = LazyLock::new(|| {
    let suite = Path::new(ROOT).join(FOLDER);
    let folders = children(&suite)
        .into_iter()
        .flat_map(|group| children(&group));
    let mut cases: Vec<_> = folders.map(|folder| read_case(&suite, &folder)).collect();
    cases.sort_by_key(|case| case.board.side());
    cases
});

fn children(folder: &Path) -> Vec<PathBuf> {
    let entries = fs::read_dir(folder).unwrap();
    entries.map(|entry| entry.unwrap().path()).collect()
}

fn read_case(suite: &Path, folder: &Path) -> Case {
    let read = |file| fs::read_to_string(folder.join(file)).unwrap();
    let input = read("input.txt");
    Case {
        name: folder.strip_prefix(suite).unwrap().display().to_string(),
        reason: read("case.toml").split('"').nth(1).unwrap().into(),
        board: Board::of(&input.lines().skip(1).collect::<Vec<_>>().join("/")),
    }
}

fn boards() -> impl Iterator<Item = &'static Board> + Clone {
    CASES.iter().map(|case| &case.board)
}

fn answer(board: &Board) -> Tile {
    fast::best_tile(board, MOVES)
}

#[test]
fn cases_are_few_valid_distinct_and_answered_by_the_plain_solver() {
    assert!(CASES.len() <= MAX_CASES);
    assert_eq!(
        boards()
            .map(Board::to_string)
            .collect::<BTreeSet<_>>()
            .len(),
        CASES.len()
    );
    for case in CASES.iter() {
        assert!(
            case.board.is_valid() && case.reason.ends_with('.'),
            "{}",
            case.name
        );
        for (path, text) in case.files() {
            assert_eq!(
                fs::read_to_string(Path::new(ROOT).join(&path)).unwrap(),
                text,
                "{path}"
            );
        }
    }
}

#[test]
fn two_cases_catch_each_basic_mistake() {
    for mistake in catalogue(MOVES).into_iter().filter(Mistake::is_basic) {
        let label = mistake.label();
        let mutant = Mutant::Listed(mistake);
        let catches = boards().filter(|board| mutant.is_caught_by(board));
        assert_eq!(catches.take(CATCHES).count(), CATCHES, "{label}");
    }
}

#[test]
fn unlisted_faults_are_caught() {
    let mut missed = Mutant::all();
    missed.retain(|mutant| !matches!(mutant, Mutant::Listed(_)));
    missed.retain(|mutant| !boards().any(|board| mutant.is_caught_by(board)));
    assert_eq!(
        missed.iter().map(Mutant::describe).collect::<Vec<_>>(),
        [""; 0]
    );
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
    let answers: BTreeSet<_> = boards().map(answer).collect();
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
    let is_frozen = |board: &&Board| {
        Direction::ALL
            .iter()
            .all(|&next| plain::moved(board, next) == **board)
    };
    for sides in [2..=SMALL_SIDE, MAX_SIDE..=MAX_SIDE] {
        for (row, column) in [(0, 0), (0, 1), (1, 0), (1, 1)] {
            let mut frozen = boards()
                .filter(|board| sides.contains(&board.side()))
                .filter(is_frozen);
            let peaks_there = |board: &Board| {
                let last = board.side() - 1;
                let corner = board[(row * last, column * last)];
                board.tiles().filter(|&tile| tile >= corner).count() == 1
            };
            assert!(frozen.any(peaks_there), "{sides:?}: corner {row}, {column}");
        }
    }
}

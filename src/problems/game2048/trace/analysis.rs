//! The order of the questions: is a move wrong, is the search wrong, is the answer misread?

use super::finding::Finding;
use super::grid::Grid;
use super::outline::Outline;
use super::watch::{Game, MAX_EVENTS, Runner, View, Watch};
use super::{answer, moves, restore, search};

/// Enough to see a few hundred moves.
const MAX_SAMPLE_EVENTS: usize = 1500;

/// A board on which the program prints the wrong number.
pub struct WrongAnswer {
    pub input: Grid,
    pub right: u32,
    /// `None` if the output is not one number.
    pub printed: Option<u32>,
}

/// No symmetry maps it to itself, and its tiles keep moving and merging for many moves.
fn calibration_board() -> Grid {
    Grid::new(4, vec![2, 0, 8, 2, 0, 4, 16, 0, 8, 4, 0, 32, 2, 64, 2, 4])
}

pub fn watch<'a>(
    outline: &'a Outline,
    runner: &'a dyn Runner,
    moves: usize,
    input: &Grid,
) -> Option<Watch<'a>> {
    let calibrate = |board: &Grid| Watch::calibrate(outline, runner, moves, board);
    calibrate(&calibration_board()).or_else(|| calibrate(input))
}

/// A move that breaks the rules, or that is played on the wrong board.
pub fn broken_step(watch: &Watch, game: &Game) -> Option<Finding> {
    if let Some(suspect) = moves::illegal_move(watch, game, View::Spans) {
        return moves::explain(watch, game, View::Spans, suspect);
    }
    // A board that is not put back shows more plainly where the tiles do not soon come to rest.
    if watch
        .reading
        .recursion
        .as_ref()
        .is_some_and(|it| it.1.fit < 1.0)
        && let Some(sample) = watch.play(&calibration_board(), MAX_SAMPLE_EVENTS, false)
        && let Some(finding) = restore::not_restored(watch, &sample)
    {
        return restore::not_restored(watch, game).or(Some(finding));
    }
    let suspect = moves::illegal_move(watch, game, View::Recursion)?;
    restore::played_elsewhere(watch, game, &suspect.step)
        .or_else(|| moves::explain(watch, game, View::Recursion, suspect))
}

/// The fault behind a wrong answer, if the trace shows one.
pub fn locate(
    outline: &Outline,
    runner: &dyn Runner,
    moves: usize,
    wrong: &WrongAnswer,
) -> Option<Finding> {
    let watch = watch(outline, runner, moves, &wrong.input)?;
    let game = watch.play(&wrong.input, MAX_EVENTS, true)?;
    if let Some(finding) = broken_step(&watch, &game) {
        return Some(finding);
    }
    let printed = wrong.printed.filter(|&printed| printed != wrong.right)?;
    if printed > wrong.right {
        search::too_deep(&watch, &game, printed)
            .or_else(|| answer::invented(&watch, &game, printed))
    } else if let Some(finding) = search::never_goes_on(&watch) {
        Some(finding)
    } else {
        answer::overlooked(&watch, &game, wrong.right, printed)
            .or_else(|| search::missed(&watch, &game, wrong.right))
    }
}

//! Is the search wrong? It may never go on, never go back, play too many moves, leave one out, or play
//! one on the wrong board.

mod loop_lines;
mod recursion_lines;
pub mod restore;
mod routes;
pub mod shallow_copy;
pub mod unplayed;

use super::calibrate::MIN_STEPS;
use super::finding::{Cause, Fault, Finding};
use super::session::{Session, TracedRun, View};
use super::tree::Step;
use crate::problems::game2048::board::Direction;
use loop_lines::{depth_limit, move_loop};
use recursion_lines::stopped_recursion;
use routes::Goal;

/// No tile is looked for beyond this many moves.
const MAX_DEPTH: usize = 12;
/// A search that makes this many boards from each board does go back.
const MIN_BRANCHING: f64 = 3.0;

/// Finds a search that plays every move on the input, and drops the result.
pub fn never_goes_on(session: &Session, run: &TracedRun) -> Option<Finding> {
    let (pieces, score) = session
        .calibration
        .move_code
        .as_ref()
        .filter(|_| session.trusts(View::MoveCode))?;
    let calls = session
        .outline
        .recursive_calls(session.outline[pieces[0].start].function);
    let tree = run.tree(View::MoveCode)?;
    let goes_on = score.depth > 1
        || tree
            .moves()
            .any(|step| step.depth != Some(1) || step.is_bad());
    if goes_on || tree.moves().count() < MIN_STEPS || session.calibration.recursion.is_some() {
        return None;
    }
    let (site, cause) = calls
        .first()
        .map(|&call| (call, Cause::Call))
        .or_else(|| move_loop(session))?;
    Some(Fault::NeverGoesOn(cause).at(session.outline[site].line))
}

/// Finds a search that plays every move on the result of the last, and never starts again.
pub fn never_goes_back(session: &Session, run: &TracedRun) -> Option<Finding> {
    let tree = run
        .tree(View::MoveCode)
        .filter(|_| session.trusts(View::MoveCode))?;
    let is_chain = tree
        .steps
        .windows(2)
        .all(|pair| pair[1].before.is_equivalent(&pair[0].after));
    let first_change = tree.steps.iter().position(Step::changes)?;
    // Moves that only slide can bring the input back by themselves.
    let is_input_gone = tree.steps[first_change..]
        .iter()
        .filter(|it| it.after.is_equivalent(&run.input))
        .count()
        * 2
        * session.moves
        < tree.steps.len();
    let score = session.score(View::MoveCode)?;
    let is_throughout = is_input_gone && tree.steps.len() - first_change >= MIN_STEPS
        || score.depth == score.moves && score.moves >= Direction::ALL.len();
    // On a board that soon comes to rest, any search looks like a chain.
    if !is_chain || !is_throughout || score.branching >= MIN_BRANCHING {
        return None;
    }
    let (site, cause) = move_loop(session)?;
    Some(Fault::NeverGoesBack(cause).at(session.outline[site].line))
}

/// Finds that the printed tile was made by right moves, but by too many.
pub fn too_deep(session: &Session, run: &TracedRun, printed: u32) -> Option<Finding> {
    let trees = Vec::from_iter(session.trusted_trees(run).into_iter().map(|(_, tree)| tree));
    let steps = trees.iter().flat_map(|tree| &tree.steps);
    let moves = steps
        .flat_map(|step| step.depth)
        .max()
        .filter(|&it| it > session.moves)?;
    // The tile may lie beyond the end of a trace that was cut short.
    let is_made = trees.iter().any(|tree| tree.largest() == printed)
        || !run.trace.is_whole()
            && Goal::new(printed)
                .distance(&run.input, moves.min(MAX_DEPTH))
                .is_some();
    if !is_made {
        return None;
    }
    let (site, cause) = match run.tree(View::Recursion) {
        Some(tree) => {
            let deepest = tree.steps.iter().map(|step| step.depth).max()?;
            let index = tree.steps.iter().position(|step| step.depth == deepest)?;
            stopped_recursion(session, run, index, &[])?
        }
        None => depth_limit(session, moves)?,
    };
    Some(
        Fault::TooDeep {
            moves,
            allowed: session.moves,
            printed,
            cause,
        }
        .at(session.outline[site].line),
    )
}

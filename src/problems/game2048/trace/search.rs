//! Finds a search that never goes on, never goes back, or plays too many moves.

use super::super::board::Direction;
use super::finding::{Cause, Fault, Finding};
use super::routes::Goal;
use super::search_lines::stopped_recursion;
use super::span_lines::{reset, span_limit, span_loop};
use super::survey::MIN_STEPS;
use super::tree::Step;
use super::watch::{TracedRun, View, Watch};

/// No tile is looked for beyond this many moves.
const MAX_DEPTH: usize = 12;
/// A search that makes this many boards from each board does go back.
const MIN_BRANCHING: f64 = 3.0;

/// Finds a search that plays every move on the input, and drops the result.
pub fn never_goes_on(watch: &Watch, run: &TracedRun) -> Option<Finding> {
    let (spans, score) = watch
        .reading
        .spans
        .as_ref()
        .filter(|_| watch.trusts(View::Spans))?;
    let calls = watch
        .outline
        .recursive_calls(watch.outline[spans[0].start].function);
    let tree = run.tree(View::Spans)?;
    let goes_on = score.depth > 1
        || tree
            .moves()
            .any(|step| step.depth != Some(1) || step.is_bad());
    if goes_on || tree.moves().count() < MIN_STEPS || watch.reading.recursion.is_some() {
        return None;
    }
    let (site, cause) = calls
        .first()
        .map(|&call| (call, Cause::Call))
        .or_else(|| span_loop(watch))?;
    Some(Finding {
        site,
        fault: Fault::NeverGoesOn { cause },
    })
}

/// Finds a search that plays every move on the result of the last, and never starts again.
pub fn never_goes_back(watch: &Watch, run: &TracedRun) -> Option<Finding> {
    let tree = run
        .tree(View::Spans)
        .filter(|_| watch.trusts(View::Spans))?;
    let is_chain = tree
        .steps
        .windows(2)
        .all(|pair| pair[1].before.is_like(&pair[0].after));
    let first_change = tree.steps.iter().position(Step::changes)?;
    // Moves that only slide can bring the input back by themselves.
    let is_input_gone = tree.steps[first_change..]
        .iter()
        .filter(|it| it.after.is_like(&run.input))
        .count()
        * 2
        * watch.moves
        < tree.steps.len();
    let score = watch.score(View::Spans)?;
    let is_habit = is_input_gone && tree.steps.len() - first_change >= MIN_STEPS
        || score.depth == score.moves && score.moves >= Direction::ALL.len();
    // On a board that soon comes to rest, any search looks like a chain.
    if !is_chain || !is_habit || score.branching >= MIN_BRANCHING {
        return None;
    }
    let (site, cause) = reset(watch).or_else(|| span_loop(watch))?;
    Some(Finding {
        site,
        fault: Fault::NeverGoesBack { cause },
    })
}

/// Finds that the printed tile was made by right moves, but by too many.
pub fn too_deep(watch: &Watch, run: &TracedRun, printed: u32) -> Option<Finding> {
    let trees = Vec::from_iter(watch.trusted_trees(run).into_iter().map(|(_, tree)| tree));
    let steps = trees.iter().flat_map(|tree| &tree.steps);
    let moves = steps
        .flat_map(|step| step.depth)
        .max()
        .filter(|&it| it > watch.moves)?;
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
            stopped_recursion(watch, run, index, &[])?
        }
        None => span_limit(watch, moves)?,
    };
    Some(Finding {
        site,
        fault: Fault::TooDeep {
            moves,
            allowed: watch.moves,
            printed,
            cause,
        },
    })
}

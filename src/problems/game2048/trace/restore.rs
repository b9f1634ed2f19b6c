//! Finds a search that plays a right move on the wrong board, because it did not put the board back.

use super::finding::{Cause, Fault, Finding};
use super::grid::Grid;
use super::record::Trace;
use super::routes::route;
use super::search_lines::call_played;
use super::tree::{Step, Tree};
use super::watch::{Game, View, Watch};
use super::writes::Writes;

/// One bad step could be explained this way by chance.
const MIN_LEAKS: usize = 3;

/// The board that a bad step was really played on, if it was left over from earlier moves.
fn leftover(game: &Game, tree: &Tree, index: usize) -> Option<Grid> {
    let step = &tree.steps[index];
    let earlier = tree
        .ancestry(index - 1)
        .take_while(|&it| Some(it) != step.parent);
    let earlier: Vec<&Grid> = earlier.map(|it| &tree.steps[it].after).collect();
    if let Some(spans) = game.tree(View::Spans) {
        let until = spans.steps.partition_point(|it| it.end <= step.end);
        let played = spans.steps[..until]
            .last()
            .filter(|it| it.is_move() && it.after.is_like(&step.after));
        if let Some(played) = played {
            let is_left = earlier.iter().any(|it| it.is_like(&played.before))
                || is_mixture(&played.before, step, &earlier);
            return (played.is_legal() && is_left).then(|| played.before.clone());
        }
    }
    earlier
        .into_iter()
        .find(|it| it.leads_to(&step.after))
        .cloned()
}

/// Whether each cell is the parent's or an earlier board's, as after a copy that is not deep.
fn is_mixture(board: &Grid, step: &Step, earlier: &[&Grid]) -> bool {
    let changed = board.differences(&step.before);
    !earlier.is_empty()
        && changed
            .iter()
            .all(|&cell| earlier.iter().any(|it| it[cell] == board[cell]))
}

/// Needs every first move to be right, and nearly all the bad ones to be explained by leftovers.
pub fn not_restored(watch: &Watch, game: &Game) -> Option<Finding> {
    let tree = game.tree(View::Recursion)?;
    let bad =
        (1..tree.steps.len()).filter(|&it| tree.steps[it].is_move() && tree.steps[it].is_bad());
    let leaks: Vec<_> = bad
        .clone()
        .filter_map(|it| Some((it, leftover(game, tree, it)?)))
        .collect();
    if leaks.len() < MIN_LEAKS || leaks.len() * 10 < bad.count() * 8 {
        return None;
    }
    let has_route = |index: usize| {
        tree.steps[index]
            .parent
            .and_then(|it| route(tree, it, &game.input))
            .is_some()
    };
    let (index, actual) = leaks.into_iter().find(|(index, _)| has_route(*index))?;
    let step = &tree.steps[index];
    explain(
        watch,
        game,
        step,
        actual,
        &watch.replay_step(game, View::Recursion, step)?,
    )
}

/// Looks at one bad step closely: the search never held the parent's board during it, but did hold
/// a board from which the step is a right move.
pub fn played_elsewhere(watch: &Watch, game: &Game, step: &Step) -> Option<Finding> {
    let (recursion, _) = watch
        .reading
        .recursion
        .as_ref()
        .filter(|_| step.ordinal > 0)?;
    let place = match recursion.depth_step {
        Some(at) => recursion.place.advanced(at, step.depth? - 1)?,
        None => recursion.place,
    };
    let trace = watch.replay_step(game, View::Recursion, step)?;
    let depth = trace.events.first()?.depth;
    let own = (0..trace.events.len()).filter(|&it| trace.events[it].depth == depth);
    let held: Vec<Grid> = own.flat_map(|event| trace.grid(event, place)).collect();
    if held.iter().any(|it| it.is_like(&step.before)) {
        return None;
    }
    let is_start = |it: &Grid| it.leads_to(&step.after) && !it.is_like(&step.after);
    explain(watch, game, step, held.into_iter().find(is_start)?, &trace)
}

fn explain(
    watch: &Watch,
    game: &Game,
    step: &Step,
    actual: Grid,
    trace: &Trace,
) -> Option<Finding> {
    let (route, right) = route(game.tree(View::Recursion)?, step.parent?, &game.input)?;
    let outline = watch.outline;
    let writes = Writes::of(trace, outline, &watch.reading.layouts).boards;
    let search = outline[watch.reading.recursion.as_ref()?.0.site].function;
    let copy = writes
        .iter()
        .find(|it| it.new == actual && outline[it.site].function == search);
    let (site, cause) = match copy {
        Some(write) => (write.site, Cause::Copy),
        None => (call_played(outline, search, trace)?, Cause::Call),
    };
    Some(Finding {
        line: outline[site].line,
        fault: Fault::NotRestored {
            route,
            right,
            actual,
            cause,
        },
    })
}

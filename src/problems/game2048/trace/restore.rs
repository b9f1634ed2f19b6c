//! Finds a search that plays a right move on the wrong board, because it did not put the board back.

use super::super::symmetry::Symmetry;
use super::finding::{Cause, Fault, Finding};
use super::record::Trace;
use super::routes::route;
use super::search_lines::call_played;
use super::snapshot::Snapshot;
use super::span_lines::span_loop;
use super::tree::{Step, Tree};
use super::watch::{TracedRun, View, Watch};
use super::writes::Writes;
use crate::syntax::SiteId;

/// One bad step could be explained this way by chance.
const MIN_LEAKS: usize = 3;

/// The span that made the board of a step of the recursion.
fn span_of<'g>(run: &'g TracedRun, step: &Step) -> Option<&'g Step> {
    let spans = &run.tree(View::Spans)?.steps;
    let latest = spans[..spans.partition_point(|it| it.end <= step.end)].last();
    latest.filter(|span| span.is_move() && span.after.is_like(&step.after))
}

/// Whether the spans saw this step's board made by a right move from a right board.
pub fn is_vouched_for(watch: &Watch, run: &TracedRun, step: &Step) -> bool {
    let is_right = |span: &Step| span.depth.is_some() && span.is_legal();
    watch.trusts(View::Spans) && span_of(run, step).is_some_and(is_right)
}

/// Finds a right move that was handed a board which turning or copying had spoiled.
pub fn damaged(watch: &Watch, run: &TracedRun, step: &Step) -> Option<Finding> {
    let (spans, score) = watch.reading.spans.as_ref()?;
    let span =
        span_of(run, step).filter(|span| score.fit == 1.0 && !span.before.is_like(&step.before))?;
    let trace = watch.replay_step(run, View::Recursion, step)?;
    let writes = Writes::of(&trace, watch.outline, &watch.reading.layouts).boards;
    let outline = watch.outline;
    let mut writes = writes.iter().filter(|it| !outline.function_merges(it.site));
    let (site, actual) = match writes.find(|it| it.is_settled && it.new.is_like(&span.before)) {
        Some(write) => (write.site, write.new.clone()),
        // A copy that skips cells may change nothing at all.
        None => {
            let ran = trace.events.iter().map(|it| it.site);
            let before_move = ran.take_while(|&it| spans.iter().all(|span| span.start != it));
            let stores = before_move.filter(|&it| outline[it].facts.stores_element);
            let is_right = step.ordinal > 0 && span.is_legal() && watch.spans_hold_every_merge();
            (stores.last().filter(|_| is_right)?, span.before.clone())
        }
    };
    // Code that only copies, and that is right for each first move, puts the board back.
    let mut code = outline.within(outline[site].function);
    let is_restore = step.ordinal > 0
        && watch.score(View::Recursion)?.first_fit == 1.0
        && code.all(|it| !outline.reorders(it));
    let fault = if is_restore {
        let (route, right) = route(run.tree(View::Recursion)?, step.parent?, &run.input)?;
        let cause = Cause::Copy;
        Fault::NotRestored {
            route,
            right,
            actual,
            cause,
        }
    } else {
        let turns = Symmetry::all().map(|symmetry| step.before.turned(symmetry));
        let right = turns.min_by_key(|turned| turned.differences(&actual).len())?;
        Fault::Damaged { right, actual }
    };
    Some(Finding { site, fault })
}

/// The board that a bad step was really played on, if it was left over from earlier moves.
fn leftover(run: &TracedRun, tree: &Tree, index: usize) -> Option<Snapshot> {
    let step = &tree.steps[index];
    let earlier = tree
        .ancestry(index - 1)
        .take_while(|&it| Some(it) != step.parent);
    let earlier: Vec<&Snapshot> = earlier.map(|it| &tree.steps[it].after).collect();
    if let Some(played) = span_of(run, step) {
        let is_left = earlier.iter().any(|it| it.is_like(&played.before))
            || is_mixture(&played.before, step, &earlier);
        return (played.is_legal() && is_left).then(|| played.before.clone());
    }
    earlier
        .into_iter()
        .find(|it| it.leads_to(&step.after))
        .cloned()
}

/// Whether each cell is the parent's or an earlier board's, as after a copy that is not deep.
fn is_mixture(board: &Snapshot, step: &Step, earlier: &[&Snapshot]) -> bool {
    let changed = board.differences(&step.before);
    // A turn that loses tiles leaves zeros, which most earlier boards have too.
    (board.sum() >= step.before.sum() || changed.iter().any(|&cell| board[cell] != 0))
        && changed
            .iter()
            .all(|&cell| earlier.iter().any(|it| it[cell] == board[cell]))
}

/// Needs every first move to be right, and nearly all the bad ones to be explained by leftovers.
pub fn not_restored(watch: &Watch, run: &TracedRun) -> Option<Finding> {
    let tree = run.tree(View::Recursion)?;
    let bad =
        (1..tree.steps.len()).filter(|&it| tree.steps[it].is_move() && tree.steps[it].is_bad());
    let leaks: Vec<_> = bad
        .clone()
        .filter_map(|it| Some((it, leftover(run, tree, it)?)))
        .collect();
    if leaks.len() < MIN_LEAKS || leaks.len() * 10 < bad.count() * 8 {
        return None;
    }
    let has_route = |index: usize| {
        tree.steps[index]
            .parent
            .and_then(|it| route(tree, it, &run.input))
            .is_some()
    };
    let (index, actual) = leaks
        .into_iter()
        .filter(|(index, _)| has_route(*index))
        .min_by_key(|(index, _)| tree.steps[*index].depth)?;
    let step = &tree.steps[index];
    explain(
        watch,
        run,
        step,
        actual,
        &watch.replay_step(run, View::Recursion, step)?,
    )
}

/// Finds where a program that plays every move on its input takes that board up again.
pub fn played_on_input(watch: &Watch, run: &TracedRun) -> Option<Finding> {
    let (view, tree) = *watch.trusted_trees(run).first()?;
    let trace = watch.replay_step(run, view, tree.moves().find(|it| it.is_bad())?)?;
    let writes = Writes::of(&trace, watch.outline, &watch.reading.layouts).boards;
    let copy = writes.iter().find(|it| it.new.is_like(&run.input));
    let (site, cause) = copy
        .map(|it| (it.site, Cause::Copy))
        .or_else(|| span_loop(watch))?;
    Some(Finding {
        site,
        fault: Fault::NeverGoesOn { cause },
    })
}

/// Finds the copy that should start a new sequence from the input, and leaves some cells out.
pub fn partly_reset(watch: &Watch, run: &TracedRun) -> Option<Finding> {
    let tree = run.tree(View::Spans)?;
    // No move changes the sum of the tiles.
    let at = tree
        .steps
        .iter()
        .position(|it| it.before.sum() != run.input.sum())?;
    let (last, step) = (&tree.steps[at.checked_sub(1)?], &tree.steps[at]);
    let changed = step.before.differences(&run.input);
    if !last.is_move() || changed.iter().any(|&it| step.before[it] != last.after[it]) {
        return None;
    }
    let outline = watch.outline;
    let trace = watch.replay(run, Some(last.end), step.start?, outline.ids().collect())?;
    let writes = Writes::of(&trace, outline, &watch.reading.layouts).boards;
    let copy = writes.iter().find(|it| it.new == step.before)?;
    let fault = Fault::NotRestored {
        route: Vec::new(),
        right: run.input.clone(),
        actual: step.before.clone(),
        cause: Cause::Copy,
    };
    (!outline.is_merge(copy.site)).then_some(Finding {
        site: copy.site,
        fault,
    })
}

/// Looks at one bad step closely: the search never held the parent's board during it, but did hold
/// a board from which the step is a right move.
pub fn played_elsewhere(watch: &Watch, run: &TracedRun, step: &Step) -> Option<Finding> {
    let (recursion, _) = watch
        .reading
        .recursion
        .as_ref()
        .filter(|_| step.ordinal > 0)?;
    let place = match recursion.depth_step {
        Some(at) => recursion.place.advanced(at, step.depth? - 1)?,
        None => recursion.place,
    };
    let trace = watch.replay_step(run, View::Recursion, step)?;
    let depth = trace.events.first()?.depth;
    let own = (0..trace.events.len()).filter(|&it| trace.events[it].depth == depth);
    let held: Vec<Snapshot> = own.flat_map(|event| trace.snapshot(event, place)).collect();
    if held.iter().any(|it| it.is_like(&step.before)) {
        return None;
    }
    let is_start = |it: &Snapshot| it.leads_to(&step.after) && !it.is_like(&step.after);
    explain(watch, run, step, held.into_iter().find(is_start)?, &trace)
}

fn explain(
    watch: &Watch,
    run: &TracedRun,
    step: &Step,
    actual: Snapshot,
    trace: &Trace,
) -> Option<Finding> {
    let tree = run.tree(View::Recursion)?;
    let (route, right) = route(tree, step.parent?, &run.input)?;
    let outline = watch.outline;
    let writes = Writes::of(trace, outline, &watch.reading.layouts).boards;
    let search = outline[watch.reading.recursion.as_ref()?.0.site].function;
    // A function that copies is at fault only if it made a board that the search never had.
    let is_new = tree.steps.iter().all(|it| !it.after.is_like(&actual));
    let is_suspect =
        |site: SiteId| outline[site].function == search || is_new && !outline.function_merges(site);
    let copy = writes
        .iter()
        .find(|it| it.new == actual && it.old.is_some() && is_suspect(it.site));
    let (site, cause) = match copy {
        Some(write) => (write.site, Cause::Copy),
        None => (call_played(outline, search, trace)?, Cause::Call),
    };
    Some(Finding {
        site,
        fault: Fault::NotRestored {
            route,
            right,
            actual,
            cause,
        },
    })
}

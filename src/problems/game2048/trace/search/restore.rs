//! Finds a search that plays a right move on the wrong board, because it did not put the board back.

use super::loop_lines::move_loop;
use super::routes::route;
use crate::problems::game2048::symmetry::Symmetry;
use crate::problems::game2048::trace::finding::{Cause, Fault, Finding};
use crate::problems::game2048::trace::record::Trace;
use crate::problems::game2048::trace::session::{Session, TracedRun, View};
use crate::problems::game2048::trace::snapshot::Snapshot;
use crate::problems::game2048::trace::tile_outline::TileOutline;
use crate::problems::game2048::trace::tree::{Step, Tree};
use crate::problems::game2048::trace::writes::Writes;
use crate::syntax::{SiteId, SiteKind};

/// One bad step could be explained this way by chance.
const MIN_LEAKS: usize = 3;

/// The step of the move code that made the board of a step of the recursion.
fn piece_of<'g>(run: &'g TracedRun, step: &Step) -> Option<&'g Step> {
    let pieces = &run.tree(View::MoveCode)?.steps;
    let latest = pieces[..pieces.partition_point(|it| it.end <= step.end)].last();
    latest.filter(|piece| piece.is_move() && piece.after.is_equivalent(&step.after))
}

/// Whether the move code saw this step's board made by a right move from a right board.
pub fn was_legal_move(session: &Session, run: &TracedRun, step: &Step) -> bool {
    let is_right = |piece: &Step| piece.depth.is_some() && piece.is_legal();
    session.trusts(View::MoveCode) && piece_of(run, step).is_some_and(is_right)
}

/// Finds a right move that was handed a board which rotating or copying had damaged.
pub fn damaged(session: &Session, run: &TracedRun, step: &Step) -> Option<Finding> {
    let (pieces, score) = session.calibration.move_code.as_ref()?;
    let piece = piece_of(run, step)
        .filter(|piece| score.legal == 1.0 && !piece.before.is_equivalent(&step.before))?;
    let trace = session.replay_step(run, View::Recursion, step)?;
    let writes = Writes::of(&trace, session.outline, &session.calibration.layouts).boards;
    let outline = session.outline;
    let mut writes = writes.iter().filter(|it| !outline.function_merges(it.site));
    let (site, actual) = match writes
        .find(|it| it.is_settled && it.new.is_equivalent(&piece.before))
    {
        Some(write) => (write.site, write.new.clone()),
        // A copy that skips cells may change nothing at all.
        None => {
            let ran = trace.events.iter().map(|it| it.site);
            let before_move = ran.take_while(|&it| pieces.iter().all(|piece| piece.start != it));
            let stores = before_move.filter(|&it| outline[it].facts.stores_element);
            let is_right = step.ordinal > 0 && piece.is_legal() && session.sees_every_merge();
            (stores.last().filter(|_| is_right)?, piece.before.clone())
        }
    };
    // Code that only copies, and that is right for each first move, puts the board back.
    let mut code = outline.within(outline[site].function);
    let is_restore = step.ordinal > 0
        && session.score(View::Recursion)?.first_legal == 1.0
        && code.all(|it| !outline.reorders(it));
    if is_restore {
        let (route, right) = route(run.tree(View::Recursion)?, step.parent?, &run.input)?;
        let cause = Cause::Copy;
        let fault = Fault::NotRestored {
            route,
            right,
            actual,
            cause,
        };
        return Some(fault.at(outline[site].line));
    }
    let rotations = Symmetry::all().map(|symmetry| step.before.transformed(symmetry));
    let right = rotations.min_by_key(|it| it.differences(&actual).len())?;
    Some(Fault::Damaged { right, actual }.at(outline[site].line))
}

/// The board that a bad step was really played on, if it was left over from earlier moves.
fn leftover(run: &TracedRun, tree: &Tree, index: usize) -> Option<Snapshot> {
    let step = &tree.steps[index];
    let earlier = tree
        .ancestry(index - 1)
        .take_while(|&it| Some(it) != step.parent);
    let earlier: Vec<&Snapshot> = earlier.map(|it| &tree.steps[it].after).collect();
    if let Some(played) = piece_of(run, step) {
        let is_left = earlier.iter().any(|it| it.is_equivalent(&played.before))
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
    // A rotation that loses tiles leaves zeros, which most earlier boards have too.
    (board.sum() >= step.before.sum() || changed.iter().any(|&cell| board[cell] != 0))
        && changed
            .iter()
            .all(|&cell| earlier.iter().any(|it| it[cell] == board[cell]))
}

/// Needs every first move to be right, and nearly all the bad ones to be explained by leftovers.
pub fn not_restored(session: &Session, run: &TracedRun) -> Option<Finding> {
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
        session,
        run,
        step,
        actual,
        &session.replay_step(run, View::Recursion, step)?,
    )
}

/// Finds where a program that plays every move on its input takes that board up again.
pub fn played_on_input(session: &Session, run: &TracedRun) -> Option<Finding> {
    let (view, tree) = *session.trusted_trees(run).first()?;
    let trace = session.replay_step(run, view, tree.moves().find(|it| it.is_bad())?)?;
    let writes = Writes::of(&trace, session.outline, &session.calibration.layouts).boards;
    let copy = writes.iter().find(|it| it.new.is_equivalent(&run.input));
    let (site, cause) = copy
        .map(|it| (it.site, Cause::Copy))
        .or_else(|| move_loop(session))?;
    Some(Fault::NeverGoesOn(cause).at(session.outline[site].line))
}

/// Looks at one bad step closely: the search never held the parent's board during it, but did hold
/// a board from which the step is a right move.
pub fn played_elsewhere(session: &Session, run: &TracedRun, step: &Step) -> Option<Finding> {
    let (recursion, _) = session
        .calibration
        .recursion
        .as_ref()
        .filter(|_| step.ordinal > 0)?;
    let place = match recursion.depth_step {
        Some(at) => recursion.place.advanced(at, step.depth? - 1)?,
        None => recursion.place,
    };
    let trace = session.replay_step(run, View::Recursion, step)?;
    let depth = trace.events.first()?.depth;
    let own = (0..trace.events.len()).filter(|&it| trace.events[it].depth == depth);
    let held: Vec<Snapshot> = own.flat_map(|event| trace.snapshot(event, place)).collect();
    if held.iter().any(|it| it.is_equivalent(&step.before)) {
        return None;
    }
    let is_start = |it: &Snapshot| it.leads_to(&step.after) && !it.is_equivalent(&step.after);
    explain(session, run, step, held.into_iter().find(is_start)?, &trace)
}

fn explain(
    session: &Session,
    run: &TracedRun,
    step: &Step,
    actual: Snapshot,
    trace: &Trace,
) -> Option<Finding> {
    let tree = run.tree(View::Recursion)?;
    let (route, right) = route(tree, step.parent?, &run.input)?;
    let outline = session.outline;
    let writes = Writes::of(trace, outline, &session.calibration.layouts).boards;
    let search = outline[session.calibration.recursion.as_ref()?.0.site].function;
    // A function that copies is at fault only if it made a board that the search never had.
    let is_new = tree.steps.iter().all(|it| !it.after.is_equivalent(&actual));
    let is_suspect =
        |site: SiteId| outline[site].function == search || is_new && !outline.function_merges(site);
    let copy = writes
        .iter()
        .find(|it| it.new == actual && it.old.is_some() && is_suspect(it.site));
    let (line, cause) = match (shared_backup(session, trace, &actual), copy) {
        (Some(backup), _) => backup,
        (None, Some(write)) => (outline[write.site].line, Cause::Copy),
        (None, None) => (
            outline[next_call(outline, search, trace)?].line,
            Cause::NotPutBack,
        ),
    };
    let fault = Fault::NotRestored {
        route,
        right,
        actual,
        cause,
    };
    Some(fault.at(line))
}

/// The declaration of a backup that all calls share, if it held the `actual` board when the deeper call
/// returned, and was then used before the next move.
fn shared_backup(session: &Session, trace: &Trace, actual: &Snapshot) -> Option<(u32, Cause)> {
    let outline = session.outline;
    let (recursion, _) = session.calibration.recursion.as_ref()?;
    let search = &outline[outline[recursion.site].function];
    let starts_move = |site: SiteId| {
        matches!(outline[site].kind, SiteKind::Entry | SiteKind::LoopBody)
            && outline.reaches_merge(outline.within(site))
    };
    outline.visible(search.function).find_map(|backup| {
        let held = trace.boards(0, backup.variable, &session.calibration.layouts);
        let is_shared = backup.variable != recursion.place.variable
            && !search.facts.parameters.contains(&backup.name);
        let mut between = trace
            .events
            .iter()
            .map(|it| it.site)
            .take_while(|&it| !starts_move(it));
        let reader = between.find(|&it| {
            outline[it].facts.names.contains(&backup.name) && !outline.merging.contains(&it)
        })?;
        let (name, line) = (backup.name.clone(), outline[reader].line);
        (is_shared && held.contains(actual))
            .then_some((backup.line, Cause::SharedBackup { name, line }))
    })
}

/// The recursive call that a replayed step ends in.
fn next_call(outline: &TileOutline, function: SiteId, trace: &Trace) -> Option<SiteId> {
    let calls = outline.recursive_calls(function);
    let depth = trace.events.first()?.depth;
    let latest = trace.events.iter().rfind(|it| it.depth == depth)?.site;
    calls
        .iter()
        .find(|&&call| call >= latest)
        .or(calls.first())
        .copied()
}

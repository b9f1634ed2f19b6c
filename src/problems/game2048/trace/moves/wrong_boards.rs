//! Finds the write to a board that made a bad move's result.

use std::collections::BTreeSet;

use crate::problems::game2048::symmetry::Symmetry;
use crate::problems::game2048::trace::finding::{BadMove, Blame};
use crate::problems::game2048::trace::place::Layout;
use crate::problems::game2048::trace::record::Trace;
use crate::problems::game2048::trace::snapshot::{Snapshot, tiles};
use crate::problems::game2048::trace::tile_outline::TileOutline;
use crate::problems::game2048::trace::writes::{Write, Writes};
use crate::syntax::{SiteId, SiteKind};

/// The write, in a function that does not merge, after which tiles were missing or extra before
/// the loop that merges had begun.
pub fn damaged_start(
    bad: &BadMove,
    writes: &Writes,
    trace: &Trace,
    outline: &TileOutline,
    layouts: &[Layout],
) -> Option<SiteId> {
    // A loop that also rotates the board, or goes on with the search, begins too early.
    let stores = outline.ids().filter(|&it| outline[it].facts.stores_element);
    let storing = BTreeSet::from_iter(stores.map(|it| outline[it].function));
    let storing_calls = Vec::from_iter(
        storing
            .into_iter()
            .flat_map(|it| outline.calls_reaching(it)),
    );
    let is_merging_loop = |body: SiteId| {
        let mut code = outline.within(body);
        outline[body].kind == SiteKind::LoopBody
            && code.clone().any(|it| outline.is_merge(it))
            && !code.any(|it| storing_calls.contains(&it))
    };
    let start = trace
        .events
        .iter()
        .position(|it| is_merging_loop(it.site))?;
    let code = outline.within(outline[trace.events[start].site].parent?);
    let mut boards = Vec::new();
    for &(variable, _) in &trace.events[start].variables {
        if outline.may_use(code.clone(), variable) {
            boards.extend(trace.boards(start, variable, layouts));
        }
    }
    // Tiles that were taken into a list are not missing.
    // A new array in C holds garbage.
    let is_taken = |write: &Write<Vec<u32>>| {
        let sum: u64 = write.new.iter().copied().map(u64::from).sum();
        write.event < start && sum > 0 && (write.old.is_some() || sum <= bad.before.sum())
    };
    if writes.lists.iter().any(is_taken) || boards.iter().any(|it| it.sum() == bad.before.sum()) {
        return None;
    }
    let is_cause = |write: &&Write<Snapshot>| {
        write.event < start
            && write.is_settled
            && write.new.sum() == bad.actual.sum()
            && boards.iter().any(|it| it.is_equivalent(&write.new))
            && !outline.function_merges(write.site)
    };
    let cause = writes.boards.iter().find(is_cause)?.site;
    // A new table that stays empty is the fault of the statement that should fill it.
    let mut rest = cause..outline[outline[cause].function].end;
    rest.find(|&it| outline[it].facts.stores_element)
        .or(Some(cause))
}

/// Whether the first of these writes makes the wrong board, and not only something equal to it.
fn is_result(
    bad: &BadMove,
    writes: &[Write<Snapshot>],
    trace: &Trace,
    outline: &TileOutline,
) -> bool {
    let write = &writes[0];
    if !write.is_settled || !write.new.is_equivalent(&bad.actual) {
        return false;
    }
    // A table that is made or cleared is empty too.
    let is_cleared =
        write.new.largest() == 0 && outline.enclosing(write.site, SiteKind::Branch).is_none();
    // A wrong board may be the mirror image of the one that the move started from.
    let is_rotated = write.new.is_equivalent(&bad.before)
        && write.new != bad.actual
        && !outline.function_merges(write.site);
    // In the middle of a swap or a slide, a tile is missing or is there twice.
    let next = writes[1..].iter().find(|it| it.owner == write.owner);
    let is_midway = next.is_some_and(|next| {
        let depth = trace.events[write.event].depth;
        let block = outline[write.site]
            .parent
            .map_or(0..0, |it| outline.within(it));
        let is_beside = block.contains(&next.site)
            || (trace.events[write.event..=next.event].iter())
                .all(|it| it.depth > depth || it.depth == depth && block.contains(&it.site));
        is_beside && write.new.sum() != bad.before.sum() && next.new.sum() == bad.before.sum()
    });
    !is_cleared && !is_rotated && !is_midway
}

/// Starts where the wrong board first appears, before any copying or rotating back, and follows
/// that table's earlier states to the last write of a wrong cell.
pub fn last_wrong_write<'a>(
    bad: &BadMove,
    writes: &'a [Write<Snapshot>],
    trace: &Trace,
    outline: &TileOutline,
) -> Option<(&'a Write<Snapshot>, Blame)> {
    if bad.actual == bad.before {
        return None;
    }
    let mut at = (0..writes.len()).find(|&at| is_result(bad, &writes[at..], trace, outline))?;
    let result = &writes[at];
    let symmetry = Symmetry::all().find(|&it| bad.actual.transformed(it) == result.new)?;
    let wrong = bad.right.transformed(symmetry).differences(&result.new);
    let start = bad.before.transformed(symmetry);
    while let Some(old) = &writes[at].old {
        if wrong.iter().any(|&cell| old[cell] != writes[at].new[cell]) {
            // Some programs take every tile off the board, and merge as they put them back.
            let is_taken = writes[at].new.sum() < old.sum()
                && !outline.function_merges(writes[at].site)
                && outline.function_merges(result.site);
            return Some(match is_taken {
                true => (result, Blame::MadeTiles),
                false => (&writes[at], Blame::WroteCell),
            });
        }
        match writes[..at].iter().rposition(|it| it.new == *old) {
            Some(earlier) if *old != start => at = earlier,
            _ => break,
        }
    }
    // The wrong cell was left as it was, so the move's last write is the nearest that there is.
    let blame = if result.old.is_some() {
        Blame::LeftCell
    } else {
        Blame::WroteCell
    };
    Some((result, blame))
}

/// The write that left the wrong tiles in the line, if a function that merges made it and the last
/// write, in one that does not, only slid them along.
pub fn wrong_merge<'a>(
    bad: &BadMove,
    last: &Write<Snapshot>,
    writes: &'a [Write<Snapshot>],
    outline: &TileOutline,
) -> Option<&'a Write<Snapshot>> {
    let tiles_of = |board: &Snapshot| tiles(&board.line(bad.direction, bad.wrong_line()));
    let wrong = tiles_of(&bad.actual);
    let mut earlier = writes
        .iter()
        .filter(|it| it.event < last.event && outline.function_merges(it.site));
    let write = earlier.rfind(|it| {
        it.old
            .as_ref()
            .is_some_and(|old| tiles_of(old) != tiles_of(&it.new))
    })?;
    let is_merged_wrongly = wrong != tiles_of(&bad.right);
    (is_merged_wrongly && !outline.function_merges(last.site) && tiles_of(&write.new) == wrong)
        .then_some(write)
}

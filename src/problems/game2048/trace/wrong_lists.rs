//! Finds the write to a list that made a bad move's result, in programs that move a line at a time.

use super::code::Code;
use super::finding::BadMove;
use super::place::Layout;
use super::record::Trace;
use super::snapshot::{Snapshot, tiles};
use super::writes::Write;
use crate::syntax::SiteId;

/// Whether a list holds the line, read from either end, and perhaps from index 1.
fn holds(list: &[u32], line: &[u32], with_gaps: bool) -> bool {
    let wanted = if with_gaps {
        line.to_vec()
    } else {
        tiles(line)
    };
    [0, 1].into_iter().any(|first| {
        let part: Vec<u32> = list.iter().skip(first).take(line.len()).copied().collect();
        let part = if with_gaps { part } else { tiles(&part) };
        let is_whole = first == 0 || list.first() == Some(&0);
        is_whole && (part == wanted || part.iter().rev().eq(&wanted))
    })
}

/// Many programs move a line in a list of its own. If the wrong line was there first, the write
/// to the board only copied it.
pub fn wrong_list<'a>(
    bad: &BadMove,
    lists: &'a [Write<Vec<u32>>],
    until: usize,
    outline: &Code,
) -> Option<&'a Write<Vec<u32>>> {
    let [before, right, actual] = bad.lines();
    let with_gaps = tiles(&actual) == tiles(&right);
    // A list is read from either end, so one that has the right tiles cannot show a wrong order.
    let is_mirrored = if with_gaps {
        actual.iter().rev().eq(&right) || actual.iter().rev().eq(&before)
    } else {
        tiles(&actual).iter().rev().eq(&tiles(&right))
    };
    if tiles(&actual).is_empty() || actual == before || is_mirrored {
        return None;
    }
    let lists: Vec<_> = lists
        .iter()
        .filter(|it| it.event <= until && it.is_settled)
        .collect();
    // Taking from a queue leaves every tail of the line in it for a moment.
    let is_wrong = |write: &&&Write<Vec<u32>>| {
        let is_taken = write.old.as_ref().is_some_and(|old| {
            tiles(old).len() > tiles(&write.new).len()
                && (old.ends_with(&write.new) || old.starts_with(&write.new))
        });
        // A list that is built up as tiles merge lacks the empty cells at its end.
        let is_start = outline.function_merges(write.site)
            && actual.starts_with(&write.new)
            && tiles(&write.new) == tiles(&actual);
        !is_taken && (is_start || holds(&write.new, &actual, with_gaps))
    };
    let was_right = |write: &&Write<Vec<u32>>| {
        tiles(&right) != tiles(&before) && holds(&write.new, &right, with_gaps)
    };
    let since = lists.iter().rposition(was_right).unwrap_or(0);
    lists[since..].iter().find(is_wrong).copied()
}

/// If the `last` write only stored what a function that merges gave it, and that function never had
/// the right tiles, its own last write.
pub fn wrong_call(
    bad: &BadMove,
    last: &Write<Snapshot>,
    lists: &[Write<Vec<u32>>],
    outline: &Code,
) -> Option<SiteId> {
    let calls = &outline[last.site].facts.calls;
    let is_inside = |write: &&Write<Vec<u32>>| {
        write.event < last.event
            && outline.function_merges(write.site)
            && calls
                .iter()
                .any(|it| it == outline.function_name(write.site))
    };
    let inside = Vec::from_iter(lists.iter().filter(is_inside));
    let [_, right, actual] = bad.lines();
    // The order in which the tiles are stored is the caller's.
    let is_reversed = tiles(&actual).iter().rev().eq(&tiles(&right));
    if is_reversed || inside.iter().any(|it| holds(&it.new, &right, false)) {
        return None;
    }
    inside.last().map(|it| it.site)
}

/// If the `blamed` function works on lists alone, and none that it was given had the line's tiles, the
/// statement that called it.
pub fn wrong_argument(
    bad: &BadMove,
    blamed: SiteId,
    trace: &Trace,
    outline: &Code,
    layouts: &[Layout],
) -> Option<SiteId> {
    let function = outline[blamed].function;
    let code = outline.within(function);
    let [before, ..] = bad.lines();
    let mut given = Vec::new();
    // In C, a pointer to one row can be read as a flat board.
    let takes_row = outline
        .calls_reaching(function)
        .iter()
        .any(|&it| outline[it].facts.reads_element);
    let of_boards = if takes_row {
        layouts.get(..1)?
    } else {
        layouts
    };
    let entries = (0..trace.events.len()).filter(|&it| trace.events[it].site == function);
    for event in entries.clone() {
        for &(variable, value) in &trace.events[event].variables {
            if !outline.may_use(code.clone(), variable) {
                continue;
            }
            if !trace.boards(event, variable, of_boards).is_empty() {
                return None;
            }
            given.extend(layouts.iter().flat_map(|&it| trace.values[value].tiles(it)));
        }
    }
    let is_line = |list: &Vec<u32>| holds(list, &before, false);
    if given.is_empty() || given.iter().any(is_line) || tiles(&before).is_empty() {
        return None;
    }
    let first = entries.min()?;
    let mut later = trace.events[first..].iter().map(|it| it.site);
    later.find(|&site| outline.callers(function).any(|it| it == site))
}

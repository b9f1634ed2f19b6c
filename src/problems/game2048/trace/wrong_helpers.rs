//! Checks the answers of the functions that tell a move whether a cell is on the board, or whether
//! two tiles merge. Such a function writes no cell, so a search for the wrong write passes it by.

use std::collections::HashSet;

use super::calls::{Call, calls_of, helpers};
use super::code::Code;
use super::finding::{BadMove, Blame};
use super::predicates::deciding_returns;
use super::record::Trace;
use super::snapshot::tiles;
use super::watch::Watch;
use crate::syntax::{SiteId, SiteKind};

/// The `return` of a helper that gave a wrong answer during the bad move.
pub fn wrong_helper(watch: &Watch, bad: &BadMove, trace: &Trace) -> Option<(SiteId, Blame)> {
    let outline = watch.outline;
    helpers(outline, trace).into_iter().find_map(|helper| {
        let own = answers(outline, trace, helper).filter(|it| !it.is_empty())?;
        // One small move asks too little to show what a function is for.
        let usual = answers(outline, watch.first_moves()?, helper)?;
        let (call, blame) = wrong_equality(watch, bad, &own, &usual)
            .or_else(|| wrong_bound(watch, bad, &own, &usual))?;
        Some((outline.guard(call.exit).unwrap_or(call.exit), blame))
    })
}

/// The calls of a helper that says yes or no without looking at a cell. For one that looks only after
/// a first test, the answer is whether that test ended the call.
fn answers(outline: &Code, trace: &Trace, helper: SiteId) -> Option<Vec<Call>> {
    let mut calls = calls_of(outline, trace, helper);
    let Some(reader) = outline
        .within(helper)
        .find(|&it| outline[it].facts.reads_element)
    else {
        let is_yes_or_no = calls.iter().all(|it| matches!(it.result, Some(0 | 1)));
        return is_yes_or_no.then_some(calls);
    };
    let mut exits = (helper..reader).filter(|&it| outline[it].kind == SiteKind::Return);
    let exit = exits.next().filter(|_| exits.next().is_none())?;
    for call in &mut calls {
        (call.result, call.exit) = (Some((call.exit == exit).into()), exit);
    }
    Some(calls)
}

/// The `return` statements that can decide whether tiles merge.
fn merge_deciders(outline: &Code) -> Vec<SiteId> {
    let merges = outline.ids().filter(|&it| outline.is_merge(it));
    let tests = merges.flat_map(|it| outline.enclosing(it, SiteKind::Choice));
    deciding_returns(outline, tests)
}

/// A call that compared two tiles for a merge, and gave one answer for equal and unequal tiles.
fn wrong_equality<'a>(
    watch: &Watch,
    bad: &BadMove,
    own: &'a [Call],
    usual: &[Call],
) -> Option<(&'a Call, Blame)> {
    let (outline, layout) = (watch.outline, watch.reading.layouts.first()?);
    let tiles_of = |call: &Call| {
        let [Some(first), Some(second)] = call.arguments[..] else {
            return None;
        };
        let tile = |number: i64| Some(layout.tile(number.try_into().ok()?));
        Some([tile(first)?, tile(second)?])
    };
    let is_tile = |it: &u32| *it == 0 || *it > 1 && it.is_power_of_two();
    let takes_tiles = |call: &Call| tiles_of(call).is_some_and(|it| it.iter().all(is_tile));
    // Any index would pass for the exponent of a tile.
    let last_index = watch.input.side() as i64 + 1;
    let exceeds_indices = |call: &Call| call.arguments.iter().any(|&it| it > Some(last_index));
    if !merge_deciders(outline).contains(&own.first()?.exit)
        || !usual.iter().any(exceeds_indices)
        || !own.iter().chain(usual).all(takes_tiles)
    {
        return None;
    }
    // What it says of an empty cell is up to its caller.
    let pair = |call: &Call| tiles_of(call).filter(|it| !it.contains(&0));
    let are_equal = |call: &Call| pair(call).map(|[first, second]| first == second);
    let [_, right, actual] = bad.lines().map(|line| tiles(&line).len());
    let lacks_merge = actual > right;
    let mut suspects = own.iter().filter(|it| are_equal(it) == Some(lacks_merge));
    let call = suspects.find(|call| {
        let mut others = usual.iter().chain(own);
        others.any(|it| are_equal(it) == Some(!lacks_merge) && it.result == call.result)
    })?;
    let [first, second] = pair(call)?;
    Some((call, Blame::WrongEquality(first, second)))
}

/// A call that was wrong about an index at the board's edge, in a helper that is right elsewhere.
fn wrong_bound<'a>(
    watch: &Watch,
    bad: &BadMove,
    own: &'a [Call],
    usual: &[Call],
) -> Option<(&'a Call, Blame)> {
    let side = watch.input.side();
    let spread = |at: usize| {
        let values = usual.iter().map(|it| it.arguments[at]);
        let values: Option<HashSet<i64>> = values.collect();
        values.map_or(0, |it| it.len())
    };
    let parameters = 0..own.first()?.arguments.len();
    let indices = Vec::from_iter(parameters.filter(|&it| spread(it) > 1));
    // A function that is never asked about a cell beyond the edge answers another question.
    if !indices.iter().any(|&it| spread(it) > side) {
        return None;
    }
    let indices_of =
        |call: &Call| Vec::from_iter(indices.iter().flat_map(|&it| call.arguments[it]));
    let is_inside = |first: i64, side: usize| {
        let cells = first..first + side as i64;
        move |call: &Call| Some(indices_of(call).iter().all(|it| cells.contains(it)))
    };
    let errors_from = |first: i64| {
        let expected = is_inside(first, side);
        errors(usual, denies(usual, &expected), &expected)
    };
    let first = watch.reading.layouts.first()?.first_index()?;
    let is_outside = denies(usual, is_inside(first, side));
    let edges = |side: usize| {
        [
            first - 1,
            first,
            first + side as i64 - 1,
            first + side as i64,
        ]
    };
    let is_at = |call: &Call, index: i64| indices_of(call).contains(&index);
    let wrong = errors_from(first);
    let edge = edges(side)
        .iter()
        .position(|&edge| wrong.iter().all(|it| is_at(it, edge)))
        .filter(|_| !wrong.is_empty() && !errors_from(1 - first).is_empty())?;
    // A look at the empty cell beyond the edge does no harm unless a tile goes there.
    let is_beyond = edge == 0 || edge == 3;
    if is_beyond && bad.actual.sum() == bad.right.sum() {
        return None;
    }
    let side = bad.before.side();
    let index = edges(side)[edge];
    let mut calls = errors(own, is_outside, is_inside(first, side)).into_iter();
    Some((calls.find(|it| is_at(it, index))?, Blame::WrongBound(index)))
}

/// The calls whose result is not the `expected` one, or not its opposite if the helper `denies`.
fn errors(calls: &[Call], denies: bool, expected: impl Fn(&Call) -> Option<bool>) -> Vec<&Call> {
    let is_wrong = |call: &&Call| {
        expected(call).is_some_and(|it| call.result != Some(i64::from(it != denies)))
    };
    calls.iter().filter(is_wrong).collect()
}

/// Whether a helper answers the opposite question, as `is_outside` does.
fn denies(calls: &[Call], expected: impl Fn(&Call) -> Option<bool>) -> bool {
    errors(calls, true, &expected).len() < errors(calls, false, &expected).len()
}

//! Finds why a program that turns its board between moves spoils it, or never plays some direction.

use std::ops::Range;

use super::super::symmetry::Symmetry;
use super::code::Code;
use super::finding::{Fault, Finding};
use super::record::Trace;
use super::snapshot::Snapshot;
use super::span_lines::span_loop;
use super::watch::{TracedRun, View, Watch};
use crate::syntax::{Site, SiteId, SiteKind};

/// The statement that should turn the board by a quarter and does not, if one statement or function does
/// all the turning.
pub fn wrong_turn(watch: &Watch) -> Option<SiteId> {
    let outline = watch.outline;
    if !watch.sees_only_right_moves() {
        return None;
    }
    let is_helper = |site: SiteId| {
        let code = outline.within(outline[site].function);
        !outline.reaches_merge(code)
    };
    // Sliding a tile also takes it to another cell.
    let mut turns = outline.ids().filter(|&it| {
        let facts = &outline[it].facts;
        let is_sometimes = outline.guard(it).is_some() || outline.follows_jump(it);
        let slides =
            facts.stores_element && facts.calls.is_empty() && (is_sometimes || !is_helper(it));
        outline.reorders(it) && !slides
    });
    let turn = turns.next()?;
    let is_beside =
        |other: SiteId| is_helper(turn) && outline[other].function == outline[turn].function;
    // A function that chooses among turns need not make a quarter turn each time.
    let chooses = is_helper(turn) && outline.enclosing(turn, SiteKind::Branch).is_some();
    // With code for more than one direction, a mirror image may be all that is needed.
    if outline.merge_count() > 1 || chooses || !turns.all(is_beside) {
        return None;
    }
    let trace = watch.first_moves()?;
    let events = match is_helper(turn) {
        true => calls(outline, trace, outline[turn].function).next()?,
        false => {
            let event = trace.events.iter().position(|it| it.site == turn)?;
            event.checked_sub(1)?..event + 1
        }
    };
    let [before, after] = [events.start, events.end - 1].map(|event| boards(watch, trace, event));
    let is_quarter = |board: &Snapshot| {
        let mut quarters = Symmetry::all().filter(|it| it.is_quarter_turn());
        quarters.any(|it| after.contains(&board.turned(it)) && !before.contains(&board.turned(it)))
    };
    // A statement among the moves may only turn one line.
    let turns_board = is_helper(turn) || after.iter().any(|it| !before.contains(it));
    (turns_board && !before.is_empty() && !before.iter().any(is_quarter)).then_some(turn)
}

/// The test that skips the turn at the end of its loop, if a move was played twice.
pub fn skipped_turn(watch: &Watch, run: &TracedRun) -> Option<SiteId> {
    let outline = watch.outline;
    let steps = &run.tree(View::Spans)?.steps;
    steps
        .get(1..)?
        .windows(2)
        .find(|it| it[0].before == it[1].before)?;
    let (body, _) = span_loop(watch)?;
    let mut turns = outline.sites_reaching(|it| outline.reorders(it));
    turns.retain(|&it| outline.within(body).contains(&it) && !outline.reaches_merge(it..it + 1));
    let turn = *turns.first()?;
    let jumps = (body..turn).filter(|&it| outline[it].kind == SiteKind::Continue);
    // A turn may stand in the branch that goes on with the search, as if it were a part of that.
    let calls = outline.recursive_calls(outline[turn].function);
    let is_beside_call = calls
        .iter()
        .any(|&it| outline[it].parent == outline[turn].parent);
    let mut skips = jumps.chain(is_beside_call.then_some(turn));
    outline.guard(skips.find(|&it| outline.enclosing(it, SiteKind::LoopBody) == Some(body))?)
}

/// A function that should only turn or mirror the whole board, and mostly makes another, or that never
/// changes it.
pub fn broken_turn(watch: &Watch) -> Option<Finding> {
    let outline = watch.outline;
    let turns = Vec::from_iter(outline.ids().filter(|&it| turns_whole_board(outline, it)));
    let trace = turns.first().and_then(|_| watch.first_moves())?;
    turns.into_iter().find_map(|turn| {
        let (mut right, mut wrong, mut is_idle) = (0, Vec::new(), false);
        let code = outline.within(outline[turn].function);
        let has_board = watch
            .reading
            .tables
            .iter()
            .any(|&it| outline.may_use(code.clone(), it));
        for call in calls(outline, trace, outline[turn].function) {
            let [before, mut after] = [call.start, call.end - 1].map(|it| boards(watch, trace, it));
            after.retain(|it| !before.contains(it));
            if after
                .iter()
                .any(|new| before.iter().any(|it| it.is_like(new)))
            {
                right += 1;
            } else if let Some(actual) = after.pop() {
                let turned = before
                    .iter()
                    .flat_map(|board| Symmetry::all().skip(1).map(|it| board.turned(it)));
                let nearest = turned.min_by_key(|it| it.differences(&actual).len());
                wrong.extend(nearest.map(|right| Fault::Damaged { right, actual }));
            } else {
                let has_run = trace.events[call].iter().any(|it| it.site == turn);
                is_idle |=
                    has_board && has_run && !before.is_empty() && !before.iter().any(is_symmetric);
            }
        }
        if is_idle && right + wrong.len() == 0 {
            return Some(Finding {
                site: turn,
                fault: Fault::IdleTurn,
            });
        }
        let is_habit = wrong.len() > right;
        let fault = wrong.into_iter().next().filter(|_| is_habit)?;
        Some(Finding { site: turn, fault })
    })
}

fn is_symmetric(board: &Snapshot) -> bool {
    Symmetry::all().skip(1).any(|it| board.turned(it) == *board)
}

/// Whether a statement reorders every cell, in a function that never looks at what a cell holds.
fn turns_whole_board(outline: &Code, site: SiteId) -> bool {
    let mut code = outline.within(outline[site].function);
    let loops = outline
        .ancestors(site)
        .filter(|&it| outline[it].kind == SiteKind::Loop);
    let tests_cell = |site: SiteId| {
        let Site { kind, facts, .. } = &outline[site];
        facts.reads_element && !facts.conditions.is_empty()
            || facts.equates
            || *kind == SiteKind::Choice && facts.limits.contains(&0)
    };
    outline.reorders(site)
        && loops.count() >= 2
        && !outline.function_merges(site)
        && !outline.merging.is_empty()
        && !outline.reaches_merge(code.clone())
        && !code.any(tests_cell)
}

/// The events of each call of the function.
fn calls(outline: &Code, trace: &Trace, function: SiteId) -> impl Iterator<Item = Range<usize>> {
    let starts = (0..trace.events.len()).filter(move |&it| trace.events[it].site == function);
    starts.filter_map(move |start| {
        let depth = trace.events[start].depth;
        let length = trace.events[start + 1..].iter().position(|it| {
            it.depth < depth || it.depth == depth && outline[it.site].kind == SiteKind::Entry
        })?;
        Some(start..start + 1 + length)
    })
}

/// The boards that are in sight at an event, without the empty ones.
fn boards(watch: &Watch, trace: &Trace, event: usize) -> Vec<Snapshot> {
    let mut boards = Vec::new();
    for &(variable, _) in &trace.events[event].variables {
        boards.extend(trace.boards(event, variable, &watch.reading.layouts));
    }
    boards.retain(|it| it.largest() > 0);
    boards
}

//! Tells a fault in one direction's own code from one in a function that all directions share.

use std::cell::LazyCell;
use std::collections::HashSet;

use super::super::board::Direction;
use super::super::symmetry::Symmetry;
use super::code::Code;
use super::direction_helper::{direction_helper, index_helpers};
use super::directions::Directions;
use super::finding::{BadMove, Blame};
use super::record::Trace;
use super::watch::{MAX_FIRST_MOVE_EVENTS, View, Watch};
use crate::syntax::{Site, SiteId, SiteKind};

/// The code that makes the difference, if the `blamed` function moves the same tiles right for
/// another direction.
pub fn own_code(
    watch: &Watch,
    view: View,
    bad: &BadMove,
    trace: &Trace,
    blamed: (SiteId, Blame),
) -> Option<(SiteId, Blame)> {
    let outline = watch.outline;
    let elsewhere = LazyCell::new(|| right_elsewhere(watch, view, bad));
    let helpers = index_helpers(outline, trace);
    if !helpers.is_empty()
        && let Some(site) = direction_helper(outline, &helpers, trace, &elsewhere.as_ref()?.1)
    {
        return Some((site, Blame::WrongIndex));
    }
    own_loop(outline, bad, trace, blamed, || elsewhere.as_ref())
}

/// A loop that hands the tiles to the `blamed` function, and that the right move runs otherwise.
fn own_loop<'a>(
    outline: &Code,
    bad: &BadMove,
    trace: &Trace,
    (blamed, blame): (SiteId, Blame),
    elsewhere: impl FnOnce() -> Option<&'a (Direction, Trace)>,
) -> Option<(SiteId, Blame)> {
    let shared = outline[blamed].function;
    let ran = trace.sites();
    let callers = outline.calls_reaching(shared).into_iter();
    let mut loops = Vec::from_iter(callers.flat_map(|call| outline.ancestors(call)));
    loops.retain(|&it| {
        outline[it].kind == SiteKind::Loop && outline[it].function != shared && ran.contains(&it)
    });
    loops.sort_unstable();
    // A function that wrote a wrong cell may well be wrong for one direction only.
    let may_be_misused = match blame {
        Blame::DidNotWrite | Blame::DidNotMerge | Blame::LeftCell => true,
        Blame::MadeTiles => !outline[blamed].facts.stores_element,
        _ => false,
    };
    let cells = cells_passed(trace, shared);
    if loops.is_empty() || !may_be_misused && cells.is_none() {
        return None;
    }
    let (direction, right) = elsewhere()?;
    if direction.is_vertical() == bad.direction.is_vertical()
        && cells.is_some()
        && cells == cells_passed(right, shared)
    {
        return Some((loops[0], Blame::ScanOrder));
    }
    // If the loop makes as many calls as the right one, its function is what depends on the direction.
    let calls = |trace: &Trace| {
        let is_entry = |site: SiteId| outline[site].kind == SiteKind::Entry;
        trace.events.iter().filter(|it| is_entry(it.site)).count()
    };
    if !may_be_misused || calls(trace) == calls(right) {
        return None;
    }
    let ran_when_right = right.sites();
    let mut own = outline
        .within(shared)
        .filter(|it| ran.contains(it) && !ran_when_right.contains(it));
    if own.any(|it| it == shared || may_choose_direction(outline, it)) {
        return None;
    }
    let own = loops.into_iter().find(|it| !ran_when_right.contains(it))?;
    Some((own, Blame::OneDirection))
}

/// The rows and columns that a function was called with, if it was called for every cell in turn.
fn cells_passed(trace: &Trace, function: SiteId) -> Option<Vec<Vec<u32>>> {
    let entries = (0..trace.events.len()).filter(|&it| trace.events[it].site == function);
    let depth = trace.events[entries.clone().next()?].depth;
    let calls = Vec::from_iter(entries.filter(|&it| trace.events[it].depth == depth));
    let mut indices = Vec::new();
    for &(variable, _) in &trace.events[calls[0]].variables {
        let numbers = calls.iter().map(|&it| trace.value(it, variable)?.number());
        let Some(numbers) = numbers.collect::<Option<Vec<u32>>>() else {
            continue;
        };
        if HashSet::<&u32>::from_iter(&numbers).len() == trace.side {
            indices.push(numbers);
        }
    }
    (indices.len() >= 2 && calls.len() == trace.side.pow(2)).then_some(indices)
}

/// Whether a site starts a branch whose test looks at no tile and no bound, as `if (way == LEFT)`.
fn may_choose_direction(outline: &Code, site: SiteId) -> bool {
    let test = outline[site].parent.map(|it| &outline[it].facts);
    outline[site].kind == SiteKind::Branch
        && test.is_some_and(|it| !it.reads_element && !it.compares && it.calls.is_empty())
}

/// Turns the board so that the same move goes another way, and replays it if it is then right.
fn right_elsewhere(watch: &Watch, view: View, bad: &BadMove) -> Option<(Direction, Trace)> {
    let mut tried = HashSet::from([bad.direction]);
    let mut turns = Vec::from_iter(Symmetry::all());
    turns.retain(|it| tried.insert(it.direction(bad.direction)));
    // The opposite direction differs least.
    turns
        .sort_by_key(|it| it.direction(bad.direction).is_vertical() != bad.direction.is_vertical());
    turns.into_iter().find_map(|symmetry| {
        let (before, right) = (bad.before.turned(symmetry), bad.right.turned(symmetry));
        let run = watch.play(&before, MAX_FIRST_MOVE_EVENTS, false)?;
        let direction = symmetry.direction(bad.direction);
        let step = run.tree(view)?.moves().find(|step| {
            let pose = watch
                .directions(view)
                .and_then(|it| it.known(&run.trace, step));
            (&step.before, &step.after) == (&before, &right)
                && pose.is_none_or(|it| it.direction == direction)
        })?;
        Some((direction, watch.replay_step(&run, view, step)?))
    })
}

/// The `case` of one direction that ran on into another's.
pub fn fallen_case(outline: &Code, trace: &Trace) -> Option<SiteId> {
    trace.events.windows(2).find_map(|pair| {
        let (last, next) = (pair[0].site, pair[1].site);
        let case = outline.guard(last)?;
        let is_next = outline[case].end == next && outline[case].parent == outline[next].parent;
        let merges = |it: SiteId| outline.reaches_merge(outline.within(it));
        (is_next && !outline[last].kind.is_jump() && merges(case) && merges(next)).then_some(case)
    })
}

/// The choice among the directions' code, if two of the four moves go the same way.
pub fn repeating_choice(watch: &Watch) -> Option<SiteId> {
    let outline = watch.outline;
    let mut views = [View::Spans, View::Recursion].into_iter();
    views.find(|&it| watch.directions(it).is_some_and(Directions::repeats_one))?;
    let is_dispatch = |&choice: &SiteId| {
        let Site { kind, facts, .. } = &outline[choice];
        let branches = outline
            .within(choice)
            .filter(|&it| outline[it].parent == Some(choice));
        let ways = branches.filter(|&it| outline.reaches_merge(outline.within(it)));
        *kind == SiteKind::Choice && !facts.reads_element && ways.count() > 1
    };
    outline
        .ids()
        .find(is_dispatch)
        .or_else(|| choice_of_cells(outline))
}

/// The first choice of the only function that tells three or more directions apart.
fn choice_of_cells(outline: &Code) -> Option<SiteId> {
    let mut choices = outline.functions().filter_map(|function| {
        let mut branches = outline.own_sites(function);
        let first = branches.find(|&it| may_choose_direction(outline, it))?;
        let others = branches.filter(|&it| may_choose_direction(outline, it));
        (others.count() >= 2 && !outline.function_merges(function)).then_some(first)
    });
    choices.next().filter(|_| choices.next().is_none())
}

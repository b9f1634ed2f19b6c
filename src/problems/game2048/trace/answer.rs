//! Finds the line of a program that holds the right boards and prints something else.

use super::finding::{Fault, Finding};
use super::outline::{Outline, SiteId, SiteKind};
use super::record::{Request, Trace};
use super::slice::{backward_slice, keeps_larger, target};
use super::survey::MIN_STEPS;
use super::tree::Step;
use super::watch::{TracedRun, View, Watch};

const MAX_TILE: u32 = 1 << 20;
const MAX_SLICE_HITS: usize = 600_000;

/// Each new value that a statement of the slice gave its variable, in order.
fn assignments(watch: &Watch, run: &TracedRun, slice: &[SiteId]) -> Option<Vec<(SiteId, u32)>> {
    let outline = watch.outline;
    let request = Request {
        counted: slice.to_vec(),
        variables: slice.iter().flat_map(|&it| target(outline, it)).collect(),
        to: MAX_SLICE_HITS,
        per_site: MAX_SLICE_HITS,
        changes_only: true,
        ..Request::default()
    };
    let trace = watch.run(&run.input, &request)?;
    let assigned = (0..trace.events.len()).filter_map(|event| {
        let site = trace.events[event].site;
        let number = trace.value(event, target(outline, site)?)?.number()?;
        // A program that stores exponents has its answer as one until the end.
        let tile = watch.reading.layouts.first()?.tile(number);
        Some((site, if tile <= MAX_TILE { tile } else { number }))
    });
    Some(assigned.collect())
}

/// The statement that let go of the right tile after some variable had it.
fn where_lost(
    outline: &Outline,
    slice: &[SiteId],
    assigned: &[(SiteId, u32)],
    right: u32,
) -> Option<SiteId> {
    let had_it = |site: SiteId| assigned.contains(&(site, right));
    // A `return` mostly passes on what a variable has.
    let stored = slice
        .iter()
        .position(|&it| had_it(it) && outline[it].kind == SiteKind::Simple);
    let holder = stored.or(slice.iter().position(|&site| had_it(site)))?;
    let variable = target(outline, slice[holder]);
    let since = assigned
        .iter()
        .position(|&it| it == (slice[holder], right))?;
    let is_lower =
        |(site, value): &&(SiteId, u32)| *value < right && target(outline, *site) == variable;
    let lowered = assigned[since..]
        .iter()
        .filter(is_lower)
        .map(|it| it.0)
        .filter(|&it| !outline[it].facts.only_raises)
        .find(|&it| {
            let facts = &outline[it].facts;
            stored.is_some() && (facts.reads.len() > 1 || facts.reads_cell)
        });
    // A variable that starts afresh for each board must be read by another before it does.
    let name = outline[slice[holder]].facts.target.as_deref();
    let function = outline.function_name(slice[holder]);
    let nearer = if stored.is_some() {
        &slice[..holder]
    } else {
        slice
    };
    let reader = nearer.iter().rev().find(|&&site| {
        let reads = &outline[site].facts.reads;
        !outline[site].facts.prints
            && target(outline, site) != variable
            && (outline[site].kind != SiteKind::Return || outline[site].facts.compares)
            && reads
                .iter()
                .any(|it| Some(it.as_str()) == name || it == function)
    });
    let is_suspect = |&site: &SiteId| lowered.is_none() || !keeps_larger(outline, site);
    reader
        .copied()
        .filter(is_suspect)
        .or(lowered)
        .or(printer(outline, slice))
}

fn printer(outline: &Outline, slice: &[SiteId]) -> Option<SiteId> {
    slice.iter().copied().rfind(|&it| outline[it].facts.prints)
}

/// The statement that had the board in front of it, or else the one that should have been run.
fn reader(outline: &Outline, slice: &[SiteId], nearby: &Trace) -> Option<SiteId> {
    let ran = nearby.sites();
    let mut candidates: Vec<SiteId> = slice
        .iter()
        .copied()
        .filter(|&it| keeps_larger(outline, it))
        .collect();
    if candidates.is_empty() {
        candidates = slice
            .iter()
            .copied()
            .filter(|&it| !outline[it].facts.reads.is_empty())
            .collect();
    }
    let was_near = |&&site: &&SiteId| {
        let mut loops = outline
            .ancestors(site)
            .filter(|&it| outline[it].kind == SiteKind::Loop);
        ran.contains(&site) || loops.any(|it| ran.contains(&it))
    };
    // A statement that calls another one's function takes its word.
    let is_direct = |&site: &SiteId| {
        let calls = &outline[site].facts.calls;
        !slice
            .iter()
            .any(|&it| calls.iter().any(|call| call == outline.function_name(it)))
    };
    let near: Vec<SiteId> = candidates.iter().filter(was_near).copied().collect();
    if let Some(site) = near
        .iter()
        .copied()
        .rfind(is_direct)
        .or(near.last().copied())
    {
        return Some(site);
    }
    // A function that only reads the board is right, if it was never called for this one.
    let reads_tiles = |&site: &SiteId| {
        let facts = &outline[site].facts;
        !facts.prints || facts.compares || facts.reads_cell
    };
    let site = candidates.first().copied().filter(reads_tiles)?;
    let is_entered = ran.contains(&outline[site].function);
    let caller = outline
        .callers(outline[site].function)
        .find(|&it| ran.contains(&outline[it].function));
    Some(caller.filter(|_| !is_entered).unwrap_or(site))
}

/// The statement that gives the answer its first value from the input, before the search.
fn first_scan(watch: &Watch, slice: &[SiteId]) -> Option<SiteId> {
    let outline = watch.outline;
    let is_board = |name: &String| {
        let mut tables = watch.reading.tables.iter();
        tables.any(|&it| outline.variables[it] == *name)
    };
    let merging = outline.merging_sites();
    // The loop that plays the sequences is no part of the start.
    let is_start = |site: SiteId| {
        let outermost = outline
            .ancestors(site)
            .filter(|&it| outline[it].parent.is_some())
            .last();
        let code = outline.within(outermost.unwrap_or(site));
        matches!(outline.function_name(site), "" | "main")
            && merging.range(code).next().is_none()
            && merging
                .range(outline[site].function..site)
                .all(|&it| outline[it].function != outline[site].function)
    };
    slice.iter().copied().find(|&site| {
        let facts = &outline[site].facts;
        !facts.prints && facts.names.iter().any(is_board) && is_start(site)
    })
}

/// A step that holds the tile. The deepest is the likeliest to have been read.
fn holder<'g>(watch: &Watch, run: &'g TracedRun, tile: u32) -> Option<(View, &'g Step)> {
    // Spans that see only some of the moves still show that these boards were held.
    let trees = [View::Recursion, View::Spans].map(|view| Some((view, run.tree(view)?)));
    let is_allowed = |step: &&Step| step.depth.is_some_and(|depth| depth <= watch.moves);
    trees.into_iter().flatten().find_map(|(view, tree)| {
        let holders = tree
            .steps
            .iter()
            .filter(is_allowed)
            .filter(|it| it.after.largest() == tile);
        Some((view, holders.rev().max_by_key(|step| step.depth)?))
    })
}

/// Finds that the program held the tile `right`, and printed a smaller number.
pub fn overlooked(watch: &Watch, run: &TracedRun, right: u32, printed: u32) -> Option<Finding> {
    let (view, step) = holder(watch, run, right)?;
    let outline = watch.outline;
    let slice = backward_slice(watch);
    let lost = where_lost(outline, &slice, &assignments(watch, run, &slice)?, right);
    let first_scan = first_scan(watch, &slice).filter(|_| run.input.largest() == right);
    let site = match lost.or(first_scan) {
        Some(site) => site,
        None => {
            // A sequence that is played from the start is read only after its last move.
            let later = if view == View::Spans {
                2 * watch.moves
            } else {
                0
            };
            let end = step.end + later;
            let nearby = watch.replay(run, Some(step.end), end, outline.ids().collect())?;
            reader(outline, &slice, &nearby)?
        }
    };
    Some(Finding {
        line: outline[site].line,
        fault: Fault::Overlooked {
            board: step.after.clone(),
            printed,
            was_lost: lost.is_some(),
        },
    })
}

/// Finds that the program printed a number larger than any tile that it held.
pub fn invented(watch: &Watch, run: &TracedRun, right: u32, printed: u32) -> Option<Finding> {
    let trees = [View::Recursion, View::Spans].map(|view| run.tree(view));
    let largest = trees
        .into_iter()
        .flatten()
        .map(|tree| tree.largest())
        .max()?;
    // Where moves seem to break the rules, some of the boards may not have been seen.
    let sees_all = run.trace.is_whole
        && !watch.misses_last_move()
        && watch.sees_only_right_moves()
        && watch.reading.scores().any(|it| it.moves >= MIN_STEPS);
    if largest >= printed || !sees_all {
        return None;
    }
    let slice = backward_slice(watch);
    let assigned = assignments(watch, run, &slice)?;
    let site = match assigned.iter().find(|&&(_, value)| value == printed) {
        Some(&(site, _)) => site,
        None if assigned.last()?.1 == right => printer(watch.outline, &slice)?,
        None => return None,
    };
    Some(Finding {
        line: watch.outline[site].line,
        fault: Fault::Invented { largest, printed },
    })
}

//! Finds a function that only merges, and that is called without a slide before or after it.

use super::code::Code;
use super::finding::BadMove;
use super::record::Trace;
use super::snapshot::tiles;
use crate::syntax::{Site, SiteId, SiteKind};

const PLAIN_CALLS: [&str; 4] = ["len", "max", "range", "size"];

/// Whether a call moves no tile, as one that only finds a cell does not.
fn is_plain(outline: &Code, name: &str) -> bool {
    let mut functions = outline.functions();
    let own = functions.find(|&it| outline.function_name(it) == name);
    let only_reads = |site: SiteId| {
        outline[site].kind != SiteKind::Simple && outline[site].facts.calls.is_empty()
    };
    own.map_or(PLAIN_CALLS.contains(&name), |it| {
        outline.within(it).all(only_reads)
    })
}

/// The call during which an event happened, if its function only doubles tiles and empties cells.
pub fn merge_call(outline: &Code, trace: &Trace, event: usize) -> Option<SiteId> {
    let (function, depth) = (
        outline[trace.events[event].site].function,
        trace.events[event].depth,
    );
    let may_slide = outline.within(function).any(|site| {
        let facts = &outline[site].facts;
        facts.stores_element && !outline.doubles(site) && !facts.stores_constant
            || facts.builds_list
            || !facts.calls.iter().all(|it| is_plain(outline, it))
    });
    let call = trace.events[event..].iter().find(|it| it.depth < depth)?;
    let mut callers = outline.callers(function);
    callers.find(|&it| it == call.site && outline.function_merges(function) && !may_slide)
}

/// Such a call, if it made the right tiles and its function calls nothing after it.
pub fn last_call(bad: &BadMove, outline: &Code, trace: &Trace, event: usize) -> Option<SiteId> {
    let [_, right, actual] = bad.lines().map(|line| tiles(&line));
    let call = merge_call(outline, trace, event).filter(|_| actual == right)?;
    let later = call + 1..outline[outline[call].function].end;
    let mut calls = later.flat_map(|it| &outline[it].facts.calls);
    calls.all(|it| is_plain(outline, it)).then_some(call)
}

/// The call that handed the line, gaps and all, to a function whose `test` only looks at neighbours.
pub fn unslid_call(bad: &BadMove, outline: &Code, trace: &Trace, test: SiteId) -> Option<SiteId> {
    let [before, ..] = bad.lines();
    let runs = before.split(|&it| it == 0).filter(|it| !it.is_empty());
    let function = outline[test].function;
    let may_skip_gaps = outline.within(function).any(|site| {
        let Site { kind, facts, .. } = &outline[site];
        match kind {
            SiteKind::Choice => !outline.within(site).contains(&test),
            _ => facts.reads_element && !outline.within(test).contains(&site),
        }
    });
    // Any other function that was called before it may have been meant to slide.
    let is_helper = |site: SiteId| {
        outline[site].kind == SiteKind::Entry
            && (site == function || !outline.reaches_merge(outline.within(site)))
    };
    let entry = trace.events.iter().position(|it| is_helper(it.site))?;
    let is_first = trace.events[entry].site == function;
    merge_call(outline, trace, entry).filter(|_| is_first && runs.count() > 1 && !may_skip_gaps)
}

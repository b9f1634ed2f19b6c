//! Finds the test that lets a tile merge twice, because it never looks at the mark of the first merge.

use super::code::Code;
use super::finding::BadMove;
use super::predicates::deciding_returns;
use super::record::Trace;
use super::snapshot::tiles;
use crate::syntax::{SiteId, SiteKind};

/// The test of a merge that ran too often and sets a mark which nothing reads, or the `return` that
/// decides that test.
pub fn unread_mark(bad: &BadMove, outline: &Code, trace: &Trace) -> Option<SiteId> {
    let [_, right, actual] = bad.lines().map(|line| tiles(&line));
    if actual.len() >= right.len() || bad.actual.sum() != bad.right.sum() {
        return None;
    }
    let at = trace
        .events
        .iter()
        .rposition(|it| outline.is_merge(it.site))?;
    let test = outline.enclosing(trace.events[at].site, SiteKind::Branch)?;
    let returns = deciding_returns(outline, outline[test].parent.into_iter());
    let mut earlier = trace.events[..at].iter().map(|it| it.site);
    let decider = earlier.rfind(|it| returns.contains(it));
    let readers = readers(outline, test);
    let is_read = |mark: &String| {
        readers.iter().any(|&site| {
            let facts = &outline[site].facts;
            let is_other = facts.target.as_ref().is_some_and(|it| it != mark);
            facts.names.contains(mark) && (outline[site].kind != SiteKind::Simple || is_other)
        })
    };
    let sets = outline.within(test).map(|it| &outline[it].facts);
    let mut marks = sets
        .filter(|it| it.stores_constant)
        .flat_map(|it| it.names.first());
    if marks.any(|it| !is_read(it)) {
        // Of several operands, any might have read it.
        let is_whole = outline[outline.choice_of(test)].facts.conditions.len() == 1;
        return decider.filter(|_| is_whole).or(Some(test));
    }
    decider.filter(|&it| ignores_a_parameter(outline, outline[it].function))
}

/// The outermost loop around a test, and the functions that are called in it.
fn readers(outline: &Code, test: SiteId) -> Vec<SiteId> {
    let outer = outline.ancestors(test);
    let outer = outer
        .filter(|&it| outline[it].kind == SiteKind::Loop)
        .last();
    let code = outline.within(outer.unwrap_or(outline[test].function));
    let is_called = |&it: &SiteId| {
        outline
            .calls_reaching(it)
            .iter()
            .any(|it| code.contains(it))
    };
    let called = outline.functions().filter(is_called);
    let called = called.flat_map(|it| outline.within(it));
    called.chain(code.clone()).collect()
}

fn ignores_a_parameter(outline: &Code, function: SiteId) -> bool {
    let mut parameters = outline[function].facts.parameters.iter();
    parameters.any(|name| {
        let is_used = |it| outline.may_use(outline.within(function), it);
        name != "self" && !outline.variable(name).is_some_and(is_used)
    })
}

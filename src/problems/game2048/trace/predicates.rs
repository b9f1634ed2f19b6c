//! Follows a test that stops a search into the function that decides it, as in `if (is_hopeless(board))`.

use super::code::Code;
use super::finding::Cause;
use crate::syntax::{SiteId, SiteKind};

/// The functions whose result is a whole operand of the test, directly or through a flag.
fn predicates(outline: &Code, choice: SiteId) -> Vec<SiteId> {
    let names = Vec::from_iter(outline[choice].facts.conditions.iter().flatten());
    let sets_flag = |site: SiteId| {
        let facts = &outline[site].facts;
        outline[site].function == outline[choice].function
            && facts.target.as_ref().is_some_and(|it| names.contains(&it))
            && !facts.compares
            && !facts.equates
    };
    let decides = |&function: &SiteId| {
        names
            .iter()
            .any(|it| *it == outline.function_name(function))
            || outline.callers(function).any(sets_flag)
    };
    let functions = outline.functions().filter(decides);
    functions.filter(|&it| !outline.is_recursive(it)).collect()
}

/// The `return` statements that can decide a test in this code.
pub fn deciding_returns(outline: &Code, code: impl Iterator<Item = SiteId>) -> Vec<SiteId> {
    let functions = code.flat_map(|it| predicates(outline, it));
    let sites = functions.flat_map(|it| outline.within(it));
    sites
        .filter(|&it| outline[it].kind == SiteKind::Return)
        .collect()
}

/// Where a `test` was decided. `ran` are the sites that were hit before it. At the search's greatest
/// depth, a later operand may be the limit, and may have decided instead.
pub fn decider(outline: &Code, test: SiteId, ran: &[SiteId], is_deepest: bool) -> (SiteId, Cause) {
    let choice = outline.choice_of(test);
    let facts = &outline[choice].facts;
    let returns = deciding_returns(outline, [choice].into_iter());
    let has_decided = |&at: &usize| {
        let name = outline.function_name(ran[at]);
        let is_last = facts.conditions.last().and_then(Option::as_deref) == Some(name);
        match facts.calls.iter().any(|it| it == name) {
            true => ran[at + 1..].iter().all(|&it| it == test) && (is_last || !is_deepest),
            false => facts.conditions.len() == 1,
        }
    };
    let latest = ran.iter().rposition(|it| returns.contains(it));
    match latest.filter(has_decided).map(|at| ran[at]) {
        Some(site) => {
            let cause = Cause::Predicate(outline[test].line);
            (outline.guard(site).unwrap_or(site), cause)
        }
        None => (test, Cause::Test),
    }
}

//! Finds the helper that turns a direction into cells, when nothing else looks at the direction.

use std::collections::{HashMap, HashSet};

use super::calls::{calls_of, helpers};
use super::code::Code;
use super::record::Trace;
use crate::syntax::{SiteId, SiteKind, VariableId};

/// The helpers that may be told a direction and a place in a line: one number stays the same
/// throughout the move, and another does not.
pub fn index_helpers(outline: &Code, trace: &Trace) -> Vec<SiteId> {
    let mut helpers = helpers(outline, trace);
    helpers.retain(|&helper| {
        let calls = calls_of(outline, trace, helper);
        let spreads = Vec::from_iter((0..outline[helper].facts.parameters.len()).map(|at| {
            let numbers = calls.iter().flat_map(|it| it.arguments[at]);
            HashSet::<i64>::from_iter(numbers).len()
        }));
        spreads.contains(&1) && spreads.iter().any(|&it| it > 1)
    });
    helpers
}

/// The line of the one of the `helpers` that uses the direction. The same tiles move wrongly in the `bad`
/// trace, and correctly in another direction in the `right` one.
pub fn direction_helper(
    outline: &Code,
    helpers: &[SiteId],
    bad: &Trace,
    right: &Trace,
) -> Option<SiteId> {
    let (ran, ran_when_right) = (bad.sites(), right.sites());
    let others = constants(right);
    let is_passed = |name: &String| {
        let mut facts = ran.iter().map(|&it| &outline[it].facts);
        facts.any(|it| it.parameters.contains(name) || it.arguments.contains(name))
    };
    let differing = constants(bad)
        .into_iter()
        .filter(|(id, number)| others.get(id).is_some_and(|it| it != number));
    let names = differing.map(|(id, _)| &outline.variables[id]);
    let directions = Vec::from_iter(names.filter(|it| is_passed(it)));
    let uses_direction = |&site: &SiteId| {
        let facts = &outline[site].facts;
        let mut named = directions.iter().filter(|it| facts.names.contains(it));
        named.any(|it| !facts.arguments.contains(it) || !outline.calls_own_function(site..site + 1))
    };
    // A choice that is left by a `return` has no event of its own.
    let statements = ran.iter().map(|&it| outline.choice_of(it));
    let users = Vec::from_iter(statements.filter(uses_direction));
    let helper = outline[*users.first()?].function;
    if users.iter().any(|&it| outline[it].function != helper) || !helpers.contains(&helper) {
        return None;
    }
    let is_own = |site: &SiteId| {
        matches!(outline[*site].kind, SiteKind::Simple | SiteKind::Return)
            && ran.contains(site)
            && !ran_when_right.contains(site)
    };
    outline
        .within(helper)
        .find(is_own)
        .or(users.into_iter().min())
}

/// The variables that hold one number throughout a trace.
fn constants(trace: &Trace) -> HashMap<VariableId, i64> {
    let mut numbers = HashMap::new();
    for &(variable, value) in trace.events.iter().flat_map(|it| &it.variables) {
        let number = trace.values[value].signed();
        let known = numbers.entry(variable).or_insert(number);
        *known = known.filter(|_| *known == number);
    }
    let numbers = numbers.into_iter();
    numbers.flat_map(|(id, it)| Some((id, it?))).collect()
}

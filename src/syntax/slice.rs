//! The statements through which a program's output flows, as its source shows them.

use std::collections::HashSet;

use super::outline::Outline;
use super::scopes::{RETURNED, VariableId};
use super::site::{Site, SiteId, SiteKind};

/// The statements that the output depends on, nearest to the printing first. The variables in `ends`
/// are not followed.
pub fn backward_slice(outline: &Outline, ends: &[VariableId]) -> Vec<SiteId> {
    let ends = HashSet::<&String>::from_iter(ends.iter().map(|&it| &outline.variables[it]));
    let mut followed = HashSet::new();
    let mut slice = Vec::from_iter(
        outline
            .ids()
            .filter(|&it| outline[it].facts.prints && outline.is_used(it)),
    );
    let mut done = 0;
    while let Some(&site) = slice.get(done) {
        done += 1;
        let facts = &outline[site].facts;
        // A list is followed only where it is printed, as `best[0]` may be.
        let lists = facts.lists_read.iter().filter(|_| facts.prints);
        for name in facts.reads.iter().chain(lists) {
            if !ends.contains(name) && followed.insert((name, outline[site].parent)) {
                let sources = outline.ids().filter(|&it| {
                    defines(outline, it, name)
                        && is_seen_from(outline, it, site)
                        && !slice.contains(&it)
                });
                slice.extend(Vec::from_iter(sources));
            }
        }
    }
    slice
}

/// Whether the variable that one statement sets can be the one that another reads.
pub fn is_seen_from(outline: &Outline, setter: SiteId, reader: SiteId) -> bool {
    let Site {
        facts,
        parent,
        function,
        ..
    } = &outline[setter];
    let scope = parent.filter(|_| facts.declares).unwrap_or(*function);
    !facts.is_local || outline.within(scope).contains(&reader)
}

fn defines(outline: &Outline, site: SiteId, name: &str) -> bool {
    let facts = &outline[site].facts;
    match outline[site].kind {
        SiteKind::Simple => [&facts.target, &facts.list_written]
            .iter()
            .any(|it| it.as_deref() == Some(name)),
        SiteKind::Return => outline.function_name(site) == name,
        _ => false,
    }
}

/// Whether a statement keeps the larger of two values.
pub fn keeps_larger(outline: &Outline, site: SiteId) -> bool {
    let test = outline
        .guard(site)
        .and_then(|branch| outline[branch].parent);
    let is_guarded = test.is_some_and(|test| {
        let facts = &outline[test].facts;
        facts.compares
            && outline[site]
                .facts
                .target
                .as_ref()
                .is_some_and(|it| facts.reads.contains(it))
    });
    // `way < 2 ? a : b` compares too.
    let facts = &outline[site].facts;
    facts.compares && (facts.limits.is_empty() || !facts.calls.is_empty()) || is_guarded
}

/// The variable that a statement sets.
pub fn target(outline: &Outline, site: SiteId) -> Option<VariableId> {
    let name = match outline[site].kind {
        SiteKind::Return => RETURNED,
        _ => outline[site].facts.target.as_deref()?,
    };
    outline.variable(name)
}

//! Finds the line that makes the sequences, in a search that plays each from the start.

use super::super::board::Direction;
use super::code::Code;
use super::finding::Cause;
use super::span_lines::{repeated_site, span_loop};
use super::tree::Tree;
use super::watch::Watch;
use crate::syntax::{Site, SiteId, SiteKind};

/// Where a search that plays each sequence from the start chooses its sequences.
pub fn sequence_loop(watch: &Watch) -> Option<(SiteId, Cause)> {
    let outline = watch.outline;
    let (player, _) = span_loop(watch).filter(|&(_, cause)| cause == Cause::Loop)?;
    let outer = repeated_site(outline, outline[player].parent?);
    let body = outline.enclosing(outer, SiteKind::LoopBody);
    // A recursion that lists the sequences plays each at its deepest call, outside its loop.
    let mut listers = outline
        .calls_reaching(outline[player].function)
        .into_iter()
        .chain([player]);
    let lister = listers.find_map(|it| {
        outline
            .recursive_calls(outline[it].function)
            .first()
            .copied()
    });
    let site = lister.map(|call| outline.enclosing(call, SiteKind::LoopBody).unwrap_or(call));
    // A comprehension repeats its call without a loop of its own.
    let lone_call = outline.callers(outline[player].function).next();
    let site = site
        .or(body.map(|body| origin(outline, body)))
        .or(lone_call)?;
    Some((site, Cause::Sequences))
}

/// The function that steps to the next sequence or decodes its number, or else the loop over them.
pub fn sequence_source(watch: &Watch, tree: &Tree) -> Option<(SiteId, Cause)> {
    let outline = watch.outline;
    let (body, cause) = sequence_loop(watch)?;
    let Some(header) = outline[body]
        .parent
        .filter(|_| outline[body].kind == SiteKind::LoopBody)
    else {
        return Some((body, cause));
    };
    // Only a loop that turns often enough is free of blame.
    let is_full =
        tree.moves().count() >= watch.moves * Direction::ALL.len().pow(watch.moves as u32);
    let code = if is_full {
        outline.within(header)
    } else {
        header..header + 1
    };
    let makes_sequence = |&function: &SiteId| {
        let own = outline.within(function);
        let mut tables = watch.reading.lists_of_rows.iter();
        outline.callers(function).any(|it| code.contains(&it))
            && !outline.reaches_merge(own.clone())
            && !tables.any(|&it| outline.may_use(own.clone(), it))
    };
    let makers = outline.functions().filter(makes_sequence);
    let makers = Vec::from_iter(makers.flat_map(|it| outline.within(it)));
    let store = makers.iter().copied().find(|&it| {
        let facts = &outline[it].facts;
        facts.stores_element && facts.lists_read.len() <= 1 || facts.appends || outline.doubles(it)
    });
    let is_listed = |&it: &SiteId| {
        let mut callers = outline.callers(outline[it].function);
        outline[it].kind == SiteKind::Return && callers.all(|it| it == header)
    };
    let list = makers.iter().copied().find(is_listed);
    // A loop that only hands each number on leaves it to the player to decode them.
    let decoder = span_loop(watch).map(|it| it.0).filter(|&player| {
        let mut facts = outline.within(body).map(|it| &outline[it].facts);
        is_full
            && !outline.is_recursive(body)
            && outline[player].function != outline[body].function
            && facts.all(|it| !it.stores_element && !it.appends)
            && outline[header].facts.compares
    });
    Some((store.or(list).or(decoder).unwrap_or(body), cause))
}

/// For a loop that only goes through a list, the statement that makes the list or passes it in.
fn origin(outline: &Code, body: SiteId) -> SiteId {
    let header = outline[body].parent.map(|it| &outline[it].facts);
    let header = header.filter(|it| it.calls.is_empty() && !it.compares);
    let Some(list) = header.and_then(|it| it.reads.last()) else {
        return body;
    };
    let makes_list = |&site: &SiteId| {
        let Site { kind, facts, .. } = &outline[site];
        *kind == SiteKind::Simple && facts.target.as_ref() == Some(list) && !facts.calls.is_empty()
    };
    let caller = outline.callers(outline[body].function).next();
    outline.ids().rfind(makes_list).or(caller).unwrap_or(body)
}

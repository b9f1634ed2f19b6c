//! Finds a key for visited boards that two different boards share.

use super::finding::Cause;
use super::snapshot::Snapshot;
use super::tree::Tree;
use super::watch::Watch;
use crate::syntax::{SiteId, SiteKind};

/// Where the key is made, if a `test` that only looks it up stopped the search at a new board. That
/// board is the result of the `step`, or one of those that were `wanted` from it.
pub fn shared_key(
    watch: &Watch,
    test: SiteId,
    tree: &Tree,
    step: usize,
    wanted: Option<&[Snapshot]>,
) -> Option<(SiteId, Cause)> {
    let outline = watch.outline;
    let choice = outline.choice_of(test);
    let facts = &outline[choice].facts;
    let was_held = match wanted {
        None => tree.steps[..step]
            .iter()
            .any(|it| it.after == tree.steps[step].after),
        Some(boards) => tree
            .steps
            .iter()
            .any(|it| boards.iter().any(|board| board.is_like(&it.after))),
    };
    // A test that lets no board through is wrong itself.
    let goes_on = watch.reading.scores().any(|it| it.depth > 1);
    if !facts.looks_up || facts.conditions.len() != 1 || was_held || !goes_on {
        return None;
    }
    let sets_key = |&site: &SiteId| {
        let target = outline[site].facts.target.as_ref();
        outline[site].kind == SiteKind::Simple
            && outline[site].function == outline[choice].function
            && !outline.reaches_merge(site..site + 1)
            && target.is_some_and(|it| facts.names.contains(it))
    };
    let users = Vec::from_iter((0..choice).filter(sets_key).chain([choice]));
    let makes_key = |&function: &SiteId| {
        let code = outline.within(function);
        outline.callers(function).any(|it| users.contains(&it))
            && !outline.reaches_merge(code.clone())
            && code.into_iter().all(|it| !outline[it].facts.stores_element)
    };
    let mut makers = outline.functions().filter(makes_key);
    let code = outline.within(makers.next().filter(|_| makers.next().is_none())?);
    let is_read =
        |&it: &SiteId| outline[it].kind == SiteKind::Simple && outline[it].facts.reads_element;
    let returned = code
        .clone()
        .rfind(|&it| outline[it].kind == SiteKind::Return)?;
    let site = code.into_iter().find(is_read).unwrap_or(returned);
    Some((site, Cause::Key(outline[test].line)))
}

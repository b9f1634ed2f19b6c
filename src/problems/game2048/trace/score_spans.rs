//! How well a piece of code, taken for a move, follows the game.

use std::collections::BTreeSet;

use super::survey::{HITS_PER_SITE, MIN_FIT, MIN_ROOTED, Score, Survey, score};
use super::tree::{Span, Step, Tree, sites};
use crate::syntax::{SiteId, SiteKind};

/// Whole variables come first, so this leaves out only the later members of lists.
const MAX_PLACES: usize = 10;

/// The sites at which the block that begins at `start` may have finished a move.
pub fn ends(survey: &Survey, start: SiteId) -> Vec<Vec<SiteId>> {
    let outline = survey.outline;
    let hit = (outline.within(start)).filter(|&site| !survey.hits[site].is_empty());
    let mut statements = hit
        .clone()
        .filter(|&site| outline[site].parent == Some(start));
    let mut ends: Vec<Vec<SiteId>> = statements.clone().map(|site| vec![site]).collect();
    let leaves = |&site: &SiteId| match outline[site].kind {
        SiteKind::Return => outline[site].function == start,
        SiteKind::Continue => outline.enclosing(site, SiteKind::LoopBody) == Some(start),
        _ => false,
    };
    // The last statement has no hit if each of its branches returns.
    let is_last = |&site: &SiteId| outline[site].end == outline[start].end;
    let last = statements.next_back().filter(is_last);
    if last.is_some() && outline[start].kind == SiteKind::Entry {
        ends.pop();
    }
    let whole = Vec::from_iter(hit.filter(leaves).chain(last));
    if !whole.is_empty() && !ends.contains(&whole) {
        ends.push(whole);
    }
    ends
}

/// Every pair of places between which this code may have played a move.
pub fn spans_between(survey: &Survey, start: SiteId, ends: &[SiteId]) -> Vec<Span> {
    let afters = ends.last().map_or(&[][..], |&end| &survey.places[end]);
    let mut spans = Vec::new();
    for &before in survey.places[start].iter().take(MAX_PLACES) {
        spans.extend(afters.iter().take(MAX_PLACES).map(|&after| Span {
            start,
            before,
            ends: ends.to_vec(),
            after,
        }));
    }
    spans
}

/// The tree of the spans' hits up to an event.
fn tree_until(survey: &Survey, spans: &[Span], last: usize) -> Tree {
    let hits = sites(spans).flat_map(|site| &survey.hits[site]).copied();
    let hits = BTreeSet::from_iter(hits.filter(|&hit| hit <= last));
    Tree::of_spans(survey.trace, hits.into_iter(), survey.input, spans)
}

pub fn score_spans(survey: &Survey, spans: &[Span]) -> Score {
    // Once a site has had all its hits at one depth of calls, steps are missing. A depth-first search
    // is still whole at the depths above.
    let full = sites(spans).flat_map(|site| Some((site, survey.last_whole_hit(site)?)));
    let at_only_depth = full
        .clone()
        .filter(|&(site, _)| survey.hits[site].len() == HITS_PER_SITE);
    let last = at_only_depth
        .map(|(_, hit)| hit)
        .min()
        .unwrap_or(usize::MAX);
    let of_all = score(&tree_until(survey, spans, last));
    if of_all.rooted < MIN_ROOTED
        && of_all.fit >= 2.0 * MIN_FIT
        && let Some(last) = full.map(|(_, hit)| hit).min()
    {
        let of_first = score(&tree_until(survey, spans, last));
        return if of_first.rooted == 1.0 {
            of_first
        } else {
            of_all
        };
    }
    of_all
}

/// A function that compares a board with its backup sees both, but has played no move. Nor has a
/// loop that takes the next board from a queue.
pub fn makes_result(survey: &Survey, span: &Span) -> bool {
    let tree = tree_until(survey, std::slice::from_ref(span), usize::MAX);
    let places = survey.places[span.start].iter();
    let members =
        places.filter(|it| it.variable == span.after.variable && it.path != span.before.path);
    let members = Vec::from_iter(members.chain([&span.after]));
    let was_there = |step: &&Step| {
        let mut held = members
            .iter()
            .flat_map(|&&it| survey.trace.snapshot(step.start?, it));
        held.any(|board| board == step.after)
    };
    let changing = tree.moves().filter(|step| step.changes());
    changing.clone().filter(was_there).count() * 10 < changing.count() * 9
}

//! Finds the site of a recursive function that sees each board of the search.

use std::collections::{BTreeMap, HashSet};

use super::survey::{MIN_LEGAL_SHARE, MIN_STEPS, Score, Survey, keep_best, score};
use crate::problems::game2048::board::Direction;
use crate::problems::game2048::trace::tile_outline::TileOutline;
use crate::problems::game2048::trace::tree::{Recursion, Step, Tree};
use crate::syntax::{Site, SiteId, SiteKind, VariableId};

/// The recursive functions, without those that another recursion only calls. A move may recurse too.
fn outermost_recursions(outline: &TileOutline) -> Vec<SiteId> {
    let mut reached_from = BTreeMap::new();
    for function in outline.functions() {
        let calls = outline.calls_reaching(function).into_iter();
        let callers = HashSet::<SiteId>::from_iter(calls.map(|it| outline[it].function));
        if callers.contains(&function) {
            reached_from.insert(function, callers);
        }
    }
    let is_outermost = |function: &&SiteId| {
        let mut outer = reached_from[function]
            .iter()
            .flat_map(|it| reached_from.get(it));
        outer.all(|callers| callers.contains(function))
    };
    reached_from.keys().filter(is_outermost).copied().collect()
}

/// Whether a call has only declared the variable so far. It then holds what an earlier call left.
fn is_unset(outline: &TileOutline, site: SiteId, variable: VariableId) -> bool {
    let name = &outline.variables[variable];
    let end = if outline[site].kind == SiteKind::Entry {
        site
    } else {
        outline[site].end
    };
    let mut uses =
        (outline[site].function..end).filter(|&it| outline[it].facts.names.contains(name));
    let is_declaration = |it: SiteId| {
        let Site { kind, facts, .. } = &outline[it];
        *kind == SiteKind::Simple
            && facts.target.is_none()
            && facts.calls.is_empty()
            && !facts.stores_element
    };
    uses.next().is_some_and(is_declaration) && uses.next().is_none()
}

/// The sites of recursive functions that every call on the way down passes through.
fn recursive_sites(survey: &Survey) -> Vec<SiteId> {
    let outline = survey.outline;
    let mut sites = Vec::new();
    for function in outermost_recursions(outline) {
        let calls = outline.recursive_calls(function);
        if survey.hits[function].len() <= 2 {
            continue;
        }
        let leads_down = |block: SiteId| {
            calls
                .iter()
                .all(|call| outline.within(block).contains(call))
        };
        sites.extend(
            outline
                .within(function)
                .filter(|&site| match outline[site].kind {
                    SiteKind::Entry => leads_down(site),
                    SiteKind::Simple | SiteKind::Loop | SiteKind::Choice => {
                        outline[site].parent.is_some_and(leads_down)
                            && calls.iter().all(|&call| outline[site].end <= call)
                    }
                    _ => false,
                }),
        );
    }
    sites
}

pub fn best_recursion(survey: &Survey, moves: usize) -> Option<(Recursion, Score)> {
    let mut candidates = Vec::new();
    for site in recursive_sites(survey) {
        let places = survey.places[site].iter();
        for &place in places.filter(|it| !is_unset(survey.outline, site, it.variable)) {
            let steps = place.depth_indices().into_iter();
            for depth_step in [None].into_iter().chain(steps.map(Some)) {
                for holds_input in [true, false] {
                    let recursion = Recursion {
                        site,
                        place,
                        depth_step,
                        holds_input,
                    };
                    candidates
                        .extend(score_recursion(survey, &recursion).map(|it| (recursion, it)));
                }
            }
        }
    }
    // If the boards that are handed down are all right, a site that disagrees has wrong parents.
    let is_entry = |recursion: &Recursion| survey.outline[recursion.site].kind == SiteKind::Entry;
    if candidates
        .iter()
        .any(|(it, score)| is_entry(it) && score.legal == 1.0)
    {
        candidates.retain(|(_, score)| score.legal == 1.0);
    }
    // Different sites see different parts of a search, so their shares of legal moves differ by chance.
    keep_best(
        &mut candidates,
        |score| score.legal.max(score.first_legal),
        |best| best - 0.3,
    );
    candidates
        .into_iter()
        .rev()
        .max_by_key(|(recursion, score)| {
            let legal = (score.legal + score.first_legal) * 1000.0;
            (score.depth.min(moves), is_entry(recursion), legal as u32)
        })
}

/// Whether the deepest calls, whose boards are the last that are seen, go on to run a loop that merges.
pub fn deepest_call_merges(survey: &Survey, recursion: &Recursion) -> bool {
    let (outline, events) = (survey.outline, &survey.trace.events);
    let deepest = survey.hits[recursion.site]
        .iter()
        .map(|&hit| events[hit].depth)
        .max();
    let doubles = |site: SiteId| {
        let test = outline
            .guard(site)
            .and_then(|branch| outline[branch].parent);
        outline.doubles(site)
            && test
                .and_then(|it| outline.enclosing(it, SiteKind::Loop))
                .is_some()
    };
    let loops = outline
        .ids()
        .filter(|&it| outline[it].kind == SiteKind::Loop && outline.within(it).any(doubles));
    let loops = Vec::from_iter(loops);
    // A function that the caller calls is as deep, so only what follows within the call counts.
    let merges = |&hit: &usize| {
        let later = events[hit + 1..].iter();
        let mut own = later.take_while(|it| Some(it.depth) >= deepest && it.site != recursion.site);
        own.any(|it| loops.contains(&it.site))
    };
    let hits = survey.hits[recursion.site].iter();
    let mut firsts = hits
        .filter(|&&it| Some(events[it].depth) == deepest)
        .take(MIN_STEPS);
    outline[recursion.site].kind == SiteKind::Entry && firsts.any(merges)
}

/// `None` if the hits do not look like a search that starts from the input.
fn score_recursion(survey: &Survey, recursion: &Recursion) -> Option<Score> {
    let hits = survey.hits[recursion.site].iter().copied();
    let tree = Tree::of_recursion(survey.trace, hits, survey.input, recursion)?;
    // With a function for each direction, a site in one of them misses the calls of the others.
    let call_depth = |step: &Step| survey.trace.events[step.end].depth;
    let gaps = tree.moves().filter_map(|step| {
        let parent = Some(&tree.steps[step.parent?]).filter(|it| it.is_move())?;
        Some(call_depth(step) - call_depth(parent))
    });
    if HashSet::<usize>::from_iter(gaps).len() > 2 {
        return None;
    }
    let outermost = tree
        .steps
        .iter()
        .filter(|step| step.depth == Some(usize::from(!recursion.holds_input)));
    let starts_from_input = if recursion.holds_input {
        !outermost.clone().any(Step::changes)
    } else {
        let is_plausible = |step: &&Step| step.changes() && (step.is_legal() || step.keeps_lines());
        outermost
            .clone()
            .next()
            .is_some_and(|it| it.after.largest() > 0)
            && outermost.filter(is_plausible).count() > 0
    };
    // A site that sees each row of a move has too many children, and one that is passed
    // before the move has the same child four times.
    let score = score(&tree);
    // Moves that are far from right may soon leave nothing on the board to tell them apart.
    let first_moves = tree
        .moves()
        .filter(|it| it.depth == Some(1) && it.changes());
    let first_boards = HashSet::<&[u32]>::from_iter(first_moves.map(|it| it.after.values()));
    let branches = score.starts <= Direction::ALL.len() && first_boards.len() > 2;
    if !starts_from_input
        || score.depth < 2
        || score.branching < 1.1 && !branches
        || tree.moves().any(|it| it.ordinal > 4)
    {
        return None;
    }
    // Even if every move is wrong, a board that is handed down and changed is the board.
    let is_handed_down = survey.outline[recursion.site].kind == SiteKind::Entry
        && (branches || score.branching >= 2.0 && score.first_changes >= MIN_LEGAL_SHARE);
    let follows_rules =
        score.legal >= MIN_LEGAL_SHARE || score.first_legal >= 2.0 * MIN_LEGAL_SHARE;
    (follows_rules || is_handed_down || score.in_lines > 0.9).then_some(score)
}

//! Finds the function or the loop's body that plays one move.

use std::collections::{BTreeSet, HashSet};

use super::outline::{Outline, SiteId, SiteKind};
use super::survey::{
    FIT_MARGIN, HITS_PER_SITE, MIN_FIT, MIN_ROOTED, Score, Survey, keep_best, score,
};
use super::tree::{Span, Step, Tree, sites};

/// Whole variables come first, so this leaves out only the later members of lists.
const MAX_PLACES: usize = 10;
/// Fewer steps than this can follow the rules by chance.
const MIN_MOVES: usize = 8;
const MAX_CANDIDATES: usize = 6000;

/// The sites at which the block that begins at `start` may have finished a move.
fn ends(survey: &Survey, start: SiteId) -> Vec<Vec<SiteId>> {
    let outline = survey.outline;
    let hit = (outline.within(start)).filter(|&site| !survey.hits[site].is_empty());
    let mut statements = hit
        .clone()
        .filter(|&site| outline[site].parent == Some(start));
    let mut ends: Vec<Vec<SiteId>> = statements.clone().map(|site| vec![site]).collect();
    if outline[start].kind == SiteKind::Entry {
        let is_return = |&site: &SiteId| {
            outline[site].kind == SiteKind::Return && outline[site].function == start
        };
        ends.pop();
        ends.push(
            hit.filter(is_return)
                .chain(statements.next_back())
                .collect(),
        );
    }
    ends
}

/// The tree of the spans' hits up to an event.
fn tree_until(survey: &Survey, spans: &[Span], last: usize) -> Tree {
    let hits = sites(spans).flat_map(|site| &survey.hits[site]).copied();
    let hits = BTreeSet::from_iter(hits.filter(|&hit| hit <= last));
    Tree::of_spans(survey.trace, hits.into_iter(), survey.input, spans)
}

fn score_spans(survey: &Survey, spans: &[Span]) -> Score {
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
fn makes_result(survey: &Survey, span: &Span) -> bool {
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

fn leads_to_merge(outline: &Outline, function: SiteId) -> bool {
    let mut mergers = outline
        .functions()
        .filter(|&it| outline.merges(outline.within(it)));
    mergers.any(|merger| {
        merger == function
            || outline
                .calls_reaching(merger)
                .iter()
                .any(|&call| outline[call].function == function)
    })
}

fn single_spans(survey: &Survey) -> Vec<Span> {
    let mut spans = Vec::new();
    for start in survey.outline.ids() {
        if !matches!(
            survey.outline[start].kind,
            SiteKind::Entry | SiteKind::LoopBody
        ) || survey.hits[start].len() < 2
        {
            continue;
        }
        for ends in ends(survey, start) {
            let afters = ends.last().map_or(&[][..], |&end| &survey.places[end]);
            for &before in survey.places[start].iter().take(MAX_PLACES) {
                let room = MAX_PLACES.min(MAX_CANDIDATES - spans.len());
                spans.extend(afters.iter().take(room).map(|&after| Span {
                    start,
                    before,
                    ends: ends.clone(),
                    after,
                }));
            }
        }
    }
    spans
}

pub fn best_spans(survey: &Survey) -> Option<(Vec<Span>, Score)> {
    let singles = single_spans(survey)
        .into_iter()
        .filter(|span| makes_result(survey, span));
    let singles = singles.map(|span| vec![span]);
    let mut candidates: Vec<_> = singles
        .map(|it| (it.clone(), score_spans(survey, &it)))
        .collect();
    let groups = direction_functions(survey, &candidates);
    candidates.extend(
        groups
            .into_iter()
            .map(|it| (it.clone(), score_spans(survey, &it))),
    );
    candidates.retain(|(spans, score)| {
        // Even if every move is wrong, code that merges and goes on from its own results is the move.
        let is_chain = (score.in_lines >= 0.5
            || survey.outline.merges(spans[0].code(survey.outline)))
            && score.depth >= 3;
        score.fit >= MIN_FIT && score.edges >= 3 || score.fit == 1.0 && score.edges > 0 || is_chain
    });
    candidates.retain(|(_, score)| score.moves >= MIN_MOVES);
    // Spans that do not go on from each other can only vouch for a move, so they must be right.
    candidates
        .retain(|(_, score)| score.rooted >= MIN_ROOTED && score.depth > 1 || score.fit == 1.0);
    keep_best(
        &mut candidates,
        |score| score.rooted,
        |best| best - FIT_MARGIN,
    );
    keep_best(
        &mut candidates,
        |score| score.edges as f64,
        |best| best * 0.5,
    );
    keep_best(&mut candidates, |score| score.fit, |best| best - FIT_MARGIN);
    // The least code that plays the whole move says the most about a bad one.
    candidates.into_iter().rev().max_by_key(|(spans, score)| {
        let is_function = survey.outline[spans[0].start].kind == SiteKind::Entry;
        (is_function, (score.fit * 1000.0) as u32)
    })
}

/// Groups such as `up`, `down`, `left` and `right`: functions that one function calls, and
/// that keep the board in the same variables.
fn direction_functions(survey: &Survey, singles: &[(Vec<Span>, Score)]) -> Vec<Vec<Span>> {
    let outline = survey.outline;
    let mut whole: Vec<(&Span, f64)> = Vec::new();
    for (spans, score) in singles {
        let span = &spans[0];
        let is_function = outline[span.start].kind == SiteKind::Entry;
        if is_function && ends(survey, span.start).last() == Some(&span.ends) {
            whole.push((span, score.fit));
        }
    }
    let mut groups = Vec::new();
    for caller in outline.functions() {
        let calls = outline
            .within(caller)
            .flat_map(|it| &outline[it].facts.calls);
        let calls: HashSet<&str> = calls.map(String::as_str).collect();
        let called = whole.iter().filter(|(span, _)| {
            span.start != caller && calls.contains(outline.function_name(span.start))
        });
        let mut tried = HashSet::new();
        let is_model =
            |(span, fit): &&(&Span, f64)| *fit >= MIN_FIT || outline.merges(span.code(outline));
        for (model, _) in called.clone().filter(is_model) {
            if !tried.insert((model.before, model.after)) {
                continue;
            }
            let alike = called.clone();
            let alike =
                alike.filter(|(it, _)| (it.before, it.after) == (model.before, model.after));
            // A function that is always wrong is one of the four if it is as long as they are.
            let size = |span: &Span| outline.within(span.start).len();
            let mut members: Vec<_> = alike
                .filter(|(it, fit)| {
                    *fit >= MIN_FIT || size(it).abs_diff(size(model)) * 4 <= size(model)
                })
                .collect();
            // A broken turn can pass for a move, but it has no code that merges.
            if members
                .iter()
                .any(|(it, _)| leads_to_merge(outline, it.start))
            {
                members.retain(|(it, _)| leads_to_merge(outline, it.start));
            }
            if members.len() != 4 {
                members.retain(|(_, fit)| *fit >= MIN_FIT);
            }
            groups.push(
                members
                    .iter()
                    .map(|(span, _)| (*span).clone())
                    .collect::<Vec<_>>(),
            );
        }
    }
    groups.retain(|group| (2..=4).contains(&group.len()));
    groups
}

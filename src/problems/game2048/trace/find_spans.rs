//! Finds the function or the loop's body that plays one move.

use super::super::board::Direction;
use super::code::Code;
use super::score_spans::{ends, makes_result, score_spans, spans_between};
use super::span_groups::{
    direction_branches, direction_functions, direction_loops, leads_to_merge,
};
use super::survey::{FIT_MARGIN, MIN_FIT, MIN_ROOTED, Score, Survey, keep_best};
use super::tree::{Span, hold_every_merge};
use crate::syntax::{Site, SiteId, SiteKind};

/// Fewer steps than this can follow the rules by chance.
const MIN_MOVES: usize = 8;
/// So can fewer different moves than this.
const MIN_LEGAL: usize = 3;
/// Code that plays this many different moves right is the move, even if its merge is not seen.
const MIN_EDGES: usize = 40;
/// Code that plays more moves than this, all of them right, is taken to be right.
const MIN_TRIED_MOVES: usize = 40;
const MAX_CANDIDATES: usize = 6000;

/// Whether the code stores a cell, or calls something that may merge.
fn can_move(outline: &Code, span: &Span) -> bool {
    let may_merge = |name: &String| {
        let mut functions = outline
            .functions()
            .filter(|&it| outline.function_name(it) == name);
        outline.is_indirect(name) || functions.any(|it| leads_to_merge(outline, it))
    };
    // A function can do it all with the library's.
    is_function(outline, span)
        || outline.reaches_merge(span.code(outline))
        || span.code(outline).any(|it| {
            outline[it].facts.stores_element
                || outline.doubles(it)
                || outline[it].facts.calls.iter().any(may_merge)
        })
}

/// Whether the span's board is a member of the list of boards that it adds to or makes.
fn is_work_list(outline: &Code, span: &Span) -> bool {
    let name = &outline.variables[span.before.variable];
    let mut facts = span.code(outline).map(|it| &outline[it].facts);
    span.before.path[0].is_some()
        && facts.any(|it| (it.appends || it.builds_list) && it.target.as_ref() == Some(name))
}

/// Whether the variable is set before it is read, so that it holds only what the last turn left.
fn is_stale(outline: &Code, span: &Span) -> bool {
    let name = &outline.variables[span.before.variable];
    let mut later = span.code(outline).skip(1);
    let first = later.find(|&it| outline[it].facts.names.contains(name));
    first.is_some_and(|it| {
        let Site {
            kind,
            facts,
            parent,
            ..
        } = &outline[it];
        let is_loop_variable =
            *kind == SiteKind::Loop && facts.names.first() == Some(name) && !facts.compares;
        *parent == Some(span.start) && (is_loop_variable || facts.overwrites.contains(name))
    })
}

/// Whether the code goes on with the search, and so plays many moves.
fn recurses(outline: &Code, span: &Span) -> bool {
    let calls = outline.recursive_calls(outline[span.start].function);
    calls.iter().any(|it| span.code(outline).contains(it))
}

fn is_function(outline: &Code, span: &Span) -> bool {
    outline[span.start].kind == SiteKind::Entry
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
            let room = MAX_CANDIDATES - spans.len();
            spans.extend(spans_between(survey, start, &ends).into_iter().take(room));
        }
    }
    let turns = survey
        .outline
        .sites_reaching(|it| survey.outline.reorders(it));
    for start in survey.outline.ids() {
        let room = MAX_CANDIDATES - spans.len();
        let mut later = spans_from_copy(survey, start);
        if turns.range(survey.outline.within(start)).next().is_some() {
            later.extend(spans_from_turn(survey, start));
        }
        spans.extend(later.into_iter().take(room));
    }
    spans
}

/// The spans from a statement to each later end of its block.
fn spans_after(survey: &Survey, block: SiteId, start: SiteId) -> impl Iterator<Item = Span> {
    let later = ends(survey, block)
        .into_iter()
        .filter(move |ends| ends[0] > start);
    later.flat_map(move |ends| spans_between(survey, start, &ends))
}

/// The spans that start once a statement has turned the board, and so see the move alone.
fn spans_from_turn(survey: &Survey, start: SiteId) -> Vec<Span> {
    let outline = survey.outline;
    let block = outline[start].parent.filter(|&it| {
        matches!(outline[it].kind, SiteKind::Entry | SiteKind::LoopBody)
            && !outline.reaches_merge(it..outline[start].end)
    });
    block
        .into_iter()
        .flat_map(|block| spans_after(survey, block, start))
        .filter(|span| outline.reaches_merge(span.code(outline)))
        .collect()
}

/// The spans that start where a loop's body declares its own board, as in `Board next = queue.front()`.
fn spans_from_copy(survey: &Survey, start: SiteId) -> Vec<Span> {
    let outline = survey.outline;
    let body = outline[start]
        .parent
        .filter(|&it| outline[it].kind == SiteKind::LoopBody);
    let (Some(body), Some(name)) = (body, &outline[start].facts.target) else {
        return Vec::new();
    };
    spans_after(survey, body, start)
        .filter(|span| {
            outline.variables[span.before.variable] == *name && span.before == span.after
        })
        .collect()
}

pub fn best_spans(survey: &Survey) -> Option<(Vec<Span>, Score)> {
    let outline = survey.outline;
    let singles = single_spans(survey)
        .into_iter()
        .filter(|span| can_move(outline, span) && makes_result(survey, span))
        .filter(|span| !is_work_list(outline, span))
        .filter(|span| {
            is_function(outline, span) || !is_stale(outline, span) && !recurses(outline, span)
        });
    let singles = singles.map(|span| vec![span]);
    let mut candidates: Vec<_> = singles
        .map(|it| (it.clone(), score_spans(survey, &it)))
        .collect();
    let mut groups = direction_functions(survey, &candidates);
    groups.extend(direction_loops(survey));
    groups.extend(direction_branches(survey));
    candidates.extend(
        groups
            .into_iter()
            .map(|it| (it.clone(), score_spans(survey, &it))),
    );
    let reaches_merge = |spans: &[Span]| {
        let mut code = spans.iter().map(|it| it.code(outline));
        code.any(|sites| outline.reaches_merge(sites))
    };
    candidates.retain(|(spans, score)| {
        // Even if every move is wrong, code that merges and goes on from its own results is the move.
        let may_merge = score.in_lines >= 0.5 || outline.moves_tiles(spans[0].code(outline));
        let is_chain = may_merge && score.depth >= 3 || reaches_merge(spans) && score.depth >= 2;
        score.fit >= MIN_FIT && score.edges >= MIN_LEGAL
            || score.fit == 1.0 && score.edges > 0
            || is_chain
    });
    candidates.retain(|(spans, score)| {
        // Code that moves one row or one tile plays only a part of a move.
        let is_part = score.in_one_line == 1.0 && (score.fit < 1.0 || score.edges < MIN_LEGAL);
        // A search may stop too soon to play many moves.
        let is_short =
            score.moves >= Direction::ALL.len() && score.rooted == 1.0 && reaches_merge(spans);
        (score.moves >= MIN_MOVES || is_short) && !is_part
    });
    // If one span explains the whole search, those that mostly break the rules are no moves.
    let is_perfect = |score: &Score| score.fit == 1.0 && score.rooted == 1.0 && score.depth > 1;
    if candidates.iter().any(|(_, score)| is_perfect(score)) {
        candidates.retain(|(_, score)| score.fit >= 2.0 * MIN_FIT);
    }
    // If the code that merges is always right, a board that it never reads is only a backup.
    let is_right = |(spans, score): &(Vec<Span>, Score)| {
        let is_tried = score.moves > MIN_TRIED_MOVES && score.first_changes >= MIN_FIT;
        score.fit == 1.0 && is_tried && hold_every_merge(outline, spans)
    };
    if candidates.iter().any(is_right) {
        candidates.retain(|(spans, score)| score.fit == 1.0 || spans[0].reads_its_board(outline));
    }
    // Spans that do not go on from each other can only vouch for a move, so they must be right.
    candidates
        .retain(|(_, score)| score.rooted >= MIN_ROOTED && score.depth > 1 || score.fit == 1.0);
    // Sliding alone passes for the move for as long as no tiles meet.
    let is_whole = |(spans, score): &(Vec<Span>, Score)| {
        reaches_merge(spans) && score.rooted >= MIN_ROOTED && score.depth > 1
    };
    if candidates.iter().any(is_whole) {
        candidates.retain(|(spans, score)| reaches_merge(spans) || score.edges > MIN_EDGES);
    }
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
    // A board that is left turned hides the direction of its move.
    keep_best(&mut candidates, |score| score.in_lines, |best| best * 0.5);
    // The least code that plays the whole move says the most about a bad one.
    candidates.into_iter().rev().max_by_key(|(spans, score)| {
        (
            is_function(outline, &spans[0]),
            (score.fit * 1000.0) as u32,
            hold_every_merge(outline, spans),
        )
    })
}

//! Finds where a program keeps its boards, by seeing which places best follow the rules.

use std::collections::{BTreeSet, HashSet};

use super::code::Code;
use super::find_recursion::{best_recursion, deepest_call_merges};
use super::find_spans::best_spans;
use super::place::{Layout, Place, tables};
use super::record::Trace;
use super::snapshot::Snapshot;
use super::survey::{HITS_PER_SITE, Score, Survey};
use super::tree::{Recursion, Span};
use crate::instrument::Events;
use crate::syntax::{SiteId, SiteKind, VariableId};

const MAX_HITS: usize = 50_000;
/// The input is looked for among this many of the first tables.
const MAX_FIRST_TABLES: usize = 400;
const MAX_PLACES_PER_SITE: usize = 24;

/// Where a program keeps its boards.
#[derive(Debug, Default)]
pub struct Reading {
    pub layouts: Vec<Layout>,
    pub recursion: Option<(Recursion, Score)>,
    pub spans: Option<(Vec<Span>, Score)>,
    /// Whether the deepest call of the recursion plays a move, and hands its result to no other.
    pub deepest_call_merges: bool,
    /// The variables that were seen to hold a table.
    pub tables: BTreeSet<VariableId>,
    /// Those that were themselves a board of rows.
    pub lists_of_rows: BTreeSet<VariableId>,
    /// The variables that were seen to hold a number.
    pub numbers: BTreeSet<VariableId>,
}

/// Asks for the first hits of every site that is not in an innermost loop.
pub fn request(outline: &Code) -> Events {
    let functions: HashSet<&str> = outline
        .functions()
        .map(|it| outline.function_name(it))
        .collect();
    let is_outer_loop = |body: SiteId| {
        outline.within(body).any(|site| {
            let calls = &outline[site].facts.calls;
            outline[site].kind == SiteKind::Loop
                || calls
                    .iter()
                    .any(|it| functions.contains(&**it) || outline.is_indirect(it))
        })
    };
    let mut counted = Vec::new();
    let mut site = 0;
    while site < outline.sites.len() {
        if outline[site].kind == SiteKind::LoopBody && !is_outer_loop(site) {
            site = outline[site].end;
        } else {
            counted.push(site);
            site += 1;
        }
    }
    Events {
        counted,
        variables: (0..outline.variables.len()).collect(),
        last_hit: MAX_HITS,
        per_site: HITS_PER_SITE,
        ..Events::default()
    }
}

impl Reading {
    pub fn of(outline: &Code, trace: &Trace, input: &Snapshot, moves: usize) -> Self {
        let mut reading = Self {
            layouts: layouts(trace, input),
            ..Self::default()
        };
        let mut hits = vec![Vec::new(); outline.sites.len()];
        for (index, event) in trace.events.iter().enumerate() {
            hits[event.site].push(index);
        }
        let mut places = vec![Vec::new(); outline.sites.len()];
        for (site, hits) in hits.iter().enumerate() {
            let Some(&last) = hits.last() else { continue };
            for &(variable, value) in &trace.events[last].variables {
                let value = &trace.values[value];
                let found = Place::all(variable, value, &reading.layouts, trace.side);
                reading.tables.extend(found.first().map(|_| variable));
                let of_rows = found.iter().find(|it| it.is_list_of_rows());
                reading.lists_of_rows.extend(of_rows.map(|_| variable));
                reading.numbers.extend(value.number().map(|_| variable));
                places[site].extend(found);
            }
            places[site].sort_by_key(|place: &Place| place.path.iter().flatten().max().copied());
            places[site].truncate(MAX_PLACES_PER_SITE);
        }
        let survey = Survey {
            outline,
            trace,
            input,
            hits,
            places,
        };
        reading.recursion = best_recursion(&survey, moves);
        reading.deepest_call_merges = reading
            .recursion
            .as_ref()
            .is_some_and(|(it, _)| deepest_call_merges(&survey, it));
        reading.spans = best_spans(&survey);
        reading
    }

    pub fn scores(&self) -> impl Iterator<Item = &Score> {
        let recursion = self.recursion.as_ref().map(|(_, score)| score);
        recursion
            .into_iter()
            .chain(self.spans.as_ref().map(|(_, score)| score))
    }
}

/// The layouts in which the program was seen to hold its input.
fn layouts(trace: &Trace, input: &Snapshot) -> Vec<Layout> {
    let lists = trace
        .values
        .iter()
        .filter(|value| !value.members().is_empty());
    let mut seen: Vec<_> = Vec::new();
    for value in lists.take(MAX_FIRST_TABLES) {
        seen.extend(tables(value).into_iter().map(|(_, table)| table));
    }
    seen.retain(|table| table.members().len() >= input.side());
    let is_input =
        |snapshot: Snapshot| snapshot.largest() == input.largest() && snapshot.is_like(input);
    let mut layouts = Layout::all();
    layouts.retain(|layout| {
        let mut snapshots = seen
            .iter()
            .flat_map(|table| layout.read(table, input.side()));
        snapshots.any(is_input)
    });
    layouts
}

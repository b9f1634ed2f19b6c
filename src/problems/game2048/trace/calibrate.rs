//! Finds where a program keeps its boards, by seeing which places best follow the rules.

use std::collections::{BTreeSet, HashSet};

use super::grid::Grid;
use super::outline::{Outline, SiteId, SiteKind, VariableId};
use super::place::{Layout, Place, tables};
use super::record::{Request, Trace};
use super::tree::{Recursion, Span, Step, Tree};

const HITS_PER_SITE: usize = 100;
const MAX_HITS: usize = 50_000;
/// The input is looked for among this many of the first tables.
const MAX_FIRST_TABLES: usize = 400;
const MAX_PLACES_PER_SITE: usize = 24;
const MAX_CANDIDATES: usize = 6000;
/// A place that follows the rules less often than this is not taken for the board.
const MIN_FIT: f64 = 0.25;
/// Fits that differ by less than this are as good as each other.
pub const FIT_MARGIN: f64 = 0.03;

/// How closely the steps of a tree follow the game.
#[derive(Clone, Copy, Debug, Default)]
pub struct Score {
    /// The share of legal moves among those that change the board.
    pub fit: f64,
    /// The same among each board's first moves, which are right even if nothing is restored.
    pub first_fit: f64,
    /// The share of moves that start from a board which earlier moves made from the input.
    pub rooted: f64,
    /// The share of the moves that change the board in which tiles stay in their lines.
    in_lines: f64,
    /// The share of first moves that change the board.
    first_changes: f64,
    /// How many different boards are made from each board, on average.
    branching: f64,
    /// The number of different legal moves that can be followed from the input.
    edges: usize,
    pub depth: usize,
}

/// Where a program keeps its boards.
#[derive(Debug, Default)]
pub struct Reading {
    pub layouts: Vec<Layout>,
    pub recursion: Option<(Recursion, Score)>,
    pub spans: Option<(Vec<Span>, Score)>,
    /// The variables that were seen to hold a table.
    pub tables: BTreeSet<VariableId>,
    /// The variables that were seen to hold a number.
    pub numbers: BTreeSet<VariableId>,
}

/// Asks for the first hits of every site that is not in an innermost loop.
pub fn request(outline: &Outline) -> Request {
    let functions: HashSet<&str> = outline
        .functions()
        .map(|it| outline.function_name(it))
        .collect();
    let is_outer_loop = |body: SiteId| {
        outline.within(body).any(|site| {
            let calls = &outline[site].facts.calls;
            outline[site].kind == SiteKind::Loop || calls.iter().any(|it| functions.contains(&**it))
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
    Request {
        counted,
        variables: (0..outline.variables.len()).collect(),
        to: MAX_HITS,
        per_site: HITS_PER_SITE,
        ..Request::default()
    }
}

fn share<'a>(steps: impl Iterator<Item = &'a Step>, test: fn(&Step) -> bool) -> f64 {
    let (passed, all) = steps.fold((0, 0), |(passed, all), step| {
        (passed + u32::from(test(step)), all + 1)
    });
    f64::from(passed) / f64::from(u32::max(all, 1))
}

fn score(tree: &Tree) -> Score {
    let legal = tree
        .moves()
        .filter(|it| it.depth.is_some() && it.is_legal());
    let children: HashSet<_> = tree
        .moves()
        .map(|it| (it.parent, it.after.shape()))
        .collect();
    let parents: HashSet<_> = children.iter().map(|(parent, _)| parent).collect();
    let edges = legal.map(|it| (it.before.shape(), it.after.shape()));
    Score {
        fit: share(tree.moves().filter(|it| it.changes()), Step::is_legal),
        first_fit: share(
            tree.moves().filter(|it| it.ordinal == 0 && it.changes()),
            Step::is_legal,
        ),
        rooted: share(tree.moves(), |step| step.depth.is_some()),
        in_lines: share(tree.moves().filter(|it| it.changes()), Step::keeps_lines),
        first_changes: share(tree.moves().filter(|it| it.ordinal == 0), Step::changes),
        branching: children.len() as f64 / parents.len().max(1) as f64,
        edges: edges.collect::<HashSet<_>>().len(),
        depth: tree.moves().flat_map(|step| step.depth).max().unwrap_or(0),
    }
}

/// A trace of the first hits of many sites, and the candidates that it suggests.
pub struct Calibration<'a> {
    outline: &'a Outline,
    trace: &'a Trace,
    input: &'a Grid,
    hits: Vec<Vec<usize>>,
    places: Vec<Vec<Place>>,
}

impl<'a> Calibration<'a> {
    pub fn read(outline: &'a Outline, trace: &'a Trace, input: &'a Grid, moves: usize) -> Reading {
        let mut reading = Reading {
            layouts: layouts(trace, input),
            ..Reading::default()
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
                reading.numbers.extend(value.number().map(|_| variable));
                places[site].extend(found);
            }
            places[site].sort_by_key(|place: &Place| place.path.iter().flatten().max().copied());
            places[site].truncate(MAX_PLACES_PER_SITE);
        }
        let calibration = Self {
            outline,
            trace,
            input,
            hits,
            places,
        };
        reading.recursion = calibration.best_recursion(moves);
        reading.spans = calibration.best_spans();
        reading
    }

    /// The sites of recursive functions that every call on the way down passes through.
    fn recursive_sites(&self) -> Vec<SiteId> {
        let outline = self.outline;
        let mut sites = Vec::new();
        for function in outline.functions().filter(|&it| self.hits[it].len() > 2) {
            let calls = outline.recursive_calls(function);
            let leads_down = |block: SiteId| {
                calls
                    .iter()
                    .any(|call| outline.within(block).contains(call))
            };
            sites.extend(
                outline
                    .within(function)
                    .filter(|&site| match outline[site].kind {
                        SiteKind::Entry => leads_down(site),
                        SiteKind::Simple | SiteKind::Loop | SiteKind::Choice => {
                            outline[site].parent.is_some_and(leads_down)
                        }
                        _ => false,
                    }),
            );
        }
        sites
    }

    fn best_recursion(&self, moves: usize) -> Option<(Recursion, Score)> {
        let mut candidates = Vec::new();
        for site in self.recursive_sites() {
            for &place in &self.places[site] {
                let steps = (0..2).filter(|&step| place.path[step].is_some_and(|it| it <= 1));
                for depth_step in [None].into_iter().chain(steps.map(Some)) {
                    for holds_input in [true, false] {
                        let recursion = Recursion {
                            site,
                            place,
                            depth_step,
                            holds_input,
                        };
                        candidates
                            .extend(self.score_recursion(&recursion).map(|it| (recursion, it)));
                    }
                }
            }
        }
        // Different sites see different parts of a search, so their fits differ by chance.
        keep_best(
            &mut candidates,
            |score| score.fit.max(score.first_fit),
            |best| best - 0.3,
        );
        candidates
            .into_iter()
            .rev()
            .max_by_key(|(recursion, score)| {
                let is_entry = self.outline[recursion.site].kind == SiteKind::Entry;
                let fit = (score.fit + score.first_fit) * 1000.0;
                (score.depth.min(moves), is_entry, fit as u32)
            })
    }

    /// `None` if the hits do not look like a search that starts from the input.
    fn score_recursion(&self, recursion: &Recursion) -> Option<Score> {
        let hits = self.hits[recursion.site].iter().copied();
        let tree = Tree::of_recursion(self.trace, hits, self.input, recursion)?;
        let outermost = tree
            .steps
            .iter()
            .filter(|step| step.depth == Some(usize::from(!recursion.holds_input)));
        let starts_from_input = if recursion.holds_input {
            !outermost.clone().any(Step::changes)
        } else {
            let is_plausible =
                |step: &&Step| step.changes() && (step.is_legal() || step.keeps_lines());
            outermost
                .clone()
                .next()
                .is_some_and(|it| it.after.largest() > 0)
                && outermost.filter(is_plausible).count() > 0
        };
        // A site that sees each row of a move has too many children, and one that is passed
        // before the move has the same child four times.
        let score = score(&tree);
        if !starts_from_input
            || score.depth < 2
            || score.branching < 1.1
            || tree.moves().any(|it| it.ordinal > 4)
        {
            return None;
        }
        // Even if every move is wrong, a board that is handed down and changed is the board.
        let is_handed_down = self.outline[recursion.site].kind == SiteKind::Entry
            && score.branching >= 2.0
            && score.first_changes >= MIN_FIT;
        let follows_rules = score.fit >= MIN_FIT || score.first_fit >= 2.0 * MIN_FIT;
        (follows_rules || is_handed_down || score.in_lines > 0.9).then_some(score)
    }

    /// The sites at which the block that begins at `start` may have finished a move.
    fn ends(&self, start: SiteId) -> Vec<Vec<SiteId>> {
        let outline = self.outline;
        let hit = (outline.within(start)).filter(|&site| !self.hits[site].is_empty());
        let statements = hit
            .clone()
            .filter(|&site| outline[site].parent == Some(start));
        let mut ends: Vec<Vec<SiteId>> = statements.clone().map(|site| vec![site]).collect();
        if outline[start].kind == SiteKind::Entry {
            let is_return = |&site: &SiteId| {
                outline[site].kind == SiteKind::Return && outline[site].function == start
            };
            ends.pop();
            ends.push(hit.filter(is_return).chain(statements.last()).collect());
        }
        ends
    }

    fn score_spans(&self, spans: &[Span]) -> Score {
        let sites = spans
            .iter()
            .flat_map(|it| it.ends.iter().chain([&it.start]));
        let hits: Vec<&Vec<usize>> = sites.map(|&site| &self.hits[site]).collect();
        // After one site has had all its hits, steps are missing.
        let full = hits.iter().filter(|hits| hits.len() == HITS_PER_SITE);
        let last = full
            .flat_map(|hits| hits.last())
            .min()
            .unwrap_or(&usize::MAX);
        let hits: BTreeSet<usize> = hits.iter().copied().flatten().copied().collect();
        let hits = hits.into_iter().filter(|hit| hit <= last);
        score(&Tree::of_spans(self.trace, hits, self.input, spans))
    }

    fn single_spans(&self) -> Vec<Span> {
        let mut spans = Vec::new();
        for start in self.outline.ids() {
            if !matches!(
                self.outline[start].kind,
                SiteKind::Entry | SiteKind::LoopBody
            ) || self.hits[start].len() < 2
            {
                continue;
            }
            for ends in self.ends(start) {
                let afters = ends.last().map_or(&[][..], |&end| &self.places[end]);
                for &before in &self.places[start] {
                    let room = MAX_CANDIDATES - spans.len();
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

    fn best_spans(&self) -> Option<(Vec<Span>, Score)> {
        let singles = self.single_spans().into_iter().map(|span| vec![span]);
        let mut candidates: Vec<_> = singles
            .map(|it| (it.clone(), self.score_spans(&it)))
            .collect();
        let groups = self.direction_functions(&candidates);
        candidates.extend(
            groups
                .into_iter()
                .map(|it| (it.clone(), self.score_spans(&it))),
        );
        candidates.retain(|(_, score)| {
            let is_chain = score.in_lines >= 0.5 && score.depth >= 3;
            score.fit >= MIN_FIT && score.edges >= 3 || is_chain
        });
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
            let is_function = self.outline[spans[0].start].kind == SiteKind::Entry;
            (is_function, (score.fit * 1000.0) as u32)
        })
    }

    /// Groups such as `up`, `down`, `left` and `right`: functions that one function calls, and
    /// that keep the board in the same variables.
    fn direction_functions(&self, singles: &[(Vec<Span>, Score)]) -> Vec<Vec<Span>> {
        let outline = self.outline;
        let mut whole: Vec<(&Span, f64)> = Vec::new();
        for (spans, score) in singles {
            let span = &spans[0];
            let is_function = outline[span.start].kind == SiteKind::Entry;
            if is_function && self.ends(span.start).last() == Some(&span.ends) {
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
            for (model, _) in called.clone().filter(|(_, fit)| *fit >= MIN_FIT) {
                if !tried.insert((model.before, model.after)) {
                    continue;
                }
                let alike = called.clone();
                let alike =
                    alike.filter(|(it, _)| (it.before, it.after) == (model.before, model.after));
                // A function that is always wrong is one of the four if it is as long as they are.
                let size = |span: &Span| outline.within(span.start).len();
                let members = alike.filter(|(it, fit)| {
                    *fit >= MIN_FIT || size(it).abs_diff(size(model)) * 4 <= size(model)
                });
                groups.push(members.map(|(span, _)| (*span).clone()).collect::<Vec<_>>());
            }
        }
        groups.retain(|group| (2..=4).contains(&group.len()));
        groups
    }
}

/// Drops the candidates whose measure is below the floor that the best one sets.
fn keep_best<T>(
    candidates: &mut Vec<(T, Score)>,
    measure: fn(&Score) -> f64,
    floor: fn(f64) -> f64,
) {
    let best = candidates
        .iter()
        .map(|(_, score)| measure(score))
        .fold(0.0, f64::max);
    candidates.retain(|(_, score)| measure(score) >= floor(best));
}

/// The layouts in which the program was seen to hold its input.
fn layouts(trace: &Trace, input: &Grid) -> Vec<Layout> {
    let lists = trace
        .values
        .iter()
        .filter(|value| !value.members().is_empty());
    let mut seen: Vec<_> = Vec::new();
    for value in lists.take(MAX_FIRST_TABLES) {
        seen.extend(tables(value).into_iter().map(|(_, table)| table));
    }
    seen.retain(|table| table.members().len() >= input.side());
    let is_input = |grid: Grid| grid.largest() == input.largest() && grid.is_like(input);
    let mut layouts = Layout::all();
    layouts.retain(|layout| {
        let mut grids = seen
            .iter()
            .flat_map(|table| layout.read(table, input.side()));
        grids.any(is_input)
    });
    layouts
}

//! Searches for the layout that fits the samples and departs least from the descriptions.
//!
//! A layout grows block by block, the cheapest first. What the statement says costs nothing, and
//! each guess costs more the less likely it is. Only the first test case of each sample guides the
//! search; a finished layout must then read the samples whole.

use std::collections::BTreeMap;

use super::super::language::Expr;
use super::description::{Description, Rows};
use super::queries::Query;
use super::shapes::{Shaper, UNUSED_NAME, given, guessed_counts, new_items};
use super::structure::{Block, Cursor, Layout, Lines, Repeat};

/// Bounds the work, in tokens read and layouts tried.
const MAX_WORK: usize = 1_500_000;
const WORK_PER_LAYOUT: usize = 60;
const MAX_BLOCKS: usize = 24;
/// A layout that costs more has little to do with the statement.
const MAX_COST: u32 = 36;
/// A layout that costs more rests on several guesses.
const MAX_SURE_COST: u32 = 12;
/// With no sample to check it, a layout must be as good as stated.
const MAX_UNCHECKED_COST: u32 = 1;

/// What the search works from.
pub struct Evidence<'a> {
    pub descriptions: &'a [Description],
    pub queries: &'a [Query],
    pub samples: &'a [Vec<Vec<&'a str>>],
    pub spare_names: &'a [String],
    /// Whether the statement speaks of how the input ends.
    pub mentions_end: bool,
    /// Whether it says that a line such as `0 0` ends it.
    pub mentions_closing_line: bool,
}

pub struct Fitted {
    pub layout: Layout,
    pub cost: u32,
    /// Whether another layout is just as good.
    has_rival: bool,
}

impl Fitted {
    pub fn is_guess(&self) -> bool {
        self.has_rival || self.cost > MAX_SURE_COST
    }
}

#[derive(Clone, Default)]
struct State {
    layout: Layout,
    cursors: Vec<Cursor>,
    /// The description of the next lines, and the place of the one after it.
    current: Option<Description>,
    next: usize,
    step: Step,
}

/// What is to be decided next.
#[derive(Clone, Default)]
enum Step {
    #[default]
    Rows,
    /// The fields of a block that is repeated like this.
    Shape(Repeat),
    Nothing,
}

struct Search<'a> {
    evidence: &'a Evidence<'a>,
    /// By cost, and then in the order in which they were found.
    queue: BTreeMap<(u32, usize), State>,
    work: usize,
}

pub fn fit(evidence: &Evidence<'_>) -> Option<Fitted> {
    let mut search = Search {
        evidence,
        queue: BTreeMap::new(),
        work: 0,
    };
    let cursors = vec![Cursor::default(); evidence.samples.len()];
    search.push(
        0,
        search.advanced(State {
            cursors,
            ..State::default()
        }),
    );
    let mut best: Option<Fitted> = None;
    while let Some(((cost, _), state)) = search.queue.pop_first() {
        if search.work > MAX_WORK || best.as_ref().is_some_and(|best| best.cost < cost) {
            break;
        }
        match (&state.step, &mut best) {
            (Step::Rows, _) => search.expand(cost, &state),
            (Step::Shape(repeat), _) => search.add_block(cost, &state, repeat),
            (Step::Nothing, Some(best)) => {
                best.has_rival |= counts(&best.layout) != counts(&state.layout)
            }
            (Step::Nothing, None) => {
                best = Some(Fitted {
                    layout: state.layout,
                    cost,
                    has_rival: false,
                })
            }
        }
    }
    best
}

/// What tells two layouts apart. A test case of one line is the same as a repeated line.
fn counts(layout: &Layout) -> Vec<String> {
    let repeats = layout
        .cases
        .iter()
        .map(|cases| &cases.1)
        .chain(layout.blocks.iter().map(|block| &block.repeat));
    let repeats = repeats
        .filter(|repeat| **repeat != Repeat::Once)
        .map(|repeat| format!("{repeat:?}"));
    repeats
        .chain(
            layout
                .fields
                .iter()
                .map(|field| format!("{:?}", field.extent)),
        )
        .collect()
}

impl State {
    /// A line that nothing describes is told of by the latest sentences, if by any.
    fn description(&self) -> Description {
        self.current.clone().unwrap_or_else(|| Description {
            sentences: self
                .layout
                .fields
                .last()
                .map_or(0..0, |last| last.sentences.clone()),
            ..Description::default()
        })
    }
}

impl<'a> Search<'a> {
    fn push(&mut self, cost: u32, state: State) {
        self.work += WORK_PER_LAYOUT;
        let limit = if self.evidence.samples.is_empty() {
            MAX_UNCHECKED_COST
        } else {
            MAX_COST
        };
        if cost <= limit {
            self.queue.insert((cost, self.work), state);
        }
    }

    fn advanced(&self, state: State) -> State {
        let current = self.evidence.descriptions.get(state.next).cloned();
        State {
            current,
            next: state.next + 1,
            ..state
        }
    }

    fn samples<'s>(&self, state: &'s State) -> impl Iterator<Item = (&Lines<'_>, &'s Cursor)> {
        self.evidence
            .samples
            .iter()
            .map(Vec::as_slice)
            .zip(&state.cursors)
    }

    fn expand(&mut self, cost: u32, state: &State) {
        self.finish(cost, state);
        if state.layout.blocks.len() == MAX_BLOCKS {
            return;
        }
        if let (Some(current), Some(next)) =
            (&state.current, self.evidence.descriptions.get(state.next))
        {
            let says_little =
                current.rows == Rows::One && given(&new_items(&state.layout, current)).is_empty();
            let joined = State {
                current: Some(current.joined(next)),
                next: state.next + 1,
                ..state.clone()
            };
            self.push(cost + if says_little { 1 } else { 3 }, joined);
        }
        self.begin_cases(cost, state);
        self.add_blank_line(cost, state);
        let description = state.description();
        let is_aside =
            !description.has_cue && given(&new_items(&state.layout, &description)).is_empty();
        let is_case_missed = description.cases.is_some() && state.layout.cases.is_none();
        let cost = cost
            + 3 * u32::from(state.current.is_none())
            + 2 * u32::from(is_aside)
            + 6 * u32::from(is_case_missed);
        for (repeat, extra) in self.repeats(state, &description) {
            if self.rows(state, &repeat).is_some() {
                self.push(
                    cost + extra,
                    State {
                        step: Step::Shape(repeat),
                        ..state.clone()
                    },
                );
            }
        }
    }

    fn finish(&mut self, cost: u32, state: &State) {
        let layout = &state.layout;
        let has_case = layout
            .cases
            .as_ref()
            .is_none_or(|(start, _)| *start < layout.blocks.len());
        let is_at_end = layout.cases.is_some()
            || self
                .samples(state)
                .all(|(lines, cursor)| cursor.line >= lines.len());
        if layout.fields.is_empty() || !has_case || !is_at_end {
            return;
        }
        let mut work = WORK_PER_LAYOUT;
        let fits = self
            .evidence
            .samples
            .iter()
            .all(|lines| layout.read(lines, &mut |_, _| work += 1).is_some());
        self.work += work;
        let remaining = state
            .current
            .iter()
            .chain(self.evidence.descriptions.iter().skip(state.next));
        let unused = remaining.map(|description| {
            let names = given(&new_items(layout, description)).len().min(2) as u32;
            1 + UNUSED_NAME * names + u32::from(self.evidence.samples.is_empty())
        });
        let is_count_unused = self
            .case_count(layout)
            .is_some_and(|id| !layout.is_count(id));
        let repeats = layout
            .blocks
            .iter()
            .map(|block| &block.repeat)
            .chain(layout.cases.iter().map(|cases| &cases.1));
        let is_closing = |repeat: &Repeat| matches!(repeat, Repeat::Until(Some(_)));
        let misses_closing_line =
            self.evidence.mentions_closing_line && !repeats.into_iter().any(is_closing);
        if fits {
            let cost = cost
                + 6 * u32::from(misses_closing_line)
                + unused.sum::<u32>().min(MAX_COST / 2)
                + 4 * u32::from(is_count_unused);
            self.push(
                cost,
                State {
                    step: Step::Nothing,
                    ..state.clone()
                },
            );
        }
    }

    /// The first value, if it stands alone where the statement speaks of test cases.
    fn case_count(&self, layout: &Layout) -> Option<usize> {
        let first = layout.fields.first()?;
        let mut descriptions = self.evidence.descriptions.iter();
        let is_mentioned =
            descriptions.any(|own| own.mentions_cases && own.sentences.start < first.sentences.end);
        (is_mentioned && layout.is_single(0) && layout.fields_of(0).count() == 1).then_some(0)
    }

    fn begin_cases(&mut self, cost: u32, state: &State) {
        let layout = &state.layout;
        if layout.cases.is_some() {
            return;
        }
        let stated = state
            .current
            .as_ref()
            .and_then(|current| layout.count(current.cases.as_ref()?));
        let mut repeats = Vec::from_iter(stated.map(|count| (Repeat::Counted(count), 0)));
        for id in layout
            .fields_of(layout.blocks.len().saturating_sub(1))
            .filter(|&id| layout.is_single(id))
        {
            let cost = if self.case_count(layout) == Some(id) {
                0
            } else {
                7
            };
            repeats.push((
                Repeat::Counted(Expr::variable(&layout.fields[id].name)),
                cost,
            ));
        }
        if layout.blocks.is_empty() {
            repeats.extend(
                self.open_repeats(state)
                    .into_iter()
                    .map(|(repeat, cost)| (repeat, cost + 1)),
            );
        }
        for (repeat, extra) in repeats {
            let mut state = state.clone();
            // "The next 2t lines hold the test cases" counts the lines of them all.
            if let (Some(current), Repeat::Counted(cases)) = (&mut state.current, &repeat)
                && let Rows::Counted(rows) = &current.rows
                && layout
                    .count(rows)
                    .is_some_and(|rows| rows.names() == cases.names())
            {
                current.rows = Rows::One;
            }
            state.layout.cases = Some((layout.blocks.len(), repeat));
            self.push(cost + extra, state);
        }
    }

    fn add_blank_line(&mut self, cost: u32, state: &State) {
        let next_lines = Vec::from_iter(
            self.samples(state)
                .filter_map(|(lines, cursor)| lines.get(cursor.line)),
        );
        if !next_lines.is_empty() && next_lines.iter().all(|line| line.is_empty()) {
            let mut state = state.clone();
            state.layout.blocks.push(Block {
                repeat: Repeat::Once,
                keys: Vec::new(),
            });
            state.cursors.iter_mut().for_each(|cursor| cursor.line += 1);
            self.push(cost + 1, state);
        }
    }

    /// Lines that go on until a closing line, or until the input ends.
    fn open_repeats(&self, state: &State) -> Vec<(Repeat, u32)> {
        let mut last_lines = self
            .samples(state)
            .map(|(lines, _)| lines.last().map(|line| line.join(" ")));
        let Some(Some(last)) = last_lines.next() else {
            return Vec::new();
        };
        let is_mark = |token: &str| {
            ["0", "-1"].contains(&token)
                || !token.contains(|letter: char| letter.is_ascii_digit() || letter == '"')
        };
        let is_closing = last.split(' ').all(is_mark);
        let is_shared = last_lines.all(|other| other.as_ref() == Some(&last));
        let mut repeats = vec![(
            Repeat::Until(None),
            if self.evidence.mentions_end { 7 } else { 14 },
        )];
        if is_closing && is_shared && self.evidence.mentions_end {
            repeats.push((Repeat::Until(Some(last)), 1));
        }
        repeats
    }

    fn repeats(&self, state: &State, description: &Description) -> Vec<(Repeat, u32)> {
        let rows = &description.rows;
        let names = given(&new_items(&state.layout, description)).len() as i128;
        let stated = match rows {
            Rows::Counted(count) => state.layout.count(count),
            _ => None,
        };
        let (once, guess) = match (rows, &stated) {
            (Rows::One, _) => (0, 3),
            // "The next two lines have s and t" may give one on each.
            (_, Some(count)) if count.constant() == Some(names) => (0, 5),
            (_, None) => (4, 0),
            (_, Some(_)) => (6, 5),
        };
        let mut repeats = Vec::from_iter(stated.map(|count| (Repeat::Counted(count), 0)));
        repeats.push((Repeat::Once, once));
        let mut guesses = guessed_counts(&state.layout);
        if state.layout.cases.is_none() {
            let remaining = self
                .samples(state)
                .next()
                .map(|(lines, cursor)| lines.len().saturating_sub(cursor.line));
            guesses.extend(
                remaining
                    .filter(|&count| count > 1)
                    .map(|count| (Expr::number(count as i128), 7)),
            );
            repeats.extend(
                self.open_repeats(state)
                    .into_iter()
                    .map(|(repeat, cost)| (repeat, cost + guess / 2)),
            );
        }
        repeats.extend(
            guesses
                .into_iter()
                .map(|(count, cost)| (Repeat::Counted(count), cost + guess)),
        );
        repeats
    }

    /// The lines that a block would take in all the samples.
    fn rows(&mut self, state: &State, repeat: &Repeat) -> Option<Vec<&'a [&'a str]>> {
        let mut rows: Vec<&[&str]> = Vec::new();
        for (lines, cursor) in self.evidence.samples.iter().zip(&state.cursors) {
            state
                .layout
                .repeat(repeat, lines, &mut cursor.clone(), &mut |cursor, _| {
                    self.work += 1;
                    rows.push(lines.get(cursor.line).map_or(&[], Vec::as_slice));
                    cursor.line += 1;
                    (cursor.line <= lines.len() || *repeat == Repeat::Once).then_some(())
                })?;
        }
        Some(rows)
    }

    fn add_block(&mut self, cost: u32, state: &State, repeat: &Repeat) {
        let (samples, description) = (self.evidence.samples, &state.description());
        let Some(rows) = self.rows(state, repeat) else {
            return;
        };
        // Lines that no sample has are taken only on the statement's word.
        let is_stated =
            rows.is_empty() && matches!(description.rows, Rows::Counted(_)) || samples.is_empty();
        if !is_stated && rows.iter().all(|row| row.is_empty()) {
            return;
        }
        let shaper = Shaper {
            layout: &state.layout,
            description,
            repeat,
            rows: &rows,
            queries: self.evidence.queries,
            spare_names: self.evidence.spare_names,
        };
        for shape in shaper.shapes() {
            let (mut cursors, block) = (state.cursors.clone(), state.layout.blocks.len());
            let mut work = WORK_PER_LAYOUT;
            let fits = samples.iter().zip(&mut cursors).all(|(lines, cursor)| {
                shape
                    .layout
                    .read_block(block, lines, cursor, &mut |_, _| work += 1)
                    .is_some()
            });
            self.work += work;
            if self.work > MAX_WORK {
                return;
            }
            if fits {
                let mut next = State {
                    layout: shape.layout,
                    cursors,
                    current: None,
                    next: state.next,
                    step: Step::Rows,
                };
                if shape.left_over.is_empty() {
                    next = self.advanced(next);
                } else {
                    next.current = Some(Description {
                        items: shape.left_over,
                        rows: Rows::One,
                        has_cue: true,
                        ..description.clone()
                    });
                }
                self.push(cost + shape.cost, next);
            }
        }
    }
}

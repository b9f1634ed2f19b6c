//! Searches for the layouts that fit all the examples at once, cheapest first.

use std::collections::{BTreeMap, HashMap};

use super::super::expr::{Expr, FieldId, Operator};
use super::super::field::{Field, Kind, NOT_A_NUMBER, read_number};
use super::super::format::{End, Format, Node, Repeat, Unit};
use super::super::read::{Reader, tokens};
use super::lines::{Group, Line, Rows, Shape, Size, shapes, sizes_of};

const MAX_FIELDS: usize = 48;
/// Room for the fields of a line that is being tried.
const MAX_LINE_FIELDS: usize = 16;
const MAX_DEPTH: usize = 2;
const MAX_LAYOUTS: usize = 30;
const MAX_VISITS_OF_A_PLACE: usize = 6;
/// Each step of the search is charged the size of the examples.
const MAX_WORK: usize = 40 << 20;
const MAX_STEPS: usize = 2500;
const MIN_STEPS: usize = 40;
const MAX_COST: u32 = 2600;
/// Layouts that cost this much more than the first are not looked for.
const COST_MARGIN: u32 = 320;

const REPEAT_COST: u32 = 50;
const BLOCK_COST: u32 = 60;
const REUSE_COST: u32 = 45;
const TWO_FIELD_COST: u32 = 190;
const EXTRA_ROW_COST: u32 = 190;
const TERMINATOR_COST: u32 = 20;
const OPEN_COST: u32 = 320;
const CONSTANT_COST: u32 = 380;
const CONSTANT_IN_BLOCK_COST: u32 = 130;

struct Example<'a> {
    text: &'a [u8],
    lines: Vec<Line<'a>>,
}

/// How far one example has been read.
#[derive(Clone)]
struct Cursor {
    line: usize,
    values: Vec<i64>,
}

/// An integer that has one value here, and so may be a count.
#[derive(Clone)]
struct Scalar {
    field: FieldId,
    column: usize,
    is_used: bool,
}

/// A repetition of several lines, of which the search is reading the first round.
#[derive(Clone)]
struct Block {
    repeat: Repeat,
    before: Vec<Node>,
    cursors: Vec<Cursor>,
    scalars: usize,
}

/// A layout of the examples' first lines.
#[derive(Clone)]
struct State {
    cost: u32,
    nodes: Vec<Node>,
    blocks: Vec<Block>,
    cursors: Vec<Cursor>,
    scalars: Vec<Scalar>,
    next_field: FieldId,
    is_vague: bool,
}

/// A way to repeat lines, with no body yet.
struct Repetition {
    repeat: Repeat,
    cost: u32,
    /// How many lines it takes in each example, if its body is one line.
    rows: Vec<usize>,
}

/// One way to read the examples, with no bounds or rules yet.
pub struct Reading {
    pub format: Format,
    /// Lower is more likely. A plain line costs about 100.
    pub cost: u32,
    /// Whether it has rows whose lengths vary for no reason that it knows. Without a validator,
    /// nothing can be added to such an input or taken from it.
    pub is_vague: bool,
}

/// The fields of each layout are all of kind `Token`.
pub fn layouts(texts: &[&[u8]]) -> Vec<Reading> {
    let search = Search {
        examples: texts.iter().map(|text| split_lines(text)).collect(),
        fields: vec![Field::new("", Kind::Token); MAX_FIELDS],
    };
    let start = State {
        cost: 0,
        nodes: Vec::new(),
        blocks: Vec::new(),
        cursors: vec![
            Cursor {
                line: 0,
                values: vec![0; MAX_FIELDS + MAX_LINE_FIELDS]
            };
            texts.len()
        ],
        scalars: Vec::new(),
        next_field: 0,
        is_vague: false,
    };
    let bytes: usize = texts.iter().map(|text| text.len()).sum();
    let mut steps_left = (MAX_WORK / bytes.max(1)).clamp(MIN_STEPS, MAX_STEPS);
    let mut queue = BTreeMap::from([((0, 0), start)]);
    let mut visits: HashMap<Vec<usize>, usize> = HashMap::new();
    let (mut found, mut max_cost, mut serial) = (Vec::new(), MAX_COST, 0);
    while let Some((_, state)) = queue.pop_first() {
        if texts.is_empty() || state.cost > max_cost || found.len() == MAX_LAYOUTS {
            break;
        }
        if state.blocks.is_empty()
            && search
                .groups(&state, |_| 1)
                .iter()
                .all(|group| group.lines.is_empty())
        {
            max_cost = max_cost.min(state.cost + COST_MARGIN);
            let format = Format::new(state.nodes, search.fields[..state.next_field].to_vec());
            found.push(Reading {
                format,
                cost: state.cost,
                is_vague: state.is_vague,
            });
            continue;
        }
        let visits = visits.entry(state.place()).or_default();
        *visits += 1;
        if *visits > MAX_VISITS_OF_A_PLACE || steps_left == 0 {
            continue;
        }
        steps_left -= 1;
        for next in search
            .successors(&state)
            .into_iter()
            .filter(|next| next.next_field <= MAX_FIELDS)
        {
            serial += 1;
            queue.insert((next.cost, serial), next);
        }
    }
    found
}

fn split_lines(text: &[u8]) -> Example<'_> {
    let mut offset = 0;
    let mut lines = Vec::new();
    for line in text.trim_ascii_end().split_inclusive(|&byte| byte == b'\n') {
        lines.push(Line {
            offset,
            tokens: tokens(line).collect(),
        });
        offset += line.len();
    }
    Example { text, lines }
}

impl State {
    /// States with the same place have much the same future.
    fn place(&self) -> Vec<usize> {
        let mut place: Vec<usize> = self.cursors.iter().map(|cursor| cursor.line).collect();
        for block in &self.blocks {
            place.extend([block.cursors[0].line, block.repeat.position]);
            place.extend(block.repeat.count.fields());
            place.push(usize::from(block.repeat.end == End::Open));
        }
        place
    }

    fn sizes(&self) -> Vec<Size> {
        let mut sizes = Vec::new();

        for (place, scalar) in self.scalars.iter().enumerate().rev().take(8) {
            sizes.extend(sizes_of(
                scalar.field,
                self.reuse_cost(scalar) + scalar.column as u32,
            ));
            for other in self.scalars[..place].iter().rev().take(2) {
                for operator in [Operator::Add, Operator::Multiply] {
                    let expr = Expr::binary(
                        operator,
                        Expr::Field(other.field),
                        Expr::Field(scalar.field),
                    );
                    sizes.push(Size {
                        expr,
                        cost: TWO_FIELD_COST + self.reuse_cost(scalar) + self.reuse_cost(other),
                    });
                }
            }
        }
        sizes
    }

    fn reuse_cost(&self, scalar: &Scalar) -> u32 {
        // The number of test cases hardly ever sizes anything inside a case.
        let counts_cases = self
            .blocks
            .first()
            .is_some_and(|block| scalar.field == 0 && block.repeat.position == 1);
        match (counts_cases, scalar.is_used) {
            (true, _) => 6 * REUSE_COST,
            (false, true) => REUSE_COST,
            (false, false) => 0,
        }
    }

    fn mark_used(&mut self, size: &Expr) {
        for scalar in &mut self.scalars {
            scalar.is_used |= size.mentions(scalar.field);
        }
    }

    fn after(&self, shape: &Shape) -> Self {
        let mut next = self.clone();
        next.cost += shape.cost;
        next.is_vague |= shape.is_ragged;
        next.next_field = shape.next_field;
        next
    }
}

struct Search<'a> {
    examples: Vec<Example<'a>>,
    fields: Vec<Field>,
}

impl Search<'_> {
    fn rest(&self, state: &State, example: usize) -> &[Line<'_>] {
        &self.examples[example].lines[state.cursors[example].line..]
    }

    /// The next `rows(example)` lines of each example, or as many as it has.
    fn groups<'s>(&'s self, state: &'s State, rows: impl Fn(usize) -> usize) -> Vec<Group<'s>> {
        let group = |example: usize| {
            let rest = self.rest(state, example);
            Group {
                lines: &rest[..rows(example).min(rest.len())],
                values: &state.cursors[example].values,
            }
        };
        (0..self.examples.len()).map(group).collect()
    }

    fn successors(&self, state: &State) -> Vec<State> {
        let sizes = state.sizes();
        let mut next = self.with_line(state, &sizes);
        for repetition in self.repetitions(state, &sizes) {
            next.extend(self.with_rows(state, &repetition, &sizes));
            next.extend(with_block(state, repetition));
        }
        next.extend(self.with_block_closed(state));
        next
    }

    fn with_line(&self, state: &State, sizes: &[Size]) -> Vec<State> {
        // An example that has ended reads as a blank line, which fits a list of no tokens.
        let blank = [Line {
            offset: 0,
            tokens: Vec::new(),
        }];
        let mut groups = self.groups(state, |_| 1);
        if groups.iter().all(|group| group.lines.is_empty()) {
            return Vec::new();
        }
        for group in groups.iter_mut().filter(|group| group.lines.is_empty()) {
            group.lines = &blank;
        }
        let mut found = Vec::new();
        for shape in shapes(&groups, sizes, state.next_field, Rows::One) {
            let mut next = state.after(&shape);
            for column in 0..shape.leading {
                let field = state.next_field + column;
                for (cursor, group) in next.cursors.iter_mut().zip(&groups) {
                    cursor.values[field] =
                        read_number(group.lines[0].tokens[column], 0).unwrap_or(NOT_A_NUMBER);
                }
                if next.cursors.iter().all(|cursor| cursor.values[field] >= 0) {
                    next.scalars.push(Scalar {
                        field,
                        column,
                        is_used: false,
                    });
                }
            }
            for (cursor, example) in next.cursors.iter_mut().zip(&self.examples) {
                cursor.line = (cursor.line + 1).min(example.lines.len());
            }
            if let Some(size) = &shape.size {
                next.mark_used(size);
            }
            next.nodes.push(shape.node);
            found.push(next);
        }
        found
    }

    fn repetitions(&self, state: &State, sizes: &[Size]) -> Vec<Repetition> {
        let examples = 0..self.examples.len();
        let mut found = Vec::new();
        let mut add = |count: Option<Expr>, end, cost, rows: Option<Vec<usize>>| {
            let position = state.next_field + usize::from(count.is_none());
            let count = count.unwrap_or(Expr::Field(state.next_field));
            let repeat = Repeat {
                unit: Unit::Lines,
                count,
                end,
                position,
                body: Vec::new(),
            };
            found.extend(rows.map(|rows| Repetition {
                repeat,
                cost: REPEAT_COST + cost,
                rows,
            }));
        };
        for size in sizes {
            let rows = examples.clone().map(|example| {
                let rows = usize::try_from(size.expr.value(&state.cursors[example].values)).ok();
                rows.filter(|&rows| rows <= self.rest(state, example).len())
            });
            // One row more than the count is usually a different line and then the rows.
            let has_extra_row = matches!(&size.expr, Expr::Binary(Operator::Add, _, one) if **one == Expr::Number(1));
            let cost = size.cost + if has_extra_row { EXTRA_ROW_COST } else { 0 };
            add(Some(size.expr.clone()), End::Counted, cost, rows.collect());
        }
        for words in self.terminators(state) {
            let rows = examples.clone().map(|example| {
                self.rest(state, example)
                    .iter()
                    .position(|line| line.tokens == words)
            });
            let end = End::Terminator(words.iter().map(|word| word.to_vec()).collect());
            add(None, end, TERMINATOR_COST, rows.collect());
        }
        if state.blocks.is_empty() {
            let rows = examples
                .clone()
                .map(|example| self.rest(state, example).len());
            add(
                None,
                End::Open,
                OPEN_COST
                    + if state.nodes.is_empty() {
                        0
                    } else {
                        OPEN_COST / 2
                    },
                Some(rows.collect()),
            );
        }
        let alike = examples
            .clone()
            .map(|example| lines_alike(self.rest(state, example)))
            .min()
            .unwrap_or(0);
        // In a block, the rows of all its rounds may follow each other with nothing between.
        let rounds = state
            .blocks
            .last()
            .filter(|block| block.repeat.end == End::Counted && state.nodes.is_empty());
        let rounds = rounds.map_or(1, |block| {
            block.repeat.count.value(&state.cursors[0].values) as usize
        });
        let rows = if rounds > 1 {
            lines_alike(self.rest(state, 0)) / rounds
        } else {
            alike
        };
        let cost = if rounds > 1 {
            CONSTANT_IN_BLOCK_COST
        } else {
            CONSTANT_COST
        };
        if (3..=alike).contains(&rows) {
            add(
                Some(Expr::Number(rows as i64)),
                End::Counted,
                cost,
                Some(vec![rows; examples.len()]),
            );
        }
        found
    }

    /// Lines ahead that look like a mark, such as `0 0`, `-1` or `END`.
    fn terminators(&self, state: &State) -> Vec<Vec<&[u8]>> {
        let rest = self.rest(state, 0);
        let is_zeros = |line: &&Line| {
            !line.tokens.is_empty()
                && line
                    .tokens
                    .iter()
                    .all(|token| matches!(*token, b"0" | b"-1" | b"0.0"))
        };
        let is_mark = |line: &&Line| {
            let is_word = |token: &&[u8]| {
                token.to_ascii_lowercase().starts_with(b"end")
                    || matches!(token, [b'#' | b'*' | b'.' | b'$'])
            };
            is_zeros(line)
                || line.tokens.first().is_some_and(is_word)
                || (self.examples.len() > 3 && !line.tokens.is_empty())
        };
        let last = rest
            .last()
            .filter(is_mark)
            .filter(|_| state.blocks.is_empty());
        let first = rest
            .iter()
            .find(is_zeros)
            .filter(|_| !state.nodes.is_empty());
        let mut found: Vec<_> = last
            .into_iter()
            .chain(first)
            .map(|line| line.tokens.clone())
            .collect();
        found.dedup();
        found
    }

    fn with_rows(&self, state: &State, repetition: &Repetition, sizes: &[Size]) -> Vec<State> {
        let Repetition { repeat, cost, rows } = repetition;
        let mut sizes = sizes.to_vec();
        for size in sizes
            .iter_mut()
            .filter(|size| size.expr.fields() == repeat.count.fields())
        {
            size.cost += REUSE_COST;
        }
        let groups = self.groups(state, |example| rows[example]);
        let mut found = Vec::new();
        for shape in shapes(&groups, &sizes, repeat.position + 1, Rows::Repeated) {
            // Any lines of any tokens fit everything, and so explain nothing.
            if repeat.end == End::Open && shape.is_ragged {
                continue;
            }
            let mut next = state.after(&shape);
            next.cost += cost;
            // Of two equal counts, the first tends to size a grid and the second a list of edges.
            let is_first = state
                .scalars
                .iter()
                .any(|own| own.column == 0 && repeat.count.mentions(own.field));
            next.cost += if is_first && shape.size.is_none() && shape.leading != 1 {
                2
            } else {
                0
            };
            next.mark_used(&repeat.count);
            if let Some(size) = &shape.size {
                next.mark_used(size);
            }
            for (cursor, rows) in next.cursors.iter_mut().zip(rows) {
                cursor.line += rows + usize::from(matches!(repeat.end, End::Terminator(_)));
            }
            next.nodes.push(Node::Repeat(Repeat {
                body: vec![shape.node],
                ..repeat.clone()
            }));
            found.push(next);
        }
        found
    }

    /// Reads the whole of the open block by the layout of its first round.
    fn with_block_closed(&self, state: &State) -> Option<State> {
        if state.nodes.len() < 2 && !matches!(state.nodes[..], [Node::Repeat(_)]) {
            return None;
        }
        let mut next = state.clone();
        let block = next.blocks.pop()?;
        let body = std::mem::replace(&mut next.nodes, block.before);
        let node = Node::Repeat(Repeat {
            body,
            ..block.repeat
        });
        next.cursors = block.cursors;
        for (cursor, example) in next.cursors.iter_mut().zip(&self.examples) {
            let offset = example.lines.get(cursor.line)?.offset;
            let mut reader = Reader::new(&self.fields, example.text, offset, cursor.values.clone());
            reader.nodes(std::slice::from_ref(&node)).ok()?;
            cursor.line = example
                .lines
                .partition_point(|line| line.offset < reader.offset);
        }
        next.nodes.push(node);
        next.scalars.truncate(block.scalars);
        Some(next)
    }
}

fn with_block(state: &State, repetition: Repetition) -> Option<State> {
    let Repetition { repeat, cost, rows } = repetition;
    let is_plain = matches!(repeat.count, Expr::Field(_));
    if state.blocks.len() == MAX_DEPTH || !is_plain || rows.contains(&0) {
        return None;
    }
    let mut next = state.clone();
    // Test cases begin at the top; other blocks are rarer.
    next.cost += cost + BLOCK_COST * if state.next_field <= 1 { 1 } else { 3 };
    next.next_field = repeat.position + 1;
    next.mark_used(&repeat.count);
    next.blocks.push(Block {
        repeat,
        before: std::mem::take(&mut next.nodes),
        cursors: state.cursors.clone(),
        scalars: state.scalars.len(),
    });
    Some(next)
}

/// How many lines at the start have the same number of tokens.
fn lines_alike(lines: &[Line]) -> usize {
    lines
        .iter()
        .take_while(|line| line.tokens.len() == lines[0].tokens.len())
        .count()
}

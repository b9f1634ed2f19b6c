//! Searches for the layouts that fit all the examples at once, cheapest first.

use std::rc::Rc;

use super::super::expr::Expr;
use super::super::field::{Field, Kind, NOT_A_NUMBER, read_number};
use super::super::format::{End, Format, Node, Repeat};
use super::super::read::Reader;
use super::frontier::Frontier;
use super::lines::{Rows, shapes};
use super::repeats::Repetition;
use super::shape::{LINE_COST, Line, Size};
use super::state::{Block, Cursor, REUSE_COST, Scalar, Search, State, split_lines};

const MAX_FIELDS: usize = 48;
/// Room for the fields of a line that is being tried.
const MAX_LINE_FIELDS: usize = 16;
const MAX_DEPTH: usize = 2;
/// The shape of a long list is guessed from its start. The whole is read once a layout is found.
const MAX_ROWS_SEEN: usize = 3000;
const MAX_LAYOUTS: usize = 30;
/// Each step of the search is charged the size of the examples.
const MAX_WORK: usize = 40 << 20;
const MAX_STEPS: usize = 1500;
const MIN_STEPS: usize = 40;
const MAX_COST: u32 = 2600;
/// Layouts that cost this much more than the first are not looked for.
const COST_MARGIN: u32 = 320;

const BLOCK_COST: u32 = 60;
/// Any lines up to a terminator, though the first is numbers that may count the others.
const FREE_TEXT_COST: u32 = 900;

/// One way to read the examples, with no bounds or rules yet.
pub struct Reading {
    pub format: Format,
    /// Lower is more likely. A plain line costs about 100.
    pub cost: u32,
    /// Whether it has rows whose lengths vary for no reason that it knows. Without a validator,
    /// nothing can be added to such an input or taken from it.
    pub is_vague: bool,
    /// The same for readings that differ only in the kinds of their fields.
    pub layout_number: usize,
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
    let mut frontier = Frontier::default();
    frontier.push(start, false);
    let (mut found, mut max_cost) = (Vec::new(), MAX_COST);
    while let Some((state, is_promising)) = frontier.pop() {
        if texts.is_empty() || state.cost > max_cost || found.len() == MAX_LAYOUTS {
            break;
        }
        if search.is_complete(&state) {
            max_cost = max_cost.min(state.cost + COST_MARGIN);
            let fields = search.fields[..state.next_field].to_vec();
            found.push(Reading {
                format: Format::new(unshared(state.nodes), fields),
                cost: state.cost,
                is_vague: state.is_vague,
                layout_number: found.len(),
            });
            continue;
        }
        if steps_left == 0 {
            continue;
        }
        let mut successors = Vec::from_iter(search.with_block_closed(&state));
        if is_promising && state.cost + LINE_COST <= max_cost {
            steps_left -= 1;
            successors.extend(search.successors(&state));
        }
        successors.retain(|next| next.next_field <= MAX_FIELDS && next.cost <= max_cost);
        for next in successors {
            let is_complete = search.is_complete(&next);
            frontier.push(next, is_complete);
        }
    }
    found
}

fn unshared(nodes: Vec<Rc<Node>>) -> Vec<Node> {
    nodes.into_iter().map(Rc::unwrap_or_clone).collect()
}

impl Search<'_> {
    fn is_complete(&self, state: &State) -> bool {
        state.blocks.is_empty()
            && (0..self.examples.len()).all(|example| self.rest(state, example).is_empty())
    }

    fn successors(&self, state: &State) -> Vec<State> {
        let sizes = state.sizes();
        let mut next = self.with_line(state, &sizes);
        next.extend(self.with_wrapped_list(state, &sizes));
        for repetition in self.repetitions(state, &sizes) {
            next.extend(self.with_rows(state, &repetition, &sizes));
            next.extend(with_block(state, repetition));
        }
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
            next.nodes.push(Rc::new(shape.node));
            found.push(next);
        }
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
        let groups = self.groups(state, |example| rows[example].min(MAX_ROWS_SEEN));
        let may_have_counts = groups
            .iter()
            .flat_map(|group| group.lines.first())
            .all(|line| {
                line.tokens
                    .iter()
                    .all(|token| read_number(token, 0).is_some())
            });
        let mut found = Vec::new();
        for shape in shapes(
            &groups,
            &sizes,
            repeat.position + 1,
            Rows::Repeated(repeat.position),
        ) {
            // Any lines of any tokens fit everything, and so explain nothing.
            if repeat.end == End::Open && shape.is_ragged {
                continue;
            }
            let mut next = state.after(&shape);
            next.cost += cost;
            if shape.is_ragged && repeat.end != End::Counted && may_have_counts {
                next.cost += FREE_TEXT_COST;
            }
            // Of two equal counts, the first tends to size a grid and the second a list of edges.
            let is_first = state
                .scalars
                .iter()
                .any(|own| own.column == 0 && repeat.count.mentions(own.field));
            let is_edge_list = shape.size.is_none() && shape.leading != 1;
            next.cost += if is_first == is_edge_list { 2 } else { 0 };
            next.mark_used(&repeat.count);
            if let Some(size) = &shape.size {
                next.mark_used(size);
            }
            for (cursor, rows) in next.cursors.iter_mut().zip(rows) {
                cursor.line += rows + usize::from(matches!(repeat.end, End::Terminator(_)));
            }
            next.nodes.push(Rc::new(Node::Repeat(Repeat {
                body: vec![shape.node],
                ..repeat.clone()
            })));
            found.push(next);
        }
        found
    }

    /// Reads the whole of the open block by the layout of its first round.
    fn with_block_closed(&self, state: &State) -> Option<State> {
        let has_body = state.nodes.len() > 1 || matches!(**state.nodes.first()?, Node::Repeat(_));
        if state.blocks.is_empty() || !has_body {
            return None;
        }
        let mut next = state.clone();
        let block = Rc::unwrap_or_clone(next.blocks.pop()?);
        let body = unshared(std::mem::replace(&mut next.nodes, block.before));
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
        next.nodes.push(Rc::new(node));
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
    next.blocks.push(Rc::new(Block {
        repeat,
        before: std::mem::take(&mut next.nodes),
        cursors: state.cursors.clone(),
        scalars: state.scalars.len(),
    }));
    Some(next)
}

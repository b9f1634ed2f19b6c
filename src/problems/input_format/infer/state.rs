//! The examples, and how far a layout has read them.

use std::collections::HashMap;
use std::rc::Rc;

use super::super::expr::{Expr, FieldId, Operator};
use super::super::field::Field;
use super::super::format::{End, Node, Repeat};
use super::super::read::tokens;
use super::lines::{rare_sizes_of, sizes_of};
use super::shape::{Group, Line, Shape, Size};

/// A field that already sizes something else.
pub const REUSE_COST: u32 = 45;
const TWO_FIELD_COST: u32 = 190;
const OUT_OF_ORDER_COST: u32 = 20;
const SMALL_SIZE_COST: u32 = 100;
const MAX_EQUAL_SIZES: usize = 3;

/// An example input, split into lines.
pub struct Example<'a> {
    pub text: &'a [u8],
    pub lines: Vec<Line<'a>>,
}

/// How far one example has been read.
#[derive(Clone)]
pub struct Cursor {
    pub line: usize,
    pub values: Vec<i64>,
}

/// An integer that has one value here, and so may be a count.
#[derive(Clone)]
pub struct Scalar {
    pub field: FieldId,
    pub column: usize,
    pub is_used: bool,
}

/// A repetition of several lines, of which the search is reading the first round.
#[derive(Clone)]
pub struct Block {
    pub repeat: Repeat,
    pub before: Vec<Rc<Node>>,
    pub cursors: Vec<Cursor>,
    pub scalars: usize,
}

/// A layout of the examples' first lines. The search copies it often, so its parts are shared.
#[derive(Clone)]
pub struct State {
    pub cost: u32,
    pub nodes: Vec<Rc<Node>>,
    pub blocks: Vec<Rc<Block>>,
    pub cursors: Vec<Cursor>,
    pub scalars: Vec<Scalar>,
    pub next_field: FieldId,
    pub is_vague: bool,
}

pub fn split_lines(text: &[u8]) -> Example<'_> {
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
    pub fn lines_read(&self) -> Vec<usize> {
        self.cursors.iter().map(|cursor| cursor.line).collect()
    }

    /// States with the same place have much the same future.
    pub fn place(&self) -> Vec<usize> {
        let mut place = self.lines_read();
        for block in &self.blocks {
            let (repeat, start) = (&block.repeat, &block.cursors[0]);
            let rounds = match repeat.end {
                End::Counted => 2 + repeat.count.value(&start.values) as usize,
                End::Open => 1,
                End::Terminator(_) => 0,
            };
            place.extend([start.line, rounds]);
        }
        place
    }

    /// The expressions that may give a length. Of those with equal values, only the cheapest few.
    pub fn sizes(&self) -> Vec<Size> {
        let mut sizes = self.all_sizes();
        sizes.sort_by_key(|size| size.cost);
        let mut seen: HashMap<Vec<i64>, usize> = HashMap::new();
        sizes.retain(|size| {
            let values = self.cursors.iter().map(|own| size.expr.value(&own.values));
            let equals = seen.entry(values.collect()).or_default();
            *equals += 1;
            *equals <= MAX_EQUAL_SIZES
        });
        sizes
    }

    fn all_sizes(&self) -> Vec<Size> {
        let mut sizes = Vec::new();
        for (place, scalar) in self.scalars.iter().enumerate().rev().take(8) {
            let cost = self.reuse_cost(scalar) + scalar.column as u32;
            let mut own = sizes_of(scalar.field, cost);
            // Too many things come to `2*n` or `n+1` by chance when `n` is 1.
            if self.cursors.iter().all(|own| own.values[scalar.field] <= 1) {
                own[1..]
                    .iter_mut()
                    .for_each(|size| size.cost += SMALL_SIZE_COST);
            }
            sizes.extend(own);
            // One value of `n` gives some rare size or other by chance.
            let value = |cursor: &Cursor| cursor.values[scalar.field];
            let varies = self
                .cursors
                .iter()
                .any(|own| value(own) != value(&self.cursors[0]));
            sizes.extend(rare_sizes_of(
                scalar.field,
                cost + if varies { 0 } else { 2 * SMALL_SIZE_COST },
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
            // Lists tend to come in the order of their counts.
            (false, false)
                if self
                    .scalars
                    .iter()
                    .any(|own| own.is_used && own.field > scalar.field) =>
            {
                OUT_OF_ORDER_COST
            }
            (false, false) => 0,
        }
    }

    pub fn mark_used(&mut self, size: &Expr) {
        for scalar in &mut self.scalars {
            scalar.is_used |= size.mentions(scalar.field);
        }
    }

    pub fn after(&self, shape: &Shape) -> Self {
        let mut next = self.clone();
        next.cost += shape.cost;
        next.is_vague |= shape.is_ragged;
        next.next_field = shape.next_field;
        next
    }
}

/// The examples, with raw fields by which a reader can follow a layout.
pub struct Search<'a> {
    pub examples: Vec<Example<'a>>,
    pub fields: Vec<Field>,
}

impl Search<'_> {
    pub fn rest(&self, state: &State, example: usize) -> &[Line<'_>] {
        &self.examples[example].lines[state.cursors[example].line..]
    }

    /// The next `rows(example)` lines of each example, or as many as it has.
    pub fn groups<'s>(&'s self, state: &'s State, rows: impl Fn(usize) -> usize) -> Vec<Group<'s>> {
        let group = |example: usize| {
            let rest = self.rest(state, example);
            Group {
                lines: &rest[..rows(example).min(rest.len())],
                values: &state.cursors[example].values,
            }
        };
        (0..self.examples.len()).map(group).collect()
    }
}

//! The ways in which the next lines may be repeated.

use super::super::expr::{Expr, Operator};
use super::super::format::{End, Repeat, Unit};
use super::shape::{Line, Size};
use super::state::{Search, State};

/// A longer line of zeros is a list.
const MAX_TERMINATOR_TOKENS: usize = 8;

const REPEAT_COST: u32 = 50;
const EXTRA_ROW_COST: u32 = 190;
const JOINED_COST: u32 = 130;
const BARE_BLOCK_COST: u32 = 80;
const TERMINATOR_COST: u32 = 20;
const LATE_CASES_COST: u32 = 400;
const OPEN_COST: u32 = 520;
const CONSTANT_COST: u32 = 460;
const CONSTANT_IN_BLOCK_COST: u32 = 230;

/// A way to repeat lines, with no body yet.
pub struct Repetition {
    pub repeat: Repeat,
    pub cost: u32,
    /// How many lines it takes in each example, if its body is one line.
    pub rows: Vec<usize>,
}

impl Search<'_> {
    pub fn repetitions(&self, state: &State, sizes: &[Size]) -> Vec<Repetition> {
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
            // A block usually begins with a line of its own.
            let opens_block = !state.blocks.is_empty() && state.nodes.is_empty();
            let cost =
                size.cost + split_cost(&size.expr) + if opens_block { BARE_BLOCK_COST } else { 0 };
            add(Some(size.expr.clone()), End::Counted, cost, rows.collect());
        }
        for words in self.terminators(state) {
            let rows = examples.clone().map(|example| {
                self.rest(state, example)
                    .iter()
                    .position(|line| line.tokens == words)
            });
            let end = End::Terminator(words.iter().map(|word| word.to_vec()).collect());
            // A last line such as `0 0` that looks like the first ends test cases, which begin at the top.
            let ends_cases = state.blocks.is_empty()
                && self.examples[0].lines[0].tokens.len() == words.len()
                && !state.nodes.is_empty();
            let cost = TERMINATOR_COST + if ends_cases { LATE_CASES_COST } else { 0 };
            add(None, end, cost, rows.collect());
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
            CONSTANT_COST + 5 * rows.min(40) as u32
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
        found.retain(|words| words.len() <= MAX_TERMINATOR_TOKENS);
        found.dedup();
        found
    }
}

/// Rows that such an expression counts are usually two different things, one after the other.
fn split_cost(rows: &Expr) -> u32 {
    let Expr::Binary(operator, left, right) = rows else {
        return 0;
    };
    match (operator, &**left, &**right) {
        (Operator::Add, _, Expr::Number(_)) => EXTRA_ROW_COST,
        (Operator::Add, ..) | (Operator::Multiply, Expr::Number(_), _) => JOINED_COST,
        _ => 0,
    }
}

/// How many lines at the start have the same number of tokens.
fn lines_alike(lines: &[Line]) -> usize {
    lines
        .iter()
        .take_while(|line| line.tokens.len() == lines[0].tokens.len())
        .count()
}

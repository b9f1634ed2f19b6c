//! A list that goes on over several lines, with the same number of values on each but the last.

use std::rc::Rc;

use super::super::format::{End, Node, Unit};
use super::lines::{LIST_COST, list};
use super::shape::{LINE_COST, Line, Size};
use super::state::{Search, State};

/// Shorter lines are the rows of a table.
const MIN_PER_LINE: usize = 4;
const WRAPPED_COST: u32 = 120;

impl Search<'_> {
    pub fn with_wrapped_list(&self, state: &State, sizes: &[Size]) -> Vec<State> {
        let rests =
            Vec::from_iter((0..self.examples.len()).map(|example| self.rest(state, example)));
        let widths = rests
            .iter()
            .filter_map(|rest| Some(rest.first()?.tokens.len()));
        let Some(per_line) = widths.max().filter(|&widest| widest >= MIN_PER_LINE) else {
            return Vec::new();
        };
        let wrapped = |size: &Size| {
            let (mut next, mut wraps) = (state.clone(), false);
            for (cursor, rest) in next.cursors.iter_mut().zip(&rests) {
                let length = usize::try_from(size.expr.value(&cursor.values)).ok()?;
                let lines = rest.get(..length.div_ceil(per_line))?;
                let fits = |(number, line): (usize, &Line)| {
                    line.tokens.len() == per_line.min(length - number * per_line)
                };
                if !lines.iter().enumerate().all(fits) {
                    return None;
                }
                cursor.line += lines.len();
                wraps |= lines.len() > 1;
            }
            let node = list(
                Unit::Wrapped(per_line),
                size.expr.clone(),
                End::Counted,
                state.next_field,
            );
            next.nodes.push(Rc::new(Node::Line(vec![node])));
            next.next_field += 2;
            next.cost += LINE_COST + LIST_COST + WRAPPED_COST + 2 * size.cost;
            next.mark_used(&size.expr);
            wraps.then_some(next)
        };
        sizes.iter().filter_map(wrapped).collect()
    }
}

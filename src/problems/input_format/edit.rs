//! A change to an input that has been taken apart, and the text that results.

use std::ops::Range;

use super::document::{Cell, Document, Role};
use super::field::{Kind, allowed_range};
use super::format::Format;

/// The new value of each cell of a document, and which cells go.
#[derive(Clone)]
pub struct Edit {
    pub values: Vec<i64>,
    pub is_dropped: Vec<bool>,
}

impl Edit {
    pub fn new(document: &Document) -> Self {
        Self {
            values: document.cells.iter().map(|cell| cell.value).collect(),
            is_dropped: vec![false; document.cells.len()],
        }
    }

    pub fn drop_cells(&mut self, cells: Range<usize>) {
        self.is_dropped[cells].fill(true);
    }

    /// Moves each value to the nearest that its relations allow. Tells whether any moved.
    pub fn repair(&mut self, format: &Format, document: &Document) -> bool {
        let mut values = vec![0; format.fields.len()];
        let mut has_moved = false;
        for (place, cell) in document.cells.iter().enumerate() {
            let Some(id) = cell.field() else { continue };
            let field = &format.fields[id];
            if field.kind == Kind::Position {
                let before = if cell.value == 1 { 0 } else { values[id] };
                values[id] = before + i64::from(!self.is_dropped[place]);
            } else if !self.is_dropped[place] {
                let old = self.values[place];
                // Where relations conflict, a lower bound is the more likely to have held by chance.
                let upper = field
                    .relations
                    .iter()
                    .filter(|own| own.comparison.is_upper_bound());
                let range = allowed_range(id, &field.relations, &values)
                    .or_else(|| allowed_range(id, upper, &values))
                    .filter(|_| !field.is_count);
                values[id] = range.map_or(old, |(low, high)| old.clamp(low, high));
                self.values[place] = values[id];
                has_moved |= values[id] != old;
            }
        }
        has_moved
    }

    pub fn render(&self, format: &Format, document: &Document) -> Vec<u8> {
        let mut out = Vec::new();
        // The cell that was last written on this line, and how many tokens the line has.
        let (mut last, mut tokens): (Option<&Cell>, _) = (None, 0);
        for (place, cell) in document.cells.iter().enumerate() {
            let field = cell.field().map(|id| &format.fields[id]);
            let kind = field.map(|field| &field.kind);
            if self.is_dropped[place] || kind.is_some_and(|kind| !kind.is_written()) {
                continue;
            }
            if cell.role == Role::LineEnd {
                out.push(b'\n');
                (last, tokens) = (None, 0);
                continue;
            }
            // The letters of a word share a place, and the parts of a joined token touch.
            if last
                .replace(cell)
                .is_some_and(|last| last.start != cell.start && last.end != cell.start)
            {
                tokens += 1;
                let wraps = field
                    .and_then(|field| field.per_line)
                    .is_some_and(|most| tokens % most == 0);
                out.push(if wraps { b'\n' } else { b' ' });
            }
            match kind {
                Some(kind)
                    if self.values[place] != cell.value || matches!(kind, Kind::Letter(_)) =>
                {
                    kind.write(self.values[place], &mut out);
                }
                _ => out.extend_from_slice(document.token(cell)),
            }
        }
        out
    }
}

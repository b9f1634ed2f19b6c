//! Renumbers the vertices that remain after a deletion.

use std::collections::{BTreeSet, HashSet};
use std::ops::Range;

use super::super::document::{Document, Span};
use super::super::edit::Edit;
use super::super::expr::FieldId;
use super::super::format::{Format, Unit};
use super::super::rule::{Components, Distinct, Forest, Parents, Property, Simple};

/// What becomes of the values that name a deleted element, such as a vertex.
#[derive(Clone, Copy, PartialEq)]
pub enum Renumber {
    /// They stay as they are, if they still fit.
    No,
    /// They name its neighbour instead. In a tree, the deleted edges are contracted.
    Merge,
    /// Their rows go too.
    DropRows,
}

/// The values that a count bounds.
pub struct Graph<'a> {
    pub format: &'a Format,
    pub document: &'a Document<'a>,
    /// The cell of the count.
    pub count: usize,
    pub indices: Vec<FieldId>,
    pub cells: Range<usize>,
}

impl Graph<'_> {
    fn index_cells(&self, cells: Range<usize>) -> Vec<usize> {
        let is_index = |&cell: &usize| {
            self.document.cells[cell]
                .field()
                .is_some_and(|field| self.indices.contains(&field))
        };
        cells.filter(is_index).collect()
    }

    pub fn renumber(
        &self,
        deleted: &Range<usize>,
        way: Renumber,
        dropped_rows: &[(&Span, Range<usize>)],
        edit: &mut Edit,
    ) {
        let cells = self.index_cells(self.cells.clone());
        let base = self
            .indices
            .iter()
            .map(|&id| self.format.fields[id].bounds().0.clamp(0, 1))
            .min()
            .unwrap_or(1);
        let chunk = base + deleted.start as i64..base.saturating_add(deleted.end as i64);
        let mut components = Components::default();
        let removed = match way {
            Renumber::Merge => Vec::from_iter(self.named_by(dropped_rows, &mut components)),
            _ => Vec::new(),
        };
        let mut orphans = HashSet::new();
        for &cell in &cells {
            let vertex = components.find(edit.values[cell]);
            edit.values[cell] = if !removed.is_empty() {
                vertex - removed.partition_point(|&gone| gone < vertex) as i64
            } else if chunk.contains(&vertex) {
                orphans.extend((way == Renumber::DropRows).then_some(cell));
                (chunk.start - 1).max(base)
            } else if vertex >= chunk.end {
                vertex - (chunk.end - chunk.start)
            } else {
                vertex
            };
        }
        for span in self
            .document
            .spans
            .iter()
            .filter(|span| self.cells.contains(&span.cells().start))
        {
            let is_own = span.counts.contains(&self.count);
            if !is_own && span.counts.len() == 1 && span.repeat.unit != Unit::Letters {
                self.drop_broken_rows(span, &orphans, edit);
            }
        }
    }

    /// The vertices that go with the deleted rows: one for each edge or parent of a tree, which is
    /// contracted, or the deleted members of a permutation.
    fn named_by(
        &self,
        dropped_rows: &[(&Span, Range<usize>)],
        components: &mut Components,
    ) -> BTreeSet<i64> {
        let mut removed = BTreeSet::new();
        for (span, elements) in dropped_rows {
            for element in elements.clone() {
                let cells: Vec<_> = self
                    .index_cells(span.cells_of(element..element + 1))
                    .iter()
                    .map(|&cell| self.document.cells[cell])
                    .collect();
                let has_rule = |property: &'static dyn Property| {
                    cells[0]
                        .field()
                        .is_some_and(|field| self.format.has_rule(property, field))
                };
                match cells[..] {
                    [parent] if has_rule(&Parents) => {
                        let rule = self.format.rules.iter().find(|rule| rule.is(&Parents));
                        let child =
                            rule.and_then(|rule| rule.constant()).unwrap_or(0) + element as i64;
                        components.attach(child, parent.value);
                        removed.insert(child);
                    }
                    [only] if has_rule(&Distinct) => removed.extend([only.value]),
                    [u, v, ..] if has_rule(&Forest) => {
                        let (u, v) = (components.find(u.value), components.find(v.value));
                        removed.extend(components.join(u, v).then_some(u.max(v)));
                    }
                    _ => {}
                }
            }
        }
        removed
    }

    /// Drops the rows that name a removed vertex, or that merging made a loop or a repeated edge.
    fn drop_broken_rows(&self, span: &Span, orphans: &HashSet<usize>, edit: &mut Edit) {
        let mut edges = HashSet::new();
        for element in 0..span.len() {
            let row = span.cells_of(element..element + 1);
            let cells = self.index_cells(row.clone());
            let mut is_broken = cells.iter().any(|cell| orphans.contains(cell));
            if let [first, second, ..] = cells[..] {
                let (u, v) = (edit.values[first], edit.values[second]);
                let field = self.document.cells[first].field().unwrap_or(0);
                let is_new_loop =
                    u == v && self.document.cells[first].value != self.document.cells[second].value;
                is_broken = is_broken
                    || is_new_loop
                    || (self.format.has_rule(&Simple, field)
                        && !edges.insert((u.min(v), u.max(v))));
            }
            if is_broken && !edit.is_dropped[row.start] {
                edit.drop_cells(row);
                edit.values[span.counts[0]] -= 1;
            }
        }
    }
}

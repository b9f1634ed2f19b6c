//! Deletes elements from everything that a count governs, and renumbers the vertices that remain.

use std::collections::{BTreeMap, BTreeSet, HashSet};
use std::ops::Range;

use super::super::edit::Edit;
use super::super::expr::FieldId;
use super::super::field::Kind;
use super::super::format::{Format, Unit};
use super::super::read::{Document, Span};
use super::super::rule::{Components, Property};
use super::step::Steps;

/// A list longer than `MAX_EXHAUSTIVE` is cut into at most `MAX_CHUNKS` chunks.
const MAX_CHUNKS: usize = 16;
const MAX_EXHAUSTIVE: usize = 64;
const MIN_TRUNCATED: usize = 9;

/// What becomes of the values that name a deleted element, such as a vertex.
#[derive(Clone, Copy, PartialEq)]
enum Renumber {
    /// They stay as they are, if they still fit.
    No,
    /// They name its neighbour instead. In a tree, the deleted edges are contracted.
    Merge,
    /// Their rows go too.
    DropRows,
}

/// Takes the same elements out of one count, or out of several equal lengths.
pub struct Deletion {
    counts: Vec<usize>,
    elements: Range<usize>,
    renumber: Renumber,
}

/// Cells that hold one count, and the ways to renumber after it falls.
#[derive(Clone)]
struct Target {
    cells: Vec<usize>,
    count: usize,
    renumbers: &'static [Renumber],
}

impl Target {
    fn deletions(&self, elements: Range<usize>) -> impl Iterator<Item = Deletion> + use<> {
        let counts = self.cells.clone();
        self.renumbers.iter().map(move |&renumber| Deletion {
            counts: counts.clone(),
            elements: elements.clone(),
            renumber,
        })
    }
}

/// The counts of an input, outermost first.
fn targets(format: &Format, document: &Document) -> Vec<Target> {
    let limits: Vec<_> = format
        .ids()
        .map(|id| format.is_size(id).then(|| format.has_indices(id)))
        .collect();
    let mut found = Vec::new();
    let mut equal_lengths: BTreeMap<(usize, usize), Vec<usize>> = BTreeMap::new();
    for (place, cell) in document
        .cells
        .iter()
        .enumerate()
        .filter(|(_, cell)| cell.value > 0)
    {
        let Some((id, has_indices)) = cell.field().and_then(|id| Some((id, limits[id]?))) else {
            continue;
        };
        let (count, depth) = (cell.value as usize, format.fields[id].path.len());
        let renumbers: &[Renumber] = if has_indices {
            &[Renumber::Merge, Renumber::DropRows, Renumber::No]
        } else {
            &[Renumber::No]
        };
        found.push((
            depth,
            Target {
                cells: vec![place],
                count,
                renumbers,
            },
        ));
        if format.fields[id].kind == Kind::Length {
            equal_lengths.entry((depth, count)).or_default().push(place);
        }
    }
    let groups = equal_lengths
        .into_iter()
        .filter(|(_, cells)| cells.len() > 1);
    let groups = groups.map(|((depth, count), cells)| {
        (
            depth,
            Target {
                cells,
                count,
                renumbers: &[Renumber::No],
            },
        )
    });
    found.splice(0..0, groups);
    found.sort_by_key(|(depth, _)| *depth);
    found.into_iter().map(|(_, target)| target).collect()
}

/// Powers of two up to `most`, falling, each with a number that rises.
fn chunk_sizes(most: usize) -> impl Iterator<Item = (usize, usize)> {
    (0..usize::BITS)
        .rev()
        .map(|power| 1 << power)
        .enumerate()
        .filter(move |&(_, size)| size <= most)
}

/// Finds the shortest failing start of each long list by bisection.
pub fn tails<'a>(format: &Format, document: &Document) -> Steps<'a, Deletion> {
    let targets = targets(format, document).into_iter().enumerate();
    Box::new(
        targets
            .filter(|(_, target)| target.count >= MIN_TRUNCATED)
            .flat_map(|(number, target)| {
                let count = target.count;
                let mut kept = vec![(0, (count / 16).max(2))];
                if count > MAX_EXHAUSTIVE {
                    kept.extend(
                        chunk_sizes(count - 1).map(|(level, size)| (level + 1, count - size)),
                    );
                }
                kept.into_iter().flat_map(move |(level, kept)| {
                    target
                        .deletions(kept..count)
                        .map(move |deletion| ([number, level, 0], deletion))
                })
            }),
    )
}

/// Deletes chunks of halving size, from the end of each list to its start.
pub fn chunks<'a>(format: &Format, document: &Document) -> Steps<'a, Deletion> {
    // Matching brackets may begin anywhere.
    let slides = format
        .rules
        .iter()
        .any(|rule| rule.property == Property::Balanced);
    Box::new(
        targets(format, document)
            .into_iter()
            .enumerate()
            .flat_map(move |(number, target)| {
                let count = target.count;
                let mut chunks = Vec::new();
                for (level, size) in chunk_sizes((count - 1).max(1)) {
                    if count <= MAX_EXHAUSTIVE || count.div_ceil(size) <= MAX_CHUNKS {
                        let ends =
                            (1..=count)
                                .rev()
                                .step_by(if slides { size.div_ceil(8) } else { size });
                        chunks.extend(ends.map(|end| {
                            ([number, level, count - end], end.saturating_sub(size)..end)
                        }));
                    }
                }
                chunks.into_iter().flat_map(move |(place, elements)| {
                    target
                        .deletions(elements)
                        .map(move |deletion| (place, deletion))
                })
            }),
    )
}

impl Deletion {
    pub fn apply(&self, format: &Format, document: &Document, edit: &mut Edit) {
        let count = document.cells[self.counts[0]].value as usize;
        for &cell in &self.counts {
            edit.values[cell] -= self.elements.len() as i64;
        }
        let mut dropped_rows = Vec::new();
        let mut values = vec![0; format.fields.len()];
        for span in document.spans.iter().filter(|span| {
            span.counts
                .iter()
                .any(|cell| self.counts.binary_search(cell).is_ok())
        }) {
            for &cell in &span.counts {
                values[document.cells[cell].field().unwrap_or(0)] = edit.values[cell];
            }
            let new_length = span.repeat.count.value(&values).clamp(0, span.len() as i64) as usize;
            let elements = self.elements_of(span.len(), new_length, count);
            edit.drop_cells(span.cells_of(elements.clone()));
            dropped_rows.push((span, elements));
        }
        if let Some(limit) = document.cells[self.counts[0]]
            .field()
            .filter(|_| self.renumber != Renumber::No)
        {
            // The count's reach ends where it is read again, in the next test case.
            let start = self.counts[0] + 1;
            let length = document.cells[start..]
                .iter()
                .take_while(|cell| cell.field() != Some(limit))
                .count();
            let graph = Graph {
                format,
                document,
                indices: format.bounded_by(limit),
                cells: start..start + length,
            };
            graph.renumber(self, &dropped_rows, edit);
        }
    }

    /// The elements to take from a list whose length is not the count itself, such as `n-1` or `2*n`.
    fn elements_of(&self, length: usize, new_length: usize, count: usize) -> Range<usize> {
        let start = if length.is_multiple_of(count) {
            self.elements.start * (length / count)
        } else {
            self.elements
                .start
                .saturating_sub(count.saturating_sub(length))
        };
        let start = start.min(new_length);
        start..start + length - new_length
    }
}

/// The values that a count bounds.
struct Graph<'a> {
    format: &'a Format,
    document: &'a Document<'a>,
    indices: Vec<FieldId>,
    cells: Range<usize>,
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

    fn renumber(
        &self,
        deletion: &Deletion,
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
        let chunk = base + deletion.elements.start as i64
            ..base.saturating_add(deletion.elements.end as i64);
        let mut components = Components::default();
        let removed = match deletion.renumber {
            Renumber::Merge => Vec::from_iter(self.named_by(dropped_rows, &mut components)),
            _ => Vec::new(),
        };
        let mut orphans = HashSet::new();
        for &cell in &cells {
            let vertex = components.find(edit.values[cell]);
            edit.values[cell] = if !removed.is_empty() {
                vertex - removed.partition_point(|&gone| gone < vertex) as i64
            } else if chunk.contains(&vertex) {
                orphans.extend((deletion.renumber == Renumber::DropRows).then_some(cell));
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
            let is_own = span
                .counts
                .iter()
                .any(|cell| deletion.counts.contains(cell));
            if !is_own && span.counts.len() == 1 && span.repeat.unit != Unit::Letters {
                self.drop_broken_rows(span, &orphans, edit);
            }
        }
    }

    /// The vertices that go with the deleted rows: one for each edge of a tree, which is contracted,
    /// or the deleted members of a permutation.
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
                let has_rule = |property| {
                    cells[0]
                        .field()
                        .is_some_and(|field| self.format.has_rule(property, field))
                };
                match cells[..] {
                    [only] if has_rule(Property::Distinct) => removed.extend([only.value]),
                    [u, v, ..] if has_rule(Property::Forest) => {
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
                    || (self.format.has_rule(Property::Simple, field)
                        && !edges.insert((u.min(v), u.max(v))));
            }
            if is_broken && !edit.is_dropped[row.start] {
                edit.drop_cells(row);
                edit.values[span.counts[0]] -= 1;
            }
        }
    }
}

//! Deletes elements from everything that a count governs.

use std::collections::BTreeMap;
use std::ops::Range;

use super::super::document::Document;
use super::super::edit::Edit;
use super::super::format::Format;
use super::super::rule::Balanced;
use super::renumber::{Graph, Renumber};
use super::step::Steps;

/// A list longer than `MAX_EXHAUSTIVE` is cut into at most `MAX_CHUNKS` chunks.
const MAX_CHUNKS: usize = 16;
const MAX_EXHAUSTIVE: usize = 64;
const MIN_TRUNCATED: usize = 9;
/// A large input allows few candidates, so none is spent on a small cut.
const LARGE_BYTES: usize = 300 << 10;
const MAX_LARGE_CUTS: usize = 4;

/// Takes the same elements out of one count, or out of several equal ones.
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
        // Equal sizes may have to stay equal, as the sides of a square do.
        equal_lengths.entry((depth, count)).or_default().push(place);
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
    let is_large = document.text.len() > LARGE_BYTES;
    let targets = targets(format, document).into_iter().enumerate();
    let long = targets.filter(|(_, target)| target.count >= MIN_TRUNCATED);
    Box::new(long.flat_map(move |(number, target)| {
        let count = target.count;
        let start = (count / 16).max(2);
        // The last element is often special: a wall, the goal, or the last vertex.
        let mut cuts = vec![(0, start..count), (0, start..count - 1)];
        if count > MAX_EXHAUSTIVE {
            let sizes =
                chunk_sizes(count - 1).take(if is_large { MAX_LARGE_CUTS } else { usize::MAX });
            cuts.extend(sizes.map(|(level, size)| (level + 1, count - size..count)));
        }
        cuts.into_iter().flat_map(move |(level, elements)| {
            let deletions = target.deletions(elements);
            deletions.map(move |deletion| ([number, level, 0], deletion))
        })
    }))
}

/// Deletes chunks of halving size, from the end of each list to its start.
pub fn chunks<'a>(format: &Format, document: &Document) -> Steps<'a, Deletion> {
    // Matching brackets may begin anywhere.
    let slides = format.rules.iter().any(|rule| rule.is(&Balanced));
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
                count: self.counts[0],
                indices: format.bounded_by(limit),
                cells: start..start + length,
            };
            graph.renumber(&self.elements, self.renumber, &dropped_rows, edit);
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

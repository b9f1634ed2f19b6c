//! Conditions on a whole list of values, such as "all different" or "a tree".

use std::collections::{HashMap, HashSet};

use super::expr::FieldId;

/// What must be true of a list, or of two lists read side by side.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Property {
    /// No value, pair or word comes twice.
    Distinct,
    /// No value is less than the one before.
    Sorted,
    /// No pair comes twice, in either order.
    Simple,
    /// As edges, the pairs make no cycle.
    Forest,
    /// As edges, the pairs join every vertex in their range.
    Connected,
    /// The first and second letters of the alphabet pair up as brackets do.
    Balanced,
    /// The word does not begin with its alphabet's first letter, unless that is all of it.
    NoLeadingZero,
    /// A square grid equals its transpose.
    Symmetric,
    /// A square grid has this value all along its diagonal.
    Diagonal(i64),
    /// A grid has this value in its first and last row and column.
    Border(i64),
    /// This value comes exactly this often.
    Times(i64, usize),
    /// This value comes at least once.
    Present(i64),
    /// The values add up to no more than this.
    SumAtMost(i64),
}

/// A property of one field's list, or of the pairs that two fields make.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Rule {
    pub property: Property,
    pub first: FieldId,
    pub second: Option<FieldId>,
}

impl Rule {
    pub fn of(property: Property, first: FieldId) -> Self {
        Self {
            property,
            first,
            second: None,
        }
    }

    pub fn of_pair(property: Property, first: FieldId, second: FieldId) -> Self {
        Self {
            property,
            first,
            second: Some(second),
        }
    }

    pub fn mentions(&self, field: FieldId) -> bool {
        self.first == field || self.second == Some(field)
    }
}

impl Property {
    /// `second` is empty for a property of one list. `vertices` is the size of the values' range.
    pub fn holds(self, first: &[i64], second: &[i64], vertices: i64, rows: usize) -> bool {
        let pairs = first.iter().copied().zip(second.iter().copied());
        match self {
            Self::Distinct if second.is_empty() => are_distinct(first.iter()),
            Self::Distinct => are_distinct(pairs),
            Self::Sorted => first.is_sorted(),
            Self::Simple => are_distinct(pairs.map(|(u, v)| (u.min(v), u.max(v)))),
            Self::Forest => joining_edges(pairs) == first.len(),
            Self::Connected => joining_edges(pairs) as i64 + 1 >= vertices,
            Self::Balanced => is_balanced(first),
            Self::NoLeadingZero => first.len() < 2 || first[0] != 0,
            Self::Symmetric => square_side(first).is_some_and(|side| {
                (0..first.len()).all(|at| first[at] == first[at % side * side + at / side])
            }),
            Self::Diagonal(value) => square_side(first)
                .is_some_and(|side| first.iter().step_by(side + 1).all(|&own| own == value)),
            Self::Border(value) => border(first.len(), rows).all(|at| first[at] == value),
            Self::Times(value, times) => first.iter().filter(|&&own| own == value).count() == times,
            Self::Present(value) => first.contains(&value),
            Self::SumAtMost(limit) => {
                first.iter().map(|&own| i128::from(own)).sum::<i128>() <= limit.into()
            }
        }
    }
}

pub fn square_side(cells: &[i64]) -> Option<usize> {
    let side = cells.len().isqrt();
    (side * side == cells.len()).then_some(side)
}

/// The places at the edge of a grid.
pub fn border(cells: usize, rows: usize) -> impl Iterator<Item = usize> {
    let width = (cells / rows.max(1)).max(1);
    (0..cells).filter(move |at| {
        at / width == 0 || at / width + 1 == rows || at % width == 0 || at % width + 1 == width
    })
}

pub fn are_distinct<T: std::hash::Hash + Eq>(mut items: impl Iterator<Item = T>) -> bool {
    let mut seen = HashSet::new();
    items.all(|item| seen.insert(item))
}

fn is_balanced(letters: &[i64]) -> bool {
    let mut depth = 0;
    for letter in letters {
        depth += if *letter == 0 { 1 } else { -1 };
        if depth < 0 {
            return false;
        }
    }
    depth == 0
}

fn joining_edges(edges: impl Iterator<Item = (i64, i64)>) -> usize {
    let mut components = Components::default();
    edges.filter(|&(u, v)| components.join(u, v)).count()
}

/// Disjoint sets of vertices, each named by its least member.
#[derive(Default)]
pub struct Components(HashMap<i64, i64>);

impl Components {
    pub fn find(&mut self, mut vertex: i64) -> i64 {
        while let Some(&parent) = self.0.get(&vertex) {
            let next = self.0.get(&parent).copied().unwrap_or(parent);
            self.0.insert(vertex, next);
            vertex = next;
        }
        vertex
    }

    /// Whether the two were apart.
    pub fn join(&mut self, u: i64, v: i64) -> bool {
        let (u, v) = (self.find(u), self.find(v));
        if u != v {
            self.0.insert(u.max(v), u.min(v));
        }
        u != v
    }
}

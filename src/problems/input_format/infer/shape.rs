//! Lines of the examples, and a node that fits them.

use super::super::expr::{Expr, FieldId};
use super::super::format::Node;

pub const MAX_FIXED_TOKENS: usize = 10;
pub const LINE_COST: u32 = 100;
pub const TOKEN_COST: u32 = 40;

/// A line of an example.
pub struct Line<'a> {
    pub offset: usize,
    pub tokens: Vec<&'a [u8]>,
}

/// Consecutive lines of one example, with the values read before them.
pub struct Group<'a> {
    pub lines: &'a [Line<'a>],
    pub values: &'a [i64],
}

/// An expression that may give a length.
#[derive(Clone)]
pub struct Size {
    pub expr: Expr,
    pub cost: u32,
}

/// A node that fits some lines.
pub struct Shape {
    pub node: Node,
    pub cost: u32,
    /// The first field that it leaves free.
    pub next_field: FieldId,
    /// The tokens that stand alone at the start of the line. Their fields come first.
    pub leading: usize,
    /// The expression that sizes its list.
    pub size: Option<Expr>,
    /// Whether its lines differ in length for no reason that it knows.
    pub is_ragged: bool,
}

pub fn all_lines<'a>(groups: &'a [Group]) -> impl Iterator<Item = &'a Line<'a>> {
    groups.iter().flat_map(|group| group.lines)
}

pub fn values(first: FieldId, count: usize) -> Vec<Node> {
    (first..first + count).map(Node::Value).collect()
}

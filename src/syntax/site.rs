//! A place in a program that can be observed while it runs.

use std::ops::RangeInclusive;

use tree_sitter::Node;

use super::facts::Facts;
use super::kinds::is_loop;

/// An index into `Outline::sites`.
pub type SiteId = usize;

/// Where a site is: at the start of a block, after a statement, or before a jump.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SiteKind {
    /// The start of a function, or of a script.
    Entry,
    /// The start of each iteration of a loop.
    LoopBody,
    /// The start of one branch of a choice.
    Branch,
    /// After a statement that holds no other.
    Simple,
    /// After a whole loop.
    Loop,
    /// After a whole `if`, `switch` or `try`.
    Choice,
    Return,
    Continue,
    Break,
}

impl SiteKind {
    pub fn of_statement(statement: Node) -> Option<Self> {
        Some(match statement.kind() {
            "expression_statement"
            | "declaration"
            | "local_variable_declaration"
            | "lexical_declaration"
            | "variable_declaration"
            | "delete_statement" => Self::Simple,
            _ if is_loop(statement) => Self::Loop,
            "if_statement"
            | "switch_statement"
            | "switch_expression"
            | "match_statement"
            | "try_statement"
            | "try_with_resources_statement"
            | "with_statement" => Self::Choice,
            "return_statement" => Self::Return,
            "continue_statement" => Self::Continue,
            "break_statement" => Self::Break,
            _ => return None,
        })
    }

    pub fn is_jump(self) -> bool {
        matches!(self, Self::Return | Self::Continue | Self::Break)
    }

    /// Whether it is a statement that holds others.
    pub fn is_compound(self) -> bool {
        matches!(self, Self::Loop | Self::Choice)
    }
}

/// A statement, or the start of a block.
#[derive(Clone, Debug)]
pub struct Site<'t> {
    pub kind: SiteKind,
    /// The statement. For the start of a block: the function, loop, `if`, `else` or `case`.
    pub node: Node<'t>,
    /// What a block's start leads into: a block, a lone statement or expression, or the first
    /// statement of a `case`. A script's entry has none.
    pub body: Option<Node<'t>>,
    /// The code that `facts` describes: the whole statement, or the header of a compound one.
    pub header: Vec<Node<'t>>,
    pub line: u32,
    /// The entry of the function that holds it.
    pub function: SiteId,
    /// A statement's parent is the start of its block, and a block's parent is its statement.
    pub parent: Option<SiteId>,
    /// The sites within it are numbered from its own number up to this one.
    pub end: SiteId,
    /// The declarations that are in scope, nearest first, as indices into `Outline::declarations`.
    pub scope: Vec<usize>,
    pub facts: Facts,
}

impl Site<'_> {
    pub fn lines(&self) -> RangeInclusive<u32> {
        self.line..=self.node.end_position().row as u32 + 1
    }
}

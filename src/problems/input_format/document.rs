//! An input that has been taken apart by a layout.

use std::ops::Range;

use super::expr::FieldId;
use super::format::Repeat;

/// What a cell stands for.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Role {
    Value(u32),
    Literal,
    LineEnd,
}

/// One value, literal or line end of an input.
#[derive(Clone, Copy, Debug)]
pub struct Cell {
    pub role: Role,
    pub value: i64,
    /// Where its token is in the text. The letters of a word share the word's place.
    pub start: u32,
    pub end: u32,
}

impl Cell {
    pub fn field(&self) -> Option<FieldId> {
        match self.role {
            Role::Value(field) => Some(field as FieldId),
            _ => None,
        }
    }
}

/// One reading of a repetition.
pub struct Span<'a> {
    pub repeat: &'a Repeat,
    /// The cells that its length depends on.
    pub counts: Vec<usize>,
    /// The first cell of each element, and then the cell after the last.
    pub starts: Vec<u32>,
}

impl Span<'_> {
    pub fn len(&self) -> usize {
        self.starts.len() - 1
    }

    pub fn cells_of(&self, elements: Range<usize>) -> Range<usize> {
        self.starts[elements.start] as usize..self.starts[elements.end] as usize
    }

    pub fn cells(&self) -> Range<usize> {
        self.cells_of(0..self.len())
    }
}

/// An input, taken apart. Both lists are in reading order.
pub struct Document<'a> {
    pub text: &'a [u8],
    pub cells: Vec<Cell>,
    pub spans: Vec<Span<'a>>,
}

impl<'a> Document<'a> {
    pub fn token(&self, cell: &Cell) -> &'a [u8] {
        &self.text[cell.start as usize..cell.end as usize]
    }

    /// The values of one field among some cells.
    pub fn column(&self, field: FieldId, cells: Range<usize>) -> Vec<i64> {
        let own = self.cells[cells]
            .iter()
            .filter(|cell| cell.field() == Some(field));
        own.map(|cell| cell.value).collect()
    }

    /// The tokens of one field among some cells. For a letter, these are whole words.
    pub fn tokens(&self, field: FieldId, cells: Range<usize>) -> Vec<&'a [u8]> {
        let own = self.cells[cells].iter();
        let mut own = Vec::from_iter(own.filter(|cell| cell.field() == Some(field)));
        own.dedup_by_key(|cell| cell.start);
        own.into_iter().map(|cell| self.token(cell)).collect()
    }

    pub fn values(&self, field: FieldId) -> Vec<i64> {
        self.column(field, 0..self.cells.len())
    }
}

//! The ways in which a variable can hold a board.

use super::snapshot::Snapshot;
use crate::instrument::Value as Exact;
use crate::syntax::VariableId;

/// How many members of a list or an object are looked into for a board.
pub const MAX_MEMBERS: usize = 12;

/// What a variable held.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Value {
    Number(u32),
    /// Some programs negate a tile to mark it as merged, so only `signed` tells this from a number.
    Negative(u32),
    /// A list, or the fields of an object.
    List(Vec<Value>),
    Other,
}

impl Value {
    /// Reads an exact value as numbers and lists. A map is read as a table of this side.
    pub fn of(value: &Exact, side: usize) -> Self {
        let list = |items: &mut dyn Iterator<Item = &Exact>| {
            Self::List(items.map(|it| Self::of(it, side)).collect())
        };
        match value {
            Exact::Integer(number) => Self::integer(*number),
            Exact::Char(letter) => Self::Number((*letter).into()),
            Exact::Text(text) => Self::of_text(text),
            Exact::Literal(word) => match word.parse::<f64>() {
                Ok(real) if real.fract() == 0.0 => Self::integer(real as i64),
                _ if word.eq_ignore_ascii_case("true") => Self::Number(1),
                _ if word.eq_ignore_ascii_case("false") => Self::Number(0),
                _ => Self::Other,
            },
            Exact::List { items, .. } | Exact::Tuple(items) | Exact::Pointer(items) => {
                list(&mut items.iter())
            }
            Exact::Object(fields) => list(&mut fields.iter().map(|(_, it)| it)),
            Exact::Map { entries, .. } => {
                // An empty cell may have no key.
                let cell = |key: Exact| {
                    let entry = entries.iter().find(|(it, _)| *it == key);
                    entry.map_or(Self::Number(0), |(_, it)| Self::of(it, side))
                };
                let indices = |count: usize| (0..count as i64).map(Exact::Integer);
                let row = |row: Exact| {
                    let keys = indices(side + 2).map(|it| Exact::Tuple(vec![row.clone(), it]));
                    Self::List(keys.map(cell).collect())
                };
                match entries.first() {
                    Some((Exact::Integer(_), _)) => {
                        Self::List(indices((side + 2).pow(2)).map(cell).collect())
                    }
                    Some((Exact::Tuple(key), _)) if key.len() == 2 => {
                        Self::List(indices(side + 2).map(row).collect())
                    }
                    _ => list(&mut entries.iter().map(|(_, it)| it)),
                }
            }
            Exact::Set { .. } | Exact::Unknown => Self::Other,
        }
    }

    fn integer(number: i64) -> Self {
        let size = u32::try_from(number.unsigned_abs()).unwrap_or(u32::MAX);
        if number < 0 {
            Self::Negative(size)
        } else {
            Self::Number(size)
        }
    }

    /// The numbers that are written in a string.
    fn of_text(text: &str) -> Self {
        let words = text
            .split(|it: char| !it.is_ascii_digit())
            .filter(|it| !it.is_empty());
        let numbers = Vec::from_iter(words.map(|it| Self::Number(it.parse().unwrap_or(u32::MAX))));
        <[Self; 1]>::try_from(numbers).map_or_else(Self::List, |[number]| number)
    }

    pub fn members(&self) -> &[Self] {
        match self {
            Self::List(members) => members,
            _ => &[],
        }
    }

    /// The tiles of a list that holds only numbers, or only cells that are objects.
    pub fn tiles(&self, layout: Layout) -> Option<Vec<u32>> {
        let Self::List(members) = self else {
            return None;
        };
        let field = |cell: &Self| cell.members().get(usize::from(layout.field?))?.number();
        let numbers = members.iter().map(|it| it.number().or_else(|| field(it)));
        numbers.map(|it| Some(layout.tile(it?))).collect()
    }

    pub fn number(&self) -> Option<u32> {
        match self {
            Self::Number(number) | Self::Negative(number) => Some(*number),
            _ => None,
        }
    }

    pub fn signed(&self) -> Option<i64> {
        match self {
            Self::Negative(number) => Some(-i64::from(*number)),
            _ => self.number().map(i64::from),
        }
    }
}

/// The length of a row in a flat list.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum Stride {
    SidePlus(u8),
    Fixed(u8),
}

/// How a table's cells are arranged and written.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Layout {
    /// `None` for a list of rows.
    stride: Option<Stride>,
    /// The first row and column, which are 1 when there is a border.
    corner: (u8, u8),
    /// Where the tile is, when a cell is an object.
    field: Option<u8>,
    /// What is stored for the tile 2, when each doubling adds one. `None` for the tile's value.
    first_exponent: Option<u8>,
}

impl Layout {
    pub fn all() -> Vec<Self> {
        let strides = [None].into_iter();
        let strides = strides.chain([0, 1, 2].map(|extra| Some(Stride::SidePlus(extra))));
        let strides = strides.chain([20, 21, 22, 25, 32].map(|fixed| Some(Stride::Fixed(fixed))));
        let mut layouts = Vec::new();
        for stride in strides {
            for corner in [(0, 0), (1, 1), (0, 1), (1, 0)] {
                for field in [None, Some(0), Some(1), Some(2)] {
                    layouts.extend([None, Some(1), Some(2)].map(|first_exponent| Self {
                        stride,
                        corner,
                        field,
                        first_exponent,
                    }));
                }
            }
        }
        layouts
    }

    /// The tile that a stored number stands for.
    pub fn tile(self, number: u32) -> u32 {
        match self.first_exponent {
            Some(first) if number != 0 => {
                let exponent = number - (u32::from(first) - 1);
                1_u32.checked_shl(exponent).unwrap_or(u32::MAX)
            }
            _ => number,
        }
    }

    fn cell(self, table: &Value, side: usize, row: usize, column: usize) -> Option<u32> {
        let row = row + usize::from(self.corner.0);
        let column = column + usize::from(self.corner.1);
        let cell = match self.stride {
            None => table.members().get(row)?.members().get(column)?,
            Some(Stride::SidePlus(extra)) => {
                (table.members()).get(row * (side + usize::from(extra)) + column)?
            }
            Some(Stride::Fixed(fixed)) => table.members().get(row * usize::from(fixed) + column)?,
        };
        let number = match (cell, self.field) {
            (Value::Other, _) => 0,
            (_, None) => cell.number()?,
            (_, Some(field)) => cell.members().get(usize::from(field))?.number()?,
        };
        Some(self.tile(number))
    }

    pub fn read(self, table: &Value, side: usize) -> Option<Snapshot> {
        self.cell(table, side, side - 1, side - 1)?;
        let cells = (0..side * side).map(|at| self.cell(table, side, at / side, at % side));
        Some(Snapshot::new(side, cells.collect::<Option<_>>()?))
    }
}

/// The members to go into, from a variable to its table: a field, or a slice of a larger array.
pub type Path = [Option<u8>; 2];

/// Every list within a value that might be a table.
pub fn tables(value: &Value) -> Vec<(Path, &Value)> {
    let mut tables = vec![([None, None], value)];
    for (outer, member) in (0..).zip(value.members()).take(MAX_MEMBERS) {
        tables.push(([Some(outer), None], member));
        for (inner, table) in (0..).zip(member.members()).take(MAX_MEMBERS) {
            tables.push(([Some(outer), Some(inner)], table));
        }
    }
    tables.retain(|(_, table)| !table.members().is_empty());
    tables
}

/// Where a board is kept.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Place {
    pub variable: VariableId,
    pub path: Path,
    pub layout: Layout,
}

impl Place {
    /// The places in a variable that can be read as a board.
    pub fn all(variable: VariableId, value: &Value, layouts: &[Layout], side: usize) -> Vec<Self> {
        let mut places = Vec::new();
        for (path, table) in tables(value) {
            let fitting = layouts.iter().filter(|it| it.read(table, side).is_some());
            places.extend(fitting.map(|&layout| Self {
                variable,
                path,
                layout,
            }));
        }
        places
    }

    pub fn is_list_of_rows(self) -> bool {
        self.path == [None, None] && self.layout.stride.is_none()
    }

    /// The part of the variable's value that the path leads to.
    pub fn table(self, mut value: &Value) -> Option<&Value> {
        for member in self.path.into_iter().flatten() {
            value = value.members().get(usize::from(member))?;
        }
        Some(value)
    }

    pub fn read(self, value: &Value, side: usize) -> Option<Snapshot> {
        self.layout.read(self.table(value)?, side)
    }

    /// The indices that may count the moves, as the first of `boards[depth][i][j]` or the last of
    /// `boards[i][j][depth]` does.
    pub fn depth_indices(mut self) -> Vec<usize> {
        let indices = self.indices().into_iter().enumerate();
        let first = indices.filter(|(_, index)| index.is_some_and(|it| it <= 1));
        first.map(|(at, _)| at).collect()
    }

    /// The place that is `distance` members further along, at one of its indices.
    pub fn advanced(mut self, at: usize, distance: usize) -> Option<Self> {
        let index = self.indices().into_iter().nth(at)?;
        *index = Some((*index)?.checked_add(distance.try_into().ok()?)?);
        Some(self)
    }

    fn indices(&mut self) -> [&mut Option<u8>; 3] {
        let [outer, inner] = &mut self.path;
        [outer, inner, &mut self.layout.field]
    }
}

#[cfg(test)]
mod tests {
    use super::{Layout, Value};

    #[test]
    fn a_row_of_objects_is_read_only_if_the_board_has_such_cells() {
        let cell = |tile| Value::List(vec![Value::Number(tile), Value::Number(1)]);
        let row = Value::List(vec![cell(2), cell(0)]);
        let layout = |field| {
            Layout::all()
                .into_iter()
                .find(|it| it.field == field)
                .unwrap()
        };
        assert_eq!(row.tiles(layout(Some(0))), Some(vec![2, 0]));
        assert_eq!(row.tiles(layout(None)), None);
    }
}

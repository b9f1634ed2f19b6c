//! The board, and the directions in which it moves.

use std::fmt;

pub const MAX_SIDE: usize = 20;
/// An input tile is at most 1024.
pub const MAX_INPUT_TILE: Tile = 10;

/// A tile's exponent: 1 stands for 2, and 0 for an empty cell.
pub type Tile = u8;

/// Rows of tile values, with 0 for an empty cell.
pub type Grid = Vec<Vec<u32>>;

/// A row and a column.
pub type Cell = (usize, usize);

pub fn tile_value(tile: Tile) -> u32 {
    if tile == 0 { 0 } else { 1 << tile }
}

/// The way in which one move slides the tiles.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Direction {
    Up,
    Down,
    Left,
    Right,
}

impl Direction {
    pub const ALL: [Self; 4] = [Self::Up, Self::Down, Self::Left, Self::Right];

    pub fn letter(self) -> char {
        ['U', 'D', 'L', 'R'][self as usize]
    }

    /// `V` and `H` stand for either move along an axis.
    pub fn of_letter(letter: char) -> Self {
        match letter {
            'U' | 'V' => Self::Up,
            'D' => Self::Down,
            'L' | 'H' => Self::Left,
            _ => Self::Right,
        }
    }

    pub fn word(self) -> &'static str {
        ["up", "down", "left", "right"][self as usize]
    }

    pub fn korean_word(self) -> &'static str {
        ["위", "아래", "왼쪽", "오른쪽"][self as usize]
    }

    pub fn is_vertical(self) -> bool {
        matches!(self, Self::Up | Self::Down)
    }

    /// The row and column of the cell in `line` that is `depth` cells from the wall moved to.
    pub fn cell(self, side: usize, line: usize, depth: usize) -> Cell {
        match self {
            Self::Up => (depth, line),
            Self::Down => (side - 1 - depth, line),
            Self::Left => (line, depth),
            Self::Right => (line, side - 1 - depth),
        }
    }
}

/// A square of tiles, indexed by `Cell`. Cells beyond `side` are always empty.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Board {
    side: usize,
    cells: [[Tile; MAX_SIDE]; MAX_SIDE],
}

impl Board {
    pub fn empty(side: usize) -> Self {
        assert!((1..=MAX_SIDE).contains(&side), "no board has side {side}");
        Self {
            side,
            cells: [[0; MAX_SIDE]; MAX_SIDE],
        }
    }

    /// Calls `tile(row, column)` in reading order.
    pub fn from_fn(side: usize, mut tile: impl FnMut(usize, usize) -> Tile) -> Self {
        let mut board = Self::empty(side);
        for row in 0..side {
            for column in 0..side {
                board.cells[row][column] = tile(row, column);
            }
        }
        board
    }

    pub fn side(&self) -> usize {
        self.side
    }

    pub fn rows(&self) -> impl Iterator<Item = &[Tile]> {
        self.cells[..self.side].iter().map(|row| &row[..self.side])
    }

    pub fn cells(&self) -> impl Iterator<Item = Cell> {
        (0..self.side * self.side).map(|at| (at / self.side, at % self.side))
    }

    /// The tiles in reading order, without the empty cells.
    pub fn tiles(&self) -> impl Iterator<Item = Tile> {
        self.rows().flatten().copied().filter(|&tile| tile != 0)
    }

    pub fn largest(&self) -> Tile {
        self.rows().flatten().copied().max().unwrap_or(0)
    }

    /// Whether the problem allows this board as an input.
    pub fn is_valid(&self) -> bool {
        (1..=MAX_INPUT_TILE).contains(&self.largest())
    }

    /// What "smaller" means: a lower side, then fewer tiles, then smaller tiles.
    pub fn sort_key(&self) -> [u64; 3] {
        let sum = self.tiles().map(|tile| u64::from(tile_value(tile))).sum();
        [self.side as u64, self.tiles().count() as u64, sum]
    }

    /// Changes every tile, and leaves the empty cells empty.
    pub fn map(&self, change: impl Fn(Tile) -> Tile) -> Self {
        Self::from_fn(self.side, |row, column| match self[(row, column)] {
            0 => 0,
            tile => change(tile),
        })
    }

    /// A copy with each of `cells` set to `tile`.
    pub fn with(&self, cells: impl IntoIterator<Item = Cell>, tile: Tile) -> Self {
        let mut board = self.clone();
        for cell in cells {
            board[cell] = tile;
        }
        board
    }

    /// Multiplies or divides every tile by the same power of two, so that `largest` is the largest.
    pub fn scaled(&self, largest: Tile) -> Self {
        let was = self.largest();
        self.map(|tile| tile + largest - was)
    }

    /// The least that the largest tile can be scaled to.
    pub fn lowest_scale(&self) -> Tile {
        self.largest() + 1 - self.tiles().min().unwrap_or(1)
    }

    /// Keeps these rows and columns, and pads them to a square.
    pub fn select(&self, rows: &[usize], columns: &[usize]) -> Self {
        Self::from_fn(rows.len().max(columns.len()).max(1), |row, column| {
            let cell = rows.get(row).zip(columns.get(column));
            cell.map_or(0, |(&row, &column)| self[(row, column)])
        })
    }

    /// Takes out as many empty rows and columns as a square allows.
    pub fn without_empty_lines(&self) -> Self {
        let (mut rows, mut columns) = (Vec::from_iter(0..self.side), Vec::from_iter(0..self.side));
        rows.retain(|&row| (0..self.side).any(|column| self[(row, column)] != 0));
        columns.retain(|&column| self.rows().any(|row| row[column] != 0));
        self.select(&rows, &columns)
    }

    pub fn grid(&self) -> Grid {
        self.rows()
            .map(|row| row.iter().copied().map(tile_value).collect())
            .collect()
    }

    /// A board from tile values, as in `"2 2 / 0 4"`.
    #[cfg(test)]
    pub fn of(rows: &str) -> Self {
        let side = rows.split('/').count();
        let mut values = rows
            .split(['/', ' '])
            .filter_map(|word| word.parse::<u32>().ok());
        Self::from_fn(side, |_, _| values.next().unwrap().max(1).ilog2() as Tile)
    }
}

impl std::ops::Index<Cell> for Board {
    type Output = Tile;

    fn index(&self, (row, column): Cell) -> &Tile {
        &self.cells[row][column]
    }
}

impl std::ops::IndexMut<Cell> for Board {
    fn index_mut(&mut self, (row, column): Cell) -> &mut Tile {
        debug_assert!(row < self.side && column < self.side);
        &mut self.cells[row][column]
    }
}

/// The canonical input text.
impl fmt::Display for Board {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(out, "{}", self.side)?;
        for row in self.rows() {
            for (column, &tile) in row.iter().enumerate() {
                let end = if column + 1 == self.side { '\n' } else { ' ' };
                write!(out, "{}{end}", tile_value(tile))?;
            }
        }
        Ok(())
    }
}

impl fmt::Debug for Board {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(&self.to_string().trim_end().replace('\n', " / "))
    }
}

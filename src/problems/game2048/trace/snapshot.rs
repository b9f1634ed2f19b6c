//! A board as a program holds it. Unlike a `Board`, its cells may hold any number.

use std::cell::OnceCell;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::rc::Rc;

use crate::problems::game2048::board::{Board, Cell, Direction, Tile};
use crate::problems::game2048::plain::moved;
use crate::problems::game2048::symmetry::Symmetry;

/// The same for a snapshot and for all its rotations and mirror images.
pub type Shape = u64;

/// Tile values, with 0 for an empty cell. It is cheap to clone, and remembers its moves.
#[derive(Clone, Debug)]
pub struct Snapshot(Rc<Cells>);

#[derive(Debug)]
struct Cells {
    side: usize,
    values: Vec<u32>,
    shape: OnceCell<Shape>,
    moves: OnceCell<Option<[Snapshot; 4]>>,
}

impl Snapshot {
    /// The values come in reading order.
    pub fn new(side: usize, values: Vec<u32>) -> Self {
        Self(Rc::new(Cells {
            side,
            values,
            shape: OnceCell::new(),
            moves: OnceCell::new(),
        }))
    }

    pub fn of(board: &Board) -> Self {
        Self::new(board.side(), board.grid().concat())
    }

    pub fn side(&self) -> usize {
        self.0.side
    }

    pub fn values(&self) -> &[u32] {
        &self.0.values
    }

    pub fn rows(&self) -> Vec<Vec<u32>> {
        self.values().chunks(self.side()).map(Vec::from).collect()
    }

    pub fn largest(&self) -> u32 {
        self.values().iter().copied().max().unwrap_or(0)
    }

    /// `None` if a cell holds something that is not a tile.
    pub fn board(&self) -> Option<Board> {
        let is_tile = |&value: &u32| value == 0 || value > 1 && value.is_power_of_two();
        self.values().iter().all(is_tile).then(|| {
            Board::from_fn(self.side(), |row, column| {
                self[(row, column)].max(1).ilog2() as Tile
            })
        })
    }

    fn cells(&self) -> impl Iterator<Item = Cell> + use<> {
        let side = self.side();
        (0..side).flat_map(move |row| (0..side).map(move |column| (row, column)))
    }

    fn transformed_values(&self, symmetry: Symmetry) -> impl Iterator<Item = u32> {
        self.cells()
            .map(move |cell| self[symmetry.source(self.side(), cell)])
    }

    pub fn transformed(&self, symmetry: Symmetry) -> Self {
        Self::new(self.side(), self.transformed_values(symmetry).collect())
    }

    pub fn shape(&self) -> Shape {
        *self.0.shape.get_or_init(|| {
            let least = Symmetry::all().min_by(|&one, &other| {
                self.transformed_values(one)
                    .cmp(self.transformed_values(other))
            });
            let mut hasher = DefaultHasher::new();
            least
                .map(|it| Vec::from_iter(self.transformed_values(it)))
                .hash(&mut hasher);
            hasher.finish()
        })
    }

    /// Whether the two are equal after rotating or mirroring.
    pub fn is_equivalent(&self, other: &Self) -> bool {
        self.shape() == other.shape()
    }

    /// What the rules make of it, in the order of `Direction::ALL`. Empty if it is not a board.
    pub fn moves(&self) -> &[Self] {
        let moves = self.0.moves.get_or_init(|| {
            let board = self.board()?;
            Some(Direction::ALL.map(|direction| Self::of(&moved(&board, direction))))
        });
        moves.as_ref().map_or(&[], |moves| moves)
    }

    pub fn moved(&self, direction: Direction) -> Option<&Self> {
        self.moves().get(direction as usize)
    }

    /// Whether some move gives `after`, up to rotation.
    pub fn leads_to(&self, after: &Self) -> bool {
        self.moves().iter().any(|moved| moved.is_equivalent(after))
    }

    /// The cells in which the two differ.
    pub fn differences(&self, other: &Self) -> Vec<Cell> {
        self.cells()
            .filter(|&cell| self[cell] != other[cell])
            .collect()
    }

    /// The cells that hold the largest tile.
    pub fn largest_cells(&self) -> Vec<Cell> {
        let largest = self.largest();
        self.cells().filter(|&cell| self[cell] == largest).collect()
    }

    pub fn sum(&self) -> u64 {
        self.values().iter().copied().map(u64::from).sum()
    }

    /// The sum of each row or column along which `direction` moves.
    pub fn line_sums(&self, direction: Direction) -> Vec<u64> {
        let sum = |line| self.line(direction, line).into_iter().map(u64::from).sum();
        (0..self.side()).map(sum).collect()
    }

    /// Whether the tiles stayed in their lines and came nearer to the wall on the way to `after`.
    /// Even a bad move mostly does that, and only in its own direction.
    pub fn shifts_to(&self, after: &Self, direction: Direction) -> bool {
        let distance = |board: &Self| -> u64 {
            let cells = (0..board.side()).flat_map(|it| (0..).zip(board.line(direction, it)));
            cells.map(|(depth, tile)| depth * u64::from(tile)).sum()
        };
        self.line_sums(direction) == after.line_sums(direction) && distance(after) < distance(self)
    }

    /// One row or column, starting at the wall that `direction` moves to.
    pub fn line(&self, direction: Direction, line: usize) -> Vec<u32> {
        let cells = (0..self.side()).map(|depth| direction.cell(self.side(), line, depth));
        cells.map(|cell| self[cell]).collect()
    }
}

impl PartialEq for Snapshot {
    fn eq(&self, other: &Self) -> bool {
        self.values() == other.values()
    }
}

impl std::ops::Index<Cell> for Snapshot {
    type Output = u32;

    fn index(&self, (row, column): Cell) -> &u32 {
        &self.0.values[row * self.0.side + column]
    }
}

/// The values without the empty cells.
pub fn tiles(values: &[u32]) -> Vec<u32> {
    values.iter().copied().filter(|&value| value != 0).collect()
}

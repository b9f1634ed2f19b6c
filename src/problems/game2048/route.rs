//! The 512 classes of five-move sequence.

use super::board::Direction;
use super::symmetry::Symmetry;

pub const ROUTE_MOVES: usize = 5;

/// Four moves and the axis of a fifth, whose direction cannot change the largest tile.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Route([Direction; ROUTE_MOVES]);

impl Route {
    pub const COUNT: usize = 512;

    pub fn all() -> impl Iterator<Item = Self> {
        (0..Self::COUNT).map(|index| {
            Self::of([7, 5, 3, 1, 0].map(|shift| match shift {
                0 => Direction::ALL[2 * (index & 1)],
                _ => Direction::ALL[(index >> shift) & 3],
            }))
        })
    }

    pub fn of(mut moves: [Direction; ROUTE_MOVES]) -> Self {
        let [.., last] = &mut moves;
        *last = if last.is_vertical() {
            Direction::Up
        } else {
            Direction::Left
        };
        Self(moves)
    }

    pub fn moves(self) -> [Direction; ROUTE_MOVES] {
        self.0
    }

    pub fn under(self, symmetry: Symmetry) -> Self {
        Self::of(self.0.map(|direction| symmetry.direction(direction)))
    }

    /// Whether some board's answer is reached by this route alone. None is if the route ends
    /// there, back and along the same axis; `docs/internals/boards.md` has the proof.
    pub fn has_needle(self) -> bool {
        let [.., there, back, last] = self.0;
        let along = |direction: Direction| direction.is_vertical() == last.is_vertical();
        !(there != back && along(there) && along(back))
    }
}

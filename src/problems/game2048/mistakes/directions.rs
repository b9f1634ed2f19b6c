//! Sets of directions, and orders in which a search tries them.

use crate::problems::game2048::board::Direction;

/// The order in which a search tries the directions.
pub type Order = [Direction; 4];

/// A set of directions.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Directions(u8);

impl Directions {
    pub const ALL: Self = Self(0b1111);

    /// Every non-empty set: all four first, then by rising size.
    pub fn subsets() -> Vec<Self> {
        let mut subsets: Vec<_> = (1..=Self::ALL.0).map(Self).collect();
        subsets.sort_by_key(|subset| subset.count() % 4);
        subsets
    }

    pub fn contains(self, direction: Direction) -> bool {
        self.0 >> direction as u8 & 1 != 0
    }

    pub fn count(self) -> u32 {
        self.0.count_ones()
    }

    pub fn text(self) -> String {
        let members = Direction::ALL.into_iter().filter(|&one| self.contains(one));
        members.map(Direction::letter).collect()
    }
}

/// All 24, with `UDLR` first.
pub fn orders() -> impl Iterator<Item = Order> {
    let digits = |code: usize| [6, 4, 2, 0].map(|shift| Direction::ALL[code >> shift & 3]);
    (0..256)
        .map(digits)
        .filter(|order| Direction::ALL.iter().all(|one| order.contains(one)))
}

//! Playing backwards, which builds boards on which a chosen route pays off.

use std::ops::RangeInclusive;

use crate::model::Random;
use crate::problems::game2048::board::{Board, Direction, Tile};
use crate::problems::game2048::random::{shuffled, tile_between};

/// One move to take back.
pub struct Rewind {
    pub direction: Direction,
    /// The move before it, which must have been able to leave the result as it is.
    pub earlier: Option<Direction>,
    /// Tiles that may be added at the far end of a line to hold the others in place.
    pub fillers: RangeInclusive<Tile>,
}

impl Rewind {
    /// A board that the move turns into `after`, but for fillers and empty lines.
    /// `split` chooses tiles that the move makes. There is none if a line would overflow.
    pub fn before(
        &self,
        after: &Board,
        mut split: impl FnMut(Tile, &mut Random) -> bool,
        random: &mut Random,
    ) -> Option<Board> {
        let side = after.side();
        let mut lines = Vec::with_capacity(side);
        for line in 0..side {
            let tiles = (0..side).map(|depth| after[self.direction.cell(side, line, depth)]);
            let tiles = unmerged(tiles, |tile| split(tile, random))?;
            if tiles.len() > side {
                return None;
            }
            lines.push(tiles);
        }
        let mut depths: Vec<usize> = (0..side).collect();
        match self.earlier {
            Some(earlier) if earlier.is_vertical() != self.direction.is_vertical() => {
                self.stack(&mut lines, earlier, random);
                depths = shuffled(side, random);
            }
            Some(earlier) if earlier != self.direction => depths.reverse(),
            _ => {}
        }
        let mut board = Board::empty(side);
        for (line, tiles) in lines.iter().enumerate() {
            if self.earlier.is_none() && !tiles.is_empty() {
                depths = shuffled(side, random);
            }
            let mut taken = depths[..tiles.len()].to_vec();
            taken.sort_unstable();
            for (depth, &tile) in taken.into_iter().zip(tiles) {
                board[self.direction.cell(side, line, depth)] = tile;
            }
        }
        Some(board)
    }

    /// Piles the lines against the wall of `earlier`, each at least as long as the next.
    fn stack(&self, lines: &mut [Vec<Tile>], earlier: Direction, random: &mut Random) {
        let towards_first_line = matches!(earlier, Direction::Up | Direction::Left);
        lines.sort_by_key(|tiles| tiles.is_empty() == towards_first_line);
        let mut longest = 0;
        for step in 0..lines.len() {
            let line = if towards_first_line {
                lines.len() - 1 - step
            } else {
                step
            };
            let tiles = &mut lines[line];
            longest = longest.max(tiles.len());
            while tiles.len() < longest {
                let filler = tile_between(*self.fillers.start(), *self.fillers.end(), random);
                tiles.push(filler + Tile::from(tiles.last() == Some(&filler)));
            }
        }
    }
}

/// The tiles of a line, from the wall outwards, before they merged.
fn unmerged(
    line: impl Iterator<Item = Tile>,
    mut split: impl FnMut(Tile) -> bool,
) -> Option<Vec<Tile>> {
    let mut tiles = Vec::new();
    let mut single = None;
    for tile in line.filter(|&tile| tile != 0) {
        // An unpaired tile would take an equal tile that follows it.
        let (must, may) = (single == Some(tile), tile > 1 && single != Some(tile - 1));
        if may && (split(tile) || must) {
            tiles.extend([tile - 1; 2]);
            single = None;
        } else if must {
            return None;
        } else {
            tiles.push(tile);
            single = Some(tile);
        }
    }
    Some(tiles)
}

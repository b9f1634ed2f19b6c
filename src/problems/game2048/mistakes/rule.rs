//! What one move does to one line, correctly or not. The wall is at index 0.

use crate::problems::game2048::board::Tile;

/// A way to move one line.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Rule {
    Correct,
    /// Nothing moves.
    Still,
    /// `2 2 4` gives `8`, but `4 2 2` gives `4 4`.
    MergesTwice,
    /// `2 2 4 8` gives `8 8`: no tile merges a third time.
    MergesTwiceAtMost,
    /// Both `2 2 4` and `4 2 2` give `8`.
    Cascades,
    /// `4 2 2` gives `8`, but no later tile merges into a merged one.
    CascadesThenLocks,
    /// A merged tile slides on into unmerged ones: `4 2 2` gives `8`, and `2 2 2 2` gives `4 4`.
    CascadesIntoUnmerged,
    /// Correct moves are repeated until the line is still.
    CascadesInPasses,
    /// Every tile steps one cell, merging freely, until the line is still.
    CascadesInSteps,
    FarEnd,
    /// Merges from the far end, and each merged tile can merge again.
    FarEndTwice,
    NoMergeOverGap,
    MergesOverTile,
    OneMerge,
    GapAfterMerge,
    NeverMerges,
    OneStep,
    /// The tiles reach the wall in reverse order.
    Reversed,
    FarCellIgnored,
    WallCellIgnored,
    /// The last tile is lost unless it merged.
    LastTileLost,
    /// Cells beyond the moved tiles keep what they held.
    StaleCells,
}

impl Rule {
    pub fn apply(self, line: &mut [Tile]) {
        match self {
            Self::Correct => merge_pairs(line),
            Self::Still => {}
            Self::MergesTwice => merge_forwards(line, usize::MAX),
            Self::MergesTwiceAtMost => merge_forwards(line, 2),
            Self::Cascades => cascade(line, |_, _| true),
            Self::CascadesThenLocks => cascade(line, |moving, resting| moving || !resting),
            Self::CascadesIntoUnmerged => cascade(line, |_, resting| !resting),
            Self::CascadesInPasses => loop {
                let before = slide(line);
                merge_pairs(line);
                if before == 0 || line[before - 1] != 0 {
                    break;
                }
            },
            Self::CascadesInSteps => while step(line) {},
            Self::FarEnd => from_far_end(line, merge_pairs),
            Self::FarEndTwice => from_far_end(line, |line| merge_forwards(line, usize::MAX)),
            Self::NoMergeOverGap => {
                merge_neighbours(line);
                slide(line);
            }
            Self::MergesOverTile => merge_over_tiles(line),
            Self::OneMerge => {
                let count = slide(line);
                if let Some(at) = (1..count).find(|&at| line[at - 1] == line[at]) {
                    merge_neighbours(&mut line[at - 1..=at]);
                    slide(line);
                }
            }
            Self::GapAfterMerge => {
                slide(line);
                merge_neighbours(line);
            }
            Self::NeverMerges => {
                slide(line);
            }
            Self::OneStep => {
                step(line);
            }
            Self::Reversed => {
                merge_pairs(line);
                line.reverse();
                slide(line);
            }
            Self::FarCellIgnored => {
                let far = line.len() - 1;
                merge_pairs(&mut line[..far]);
            }
            Self::WallCellIgnored => merge_pairs(&mut line[1..]),
            Self::LastTileLost => {
                let count = slide(line);
                let tiles = &mut line[..count];
                merge_neighbours(tiles);
                if let Some(last) = tiles.last_mut() {
                    *last = 0;
                }
                slide(line);
            }
            Self::StaleCells => {
                pack_pairs(line);
            }
        }
    }

    /// Whether a tile can more than double in one move.
    pub fn chains(self) -> bool {
        matches!(
            self,
            Self::MergesTwice
                | Self::MergesTwiceAtMost
                | Self::Cascades
                | Self::CascadesThenLocks
                | Self::CascadesIntoUnmerged
                | Self::CascadesInPasses
                | Self::CascadesInSteps
                | Self::FarEndTwice
        )
    }
}

/// Closes the gaps, and counts the tiles. Free of branches, which random boards mispredict.
fn slide(line: &mut [Tile]) -> usize {
    let mut count = 0;
    for at in 0..line.len() {
        let tile = std::mem::take(&mut line[at]);
        line[count] = tile;
        count += usize::from(tile != 0);
    }
    count
}

/// Writes the correctly moved tiles over the start of the line, and counts them.
fn pack_pairs(line: &mut [Tile]) -> usize {
    let (mut count, mut open) = (0, 0);
    for at in 0..line.len() {
        let tile = line[at];
        if tile != 0 {
            let merges = tile == open;
            count += usize::from(!merges);
            line[count - 1] = tile + Tile::from(merges);
            open = if merges { 0 } else { tile };
        }
    }
    count
}

fn merge_pairs(line: &mut [Tile]) {
    let count = pack_pairs(line);
    line[count..].fill(0);
}

fn merge_forwards(line: &mut [Tile], max_merges: usize) {
    let (mut count, mut top, mut merged) = (0, 0, 0);
    for at in 0..line.len() {
        let tile = std::mem::take(&mut line[at]);
        if tile != 0 {
            let merges = tile == top && merged < max_merges;
            merged = if merges { merged + 1 } else { 0 };
            count += usize::from(!merges);
            top = tile + Tile::from(merges);
            line[count - 1] = top;
        }
    }
}

/// `may_merge` is told whether the moving tile, and the resting one, came from a merge.
fn cascade(line: &mut [Tile], may_merge: impl Fn(bool, bool) -> bool) {
    let (mut count, mut merged) = (0, 0u32);
    for at in 0..line.len() {
        let mut tile = std::mem::take(&mut line[at]);
        if tile == 0 {
            continue;
        }
        let mut grown = false;
        while count > 0 && line[count - 1] == tile && may_merge(grown, merged & 1 != 0) {
            count -= 1;
            merged >>= 1;
            line[count] = 0;
            tile += 1;
            grown = true;
        }
        line[count] = tile;
        count += 1;
        merged = merged << 1 | u32::from(grown);
    }
}

fn from_far_end(line: &mut [Tile], merge: fn(&mut [Tile])) {
    line.reverse();
    merge(line);
    line.reverse();
    slide(line);
}

fn merge_neighbours(line: &mut [Tile]) {
    for at in 1..line.len() {
        if line[at] != 0 && line[at - 1] == line[at] {
            line[at - 1] += 1;
            line[at] = 0;
        }
    }
}

fn merge_over_tiles(line: &mut [Tile]) {
    // For each value, one more than the position of a tile that still waits for its partner.
    let mut waiting = [0u8; 32];
    for at in 0..slide(line) {
        let slot = &mut waiting[usize::from(line[at])];
        match std::mem::take(slot) {
            0 => *slot = at as u8 + 1,
            partner => {
                line[usize::from(partner) - 1] += 1;
                line[at] = 0;
            }
        }
    }
    slide(line);
}

/// Moves each tile at most one cell, and tells whether any moved.
fn step(line: &mut [Tile]) -> bool {
    let mut moved = false;
    for at in 1..line.len() {
        let (ahead, tile) = (line[at - 1], line[at]);
        if tile != 0 && (ahead == 0 || ahead == tile) {
            line[at - 1] = tile + Tile::from(ahead != 0);
            line[at] = 0;
            moved = true;
        }
    }
    moved
}

#[cfg(test)]
mod tests {
    use super::Rule::*;
    use crate::problems::game2048::board::tile_value;

    #[test]
    fn each_rule_moves_a_line_that_shows_it() {
        for (rule, before, after) in [
            (Correct, [2, 2, 4, 4], [4, 8, 0, 0]),
            (MergesTwice, [2, 2, 4, 0], [8, 0, 0, 0]),
            (MergesTwice, [4, 2, 2, 0], [4, 4, 0, 0]),
            (MergesTwiceAtMost, [2, 2, 4, 8], [8, 8, 0, 0]),
            (Cascades, [4, 2, 2, 8], [16, 0, 0, 0]),
            (CascadesThenLocks, [4, 2, 2, 8], [8, 8, 0, 0]),
            (CascadesThenLocks, [2, 2, 2, 2], [8, 0, 0, 0]),
            (CascadesIntoUnmerged, [4, 2, 2, 8], [8, 8, 0, 0]),
            (CascadesIntoUnmerged, [2, 2, 2, 2], [4, 4, 0, 0]),
            (CascadesInPasses, [2, 2, 4, 4], [4, 8, 0, 0]),
            (CascadesInPasses, [4, 2, 2, 8], [16, 0, 0, 0]),
            (CascadesInSteps, [4, 2, 2, 0], [8, 0, 0, 0]),
            (FarEnd, [2, 2, 2, 0], [2, 4, 0, 0]),
            (FarEndTwice, [4, 4, 2, 2], [4, 8, 0, 0]),
            (NoMergeOverGap, [2, 0, 2, 0], [2, 2, 0, 0]),
            (MergesOverTile, [2, 4, 2, 0], [4, 4, 0, 0]),
            (OneMerge, [2, 2, 4, 4], [4, 4, 4, 0]),
            (GapAfterMerge, [0, 2, 2, 4], [4, 0, 4, 0]),
            (NeverMerges, [0, 2, 2, 4], [2, 2, 4, 0]),
            (OneStep, [0, 0, 2, 4], [0, 2, 4, 0]),
            (Reversed, [2, 2, 0, 8], [8, 4, 0, 0]),
            (FarCellIgnored, [0, 2, 2, 4], [4, 0, 0, 4]),
            (WallCellIgnored, [0, 2, 2, 4], [0, 4, 4, 0]),
            (LastTileLost, [2, 2, 0, 8], [4, 0, 0, 0]),
            (LastTileLost, [8, 2, 0, 2], [8, 4, 0, 0]),
            (StaleCells, [2, 2, 0, 8], [4, 8, 0, 8]),
        ] {
            let mut line = before.map(|value: u32| value.max(1).ilog2() as u8);
            rule.apply(&mut line);
            assert_eq!(line.map(tile_value), after, "{rule:?} on {before:?}");
        }
    }
}

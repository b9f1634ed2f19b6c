//! Finds the write to a list that made a bad move's result, in programs that move a row at a time.

use crate::problems::game2048::trace::finding::BadMove;
use crate::problems::game2048::trace::snapshot::tiles;
use crate::problems::game2048::trace::tile_outline::TileOutline;
use crate::problems::game2048::trace::writes::Write;

/// Whether a list holds the line, read from either end, and perhaps from index 1.
fn holds(list: &[u32], line: &[u32], with_gaps: bool) -> bool {
    let wanted = if with_gaps {
        line.to_vec()
    } else {
        tiles(line)
    };
    [0, 1].into_iter().any(|first| {
        let part: Vec<u32> = list.iter().skip(first).take(line.len()).copied().collect();
        let part = if with_gaps { part } else { tiles(&part) };
        let is_whole = first == 0 || list.first() == Some(&0);
        is_whole && (part == wanted || part.iter().rev().eq(&wanted))
    })
}

/// Many programs move a line in a list of its own. If the wrong line was there first, the write
/// to the board only copied it.
pub fn wrong_list<'a>(
    bad: &BadMove,
    lists: &'a [Write<Vec<u32>>],
    until: usize,
    outline: &TileOutline,
) -> Option<&'a Write<Vec<u32>>> {
    let [before, right, actual] = bad.lines();
    let with_gaps = tiles(&actual) == tiles(&right);
    // A list is read from either end, so one that has the right tiles cannot show a wrong order.
    let is_mirrored = if with_gaps {
        actual.iter().rev().eq(&right) || actual.iter().rev().eq(&before)
    } else {
        tiles(&actual).iter().rev().eq(&tiles(&right))
    };
    if tiles(&actual).is_empty() || actual == before || is_mirrored {
        return None;
    }
    let lists: Vec<_> = lists
        .iter()
        .filter(|it| it.event <= until && it.is_settled)
        .collect();
    // Taking from a queue leaves every tail of the line in it for a moment.
    let is_wrong = |write: &&&Write<Vec<u32>>| {
        let is_taken = write.old.as_ref().is_some_and(|old| {
            tiles(old).len() > tiles(&write.new).len()
                && (old.ends_with(&write.new) || old.starts_with(&write.new))
        });
        // A list that is built up as tiles merge lacks the empty cells at its end.
        let is_start = outline.function_merges(write.site)
            && actual.starts_with(&write.new)
            && tiles(&write.new) == tiles(&actual);
        !is_taken && (is_start || holds(&write.new, &actual, with_gaps))
    };
    let was_right = |write: &&Write<Vec<u32>>| {
        tiles(&right) != tiles(&before) && holds(&write.new, &right, with_gaps)
    };
    let since = lists.iter().rposition(was_right).unwrap_or(0);
    lists[since..].iter().find(is_wrong).copied()
}

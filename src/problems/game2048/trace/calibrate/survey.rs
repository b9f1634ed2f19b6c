//! A first look at every part of a program, and how well each part follows the game.

use std::collections::{HashMap, HashSet};

use crate::problems::game2048::trace::place::Place;
use crate::problems::game2048::trace::record::Trace;
use crate::problems::game2048::trace::snapshot::Snapshot;
use crate::problems::game2048::trace::tile_outline::TileOutline;
use crate::problems::game2048::trace::tree::{Step, Tree};
use crate::syntax::SiteId;

/// How many hits of each site are recorded, at each depth of calls.
pub const HITS_PER_SITE: usize = 100;
/// A place that follows the rules less often than this is not taken for the board.
pub const MIN_LEGAL_SHARE: f64 = 0.25;
/// Code counts as the move only if nearly every run of it starts from a board that an earlier run made.
pub const MIN_REACHABLE_SHARE: f64 = 0.95;
/// Fewer steps than this say little about the whole search.
pub const MIN_STEPS: usize = 24;
/// Shares that differ by less than this are as good as each other.
pub const SHARE_MARGIN: f64 = 0.03;

/// A trace of the first hits of many sites.
pub struct Survey<'a> {
    pub outline: &'a TileOutline<'a>,
    pub trace: &'a Trace,
    pub input: &'a Snapshot,
    /// The events of each site.
    pub hits: Vec<Vec<usize>>,
    /// The places that held a table at each site.
    pub places: Vec<Vec<Place>>,
}

impl Survey<'_> {
    /// The hit after which some hits of the site were left out, if any were.
    pub fn last_whole_hit(&self, site: SiteId) -> Option<usize> {
        let mut counts: HashMap<usize, usize> = HashMap::new();
        self.hits[site].iter().copied().find(|&hit| {
            let count = counts.entry(self.trace.events[hit].depth).or_default();
            *count += 1;
            *count == HITS_PER_SITE
        })
    }
}

/// How closely the steps of a tree follow the game.
#[derive(Clone, Copy, Debug, Default)]
pub struct Score {
    /// The share of legal moves among those that change the board.
    pub legal: f64,
    /// The same among each board's first moves, which are right even if nothing is restored.
    pub first_legal: f64,
    /// The share of moves that start from a board which earlier moves made from the input.
    pub reachable: f64,
    /// The share of the moves that change the board in which tiles stay in their lines.
    pub in_lines: f64,
    /// The share of the moves that break the rules whose result is a right move of the input.
    pub from_input: f64,
    /// The share of the moves that change the board which change only one row or column.
    pub in_one_line: f64,
    /// The share of first moves that change the board.
    pub first_changes: f64,
    /// How many different boards are made from each board, on average.
    pub branching: f64,
    /// The number of different legal moves that can be followed from the input.
    pub distinct_moves: usize,
    pub moves: usize,
    /// How many moves start from the input.
    pub starts: usize,
    pub depth: usize,
}

fn share<'a>(steps: impl Iterator<Item = &'a Step>, test: impl Fn(&Step) -> bool) -> f64 {
    let (passed, all) = steps.fold((0, 0), |(passed, all), step| {
        (passed + u32::from(test(step)), all + 1)
    });
    f64::from(passed) / f64::from(u32::max(all, 1))
}

pub fn score(tree: &Tree) -> Score {
    let legal_moves = tree
        .moves()
        .filter(|it| it.depth.is_some() && it.is_legal());
    let children: HashSet<_> = tree
        .moves()
        .map(|it| (it.parent, it.after.shape()))
        .collect();
    let parents: HashSet<_> = children.iter().map(|(parent, _)| parent).collect();
    let distinct_moves = legal_moves.map(|it| (it.before.shape(), it.after.shape()));
    let starts = tree.moves().filter(|it| it.depth == Some(1));
    Score {
        legal: share(tree.moves().filter(|it| it.changes()), Step::is_legal),
        first_legal: share(
            tree.moves().filter(|it| it.ordinal == 0 && it.changes()),
            Step::is_legal,
        ),
        reachable: share(tree.moves(), |step| step.depth.is_some()),
        in_lines: share(tree.moves().filter(|it| it.changes()), Step::keeps_lines),
        from_input: share(tree.moves().filter(|it| it.is_bad()), |it| {
            tree.steps[0].before.leads_to(&it.after)
        }),
        in_one_line: share(
            tree.moves().filter(|it| it.changes()),
            Step::changes_one_line,
        ),
        first_changes: share(tree.moves().filter(|it| it.ordinal == 0), Step::changes),
        branching: children.len() as f64 / parents.len().max(1) as f64,
        distinct_moves: distinct_moves.collect::<HashSet<_>>().len(),
        moves: tree.moves().count(),
        starts: starts.count(),
        depth: tree.moves().flat_map(|step| step.depth).max().unwrap_or(0),
    }
}

/// Drops the candidates whose measure is below the floor that the best one sets.
pub fn keep_best<T>(
    candidates: &mut Vec<(T, Score)>,
    measure: fn(&Score) -> f64,
    floor: fn(f64) -> f64,
) {
    let best = candidates
        .iter()
        .map(|(_, score)| measure(score))
        .fold(0.0, f64::max);
    candidates.retain(|(_, score)| measure(score) >= floor(best));
}

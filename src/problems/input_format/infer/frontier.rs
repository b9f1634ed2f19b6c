//! The partial layouts that the search has still to extend, cheapest first.

use std::collections::{BTreeMap, HashMap};

use super::state::State;

/// How many layouts are extended from one place.
const MAX_EXTENDED: usize = 6;
/// A block's first round has many readings, and only its other rounds tell them apart. So more are
/// kept in a block, if only to try closing it.
const MAX_KEPT_IN_A_BLOCK: usize = 24;
/// A layout that costs this much more than another for the same lines is given up.
const MAX_EXCESS_COST: u32 = 650;

/// A queue that drops the layouts which cheaper ones make needless.
#[derive(Default)]
pub struct Frontier {
    queue: BTreeMap<(u32, usize), State>,
    pushed: usize,
    /// For each place, the costs of its cheapest layouts in order, and how many have been taken.
    places: HashMap<Vec<usize>, (Vec<u32>, usize)>,
    cheapest_by_lines: HashMap<Vec<usize>, u32>,
}

impl Frontier {
    pub fn push(&mut self, state: State, is_complete: bool) {
        if !is_complete && !self.admits(&state) {
            return;
        }
        self.pushed += 1;
        self.queue.insert((state.cost, self.pushed), state);
    }

    /// The cheapest layout, and whether it is worth adding lines to.
    pub fn pop(&mut self) -> Option<(State, bool)> {
        let (_, state) = self.queue.pop_first()?;
        let (_, taken) = self.places.entry(state.place()).or_default();
        *taken += 1;
        let is_promising = *taken <= MAX_EXTENDED;
        Some((state, is_promising))
    }

    fn admits(&mut self, state: &State) -> bool {
        let cheapest = self.cheapest_by_lines.entry(state.lines_read());
        let cheapest = cheapest.or_insert(state.cost);
        *cheapest = state.cost.min(*cheapest);
        if state.cost > *cheapest + MAX_EXCESS_COST {
            return false;
        }
        let room = if state.blocks.is_empty() {
            MAX_EXTENDED
        } else {
            MAX_KEPT_IN_A_BLOCK
        };
        let (costs, _) = self.places.entry(state.place()).or_default();
        let rank = costs.partition_point(|&cost| cost <= state.cost);
        costs.insert(rank, state.cost);
        costs.truncate(room);
        rank < room
    }
}

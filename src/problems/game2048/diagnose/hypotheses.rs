//! Which mistakes of the catalogue still fit, and which of those cannot be told apart.

use super::observations::{Hypothesis, Observations};
use crate::problems::game2048::mistakes::{Budget, Mistake, catalogue};

const MAX_TIED_VARIANTS: usize = 4;
const BUDGET_TO_CHECK: u64 = 600_000_000;

/// The catalogue, in its order. The first mistake that fits the observations is the leader.
pub struct Hypotheses {
    all: Vec<Hypothesis>,
    /// A leader and a competitor, by place, between which no board was found to decide.
    ties: Vec<(usize, usize)>,
    budget: Budget,
}

impl Hypotheses {
    pub fn new(moves: usize) -> Self {
        Self {
            all: catalogue(moves).into_iter().map(Hypothesis::new).collect(),
            ties: Vec::new(),
            budget: Budget::new(BUDGET_TO_CHECK),
        }
    }

    pub fn mistake(&self, at: usize) -> &Mistake {
        &self.all[at].mistake
    }

    pub fn mistakes(&self) -> impl Iterator<Item = &Mistake> {
        self.all.iter().map(|hypothesis| &hypothesis.mistake)
    }

    pub fn add_tie(&mut self, leader: usize, other: usize) {
        self.ties.push((leader, other));
    }

    pub fn fits<E>(&mut self, at: usize, seen: &Observations<'_, E>) -> bool {
        seen.fits(&mut self.all[at], &mut self.budget)
    }

    pub fn leader<E>(&mut self, seen: &Observations<'_, E>) -> Option<usize> {
        (0..self.all.len()).find(|&at| self.fits(at, seen))
    }

    /// The next mistake that fits, has another name than the leader, and is not tied with it.
    pub fn competitor_after<E>(
        &mut self,
        leader: usize,
        from: usize,
        seen: &Observations<'_, E>,
    ) -> Option<usize> {
        (from + 1..self.all.len()).find(|&at| {
            !self.have_same_name(leader, at) && !self.are_tied(leader, at) && self.fits(at, seen)
        })
    }

    /// The most moves that the program may still be playing, if that is more than `moves`.
    pub fn max_move_count<E>(&mut self, mut moves: usize, seen: &Observations<'_, E>) -> usize {
        for at in 0..self.all.len() {
            let count = self.mistake(at).move_count.unwrap_or(0);
            if count > moves && self.fits(at, seen) {
                moves = count;
            }
        }
        moves
    }

    /// The leader, unless another mistake could as well be named.
    pub fn conclude<E>(mut self, seen: &Observations<'_, E>) -> Option<Mistake> {
        let leader = self.leader(seen)?;
        if self.competitor_after(leader, leader, seen).is_some() {
            return None;
        }
        let mut mistake = self.mistake(leader).clone();
        for other in leader..self.all.len() {
            if !self.are_tied(leader, other) || !self.fits(other, seen) {
                continue;
            }
            let tied = self.mistake(other);
            if tied.id == mistake.id && tied.directions == mistake.directions {
                mistake.move_count = None;
            } else if tied.is_common || !mistake.is_common {
                return None;
            }
        }
        // Once the budget is spent, competitors are dropped unchecked.
        (!self.budget.is_spent()).then_some(mistake)
    }

    /// Once a few variants of a mistake are tied with the leader, the rest count as tied too.
    /// Otherwise each order of directions would need a search of its own.
    fn are_tied(&self, leader: usize, other: usize) -> bool {
        let alike = self
            .ties
            .iter()
            .filter(|&&(first, second)| first == leader && self.have_same_name(second, other));
        self.ties.contains(&(leader, other)) || alike.count() >= MAX_TIED_VARIANTS
    }

    fn have_same_name(&self, one: usize, other: usize) -> bool {
        let (one, other) = (self.mistake(one), self.mistake(other));
        (one.id, one.directions, one.move_count) == (other.id, other.directions, other.move_count)
    }
}

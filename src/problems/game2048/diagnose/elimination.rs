//! Which boards to run the program on: first to find one mistake that fits, and then to refute it.

use std::collections::VecDeque;

use super::board_search::BoardSearch;
use super::hypotheses::Hypotheses;
use super::observations::{Hypothesis, Observations};
use crate::problems::game2048::board::{Board, MAX_SIDE};
use crate::problems::game2048::generate::SMALL_SIDE;
use crate::problems::game2048::mistakes::{Budget, Mistake};
use crate::problems::game2048::tables::screening_boards;

/// A side, and on how many of its screening boards every program is run.
const SCREENING: [(usize, usize); 4] = [(2, 2), (3, 5), (4, 7), (5, 3)];
/// The sides of the boards on which the program must be as wrong as predicted, round by round.
const CHALLENGES: [&[usize]; 4] = [
    &[3, 4, 4, 5, 4, 3],
    &[2, 4, 5, 6, 3, 4, 5, 4],
    &[1, 3, 4, 5, 6, 7, 8, 5, 4, 6],
    &[11, MAX_SIDE],
];
/// The sides of the boards on which the predicted answer needs every move.
const EVERY_MOVE_SIDES: [usize; 4] = [4, 4, 4, 5];
/// The largest side on which to run a program that may play 0, 1, 2 or more moves too many. Each
/// extra move makes its search four times as long.
const MAX_SIDES: [usize; 4] = [MAX_SIDE, SMALL_SIDE, 5, 4];
/// Keeps the challenges cheap when the program has failed only on large boards.
const MAX_FALLBACK_SIDE: usize = 10;
/// Fewer wrong answers than this could agree with a mistake by chance.
const MIN_WRONG_ANSWERS: usize = 8;

const BATCH: usize = 4;
const MAX_SEPARATING_BATCHES: usize = 10;
const MAX_BATCHES_AGAINST_PAIRS: usize = 4;

const BUDGET_TO_SEPARATE: u64 = 20_000_000;
const BUDGET_TO_EXPOSE: u64 = 1_200_000;
const BUDGET_AGAINST_A_PAIR: u64 = 2_000_000;
const BUDGET_AGAINST_PAIRS: u64 = 36_000_000;
/// Enough to solve 5,000 boards of any size with five moves.
const BUDGET_FOR_PASSED: u64 = 25_000_000;

/// The state of one diagnosis.
pub struct Elimination<'a, 'b, E> {
    moves: usize,
    observations: &'a mut Observations<'b, E>,
    hypotheses: Hypotheses,
    search: BoardSearch,
}

impl<'a, 'b, E> Elimination<'a, 'b, E> {
    pub fn new(moves: usize, observations: &'a mut Observations<'b, E>) -> Self {
        Self {
            moves,
            observations,
            hypotheses: Hypotheses::new(moves),
            search: BoardSearch::new(moves),
        }
    }

    /// The mistake has no count of moves if several counts fit.
    pub fn run(mut self, passed: &mut dyn Iterator<Item = Board>) -> Result<Option<Mistake>, E> {
        let Some(failing) = self.observations.wrong().first() else {
            return Ok(None);
        };
        // The whole catalogue on a large board would cost more than the screening runs do.
        self.screen(failing.side() <= SMALL_SIDE)?;
        self.challenge(CHALLENGES[0])?;
        self.separate()?;
        // Larger boards may be allowed now.
        self.screen(true)?;
        let is_slow = self.extra_moves() > 1;
        if !is_slow {
            self.challenge(CHALLENGES[1])?;
        }
        self.rule_out_pairs()?;
        if !is_slow {
            self.challenge(CHALLENGES[2])?;
            let mut sides = self.observations.wrong().iter().map(Board::side);
            if sides.all(|side| side <= SMALL_SIDE) {
                self.challenge(CHALLENGES[3])?;
            }
        }
        self.rule_out_weaker_searches()?;
        let missing = MIN_WRONG_ANSWERS.saturating_sub(self.observations.wrong().len());
        self.challenge(&vec![self.smallest_wrong_side(); missing])?;
        if self.leader().is_some() {
            let budget = &mut Budget::new(BUDGET_FOR_PASSED);
            self.observations.record_passed(passed, budget);
        }
        self.separate()?;
        let has_enough = self.observations.wrong().len() >= MIN_WRONG_ANSWERS;
        Ok(self
            .hypotheses
            .conclude(self.observations)
            .filter(|_| has_enough))
    }

    /// Runs the screening boards by rising side.
    fn screen(&mut self, may_stop_early: bool) -> Result<(), E> {
        for (side, count) in SCREENING {
            let is_hopeless = may_stop_early && self.leader().is_none();
            // A program that may play several moves too many is too slow to screen above 3x3.
            if is_hopeless || (side > 3 && self.extra_moves() > 1) || side > self.max_side() {
                break;
            }
            let boards: Vec<_> = screening_boards(self.moves, side).take(count).collect();
            self.observations.ask(&boards)?;
        }
        Ok(())
    }

    /// Runs boards that the leader, the first mistake that fits, gets wrong. They refute it
    /// if the program's bug is only similar, or shows only on some moves, lines, sizes or tiles.
    fn challenge(&mut self, sides: &[usize]) -> Result<(), E> {
        let Some(leader) = self.leader() else {
            return Ok(());
        };
        let max_side = self.max_side();
        let (mistake, wrong) = (self.hypotheses.mistake(leader), self.observations.wrong());
        let smallest_wrong_side = self.smallest_wrong_side();
        let mut boards = Vec::new();
        for &side in sides.iter().filter(|&&side| side <= max_side) {
            let units = self.scaled(BUDGET_TO_EXPOSE) * side.div_ceil(5) as u64;
            let mut expose = |side| self.search.exposing(mistake, side, wrong, units);
            match expose(side) {
                // Fall back on a side at which the program is known to be wrong.
                None if side != smallest_wrong_side && side <= SMALL_SIDE => {
                    boards.extend(expose(smallest_wrong_side))
                }
                board => boards.extend(board),
            }
        }
        self.observations.ask(&boards)
    }

    /// A search that drops still more sequences than the leader, such as a greedy one, is wrong
    /// wherever the leader is. Only boards on which the leader gets far can tell them apart.
    fn rule_out_weaker_searches(&mut self) -> Result<(), E> {
        let Some(leader) = self.leader() else {
            return Ok(());
        };
        let (units, max_side) = (self.scaled(BUDGET_TO_EXPOSE), self.max_side());
        let (mistake, mut boards) = (self.hypotheses.mistake(leader), Vec::new());
        // Boards that separate one count of moves from the next have done this already.
        if mistake.move_count.is_none() {
            for side in EVERY_MOVE_SIDES {
                boards.extend(
                    self.search
                        .needing_every_move(mistake, side.min(max_side), units),
                );
            }
        }
        self.observations.ask(&boards)
    }

    /// Runs boards that decide between the leader and mistakes with another name.
    fn separate(&mut self) -> Result<(), E> {
        for _ in 0..MAX_SEPARATING_BATCHES {
            let Some(leader) = self.leader() else { break };
            let mut batch = Vec::new();
            let mut from = leader;
            self.search.max_side = self.max_side();
            while batch.len() < BATCH
                && let Some(other) =
                    self.hypotheses
                        .competitor_after(leader, from, self.observations)
            {
                let pair = [leader, other].map(|at| self.hypotheses.mistake(at));
                let budget = &mut Budget::new(self.scaled(BUDGET_TO_SEPARATE));
                if !self
                    .search
                    .separate(pair, self.observations.wrong(), &mut batch, budget)
                {
                    self.hypotheses.add_tie(leader, other);
                }
                from = other;
            }
            if batch.is_empty() {
                break;
            }
            self.observations.ask(&batch)?;
        }
        Ok(())
    }

    /// Runs boards on which a second mistake beside the leader would show.
    fn rule_out_pairs(&mut self) -> Result<(), E> {
        let Some(leader) = self.leader() else {
            return Ok(());
        };
        let mistake = self.hypotheses.mistake(leader).clone();
        let seconds = self.hypotheses.mistakes();
        let units = self.scaled(BUDGET_AGAINST_A_PAIR);
        let mut pairs: VecDeque<_> = seconds
            .filter(|second| second.is_basic())
            .filter_map(|second| mistake.combined_with(second))
            .map(|pair| (Hypothesis::new(pair), units))
            .collect();
        let budget = &mut Budget::new(self.scaled(BUDGET_AGAINST_PAIRS));
        self.search.max_side = self.max_side();
        for _ in 0..MAX_BATCHES_AGAINST_PAIRS
            .saturating_sub(self.extra_moves())
            .max(1)
        {
            let mut batch = Vec::new();
            while batch.len() < BATCH
                && let Some((mut pair, allowed)) = pairs.pop_front()
            {
                if !self.observations.fits(&mut pair, budget) {
                    continue;
                }
                let (both, wrong) = ([&mistake, &pair.mistake], self.observations.wrong());
                let look =
                    |share: &mut Budget| self.search.separate(both, wrong, &mut batch, share);
                // If no board is found, this pair gets a longer search after all the others.
                if !budget.limited_to(allowed, look) && allowed == units {
                    pairs.push_back((pair, 5 * units));
                }
            }
            self.observations.ask(&batch)?;
            if !self.hypotheses.fits(leader, self.observations) {
                break;
            }
        }
        Ok(())
    }

    fn extra_moves(&mut self) -> usize {
        self.hypotheses
            .max_move_count(self.moves, self.observations)
            - self.moves
    }

    /// The lowest side on which the program has been wrong.
    fn smallest_wrong_side(&self) -> usize {
        let sides = self.observations.wrong().iter().map(Board::side);
        sides.fold(MAX_FALLBACK_SIDE, usize::min)
    }

    /// The largest side on which the program can be expected to answer soon.
    fn max_side(&mut self) -> usize {
        // A game of ten moves is as slow on large boards as one extra move is in a game of five.
        let extra = self.extra_moves() + usize::from(self.moves > 5);
        let expected = MAX_SIDES[extra.min(MAX_SIDES.len() - 1)];
        let answered = self.observations.max_answered_side();
        expected.min(answered).max(self.smallest_wrong_side())
    }

    fn leader(&mut self) -> Option<usize> {
        self.hypotheses.leader(self.observations)
    }

    /// With ten moves, each prediction costs more and fewer boards show a mistake.
    fn scaled(&self, units: u64) -> u64 {
        if self.moves > 5 { 5 * units } else { units }
    }
}

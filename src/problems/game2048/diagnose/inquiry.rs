//! Narrows the catalogue to one mistake, and then tries hard to refute it.

use std::collections::VecDeque;

use super::evidence::{Evidence, SMALL_SIDE, Suspect};
use super::hunt::Hunter;
use crate::problems::game2048::board::{Board, MAX_SIDE};
use crate::problems::game2048::mistakes::{Effort, Mistake, catalogue, traps};

/// A side, and how many of its traps every program is asked.
const SCREENING: [(usize, usize); 4] = [(2, 2), (3, 5), (4, 7), (5, 3)];
/// The sides of the boards on which the program must be as wrong as predicted, round by round.
const CHALLENGES: [&[usize]; 4] = [
    &[3, 4, 4, 5, 4, 3],
    &[2, 4, 5, 6, 3, 4, 5, 4],
    &[1, 3, 4, 5, 6, 7, 8, 5, 4, 6],
    &[11, MAX_SIDE],
];
/// Keeps the challenges cheap when the program has failed only on large boards.
const MAX_STAND_IN_SIDE: usize = 10;
/// Fewer wrong answers than this could agree with a mistake by chance.
const MIN_WRONG_ANSWERS: usize = 8;
const MAX_TWIN_VARIANTS: usize = 4;
const BATCH: usize = 4;
const MAX_SEPARATING_BATCHES: usize = 10;
const MAX_BATCHES_AGAINST_PAIRS: usize = 4;

// In units of `Effort`.
const EFFORT_TO_WEIGH: u64 = 600_000_000;
const EFFORT_TO_SEPARATE: u64 = 20_000_000;
const EFFORT_TO_EXPOSE: u64 = 1_200_000;
const EFFORT_AGAINST_A_PAIR: u64 = 2_000_000;
const EFFORT_AGAINST_PAIRS: u64 = 36_000_000;
/// Enough to solve 5,000 boards of any size with five moves.
const EFFORT_FOR_PASSED: u64 = 25_000_000;

pub struct Culprit {
    pub mistake: Mistake,
    /// Left out if several counts fit.
    pub move_count: Option<usize>,
}

pub struct Inquiry<'a, 'b, E> {
    moves: usize,
    evidence: &'a mut Evidence<'b, E>,
    /// In the catalogue's order. The first that fits the evidence is the leader.
    suspects: Vec<Suspect>,
    /// A leader and a competitor, by place, between which no board was found to decide.
    twins: Vec<(usize, usize)>,
    hunter: Hunter,
    weighing: Effort,
}

impl<'a, 'b, E> Inquiry<'a, 'b, E> {
    pub fn new(moves: usize, evidence: &'a mut Evidence<'b, E>) -> Self {
        Self {
            moves,
            evidence,
            suspects: catalogue(moves).into_iter().map(Suspect::new).collect(),
            twins: Vec::new(),
            hunter: Hunter::new(moves),
            weighing: Effort::new(EFFORT_TO_WEIGH),
        }
    }

    pub fn solve(mut self, passed: &mut dyn Iterator<Item = Board>) -> Result<Option<Culprit>, E> {
        let Some(failing) = self.evidence.wrong().first() else {
            return Ok(None);
        };
        // The whole catalogue on a large board would cost more than the screening runs do.
        if failing.side() <= SMALL_SIDE && self.leader().is_none() {
            return Ok(None);
        }
        self.screen()?;
        self.challenge(CHALLENGES[0])?;
        self.separate()?;
        self.challenge(CHALLENGES[1])?;
        self.rule_out_pairs()?;
        self.challenge(CHALLENGES[2])?;
        self.challenge(CHALLENGES[3])?;
        if self.leader().is_some() {
            let effort = &mut Effort::new(EFFORT_FOR_PASSED);
            self.evidence.record_passed(passed, effort);
        }
        self.separate()?;
        Ok(self.conclude())
    }

    fn screen(&mut self) -> Result<(), E> {
        let first = |(side, count)| traps(self.moves, side).into_iter().take(count);
        let boards: Vec<_> = SCREENING.into_iter().flat_map(first).collect();
        self.evidence.ask(&boards)
    }

    /// Asks about boards that the leader gets wrong. They refute it if the program's fault is
    /// only similar, or shows only on some moves, lines, sizes or tiles.
    fn challenge(&mut self, sides: &[usize]) -> Result<(), E> {
        let Some(leader) = self.leader() else {
            return Ok(());
        };
        let (mistake, leads) = (&self.suspects[leader].mistake, self.evidence.wrong());
        let known_side = leads
            .iter()
            .map(Board::side)
            .fold(MAX_STAND_IN_SIDE, usize::min);
        let mut boards = Vec::new();
        for &side in sides {
            let units = self.scaled(EFFORT_TO_EXPOSE) * side.div_ceil(5) as u64;
            let mut expose = |side| self.hunter.exposing(mistake, side, leads, units);
            match expose(side) {
                // Where the mistake does not show, a side on which it has shown stands in.
                None if side != known_side && side <= SMALL_SIDE => {
                    boards.extend(expose(known_side))
                }
                board => boards.extend(board),
            }
        }
        self.evidence.ask(&boards)
    }

    /// Asks about boards that decide between the leader and mistakes with another name.
    fn separate(&mut self) -> Result<(), E> {
        for _ in 0..MAX_SEPARATING_BATCHES {
            let Some(leader) = self.leader() else { break };
            let mut batch = Vec::new();
            let mut from = leader;
            while batch.len() < BATCH
                && let Some(other) = self.competitor_after(leader, from)
            {
                let pair = [leader, other].map(|at| &self.suspects[at].mistake);
                let effort = &mut Effort::new(self.scaled(EFFORT_TO_SEPARATE));
                if !self
                    .hunter
                    .separate(pair, self.evidence.wrong(), &mut batch, effort)
                {
                    self.twins.push((leader, other));
                }
                from = other;
            }
            if batch.is_empty() {
                break;
            }
            self.evidence.ask(&batch)?;
        }
        Ok(())
    }

    /// Asks about boards on which a second mistake beside the leader would show.
    fn rule_out_pairs(&mut self) -> Result<(), E> {
        let Some(leader) = self.leader() else {
            return Ok(());
        };
        let mistake = self.suspects[leader].mistake.clone();
        let seconds = self.suspects.iter().map(|suspect| &suspect.mistake);
        let units = self.scaled(EFFORT_AGAINST_A_PAIR);
        let mut pairs: VecDeque<_> = seconds
            .filter(|second| second.is_basic())
            .filter_map(|second| mistake.combined_with(second))
            .map(|pair| (Suspect::new(pair), units))
            .collect();
        let effort = &mut Effort::new(self.scaled(EFFORT_AGAINST_PAIRS));
        for _ in 0..MAX_BATCHES_AGAINST_PAIRS {
            let mut batch = Vec::new();
            while batch.len() < BATCH
                && let Some((mut pair, lent)) = pairs.pop_front()
            {
                if !self.evidence.fits(&mut pair, effort) {
                    continue;
                }
                let (both, leads) = ([&mistake, &pair.mistake], self.evidence.wrong());
                let hunt =
                    |share: &mut Effort| self.hunter.separate(both, leads, &mut batch, share);
                // One that hides gets a longer second search, once the easy ones have had theirs.
                if !effort.lend(lent, hunt) && lent == units {
                    pairs.push_back((pair, 5 * units));
                }
            }
            self.evidence.ask(&batch)?;
            if !self.fits(leader) {
                break;
            }
        }
        Ok(())
    }

    fn conclude(mut self) -> Option<Culprit> {
        let leader = self.leader()?;
        if self.competitor_after(leader, leader).is_some() {
            return None;
        }
        let mistake = self.suspects[leader].mistake.clone();
        let mut move_count = mistake.move_count();
        for other in leader..self.suspects.len() {
            if !self.are_twins(leader, other) || !self.fits(other) {
                continue;
            }
            let twin = &self.suspects[other].mistake;
            if twin.id == mistake.id && twin.directions == mistake.directions {
                move_count = None;
            } else if twin.is_common() || !mistake.is_common() {
                return None;
            }
        }
        // Once the effort is spent, competitors drop out unheard.
        let sure = !self.weighing.is_spent() && self.evidence.wrong().len() >= MIN_WRONG_ANSWERS;
        sure.then_some(Culprit {
            mistake,
            move_count,
        })
    }

    fn leader(&mut self) -> Option<usize> {
        (0..self.suspects.len()).find(|&at| self.fits(at))
    }

    /// The next suspect that fits, would be reported otherwise than the leader, and is no twin.
    fn competitor_after(&mut self, leader: usize, from: usize) -> Option<usize> {
        (from + 1..self.suspects.len()).find(|&at| {
            !self.read_alike(leader, at) && !self.are_twins(leader, at) && self.fits(at)
        })
    }

    /// A few variants stand for all, or each order of directions would need a search of its own.
    fn are_twins(&self, leader: usize, other: usize) -> bool {
        let alike = |&&(first, second): &&_| first == leader && self.read_alike(second, other);
        self.twins.contains(&(leader, other))
            || self.twins.iter().filter(alike).count() >= MAX_TWIN_VARIANTS
    }

    fn read_alike(&self, one: usize, other: usize) -> bool {
        let [one, other] = [one, other].map(|at| {
            let mistake = &self.suspects[at].mistake;
            (mistake.id, mistake.directions, mistake.move_count())
        });
        one == other
    }

    fn fits(&mut self, at: usize) -> bool {
        self.evidence
            .fits(&mut self.suspects[at], &mut self.weighing)
    }

    /// A longer game makes each prediction dearer and hides mistakes better.
    fn scaled(&self, units: u64) -> u64 {
        if self.moves > 5 { 5 * units } else { units }
    }
}

//! Searches in process for boards that are worth a run of the program.

use crate::problems::game2048::board::Board;
use crate::problems::game2048::mistakes::{Effort, Mistake, Sampler, right_answer, traps};

/// Sides on which most mistakes show and every program is quick.
const USUAL_SIDES: [usize; 8] = [2, 3, 3, 4, 4, 4, 5, 6];
const STEPS_AWAY: usize = 12;

pub struct Hunter {
    moves: usize,
    sampler: Sampler,
    traps: Vec<Board>,
}

impl Hunter {
    pub fn new(moves: usize) -> Self {
        Self {
            moves,
            sampler: Sampler::new("diagnose"),
            traps: (3..=5).flat_map(|side| traps(moves, side)).collect(),
        }
    }

    /// Sees to it that the two mistakes differ on a board of `batch`, and tells whether it could.
    pub fn separate(
        &mut self,
        pair: [&Mistake; 2],
        leads: &[Board],
        batch: &mut Vec<Board>,
        effort: &mut Effort,
    ) -> bool {
        let differ = |board: &Board| {
            let [one, other] = pair.map(|one| one.answer_within(board, self.moves, effort));
            one.zip(other).is_some_and(|(one, other)| one != other)
        };
        if batch.iter().any(differ) {
            return true;
        }
        let Some(board) = self.separating(pair, leads, effort) else {
            return false;
        };
        batch.push(board);
        true
    }

    /// Boards on which two mistakes differ lie near those on which they are wrong, so the search
    /// keeps close to `leads` and to any more such boards that it meets.
    fn separating(
        &mut self,
        pair: [&Mistake; 2],
        leads: &[Board],
        effort: &mut Effort,
    ) -> Option<Board> {
        let mut leads = leads.to_vec();
        loop {
            let side = *self.sampler.random.pick(&USUAL_SIDES);
            let board = match self.sampler.random.below(8) {
                0 | 1 => self.sampler.fresh(side),
                2 | 3 => self.trap(),
                4 => self.near(&leads, Some(side)),
                _ => self.near(&leads, None),
            };
            let [one, other] = pair.map(|one| one.answer_within(&board, self.moves, effort));
            if one? != other? {
                return Some(board);
            }
            if one != Some(right_answer(&board, self.moves, effort)) {
                leads.push(board);
            }
        }
    }

    /// A board of this side on which the mistake is wrong. One that owes nothing to `leads` is
    /// preferred, since near those the program is known to be wrong whatever its fault.
    pub fn exposing(
        &mut self,
        mistake: &Mistake,
        side: usize,
        leads: &[Board],
        units: u64,
    ) -> Option<Board> {
        let moves = self.moves;
        let exposes =
            |board: &Board, effort: &mut Effort| mistake.is_wrong_on(board, moves, effort);
        let first = |draw: &mut dyn FnMut() -> Board, effort: &mut Effort| loop {
            let board = draw();
            if exposes(&board, effort)? {
                return Some(board);
            }
        };
        let effort = &mut Effort::new(units);
        let fresh = effort.lend(units / 2, |half| {
            first(&mut || self.sampler.fresh(side), half)
        });
        let mut board = fresh.or_else(|| first(&mut || self.borrowed(leads, side), effort))?;
        for _ in 0..STEPS_AWAY {
            let next = self.sampler.nudged(&board);
            if exposes(&next, effort) == Some(true) {
                board = next;
            }
        }
        let raised = self.sampler.raised(&board);
        let still = exposes(&raised, &mut Effort::new(units)) == Some(true);
        Some(if still { raised } else { board })
    }

    fn borrowed(&mut self, leads: &[Board], side: usize) -> Board {
        if self.sampler.random.percent(50) {
            return self.near(leads, Some(side));
        }
        let trap = self.trap();
        self.sampler.resized(&trap, side)
    }

    fn trap(&mut self) -> Board {
        let trap = self.sampler.random.pick(&self.traps);
        self.sampler.turned(trap)
    }

    fn near(&mut self, leads: &[Board], side: Option<usize>) -> Board {
        let lead = self.sampler.random.pick(leads);
        let mut board = self.sampler.resized(lead, side.unwrap_or(lead.side()));
        if self.sampler.random.percent(50) {
            board = self.sampler.turned(&board);
        }
        for _ in 0..self.sampler.random.below(4) {
            board = self.sampler.nudged(&board);
        }
        board
    }
}

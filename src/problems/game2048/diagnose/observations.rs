//! What a program has printed, and whether a mistake predicts it.

use std::collections::HashMap;

use crate::problems::game2048::board::{Board, MAX_SIDE};
use crate::problems::game2048::fast;
use crate::problems::game2048::generate::SMALL_SIDE;
use crate::problems::game2048::mistakes::{Budget, Mistake};

/// The number that a program printed, if it printed just that and ended cleanly.
pub type Output = Option<i64>;

/// Runs the program on some boards.
pub type Ask<'a, E> = dyn FnMut(&[Board]) -> Result<Vec<Output>, E> + 'a;

/// Enough for any board with five moves. With ten, some large boards are beyond it.
const BUDGET_FOR_A_PREDICTION: u64 = 40_000_000;

/// Every output of the program that is known, and the means to get more.
pub struct Observations<'a, E> {
    moves: usize,
    ask: &'a mut Ask<'a, E>,
    outputs: HashMap<Board, Output>,
    /// Indexed by `Kind`, and only ever appended to.
    runs: [Vec<(Board, Output)>; 3],
    wrong: Vec<Board>,
}

/// Runs are checked in this order, so that cheap and informative ones refute a mistake first.
enum Kind {
    Small,
    Large,
    Passed,
}

/// A mistake, and how far it has been checked against the observations.
pub struct Hypothesis {
    pub mistake: Mistake,
    /// How many runs of each kind it is known to predict; `None` once it is refuted.
    checked: Option<[usize; 3]>,
}

impl Hypothesis {
    pub fn new(mistake: Mistake) -> Self {
        let checked = Some([0; 3]);
        Self { mistake, checked }
    }
}

impl<'a, E> Observations<'a, E> {
    pub fn new(moves: usize, ask: &'a mut Ask<'a, E>) -> Self {
        Self {
            moves,
            ask,
            outputs: HashMap::new(),
            runs: Default::default(),
            wrong: Vec::new(),
        }
    }

    pub fn len(&self) -> usize {
        self.outputs.len()
    }

    pub fn has(&self, board: &Board) -> bool {
        self.outputs.contains_key(board)
    }

    pub fn output_on(&self, board: &Board) -> Output {
        self.outputs.get(board).copied().flatten()
    }

    /// The boards on which the program printed a wrong number, the failing one first.
    pub fn wrong(&self) -> &[Board] {
        &self.wrong
    }

    /// One less than the lowest side on which the program gave no number, as after a timeout.
    pub fn max_answered_side(&self) -> usize {
        let unanswered = self.outputs.iter().filter(|(_, output)| output.is_none());
        unanswered.fold(MAX_SIDE, |side, (board, _)| side.min(board.side() - 1))
    }

    pub fn record_seen(&mut self, failing: &Board, seen: &[(Board, Output)]) {
        let mut seen: Vec<_> = seen.iter().collect();
        seen.sort_by_key(|(board, _)| (board != failing, board.sort_key()));
        for (board, output) in seen {
            self.record(board, *output);
        }
    }

    /// Takes as many boards as `budget` can solve.
    pub fn record_passed(&mut self, passed: &mut dyn Iterator<Item = Board>, budget: &mut Budget) {
        while !budget.is_spent()
            && let Some(board) = passed.next()
        {
            let output = Some(budget.answer(&board, self.moves));
            if !self.has(&board) {
                self.outputs.insert(board.clone(), output);
                self.runs[Kind::Passed as usize].push((board, output));
            }
        }
    }

    /// Runs the program on those of `boards` that it has not met.
    pub fn ask(&mut self, boards: &[Board]) -> Result<(), E> {
        let mut new = Vec::new();
        for board in boards {
            if !self.has(board) && !new.contains(board) {
                new.push(board.clone());
            }
        }
        if !new.is_empty() {
            for (board, output) in new.iter().zip((self.ask)(&new)?) {
                self.record(board, output);
            }
        }
        Ok(())
    }

    fn record(&mut self, board: &Board, output: Output) {
        if self.has(board) {
            return;
        }
        if output.is_some_and(|output| output != fast::answer(board, self.moves)) {
            self.wrong.push(board.clone());
        }
        let kind = match board.side() {
            ..=SMALL_SIDE => Kind::Small,
            _ => Kind::Large,
        };
        self.outputs.insert(board.clone(), output);
        self.runs[kind as usize].push((board.clone(), output));
    }

    /// Whether the hypothesis predicts every run. False if `budget` runs out first.
    pub fn fits(&self, hypothesis: &mut Hypothesis, budget: &mut Budget) -> bool {
        let fits = hypothesis.checked.is_some_and(|checked| {
            let mut unchecked = (0..3).flat_map(|kind| &self.runs[kind][checked[kind]..]);
            unchecked
                .all(|(board, output)| self.allows(&hypothesis.mistake, board, *output, budget))
        });
        hypothesis.checked = fits.then(|| self.runs.each_ref().map(Vec::len));
        fits
    }

    fn allows(
        &self,
        mistake: &Mistake,
        board: &Board,
        output: Output,
        budget: &mut Budget,
    ) -> bool {
        let Some(output) = output else {
            // No mistake crashes, but a long search may well run out of time.
            let moves = mistake.move_count.unwrap_or(self.moves);
            return board.side() > SMALL_SIDE || moves > 5;
        };
        let predict = |share: &mut Budget| mistake.answer_within(board, self.moves, share);
        match budget.limited_to(BUDGET_FOR_A_PREDICTION, predict) {
            Some(prediction) => prediction == output,
            None => !budget.is_spent() && self.wrong.first() != Some(board),
        }
    }
}

//! The traps that shrinking and diagnosis try first, by greedy cover of the catalogue.

use crate::problems::game2048::board::Board;
use crate::problems::game2048::generate::table;
use crate::problems::game2048::mistakes::{Effort, Mistake, Sampler, catalogue, right_answer};

/// A side, and the most traps that it gets.
const SIDES: [(usize, usize); 4] = [(2, 6), (3, 24), (4, 24), (5, 8)];
const EFFORT_FOR_A_TRAP: u64 = 250_000_000;
const STEPS_OF_A_CLIMB: usize = 400;

struct Quarry {
    mistake: Mistake,
    caught_ever: bool,
    catches_at_this_side: usize,
}

impl Quarry {
    /// A second catch is worth a little, since it may also catch a fault that is only similar.
    fn worth(&self) -> usize {
        let rarity = match (self.caught_ever, self.catches_at_this_side) {
            (false, _) => 12,
            (true, 0) => 4,
            (true, 1) => 1,
            (true, _) => 0,
        };
        rarity * if self.mistake.is_common() { 2 } else { 1 }
    }
}

pub fn trap_table() -> String {
    let mut text = table::HEADER.to_owned();
    for moves in [5, 10] {
        text.extend(
            traps(moves)
                .iter()
                .map(|trap| table::line(&moves.to_string(), trap)),
        );
    }
    text
}

fn traps(moves: usize) -> Vec<Board> {
    let basic = catalogue(moves).into_iter().filter(Mistake::is_basic);
    let mut quarries: Vec<_> = basic
        .map(|mistake| Quarry {
            mistake,
            caught_ever: false,
            catches_at_this_side: 0,
        })
        .collect();
    let mut sampler = Sampler::new("traps");
    let mut traps = Vec::new();
    for (side, most) in SIDES {
        for quarry in &mut quarries {
            quarry.catches_at_this_side = 0;
        }
        for _ in 0..most {
            let Some(trap) = richest(moves, side, &quarries, &traps, &mut sampler) else {
                break;
            };
            let right = right_answer(&trap, moves, &mut Effort::unbounded());
            for quarry in &mut quarries {
                if quarry.mistake.answer(&trap, moves) != right {
                    quarry.caught_ever = true;
                    quarry.catches_at_this_side += 1;
                }
            }
            traps.push(trap);
        }
    }
    traps
}

fn richest(
    moves: usize,
    side: usize,
    quarries: &[Quarry],
    taken: &[Board],
    sampler: &mut Sampler,
) -> Option<Board> {
    let worth = |board: &Board, effort: &mut Effort| -> usize {
        let right = right_answer(board, moves, effort);
        let wanted = quarries.iter().filter(|quarry| quarry.worth() > 0);
        wanted
            .filter(|quarry| {
                let answer = quarry.mistake.answer_within(board, moves, effort);
                answer.is_some_and(|answer| answer != right)
            })
            .map(Quarry::worth)
            .sum()
    };
    let effort = &mut Effort::new(EFFORT_FOR_A_TRAP);
    let (mut most, mut richest) = (0, None);
    while !effort.is_spent() {
        let (mut height, mut board) = (0, sampler.fresh(side));
        for step in 0..STEPS_OF_A_CLIMB {
            let next = match step < STEPS_OF_A_CLIMB / 4 {
                true => sampler.fresh(side),
                false => sampler.nudged(&board),
            };
            let next_height = worth(&next, effort);
            if next_height >= height {
                (height, board) = (next_height, next);
            }
        }
        if height > most && !taken.contains(&board) {
            (most, richest) = (height, Some(board));
        }
    }
    richest
}

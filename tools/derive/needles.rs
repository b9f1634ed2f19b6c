//! Finding a needle for every route.
//!
//! After its first move, a needle is a needle for the rest of its route. So one can be grown
//! from the last merge backwards, checking at each step that no other route has opened.

use banrye::internals::{
    Board, Direction, MAX_INPUT_TILE, MAX_SIDE, Random, Rewind, Route, Symmetry, Tile, fast, plain,
    simplified, tile_between,
};

use crate::notation::{label, line};

const STARTS_PER_SIDE: usize = 6;
const TRIES_PER_MOVE: usize = 10_000;
const POOL: usize = 200;
/// Ten moves have too many classes to cover, so 12094 gets a sample.
const LONG_NEEDLES: usize = 24;

pub fn table(step: usize) -> String {
    let mut text = String::new();
    let routes = Route::all().filter(|&route| route.has_needle() && is_first_of_its_images(route));
    for route in routes.skip(step / 3).step_by(step) {
        let label = label(&route.moves());
        if let Some(board) = smallest_needle(&route.moves(), &mut Random::new(&label, 0, 0)) {
            text += &line(&label, &board);
        }
    }
    for index in (0..LONG_NEEDLES).step_by(step) {
        let random = &mut Random::new("long needle", 0, index as u64);
        let (moves, board) = any_needle(5 + index % 3, 10, random);
        text += &line(&label(&moves), &board);
    }
    text
}

/// The table needs only one of the routes that rotating or mirroring turns into each other.
fn is_first_of_its_images(route: Route) -> bool {
    Symmetry::all().all(|symmetry| route <= route.under(symmetry))
}

/// A needle of the lowest side at which one turns up.
fn smallest_needle(moves: &[Direction], random: &mut Random) -> Option<Board> {
    let mut sides = (3..=MAX_SIDE).flat_map(|side| [side; STARTS_PER_SIDE]);
    let found = sides.find_map(|side| grown(side, moves, random))?;
    Some(simplified(found, |board| is_needle(board, moves)))
}

/// A needle for whichever sequence of `length` moves first yields one.
pub fn any_needle(side: usize, length: usize, random: &mut Random) -> (Vec<Direction>, Board) {
    loop {
        let moves = zigzag(length, random);
        if let Some(board) = grown(side, &moves, random) {
            return (moves, board);
        }
    }
}

/// Mostly changes axis at each move, since needles for runs along one axis are large and rare.
fn zigzag(length: usize, random: &mut Random) -> Vec<Direction> {
    let mut axis = random.below(2);
    let next = |_| {
        axis ^= usize::from(random.percent(90));
        Direction::ALL[2 * axis + random.below(2)]
    };
    (0..length).map(next).collect()
}

/// Most needles cannot be grown by another move, so each step keeps a pool of them.
fn grown(side: usize, moves: &[Direction], random: &mut Random) -> Option<Board> {
    let mut end = Board::empty(side);
    // A long route needs headroom, as its tiles are halved more often.
    end[moves.last()?.cell(side, 0, 0)] = MAX_INPUT_TILE.max(moves.len() as Tile + 1);
    let mut pool = vec![end];
    for step in (0..moves.len()).rev() {
        let rewind = Rewind {
            direction: moves[step],
            earlier: moves[..step].last().copied(),
            fillers: 3..=MAX_INPUT_TILE - 2,
        };
        let earlier = |_| {
            let after = cluttered(random.pick(&pool), rewind.direction, random);
            let eagerness = random.between(10, 70);
            let before = rewind.before(&after, |_, random| random.percent(eagerness), random)?;
            is_needle(&before, &moves[step..]).then_some(before)
        };
        pool = (0..TRIES_PER_MOVE).filter_map(earlier).take(POOL).collect();
        if pool.is_empty() {
            return None;
        }
    }
    pool.into_iter()
        .filter(Board::is_valid)
        .min_by_key(Board::sort_key)
}

/// Adds up to two tiles, which block other routes or make a triple of a pair.
pub fn cluttered(board: &Board, direction: Direction, random: &mut Random) -> Board {
    let side = board.side();
    let mut board = board.clone();
    for _ in 0..random.below(3) {
        let occupied: Vec<_> = (0..side)
            .filter(|&line| board[direction.cell(side, line, 0)] != 0)
            .collect();
        let line = if random.percent(70) {
            *random.pick(&occupied)
        } else {
            random.below(side)
        };
        let cell = |depth| direction.cell(side, line, depth);
        if let Some(depth) = (0..side).find(|&depth| board[cell(depth)] == 0) {
            let last = board[cell(depth.saturating_sub(1))];
            board[cell(depth)] = if last > 1 && random.percent(50) {
                last - 1
            } else {
                tile_between(3, MAX_INPUT_TILE - 1, random)
            };
        }
    }
    board
}

/// Whether every other way to play as many moves ends lower.
pub fn is_needle(board: &Board, moves: &[Direction]) -> bool {
    let mut positions = vec![board.clone()];
    for &direction in moves {
        positions.push(plain::moved(&positions[positions.len() - 1], direction));
    }
    let goal = positions[moves.len()].largest();
    // Sequences that branch off late are the cheapest to rule out.
    (0..moves.len()).rev().all(|step| {
        let left = moves.len() - 1 - step;
        let is_rival = |other: &Direction| match left {
            0 => other.is_vertical() != moves[step].is_vertical(),
            _ => *other != moves[step],
        };
        let mut rivals = Direction::ALL.into_iter().filter(is_rival);
        rivals.all(|other| fast::best_tile(&plain::moved(&positions[step], other), left) < goal)
    })
}

// Mistake: the new board has room for 16 columns, and a wider one panics.
use std::io::{self, Read};

type Board = Vec<Vec<u32>>;

fn position(n: usize, direction: char, line: usize, from_wall: usize) -> (usize, usize) {
    match direction {
        'U' => (from_wall, line),
        'D' => (n - 1 - from_wall, line),
        'L' => (line, from_wall),
        _ => (line, n - 1 - from_wall),
    }
}

fn tilt(board: &Board, direction: char) -> Board {
    let n = board.len();
    let mut next = vec![vec![0; 16]; n];
    for line in 0..n {
        let mut tiles: Vec<u32> = Vec::new();
        let mut just_merged = false;
        for i in 0..n {
            let (row, column) = position(n, direction, line, i);
            let tile = board[row][column];
            match tiles.last_mut() {
                Some(last) if *last == tile && !just_merged => {
                    *last *= 2;
                    just_merged = true;
                }
                _ if tile != 0 => {
                    tiles.push(tile);
                    just_merged = false;
                }
                _ => {}
            }
        }
        for (i, &tile) in tiles.iter().enumerate() {
            let (row, column) = position(n, direction, line, i);
            next[row][column] = tile;
        }
    }
    next
}

fn dfs(board: &Board, depth: u32) -> u32 {
    if depth == 5 {
        return *board.iter().flatten().max().unwrap();
    }
    let mut best = 0;
    for direction in "UDLR".chars() {
        best = best.max(dfs(&tilt(board, direction), depth + 1));
    }
    best
}

fn main() {
    let mut input = String::new();
    io::stdin().read_to_string(&mut input).unwrap();
    let mut numbers = input
        .split_whitespace()
        .map(|word| word.parse::<u32>().unwrap());
    let n = numbers.next().unwrap() as usize;
    let board: Board = (0..n).map(|_| numbers.by_ref().take(n).collect()).collect();
    println!("{}", dfs(&board, 0));
}

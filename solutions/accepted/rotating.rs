// Only moves left, and turns the board to reach the other directions.
use std::io::{self, Read};

type Board = Vec<Vec<u32>>;

fn moved_left(row: &[u32]) -> Vec<u32> {
    let mut tiles = row.iter().copied().filter(|&tile| tile != 0).peekable();
    let mut moved = Vec::with_capacity(row.len());
    while let Some(tile) = tiles.next() {
        moved.push(tile + tiles.next_if_eq(&tile).unwrap_or(0));
    }
    moved.resize(row.len(), 0);
    moved
}

fn turned(board: &Board) -> Board {
    (0..board.len())
        .map(|column| board.iter().rev().map(|row| row[column]).collect())
        .collect()
}

fn best(mut board: Board, moves_left: u32) -> u32 {
    if moves_left == 0 {
        return board.into_iter().flatten().max().unwrap();
    }
    let mut answer = 0;
    for _ in 0..4 {
        let next = board.iter().map(|row| moved_left(row)).collect();
        answer = answer.max(best(next, moves_left - 1));
        board = turned(&board);
    }
    answer
}

fn main() {
    let mut input = String::new();
    io::stdin().read_to_string(&mut input).unwrap();
    let numbers: Vec<u32> = input
        .split_whitespace()
        .map(|word| word.parse().unwrap())
        .collect();
    let board = numbers[1..]
        .chunks(numbers[0] as usize)
        .map(<[u32]>::to_vec)
        .collect();
    println!("{}", best(board, 5));
}

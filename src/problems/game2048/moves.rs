//! Reading a sequence of moves that a user typed.

use super::board::Direction;
use crate::model::{Error, Result};
use crate::text::{clip, say};

/// Indexed by direction. A name comes before any that it begins with.
const NAMES: [&str; 4] = [
    "up u ↑ 위쪽으로 위쪽 위로 위 상",
    "down d ↓ 아래쪽으로 아래쪽 아래로 아래 하",
    "left l ← 왼쪽으로 왼쪽 왼 좌",
    "right r → 오른쪽으로 오른쪽 오른 오 우",
];

/// Letters, words or arrows, in either case, with or without spaces or commas between them.
pub fn parse_moves(text: &str) -> Result<Vec<Direction>> {
    let mut moves = Vec::new();
    for word in text.split(|letter: char| letter.is_whitespace() || ",;->".contains(letter)) {
        let lower = word.to_lowercase();
        let mut rest = lower.as_str();
        while !rest.is_empty() {
            let (direction, after) = first_move(rest).ok_or_else(|| not_a_move(word))?;
            moves.push(direction);
            rest = after;
        }
    }
    if moves.is_empty() {
        return Err(not_a_move(text));
    }
    Ok(moves)
}

fn first_move(text: &str) -> Option<(Direction, &str)> {
    Direction::ALL.into_iter().find_map(|direction| {
        let mut names = NAMES[direction as usize].split(' ');
        Some((direction, names.find_map(|name| text.strip_prefix(name))?))
    })
}

fn not_a_move(word: &str) -> Error {
    let word = clip(word, 40);
    Error::input(say!(
        "`{word}` is not a sequence of moves: write letters such as ULDR, or words such as up,left",
        "`{word}`: 이동 순서로 읽을 수 없습니다. ULDR, 상좌하우, 또는 위,왼쪽 같은 형태로 쓰세요"
    ))
}

#[cfg(test)]
mod tests {
    use super::Direction::*;
    use super::*;

    #[test]
    fn letters_words_and_arrows_give_the_same_moves() {
        for text in [
            "ULDR",
            "u l d r",
            "Up, left, DOWN, right",
            "up->left->down->right",
            "↑←↓→",
            "상좌하우",
            "위,왼쪽,아래,오른쪽",
            "위로 왼쪽으로 아래로 오른쪽으로",
        ] {
            assert_eq!(parse_moves(text), Ok(vec![Up, Left, Down, Right]), "{text}");
        }
    }

    #[test]
    fn an_error_names_the_word() {
        for (text, word) in [
            ("up,lift", "lift"),
            ("ULXR", "ULXR"),
            ("위 옆", "옆"),
            ("", ""),
            (",", ","),
        ] {
            let message = parse_moves(text).unwrap_err().message;
            assert!(
                message.starts_with(&format!("`{word}` is not")),
                "{message}"
            );
        }
    }
}

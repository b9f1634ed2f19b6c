//! The record of two programs that ran linked to each other.

use std::collections::VecDeque;

use crate::model::Run;
use crate::text::{clip, say};

/// A long dialogue is shown by this many of its first and last lines.
const FIRST_LINES: usize = 10;
const LAST_LINES: usize = 20;
const MAX_LINE_CHARACTERS: usize = 200;

/// One of two linked programs. As a number, it is its place in an array of both.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Side {
    #[default]
    Program,
    Interactor,
}

/// What a program and its interactor did.
#[derive(Debug, Default)]
pub struct Dialogue {
    pub program: Run,
    pub interactor: Run,
    /// The other side sees the end of its input only after this one has ended.
    pub first_ended: Side,
    /// The program was stopped because each side was waiting for the other.
    pub is_deadlock: bool,
    /// Whose output came when: a side, and the length of the next part of its `stdout`.
    /// It leaves out the program's after the interactor has ended, and all after a deadlock.
    pub turns: Vec<(Side, usize)>,
}

impl Dialogue {
    /// The dialogue as Kattis writes one: `>` before the submission's lines, `<` before the interactor's.
    pub fn transcript(&self) -> String {
        if self.turns.is_empty() {
            return say!(
                "(neither side sent anything)\n",
                "(양쪽 모두 아무것도 보내지 않았습니다)\n"
            );
        }
        let mut unshown = [&self.program.stdout[..], &self.interactor.stdout[..]];
        let (mut text, mut last_lines, mut count) = (String::new(), VecDeque::new(), 0);
        for &(side, length) in &self.turns {
            let turn = unshown[side as usize]
                .split_off(..length)
                .unwrap_or_default();
            for line in turn.split_inclusive(|&byte| byte == b'\n') {
                count += 1;
                if count <= FIRST_LINES {
                    text += &shown_line(side, line);
                    continue;
                }
                if last_lines.len() == LAST_LINES {
                    last_lines.pop_front();
                }
                last_lines.push_back((side, line));
            }
        }
        if count > FIRST_LINES + LAST_LINES {
            let omitted = count - FIRST_LINES - LAST_LINES;
            text += &say!("… ({omitted} left out)\n", "… ({omitted}줄 생략)\n");
        }
        text.extend(
            last_lines
                .into_iter()
                .map(|(side, line)| shown_line(side, line)),
        );
        text
    }
}

fn shown_line(side: Side, line: &[u8]) -> String {
    let mark = match side {
        Side::Program => '>',
        Side::Interactor => '<',
    };
    let line = String::from_utf8_lossy(line);
    format!(
        "{mark} {}\n",
        clip(line.trim_end_matches(['\r', '\n']), MAX_LINE_CHARACTERS)
    )
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_long_dialogue_keeps_both_ends_and_clips_its_lines() {
        let dialogue = Dialogue {
            program: Run::printing("?\n".repeat(100) + &"x".repeat(999)),
            interactor: Run::printing("no\n".repeat(100)),
            turns: [
                [(Side::Program, 2), (Side::Interactor, 3)].repeat(100),
                vec![(Side::Program, 999)],
            ]
            .concat(),
            ..Dialogue::default()
        };
        let (start, middle) = ("> ?\n< no\n".repeat(5), "< no\n> ?\n".repeat(9));
        let last = "x".repeat(MAX_LINE_CHARACTERS);
        let expected = format!("{start}… (171 left out)\n{middle}< no\n> {last}…\n");
        assert_eq!(dialogue.transcript(), expected);
    }
}

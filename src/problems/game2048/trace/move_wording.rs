//! A bad move and its line, in words.

use super::super::board::Direction;
use super::super::wording;
use super::finding::{BadMove, Blame};
use crate::text::say;

pub fn name(direction: Direction) -> &'static str {
    wording::direction(direction.letter())
}

/// The Korean for "towards" a direction, whose particle depends on the word.
pub fn towards(direction: Direction) -> String {
    let particle = if direction.is_vertical() {
        "로"
    } else {
        "으로"
    };
    say!("{0}", "{0}{particle}", name(direction))
}

pub fn bad_move(bad: &BadMove) -> String {
    let is_reversed = matches!(bad.direction, Direction::Down | Direction::Right);
    let [before, right, actual] = bad.lines().map(|mut line| {
        if is_reversed {
            line.reverse();
        }
        let values: Vec<String> = line.iter().map(u32::to_string).collect();
        values.join(" ")
    });
    let towards = towards(bad.direction);
    if bad.direction.is_vertical() {
        say!(
            "Moving {towards}, the column `{before}` (top to bottom) should become `{right}`, but this program made `{actual}`.",
            "{towards} 이동할 때 세로줄 `{before}`(위에서부터)의 올바른 결과는 `{right}`인데, 이 프로그램의 결과는 `{actual}`입니다."
        )
    } else {
        say!(
            "Moving {towards}, `{before}` should become `{right}`, but this program made `{actual}`.",
            "{towards} 이동할 때 `{before}`의 올바른 결과는 `{right}`인데, 이 프로그램의 결과는 `{actual}`입니다."
        )
    }
}

pub fn blamed(blame: Blame) -> String {
    match blame {
        Blame::WroteCell => say!(
            "That cell was last written here.",
            "틀린 칸에 마지막으로 값을 쓴 곳은 이 줄입니다."
        ),
        Blame::LeftCell => say!(
            "The move never wrote that cell, and made its last change here.",
            "이 이동은 틀린 칸에 값을 쓰지 않았고, 보드를 마지막으로 바꾼 곳은 이 줄입니다."
        ),
        Blame::MadeTiles => say!(
            "The wrong tiles first appear here.",
            "틀린 블록들은 이 줄에서 처음 나타납니다."
        ),
        Blame::SpoiledStart => say!(
            "The board is already wrong before any tiles are merged, and was made so here.",
            "블록을 합치기 전에 보드가 이미 틀려 있으며, 그 보드는 이 줄에서 만들어졌습니다."
        ),
        Blame::DidNotMerge => say!(
            "The merge under this test never ran.",
            "이 줄의 조건 아래에 있는 합치기가 한 번도 실행되지 않았습니다."
        ),
        Blame::MissedMerge => say!(
            "The merge under this test ran, but not for every pair.",
            "이 줄의 조건 아래에 있는 합치기가 일부 블록에만 실행되었습니다."
        ),
        Blame::LeftGap => say!(
            "This loop slides the tiles before they are merged, but it left a gap between them.",
            "합치기 전에 블록을 미는 이 반복문이 블록 사이에 빈칸을 남겼습니다."
        ),
        Blame::StaleMark => say!(
            "A mark from an earlier move was still set, so the tiles did not merge. The marks are cleared here, but not before every move.",
            "앞선 이동에서 합쳤다는 표시가 남아 있어서 블록이 합쳐지지 않았습니다. 표시는 이 줄에서 초기화되지만, 이동할 때마다 초기화되지는 않습니다."
        ),
        Blame::UnclearedMark => say!(
            "A mark from an earlier move was still set, so the tiles did not merge. This function sets marks here, and never clears them.",
            "앞선 이동에서 합쳤다는 표시가 남아 있어서 블록이 합쳐지지 않았습니다. 이 함수는 이 줄에서 표시를 남기지만, 초기화하지 않습니다."
        ),
        Blame::UnreadMark => say!(
            "This line decides whether tiles merge, and does not look at whether one of them has merged already.",
            "블록을 합칠지 정하는 이 줄이 이미 합쳐진 블록인지 확인하지 않습니다."
        ),
        Blame::DidNotRun => say!(
            "No code that moves tiles ran for this direction. That code is chosen here.",
            "이 방향에서는 블록을 옮기는 코드가 실행되지 않았습니다. 어느 코드를 실행할지는 이 줄에서 정합니다."
        ),
        Blame::WrongArgument => say!(
            "The function that is called here was never given those tiles.",
            "이 줄에서 호출하는 함수에 그 블록들이 그대로 전달되지 않았습니다."
        ),
        Blame::OneDirection => say!(
            "The same tiles move correctly in another direction, which does not run this loop.",
            "같은 블록들이 다른 방향으로는 올바르게 이동하며, 그 방향에서는 이 줄의 반복문이 실행되지 않습니다."
        ),
        Blame::ScanOrder => say!(
            "This loop takes the tiles in the same order as for the opposite direction, where they move correctly.",
            "이 줄의 반복문이 반대 방향과 같은 순서로 블록을 옮깁니다. 반대 방향으로는 올바르게 이동합니다."
        ),
        Blame::RepeatedRow => say!(
            "Every row of the table that is made here is the same list, so writing one cell changes a whole column.",
            "이 줄에서 만든 표는 모든 행이 같은 리스트입니다. 그래서 한 칸에 값을 쓰면 세로줄 전체가 바뀝니다."
        ),
        Blame::FellThrough => say!(
            "This `case` ends without a `break`, so the next one moves the tiles too.",
            "이 `case`가 `break` 없이 끝나서 다음 `case`의 이동까지 실행됩니다."
        ),
        Blame::Merged => say!(
            "Other tiles were merged than the rules ask for. They are merged here.",
            "규칙과 다르게 블록이 합쳐졌습니다. 블록은 이 줄에서 합쳐집니다."
        ),
        Blame::NoFirstSlide => say!(
            "The merge that is called here only looks at neighbours, and the tiles still have a gap between them.",
            "이 줄에서 호출하는 합치기는 이웃한 칸만 보는데, 블록 사이에 아직 빈칸이 있습니다."
        ),
        Blame::NoLastSlide => say!(
            "The merge that is called here leaves a gap, and nothing slides the tiles after it.",
            "이 줄에서 블록을 합치면 빈칸이 생기는데, 그 뒤에 블록을 다시 밀지 않습니다."
        ),
        Blame::WrongBound(index) => say!(
            "This line tells whether a cell is on the board, and its answer for the index {index} is wrong.",
            "칸이 보드 안에 있는지 판단하는 이 줄이 인덱스 {index}에서 틀린 답을 냅니다."
        ),
        Blame::WrongEquality(first, second) => say!(
            "This line tells whether two tiles merge, and its answer for {first} and {second} is wrong.",
            "두 블록을 합칠지 판단하는 이 줄이 {first}, {second} 블록에서 틀린 답을 냅니다."
        ),
        Blame::WrongIndex => say!(
            "The same tiles move correctly in another direction, and only this function uses the direction.",
            "같은 블록들이 다른 방향으로는 올바르게 이동하며, 방향을 사용하는 코드는 이 함수뿐입니다."
        ),
        Blame::WrongTable => say!(
            "This table gives each direction its step, and one of the four steps is missing.",
            "방향마다 움직일 칸을 정하는 이 표에 네 방향 중 하나가 빠져 있습니다."
        ),
        Blame::DidNotWrite => say!(
            "This loop ran, but did not move those tiles.",
            "이 줄의 반복문이 실행되었지만 그 블록들을 옮기지 않았습니다."
        ),
    }
}

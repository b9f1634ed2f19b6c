//! A finding as a location, in words.

use super::super::board::Direction;
use super::code::Code;
use super::figures::figures;
use super::finding::{Blame, Cause, Fault, Finding, Oversight};
use super::move_wording::{bad_move, blamed, name, towards};
use crate::model::{Location, LocationKind};
use crate::text::say;

/// The finding, and any other line that its words name.
pub fn locations(finding: &Finding, outline: &Code) -> Vec<Location> {
    let other = match finding.fault {
        Fault::Unplayed { cause, .. } | Fault::TooDeep { cause, .. } => other_line(cause),
        _ => None,
    };
    let first = location(finding, outline[finding.site].line);
    [first].into_iter().chain(other).collect()
}

fn other_line(cause: Cause) -> Option<Location> {
    let (line, message) = match cause {
        Cause::Predicate(line) | Cause::Key(line) => (line, caused(Cause::Test)),
        Cause::Count(line) => (line, caused(Cause::FirstCall)),
        _ => return None,
    };
    Some(Location::new(LocationKind::Search, line, message))
}

fn location(finding: &Finding, line: u32) -> Location {
    let (kind, what, place) = match &finding.fault {
        Fault::Move(bad, blame) => (LocationKind::Move, bad_move(bad), blamed(*blame)),
        Fault::NotRestored { route, cause, .. } => {
            (LocationKind::Search, not_restored(route), caused(*cause))
        }
        Fault::Unplayed {
            route,
            next,
            plays_others,
            goal,
            cause,
            ..
        } => {
            let what = unplayed(route, *next, *plays_others, *goal);
            (LocationKind::Search, what, caused(*cause))
        }
        Fault::NeverGoesOn { cause } => {
            let what = say!(
                "Every move is right, but each is played on the starting board. It never goes on from a board that it has moved.",
                "이동은 모두 맞지만, 항상 처음 보드에서만 이동합니다. 이동한 보드에서 이어서 이동하지 않습니다."
            );
            (LocationKind::Search, what, caused(*cause))
        }
        Fault::NeverGoesBack { cause } => {
            let what = say!(
                "Every move is right, but it never goes back to an earlier board. Each sequence starts where the last one ended.",
                "이동은 모두 맞지만, 이전 보드로 되돌아가지 않습니다. 새 이동 순서를 앞의 순서가 끝난 보드에서 시작합니다."
            );
            (LocationKind::Search, what, caused(*cause))
        }
        Fault::Damaged { .. } => {
            let what = say!(
                "The board is changed on its way to a move, by code that should only turn or copy it.",
                "보드를 돌리거나 복사하기만 해야 하는 코드가 이동 전에 보드의 내용을 바꿉니다."
            );
            (LocationKind::Move, what, caused(Cause::Copy))
        }
        Fault::IdleTurn => {
            let what = say!(
                "A function that should turn or mirror the board leaves it as it was, so some moves go the wrong way.",
                "보드를 돌리거나 뒤집어야 하는 함수가 보드를 그대로 두어서 일부 이동이 다른 방향으로 갑니다."
            );
            let place = say!(
                "This line ran, but in the end no cell had changed.",
                "이 줄이 실행되었지만 끝난 뒤에 바뀐 칸이 없습니다."
            );
            (LocationKind::Move, what, place)
        }
        Fault::TooDeep {
            moves,
            allowed,
            printed,
            cause,
        } => {
            let what = say!(
                "Every move is right, but it plays {moves} moves in a row, and only {allowed} are allowed. That is how it reaches {printed}.",
                "이동은 모두 맞지만, {allowed}번까지만 이동할 수 있는데 {moves}번 이동합니다. 그래서 {printed}까지 만들어집니다."
            );
            (LocationKind::Search, what, caused(*cause))
        }
        Fault::Overlooked {
            board,
            printed,
            oversight,
        } => {
            let held = board.largest();
            let what = say!(
                "It held a board with {held}, but printed {printed}.",
                "{held} 블록이 있는 보드를 만들었지만, 출력한 값은 {printed}입니다."
            );
            (LocationKind::Answer, what, overlooked(held, *oversight))
        }
        Fault::Invented { largest, printed } => {
            let what = say!(
                "It printed {printed}, but no board that it held had more than {largest}.",
                "출력한 값은 {printed}인데, 만든 보드에서 가장 큰 블록은 {largest}입니다."
            );
            let place = say!(
                "That number first appears here.",
                "그 값은 이 줄에서 처음 나옵니다."
            );
            (LocationKind::Answer, what, place)
        }
    };
    Location {
        figures: figures(&finding.fault),
        ..Location::new(kind, line, format!("{what} {place}"))
    }
}

fn after(route: &[Direction]) -> String {
    let names: Vec<&str> = route.iter().map(|&direction| name(direction)).collect();
    match names.join(", ") {
        names if names.is_empty() => say!("from the starting board", "처음 보드에서"),
        names => say!("after {names}", "{names} 이동 뒤에"),
    }
}

fn not_restored(route: &[Direction]) -> String {
    let after = after(route);
    say!(
        "Every move is right, but a move that it should play {after} is played on another board, because the board is not copied or put back.",
        "이동은 모두 맞지만, {after} 해야 할 이동을 다른 보드에서 합니다. 보드를 복사하거나 되돌려 놓지 않았기 때문입니다."
    )
}

fn unplayed(route: &[Direction], next: Direction, plays_others: bool, goal: u32) -> String {
    let (after, next) = (after(route), towards(next));
    if plays_others {
        say!(
            "Every move is right, but {after} it never plays {next}, which is on the way to {goal}.",
            "이동은 모두 맞지만, {after} {next} 이동하지 않습니다. {goal}까지 가려면 이 이동이 필요합니다."
        )
    } else {
        say!(
            "Every move is right, but {after} it goes no further, although {next} is on the way to {goal}.",
            "이동은 모두 맞지만, {after} 더 이동하지 않습니다. {goal}까지 가려면 {next} 이동해야 합니다."
        )
    }
}

fn caused(cause: Cause) -> String {
    match cause {
        Cause::Test => say!(
            "This test decides where it stops.",
            "어디서 멈출지는 이 줄의 조건이 정합니다."
        ),
        Cause::FirstCall => say!(
            "The count of moves starts here.",
            "이동 횟수는 이 줄에서부터 셉니다."
        ),
        Cause::Count(line) => say!(
            "This test decides where it stops, and its count starts at line {line}.",
            "어디서 멈출지는 이 줄의 조건이 정하며, 횟수는 {line}번째 줄에서부터 셉니다."
        ),
        Cause::Predicate(line) => say!(
            "The test at line {line} stops it, and that test is decided here.",
            "{line}번째 줄의 조건에서 멈추며, 그 조건의 값은 이 줄에서 정해집니다."
        ),
        Cause::Key(line) => say!(
            "The test at line {line} takes a new board for a visited one. The key that it looks up is made here.",
            "{line}번째 줄의 조건이 처음 보는 보드를 이미 방문한 보드로 취급합니다. 그 조건에서 찾는 키는 이 줄에서 만듭니다."
        ),
        Cause::Loop => say!(
            "This loop plays the moves.",
            "이동은 이 줄의 반복문에서 합니다."
        ),
        Cause::Sequences => say!(
            "The sequences of moves that it tries come from here.",
            "시도할 이동 순서는 이 줄에서 정해집니다."
        ),
        Cause::Call => say!(
            "The search goes on from here.",
            "탐색은 이 줄에서 이어집니다."
        ),
        Cause::ShallowCopy => say!(
            "This line makes no real copy. The two boards share their rows, so a move changes both.",
            "이 줄은 보드를 실제로 복사하지 않습니다(얕은 복사). 두 보드가 같은 행을 쓰기 때문에 이동하면 둘 다 바뀝니다."
        ),
        Cause::Turn => say!(
            "This line does not rotate the board by a quarter turn, so some moves go the same way.",
            "이 줄은 보드를 90도 회전시키지 않습니다. 그래서 서로 다른 이동이 같은 방향으로 갑니다."
        ),
        Cause::SkipsTurn => say!(
            "When this test skips a move, the rotation of the board is skipped too, so the same move is tried again.",
            "이 줄의 조건으로 이동을 건너뛸 때 보드 회전까지 건너뛰어서 같은 이동을 다시 시도합니다."
        ),
        Cause::SameWay => say!(
            "Two of its four moves go the same way. The code for each is chosen here.",
            "네 이동 중 둘이 같은 방향으로 갑니다. 방향마다 실행할 코드는 이 줄에서 정합니다."
        ),
        Cause::WrongTable => blamed(Blame::WrongTable),
        Cause::Copy => say!(
            "That board was set here.",
            "그 보드는 이 줄에서 정해졌습니다."
        ),
    }
}

fn overlooked(held: u32, oversight: Oversight) -> String {
    match oversight {
        Oversight::Lost => say!(
            "The {held} was read, and is lost here.",
            "{held} 블록을 읽기는 했지만 이 줄에서 그 값을 잃습니다."
        ),
        Oversight::Start => say!(
            "The {held} is on the starting board, but the best tile starts here without it.",
            "{held} 블록은 처음 보드에 있는데, 이 줄에서 정하는 최댓값의 초깃값에 반영되지 않습니다."
        ),
        Oversight::Input => say!(
            "The {held} is on the starting board, which is read here, but only a merge raises the best tile.",
            "{held} 블록은 이 줄에서 읽는 처음 보드에 있는데, 최댓값은 블록을 합칠 때에만 갱신됩니다."
        ),
        Oversight::Unread => say!(
            "This line looks for the best tile, and misses that one.",
            "최댓값을 구하는 이 줄이 그 블록을 빠뜨립니다."
        ),
    }
}

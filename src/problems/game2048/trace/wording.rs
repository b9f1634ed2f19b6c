//! A finding as a location, in words.

use super::super::board::Direction;
use super::super::wording;
use super::figures::figures;
use super::finding::{BadMove, Blame, Cause, Fault, Finding, Oversight};
use crate::model::{Location, LocationKind};
use crate::text::say;

/// The finding, and any other line that its words name.
pub fn locations(finding: &Finding) -> Vec<Location> {
    let other = match finding.fault {
        Fault::Unplayed { cause, .. } | Fault::TooDeep { cause, .. } => other_line(cause),
        _ => None,
    };
    [location(finding)].into_iter().chain(other).collect()
}

fn other_line(cause: Cause) -> Option<Location> {
    let (line, message) = match cause {
        Cause::Predicate(line) => (line, caused(Cause::Test)),
        Cause::Count(line) => (line, caused(Cause::FirstCall)),
        _ => return None,
    };
    Some(Location::new(LocationKind::Search, line, message))
}

pub fn location(finding: &Finding) -> Location {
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
        ..Location::new(kind, finding.line, format!("{what} {place}"))
    }
}

fn name(direction: Direction) -> &'static str {
    wording::direction(direction.letter())
}

/// The Korean for "towards" a direction, whose particle depends on the word.
fn towards(direction: Direction) -> String {
    let particle = if direction.is_vertical() {
        "로"
    } else {
        "으로"
    };
    say!("{0}", "{0}{particle}", name(direction))
}

fn after(route: &[Direction]) -> String {
    let names: Vec<&str> = route.iter().map(|&direction| name(direction)).collect();
    match names.join(", ") {
        names if names.is_empty() => say!("from the starting board", "처음 보드에서"),
        names => say!("after {names}", "{names} 이동 뒤에"),
    }
}

fn bad_move(bad: &BadMove) -> String {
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

fn blamed(blame: Blame) -> String {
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
            "A mark from an earlier move was still set, so the tiles did not merge. This function sets marks here, and unlike the others it never clears them.",
            "앞선 이동에서 합쳤다는 표시가 남아 있어서 블록이 합쳐지지 않았습니다. 이 함수는 이 줄에서 표시를 남기지만, 다른 함수와 달리 초기화하지 않습니다."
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
        Blame::DidNotWrite => say!(
            "This loop ran, but did not move those tiles.",
            "이 줄의 반복문이 실행되었지만 그 블록들을 옮기지 않았습니다."
        ),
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
        Cause::SameWay => say!(
            "Two of its four moves go the same way. The code for each is chosen here.",
            "네 이동 중 둘이 같은 방향으로 갑니다. 방향마다 실행할 코드는 이 줄에서 정합니다."
        ),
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
        Oversight::Unread => say!(
            "This line looks for the best tile, and misses that one.",
            "최댓값을 구하는 이 줄이 그 블록을 빠뜨립니다."
        ),
    }
}

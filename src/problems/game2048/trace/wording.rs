//! A finding as locations, in words and figures.

use super::finding::{BadMove, Blame, Cause, Fault, Finding, Oversight};
use super::snapshot::Snapshot;
use crate::model::{Figure, Location, LocationKind};
use crate::problems::game2048::board::{Cell, Direction};
use crate::problems::game2048::wording::{self, korean_times};
use crate::text::say;

/// The finding, and any other line that its words name.
pub fn locations(finding: &Finding) -> Vec<Location> {
    let (kind, what, place) = describe(&finding.fault);
    let mut first = Location::new(kind, finding.line, format!("{what} {place}"));
    first.figures = figures(&finding.fault);
    first.is_proven = finding.fault.is_on_its_line();
    if finding.is_on_test_board && !first.figures.is_empty() {
        first.message += &say!(
            " This was seen on a test board of banrye's own, which shows the fault more plainly than the counterexample.",
            " 반례보다 문제가 더 잘 드러나도록 banrye가 따로 만든 보드에서 확인한 내용입니다."
        );
    }
    let second = match &finding.fault {
        Fault::NotRestored {
            cause: Cause::SharedBackup { line, .. },
            ..
        } => Some(Location::new(kind, *line, caused(&Cause::Copy))),
        _ => None,
    };
    [first].into_iter().chain(second).collect()
}

/// The kind of fault, what was seen, and what the line has to do with it.
fn describe(fault: &Fault) -> (LocationKind, String, String) {
    let of_search = |what: String, cause: &Cause| {
        let right = say!("Every move is right, but", "이동은 모두 맞지만,");
        (
            LocationKind::Search,
            format!("{right} {what}"),
            caused(cause),
        )
    };
    match fault {
        Fault::Move(bad, blame) => (LocationKind::Move, bad_move(bad), blamed(blame)),
        Fault::Damaged { .. } => {
            let what = say!(
                "The board is changed on its way to a move, by code that should only turn or copy it.",
                "보드를 돌리거나 복사하기만 해야 하는 코드가 이동 전에 보드의 내용을 바꿉니다."
            );
            (LocationKind::Move, what, caused(&Cause::Copy))
        }
        Fault::NotRestored { route, cause, .. } => of_search(
            say!(
                "a move that it should play {0} is played on another board.",
                "{0} 해야 할 이동을 다른 보드에서 합니다.",
                after(route)
            ),
            cause,
        ),
        Fault::Unplayed {
            route,
            next,
            plays_others,
            goal,
            cause,
            ..
        } => of_search(unplayed(route, *next, *plays_others, *goal), cause),
        Fault::NeverGoesOn(cause) => of_search(
            say!(
                "each is played on the starting board. It never goes on from a board that it has moved.",
                "항상 처음 보드에서만 이동합니다. 이동한 보드에서 이어서 이동하지 않습니다."
            ),
            cause,
        ),
        Fault::NeverGoesBack(cause) => of_search(
            say!(
                "it never goes back to an earlier board. Each sequence starts where the last one ended.",
                "이전 보드로 되돌아가지 않습니다. 새 이동 순서를 앞의 순서가 끝난 보드에서 시작합니다."
            ),
            cause,
        ),
        Fault::TooDeep {
            moves,
            allowed,
            printed,
            cause,
        } => {
            let [played_times, allowed_times] = [*moves, *allowed].map(korean_times);
            of_search(
                say!(
                    "it plays {moves} moves in a row, and only {allowed} are allowed. That is how it reaches {printed}.",
                    "{allowed_times}까지만 이동할 수 있는데 {played_times} 이동합니다. 그래서 {printed}까지 만들어집니다."
                ),
                cause,
            )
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

fn bad_move(bad: &BadMove) -> String {
    let [before, right, actual] = bad.lines().map(|mut line| {
        if matches!(bad.direction, Direction::Down | Direction::Right) {
            line.reverse();
        }
        Vec::from_iter(line.iter().map(u32::to_string)).join(" ")
    });
    let line = match bad.direction.is_vertical() {
        true => say!(
            "the column `{before}` (top to bottom)",
            "`{before}` 열(위에서부터)"
        ),
        false => say!("`{before}`", "`{before}` 행"),
    };
    say!(
        "Moving {0}, {line} should become `{right}`, but this program made `{actual}`.",
        "{0} 이동할 때 {line}의 올바른 결과는 `{right}`인데, 이 프로그램의 결과는 `{actual}`입니다.",
        towards(bad.direction)
    )
}

fn blamed(blame: &Blame) -> String {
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
        Blame::DroppedTile(name) => say!(
            "`{name}` was the last variable to hold the missing tile, and is overwritten here.",
            "사라진 블록을 마지막까지 담고 있던 변수 `{name}`의 값이 이 줄에서 바뀝니다."
        ),
        Blame::DamagedStart => say!(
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
        Blame::LeftLoop => say!(
            "After a merge, it leaves the loop here, before the next pair is merged.",
            "블록을 한 번 합친 뒤, 다음 쌍을 합치기 전에 이 줄에서 반복문을 벗어납니다."
        ),
        Blame::StaleMark(name) => say!(
            "The merge's test reads `{name}`, which still held a mark from an earlier move. It is not cleared here before every move.",
            "합치기 조건에서 읽는 `{name}`에 앞선 이동의 표시가 남아 있었습니다. 이 줄에서 이동할 때마다 초기화하지 않습니다."
        ),
        Blame::DidNotMove => say!(
            "This loop ran, but did not move those tiles.",
            "이 줄의 반복문이 실행되었지만 그 블록들을 옮기지 않았습니다."
        ),
        Blame::InLoop => say!(
            "The move is played in this loop.",
            "이 이동은 이 줄의 반복문에서 일어납니다."
        ),
        Blame::FellThrough => say!(
            "This `case` ends without a `break`, so the next one moves the tiles too.",
            "이 `case`가 `break` 없이 끝나서 다음 `case`의 이동까지 실행됩니다."
        ),
    }
}

fn after(route: &[Direction]) -> String {
    match Vec::from_iter(route.iter().map(|&it| name(it))).join(", ") {
        names if names.is_empty() => say!("from the starting board", "처음 보드에서"),
        names => say!("after {names}", "{names} 이동 뒤에"),
    }
}

fn unplayed(route: &[Direction], next: Direction, plays_others: bool, goal: u32) -> String {
    let (after, next) = (after(route), towards(next));
    match plays_others {
        true => say!(
            "{after} it never plays {next}, which is on the way to {goal}.",
            "{after} {next} 이동하지 않습니다. {goal}까지 가려면 이 이동이 필요합니다."
        ),
        false => say!(
            "{after} it goes no further, although {next} is on the way to {goal}.",
            "{after} 더 이동하지 않습니다. {goal}까지 가려면 {next} 이동해야 합니다."
        ),
    }
}

fn caused(cause: &Cause) -> String {
    match cause {
        Cause::Test => say!(
            "This test decides where it stops.",
            "어디서 멈출지는 이 줄의 조건이 정합니다."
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
        Cause::NotPutBack => say!(
            "The search goes on from here, and the board had not been put back.",
            "탐색은 이 줄에서 이어지는데, 그 전에 보드가 되돌려지지 않았습니다."
        ),
        Cause::Copy => say!(
            "That board was set here.",
            "그 보드는 이 줄에서 정해졌습니다."
        ),
        Cause::ShallowCopy => say!(
            "This line makes no real copy. The two boards share their rows, so a move changes both.",
            "이 줄은 보드를 실제로 복사하지 않습니다(얕은 복사). 두 보드가 같은 행을 쓰기 때문에 이동하면 둘 다 바뀝니다."
        ),
        Cause::SharedBackup { name, line } => say!(
            "Line {line} puts the board back from `{name}`, but a deeper call overwrote that backup. All calls share this one variable.",
            "{line}번째 줄에서 `{name}`의 내용으로 보드를 되돌리지만, 더 깊은 호출이 그 백업을 덮어썼습니다. 모든 호출이 이 변수 하나를 함께 씁니다."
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
            "The best tile starts here without the {held}, and nothing raises it for that board.",
            "최댓값은 {held} 블록을 반영하지 않은 채 이 줄에서 시작하고, 그 보드에서는 갱신되지 않습니다."
        ),
        Oversight::Input => say!(
            "The {held} is on the starting board, which is read here, but only a merge raises the best tile.",
            "{held} 블록은 이 줄에서 읽는 처음 보드에 있는데, 최댓값은 블록을 합칠 때에만 갱신됩니다."
        ),
        Oversight::Unread => say!(
            "This line looks for the best tile, and misses that one.",
            "최댓값을 구하는 이 줄이 그 블록을 빠뜨립니다."
        ),
        Oversight::NotRun => say!(
            "This line looks for the best tile, but it never runs for that board.",
            "최댓값을 구하는 이 줄이 그 보드에서는 실행되지 않습니다."
        ),
    }
}

fn figures(fault: &Fault) -> Vec<Figure> {
    let figure = |caption: String, board: &Snapshot, marked: Vec<Cell>| Figure {
        caption,
        cells: board.rows(),
        marked,
    };
    let comparison = |right: &Snapshot, actual: &Snapshot| {
        let marked = right.differences(actual);
        vec![
            figure(say!("correct", "올바른 보드"), right, marked.clone()),
            figure(say!("actual", "실제 보드"), actual, marked),
        ]
    };
    match fault {
        Fault::Move(bad, _) => {
            let before = figure(say!("before", "이동 전"), &bad.before, Vec::new());
            [vec![before], comparison(&bad.right, &bad.actual)].concat()
        }
        Fault::NotRestored { right, actual, .. } | Fault::Damaged { right, actual } => {
            comparison(right, actual)
        }
        Fault::Unplayed { board, next, .. } => {
            let mut figures = vec![figure(say!("reached", "도달한 보드"), board, Vec::new())];
            let caption = say!("{}: not played", "{}: 하지 않음", name(*next));
            figures.extend(board.moved(*next).map(|it| figure(caption, it, Vec::new())));
            figures
        }
        Fault::Overlooked { board, .. } => {
            vec![figure(
                say!("held", "만든 보드"),
                board,
                board.largest_cells(),
            )]
        }
        _ => Vec::new(),
    }
}

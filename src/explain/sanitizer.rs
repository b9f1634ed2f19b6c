//! Reading the reports of the sanitizers and of the library's assertions.

use std::sync::LazyLock;

use regex_lite::Regex;

use super::crash::{recursion, stopped_with};
use crate::instrument::SOURCE_NAME;
use crate::model::{Location, LocationKind, Run};
use crate::text::{pattern, say};

/// A larger index is probably garbage, and would differ from run to run.
const MAX_SHOWN_INDEX_DIGITS: usize = 7;

static HEADING: LazyLock<Regex> =
    LazyLock::new(|| pattern(r"(?m)^.*(?:: runtime error: |ERROR: AddressSanitizer: ).*$"));
static USER_LINE: LazyLock<Regex> = LazyLock::new(|| pattern(&format!(r"{SOURCE_NAME}:(\d+)")));
static INDEX: LazyLock<Regex> =
    LazyLock::new(|| pattern(r"index (-?\d+) out of bounds for type '[^\[']*\[(\d+|\*)\]"));
static OVERFLOWED_TYPE: LazyLock<Regex> =
    LazyLock::new(|| pattern(r"cannot be represented in type '([^']+)'"));
static VARIABLE: LazyLock<Regex> = LazyLock::new(|| {
    pattern(r"(?:of|after|before) global variable '(\w+)'|'(\w+)' \(line \d+\) <== Memory access")
});
static ASSERTION: LazyLock<Regex> = LazyLock::new(|| pattern(r"Assertion '(.*)' failed"));
static MISUSE: LazyLock<Regex> = LazyLock::new(|| pattern(r"(?s)\nError: (.*?)\.?\n\n"));
static EXCEPTION: LazyLock<Regex> =
    LazyLock::new(|| pattern(r"(?:throwing an instance of '|uncaught exception of type )([\w:]+)"));

/// What a report is about, which tells how far to trust it as the cause.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Subject {
    /// A write outside an array, which changes other data.
    Write,
    /// Any other use of memory that is not allowed.
    Access,
    Arithmetic,
    MissingReturn,
    StackOverflow,
    /// An uncaught exception, an `abort` or a division by zero.
    Stop,
}

/// One report that has a line in the user's file.
pub struct Report {
    pub subject: Subject,
    pub location: Location,
}

/// The reports in the order in which they happened. `text` is the user's source.
pub fn reports(run: &Run, text: &str) -> Vec<Report> {
    let stderr = String::from_utf8_lossy(&run.stderr);
    let headings = Vec::from_iter(HEADING.find_iter(&stderr));
    let (mut reports, mut previous_end) = (Vec::new(), 0);
    for (place, heading) in headings.iter().enumerate() {
        let end = headings
            .get(place + 1)
            .map_or(stderr.len(), |next| next.start());
        let (before, body) = (
            &stderr[previous_end..heading.start()],
            &stderr[heading.start()..end],
        );
        previous_end = heading.end();
        // Later stacks tell where the memory came from.
        let first_stack = body.split("\n\n").next().unwrap_or(body);
        let lines = USER_LINE
            .captures_iter(first_stack)
            .flat_map(|found| found[1].parse());
        let lines: Vec<u32> = lines.filter(|&line| line > 0).collect();
        let Some(&line) = lines.first() else {
            continue;
        };
        let code = text.lines().nth(line as usize - 1).unwrap_or_default();
        reports.extend(match heading.as_str().split_once(": runtime error: ") {
            Some((_, cause)) => undefined_behaviour(cause, line, code),
            None => address_error(before, body, &lines),
        });
    }
    reports
}

/// Whether the sanitizer crashed on a stack that the program had overwritten.
pub fn has_died(run: &Run) -> bool {
    String::from_utf8_lossy(&run.stderr).contains("AddressSanitizer: nested bug")
}

fn undefined_behaviour(cause: &str, line: u32, code: &str) -> Option<Report> {
    if let Some(found) = INDEX.captures(cause) {
        // `&table[ROWS][0]` is a common and harmless way to name the end of a table.
        let is_end = found[1] == found[2]
            && code.contains('&')
            && (code.contains("fill(") || code.contains("copy("));
        return (!is_end).then(|| memory(Subject::Access, line, bad_index(&found[1], &found[2])));
    }
    if let Some(found) = OVERFLOWED_TYPE.captures(cause) {
        let kind = found[1].replace("long int", "long");
        return Some(memory(
            Subject::Arithmetic,
            line,
            say!(
                "A calculation on this line overflows: its result does not fit in `{kind}`.",
                "이 줄의 계산에서 오버플로가 납니다. 결과가 `{kind}`의 범위를 벗어납니다."
            ),
        ));
    }
    if cause.starts_with("shift exponent") {
        return Some(memory(
            Subject::Arithmetic,
            line,
            say!(
                "This line shifts by a negative count, or by more bits than the type has. `1 << n` is an `int`; `1LL << n` has 64 bits.",
                "시프트 횟수가 음수이거나 자료형의 비트 수 이상입니다. `1 << n`은 `int`이고, 64비트가 필요하면 `1LL << n`을 씁니다."
            ),
        ));
    }
    if cause.starts_with("division by zero") {
        let message = say!("This line divides by zero.", "이 줄에서 0으로 나눕니다.");
        let location = Location::new(LocationKind::Crash, line, message);
        return Some(Report {
            subject: Subject::Stop,
            location,
        });
    }
    cause.contains("end of a value-returning function").then(|| Report {
        subject: Subject::MissingReturn,
        location: Location::new(LocationKind::Warning, line, say!(
            "This function reaches its end without a `return`, and then an optimised program may crash or never stop. Return a value, or make the function `void`.",
            "이 함수가 `return` 없이 끝납니다. 최적화해서 컴파일하면 프로그램이 죽거나 끝나지 않을 수 있습니다. 값을 반환하거나 `void` 함수로 바꾸세요."
        )),
    })
}

fn bad_index(index: &str, size: &str) -> String {
    match size.parse::<u64>() {
        Ok(size @ 1..) if index.len() <= MAX_SHOWN_INDEX_DIGITS => {
            let last = size - 1;
            say!(
                "This line uses index {index} of an array whose indices go from 0 to {last}.",
                "배열의 인덱스는 0부터 {last}까지인데, 이 줄에서 {index}번 인덱스에 접근합니다."
            )
        }
        _ => say!(
            "This line uses an index that is outside its array.",
            "이 줄에서 배열 범위를 벗어난 인덱스에 접근합니다."
        ),
    }
}

/// `before` is what was printed since the last report.
fn address_error(before: &str, body: &str, lines: &[u32]) -> Option<Report> {
    let (line, name) = (
        lines[0],
        body.split_once("AddressSanitizer: ")?
            .1
            .split_whitespace()
            .next()?,
    );
    let message = match name.trim_end_matches(':') {
        "stack-overflow" => return Some(stack_overflow(lines)),
        "ABRT" => return Some(abort(before, line)),
        "heap-use-after-free" | "stack-use-after-return" | "stack-use-after-scope" => say!(
            "This line uses memory that is gone: it was freed, its vector has grown, or its variable's block has ended.",
            "이 줄에서 이미 사라진 메모리를 씁니다. 해제했거나, 벡터가 커지며 옮겨졌거나, 변수의 블록이 끝난 뒤입니다."
        ),
        "attempting" => say!(
            "This line frees memory that was freed already, or was never allocated.",
            "이 줄에서 이미 해제했거나 할당한 적 없는 메모리를 해제합니다."
        ),
        "SEGV" if body.contains("zero page") => say!(
            "This line uses a null pointer, or an element of an empty container.",
            "이 줄에서 널 포인터나 빈 컨테이너의 원소에 접근합니다."
        ),
        "SEGV" | "BUS" | "unknown-crash" | "negative-size-param" => say!(
            "This line uses memory that is not the program's. Check its indices, pointers and iterators.",
            "이 줄에서 접근할 수 없는 메모리를 씁니다. 인덱스, 포인터, 반복자를 확인하세요."
        ),
        name if name.ends_with("-overflow") || name.ends_with("-underflow") => {
            return Some(out_of_bounds(body, line));
        }
        _ => return None,
    };
    Some(memory(Subject::Access, line, message))
}

fn out_of_bounds(body: &str, line: u32) -> Report {
    // Between two global variables, either may be the one that was meant.
    let names = Vec::from_iter(
        VARIABLE
            .captures_iter(body)
            .filter_map(|found| found.get(1).or(found.get(2))),
    );
    let array = match names[..] {
        [name] => say!("the array `{}`", "배열 `{}`", name.as_str()),
        _ => say!("an array or a vector", "배열이나 벡터"),
    };
    if body.contains("\nWRITE of size") {
        let message = say!(
            "This line writes outside {array}.",
            "이 줄에서 {array}의 범위 밖에 값을 씁니다."
        );
        return memory(Subject::Write, line, message);
    }
    let message = say!(
        "This line reads outside {array}.",
        "이 줄에서 {array}의 범위 밖을 읽습니다."
    );
    memory(Subject::Access, line, message)
}

fn stack_overflow(lines: &[u32]) -> Report {
    let location = recursion(lines).unwrap_or_else(|| {
        Location::new(LocationKind::Crash, lines[0], say!(
            "The stack overflows here. A large array should be global, not local to a function.",
            "여기서 스택이 넘칩니다. 큰 배열은 함수 안이 아니라 전역에 선언하세요."
        ))
    });
    Report {
        subject: Subject::StackOverflow,
        location,
    }
}

fn abort(before: &str, line: u32) -> Report {
    let assertion = ASSERTION
        .captures(before)
        .filter(|_| !before.contains("Assertion `"));
    // The checked containers wrap their messages.
    let misuse = MISUSE.captures(before).map(|it| it[1].replace('\n', " "));
    let Some(condition) = assertion.map(|found| found[1].to_owned()).or(misuse) else {
        let exception = EXCEPTION.captures(before).map(|found| found[1].to_owned());
        let location = stopped_with(line, exception.as_deref().unwrap_or("abort()"));
        return Report {
            subject: Subject::Stop,
            location,
        };
    };
    let says = |signs: &[&str]| signs.iter().any(|sign| condition.contains(sign));
    let message = if says(&["empty()", "empty container"]) {
        say!(
            "This line reads or removes an element of an empty container.",
            "이 줄에서 빈 컨테이너의 원소를 읽거나 꺼냅니다."
        )
    } else if says(&["singular"]) {
        say!(
            "This line uses an iterator that is no longer valid, because its element was erased or its container has changed.",
            "이 줄에서 더는 유효하지 않은 반복자를 씁니다. 가리키던 원소를 지웠거나 컨테이너가 바뀐 뒤입니다."
        )
    } else if says(&["past-the-end", "start-of-sequence"]) {
        say!(
            "This line uses an iterator that is outside its container, such as `end()`.",
            "이 줄에서 `end()`처럼 컨테이너의 범위를 벗어난 반복자를 씁니다."
        )
    } else if says(&["size()", "_Nm", "out-of-bounds"]) {
        say!(
            "This line uses an index that is outside its vector, string or other container.",
            "이 줄에서 벡터나 문자열 같은 컨테이너의 범위를 벗어난 인덱스에 접근합니다."
        )
    } else {
        say!(
            "This line breaks a rule of the standard library: `{condition}`.",
            "이 줄에서 표준 라이브러리의 조건을 어깁니다: `{condition}`"
        )
    };
    memory(Subject::Access, line, message)
}

fn memory(subject: Subject, line: u32, message: String) -> Report {
    let location = Location::new(LocationKind::Memory, line, message);
    Report { subject, location }
}

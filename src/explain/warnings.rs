//! The few compiler warnings that usually are the bug.

use std::ops::RangeInclusive;
use std::sync::LazyLock;

use regex_lite::Regex;

use crate::build::Source;
use crate::instrument::SOURCE_NAME;
use crate::model::{Ending, Location, LocationKind};
use crate::text::{pattern, say};

const MISSING_RETURN: &str = "return-type";
const DANGLING_RETURN: &str = "return-local-addr";

static WARNING: LazyLock<Regex> = LazyLock::new(|| {
    pattern(&format!(
        r"(?m)^{SOURCE_NAME}:(\d+):\d+: warning: (.*) \[-W([\w-]+)=?\]$"
    ))
});

/// The warnings that could explain a run that ended so.
pub fn likely_bugs(message: &str, source: Source<'_>, ending: Ending) -> Vec<Location> {
    let (lines, mut locations) = (Vec::from_iter(source.text.lines()), Vec::new());
    for found in WARNING.captures_iter(message) {
        let (text, name) = (&found[2], &found[3]);
        let line: u32 = found[1].parse().unwrap_or(0);
        let code = lines.get((line as usize).wrapping_sub(1)).unwrap_or(&"");
        let applies = match name {
            // In C++ the sanitizer tells whether a function's end is really reached.
            MISSING_RETURN => source.language == "c" && ending == Ending::Clean,
            "main" => matches!(ending, Ending::ExitCode(_)),
            // `for (i; i < n; i++)` and `while (x = next())` do what was meant.
            "unused-value" => !code.contains("for") && code.contains(['=', '*', '+', '-']),
            "parentheses" if text.contains("assignment") => code.contains("if"),
            "type-limits" => code.contains("--"),
            _ => true,
        };
        if applies && let Some(message) = meaning(name, text) {
            locations.push(Location::new(LocationKind::Warning, line, message));
        }
    }
    locations
}

/// A `return` of a local variable's address. GCC returns null instead, so the caller crashes.
pub fn dangling_return(message: &str) -> Option<Location> {
    let mut warnings = WARNING.captures_iter(message);
    let found = warnings.find(|found| &found[3] == DANGLING_RETURN)?;
    let (line, message) = (found[1].parse().ok()?, meaning(&found[3], &found[2])?);
    Some(Location::new(LocationKind::Warning, line, message))
}

/// The line at which the compiler misses a `return`, in the function that has these lines.
pub fn missing_return(message: &str, function: &RangeInclusive<u32>) -> Option<u32> {
    let warnings = WARNING
        .captures_iter(message)
        .filter(|found| &found[3] == MISSING_RETURN);
    let lines = warnings.flat_map(|found| found[1].parse());
    lines.filter(|line| function.contains(line)).max()
}

/// Whether the compiler says that an unsigned value on this line is never below zero.
pub fn is_always_true(message: &str, line: u32) -> bool {
    let mut warnings = WARNING.captures_iter(message);
    warnings.any(|found| found[1].parse() == Ok(line) && is_unsigned_test(&found[3], &found[2]))
}

fn is_unsigned_test(name: &str, text: &str) -> bool {
    name == "type-limits" && text.contains("unsigned") && text.contains("always true")
}

fn meaning(name: &str, text: &str) -> Option<String> {
    Some(match name {
        MISSING_RETURN if text.starts_with("control reaches") => say!(
            "This function can reach its end without a `return`. Its result is then garbage.",
            "이 함수는 `return` 없이 끝날 수 있습니다. 그러면 반환값은 쓰레기 값이 됩니다."
        ),
        "main" => say!(
            "`main` must return `int`, or the exit code is garbage. Write `int main` and `return 0;`.",
            "`main`이 `int`를 반환하지 않으면 종료 코드가 쓰레기 값이 됩니다. `int main`과 `return 0;`을 쓰세요."
        ),
        "uninitialized" => say!(
            "A variable is read here before it is given a value.",
            "값을 넣기 전의 변수를 여기서 읽습니다."
        ),
        "format" if is_harmful_format(text) => say!(
            "The format does not match its argument. An `int` takes `%d`, a `long long` takes `%lld`, and `scanf` needs `&`.",
            "서식 지정자와 인자가 맞지 않습니다. `int`는 `%d`, `long long`은 `%lld`이고, `scanf`에는 `&`가 필요합니다."
        ),
        "parentheses" if text.contains("assignment") => say!(
            "This condition assigns with `=`. A comparison is `==`.",
            "조건식에서 `=`로 대입하고 있습니다. 비교는 `==`입니다."
        ),
        "parentheses" if text.contains("around comparison in operand") => say!(
            "The comparison is made before the operator beside it. Add parentheses, as in `(a & b) == c`.",
            "비교 연산이 옆의 연산보다 먼저 계산됩니다. `(a & b) == c`처럼 괄호를 쓰세요."
        ),
        "parentheses" if text.contains("mathematical meaning") => say!(
            "`a <= x <= b` does not test a range. Write `a <= x && x <= b`.",
            "`a <= x <= b`는 범위를 검사하지 않습니다. `a <= x && x <= b`로 쓰세요."
        ),
        "empty-body" if text.contains("if") => say!(
            "The `;` after this condition ends the `if`, so what follows always runs.",
            "조건 뒤의 `;`에서 `if`문이 끝나므로, 그다음 코드는 항상 실행됩니다."
        ),
        "unused-value" if text.contains("statement has no effect") => say!(
            "This statement has no effect. Was `==` meant to be `=`, or `*` to be `*=`?",
            "이 문장은 아무 효과가 없습니다. `=`를 `==`로, `*=`를 `*`로 잘못 쓰지 않았나요?"
        ),
        "sizeof-array-argument" | "sizeof-pointer-memaccess" => say!(
            "This `sizeof` gives the size of a pointer, not of the array. An array parameter is a pointer.",
            "이 `sizeof`는 배열이 아니라 포인터의 크기입니다. 매개변수로 받은 배열은 포인터입니다."
        ),
        "memset-elt-size" | "memset-transposed-args" => say!(
            "This `memset` does not fill the whole array. Its last argument is a count of bytes.",
            "이 `memset`은 배열 전체를 채우지 않습니다. 마지막 인자는 바이트 수입니다."
        ),
        "overflow" => say!(
            "This constant does not fit in its type, and becomes another value.",
            "이 상수는 자료형의 범위를 벗어나 다른 값이 됩니다."
        ),
        DANGLING_RETURN | "return-stack-address" => say!(
            "This returns the address of a local variable, which is gone once the function ends.",
            "지역 변수의 주소를 반환합니다. 지역 변수는 함수가 끝나면 사라집니다."
        ),
        "tautological-compare" if text.contains("self-comparison") => say!(
            "This compares a value with itself.",
            "같은 값끼리 비교하고 있습니다."
        ),
        _ if is_unsigned_test(name, text) => say!(
            "An unsigned value is never below zero, so `>= 0` is always true. Use a signed type.",
            "부호 없는 값은 0보다 작아질 수 없으므로 `>= 0`은 항상 참입니다. 부호 있는 자료형을 쓰세요."
        ),
        _ => return None,
    })
}

/// Printing a `size()` with `%d`, or reading into `&text`, is wrong too but works.
fn is_harmful_format(text: &str) -> bool {
    let Some((expected, given)) = text.split_once(", but argument") else {
        return false;
    };
    let is_wide = |kind: &str| kind.contains("long") || kind.contains("double");
    let is_real = |kind: &str| kind.contains("double") || kind.contains("float");
    let expected = expected
        .split_once("of type")
        .map_or(expected, |(_, kind)| kind);
    let differs = is_wide(expected) != is_wide(given)
        || is_real(expected) != is_real(given)
        || expected.contains('*') != given.contains('*');
    differs && !given.contains("long unsigned")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn warnings_about_code_that_works_are_left_out() {
        let message = "\
banrye-source:1:1: warning: format '%d' expects argument of type 'int', but argument 2 has type 'long long int' [-Wformat=]
banrye-source:2:1: warning: format '%d' expects argument of type 'int', but argument 2 has type 'size_type' {aka 'long unsigned int'} [-Wformat=]
banrye-source:3:1: warning: format '%s' expects argument of type 'char*', but argument 2 has type 'char (*)[9]' [-Wformat=]
banrye-source:4:1: warning: suggest parentheses around '&&' within '||' [-Wparentheses]
banrye-source:5:1: warning: suggest parentheses around assignment used as truth value [-Wparentheses]
banrye-source:6:1: warning: control reaches end of non-void function [-Wreturn-type]
banrye-source:7:1: warning: unused variable 'x' [-Wunused-variable]
banrye-source:9:1: warning: statement has no effect [-Wunused-value]
banrye-source:10:1: warning: statement has no effect [-Wunused-value]
vector.h:8:1: warning: 'x' is used uninitialized [-Wuninitialized]";
        let (language, name, text) = (
            "cpp",
            "a",
            "\n\n\n\nif (a = b)\n\n\n\nsync_with_stdio;\na == b;",
        );
        let lines = likely_bugs(
            message,
            Source {
                language,
                name,
                text,
            },
            Ending::Clean,
        )
        .into_iter()
        .map(|one| one.line);
        assert_eq!(Vec::from_iter(lines), [1, 5, 10]);
    }
}

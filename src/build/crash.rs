//! Reading the cause of a crash from what a runtime printed.

use std::sync::LazyLock;

use regex_lite::Regex;

use super::source::Source;
use crate::model::{Crash, Ending, Error, Result, Run};
use crate::text::{clip, pattern, say};

const OUT_OF_MEMORY: &str = r"(?m)^Exception in thread .* java\.lang\.OutOfMemoryError|^MemoryError|^terminate called .*std::bad_alloc|^libc\+\+abi: .*std::bad_alloc|^memory allocation of \d+ bytes failed|JavaScript heap out of memory|^fatal error: runtime: out of memory|^Too small (maximum|initial) heap";

/// Signs that the loader or the runtime gave up before the program began.
const NEVER_BEGAN: &[&str] = &[
    "error while loading shared libraries",
    "Library not loaded: ",
    "Error occurred during initialization of VM",
    "ASan runtime does not come first",
    "Shadow memory range interleaves",
    "ReserveShadowMemoryRange failed",
];

/// Signs that a thread ended with an exception.
const THREAD_DEATHS: &[&str] = &[
    "Exception in thread ",
    "Exception ignored in thread ",
    " panicked at ",
];

/// For each runtime, the exception and then its line. `FILE` is the program's own file.
const CRASHES: &[(&str, &str)] = &[
    (
        r"(?s)^.*Traceback \(most recent call last\):\n(?:\s[^\n]*\n)*(?<text>(?<name>[^:\n]+)[^\n]*)",
        r#"(?s)^.*File "FILE", line (\d+)"#,
    ),
    (
        r#"Exception in thread "[^"]*" (?<text>(?<name>[^:\n]+).*)"#,
        r"\tat .*\(FILE:(\d+)\)",
    ),
    (
        r"(?<name>panic)ked at .*:\n(?<text>.+)",
        r"panicked at FILE:(\d+)",
    ),
    (r"(?<text>has (?<name>overflow)ed its stack)", "$^"),
    (r"throwing an instance of '(?<text>(?<name>.+))'", "$^"),
    (
        r"uncaught exception of type (?<text>(?<name>\S*\w).*)",
        "$^",
    ),
    (
        r"(?m)^(?:panic|fatal error): (?<text>(?<name>[^\[\d\n]+).*)",
        r"\tFILE:(\d+)",
    ),
    (r"(?<text>(?<name>[Aa]ssertion) .*failed)", r"FILE:(\d+)"),
    (
        r":\d+: runtime error: (?<text>(?<name>[a-z ]+).*)",
        r"FILE:(\d+)",
    ),
    (
        r"ERROR: (?<text>AddressSanitizer: (?<name>[\w-]+))",
        r"FILE:(\d+)",
    ),
    (r"(?m)^(?<text>(?<name>\w*Error)\b.*)", r"FILE:(\d+)"),
];

static OUT_OF_MEMORY_PATTERN: LazyLock<Regex> = LazyLock::new(|| pattern(OUT_OF_MEMORY));
static THREAD_ID: LazyLock<Regex> = LazyLock::new(|| pattern(r"(?m)^(thread '.*') \(\d+\)"));
static EXCEPTIONS: LazyLock<Vec<Regex>> =
    LazyLock::new(|| CRASHES.iter().map(|crash| pattern(crash.0)).collect());

/// Names what ended the run, and tells running out of memory from other crashes.
pub fn explain(run: &mut Run, source: Option<Source<'_>>) -> Result<()> {
    if let Ending::Crashed(_) = run.ending {
        run.crash.get_or_insert_default().name = run.killed_by.clone();
    }
    // A thread's number differs from run to run, and a report must not.
    if let Ok(stderr) = str::from_utf8(&run.stderr)
        && stderr.contains("thread '")
    {
        run.stderr = THREAD_ID.replace_all(stderr, "$1").into_owned().into();
    }
    let has_crashed = run.ending.is_error();
    if run.stderr.is_empty() || !(has_crashed || run.ending == Ending::Clean) {
        return Ok(());
    }
    let stderr = String::from_utf8_lossy(&run.stderr);
    // In Java and Python, a program still exits with 0 after an exception has ended one of its threads.
    if (has_crashed || run.stdout.is_empty()) && OUT_OF_MEMORY_PATTERN.is_match(&stderr) {
        (run.ending, run.crash) = (Ending::OverMemory, None);
    } else if has_crashed
        && run.stdout.is_empty()
        && NEVER_BEGAN.iter().any(|sign| {
            stderr.contains(sign) && source.is_none_or(|source| !source.text.contains(sign))
        })
    {
        let message = clip(stderr.trim(), 400);
        return Err(Error::judge(say!(
            "the program could not start. If it works outside banrye, try --allow-read or --no-sandbox\n{message}",
            "프로그램을 시작하지 못했습니다. banrye 밖에서는 잘 된다면 --allow-read나 --no-sandbox를 써 보세요\n{message}"
        )));
    } else if has_crashed || THREAD_DEATHS.iter().any(|sign| stderr.contains(sign)) {
        run.crash = exception(&stderr, source.map(|source| source.name)).or(run.crash.take());
    }
    Ok(())
}

fn exception(stderr: &str, file: Option<&str>) -> Option<Crash> {
    let (found, (_, line)) = EXCEPTIONS
        .iter()
        .zip(CRASHES)
        .find_map(|(pattern, crash)| Some((pattern.captures(stderr)?, crash)))?;
    let file = file.map_or(r#"[^\s"():]+"#.to_owned(), regex_lite::escape);
    let line = Regex::new(&line.replace("FILE", &file)).ok();
    Some(Crash {
        name: clip(found["name"].trim(), 160),
        message: clip(found["text"].trim(), 160),
        line: line.and_then(|line| line.captures(stderr)?.get(1)?.as_str().parse().ok()),
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_line_is_the_innermost_in_the_programs_own_file() {
        for (stderr, expected) in [
            (
                "Traceback (most recent call last):\n  File \"a b\", line 9, in <module>\n    f()\n  File \"a b\", line 4, in f\n    g()\n  File \"copy.py\", line 70\nKeyError: 3\n",
                "KeyError | KeyError: 3 | Some(4)",
            ),
            (
                "Exception in thread \"main\" java.util.NoSuchElementException\n\tat java.base/Scanner.next(Scanner.java:1)\n\tat Main.f(a b:7)\n\tat Main.main(a b:2)\n",
                "java.util.NoSuchElementException | java.util.NoSuchElementException | Some(7)",
            ),
            (
                "\nthread 'main' (7) panicked at a b:5:9:\nindex out of bounds\n",
                "panic | index out of bounds | Some(5)",
            ),
            (
                "panic: runtime error: index out of range [5] with length 3\n\ngoroutine 1 [running]:\nmain.main()\n\ta b:8 +0x1d\n",
                "runtime error: index out of range | runtime error: index out of range [5] with length 3 | Some(8)",
            ),
            (
                "terminate called after throwing an instance of 'std::out_of_range'\n",
                "std::out_of_range | std::out_of_range | None",
            ),
            (
                "a b:3\nx.y\n^\n\nTypeError: no y\n    at a b:8:1\n",
                "TypeError | TypeError: no y | Some(3)",
            ),
        ] {
            let crash = exception(stderr, Some("a b")).unwrap();
            let found = format!("{} | {} | {:?}", crash.name, crash.message, crash.line);
            assert_eq!(found, expected);
        }
    }

    #[test]
    fn words_on_standard_error_never_fail_a_run_that_answered() {
        let mut run = Run {
            stderr: b"MemoryError\n".to_vec(),
            ..Run::printing("16\n")
        };
        explain(&mut run, None).unwrap();
        assert_eq!(run.ending, Ending::Clean);
    }
}

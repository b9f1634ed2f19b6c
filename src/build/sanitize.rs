//! Judging C and C++ with the compiler's sanitizers.

use std::sync::LazyLock;

use regex_lite::Regex;

use crate::model::{CrashKind, Ending, Limits, Run, judge};
use crate::text::pattern;

pub const FLAGS: &[&str] = if cfg!(windows) {
    MINGW_FLAGS
} else {
    SANITIZER_FLAGS
};

/// MinGW has no sanitizer libraries. Its own library can check containers, and a trap needs none.
const MINGW_FLAGS: &[&str] = &[
    "-O1",
    "-D_GLIBCXX_DEBUG",
    "-fsanitize=undefined",
    "-fsanitize-undefined-trap-on-error",
];

const SANITIZER_FLAGS: &[&str] = &[
    "-O1",
    "-g",
    "-fno-omit-frame-pointer",
    "-fsanitize=address,undefined",
    "-fno-sanitize-recover=all",
    "-D_GLIBCXX_ASSERTIONS",
    // In libc++'s other modes, a failed assertion stops the program without a word.
    "-D_LIBCPP_HARDENING_MODE=_LIBCPP_HARDENING_MODE_DEBUG",
];

/// The leak checker cannot work in the sandbox. With `handle_*`, a failed assertion gives its stack.
pub const ENVIRONMENT: &[(&str, &str)] = &[
    (
        "ASAN_OPTIONS",
        "detect_leaks=0:handle_abort=1:handle_sigill=1:handle_sigtrap=1:quarantine_size_mb=64",
    ),
    ("UBSAN_OPTIONS", "print_stacktrace=1"),
];

/// Reports that the sanitizers' own use of memory may have caused.
const INFLATED: &[&str] = &["stack-overflow", "out-of-memory", "allocation-size-too-big"];

static REPORT: LazyLock<Regex> =
    LazyLock::new(|| pattern(r":\d+: runtime error: |ERROR: AddressSanitizer: ([\w-]+)"));
static NUMBERS: LazyLock<Regex> = LazyLock::new(|| {
    pattern(
        r"(?s)\nShadow bytes around.*|==\d+==| *#\d+ \w+ in (?:__libc_|_start)[^\n]*\n|(0x)[0-9a-f]{8,}",
    )
});

/// Room for what the sanitizers add to a program that keeps to `limits`.
pub fn inflated(limits: Limits) -> Limits {
    Limits {
        time: limits.time * 5,
        memory_mb: limits.memory_mb * 3 + 256,
        ..limits
    }
}

/// Whether a sanitized run earns its verdict under the real `limits`. If not, the ordinary build decides.
///
/// A run with a report is changed so that it is judged RE: its time and memory are cut to the limits.
/// Process numbers and addresses are taken out of the report, since they differ from run to run.
pub fn settles(run: &mut Run, limits: &Limits) -> bool {
    if run.ending == Ending::Clean {
        return judge(run, limits).is_none();
    }
    let stderr = String::from_utf8_lossy(&run.stderr);
    let is_fault = REPORT.captures(&stderr).is_some_and(|report| {
        let kind = report.get(1).map_or("", |kind| kind.as_str());
        !INFLATED.contains(&kind)
    });
    let is_mingw_fault = cfg!(windows)
        && (run.ending == Ending::Crashed(CrashKind::Trap)
            || stderr.contains("Objects involved in the operation"));
    if !(is_fault || is_mingw_fault) || !run.ending.is_error() {
        return false;
    }
    run.stderr = NUMBERS.replace_all(&stderr, "$1").into_owned().into();
    run.cpu = run.cpu.min(limits.time);
    run.memory_kb = run.memory_kb.min(limits.memory_kb());
    true
}

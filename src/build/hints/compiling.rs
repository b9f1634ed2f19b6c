//! The usual causes of a compile error: another compiler's dialect, or a missing library.

use std::sync::LazyLock;

use regex_lite::Regex;

use super::lines::live_lines;
use super::silence;
use crate::build::source::Source;
use crate::text::{clip, pattern, say};

static NOT_PORTABLE: LazyLock<Regex> = LazyLock::new(|| {
    pattern(
        r"\b((?:\w*scanf|\w*printf|fopen|freopen|strcpy|memcpy|gets)_s|(?:stdafx|pch|conio|tchar|[Ww]indows)\.h|bits/stdc\+\+\.h)\b",
    )
});

static MISSING_HEADER: LazyLock<Regex> =
    LazyLock::new(|| pattern(r"fatal error: '?([^\s':]+)(?:: No such file|' file not found)"));

static MISSING_CRATE: LazyLock<Regex> = LazyLock::new(|| {
    pattern(
        r"(?:undeclared crate or module|unlinked crate|missing crate|can't find crate for) `(\w+)`",
    )
});

pub fn hint(source: Source<'_>, message: &str) -> Option<String> {
    let lacks_main = [
        "reference to `main'",
        "\"_main\"",
        "`main` function not found",
    ];
    if lacks_main.iter().any(|sign| message.contains(sign)) {
        return silence::no_main(source);
    }
    not_portable(source, message)
        .or_else(|| missing_header(message))
        .or_else(|| missing_crate(source, message))
}

fn missing_header(message: &str) -> Option<String> {
    let header = clip(&MISSING_HEADER.captures(message)?[1], 80);
    Some(match header.split('/').next() {
        Some("boost") => say!(
            "the header {header} was not found. It belongs to Boost: install that (Debian, Ubuntu: apt install libboost-dev; macOS: brew install boost), or name its folder with -I DIR",
            "{header} 헤더를 찾지 못했습니다. Boost의 헤더입니다. Boost를 설치하거나(Debian, Ubuntu: apt install libboost-dev; macOS: brew install boost) 그 폴더를 -I DIR로 지정하세요"
        ),
        Some("atcoder") => say!(
            "the header {header} was not found. It belongs to the AtCoder Library: download github.com/atcoder/ac-library, and name its folder with -I DIR",
            "{header} 헤더를 찾지 못했습니다. AtCoder Library의 헤더입니다. github.com/atcoder/ac-library를 내려받고 그 폴더를 -I DIR로 지정하세요"
        ),
        Some("testlib.h") => say!(
            "the header testlib.h was not found. Name it with --testlib FILE",
            "testlib.h 헤더를 찾지 못했습니다. --testlib FILE로 위치를 알려 주세요"
        ),
        _ => say!(
            "the header {header} was not found. If it belongs to a library, name the library's folder with -I DIR",
            "{header} 헤더를 찾지 못했습니다. 라이브러리의 헤더라면 그 폴더를 -I DIR로 지정하세요"
        ),
    })
}

fn missing_crate(source: Source<'_>, message: &str) -> Option<String> {
    let name = clip(&MISSING_CRATE.captures(message)?[1], 80);
    // A forgotten `use std::io` draws the same message.
    let is_crate = ["use", "extern crate"]
        .iter()
        .any(|word| source.text.contains(&format!("{word} {name}")))
        || !message.contains(&format!("use std::{name};"));
    is_crate.then(|| say!(
        "it uses the crate `{name}`, and banrye builds a source without Cargo. Run `cargo build --release`, and give the executable in target/release in place of the source",
        "`{name}` 크레이트를 쓰는데, banrye는 Cargo 없이 소스만 빌드합니다. `cargo build --release`를 실행한 뒤 소스 대신 target/release의 실행 파일을 지정하세요"
    ))
}

fn not_portable(Source { name, text, .. }: Source<'_>, message: &str) -> Option<String> {
    let mut errors = message
        .lines()
        .filter(|line| line.contains("error") || line.contains("undefined"));
    let word = errors.find_map(|line| NOT_PORTABLE.find(line))?.as_str();
    let (line, _) = live_lines(text).find(|(_, line)| line.contains(word))?;
    Some(match word.strip_suffix("_s") {
        Some(standard) => say!(
            "line {line} of {name} uses {word}, which only Visual Studio has. Use {standard}",
            "{name}의 {line}번째 줄에 쓴 {word} 함수는 Visual Studio에만 있습니다. {standard} 함수를 쓰세요"
        ),
        None if word.starts_with("bits") => say!(
            "line {line} of {name} includes {word}, which only GCC has. Install GCC (macOS: brew install gcc), or include the standard headers",
            "{name}의 {line}번째 줄에 있는 {word} 헤더는 GCC에만 있습니다. GCC를 설치하거나(macOS: brew install gcc) 표준 헤더를 쓰세요"
        ),
        None => say!(
            "line {line} of {name} includes {word}, which belongs to Visual Studio or Windows. Remove that line",
            "{name}의 {line}번째 줄에 있는 {word} 헤더는 Visual Studio나 Windows 전용입니다. 그 줄을 지우세요"
        ),
    })
}

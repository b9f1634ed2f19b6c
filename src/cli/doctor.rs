//! `doctor`, and the warning that a sandbox is incomplete.

use serde_json::json;

use super::arguments::Common;
use super::context::open_builder;
use super::{Exit, output};
use crate::build::default_languages_file;
use crate::model::{Error, Result};
use crate::report::terminal::{self, BAD, GOOD, PLAIN, Page, STRONG};
use crate::run::{Guard, interrupt, platform};
use crate::text::{either, say};

const GUARDS: [(Guard, &str); 4] = [
    (Guard::Files, "files"),
    (Guard::Network, "network"),
    (Guard::Signals, "signals"),
    (Guard::Processes, "processes"),
];

/// What a guard stops, and what it needs.
fn describe(guard: Guard) -> (&'static str, &'static str) {
    match guard {
        Guard::Files => (
            either("reading and writing your files", "내 파일 읽기와 쓰기"),
            "Landlock, Linux 5.13",
        ),
        Guard::Network => (
            either("using the network", "네트워크 사용"),
            "seccomp, Linux",
        ),
        Guard::Signals => (
            either(
                "signalling other processes",
                "다른 프로세스에 시그널 보내기",
            ),
            "Landlock, Linux 6.12",
        ),
        Guard::Processes => (
            either("leaving processes behind", "프로세스 남기기"),
            "seccomp, Linux",
        ),
    }
}

pub fn check_sandbox(common: &Common) -> Result<()> {
    let platform = platform();
    let missing = GUARDS
        .iter()
        .filter(|(guard, _)| !platform.offers(*guard))
        .map(|&(guard, _)| describe(guard));
    let missing = missing
        .map(|(stops, needs)| format!("{stops} ({needs})"))
        .collect::<Vec<_>>()
        .join(", ");
    if common.no_sandbox || missing.is_empty() {
        return Ok(());
    }
    let message = say!(
        "on this system the sandbox cannot keep a program from {missing}",
        "이 시스템에서는 샌드박스가 다음을 막지 못합니다: {missing}"
    );
    if common.require_sandbox {
        return Err(Error::judge(message).at("--require-sandbox"));
    }
    terminal::warn(&message);
    Ok(())
}

pub fn run(common: &Common) -> Result<Exit> {
    interrupt::defer();
    let (builder, platform, mut page) = (open_builder(common)?, platform(), Page::default());
    let survey: Vec<_> = builder.survey().collect();
    interrupt::check()?;
    let state = |is_fine| {
        if is_fine {
            (GOOD, either("ok", "정상").to_owned())
        } else {
            (BAD, either("missing", "없음").to_owned())
        }
    };

    page.line(STRONG, &say!("Toolchains", "언어별 도구"));
    let toolchain = |(name, version): &(&str, Result<&str>)| {
        let detail = version.as_ref().map_or_else(
            |error| error.message.replace('\n', " "),
            |&version| version.to_owned(),
        );
        vec![
            (PLAIN, format!("  {name}")),
            state(version.is_ok()),
            (PLAIN, detail),
        ]
    };
    page.table("<<<", &survey.iter().map(toolchain).collect::<Vec<_>>());
    page.gap();
    page.line(
        STRONG,
        &say!("The sandbox keeps a program from", "샌드박스가 막는 것"),
    );
    let guards = GUARDS.map(|(guard, name)| {
        (
            name,
            describe(guard),
            platform.offers(guard) && !common.no_sandbox,
        )
    });
    page.table(
        "<<<",
        &guards.map(|(_, (stops, needs), holds)| {
            vec![
                (PLAIN, format!("  {stops}")),
                state(holds),
                (PLAIN, needs.to_owned()),
            ]
        }),
    );
    page.gap();
    let cache = builder.cache_folder()?.display().to_string();
    let languages = common
        .languages
        .clone()
        .or_else(default_languages_file)
        .unwrap_or_default()
        .display()
        .to_string();
    page.labelled(either("Platform", "플랫폼"), platform.name());
    page.labelled(either("Cache", "캐시"), &cache);
    page.labelled(either("Your languages", "사용자 언어 설정"), &languages);

    let toolchains = survey.iter().map(|(name, version)| json!({"language": name, "version": version.as_ref().ok(), "error": version.as_ref().err()}));
    let sandbox: serde_json::Map<_, _> = guards
        .iter()
        .map(|&(name, _, holds)| (name.to_owned(), holds.into()))
        .collect();
    let report = json!({"platform": platform.name(), "toolchains": toolchains.collect::<Vec<_>>(), "sandbox": sandbox, "cache": cache, "languages": languages});
    output::print_either(common.json, &page, report)?;
    Ok(Exit::JudgeFailed.when(common.require_sandbox && guards.iter().any(|&(.., holds)| !holds)))
}

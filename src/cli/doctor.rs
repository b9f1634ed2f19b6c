//! `doctor`: which languages, which verdicts and which parts of the sandbox work on this machine.

use serde_json::{Map, Value, json};

use super::builder::{BuildArgs, PROTECTIONS, prevented_by};
use super::exit::Exit;
use super::self_check::Misbehaviour;
use crate::build::{Builder, default_languages_file};
use crate::model::{Judgement, Result};
use crate::report::stdout;
use crate::report::terminal::{BAD, GOOD, PLAIN, Page, STRONG};
use crate::run::{Executor, NativeExecutor, interrupt};
use crate::text::either;

pub fn run(builder: &Builder, arguments: &BuildArgs, as_json: bool) -> Result<Exit> {
    interrupt::defer();
    let mut page = Page::default();
    let toolchains = add_toolchains(&mut page, builder);
    interrupt::check()?;
    let verdicts = add_verdicts(&mut page, builder);
    interrupt::check()?;
    let sandbox = add_sandbox(&mut page, arguments);
    let is_refused = arguments.require_sandbox && sandbox.values().any(|holds| *holds == false);

    let platform = NativeExecutor::platform_name();
    let cache = builder.cache_folder()?.display().to_string();
    let languages = arguments.languages.clone().or_else(default_languages_file);
    let languages = languages.unwrap_or_default().display().to_string();
    page.labelled(either("Platform", "플랫폼"), platform);
    page.labelled(either("Cache", "캐시"), &cache);
    page.labelled(either("Your languages", "사용자 언어 설정"), &languages);
    let report = json!({"platform": platform, "toolchains": toolchains, "verdicts": verdicts, "sandbox": sandbox, "cache": cache, "languages": languages});
    stdout::print_either(as_json, &page, report)?;
    Ok(Exit::JudgeFailed.when(is_refused || verdicts.iter().any(|one| one["ok"] == false)))
}

fn add_toolchains(page: &mut Page, builder: &Builder) -> Vec<Value> {
    let (mut rows, mut report) = (Vec::new(), Vec::new());
    for (name, version) in builder.versions() {
        let detail = version
            .as_ref()
            .map_or_else(|error| error.message.as_str(), |text| *text);
        let mut lines = detail.lines().filter(|line| !line.trim().is_empty());
        rows.push(row(name, version.is_ok(), lines.next().unwrap_or_default()));
        for line in lines {
            rows.push(["", "", line].map(|text| (PLAIN, text.to_owned())).into());
        }
        report.push(
            json!({"language": name, "version": version.as_ref().ok(), "error": version.err()}),
        );
    }
    page.line(STRONG, either("Toolchains", "언어별 도구"));
    page.table("<<<", &rows);
    page.gap();
    report
}

fn add_verdicts(page: &mut Page, builder: &Builder) -> Vec<Value> {
    let (mut rows, mut report) = (Vec::new(), Vec::new());
    for program in Misbehaviour::ALL {
        let (verdict, detail) = match program.judged(builder) {
            Ok(Judgement { verdict, detail }) => (Some(verdict), detail.unwrap_or_default()),
            Err(error) => (None, error.message),
        };
        let is_right = verdict == Some(program.deserves());
        let letters = verdict
            .map(|verdict| format!("{verdict}: "))
            .unwrap_or_default();
        let mut cells = row(program.title(), is_right, &(letters + &detail));
        if !is_right {
            cells[1].1 = either("wrong", "오류").into();
        }
        rows.push(cells);
        report.push(
            json!({"program": program.id(), "verdict": verdict, "ok": is_right, "detail": detail}),
        );
    }
    page.line(
        STRONG,
        either("Verdicts on this computer", "이 컴퓨터에서의 판정"),
    );
    page.table("<<<", &rows);
    page.gap();
    report
}

fn add_sandbox(page: &mut Page, arguments: &BuildArgs) -> Map<String, Value> {
    let (mut rows, mut report) = (Vec::new(), Map::new());
    for (protection, name, needs) in PROTECTIONS {
        let holds = NativeExecutor::offers(protection) && !arguments.no_sandbox;
        rows.push(row(
            prevented_by(protection),
            holds,
            if cfg!(windows) { "" } else { needs },
        ));
        report.insert(name.to_owned(), holds.into());
    }
    page.line(
        STRONG,
        either("The sandbox keeps a program from", "샌드박스가 막는 것"),
    );
    page.table("<<<", &rows);
    page.gap();
    report
}

fn row(name: &str, works: bool, detail: &str) -> Vec<(anstyle::Style, String)> {
    let state = if works {
        (GOOD, either("ok", "정상").into())
    } else {
        (BAD, either("missing", "없음").into())
    };
    vec![(PLAIN, format!("  {name}")), state, (PLAIN, detail.into())]
}

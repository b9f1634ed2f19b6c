//! Groups of flags that several commands share.

use std::path::PathBuf;
use std::time::Duration;

use clap::{Args, value_parser};

use crate::engine::SearchRange;
use crate::model::{Error, Limits, Result};
use crate::report::{Format, ReportFiles};
use crate::submissions::{LimitOverrides, Preparer};
use crate::text::{either, say};

const DEFAULT_DURATION: Duration = Duration::from_secs(10);
const FIX_TIME_VARIABLE: &str = "BANRYE_FIX_TIME";
const DEFAULT_FIX_TIME: Duration = Duration::from_secs(60);
const MAX_FIX_TIME: Duration = Duration::from_secs(86_400);

/// Which cases to use.
#[derive(Args)]
pub struct CaseArgs {
    #[arg(long, value_name = "DIR", help = either("Only these cases. Default: saved counterexamples, then the problem's own", "이 케이스만 씁니다. 기본값: 저장된 반례와 문제에 딸린 케이스"))]
    pub cases: Vec<PathBuf>,
    #[arg(long, value_name = "DIR", help = save_help())]
    pub save: Option<PathBuf>,
}

pub fn program_help() -> &'static str {
    either(
        "A source file, an executable, the word `reference`, or `cmd:` and a command line",
        "소스 파일, 실행 파일, `reference`(기준 풀이), 또는 `cmd:`로 시작하는 명령",
    )
}

pub fn save_help() -> &'static str {
    either(
        "Where counterexamples are saved. Default: ./counterexamples/PROBLEM",
        "반례를 저장하는 폴더. 기본값: ./counterexamples/문제",
    )
}

/// How submissions are run.
#[derive(Args)]
pub struct LimitArgs {
    #[arg(long, value_name = "SECONDS", value_parser = time_limit, help = either("Exactly this much CPU time, with no language bonus", "CPU 시간 제한(초). 언어별 추가 시간을 붙이지 않습니다"))]
    time_limit: Option<Duration>,
    #[arg(long, value_name = "MB", value_parser = memory_limit, help = either("Exactly this much memory, with no language bonus", "메모리 제한. 언어별 추가 메모리를 붙이지 않습니다"))]
    memory_limit: Option<u64>,
    #[arg(long, help = either("A fresh process for every run, as `test` always has", "`test`처럼 실행할 때마다 새 프로세스를 씁니다"))]
    pub cold: bool,
}

impl LimitArgs {
    pub fn overrides(&self) -> LimitOverrides {
        LimitOverrides {
            time: self.time_limit,
            memory_mb: self.memory_limit,
        }
    }
}

/// How much is said about a failure.
#[derive(Args)]
pub struct ExplainArgs {
    #[arg(long, help = either("Stop at the counterexample: no name, line or fix", "반례까지만 보여 줍니다. 실수 유형, 틀린 줄, 고치는 법은 찾지 않습니다"))]
    no_explain: bool,
}

impl ExplainArgs {
    /// A search for a fix takes longer than judging does, so a class gets none.
    pub fn apply(&self, preparer: &mut Preparer<'_>, is_class: bool) -> Result<()> {
        (preparer.inspects, preparer.diagnoses) = (!self.no_explain, !self.no_explain);
        if !self.no_explain && !is_class {
            let given = std::env::var(FIX_TIME_VARIABLE)
                .ok()
                .filter(|text| !text.is_empty());
            let time = given.map_or(Ok(DEFAULT_FIX_TIME), |text| duration(&text));
            let time = time.map_err(|cause| Error::input(cause).at(FIX_TIME_VARIABLE))?;
            preparer.fix_time = time.min(MAX_FIX_TIME);
        }
        Ok(())
    }
}

/// Which report files to write.
#[derive(Args)]
pub struct ReportArgs {
    #[arg(long, value_name = "FILE", help = either("Also write a report as one HTML page", "보고서를 HTML 파일로도 저장합니다"))]
    html: Option<PathBuf>,
    #[arg(long, value_name = "FILE", help = either("Also write a report as JUnit XML", "보고서를 JUnit XML로도 저장합니다"))]
    pub junit: Option<PathBuf>,
    #[arg(long, value_name = "FILE", help = either("Also write a table with one row for each program, for a spreadsheet", "프로그램마다 한 줄씩인 표를 엑셀용 CSV로도 저장합니다"))]
    csv: Option<PathBuf>,
}

impl ReportArgs {
    pub fn wanted(&self) -> Vec<(Format, PathBuf)> {
        let all = [
            (Format::Html, &self.html),
            (Format::Junit, &self.junit),
            (Format::Csv, &self.csv),
        ];
        all.into_iter()
            .filter_map(|(format, path)| Some((format, path.clone()?)))
            .collect()
    }

    pub fn has_files(&self) -> bool {
        !self.wanted().is_empty()
    }

    pub fn files(&self) -> Result<ReportFiles> {
        ReportFiles::new(self.wanted())
    }
}

/// When a search stops.
#[derive(Args)]
pub struct SearchLength {
    #[arg(long, value_name = "N", value_parser = value_parser!(u64).range(1..1 << 62), help = either("Stop after this many inputs", "입력을 이만큼 시험하면 멈춥니다"))]
    pub tests: Option<u64>,
    #[arg(long = "for", value_name = "TIME", value_parser = duration, help = either("Stop after this long, as in 30s or 5m. With neither this nor --tests: 10s", "이 시간(예: 30s, 5m)이 지나면 멈춥니다. --tests도 없으면 10초"))]
    duration: Option<Duration>,
}

impl SearchLength {
    pub fn range(&self) -> SearchRange {
        SearchRange {
            end: self.tests.unwrap_or(u64::MAX),
            duration: self
                .duration
                .or(self.tests.is_none().then_some(DEFAULT_DURATION)),
            first: 0,
            step: 1,
        }
    }
}

/// The K/N of `--shard`.
#[derive(Clone, Copy)]
pub struct Part {
    pub part: u64,
    pub of: u64,
}

impl Part {
    pub const WHOLE: Self = Self { part: 1, of: 1 };
}

pub fn part(text: &str) -> std::result::Result<Part, String> {
    if let Some((part, of)) = text.split_once('/')
        && let (Ok(part), Ok(of)) = (part.parse::<u32>(), of.parse::<u32>())
        && (1..=of).contains(&part)
    {
        return Ok(Part {
            part: part.into(),
            of: of.into(),
        });
    }
    Err(say!(
        "expected K/N with K from 1 to N, as in 2/8",
        "2/8처럼 K/N 꼴로 써야 합니다. K는 1 이상 N 이하입니다"
    ))
}

fn duration(text: &str) -> std::result::Result<Duration, String> {
    if let Ok(seconds) = text.parse()
        && let Ok(duration) = Duration::try_from_secs_f64(seconds)
    {
        return Ok(duration);
    }
    humantime::parse_duration(text).map_err(|_| {
        say!(
            "expected a time, as in 1.5, 30s or 5m",
            "1.5, 30s, 5m처럼 시간을 써야 합니다"
        )
    })
}

fn time_limit(text: &str) -> std::result::Result<Duration, String> {
    Limits::checked_time(duration(text)?.as_secs_f64())
}

fn memory_limit(text: &str) -> std::result::Result<u64, String> {
    let megabytes = text.parse().map_err(|_| {
        say!(
            "expected a whole number of MB",
            "MB 단위의 정수를 써야 합니다"
        )
    })?;
    Limits::checked_memory(megabytes)
}

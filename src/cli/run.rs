//! `run`.

use std::ffi::OsString;
use std::io::{self, Write};
use std::path::PathBuf;

use clap::Args;
use serde::Serialize;
use serde_json::json;

use super::exit::Exit;
use super::options::{LimitArgs, program_help};
use super::setup::Setup;
use super::stdin::open_input;
use crate::disk::{MAX_INPUT_MB, read_stream};
use crate::model::{FailedRun, Location, Result, Run, Test, Verdict, judge};
use crate::report::stdout::{print_data, print_json};
use crate::report::terminal::{self, BAD, FAINT, GOOD, PLAIN, Page};
use crate::run::interrupt;

use crate::text::{either, normalize, plain, say};

/// What to run, and on what.
#[derive(Args)]
pub struct RunArgs {
    #[arg(help = program_help())]
    pub program: OsString,
    #[arg(help = either("The input. Default: standard input", "입력 파일. 기본값: 표준 입력"))]
    file: Option<PathBuf>,
    #[command(flatten)]
    limits: LimitArgs,
}

/// One run, whose output is not checked.
#[derive(Serialize)]
struct Outcome {
    program: String,
    /// `None` if it ended cleanly.
    verdict: Option<Verdict>,
    detail: Option<String>,
    output: String,
    stderr: String,
    cpu_ms: f64,
    wall_ms: f64,
    memory_kb: u64,
    hints: Vec<String>,
    locations: Vec<Location>,
}

pub fn run(setup: &Setup, arguments: &RunArgs) -> Result<Exit> {
    if setup.problem.interactor().is_some() {
        terminal::warn(&say!(
            "the problem is interactive, but `run` gives the program this input and no interactor. `banrye test` shows the dialogue",
            "인터랙티브 문제이지만 `run`은 인터랙터 없이 입력을 그대로 넘겨줍니다. 주고받은 내용은 `banrye test`로 볼 수 있습니다"
        ));
    }
    let (stream, name) = open_input(arguments.file.as_deref())?;
    let input = normalize(read_stream(stream, name, MAX_INPUT_MB)?);
    interrupt::defer();
    let mut preparer = setup.preparer(&arguments.limits, []);
    preparer.keeps_all_errors = true;
    let prepared = preparer.prepare(&arguments.program)?;
    let submission = preparer.submission(&prepared);
    setup.progress.clear();
    let run = submission.cold.run(&input)?;
    let judgement = judge(&run, &submission.cold.limits());
    let mut outcome = Outcome::of(&submission.name, &run);
    if let Some(judgement) = judgement {
        (outcome.verdict, outcome.detail) = (Some(judgement.verdict), judgement.detail);
    }
    if !setup.json {
        outcome.print_run()?;
    }
    if let (Some(verdict), Some(inspector)) = (outcome.verdict, &submission.inspector) {
        let failure = FailedRun {
            test: &Test::of(input),
            run: &run,
            verdict,
            often_passes: false,
            sample: None,
        };
        outcome.hints = inspector.hints(&failure);
        outcome.locations = inspector.locations(&failure)?;
        setup.progress.clear();
    }
    if setup.json {
        print_json(json!(outcome))?;
    } else {
        outcome.print_causes();
    }
    Ok(Exit::ProgramFailed.when(outcome.verdict.is_some()))
}

impl Outcome {
    fn of(program: &str, run: &Run) -> Self {
        Self {
            program: program.to_owned(),
            verdict: None,
            detail: None,
            output: String::from_utf8_lossy(&run.stdout).into_owned(),
            stderr: String::from_utf8_lossy(&run.stderr).into_owned(),
            cpu_ms: run.cpu.as_micros() as f64 / 1000.0,
            wall_ms: run.wall.as_micros() as f64 / 1000.0,
            memory_kb: run.memory_kb,
            hints: Vec::new(),
            locations: Vec::new(),
        }
    }

    /// Standard output gets the program's output alone, so that it can be piped.
    fn print_run(&self) -> Result<()> {
        let [output, errors] =
            [&self.output, &self.stderr].map(|text| plain(&text.replace("\r\n", "\n")));
        print_data(|out| out.write_all(output.as_bytes()))?;
        let line_end = |text: &str| {
            if text.is_empty() || text.ends_with('\n') {
                ""
            } else {
                "\n"
            }
        };
        let _ = write!(
            io::stderr(),
            "{}{errors}{}",
            line_end(&output),
            line_end(&errors)
        );
        let mut page = Page::default();
        match self.verdict {
            None => page.put(GOOD, either("Ended cleanly", "정상 종료")),
            Some(verdict) => page.put(BAD, &format!("{verdict} {}", verdict.meaning())),
        };
        if let Some(detail) = &self.detail {
            page.put(PLAIN, &format!(": {detail}"));
        }
        if self.verdict != Some(Verdict::Ce) {
            let (cpu, wall, megabytes) =
                (self.cpu_ms, self.wall_ms, self.memory_kb as f64 / 1024.0);
            page.put(
                FAINT,
                &say!(
                    "  (CPU {cpu:.0} ms, wall {wall:.0} ms, memory {megabytes:.1} MB)",
                    "  (CPU {cpu:.0} ms, 실제 시간 {wall:.0} ms, 메모리 {megabytes:.1} MB)"
                ),
            );
        }
        page.end_line();
        print_aside(&page);
        Ok(())
    }

    fn print_causes(&self) {
        let mut page = Page::default();
        terminal::locations(&mut page, &self.program, &self.locations);
        for hint in &self.hints {
            page.labelled(either("Hint", "힌트"), hint);
        }
        print_aside(&page);
    }
}

/// If standard error is closed, there is nobody to tell.
fn print_aside(page: &Page) {
    let _ = write!(anstream::stderr(), "{page}");
}

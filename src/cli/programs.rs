//! From a PROGRAM argument to something that the engine can run.

use std::ffi::{OsStr, OsString};
use std::path::Path;
use std::sync::Arc;
use std::time::Instant;

use super::arguments::Running;
use super::context::Context;
use crate::build::{Program, ProgramSpec, RunOptions};
use crate::disk::{self, extension, file_name};
use crate::engine::Submission;
use crate::model::{Error, Evidence, Limits, Problem, Result, Run, RunReport, Solver};
use crate::run::{HiddenFiles, interrupt};
use crate::text::say;

const REFERENCE: &str = "reference";
/// Files that may lie among submissions without being taken for one.
const COMPANIONS: &[&str] = &[
    "h", "hh", "hpp", "md", "txt", "in", "out", "ans", "toml", "yaml", "json", "xml", "html",
    "class", "pyc", "o", "png", "jpg", "pdf",
];

pub struct Entrant {
    name: String,
    /// `None` is the reference.
    program: Option<Program>,
}

impl Entrant {
    pub fn prepare(
        context: &Context<'_>,
        argument: &OsStr,
        running: &Running,
        hidden_files: &Arc<HiddenFiles>,
        reports_memory: bool,
    ) -> Result<Self> {
        let name = argument.display().to_string();
        if argument == REFERENCE {
            return Ok(Self {
                name,
                program: None,
            });
        }
        let spec = ProgramSpec::parse(argument);
        if matches!(&spec, ProgramSpec::Path(path) if path.is_dir() && !is_one_program(context, path))
        {
            return Err(Error::input(say!(
                "a folder, where one program is needed",
                "프로그램 하나가 필요한데 폴더입니다"
            ))
            .at(name));
        }
        let options = RunOptions {
            hidden_files: hidden_files.clone(),
            reports_memory,
            ..context.options(&spec, running)?
        };
        Ok(Self {
            name,
            program: Some(context.builder()?.prepare(&spec, &options)?),
        })
    }

    pub fn submission<'a>(&'a self, problem: &'a dyn Problem, may_be_warm: bool) -> Submission<'a> {
        let Some(program) = &self.program else {
            return Submission::new(
                &self.name,
                Box::new(move |input: &[u8]| answer(problem, input)),
                None,
            );
        };
        let warm = may_be_warm.then(|| program.warm()).flatten();
        Submission::new(
            &self.name,
            Box::new(Borrowed(program)),
            warm.map(|warm| Box::new(warm) as _),
        )
    }

    /// Adds hints to this program's run, which stands at `place` in the evidence.
    pub fn add_hints<'e>(
        &self,
        problem: &dyn Problem,
        evidence: &'e mut Evidence,
        place: usize,
        often_passes: bool,
    ) -> &'e RunReport {
        let sample = || {
            problem
                .expert()
                .and_then(|_| (problem.suite().first()?.load)().ok())
        };
        let run = &mut evidence.runs[place];
        run.hints = self
            .program
            .as_ref()
            .map(|program| program.hints(run, evidence.expected.as_deref(), often_passes, sample))
            .unwrap_or_default();
        run
    }
}

struct Borrowed<'a>(&'a Program);

impl Solver for Borrowed<'_> {
    fn run(&self, input: &[u8]) -> Result<Run> {
        self.0.run(input)
    }

    fn limits(&self) -> Limits {
        self.0.limits()
    }
}

pub fn answer(problem: &dyn Problem, input: &[u8]) -> Result<Run> {
    interrupt::check()?;
    let start = Instant::now();
    let answer = problem.answer(input)?.ok_or_else(no_reference)?;
    Ok(Run {
        cpu: start.elapsed(),
        wall: start.elapsed(),
        ..Run::printing(answer)
    })
}

pub fn no_reference() -> Error {
    Error::input(say!(
        "the problem has no reference",
        "이 문제에는 기준 풀이가 없습니다"
    ))
}

/// The same for the same programs and limits on any machine.
pub fn setup(
    context: &Context<'_>,
    arguments: &[OsString],
    running: &Running,
) -> [(&'static str, String); 2] {
    let fingerprint = |argument: &OsString| {
        let spec = ProgramSpec::parse(argument);
        let contents = (argument != REFERENCE).then(|| {
            context
                .builder()
                .ok()?
                .fingerprint(&spec, &context.options(&spec, running).ok()?)
                .ok()
        });
        format!("{spec} {contents:?}\n")
    };
    [
        ("programs", arguments.iter().map(fingerprint).collect()),
        (
            "limits",
            format!("{:?} {:?}", running.time_limit, running.memory_limit),
        ),
    ]
}

/// The programs that arguments name, and the files that were passed over in folders.
pub fn expand(
    context: &Context<'_>,
    arguments: &[OsString],
) -> Result<(Vec<OsString>, Vec<String>)> {
    let (mut programs, mut skipped) = (Vec::<OsString>::new(), Vec::new());
    for argument in arguments {
        let folder = Path::new(argument);
        if argument == REFERENCE || !folder.is_dir() || is_one_program(context, folder) {
            programs.push(argument.clone());
            continue;
        }
        let (builder, before) = (context.builder()?, programs.len());
        for found in disk::files_under(folder) {
            // What cannot be read is taken as a program, to be reported as unjudged.
            let (file, is_locked) = found.map_or_else(
                |(path, cause)| (path, cause.kind() == std::io::ErrorKind::PermissionDenied),
                |file| (file, false),
            );
            let is_hidden = file.strip_prefix(folder).is_ok_and(|inside| {
                inside
                    .iter()
                    .any(|name| name.as_encoded_bytes().starts_with(b"."))
            });
            match file
                .ancestors()
                .skip(1)
                .find(|above| is_one_program(context, above))
            {
                _ if is_hidden => {}
                Some(whole) if programs.last().is_some_and(|last| last == whole) => {}
                Some(whole) => programs.push(whole.into()),
                None if is_locked || builder.is_program(&file) => programs.push(file.into()),
                None if COMPANIONS.contains(&extension(&file).as_str())
                    || !file_name(&file).contains('.') => {}
                None => skipped.push(file.display().to_string()),
            }
        }
        if programs.len() == before {
            return Err(Error::input(say!(
                "no program in a known language is under it",
                "아는 언어로 된 프로그램이 하나도 없습니다"
            ))
            .at(folder.display()));
        }
    }
    Ok((programs, skipped))
}

fn is_one_program(context: &Context<'_>, folder: &Path) -> bool {
    let mut known = context
        .package()
        .into_iter()
        .flat_map(|package| package.folder_programs());
    known.any(|program| {
        program.file_name() == folder.file_name()
            && program.canonicalize().ok() == folder.canonicalize().ok()
    })
}

//! What every kind of problem folder comes down to.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::time::Duration;

use super::checker::Checker;
use super::protocol::Protocol;
use super::solutions::Solution;
use crate::build::ProgramSpec;
use crate::cases::StoredCase;
use crate::disk::{MAX_INPUT_MB, RealPath, cannot_read, file_name};
use crate::model::compare::TokenRules;
use crate::model::{Error, Identity, Limits, Result};
use crate::problems::input_format::Format;
use crate::text::say;

/// A problem's settings, and the names of its programs and cases.
pub struct Layout {
    pub name: String,
    pub folder: PathBuf,
    pub identity: Identity,
    /// Whether the Kattis specification rules how its programs are built and run.
    pub is_kattis: bool,
    pub limits: Limits,
    /// Whether the time and the memory limit are stated, and no longer the defaults.
    pub has_limits: (bool, bool),
    /// Given where the time limit follows from the accepted solutions.
    pub timing: Option<Timing>,
    /// Whether standard error counts towards the output limit.
    pub counts_errors_as_output: bool,
    pub has_language_bonus: bool,
    /// The file that holds its statement.
    pub statement: Option<PathBuf>,
    /// What this problem adds to the memory bonus of some languages.
    pub extra_memory_mb: &'static [(&'static str, u64)],
    /// What the package promises that its checker may use.
    pub checker_limits: Option<Limits>,
    pub reference: Option<ProgramSpec>,
    /// Whether the command line names the reference.
    pub has_reference_flag: bool,
    /// Whether a stored answer stands even against the reference, which is then just a submission.
    pub trusts_stored_answers: bool,
    pub generators: Vec<ProgramSpec>,
    pub validators: Vec<ProgramSpec>,
    pub validator_protocol: Protocol,
    pub checker: Checker<ProgramSpec>,
    /// The `input_format` that the user states.
    pub format: Option<Format>,
    pub interactor: Option<(Protocol, ProgramSpec)>,
    /// Whether the checker judges the file that a testlib interactor writes.
    pub checks_interactor_output: bool,
    /// For inputs that are none of the problem's own cases.
    pub arguments: Arguments,
    pub cases: Vec<OwnCase>,
    pub self_tests: Vec<SelfTest>,
    pub solutions: Vec<Solution>,
    /// By each program's real path.
    pub program_settings: BTreeMap<PathBuf, ProgramSettings>,
    pub warnings: Vec<String>,
}

/// What a package's programs are given besides their files.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Arguments {
    pub checker: Vec<String>,
    /// For a case whose input a program prints.
    pub generator: Vec<String>,
    /// By a validator's name without its extension; the empty name stands for all.
    pub validators: BTreeMap<String, Vec<String>>,
}

/// What a package says about how one of its programs is built and run.
#[derive(Clone, Debug, Default)]
pub struct ProgramSettings {
    /// The first of these that is known overrides the file's extension.
    pub languages: &'static [&'static str],
    pub entry_point: Option<String>,
    /// For a generator: lists of arguments, one of which goes before its seed.
    pub commands: Vec<Vec<String>>,
}

/// One of the problem's own cases.
pub struct OwnCase {
    pub stored: StoredCase,
    pub origin: Origin,
    pub arguments: Arguments,
}

/// How a time limit follows from the slowest accepted run.
#[derive(Clone, Copy)]
pub struct Timing {
    pub multiplier: f64,
    /// In seconds. The limit is a multiple of this.
    pub resolution: f64,
}

impl Timing {
    pub fn limit(self, slowest_seconds: f64) -> f64 {
        let steps = (slowest_seconds * self.multiplier / self.resolution).ceil();
        (steps.max(1.0) * self.resolution * 1000.0).round() / 1000.0
    }
}

/// A test of the package's own validators or checker.
pub struct SelfTest {
    pub case: OwnCase,
    pub wanted: Wanted,
}

/// What a [`SelfTest`] is stated to be. An output is in the file that is named.
pub enum Wanted {
    ValidInput,
    InvalidInput,
    RightOutput(PathBuf),
    WrongOutput(PathBuf),
}

/// Where a case's input comes from.
#[derive(Clone, Copy, PartialEq)]
pub enum Origin {
    File,
    /// The case's input file is a program that prints the input.
    Program,
    NoInput,
}

impl OwnCase {
    pub fn new(stored: StoredCase, origin: Origin) -> Self {
        Self {
            stored,
            origin,
            arguments: Arguments::default(),
        }
    }
}

impl Layout {
    /// A problem of which nothing is known yet but its folder.
    pub fn new(folder: &Path) -> Result<Self> {
        let real = folder
            .real_path()
            .map_err(|cause| cannot_read(folder, cause))?;
        Ok(Self {
            name: if real.parent().is_some() {
                file_name(&real)
            } else {
                "problem".to_owned()
            },
            folder: real.clone(),
            identity: Identity::Folder(real),
            is_kattis: false,
            limits: Limits {
                time: Duration::from_secs(2),
                memory_mb: 1024,
                // Any answer that a case can hold must be possible to print.
                output_mb: MAX_INPUT_MB,
            },
            has_limits: (false, false),
            timing: None,
            counts_errors_as_output: false,
            has_language_bonus: true,
            statement: None,
            extra_memory_mb: &[],
            checker_limits: None,
            reference: None,
            has_reference_flag: false,
            trusts_stored_answers: false,
            generators: Vec::new(),
            validators: Vec::new(),
            validator_protocol: Protocol::Testlib,
            checker: Checker::Tokens(TokenRules::default()),
            format: None,
            interactor: None,
            checks_interactor_output: false,
            arguments: Arguments::default(),
            cases: Vec::new(),
            self_tests: Vec::new(),
            solutions: Vec::new(),
            program_settings: BTreeMap::new(),
            warnings: Vec::new(),
        })
    }

    pub fn add_cases(&mut self, cases: Vec<StoredCase>) {
        for stored in cases {
            self.cases.push(OwnCase::new(stored, Origin::File));
        }
    }

    pub fn settings_mut(&mut self, program: &Path) -> &mut ProgramSettings {
        let real = program.real_path().unwrap_or_else(|_| program.to_owned());
        self.program_settings.entry(real).or_default()
    }

    pub fn settings(&self, program: &ProgramSpec) -> Option<&ProgramSettings> {
        match program {
            ProgramSpec::Path(path) => self.program_settings.get(&path.real_path().ok()?),
            ProgramSpec::Command(_) => None,
        }
    }

    /// Whether the program is one of the problem's own solutions, by whatever path.
    pub fn is_solution(&self, program: &ProgramSpec) -> bool {
        let ProgramSpec::Path(path) = program else {
            return false;
        };
        let mut solutions = self.solutions.iter().flat_map(|own| own.path.real_path());
        path.real_path()
            .is_ok_and(|real| solutions.any(|own| own == real))
    }

    /// For a program that the problem can do without.
    pub fn skip(&mut self, program: &Path) {
        let program = program.display();
        self.warnings.push(say!(
            "{program} is in no known language, and is skipped",
            "{program}: 모르는 언어라 건너뜁니다"
        ));
    }

    /// Takes the limits that `file` states, unless another file has stated them.
    pub fn limit(
        &mut self,
        file: &Path,
        seconds: Option<f64>,
        memory_mb: Option<u64>,
    ) -> Result<()> {
        let (has_time, has_memory) = self.has_limits;
        self.has_limits = (
            has_time || seconds.is_some(),
            has_memory || memory_mb.is_some(),
        );
        let (seconds, memory_mb) = (
            seconds.filter(|_| !has_time),
            memory_mb.filter(|_| !has_memory),
        );
        set_limits(&mut self.limits, file, seconds, memory_mb)
    }
}

pub fn set_limits(
    limits: &mut Limits,
    file: &Path,
    seconds: Option<f64>,
    memory_mb: Option<u64>,
) -> Result<()> {
    let refuse = |cause| Error::input(cause).at(file.display());
    if let Some(seconds) = seconds {
        limits.time = Limits::checked_time(seconds).map_err(refuse)?;
    }
    if let Some(memory_mb) = memory_mb {
        limits.memory_mb = Limits::checked_memory(memory_mb).map_err(refuse)?;
    }
    Ok(())
}

/// Our names for one of testcase.ac's or Kattis's language codes.
pub fn languages_of(code: &str) -> &'static [&'static str] {
    match code {
        "c" | "c99" | "c11" => &["c"],
        "python2" => &["python2"],
        "python3" | "python3numpy" => &["python"],
        "pypy3" => &["pypy", "python"],
        "java" => &["java"],
        "kotlin" => &["kotlin"],
        "go" | "golang" => &["go"],
        "javascript" | "nodejs" => &["javascript"],
        "rust" | "rust2021" => &["rust"],
        _ if code.starts_with("cpp") => &["cpp"],
        _ => &[],
    }
}

/// What is directly in a folder and not hidden, in name order. A missing folder has nothing.
pub fn entries(folder: &Path) -> Result<Vec<PathBuf>> {
    let mut entries = Vec::new();
    if !folder.is_dir() {
        return Ok(entries);
    }
    let unreadable = |cause| cannot_read(folder, cause);
    for entry in folder.read_dir().map_err(unreadable)? {
        let path = entry.map_err(unreadable)?.path();
        if !file_name(&path).starts_with('.') {
            entries.push(path);
        }
    }
    entries.sort();
    Ok(entries)
}

//! Commands and flags. Their doc comments are the help text.

use std::ffi::OsString;
use std::path::PathBuf;
use std::time::Duration;

use clap::{Args, Parser, Subcommand, value_parser};

use crate::model::Limits;
use crate::text::Locale;

const EXAMPLES: &str = "\
Examples:
  banrye test main.py                  Run every case
  banrye stress Main.java              Find a small board that it gets wrong, and why
  banrye diff old.cpp new.cpp          Find a board on which two programs differ
  banrye test submissions/ --html class.html
  banrye stress main.py --problem testcase/boj/1000

PROGRAM is a source file, an executable, the word `reference`, or `cmd:` and a command line.

Exit codes: 0 passed or nothing found; 1 a program failed; 2 bad usage or input;
3 the judge or one of the problem's own programs failed; 130 interrupted.";

/// A judge and counterexample finder for Baekjoon 12100 (2048) and any stdin/stdout problem
#[derive(Parser)]
#[command(name = "banrye", version, after_help = EXAMPLES, max_term_width = 100)]
pub struct Arguments {
    #[command(subcommand)]
    pub command: Command,
    #[command(flatten)]
    pub common: Common,
}

#[derive(Subcommand)]
pub enum Command {
    /// Run every case against each program
    #[command(
        after_help = "Examples:\n  banrye test main.py --watch\n  banrye test a.cpp b.cpp --cases my-cases\n  banrye test submissions/ --html class.html"
    )]
    Test(TestArguments),
    /// Run generated inputs against the reference until one fails
    #[command(
        after_help = "Examples:\n  banrye stress main.py\n  banrye stress main.cpp --gen needle --for 1m\n  banrye stress 'cmd:ruby main.rb' --seed 7 --tests 500"
    )]
    Stress {
        program: OsString,
        #[command(flatten)]
        search: SearchArguments,
    },
    /// Run generated inputs until two programs disagree
    #[command(
        after_help = "Examples:\n  banrye diff old.cpp new.cpp\n  banrye diff brute.py fast.cpp --generator gen.py"
    )]
    Diff {
        #[arg(value_name = "A")]
        first: OsString,
        #[arg(value_name = "B")]
        second: OsString,
        #[command(flatten)]
        search: SearchArguments,
    },
    /// Make a failing input small
    #[command(after_help = "Examples:\n  banrye shrink main.py big-board.txt")]
    Shrink {
        program: OsString,
        /// The input; - is standard input
        file: PathBuf,
        #[command(flatten)]
        shrink: ShrinkArguments,
    },
    /// Print generated inputs, or write them as cases
    #[command(
        after_help = "Examples:\n  banrye gen --list\n  banrye gen --gen needle --size 6 --count 20 --seed 1 --out my-cases"
    )]
    Gen(GenArguments),
    /// Print the reference's answer for each board
    #[command(
        after_help = "Examples:\n  banrye solve board.txt --explain\n  banrye gen --count 100 | banrye solve --problem 12094"
    )]
    Solve {
        /// Default: standard input
        file: Option<PathBuf>,
        /// Draw a shortest best sequence of moves
        #[arg(long)]
        explain: bool,
    },
    /// Turn text pasted from a blog or forum into cases
    #[command(
        after_help = "Examples:\n  banrye add post.txt\n  pbpaste | banrye add --out my-cases"
    )]
    Add {
        /// Default: standard input
        file: Option<PathBuf>,
        /// Default: ./counterexamples/PROBLEM, which `test` reads
        #[arg(long, value_name = "DIR")]
        out: Option<PathBuf>,
    },
    /// Show which known mistakes a set of cases catches
    #[command(after_help = "Examples:\n  banrye audit\n  banrye audit --cases my-cases")]
    Audit {
        #[command(flatten)]
        cases: CaseChoice,
    },
    /// Join the JSON reports of shards
    #[command(after_help = "Examples:\n  banrye merge shard-*.json --html report.html")]
    Merge {
        #[arg(value_name = "REPORT", required = true)]
        shards: Vec<PathBuf>,
        /// Where to save a find. Default: ./counterexamples/PROBLEM
        #[arg(long, value_name = "DIR")]
        save: Option<PathBuf>,
        #[command(flatten)]
        reports: ReportFiles,
    },
    /// Write a small working problem to start from
    #[command(
        after_help = "Examples:\n  banrye init my-problem && banrye test reference --problem my-problem"
    )]
    Init {
        #[arg(value_name = "DIR", default_value = ".")]
        folder: PathBuf,
    },
    /// Show which toolchains work and what the sandbox can guard
    Doctor,
    /// Print a shell's completion script
    #[command(after_help = "Examples:\n  source <(banrye completions bash)")]
    Completions { shell: clap_complete::Shell },
    /// Print the man page
    #[command(after_help = "Examples:\n  banrye man | man -l -")]
    Man,
    /// Search again for the stored tables of boards and the built-in suite
    #[command(hide = true)]
    Derive {
        /// A new folder
        #[arg(long, value_name = "DIR")]
        out: PathBuf,
    },
}

#[derive(Args)]
#[command(next_help_heading = "Options of every command")]
pub struct Common {
    /// 12100 (the default), 12094, or a problem's folder
    #[arg(long, global = true, value_name = "12100|12094|DIR")]
    pub problem: Option<PathBuf>,
    /// Workers. Default: the number of cores
    #[arg(short, long, global = true, value_name = "N", value_parser = value_parser!(u16).range(1..=1024))]
    pub jobs: Option<u16>,
    /// Print JSON in place of text
    #[arg(long, global = true)]
    pub json: bool,
    /// The language of messages. Default: the locale's
    #[arg(long, global = true)]
    pub lang: Option<Locale>,
    /// A TOML file that adds or changes languages
    #[arg(long, global = true, value_name = "FILE")]
    pub languages: Option<PathBuf>,
    /// Where testlib.h is
    #[arg(long, global = true, value_name = "PATH")]
    pub testlib: Option<PathBuf>,
    /// Let programs and compilers read this file or folder
    #[arg(long, global = true, value_name = "PATH")]
    pub allow_read: Vec<PathBuf>,
    /// Run programs with all of your own rights
    #[arg(long, global = true)]
    pub no_sandbox: bool,
    /// Refuse to run programs unless the whole sandbox is available
    #[arg(long, global = true, conflicts_with = "no_sandbox")]
    pub require_sandbox: bool,
}

#[derive(Args)]
pub struct TestArguments {
    /// A folder means every program under it
    #[arg(value_name = "PROGRAM", required = true)]
    pub programs: Vec<OsString>,
    #[command(flatten)]
    pub cases: CaseChoice,
    /// Run again whenever a program or a case is saved
    #[arg(long)]
    pub watch: bool,
    /// Judge only part K of N of the programs
    #[arg(long, value_name = "K/N", value_parser = part)]
    pub shard: Option<Part>,
    #[command(flatten)]
    pub running: Running,
    #[command(flatten)]
    pub reports: ReportFiles,
}

#[derive(Args)]
pub struct CaseChoice {
    /// Only these cases. Default: saved counterexamples, then the problem's own
    #[arg(long, value_name = "DIR")]
    pub cases: Vec<PathBuf>,
    /// Where counterexamples are saved. Default: ./counterexamples/PROBLEM
    #[arg(long, value_name = "DIR")]
    pub save: Option<PathBuf>,
}

#[derive(Args)]
pub struct SearchArguments {
    #[command(flatten)]
    pub draw: DrawArguments,
    /// Stop after this many inputs
    #[arg(long, value_name = "N", value_parser = value_parser!(u64).range(1..1 << 62))]
    pub tests: Option<u64>,
    /// Stop after this long, as in 30s or 5m. With neither this nor --tests: 10s
    #[arg(long = "for", value_name = "TIME", value_parser = duration)]
    pub duration: Option<Duration>,
    /// Search only part K of N of the inputs
    #[arg(long, value_name = "K/N", value_parser = part, requires_all = ["seed", "tests"], conflicts_with = "duration")]
    pub shard: Option<Part>,
    /// Show the failing input as it was found
    #[arg(long)]
    pub no_shrink: bool,
    #[command(flatten)]
    pub conduct: Conduct,
}

#[derive(Args)]
pub struct ShrinkArguments {
    #[command(flatten)]
    pub draw: DrawArguments,
    #[command(flatten)]
    pub conduct: Conduct,
}

// How a search runs its programs, and where its results go.
#[derive(Args)]
pub struct Conduct {
    /// Where to save a find. Default: ./counterexamples/PROBLEM
    #[arg(long, value_name = "DIR")]
    pub save: Option<PathBuf>,
    #[command(flatten)]
    pub running: Running,
    #[command(flatten)]
    pub reports: ReportFiles,
}

#[derive(Args)]
pub struct DrawArguments {
    /// Default: one is drawn and printed
    #[arg(long, value_name = "S")]
    pub seed: Option<u64>,
    /// One of the problem's generators; see `banrye gen --list`
    #[arg(long = "gen", value_name = "NAME")]
    pub name: Option<String>,
    /// Only boards of exactly N by N
    #[arg(long, value_name = "N")]
    pub size: Option<usize>,
    /// A program of your own that prints an input for the seed in its argument
    #[arg(long, value_name = "PROGRAM", conflicts_with_all = ["name", "size"])]
    pub generator: Option<OsString>,
}

#[derive(Args)]
pub struct GenArguments {
    #[command(flatten)]
    pub draw: DrawArguments,
    /// How many inputs
    #[arg(long, value_name = "K", default_value_t = 1)]
    pub count: u64,
    /// Write case folders here
    #[arg(long, value_name = "DIR")]
    pub out: Option<PathBuf>,
    /// Name the generators
    #[arg(long)]
    pub list: bool,
}

#[derive(Args)]
pub struct Running {
    /// Exactly this much CPU time, with no language bonus
    #[arg(long, value_name = "SECONDS", value_parser = time_limit)]
    pub time_limit: Option<Duration>,
    /// Exactly this much memory, with no language bonus
    #[arg(long, value_name = "MB", value_parser = memory_limit)]
    pub memory_limit: Option<u64>,
    /// A fresh process for every run, as `test` always has
    #[arg(long)]
    pub cold: bool,
}

#[derive(Args)]
pub struct ReportFiles {
    /// Also write a report as one HTML page
    #[arg(long, value_name = "FILE")]
    pub html: Option<PathBuf>,
    /// Also write a report as JUnit XML
    #[arg(long, value_name = "FILE")]
    pub junit: Option<PathBuf>,
}

#[derive(Clone, Copy)]
pub struct Part {
    pub part: u64,
    pub of: u64,
}

fn part(text: &str) -> Result<Part, &'static str> {
    let numbers = text
        .split_once('/')
        .and_then(|(part, of)| Some((part.parse::<u32>().ok()?, of.parse::<u32>().ok()?)));
    let numbers = numbers.filter(|(part, of)| (1..=*of).contains(part));
    numbers
        .map(|(part, of)| Part {
            part: part.into(),
            of: of.into(),
        })
        .ok_or("expected K/N with K from 1 to N, as in 2/8")
}

fn duration(text: &str) -> Result<Duration, String> {
    let seconds = text
        .parse()
        .ok()
        .and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    seconds.map_or_else(
        || humantime::parse_duration(text).map_err(|cause| cause.to_string()),
        Ok,
    )
}

fn time_limit(text: &str) -> Result<Duration, String> {
    Limits::checked_time(duration(text)?.as_secs_f64())
}

fn memory_limit(text: &str) -> Result<u64, String> {
    Limits::checked_memory(text.parse().map_err(|_| "expected a whole number of MB")?)
}

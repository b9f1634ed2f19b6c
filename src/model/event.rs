//! The one stream of events that feeds every reporter.

use std::ffi::OsString;
use std::path::{Path, PathBuf};

use super::{BadCase, Counterexample, Failure, Group, Header, ProgramReport, SearchReport};

/// Something that has just happened.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Event<'a> {
    /// A fact about the run that is no result, such as the seed, with its label.
    Note(&'a str, &'a str),
    Warning(&'a str),
    /// A compiler is about to run on this program.
    Compiling(&'a str),
    /// A command is about to run. `readable` is `None` without the sandbox.
    Starting {
        command: &'a [OsString],
        readable: Option<&'a [PathBuf]>,
        may_fork: bool,
    },
    /// A stage begins, with the number of its inputs if that is known.
    Stage(Stage<'a>, Option<u64>),
    /// One more input or case has been judged.
    Judged,
    /// `diff`'s programs gave the same wrong answer at this index; sent once.
    BothWrong(u64),
    /// This program's warm runner disagreed with a fresh process, and the work starts again cold.
    WentCold(&'a str),
    /// The names of the programs to be judged, in order, and the groups of their cases.
    TestBegan(&'a Header, &'a [String], &'a [Group]),
    /// The first case that the current program fails, not yet explained.
    FirstFailure(&'a Failure),
    ProgramJudged(&'a ProgramReport),
    TestEnded {
        bad_cases: &'a [BadCase],
        interrupted: bool,
    },
    /// The report so far, which has no result yet.
    SearchBegan(&'a SearchReport),
    /// It is confirmed and shrunk, but not yet explained.
    CounterexampleFound(&'a Counterexample),
    /// `saved` is the folder in which the counterexample now lies.
    SearchEnded {
        report: &'a SearchReport,
        saved: Option<&'a Path>,
    },
}

/// A long piece of work.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Stage<'a> {
    /// Program `number` of `of`, counted from 1.
    Testing {
        program: &'a str,
        number: usize,
        of: usize,
    },
    Preparing,
    Searching,
    Shrinking,
    Diagnosing,
    Locating,
    Fixing,
}

/// Receives events, from any thread.
pub trait Listener: Send + Sync {
    fn notify(&self, event: Event<'_>);
}

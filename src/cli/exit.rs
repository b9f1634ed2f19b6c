//! Exit codes.

use std::process::ExitCode;

use crate::model::ErrorKind;
use crate::report::Totals;

/// Where several apply, the highest is given.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Exit {
    Passed = 0,
    ProgramFailed = 1,
    BadInput = 2,
    JudgeFailed = 3,
    Interrupted = 130,
}

impl Exit {
    pub fn when(self, applies: bool) -> Self {
        if applies { self } else { Self::Passed }
    }
}

impl From<ErrorKind> for Exit {
    fn from(kind: ErrorKind) -> Self {
        match kind {
            ErrorKind::Input => Self::BadInput,
            ErrorKind::Judge => Self::JudgeFailed,
            ErrorKind::Interrupted => Self::Interrupted,
        }
    }
}

impl From<Totals> for Exit {
    fn from(totals: Totals) -> Self {
        totals
            .error
            .map_or(Self::ProgramFailed.when(totals.failed > 0), Self::from)
    }
}

impl From<Exit> for ExitCode {
    fn from(exit: Exit) -> Self {
        Self::from(exit as u8)
    }
}

//! Exit codes.

use std::process::ExitCode;

use crate::model::ErrorKind;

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
    fn from(fault: ErrorKind) -> Self {
        match fault {
            ErrorKind::Input => Self::BadInput,
            ErrorKind::Judge => Self::JudgeFailed,
            ErrorKind::Interrupted => Self::Interrupted,
        }
    }
}

impl From<Exit> for ExitCode {
    fn from(exit: Exit) -> Self {
        Self::from(exit as u8)
    }
}

//! Exit codes.

use std::process::ExitCode;

use crate::model::Fault;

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

impl From<Fault> for Exit {
    fn from(fault: Fault) -> Self {
        match fault {
            Fault::Input => Self::BadInput,
            Fault::Judge => Self::JudgeFailed,
            Fault::Interrupted => Self::Interrupted,
        }
    }
}

impl From<Exit> for ExitCode {
    fn from(exit: Exit) -> Self {
        Self::from(exit as u8)
    }
}

//! Why the judge could not judge. A program's failure is a verdict, never an error.

use std::fmt::{self, Display};

use serde::{Deserialize, Serialize};

use super::Skip;
use crate::text::say;

pub type Result<T> = std::result::Result<T, Error>;

/// Whose problem an error is, from the least serious to the most.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum ErrorKind {
    /// Bad usage or bad input.
    Input,
    /// The judge, the machine, or one of the problem's own programs.
    Judge,
    Interrupted,
}

/// A reason why the judge could not do its work.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Error {
    #[serde(rename = "fault")]
    pub kind: ErrorKind,
    pub message: String,
    /// The input that could not be judged, for keeping.
    #[serde(skip)]
    pub input: Option<Vec<u8>>,
    /// Given if the work can go on without that input.
    #[serde(skip)]
    pub skip: Option<Skip>,
}

impl Error {
    pub fn input(message: impl Display) -> Self {
        Self {
            kind: ErrorKind::Input,
            message: message.to_string(),
            input: None,
            skip: None,
        }
    }

    pub fn judge(message: impl Display) -> Self {
        Self {
            kind: ErrorKind::Judge,
            ..Self::input(message)
        }
    }

    pub fn interrupted() -> Self {
        Self {
            kind: ErrorKind::Interrupted,
            ..Self::input(say!("interrupted", "중단되었습니다"))
        }
    }

    /// Puts the file or other place in front of the message.
    pub fn at(self, place: impl Display) -> Self {
        Self {
            message: format!("{place}: {}", self.message),
            ..self
        }
    }

    /// A judge's error that costs only one input.
    pub fn skipped(skip: Skip) -> Self {
        Self::judge(skip.cause()).skipping(skip)
    }

    pub fn skipping(self, skip: Skip) -> Self {
        Self {
            skip: (self.kind != ErrorKind::Interrupted).then_some(skip),
            ..self
        }
    }

    pub fn keeping(self, input: &[u8]) -> Self {
        Self {
            input: Some(input.to_vec()),
            ..self
        }
    }
}

impl Display for Error {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(&self.message)
    }
}

impl std::error::Error for Error {}

/// Lets a judge's error pass through code that writes.
impl From<Error> for std::io::Error {
    fn from(error: Error) -> Self {
        Self::other(error)
    }
}

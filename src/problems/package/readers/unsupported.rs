//! Refusing a package that could not be judged as its own judge would.

use crate::model::Error;
use crate::text::say;

pub fn unsupported(what: &str) -> Error {
    Error::input(say!(
        "{what} are not supported",
        "지원하지 않습니다: {what}"
    ))
}

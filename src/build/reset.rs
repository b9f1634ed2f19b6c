//! The warm runner of C and C++, which is linked into the program itself.
//!
//! So one build serves for warm and cold runs, and both have every variable at the same address.

use std::path::PathBuf;

use super::compile::{Compilation, RESET_OBJECT};
use super::language::Language;
use super::source::Sources;
use crate::model::Result;
use crate::run::{WarmKind, interrupt, warm_source};

const FLAGS: [&str; 7] = [
    "-x",
    "c",
    "-O1",
    "-fno-stack-protector",
    "-c",
    "-o",
    RESET_OBJECT,
];

/// The name and text of its source, if programs in this language get it.
pub fn source(language: &Language) -> Option<(&'static str, &'static str)> {
    let kind = language.warm.as_ref()?.runner;
    warm_source(kind).filter(|_| kind == WarmKind::Reset)
}

/// The runner, compiled by the program's own compiler. `None` where that fails.
pub fn object(of_program: &Compilation<'_>) -> Result<Option<PathBuf>> {
    let (Some((name, text)), Some(template)) = (
        source(of_program.language),
        of_program.language.compile.first(),
    ) else {
        return Ok(None);
    };
    let sources = Sources::of_header(name, text.into());
    let own = Compilation {
        sources: &sources,
        flags: &[],
        ..*of_program
    };
    let key = own.key(&FLAGS.join(" "));
    let mut command = own.command(template);
    command.splice(1.., FLAGS.into_iter().chain([name]).map(Into::into));
    let folder = match own.host.cache()?.get(key) {
        Some(folder) => Some(folder),
        None => own
            .run(key, command, None)
            .ok()
            .and_then(std::result::Result::ok),
    };
    interrupt::check()?;
    Ok(folder
        .map(|folder| folder.join(RESET_OBJECT))
        .filter(|object| object.is_file()))
}

//! Trying a language's compile commands in order, until one succeeds.

use super::compile::{Compilation, Compiled};
use super::narrow::narrowed;
use super::precompiled::{Header, include_first};
use crate::model::Result;

/// The error is that of the first command, and never one that `header` had a part in.
pub fn compile(
    compilation: &Compilation<'_>,
    key: blake3::Hash,
    header: Option<&Header>,
) -> Result<Compiled> {
    let (mut errors, mut used_header) = (Vec::new(), Vec::new());
    let mut templates = &compilation.language.compile[..];
    if let Some(only) = compilation
        .only_command
        .filter(|&only| only < templates.len())
    {
        templates = &templates[only..=only];
    }
    if compilation.narrows_headers
        && let Some(sources) = &narrowed(compilation.sources)
        && let Some(template) = templates.first()
    {
        let own = Compilation {
            sources,
            ..*compilation
        };
        let compiled = own.run(key, own.command(template), None)?;
        if compiled.is_ok() || compilation.only_command.is_some() {
            return Ok(compiled);
        }
    }
    for template in templates {
        let mut command = compilation.command(template);
        let folder = match header {
            Some(header) => header.folder(compilation, template)?,
            None => None,
        };
        if let Some(folder) = &folder {
            command = include_first(command, folder);
            used_header.push((errors.len(), template));
        }
        match compilation.run(key, command, folder.as_deref())? {
            Ok(built) => {
                if let (Some(header), None) = (header, folder) {
                    header.count_use(compilation, template)?;
                }
                return Ok(Ok(built));
            }
            Err(error) => errors.push(error),
        }
        if errors.last().is_some_and(|error| error.was_stopped) {
            break;
        }
    }
    for (place, template) in used_header {
        match compilation.run(key, compilation.command(template), None)? {
            Ok(built) => return Ok(Ok(built)),
            Err(error) => errors[place] = error,
        }
    }
    match errors.into_iter().next() {
        Some(error) => Ok(Err(error)),
        None => compilation.copy(key).map(Ok),
    }
}

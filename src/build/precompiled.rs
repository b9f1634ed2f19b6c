//! Precompiled `bits/stdc++.h` and `testlib.h`. They make a compile quicker and never decide one.

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};

use super::cache::PRECOMPILED_HEADER;
use super::compile::Compilation;
use super::include;
use super::source::Sources;
use super::template::Template;
use crate::model::{Event, Result};
use crate::run::interrupt;

const STANDARD_LIBRARY: &str = "bits/stdc++.h";
const TESTLIB: &str = "testlib.h";
/// The compiler looks for the precompiled form beside this.
const FILE: &str = "precompiled.h";
/// Precompiling costs about what it saves in this many compiles.
const USES_THAT_PAY: u64 = 3;

/// When a header that is not yet precompiled becomes so.
#[derive(Clone, Copy, PartialEq)]
pub enum Timing {
    /// As soon as an earlier command has compiled it too, which is the sign of editing and testing.
    InLaterRun,
    WhenItPays,
}

/// The large header with which a source begins.
pub struct Header {
    name: &'static str,
    sources: Sources,
    timing: Timing,
    /// Keeps two threads from precompiling it at once.
    lock: &'static Mutex<()>,
}

impl Header {
    /// `None` unless reading the header before the source could change nothing.
    pub fn of(sources: &Sources, timing: Timing) -> Option<Self> {
        static LOCKS: [Mutex<()>; 2] = [const { Mutex::new(()) }; 2];
        let text = str::from_utf8(&sources.files[sources.compiled.first()?]).ok()?;
        let includes = include::leading(text);
        // The standard headers may be read in any order.
        let is_standard = |name: &str| name.bytes().all(|byte| matches!(byte, b'a'..=b'z' | b'_'));
        let first = includes
            .iter()
            .find(|include| include.is_quoted || !is_standard(include.name))?;
        let (name, text, lock) = match sources.real_names.get(first.name) {
            None if first.name == STANDARD_LIBRARY => (
                STANDARD_LIBRARY,
                format!("#include <{STANDARD_LIBRARY}>\n").into(),
                &LOCKS[0],
            ),
            Some(real) if Path::new(real).ends_with(TESTLIB) => {
                (TESTLIB, sources.files[first.name].clone(), &LOCKS[1])
            }
            _ => return None,
        };
        let sources = Sources::of_header(FILE, text);
        Some(Self {
            name,
            sources,
            timing,
            lock,
        })
    }

    /// The folder that holds it precompiled for this command, if that is so or is now due.
    pub fn folder(
        &self,
        compilation: &Compilation<'_>,
        template: &Template,
    ) -> Result<Option<PathBuf>> {
        let (own, key) = self.compilation(compilation, template);
        let _only_thread = self.lock.lock().unwrap_or_else(PoisonError::into_inner);
        let cache = own.host.cache()?;
        if let Some(folder) = cache.get(key) {
            return Ok(Some(folder).filter(|folder| folder.join(PRECOMPILED_HEADER).exists()));
        }
        let (uses, is_from_earlier_run) = cache.uses(key);
        let is_due =
            uses >= USES_THAT_PAY || self.timing == Timing::InLaterRun && is_from_earlier_run;
        if !is_due {
            return Ok(None);
        }
        own.host.events.notify(Event::Compiling(self.name));
        cache.forget_uses(key);
        match own.run(key, precompile_command(own.command(template)), None) {
            Ok(Ok(folder)) => return Ok(Some(folder)),
            // An entry without the precompiled form keeps it from being tried again.
            Ok(Err(_)) => _ = own.copy(key),
            Err(_) => interrupt::check()?,
        }
        Ok(None)
    }

    /// Counts a compile that succeeded without the precompiled form.
    pub fn count_use(&self, compilation: &Compilation<'_>, template: &Template) -> Result<()> {
        compilation
            .host
            .cache()?
            .count_use(self.compilation(compilation, template).1);
        Ok(())
    }

    fn compilation<'a>(
        &'a self,
        of_source: &Compilation<'a>,
        template: &Template,
    ) -> (Compilation<'a>, blake3::Hash) {
        let mut own = *of_source;
        (own.sources, own.optional, own.reset_object) = (&self.sources, None, None);
        (own, own.key(&format!("{template:?}")))
    }
}

/// Makes a compile command read the header in `folder` first.
pub fn include_first(mut command: Vec<OsString>, folder: &Path) -> Vec<OsString> {
    command.splice(1..1, ["-include".into(), folder.join(FILE).into()]);
    command
}

fn precompile_command(mut command: Vec<OsString>) -> Vec<OsString> {
    if let Some(place) = command.windows(2).position(|pair| pair[0] == "-o") {
        command[place + 1] = PRECOMPILED_HEADER.into();
    }
    command.splice(1..1, ["-c", "-x", "c++-header"].map(Into::into));
    command
}

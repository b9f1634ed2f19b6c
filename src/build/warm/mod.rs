//! Warm runners: an interpreter or a JVM that stays up between runs. They only screen inputs.

use std::path::{Path, PathBuf};
use std::sync::LazyLock;

use super::language::{Warm, WarmKind};
use super::options::{RunOptions, Variant};
use super::source::Sources;
use super::toolchain::Toolchain;
use crate::model::{Error, Result, Solver};
use crate::run::Runner;

/// The warm runner of a built program, unless it has none or could tell. It starts at its first run.
pub fn solver<'a>(
    toolchain: &'a Toolchain,
    sources: &'a Sources,
    folder: &'a Path,
    options: &'a RunOptions,
) -> Option<impl Solver + 'a> {
    let warm = toolchain.language.warm.as_ref()?;
    let mut texts = sources
        .files
        .values()
        .map(|file| String::from_utf8_lossy(file));
    if texts.any(|text| warm.unless.is_match(&text)) {
        return None;
    }
    let runner = LazyLock::new(move || {
        let runner = build_runner(toolchain, warm, options)?;
        let mut launch = toolchain.launch(&warm.run, sources, folder, Some(&runner), options)?;
        launch.is_warm = true;
        // A run that comes anywhere near the limit is repeated cold, so there is no use in waiting for it.
        launch.limits.time /= 2;
        Ok(<Runner>::new(launch, Vec::new()))
    });
    Some(move |input: &[u8]| runner.as_ref().map_err(Error::clone)?.run(input))
}

fn build_runner(own: &Toolchain, warm: &Warm, options: &RunOptions) -> Result<PathBuf> {
    let (language, name, text) = match warm.runner {
        WarmKind::ForkServer => (None, "fork_server.py", include_str!("fork_server.py")),
        WarmKind::ClassLoader => (
            own.host.language_of("java"),
            "WarmRunner.java",
            include_str!("WarmRunner.java"),
        ),
    };
    let toolchain = Toolchain::new(language.cloned().unwrap_or_default(), &own.host);
    let sources = Sources::of_text(name, text, &toolchain.language)?;
    let compiled = toolchain.build(&sources, &Variant::default(), &options.hidden_files)?;
    compiled.map_err(Error::judge)
}

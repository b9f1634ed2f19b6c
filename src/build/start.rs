//! The command that starts a built program.

use std::ffi::OsString;
use std::path::{Path, PathBuf};

use super::command::{link_to_streams, shebang};
use super::host::Host;
use super::java::Heap;
use super::language::Language;
use super::options::RunOptions;
use super::source::Sources;
use super::template::Template;
use super::tools::Tools;
use crate::run::{Launch, environment};

/// Names in a program's working folder, and the files that they lead to.
pub type Links = Vec<(OsString, PathBuf)>;

/// A built program, and how to start it.
pub struct Start<'a> {
    template: &'a Template,
    sources: &'a Sources,
    folder: &'a Path,
    /// The folder of the warm runner that it runs in.
    pub warm_runner: Option<&'a Path>,
    pub environment: &'a [(String, String)],
    pub heap: Heap,
}

impl<'a> Start<'a> {
    pub fn new(template: &'a Template, sources: &'a Sources, folder: &'a Path) -> Self {
        Self {
            template,
            sources,
            folder,
            warm_runner: None,
            environment: &[],
            heap: Heap::Large,
        }
    }

    pub fn launch(
        &self,
        host: &Host,
        language: &Language,
        tools: &Tools,
        options: &RunOptions,
    ) -> (Launch, Links) {
        let limits = options.limits_for(language);
        let mut values = self.sources.values(self.folder, limits);
        values.insert(
            "jvm_heap",
            self.heap.flags(limits.memory_mb).map(Into::into).into(),
        );
        let words = tools.command(self.template, &values);
        let is_script = words
            .first()
            .is_some_and(|word| shebang(word.as_ref()).is_some());
        let (mut readable, mut links) = (tools.readable.clone(), Links::new());
        for (placeholder, folder) in [("dir", Some(self.folder)), ("runner", self.warm_runner)] {
            let Some(folder) = folder else { continue };
            let mut word = OsString::from(folder);
            // A class path or a search path would be cut in two there.
            if std::env::join_paths([folder]).is_err() {
                word = format!("./.banrye-{placeholder}").into();
                links.push((format!(".banrye-{placeholder}").into(), folder.to_owned()));
            }
            values.insert(placeholder, vec![word]);
            readable.push(folder.to_owned());
        }
        if options.works_among_own_files {
            let names = self.sources.top_names();
            links.extend(names.map(|name| (name.into(), self.folder.join(name))));
        }
        links.extend(
            self.sources
                .files
                .values()
                .find_map(|text| link_to_streams(text)),
        );
        let command = tools.command(self.template, &values);
        // Clang's sanitizers start another program to find the line of a fault.
        let is_sanitized = self
            .environment
            .iter()
            .any(|(name, _)| name == "ASAN_OPTIONS");
        let needs_symbolizer = is_sanitized && tools.version.contains("clang");
        let may_fork =
            language.forks || is_script || needs_symbolizer || self.warm_runner.is_some();
        let mut launch = Launch::new(command, tools.environment(language, &values), limits);
        environment::set(&mut launch.environment, self.environment);
        (
            host.confine(launch, readable, may_fork, &options.hidden_files),
            links,
        )
    }
}

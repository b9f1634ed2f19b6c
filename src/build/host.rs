//! What all builds of one command share.

use std::collections::HashSet;
use std::path::PathBuf;
use std::sync::atomic::AtomicBool;
use std::sync::{Arc, Mutex, OnceLock, PoisonError};

use super::cache::Cache;
use super::language::Language;
use super::language_file;
use crate::model::{Error, Event, Listener, Result};
use crate::run::{Executor, HiddenFiles, Launch, NativeExecutor, Protection, grants};

/// The user's choices that hold for every program.
pub struct BuildOptions {
    pub languages_file: Option<PathBuf>,
    /// The language of submissions, whatever their files say.
    pub language: Option<String>,
    /// More flags for the compiler of that language, or else for those of C and C++. Only submissions get them.
    pub compiler_flags: Vec<String>,
    /// Absolute paths in which C and C++ look for headers.
    pub include_folders: Vec<PathBuf>,
    /// Whether submissions in C and C++ are also run with sanitizers.
    pub sanitizes: bool,
    /// The folder that holds `testlib.h`.
    pub testlib: Option<PathBuf>,
    /// What the user has made readable; `None` turns the sandbox off.
    pub allowed: Option<Vec<PathBuf>>,
    /// The warning about an incomplete sandbox, or the refusal of one.
    pub sandbox_check: Result<Option<String>>,
}

/// The machine on which programs are built: its languages, its cache and its sandbox.
pub struct Host {
    pub options: BuildOptions,
    pub events: Arc<dyn Listener>,
    pub languages: Vec<Language>,
    /// Whether the submissions are other people's.
    pub judges_class: AtomicBool,
    /// Whether a problem's own programs may run in warm runners.
    pub allows_warm: AtomicBool,
    chosen_language: Option<Language>,
    cache: OnceLock<Result<Cache>>,
    warnings: Mutex<HashSet<String>>,
}

impl Host {
    pub fn new(options: BuildOptions, events: Arc<dyn Listener>) -> Result<Self> {
        let languages = language_file::load(options.languages_file.as_deref())?;
        let chosen_language = match &options.language {
            Some(name) => Some(language_file::named(&languages, name)?.clone()),
            None => None,
        };
        Ok(Self {
            options,
            events,
            languages,
            judges_class: AtomicBool::new(false),
            allows_warm: AtomicBool::new(false),
            chosen_language,
            cache: OnceLock::new(),
            warnings: Mutex::default(),
        })
    }

    pub fn chosen_language(&self) -> Option<&Language> {
        self.chosen_language.as_ref()
    }

    pub fn language_of(&self, extension: &str) -> Option<&Language> {
        let mut languages = self.languages.iter();
        languages.find(|language| language.extensions.iter().any(|own| own == extension))
    }

    pub fn cache(&self) -> Result<&Cache> {
        let cache = self.cache.get_or_init(Cache::open);
        cache.as_ref().map_err(Error::clone)
    }

    pub fn check_sandbox(&self) -> Result<()> {
        if let Some(text) = self.options.sandbox_check.clone()? {
            self.warn_once(text);
        }
        Ok(())
    }

    pub fn warn_once(&self, text: String) {
        let mut given = self.warnings.lock().unwrap_or_else(PoisonError::into_inner);
        if given.insert(text.clone()) {
            self.events.notify(Event::Warning(&text));
        }
    }

    /// Puts a command in the sandbox, unless that is turned off.
    pub fn confine(
        &self,
        mut launch: Launch,
        mut readable: Vec<PathBuf>,
        may_fork: bool,
        hidden_files: &HiddenFiles,
    ) -> Launch {
        if let Some(allowed) = &self.options.allowed {
            readable.extend_from_slice(allowed);
            let sandbox = grants::sandbox(readable, may_fork, hidden_files);
            readable = sandbox.readable.iter().map(PathBuf::from).collect();
            launch.sandbox = Some(sandbox);
        }
        self.events.notify(Event::Starting {
            command: &launch.command,
            readable: (launch.sandbox.is_some() && NativeExecutor::offers(Protection::Files))
                .then_some(&readable),
            may_fork,
        });
        launch
    }
}

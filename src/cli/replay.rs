//! The command that gives the same result again.

use std::ffi::{OsStr, OsString};

use clap::parser::ValueSource;
use clap::{ArgMatches, Command};

use crate::text::shell_word_of;

/// Flags that change only where, when or how a result is shown, and those that a replay sets itself.
const LEFT_OUT: &[&str] = &[
    "jobs",
    "json",
    "lang",
    "verbose",
    "html",
    "junit",
    "csv",
    "save",
    "out",
    "shard",
    "for",
    "require-sandbox",
    "seed",
    "tests",
    "count",
];

/// The user's own command line, without the flags that do not affect its result.
pub struct Replay {
    words: Vec<String>,
    flags: Vec<String>,
    trace_flags: Vec<String>,
}

impl Replay {
    /// `root` has been built, so that each subcommand has the global flags.
    pub fn new(root: &Command, matches: &ArgMatches) -> Self {
        let mut replay = Self {
            words: vec!["banrye".to_owned()],
            flags: Vec::new(),
            trace_flags: Vec::new(),
        };
        let Some((name, matches)) = matches.subcommand() else {
            return replay;
        };
        replay.words.push(name.to_owned());
        for argument in root
            .find_subcommand(name)
            .into_iter()
            .flat_map(Command::get_arguments)
        {
            let id = argument.get_id().as_str();
            let Ok(Some(values)) = matches.try_get_raw(id) else {
                continue;
            };
            if matches.value_source(id) != Some(ValueSource::CommandLine) {
                continue;
            }
            let Some(flag) = argument.get_long() else {
                replay.words.extend(values.map(positional));
                continue;
            };
            let words = match argument.get_action().takes_values() {
                true => Vec::from_iter(values.map(|value| with_value(flag, value))),
                false => vec![format!("--{flag}")],
            };
            let is_kept = !LEFT_OUT.contains(&flag);
            // `trace` finds a saved case of `test` by its name.
            if is_flag_of_trace(root, flag) && (is_kept || (name, flag) == ("test", "save")) {
                replay.trace_flags.extend(words.clone());
            }
            replay.flags.extend(words.into_iter().filter(|_| is_kept));
        }
        replay
    }

    pub fn trace_flags(&self) -> Option<Vec<String>> {
        let explains = self.flags.iter().all(|flag| flag != "--no-explain");
        explains.then(|| self.trace_flags.clone())
    }

    /// `chosen` says which inputs, as in `--seed 1 --tests 6`.
    pub fn line(&self, chosen: &str) -> String {
        [&self.words[..], &[chosen.to_owned()], &self.flags]
            .concat()
            .join(" ")
    }
}

fn is_flag_of_trace(root: &Command, flag: &str) -> bool {
    let commands = [root].into_iter().chain(root.find_subcommand("trace"));
    let mut arguments = commands.flat_map(Command::get_arguments);
    arguments.any(|argument| argument.get_long() == Some(flag))
}

/// A name that starts with a dash would be read as a flag.
fn positional(value: &OsStr) -> String {
    let mut word = OsString::from(if has_dash(value) { "./" } else { "" });
    word.push(value);
    shell_word_of(&word)
}

fn with_value(flag: &str, value: &OsStr) -> String {
    let separator = if has_dash(value) { '=' } else { ' ' };
    format!("--{flag}{separator}{}", shell_word_of(value))
}

fn has_dash(value: &OsStr) -> bool {
    value.as_encoded_bytes().starts_with(b"-")
}

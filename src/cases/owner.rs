//! Whose a saved case is. Problems with the same name share a folder of counterexamples.

use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use crate::disk::{self, RealPath};
use crate::model::Identity;

/// What a saved case's `case.toml` says of where it came from.
#[derive(Default, Deserialize)]
pub struct Origin {
    pub command: Option<String>,
    pub banrye: Option<Record>,
}

/// The `[banrye]` table of a `case.toml`. The other keys are the user's.
#[derive(Clone, Serialize, Deserialize)]
pub struct Record {
    /// A relative path starts from the folder of counterexamples.
    pub problem: Identity,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub unvalidated: bool,
    /// There is no answer because the reference is too slow for this input.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub slow_reference: bool,
    /// It was pasted with its answer, and counts among the problem's samples.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub sample: bool,
}

/// Whether a saved case belongs to the current problem.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Ownership {
    Own,
    Other,
    /// It may be this problem's, as when its folder has moved.
    Unsure,
}

impl Origin {
    /// A file that cannot be read says nothing here; loading the case reports it.
    pub fn read(notes: Option<&Path>) -> Self {
        notes
            .and_then(|file| disk::read_toml(file).ok())
            .unwrap_or_default()
    }

    /// The problem, with a path that works from the current folder. `None` for a case made by hand.
    pub fn problem(&self, store: &Path) -> Option<Identity> {
        match &self.banrye {
            Some(record) => Some(record.problem.clone().map_path(|path| store.join(path))),
            None => named_by_command(self.command.as_deref()?),
        }
    }

    /// Whether banrye saved it knowing that it had no answer.
    pub fn may_lack_answer(&self) -> bool {
        self.banrye.is_some()
            || self
                .command
                .as_ref()
                .is_some_and(|command| command.starts_with("banrye diff "))
    }
}

/// 0.1.0 recorded only the command, in which no `--problem` meant 12100.
pub fn named_by_command(command: &str) -> Option<Identity> {
    let words = crate::text::shell_words(command.strip_prefix("banrye ")?)?;
    let value = |flag| words.iter().skip_while(|word| *word != flag).nth(1);
    Some(match (value("--problem"), value("--generator")) {
        (Some(name), _) if name == "12100" || name == "12094" => Identity::Named(name.clone()),
        (Some(folder), _) => Identity::Folder(folder.into()),
        (None, Some(generator)) if words[0] == "diff" => Identity::Program(generator.into()),
        (None, _) => Identity::Named("12100".to_owned()),
    })
}

pub fn ownership(saved: &Identity, current: &Identity) -> Ownership {
    use Identity::{Folder, Named, Program};
    let real = |identity: &Identity| identity.path().and_then(|path| path.real_path().ok());
    let is_own = match (saved, current) {
        (Named(saved), Named(current)) => saved == current,
        (Folder(folder), Named(name)) => {
            name.contains('/') && real(saved).as_ref().unwrap_or(folder).ends_with(name)
        }
        (Named(_), _) | (_, Named(_)) => false,
        _ if real(saved).is_none() => return Ownership::Unsure,
        // A reference and the samples beside it may or may not be one problem.
        (Program(_), Folder(_)) | (Folder(_), Program(_))
            if is_inside(real(saved), real(current)) =>
        {
            return Ownership::Unsure;
        }
        _ => real(saved) == real(current),
    };
    if is_own {
        Ownership::Own
    } else {
        Ownership::Other
    }
}

/// Whether one is a file directly in the other.
fn is_inside(one: Option<PathBuf>, other: Option<PathBuf>) -> bool {
    one.zip(other)
        .is_some_and(|(one, other)| one.parent() == Some(&other) || other.parent() == Some(&one))
}

/// The identity as it is written down in `base`. Within the current folder it is relative, so
/// that the whole folder can be moved.
pub fn written_from(identity: Identity, base: &Path) -> Identity {
    identity.map_path(|path| {
        let real = |path: &Path| {
            path.real_path()
                .or_else(|_| std::path::absolute(path))
                .unwrap_or_else(|_| path.to_owned())
        };
        let (path, base, here) = (real(path), real(base), real(Path::new(".")));
        let relative = pathdiff::diff_paths(&path, &base)
            .filter(|_| path.starts_with(&here) && base.starts_with(&here));
        let text = relative.unwrap_or(path).to_string_lossy().into_owned();
        if text.is_empty() {
            ".".into()
        } else {
            text.into()
        }
    })
}

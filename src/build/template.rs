//! Command lines with `{placeholders}`.

use std::collections::BTreeMap;
use std::ffi::OsString;

use serde::Deserialize;

use super::command::split;
use crate::text::say;

const PLACEHOLDERS: &str = "dir, source, sources, main, optional, memory_mb, jvm_heap, runner";

/// The words that stand for each placeholder.
pub type Values = BTreeMap<&'static str, Vec<OsString>>;

/// A command line, split into words before any placeholder is filled in.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(try_from = "String")]
pub struct Template(pub Vec<String>);

impl TryFrom<String> for Template {
    type Error = String;

    fn try_from(line: String) -> Result<Self, String> {
        for (name, _) in line
            .split('{')
            .skip(1)
            .flat_map(|rest| rest.split_once('}'))
        {
            let is_word = name.chars().all(|letter| matches!(letter, 'a'..='z' | '_'));
            if is_word && !name.is_empty() && PLACEHOLDERS.split(", ").all(|known| known != name) {
                return Err(say!(
                    "unknown placeholder {{{name}}}; there are {PLACEHOLDERS}",
                    "{{{name}}} 자리 표시자는 없습니다. 쓸 수 있는 것: {PLACEHOLDERS}"
                ));
            }
        }
        split(&line).map(Self)
    }
}

impl Template {
    /// The program to look for on `PATH`, unless the command runs something that was built.
    pub fn tool(&self) -> Option<&str> {
        Some(self.0.first()?.as_str()).filter(|word| !word.starts_with(['{', '.']))
    }

    pub fn mentions(&self, placeholder: &str) -> bool {
        self.0.iter().any(|word| word.contains(placeholder))
    }

    /// With `words` put just before the script, the main class or the executable.
    pub fn wrapped(&self, words: &[String]) -> Self {
        let is_program = |word: &String| word.contains("{source}") || word.contains("{main}");
        let place = self.0.iter().position(is_program).unwrap_or(0);
        Self([&self.0[..place], words, &self.0[place..]].concat())
    }

    /// A placeholder that is a whole word may become any number of words.
    pub fn fill(&self, values: &Values) -> Vec<OsString> {
        let mut command = Vec::new();
        for word in &self.0 {
            let name = word.strip_prefix('{').and_then(|end| end.strip_suffix('}'));
            match name.and_then(|name| values.get(name)) {
                Some(words) => command.extend_from_slice(words),
                None => command.push(fill_word(word, values)),
            }
        }
        command
    }
}

pub fn fill_word(word: &str, values: &Values) -> OsString {
    let mut pieces = word.split('{');
    let mut filled = OsString::from(pieces.next().unwrap_or_default());
    for piece in pieces {
        let (name, rest) = piece.split_once('}').unwrap_or_default();
        match values.get(name) {
            Some(words) => filled.extend([words.join(" ".as_ref()), rest.into()]),
            None => filled.push(format!("{{{piece}")),
        }
    }
    filled
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn values_are_never_split_or_filled_in_again() {
        let line = "cc {optional} -o{dir}/a '{ x }' {sources}".to_owned();
        let values = Values::from([
            ("optional", vec![]),
            ("dir", vec!["a b{sources}".into()]),
            ("sources", vec!["1.c".into(), "2.c".into()]),
        ]);
        let command = Template::try_from(line).unwrap().fill(&values);
        assert_eq!(command, ["cc", "-oa b{sources}/a", "{ x }", "1.c", "2.c"]);
    }
}

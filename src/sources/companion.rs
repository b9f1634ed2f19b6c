//! A problem as the Competitive Companion extension sends it, and the folder that it becomes.

use std::fs;
use std::path::Path;

use serde::{Deserialize, Serialize};

use crate::cases::paste::Pasted;
use crate::disk::{MAX_INPUT_MB, cannot_write, read, staging_folder, write_new_files};
use crate::model::{Error, Limits, Result};
use crate::text::{clip, plain_line, say};

/// The extension sends to all of these. Those of the most used tools come last, to leave them free.
pub const PORTS: [u16; 7] = [10043, 10042, 6174, 4244, 1327, 10045, 27121];
const MAX_SAMPLES: usize = 1000;
const MAX_NAME_CHARACTERS: usize = 50;
const MAX_FOLDERS_OF_ONE_NAME: usize = 1000;

/// Whether the judge at this address gives slower languages more time and memory. Only Baekjoon's
/// bonuses are known. `None` for what is no address.
pub fn gives_language_bonus(address: &str) -> Option<bool> {
    let (scheme, rest) = address.split_once("://")?;
    let host = rest.split('/').next()?.trim_start_matches("www.");
    (["http", "https"].contains(&scheme)).then(|| ["acmicpc.net", "boj.kr"].contains(&host))
}

/// The members of the extension's JSON that are used. CPH stores the same.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Task {
    name: String,
    tests: Vec<Sample>,
    group: Option<String>,
    url: Option<String>,
    interactive: Option<bool>,
    /// In MB.
    memory_limit: Option<f64>,
    /// In milliseconds.
    time_limit: Option<f64>,
    input: Option<Stream>,
    output: Option<Stream>,
}

#[derive(Deserialize)]
struct Sample {
    input: String,
    output: String,
}

#[derive(Deserialize)]
struct Stream {
    #[serde(rename = "type")]
    kind: String,
}

/// What became of a task.
#[derive(Serialize)]
pub struct Received {
    pub name: String,
    pub folder: String,
    pub samples: usize,
    /// It is false if the folder was there already, with the same samples.
    pub is_new: bool,
    pub warnings: Vec<String>,
}

impl Task {
    pub fn parse(json: &[u8]) -> Result<Self> {
        let task: Self = serde_json::from_slice(json).map_err(|cause| {
            let cause = clip(&cause.to_string(), 200);
            Error::input(say!(
                "it is not a problem: {cause}",
                "문제 데이터가 아닙니다: {cause}"
            ))
        })?;
        if task.tests.len() > MAX_SAMPLES {
            return Err(Error::input(say!(
                "it has more than {MAX_SAMPLES} samples",
                "예제가 {MAX_SAMPLES}개보다 많습니다"
            )));
        }
        Ok(task)
    }

    /// An interactive problem's show a dialogue, and a blank answer is one that is not known yet.
    pub fn samples(&self) -> Vec<Pasted> {
        let tests = self.tests.iter().filter(|_| self.interactive != Some(true));
        let samples = tests.map(|sample| Pasted {
            line: 1,
            input: sample.input.clone(),
            answer: Some(sample.output.clone()).filter(|text| !text.trim().is_empty()),
        });
        samples
            .filter(|one| one.answer.is_some() || !one.input.trim().is_empty())
            .collect()
    }

    /// Otherwise the user made it in an editor, and its limits are only that editor's defaults.
    pub fn is_from_a_judge(&self) -> bool {
        self.url.as_deref().and_then(gives_language_bonus).is_some()
    }

    pub fn has_language_bonus(&self) -> bool {
        self.url.as_deref().and_then(gives_language_bonus) != Some(false)
    }

    /// Writes a new folder in `parent`. A name that is taken by anything else gets a number.
    pub fn save(&self, parent: &Path) -> Result<Received> {
        let (stem, samples) = (folder_name(&self.name), self.sample_files());
        for number in 1..=MAX_FOLDERS_OF_ONE_NAME {
            let name = if number == 1 {
                stem.clone()
            } else {
                format!("{stem}-{number}")
            };
            let folder = parent.join(&name);
            let is_new = folder.symlink_metadata().is_err();
            if is_new {
                self.write(&folder, &name, &samples)?;
            } else if !self.is_in(&folder, &samples) {
                continue;
            }
            return Ok(Received {
                name: self.name.clone(),
                folder: name,
                samples: self.tests.len(),
                is_new,
                warnings: self.warnings(),
            });
        }
        let cause = say!(
            "too many folders have this name",
            "같은 이름의 폴더가 너무 많습니다"
        );
        Err(Error::judge(cause).at(parent.join(stem).display()))
    }

    fn write(&self, folder: &Path, name: &str, samples: &[(String, &str)]) -> Result<()> {
        let staging = staging_folder(folder.parent().unwrap_or(folder))?;
        let staged = staging.path().join("problem");
        write_new_files(&staged, &[("problem.toml", self.manifest(name))])?;
        write_new_files(&staged, samples)?;
        fs::rename(&staged, folder).map_err(|cause| cannot_write(folder, cause))
    }

    /// The user may have added to the folder and to its `problem.toml` since.
    fn is_in(&self, folder: &Path, samples: &[(String, &str)]) -> bool {
        let contents = |name: &str| read(&folder.join(name), MAX_INPUT_MB).ok();
        contents("problem.toml")
            .is_some_and(|manifest| manifest.starts_with(self.heading().as_bytes()))
            && samples
                .iter()
                .all(|(name, text)| contents(name).is_some_and(|bytes| bytes == text.as_bytes()))
    }

    fn heading(&self) -> String {
        let mut heading = String::new();
        for text in [Some(&self.name), self.group.as_ref(), self.url.as_ref()]
            .into_iter()
            .flatten()
        {
            heading += &format!("# {}\n", plain_line(&clip(text, 300)));
        }
        heading
    }

    fn manifest(&self, name: &str) -> String {
        let mut manifest = format!("{}format = 1\nname = \"{name}\"\n", self.heading());
        if let Some(seconds) = self.seconds() {
            manifest += &format!("time_limit = {seconds:?}\n");
        }
        if let Some(megabytes) = self.megabytes() {
            manifest += &format!("memory_limit = {megabytes}\n");
        }
        if !self.has_language_bonus() {
            manifest += "language_bonus = false\n";
        }
        manifest
    }

    /// The samples of an interactive problem show a dialogue, and must not be judged as cases.
    fn sample_files(&self) -> Vec<(String, &str)> {
        let mut files = Vec::new();
        for (number, sample) in (1..).zip(&self.tests) {
            let names = match self.interactive {
                Some(true) => ["input.txt", "output.txt"]
                    .map(|end| format!("dialogues/sample-{number}-{end}")),
                _ => ["in", "out"].map(|end| format!("cases/sample-{number}.{end}")),
            };
            files.extend(
                names
                    .into_iter()
                    .zip([sample.input.as_str(), sample.output.as_str()]),
            );
        }
        files
    }

    pub fn seconds(&self) -> Option<f64> {
        Some(self.time_limit? / 1000.0).filter(|&seconds| Limits::checked_time(seconds).is_ok())
    }

    pub fn megabytes(&self) -> Option<u64> {
        Limits::checked_memory(self.memory_limit? as u64).ok()
    }

    fn warnings(&self) -> Vec<String> {
        let mut warnings = Vec::new();
        if self.interactive == Some(true) {
            warnings.push(say!(
                "the problem is interactive. To judge it, add an `interactor` to problem.toml and inputs to cases/. Its samples are in dialogues/",
                "인터랙티브 문제입니다. 채점하려면 problem.toml에 `interactor`를, cases/에 입력을 추가하세요. 예제는 dialogues/에 있습니다"
            ));
        }
        if [&self.input, &self.output]
            .into_iter()
            .flatten()
            .any(|stream| !stream.kind.starts_with("std"))
        {
            warnings.push(say!(
                "the problem's own judge uses files, but banrye uses standard input and output",
                "원래 채점기는 파일 입출력을 쓰지만, banrye는 표준 입출력으로 채점합니다"
            ));
        }
        if self.seconds().is_none() || self.megabytes().is_none() {
            warnings.push(say!(
                "its time or memory limit is missing or out of range, so the default is used",
                "시간 제한이나 메모리 제한이 없거나 범위를 벗어나서 기본값을 씁니다"
            ));
        }
        warnings
    }
}

/// The letters and digits of any script, with one hyphen for whatever lies between them.
fn folder_name(title: &str) -> String {
    let words = title.split(|letter: char| !letter.is_alphanumeric() && letter != '+');
    let joined = Vec::from_iter(words.filter(|word| !word.is_empty())).join("-");
    let name = String::from_iter(joined.chars().take(MAX_NAME_CHARACTERS));
    match name.trim_end_matches('-') {
        "" => "problem".to_owned(),
        name => name.to_owned(),
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    proptest! {
        #![proptest_config(crate::model::seeded())]

        #[test]
        fn any_title_gives_one_plain_name_and_a_manifest_that_reads_back(title in "(?s).{0,70}") {
            let name = folder_name(&title);
            prop_assert!(!name.starts_with(['.', '-']) && !name.contains(['/', '\\']) && name.len() < 240);
            let json = serde_json::json!({"name": title, "url": title, "tests": []});
            let task = Task::parse(json.to_string().as_bytes()).unwrap();
            let table: toml::Table = task.manifest(&name).parse().unwrap();
            prop_assert_eq!((table.len(), table["name"].as_str()), (2, Some(name.as_str())));
        }
    }
}

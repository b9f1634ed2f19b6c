//! `problem.yaml`: the kind of problem, and its limits.

use std::collections::BTreeMap;
use std::path::Path;

use serde::Deserialize;
use serde_json::Value;

use super::files::{members, words};
use crate::disk::{self, MAX_INPUT_MB};
use crate::model::{Error, Limits, Result};
use crate::problems::package::layout::{Layout, Timing, set_limits};
use crate::problems::package::readers::unsupported::unsupported;
use crate::problems::package::readers::yaml::read_yaml;
use crate::text::say;

pub const FILE: &str = "problem.yaml";
const VERSIONS: &[&str] = &["legacy", "legacy-icpc", "2023-07", "2025-09", "draft"];
/// For a package that has neither a time limit nor a submission to derive one from.
const USUAL_SECONDS: f64 = 3.0;
/// The specification's typical values.
const USUAL_MULTIPLIER: f64 = 2.0;
const USUAL_LEGACY_MULTIPLIER: f64 = 5.0;
const USUAL_MEMORY_MB: u64 = 2048;
const USUAL_OUTPUT_MB: u64 = 8;
const USUAL_VALIDATION_SECONDS: f64 = 60.0;

/// The keys of `problem.yaml` that bear on judging.
#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Metadata {
    problem_format_version: Option<String>,
    r#type: Value,
    validation: Value,
    pub validator_flags: Value,
    constants: Option<BTreeMap<String, Value>>,
    limits: Option<StatedLimits>,
}

#[derive(Clone, Copy, Default, Deserialize)]
#[serde(default)]
struct StatedLimits {
    time_limit: Option<f64>,
    time_resolution: Option<f64>,
    time_multiplier: Option<f64>,
    time_multipliers: Multipliers,
    memory: Option<u64>,
    output: Option<u64>,
    validation_time: Option<f64>,
    validation_memory: Option<u64>,
}

#[derive(Clone, Copy, Default, Deserialize)]
#[serde(default)]
struct Multipliers {
    ac_to_time_limit: Option<f64>,
}

impl Metadata {
    pub fn read(folder: &Path) -> Result<Self> {
        let file = folder.join(FILE);
        let metadata: Self = read_yaml(&file)?;
        metadata
            .check_supported(folder)
            .map_err(|error| error.at(file.display()))?;
        Ok(metadata)
    }

    pub fn is_legacy(&self) -> bool {
        self.version().starts_with("legacy")
    }

    /// Whether `type` or the legacy `validation` has this word.
    pub fn is(&self, kind: &str) -> bool {
        self.kinds().iter().any(|own| own == kind)
    }

    pub fn take_limits(&self, folder: &Path, layout: &mut Layout) -> Result<()> {
        let (file, stated) = (folder.join(FILE), self.limits.unwrap_or_default());
        let seconds = match stated.time_limit {
            Some(seconds) => Some(seconds),
            None => domjudge_time_limit(folder)?,
        };
        if seconds.is_none() {
            layout.timing = Some(
                self.timing(stated)
                    .map_err(|error| error.at(file.display()))?,
            );
        }
        layout.counts_errors_as_output = !self.is_legacy();
        layout.limits.output_mb = stated
            .output
            .unwrap_or(USUAL_OUTPUT_MB)
            .clamp(1, MAX_INPUT_MB);
        layout.limit(
            &file,
            seconds.or(Some(USUAL_SECONDS)),
            stated.memory.or(Some(USUAL_MEMORY_MB)),
        )?;
        let seconds = stated.validation_time.or(Some(USUAL_VALIDATION_SECONDS));
        set_limits(
            layout.checker_limits.insert(layout.limits),
            &file,
            seconds,
            stated.validation_memory,
        )
    }

    fn timing(&self, stated: StatedLimits) -> Result<Timing> {
        let multiplier = if self.is_legacy() {
            stated.time_multiplier.unwrap_or(USUAL_LEGACY_MULTIPLIER)
        } else {
            stated
                .time_multipliers
                .ac_to_time_limit
                .unwrap_or(USUAL_MULTIPLIER)
        };
        let resolution = stated.time_resolution.unwrap_or(1.0);
        Limits::checked_time(resolution)
            .map_err(|cause| Error::input(cause).at("`time_resolution`"))?;
        if !(1.0..=1000.0).contains(&multiplier) {
            return Err(Error::input(say!(
                "a time multiplier is from 1 to 1000, not {multiplier}",
                "시간 배수는 1 이상 1000 이하여야 하는데 {multiplier}입니다"
            )));
        }
        Ok(Timing {
            multiplier,
            resolution,
        })
    }

    fn version(&self) -> &str {
        self.problem_format_version.as_deref().unwrap_or("legacy")
    }

    fn kinds(&self) -> Vec<String> {
        [words(&self.r#type), words(&self.validation)].concat()
    }

    fn check_supported(&self, folder: &Path) -> Result<()> {
        let version = self.version();
        if !VERSIONS.contains(&version.trim_end_matches("-draft")) {
            return Err(unsupported(&say!(
                "packages of format `{version}`",
                "`{version}` 형식의 패키지"
            )));
        }
        for kind in self.kinds() {
            match kind.as_str() {
                "pass-fail" | "default" | "custom" | "interactive" => {}
                "score" | "scoring" => {
                    return Err(unsupported(&say!("scored problems", "부분 점수 문제")));
                }
                _ => return Err(unsupported(&say!("{kind} problems", "{kind} 유형의 문제"))),
            }
        }
        if !members(&folder.join("include"))?.is_empty() {
            return Err(unsupported(&say!(
                "problems with included code",
                "제출에 코드를 덧붙이는 문제"
            )));
        }
        if !members(&folder.join("static_validator"))?.is_empty() {
            return Err(unsupported(&say!(
                "problems that check a submission's source",
                "제출한 소스 코드를 검사하는 문제"
            )));
        }
        if self
            .constants
            .as_ref()
            .is_some_and(|constants| !constants.is_empty())
        {
            return Err(unsupported(&say!(
                "packages with `constants`",
                "`constants`를 쓰는 패키지"
            )));
        }
        Ok(())
    }
}

/// DOMjudge keeps the limit in `.timelimit`, or in `domjudge-problem.ini`.
fn domjudge_time_limit(folder: &Path) -> Result<Option<f64>> {
    let file = folder.join("domjudge-problem.ini");
    let seconds: Option<f64> = read_yaml(&folder.join(".timelimit"))?;
    if seconds.is_some() || !file.exists() {
        return Ok(seconds);
    }
    for (number, line) in (1..).zip(disk::read_text(&file)?.lines()) {
        if let Some((key, value)) = line.split_once('=')
            && key.trim() == "timelimit"
        {
            let value = value.split(';').next().unwrap_or_default();
            return value
                .trim()
                .trim_matches(['\'', '"'])
                .parse()
                .map(Some)
                .map_err(|_| {
                    let message = say!(
                        "line {number}: `timelimit` must be a number of seconds",
                        "{number}번째 줄: `timelimit`은 초 단위의 수여야 합니다"
                    );
                    Error::input(message).at(file.display())
                });
        }
    }
    Ok(None)
}

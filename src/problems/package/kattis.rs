//! Kattis and ICPC problem packages, in the legacy and the 2025-09 format.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::time::Duration;

use serde::Deserialize;
use serde_norway::Value;

use super::checker::{Checker, Protocol, kattis_rules};
use super::layout::{Arguments, Layout, Origin, OwnCase, entries, read_yaml};
use crate::build::Builder;
use crate::cases::{self, StoredCase};
use crate::disk::{self, MAX_INPUT_MB, extension};
use crate::model::{Error, Result};
use crate::text::say;

pub const FILE: &str = "problem.yaml";
/// For a package that leaves its time limit to be worked out from its submissions.
const USUAL_TIME: Duration = Duration::from_secs(3);

#[derive(Default, Deserialize)]
#[serde(default)]
struct Problem {
    problem_format_version: Option<String>,
    r#type: Value,
    validation: Value,
    validator_flags: Value,
    constants: Option<BTreeMap<String, Value>>,
    limits: Option<StatedLimits>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct StatedLimits {
    time_limit: Option<f64>,
    memory: Option<u64>,
    output: Option<u64>,
}

/// The settings of a group of cases, or of one case. What is left out is inherited.
#[derive(Default, Deserialize)]
#[serde(default)]
struct Settings {
    #[serde(alias = "output_validator_flags")]
    output_validator_args: Value,
    #[serde(alias = "input_validator_flags")]
    input_validator_args: Value,
    args: Value,
}

pub fn read(folder: &Path, mut layout: Layout, builder: &Builder) -> Result<Layout> {
    let file = folder.join(FILE);
    let problem: Problem = read_yaml(&file)?;
    check_supported(&problem, folder).map_err(|error| error.at(file.display()))?;
    read_limits(&problem, &file, &mut layout)?;
    (
        layout.has_language_bonus,
        layout.answers_rule,
        layout.validator_protocol,
    ) = (false, true, Protocol::Kattis);

    let within = |name: &str| {
        if folder.join(name).is_dir() {
            entries(&folder.join(name))
        } else {
            Ok(Vec::new())
        }
    };
    let can_run = |path: &PathBuf| {
        disk::files_under(path)
            .flatten()
            .any(|file| builder.is_program(&file))
    };
    let (validators, skipped): (Vec<_>, Vec<_>) = [
        within("input_validators")?,
        within("input_format_validators")?,
    ]
    .concat()
    .into_iter()
    .partition(can_run);
    layout.validators = validators;
    skipped.iter().for_each(|validator| layout.skip(validator));
    layout.checker = checker(&problem, folder, within("output_validators")?)
        .map_err(|error| error.at(file.display()))?;

    // Any accepted submission will do for a reference, so a quick one is taken.
    let accepted = within("submissions/accepted")?.into_iter().filter(can_run);
    layout.reference =
        accepted.min_by_key(|path| !["c", "cc", "cpp"].contains(&extension(path).as_str()));
    for verdict in within("submissions")?
        .iter()
        .filter(|verdict| verdict.is_dir())
    {
        layout.folder_programs.extend(
            entries(verdict)?
                .into_iter()
                .filter(|submission| submission.is_dir()),
        );
    }

    let data = folder.join("data");
    let flags = words(&problem.validator_flags);
    let arguments_at = |place: &Path| {
        arguments(&data, place).map(|own| Arguments {
            checker: [flags.clone(), own.checker].concat(),
            ..own
        })
    };
    layout.arguments = arguments_at(&data.join("secret"))?;
    for group in ["sample", "secret"]
        .into_iter()
        .filter(|group| data.join(group).exists())
    {
        for stored in cases::find(&data.join(group))? {
            if stored.input.with_extension("files").exists() {
                return Err(
                    unsupported(&say!("cases with extra files", "파일이 딸린 케이스"))
                        .at(stored.input.display()),
                );
            }
            let arguments = arguments_at(&stored.input)?;
            layout.cases.push(OwnCase {
                stored: StoredCase {
                    name: format!("{group}/{}", stored.name),
                    ..stored
                },
                origin: Origin::File,
                arguments,
            });
        }
    }
    if matches!(layout.checker, Checker::KattisDefault) {
        check_flags(&mut layout).map_err(|error| error.at(folder.display()))?;
    }
    Ok(layout)
}

fn check_supported(problem: &Problem, folder: &Path) -> Result<()> {
    let version = problem
        .problem_format_version
        .as_deref()
        .unwrap_or("legacy");
    if ![
        "legacy",
        "legacy-icpc",
        "2023-07-draft",
        "2025-09",
        "2025-09-draft",
    ]
    .contains(&version)
    {
        return Err(unsupported(&say!(
            "packages of format `{version}`",
            "`{version}` 형식의 패키지"
        )));
    }
    let kinds = [words(&problem.r#type), words(&problem.validation)].concat();
    let refused = kinds
        .iter()
        .find(|kind| !["pass-fail", "default", "custom"].contains(&kind.as_str()));
    match refused.map(String::as_str) {
        Some("score" | "scoring") => Err(unsupported(&say!("scored problems", "부분 점수 문제"))),
        Some(kind) => Err(unsupported(&say!("{kind} problems", "{kind} 유형의 문제"))),
        None if folder.join("include").exists() => Err(unsupported(&say!(
            "problems with included code",
            "제출에 코드를 덧붙이는 문제"
        ))),
        None if problem.constants.iter().flatten().next().is_some() => Err(unsupported(&say!(
            "packages with `constants`",
            "`constants`를 쓰는 패키지"
        ))),
        None => Ok(()),
    }
}

fn unsupported(what: &str) -> Error {
    Error::input(say!(
        "{what} are not supported",
        "지원하지 않습니다: {what}"
    ))
}

fn read_limits(problem: &Problem, file: &Path, layout: &mut Layout) -> Result<()> {
    let unstated = StatedLimits::default();
    let stated = problem.limits.as_ref().unwrap_or(&unstated);
    let seconds = stated
        .time_limit
        .or(read_yaml(&file.with_file_name(".timelimit"))?);
    if seconds.is_none() {
        let usual = USUAL_TIME.as_secs();
        layout.warnings.push(say!(
            "the package states no time limit, so it is {usual} s unless --time-limit is given",
            "패키지에 시간 제한이 없어, --time-limit을 주지 않으면 {usual}초로 합니다"
        ));
    }
    layout.limits.time = USUAL_TIME;
    layout.limits.output_mb = stated.output.unwrap_or(8).clamp(1, MAX_INPUT_MB);
    layout.limit(file, seconds, stated.memory.or(Some(2048)))
}

fn checker(problem: &Problem, folder: &Path, legacy: Vec<PathBuf>) -> Result<Checker<PathBuf>> {
    let is_legacy = problem
        .problem_format_version
        .as_ref()
        .is_none_or(|version| version.starts_with("legacy"));
    let is_custom = words(&problem.validation)
        .iter()
        .any(|word| word == "custom");
    let own = folder.join("output_validator");
    let programs = match own.is_dir().then(|| entries(&own)).transpose()? {
        // Some packages keep the program in a folder of its own in there.
        Some(inside) if inside.len() == 1 && inside[0].is_dir() => inside,
        Some(_) => vec![own],
        None if is_legacy && !is_custom => Vec::new(),
        None => legacy,
    };
    match &programs[..] {
        [] if !is_custom => Ok(Checker::KattisDefault),
        [program] => Ok(Checker::Program(Protocol::Kattis, program.clone())),
        _ => Err(Error::input(say!(
            "exactly one output validator is needed, but there are {}",
            "출력 검증기가 정확히 하나 있어야 하는데 {}개입니다",
            programs.len()
        ))),
    }
}

/// The settings in force at a case's input, or in a folder under `data`.
fn arguments(data: &Path, place: &Path) -> Result<Arguments> {
    let groups: Vec<_> = place
        .ancestors()
        .take_while(|above| above.starts_with(data))
        .filter(|above| above.is_dir())
        .collect();
    let files = groups
        .iter()
        .rev()
        .flat_map(|group| ["testdata.yaml", "test_group.yaml"].map(|name| group.join(name)));
    let mut arguments = Arguments::default();
    for file in files.chain(place.is_file().then(|| place.with_extension("yaml"))) {
        let settings: Settings = read_yaml(&file)?;
        if !words(&settings.args).is_empty() {
            return Err(
                unsupported(&say!("arguments for submissions", "제출에 넘기는 인자"))
                    .at(file.display()),
            );
        }
        if !settings.output_validator_args.is_null() {
            arguments.checker = words(&settings.output_validator_args);
        }
        match &settings.input_validator_args {
            Value::Null => {}
            Value::Mapping(named) => {
                arguments.validators = named
                    .iter()
                    .map(|(name, own)| (words(name).concat(), words(own)))
                    .collect()
            }
            all => arguments.validators = [(String::new(), words(all))].into(),
        }
    }
    Ok(arguments)
}

fn check_flags(layout: &mut Layout) -> Result<()> {
    let mut largest = 0f64;
    for arguments in layout
        .cases
        .iter()
        .map(|case| &case.arguments)
        .chain([&layout.arguments])
    {
        let rules = kattis_rules(&arguments.checker)?;
        largest = [rules.absolute_tolerance, rules.relative_tolerance]
            .into_iter()
            .flatten()
            .fold(largest, f64::max);
    }
    if largest >= 1.0 {
        layout.warnings.push(say!("the package's float tolerance is {largest}. Is a minus sign missing, as in 1e-6?", "패키지의 허용 오차가 {largest}입니다. 1e-6처럼 써야 하는데 빼기 부호가 빠지지 않았나요?"));
    }
    Ok(())
}

/// The legacy format gives arguments as one string, and the newer as a list.
fn words(value: &Value) -> Vec<String> {
    match value {
        Value::String(line) => line.split_whitespace().map(str::to_owned).collect(),
        Value::Number(number) => vec![number.to_string()],
        Value::Sequence(items) => items
            .iter()
            .map(|item| {
                item.as_str()
                    .map_or_else(|| words(item).concat(), str::to_owned)
            })
            .collect(),
        _ => Vec::new(),
    }
}

//! `data/`: the cases, and the arguments that each inherits from its groups.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use serde::Deserialize;
use serde_json::Value;

use super::files::{is_ignored, scalar, words};
use crate::build::ProgramSpec;
use crate::cases::StoredCase;
use crate::disk::{RealPath, file_name, natural_order};
use crate::model::{Error, Result};
use crate::problems::package::checker::only_checker;
use crate::problems::package::layout::{
    Arguments, Layout, Origin, OwnCase, SelfTest, Wanted, entries,
};
use crate::problems::package::program::short_name;
use crate::problems::package::readers::unsupported::unsupported;
use crate::problems::package::readers::yaml::read_yaml;
use crate::text::say;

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

/// Walks `data/`, and adds what it finds to a layout.
pub struct DataReader<'a> {
    data: PathBuf,
    /// `validator_flags`, which come before a group's own.
    common_flags: Vec<String>,
    checkers: &'a [ProgramSpec],
    /// Links may lead in a circle.
    entered: HashSet<PathBuf>,
}

impl<'a> DataReader<'a> {
    pub fn new(folder: &Path, common_flags: Vec<String>, checkers: &'a [ProgramSpec]) -> Self {
        Self {
            data: folder.join("data"),
            common_flags,
            checkers,
            entered: HashSet::new(),
        }
    }

    pub fn read(mut self, layout: &mut Layout) -> Result<()> {
        let common = Arguments {
            checker: self.common_flags.clone(),
            ..Arguments::default()
        };
        let top = self.of_group(&self.data, &common)?;
        layout.arguments = self.of_group(&self.data.join("secret"), &top)?;
        let output = |case: &OwnCase| case.stored.input.with_extension("out");
        for group in ["invalid_input", "invalid_output", "valid_output"] {
            self.read_group(&self.data.join(group), &top, layout)?;
            layout
                .self_tests
                .extend(layout.cases.drain(..).map(|case| SelfTest {
                    wanted: match group {
                        "invalid_input" => Wanted::InvalidInput,
                        "invalid_output" => Wanted::WrongOutput(output(&case)),
                        _ => Wanted::RightOutput(output(&case)),
                    },
                    case,
                }));
        }
        for group in ["sample", "secret"] {
            self.read_group(&self.data.join(group), &top, layout)?;
        }
        Ok(())
    }

    fn read_group(
        &mut self,
        group: &Path,
        inherited: &Arguments,
        layout: &mut Layout,
    ) -> Result<()> {
        if !group
            .real_path()
            .is_ok_and(|real| self.entered.insert(real))
        {
            return Ok(());
        }
        let arguments = self.of_group(group, inherited)?;
        let mut members = entries(group)?;
        members.sort_by(|left, right| {
            natural_order(file_name(left).as_bytes(), file_name(right).as_bytes())
        });
        for member in members {
            let (name, input) = (file_name(&member), member.with_extension("in"));
            // An answer alone stands for a case too, so that its missing input is reported.
            let is_case = name.ends_with(".in")
                || name.ends_with(".ans") && input.symlink_metadata().is_err();
            if is_ignored(&name) {
                if name.ends_with(".in") || member.is_dir() {
                    let member = member.display();
                    layout.warnings.push(say!(
                        "{member} is ignored, since the Kattis format does not allow its name",
                        "{member}: Kattis 형식에서 허용하지 않는 이름이라 무시합니다"
                    ));
                }
            } else if member.is_dir() {
                self.read_group(&member, &arguments, layout)?;
            } else if is_case {
                layout.cases.push(self.case(input, &arguments)?);
            }
        }
        Ok(())
    }

    fn case(&self, input: PathBuf, inherited: &Arguments) -> Result<OwnCase> {
        if input.with_extension("files").exists() {
            let what = say!("cases with extra files", "파일이 딸린 케이스");
            return Err(unsupported(&what).at(input.display()));
        }
        let name = input
            .strip_prefix(&self.data)
            .unwrap_or(&input)
            .with_extension("");
        Ok(OwnCase {
            arguments: self.changed_by(&input.with_extension("yaml"), inherited.clone())?,
            origin: Origin::File,
            stored: StoredCase {
                name: name.display().to_string(),
                expected: Some(input.with_extension("ans"))
                    .filter(|answer| answer.symlink_metadata().is_ok()),
                notes: None,
                input,
            },
        })
    }

    fn of_group(&self, group: &Path, inherited: &Arguments) -> Result<Arguments> {
        let arguments = self.changed_by(&group.join("testdata.yaml"), inherited.clone())?;
        self.changed_by(&group.join("test_group.yaml"), arguments)
    }

    fn changed_by(&self, file: &Path, mut arguments: Arguments) -> Result<Arguments> {
        let settings: Settings = read_yaml(file)?;
        if !words(&settings.args).is_empty() {
            let what = say!("arguments for submissions", "제출에 넘기는 인자");
            return Err(unsupported(&what).at(file.display()));
        }
        if !settings.output_validator_args.is_null() {
            let own = self.checker_arguments(&settings.output_validator_args);
            arguments.checker = own.map_err(|error| error.at(file.display()))?;
        }
        if !settings.input_validator_args.is_null() {
            arguments.validators = by_program(&settings.input_validator_args)
                .into_iter()
                .collect();
        }
        Ok(arguments)
    }

    /// The legacy format may name the one output validator that a group uses.
    fn checker_arguments(&self, value: &Value) -> Result<Vec<String>> {
        let (name, flags) = match value.as_str() {
            Some(name) if self.checker_named(name).is_some() => (name.to_owned(), Vec::new()),
            _ => by_program(value).pop().unwrap_or_default(),
        };
        let mut arguments = [self.common_flags.clone(), flags].concat();
        match self.checker_named(&name) {
            Some(checker) if self.checkers.len() > 1 => arguments.insert(0, only_checker(checker)),
            None if !name.is_empty() && !self.checkers.is_empty() => {
                return Err(Error::input(say!(
                    "there is no output validator `{name}`",
                    "그런 이름의 출력 검증기가 없습니다: `{name}`"
                )));
            }
            _ => {}
        }
        Ok(arguments)
    }

    fn checker_named(&self, name: &str) -> Option<&ProgramSpec> {
        let mut checkers = self.checkers.iter();
        checkers.find(|checker| {
            short_name(checker) == name
                || Path::new(&checker.to_string()).ends_with(name) && !name.is_empty()
        })
    }
}

/// Arguments with the name of the program that they are for; the empty name stands for all.
fn by_program(value: &Value) -> Vec<(String, Vec<String>)> {
    match value {
        // The legacy form is `{name: NAME, flags: FLAGS}`, and the newer `{NAME: [ARGUMENTS]}`.
        Value::Object(_) if scalar(&value["name"]).or(scalar(&value["flags"])).is_some() => {
            vec![(
                scalar(&value["name"]).unwrap_or_default(),
                words(&value["flags"]),
            )]
        }
        Value::Object(named) => named
            .iter()
            .map(|(name, own)| (name.clone(), words(own)))
            .collect(),
        Value::Array(items) if items.iter().any(Value::is_object) => {
            items.iter().flat_map(by_program).collect()
        }
        _ => vec![(String::new(), words(value))],
    }
}

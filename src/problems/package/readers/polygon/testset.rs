//! The tests of a package: for the solutions, and for its own validator and checker.

use std::collections::BTreeMap;
use std::path::PathBuf;

use super::files::Files;
use super::xml::Element;
use crate::build::ProgramSpec;
use crate::cases::StoredCase;
use crate::disk::file_name;
use crate::model::{Error, Result};
use crate::problems::package::layout::{Arguments, Layout, Origin, OwnCase, SelfTest, Wanted};
use crate::problems::package::readers::unsupported::unsupported;
use crate::text::say;

/// A standard package has only the command of a generated test, and no answers.
pub fn read_tests(
    problem: &Element,
    testset: &Element,
    files: &Files<'_>,
    layout: &mut Layout,
) -> Result<()> {
    for (number, test) in (1..).zip(testset.all("tests/test")) {
        let mut case = case(testset, test, number, files)?;
        let command = Vec::from_iter(test.attribute("cmd").unwrap_or("").split_whitespace());
        let generator = command.first().and_then(|name| executable(problem, name));
        let arguments = Vec::from_iter(command.iter().skip(1).map(|&word| word.to_owned()));
        let is_stored = case.stored.input.exists();
        if test.attribute("from-file").is_some() {
            if !is_stored {
                return Err(unsupported(&say!(
                    "generators that write several tests, unless the package is a full one,",
                    "테스트 여러 개를 파일로 쓰는 생성기. full 패키지를 내려받으세요"
                )));
            }
        } else if let Some(generator) = generator.filter(|_| !is_stored) {
            case.stored.input = files.needed(generator, layout)?;
            (case.origin, case.arguments.generator) = (Origin::Program, arguments.clone());
            add_generator(case.stored.input.clone(), arguments, layout);
        } else if let Some(Ok(source)) = generator.map(|one| files.needed(one, layout)) {
            add_generator(source, arguments, layout);
        } else if let (Some(name), false) = (command.first(), is_stored) {
            return Err(Error::input(say!(
                "test {number} needs the generator `{name}`, which the package does not have",
                "{number}번 테스트에 필요한 생성기 `{name}`이(가) 패키지에 없습니다"
            )));
        }
        layout.cases.push(case);
    }
    Ok(())
}

/// A search repeats the package's commands with a seed as one more argument, which testlib hashes
/// with the rest. Only a validator can tell that a generator has not taken it for something else.
fn add_generator(source: PathBuf, arguments: Vec<String>, layout: &mut Layout) {
    if layout.validators.is_empty() {
        return;
    }
    let commands = &mut layout.settings_mut(&source).commands;
    commands.push(arguments);
    if commands.len() == 1 {
        layout.generators.push(ProgramSpec::Path(source));
    }
}

fn executable<'p>(problem: &'p Element, name: &str) -> Option<&'p Element> {
    let mut programs = problem.all("files/executables/executable").into_iter();
    programs.find(|program| {
        let path = program
            .first("source")
            .and_then(|one| one.attribute("path"));
        let path = PathBuf::from(path.unwrap_or_default());
        [file_name(&path.with_extension("")), file_name(&path)]
            .iter()
            .any(|own| own == name)
    })
}

fn case(testset: &Element, test: &Element, number: usize, files: &Files<'_>) -> Result<OwnCase> {
    let Some(input) = files.numbered(testset, "input-path-pattern", number)? else {
        return Err(Error::input(say!(
            "a testset has no <input-path-pattern>",
            "<input-path-pattern>이 없는 테스트셋이 있습니다"
        )));
    };
    let expected = files.numbered(testset, "answer-path-pattern", number)?;
    let group = test.attribute("group");
    let is_sample = test.attribute("sample") == Some("true");
    let folder = group.unwrap_or(if is_sample { "sample" } else { "tests" });
    let flags = [
        (
            "--testset",
            test.attribute("testset").or(testset.attribute("name")),
        ),
        ("--group", group),
    ];
    let flags = flags
        .into_iter()
        .flat_map(|(flag, value)| Some([flag.to_owned(), value?.to_owned()]));
    Ok(OwnCase {
        stored: StoredCase {
            name: format!("{folder}/{number:02}"),
            input,
            expected: expected.filter(|file| file.exists()),
            notes: None,
        },
        origin: Origin::File,
        arguments: Arguments {
            validators: BTreeMap::from([(String::new(), flags.flatten().collect())]),
            ..Arguments::default()
        },
    })
}

/// Those of a validator or a checker whose files the package has.
pub fn read_self_tests(program: &Element, files: &Files<'_>, layout: &mut Layout) -> Result<()> {
    let Some(testset) = program.first("testset") else {
        return Ok(());
    };
    for (number, test) in (1..).zip(testset.all("tests/test")) {
        let output = files.numbered(testset, "output-path-pattern", number)?;
        let wanted = match (test.attribute("verdict"), output) {
            (Some("valid"), _) => Wanted::ValidInput,
            (Some("invalid"), _) => Wanted::InvalidInput,
            (Some("ok"), Some(output)) => Wanted::RightOutput(output),
            (Some("wrong-answer" | "presentation-error"), Some(output)) => {
                Wanted::WrongOutput(output)
            }
            _ => continue,
        };
        let case = case(testset, test, number, files)?;
        if case.stored.input.exists() {
            layout.self_tests.push(SelfTest { case, wanted });
        }
    }
    Ok(())
}

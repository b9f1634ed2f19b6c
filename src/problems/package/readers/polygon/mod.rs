//! Polygon's packages, full and standard.

mod files;
mod solutions;
mod testset;
mod xml;

use std::path::Path;
use std::str::FromStr;

use files::Files;
use xml::Element;

use super::unsupported::unsupported;
use crate::build::{Builder, ProgramSpec};
use crate::disk;
use crate::model::{Error, Result};
use crate::problems::package::checker::Checker;
use crate::problems::package::layout::Layout;
use crate::problems::package::protocol::Protocol;
use crate::text::say;

pub const FILE: &str = "problem.xml";

/// Other tools have a file of that name too.
pub fn is_package(folder: &Path) -> bool {
    disk::read_text(&folder.join(FILE)).is_ok_and(|text| text.contains("<judging"))
}

pub fn read(folder: &Path, mut layout: Layout, builder: &Builder) -> Result<Layout> {
    let file = folder.join(FILE);
    let document = Element::read(&file)?;
    let in_file = |error: Error| error.at(file.display());
    let testsets = document.all("problem/judging/testset");
    let main = testsets
        .iter()
        .find(|one| one.attribute("name") == Some("tests"));
    let (Some(problem), Some(testset)) = (document.first("problem"), main.or(testsets.first()))
    else {
        return Err(in_file(Error::input(say!(
            "not a Polygon package: it has no <testset> under <judging>",
            "Polygon 패키지가 아닙니다. <judging> 안에 <testset>이 없습니다"
        ))));
    };
    check_supported(problem).map_err(in_file)?;
    let milliseconds: Option<f64> = number(testset, "time-limit").map_err(in_file)?;
    let bytes: Option<u64> = number(testset, "memory-limit").map_err(in_file)?;
    layout.limit(
        &file,
        milliseconds.map(|time| time / 1000.0),
        bytes.map(|bytes| bytes.div_ceil(1 << 20)),
    )?;
    (layout.has_language_bonus, layout.trusts_stored_answers) = (false, true);
    let is_plain = |name: &&str| {
        name.chars()
            .all(|letter| letter.is_alphanumeric() || "-_".contains(letter))
    };
    if let Some(name) = problem.attribute("short-name").filter(is_plain) {
        name.clone_into(&mut layout.name);
    }
    let files = Files { folder, builder };
    read_judging_programs(problem, &files, &mut layout)
        .and_then(|()| solutions::read(problem, &files, &mut layout))
        .and_then(|()| testset::read_tests(problem, testset, &files, &mut layout))
        .map_err(in_file)?;
    Ok(layout)
}

fn read_judging_programs(problem: &Element, files: &Files<'_>, layout: &mut Layout) -> Result<()> {
    if let Some(checker) = problem.first("assets/checker") {
        let program = ProgramSpec::Path(files.needed(checker, layout)?);
        layout.checker = Checker::Programs(Protocol::Testlib, vec![program]);
        layout.checks_interactor_output = true;
        testset::read_self_tests(checker, files, layout)?;
    }
    if let Some(interactor) = problem.first("assets/interactor") {
        let program = ProgramSpec::Path(files.needed(interactor, layout)?);
        layout.interactor = Some((Protocol::Testlib, program));
    }
    let validators = ["assets/validators/validator", "assets/validator"];
    for validator in validators.into_iter().flat_map(|path| problem.all(path)) {
        let source = files.source(validator, layout)?;
        if files.builder.is_program(&source) {
            layout.validators.push(ProgramSpec::Path(source));
            testset::read_self_tests(validator, files, layout)?;
        } else {
            layout.skip(&source);
        }
    }
    Ok(())
}

fn check_supported(problem: &Element) -> Result<()> {
    let judging = |name| problem.first("judging")?.attribute(name);
    let mut streams = ["input-file", "output-file"].into_iter().flat_map(judging);
    let mut resources = problem.all("files/resources/file/assets/asset").into_iter();
    let what = if let Some(file) = streams.find(|name| !["stdin", "stdout"].contains(name)) {
        say!(
            "problems whose solutions use files, such as {file},",
            "풀이가 {file} 같은 파일로 입출력하는 문제"
        )
    } else if judging("run-count").is_some_and(|count| count != "1") {
        say!(
            "problems that run a solution twice",
            "풀이를 두 번 실행하는 문제"
        )
    } else if resources.any(|asset| asset.attribute("name") == Some("solution")) {
        say!("problems with a grader", "그레이더를 함께 컴파일하는 문제")
    } else {
        return Ok(());
    };
    Err(unsupported(&what))
}

fn number<T: FromStr>(testset: &Element, key: &str) -> Result<Option<T>> {
    let parse = |text: &str| {
        text.parse().map_err(|_| {
            Error::input(say!(
                "<{key}> must be a number, not {text:?}",
                "<{key}> 값은 수여야 하는데 {text:?}입니다"
            ))
        })
    };
    testset.text_of(key).map(parse).transpose()
}

//! The files and programs that `problem.xml` names.

use std::path::{Component, Path, PathBuf};

use super::xml::Element;
use crate::build::Builder;
use crate::disk::cannot_read;
use crate::model::{Error, Result};
use crate::problems::package::layout::{Layout, languages_of};
use crate::text::say;

/// The folder of a package.
pub struct Files<'a> {
    pub folder: &'a Path,
    pub builder: &'a Builder,
}

impl Files<'_> {
    /// A path of the package, which need not exist.
    pub fn path(&self, name: &str) -> Result<PathBuf> {
        let mut parts = Path::new(name).components();
        if !parts.all(|part| matches!(part, Component::Normal(_) | Component::CurDir)) {
            return Err(Error::input(say!(
                "{name} lies outside the package",
                "{name}: 패키지 밖을 가리킵니다"
            )));
        }
        let path = self.folder.join(name);
        Ok(path.strip_prefix(".").unwrap_or(&path).to_owned())
    }

    /// The file of test `number`, by the pattern under `key`, such as `tests/%02d`.
    pub fn numbered(&self, testset: &Element, key: &str, number: usize) -> Result<Option<PathBuf>> {
        let Some(pattern) = testset.text_of(key) else {
            return Ok(None);
        };
        let parts = pattern.split_once('%').and_then(|(start, rest)| {
            let (width, end) = rest.split_once('d')?;
            Some((
                start,
                usize::from(format!("0{width}").parse::<u8>().ok()?),
                end,
            ))
        });
        let Some((start, width, end)) = parts else {
            return Err(Error::input(say!(
                "<{key}> must look like tests/%02d, not {pattern}",
                "<{key}> 값은 tests/%02d 같은 꼴이어야 하는데 {pattern}입니다"
            )));
        };
        self.path(&format!("{start}{number:0width$}{end}"))
            .map(Some)
    }

    /// The source of a checker, solution or other program, with its language noted in the layout.
    pub fn source(&self, program: &Element, layout: &mut Layout) -> Result<PathBuf> {
        let source = program.first("source");
        let Some(name) = source.and_then(|source| source.attribute("path")) else {
            return Err(Error::input(say!(
                "a program has no <source path=...>",
                "<source path=...>가 없는 프로그램이 있습니다"
            )));
        };
        let path = self.path(name)?;
        path.metadata().map_err(|cause| cannot_read(&path, cause))?;
        let code = match source
            .and_then(|source| source.attribute("type"))
            .unwrap_or("")
        {
            "python.2" | "python.pypy2" => "python2",
            kind if kind.starts_with("python.pypy") => "pypy3",
            _ => "",
        };
        layout.settings_mut(&path).languages = languages_of(code);
        Ok(path)
    }

    /// Like [`Self::source`], for a program without which nothing can be judged.
    pub fn needed(&self, program: &Element, layout: &mut Layout) -> Result<PathBuf> {
        let path = self.source(program, layout)?;
        if self.builder.is_program(&path) {
            return Ok(path);
        }
        Err(Error::input(say!(
            "{} is needed for judging, but is in no known language. --languages FILE adds one",
            "채점에 필요한 {} 파일이 모르는 언어입니다. --languages FILE로 언어를 추가할 수 있습니다",
            path.display()
        )))
    }
}

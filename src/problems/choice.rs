//! Which problem a command works on. No program is judged by a problem that nothing says it is for.

use std::ffi::{OsStr, OsString};
use std::path::{Component, Path, PathBuf};

use super::evidence::{Likeness, Probe, Sample, likeness, named_game, read_samples};
use super::game2048::Game;
use super::package::samples::{self, Samples};
use super::package::{Place, ProblemFlags, is_problem_folder};
use super::statement::Statement;
use crate::build::{Builder, ProgramSpec};
use crate::cases::{self, named};
use crate::disk::{RealPath, file_name};
use crate::model::{Error, Identity, Problem, Result};
use crate::sources::{ARCHIVE_VARIABLE, archive, archive_roots, problem_folder};
use crate::text::say;

/// The folders in which a problem folder keeps programs.
const PROGRAM_FOLDERS: &[&str] = &["solutions", "submissions", "src"];
/// More programs in one folder are a class, whose samples are not looked up for each of them.
const MAX_PROGRAMS_OF_A_CONTEST: usize = 30;

/// A problem, before it is opened.
pub enum Choice {
    Game(Game),
    Package(Place),
}

/// What the clues come to.
pub enum Guess {
    /// With words that say why.
    Found(Choice, String),
    /// With whatever was found that is not enough for a problem.
    Unknown(Box<Samples>),
}

/// What a command with no `--problem` tells about its problem.
#[derive(Clone, Copy)]
pub struct Clues<'a> {
    pub flags: &'a ProblemFlags,
    /// As they were given. One may be a class's folder.
    pub arguments: &'a [OsString],
    /// With each folder's programs in its place.
    pub programs: &'a [OsString],
    pub cases: &'a [PathBuf],
    pub generator: Option<&'a Path>,
    /// Whether the programs may be run to see what they are for.
    pub may_run: bool,
    pub builder: &'a Builder,
}

impl Choice {
    /// A built-in problem, a folder, a zip, or the number of a Baekjoon problem.
    pub fn named(name: &Path) -> Result<Self> {
        let text = name.to_string_lossy();
        if let Some(game) = Game::named(&text) {
            return Ok(Self::Game(game));
        }
        let folder = match text.parse() {
            _ if name.is_dir() || cases::is_zip(name) => name.to_owned(),
            Ok(number) => archived(number)?,
            Err(_) => {
                let message = say!(
                    "--problem must be 12100, 12094, a folder, a zip or a Baekjoon problem's number",
                    "--problem에는 12100, 12094, 폴더, zip 파일 또는 백준 문제 번호를 주어야 합니다"
                );
                return Err(Error::input(message).at(name.display()));
            }
        };
        Ok(Self::Package(Place::Folder(folder)))
    }
}

impl Clues<'_> {
    /// Applies the rules of docs/problems.md, in their order.
    pub fn guess(&self) -> Result<Guess> {
        let package = |place, reason| Ok(Guess::Found(Choice::Package(place), reason));
        if let Some(folder) = self.problem_folder() {
            let reason = match folder.display().to_string().as_str() {
                "." => say!("the folder that you are in", "현재 폴더"),
                name => say!(
                    "the program's folder, {name}",
                    "프로그램이 있는 폴더 {name}의 문제"
                ),
            };
            return package(Place::Folder(folder), reason);
        }
        let mut samples = self.samples()?;
        if let Some(reason) = self.stated_by_flags(&samples) {
            return package(Place::Samples(samples.into()), reason);
        }
        let texts = if self.cases.is_empty() {
            texts(&samples)?
        } else {
            samples = self.given()?;
            read_samples(samples.cases.iter())
        };
        let first = first_sample(&samples)?;
        let statement = samples::statement_in(&samples.folder).filter(|_| self.cases.is_empty());
        // A statement names its problem as a flag does, however the program behaves.
        let is_stated = statement.is_some()
            && likeness(&texts) == Likeness::None
            && !self
                .programs
                .iter()
                .any(|program| named_game(program).is_some());
        if self.flags.is_empty()
            && !is_stated
            && let Some((game, evidence)) = self.game(&texts, first.is_some())?
        {
            let number = game.name();
            let reason = say!(
                "{number} (2048), {evidence}",
                "{number}번(2048). {evidence}"
            );
            return Ok(Guess::Found(Choice::Game(game), reason));
        }
        if let Some(file) = statement {
            return package(Place::Samples(samples.into()), stated_in(&file));
        }
        if let Some(first) = first {
            let reason = say!(
                "that of the samples, such as {first}",
                "예제만 있는 문제 ({first} 등)"
            );
            return package(Place::Samples(samples.into()), reason);
        }
        let Some(generator) = self.generator else {
            return Ok(Guess::Unknown(samples.into()));
        };
        let name = generator.display();
        let reason = say!(
            "unknown; only the inputs of {name} are known",
            "알 수 없음. 생성기({name})가 만드는 입력만 씁니다"
        );
        package(Place::Generator(generator.to_owned()), reason)
    }

    /// The programs, problem by problem, if their folders or samples are those of several.
    pub fn by_problem(&self) -> Result<Option<Vec<Vec<OsString>>>> {
        let here = Path::new(".");
        let is_scattered = self
            .programs
            .windows(2)
            .any(|pair| folder_of(&pair[0]) != folder_of(&pair[1]));
        // The students of a class may have samples of their own, and those must not judge them.
        let has_one_problem = self.programs.len() < 2
            || !self.cases.is_empty()
            || self.flags.makes_a_problem()
            || self.problem_folder().is_some()
            || is_scattered && first_sample(&self.samples()?)?.is_some();
        if has_one_problem {
            return Ok(None);
        }
        if !is_scattered && self.programs.len() > MAX_PROGRAMS_OF_A_CONTEST {
            let shared = self.samples()?;
            if shared.file.is_none() && shared.others.is_empty() {
                return Ok(None);
            }
        }
        let mut groups: Vec<(Option<PathBuf>, Vec<OsString>)> = Vec::new();
        for program in self.programs {
            let (mut home, mut has_others) = (holder(Path::new(program)), false);
            if home.is_none() {
                let folder = folder_of(program).unwrap_or(here);
                let samples = Samples::near(folder, &[program.as_ref()], self.builder)?;
                let first = samples.answered().next().map(|case| case.input.clone());
                (home, has_others) = (samples.file.or(first), !samples.others.is_empty());
            }
            if is_scattered && home.is_none() {
                return Ok(None);
            }
            // `brute.py` may share the samples of `a.py`, but `c.py` is for another problem.
            home = home.or_else(|| problem_id(program).filter(|_| has_others));
            match groups.iter_mut().find(|(known, _)| *known == home) {
                Some((_, group)) => group.push(program.clone()),
                None => groups.push((home, vec![program.clone()])),
            }
        }
        let problems = groups.iter().filter(|(home, _)| home.is_some()).count();
        Ok((problems > 1).then(|| groups.into_iter().map(|(_, group)| group).collect()))
    }

    /// The one that holds the programs, or else the current one.
    fn problem_folder(&self) -> Option<PathBuf> {
        let mut holders = self.paths().into_iter().map(holder);
        let first = holders.next().flatten();
        let common = first.filter(|first| holders.all(|other| other.as_ref() == Some(first)));
        common.or_else(|| Some(PathBuf::from(".")).filter(|here| is_problem_folder(here)))
    }

    fn stated_by_flags(&self, samples: &Samples) -> Option<String> {
        let count = samples.cases.len() + added(samples).map_or(0, |cases| cases.len());
        let beside = self
            .flags
            .reference
            .as_ref()
            .and_then(|_| samples::statement_in(&samples.folder));
        match (
            self.flags.statement.clone().or(beside),
            &self.flags.reference,
        ) {
            (Some(file), _) => Some(stated_in(&file)),
            (None, Some(reference)) => Some(say!(
                "the one that {reference} solves (samples: {count})",
                "기준 풀이가 {reference}인 문제 (예제 {count}개)"
            )),
            (None, None) => None,
        }
    }

    /// The built-in problem and the evidence for it, unless the programs pass other samples.
    fn game(&self, samples: &[Sample], has_samples: bool) -> Result<Option<(Game, String)>> {
        let likeness = likeness(samples);
        let by_name = self.programs.iter().find_map(|program| named_game(program));
        if likeness >= Likeness::Boards && (likeness == Likeness::Certain || !self.may_run) {
            let evidence = say!(
                "since the samples are its boards",
                "예제가 이 문제의 보드입니다"
            );
            return Ok(Some((by_name.unwrap_or(Game::EASY), evidence)));
        }
        let named = say!(
            "from the program's name",
            "프로그램의 이름에서 짐작했습니다"
        );
        if !self.may_run {
            return Ok(by_name.filter(|_| !has_samples).map(|game| (game, named)));
        }
        let probe = Probe {
            builder: self.builder,
            programs: self.programs,
        };
        if has_samples && probe.passes_any(samples)? {
            return Ok(None);
        }
        let behaves = say!(
            "from the answers to a few boards. For another, give --problem or --reference",
            "보드 몇 개에 대한 출력을 보고 짐작했습니다. 다른 문제라면 --problem이나 --reference로 지정하세요"
        );
        Ok(probe
            .game()?
            .map(|game| (game, if by_name.is_some() { named } else { behaves })))
    }

    /// Those beside the programs, or else those of the current folder.
    fn samples(&self) -> Result<Samples> {
        let mut programs = Vec::from_iter(self.programs.iter().map(Path::new));
        if let Some(ProgramSpec::Path(reference)) = &self.flags.reference {
            programs.extend((!programs.is_empty()).then_some(reference.as_path()));
        }
        let near = |folder| Samples::near(folder, &programs, self.builder);
        let mut folders = self.paths().into_iter().map(|path| match path {
            _ if path.is_dir() => Some(path),
            _ => folder_of(path.as_os_str()),
        });
        let first = folders.next().flatten();
        let beside = first
            .filter(|first| *first != Path::new(".") && folders.all(|other| other == Some(first)));
        let beside = match beside.map(near).transpose()? {
            Some(beside) if first_sample(&beside)?.is_some() => return Ok(beside),
            beside => beside,
        };
        let here = near(Path::new("."))?;
        let has_nothing = here.cases.is_empty() && first_sample(&here)?.is_none();
        let has_any = |beside: &Samples| !beside.cases.is_empty() || !beside.others.is_empty();
        Ok(beside
            .filter(|beside| has_nothing && has_any(beside))
            .unwrap_or(here))
    }

    fn given(&self) -> Result<Samples> {
        let mut samples = Samples::none(Path::new("."));
        for folder in self.cases {
            let found = cases::find(folder)?;
            if found.is_empty() {
                return Err(cases::no_cases().at(folder.display()));
            }
            samples.cases.extend(found);
        }
        Ok(samples)
    }

    /// The arguments that name files and folders.
    fn paths(&self) -> Vec<&Path> {
        let paths = self.arguments.iter().map(Path::new);
        paths.filter(|path| path.exists()).collect()
    }
}

/// Says that the problem is the one of this statement.
fn stated_in(file: &Path) -> String {
    say!("that of {}", "{}의 문제", file.display())
}

/// The name of a sample that has an answer, or of the statement that holds one.
fn first_sample(samples: &Samples) -> Result<Option<String>> {
    let first = match samples.answered().next() {
        Some(_) if samples.task.is_some() => samples.file.clone(),
        Some(case) if case.input.is_absolute() => Some(file_name(&case.input).into()),
        Some(case) => Some(case.input.clone()),
        None => match samples::statement_in(&samples.folder) {
            None => added(samples)?.first().map(|case| case.input.clone()),
            statement => statement,
        },
    };
    Ok(first.map(|file| file.display().to_string()))
}

fn added(samples: &Samples) -> Result<Vec<cases::StoredCase>> {
    let folder = samples.folder.real_path().unwrap_or_default();
    samples::added(
        &file_name(&folder),
        &folder,
        &Identity::Folder(folder.clone()),
    )
}

/// An input with no answer may be left over from any problem, so it does not count.
fn texts(samples: &Samples) -> Result<Vec<Sample>> {
    let mut texts = read_samples(samples.answered().chain(&added(samples)?));
    // A board's `output.txt` may well be the program's own wrong answer, which it would pass.
    if samples.answered().any(|case| case.has_doubtful_answer()) {
        texts.retain(|one| {
            let is_board = likeness(&[(one.0.clone(), None)]) == Likeness::Certain;
            !is_board || likeness(std::slice::from_ref(one)) != Likeness::None
        });
    }
    if let Some(statement) = samples::statement_in(&samples.folder) {
        let pasted = Statement::open(&statement)?.samples.into_iter();
        texts.extend(pasted.map(|one| (one.input.into(), one.answer.map(Vec::from))));
    }
    Ok(texts)
}

/// The name of a program such as `c.py` or `1753.cpp`.
fn problem_id(program: &OsStr) -> Option<PathBuf> {
    let stem = file_name(&Path::new(program).with_extension("")).to_lowercase();
    named::is_problem_id(&stem).then(|| stem.into())
}

/// `None` for a program that is no file.
fn folder_of(program: &OsStr) -> Option<&Path> {
    let folder = Some(Path::new(program))
        .filter(|path| path.is_file())?
        .parent()?;
    Some(if folder.as_os_str().is_empty() {
        Path::new(".")
    } else {
        folder
    })
}

/// The nearest problem folder above a program. One that is not on the way from the current folder
/// counts only if the program lies where a problem keeps its programs.
fn holder(program: &Path) -> Option<PathBuf> {
    let here = Path::new(".").real_path().ok()?;
    let real = match folder_of(program.as_os_str()) {
        Some(folder) => folder.real_path().ok()?,
        None => program.real_path().ok()?,
    };
    let folder = real.ancestors().find(|above| {
        let inside = real.strip_prefix(above).unwrap_or(&real);
        let is_usual = match inside.components().next() {
            Some(Component::Normal(first)) => PROGRAM_FOLDERS.iter().any(|name| first == *name),
            _ => true,
        };
        (is_usual || above.starts_with(&here)) && is_problem_folder(above)
    })?;
    let relative = pathdiff::diff_paths(folder, &here)?;
    Some(if folder == here { ".".into() } else { relative })
}

/// In the user's checkout of testcase.ac, or among the fetched problems.
fn archived(number: u32) -> Result<PathBuf> {
    for root in &archive_roots() {
        let folder = problem_folder(root, number);
        if folder.is_dir() {
            return Ok(folder);
        }
    }
    Err(Error::input(match archive() {
        Some(root) => say!(
            "problem {number} is neither in {} (${ARCHIVE_VARIABLE}) nor fetched. `banrye fetch {number}` gets it",
            "{number}번 문제가 {}(${ARCHIVE_VARIABLE})에도 없고 내려받은 적도 없습니다. `banrye fetch {number}`로 받을 수 있습니다",
            root.display()
        ),
        None => say!(
            "problem {number} is no folder, and has not been fetched. Run `banrye fetch {number}`, or set {ARCHIVE_VARIABLE} to a checkout of testcase.ac",
            "{number}번 문제의 폴더가 없습니다. `banrye fetch {number}`로 내려받거나, {ARCHIVE_VARIABLE}에 testcase.ac 저장소의 위치를 지정하세요"
        ),
    }))
}

//! Which problem a command works on.

use std::ffi::OsString;
use std::path::{Path, PathBuf};

use super::game2048::Game;
use super::package::{Place, ProblemFlags, is_problem_folder, samples};
use crate::cases::{self, StoredCase};
use crate::disk::{self, extension, file_name};
use crate::model::{Error, Problem, Result, compare};
use crate::sources::{fetched_root, problem_folder};
use crate::text::say;

const ARCHIVE_VARIABLE: &str = "BANRYE_ARCHIVE";
/// No board's file is larger.
const MAX_BOARD_MB: u64 = 1;

/// A problem, before it is opened.
pub enum Choice {
    Game(Game),
    Package(Place),
}

/// What a command with no `--problem` tells about its problem.
pub struct Clues<'a> {
    pub flags: &'a ProblemFlags,
    pub programs: &'a [OsString],
    pub cases: &'a [PathBuf],
    /// A generator, where the command can do with nothing else.
    pub generator: Option<&'a Path>,
}

impl Choice {
    /// A built-in problem, a folder, or the number of a Baekjoon problem.
    pub fn named(name: &Path) -> Result<Self> {
        let text = name.to_string_lossy();
        if let Some(game) = Game::named(&text) {
            return Ok(Self::Game(game));
        }
        let folder = match text.parse() {
            _ if name.is_dir() => name.to_owned(),
            Ok(number) => archived(number)?,
            Err(_) => {
                let message = say!(
                    "--problem must be 12100, 12094, a folder or a Baekjoon problem's number",
                    "--problem에는 12100, 12094, 폴더 또는 백준 문제 번호를 주어야 합니다"
                );
                return Err(Error::input(message).at(name.display()));
            }
        };
        Ok(Self::Package(Place::Folder(folder)))
    }

    /// The first rule that applies, and words that say which it was.
    pub fn guess(clues: &Clues<'_>) -> Result<(Self, String)> {
        let here = Path::new(".");
        if is_problem_folder(here) {
            let reason = say!("the folder that you are in", "현재 폴더");
            return Ok((Self::Package(Place::Folder(here.to_owned())), reason));
        }
        if let Some(reference) = &clues.flags.reference {
            let (folder, cases) = clues.samples()?;
            let count = cases.len();
            let reason = say!(
                "the one that {reference} solves (samples: {count})",
                "기준 풀이가 {reference}인 문제 (예제 {count}개)"
            );
            return Ok((Self::Package(Place::Samples(folder, cases)), reason));
        }
        let mut names = clues
            .programs
            .iter()
            .map(|program| file_name(program.as_ref()));
        if clues.flags.is_empty()
            && let Some(name) = names.find(|name| name.contains("12100") || name.contains("2048"))
        {
            let reason = say!(
                "12100 (2048), from the name {name}",
                "12100번(2048). 파일 이름 {name}에서 짐작했습니다"
            );
            return Ok((Self::Game(Game::EASY), reason));
        }
        if let Some(chosen) = clues.by_samples()? {
            return Ok(chosen);
        }
        if let Some(generator) = clues.generator {
            let name = generator.display();
            let reason = say!(
                "unknown; only the inputs of {name} are known",
                "알 수 없음. 생성기({name})가 만드는 입력만 씁니다"
            );
            return Ok((
                Self::Package(Place::Generator(generator.to_owned())),
                reason,
            ));
        }
        Ok(Self::default_game())
    }

    pub fn default_game() -> (Self, String) {
        let reason = say!(
            "12100 (2048), the default. For another, give --problem or --reference",
            "12100번 2048 (기본값). 다른 문제라면 --problem이나 --reference로 지정하세요"
        );
        (Self::Game(Game::EASY), reason)
    }
}

impl Clues<'_> {
    /// `None` if there are no samples, or if they are boards.
    fn by_samples(&self) -> Result<Option<(Choice, String)>> {
        let mut given = Vec::new();
        for folder in self.cases {
            given.extend(cases::find(folder)?);
        }
        let may_be_2048 = self.flags.is_empty();
        if may_be_2048 && are_boards(&given) {
            return Ok(None);
        }
        let (mut folder, mut found) = self.samples()?;
        if folder != Path::new(".") && is_problem_folder(&folder) {
            let reason = say!(
                "the program's folder, {}",
                "프로그램이 있는 폴더 {}의 문제",
                folder.display()
            );
            return Ok(Some((Choice::Package(Place::Folder(folder)), reason)));
        }
        if given
            .iter()
            .any(|case| case.expected.is_some() && (extension(&case.input) == "in" || !may_be_2048))
        {
            given.retain(|case| case.expected.is_some());
            (folder, found) = (PathBuf::from("."), given);
        }
        let Some(first) = found.iter().find(|case| case.expected.is_some()) else {
            return Ok(None);
        };
        if may_be_2048 && are_boards(&found) {
            return Ok(None);
        }
        let first = first.input.display();
        let reason = say!(
            "that of the samples, such as {first}",
            "예제만 있는 문제 ({first} 등)"
        );
        Ok(Some((
            Choice::Package(Place::Samples(folder, found)),
            reason,
        )))
    }

    /// Those of the current folder, or else those beside the programs, with their folder.
    fn samples(&self) -> Result<(PathBuf, Vec<StoredCase>)> {
        let here = samples::near(Path::new("."))?;
        if here.is_empty()
            && let Some(folder) = self.program_folder()
        {
            let beside = samples::near(folder)?;
            if !beside.is_empty() {
                return Ok((folder.to_owned(), beside));
            }
        }
        Ok((PathBuf::from("."), here))
    }

    /// The folder in which all the programs lie, if there is one.
    fn program_folder(&self) -> Option<&Path> {
        let folder = Path::new(self.programs.first()?).parent()?;
        let mut programs = self.programs.iter().map(Path::new);
        programs
            .all(|program| program.is_file() && program.parent() == Some(folder))
            .then_some(folder)
    }
}

/// One board is enough, since the others may be bad cases. But many problems have an input such as
/// "1, 4", so a lone tile counts only if all are lone tiles with the right answer.
fn are_boards(cases: &[StoredCase]) -> bool {
    let mut lone_tiles = 0;
    for case in cases {
        let stored = disk::read(&case.input, MAX_BOARD_MB);
        let Ok(board) = stored.and_then(|stored| Game::EASY.canonical(stored)) else {
            continue;
        };
        let answer = case
            .read_expected()
            .ok()
            .flatten()
            .map(|answer| Game::EASY.normalize_answer(answer));
        if board.starts_with(b"1\n") {
            lone_tiles += usize::from(answer.is_none_or(|answer| answer == board[2..]));
        } else if answer.is_none_or(|answer| {
            compare::tokens(&answer).nth(1).is_none() && !answer[0].is_ascii_alphabetic()
        }) {
            return true;
        }
    }
    lone_tiles > 0 && lone_tiles == cases.len()
}

/// In the user's checkout of testcase.ac, or among the fetched problems.
fn archived(number: u32) -> Result<PathBuf> {
    let archive = std::env::var_os(ARCHIVE_VARIABLE)
        .filter(|root| !root.is_empty())
        .map(PathBuf::from);
    for root in archive.iter().chain(&fetched_root()) {
        let folder = problem_folder(root, number);
        if folder.is_dir() {
            return Ok(folder);
        }
    }
    Err(Error::input(match archive {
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

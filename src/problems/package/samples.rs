//! The samples that lie near a program.

use std::path::{Path, PathBuf};

use super::layout::{Layout, entries};
use crate::build::Builder;
use crate::cases::{self, StoredCase, named};
use crate::disk::{self, RealPath, extension, file_name, natural_order};
use crate::model::{Identity, Result};
use crate::sources::Task;
use crate::text::{clip, say};

/// Where samples are looked for, in this order. The empty name is the folder itself.
const PLACES: &[&str] = &[
    "test",
    "tests",
    "",
    "samples",
    "examples",
    "testcases",
    "cases",
];
/// Where the editor extension CPH keeps each program's samples.
const CPH_FOLDER: &str = ".cph";
/// The zip that Kattis offers with each problem.
const SAMPLES_ZIP: &str = "samples.zip";
const STATEMENTS: &[&str] = &["statement.txt", "statement.md"];
/// Of a large folder, only this many subfolders are searched.
const MAX_SUBFOLDERS: usize = 200;

/// What a folder that is no problem folder has for some programs.
#[derive(Default)]
pub struct Samples {
    pub folder: PathBuf,
    pub cases: Vec<StoredCase>,
    /// Those that are named after other programs.
    pub others: Vec<StoredCase>,
    /// Tells the problem apart, in a folder that has the samples of several.
    pub file: Option<PathBuf>,
    /// What the editor that stored them knows of the problem.
    pub task: Option<Task>,
    pub warnings: Vec<String>,
}

impl Samples {
    pub fn none(folder: &Path) -> Self {
        Self {
            folder: folder.to_owned(),
            ..Self::default()
        }
    }

    /// Those in this folder, for these programs.
    pub fn near(folder: &Path, programs: &[&Path], builder: &Builder) -> Result<Self> {
        if let Some(stored) = Self::of_cph(folder, programs)? {
            return Ok(stored);
        }
        let mut samples = Self::none(folder);
        let found = in_first_place(folder)?;
        let neighbours = entries(folder)?.into_iter();
        let neighbours =
            neighbours.filter(|file| !cases::is_case_file(file) && builder.is_program(file));
        let stem = |file: &Path| file_name(&file.with_extension("")).to_lowercase();
        let share = named::share(
            &Vec::from_iter(found.iter().map(|case| case.name.to_lowercase())),
            &Vec::from_iter(programs.iter().map(|program| stem(program))),
            &Vec::from_iter(neighbours.map(|file| stem(&file))),
        );
        for (case, is_own) in found.into_iter().zip(share.is_own) {
            if is_own || programs.is_empty() {
                samples.cases.push(case);
            } else {
                samples.others.push(case);
            }
        }
        if share.is_shared {
            samples.file = samples.cases.first().map(|case| case.input.clone());
        }
        samples
            .warnings
            .extend(cases::unread_settings(&samples.cases));
        Ok(samples)
    }

    /// CPH names its file after the program, and a hash of the path that the program once had.
    fn of_cph(folder: &Path, programs: &[&Path]) -> Result<Option<Self>> {
        let stored = folder.join(CPH_FOLDER).read_dir();
        let stored = stored.into_iter().flatten().flatten();
        let stored = Vec::from_iter(stored.map(|entry| shown(entry.path())));
        let newest = programs.iter().find_map(|program| {
            let own = stored.iter().filter(|file| {
                let name = file_name(file);
                let name = name.trim_start_matches('.').rsplit_once('_');
                extension(file) == "prob" && name.is_some_and(|name| name.0 == file_name(program))
            });
            own.max_by_key(|file| file.metadata().and_then(|file| file.modified()).ok())
        });
        let Some(file) = newest else {
            return Ok(None);
        };
        let task = Task::parse(disk::read_text(file)?.as_bytes());
        let task = task.map_err(|error| error.at(file.display()))?;
        let cases = cases::store_samples(file, &task.samples())?;
        Ok((!cases.is_empty()).then(|| Self {
            cases,
            file: Some(file.clone()),
            task: Some(task),
            ..Self::none(folder)
        }))
    }

    pub fn answered(&self) -> impl Iterator<Item = &StoredCase> {
        self.cases.iter().filter(|case| case.expected.is_some())
    }

    /// With no reference, an input that has no answer is no sample.
    pub(super) fn add_to(self, layout: &mut Layout, has_reference: bool) -> Result<()> {
        if let Some(file) = self.file {
            if let Some(task) = self.task.filter(Task::is_from_a_judge) {
                layout.limit(&file, task.seconds(), task.megabytes())?;
                layout.has_language_bonus = task.has_language_bonus();
            }
            layout.identity = Identity::Folder(file.real_path().unwrap_or(file));
        }
        let (usable, unanswered): (Vec<_>, Vec<_>) =
            (self.cases.into_iter()).partition(|case| has_reference || case.expected.is_some());
        layout.add_cases(usable);
        layout.warnings.extend(self.warnings);
        layout
            .warnings
            .extend(unanswered.iter().flat_map(StoredCase::unread_answer));
        if !unanswered.is_empty() {
            let names = Vec::from_iter(unanswered.iter().map(|case| file_name(&case.input)));
            let names = clip(&names.join(", "), 200);
            layout.warnings.push(say!(
                "left out, having no answer file and no reference to answer: {names}",
                "정답 파일이 없고 기준 풀이도 없어서 뺐습니다: {names}"
            ));
        }
        Ok(())
    }
}

/// What `add` saved for the problem of this name, from the current folder or from the problem's own.
pub fn added(name: &str, folder: &Path, problem: &Identity) -> Result<Vec<StoredCase>> {
    let store = cases::save_folder(name, None);
    let found = cases::added_samples(&store, problem)?;
    if found.is_empty() {
        return cases::added_samples(&folder.join(store), problem);
    }
    Ok(found)
}

pub fn statement_in(folder: &Path) -> Option<PathBuf> {
    let mut files = STATEMENTS.iter().map(|name| shown(folder.join(name)));
    files.find(|file| file.is_file())
}

/// The files and folders in `folder` whose change may change its samples.
pub fn places_in(folder: &Path) -> Vec<PathBuf> {
    let mut places = entries(folder).unwrap_or_default();
    places.retain(|path| {
        let name = file_name(path);
        [PLACES, STATEMENTS, &[SAMPLES_ZIP, "problem.toml"]]
            .concat()
            .contains(&name.as_str())
            || cases::is_input_folder(&name)
            || cases::is_answer_folder(path)
            || cases::is_case_file(path) && !path.is_dir()
    });
    places.push(folder.join(CPH_FOLDER));
    places
}

/// Zips, inputs and subfolders with cases, which `--cases` would take.
pub fn lookalikes(folder: &Path) -> Vec<PathBuf> {
    let mut found = entries(folder).unwrap_or_default();
    let mut subfolders = 0..MAX_SUBFOLDERS;
    found.retain(|path| {
        let name = file_name(path).to_lowercase();
        if path.is_dir() {
            let has_cases = || within(path, false).is_ok_and(|cases| !cases.is_empty());
            return subfolders.next().is_some() && has_cases();
        }
        let words = ["in", "out", "ans", "sample", "test", "예제", "입력", "출력"];
        cases::is_zip(path)
            || cases::is_case_file(path)
            || extension(path) == "txt" && words.iter().any(|word| name.contains(word))
    });
    found.into_iter().map(shown).collect()
}

/// The first place that has a sample with an answer, or else the first that has any.
fn in_first_place(folder: &Path) -> Result<Vec<StoredCase>> {
    let mut unanswered = Vec::new();
    for place in PLACES {
        let cases = within(&folder.join(place), !place.is_empty())?;
        if cases.iter().any(|case| case.expected.is_some()) {
            return Ok(cases);
        }
        if unanswered.is_empty() {
            unanswered = cases;
        }
    }
    match shown(folder.join(SAMPLES_ZIP)) {
        zip if zip.is_file() => cases::find(&zip),
        _ => Ok(unanswered),
    }
}

/// The cases directly in a place, and in its folders of inputs or else in any of its folders.
fn within(place: &Path, enters_any_folder: bool) -> Result<Vec<StoredCase>> {
    let (folders, files): (Vec<_>, Vec<_>) =
        entries(place)?.into_iter().partition(|path| path.is_dir());
    let root = shown(place.to_owned());
    let among =
        |files: Vec<PathBuf>| cases::find_among(&root, files.into_iter().map(shown).collect());
    let mut cases = among(files);
    if cases.is_empty() {
        let folders = folders
            .iter()
            .filter(|folder| enters_any_folder || cases::is_input_folder(&file_name(folder)));
        let files = folders
            .take(MAX_SUBFOLDERS)
            .flat_map(|folder| entries(folder))
            .flatten();
        cases = among(files.filter(|file| !file.is_dir()).collect());
    }
    cases.retain(|case| case.input.symlink_metadata().is_ok());
    // A lone `input.txt` is often a scratch file, which holds whatever was tried last.
    let is_scratch = |case: &StoredCase| {
        case.input == root.join("input.txt")
            && (case.expected.is_none() || case.has_doubtful_answer())
    };
    if cases.len() > 1 {
        cases.retain(|case| !is_scratch(case));
    }
    for case in cases.iter_mut().filter(|case| is_scratch(case)) {
        case.name = "input".to_owned();
    }
    cases.sort_by(|left, right| natural_order(left.name.as_bytes(), right.name.as_bytes()));
    Ok(cases)
}

fn shown(path: PathBuf) -> PathBuf {
    path.strip_prefix(".").unwrap_or(&path).to_owned()
}

//! Telling that a program uses a file in place of standard input or output, from what it does when run.

use std::fs;
use std::path::Path;
use std::sync::LazyLock;

use regex_lite::Regex;

use super::lines::live_lines;
use crate::build::options::Variant;
use crate::build::program::Program;
use crate::build::source::Source;
use crate::disk::cannot_write;
use crate::model::{Ending, FailedRun, Run, Solver, Verdict};
use crate::text::{clip, pattern, say};

/// Each may cost a compile and a run.
const MAX_CANDIDATES: usize = 3;
const STAND_IN: &str = "banrye-file";
const NOT_OPENED: &[&str] = &[
    "FileNotFound",
    "NoSuchFile",
    "ENOENT",
    "o such file",
    "Permission denied",
];

/// A string that is given to a function that opens files, or that ends as the name of a data file does.
static FILE_NAME: LazyLock<Regex> = LazyLock::new(|| {
    let opener = r"(?:[oO]pen|open_s|[io]?fstream\s+\w+|File|File(?:In|Out)putStream|File(?:Reader|Writer)|FileSync|read_to_string|Paths\.get|Path\.of)";
    pattern(&format!(
        r#"{opener}\s*\((?:&\w+,)?\s*r?["']([^"']{{2,}})["']|["']([^"']+\.(?:txt|in|inp|out))["']"#
    ))
});

/// How Python, Java and Node name a file that they could not open.
static MISSING_FILE: LazyLock<Regex> = LazyLock::new(|| {
    pattern(
        r"No such file or directory: '(.+)'|FileNotFoundException: (.+) \(|NoSuchFileException: (.+)|ENOENT: .*, open '(.+)'",
    )
});

/// The line that opens a file, if that is known, and the file's name.
type Opened = (Option<usize>, String);

/// A string in the source that may name a file.
struct Candidate<'a> {
    line: usize,
    name: &'a str,
    /// Where the name begins in the source.
    start: usize,
}

pub fn hint(program: &Program, failure: &FailedRun<'_>) -> Option<String> {
    let source = program.source()?;
    let candidates = candidates(source.text);
    let place = |found: &Candidate<'_>| (Some(found.line), found.name.to_owned());
    let (line, file) = (candidates
        .iter()
        .find(|it| is_named_in_error(it, failure.run))
        .map(place))
    .or_else(|| missing_file(failure.run))
    .or_else(|| reopened_file(program, source, failure))
    .or_else(|| {
        candidates
            .iter()
            .find(|it| depends_on(program, source, it, failure))
            .map(place)
    })
    .or_else(|| written_file(program, failure))?;
    let (name, file) = (source.name, clip(&file, 80));
    let who = match line {
        Some(line) => say!("line {line} of {name}", "{name}의 {line}번째 줄"),
        None => name.to_owned(),
    };
    Some(say!(
        "{who} opens the file \"{file}\". A judge has no such file: read standard input and write to standard output",
        "{who}에서 \"{file}\" 파일을 엽니다. 채점 환경에는 그 파일이 없으니 표준 입력에서 읽고 표준 출력에 쓰세요"
    ))
}

fn candidates(text: &str) -> Vec<Candidate<'_>> {
    let mut candidates = Vec::new();
    for (line, code) in live_lines(text) {
        for found in FILE_NAME.captures_iter(code).take(MAX_CANDIDATES) {
            let name = found
                .get(1)
                .or(found.get(2))
                .map_or("", |name| name.as_str());
            if !name.starts_with("/dev/") {
                let start = name.as_ptr().addr() - text.as_ptr().addr();
                candidates.push(Candidate { line, name, start });
            }
        }
        if candidates.len() >= MAX_CANDIDATES {
            break;
        }
    }
    candidates.truncate(MAX_CANDIDATES);
    candidates
}

fn is_named_in_error(candidate: &Candidate<'_>, run: &Run) -> bool {
    let name = candidate
        .name
        .rsplit(['/', '\\'])
        .next()
        .unwrap_or_default();
    let stderr = String::from_utf8_lossy(&run.stderr);
    let mut lines = stderr.lines().filter(|line| line.contains(name));
    lines.any(|line| NOT_OPENED.iter().any(|sign| line.contains(sign)))
}

/// The file whose absence ended the run, however its name was put together.
fn missing_file(run: &Run) -> Option<Opened> {
    let crash = run.crash.as_ref()?;
    let found = MISSING_FILE.captures(&crash.message)?;
    let name = found.iter().skip(1).flatten().next()?.as_str();
    Some((crash.line.map(|line| line as usize), name.to_owned()))
}

/// `freopen` fails silently and takes the stream with it. A copy that stops there shows that it was called.
fn reopened_file(program: &Program, source: Source<'_>, failure: &FailedRun<'_>) -> Option<Opened> {
    live_lines(source.text).find(|(_, line)| line.contains("freopen"))?;
    let copy = rebuilt(
        program,
        format!("{}#line 1\n{}", include_str!("freopen.h"), source.text),
    )?;
    let stderr = copy.run(&failure.test.input).ok()?.stderr;
    let stderr = String::from_utf8_lossy(&stderr);
    let (line, name) = stderr.rsplit_once("banrye-freopen ")?.1.split_once(' ')?;
    Some((line.parse().ok(), name.to_owned()))
}

/// The file to which a program that prints nothing has written.
fn written_file(program: &Program, failure: &FailedRun<'_>) -> Option<Opened> {
    if failure.run.ending != Ending::Clean || !failure.run.stdout.is_empty() {
        return None;
    }
    let first_file = |folder: &Path| {
        let entries = folder.read_dir().ok()?.flatten();
        let files = entries.filter(|entry| entry.file_type().is_ok_and(|kind| kind.is_file()));
        files.map(|file| file.file_name()).min()
    };
    let (_, file) = program
        .run_with(&failure.test.input, |_| Ok(Vec::new()), first_file)
        .ok()?;
    Some((None, file?.display().to_string()))
}

/// Whether the program ignores standard input or prints nothing, and acts differently once the file is there.
fn depends_on(
    program: &Program,
    source: Source<'_>,
    candidate: &Candidate<'_>,
    failure: &FailedRun<'_>,
) -> bool {
    let is_as_before =
        |run: &Run| (run.ending, &run.stdout) == (failure.run.ending, &failure.run.stdout);
    let is_silent = failure.run.ending == Ending::Clean && failure.run.stdout.is_empty();
    // A timeout is not waited out twice more for a guess.
    if failure.verdict == Verdict::Tle
        || !is_silent && !program.run(b"").is_ok_and(|run| is_as_before(&run))
    {
        return false;
    }
    let mut text = source.text.to_owned();
    text.replace_range(
        candidate.start..candidate.start + candidate.name.len(),
        STAND_IN,
    );
    let Some(copy) = rebuilt(program, text) else {
        return false;
    };
    let input = &failure.test.input;
    let outcome = copy.run_with(
        input,
        |folder| match fs::write(folder.join(STAND_IN), input) {
            Ok(()) => Ok(Vec::new()),
            Err(cause) => Err(cannot_write(folder, cause)),
        },
        |folder| {
            crate::disk::read(&folder.join(STAND_IN), crate::disk::MAX_INPUT_MB)
                .is_ok_and(|now| now != *input)
        },
    );
    outcome.is_ok_and(|(run, was_written)| was_written && is_silent || !is_as_before(&run))
}

fn rebuilt(program: &Program, text: String) -> Option<Program> {
    let variant = Variant {
        text: Some(text),
        ..Variant::default()
    };
    program.variant(&variant).ok().flatten()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_named_file_is_found_in_every_language() {
        for (line, name) in [
            (
                "freopen(\"in\", \"r\", stdin); freopen(\"out.dat\", \"w\", stdout);",
                "in",
            ),
            ("sys.stdin = open('../input/12100')", "../input/12100"),
            (
                "System.setIn(new FileInputStream(\"res/in.txt\"));",
                "res/in.txt",
            ),
            ("const path = './input.txt';", "./input.txt"),
            ("  ifstream in(\"data\");", "data"),
        ] {
            let text = format!("# if this is a comment\n{line}");
            let found = &candidates(&text)[0];
            assert_eq!((found.line, found.name), (2, name));
            assert!(text[found.start..].starts_with(name));
        }
    }

    #[test]
    fn dead_lines_and_standard_input_name_no_file() {
        for text in [
            "// freopen(\"input.txt\", \"r\", stdin);",
            "# sys.stdin = open('input.txt')",
            "/*\nfreopen(\"input.txt\", \"r\", stdin);\n*/",
            "#ifndef ONLINE_JUDGE\nfreopen(\"input.txt\", \"r\", stdin);\n#endif",
            "#ifdef LOCAL\nfreopen(\"input.txt\", \"r\", stdin);\n#endif",
            "readFileSync('/dev/stdin', 'utf8')",
            "open(0, encoding='utf-8')",
        ] {
            assert!(candidates(text).is_empty(), "{text}");
        }
    }
}

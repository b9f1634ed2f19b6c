//! `submissions/`: the example solutions, and what `submissions.yaml` says of them.

use std::path::Path;

use globset::{GlobBuilder, GlobMatcher};
use serde_json::{Map, Value};

use super::files::{members, scalar, words};
use crate::disk::file_name;
use crate::model::{Error, Result, Verdict};
use crate::problems::package::layout::{Layout, languages_of};
use crate::problems::package::readers::yaml::read_yaml;
use crate::problems::package::solutions::{CRASHED, Expectation, Solution, WRONG, matches_within};
use crate::text::say;

/// Keys whose values may be maps, and yet name no cases.
const OTHER_KEYS: &[&str] = &["authors"];

/// One top-level key of `submissions.yaml`.
struct Entry<'a> {
    pattern: String,
    glob: GlobMatcher,
    settings: &'a Value,
    /// For groups of cases.
    expectations: Vec<Expectation>,
}

pub fn read(root: &Path, is_legacy: bool, layout: &mut Layout) -> Result<()> {
    let file = root.join("submissions.yaml");
    let stated: Map<String, Value> = read_yaml(&file)?;
    let in_file = |error: Error| error.at(file.display());
    let entries: Vec<_> = stated
        .iter()
        .map(entry)
        .collect::<Result<_>>()
        .map_err(in_file)?;
    for folder in members(root)?.iter().filter(|folder| folder.is_dir()) {
        for path in members(folder)? {
            let mut solution = Solution {
                path,
                expectations: Vec::new(),
            };
            let usual = Expectation::of_folder(&file_name(folder), !is_legacy);
            describe(&mut solution, &file_name(folder), usual, &entries, layout)
                .map_err(in_file)?;
            // The legacy format times only the accepted submissions.
            for expectation in &mut solution.expectations {
                expectation.is_timed &= !is_legacy || expectation.permitted == [Verdict::Ac];
            }
            layout.solutions.push(solution);
        }
    }
    Ok(())
}

/// A key that is just the folder's name changes its usual expectation; any other adds one.
fn describe(
    solution: &mut Solution,
    folder: &str,
    mut usual: Option<Expectation>,
    entries: &[Entry<'_>],
    layout: &mut Layout,
) -> Result<()> {
    let name = Path::new(folder).join(file_name(&solution.path));
    for entry in entries
        .iter()
        .filter(|entry| matches_within(&entry.glob, &name))
    {
        if let Some(code) = entry.settings["language"].as_str() {
            layout.settings_mut(&solution.path).languages = languages_of(code);
        }
        if let Some(entry_point) = scalar(&entry.settings["entrypoint"]) {
            layout.settings_mut(&solution.path).entry_point = Some(entry_point);
        }
        if entry.pattern == folder {
            usual = expectation(entry.settings, usual)?;
        } else {
            solution
                .expectations
                .extend(expectation(entry.settings, None)?);
        }
        solution
            .expectations
            .extend(entry.expectations.iter().cloned());
    }
    solution.expectations.splice(..0, usual);
    // `use_for_time_limit: false` with no rule beside it can only mean the submission as a whole.
    if solution.expectations.iter().any(Expectation::only_opts_out) {
        solution
            .expectations
            .iter_mut()
            .for_each(|one| one.is_timed = false);
    }
    Ok(())
}

fn entry<'a>((pattern, settings): (&String, &'a Value)) -> Result<Entry<'a>> {
    let pattern = pattern.clone();
    let mut expectations = Vec::new();
    for (key, value) in settings.as_object().into_iter().flatten() {
        if !OTHER_KEYS.contains(&key.as_str())
            && let Some(own) = expectation(value, None)?
        {
            expectations.push(Expectation {
                cases: Some(glob(key)?),
                ..own
            });
        }
    }
    Ok(Entry {
        glob: glob(&pattern)?,
        pattern,
        settings,
        expectations,
    })
}

/// `inherited`, with whichever of `permitted` and `required` the settings have.
fn expectation(
    settings: &Value,
    mut inherited: Option<Expectation>,
) -> Result<Option<Expectation>> {
    if let Some(codes) = settings.get("permitted") {
        inherited.get_or_insert_with(Expectation::any).permitted = verdicts(codes)?;
    }
    if let Some(codes) = settings.get("required") {
        inherited.get_or_insert_with(Expectation::any).required = verdicts(codes)?;
    }
    let Some(value) = settings.get("use_for_time_limit") else {
        return Ok(inherited);
    };
    let own = inherited.get_or_insert_with(Expectation::any);
    match scalar(value).as_deref() {
        Some("false") => own.is_timed = false,
        Some("true") => {}
        Some("lower") => own.permitted.retain(|&verdict| verdict != Verdict::Tle),
        Some("upper") => own.required = vec![Verdict::Tle],
        _ => {
            return Err(Error::input(say!(
                "`use_for_time_limit` is true, false, lower or upper, not {value}",
                "`use_for_time_limit`은 true, false, lower, upper 중 하나여야 하는데 {value}입니다"
            )));
        }
    }
    Ok(inherited)
}

fn verdicts(codes: &Value) -> Result<Vec<Verdict>> {
    let mut verdicts = Vec::new();
    for code in words(codes) {
        verdicts.extend(match code.as_str() {
            "AC" => &[Verdict::Ac],
            "WA" => WRONG,
            "TLE" => &[Verdict::Tle],
            "RTE" => CRASHED,
            _ => {
                return Err(Error::input(say!(
                    "`{code}` is not one of AC, WA, TLE and RTE",
                    "`{code}`: AC, WA, TLE, RTE 중 하나여야 합니다"
                )));
            }
        });
    }
    Ok(verdicts)
}

fn glob(pattern: &str) -> Result<GlobMatcher> {
    const MAX_BYTES: usize = 1000;
    if pattern.len() > MAX_BYTES {
        return Err(Error::input(say!(
            "a pattern may have at most {MAX_BYTES} bytes",
            "패턴은 {MAX_BYTES}바이트를 넘을 수 없습니다"
        )));
    }
    let glob = GlobBuilder::new(pattern.trim_end_matches('/'))
        .literal_separator(true)
        .build();
    Ok(glob.map_err(Error::input)?.compile_matcher())
}

#[cfg(test)]
mod tests {
    use std::fs;

    use super::*;
    use Verdict::{Ac, Tle, Wa};

    #[test]
    fn a_folders_name_replaces_its_rule_and_a_pattern_adds_one() {
        let root = tempfile::tempdir().unwrap();
        let root = root.path();
        fs::create_dir(root.join("time_limit_exceeded")).unwrap();
        fs::write(root.join("time_limit_exceeded/a.py"), "").unwrap();
        let yaml = "time_limit_exceeded:\n  permitted: [AC, WA, TLE]\n'*/{a,b}.py':\n  secret/*-easy:\n    permitted: [AC]\n";
        fs::write(root.join("submissions.yaml"), yaml).unwrap();
        let mut layout = Layout::new(root).unwrap();
        read(root, false, &mut layout).unwrap();
        for (easy, hard, other, is_met) in [
            (Ac, Tle, Wa, true),
            (Tle, Tle, Ac, false),
            (Ac, Wa, Wa, false),
        ] {
            let results = [
                ("secret/1-easy/x", easy),
                ("secret/2-hard", hard),
                ("sample/1", other),
            ];
            let mut expectations = layout.solutions[0].expectations.iter();
            assert_eq!(
                expectations.all(|one| one.is_met(results)),
                is_met,
                "{results:?}"
            );
        }
    }
}

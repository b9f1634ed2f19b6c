//! A problem's own solutions, and the verdicts that they are stated to get.

use std::path::{Path, PathBuf};

use globset::GlobMatcher;

use crate::model::Verdict::{self, Ac, Mle, Ole, Pe, Re, Tle, Wa};

/// Kattis's WA and RTE each cover several of our verdicts.
pub const WRONG: &[Verdict] = &[Wa, Pe];
pub const CRASHED: &[Verdict] = &[Re, Mle, Ole];
const FAILED: &[Verdict] = &[Wa, Pe, Tle, Mle, Ole, Re];

/// A file, or a folder that holds one program.
#[derive(Clone, Debug)]
pub struct Solution {
    pub path: PathBuf,
    /// All must hold. There is none if the problem states nothing about this solution.
    pub expectations: Vec<Expectation>,
}

impl Solution {
    /// Whether a derived time limit must leave it room on this case.
    pub fn bounds_time_limit(&self, case: &str) -> bool {
        let mut expectations = self.expectations.iter();
        expectations
            .any(|one| one.is_timed && !one.permitted.contains(&Tle) && one.applies_to(case))
    }

    /// Whether it is stated to pass every case.
    pub fn is_accepted(&self) -> bool {
        let mut expectations = self.expectations.iter();
        expectations.any(|one| one.cases.is_none() && one.permitted == [Ac])
    }
}

/// What a solution must get on some of the cases. A compile error meets no expectation.
#[derive(Clone, Debug)]
pub struct Expectation {
    /// Matches the name of a case or of a group above it; `None` means every case.
    pub cases: Option<GlobMatcher>,
    /// Every case gets one of these.
    pub permitted: Vec<Verdict>,
    /// Some case gets one of these, unless this is empty.
    pub required: Vec<Verdict>,
    /// Whether it counts where a time limit is derived.
    pub is_timed: bool,
}

impl Expectation {
    pub fn any() -> Self {
        Self::new(&[FAILED], &[])
    }

    pub fn accepted() -> Self {
        Self::new(&[], &[])
    }

    pub fn rejected() -> Self {
        Self::new(&[FAILED], &[FAILED])
    }

    /// What a folder's name states. If `is_strict`, as in Kattis's format of 2025, a wrong solution
    /// may fail only in its own way.
    pub fn of_folder(name: &str, is_strict: bool) -> Option<Self> {
        let (required, also_permitted): (&[Verdict], &[Verdict]) = match name {
            "accepted" => return Some(Self::accepted()),
            "rejected" => return Some(Self::rejected()),
            "brute_force" => (&[Tle, Re, Mle, Ole], &[]),
            "wrong_answer" => (WRONG, &[]),
            "presentation_error" => (&[Pe], &[]),
            "time_limit_exceeded" => (&[Tle], WRONG),
            "memory_limit_exceeded" => (&[Mle], FAILED),
            "output_limit_exceeded" => (&[Ole], FAILED),
            "run_time_error" => (CRASHED, FAILED),
            _ => return None,
        };
        let also_permitted = if is_strict { &[] } else { also_permitted };
        Some(Self::new(&[required, also_permitted], &[required]))
    }

    /// Whether it says nothing but that the solution is not timed.
    pub fn only_opts_out(&self) -> bool {
        !self.is_timed
            && self.cases.is_none()
            && self.required.is_empty()
            && self.permitted == Self::any().permitted
    }

    pub fn applies_to(&self, case: &str) -> bool {
        self.cases
            .as_ref()
            .is_none_or(|glob| matches_within(glob, Path::new(case)))
    }

    /// `results` has each case's name and verdict.
    pub fn is_met<'a>(&self, results: impl IntoIterator<Item = (&'a str, Verdict)>) -> bool {
        let mut has_required = self.required.is_empty();
        for (case, verdict) in results {
            if self.applies_to(case) {
                if !self.permitted.contains(&verdict) {
                    return false;
                }
                has_required |= self.required.contains(&verdict);
            }
        }
        has_required
    }

    /// Besides AC, it may get any of `failures`.
    pub fn new(failures: &[&[Verdict]], required: &[&[Verdict]]) -> Self {
        let mut permitted = [&[Ac], &failures.concat()[..]].concat();
        permitted.sort();
        permitted.dedup();
        Self {
            cases: None,
            permitted,
            required: required.concat(),
            is_timed: true,
        }
    }
}

/// Whether a pattern matches a path, or a folder above it.
pub fn matches_within(glob: &GlobMatcher, path: &Path) -> bool {
    path.ancestors()
        .any(|above| !above.as_os_str().is_empty() && glob.is_match(above))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_folder_states_what_must_happen_and_what_may() {
        for (folder, is_strict, verdicts, is_met) in [
            ("accepted", false, [Ac, Ac], true),
            ("accepted", false, [Ac, Pe], false),
            ("wrong_answer", false, [Ac, Ac], false),
            ("wrong_answer", false, [Wa, Tle], false),
            ("time_limit_exceeded", false, [Wa, Tle], true),
            ("time_limit_exceeded", true, [Wa, Tle], false),
            ("run_time_error", true, [Ac, Mle], true),
            ("rejected", true, [Verdict::Ce, Verdict::Ce], false),
        ] {
            let expectation = Expectation::of_folder(folder, is_strict).unwrap();
            let results = verdicts.map(|verdict| ("case", verdict));
            assert_eq!(expectation.is_met(results), is_met, "{folder} {verdicts:?}");
        }
    }
}

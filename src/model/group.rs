//! Groups of cases, such as a problem's subtasks.

use super::{ProgramReport, Verdict};

/// Kattis keeps its subtasks one level down, in this folder.
const KATTIS_SECRET: &str = "secret/";

/// A group of cases, and how many it has.
#[derive(Clone, Debug, PartialEq)]
pub struct Group {
    pub name: String,
    pub cases: usize,
}

/// The first folder in a case's name.
pub fn group_of(case: &str) -> Option<&str> {
    let subtask = case
        .strip_prefix(KATTIS_SECRET)
        .and_then(|rest| Some(KATTIS_SECRET.len() + rest.find('/')?));
    Some(&case[..subtask.or_else(|| case.find('/'))?])
}

/// The groups of these cases, in the order in which they first appear.
pub fn groups<'a>(cases: impl IntoIterator<Item = &'a str>) -> Vec<Group> {
    let mut groups: Vec<Group> = Vec::new();
    for name in cases.into_iter().filter_map(group_of) {
        match groups.iter_mut().rfind(|group| group.name == name) {
            Some(group) => group.cases += 1,
            None => groups.push(Group {
                name: name.to_owned(),
                cases: 1,
            }),
        }
    }
    groups
}

impl Group {
    /// How many of its cases the program passed, and how many count.
    pub fn score(&self, program: &ProgramReport) -> (usize, usize) {
        let own = program
            .cases
            .iter()
            .filter(|case| group_of(&case.name) == Some(&self.name));
        let passed = own.clone().filter(|case| case.verdict == Verdict::Ac);
        let has_run_all = program.not_run == 0 && program.error.is_none();
        (
            passed.count(),
            if has_run_all { own.count() } else { self.cases },
        )
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_group_is_the_first_folder_or_a_kattis_subtask() {
        let cases = ["1", "easy/a/1", "secret/1", "secret/hard/1", "easy/2"];
        let found = groups(cases)
            .into_iter()
            .map(|group| (group.name, group.cases));
        let expected = [("easy", 2), ("secret", 1), ("secret/hard", 1)];
        assert!(found.eq(expected.map(|(name, cases)| (name.to_owned(), cases))));
    }
}

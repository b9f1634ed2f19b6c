//! The cases of a `test` run.

use super::pool;
use crate::disk::{Spool, Ticket};
use crate::model::{BadCase, Case, ErrorKind, Problem, Result, Test};

/// The cases that are fit to judge by, loaded once for any number of programs.
pub struct Suite {
    pub(super) entries: Vec<Entry>,
    pub bad_cases: Vec<BadCase>,
    spool: Spool,
}

pub(super) struct Entry {
    pub name: String,
    pub reason: Option<String>,
    input: Ticket,
    expected: Ticket,
    checker_arguments: Option<Vec<String>>,
    pub sort_key: [u64; 3],
}

impl Suite {
    pub fn load(problem: &dyn Problem, cases: &[Case<'_>], jobs: usize) -> Result<Self> {
        let spool = Spool::new()?;
        let loaded = pool::map(jobs, cases, |case| match (case.load)() {
            Ok(test) => Ok(Ok(Entry {
                name: case.name.clone(),
                reason: case.reason.clone(),
                input: spool.put(&test.input)?,
                expected: spool.put(&test.expected.unwrap_or_default())?,
                checker_arguments: test.checker_arguments,
                sort_key: problem.sort_key(&test.input),
            })),
            Err(error) if error.kind == ErrorKind::Input => Ok(Err(BadCase {
                name: case.name.clone(),
                message: error.message,
            })),
            Err(error) => Err(error),
        })?;
        let (mut entries, mut bad_cases) = (Vec::new(), Vec::new());
        for entry in loaded {
            entry.map_or_else(|bad| bad_cases.push(bad), |entry| entries.push(entry));
        }
        Ok(Self {
            entries,
            bad_cases,
            spool,
        })
    }

    pub fn len(&self) -> usize {
        self.entries.len()
    }

    pub fn tests(&self) -> impl Iterator<Item = Result<(&str, Test)>> {
        self.entries
            .iter()
            .map(|entry| Ok((entry.name.as_str(), self.test(entry)?)))
    }

    /// The same for the same cases on any machine.
    pub fn fingerprint(&self) -> Result<String> {
        let mut hasher = blake3::Hasher::new();
        for named in self.tests() {
            let (
                name,
                Test {
                    input,
                    expected,
                    checker_arguments,
                    ..
                },
            ) = named?;
            hasher
                .update(format!("{name:?} {} {checker_arguments:?}", input.len()).as_bytes())
                .update(&input)
                .update(&expected.unwrap_or_default());
        }
        Ok(hasher.finalize().to_string())
    }

    pub(super) fn test(&self, entry: &Entry) -> Result<Test> {
        Ok(Test {
            input: self.spool.get(entry.input)?,
            expected: Some(self.spool.get(entry.expected)?),
            checker_arguments: entry.checker_arguments.clone(),
            ..Test::default()
        })
    }
}

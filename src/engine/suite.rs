//! The cases of a `test` run. Each is loaded when it is first needed, and once for all programs.

use std::sync::OnceLock;

use super::pool;
use crate::disk::{Spool, Ticket};
use crate::model::{BadCase, Case, ErrorKind, Group, Result, Test, groups, is_saved_case};

/// A list of cases, in the order in which reports list them.
pub struct Suite<'a> {
    pub(super) cases: Vec<Case<'a>>,
    loaded: Vec<OnceLock<Result<Loaded>>>,
    spool: Spool,
}

/// A test whose input and answer wait on disk.
struct Loaded {
    input: Ticket,
    expected: Option<Ticket>,
    rest: Test,
}

impl<'a> Suite<'a> {
    pub fn new(cases: Vec<Case<'a>>) -> Result<Self> {
        let loaded = cases.iter().map(|_| OnceLock::new()).collect();
        Ok(Self {
            cases,
            loaded,
            spool: Spool::new()?,
        })
    }

    pub fn load_all(&self, jobs: usize) -> Result<()> {
        let places: Vec<_> = (0..self.cases.len()).collect();
        pool::map(jobs, &places, |&place| self.unless_skipped(place).map(drop)).map(drop)
    }

    /// Loads the case that will run first, which builds what the problem needs for loading.
    pub fn load_first(&self, first: Option<&str>) {
        if let Some(&place) = self.run_order(first).first() {
            self.loaded[place].get_or_init(|| self.load(place));
        }
    }

    /// How many cases are not known to be bad.
    pub fn len(&self) -> usize {
        (0..self.cases.len())
            .filter(|&place| self.objection(place).is_none())
            .count()
    }

    pub fn groups(&self) -> Vec<Group> {
        groups(self.cases.iter().map(|case| case.name.as_str()))
    }

    /// Those found so far.
    pub fn bad_cases(&self) -> Vec<BadCase> {
        let mut bad = Vec::new();
        for (place, case) in self.cases.iter().enumerate() {
            if let Some(message) = self.objection(place) {
                bad.push(BadCase {
                    name: case.name.clone(),
                    message: message.to_owned(),
                });
            }
        }
        bad
    }

    /// Every case but the bad ones, with its name.
    pub fn tests(&self) -> impl Iterator<Item = Result<(&str, Test)>> {
        self.cases.iter().enumerate().filter_map(|(place, case)| {
            let test = self.unless_skipped(place).transpose()?;
            Some(test.map(|test| (case.name.as_str(), test)))
        })
    }

    /// The cases of at most about this size that can be loaded.
    pub fn small_tests(&self, max_bytes: u64) -> impl Iterator<Item = Test> {
        let places =
            (0..self.cases.len()).filter(move |&place| self.cases[place].size <= max_bytes);
        places.filter_map(|place| self.test(place).ok().flatten())
    }

    /// `None` for a bad case too.
    pub fn test_named(&self, name: &str) -> Option<Test> {
        let place = self.cases.iter().position(|case| case.name == name)?;
        self.test(place).ok().flatten()
    }

    /// The same for the same cases on any machine.
    pub fn fingerprint(&self) -> Result<String> {
        let mut hasher = blake3::Hasher::new();
        for named in self.tests() {
            let (name, test) = named?;
            let head = format!("{name:?} {} {:?}", test.input.len(), test.checker_arguments);
            hasher
                .update(head.as_bytes())
                .update(&test.input)
                .update(&test.expected.unwrap_or_default());
        }
        Ok(hasher.finalize().to_string())
    }

    /// The places of the cases: `first`, saved counterexamples, samples, and then small to large.
    pub(super) fn run_order(&self, first: Option<&str>) -> Vec<usize> {
        let mut places: Vec<_> = (0..self.cases.len()).collect();
        places.sort_by_cached_key(|&place| {
            let Case { name, size, .. } = &self.cases[place];
            let is_sample = name.to_lowercase().contains("sample");
            (
                Some(name.as_str()) != first,
                !is_saved_case(name),
                !is_sample,
                *size,
            )
        });
        places
    }

    /// `None` for a bad case.
    pub(super) fn test(&self, place: usize) -> Result<Option<Test>> {
        match self.loaded[place].get_or_init(|| self.load(place)) {
            Ok(Loaded {
                input,
                expected,
                rest,
            }) => Ok(Some(Test {
                input: self.spool.get(*input)?,
                expected: expected.map(|ticket| self.spool.get(ticket)).transpose()?,
                ..rest.clone()
            })),
            Err(error) if error.kind == ErrorKind::Input => Ok(None),
            Err(error) => Err(error.clone()),
        }
    }

    fn unless_skipped(&self, place: usize) -> Result<Option<Test>> {
        match self.test(place) {
            Err(error) if error.skip.is_some() => Ok(None),
            test => test,
        }
    }

    fn objection(&self, place: usize) -> Option<&str> {
        let error = self.loaded[place].get()?.as_ref().err()?;
        (error.kind == ErrorKind::Input).then_some(&error.message)
    }

    fn load(&self, place: usize) -> Result<Loaded> {
        let mut rest = (self.cases[place].load)()?;
        Ok(Loaded {
            input: self.spool.put(&std::mem::take(&mut rest.input))?,
            expected: rest
                .expected
                .take()
                .map(|answer| self.spool.put(&answer))
                .transpose()?,
            rest,
        })
    }
}

//! The result of `test`. Its programs wait on disk, so that a class of any size takes the same memory.

use std::collections::HashMap;
use std::io;

use super::labels::labels;
use crate::disk::{Spool, Ticket};
use crate::model::{BadCase, Error, ErrorKind, Group, Header, ProgramReport, Result, Verdict};

/// More groups than this fit only a spreadsheet.
const MAX_GROUP_COLUMNS: usize = 24;

/// Every program's result so far.
pub struct TestReport {
    pub header: Header,
    pub groups: Vec<Group>,
    pub bad_cases: Vec<BadCase>,
    pub totals: Totals,
    labels: HashMap<String, String>,
    spool: Spool,
    tickets: Vec<Ticket>,
}

/// What decides the exit code.
#[derive(Clone, Copy, Default)]
pub struct Totals {
    /// How many programs failed.
    pub failed: usize,
    /// How many have no verdict.
    pub unjudged: usize,
    /// The most serious thing that kept a program or a case from being judged.
    pub error: Option<ErrorKind>,
}

impl TestReport {
    pub fn new(header: Header, programs: &[String], groups: &[Group]) -> Result<Self> {
        Ok(Self {
            header,
            groups: groups.to_vec(),
            labels: labels(programs),
            bad_cases: Vec::new(),
            totals: Totals::default(),
            spool: Spool::new()?,
            tickets: Vec::new(),
        })
    }

    pub fn add(&mut self, program: &ProgramReport) -> Result<()> {
        match program.verdict {
            None => self.totals.unjudged += 1,
            Some(Verdict::Ac) => {}
            Some(_) => self.totals.failed += 1,
        }
        self.totals.error = self
            .totals
            .error
            .max(program.error.as_ref().map(|error| error.kind));
        let json = serde_json::to_vec(program).map_err(Error::judge)?;
        self.tickets.push(self.spool.put(&json)?);
        Ok(())
    }

    pub fn end(&mut self, bad_cases: &[BadCase], interrupted: bool) {
        self.bad_cases = bad_cases.to_vec();
        self.header.interrupted = interrupted;
        if interrupted {
            self.totals.error = Some(ErrorKind::Interrupted);
        } else if !bad_cases.is_empty() {
            self.totals.error = self.totals.error.max(Some(ErrorKind::Input));
        }
    }

    /// The groups that get a column in a table. A lone one would only repeat the total.
    pub fn group_columns(&self) -> &[Group] {
        match self.groups.len() {
            2..=MAX_GROUP_COLUMNS => &self.groups,
            _ => &[],
        }
    }

    /// The short name of a program's row.
    pub fn label<'a>(&'a self, program: &'a str) -> &'a str {
        self.labels.get(program).map_or(program, String::as_str)
    }

    pub fn programs(&self) -> impl ExactSizeIterator<Item = io::Result<ProgramReport>> {
        self.tickets
            .iter()
            .map(|&ticket| Ok(serde_json::from_slice(&self.spool.get(ticket)?)?))
    }
}

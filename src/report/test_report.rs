//! The result of `test`. Its programs wait on disk, so that a class of any size takes the same memory.

use std::io;

use crate::disk::{Spool, Ticket};
use crate::model::{BadCase, Error, ErrorKind, Header, ProgramReport, Result, Verdict};

pub struct TestReport {
    pub header: Header,
    pub bad_cases: Vec<BadCase>,
    /// How many programs have a verdict other than AC.
    pub failed: usize,
    /// How many have none.
    pub unjudged: usize,
    /// The gravest reason for which a program has no verdict.
    pub fault: Option<ErrorKind>,
    spool: Spool,
    tickets: Vec<Ticket>,
}

impl TestReport {
    pub fn new(header: Header, bad_cases: Vec<BadCase>) -> Result<Self> {
        Ok(Self {
            header,
            bad_cases,
            failed: 0,
            unjudged: 0,
            fault: None,
            spool: Spool::new()?,
            tickets: Vec::new(),
        })
    }

    pub fn add(&mut self, program: &ProgramReport) -> Result<()> {
        self.failed += usize::from(
            program
                .verdict
                .is_some_and(|verdict| verdict != Verdict::Ac),
        );
        self.unjudged += usize::from(program.verdict.is_none());
        self.fault = self
            .fault
            .max(program.error.as_ref().map(|error| error.kind));
        self.tickets.push(
            self.spool
                .put(&serde_json::to_vec(program).map_err(Error::judge)?)?,
        );
        Ok(())
    }

    /// Sorts the programs by these keys, one for each. Those with equal keys keep their order.
    pub fn reorder(&mut self, keys: &[usize]) {
        let mut keyed: Vec<_> = keys.iter().zip(&self.tickets).collect();
        keyed.sort_by_key(|&(key, _)| key);
        self.tickets = keyed.into_iter().map(|(_, &ticket)| ticket).collect();
    }

    pub fn programs(&self) -> impl ExactSizeIterator<Item = io::Result<ProgramReport>> {
        self.tickets
            .iter()
            .map(|&ticket| Ok(serde_json::from_slice(&self.spool.get(ticket)?)?))
    }
}

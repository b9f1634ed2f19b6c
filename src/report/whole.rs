//! A finished report, as every format reads it.

use std::path::Path;

use super::steps::TraceOffer;
use super::test_report::TestReport;
use crate::model::{Explainer, Header, SearchReport};

/// The results of one command, with the problem's wording for them.
#[derive(Clone, Copy)]
pub struct Report<'a> {
    pub results: Results<'a>,
    pub explainer: Option<&'a dyn Explainer>,
    pub trace_offer: Option<&'a TraceOffer>,
    /// The folder of a search's counterexample.
    pub saved: Option<&'a Path>,
}

/// The results of `test`, or of `stress`, `diff` or `shrink`.
#[derive(Clone, Copy)]
pub enum Results<'a> {
    Test(&'a TestReport),
    Search(&'a SearchReport),
}

impl Report<'_> {
    pub fn header(&self) -> &Header {
        match self.results {
            Results::Test(report) => &report.header,
            Results::Search(report) => &report.header,
        }
    }
}

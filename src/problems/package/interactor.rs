//! Interactive problems: running a submission with the interactor, and judging how the two ended.

use super::checker::Checker;
use super::program::ProblemProgram;
use super::protocol::Protocol;

/// The program that talks with a submission, and says whether it was right.
pub struct Interactor {
    pub protocol: Protocol,
    pub program: ProblemProgram,
    /// For tests that have none of their own.
    pub arguments: Vec<String>,
    /// Judges the output file of a testlib interactor that has found no fault.
    pub checker: Option<Checker<ProblemProgram>>,
}

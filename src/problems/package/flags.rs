//! Flags that stand in for the keys of `problem.toml`.

use std::path::PathBuf;

use super::checker::Checker;
use super::layout::Layout;
use super::protocol::Protocol;
use crate::build::ProgramSpec;
use crate::model::compare::TokenRules;
use crate::model::{Error, Result};
use crate::text::say;

/// Settings from the command line. Each replaces the problem's own.
#[derive(Default, PartialEq)]
pub struct ProblemFlags {
    pub reference: Option<ProgramSpec>,
    pub statement: Option<PathBuf>,
    pub validator: Option<ProgramSpec>,
    pub checker: Option<ProgramSpec>,
    pub tolerance: Option<f64>,
    pub ignore_case: bool,
}

impl ProblemFlags {
    pub fn is_empty(&self) -> bool {
        *self == Self::default()
    }

    /// Whether they are a problem by themselves, with whatever samples there are.
    pub fn makes_a_problem(&self) -> bool {
        self.reference.is_some() || self.statement.is_some()
    }

    pub(super) fn programs(&self) -> impl Iterator<Item = &ProgramSpec> {
        [&self.reference, &self.validator, &self.checker]
            .into_iter()
            .flatten()
    }

    pub(super) fn apply(&self, layout: &mut Layout) -> Result<()> {
        if let Some(reference) = &self.reference {
            layout.reference = Some(reference.clone());
            layout.has_reference_flag = true;
        }
        if let Some(validator) = &self.validator {
            layout.validators = vec![validator.clone()];
            layout.validator_protocol = Protocol::Testlib;
        }
        let checker = match &self.checker {
            Some(program) => Checker::Programs(Protocol::Testlib, vec![program.clone()]),
            None if self.tolerance.is_some() || self.ignore_case => {
                Checker::Tokens(self.rules(layout))
            }
            None => return Ok(()),
        };
        if layout.interactor.is_some() {
            return Err(Error::input(say!(
                "this problem is judged by its interactor, so --checker, --tolerance and --ignore-case do not apply",
                "인터랙터가 판정하는 문제라서 --checker, --tolerance, --ignore-case를 쓸 수 없습니다"
            )));
        }
        layout.checker = checker;
        layout.arguments.checker.clear();
        for case in &mut layout.cases {
            case.arguments.checker.clear();
        }
        Ok(())
    }

    /// A flag loosens one thing, and leaves what the problem allows already.
    fn rules(&self, layout: &Layout) -> TokenRules {
        let own = layout
            .checker
            .token_rules(&layout.arguments.checker)
            .unwrap_or_default();
        TokenRules {
            ignore_case: own.ignore_case || self.ignore_case,
            absolute_tolerance: self.tolerance.or(own.absolute_tolerance),
            relative_tolerance: self.tolerance.or(own.relative_tolerance),
            ..own
        }
    }
}

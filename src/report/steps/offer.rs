//! The `banrye trace` command with which the report of a failure ends, if it has no fix.

use std::path::Path;
use std::sync::Arc;

use crate::build::{Builder, ProgramSpec};
use crate::cases::INPUT_FILE;
use crate::model::{Evidence, ProgramReport, RunReport, SearchReport, Verdict};
use crate::syntax::Language;
use crate::text::{either, shell_word_of};

pub struct TraceOffer {
    /// The user's flags that `trace` needs too, each as shell words.
    flags: Vec<String>,
    builder: Arc<Builder>,
}

impl TraceOffer {
    pub fn new(flags: Vec<String>, builder: Arc<Builder>) -> Self {
        Self { flags, builder }
    }

    pub fn label() -> &'static str {
        either("See its steps", "실행 과정 보기")
    }

    /// `saved` is the counterexample's folder.
    pub fn after_search(&self, report: &SearchReport, saved: Option<&Path>) -> Option<String> {
        let run = self.unexplained(&report.counterexample.as_ref()?.evidence)?;
        Some(self.command(run, &saved?.join(INPUT_FILE)))
    }

    pub fn after_test(&self, report: &ProgramReport) -> Option<String> {
        let mut runs = report.failures.iter().flat_map(|it| &it.evidence.runs);
        let failure = report
            .failures
            .first()
            .filter(|_| runs.all(|it| it.fix.is_none()))?;
        Some(self.command(self.unexplained(&failure.evidence)?, failure.case.as_ref()))
    }

    fn unexplained<'a>(&self, evidence: &'a Evidence) -> Option<&'a RunReport> {
        evidence.runs.iter().find(|run| {
            !matches!(run.verdict, Some(Verdict::Ac | Verdict::Ce))
                && run.fix.is_none()
                && run.dialogue.is_none()
                && self.can_trace(&run.program)
        })
    }

    fn can_trace(&self, program: &str) -> bool {
        let ProgramSpec::Path(file) = ProgramSpec::parse(program.as_ref()) else {
            return false;
        };
        self.builder
            .language_name(&file)
            .and_then(Language::named)
            .is_some()
    }

    fn command(&self, run: &RunReport, input: &Path) -> String {
        let words = [Path::new(&run.program), input].map(|path| {
            // A name that starts with a dash would be read as a flag.
            let is_like_flag = path.as_os_str().as_encoded_bytes().starts_with(b"-");
            shell_word_of(
                Path::new(if is_like_flag { "." } else { "" })
                    .join(path)
                    .as_os_str(),
            )
        });
        format!(
            "banrye trace {}",
            [&words[..], &self.flags].concat().join(" ")
        )
    }
}

//! Interactive problems: running a submission with the interactor, and judging how the two ended.

use std::ffi::OsString;
use std::mem::take;
use std::path::Path;
use std::time::Duration;

use super::checker::{Checker, Question, write};
use super::program::ProblemProgram;
use super::protocol::{Protocol, feedback};
use crate::build::Program;
use crate::disk::{self, MAX_INPUT_MB};
use crate::model::{
    Ending, Error, ErrorKind, Interaction, Judgement, Limits, Result, Run, Solver, Test, Verdict,
    judge,
};
use crate::run::{Dialogue, Partner, Runner, Side};
use crate::text::say;

/// The file in which a testlib interactor writes for the checker.
const OUTPUT_FILE: &str = "output";

/// The program that talks with a submission, and says whether it was right.
pub struct Interactor {
    pub protocol: Protocol,
    pub program: ProblemProgram,
    /// For tests that have none of their own.
    pub arguments: Vec<String>,
    /// Judges the output file of a testlib interactor that has found no fault.
    pub checker: Option<Checker<ProblemProgram>>,
}

/// What is left of a linked run while each program explains its own part of it.
#[derive(Default)]
struct Exchange {
    dialogue: Dialogue,
    written: Vec<u8>,
}

impl Interactor {
    /// Runs the submission on one test, under a shorter `time` if one is given. If the submission
    /// has compiled, the run's `interaction` has the verdict.
    pub fn run(&self, submission: &Program, test: &Test, time: Option<Duration>) -> Result<Run> {
        let check = |output: Vec<u8>| self.checked(test, &output);
        self.converse(submission, test, time, check)
    }

    /// What the checker gets as the answer: the file that the interactor writes for the reference.
    /// Without a checker, or without a reference, it is empty.
    pub fn answer(&self, reference: Option<&ProblemProgram>, input: &[u8]) -> Result<Vec<u8>> {
        let (Some(reference), Some(_)) = (reference, &self.checker) else {
            return Ok(Vec::new());
        };
        let mut answer = Vec::new();
        let keep = |output| {
            answer = output;
            Ok(Verdict::Ac.into())
        };
        let run = self.converse(reference.program()?, &Test::of(input.to_vec()), None, keep);
        match run.map_err(|error| error.keeping(input))? {
            run if judge(&run, &Limits::NONE).is_some_and(|own| own.verdict == Verdict::Ac) => {
                Ok(answer)
            }
            run => Err(reference.failure(&run).keeping(input)),
        }
    }

    fn checked(&self, test: &Test, output: &[u8]) -> Result<Judgement> {
        let expected = test.expected.as_deref().unwrap_or_default();
        let Some(checker) = &self.checker else {
            return Ok(Verdict::Ac.into());
        };
        if checker.programs().is_empty() && expected.is_empty() && !output.is_empty() {
            return Err(self.program.fault(&say!(
                "there is no answer to compare its output file with. Give the case an answer, or the problem a reference",
                "출력 파일과 비교할 정답이 없습니다. 케이스에 정답 파일을 두거나 기준 풀이를 지정하세요"
            )));
        }
        let question = Question {
            arguments: &[],
            input: &test.input,
            expected,
            output,
        };
        checker.check(question, None)
    }

    /// `check` judges the interactor's output file, if there is a checker and nothing else failed.
    fn converse(
        &self,
        submission: &Program,
        test: &Test,
        time: Option<Duration>,
        check: impl FnOnce(Vec<u8>) -> Result<Judgement>,
    ) -> Result<Run> {
        let (interactor, rest) = self.program.program()?.run_by(|partner| {
            let (program, mut exchange) =
                submission.run_by(|own| self.link(own, partner, test, time))?;
            Ok((
                take(&mut exchange.dialogue.interactor),
                Some((program, exchange)),
            ))
        })?;
        let Some((
            program,
            Exchange {
                mut dialogue,
                written,
            },
        )) = rest
        else {
            return Err(self.program.failure(&interactor));
        };
        if program.ending == Ending::NotCompiled {
            return Ok(program);
        }
        (dialogue.program, dialogue.interactor) = (program, interactor);
        let shown = dialogue.transcript();
        let judgement = self
            .judgement(&dialogue, submission, written, check)
            .map_err(|error| with_dialogue(error, &shown))?;
        let interaction = Interaction {
            judgement,
            dialogue: shown,
            hint: dialogue.is_deadlock.then(|| deadlock_hint(&dialogue)),
        };
        Ok(Run {
            interaction: Some(interaction),
            ..dialogue.program
        })
    }

    fn link(
        &self,
        own: &Runner,
        partner: &Runner,
        test: &Test,
        time: Option<Duration>,
    ) -> Result<(Run, Exchange)> {
        let partner = Partner {
            runner: partner,
            accepted: match self.protocol.success() {
                0 => Ending::Clean,
                code => Ending::ExitCode(code),
            },
        };
        let (mut dialogue, written) = own.run_linked(
            &partner,
            time,
            |folder| self.lay_out(test, folder),
            |folder| self.collect(folder),
        )?;
        let (program, written) = (take(&mut dialogue.program), written?);
        Ok((program, Exchange { dialogue, written }))
    }

    /// Writes the test's files, and gives the interactor's arguments.
    fn lay_out(&self, test: &Test, folder: &Path) -> Result<Vec<OsString>> {
        let input = write(folder, "input", &test.input)?;
        let answer = write(
            folder,
            "answer",
            test.expected.as_deref().unwrap_or_default(),
        )?;
        let mut arguments = match self.protocol {
            Protocol::Kattis => vec![input, answer, folder.join("").into()],
            _ => vec![input, write(folder, OUTPUT_FILE, b"")?, answer],
        };
        let own = test.checker_arguments.as_ref().unwrap_or(&self.arguments);
        arguments.extend(own.iter().map(OsString::from));
        Ok(arguments)
    }

    /// The file for the checker if there is one, and otherwise Kattis's messages.
    fn collect(&self, folder: &Path) -> Result<Vec<u8>> {
        match self.checker {
            Some(_) => disk::read(&folder.join(OUTPUT_FILE), MAX_INPUT_MB)
                .map_err(|error| self.program.fault(&error.message)),
            None => Ok(feedback(folder)),
        }
    }

    fn judgement(
        &self,
        dialogue: &Dialogue,
        submission: &Program,
        written: Vec<u8>,
        check: impl FnOnce(Vec<u8>) -> Result<Judgement>,
    ) -> Result<Judgement> {
        let failure = judge(&dialogue.program, &submission.limits());
        // What the interactor makes of being cut off does not matter, so long as it was listening.
        if dialogue.is_deadlock && has_exited(&dialogue.interactor) {
            return Ok(match failure {
                Some(failure) if failure.verdict != Verdict::Tle => failure,
                _ => Judgement::because(
                    Verdict::Tle,
                    say!(
                        "deadlock: the program and the interactor were both waiting",
                        "교착 상태: 프로그램과 인터랙터가 둘 다 기다리기만 했습니다"
                    ),
                ),
            });
        }
        let (messages, output) = match self.checker {
            Some(_) => (Vec::new(), written),
            None => (written, Vec::new()),
        };
        let ruling = self
            .ruling(dialogue.interactor.clone(), messages)
            .map_err(|error| with_cause(error, dialogue, failure.as_ref()))?;
        let is_accepted = ruling.verdict == Verdict::Ac;
        match (failure, &self.checker) {
            (Some(failure), _) if is_accepted || dialogue.first_ended == Side::Program => {
                Ok(failure)
            }
            (None, Some(_)) if is_accepted => check(output),
            _ => Ok(ruling),
        }
    }

    /// What the interactor says of the submission.
    fn ruling(&self, run: Run, messages: Vec<u8>) -> Result<Judgement> {
        let code = match run.ending {
            Ending::Clean => 0,
            Ending::ExitCode(code) => code,
            Ending::Idle => {
                return Err(self.program.fault(&say!(
                    "it kept waiting, and not for its input",
                    "입력이 아닌 다른 것을 기다리며 멈춰 있었습니다"
                )));
            }
            _ => return Err(self.program.failure(&run)),
        };
        self.protocol.judgement(&self.program, code, run, messages)
    }
}

fn has_exited(run: &Run) -> bool {
    matches!(
        run.ending,
        Ending::Clean | Ending::ExitCode(_) | Ending::Crashed(_)
    )
}

/// An interactor often fails only because it did not expect its input to end.
fn with_cause(mut error: Error, dialogue: &Dialogue, failure: Option<&Judgement>) -> Error {
    if dialogue.first_ended == Side::Program && !dialogue.is_deadlock {
        let how = failure.and_then(|failure| failure.detail.clone());
        let how = how.unwrap_or_else(|| say!("exit code 0", "종료 코드 0"));
        error.message += &say!(
            "\nThe submission had ended first ({how}). An interactor must allow for the end of its input",
            "\n제출한 프로그램이 먼저 끝났습니다({how}). 인터랙터는 입력이 도중에 끝나는 경우도 처리해야 합니다"
        );
    }
    error
}

fn with_dialogue(mut error: Error, transcript: &str) -> Error {
    if error.kind == ErrorKind::Judge {
        error.message = format!("{}\n{}", error.message, transcript.trim_end());
    }
    error
}

fn deadlock_hint(dialogue: &Dialogue) -> String {
    let hint = say!(
        "output does not reach the interactor until it is flushed. After each line, call fflush(stdout) or use endl in C and C++, print(..., flush=True) in Python, or flush() in Java. Check too that the program reads no more than it is sent",
        "출력은 flush해야 인터랙터에 전달됩니다. 한 줄을 출력할 때마다 C와 C++에서는 fflush(stdout)나 endl, Python에서는 print(..., flush=True), Java에서는 flush()를 쓰세요. 인터랙터가 보내는 것보다 더 많이 읽으려 하지 않는지도 확인하세요"
    );
    let turns = dialogue
        .turns
        .iter()
        .filter(|turn| turn.0 == Side::Interactor);
    if turns.map(|turn| turn.1).sum::<usize>() == dialogue.interactor.stdout.len() {
        return hint;
    }
    say!(
        "{hint}. The interactor printed more only after the program was stopped, so it may be the one that does not flush",
        "{hint}. 프로그램을 멈춘 뒤에야 인터랙터의 출력이 더 나왔으므로, flush하지 않는 쪽이 인터랙터일 수도 있습니다"
    )
}

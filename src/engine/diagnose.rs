//! The stage that says why a program failed.

use super::pool;
use super::session::Session;
use super::trial::{Trial, observed};
use crate::model::{Event, Evidence, FailedRun, Observation, Result, Stage, Test, Verdict};

/// Asks the problem to name the mistake of the first program that gave a wrong answer.
pub fn name_mistake(
    session: &Session<'_>,
    trial: &Trial,
    seen: &[Observation],
    passed: &mut dyn Iterator<Item = Vec<u8>>,
    evidence: &mut Evidence,
) -> Result<()> {
    let (Some(diagnoser), Some(place)) = (session.problem.diagnoser(), trial.place_of(Verdict::Wa))
    else {
        return Ok(());
    };
    let submission = &session.submissions[place];
    if !submission.is_diagnosed {
        return Ok(());
    }
    session.events.notify(Event::Stage(Stage::Diagnosing, None));
    let ask = &mut |inputs: Vec<Vec<u8>>| {
        pool::map(session.jobs, &inputs, |input| {
            Ok(observed(&submission.screen(&Test::of(input.clone()))?.0))
        })
    };
    diagnoser.diagnose(&trial.test.input, seen, passed, ask, &mut evidence.findings)
}

/// Adds hints and faulty lines to the report of each program that failed.
pub fn inspect(
    session: &Session<'_>,
    trial: &Trial,
    often_passes: bool,
    evidence: &mut Evidence,
) -> Result<()> {
    // A problem that can diagnose is built in, so its first case costs nothing to load.
    let suite = session.problem.diagnoser().map(|_| session.problem.suite());
    let sample = suite.and_then(|suite| (suite.first()?.load)().ok());
    for (place, attempt) in trial.attempts.iter().enumerate() {
        let (report, run) = (&mut evidence.runs[place], &attempt.run);
        let Some(verdict) = attempt.verdict().filter(|&verdict| verdict != Verdict::Ac) else {
            continue;
        };
        match &run.interaction {
            Some(interaction) => report.hints.extend(interaction.hint.clone()),
            None if verdict == Verdict::Wa => report
                .hints
                .extend(session.problem.output_hint(&trial.test, &run.stdout)),
            None => {}
        }
        if let Some(inspector) = &session.submissions[place].inspector {
            let failure = FailedRun {
                test: &trial.test,
                run,
                verdict,
                often_passes,
                sample: sample.as_ref(),
            };
            report.hints.extend(inspector.hints(&failure));
            if verdict != Verdict::Ce {
                session.events.notify(Event::Stage(Stage::Locating, None));
                report.locations = inspector.locations(&failure)?;
            }
        }
    }
    Ok(())
}

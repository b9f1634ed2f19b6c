//! Many runs in one process, for the languages that are slow to start.
//!
//! The runner reads numbers, each on a line, and texts, each after its length. First come the count of
//! inputs and, for each, its limits on steps, milliseconds and output, and its text. Then come the
//! count of jobs and, for each, its range of inputs and its program. A job ends at its first failed
//! run. For each run, the runner adds `CLEAN STEPS MILLISECONDS LENGTH`, a line end and the output
//! to a file.

use std::io::Write;
use std::ops::Range;
use std::path::Path;
use std::time::Duration;

use crate::build::Program;
use crate::disk::{MAX_INPUT_MB, read};
use crate::model::{Ending, Result};

const RESULTS_FILE: &str = "banrye-results";
/// An edit can take its runner down. After this many such edits, the rest are not tried.
const MAX_RESTARTS: usize = 12;

/// An input, and what a run on it may use.
pub struct Input<'a> {
    pub text: &'a [u8],
    pub max_steps: u64,
    pub time: Duration,
    pub max_output: usize,
}

/// What came of one run.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Outcome {
    /// `None` if the run crashed or met a limit.
    pub output: Option<Vec<u8>>,
    pub steps: u64,
    pub time: Duration,
}

/// A source or an edit's number, and the inputs to run it on.
pub struct Job {
    pub program: String,
    pub inputs: Range<usize>,
}

/// For each job, its outcomes up to the first failed run. A job that was not reached has none.
pub fn run(runner: &Program, inputs: &[Input<'_>], jobs: &[Job]) -> Result<Vec<Vec<Outcome>>> {
    let mut done = Vec::new();
    for _ in 0..=MAX_RESTARTS {
        let rest = &jobs[done.len()..];
        if rest.is_empty() {
            break;
        }
        let results = |folder: &Path| read(&folder.join(RESULTS_FILE), MAX_INPUT_MB).ok();
        let (run, results) =
            runner.run_with(&request(inputs, rest), |_| Ok(Vec::new()), results)?;
        // With no file, the runner itself did not start.
        let Some(results) = results else { break };
        done.extend(outcomes(&results, rest));
        if run.ending == Ending::OverTime {
            break;
        }
    }
    done.resize(jobs.len(), Vec::new());
    Ok(done)
}

fn request(inputs: &[Input<'_>], jobs: &[Job]) -> Vec<u8> {
    let mut request = format!("{}\n", inputs.len()).into_bytes();
    // Writing to memory cannot fail.
    for input in inputs {
        let (steps, time, output) = (input.max_steps, input.time.as_millis(), input.max_output);
        let _ = writeln!(request, "{steps}\n{time}\n{output}\n{}", input.text.len());
        request.extend(input.text);
    }
    let _ = writeln!(request, "{}", jobs.len());
    for Job { program, inputs } in jobs {
        let _ = write!(
            request,
            "{}\n{}\n{}\n{program}",
            inputs.start,
            inputs.end,
            program.len()
        );
    }
    request
}

/// If the results break off, the last job is the one that took the runner down.
fn outcomes(mut results: &[u8], jobs: &[Job]) -> Vec<Vec<Outcome>> {
    let mut done = Vec::new();
    for job in jobs {
        let mut own: Vec<Outcome> = Vec::new();
        while own.len() < job.inputs.len() && own.last().is_none_or(|last| last.output.is_some()) {
            let Some(outcome) = next_outcome(&mut results) else {
                own.push(Outcome::default());
                done.push(own);
                return done;
            };
            own.push(outcome);
        }
        done.push(own);
    }
    done
}

fn next_outcome(results: &mut &[u8]) -> Option<Outcome> {
    let head = results.split_off(..=results.iter().position(|&byte| byte == b'\n')?)?;
    let numbers = str::from_utf8(head)
        .ok()?
        .split_whitespace()
        .flat_map(str::parse);
    let [is_clean, steps, milliseconds, length]: [u64; 4] =
        Vec::from_iter(numbers).try_into().ok()?;
    let output = results.split_off(..length as usize)?;
    Some(Outcome {
        output: (is_clean == 1).then(|| output.to_vec()),
        steps,
        time: Duration::from_millis(milliseconds),
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_job_ends_at_its_first_failure_and_a_dead_runner_is_blamed_on_one_job() {
        let jobs = Vec::from_iter((0..4).map(|_| Job {
            program: String::new(),
            inputs: 0..2,
        }));
        let results = b"1 5 0 2\n7\n1 6 0 0\n0 9 0 1\nx1 5 0 1\n81 5 0 9\ncut";
        let outputs = Vec::from_iter(
            outcomes(results, &jobs)
                .into_iter()
                .map(|job| Vec::from_iter(job.into_iter().map(|outcome| outcome.output))),
        );
        let printed = |text: &str| Some(text.as_bytes().to_vec());
        assert_eq!(
            outputs,
            [
                vec![printed("7\n"), printed("")],
                vec![None],
                vec![printed("8"), None]
            ]
        );
    }
}

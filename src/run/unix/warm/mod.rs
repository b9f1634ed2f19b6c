//! Warm runners, which run a program on many inputs, and the files through which they do it.
//!
//! | Descriptor | What it is |
//! |---|---|
//! | 0 | A file, which the runner may fill with each job's input |
//! | 1, 2 | Files, to which all runs of a batch append their output and errors |
//! | 3 | A pipe, which brings a byte when a batch is ready |
//! | 4 | A pipe, on which the runner sends a byte when the batch is done |
//! | 5 | The jobs. Each is a line with two lengths, then that many bytes of arguments and of input. A zero ends each argument |
//! | 6 | The reports. Each is a line with the exit code, or a negative number for none (-2 if the run is known to have crashed), the peak of memory in KB, the CPU time in microseconds, and the lengths of files 1 and 2 after the run |

use std::io::Write;
use std::time::Duration;

use crate::model::{Ending, Run};
use crate::run::executor::{Job, WarmKind};

/// The name and text of a runner's source, if this system has that runner.
pub fn warm_source(kind: WarmKind) -> Option<(&'static str, &'static str)> {
    match kind {
        WarmKind::ForkServer => Some(("fork_server.py", include_str!("fork_server.py"))),
        WarmKind::ClassLoader => Some(("WarmRunner.java", include_str!("WarmRunner.java"))),
        WarmKind::NewContext => Some(("new_context.js", include_str!("new_context.js"))),
        WarmKind::Reset => {
            cfg!(target_os = "linux").then_some(("reset.c", include_str!("reset.c")))
        }
    }
}

pub(super) fn write_jobs(jobs: &[Job<'_>]) -> Vec<u8> {
    let mut bytes = Vec::new();
    for Job { arguments, input } in jobs {
        let length: usize = arguments.iter().map(|argument| argument.len() + 1).sum();
        let _ = writeln!(bytes, "{length} {}", input.len());
        for argument in *arguments {
            bytes.extend(argument.as_encoded_bytes());
            bytes.push(0);
        }
        bytes.extend(*input);
    }
    bytes
}

/// `None` if the reports do not fit the outputs, as when a program has cut those short.
pub(super) fn read_runs(reports: &[u8], mut outputs: [&[u8]; 2]) -> Option<Vec<Run>> {
    let (mut runs, mut starts) = (Vec::new(), [0; 2]);
    for line in str::from_utf8(reports).ok()?.lines() {
        let mut words = line.split(' ');
        let code = words.next()?.parse().ok()?;
        let mut number = || words.next()?.parse::<u64>().ok();
        let (memory_kb, cpu) = (number()?, Duration::from_micros(number()?));
        let [stdout, stderr] = [0, 1].map(|stream| {
            let end = number()? as usize;
            let length = end.checked_sub(std::mem::replace(&mut starts[stream], end))?;
            outputs[stream].split_off(..length)
        });
        runs.push(Run {
            stdout: stdout?.to_vec(),
            stderr: stderr?.to_vec(),
            ending: if code == 0 {
                Ending::Clean
            } else {
                Ending::ExitCode(code)
            },
            cpu,
            wall: cpu,
            memory_kb,
            ..Run::default()
        });
    }
    Some(runs)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn reports_cut_the_outputs_into_runs() {
        let runs = read_runs(b"0 9 5 2 0\n-1 9 5 3 1\n", [b"abc", b"e"]).unwrap();
        let parts = runs
            .iter()
            .map(|run| (run.ending, &run.stdout[..], &run.stderr[..]));
        let expected = [
            (Ending::Clean, &b"ab"[..], &b""[..]),
            (Ending::ExitCode(-1), b"c", b"e"),
        ];
        assert_eq!(Vec::from_iter(parts), expected);
        assert!(read_runs(b"0 9 5 2 0\n0 9 5 1 0\n", [b"ab", b""]).is_none());
    }
}

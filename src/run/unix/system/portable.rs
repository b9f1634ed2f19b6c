//! Any Unix: limits hold, and there is no sandbox.

use std::fs::File;
use std::io;
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use rustix::process::{Pid, setpgid, test_kill_process_group};

use super::platform::Platform;
use super::process::{Activity, Child, Usage, with_signals_blocked};
use crate::run::executor::Protection;
use crate::run::launch::Launch;

/// A process of another user cannot be killed, and must not hold up the judge.
const MAX_TIME_TO_END: Duration = Duration::from_secs(10);

/// The platform of macOS, and of any Unix but Linux.
pub struct Portable;

impl Platform for Portable {
    fn name(&self) -> &'static str {
        "portable"
    }

    fn offers(&self, _: Protection) -> bool {
        false
    }

    fn set_up(&mut self, _: &Launch, _: &Path) -> io::Result<()> {
        Ok(())
    }

    fn input_file(&self) -> io::Result<File> {
        tempfile::tempfile()
    }

    fn spawn(&mut self, child: &Child<'_>) -> io::Result<Pid> {
        // SAFETY: a supervisor has one thread, and the child goes straight on to exec.
        let pid = with_signals_blocked(|| match unsafe { libc::fork() } {
            0 => child.become_program(|| setpgid(None, None).is_ok()),
            pid => pid,
        })?;
        // Both sides make the group, so that it exists whichever of them runs first.
        let _ = setpgid(Some(pid), Some(pid));
        Ok(pid)
    }

    fn usage(&self, leader: Pid) -> io::Result<Usage> {
        let listing = Command::new("/bin/ps")
            .args([
                "-A", "-o", "pgid=", "-o", "stat=", "-o", "rss=", "-o", "time=",
            ])
            .env("LC_ALL", "C")
            .stdin(Stdio::null())
            .output()
            .map_err(|cause| io::Error::other(format!("/bin/ps: {cause}")))?;
        if !listing.status.success() {
            return Err(io::Error::other(format!("/bin/ps: {}", listing.status)));
        }
        Ok(add_up(
            &String::from_utf8_lossy(&listing.stdout),
            &leader.as_raw_pid().to_string(),
        ))
    }

    fn usage_period(&self) -> Duration {
        Duration::from_millis(50)
    }

    fn await_orphans(&self, leader: Pid) {
        let start = Instant::now();
        // A killed process is busy until it has ended. Its zombie may stay in the group for ever.
        while test_kill_process_group(leader).is_ok()
            && (self.usage(leader)).is_ok_and(|it| it.activity == Activity::Busy)
            && start.elapsed() < MAX_TIME_TO_END
        {
            std::thread::sleep(Duration::from_millis(1));
        }
    }
}

fn add_up(listing: &str, group: &str) -> Usage {
    let mut usage = Usage::default();
    for line in listing.lines() {
        let [pgid, state, rss, time] = line.split_whitespace().collect::<Vec<_>>()[..] else {
            continue;
        };
        if pgid == group {
            usage.processes += 1;
            usage.activity = usage.activity.max(Activity::of(state, String::new));
            // A sum would count the pages that they share many times over.
            usage.memory_kb = usage.memory_kb.max(rss.parse().unwrap_or(0));
            let seconds = time
                .split(':')
                .fold(0.0, |sum, part| sum * 60.0 + part.parse().unwrap_or(0.0));
            usage.cpu += Duration::try_from_secs_f64(seconds).unwrap_or_default();
        }
    }
    usage
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn reads_the_time_formats_of_macos_and_linux() {
        let usage = add_up(
            "  7 S+  900   1:02.50\n  8 R 5000 00:00:09\n  7 Ss  100 00:00:01\n",
            "7",
        );
        assert_eq!((usage.cpu.as_millis(), usage.memory_kb), (63_500, 900));
        assert_eq!((usage.processes, usage.activity), (2, Activity::Blocked));
    }
}

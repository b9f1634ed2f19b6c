//! A folder in which to run and time commands, and tables of the results.

use std::path::{Path, PathBuf};
use std::process::{Command, Output};
use std::time::Instant;

use serde_json::Value;
use tempfile::TempDir;

pub const PROJECT: &str = env!("CARGO_MANIFEST_DIR");

pub struct Lab(TempDir);

impl Lab {
    /// It has the project's `baselines/`, `solutions/` and `faults/`.
    pub fn new() -> Self {
        let lab = Self(tempfile::tempdir().unwrap());
        for (name, folder) in [
            ("baselines", "benches/baselines"),
            ("solutions", "solutions"),
            ("faults", "tests/faults"),
        ] {
            std::os::unix::fs::symlink(Path::new(PROJECT).join(folder), lab.path(name)).unwrap();
        }
        lab
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    /// The name and command of this build, and of the executable that `BANRYE_BENCH_EARLIER` names.
    pub fn releases(&self) -> Vec<(String, String)> {
        let mut releases = vec![("banrye".to_owned(), "banrye".to_owned())];
        if let Ok(earlier) = std::env::var("BANRYE_BENCH_EARLIER") {
            let version = self.run(&format!("'{earlier}' --version"));
            releases.push((version.trim().to_owned(), format!("'{earlier}'")));
        }
        releases
    }

    /// A bash command line, with the `banrye` under test first on `PATH`.
    pub fn command(&self, line: &str) -> Command {
        // CI checks the detection figures on the executable of a release.
        let executable = std::env::var_os("BANRYE_TEST_EXECUTABLE")
            .unwrap_or(env!("CARGO_BIN_EXE_banrye").into());
        let folder = Path::new(&executable).parent().unwrap();
        let path = format!("{}:{}", folder.display(), std::env::var("PATH").unwrap());
        let mut command = Command::new("bash");
        command
            .args(["-c", line])
            .current_dir(self.path(""))
            .env("PATH", path)
            .env("BANRYE_CACHE", self.path("cache"))
            .env("LC_ALL", "C.UTF-8");
        command
    }

    /// What a command prints. It must succeed.
    pub fn run(&self, line: &str) -> String {
        let Output {
            status,
            stdout,
            stderr,
        } = self.command(line).output().unwrap();
        assert!(
            status.success(),
            "{line}: {status}\n{}",
            String::from_utf8_lossy(&stderr)
        );
        String::from_utf8(stdout).unwrap()
    }

    /// The report of a command that reaches a verdict, be it a pass or not.
    pub fn report(&self, arguments: &str) -> Value {
        serde_json::from_str(&self.run(&format!("banrye {arguments} --json || [ $? = 1 ]")))
            .unwrap()
    }

    pub fn cpu_seconds(&self, line: &str) -> f64 {
        let times = self.run(&format!("TIMEFORMAT='%U %S'; {{ time {line}; }} 2>&1"));
        times
            .split_whitespace()
            .map(|seconds| seconds.parse::<f64>().unwrap())
            .sum()
    }
}

/// With the seconds that it took.
pub fn timed<T>(work: impl FnOnce() -> T) -> (T, f64) {
    let start = Instant::now();
    (work(), start.elapsed().as_secs_f64())
}

pub fn median<T: PartialOrd + Copy>(values: impl IntoIterator<Item = T>) -> T {
    let mut values: Vec<_> = values.into_iter().collect();
    values.sort_by(|left, right| left.partial_cmp(right).unwrap());
    values[values.len() / 2]
}

/// Begins a Markdown table.
pub fn table(titles: &[&str]) {
    println!(
        "\n| {} |\n|{}",
        titles.join(" | "),
        "---|".repeat(titles.len())
    );
}

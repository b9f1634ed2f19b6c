//! A folder in which to run the command.

use std::fs::{self, Permissions};
use std::os::unix::fs::PermissionsExt;
use std::os::unix::process::CommandExt;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use rustix::process::geteuid;
use serde_json::Value;
use tempfile::TempDir;

use super::files::{SAMPLE, files_under, project};
use super::outcome::{Outcome, Running};

const NOBODY: u32 = 65534;

/// A working folder with the sample in `sample/`, and the project's `solutions/`.
pub struct Desk {
    root: TempDir,
    executable: PathBuf,
    variables: Vec<(String, PathBuf)>,
    user: Option<u32>,
}

impl Desk {
    pub fn new() -> Self {
        let root = tempfile::tempdir().unwrap();
        let variables = [
            ("TMPDIR", dunce::canonicalize(&root).unwrap().join("tmp")),
            ("XDG_CONFIG_HOME", root.path().join("config")),
            (
                "BANRYE_CACHE",
                Path::new(env!("CARGO_TARGET_TMPDIR")).join("cache"),
            ),
            ("LC_ALL", "C".into()),
            // Looking for a fix takes seconds, so only the tests of that turn it on.
            ("BANRYE_FIX_TIME", "0".into()),
        ];
        let desk = Self {
            // CI also runs some tests on the executable of a release.
            executable: std::env::var_os("BANRYE_TEST_EXECUTABLE")
                .unwrap_or(env!("CARGO_BIN_EXE_banrye").into())
                .into(),
            variables: variables
                .map(|(name, value)| (name.to_owned(), value))
                .into(),
            user: None,
            root,
        };
        fs::create_dir(desk.temporary()).unwrap();
        desk.write("sample/1.in", SAMPLE);
        desk.copy("solutions", "solutions");
        desk
    }

    /// Gives up root's rights, if the tests have them, and keeps to the system's own toolchains.
    pub fn ordinary() -> Self {
        let mut desk = Self::new();
        if geteuid().is_root() {
            let executable = desk.root.path().join("banrye");
            fs::copy(&desk.executable, &executable).unwrap();
            for folder in [desk.root.path(), desk.temporary(), &desk.path("")] {
                std::os::unix::fs::chown(folder, Some(NOBODY), Some(NOBODY)).unwrap();
            }
            (desk.executable, desk.user) = (executable, Some(NOBODY));
            let home = desk.root.path().to_owned();
            desk = desk
                .with("PATH", "/usr/bin:/bin")
                .with("BANRYE_CACHE", home.join("cache"))
                .with("HOME", home);
        }
        desk
    }

    pub fn with(mut self, name: &str, value: impl Into<PathBuf>) -> Self {
        self.variables.push((name.to_owned(), value.into()));
        self
    }

    /// Puts a folder of the desk in front of `PATH`.
    pub fn with_tools_in(self, folder: &str) -> Self {
        let path = format!(
            "{}:{}",
            self.path(folder).display(),
            std::env::var("PATH").unwrap()
        );
        self.with("PATH", path)
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.root.path().join("work").join(name)
    }

    pub fn temporary(&self) -> &Path {
        &self.variables[0].1
    }

    pub fn write(&self, name: &str, contents: impl AsRef<[u8]>) -> &Self {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), contents).unwrap();
        self
    }

    pub fn script(&self, name: &str, body: &str) -> &Self {
        self.write(name, format!("#!/bin/sh\n{body}\n"))
            .set_mode(name, 0o755)
    }

    pub fn set_mode(&self, name: &str, mode: u32) -> &Self {
        fs::set_permissions(self.path(name), Permissions::from_mode(mode)).unwrap();
        self
    }

    /// Copies a folder of the project.
    pub fn copy(&self, from: &str, to: &str) -> &Self {
        for file in files_under(&project(from)) {
            self.write(
                &format!("{to}/{file}"),
                fs::read(project(from).join(file.as_str())).unwrap(),
            );
        }
        self
    }

    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    pub fn files(&self, folder: &str) -> Vec<String> {
        files_under(&self.path(folder))
    }

    /// The contents of every file of this name under a folder.
    pub fn read_all(&self, folder: &str, name: &str) -> Vec<String> {
        self.files(folder)
            .iter()
            .filter(|file| file.ends_with(name))
            .map(|file| self.read(&format!("{folder}/{file}")))
            .collect()
    }

    /// Starts a shell command line, in which `banrye` is the command under test.
    pub fn start_shell(&self, line: &str) -> Running {
        let mut command = Command::new("/bin/sh");
        command
            .arg("-c")
            .arg(format!("banrye() {{ \"$0\" \"$@\"; }}\n{line}"))
            .arg(&self.executable);
        self.spawn(command)
    }

    pub fn shell(&self, line: &str) -> Outcome {
        self.start_shell(line).wait()
    }

    pub fn start(&self, arguments: &str) -> Running {
        let mut command = Command::new(&self.executable);
        command.args(shlex::split(arguments).unwrap());
        self.spawn(command)
    }

    pub fn banrye(&self, arguments: &str) -> Outcome {
        self.start(arguments).wait()
    }

    /// One program's entry in the report of `test` on the sample.
    pub fn on_sample(&self, arguments: &str) -> Value {
        self.banrye(&format!("test --cases sample --json {arguments}"))
            .json()["programs"][0]
            .clone()
    }

    /// The command lines of the processes that were started from this desk and still live.
    pub fn processes(&self) -> Vec<String> {
        let mark = format!("TMPDIR={}", self.temporary().display());
        let processes = fs::read_dir("/proc")
            .into_iter()
            .flatten()
            .flatten()
            .map(|entry| entry.path());
        let read = |file: PathBuf| {
            String::from_utf8_lossy(&fs::read(file).unwrap_or_default()).replace('\0', " ")
        };
        processes
            .filter(|process| read(process.join("environ")).contains(&mark))
            .map(|process| read(process.join("cmdline")))
            .collect()
    }

    pub fn is_tidy(&self) -> bool {
        self.processes().is_empty() && fs::read_dir(self.temporary()).unwrap().next().is_none()
    }

    fn spawn(&self, mut command: Command) -> Running {
        command
            .current_dir(self.path(""))
            .envs(self.variables.iter().cloned())
            .env_remove("CLICOLOR_FORCE");
        if let Some(user) = self.user {
            command.uid(user).gid(user);
        }
        Running(Some(
            command
                .stdin(Stdio::null())
                .stdout(Stdio::piped())
                .stderr(Stdio::piped())
                .spawn()
                .unwrap(),
        ))
    }
}

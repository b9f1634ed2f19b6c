//! Getting one problem's folder from the testcase.ac repository, with the user's `git`.

use std::ffi::OsStr;
use std::fs;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use super::archive::problem_folder;
use crate::disk::{cannot_write, replace_file, staging_folder, write_new_files};
use crate::model::{Error, Result};
use crate::run::{NULL_DEVICE, interrupt};
use crate::text::{excerpt, say};

pub const DEFAULT_URL: &str = "https://github.com/testcase-ac/testcase-ac.git";
const TESTLIB: &str = "third_party/testlib/testlib.h";
const SETTINGS: &[&str] = &[
    "core.fsmonitor=false",
    "core.sparseCheckout=true",
    "core.sparseCheckoutCone=false",
    "credential.interactive=false",
    "http.lowSpeedLimit=100",
    "http.lowSpeedTime=60",
];
const NO_PROMPTS: [(&str, &str); 5] = [
    ("GIT_TERMINAL_PROMPT", "0"),
    ("GIT_ASKPASS", ""),
    ("GCM_INTERACTIVE", "never"),
    ("SSH_ASKPASS", "false"),
    ("SSH_ASKPASS_REQUIRE", "force"),
];
/// These are set inside a hook, and would turn `git` on the user's own repository.
const OTHER_REPOSITORY: &[&str] = &[
    "GIT_DIR",
    "GIT_WORK_TREE",
    "GIT_INDEX_FILE",
    "GIT_OBJECT_DIRECTORY",
    "GIT_COMMON_DIR",
];

/// A shallow clone whose files are downloaded only when they are asked for.
struct Checkout {
    folder: PathBuf,
}

/// Puts the problem and `testlib.h` under `root`. It is false if the problem was there already.
pub fn fetch(url: &OsStr, number: u32, root: &Path) -> Result<bool> {
    let target = problem_folder(root, number);
    if target.symlink_metadata().is_ok() {
        return Ok(false);
    }
    interrupt::defer();
    let staging = staging_folder(root)?;
    let checkout = Checkout::new(url, staging.path().join("clone"))?;
    let inside = problem_folder(Path::new(""), number).display().to_string();
    let names = checkout.files_in(&inside)?;
    if names.is_empty() {
        let message = say!("it has no problem {number}", "{number}번 문제가 없습니다");
        return Err(Error::input(message).at(url.display()));
    }
    checkout.download(&format!("/{inside}/\n/{TESTLIB}\n"))?;
    let mut files = Vec::new();
    for name in names {
        let path = format!("{inside}/{name}");
        let Some(contents) = checkout.read(&path)? else {
            let message = say!(
                "{path} is not a file of the repository",
                "{path}: 저장소 안의 파일이 아닙니다"
            );
            return Err(Error::input(message).at(url.display()));
        };
        files.push((name, contents));
    }
    if root.join(TESTLIB).symlink_metadata().is_err()
        && let Some(header) = checkout.read(TESTLIB)?
    {
        replace_file(&root.join(TESTLIB), |out| out.write_all(&header))?;
    }
    let staged = staging.path().join("problem");
    write_new_files(&staged, &files)?;
    let moved = fs::create_dir_all(target.parent().unwrap_or(root))
        .and_then(|()| fs::rename(&staged, &target));
    match moved {
        // Another `fetch` got there first.
        Err(_) if target.is_dir() => Ok(false),
        moved => moved
            .map(|()| true)
            .map_err(|cause| cannot_write(&target, cause)),
    }
}

impl Checkout {
    fn new(url: &OsStr, folder: PathBuf) -> Result<Self> {
        let mut command = git();
        command.args([
            "clone",
            "--quiet",
            "--depth=1",
            "--filter=blob:none",
            "--no-checkout",
        ]);
        command
            .args(["--no-local", "--no-tags", "--template=", "--"])
            .arg(url)
            .arg(&folder);
        output_of(command, "").map_err(|error| error.at(url.display()))?;
        Ok(Self { folder })
    }

    /// The names of the files directly in a folder.
    fn files_in(&self, folder: &str) -> Result<Vec<String>> {
        let listing = self.ask(&["ls-tree", "-z", "HEAD", "--", &format!("{folder}/")], "")?;
        let mut names = Vec::new();
        for entry in String::from_utf8_lossy(&listing).split('\0') {
            if let Some((facts, path)) = entry.split_once('\t')
                && let Some(name) = path.strip_prefix(&format!("{folder}/"))
                && facts.contains(" blob ")
                && !name.starts_with('.')
                && !name.contains(['/', '\\', '\n'])
            {
                names.push(name.to_owned());
            }
        }
        Ok(names)
    }

    /// Gets the files that match in one request, where reading them would make one for each.
    fn download(&self, patterns: &str) -> Result<()> {
        write_new_files(&self.folder, &[(".git/info/sparse-checkout", patterns)])?;
        self.ask(&["read-tree", "-mu", "HEAD"], "").map(drop)
    }

    /// The bytes as they were committed. A link is followed, but never out of the repository.
    fn read(&self, path: &str) -> Result<Option<Vec<u8>>> {
        let arguments = ["cat-file", "--batch=%(objecttype)", "--follow-symlinks"];
        let reply = self.ask(&arguments, &format!("HEAD:{path}\n"))?;
        let contents = reply
            .strip_prefix(b"blob\n")
            .and_then(|rest| rest.strip_suffix(b"\n"));
        Ok(contents.map(<[u8]>::to_vec))
    }

    fn ask(&self, arguments: &[&str], input: &str) -> Result<Vec<u8>> {
        let mut command = git();
        command.arg("-C").arg(&self.folder).args(arguments);
        output_of(command, input)
    }
}

fn git() -> Command {
    let mut command = Command::new("git");
    command.args(["-c", &format!("core.hooksPath={NULL_DEVICE}")]);
    for setting in SETTINGS {
        command.args(["-c", setting]);
    }
    for name in OTHER_REPOSITORY {
        command.env_remove(name);
    }
    command.envs(NO_PROMPTS);
    command
}

fn output_of(mut command: Command, input: &str) -> Result<Vec<u8>> {
    command
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::piped());
    let output = command.spawn().and_then(|mut child| {
        // If `git` has ended already, its own message says why.
        let _ = child
            .stdin
            .take()
            .map(|mut stdin| stdin.write_all(input.as_bytes()));
        child.wait_with_output()
    });
    interrupt::check()?;
    let output = output.map_err(|cause| {
        Error::judge(say!(
            "fetching needs `git`, which could not be started: {cause}",
            "내려받으려면 `git`이 필요한데 실행할 수 없습니다: {cause}"
        ))
    })?;
    if !output.status.success() {
        let message = excerpt(output.stderr.trim_ascii(), 2 << 10);
        return Err(Error::judge(say!(
            "`git` failed\n{message}",
            "`git`이 실패했습니다\n{message}"
        )));
    }
    Ok(output.stdout)
}

//! The flags that say how programs are built and confined.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use clap::Args;

use crate::build::{BuildOptions, Builder};
use crate::disk::cannot_read;
use crate::model::{Error, Listener, Result};
use crate::run::{Executor, NativeExecutor, Protection};
use crate::text::{either, say, shell_words};

/// Each protection of the sandbox, with its name in JSON and what it needs.
pub const PROTECTIONS: [(Protection, &str, &str); 4] = [
    (Protection::Files, "files", "Landlock, Linux 5.13"),
    (Protection::Network, "network", "seccomp, Linux"),
    (Protection::Signals, "signals", "Landlock, Linux 6.12"),
    (Protection::Processes, "processes", "seccomp, Linux"),
];

/// The flags from which a [`Builder`] is made.
#[derive(Args)]
pub struct BuildArgs {
    #[arg(long, global = true, value_name = "NAME")]
    #[arg(help = either("Run sources as this language, such as pypy", "소스를 이 언어로 실행합니다. 예: pypy"))]
    language: Option<String>,
    #[arg(long, global = true, value_name = "FLAGS", allow_hyphen_values = true)]
    #[arg(help = either("More flags for the compiler of C and C++ submissions, or of --language", "C와 C++ 풀이(--language를 주면 그 언어)의 컴파일 옵션을 추가합니다"))]
    compiler_flags: Vec<String>,
    #[arg(short = 'I', long, global = true, value_name = "DIR")]
    #[arg(help = either("Look for C and C++ headers in this folder too", "C와 C++ 헤더를 이 폴더에서도 찾습니다"))]
    include: Vec<PathBuf>,
    #[arg(long, global = true)]
    #[arg(help = either("Judge C and C++ with sanitizers on. A report from one is RE", "C와 C++에 새니타이저를 켜고 채점합니다. 오류가 보고되면 RE입니다"))]
    sanitize: bool,
    #[arg(long, global = true, value_name = "FILE")]
    #[arg(help = either("A TOML file that adds or changes languages", "언어를 추가하거나 바꾸는 TOML 파일"))]
    pub languages: Option<PathBuf>,
    #[arg(long, global = true, value_name = "PATH")]
    #[arg(help = either("Where testlib.h is", "testlib.h가 있는 곳"))]
    testlib: Option<PathBuf>,
    #[arg(long, global = true, value_name = "PATH")]
    #[arg(help = either("Let programs and compilers read this file or folder", "프로그램과 컴파일러가 이 파일이나 폴더를 읽을 수 있게 합니다"))]
    allow_read: Vec<PathBuf>,
    #[arg(long, global = true)]
    #[arg(help = either("Run programs with all of your own rights", "샌드박스 없이 내 권한 그대로 프로그램을 실행합니다"))]
    pub no_sandbox: bool,
    #[arg(long, global = true, conflicts_with = "no_sandbox")]
    #[arg(help = either("Refuse to run programs unless the whole sandbox is available", "샌드박스를 온전히 쓸 수 없으면 프로그램을 실행하지 않습니다"))]
    pub require_sandbox: bool,
}

impl BuildArgs {
    /// Starts no process and prints nothing.
    pub fn open(&self, events: Arc<dyn Listener>) -> Result<Arc<Builder>> {
        let (compiler_flags, include_folders) = self.compiler_flags()?;
        for path in self.allow_read.iter().chain(&include_folders) {
            path.metadata().map_err(|cause| cannot_read(path, cause))?;
        }
        let options = BuildOptions {
            languages_file: self.languages.clone(),
            language: self.language.clone(),
            compiler_flags,
            include_folders,
            sanitizes: self.sanitize,
            testlib: self.testlib.as_deref().map(testlib_folder).transpose()?,
            allowed: (!self.no_sandbox).then(|| self.allow_read.clone()),
            sandbox_check: self.check_sandbox(),
        };
        Builder::new(options, events)
    }

    /// The flags, and the include folders. A folder that `-I` names must be readable in the sandbox too.
    fn compiler_flags(&self) -> Result<(Vec<String>, Vec<PathBuf>)> {
        let Some(words) = shell_words(&self.compiler_flags.join(" ")) else {
            let cause = say!("a quote is not closed", "따옴표가 닫히지 않았습니다");
            return Err(Error::input(cause).at("--compiler-flags"));
        };
        let (mut flags, mut folders) = (Vec::new(), self.include.clone());
        let mut words = words.into_iter();
        while let Some(word) = words.next() {
            match word.strip_prefix("-I") {
                Some("") => folders.extend(words.next().map(PathBuf::from)),
                Some(folder) => folders.push(folder.into()),
                None => flags.push(word),
            }
        }
        for folder in &mut folders {
            *folder = std::path::absolute(&folder).map_err(|cause| cannot_read(folder, cause))?;
        }
        Ok((flags, folders))
    }

    fn check_sandbox(&self) -> Result<Option<String>> {
        let mut missing = Vec::new();
        for (protection, _, needs) in PROTECTIONS {
            if !self.no_sandbox && !NativeExecutor::offers(protection) {
                missing.push(format!("{} ({needs})", prevented_by(protection)));
            }
        }
        if missing.is_empty() {
            return Ok(None);
        }
        let missing = missing.join(", ");
        // Windows has no sandbox at all. `Builder::begin_class` says so, where that matters.
        if cfg!(windows) && !self.require_sandbox {
            return Ok(None);
        }
        let message = say!(
            "on this system the sandbox cannot keep a program from {missing}",
            "이 시스템에서는 샌드박스가 다음을 막지 못합니다: {missing}"
        );
        if self.require_sandbox {
            return Err(Error::judge(message).at("--require-sandbox"));
        }
        Ok(Some(message))
    }
}

pub fn prevented_by(protection: Protection) -> &'static str {
    match protection {
        Protection::Files => either("reading and writing your files", "내 파일 읽기와 쓰기"),
        Protection::Network => either("using the network", "네트워크 사용"),
        Protection::Signals => either(
            "signalling other processes",
            "다른 프로세스에 시그널 보내기",
        ),
        Protection::Processes => either("leaving processes behind", "프로세스 남기기"),
    }
}

/// The folder that holds `testlib.h`, for a flag that names either.
fn testlib_folder(path: &Path) -> Result<PathBuf> {
    let mut file = path.to_owned();
    if path.is_dir() {
        file.push("testlib.h");
    }
    file.metadata().map_err(|cause| cannot_read(&file, cause))?;
    file.pop();
    Ok(file)
}

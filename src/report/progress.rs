//! Standard error: warnings, and a line of progress when it is a terminal.

use std::ffi::OsStr;
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

use super::terminal::{FAINT, PLAIN, print_error, tell, warn};
use crate::model::{ErrorKind, Event, Listener, ProgramReport, Stage};
use crate::text::{either, plain_line, say, shell_word_of};

/// The listener that writes to standard error.
pub struct Progress {
    is_verbose: bool,
    is_silent: bool,
    bar: Mutex<Option<ProgressBar>>,
}

impl Progress {
    pub fn new(is_verbose: bool) -> Self {
        Self {
            is_verbose,
            is_silent: false,
            bar: Mutex::default(),
        }
    }

    pub fn silent() -> Self {
        Self {
            is_silent: true,
            ..Self::new(false)
        }
    }

    /// Removes the line of progress, until the next stage begins.
    pub fn clear(&self) {
        self.bar().take();
    }

    /// Hides the line of progress while something else is printed.
    pub fn suspend<T>(&self, print: impl FnOnce() -> T) -> T {
        match &*self.bar() {
            Some(bar) => bar.suspend(print),
            None => print(),
        }
    }

    fn bar(&self) -> MutexGuard<'_, Option<ProgressBar>> {
        self.bar.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn begin(&self, name: &str, total: Option<u64>) {
        let template = match total {
            Some(_) => "{spinner} {human_pos}/{human_len} {elapsed} {wide_msg}",
            None => "{spinner} {human_pos} {elapsed} {wide_msg}",
        };
        self.clear();
        let bar = ProgressBar::new(total.unwrap_or(u64::MAX))
            .with_style(ProgressStyle::with_template(template).expect("the template is valid"))
            .with_message(plain_line(name))
            .with_finish(ProgressFinish::AndClear);
        if !bar.is_hidden() {
            bar.enable_steady_tick(Duration::from_millis(100));
        }
        *self.bar() = Some(bar);
    }

    /// A line of its own would break up a table, so the line of progress is used if there is one.
    fn compiling(&self, name: &str) {
        match self.bar().as_ref().filter(|bar| !bar.is_hidden()) {
            Some(bar) => bar.set_message(plain_line(&say!("compiling {name}", "{name} 컴파일 중"))),
            None => tell(FAINT, either("compiling", "컴파일"), name),
        }
    }

    fn warn(&self, message: &str) {
        self.suspend(|| warn(message));
    }
}

impl Listener for Progress {
    fn notify(&self, event: Event<'_>) {
        match event {
            _ if self.is_silent => {}
            Event::Note(label, text) => self.suspend(|| tell(PLAIN, label, text)),
            Event::Warning(message) => self.warn(message),
            Event::ProgramJudged(ProgramReport { program, error: Some(error), .. }) if error.kind != ErrorKind::Interrupted => {
                let message = error.message.strip_prefix(&format!("{program}: ")).unwrap_or(&error.message);
                self.suspend(|| print_error(&format!("{program}: {message}")));
            }
            Event::Compiling(name) => self.compiling(name),
            Event::Starting { command, readable, may_fork } if self.is_verbose => self.suspend(|| {
                tell(FAINT, either("command", "명령"), &words(command));
                tell(FAINT, either("sandbox", "샌드박스"), &grants(readable.map(words), may_fork));
            }),
            Event::Stage(stage, total) => self.begin(&stage_name(stage), total),
            Event::Judged => self.bar().iter().for_each(|bar| bar.inc(1)),
            Event::BothWrong(index) => self.warn(&say!(
                "both programs give the same wrong answer at index {index}; going on",
                "{index}번 입력에서 두 프로그램이 똑같은 오답을 냈습니다. 반례를 계속 찾습니다"
            )),
            Event::WentCold(name) => self.warn(&say!(
                "the warm runner of {name} disagreed with a fresh process; starting again with a fresh process for each run",
                "{name}의 출력이 같은 입력에서도 실행 방식에 따라 달라집니다. 입력마다 프로그램을 새로 실행하는 느린 방식으로 처음부터 다시 찾습니다"
            )),
            Event::TestEnded { .. } | Event::SearchEnded { .. } => self.clear(),
            _ => {}
        }
    }
}

fn stage_name(stage: Stage<'_>) -> String {
    match stage {
        Stage::Testing {
            program,
            number,
            of,
        } => format!("[{number}/{of}] {program}"),
        Stage::Preparing => say!("preparing", "준비 중"),
        Stage::Searching => say!("searching", "반례를 찾는 중"),
        Stage::Shrinking => say!("shrinking", "반례를 줄이는 중"),
        Stage::Fixing => say!("looking for a fix", "고칠 방법을 찾는 중"),
        Stage::Locating => say!("looking for the faulty line", "잘못된 줄을 찾는 중"),
        Stage::Diagnosing => say!("diagnosing", "원인을 찾는 중"),
    }
}

fn words(words: &[impl AsRef<OsStr>]) -> String {
    let quoted: Vec<_> = words
        .iter()
        .map(|word| shell_word_of(word.as_ref()))
        .collect();
    quoted.join(" ")
}

fn grants(readable: Option<String>, may_fork: bool) -> String {
    match readable {
        None => say!("off", "꺼짐"),
        Some(paths) if may_fork => say!(
            "may start processes, write its own folder, and read {paths}",
            "프로세스 생성과 작업 폴더 쓰기 허용, 읽기 허용: {paths}"
        ),
        Some(paths) => say!(
            "may write its own folder, and read {paths}",
            "작업 폴더 쓰기 허용, 읽기 허용: {paths}"
        ),
    }
}

//! A line of progress on standard error, when that is a terminal, and the warnings that go with it.

use std::time::Duration;

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

use super::terminal::{print_error, warn};
use crate::engine::Event;
use crate::text::{plain_line, say};

pub struct Progress(ProgressBar);

impl Progress {
    pub fn start() -> Self {
        let bar = ProgressBar::no_length().with_finish(ProgressFinish::AndClear);
        let progress = Self(bar);
        progress.stage(&say!("compiling", "컴파일 중"), None);
        if !progress.0.is_hidden() {
            progress.0.enable_steady_tick(Duration::from_millis(100));
        }
        progress
    }

    pub fn stage(&self, name: &str, total: Option<u64>) {
        let template = if total.is_some() {
            "{spinner} {human_pos}/{human_len} {elapsed} {wide_msg}"
        } else {
            "{spinner} {human_pos} {elapsed} {wide_msg}"
        };
        self.0
            .set_style(ProgressStyle::with_template(template).expect("the template is valid"));
        self.0.set_length(total.unwrap_or(u64::MAX));
        self.0.set_position(0);
        self.0.set_message(plain_line(name));
    }

    pub fn notify(&self, event: Event) {
        match event {
            Event::Judged => self.0.inc(1),
            Event::Shrinking => self.stage(&say!("shrinking", "반례를 줄이는 중"), None),
            Event::Diagnosing => self.stage(&say!("diagnosing", "원인을 찾는 중"), None),
            Event::BothWrong(index) => self.warn(&say!(
                "both programs give the same wrong answer at index {index}; going on",
                "{index}번 입력에서 두 프로그램이 똑같은 오답을 냈습니다. 계속 찾습니다"
            )),
            Event::WentCold(name) => self.warn(&say!(
                "the warm runner of {name} disagreed with a fresh process; starting again cold",
                "{name}의 상주 실행기가 새 프로세스와 다른 결과를 냈습니다. 매번 새 프로세스로 처음부터 다시 실행합니다"
            )),
        }
    }

    pub fn print_error(&self, message: &str) {
        self.0.suspend(|| print_error(message));
    }

    fn warn(&self, message: &str) {
        self.0.suspend(|| warn(message));
    }
}

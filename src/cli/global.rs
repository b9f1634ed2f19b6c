//! The flags of every command.

use clap::{Args, value_parser};

use super::builder::BuildArgs;
use super::problem::ProblemArgs;
use crate::text::{Locale, either};

/// The flags of every command.
#[derive(Args)]
#[command(next_help_heading = either("Options of every command", "모든 명령의 공통 옵션"))]
pub struct GlobalArgs {
    #[command(flatten)]
    pub problem: ProblemArgs,
    #[arg(short, long, global = true, value_name = "N", value_parser = value_parser!(u16).range(1..=1024), help = either("Workers. Default: the number of cores", "동시에 실행할 작업 수. 기본값: 코어 수"))]
    pub jobs: Option<u16>,
    #[arg(long, global = true, help = either("Print JSON in place of text", "결과를 JSON으로 출력합니다"))]
    pub json: bool,
    #[arg(long, global = true, help = either("The language of messages. Default: the locale's", "메시지 언어. 기본값: 시스템 로캘"))]
    pub lang: Option<Locale>,
    #[arg(long, global = true, help = either("Show the compile and run commands, and what the sandbox grants", "컴파일 명령과 실행 명령, 샌드박스가 허용하는 범위를 보여 줍니다"))]
    pub verbose: bool,
    #[command(flatten)]
    pub build: BuildArgs,
    /// The command's flags that `trace` would need too. `None` if it is to explain nothing.
    #[arg(skip)]
    pub trace_flags: Option<Vec<String>>,
}

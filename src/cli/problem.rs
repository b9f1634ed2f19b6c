//! The flags that choose the problem, or make one.

use std::ffi::OsString;
use std::path::PathBuf;

use clap::Args;

use crate::build::ProgramSpec;
use crate::problems::package::{ProblemFlags, checked_tolerance};
use crate::text::{either, say};

/// Which problem to work on.
#[derive(Args)]
pub struct ProblemArgs {
    #[arg(long, global = true, value_name = "12100|12094|DIR|NUMBER", help = either("12100, 12094, a problem's folder or zip, or a Baekjoon problem's number. Default: the program's folder or samples, or 12100 if the program solves it", "12100, 12094, 문제 폴더나 zip, 또는 백준 문제 번호. 기본값: 프로그램이 있는 폴더의 문제나 예제. 12100의 풀이라면 12100"))]
    pub problem: Option<PathBuf>,
    #[arg(long, global = true, value_name = "PROGRAM", help = either("A right solution, such as a brute force. No problem folder is needed", "기준으로 삼을 올바른 풀이(예: 완전 탐색). 문제 폴더가 없어도 됩니다"))]
    reference: Option<OsString>,
    #[arg(long, global = true, value_name = "FILE", help = either("The problem's statement, as copied from a browser. Default: statement.txt or statement.md beside the program", "브라우저에서 복사한 문제 본문. 기본값: 프로그램 옆의 statement.txt나 statement.md"))]
    statement: Option<PathBuf>,
    #[arg(long, global = true, value_name = "PROGRAM", help = either("Reads an input, and exits with 0 if it is valid", "입력을 읽고, 올바르면 종료 코드 0으로 끝나는 프로그램"))]
    validator: Option<OsString>,
    #[arg(long, global = true, value_name = "PROGRAM", conflicts_with_all = ["tolerance", "ignore_case"], help = either("Judges an output as testlib's checkers do: PROGRAM INPUT OUTPUT ANSWER", "testlib 방식으로 출력을 판정하는 체커: PROGRAM 입력 출력 정답"))]
    checker: Option<OsString>,
    #[arg(long, global = true, value_name = "X", value_parser = tolerance, help = either("Accept numbers within this error, absolute or relative, as in 1e-6", "허용하는 절대 또는 상대 오차(예: 1e-6)"))]
    tolerance: Option<f64>,
    #[arg(long, global = true, help = either("Accept an output in any letter case", "출력의 대소문자를 구분하지 않습니다"))]
    ignore_case: bool,
}

impl ProblemArgs {
    pub fn flags(&self) -> ProblemFlags {
        ProblemFlags {
            reference: self.reference.as_deref().map(ProgramSpec::parse),
            statement: self.statement.clone(),
            validator: self.validator.as_deref().map(ProgramSpec::parse),
            checker: self.checker.as_deref().map(ProgramSpec::parse),
            tolerance: self.tolerance,
            ignore_case: self.ignore_case,
        }
    }
}

fn tolerance(text: &str) -> Result<f64, String> {
    match text.parse() {
        Ok(number) => checked_tolerance(number),
        Err(_) => Err(say!(
            "expected a number, as in 1e-6",
            "1e-6처럼 수를 써야 합니다"
        )),
    }
}

//! The commands. Each one's flags are in its own file.

use std::path::PathBuf;

use clap::{Parser, Subcommand};

use super::global::GlobalArgs;
use super::{add, audit, fetch, generate, listen, merge, run, search, solve, test, trace};
use crate::text::{either, say};

/// The whole command line.
#[derive(Parser)]
#[command(name = "banrye", version, after_help = overview(), max_term_width = 100, long_about = None, about = either(
    "A judge and counterexample finder for Baekjoon 12100 (2048) and any stdin/stdout problem",
    "백준 12100(2048)과 모든 표준 입출력 문제를 채점하고 반례를 찾습니다"
))]
pub struct Arguments {
    #[command(subcommand)]
    pub command: Command,
    #[command(flatten)]
    pub global: GlobalArgs,
}

/// One command, with its arguments.
#[derive(Subcommand)]
pub enum Command {
    #[command(about = either("Run every case against each program", "프로그램을 모든 케이스로 채점합니다"),
        after_help = examples("test main.py --watch\ntest a.cpp b.cpp --cases my-cases\ntest submissions/ --html class.html"))]
    Test(test::TestArgs),
    #[command(about = either("Run generated inputs against the reference until one fails", "틀리는 입력이 나올 때까지 입력을 만들어 기준 풀이와 비교합니다"),
        after_help = examples("stress main.py\nstress a.cpp --reference brute.py\nstress main.cpp --gen needle --for 1m\nstress 'cmd:ruby main.rb' --seed 7 --tests 500"))]
    Stress(search::StressArgs),
    #[command(about = either("Run generated inputs until two programs disagree", "두 프로그램의 답이 달라지는 입력을 찾습니다"),
        after_help = examples("diff old.cpp new.cpp\ndiff brute.py fast.cpp --generator gen.py"))]
    Diff(search::DiffArgs),
    #[command(about = either("Make a failing input small", "틀리는 입력을 작게 줄입니다"), after_help = examples("shrink main.py big-board.txt"))]
    Shrink(search::ShrinkArgs),
    #[command(about = either("Run a program once, and show all that it prints", "프로그램을 한 번 실행하고 출력을 모두 보여 줍니다"), after_help = examples("run main.cpp input.txt"))]
    Run(run::RunArgs),
    #[command(about = either("Show each line that runs, and the variables that it changes", "실행되는 줄과 그 줄에서 바뀌는 변수를 차례로 보여 줍니다"),
        after_help = examples("trace main.py\ntrace main.cpp input.txt --html steps.html"))]
    Trace(trace::TraceArgs),
    #[command(about = either("Print generated inputs, or write them as cases", "입력을 만들어 출력하거나 케이스로 저장합니다"),
        after_help = examples("gen --list\ngen --gen needle --size 6 --count 20 --seed 1 --out my-cases"))]
    Gen(generate::GenArgs),
    #[command(about = either("Print the reference's answer", "기준 풀이의 답을 출력합니다"),
        after_help = examples("solve board.txt --explain\ngen --count 100 | banrye solve --problem 12094"))]
    Solve(solve::SolveArgs),
    #[command(about = either("Turn text pasted from a blog or forum into cases", "블로그나 게시판에서 복사한 글을 케이스로 만듭니다"),
        after_help = examples("add post.txt\nadd --out my-cases < post.txt"))]
    Add(add::AddArgs),
    #[command(about = either("Show which known mistakes or wrong solutions a set of cases catches", "케이스들이 어떤 실수나 오답을 잡아내는지 보여 줍니다"),
        after_help = examples("audit --cases my-cases\naudit --problem my-problem --search"))]
    Audit(audit::AuditArgs),
    #[command(about = either("Merge the JSON reports of shards", "샤드별 JSON 보고서를 하나로 합칩니다"), after_help = examples("merge shard-*.json --html report.html"))]
    Merge(merge::MergeArgs),
    #[command(about = either("Bring one Baekjoon problem's folder from the testcase.ac repository", "testcase.ac 저장소에서 백준 문제 하나를 내려받습니다"), after_help = examples("fetch 1753\nstress main.cpp --problem 1753"))]
    Fetch(fetch::FetchArgs),
    #[command(about = either("Take problems from the Competitive Companion browser extension", "브라우저 확장 Competitive Companion에서 문제를 받습니다"), after_help = examples("listen"))]
    Listen(listen::ListenArgs),
    #[command(about = either("Write a small working problem to start from", "고쳐 쓸 수 있는 예제 문제 폴더를 만듭니다"),
        after_help = examples("init my-problem && banrye test reference --problem my-problem"))]
    Init {
        #[arg(value_name = "DIR", default_value = ".", help = either("The problem's folder", "문제 폴더"))]
        folder: PathBuf,
    },
    #[command(about = either("Show which toolchains work and what the sandbox can guard", "쓸 수 있는 언어와 샌드박스의 상태를 보여 줍니다"))]
    Doctor,
    #[command(about = either("Print a shell's completion script", "셸 자동 완성 스크립트를 출력합니다"), after_help = examples("completions bash > ~/.banrye.bash"))]
    Completions { shell: clap_complete::Shell },
    #[command(about = either("Print the man page", "man 페이지를 출력합니다"), after_help = examples("man | man -l -"))]
    Man,
}

fn examples(commands: &str) -> String {
    format!("\n{commands}")
        .replace('\n', "\n  banrye ")
        .replacen('\n', either("Examples:\n", "예:\n"), 1)
}

fn overview() -> String {
    let examples = examples(
        "test main.py\nstress Main.java\nstress a.cpp --reference brute.py\ndiff old.cpp new.cpp\ntest submissions/ --html class.html",
    );
    say!(
        "{examples}\n\nPROGRAM is a source file, an executable, the word `reference`, or `cmd:` and a command line.\n\n\
         Exit codes: 0 passed or nothing found; 1 a program failed; 2 bad usage or input;\n\
         3 the judge or one of the problem's own programs failed; 130 interrupted.",
        "{examples}\n\nPROGRAM에는 소스 파일, 실행 파일, `reference`(기준 풀이), 또는 `cmd:` 뒤에 명령을 씁니다.\n\n\
         종료 코드: 0 통과했거나 반례 없음, 1 프로그램이 틀림, 2 사용법이나 입력이 잘못됨,\n\
         3 채점기나 문제에 딸린 프로그램의 오류, 130 중단됨."
    )
}

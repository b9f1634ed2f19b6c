//! The Windows executable under Wine, with Windows builds of GCC, Python, Java and Node.
//! `.ci/run windows` sets all of that up, and runs these tests.

#[allow(unused)]
#[path = "../cli/support/mod.rs"]
mod support;

use rustix::process::Signal;
use support::*;

const FOLDER: &str = "내 풀이 (1)";

/// A problem whose answer is the sum of a list, in a folder with a Korean and spaced name.
fn desk() -> Desk {
    // Wine reads file names in the locale's encoding.
    let desk = Desk::new().with("LC_ALL", "C.UTF-8");
    // Wine cannot measure CPU time, so all of a run counts as idle.
    // Starting a process is slow there too, so the problem has few different inputs.
    let settings = "time_limit = 10\nreference = 'sum.c'\ninput_format = '''\nn\na[n]\n1 <= n <= 2\n0 <= a <= 6\n'''";
    let sum = "#include <stdio.h>\nint main(void) {\n  int n, a[9], sum = 0;\n  scanf(\"%d\", &n);\n  \
        for (int i = 0; i < n; i++) scanf(\"%d\", a + i);\n  for (int i = 0; i < n; i++) sum += a[i];\n  printf(\"%d\\n\", sum);\n}\n";
    desk.write(&format!("{FOLDER}/problem.toml"), settings)
        .write(&format!("{FOLDER}/sum.c"), sum)
        .write(&format!("{FOLDER}/cases/1.in"), "2\r\n0 3\r\n")
        .write(&format!("{FOLDER}/cases/1.out"), "3\r\n");
    desk
}

/// Writes a program, and gives its path as an argument.
fn program(desk: &Desk, name: &str, source: &str) -> String {
    desk.write(&format!("{FOLDER}/{name}"), source);
    format!(r"'{FOLDER}\{name}'")
}

fn verdict(desk: &Desk, arguments: &str) -> serde_json::Value {
    desk.banrye(&format!("test {arguments} --json --no-explain"))
        .json()["programs"][0]
        .clone()
}

/// Each leaves out the first number, and passes the sample.
const WRONG: [(&str, &str); 4] = [
    (
        "풀이.py",
        "n = int(input())\na = list(map(int, input().split()))\ns = 0\nfor i in range(1, n):\n    s += a[i]\nprint(s)\n",
    ),
    (
        "풀이.cpp",
        "#include <cstdio>\nint n, a[9], s;\nint main() { scanf(\"%d\", &n); for (int i = 0; i < n; i++) scanf(\"%d\", a + i);\n  for (int i = 1; i < n; i++) s += a[i];\n  printf(\"%d\\n\", s);\n}\n",
    ),
    (
        "풀이.js",
        "const [n, ...a] = require('fs').readFileSync('/dev/stdin', 'utf8').trim().split(/\\s+/).map(Number);\nlet s = 0;\n\nfor (let i = 1; i < n; i++) s += a[i];\nconsole.log(s);\n",
    ),
    (
        "Main.java",
        "public class Main { public static void main(String[] words) {\n  java.util.Scanner in = new java.util.Scanner(System.in); int n = in.nextInt(), s = 0;\n  int[] a = new int[n]; for (int i = 0; i < n; i++) a[i] = in.nextInt();\n  for (int i = 1; i < n; i++) s += a[i];\n  System.out.println(s);\n} }\n",
    ),
];

#[test]
fn each_language_has_a_deep_stack_and_reads_input_as_on_baekjoon() {
    let desk = desk();
    for (name, source) in [
        (
            "a.cpp",
            "#include <cstdio>\nint down(int n) { volatile char pad[99] = {}; return n ? down(n - 1) + pad[0] : 3; }\nint main() { printf(\"%zu\\n\", (size_t)down(1000000)); }",
        ),
        (
            "a.py",
            "import sys, functools\nsys.setrecursionlimit(10**6)\nopen('/dev/stdin').read()\n@functools.lru_cache(None)\ndef down(n): return down(n - 1) if n else 3\nif __name__ == '__main__': print(down(50000))",
        ),
        (
            "a.js",
            "require('fs').readFileSync(process.platform === 'linux' ? './dev/stdin' : 'input.txt');\nconst down = n => n ? down(n - 1) + 0 : 3;\nconsole.log(down(300000));",
        ),
        (
            "a.java",
            "class Main { static int down(int n) { return n > 0 ? down(n - 1) : 3; } public static void main(String[] words) { System.out.println(down(500000)); } }",
        ),
    ] {
        let report = verdict(&desk, &program(&desk, name, source));
        assert_eq!(report["verdict"], "AC", "{report}");
    }
}

#[test]
fn crashes_and_broken_limits_get_their_verdicts() {
    let desk = desk();
    for (body, flags, expected, detail) in [
        ("*(volatile int *)0 = 1;", "", "RE", "access violation"),
        (
            "volatile int zero = 0, one = 1; return one / zero;",
            "",
            "RE",
            "division by zero",
        ),
        ("return 7;", "", "RE", "exit code 7"),
        ("for (;;) {}", "--time-limit 0.5", "TLE", ""),
        (
            "for (;;) memset(keep = malloc(1 << 20), 1, 1 << 20);",
            "--memory-limit 100",
            "MLE",
            "100 MB",
        ),
        (
            "for (;;) fwrite(flood, 1, sizeof flood, stdout);",
            "--problem 12100 --time-limit 30 --fail-fast",
            "OLE",
            "8 MB",
        ),
        ("no such thing", "", "CE", ""),
    ] {
        let source = format!(
            "#include <stdio.h>\n#include <stdlib.h>\n#include <string.h>\nchar flood[1 << 20], *volatile keep;\nint main(void) {{ {body} }}"
        );
        let report = verdict(
            &desk,
            &format!("{} {flags}", program(&desk, "a.c", &source)),
        );
        assert_eq!(report["verdict"], expected, "{report}");
        assert!(
            report["cases"][0]["detail"].to_string().contains(detail),
            "{report}"
        );
    }
}

#[test]
fn an_exception_is_given_with_its_line() {
    let desk = desk();
    for (name, source) in [
        ("a.py", "n = 0\nprint(1 // n)\n"),
        ("a.js", "let a;\na.b;\n"),
    ] {
        desk.banrye(&format!("test {}", program(&desk, name, source)))
            .exits(1)
            .prints(&format!("\n{FOLDER}\\{name}:2: "));
    }
}

#[test]
fn the_librarys_assertions_stand_in_for_sanitizers() {
    let desk = desk();
    let source = "#include <cstdio>\n#include <vector>\nint main() {\n  std::vector<int> v(1);\n  v.reserve(9);\n  v[1] = 3;\n  printf(\"%d\\n\", v[1]);\n}";
    let path = program(&desk, "a.cpp", source);
    assert_eq!(verdict(&desk, &path)["verdict"], "AC");
    assert_eq!(
        verdict(&desk, &format!("{path} --sanitize"))["verdict"],
        "RE"
    );
}

#[test]
fn python_is_explained() {
    assert_shrunk_mended_and_traced(WRONG[0]);
}

#[test]
fn cpp_is_explained() {
    assert_shrunk_mended_and_traced(WRONG[1]);
}

#[test]
fn javascript_is_explained() {
    assert_shrunk_mended_and_traced(WRONG[2]);
}

#[test]
fn java_is_explained() {
    assert_shrunk_mended_and_traced(WRONG[3]);
}

fn assert_shrunk_mended_and_traced((name, source): (&str, &str)) {
    let desk = desk().with("BANRYE_FIX_TIME", "10m");
    let path = program(&desk, name, source);
    let report = desk
        .banrye(&format!("stress {path} --seed 1 --tests 20 --json"))
        .exits(1)
        .json();
    let found = &report["counterexample"];
    assert_eq!(
        (&found["input"], &found["expected"]),
        (&"1\n1\n".into(), &"1\n".into()),
        "{report}"
    );
    assert_eq!(found["runs"][0]["fix"]["lines"][0], 4, "{report}");
    let replay = format!("banrye stress \"{FOLDER}\\{name}\" --seed 1");
    assert!(
        report["replay"].as_str().unwrap().starts_with(&replay),
        "{report}"
    );
    let trace = desk.banrye(&format!("trace {path} --json")).exits(0).json();
    assert_eq!(trace["output"], "0\n");
    assert!(
        each(&trace["steps"], "changed")
            .concat()
            .contains(r#""n":"1""#),
        "{trace}"
    );
}

#[test]
fn a_command_line_keeps_its_backslashes_and_quotes() {
    let desk = desk();
    program(&desk, WRONG[0].0, WRONG[0].1);
    let command = format!(r#"'cmd:python "{FOLDER}\풀이.py"'"#);
    desk.banrye(&format!(
        "diff {command} reference --problem '{FOLDER}' --seed 1 --tests 20 --no-shrink"
    ))
    .exits(1)
    .prints("풀이.py\": WA");
}

#[test]
fn a_wrong_2048_solution_gets_its_line() {
    desk()
        .banrye(r"stress 'solutions\wrong_answer\merges_far_end_right.cpp' --seed 1 --tests 100 --time-limit 10")
        .exits(1)
        .prints("Mistake: ")
        .prints("merges_far_end_right.cpp:");
}

#[test]
fn a_class_is_warned_that_there_is_no_sandbox() {
    let desk = desk();
    let sum = desk.read(&format!("{FOLDER}/sum.c"));
    desk.write("class/김/a.c", &sum).write("class/이/a.c", &sum);
    desk.write("tests/easy/1.in", "1\n5\n")
        .write("tests/hard/1.in", "1\n6\n");
    desk.banrye(&format!(
        "test class --problem '{FOLDER}' --cases tests --csv r.csv"
    ))
    .exits(0)
    .warns("no sandbox");
    assert!(desk.read("r.csv").contains(",note,easy,hard\r\n김,"));
    let alone = desk.banrye(&format!(r"test '{FOLDER}\sum.c'")).exits(0);
    assert!(!alone.stderr.contains("sandbox"), "{}", alone.stderr);
}

#[test]
fn an_interactive_problem_is_judged() {
    let desk = desk();
    let interactor = "#include <stdio.h>\nint main(void) { int n = 0; puts(\"4\"); fflush(stdout); scanf(\"%d\", &n); return n != 8; }";
    desk.write(
        "twice/problem.toml",
        "time_limit = 2\ninteractor = 'judge.c'",
    )
    .write("twice/judge.c", interactor)
    .write("twice/cases/1.in", "4\n");
    for (answer, expected) in [
        ("printf(\"%d\\n\", 2 * n);", "AC"),
        ("puts(\"1\");", "WA"),
        ("getchar(); getchar(); getchar();", "TLE"),
    ] {
        desk.write(
            "twice/a.c",
            format!("#include <stdio.h>\nint main(void) {{ int n; scanf(\"%d\", &n); {answer} }}"),
        );
        let report = verdict(&desk, r"'twice\a.c'");
        assert_eq!(report["verdict"], expected, "{report}");
    }
}

#[test]
fn the_stores_stub_for_python_is_passed_over() {
    let desk = desk();
    desk.write("stub.c", "int main(void) { return 9009; }");
    desk.shell("mkdir stub && x86_64-w64-mingw32-gcc -o stub/python.exe stub.c")
        .exits(0);
    let stub = desk.path("stub").display().to_string().replace('/', "\\");
    let desk = desk.with(
        "WINEPATH",
        format!("Z:{stub};{}", std::env::var("WINEPATH").unwrap()),
    );
    assert_eq!(
        verdict(&desk, &program(&desk, "a.py", "print(3)"))["verdict"],
        "AC"
    );
}

#[test]
fn ctrl_c_ends_a_program_and_all_that_it_started() {
    let desk = desk();
    let source = "import subprocess, sys\nsubprocess.run([sys.executable, '-c', 'import time; time.sleep(999)', 'grandchild'])";
    let running = desk.start(&format!(
        "test {} --time-limit 500",
        program(&desk, "a.py", source)
    ));
    let has_grandchild = || {
        desk.shell("ps -e -o args | grep -q 'sleep(999).* [g]randchild'")
            .code
            == Some(0)
    };
    wait_until("it has begun", has_grandchild);
    running.signal(Signal::INT).exits(130);
    wait_until("it has ended", || !has_grandchild());
}

#[test]
fn a_problem_comes_from_the_browser() {
    use std::io::Write;
    let desk = desk();
    let port = std::net::TcpListener::bind("127.0.0.1:0")
        .unwrap()
        .local_addr()
        .unwrap()
        .port();
    let running = desk.start(&format!("listen --port {port}"));
    let body = r#"{"name": "A. Sum: what?", "url": "https://codeforces.com/contest/1/problem/A", "timeLimit": 1000, "memoryLimit": 256, "tests": [{"input": "1\n", "output": "2\n"}]}"#;
    let request = format!(
        "POST / HTTP/1.1\r\nHost: localhost:{port}\r\nContent-Type: application/json\r\nContent-Length: {}\r\n\r\n{body}",
        body.len()
    );
    let mut sent = None;
    wait_until("it listens", || {
        sent = std::net::TcpStream::connect(("127.0.0.1", port)).ok();
        sent.is_some()
    });
    sent.as_ref()
        .unwrap()
        .write_all(request.as_bytes())
        .unwrap();
    wait_until("the problem is written", || {
        desk.shell("ls */problem.toml */*/problem.toml")
            .stdout
            .lines()
            .count()
            == 2
    });
    running.signal(Signal::INT);
}

#[test]
fn the_doctor_finds_the_toolchains_and_checks_the_verdicts() {
    let report = desk().banrye("doctor --json").exits(0).json();
    let toolchains = report["toolchains"].as_array().unwrap().iter();
    let working = toolchains.filter(|one| one["error"].is_null());
    let working = Vec::from_iter(working.map(|one| one["language"].as_str().unwrap()));
    assert_eq!(working, ["c", "cpp", "java", "javascript", "python"]);
    assert_eq!(each(&report["verdicts"], "verdict"), ["TLE", "MLE", "RE"]);
}

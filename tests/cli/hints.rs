//! Hints, which are given only on evidence from the run.

use crate::support::*;

#[test]
fn hints_explain_the_usual_mistakes() {
    let desk = Desk::new();
    for (name, text, verdict, hint) in [
        (
            "file.py",
            "import sys\nsys.stdin = open('input.txt')\nprint(16)",
            "RE",
            "line 2 of file.py opens the file \"input.txt\"",
        ),
        (
            "file.c",
            "#include <stdio.h>\nint main() {\n  freopen(\"in.txt\", \"r\", stdin);\n  puts(\"0\");\n}",
            "WA",
            "line 3 of file.c",
        ),
        (
            "noisy.rs",
            "fn main() { println!(\"depth 1\\n16\"); }",
            "WA",
            "debugging output",
        ),
        (
            "safe.cpp",
            "#include <cstdio>\nint main() { int n; scanf_s(\"%d\", &n); }",
            "CE",
            "line 2 of safe.cpp uses scanf_s",
        ),
        (
            "studio.cpp",
            "#include \"stdafx.h\"\nint main() {}",
            "CE",
            "line 1 of studio.cpp includes stdafx.h",
        ),
        (
            "library.c",
            "#include <atcoder/none>",
            "CE",
            "atcoder/none was not found",
        ),
    ] {
        if can_run(name) {
            let program = desk.write(name, text).on_sample(name);
            assert!(
                program["verdict"] == verdict
                    && program["hints"][0].as_str().unwrap().contains(hint),
                "{program}"
            );
        }
    }
    let dumps_the_board = desk
        .banrye("stress cmd:cat --problem 12100 --seed 1 --json")
        .json();
    assert!(dumps_the_board["counterexample"]["runs"][0]["hints"].is_null());
    assert_eq!(
        desk.on_sample("'cmd:printf \"16\\n8\"'")["hints"],
        serde_json::json!([])
    );
}

fn hints(desk: &Desk, name: &str, text: &str) -> String {
    let program = desk.write(name, text).on_sample(name);
    assert_ne!(program["verdict"], "AC", "{text}");
    program["hints"].to_string()
}

#[test]
fn a_file_that_fails_silently_is_found_by_trying() {
    let desk = Desk::new();
    for (name, text, file) in [
        (
            "a.c",
            "#include <stdio.h>\nint main() { int n = 0;\nFILE *in = fopen(\"C:\\\\boj\\\\data\", \"r\"); if (in) fscanf(in, \"%d\", &n); printf(\"%d\", n); }",
            "data",
        ),
        (
            "a.py",
            "input()\nlog = 'unused.txt'\nopen('answer.txt', 'w').write('16')",
            "answer.txt",
        ),
        (
            "a.rs",
            "fn main() {\n\nprint!(\"{}\", std::fs::read_to_string(\"../board\").unwrap()); }",
            "../board",
        ),
    ] {
        if can_run(name) {
            let hints = hints(&desk, name, text);
            assert!(
                hints.contains("line 3") && hints.contains(file),
                "{text}: {hints}"
            );
        }
    }
}

#[test]
fn a_file_that_the_run_never_needed_gets_no_hint() {
    let desk = Desk::new();
    for (name, text) in [
        ("a.py", "print(len(open(0, encoding=\"utf-8\").read()))"),
        (
            "a.py",
            "import os, sys\nif os.path.exists('input.txt'): sys.stdin = open('input.txt')\nprint(input())",
        ),
        (
            "a.py",
            "import sys\ntry: sys.stdin = open('input.txt')\nexcept OSError: pass\nprint(0)",
        ),
        (
            "a.js",
            "const path = process.platform !== 'win32'\n ? '/dev/stdin'\n : './input.txt';\nconsole.log(require('fs').readFileSync(path, 'utf8').length)",
        ),
        (
            "a.c",
            "#include <stdio.h>\nint main() { int n; if (fopen(\"in.txt\", \"r\")) freopen(\"in.txt\", \"r\", stdin); scanf(\"%d\", &n); printf(\"%d\", n); }",
        ),
    ] {
        if can_run(name) {
            assert_eq!(hints(&desk, name, text), "[]", "{text}");
        }
    }
}

#[test]
fn only_a_timeout_that_cpython_spent_computing_suggests_pypy() {
    let desk = Desk::new();
    for (text, suggests) in [
        ("while True: pass", true),
        ("import time\ntime.sleep(99)", false),
    ] {
        if has(&["python3"]) {
            let program = desk.write("a.py", text).on_sample("a.py --time-limit 0.2");
            assert_eq!(program["verdict"], "TLE");
            assert_eq!(
                program["hints"].to_string().contains("--language pypy"),
                suggests
            );
        }
    }
}

fn hinted(desk: &Desk, name: &str, text: &str, hint: &str) {
    if can_run(name) {
        let hints = hints(desk, name, text);
        assert!(hints.contains(hint), "{text}: {hints}");
        assert_eq!(hints.contains("flush"), hint == "flush", "{text}: {hints}");
    }
}

#[test]
fn a_silent_program_is_told_the_cause_that_shows() {
    let desk = Desk::new();
    let usaco = "#include <stdio.h>\nint main() { char name[9] = \"sum\";\nfreopen(__builtin_strcat(name, \".in\"), \"r\", stdin); }";
    for (name, text, hint) in [
        ("a.c", usaco, "line 3 of a.c opens the file \\\"sum.in\\\""),
        (
            "a.py",
            "task = 'sum'\nopen(task + '.in')",
            "line 2 of a.py opens the file \\\"sum.in\\\"",
        ),
        (
            "a.py",
            "task = 'sum'\nprint(16, file=open(task + '.out', 'w'))",
            "sum.out",
        ),
        (
            "a.py",
            "def solution(a):\n    return solution(a)\n",
            "`solution` is never called",
        ),
        ("a.py", "def go():\n    print(16)\n", "`go` is never called"),
        (
            "a.c",
            "int solution(int a) { return a; }",
            "`solution` is never called",
        ),
        ("a.py", "import os\nprint(16)\nos._exit(0)", "flush"),
        ("a.py", "def unused(): pass\ndef main(): pass\nmain()", "[]"),
        ("a.rs", "use proconio::input;\nfn main() {}", "cargo build"),
        ("a.c", "#include <boost/none.hpp>", "libboost-dev"),
    ] {
        hinted(&desk, name, text, hint);
    }
}

#[test]
fn an_exception_in_a_thread_has_its_line() {
    if has(&["python3"]) {
        let text = "import threading\ndef main():\n    print([][0])\nthreading.Thread(target=main).start()";
        let desk = Desk::new();
        let outcome = desk
            .write("a.py", text)
            .banrye("test a.py --cases sample --problem 12100");
        let outcome = outcome.exits(1).prints("a.py:3:").prints("IndexError");
        assert!(!outcome.stdout.contains("flush"), "{outcome:?}");
    }
}

#[test]
fn cpython_out_of_memory_suggests_pypy() {
    if has(&["python3"]) {
        let desk = Desk::new();
        let program = desk
            .write("a.py", "a = list(range(10**7))")
            .on_sample("a.py --memory-limit 32");
        assert_eq!(program["verdict"], "MLE");
        assert!(program["hints"].to_string().contains("--language pypy"));
    }
}

#[test]
fn python_is_told_to_raise_its_recursion_limit_unless_it_has() {
    let recursion = "def f(n):\n    return n and f(n - 1)\nprint(f(int(input()) * 10**7))";
    for (start, is_told) in [
        ("", true),
        ("import sys; sys.setrecursionlimit(150000)", false),
    ] {
        if has(&["python3"]) {
            let desk = Desk::new();
            desk.write("a.py", format!("{start}\n{recursion}"));
            let outcome = desk
                .banrye("test a.py --cases sample --problem 12100")
                .prints("a.py:3:");
            assert_eq!(
                outcome.stdout.contains("sys.setrecursionlimit(10**6)"),
                is_told,
                "{outcome:?}"
            );
        }
    }
}

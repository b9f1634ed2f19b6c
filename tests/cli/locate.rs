//! The line at which a program of any problem fails, and `run`. A faulty line is marked `HERE`.

use serde_json::Value;

use crate::support::{Desk, can_run, each};

const C_HEAD: &str = "#include <stdio.h>\n#include <stdlib.h>\n";

/// The locations for a program that is given 5 and should print 5.
fn locations(name: &str, text: &str, flags: &str) -> Value {
    let desk = Desk::new();
    desk.write(name, text)
        .write("p/problem.toml", "")
        .write("p/cases/1.in", "5\n")
        .write("p/cases/1.out", "5\n");
    let report = desk
        .banrye(&format!("test {name} --problem p --json {flags}"))
        .exits(1)
        .json();
    report["programs"][0]["failures"][0]["runs"][0]["locations"].clone()
}

#[track_caller]
fn assert_found(name: &str, text: &str, flags: &str, kind: &str, words: &str) {
    if !can_run(name) {
        return;
    }
    let line = text.lines().position(|line| line.contains("HERE")).unwrap() + 1;
    let found = locations(name, text, flags);
    assert!(
        found[0]["kind"] == kind && found[0]["line"] == line,
        "{text}\n{found}"
    );
    assert!(
        found[0]["message"].as_str().unwrap().contains(words),
        "{found}"
    );
}

fn c_main(body: &str) -> String {
    format!("{C_HEAD}int main(void) {{\nint n; scanf(\"%d\", &n);\n{body}\nreturn 0; }}\n")
}

#[test]
fn a_memory_error_has_its_line_whether_or_not_it_crashes() {
    let inner = "static int a[3][5];\na[0][n] = 7; // HERE\nprintf(\"%d\", a[1][0] + 100);";
    assert_found(
        "a.c",
        &c_main(inner),
        "",
        "memory",
        "index 5 of an array whose indices go from 0 to 4",
    );
    let heap = "int *a = calloc(n, sizeof *a);\nprintf(\"%d\", a[n] / 2 * 2); // HERE";
    assert_found("a.c", &c_main(heap), "", "memory", "reads outside");
    let overflow =
        "long long big = n * 1000000000; // HERE\nprintf(\"%lld\", big / 1000000000 * 2);";
    assert_found(
        "a.c",
        &c_main(overflow),
        "",
        "memory",
        "does not fit in `int`",
    );
}

#[test]
fn a_returned_local_is_named_before_the_crash_that_it_causes() {
    let text = "int *make(int n) { int row[4] = {n};\nreturn row; } // HERE\n\
                int main(int count, char **words) { return *make(count) + !words; }\n";
    assert_found("a.c", text, "", "warning", "address of a local");
}

#[test]
fn an_error_inside_the_library_is_given_the_users_line() {
    let program = |code| {
        format!(
            "#include <cstdio>\n#include <vector>\nint main() {{\nstd::vector<int> v;\nstd::printf(\"%d\", {code}); // HERE\n}}\n"
        )
    };
    assert_found(
        "a.cpp",
        &program("v.back()"),
        "",
        "memory",
        "empty container",
    );
    assert_found(
        "a.cpp",
        &program("v.at(3)"),
        "",
        "crash",
        "std::out_of_range",
    );
}

#[test]
fn an_overrun_that_destroys_the_stack_has_its_line() {
    let body = "char word[8];\nsprintf(word, \"%*d\", 400 * n, n); // HERE\nputs(word);";
    assert_found("a.c", &c_main(body), "", "memory", "writes outside");
}

#[test]
#[ignore = "slow; CI runs it"]
fn an_iterator_of_a_set_is_checked() {
    let program = |code| {
        format!(
            "#include <cstdio>\n#include <set>\nint main() {{\nstd::set<int> s = {{1, 2, 3}};\n{code} // HERE\n}}\n"
        )
    };
    let erasing = program("for (auto at = s.begin(); at != s.end(); ++at) s.erase(at);");
    assert_found("a.cpp", &erasing, "", "memory", "no longer valid");
    let past_end = program("std::printf(\"%d\", *s.lower_bound(9));");
    assert_found("a.cpp", &past_end, "", "memory", "`end()`");
}

#[test]
fn a_write_outside_an_array_comes_before_the_endless_loop_that_it_causes() {
    let body =
        "static volatile int a[5];\nvolatile int *p = a;\np[n] = 1; // HERE\nwhile (p[n]) {}";
    let flags = "--time-limit 0.2";
    assert_found("a.c", &c_main(body), flags, "memory", "writes outside");
}

#[test]
fn an_unsigned_countdown_does_not_end() {
    let body = "volatile unsigned sum = 0;\nfor (unsigned i = n; i >= 0; i--) // HERE\nsum += i;";
    let found = "does not end";
    assert_found("a.c", &c_main(body), "--time-limit 0.2", "hang", found);
}

#[test]
fn a_python_copy_that_is_killed_while_it_is_sampled_is_run_again() {
    let python = "import os\nif os.environ.get('BANRYE_CAREFUL') == '0':\n    os.abort()\nwhile True:  # HERE\n    pass\n";
    assert_found("a.py", python, "--time-limit 0.2", "hang", "does not end");
}

#[test]
fn a_slow_search_names_its_queue_too() {
    if can_run("a.py") {
        let python = "from copy import deepcopy\nq = [[[0] * 9 for _ in range(9)]]\nwhile q:\n    a = q.pop()\n    q += [deepcopy(a)]\n";
        let found = locations("a.py", python, "--time-limit 0.2");
        assert_eq!(each(&found, "line"), ["5", "3"]);
    }
}

#[test]
fn a_logic_bug_beside_harmless_faults_gets_no_location() {
    if can_run("a.cpp") {
        let text = "#include <cstdio>\nint never() {}\nint main() {\nint n, unread[4];\nstd::scanf(\"%d\", &n);\n\
            int *a = new int[n], *leak = new int;\ndelete a;\nstd::printf(\"%d\", n + 1);\n}\n";
        assert_eq!(locations("a.cpp", text, ""), Value::Null);
    }
}

#[test]
fn the_usual_slips_of_c_and_cpp_are_warned_of() {
    let no_return = "#include <cstdio>\nint show(int n) {\nstd::printf(\"%d\", n + 1);\n} // HERE\nint main() { show(5); }\n";
    assert_found(
        "a.cpp",
        no_return,
        "--time-limit 0.3",
        "warning",
        "without a `return`",
    );
    assert_found(
        "a.c",
        &c_main("if (n = 4) // HERE\nprintf(\"%d\", n);"),
        "",
        "warning",
        "`==`",
    );
}

#[test]
fn an_unset_element_is_found_where_the_compiler_sees_nothing() {
    let text = format!(
        "{C_HEAD}__attribute__((noinline)) void soil(void) {{ volatile int a[99]; for (int i = 0; i < 99; i++) a[i] = 77; }}\n\
         __attribute__((noinline)) int sum(int n) {{\nint i, total = 0;\nint spare;\nint row[20]; // HERE\n\
         for (i = 0; i < n; i++) row[i] = 1;\nfor (i = 0; i < n + 5; i++) total += row[i];\nreturn total; }}\n\
         int main(void) {{ int n; scanf(\"%d\", &n); soil(); printf(\"%d\", sum(n)); }}\n"
    );
    assert_found("a.c", &text, "", "warning", "`row` is read before");
}

#[test]
fn a_crash_has_its_line_in_every_language() {
    assert_found(
        "a.c",
        &c_main("printf(\"%d\", 7 / (n - 5)); // HERE"),
        "",
        "crash",
        "divides by zero",
    );
    assert_found(
        "a.py",
        "def f(a):\n    return a[9]  # HERE\nf([])\n",
        "",
        "crash",
        "IndexError",
    );
    assert_found(
        "a.js",
        "const a = null;\na.b; // HERE\n",
        "",
        "crash",
        "TypeError",
    );
}

#[test]
fn endless_recursion_is_given_the_recursive_call() {
    let c = format!(
        "{C_HEAD}int f(int n) {{\nif (n == 0) return 0;\nreturn f(n + 1) % 7 + n % 2; // HERE\n}}\nint main(void) {{ int n; scanf(\"%d\", &n); printf(\"%d\", f(n)); }}\n"
    );
    assert_found(
        "a.c",
        &c,
        "--memory-limit 32 --time-limit 5",
        "crash",
        "recursion",
    );
    let python = "def g(n):\n    return n + 1\ndef f(n):\n    m = g(n)\n    f(m)  # HERE\nf(1)\n";
    assert_found("a.py", python, "", "crash", "recursion");
    let java = "class Main {\nstatic int f(int n) {\nreturn f(n + 1) + 1; // HERE\n}\npublic static void main(String[] w) { f(1); } }\n";
    assert_found(
        "Main.java",
        java,
        "--memory-limit 96 --time-limit 9",
        "crash",
        "recursion",
    );
}

#[test]
fn an_endless_loop_is_told_from_the_loops_within_and_around_it() {
    let nest = "int s = 0;\nwhile (n != 9) {\nint k = 0;\nwhile (k != n) { // HERE\nint j = 20;\n\
        while (j != 0) { j /= 2; s ^= j; }\nif (s > 999) k++;\n}\nn++;\n}\n";
    let c = c_main(&format!("{nest}printf(\"%d\", s);"));
    assert_found("a.c", &c, "--time-limit 0.2", "hang", "does not end");
    let java = format!(
        "package a.b;\npublic class Main {{ public static void main(String[] w) {{\nint n = 5;\n{}}} }}\n",
        nest.replace("while (k", "again: while (k")
    );
    assert_found(
        "Main.java",
        &java,
        "--time-limit 0.5",
        "hang",
        "does not end",
    );
    let python = "def f(j):\n    while j:\n        j //= 2\nwhile input():\n    k = 0\n    while k != 5:  # HERE\n        f(99)\n";
    assert_found("a.py", python, "--time-limit 0.2", "hang", "does not end");
}

#[test]
fn an_endless_loop_is_found_among_macros_and_in_a_thread() {
    let cpp = "#include <cstdio>\n#define int long long\n#define rep(i, n) for (int i = 0; i < n; i++)\n\
        constexpr int two(int a) { int r = 1; while (a) a /= 2, r *= 2; return r; }\nsigned main() {\n\
        int low = 0, high, a[two(9)];\nstd::scanf(\"%lld\", &high);\nrep(i, 9) a[i] = i;\n\
        while (low < high) { // HERE\nint middle = (low + high) / 2;\n\
        if (a[middle] <= 5) low = middle; else high = middle - 1;\n}\nstd::printf(\"%lld\", low); }\n";
    assert_found("a.cpp", cpp, "--time-limit 0.2", "hang", "does not end");
    let python = "import threading\ndef main(n):\n    while n != 0:  # HERE\n        n -= 2\nthreading.Thread(target=main, args=[5]).start()\n";
    assert_found("a.py", python, "--time-limit 0.2", "hang", "does not end");
}

#[test]
fn a_loop_that_runs_out_of_output_or_memory_has_its_line() {
    if can_run("a.c") {
        let desk = Desk::new();
        desk.write("a.c", c_main("while (n)\nprintf(\"%999d\", n);"));
        let run = &desk.on_sample("a.c --problem 12100 --time-limit 2")["failures"][0]["runs"][0];
        assert_eq!(run["verdict"], "OLE");
        assert_eq!(each(&run["locations"], "line"), ["5"]);
    }
    let python = "a = []\nwhile True:  # HERE\n    a.append([0] * 9)\n";
    assert_found(
        "a.py",
        python,
        "--memory-limit 64 --time-limit 5",
        "hang",
        "does not end",
    );
}

#[test]
fn a_program_that_would_end_is_slow_and_not_hung() {
    let python = "from copy import deepcopy\na = [[0] * 30 for _ in range(30)]\ni = 0\nwhile i < 10**9:\n    b = deepcopy(a)  # HERE\n    i += 1\n";
    assert_found("a.py", python, "--time-limit 0.2", "slow", "`deepcopy`");
    let c = c_main(
        "unsigned s = 1;\nfor (int i = 0; i < 1000000; i++) {\nint j = 999999;\nwhile (j != n) { j--; s = s % j * 3 + 1; } // HERE\n}\nprintf(\"%u\", s);",
    );
    assert_found("a.c", &c, "--time-limit 0.2", "slow", "time");
}

#[test]
fn a_loop_that_nears_its_end_is_slow_however_long_it_is() {
    let python = "left = 10**15\nwhile left: left -= 5  # HERE\n";
    assert_found("a.py", python, "--time-limit 0.2", "slow", "time");
    let c = c_main(
        "long long top = 4e18, at = 0;\n\
         for (;;) { at += at % n + 2; if (at >= top) break; at--; } // HERE\nprintf(\"%lld\", at);",
    );
    assert_found("a.c", &c, "--time-limit 0.2", "slow", "time");
}

#[test]
fn run_shows_all_of_both_streams_as_plain_text() {
    if !can_run("a.py") {
        return;
    }
    let desk = Desk::new();
    desk.write("in.txt", "not a board\n").write(
        "a.py",
        "import sys\nprint(input() + '\\x1b[2J')\nfor i in range(30000):\n    print('step', i, file=sys.stderr)\n",
    );
    let ran = desk
        .banrye("run a.py in.txt")
        .exits(0)
        .warns("Ended cleanly")
        .warns(" MB)");
    assert_eq!(ran.stdout, "not a board\\x1b[2J\n");
    assert_eq!(ran.stderr.matches("step ").count(), 30000);
    let report = desk
        .shell("echo hi | banrye run a.py --json")
        .exits(0)
        .json();
    assert_eq!(
        (&report["output"], &report["verdict"]),
        (&"hi\x1b[2J\n".into(), &Value::Null)
    );
    assert!(report["memory_kb"].as_u64().unwrap() > 0);
    desk.banrye("run a.py missing.txt")
        .exits(2)
        .warns("missing.txt");
}

#[test]
fn run_fails_with_the_place_of_the_failure() {
    if !can_run("a.py") {
        return;
    }
    let desk = Desk::new();
    desk.write("a.py", "print('before')\n1 / 0\n")
        .write("b.py", "def\n");
    desk.banrye("run a.py")
        .exits(1)
        .prints("before")
        .warns("> 2 | 1 / 0");
    let report = desk.banrye("run a.py --json").exits(1).json();
    assert_eq!(each(&report["locations"], "line"), ["2"]);
    desk.banrye("run b.py")
        .exits(1)
        .warns("SyntaxError")
        .warns("CE");
}

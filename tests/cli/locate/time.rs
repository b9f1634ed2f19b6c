//! Endless loops and slow code.

use super::{assert_found, c_main, locations};
use crate::support::{Desk, can_run, each};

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

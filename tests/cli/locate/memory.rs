//! Memory errors, warnings and crashes.

use serde_json::Value;

use super::{C_HEAD, assert_found, c_main, locations};
use crate::support::can_run;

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

//! The user's own libraries, and the flags that say how a program is built.

use super::verdict::expect;
use crate::support::*;

#[test]
fn include_folders_work_and_a_changed_header_is_compiled_again() {
    if !has(&["gcc"]) {
        return;
    }
    let source = "#include <stdio.h>\n#include <lib/all>\nint main() { printf(\"%d\", ANSWER); }";
    for (variable, flags) in [
        ("C_INCLUDE_PATH", ""),
        ("UNUSED", "-I my"),
        ("UNUSED", "--compiler-flags '-I my -DX'"),
    ] {
        let desk = Desk::new()
            .with("BANRYE_CACHE", "cache")
            .with(variable, "my");
        desk.write("src/a.c", source)
            .write("my/lib/all", "#include \"deep.h\"\n");
        for (answer, verdict) in [(16, "AC"), (17, "WA")] {
            desk.write("my/lib/deep.h", format!("#define ANSWER {answer}\n"));
            expect(verdict, &desk, &format!("src/a.c {flags}"));
        }
    }
}

#[test]
fn compiler_flags_reach_submissions_alone_and_a_bad_one_is_no_compile_error() {
    let desk = Desk::new();
    if has(&["gcc"]) {
        let text = "#include <stdio.h>\n#ifndef N\n#define N 16\n#endif\nint main() { printf(\"%d\", N); }";
        desk.write("a.c", text)
            .write("p/a.c", text)
            .write("p/cases/1.in", "");
        desk.write("p/problem.toml", "reference = 'a.c'");
        desk.banrye("test a.c --problem p --compiler-flags -DN=17")
            .exits(1)
            .prints("WA");
        desk.banrye("test a.c --problem p --compiler-flags -DN=16")
            .exits(0);
        desk.banrye("test a.c --problem p --compiler-flags --nonsense")
            .exits(2)
            .warns("--compiler-flags");
    }
}

#[test]
fn the_users_own_packages_can_be_imported() {
    if has(&["python3"]) {
        let desk = Desk::new().with("PYTHONPATH", "listed");
        let home = desk.path("home");
        let desk = desk.with("PATH", "/usr/bin:/bin").with("HOME", home);
        let site = desk.shell("python3 -m site --user-site").stdout;
        desk.write(&format!("{}/installed.py", site.trim()), "N = 8")
            .write("listed/own.py", "N = 2")
            .write("a.py", "import installed, own\nprint(installed.N * own.N)");
        expect("AC", &desk, "a.py");
    }
    if has(&["node"]) {
        let desk = Desk::new().with("NODE_PATH", "listed");
        desk.write("listed/own.js", "exports.n = 16")
            .write("a.js", "console.log(require('own').n)");
        expect("AC", &desk, "a.js");
    }
}

#[test]
fn pypy_is_chosen_by_flag_or_first_line_and_other_languages_are_left_alone() {
    let desk = Desk::new();
    desk.banrye("test reference --language cobol")
        .exits(2)
        .warns("pypy, python");
    if has(&["pypy3", "python3"]) {
        let text = "import __pypy__\nprint(16)";
        desk.write("a.py", text)
            .write("a.txt", text)
            .write("b.py", format!("#!/usr/bin/env pypy3\n{text}"));
        expect("RE", &desk, "a.py");
        expect("AC", &desk, "b.py");
        expect("RE", &desk, "b.py --language python");
        desk.banrye(&format!(
            "test a.py a.txt {CORRECT} --cases sample --language pypy3"
        ))
        .exits(0)
        .warns("does not apply to rust");
    }
}

#[test]
fn a_sanitizers_report_is_a_crash_and_its_costs_are_not_charged() {
    if !has(&["g++"]) {
        return;
    }
    let desk = Desk::new();
    for (verdict, body) in [
        ("RE", "volatile int n = 2147483647; n = n + 1;"),
        ("RE", "volatile int *p = new int[3]; p[3] = 1;"),
        ("RE", "std::vector<int> v(1); v.reserve(9); v[1] = 1;"),
        // Each block is leaked, and is four times as large with a sanitizer.
        (
            "AC",
            "for (int i = 0; i < 700000; i++) *(volatile char *) new char[24] = 1;",
        ),
        (
            "MLE",
            "std::vector<char> v(40 << 20, 1); (void) *(volatile char *) &v[9];",
        ),
    ] {
        let text = format!(
            "#include <cstdio>\n#include <vector>\nint main() {{\n{body}\nstd::puts(\"16\"); }}"
        );
        let program = expect(
            verdict,
            desk.write("a.cpp", text),
            "a.cpp --sanitize --memory-limit 32",
        );
        if verdict == "RE" {
            assert!(
                each(&program["cases"], "detail")[0].contains("at line 4"),
                "{program}"
            );
            expect("AC", &desk, "a.cpp");
        }
    }
}

#[test]
fn a_chosen_language_does_not_change_what_the_reference_means() {
    let desk = Desk::new();
    if has(&["gcc", "g++"]) {
        // This prints 4 as C, and 1 as C++.
        let text = "#include <stdio.h>\nint main() { printf(\"%d\", (int) sizeof 'a'); }";
        desk.write("a.c", text)
            .write("p/a.c", text)
            .write("p/cases/1.in", "");
        desk.write("p/problem.toml", "reference = 'a.c'");
        desk.banrye("test a.c --problem p").exits(0);
        desk.banrye("test a.c --problem p --language cpp")
            .exits(1)
            .prints("WA");
    }
}

#[test]
fn a_flag_that_cannot_apply_is_not_passed_over_in_silence() {
    Desk::new()
        .banrye("test 'cmd:echo 16' --cases sample --sanitize --compiler-flags -O0")
        .exits(0)
        .warns("--sanitize applies only")
        .warns("--compiler-flags applies only");
}

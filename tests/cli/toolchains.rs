//! Languages and their toolchains: newer compilers, the user's own libraries, and the flags that choose.

use serde_json::Value;

use crate::support::*;

/// The verdict on the sample, whose answer is 16.
#[track_caller]
fn expect(verdict: &str, desk: &Desk, arguments: &str) -> Value {
    let outcome = desk.banrye(&format!("test --cases sample --json {arguments}"));
    let program = outcome.json()["programs"][0].clone();
    assert_eq!(program["verdict"], verdict, "{arguments}: {outcome:?}");
    program
}

fn java_main(body: &str) -> String {
    format!(
        "class Main {{ public static void main(String[] a) {{ {body} System.out.println(16); }} }}"
    )
}

#[test]
fn java_may_fill_its_limit_with_one_array_and_garbage_does_not_count() {
    let desk = Desk::new();
    let garbage = "Object[] kept = new Object[20000]; for (int i = 0; i < 600000; i++) kept[i % 20000] = new byte[1000];";
    let array =
        |megabytes| format!("java.util.Arrays.fill(new byte[{megabytes} << 20], (byte) 1);");
    for (verdict, body) in [
        ("AC", array(120)),
        ("AC", garbage.into()),
        ("MLE", array(200)),
        ("MLE", array(2000)),
    ] {
        if has(&["javac"]) {
            desk.write("Main.java", java_main(&body));
            expect(
                verdict,
                &desk,
                "Main.java --memory-limit 176 --time-limit 20",
            );
        }
    }
}

#[test]
fn what_older_compilers_accepted_still_compiles() {
    let desk = Desk::new();
    for (name, text) in [
        (
            "implicit.c",
            "main() { int class = atoi(\"16\"); printf(\"%d\", class); }",
        ),
        (
            "gets.c",
            "#include <stdio.h>\nint main() { char line[99]; gets(line); puts(\"16\"); }",
        ),
        (
            "pointer.c",
            "#include <stdio.h>\n#include <stdlib.h>\nint order(int *a, int *b) { return *a - *b; }\nint show(int n) { printf(\"%d\", n); return; }\nint main() { int n = 16; qsort(&n, 1, sizeof n, order); show(n); }",
        ),
        (
            "width.cpp",
            "#include <cstdio>\n#include <string>\nint main() { uint64_t n = 16; std::printf(\"%d\", (int) n); }",
        ),
    ] {
        if can_run(name) {
            expect("AC", desk.write(name, text), name);
        }
    }
}

#[test]
fn a_main_without_a_class_runs_where_java_has_it() {
    if !has(&["javac"]) {
        return;
    }
    let desk = Desk::new();
    let version = desk.shell("javac -version 2>&1").stdout;
    let major: u32 = version
        .split([' ', '.', '-', '\n'])
        .find_map(|word| word.parse().ok())
        .unwrap();
    desk.write(
        "1 a.java",
        "public record Pair(int a) {}\nvoid main() { IO.readln(); IO.println(16); }",
    )
    .write(
        "Own.java",
        "public class Own { void main() { System.out.println(16); } }",
    );
    let verdicts = if major >= 25 {
        ["AC", "AC"]
    } else {
        ["CE", "RE"]
    };
    expect(verdicts[0], &desk, "'1 a.java'");
    expect(verdicts[1], &desk, "Own.java");
}

#[test]
fn a_source_that_quotes_a_machine_fault_is_still_at_fault() {
    let desk = Desk::new();
    desk.write("a.rs", "compile_error!(\"Too many open files\");");
    expect("CE", &desk, "a.rs");
    desk.write(
        "b.rs",
        "fn main() { panic!(\"error while loading shared libraries\"); }",
    );
    expect("RE", &desk, "b.rs");
    desk.write("toy.toml", "[toy]\nextensions = ['toy']\nrun = 'true'\ncompile = [\"sh -c 'echo Too many open files; false'\"]");
    desk.write("a.toy", "")
        .banrye("test a.toy --languages toy.toml")
        .exits(3);
}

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
fn a_colon_in_the_caches_path_splits_no_class_path() {
    let cache = std::path::Path::new(env!("CARGO_TARGET_TMPDIR")).join("a:b");
    let desk = Desk::new().with("BANRYE_CACHE", cache);
    if has(&["javac"]) {
        expect("AC", desk.write("Main.java", java_main("")), "Main.java");
    }
}

#[test]
fn a_limit_on_addresses_is_not_taken_for_a_missing_tool() {
    let desk = Desk::new();
    if has(&["javac"]) && cfg!(target_os = "linux") {
        desk.write("Main.java", java_main(""));
        let outcome = desk.shell("ulimit -v 900000; banrye test Main.java --cases sample -j 1");
        assert!(
            !outcome
                .exits(3)
                .warns("ulimit -v")
                .stderr
                .contains("Install")
        );
    }
}

#[test]
fn a_numbered_gcc_is_preferred_to_clang_under_its_name() {
    let desk = Desk::new().with_tools_in("bin");
    let builds = |answer| {
        format!("[ $1 = --version ] && exec echo GCC\nprintf '#!/bin/sh\\necho {answer}' > program")
    };
    desk.script("bin/g++", "echo Apple clang version 17")
        .script("bin/g++-9", &builds(9))
        .script("bin/g++-38", &builds(16));
    expect(
        "AC",
        desk.with("BANRYE_CACHE", "cache").write("a.cpp", ""),
        "a.cpp",
    );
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
fn go_and_kotlin_are_built_in_and_a_crash_has_its_line() {
    let desk = Desk::new();
    desk.write("sample/2.in", "1\n2\n");
    let go = "package main\nimport \"fmt\"\nfunc main() {\n\tvar n int; fmt.Scan(&n)\n\tfmt.Println([]int{16}[3-n])\n}";
    let kotlin = "package a\n\nfun main(args: Array<String>) {\n    val n = readLine()!!.toInt()\n    println(intArrayOf(16)[3 - n])\n}";
    for (tool, name, text) in [("go", "1 a.go", go), ("kotlinc", "1 a.kt", kotlin)] {
        if has(&[tool]) {
            let program = expect("RE", desk.write(name, text), &format!("'{name}'"));
            let mut details = each(&program["cases"], "detail");
            details.retain(|detail| detail != "null");
            assert!(
                details.len() == 1 && details[0].contains("at line 5"),
                "{program}"
            );
        }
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

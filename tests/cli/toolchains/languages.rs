//! The built-in languages, on old and new compilers.

use super::verdict::expect;
use crate::support::*;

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

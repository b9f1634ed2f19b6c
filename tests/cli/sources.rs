//! Source files as people keep them, and languages as data.

use crate::support::*;

fn java(header: &str) -> String {
    format!(
        "{header} {{\n  public static void main(String[] a) {{\n    System.out.println(16);\n  }}\n}}\n"
    )
}

fn cp949(text: &str) -> Vec<u8> {
    encoding_rs::EUC_KR.encode(text).0.into_owned()
}

#[test]
fn every_form_runs_and_stays_as_it_was() {
    let c = "#include <stdio.h>\n#include <stdlib.h>\n// 반례\nint main() { puts(\"16\"); fflush(stdout); system(\"pause\"); return 0; }\n";
    let forms: [(&str, Vec<u8>); 14] = [
        ("12100.java", java("public class Solution").into()),
        ("Other.java", java("package a.b;\n// public class Old\npublic class 백준_12100").into()),
        ("cp949.java", cp949(&java("// 반례\r\nclass Helper {}\r\npublic class Main"))),
        ("bom.JAVA", format!("\u{feff}{}", java("class Main")).into()),
        ("2048\u{2005}（Easy） [a] & b.cpp", c.into()),
        ("-wide.CPP", utf16(&c.replace('\n', "\r\n"))),
        ("UPPER.C", cp949(c)),
        ("twenty.cpp", "#include <bit>\n#include <cstdio>\nint main() { std::printf(\"%u\", std::bit_ceil(9u)); }".into()),
        ("fourteen.cpp", "#include <cstdio>\n#include <vector>\nusing namespace std;\nint size = 16;\nint main() { printf(\"%d\", size); }".into()),
        ("copy.py", "import copy\nprint(copy.copy(16))".into()),
        ("declared.py", cp949("# -*- coding: cp949 -*-\r\nprint(len('반례') * 8)\r\n")),
        ("wide.PY", utf16("print(16)")),
        ("12100 (easy).rs", cp949("// 반례\nfn main() { println!(\"16\"); }")),
        ("judged.c", "#include <stdio.h>\nint main() { printf(\"%d\", 15 * ONLINE_JUDGE + BOJ); }".into()),
    ];
    let desk = Desk::new();
    for (name, bytes) in forms.iter().filter(|(name, _)| can_run(name)) {
        let program = desk.write(name, bytes).on_sample(&format!("'./{name}'"));
        assert_eq!(program["verdict"], "AC", "{program}");
        assert_eq!(&std::fs::read(desk.path(name)).unwrap(), bytes);
    }
}

#[test]
fn a_command_finds_the_classes_of_the_current_folder() {
    let desk = Desk::new();
    if has(&["javac"]) {
        desk.write(
            "Main.java",
            java("class Helper { static int n = 16; }\nclass Main").replace("(16)", "(Helper.n)"),
        )
        .shell("javac Main.java")
        .exits(0);
        for command in ["java Main", "java -cp . Main"] {
            assert_eq!(
                desk.on_sample(&format!("'cmd:{command}' --time-limit 10"))["verdict"],
                "AC",
                "{command}"
            );
        }
    }
}

#[test]
fn a_compiler_speaks_of_the_real_name_and_line() {
    let desk = Desk::new();
    desk.write("src/lib.h", "\n\nint broken(;\n");
    for (name, text, place) in [
        (
            "src/내 답.java",
            java("public class Main").replace("16", "1 6"),
            "src/내 답.java:3",
        ),
        (
            "src/a b.py",
            "\nprint(16".to_owned(),
            "\"src/a b.py\", line 2",
        ),
        ("src/1.rs", "\nfn main() { x }".to_owned(), "src/1.rs:2"),
        ("src/a.js", "\n\nlet 1;".to_owned(), "src/a.js:3"),
        ("src/a.c", "#include \"lib.h\"".to_owned(), "src/lib.h:3"),
    ] {
        if can_run(name) {
            desk.write(name, text)
                .banrye(&format!("test '{name}' --cases sample"))
                .exits(1)
                .prints("CE")
                .prints(place);
        }
    }
}

#[test]
fn a_missing_or_broken_toolchain_is_not_the_programs_fault() {
    let desk = Desk::new().with("PATH", "/nonexistent");
    desk.write("a.cpp", "int main() {}")
        .banrye("test a.cpp")
        .exits(3)
        .warns("Install g++");

    desk.write("old.py", "#!/usr/bin/env python2\nprint 16")
        .banrye("test old.py")
        .exits(3)
        .warns("Install python2");

    let desk = Desk::new().with_tools_in("bin");
    desk.script(
        "bin/g++",
        "[ $1 = --version ] || { echo 'cc1plus is lost' >&2; exit 1; }",
    );
    desk.write("a.cpp", "int main() {}")
        .banrye("test a.cpp")
        .exits(3)
        .warns("cc1plus is lost");
    desk.write(
        "toy.toml",
        "[toy]\nextensions = ['toy']\nrun = 'false'\ncanary = ''",
    );
    desk.write("a.toy", "")
        .banrye("test a.toy --languages toy.toml")
        .exits(3)
        .warns("trivial program");
}

#[test]
fn the_documented_languages_work_from_the_users_own_file() {
    let page = std::fs::read_to_string(project("docs/languages.md")).unwrap();
    let desk = Desk::new().with("XDG_CONFIG_HOME", "/nonexistent");
    desk.write(
        "config/banrye/languages.toml",
        page.split_once("```toml\n")
            .unwrap()
            .1
            .split_once("```")
            .unwrap()
            .0,
    );
    let config = desk.path("config");
    let desk = desk.with("XDG_CONFIG_HOME", config);
    if has(&["awk"]) {
        let program = desk
            .write("a.awk", "END { print NR * NR }")
            .on_sample("a.awk");
        assert_eq!(program["verdict"], "AC");
    }
    // This is how 0.1.0 told its users to get PyPy.
    let released = "[pypy]\nextensions = ['py']\nrun = 'pypy3 -W ignore {dir}/{source}'";
    if has(&["pypy3"]) {
        desk.write("config/banrye/languages.toml", released);
        let program = desk
            .write("a.py", "import __pypy__\nprint(16)")
            .on_sample("a.py");
        assert_eq!(program["verdict"], "AC");
    }
    desk.write("config/banrye/languages.toml", "[c]\nflags = 1")
        .banrye("test reference")
        .exits(2)
        .warns("languages.toml: TOML parse error at line 2");
}

#[test]
fn modules_beside_a_source_are_found() {
    let desk = Desk::new();
    desk.write("lib.py", "from tools.four import FOUR\nANSWER = FOUR * 4")
        .write("tools/four.py", "FOUR = 4")
        .write("heapq.py", "print('another solution')")
        .write("util.rs", "pub mod inner;")
        .write("util/inner.rs", "pub const ANSWER: u8 = 16;")
        .write("lib.js", "exports.answer = 16");
    for (name, text) in [
        (
            "a.py",
            "import heapq\nfrom lib import ANSWER\nprint(ANSWER)",
        ),
        (
            "a.rs",
            "mod util;\nfn main() { print!(\"{}\", util::inner::ANSWER); }",
        ),
        ("a.js", "console.log(require('./lib').answer)"),
    ] {
        if can_run(name) {
            let program = desk.write(name, text).on_sample(name);
            assert_eq!(program["verdict"], "AC", "{program}");
        }
    }
}

#[test]
#[ignore = "slow; CI runs it"]
fn only_a_missing_java_class_is_taken_from_beside_the_source() {
    if has(&["javac"]) {
        let desk = Desk::new();
        let main = "import java.util.*;\nclass Main { public static void main(String[] a) { System.out.println(Util.ANSWER + new Stack<Long>().size()); } }";
        desk.write("Util.java", "class Util { static int ANSWER = 16; }")
            .write("Stack.java", "class Stack {}")
            .write("Main.java", main);
        assert_eq!(desk.on_sample("Main.java")["verdict"], "AC");
    }
}

#[test]
fn node_reads_a_relative_stdin_and_starts_under_any_memory_limit() {
    if has(&["node"]) {
        let desk = Desk::new();
        desk.write(
            "a.js",
            "console.log(require('fs').readFileSync('./dev/stdin', 'utf8').length > 0 ? 16 : 0)",
        );
        for program in ["a.js --memory-limit 4", "'cmd:node a.js'"] {
            assert_eq!(desk.on_sample(program)["verdict"], "AC", "{program}");
        }
    }
}

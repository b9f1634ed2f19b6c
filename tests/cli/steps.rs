//! `banrye trace`.

use serde_json::{Value, json};

use crate::support::{Desk, has};

const SUM: &str = "n = int(input())\na = list(map(int, input().split()))\ntotal = 0\nfor x in a:\n    if x > 0:\n        total += x\nprint(total)\n";

/// Each step as its line, and then `name=value` for each change.
fn steps(trace: &Value) -> String {
    let step = |step: &Value| {
        let changes = step["changed"].as_object().unwrap().iter();
        let changes = changes.map(|(name, value)| format!(" {name}={}", value.as_str().unwrap()));
        format!("{}{}", step["line"], String::from_iter(changes))
    };
    Vec::from_iter(trace["steps"].as_array().unwrap().iter().map(step)).join("; ")
}

fn traced(name: &str, source: &str, input: &str) -> Value {
    let desk = Desk::new();
    desk.write(name, source).write("in.txt", input);
    desk.banrye(&format!("trace {name} in.txt --json"))
        .exits(0)
        .json()
}

#[test]
fn python_shows_each_line_that_ran_and_what_it_changed() {
    if !has(&["python3"]) {
        return;
    }
    let trace = traced("a.py", SUM, "\u{feff}2\r\n1 -2\r\n");
    assert_eq!(
        steps(&trace),
        "1 n=2; 2 a=[1, -2]; 3 total=0; 4 x=1; 5; 6 total=1; 4 x=-2; 5; 7"
    );
    assert_eq!(
        (&trace["output"], &trace["cut"]),
        (&json!("1\n"), &Value::Null)
    );

    let source = "def sign(x):\n    if x > 0:\n        return 1\n    elif x == 0:\n        return 0\n    else:\n        return -1\ny = sign(-5)\nexit()\nprint(y)\n";
    let trace = traced("a.py", source, "");
    assert_eq!(steps(&trace), "1 x=-5; 2; 4; 7; 8 y=-1; 9");
    assert_eq!(
        [&trace["steps"][0]["call"], &trace["steps"][3]["returned"]],
        ["sign", "-1"]
    );
}

#[test]
fn python_shows_the_line_that_raised_and_an_element_past_the_recorded_part() {
    if !has(&["python3"]) {
        return;
    }
    let source = "a = [0] * 5000\nif (i := 4000):\n    a[i + 1] = 7\n    a[1] = 0\ntry:\n    input()\nexcept EOFError:\n    i = 0\n";
    let trace = traced("a.py", source, "");
    assert!(
        steps(&trace).ends_with("0, …]; 2 i=4000; 3; 4; 5; 6; 7; 8 i=0"),
        "{trace}"
    );
    let stored = [2, 3].map(|step| &trace["steps"][step]["stored"]);
    assert_eq!(stored, [&json!("a[4001] = 7"), &Value::Null]);
}

#[test]
fn c_hides_unset_variables_and_the_memory_past_an_array() {
    if !has(&["gcc"]) {
        return;
    }
    let source = "#include <stdio.h>\n#define rep(i, a, b) for (int i = a; i < b; i++)\ntypedef int whole;\nvoid flip(int *p) {\n  p[1] = -p[1];\n}\nint main() {\n  whole n;\n  int a[2] = {1, 2};\n  scanf(\"%d\", &n);\n  flip(a);\n  rep(n, 7, 8) a[0] = n;\n  printf(\"%d\\n\", n);\n}\n";
    assert_eq!(
        steps(&traced("a.c", source, "4\n")),
        "7; 8; 9 a=[1, 2]; 10 n=4; 4 p=[1, 2, …]; 5 p=[1, -2, …]; 11 a=[1, -2]; 12 a=[7, -2] n=7; 13"
    );
}

#[test]
#[ignore = "builds two programs twice each"]
fn cpp_java_and_javascript_show_their_collections() {
    if !has(&["g++", "javac", "node"]) {
        return;
    }
    let cpp = "#include <iostream>\n#include <queue>\nint main() {\n  int n; std::cin >> n;\n  std::queue<int> q;\n  q.push(-n);\n  std::cout << q.front();\n}\n";
    let java = "import java.util.*;\npublic class Main {\n  public static void main(String[] args) {\n    int n = new Scanner(System.in).nextInt();\n    List<Integer> q = new ArrayList<>();\n    q.add(-n);\n    System.out.print(q.get(0));\n  }\n}\n";
    let script = "const fs = require('fs');\n\n\nvar n = +fs.readFileSync(0, 'utf8');\nconst q = [];\nq.push(-n);\nprocess.stdout.write(`${q[0]}`);\n";
    for (name, source) in [("a.cpp", cpp), ("Main.java", java), ("a.js", script)] {
        let trace = traced(name, source, "4\n");
        assert!(
            steps(&trace).ends_with("; 4 n=4; 5 q=[]; 6 q=[-4]; 7"),
            "{trace}"
        );
        assert_eq!(
            trace["steps"].as_array().unwrap().last().unwrap()["printed"],
            "-4"
        );
    }
}

#[test]
fn a_long_loop_is_folded_and_what_follows_it_is_still_shown() {
    if !has(&["python3"]) {
        return;
    }
    let desk = Desk::new();
    desk.write(
        "a.py",
        "s = 0\nfor i in range(int(input())):\n    s += i\ns *= 2\nprint(s)\n",
    );
    let folded = desk.shell("echo 100 | banrye trace a.py").exits(0);
    assert!(
        folded
            .prints("… 95 more iterations")
            .prints("s = 9900")
            .stdout
            .lines()
            .count()
            < 25
    );
    assert!(
        desk.shell("echo 100 | banrye trace a.py --all")
            .stdout
            .lines()
            .count()
            > 200
    );

    let long = desk
        .shell("echo 20000 | banrye trace a.py --json")
        .exits(0)
        .json();
    assert_eq!(
        (&long["cut"], &long["output"]),
        (&json!(true), &json!("399980000\n"))
    );
    assert!(steps(&long).ends_with("; 2 i=19999 s=199990000; 4 s=399980000; 5"));
}

#[test]
fn with_no_file_it_takes_the_programs_newest_counterexample_and_finds_the_wrong_output() {
    if !has(&["python3"]) {
        return;
    }
    let desk = Desk::new();
    desk.write(
        "a.py",
        "n = int(input())\nfor i in range(n):\n    print(i % 30)\n",
    );
    desk.banrye("trace a.py")
        .exits(2)
        .warns("no counterexample has been saved");
    for (case, program, count) in [("p/1", "a.py", 2), ("p/2", "a.py", 60), ("q/1", "b.py", 3)] {
        let file = |name| format!("counterexamples/{case}/{name}");
        desk.write(&file("input.txt"), format!("{count}\n"))
            .write(
                &file("expected.txt"),
                String::from_iter((0..count).map(|it| format!("{it}\n"))),
            )
            .write(
                &file("case.toml"),
                format!("reason = 'A counterexample to {program} (WA).'"),
            );
    }
    desk.banrye("trace a.py")
        .exits(0)
        .prints("i = 30\n> 3 ")
        .prints("\na.py:3: The first wrong output is \"0\", where the expected answer has \"30\".");
    desk.banrye("trace a.py --lang ko").prints("처음 틀린 출력");
    assert_eq!(
        desk.shell("echo 1 | banrye trace a.py --json").json()["output"],
        "0\n"
    );
}

#[test]
fn a_report_without_a_fix_ends_with_a_command_that_traces_the_failure() {
    if !has(&["python3"]) {
        return;
    }
    let desk = Desk::new().with("BANRYE_FIX_TIME", "0");
    desk.write("p/my a.py", "n = int(input())\nprint('no')\n")
        .write("p/right.py", "print(input())\n")
        .write("p/gen.py", "print(7)\n")
        .write("p/cases/1.in", "7\n");
    for command in [
        "stress 'my a.py' --generator gen.py --tests 2",
        "test 'my a.py' --cases cases",
    ] {
        let command = format!("cd p; banrye {command} --reference right.py");
        let report = desk
            .shell(&format!("{command} --html report.html"))
            .exits(1);
        let offered = report
            .stdout
            .lines()
            .last()
            .unwrap()
            .strip_prefix("See its steps: ")
            .unwrap();
        assert!(desk.read("p/report.html").contains(offered));
        desk.shell(&format!("cd p; {offered}"))
            .exits(0)
            .prints("→ n = ")
            .prints("\nmy a.py:2: ");
        assert!(
            !desk
                .shell(&format!("{command} --no-explain"))
                .stdout
                .contains("banrye trace")
        );
    }
}

#[test]
fn a_crash_is_the_last_step() {
    if !has(&["python3"]) {
        return;
    }
    let desk = Desk::new();
    desk.write("a.py", "a = [1]\ni = 1\nprint(a[i])\n")
        .write("bad.py", "x = (\n");
    let trace = desk.banrye("trace a.py - --json").exits(1).json();
    assert_eq!(
        (steps(&trace).as_str(), &trace["verdict"]),
        ("1 a=[1]; 2 i=1; 3", &json!("RE"))
    );
    desk.banrye("trace bad.py -").exits(1).prints("CE");
    desk.banrye("trace cmd:true -")
        .exits(2)
        .warns("can be traced");
    desk.banrye("trace a.py missing.txt")
        .exits(2)
        .warns("missing.txt");
}

#[test]
fn the_users_text_stays_text_and_the_users_file_stays_whole() {
    if !has(&["python3"]) {
        return;
    }
    let desk = Desk::new();
    desk.write("a.py", "s = input()  # </script><b>\x1b[2J\nprint(s)\n")
        .write("in.txt", "</script><img src=x>\x1b[2J\n")
        .write("mine.html", "<p>mine</p>");
    desk.banrye("trace a.py in.txt --html mine.html").exits(2);
    assert_eq!(desk.read("mine.html"), "<p>mine</p>");
    for _ in 0..2 {
        let shown = desk
            .shell("CLICOLOR_FORCE=1 banrye trace a.py in.txt --html steps.html")
            .exits(0);
        assert!(!shown.stdout.contains("\x1b[2J"));
    }
    let page = desk.read("steps.html");
    assert_eq!(page.matches("</script>").count(), 2);
    assert!(!page.contains("<img") && !page.contains("<b>") && !page.contains("://"));
}

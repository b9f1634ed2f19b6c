//! What a person waits for, from saving a file to seeing a verdict.

use std::io::{BufRead, BufReader};
use std::process::Stdio;
use std::time::Instant;

use crate::lab::{Lab, median, table, timed};

const ROUNDS: usize = 5;
/// `oj` waits out every case, so it gets only this many.
const OJ_CASES: usize = 10;
const OJ_TEST: &str = "oj test -m ignore-spaces-and-newlines -d flat";

pub fn run(lab: &Lab) {
    lab.run(&format!(
        "g++ -O2 -o plain baselines/plain.cpp && g++ -O2 -o gen4 baselines/gen4.cpp && mkdir flat one && \
         for n in $(seq {OJ_CASES}); do ./gen4 $n > flat/$n.in; ./plain < flat/$n.in > flat/$n.out; done && cp flat/1.* one"
    ));
    let has_oj = which::which("oj").is_ok();
    first_failure(lab, has_oj);
    endless_loop(lab, has_oj);
    edit_and_test(lab, has_oj);
}

fn seconds(lab: &Lab, line: &str) -> f64 {
    timed(|| lab.run(&format!("{line} > /dev/null 2>&1 || [ $? = 1 ]"))).1
}

fn median_seconds(lab: &Lab, line: &str) -> f64 {
    median((0..ROUNDS).map(|_| seconds(lab, line)))
}

/// The time until a line of output has `text` in it. The command is then ended.
fn seconds_until(lab: &Lab, line: &str, text: &str) -> f64 {
    let start = Instant::now();
    let mut child = lab
        .command(&format!("exec {line} 2>&1"))
        .stdout(Stdio::piped())
        .spawn()
        .unwrap();
    let mut lines = BufReader::new(child.stdout.take().unwrap()).lines();
    assert!(lines.any(|line| line.unwrap().contains(text)), "{line}");
    let seconds = start.elapsed().as_secs_f64();
    child.kill().unwrap();
    child.wait().unwrap();
    seconds
}

fn first_failure(lab: &Lab, has_oj: bool) {
    lab.run("{ cat baselines/plain.py; echo 'print(0)'; } > wrong.py");
    let python = lab.run("python3 -c 'import sys; print(sys.executable)'");
    let direct = format!("{} wrong.py", python.trim());
    let floor = median_seconds(lab, &format!("{direct} < one/1.in"));
    let until = |line: &str| median((0..ROUNDS).map(|_| seconds_until(lab, line, "WA")));
    let mut rows = vec![("The floor: one run of Python on one case".to_owned(), floor)];
    for (name, banrye) in lab.releases() {
        rows.push((
            format!("{name}, `test` on one case"),
            until(&format!("{banrye} test wrong.py --cases one")),
        ));
        let whole = format!("{banrye} test wrong.py --problem 12100");
        rows.push((
            format!("{name}, `test` on the built-in suite"),
            if banrye == "banrye" {
                until(&whole)
            } else {
                seconds_until(lab, &whole, "WA")
            },
        ));
    }
    if has_oj {
        rows.push((
            "`oj test`".to_owned(),
            until(&format!("{OJ_TEST} -c '{direct}'")),
        ));
    }
    print_rows(
        "First failure on screen, Python",
        "Times the floor",
        &rows,
        floor,
    );
}

fn endless_loop(lab: &Lab, has_oj: bool) {
    lab.run("printf 'import sys\\nn = int(input())\\nwhile n > 0:\\n    n += 0\\n' > endless.py");
    lab.run("printf '#include <cstdio>\\nint main() {\\n  volatile int n = 1;\\n  while (n > 0) {\\n    n = 1;\\n  }\\n}\\n' > endless.cpp && g++ -O2 -o endless endless.cpp");
    table(&[
        "An endless loop",
        "Limit",
        "`test`, in limits",
        "`stress`, in limits",
    ]);
    for (file, limit) in [("endless.cpp", 1.0), ("endless.py", 5.0)] {
        let line = |command| format!("banrye {command} {file} --problem 12100");
        // The first run compiles the program and the copy that finds the loop.
        seconds(lab, &line("test"));
        let [test, stress] = ["test", "stress --seed 1 --save found"]
            .map(|command| seconds(lab, &line(command)) / limit);
        println!("| banrye, `{file}` | {limit} s | {test:.1} | {stress:.1} |");
    }
    if has_oj {
        let limits = seconds(lab, &format!("{OJ_TEST} --tle 1 -c ./endless"));
        println!("| `oj test`, {OJ_CASES} cases | 1 s | {limits:.1} | |");
    }
}

fn edit_and_test(lab: &Lab, has_oj: bool) {
    lab.run("{ echo '#include <bits/stdc++.h>'; grep -v '^#include' baselines/plain.cpp; } > edited.cpp");
    let after_edit = |line: &str| {
        median_seconds(
            lab,
            &format!("echo \"// $RANDOM$RANDOM\" >> edited.cpp; {line}"),
        )
    };
    let compile = "g++ -std=gnu++17 -O2 -static -o edited edited.cpp";
    let floor = after_edit(&format!("{compile} && ./edited < one/1.in"));
    let mut rows = vec![(
        "The floor without banrye: `g++` and one run".to_owned(),
        floor,
    )];
    if has_oj {
        rows.push((
            format!("`g++` and `oj test`, {OJ_CASES} cases"),
            after_edit(&format!("{compile} && {OJ_TEST} -c ./edited")),
        ));
    }
    for (name, banrye) in lab.releases() {
        rows.push((
            format!("{name}, `test` on {OJ_CASES} cases"),
            after_edit(&format!("{banrye} test edited.cpp --cases flat")),
        ));
        rows.push((
            format!("{name}, `test` on the built-in suite"),
            after_edit(&format!("{banrye} test edited.cpp --problem 12100")),
        ));
    }
    print_rows(
        "Edit and test, with `bits/stdc++.h`",
        "Times the floor",
        &rows,
        floor,
    );
}

fn print_rows(title: &str, ratio: &str, rows: &[(String, f64)], floor: f64) {
    table(&[title, "Seconds", ratio]);
    for (name, seconds) in rows {
        println!("| {name} | {seconds:.2} | {:.2} |", seconds / floor);
    }
}

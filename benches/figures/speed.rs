//! `solve` and `test` beside the tools that they replace, as ratios from one run.

use crate::lab::{Lab, median, table, timed};

/// Each figure is the median of this many rounds, which take turns so that noise hits all alike.
const ROUNDS: usize = 3;

struct Subject {
    language: &'static str,
    source: String,
    command: String,
}

pub fn run(lab: &Lab) {
    let java = "solutions/accepted/Main.java".to_owned();
    lab.run(&format!("g++ -O2 -o plain baselines/plain.cpp && g++ -O2 -o gen4 baselines/gen4.cpp && javac -nowarn -encoding UTF-8 -d classes '{java}'"));
    let python = lab.run("python3 -c 'import sys; print(sys.executable)'");
    let subjects = [
        Subject {
            language: "C++",
            source: "baselines/plain.cpp".to_owned(),
            command: "./plain".to_owned(),
        },
        Subject {
            language: "Java",
            source: java,
            command: "java -cp classes Main".to_owned(),
        },
        Subject {
            language: "Python",
            source: "baselines/plain.py".to_owned(),
            command: format!("{} baselines/plain.py", python.trim()),
        },
    ];
    let has_oj = which::which("oj").is_ok();
    if !has_oj {
        println!("\noj is not on PATH, so its columns are empty: pip install online-judge-tools");
    }
    solve(lab);
    test(lab, &subjects, has_oj);
    finds(lab);
}

fn solve(lab: &Lab) {
    // banrye gets the same boards many times over, since once is too quick to time.
    const REPEATS: usize = 50;
    table(&[
        "`solve`, random 20x20",
        "Plain C++, CPU a board",
        "banrye",
        "Ratio",
    ]);
    for (problem, moves, count) in [(12100, 5, 1000), (12094, 10, 6)] {
        lab.run(&format!("banrye gen --problem 12100 --gen uniform --size 20 --seed 1 --count {count} > once; for i in $(seq {REPEATS}); do cat once; done > often"));
        let plain = lab.cpu_seconds(&format!("./plain {moves} < once > theirs")) / f64::from(count);
        let own = lab.cpu_seconds(&format!("banrye solve often --problem {problem} > ours"))
            / f64::from(count)
            / REPEATS as f64;
        lab.run(&format!("head -n {count} ours | cmp - theirs"));
        println!(
            "| {moves} moves | {:.2} ms | {:.3} ms | {:.0}x |",
            plain * 1e3,
            own * 1e3,
            plain / own
        );
    }
}

fn against(rate: f64, baseline: f64) -> String {
    format!("{rate:.0} ({:.1}x)", rate / baseline)
}

fn test(lab: &Lab, subjects: &[Subject], has_oj: bool) {
    const CASES: f64 = 100.0;
    lab.run(&format!("mkdir flat; for n in $(seq {CASES}); do ./gen4 $n > flat/$n.in; ./plain < flat/$n.in > flat/$n.out; done"));
    table(&[
        "`test`, 4x4 cases a second",
        "`oj test`",
        "banrye `-j 1`",
        "Default",
    ]);
    for Subject {
        language,
        source,
        command,
    } in subjects
    {
        let rate = |line: &str| median((0..ROUNDS).map(|_| CASES / timed(|| lab.run(line)).1));
        let own = ["-j 1", ""].map(|flags| {
            rate(&format!(
                "banrye test '{source}' --cases flat --problem 12100 {flags}"
            ))
        });
        match has_oj.then(|| {
            rate(&format!(
                "oj test -m ignore-spaces-and-newlines -d flat -c '{command}'"
            ))
        }) {
            Some(oj) => println!(
                "| {language} | {oj:.0} | {} | {} |",
                against(own[0], oj),
                against(own[1], oj)
            ),
            None => println!("| {language} | | {:.0} | {:.0} |", own[0], own[1]),
        }
    }
}

fn finds(lab: &Lab) {
    table(&[
        "Wrong solution",
        "Seconds, first run",
        "Seconds, once built",
        "N",
        "Named",
    ]);
    for file in lab.run("ls solutions/wrong_answer").lines() {
        let find = |seed: usize| {
            timed(|| {
                lab.report(&format!(
                    "stress solutions/wrong_answer/{file} --problem 12100 --seed {seed} --tests 2000"
                ))["counterexample"]
                    .clone()
            })
        };
        let (first, first_seconds) = find(0);
        let seconds = median((1..=ROUNDS).map(|seed| find(seed).1));
        let (side, id) = (
            first["input"].as_str().unwrap().lines().count() - 1,
            first["diagnosis"][0]["id"].as_str().unwrap_or_default(),
        );
        println!("| `{file}` | {first_seconds:.1} | {seconds:.1} | {side} | {id} |");
    }
}

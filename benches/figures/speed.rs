//! banrye beside the tools that it replaces, as ratios from one run.

use std::process::Command;

use crate::lab::{Lab, median, table, timed};

const SECONDS: u32 = 5;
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
    stress(lab, &subjects, has_oj);
    against_earlier(lab, &subjects);
    floor(lab);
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
        lab.run(&format!("banrye gen --gen uniform --size 20 --seed 1 --count {count} > once; for i in $(seq {REPEATS}); do cat once; done > often"));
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

fn stress(lab: &Lab, subjects: &[Subject], has_oj: bool) {
    table(&[
        "`stress --size 4`, tests a second",
        "bash loop",
        "`oj generate-input --hack`",
        "banrye `--cold`",
        "One worker",
        "All cores",
    ]);
    for Subject {
        language,
        source,
        command,
    } in subjects
    {
        lab.report(&format!("stress '{source}' --tests 1 --seed 1"));
        let shell_loop = || {
            let body = format!(
                "./gen4 $((++n)) > in; {command} < in > ours; ./plain < in > theirs; diff -w ours theirs || exit"
            );
            let (count, seconds) = timed(|| {
                lab.run(&format!(
                    "while ((SECONDS < {SECONDS})); do {body}; done; echo $n"
                ))
            });
            count.trim().parse::<f64>().unwrap() / seconds
        };
        let banrye = |flags: &str| {
            let (report, seconds) = timed(|| {
                lab.report(&format!(
                    "stress '{source}' --size 4 --seed 1 --for {SECONDS}s {flags}"
                ))
            });
            assert!(report["counterexample"].is_null());
            report["tests"].as_f64().unwrap() / seconds
        };
        let rounds: Vec<_> = (0..ROUNDS)
            .map(|_| {
                [
                    shell_loop(),
                    oj_hack(lab, command, has_oj),
                    banrye("--cold"),
                    banrye("-j 1"),
                    banrye(""),
                ]
            })
            .collect();
        let rates = [0, 1, 2, 3, 4].map(|column| median(rounds.iter().map(|round| round[column])));
        println!(
            "| {language} | {:.0} | {} |",
            rates[0],
            rates[1..]
                .iter()
                .map(|&rate| against(rate, rates[0]))
                .collect::<Vec<_>>()
                .join(" | ")
        );
    }
}

/// It goes on until it finds a hack, so it is stopped and its attempts are counted.
fn oj_hack(lab: &Lab, command: &str, has_oj: bool) -> f64 {
    if !has_oj {
        return 0.0;
    }
    let hack = format!("oj generate-input --hack-expected ./plain --hack '{command}' './gen4 1' 1");
    lab.run(&format!(
        "timeout {SECONDS} {hack} 2>&1 | grep -c 'hack\\.\\.\\.'"
    ))
    .trim()
    .parse::<f64>()
    .unwrap()
        / f64::from(SECONDS)
}

fn against(rate: f64, baseline: f64) -> String {
    if rate == 0.0 {
        String::new()
    } else {
        format!("{rate:.0} ({:.1}x)", rate / baseline)
    }
}

fn against_earlier(lab: &Lab, subjects: &[Subject]) {
    let [(_, this), (name, earlier)] = &lab.releases()[..] else {
        return;
    };
    table(&["This build's speed", &format!("Ratio to {name}")]);
    let ratio =
        |rate: &dyn Fn(&str) -> f64| median((0..ROUNDS).map(|_| rate(this) / rate(earlier)));
    lab.run("banrye gen --gen uniform --size 20 --seed 1 --count 50000 > boards");
    println!(
        "| `solve` | {:.2} |",
        ratio(&|banrye| 1.0 / lab.cpu_seconds(&format!("{banrye} solve boards > answers")))
    );
    for Subject {
        language, source, ..
    } in subjects
    {
        let rate = |banrye: &str| {
            let line = format!(
                "{banrye} stress '{source}' --problem 12100 --gen few-values --size 4 --seed 1 --for {SECONDS}s --json"
            );
            serde_json::from_str::<serde_json::Value>(&lab.run(&line)).unwrap()["tests"]
                .as_f64()
                .unwrap()
        };
        println!("| `stress`, {language} | {:.2} |", ratio(&rate));
    }
}

fn floor(lab: &Lab) {
    const STARTS: u32 = 2000;
    lab.run("echo 'int main() {}' | g++ -O2 -static -x c++ -o empty - || echo 'int main() {}' | g++ -O2 -x c++ -o empty -");
    let ((), seconds) = timed(|| {
        (0..STARTS)
            .for_each(|_| assert!(Command::new(lab.path("empty")).status().unwrap().success()))
    });
    println!(
        "\nThe floor: starting an empty program takes {:.2} ms, or {:.0} a second on one core.",
        seconds * 1e3 / f64::from(STARTS),
        f64::from(STARTS) / seconds
    );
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
        let own =
            ["-j 1", ""].map(|flags| rate(&format!("banrye test '{source}' --cases flat {flags}")));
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
                    "stress solutions/wrong_answer/{file} --seed {seed} --tests 2000"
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

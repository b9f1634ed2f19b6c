//! Programs that loop, flood, fork and crash.

use rustix::process::Signal;

use crate::support::*;

fn each_gets_its_verdict(desk: &Desk) {
    for row in desk
        .copy("tests/unruly", "unruly")
        .read("unruly/expected.tsv")
        .lines()
        .skip(1)
    {
        let [file, verdict, _] = row.split('\t').collect::<Vec<_>>()[..] else {
            panic!("{row}")
        };
        if !can_run(file) {
            continue;
        }
        // Filling memory can take a slow machine longer than the usual limit.
        let limits = if verdict == "MLE" || file == "deep_recursion.cpp" {
            "--time-limit 20 --memory-limit 300"
        } else {
            ""
        };
        let before = desk.files("");
        let program = desk.on_sample(&format!("unruly/{file} {limits}"));
        assert_eq!(program["verdict"], verdict, "{file}: {program}");
        assert_eq!(desk.processes(), [""; 0], "{file} left processes");
        assert!(
            desk.is_tidy() && desk.files("") == before,
            "{file} left files"
        );
        let (text, figure) = (program.to_string(), |name: &str| {
            program["cases"][0][name].as_f64().unwrap()
        });
        let holds = match file {
            "busy_loop.c" => (1000.0..2500.0).contains(&figure("cpu_ms")),
            "sleeper.c" => text.contains("idle"),
            "memory_hog.c" => figure("memory_kb") < 1_500_000.0,
            "deep_recursion.cpp" => (190_000.0..230_000.0).contains(&figure("memory_kb")),
            "ignores_stdin.c" => figure("memory_kb") < 4_000.0,
            "segfault.c" => text.contains("SIGSEGV"),
            "abort.cpp" => text.contains("SIGABRT"),
            "exit_3.c" => text.contains("exit code 3"),
            "syntax_error.cpp" => text.contains("unruly/syntax_error.cpp:4"),
            "exception.py" => text.contains("IndexError") && text.contains("at line 4"),
            _ => text.len() < 30_000,
        };
        assert!(holds, "{file}: {program}");
    }
}

#[test]
fn verdicts_are_true() {
    each_gets_its_verdict(&Desk::new());
}

#[test]
#[ignore = "slow; CI runs it"]
fn verdicts_are_true_for_an_ordinary_user() {
    each_gets_its_verdict(&Desk::ordinary());
}

#[test]
#[ignore = "slow; CI runs it"]
fn verdicts_are_true_on_the_portable_path() {
    each_gets_its_verdict(&Desk::new().with("BANRYE_PLATFORM", "portable"));
}

#[test]
fn a_killed_orphan_has_ended_before_the_judge_does() {
    if !has(&["python3", "ps"]) {
        return;
    }
    // Freeing its memory makes the orphan slow to end.
    let source = "import os, time
reader, writer = os.pipe()
if (child := os.fork()) == 0:
    memory = b'x' * (600 << 20)
    os.write(writer, b'.')
    time.sleep(600)
os.read(reader, 1)
print(child, flush=True)
os._exit(0)";
    let desk = Desk::new().with("BANRYE_PLATFORM", "portable");
    let outcome = desk
        .write("orphan.py", source)
        .banrye("run orphan.py --time-limit 60 --memory-limit 1000");
    let orphan: u32 = outcome.stdout.trim().parse().unwrap();
    let listing = desk.start_shell(&format!("ps -o stat= -p {orphan}")).wait();
    let state = listing.stdout.trim();
    assert!(state.is_empty() || state.starts_with('Z'), "{state}");
}

#[test]
fn no_control_character_reaches_the_terminal() {
    let desk = Desk::new();
    desk.script(
        "a\x1b[2J",
        r"printf '\033[2J\r\0\302\233'; printf '\033]0;x\a' >&2",
    );
    for form in ["", "--json", "reference", "--no-such-flag\x1b"] {
        let outcome = desk.banrye(&format!("test './a\x1b[2J' --cases sample {form}"));
        assert!(
            ![&outcome.stdout, &outcome.stderr].iter().any(|text| text
                .chars()
                .any(|letter| letter.is_control() && letter != '\n')),
            "{outcome:?}"
        );
    }
}

#[test]
fn neither_standard_error_nor_unread_input_fails_a_right_answer() {
    let desk = Desk::new();
    desk.write("p/problem.toml", "")
        .write("p/cases/1.in", "1 ".repeat(1 << 20))
        .write("p/cases/1.ans", "16");
    desk.script(
        "noisy",
        "echo 'Exception in thread \"main\" java.lang.OutOfMemoryError' >&2; echo 16",
    )
    .banrye("test ./noisy --problem p")
    .exits(0);
}

#[test]
fn a_quick_case_is_not_charged_its_neighbours_time() {
    let desk = Desk::new();
    desk.write("sample/0.in", "1\n2\n")
        .script("p", "read n; while [ $n = 1 ]; do :; done; echo 16");
    let cases = &desk.on_sample("./p -j 2 --time-limit 0.5")["cases"];
    assert_eq!(each(cases, "verdict"), ["TLE", "AC"]);
    assert!(cases[1]["cpu_ms"].as_f64().unwrap() * 5.0 < cases[0]["cpu_ms"].as_f64().unwrap());
}

#[test]
fn a_childs_time_counts_and_every_run_has_a_clean_folder() {
    let desk = Desk::new();
    assert_eq!(
        desk.script("delegate", "sh -c 'while :; do :; done' & wait")
            .on_sample("./delegate --time-limit 0.2")["verdict"],
        "TLE"
    );
    desk.write("sample/2.in", SAMPLE).script(
        "litter",
        "[ -e mark ] || echo 16; mkdir -m 300 mark; : > mark/inner",
    );
    assert_eq!(desk.on_sample("./litter -j 1")["verdict"], "AC");
    assert!(desk.is_tidy());
}

#[test]
fn nothing_outlives_the_judge_however_it_ends() {
    if !available(cfg!(target_os = "linux"), "/proc") || !has(&["setsid"]) {
        return;
    }
    for (signal, flags, code) in [
        (Signal::INT, "", Some(130)),
        (Signal::TERM, "--no-sandbox", Some(130)),
        (Signal::KILL, "", None),
    ] {
        let desk = Desk::new();
        desk.script("stay", ": > litter; (setsid sleep 600 &); sleep 601");
        let running = desk.start(&format!(
            "test ./stay --cases sample --time-limit 600 {flags}"
        ));
        wait_until("both sleep", || {
            desk.processes()
                .iter()
                .filter(|process| process.starts_with("sleep"))
                .count()
                == 2
        });
        assert_eq!(running.signal(signal).code, code);
        assert!(code.is_none() || desk.is_tidy());
        wait_until("all has gone", || desk.is_tidy());
    }
}

#[test]
fn a_compiler_has_limits_too() {
    let desk = Desk::new();
    desk.write("slow.toml", "[slow]\nextensions = ['slow']\ncompile = [\"sh -c 'while :; do :; done'\"]\ncompile_seconds = 1\nrun = 'true'");
    desk.write("a.slow", "")
        .banrye("test a.slow --cases sample --languages slow.toml")
        .exits(1)
        .prints("CE")
        .prints("more than 1 s");
}

#[test]
fn a_busy_machine_causes_no_false_timeout() {
    let desk = Desk::new();
    desk.banrye("gen --count 1000 --seed 1 --size 5 --out many")
        .exits(0);
    desk.banrye(&format!("test {CORRECT} --cases sample"))
        .exits(0);
    let cores = std::thread::available_parallelism().unwrap().get();
    let _load: Vec<_> = (0..4 * cores)
        .map(|_| desk.start_shell("while :; do :; done"))
        .collect();
    desk.banrye(&format!("test {CORRECT} --cases many --time-limit 0.1"))
        .exits(0)
        .prints("1000 of 1000");
}

//! The judge's own time and memory as the work grows. It reads `/proc`, so it needs Linux.

use std::process::Stdio;
use std::time::Duration;

use crate::lab::{Lab, table, timed};

pub fn run(lab: &Lab) {
    lab.run("banrye gen --count 10 --size 4 --seed 1 --out few; banrye test baselines/plain.cpp --cases few");
    table(&["Work", "Seconds", "The judge's peak memory"]);
    for tests in [1_000, 1_000_000] {
        measure(
            lab,
            &format!("`stress`, {tests} tests"),
            &format!(
                "stress baselines/plain.cpp --problem 12100 --size 2 --seed 1 --tests {tests}"
            ),
            0,
        );
    }
    for tests in [1_000, 1_000_000] {
        let folder = "baselines/subarray/cpp";
        measure(
            lab,
            &format!("`stress` with a generator, a validator and a reference, {tests} tests"),
            &format!(
                "stress {folder}/solution.cpp --problem {folder} --gen generator --seed 1 --tests {tests}"
            ),
            0,
        );
    }
    for cases in [1_000, 10_000] {
        lab.run(&format!(
            "banrye gen --count {cases} --size 4 --seed 1 --out cases-{cases}"
        ));
        measure(
            lab,
            &format!("`test`, {cases} cases"),
            &format!("test baselines/plain.cpp --cases cases-{cases}"),
            0,
        );
    }
    for programs in [100, 1_000] {
        lab.run(&format!("mkdir class-{programs}; for n in $(seq {programs}); do printf '#!/bin/sh\\necho %s\\n' $n > class-{programs}/$n; done; chmod +x class-{programs}/*"));
        let arguments =
            format!("test class-{programs} --cases few --html class.html --junit class.xml");
        measure(
            lab,
            &format!("`test`, {programs} wrong submissions on 10 cases, with reports"),
            &arguments,
            1,
        );
    }
}

fn measure(lab: &Lab, title: &str, arguments: &str, exit_code: i32) {
    let (peak_kb, seconds) = timed(|| {
        let mut judge = lab
            .command(&format!("exec banrye {arguments}"))
            .stdout(Stdio::null())
            .spawn()
            .unwrap();
        let mut peak_kb = 0;
        while judge.try_wait().unwrap().is_none() {
            let status =
                std::fs::read_to_string(format!("/proc/{}/status", judge.id())).unwrap_or_default();
            let now = status.lines().find_map(|line| {
                line.strip_prefix("VmHWM:")?
                    .split_whitespace()
                    .next()?
                    .parse()
                    .ok()
            });
            peak_kb = peak_kb.max(now.unwrap_or(0u32));
            std::thread::sleep(Duration::from_millis(5));
        }
        assert_eq!(judge.wait().unwrap().code(), Some(exit_code), "{arguments}");
        peak_kb
    });
    println!(
        "| {title} | {seconds:.1} | {:.1} MB |",
        f64::from(peak_kb) / 1024.0
    );
}

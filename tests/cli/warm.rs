//! Warm runners change no result.

use crate::support::*;

fn is_the_same_cold(desk: &Desk, arguments: &str) -> serde_json::Value {
    let search = |flag| desk.banrye(&format!("stress {arguments} --seed 4 --json {flag}"));
    let (warm, cold) = (search(""), search("--cold"));
    assert!(
        !warm.stderr.contains("warm runner"),
        "{arguments}: {}",
        warm.stderr
    );
    assert_eq!(
        (warm.code, warm.json()),
        (cold.code, cold.json()),
        "{arguments}"
    );
    warm.json()
}

#[test]
fn on_every_solution() {
    let desk = Desk::new();
    for file in desk.files("solutions").iter().filter(|file| can_run(file)) {
        let bounds = if file.starts_with("time_limit") {
            "--no-shrink --time-limit 0.3"
        } else {
            ""
        };
        is_the_same_cold(&desk, &format!("solutions/{file} --tests 20 {bounds}"));
    }
}

#[test]
fn on_every_unruly_program() {
    let desk = Desk::new();
    desk.write(
        "p/problem.toml",
        "reference = 'sixteen'\ngenerators = ['sixteen']",
    )
    .script("p/sixteen", "echo 16");
    for file in desk
        .copy("tests/unruly", "unruly")
        .files("unruly")
        .iter()
        .filter(|file| can_run(file) && !file.ends_with(".tsv"))
    {
        let time = if ["busy_loop.c", "sleeper.c"].contains(&file.as_str()) {
            0.1
        } else {
            20.0
        };
        let verdicts = ["", "--cold"].map(|flag| {
            let arguments = format!("stress unruly/{file} --problem p --tests 5 --seed 1 --no-shrink --json --memory-limit 256 --time-limit {time} {flag}");
            desk.banrye(&arguments).json()["counterexample"]["runs"][0]["verdict"].clone()
        });
        assert!(
            verdicts[0] == verdicts[1] && desk.is_tidy(),
            "{file}: {verdicts:?}"
        );
    }
}

/// Each program is to print its input, which is a number.
fn echoes(name: &str, programs: impl IntoIterator<Item = String>) {
    let desk = Desk::new();
    desk.write(
        "p/problem.toml",
        "reference = 'copy'\ngenerators = ['seed']",
    )
    .script("p/copy", "cat")
    .script("p/seed", "echo $1");
    for program in programs.into_iter().filter(|_| can_run(name)) {
        let outcome = desk.write(name, &program).banrye(&format!(
            "stress {name} --problem p --tests 12 --seed 1 -j 1"
        ));
        assert!(
            outcome.code == Some(0) && !outcome.stderr.contains("warm runner") && desk.is_tidy(),
            "{program}\n{outcome:?}"
        );
    }
}

#[test]
fn no_state_passes_between_python_runs() {
    let programs = [
        "import sys, math\nmath.runs = getattr(math, 'runs', 0) + 1\nprint(int(sys.stdin.read(10).strip()) * math.runs)",
        "print(open(0).read())",
        "import sys\nprint(open('/dev/stdin').read()); sys.stdout.close(); exit()\nprint(1)",
        "import atexit\natexit.register(print, input())",
        "import threading, time\nthreading.Thread(target=lambda: (time.sleep(0.01), print(input()))).start()",
        "out = open(1, 'w')\ndef main(): out.write(input())\nif __name__ == '__main__': main()",
        "import os\nassert not os.path.exists('mark')\nopen('mark', 'w').close()\nprint(input(), flush=True); os._exit(0)",
    ];
    echoes("a.py", programs.map(str::to_owned));
}

#[test]
fn no_state_passes_between_java_runs() {
    let bodies = [
        "System.out.println(read() * ++runs); System.out.close(); System.in.close();",
        "try { System.out.println(read()); System.exit(0); } catch (Throwable t) { System.out.println(1); } finally { System.out.println(2); }",
        "new Thread(null, () -> System.out.println(read()), \"deep\", 1 << 26).start();",
        "System.out.println(new java.util.Scanner(new java.io.FileInputStream(\"/dev/stdin\")).next()); System.setOut(null);",
        "Thread t = new Thread(() -> { while (true) java.util.concurrent.locks.LockSupport.park(); }); t.setDaemon(true); t.start(); System.out.print(read());",
        "long n = read(); Runtime.getRuntime().addShutdownHook(new Thread(() -> System.out.println(n)));",
        "if (System.setProperty(\"seen\", \"\") == null && new java.io.File(\"mark\").createNewFile()) System.out.println(read());",
    ];
    let program = |body| {
        format!(
            "class Main {{ static int runs; static long read() {{ return new java.util.Scanner(System.in).nextLong(); }} public static void main(String[] a) throws Exception {{ {body} }} }}"
        )
    };
    echoes("Main.java", bodies.map(program));
}

#[test]
fn a_program_that_can_tell_makes_the_search_go_cold() {
    let desk = Desk::new();
    desk.write(
        "p/problem.toml",
        "reference = 'true'\ngenerators = ['true']",
    )
    .script("p/true", "echo true");
    for (name, program) in [
        (
            "a.py",
            "import sys\nprint(str(sys._getframe().f_back is None).lower())",
        ),
        (
            "Main.java",
            "class Main { public static void main(String[] a) { System.out.println(Thread.currentThread().getId() <= 3); } }",
        ),
    ] {
        if can_run(name) {
            desk.write(name, program)
                .banrye(&format!("stress {name} --problem p --tests 9"))
                .exits(0)
                .warns("starting again cold")
                .prints("9 inputs");
        }
    }
}

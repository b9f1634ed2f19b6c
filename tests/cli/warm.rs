//! Warm runners change no result.

use crate::support::*;

/// The result of a search, and whether it started a warm runner.
fn search(desk: &Desk, arguments: &str) -> (serde_json::Value, bool) {
    let outcome = desk.banrye(&format!("stress {arguments} --json --verbose"));
    assert!(
        !outcome.stderr.contains("warm runner"),
        "{arguments}: {outcome:?}"
    );
    let is_warm = ["fork_server.py /", "WarmRunner /", "new_context.js /"]
        .iter()
        .any(|command| outcome.stderr.contains(command));
    let mut report = outcome.json();
    // This names `--cold` if it was given.
    report["replay"].take();
    (report, is_warm)
}

fn has_warm_runner(file: &str) -> bool {
    (file.ends_with(".py") || file.ends_with(".java")) && can_run(file)
}

#[test]
#[ignore = "slow; CI runs it"]
fn on_every_solution() {
    let desk = Desk::new();
    for file in desk
        .files("solutions")
        .iter()
        .filter(|file| has_warm_runner(file))
    {
        let mut arguments = format!("solutions/{file} --problem 12100 --seed 4 --tests 20");
        if file.starts_with("time_limit") {
            arguments += " --no-shrink --time-limit 0.3";
        }
        let (warm, cold) = (
            search(&desk, &arguments),
            search(&desk, &format!("{arguments} --cold")),
        );
        assert_eq!((warm.1, cold.1), (true, false), "{file}");
        assert_eq!(warm.0, cold.0, "{file}");
    }
}

#[test]
fn on_every_unruly_program() {
    let desk = Desk::new();
    desk.write(
        "p/problem.toml",
        "reference = 'sixteen'\ngenerators = ['sixteen']",
    )
    .script("p/sixteen", "echo 16")
    .copy("tests/unruly", "unruly");
    let mut compared = 0;
    for file in desk
        .files("unruly")
        .iter()
        .filter(|file| has_warm_runner(file))
    {
        let arguments = format!(
            "unruly/{file} --problem p --tests 5 --seed 1 --no-shrink --memory-limit 256 --time-limit 20"
        );
        let (warm, was_warm) = search(&desk, &arguments);
        if was_warm {
            let (cold, _) = search(&desk, &format!("{arguments} --cold"));
            let [warm, cold] =
                [warm, cold].map(|report| report["counterexample"]["runs"][0]["verdict"].clone());
            assert!(warm == cold && desk.is_tidy(), "{file}: {warm} and {cold}");
            compared += 1;
        }
    }
    assert!(compared > 0 || !has(&["python3"]));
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
fn no_state_passes_between_node_runs() {
    let programs = [
        "Array.prototype.runs = ([].runs ?? 0) + 1; seen = (globalThis.seen ?? 0) + 1;\nconsole.log(require('fs').readFileSync(0) * [].runs * seen); console.log = null",
        "require('readline').createInterface({ input: process.stdin }).on('line', (line) => { try { console.log(line); process.exit(); } finally { console.log(1); } })",
        "const fs = require('fs'); if (!fs.seen) console.log(fs.readFileSync('/dev/stdin', 'utf8')); fs.seen = true",
    ];
    echoes("a.js", programs.map(str::to_owned));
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
    let mut programs = vec![
        (
            "a.py",
            "import sys\nprint(str(sys._getframe().f_back is None).lower())",
        ),
        (
            "Main.java",
            "class Main { public static void main(String[] a) { System.out.println(Thread.currentThread().getId() <= 3); } }",
        ),
    ];
    // Where Java runs a main that is not static, the warm runner must too, or this could not tell.
    let instance =
        "class Own { void main() { System.out.println(Thread.currentThread().getId() <= 3); } }";
    if can_run("Own.java")
        && desk.write("Own.java", instance).on_sample("Own.java")["verdict"] == "WA"
    {
        programs.push(("Own.java", instance));
    }
    for (name, program) in programs {
        if can_run(name) {
            desk.write(name, program)
                .banrye(&format!("stress {name} --problem p --tests 9"))
                .exits(0)
                .warns("starting again with a fresh process")
                .prints("9 inputs");
        }
    }
}

#[test]
fn a_preloaded_module_hides_no_missing_import() {
    // A Python with packages may have loaded the module before any script begins.
    let desk = Desk::new().with("PATH", "/usr/bin:/bin");
    if has(&["/usr/bin/python3"])
        && desk
            .shell("python3 -c 'import collections; collections.abc'")
            .code
            == Some(1)
    {
        let text = "import collections\nn = int(input())\narray = [n]\nif n % 41 == 2: collections.abc\nprint(n)";
        desk.write("a.py", text)
            .script("seed", "echo $1")
            .script("copy", "cat");
        let arguments =
            "a.py --generator seed --reference copy --seed 1 --tests 150 --no-shrink --no-explain";
        let (report, was_warm) = search(&desk, arguments);
        assert!(
            was_warm && report["counterexample"]["runs"][0]["verdict"] == "RE",
            "{report}"
        );
    }
}

/// Searches with a program that reports on each run whether anything is left of an earlier one.
/// Gives how many of its 200 runs were in a fresh process.
#[cfg(target_os = "linux")]
fn fresh_runs(name: &str, text: &str) -> usize {
    let desk = Desk::new();
    // Only a fresh process can write to the log.
    let log = desk.write("log", "").path("log");
    let logging = format!(
        "#include <stdio.h>\n#include <stdlib.h>\n__attribute__((destructor)) static void note(void) {{ \
         if (!getenv(\"BANRYE_WARM\")) {{ FILE *log = fopen({log:?}, \"a\"); fputc('.', log); fclose(log); }} }}\n"
    );
    let generator =
        "#include <stdio.h>\nint main(int count, char **words) { puts(words[count - 1]); }";
    let reference =
        "#include <stdio.h>\nint main() { long n; scanf(\"%ld\", &n); printf(\"%ld\\n\", n); }";
    let outcome = desk
        .write(name, logging + text)
        .write("gen.c", generator)
        .write("ref.c", reference)
        .banrye(&format!("stress {name} --generator gen.c --reference ref.c --tests 200 --seed 1 -j 1 --no-sandbox"));
    assert!(
        outcome.code == Some(0) && !outcome.stderr.contains("warm runner") && desk.is_tidy(),
        "{text}\n{outcome:?}"
    );
    desk.read("log").len()
}

#[test]
#[cfg(target_os = "linux")]
fn no_state_passes_between_runs_of_c_and_cpp() {
    if has(&["gcc", "g++"]) {
        let text = std::fs::read_to_string(project("tests/fixtures/keeps_state.cpp")).unwrap();
        assert!(fresh_runs("a.cpp", &text) < 20);
    }
}

#[test]
#[cfg(target_os = "linux")]
fn a_program_that_cannot_be_reset_runs_cold() {
    let start = "#include <pthread.h>\n#include <signal.h>\n#include <sys/stat.h>\n#include <time.h>\n#include <unistd.h>\n\
        void *idle(void *it) { return it; }\nint main() { long n; pthread_t thread; scanf(\"%ld\", &n); if (";
    for is_fresh in [
        "!pthread_create(&thread, 0, idle, 0)",
        "signal(SIGUSR1, SIG_IGN) == SIG_DFL",
        "fopen(\"mark\", \"wx\")",
        "clock() >= 0",
    ] {
        if has(&["gcc"]) {
            let text = format!("{start}{is_fresh}) printf(\"%ld\\n\", n); }}");
            assert!(fresh_runs("a.c", &text) >= 200, "{is_fresh}");
        }
    }
}

#[test]
fn a_warm_answer_never_blames_anybody() {
    if has(&["python3"]) {
        let desk = Desk::new();
        // Past the first checks, the warm reference is wrong now and then.
        let reference = "import sys\nn = int(input())\nprint(n + (n % 50 == 0 and sys._getframe().f_back is not None))";
        desk.write("ref.py", reference)
            .write("gen.py", "import sys\nprint(sys.argv[1])")
            .script("copy", "cat")
            .banrye(
                "stress copy --generator gen.py --reference ref.py --seed 1 --tests 150 --verbose",
            )
            .exits(0)
            .warns("fork_server.py")
            .prints("150 inputs");
    }
}

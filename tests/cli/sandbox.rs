//! Each guard, against a file, process or listener of the test's own. The same program must get
//! through without the sandbox, or the test would prove nothing.

use std::net::TcpListener;
use std::os::unix::fs::PermissionsExt;
use std::os::unix::net::UnixListener;

use crate::support::*;

fn guards(desk: &Desk, guard: &str) -> bool {
    let warning = desk.banrye("test cmd:true --cases sample").stderr;
    available(
        !warning.contains(guard),
        &format!("a kernel that can guard {guard}"),
    )
}

/// The program prints 16 if it gets through.
#[track_caller]
fn is_stopped(desk: &Desk, program: &str) {
    assert_ne!(
        desk.on_sample(program)["verdict"],
        "AC",
        "{program} got through"
    );
    assert_eq!(
        desk.on_sample(&format!("{program} --no-sandbox"))["verdict"],
        "AC",
        "{program} fails anyway"
    );
}

#[test]
fn only_what_is_named_can_be_read() {
    for desk in [Desk::new(), Desk::ordinary()]
        .iter()
        .filter(|desk| guards(desk, "files"))
    {
        desk.write("private", "16")
            .script("peek", &format!("cat {}", desk.path("private").display()));
        is_stopped(desk, "./peek");
        assert!(
            desk.on_sample("./peek")["hints"][0]
                .as_str()
                .unwrap()
                .contains("--allow-read")
        );
        for program in [
            "./peek --allow-read private",
            "./peek --allow-read .",
            "'cmd:cat private'",
            "'cmd:sh -c \"cat ./private\"'",
        ] {
            assert_eq!(desk.on_sample(program)["verdict"], "AC", "{program}");
        }
    }
}

#[test]
fn expected_answers_can_never_be_read() {
    let desk = Desk::new();
    if guards(&desk, "files") {
        desk.write("sample/1.out", "16").script(
            "cheat",
            &format!("cat {}", desk.path("sample/1.out").display()),
        );
        for program in [
            "./cheat --allow-read .",
            "./cheat --allow-read sample/1.out",
            "'cmd:cat sample/1.out'",
        ] {
            is_stopped(&desk, program);
        }
    }
}

#[test]
fn a_compiler_is_confined_as_well() {
    let desk = Desk::new().with("BANRYE_CACHE", "cache");
    if guards(&desk, "files") {
        desk.write("private", "16").write(
            "a.rs",
            format!(
                "fn main() {{ print!(include_str!({:?})); }}",
                desk.path("private")
            ),
        );
        is_stopped(&desk, "a.rs");
    }
}

#[test]
fn a_library_out_of_reach_is_no_verdict() {
    let desk = Desk::new();
    if guards(&desk, "files") && has(&["gcc"]) {
        desk.write("own.c", "int answer = 16;").write(
            "a.c",
            "#include <stdio.h>\nextern int answer;\nint main() { printf(\"%d\", answer); }",
        );
        desk.shell("gcc -shared -fPIC -o libown.so own.c && gcc -o a a.c $PWD/libown.so")
            .exits(0);
        desk.banrye("test ./a --cases sample")
            .exits(3)
            .warns("--allow-read");
        desk.banrye("test ./a --cases sample --allow-read libown.so")
            .exits(0);
    }
}

#[test]
fn the_users_files_cannot_be_changed() {
    let desk = Desk::new();
    if guards(&desk, "files") {
        let victim = desk
            .write("victim", "mine")
            .set_mode("victim", 0o644)
            .path("victim");
        desk.script("vandal", &format!("v={}; chmod 0 $v; echo x >> $v; mv $v $v.moved; rm -f $v; echo > $v.new || exit; echo 16", victim.display()));
        assert_ne!(desk.on_sample("./vandal --allow-read .")["verdict"], "AC");
        assert_eq!(
            (
                desk.read("victim").as_str(),
                victim.metadata().unwrap().permissions().mode() & 0o777
            ),
            ("mine", 0o644)
        );
        is_stopped(&desk, "./vandal");
    }
}

#[test]
fn a_build_script_can_change_modes_only_in_its_own_folder() {
    let desk = Desk::new().with("BANRYE_CACHE", "cache");
    if guards(&desk, "files") {
        let victim = desk
            .write("victim", "mine")
            .set_mode("victim", 0o600)
            .path("victim");
        let build = format!(
            "v={}; ln -s $v link; chmod 755 $v link; rm link\n\
             echo 'echo 16' > tool; chmod +x tool && ./tool > answer",
            victim.display()
        );
        desk.write("p/problem.yaml", "name: p")
            .write("p/data/sample/1.in", "")
            .write("p/data/sample/1.ans", "16")
            .script("p/submissions/accepted/a/build", &build)
            .script(
                "p/submissions/accepted/a/run",
                "cat \"$(dirname \"$0\")/answer\"",
            );
        desk.banrye("test p/submissions/accepted --problem p")
            .exits(0);
        assert_eq!(
            victim.metadata().unwrap().permissions().mode() & 0o777,
            0o600
        );
    }
}

#[test]
fn an_executable_with_a_sanitizer_runs() {
    let desk = Desk::new();
    if has(&["gcc"]) {
        desk.write("a.c", "#include <stdio.h>\nint main() { puts(\"16\"); }")
            .shell("gcc -fsanitize=address -o a a.c && banrye test ./a --cases sample")
            .exits(0);
    }
}

#[test]
fn a_program_starts_with_no_signal_blocked() {
    // `stress` starts programs in a quicker way than `test` does.
    let desk = Desk::new();
    desk.write(
        "p/problem.toml",
        "reference = 'none'\ngenerators = ['none']",
    )
    .script("p/none", "echo 0000000000000000")
    .write("p/cases/1.in", "");
    for command in ["test", "stress --tests 1"] {
        desk.banrye(&format!(
            "{command} \"cmd:sed -n s/^SigBlk:.//p /proc/self/status\" --problem p"
        ))
        .exits(0);
    }
}

#[test]
fn no_socket_can_be_opened() {
    let desk = Desk::new();
    if guards(&desk, "network") {
        let (tcp, _unix) = (
            TcpListener::bind("127.0.0.1:0").unwrap(),
            UnixListener::bind(desk.path("socket")).unwrap(),
        );
        let connections = [
            format!(
                "std::net::TcpStream::connect(\"{}\")",
                tcp.local_addr().unwrap()
            ),
            format!(
                "std::os::unix::net::UnixStream::connect({:?})",
                desk.path("socket")
            ),
        ];
        for connection in connections {
            is_stopped(
                desk.write(
                    "a.rs",
                    format!("fn main() {{ {connection}.unwrap(); println!(\"16\"); }}"),
                ),
                "a.rs",
            );
        }
    }
}

#[test]
fn no_other_process_can_be_signalled() {
    let desk = Desk::new();
    if guards(&desk, "signalling") {
        let _bystander = desk.start_shell("echo $$ > pid.part; mv pid.part pid; exec sleep 600");
        wait_until("it has started", || desk.path("pid").exists());
        is_stopped(
            desk.script(
                "poke",
                &format!("kill -CONT {} && echo 16", desk.read("pid").trim()),
            ),
            "./poke",
        );
    }
}

#[test]
fn processes_are_refused_to_a_source_and_bounded_for_a_command() {
    let desk = Desk::new();
    if guards(&desk, "processes") {
        desk.write("a.rs", "fn main() { std::thread::spawn(|| std::process::Command::new(\"echo\").arg(\"16\").status()).join().unwrap().unwrap(); }");
        is_stopped(&desk, "a.rs");
        let program = desk
            .script("many", "for i in $(seq 400); do sleep 20 & done; wait")
            .on_sample("./many --time-limit 20");
        assert!(
            program["cases"][0]["detail"]
                .as_str()
                .unwrap()
                .contains("too many processes")
                && desk.is_tidy()
        );
    }
}

#[test]
fn a_toolchain_under_a_home_folder_works() {
    let desk = Desk::new().with_tools_in("home/.manager/shims");
    let home = desk.path("home/.manager").display().to_string();
    desk.script(
        "home/.manager/shims/toy",
        &format!("exec {home}/versions/1/bin/toy \"$@\""),
    );
    desk.script(
        "home/.manager/versions/1/bin/toy",
        &format!("cat {home}/versions/1/lib/runtime \"$1\""),
    )
    .write("home/.manager/versions/1/lib/runtime", "1");
    desk.write(
        "toy.toml",
        "[toy]\nextensions = ['toy']\nrun = 'toy {dir}/{source}'",
    )
    .write("a.toy", "6");
    for program in ["a.toy --languages toy.toml", "'cmd:toy a.toy'"] {
        assert_eq!(desk.on_sample(program)["verdict"], "AC", "{program}");
    }
}

#[test]
fn a_missing_sandbox_is_said_or_refused() {
    let desk = Desk::new().with("BANRYE_PLATFORM", "portable");
    desk.banrye("test 'cmd:echo 16' --cases sample")
        .exits(0)
        .warns("the sandbox cannot");
    desk.banrye("test 'cmd:echo 16' --cases sample --require-sandbox")
        .exits(3)
        .warns("Landlock");
    let unguarded = desk.banrye("test 'cmd:echo 16' --cases sample --no-sandbox");
    assert!(!unguarded.exits(0).stderr.contains("sandbox"));
    let report = desk.banrye("doctor --json").exits(0).json();
    assert_eq!(report["sandbox"]["files"], false);
    assert!(
        each(&report["toolchains"], "version")
            .iter()
            .any(|version| version.starts_with("rustc"))
    );
}

#[test]
fn no_secret_variable_reaches_a_class() {
    let desk = Desk::new()
        .with("HOMEBREW_TOKEN", "hush")
        .with("CONDA_TOKEN", "hush");
    desk.script("class/lee/a", "env");
    if has(&["python3"]) {
        desk.write("class/kim/a.py", "import os\nprint(dict(os.environ))");
    }
    let report = |programs: &str| {
        desk.banrye(&format!(
            "test {programs} --cases sample --problem 12100 --json"
        ))
        .exits(1)
        .stdout
    };
    assert!(report("class").contains("ONLINE_JUDGE") && !report("class").contains("hush"));
    desk.script("own", "echo $HOMEBREW_TOKEN");
    assert!(report("own").contains("hush"));
    assert!(!report("own class/lee/a").contains("hush"));
}

#[test]
fn the_files_of_a_run_are_limited_together() {
    let desk = Desk::new();
    let fill = "for n in 1 2 3 4; do fallocate -l 70M $n;";
    if has(&["fallocate"]) {
        desk.script("many", &format!("{fill} done; echo 16"))
            .script(
                "deleted",
                &format!("{fill} eval \"exec $((n + 2))< $n\"; rm $n; done; sleep 2; echo 16"),
            );
        for program in ["many", "deleted"] {
            assert_eq!(desk.on_sample(program)["verdict"], "OLE", "{program}");
        }
        assert!(desk.is_tidy());
    }
}
